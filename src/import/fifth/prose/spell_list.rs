//! A list of spells under headings.
//!
//! ```text
//! list    = { heading { spell | other | "," | "." } }
//! heading = "at will:" | "cantrips:" | "2/day [each]:" | "3rd level [(2 slots)]:"    see headings.txt
//! spell   = a name in the spellbook ["(" ... ")"]
//! other   = words up to the next comma, full stop or heading
//! ```

use winnow::prelude::*;

use super::grammar::HEADINGS;
use super::grammar::kind::Heading;
use super::grammar::names::Names;
use super::grammar::slot::{self, Cast, Found};
use super::grammar::token::{Term, Token};

pub struct Group<'a> {
    pub heading: Heading,
    pub found: Found,
    pub spells: Vec<Cast>,
    /// Spells that are not known, and footnotes.
    pub others: Vec<&'a [Token]>,
}

fn heading(tokens: &[Token]) -> Option<(Heading, Found, usize)> {
    HEADINGS.longest(tokens, &Names::default())
}

/// Where the list starts, if the feature has one.
pub fn start(name: &[Token], prose: &[Token]) -> Option<usize> {
    let is_magic = |it: &Token| it.is("spellcasting") || it.is("spell") || it.is("cast");
    name.iter().chain(prose).find(|it| is_magic(it))?;
    let is_followed = |at: usize, length: usize| {
        prose[at + length - 1].is(":") || slot::spell.parse_next(&mut &prose[at + length..]).is_ok()
    };
    (0..prose.len())
        .find(|&at| heading(&prose[at..]).is_some_and(|(.., length)| is_followed(at, length)))
}

/// How many words there are before the next comma, full stop or heading.
fn item_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let ends = |at: &usize| {
        let token = &tokens[*at];
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0
            && (token.is(",") || token.term == Term::Stop || heading(&tokens[*at..]).is_some())
    };
    (0..tokens.len()).find(ends).unwrap_or(tokens.len())
}

pub fn groups(mut tokens: &[Token]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    while !tokens.is_empty() {
        if let Some((heading, found, length)) = heading(tokens) {
            groups.push(Group {
                heading,
                found,
                spells: Vec::new(),
                others: Vec::new(),
            });
            tokens = &tokens[length..];
            continue;
        }
        let (mut item, rest) = tokens.split_at(item_length(tokens).max(1));
        tokens = rest;
        let Some(group) = groups.last_mut() else {
            continue;
        };
        // Lost line breaks leave spells with nothing between them, or a footnote after the last.
        let (whole, known) = (item, group.spells.len());
        loop {
            let idle = item.iter().take_while(|it| {
                matches!(it.term, Term::Joint | Term::Stop) || it.is("-") || it.is("none")
            });
            item = &item[idle.count()..];
            let before = item;
            match slot::spell.parse_next(&mut item) {
                Ok(cast) => group.spells.push(cast),
                Err(_) => break item = before,
            }
        }
        // "Fear aura" is not Fear.
        if (1..=3).contains(&item.len()) && group.spells.len() == known + 1 {
            group.spells.pop();
            item = whole;
        }
        group.others.extend((!item.is_empty()).then_some(item));
    }
    groups
}
