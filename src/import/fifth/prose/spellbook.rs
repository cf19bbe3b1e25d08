//! The spells that the reader knows by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use winnow::error::EmptyError;

use super::grammar::slot::{Input, Parsed};
use super::grammar::token::{Word, tokens};
use crate::compute::fight::Edition;

/// The wizards whose names some books put before a spell's.
const AUTHORS: [&str; 11] = [
    "melf",
    "tasha",
    "evard",
    "otto",
    "otiluke",
    "bigby",
    "mordenkainen",
    "leomund",
    "rary",
    "tenser",
    "nystul",
];

#[derive(Debug, PartialEq)]
pub struct Spell {
    pub name: &'static str,
    pub level: u32,
    pub role: Role,
    /// Its 2024 version, if that differs.
    revised: Option<Role>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Simulated {
        casting: &'static str,
        prose: &'static str,
    },
    /// It changes the caster's block, and is no action.
    Prepared,
    /// It could change a fight. One that takes no action comes on top of the caster's turn.
    Unsimulated { takes_action: bool },
    /// It does not change a fight without a map.
    Peaceful,
}

impl Spell {
    pub fn role(&self, edition: Edition) -> Role {
        self.revised
            .filter(|_| edition == Edition::Of2024)
            .unwrap_or(self.role)
    }
}

fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table
        .lines()
        .filter(|row| !row.is_empty() && !row.starts_with('#'))
}

fn spells() -> Vec<Spell> {
    let peaceful = |name| Spell {
        name,
        level: 0,
        role: Role::Peaceful,
        revised: None,
    };
    let mut spells: Vec<_> = rows(include_str!("../../../../data/fifth/peaceful-spells.txt"))
        .map(peaceful)
        .collect();
    for row in rows(include_str!("../../../../data/fifth/spells.txt")) {
        let [name, level, casting, prose] = row.split('|').collect::<Vec<_>>()[..] else {
            continue;
        };
        let role = match (casting, prose) {
            ("prepared", _) => Role::Prepared,
            (_, "") => Role::Unsimulated {
                takes_action: casting == "action",
            },
            _ => Role::Simulated { casting, prose },
        };
        match spells
            .last_mut()
            .filter(|last| name.strip_suffix(" 2024") == Some(last.name))
        {
            Some(last) => last.revised = Some(role),
            None => spells.push(Spell {
                name,
                level: level.parse().unwrap_or(0),
                role,
                revised: None,
            }),
        }
    }
    spells
}

type Entry = (Vec<Word>, Spell);

/// Each spell with the words of its name, by the first of them, the longest name first.
static BOOK: LazyLock<HashMap<Word, Vec<Entry>>> = LazyLock::new(|| {
    let mut book: HashMap<Word, Vec<_>> = HashMap::new();
    for spell in spells() {
        let words: Vec<_> = tokens(spell.name).iter().map(|token| token.word).collect();
        book.entry(words[0]).or_default().push((words, spell));
    }
    book.values_mut()
        .for_each(|spells| spells.sort_by_key(|(words, _)| usize::MAX - words.len()));
    book
});

pub fn parse(input: &mut Input) -> Parsed<&'static Spell> {
    let has_author = input
        .first()
        .is_some_and(|first| AUTHORS.iter().any(|name| first.is(name)));
    let rest = &input[usize::from(has_author)..];
    let spells = rest
        .first()
        .and_then(|first| BOOK.get(&first.word))
        .ok_or(EmptyError)?;
    let fits = |words: &[Word]| {
        words.len() <= rest.len() && words.iter().zip(rest).all(|(a, b)| *a == b.word)
    };
    let (words, spell) = spells
        .iter()
        .find(|(words, _)| fits(words))
        .ok_or(EmptyError)?;
    *input = &rest[words.len()..];
    Ok(spell)
}

/// The spell whose name is all of these words.
pub fn named(mut words: Input) -> Option<&'static Spell> {
    parse(&mut words).ok().filter(|_| words.is_empty())
}
