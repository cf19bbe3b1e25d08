//! The file that holds every saved party and monster.

use serde::{Deserialize, Serialize};

use super::shelf::{Collection, Shelf, VERSION, label, read_versioned};
use crate::compute::fight::MAX_GROUPS;
use crate::form::File;
use crate::form::number::quoted;
use crate::import::fifth::MAX_BLOCKS;
use crate::jobs::Effects;
use crate::report::Unit;

const FORMAT: &str = "oddsmith-fifth";
/// In characters: above any file's name, with a number added.
const LONGEST_NAME: usize = 300;

#[derive(Serialize, Deserialize)]
struct Backup {
    format: String,
    version: u32,
    parties: Vec<Collection>,
    monsters: Vec<Collection>,
}

pub fn export(shelf: &Shelf) -> Effects {
    let mut backup = Backup {
        format: FORMAT.into(),
        version: VERSION,
        parties: Vec::new(),
        monsters: Vec::new(),
    };
    let unread = |(key, cause): &(&str, String)| {
        format!("“{}” is not in the file, because it {cause}.", label(key))
    };
    let mut problems: Vec<_> = shelf.unreadable.iter().map(unread).collect();
    for (_, saved) in &shelf.saved {
        match saved.open() {
            Ok(party) if saved.is_party() => backup.parties.push(party),
            Ok(monsters) => backup.monsters.push(monsters),
            Err(problem) => problems.push(problem),
        }
    }
    let text = serde_json::to_string_pretty(&backup).unwrap_or_default();
    Effects {
        download: Some(File::new("oddsmith-creatures.json", text)),
        problems,
        ..Effects::default()
    }
}

pub fn is_claimed_by(json: &str) -> bool {
    json.contains(FORMAT)
}

/// An error is a clause that names the cause.
pub fn read(json: &str) -> Result<Vec<Collection>, String> {
    let Backup {
        mut parties,
        monsters,
        ..
    } = read_versioned(json.trim_start_matches('\u{feff}'))
        .map_err(|cause| format!("it {cause}"))?;
    parties.extend(monsters);
    for entry in &parties {
        for (count, most, things) in [
            (entry.blocks.len(), MAX_BLOCKS, "stat blocks"),
            (entry.lines.len(), MAX_GROUPS, "lines"),
            (
                entry.name.chars().count(),
                LONGEST_NAME,
                "characters in its name",
            ),
        ] {
            if count > most {
                let most = Unit::Whole.show(most as f64);
                return Err(format!(
                    "{} has more than {most} {things}",
                    quoted(&entry.name)
                ));
            }
        }
    }
    Ok(parties)
}
