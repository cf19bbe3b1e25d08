//! The parts of a phrase that carry values: numbers, dice, lists and names.
//!
//! ```text
//! {amount}     = number "(" dice ")" | "(" dice ")" | dice ["(" number ")"] | number
//! dice         = die { ("+" | "-") ["-"] (die | number) }
//! {count}      = number | dice                      rolled counts are fixed at their average
//! {times}      = "once" | "twice" | "thrice" | count "times"
//! {time}       = ("a" | count) ("round" | "turn" | "minute" | "hour" | "day" | ...)
//! {types}      = type { separator type }            separator = [","] ["and" | "or"] ["the"]
//! {conditions} = condition { separator condition }
//! {actions}    = name { [","] ["or"] ["its"] name } the names of the block's own features
//! {spells}     = spell { separator spell }          spell = name ["(" "level" number ... ")"]
//! ```

use std::fmt::Write;

use serde::Deserialize;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_till};

use super::super::spellbook::{self, Spell};
use super::names::{Names, Parts};
use super::token::{Term, Token, Word};
use crate::compute::dice::{Dice, MAX_TOTAL};
use crate::compute::fight::{Ability, Condition, DamageType};

pub type Input<'a> = &'a [Token];
pub type Parsed<T> = Result<T, EmptyError>;

/// No real list is longer, and a bound keeps hostile text cheap.
const LONGEST_LIST: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    N,
    Signed,
    Dc,
    Count,
    Times,
    Time,
    Amount,
    Ability,
    Types,
    Conditions,
    Actions,
    /// As `Actions`, for what is replaced.
    Old,
    Spells,
}

bitflags::bitflags! {
    /// What a phrase notes about the wording that it matched.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Notes: u32 {
        const MELEE = 1;
        const RANGED = 1 << 1;
        const SPELL = 1 << 2;
        const CANTRIP = 1 << 3;
        /// It has no verb of its own, and leans on the words before it.
        const BARE = 1 << 4;
        /// Its subject deals the damage.
        const DEALT = 1 << 5;
        const EXTRA = 1 << 6;
        const ONGOING = 1 << 7;
        const HALF = 1 << 8;
        const ONCE = 1 << 9;
        const EACH = 1 << 10;
        const HUMANOID = 1 << 11;
        const GRAPPLED = 1 << 12;
        const MUNDANE = 1 << 13;
        const SHORT = 1 << 14;
        /// It opens what follows, and never closes what came before.
        const LABEL = 1 << 15;
        /// A list has "or" in it.
        const CHOICE = 1 << 16;
        /// A name that is none of the block's features.
        const UNNAMED = 1 << 17;
        const OPENING = 1 << 18;
        const SLOT = 1 << 19;
        /// It names a state that is no condition: "a swallowed creature".
        const STATE = 1 << 20;
    }
}

/// The values in one phrase.
#[derive(Debug, Clone, Default)]
pub struct Found {
    pub notes: Notes,
    pub numbers: Vec<i32>,
    pub dc: Option<i32>,
    pub count: Option<u32>,
    pub rounds: Option<u32>,
    pub dice: Option<Dice>,
    pub ability: Option<Ability>,
    pub types: Vec<DamageType>,
    pub conditions: Vec<Condition>,
    pub actions: Parts,
    pub old: Parts,
    pub spells: Vec<Cast>,
}

/// A spell, and the level at which it is cast if that is given.
pub type Cast = (&'static Spell, Option<u32>);

impl Found {
    pub fn has(&self, notes: Notes) -> bool {
        self.notes.intersects(notes)
    }

    pub fn number(&self) -> Option<i32> {
        self.numbers.first().copied()
    }

    pub fn size(&self) -> Option<u32> {
        self.number().map(i32::unsigned_abs)
    }
}

#[inline(always)]
pub fn word<'a>(stem: &str) -> impl Parser<Input<'a>, (), EmptyError> + use<'a> {
    let wanted = Word::of(stem);
    next(move |token| (token.word == wanted).then_some(()))
}

fn next<'a, T>(value: impl Fn(&Token) -> Option<T>) -> impl Parser<Input<'a>, T, EmptyError> {
    any.verify_map(move |token: Token| value(&token))
}

pub fn number(input: &mut Input) -> Parsed<i32> {
    next(|token| match token.term {
        Term::Number(number) => Some(number),
        _ => None,
    })
    .parse_next(input)
}

fn sign(input: &mut Input) -> Parsed<i32> {
    let minus = preceded(opt(word("+")), word("-"));
    alt((minus.value(-1), word("+").value(1))).parse_next(input)
}

fn dice(input: &mut Input) -> Parsed<Dice> {
    let die = || next(|token| matches!(token.term, Term::Dice { .. }).then_some(token.term));
    let term = alt((die(), number.map(Term::Number)));
    let (first, rest): (_, Vec<_>) =
        (die(), repeat(..LONGEST_LIST, (sign, term))).parse_next(input)?;
    let mut text = String::new();
    for (sign, term) in [(1, first)].into_iter().chain(rest) {
        let sign = if sign < 0 { '-' } else { '+' };
        let _ = match term {
            Term::Dice { count, sides } => write!(text, "{sign}{count}d{sides}"),
            Term::Number(number) => write!(text, "{sign}{number}"),
            _ => Ok(()),
        };
    }
    text.parse().map_err(|_| EmptyError)
}

