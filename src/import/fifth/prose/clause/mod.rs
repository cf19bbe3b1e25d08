//! From a passage's phrases to clauses: who does each thing, on what roll and on what premise.
//!
//! Every effect starts as [`Fate::Open`], which counts as unread. Only the code that simulates it
//! can change that.

mod branch;
mod gate;
mod left_over;

use std::cell::Cell;
use std::ops::Range;

use super::Aside;
use super::grammar::Phrase;
use super::grammar::kind::{Aim, Branch, Grip, Harm, Kind, Occasion, Premise, Routine, Who};
use super::grammar::slot::{Found, Notes};
use super::grammar::token::{Term, Token};
use crate::compute::fight::{Circumstance, Condition};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It has no effect of its own.
    Neutral,
    /// An effect that nothing has taken up yet.
    Open,
    Read,
    Aside(Aside),
    /// An effect that must not be taken up.
    Unread,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Itself,
    Victim,
    Ally,
}

/// When a clause holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Open,
    When(Circumstance),
    /// Whenever the circumstance just named does not hold.
    Otherwise,
    AtZero,
    Aside(Aside),
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Clause<'a> {
    pub kind: Kind,
    pub found: Found,
    pub tokens: &'a [Token],
    /// Its sentence's place in the part.
    pub sentence: usize,
    pub subject: Subject,
    pub branch: Branch,
    pub gate: Gate,
    /// It lasts as long as one of these conditions, or if none is named, as the last state named.
    pub tie: Option<Vec<Condition>>,
    /// Damage that takes the place of damage before it.
    pub is_alternative: bool,
    fate: Cell<Fate>,
}

impl<'a> Clause<'a> {
    fn new(
        Phrase {
            kind,
            found,
            tokens,
        }: Phrase<'a>,
        sentence: usize,
    ) -> Self {
        Self {
            kind,
            found,
            tokens,
            sentence,
            subject: Subject::Itself,
            branch: Branch::Regardless,
            gate: Gate::Open,
            tie: None,
            is_alternative: false,
            fate: Cell::new(Self::first_fate(kind)),
        }
    }

    fn first_fate(kind: Kind) -> Fate {
        match kind {
            Kind::Aside(aside) => Fate::Aside(aside),
            Kind::Unknown => Fate::Unread,
            Kind::Limit(_) => Fate::Open,
            Kind::Grip(Grip::One) => Fate::Neutral,
            _ if kind.is_effect() => Fate::Open,
            _ => Fate::Neutral,
        }
    }

    fn turn_into(&mut self, kind: Kind) {
        self.kind = kind;
        self.fate.set(Self::first_fate(kind));
    }

    pub fn fate(&self) -> Fate {
        self.fate.get()
    }

    pub fn set(&self, fate: Fate) {
        self.fate.set(fate);
    }

    /// Whether it may be simulated.
    pub fn is_live(&self) -> bool {
        !matches!(self.fate(), Fate::Unread | Fate::Aside(_))
    }

    pub fn is_unread(&self) -> bool {
        matches!(self.fate(), Fate::Open | Fate::Unread)
    }

    /// Marks it as simulated, unless something else has been found wrong with it.
    pub fn claim(&self) {
        if self.is_live() {
            self.set(Fate::Read);
        }
    }

    pub fn has(&self, notes: Notes) -> bool {
        self.found.has(notes)
    }

    pub fn is_damage(&self) -> bool {
        self.kind == Kind::Harm(Harm::Damage)
    }

    /// Whether it is left over, and says "round" or "every ... turn".
    pub fn keeps_time(&self) -> bool {
        let says = |word| self.tokens.iter().any(|it| it.is(word));
        matches!(self.kind, Kind::Colour | Kind::Premise(Premise::Unknown))
            && (says("round") || says("every") && says("turn"))
    }

    /// Whether it is left over, and too grave to be description.
    pub fn is_loaded(&self) -> bool {
        let is_grave = |token: &Token| {
            ["twice", "fatal", "harmlessly", "suffocate"]
                .iter()
                .any(|it| token.is(it))
        };
        !matches!(self.gate, Gate::Aside(_))
            && (self.keeps_time()
                || matches!(self.kind, Kind::Colour | Kind::Hedge)
                    && self.tokens.iter().any(is_grave))
    }

    pub fn mentions_victim(&self) -> bool {
        matches!(
            self.kind,
            Kind::Who(Who::Target | Who::One | Who::Several | Who::Each)
        ) || matches!(
            self.kind,
            Kind::Occasion(Occasion::Provoked(_) | Occasion::Aura)
        ) || self.kind == Kind::Colour && self.tokens.iter().any(|it| it.term == Term::Victim)
    }
}

/// What earlier sentences of a passage have set up.
struct Context {
    is_first: bool,
    /// The last subject that was named.
    subject: Subject,
    has_victim: bool,
    /// Where harm falls if its sentence does not say.
    branch: Branch,
    has_attack: bool,
    /// The premise on which the last save was called for.
    save: Option<Gate>,
    has_harm: bool,
    /// It all hangs on a premise that may or may not hold in a fight.
    is_in_doubt: bool,
    has_repeat: bool,
    /// A premise that set aside the passage's opening, and so what follows.
    aside: Option<Aside>,
}

