//! Premises, and the clauses that hang on them.

use super::super::Aside;
use super::super::grammar::kind::{Aim, Branch, Kind, Premise, Who};
use super::super::grammar::slot::Notes;
use super::super::grammar::token::Token;
use super::{Clause, Context, Fate, Gate};
use crate::compute::fight::{Circumstance, Condition};

/// Where the stretch that holds `at` starts.
fn segment_start(sentence: &[Clause], at: usize) -> usize {
    (sentence[..at].iter().rposition(|it| it.kind.is_boundary())).map_or(0, |boundary| boundary + 1)
}

fn has_effect(clauses: &[Clause]) -> bool {
    clauses
        .iter()
        .any(|it| it.kind.is_effect() || matches!(it.kind, Kind::Aside(_) | Kind::End(_)))
}

fn is_stop(clause: &Clause) -> bool {
    clause.kind == Kind::Pause && !clause.tokens[0].is("(")
}

/// Whether the words after a known premise go on with it, so that it is not known after all.
fn runs_on(premise: &Clause, rest: &[Clause]) -> bool {
    let is_whole = matches!(
        premise.kind,
        Kind::Premise(Premise::Aside(_) | Premise::Otherwise | Premise::While)
    ) || matches!(premise.kind, Kind::Occasion(_))
        && !premise.tokens.iter().any(|it| it.is("if") || it.is("when"));
    let is_stray = |it: &Clause| {
        matches!(
            it.kind,
            Kind::Colour
                | Kind::Hedge
                | Kind::Unknown
                | Kind::Aside(_)
                | Kind::Aim(Aim::Needs | Aim::NeedsAtMost)
        )
    };
    match rest {
        [or, ..] if premise.kind == Kind::Premise(Premise::Aside(Aside::OtherTargets)) => {
            or.kind == Kind::Or && premise.tokens[0].is("if")
        }
        _ if is_whole => false,
        [next, ..] if is_stray(next) => !next.tokens[0].is("the"),
        [joint, next, ..] if matches!(joint.kind, Kind::And | Kind::Or) => {
            (premise.tokens[0].is_capital
                || matches!(premise.kind, Kind::Premise(Premise::When(_)))
                    && joint.kind == Kind::Or
                    && !next.is_damage())
                && !matches!(next.kind, Kind::Premise(_))
        }
        _ => false,
    }
}

/// Makes one clause of each premise that no phrase covers whole.
pub(super) fn fold_unknown_premises<'a>(sentence: &mut Vec<Clause<'a>>, line: &'a [Token]) {
    let mut at = 0;
    while at < sentence.len() {
        let (first, rest) = (&sentence[at], &sentence[at + 1..]);
        let is_known = matches!(first.kind, Kind::Premise(_) | Kind::Occasion(_));
        if first.kind != Kind::If && !(is_known && runs_on(first, rest)) {
            at += 1;
            continue;
        }
        // With no comma, it ends where a subject comes with its verb.
        let opens_clause = |(place, pair): (usize, &[Clause])| {
            place > 1
                && matches!(pair[0].kind, Kind::Who(Who::It | Who::Target | Who::Itself))
                && has_effect(&pair[1..])
        };
        let is_inserted = sentence[..at]
            .last()
            .is_some_and(|it| !it.kind.is_boundary());
        let roll = rest
            .iter()
            .position(|it| matches!(it.kind, Kind::Save(_)) && is_inserted);
        let length = (rest.iter().position(is_stop).into_iter().chain(roll).min())
            .or_else(|| rest.windows(2).enumerate().position(opens_clause))
            .unwrap_or(rest.len());
        let whole = &sentence[at..=at + length];
        let is_denied = |token: &Token| {
            ["unless", "isnt", "not", "doesnt", "cant", "no"]
                .iter()
                .any(|it| token.is(it))
        };
        let setting = whole.iter().find_map(|it| match it.kind {
            Kind::Aside(aside @ (Aside::Surroundings | Aside::Objects)) => Some(aside),
            Kind::Premise(Premise::Aside(aside))
                if !matches!(aside, Aside::Form | Aside::OtherTargets) =>
            {
                Some(aside)
            }
            _ => None,
        });
        let setting = setting.filter(|_| !whole.iter().flat_map(|it| it.tokens).any(is_denied));
        let is_weighty = whole
            .iter()
            .any(|it| it.kind.is_effect() || matches!(it.kind, Kind::Occasion(_)));
        // A premise that takes up the whole sentence may have swallowed its consequence.
        let is_all = !has_effect(&sentence[..at]) && at + length + 1 == sentence.len();
        let hides_harm = whole
            .iter()
            .any(|it| it.is_damage() || it.found.dc.is_some() && matches!(it.kind, Kind::Save(_)));
        let setting = setting.filter(|_| !(is_all && is_weighty || hides_harm));
        let topic = whole
            .iter()
            .find(|it| matches!(it.kind, Kind::Aside(_)))
            .map(Clause::fate);
        let start = sentence[at].tokens[0].span.start;
        let last = &sentence[at + length].tokens;
        let end = last[last.len() - 1].span.end;
        sentence[at].tokens = &line[line.partition_point(|it| it.span.start < start)
            ..line.partition_point(|it| it.span.start < end)];
        sentence.drain(at + 1..=at + length);
        sentence[at].turn_into(Kind::Premise(
            setting.map_or(Premise::Unknown, Premise::Aside),
        ));
        if hides_harm {
            sentence[at].set(Fate::Unread);
        } else if setting.is_none() && is_all {
            sentence[at].set(if is_weighty {
                Fate::Unread
            } else {
                topic.unwrap_or(Fate::Neutral)
            });
        }
        at += 1;
    }
}

