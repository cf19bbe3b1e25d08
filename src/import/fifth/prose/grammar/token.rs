//! Prose as tokens, each with its class in the lexicon.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::entries;
use crate::compute::fight::{Ability, Condition, DamageType};

/// A word in lower case, less its plural or possessive ending, as a hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word(u64);

impl Word {
    /// `stem` must already be in the form that [`tokens`] gives it.
    pub const fn of(stem: &str) -> Self {
        // FNV-1a.
        let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < stem.len() {
            hash = (hash ^ stem.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self(hash)
    }

    /// One of so many numbers, the same for the same word.
    pub fn bucket(self, count: u32) -> u32 {
        (self.0 >> 32) as u32 % count
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    /// Any word that is not in the lexicon.
    Plain,
    /// A word of the rules, such as "damage". No sentence is read or harmless with one left over.
    Rule,
    /// A word of the rules that has harmless uses too, such as "action". One left over needs a topic.
    Frame,
    /// It limits or reverses what stands beside it: "not", "only", "per".
    Hedge,
    /// It opens a premise: "if", "while".
    If,
    /// "And", "or", and punctuation inside a sentence.
    Joint,
    /// It may stand anywhere and changes nothing: "also", "immediately".
    Adverb,
    /// "Target", "creature".
    Victim,
    Number(i32),
    Dice {
        count: u32,
        sides: u32,
    },
    Ability(Ability),
    Type(DamageType),
    Condition(Condition),
    Stop,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub word: Word,
    pub term: Term,
    /// Bytes of the text.
    pub span: Range<usize>,
    pub is_capital: bool,
    pub is_plural: bool,
    /// It is a word of the creature's own name.
    pub is_name: bool,
}

impl Token {
    #[inline(always)]
    pub fn is(&self, stem: &str) -> bool {
        self.word == Word::of(stem)
    }

    pub fn is_rule(&self) -> bool {
        matches!(
            self.term,
            Term::Rule | Term::Frame | Term::Dice { .. } | Term::Condition(_)
        )
    }

    /// Whether it can only describe.
    pub fn is_colour(&self) -> bool {
        !self.is_rule() && !matches!(self.term, Term::Hedge | Term::If | Term::Joint | Term::Stop)
    }
}

#[derive(Default)]
struct Lexicon {
    same: HashMap<Word, Word>,
    pairs: Vec<(Word, Word, Word)>,
    terms: HashMap<Word, Term>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    let stem = |word: &str| stem(&mut word.to_owned());
    for (head, body) in entries(include_str!("lexicon.txt")) {
        let words = body.split_whitespace().map(stem);
        let term = match head.split_once(' ') {
            Some(("same", usual)) => {
                lexicon.same.extend(words.map(|word| (word, stem(usual))));
                continue;
            }
            Some((_, single)) => {
                let pairs = body
                    .split(',')
                    .filter_map(|pair| pair.trim().split_once(' '));
                lexicon
                    .pairs
                    .extend(pairs.map(|(a, b)| (stem(a), stem(b), stem(single))));
                continue;
            }
            None if head == "number" => {
                lexicon.terms.extend(words.zip((1..).map(Term::Number)));
                continue;
            }
            None => match head {
                "frame" => Term::Frame,
                "hedge" => Term::Hedge,
                "if" => Term::If,
                "joint" => Term::Joint,
                "adverb" => Term::Adverb,
                "victim" => Term::Victim,
                _ => Term::Rule,
            },
        };
        lexicon.terms.extend(words.map(|word| (word, term)));
    }
    let abilities = Ability::ALL
        .iter()
        .map(|&it| (it.name(), Term::Ability(it)));
    let types = DamageType::ALL
        .iter()
        .map(|&it| (it.name(), Term::Type(it)));
    let printed = Condition::ALL.iter().filter(|it| {
        use Condition::*;
        !matches!(
            it,
            Outlined | Rattled | Weakened | Wounded | Reeling | Festering
        )
    });
    let conditions = printed.map(|&it| (it.name(), Term::Condition(it)));
    let named = abilities.chain(types).chain(conditions);
    lexicon
        .terms
        .extend(named.map(|(name, term)| (stem(name), term)));
    lexicon
});

/// Cuts off a plural or possessive ending, which is also that of a verb.
fn stem(word: &mut String) -> Word {
    let length = word.len();
    if word.ends_with("'s") {
        word.truncate(length - 2);
    }
    word.retain(|letter| letter != '\'');
    let length = word.len();
    if length > 4 && word.ends_with("ies") {
        word.replace_range(length - 3.., "y");
    } else if ["ches", "shes", "sses", "xes"]
        .iter()
        .any(|end| word.ends_with(end))
    {
        word.truncate(length - 2);
    } else if length > 3 && word.ends_with('s') && !word.ends_with("ss") {
        word.truncate(length - 1);
    }
    Word::of(word)
}

/// The number that opens the text, and its length. Nothing real is larger than the cap.
fn number(text: &str) -> (u32, usize) {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (
        text[..length].parse().unwrap_or(u32::MAX).min(999_999),
        length,
    )
}

/// A number or dice at the start of the text, and its length.
fn figure(text: &str) -> Option<(Term, usize)> {
    let (count, digits) = number(text);
    let rest = &text[digits..];
    // A PDF's "1 d6".
    let die = if digits > 0 {
        rest.strip_prefix(' ').unwrap_or(rest)
    } else {
        rest
    };
    match die.strip_prefix(['d', 'D']).map(number) {
        Some((sides, length @ 1..)) => {
            let count = if digits == 0 { 1 } else { count };
            Some((
                Term::Dice { count, sides },
                text.len() - die.len() + 1 + length,
            ))
        }
        _ if digits == 0 => None,
        _ => {
            let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|end| {
                (rest.strip_prefix(end))
                    .is_some_and(|after| !after.starts_with(char::is_alphabetic))
            });
            Some((
                Term::Number(count as i32),
                digits + 2 * usize::from(is_ordinal),
            ))
        }
    }
}

/// What a mark stands for, if anything.
fn mark(before: &str, mark: char, after: &str) -> Option<&'static str> {
    let is_letter = char::is_alphabetic;
    Some(match mark {
        '-' if before.ends_with('-') => return None,
        '-' if after.starts_with('-') => ",",
        '-' | '‑' | '–' if before.ends_with(is_letter) || after.starts_with(is_letter) => {
            return None;
        }
        '-' | '‑' | '–' | '−' => "-",
        ',' | ';' | '—' | '•' => ",",
        '.' | '!' | '?' => ".",
        '(' | '[' => "(",
        ')' | ']' => ")",
        ':' => ":",
        '+' => "+",
        '/' => "/",
        '%' => "percent",
        '\'' | '’' | '′' if before.ends_with(|it: char| it.is_ascii_digit()) => "feet",
        '&' => "and",
        _ => return None,
    })
}