/// The clauses of a passage, from each sentence's place, tokens and phrases.
pub fn clauses<'a>(
    sentences: impl IntoIterator<Item = (usize, &'a [Token], Vec<Phrase<'a>>)>,
    is_routine: bool,
) -> Vec<Clause<'a>> {
    let mut context = Context {
        is_first: true,
        subject: Subject::Itself,
        has_victim: false,
        branch: Branch::Regardless,
        has_attack: false,
        save: None,
        has_harm: false,
        is_in_doubt: false,
        has_repeat: false,
        aside: None,
    };
    let mut all: Vec<Clause> = Vec::new();
    for (place, line, phrases) in sentences {
        let mut sentence: Vec<_> = phrases
            .into_iter()
            .map(|it| Clause::new(it, place))
            .collect();
        settle_bare(&mut sentence, &context, is_routine && all.is_empty());
        settle_frames(&mut sentence);
        gate::fold_unknown_premises(&mut sentence, line);
        find_subjects(&mut sentence, &mut context);
        gate::assign(&mut sentence, &mut context);
        let had_roll = context.branch != Branch::Regardless;
        branch::assign(&mut sentence, &mut all, &mut context);
        left_over::judge(&sentence, &context, had_roll);
        context.has_harm |= sentence
            .iter()
            .any(|it| matches!(it.kind, Kind::Harm(_)) && it.is_live());
        context.is_first = false;
        all.extend(sentence);
    }
    all
}

/// The stretches between boundaries.
fn segments(sentence: &[Clause]) -> Vec<Range<usize>> {
    let mut start = 0;
    let stretch = |stretch: &[Clause]| {
        let range = start..start + stretch.len();
        start = range.end + 1;
        range
    };
    sentence
        .split(|it| it.kind.is_boundary())
        .map(stretch)
        .collect()
}

/// Words such as "action" and "spell" are harmless only in a sentence about something harmless.
fn settle_frames(sentence: &mut [Clause]) {
    let is_topic = |it: &Clause| matches!(it.kind, Kind::Aside(aside) if aside != Aside::Description && aside != Aside::Position);
    let has_topic = sentence.iter().any(is_topic);
    for range in segments(sentence) {
        let segment = &mut sentence[range];
        let is_excused = has_topic || segment.iter().any(|it| matches!(it.kind, Kind::Aside(_)));
        let frames = segment.iter_mut().filter(|it| it.kind == Kind::Frame);
        frames.for_each(|it| {
            it.turn_into(if is_excused {
                Kind::Hedge
            } else {
                Kind::Unknown
            })
        });
    }
}