/// Marks the damage that follows "or".
fn find_alternatives(sentence: &mut [Clause]) {
    let (mut after_damage, mut in_run) = (false, false);
    for at in 0..sentence.len() {
        let has_proviso = sentence
            .get(at + 2)
            .is_some_and(|it| matches!(it.kind, Kind::Premise(Premise::Aside(Aside::Form))));
        let clause = &mut sentence[at];
        match clause.kind {
            Kind::Pause if has_proviso => in_run = after_damage,
            _ if clause.is_damage() => (clause.is_alternative, after_damage) = (in_run, true),
            Kind::Or => in_run = after_damage,
            Kind::And | Kind::Pause => {}
            Kind::Premise(_) | Kind::Given => in_run = false,
            _ => (after_damage, in_run) = (false, false),
        }
    }
}

/// The clauses that the premise at `at` governs.
fn scope(sentence: &[Clause], at: usize, context: &Context) -> std::ops::Range<usize> {
    let start = segment_start(sentence, at);
    let (before, after) = (&sentence[..at], &sentence[at + 1..]);
    let follows_effect = before[start..].iter().any(|it| !it.kind.is_roll())
        && has_effect(&before[start..])
        && !before.last().is_some_and(|it| it.kind == Kind::Attack);
    if !follows_effect && (has_effect(after) || !has_effect(before)) {
        let is_inside = before.last().is_some_and(|it| it.tokens[0].is("("));
        let close = after
            .iter()
            .position(|it| is_inside && it.tokens[0].is(")"));
        return start..close.map_or(sentence.len(), |close| at + 1 + close);
    }
    let has_roll =
        context.branch != Branch::Regardless || sentence.iter().any(|it| it.kind.is_roll());
    let is_inside = before
        .iter()
        .rfind(|it| it.tokens[0].is("(") || it.tokens[0].is(")"))
        .is_some_and(|it| it.tokens[0].is("("));
    if !has_roll
        && !is_inside
        && !has_effect(after)
        && matches!(sentence[at].kind, Kind::Premise(Premise::Aside(_)))
        && !before.iter().any(|it| it.is_alternative)
    {
        return 0..sentence.len();
    }
    let last = before
        .iter()
        .rposition(|it| has_effect(std::slice::from_ref(it)))
        .unwrap_or(0);
    let is_run = |it: &&Clause| it.is_alternative || it.kind == Kind::And;
    let start = match before[last].is_alternative {
        true => last + 1 - before[..=last].iter().rev().take_while(is_run).count(),
        false => segment_start(sentence, last),
    };
    // A premise in brackets governs nothing outside them.
    let bracket = before
        .iter()
        .rposition(|it| it.tokens[0].is("("))
        .filter(|_| is_inside && !before[before.len() - 1].tokens[0].is("("));
    let start = start.max(bracket.unwrap_or(0));
    start..at + 1 + after.iter().take_while(|it| !it.kind.is_boundary()).count()
}

