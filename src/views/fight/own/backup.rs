//! The file that holds every saved party and monster.

use serde::{Deserialize, Serialize};

use super::collection::{Collection, VERSION, from_json, version_of};
use super::shelf::{Shelf, label};
use crate::compute::fight::MAX_GROUPS;
use crate::form::File;
use crate::form::number::quoted;
use crate::import::fifth::MAX_BLOCKS;
use crate::jobs::Effects;
use crate::report::Unit;
use crate::views::fight::custom;
use crate::views::fight::reader::{Halt, Loaded};

const FORMAT: &str = "oddsmith-fifth";
/// In characters: above any file's name, with a number added.
const LONGEST_NAME: usize = 300;

#[derive(Serialize, Deserialize)]
struct Backup<C = Collection> {
    format: String,
    version: u32,
    parties: Vec<C>,
    monsters: Vec<C>,
}

impl<C: Into<Collection>> Backup<C> {
    fn entries(self) -> Vec<Collection> {
        self.parties
            .into_iter()
            .chain(self.monsters)
            .map(C::into)
            .collect()
    }
}

pub fn export(shelf: &Shelf, reader: Loaded) -> Result<Effects, Halt> {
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
            Ok(mut entry) => {
                entry.blocks = custom::typed(entry.blocks, reader)?;
                match saved.is_party() {
                    true => backup.parties.push(entry),
                    false => backup.monsters.push(entry),
                }
            }
            Err(problem) => problems.push(problem),
        }
    }
    let text = serde_json::to_string(&backup).unwrap_or_default();
    Ok(Effects {
        download: Some(File::new("oddsmith-creatures.json", text)),
        problems,
        ..Effects::default()
    })
}

/// `None` if this is some other file. An error is a clause that names the cause.
pub fn read(source: &str) -> Option<Result<Vec<Collection>, String>> {
    let json = source.trim_start_matches('\u{feff}').trim_start();
    (json.starts_with('{') && json.contains(&format!("\"{FORMAT}\""))).then(|| {
        let entries = version_of(json).and_then(|version| match version {
            1 => from_json(json).map(Backup::<Collection<String>>::entries),
            _ => from_json(json).map(Backup::<Collection>::entries),
        });
        within_limits(entries.map_err(|cause| format!("it {cause}"))?)
    })
}

fn within_limits(entries: Vec<Collection>) -> Result<Vec<Collection>, String> {
    for entry in &entries {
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
    Ok(entries)
}