/// A phrase with no verb means what it seems to only after the right words.
fn settle_bare(sentence: &mut [Clause], context: &Context, opens_routine: bool) {
    for at in 0..sentence.len() {
        let (before, [clause, after @ ..]) = sentence.split_at_mut(at) else {
            break;
        };
        if !clause.has(Notes::BARE) {
            continue;
        }
        let last = before.last().map(|it| it.kind);
        let follows = |is: fn(Kind) -> bool| before.iter().any(|it| is(it.kind));
        let leans_on = before
            .iter()
            .rev()
            .find(|it| !it.kind.is_joint())
            .map(|it| it.kind);
        let is_sound = match clause.kind {
            Kind::Harm(Harm::Conditions) => match last {
                // Shorthand: "each creature in the cone: blinded", "target restrained".
                Some(Kind::Who(_) | Kind::Aim(_) | Kind::Given) if matches!(&*after, [end, save, ..] if matches!((end.kind, save.kind), (Kind::End(_), Kind::Save(_)))) => {
                    true
                }
                Some(Kind::Pause) if before[at - 1].tokens[0].is(":") => true,
                Some(Kind::Who(Who::Target))
                    if context.branch != Branch::Regardless
                        && !clause.tokens.iter().any(|it| it.is("by")) =>
                {
                    true
                }
                Some(Kind::Who(_) | Kind::Aim(_) | Kind::Given)
                    if !context.has_harm && !follows(|it| matches!(it, Kind::Harm(_))) =>
                {
                    clause.turn_into(Kind::Aim(Aim::Needs));
                    continue;
                }
                // "Each target grappled by it takes ..."
                Some(Kind::Who(Who::Target | Who::One | Who::Each)) => {
                    clause.turn_into(Kind::Premise(Premise::While));
                    continue;
                }
                Some(last) => {
                    last.is_boundary()
                        && follows(|it| {
                            matches!(
                                it,
                                Kind::Harm(_) | Kind::Aside(_) | Kind::Save(_) | Kind::Branch(_)
                            )
                        })
                }
                None => false,
            },
            Kind::Harm(Harm::Dies) => {
                (follows(|it| {
                    matches!(
                        it,
                        Kind::Save(_)
                            | Kind::Branch(_)
                            | Kind::Premise(_)
                            | Kind::Aim(Aim::NeedsAtMost)
                    )
                }) || after
                    .first()
                    .is_some_and(|it| it.kind == Kind::Premise(Premise::AtZero)))
                    && !matches!(last, Some(Kind::Colour | Kind::Who(Who::Itself)))
            }
            Kind::Harm(Harm::Half) => follows(|it| matches!(it, Kind::Harm(_) | Kind::Branch(_))),
            Kind::Harm(_) => {
                last == Some(Kind::Pause) && before[at - 1].tokens[0].is(":")
                    || leans_on.is_some_and(|it| {
                        !matches!(it, Kind::Colour | Kind::Unknown | Kind::Hedge | Kind::Frame)
                    })
                    || last.is_none() && context.has_attack && !context.has_harm
            }
            Kind::Routine(routine) => {
                let goes_on = follows(|it| matches!(it, Kind::Routine(_)))
                    && last.is_some_and(Kind::is_joint);
                let leads = after
                    .iter()
                    .find(|it| !it.kind.is_joint())
                    .is_some_and(|it| matches!(it.kind, Kind::Routine(_)));
                // Two counts with nothing between them may have lost an "or".
                let is_listed = after
                    .iter()
                    .find(|it| !matches!(it.kind, Kind::Routine(_)))
                    .is_some_and(|it| it.kind == Kind::And);
                let is_run_on = last == Some(Kind::Routine(Routine::Attacks)) && !is_listed;
                if goes_on || opens_routine && !is_run_on && (routine == Routine::Attacks || leads)
                {
                    continue;
                }
                // Some other mention of a feature. In capitals, it is meant as a rule.
                let is_rule = clause
                    .tokens
                    .iter()
                    .any(|it| it.is_rule() || it.is_capital && at > 0);
                clause.turn_into(if is_rule { Kind::Unknown } else { Kind::Colour });
                continue;
            }
            Kind::Who(_) => {
                if !clause.tokens.iter().any(|it| it.is_plural) {
                    // Shorthand for "the target", unless it ends a description of one.
                    clause.turn_into(if last == Some(Kind::Colour) {
                        Kind::Colour
                    } else {
                        Kind::Who(Who::Target)
                    });
                }
                continue;
            }
            Kind::End(_) => {
                if !matches!(last, Some(Kind::Harm(Harm::Conditions))) {
                    clause.turn_into(Kind::Aside(Aside::Later));
                    if clause.found.rounds <= Some(10) {
                        clause.turn_into(Kind::Colour);
                    }
                }
                continue;
            }
            Kind::Help(_) => leans_on == Some(clause.kind),
            _ => true,
        };
        if !is_sound {
            let is_rule = clause.tokens.iter().any(Token::is_rule);
            let stray = if clause.kind == Kind::Harm(Harm::Dies) {
                Kind::Frame
            } else {
                Kind::Unknown
            };
            clause.turn_into(if is_rule { stray } else { Kind::Hedge });
        }
    }
}

fn find_subjects(sentence: &mut [Clause], context: &mut Context) {
    let mut subject = context.subject;
    let mut is_open = true;
    // "It" after a premise that names a victim may still be the creature itself.
    let mut is_guess = false;
    for clause in sentence {
        match clause.kind {
            Kind::Who(Who::Itself) if is_open => subject = Subject::Itself,
            Kind::Who(Who::Ally) if is_open => subject = Subject::Ally,
            Kind::Who(Who::It | Who::Itself | Who::Ally) => {}
            Kind::Who(_) if is_open => subject = Subject::Victim,
            // "The cloud", or a name that the block does not give.
            Kind::Colour if is_open && clause.tokens[0].is("the") => subject = Subject::Itself,
            Kind::Aside(Aside::Objects) if is_open => subject = Subject::Itself,
            Kind::Attack | Kind::Branch(_) | Kind::Occasion(Occasion::Aura) => {
                subject = Subject::Victim
            }
            Kind::Save(_) if !is_open && subject == Subject::Itself && !context.has_victim => {}
            Kind::Save(_) => subject = Subject::Victim,
            // "If the target is a creature, it ..."
            Kind::Premise(_) | Kind::Occasion(_) => {
                let names = |token: &Token| match token.term {
                    Term::Victim => Some(Subject::Victim),
                    _ => token.is_name.then_some(Subject::Itself),
                };
                subject = clause.tokens.iter().find_map(names).unwrap_or(subject);
            }
            _ => {}
        }
        context.has_victim |= clause.mentions_victim() || subject == Subject::Victim;
        match clause.kind {
            Kind::Premise(_) | Kind::Occasion(_) => is_guess = true,
            Kind::Who(who) if is_open && who != Who::It => is_guess = false,
            Kind::Save(_) | Kind::Branch(_) | Kind::Harm(_) => is_guess = false,
            Kind::Routine(_) if is_guess => subject = Subject::Itself,
            _ => {}
        }
        clause.subject = subject;
        is_open = clause.kind.is_boundary()
            || matches!(clause.kind, Kind::Harm(_)) && !clause.has(Notes::DEALT)
            || matches!(
                clause.kind,
                Kind::EachTurn | Kind::AsAction | Kind::BonusAction | Kind::End(_) | Kind::Given
            ) && is_open;
    }
    context.subject = subject;
}