impl Gate {
    /// Both at once.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Open, gate) | (gate, Self::Open) => gate,
            (aside @ Self::Aside(_), _) | (_, aside @ Self::Aside(_)) => aside,
            _ if self == other => self,
            (
                Self::When(Circumstance::FirstTurn),
                gate @ Self::When(Circumstance::TargetSurprised | Circumstance::TargetYetToAct),
            ) => gate,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn assign(sentence: &mut [Clause], context: &mut Context) {
    find_alternatives(sentence);
    let has_own = |it: &Clause| matches!(it.kind, Kind::Premise(premise) if !matches!(premise, Premise::Assumed | Premise::While | Premise::Unknown));
    if sentence.iter().take_while(|it| !is_stop(it)).any(has_own) {
        context.aside = None;
    }
    // A save is too grave to set aside on the strength of an earlier sentence's scenery.
    let has_save = sentence.iter().any(|it| matches!(it.kind, Kind::Save(_)));
    if has_save && matches!(context.aside, Some(Aside::Surroundings | Aside::Objects)) {
        context.aside = None;
        context.is_in_doubt = true;
    }
    let carried = match context.aside {
        None if context.is_in_doubt => Gate::Unknown,
        aside => aside.map_or(Gate::Open, Gate::Aside),
    };
    sentence.iter_mut().for_each(|it| it.gate = carried);
    for at in 0..sentence.len() {
        let (Kind::Premise(premise), found) = (sentence[at].kind, &sentence[at].found) else {
            continue;
        };
        let most = found.number().unwrap_or(0);
        let mut tie = (premise == Premise::While).then(|| found.conditions.clone());
        if let Some(tie) = tie.as_mut().filter(|_| found.has(Notes::GRAPPLED)) {
            tie.push(Condition::Grappled);
        }
        let scope = scope(sentence, at, context);
        let is_alternative = sentence[scope.clone()].iter().any(|it| it.is_alternative);
        let gate = match premise {
            Premise::Form if is_alternative => Gate::Aside(Aside::Form),
            // The usual grip may be printed with its proviso too.
            Premise::Aside(Aside::Form) if !is_alternative => Gate::Open,
            Premise::Assumed | Premise::While | Premise::Form | Premise::Enchanted => Gate::Open,
            Premise::Aside(aside) => Gate::Aside(aside),
            Premise::When(circumstance) => Gate::When(circumstance),
            Premise::TargetAtMost => Gate::When(Circumstance::TargetHitPointsAtMost(most)),
            Premise::ItselfAtMost => Gate::When(Circumstance::HitPointsAtMost(most)),
            Premise::Otherwise => Gate::Otherwise,
            Premise::AtZero => Gate::AtZero,
            Premise::Unknown => Gate::Unknown,
        };
        if let Gate::Aside(aside) = gate {
            sentence[at].set(Fate::Aside(aside));
            let is_harm = |it: &Clause| matches!(it.kind, Kind::Harm(_));
            let is_only_target = matches!(aside, Aside::OtherTargets | Aside::Objects)
                && context.is_first
                && !sentence[at].tokens[0].is("on")
                && !(sentence[..at].iter())
                    .any(|it| it.mentions_victim() && it.kind != Kind::Who(Who::One));
            let is_opening = !context.has_harm
                && !sentence[..at].iter().any(is_harm)
                && context.save.is_none()
                && (at == 0 || is_only_target);
            if is_opening && scope.end == sentence.len() {
                context.aside = Some(aside);
            }
        }
        for clause in &mut sentence[scope] {
            clause.gate = clause.gate.and(gate);
            clause.tie = clause.tie.take().or(tie.clone());
            if premise == Premise::Enchanted {
                clause.found.notes |= Notes::SPELL;
            }
        }
    }
    // "A poisoned creature takes ..." lasts as long as the poison.
    let state = sentence
        .iter()
        .find(|it| matches!(it.kind, Kind::Who(_)) && context.has_harm);
    if let Some(state) = state
        .filter(|it| it.has(Notes::STATE) || !it.found.conditions.is_empty())
        .map(|it| it.found.conditions.clone())
    {
        sentence
            .iter_mut()
            .for_each(|it| it.tie = it.tie.take().or(Some(state.clone())));
    }
}
