//! From text to phrases. The `.txt` files here are the grammar: see [`wording`] for their notation.

pub mod kind;
pub mod names;
pub mod slot;
pub mod token;
mod wording;

use std::ops::Range;
use std::sync::LazyLock;

use kind::{Heading, Kind, Title};
use names::Names;
use slot::Found;
use token::{Term, Token};
use wording::Wording;

const FRAGMENTS: &str = include_str!("fragments.txt");

static PHRASES: LazyLock<Wording<Kind>> = LazyLock::new(|| {
    Wording::new(&[
        FRAGMENTS,
        include_str!("frames.txt"),
        include_str!("effects.txt"),
        include_str!("traits.txt"),
        include_str!("routines.txt"),
        include_str!("asides.txt"),
    ])
});
static LIMITS: LazyLock<Wording<Kind>> =
    LazyLock::new(|| Wording::new(&[FRAGMENTS, include_str!("limits.txt")]));
pub static HEADINGS: LazyLock<Wording<Heading>> =
    LazyLock::new(|| Wording::new(&[include_str!("headings.txt")]));
static TITLES: LazyLock<Wording<Title>> =
    LazyLock::new(|| Wording::new(&[include_str!("titles.txt")]));

/// A longer sentence is no rule that anyone wrote, and is left unread.
const LONGEST_SENTENCE: usize = 200;

/// Each `head: body` of a file, with its indented lines joined on.
fn entries(file: &str) -> Vec<(&str, String)> {
    let mut entries: Vec<(&str, String)> = Vec::new();
    for line in file.lines().filter(|line| !line.starts_with('#')) {
        match (line.starts_with(' '), entries.last_mut()) {
            (true, Some((_, body))) => body.push_str(line),
            _ => entries.extend(
                line.split_once(':')
                    .map(|(head, body)| (head, body.to_owned())),
            ),
        }
    }
    entries
}

/// Some words that are understood together, or left over.
#[derive(Debug, Clone)]
pub struct Phrase<'a> {
    pub kind: Kind,
    pub found: Found,
    pub tokens: &'a [Token],
}

/// The bytes that some tokens cover.
pub fn span(tokens: &[Token]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.span.start..last.span.end,
        _ => 0..0,
    }
}

/// A sentence as phrases that cover every word of it but the adverbs.
pub fn phrases<'a>(sentence: &'a [Token], names: &Names) -> Vec<Phrase<'a>> {
    cover(sentence, &PHRASES, names)
}

/// The same for the bracket after a feature's name.
pub fn limits(bracket: &[Token]) -> Vec<Phrase<'_>> {
    cover(bracket, &LIMITS, &Names::default())
}

pub fn title(name: &[Token]) -> Option<Title> {
    let (title, _, length) = TITLES.longest(name, &Names::default())?;
    (length == name.len()).then_some(title)
}

fn cover<'a>(sentence: &'a [Token], wording: &Wording<Kind>, names: &Names) -> Vec<Phrase<'a>> {
    let mut phrases: Vec<Phrase> = Vec::with_capacity(sentence.len() / 2);
    let mut at = 0;
    while let Some(token) = sentence.get(at) {
        let longest = match sentence.len() {
            ..=LONGEST_SENTENCE => wording.longest(&sentence[at..], names),
            length => Some((Kind::Unknown, Found::default(), length)),
        };
        // "And the target is prone" is a premise only after another.
        let goes_on = phrases
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Premise(_) | Kind::Occasion(_)));
        let longest =
            longest.filter(|it| goes_on || !(token.is("and") && matches!(it.0, Kind::Premise(_))));
        let is_idle = longest.is_none() && matches!(token.term, Term::Adverb | Term::Stop);
        let (kind, found, length) =
            longest.unwrap_or_else(|| (left_over(token), Found::default(), 1));
        at += length;
        match phrases.last_mut() {
            _ if is_idle => {}
            Some(last) if kind == Kind::Colour && last.kind == kind => {
                let start =
                    sentence[..at].partition_point(|it| it.span.start < last.tokens[0].span.start);
                last.tokens = &sentence[start..at];
            }
            _ => phrases.push(Phrase {
                kind,
                found,
                tokens: &sentence[at - length..at],
            }),
        }
    }
    phrases
}

fn left_over(token: &Token) -> Kind {
    match token.term {
        Term::Joint if token.is("or") => Kind::Or,
        Term::Joint if token.is("and") || token.is("but") || token.is("plu") => Kind::And,
        Term::Joint => Kind::Pause,
        Term::Hedge => Kind::Hedge,
        Term::Frame => Kind::Frame,
        Term::If => Kind::If,
        _ if token.is_rule() => Kind::Unknown,
        _ => Kind::Colour,
    }
}
