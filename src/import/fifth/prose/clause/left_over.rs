//! What words that no phrase covers do to the clauses around them.

use super::super::grammar::kind::{Aim, Branch, Kind, Premise, Who};
use super::{Clause, Context, Fate, Gate, Subject, segments};

pub(super) fn judge(sentence: &[Clause], context: &Context, had_roll: bool) {
    for clause in sentence
        .iter()
        .filter(|it| it.fate() != Fate::Neutral || matches!(it.kind, Kind::End(_)))
    {
        match clause.gate {
            Gate::Aside(aside) => clause.set(Fate::Aside(aside)),
            Gate::Unknown if clause.fate() == Fate::Open => clause.set(Fate::Unread),
            _ => {}
        }
    }
    let mut is_first = !context.has_harm;
    for range in segments(sentence) {
        let is_past_roll = had_roll
            || sentence[..range.start]
                .iter()
                .any(|it| matches!(it.kind, Kind::Save(_) | Kind::Branch(_)) || it.is_damage());
        let is_in_routine = sentence[..range.start]
            .iter()
            .any(|it| matches!(it.kind, Kind::Routine(_)) && it.is_live());
        let segment = &sentence[range];
        if segment.iter().all(|it| !matches!(it.gate, Gate::Aside(_))) {
            spoil(segment, is_first);
            if is_past_roll && is_unknown_outcome(segment)
                || is_in_routine && is_only_colour(segment)
            {
                segment.iter().for_each(|it| it.set(Fate::Unread));
            }
        }
        is_first &= !segment.iter().any(Clause::is_damage);
    }
    if context.has_harm && has_new_victims(sentence) {
        let effects = sentence
            .iter()
            .filter(|it| matches!(it.kind, Kind::Harm(_) | Kind::Save(_)));
        effects
            .filter(|it| it.is_live())
            .for_each(|it| it.set(Fate::Unread));
    }
    // Whatever else is unread under a premise, the premise is too.
    if sentence
        .iter()
        .any(|it| it.fate() == Fate::Unread && it.gate == Gate::Unknown)
    {
        let premises = sentence
            .iter()
            .filter(|it| it.kind == Kind::Premise(Premise::Unknown));
        premises.for_each(|it| it.set(Fate::Unread));
    }
}

/// A hedge or a word of the rules may change the meaning of any effect beside it. The first damage
/// and the attacks of a routine are kept if such a word only follows them.
fn spoil(segment: &[Clause], is_first: bool) {
    let is_spoilt = |it: &Clause| it.fate() == Fate::Open && !it.kind.is_roll();
    for (at, stray) in segment.iter().enumerate() {
        let is_late_need =
            !is_first && matches!(stray.kind, Kind::Aim(Aim::Needs | Aim::NeedsAtMost));
        if !matches!(stray.kind, Kind::Hedge | Kind::Unknown) && !is_late_need {
            continue;
        }
        let (before, after) = segment.split_at(at);
        // A hedge in the description of those who save does not touch what befalls them.
        if stray.kind == Kind::Hedge && after.iter().any(|it| it.kind.is_roll()) {
            continue;
        }
        let stands =
            |it: &Clause| is_first && it.is_damage() || matches!(it.kind, Kind::Routine(_));
        if is_late_need
            || segment
                .iter()
                .any(|it| is_spoilt(it) || it.fate() == Fate::Unread)
        {
            stray.set(Fate::Unread);
        }
        let spoilt = before.iter().filter(|it| !stands(it)).chain(after);
        spoilt
            .filter(|it| is_spoilt(it))
            .for_each(|it| it.set(Fate::Unread));
    }
}

/// After a roll, words about the victim are an effect, even if none is a word of the rules.
fn is_unknown_outcome(segment: &[Clause]) -> bool {
    let is_about_victim = |it: &Clause| it.subject == Subject::Victim || it.mentions_victim();
    segment
        .iter()
        .any(|it| it.kind == Kind::Colour && it.branch != Branch::Success)
        && segment.iter().any(is_about_victim)
        && is_only_colour(segment)
}

fn is_only_colour(segment: &[Clause]) -> bool {
    let is_accounted = |it: &Clause| {
        it.fate() != Fate::Neutral || matches!(it.kind, Kind::Given | Kind::End(_) | Kind::Aim(_))
    };
    segment.iter().any(|it| it.kind == Kind::Colour) && !segment.iter().any(is_accounted)
}

/// "A creature in metal armor also takes ..." and "each creature near the target must ...".
fn has_new_victims(sentence: &[Clause]) -> bool {
    let Some(at) = sentence
        .iter()
        .position(|it| matches!(it.kind, Kind::Who(_) | Kind::Branch(_)))
    else {
        return false;
    };
    let mut described = sentence[at + 1..]
        .iter()
        .take_while(|it| !it.kind.is_effect());
    !sentence
        .iter()
        .any(|it| it.kind == Kind::Branch(Branch::Success))
        && matches!(
            sentence[at].kind,
            Kind::Who(Who::One | Who::Several | Who::Each)
        )
        && sentence[at].tie.is_none()
        && described.any(|it| {
            matches!(
                it.kind,
                Kind::Colour | Kind::Aim(_) | Kind::Given | Kind::Aside(_)
            )
        })
}