fn amount(input: &mut Input) -> Parsed<Dice> {
    let flat = || {
        number
            .verify(|&it| it <= MAX_TOTAL as i32)
            .map(|it| Dice::new(0, 0, it))
    };
    alt((
        preceded(opt(number), delimited(word("("), dice, opt(word(")")))),
        terminated(dice, opt((word("("), number, word(")")))),
        terminated(
            flat(),
            opt((word("("), number, opt((sign, number)), word(")"))),
        ),
    ))
    .parse_next(input)
}

fn count(input: &mut Input) -> Parsed<u32> {
    let rolled = alt((
        dice,
        preceded(number, delimited(word("("), dice, word(")"))),
    ));
    alt((
        rolled.map(|dice| dice.mean().round() as u32),
        number.map(i32::unsigned_abs),
    ))
    .parse_next(input)
}

fn times(input: &mut Input) -> Parsed<u32> {
    alt((
        word("once").value(1),
        word("twice").value(2),
        word("thrice").value(3),
        terminated(count, word("time")),
    ))
    .parse_next(input)
}

/// In rounds.
fn time(input: &mut Input) -> Parsed<u32> {
    const HOUR: u32 = 600;
    let days = alt((word("day"), word("week"), word("month"), word("year")));
    let unit = alt((
        alt((word("round"), word("turn"))).value(1),
        word("minute").value(10),
        word("hour").value(HOUR),
        days.value(24 * HOUR),
    ));
    let (count, rounds) = (opt(alt((count, word("a").value(1)))), unit).parse_next(input)?;
    Ok(count.unwrap_or(1).saturating_mul(rounds))
}

/// Whether it says "or".
fn separator(input: &mut Input) -> Parsed<bool> {
    let conjunction = opt(alt((word("and").value(false), word("or").value(true))));
    let (_, conjunction, _) = (
        opt(word(",")),
        conjunction,
        opt(alt((word("the"), word("knocked")))),
    )
        .parse_next(input)?;
    Ok(conjunction == Some(true))
}

fn list<'a, T>(
    input: &mut Input<'a>,
    notes: &mut Notes,
    mut item: impl Parser<Input<'a>, T, EmptyError>,
) -> Parsed<Vec<T>> {
    let mut items = vec![item.parse_next(input)?];
    while items.len() < LONGEST_LIST
        && let Some((is_choice, next)) = opt((separator, item.by_ref())).parse_next(input)?
    {
        *notes |= if is_choice {
            Notes::CHOICE
        } else {
            Notes::empty()
        };
        items.push(next);
    }
    Ok(items)
}

/// Deafness has no effect here, but stands in lists of those that do.
fn condition(input: &mut Input) -> Parsed<Option<Condition>> {
    next(|token| match token.term {
        Term::Condition(condition) => Some(Some(condition)),
        _ => token.is("deafened").then_some(None),
    })
    .parse_next(input)
}

fn actions<'a>(input: &mut Input<'a>, names: &Names) -> Parsed<Parts> {
    let name = |input: &mut Input<'a>| names.parse(input);
    let or = alt(((opt(word(",")), word("or")).void(), word("/"), word(",")));
    let between = (or, opt(word("with")), opt(word("its")));
    let all: Vec<Parts> = separated(1..LONGEST_LIST, name, between).parse_next(input)?;
    Ok(all.into_iter().fold(0, |all, parts| all | parts))
}

pub fn spell(input: &mut Input) -> Parsed<Cast> {
    let inside = take_till(..4 * LONGEST_LIST, |token: Token| token.is(")"));
    let bracket = opt(delimited(word("("), inside, word(")")));
    let level = |words: &[Token]| {
        let level = alt((
            preceded(word("level"), number),
            terminated(number, word("level")),
        ));
        let mut level = level.map(|level| level.clamp(1, 9) as u32);
        (0..words.len()).find_map(|at| level.parse_next(&mut &words[at..]).ok())
    };
    let (spell, _) = (spellbook::parse, opt(word("spell"))).parse_next(input)?;
    // The bracket may be the caster's DC, which is a phrase of its own.
    let is_own =
        |words: &Option<&[Token]>| words.is_none_or(|it| !it.iter().any(|token| token.is("dc")));
    let words = opt(bracket.verify(is_own)).parse_next(input)?.flatten();
    Ok((spell, words.and_then(level)))
}

impl Slot {
    /// Parses the slot, and keeps its value.
    pub fn fill(self, input: &mut Input, names: &Names, found: &mut Found) -> Parsed<()> {
        let notes = &mut found.notes;
        match self {
            Self::N => found.numbers.push(number(input)?),
            Self::Signed => found.numbers.push(sign(input)? * number(input)?),
            Self::Dc => found.dc = Some(number(input)?),
            Self::Count => found.count = Some(count(input)?),
            Self::Times => found.count = Some(times(input)?),
            Self::Time => found.rounds = Some(time(input)?),
            Self::Amount => found.dice = Some(amount(input)?),
            Self::Ability => {
                let mut ability = next(|token| match token.term {
                    Term::Ability(ability) => Some(ability),
                    _ => None,
                });
                found.ability.get_or_insert(ability.parse_next(input)?);
            }
            Self::Types => {
                let kind = next(|token| match token.term {
                    Term::Type(kind) => Some(kind),
                    _ => None,
                });
                found.types.extend(list(input, notes, kind)?);
            }
            Self::Conditions => found
                .conditions
                .extend(list(input, notes, condition)?.into_iter().flatten()),
            Self::Actions => found.actions |= actions(input, names)?,
            Self::Old => found.old |= actions(input, names)?,
            Self::Spells => found.spells.extend(list(input, notes, spell)?),
        }
        Ok(())
    }
}