pub fn tokens(text: &str) -> Vec<Token> {
    let lexicon = &*LEXICON;
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let (mut at, mut letters) = (0, String::new());
    while let Some(first) = text[at..].chars().next() {
        let (start, rest) = (at, &text[at..]);
        let could_be_figure = first.is_ascii_digit() || matches!(first, 'd' | 'D');
        let (word, term) =
            if let Some((term, length)) = could_be_figure.then(|| figure(rest)).flatten() {
                at += length;
                (Word::of(&rest[..length]), Some(term))
            } else if first.is_alphabetic() {
                let is_part = |letter: char| letter.is_alphabetic() || matches!(letter, '\'' | '’');
                at += rest.find(|letter| !is_part(letter)).unwrap_or(rest.len());
                letters.clear();
                let plain = |letter: char| {
                    if letter == '’' {
                        '\''
                    } else {
                        letter.to_ascii_lowercase()
                    }
                };
                letters.extend(text[start..at].chars().map(plain));
                let word = stem(&mut letters);
                (*lexicon.same.get(&word).unwrap_or(&word), None)
            } else {
                at += first.len_utf8();
                match mark(&text[..start], first, &text[at..]) {
                    Some(".") if is_abbreviation(&tokens, &text[at..]) => continue,
                    Some(".") => (Word::of("."), Some(Term::Stop)),
                    Some(mark) => (Word::of(mark), None),
                    None => continue,
                }
            };
        let last = tokens.last().map(|last| last.word);
        let pair = (lexicon.pairs.iter()).find(|pair| pair.1 == word && Some(pair.0) == last);
        let (word, start) = match pair.and_then(|pair| Some((pair.2, tokens.pop()?))) {
            Some((single, first)) => (single, first.span.start),
            None => (word, start),
        };
        tokens.push(Token {
            word,
            term: term
                .or_else(|| lexicon.terms.get(&word).copied())
                .unwrap_or(Term::Plain),
            span: start..at,
            is_capital: text[start..].starts_with(char::is_uppercase),
            is_plural: text[..at].ends_with(['s', 'S']),
            is_name: false,
        });
    }
    tokens
}

/// Whether a full stop belongs to "ft." or "e.g.", and ends no sentence.
fn is_abbreviation(before: &[Token], after: &str) -> bool {
    let after = after.trim_start();
    let goes_on = !after.starts_with(char::is_uppercase)
        || ["Cone", "Cube", "Line", "Emanation"]
            .iter()
            .any(|shape| after.starts_with(shape));
    let is_short = |last: &Token| {
        ["feet", "e", "g", "i", "etc", "lb", "against"]
            .iter()
            .any(|it| last.is(it))
    };
    goes_on && !after.is_empty() && before.last().is_some_and(is_short)
}
