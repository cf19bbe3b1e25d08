//! The monsters of the two System Reference Documents, and the classes at each level.
//!
//! They are read ahead of time, by [`snapshot`](super::snapshot), so nothing here needs the reader.
//! A row holds what a search needs and then the block as JSON, which is parsed only when it is used.

use std::sync::LazyLock;

use crate::compute::fight::{Challenge, Edition, StatBlock};

/// Id, name, creature type, challenge and block.
const MONSTERS: &str = include_str!("../../../data/fifth/monsters.tsv");
/// Id with level, and block.
const CLASS_LEVELS: &str = include_str!("../../../data/fifth/classes.tsv");

pub const CLASSES: [&str; 12] = [
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
];

static CATALOGUE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| MONSTERS.lines().filter_map(Entry::new).collect());

/// A bundled monster, as far as a search needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    /// The creature type in lower case.
    pub kind: &'static str,
    pub challenge: Challenge,
    /// SRD 5.1 or SRD 5.2, whose ids end in `-2024`.
    pub edition: Edition,
    json: &'static str,
}

impl Entry {
    fn new(row: &'static str) -> Option<Self> {
        let mut cells = row.splitn(5, '\t');
        let id = cells.next()?;
        Some(Self {
            id,
            name: cells.next()?,
            kind: cells.next()?,
            challenge: cells.next()?.parse().ok()?,
            edition: if id.ends_with("-2024") {
                Edition::Of2024
            } else {
                Edition::Of2014
            },
            json: cells.next()?,
        })
    }

    pub fn block(&self) -> StatBlock {
        parse(self.json)
    }
}

fn parse(json: &str) -> StatBlock {
    serde_json::from_str(json).expect("the snapshots are written from this model")
}

/// Every bundled monster: SRD 5.1 and then SRD 5.2, each in order of id.
pub fn catalogue() -> impl Iterator<Item = Entry> + Clone {
    CATALOGUE.iter().copied()
}

/// The bundled monster that an id names.
pub fn entry(id: &str) -> Option<Entry> {
    let find = |id: &str| catalogue().find(|entry| entry.id == id);
    // The source lists each form of a shapechanger apart. Its bare name means the one that fights.
    let form = || find(&format!("{id}-hybrid")).or_else(|| find(&format!("{id}-{id}")));
    find(id).or_else(form)
}

pub fn monster(id: &str) -> Option<StatBlock> {
    entry(id).map(|entry| entry.block())
}

/// One of [`CLASSES`] at a level from 1 to 20.
pub fn class(id: &str, level: u32) -> Option<StatBlock> {
    let key = format!("{id}-{level}\t");
    (CLASS_LEVELS.lines().find_map(|row| row.strip_prefix(&key))).map(parse)
}
