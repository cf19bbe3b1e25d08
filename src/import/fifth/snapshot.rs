//! The bundled creatures as text, and the tables of typed blocks that are read from it.
//!
//! `cargo run --no-default-features --example fifth_snapshots` writes the tables
//! again. Their diff shows what a change to the reader or to the text did to each creature.

use super::{entry, read_block};
use crate::compute::fight::{Rank, StatBlock};

const SRDS: [&str; 2] = [
    include_str!("../../../data/fifth/srd-5.1.txt"),
    include_str!("../../../data/fifth/srd-5.2.txt"),
];
const CLASS_LEVELS: &str = include_str!("../../../data/fifth/classes.txt");

/// Each stat block follows a line of `@id`.
fn records(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.split('@').filter_map(|record| {
        let (key, text) = record.split_once('\n')?;
        Some((key.split(' ').next()?, text.trim_end()))
    })
}

fn monsters() -> impl Iterator<Item = (&'static str, &'static str)> {
    SRDS.into_iter().flat_map(records)
}

/// A bundled monster's stat block, as text to read or edit.
pub fn monster_text(id: &str) -> Option<&'static str> {
    let id = entry(id)?.id;
    monsters().find_map(|(key, text)| (key == id).then_some(text))
}

/// One of [`CLASSES`](super::CLASSES) at a level from 1 to 20, as text to read or edit.
pub fn class_text(id: &str, level: u32) -> Option<&'static str> {
    let id = format!("{id}-{level}");
    records(CLASS_LEVELS).find_map(|(key, text)| (key == id).then_some(text))
}

fn read(id: &str, text: &str) -> Result<(StatBlock, String), String> {
    let block = read_block(text).map_err(|error| format!("{id}: {error}"))?;
    let json = serde_json::to_string(&block).map_err(|error| format!("{id}: {error}"))?;
    Ok((block, json))
}

/// The text of data/fifth/monsters.tsv, or the first monster that cannot be read.
pub fn monster_table() -> Result<String, String> {
    let row = |(id, text)| {
        let (
            StatBlock {
                name, kind, rank, ..
            },
            json,
        ) = read(id, text)?;
        match rank {
            Rank::Challenge(challenge) => {
                Ok(format!("{id}\t{name}\t{kind}\t{challenge}\t{json}\n"))
            }
            _ => Err(format!("{id} has no challenge rating")),
        }
    };
    monsters().map(row).collect()
}

/// The text of data/fifth/classes.tsv, or the first level of a class that cannot be read.
pub fn class_table() -> Result<String, String> {
    let row = |(id, text)| Ok(format!("{id}\t{}\n", read(id, text)?.1));
    records(CLASS_LEVELS).map(row).collect()
}
