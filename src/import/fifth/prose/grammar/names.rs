//! The names by which one feature of a block refers to another.

use winnow::error::EmptyError;

use super::slot::{Input, Parsed};
use super::token::{Term, Token, Word};

/// Some of a block's parts, a bit for each.
pub type Parts = u128;

pub fn members(parts: Parts) -> impl Iterator<Item = usize> {
    (0..(Parts::BITS - parts.leading_zeros()) as usize).filter(move |bit| parts >> bit & 1 == 1)
}

/// How well a name stands for a part. Of those that fit the same words, the best wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// One word of an attack's name: "its stinger" for the Tail Stinger.
    Word,
    /// The name of a feature that is no action, which often borrows an action's.
    Elsewhere,
    Action,
}

#[derive(Default)]
pub struct Names {
    names: Vec<(Vec<Word>, Fit, usize)>,
    /// The part being read, which cannot name itself.
    pub own: Option<usize>,
}

impl Names {
    pub fn add(&mut self, name: &[Token], fit: Fit, part: usize) {
        if !name.is_empty() {
            self.names
                .push((name.iter().map(|token| token.word).collect(), fit, part));
        }
    }

    pub fn add_each_word(&mut self, name: &[Token], part: usize) {
        let is_telling =
            |token: &&Token| token.term == Term::Plain && token.span.len() > 2 && !token.is("the");
        for token in name.iter().filter(is_telling) {
            self.add(std::slice::from_ref(token), Fit::Word, part);
        }
    }

    pub fn parse(&self, input: &mut Input) -> Parsed<Parts> {
        let (mut best, mut parts) = (None, 0);
        let first = input.first().ok_or(EmptyError)?.word;
        for (words, fit, part) in self.names.iter().filter(|name| name.0[0] == first) {
            let fits =
                words.len() <= input.len() && words.iter().zip(*input).all(|(a, b)| *a == b.word);
            let rank = Some((*fit == Fit::Action, words.len(), *fit));
            if fits && Some(*part) != self.own && rank >= best {
                parts = if rank > best { 0 } else { parts } | 1 << part;
                best = rank;
            }
        }
        *input = &input[best.ok_or(EmptyError)?.1..];
        Ok(parts)
    }
}
