//! One choice of level for a party of several lines.

use super::commands::{self, SET_LEVEL};
use super::roster::{self, LEVEL, Line};
use super::words;
use crate::compute::fight::{MAX_LEVEL, Rank, Side};
use crate::form::{Control, Field, Inputs, Item, Pick};
use crate::jobs::Effects;
use crate::link::Link;

/// A sentence each on the lines that a level does not rebuild, and on those that it rebuilds in part.
pub fn exceptions(party: &[Line]) -> [Option<String>; 2] {
    let (levelled, fixed): (Vec<_>, Vec<_>) =
        party.iter().partition(|line| line.origin.is_levelled());
    let overridden = levelled.into_iter().filter(|line| line.has_numbers);
    [
        words::names_of(fixed)
            .map(|names| format!("A level does not change the stat block of {names}.")),
        words::names_of(overridden)
            .map(|names| format!("The numbers typed for {names} stay at every level.")),
    ]
}

pub fn offer(inputs: &mut Inputs, party: &[Line]) {
    if party.len() < 2 || !party.iter().any(|line| line.origin.is_levelled()) {
        return;
    }
    let level = |line: &Line| match line.group.block.rank {
        Rank::Level(level) => Some(level),
        _ => None,
    };
    let levels: Vec<u32> = party.iter().filter_map(level).collect();
    let picks = (1..=MAX_LEVEL).map(|level| Pick::new(level.to_string(), level.to_string(), ""));
    let control = Control::Select(picks.collect());
    let mut field = Field::command(SET_LEVEL, "Everyone’s level", "", control);
    match levels[..] {
        [first, ..] if levels.iter().all(|&level| level == first) => field.text = first.to_string(),
        _ => field.placeholder = Some("Mixed".into()),
    }
    inputs.add(Item::Field(field));
    for note in exceptions(party).into_iter().flatten() {
        inputs.add(Item::Note(note));
    }
}

pub fn set(link: Link, party: &[Line], level: &str) -> Effects {
    if level.is_empty() {
        return Effects::default();
    }
    let link = link.edit_entries(roster::key(Side::Party), |entries| {
        for (entry, line) in entries.iter_mut().zip(party) {
            if line.origin.is_levelled() {
                entry.set(LEVEL.key, Some(level));
            }
        }
    });
    commands::told(link, exceptions(party))
}
