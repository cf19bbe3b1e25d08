//! The files of other tools. Each reader only moves words into a [`Sheet`].

mod casting;
mod fight_club;
mod filling;
mod five_etools;
mod foundry;
mod improved_initiative;
mod json;
mod obsidian;
mod open_data;
mod tetra_cube;
mod values;
mod yaml;

use super::{ImportError, Sheet};

/// Each creature in the source, or `None` if it is no tool's file but text.
pub fn sheets(source: &str) -> Option<Result<Vec<Sheet>, ImportError>> {
    if let Some(json) = json::unwrapped(source) {
        return Some(json::sheets(json));
    }
    if fight_club::is_claimed_by(source) {
        return Some(fight_club::sheets(source));
    }
    let documents = obsidian::documents(source);
    (!documents.is_empty()).then(|| obsidian::sheets(documents))
}
