//! The user's own creatures: importing them, saving them, and showing how they were read.

mod backup;
mod form;
mod import;
mod party;
mod reading;
mod review;
mod shelf;

pub use form::{offer_saved, read};
pub use review::review;
pub use shelf::Shelf;

use super::custom::name_of;
use crate::form::File;
use crate::jobs::{Command, Effects, Request};
use shelf::Collection;

const PASTE: &str = "paste";
const OPEN_FILE: &str = "open-file";
const SAVE_PARTY: &str = "save-party";
const SAVE_MONSTER: &str = "save-monster";
const LOAD_PARTY: &str = "load-party";
const ADD_SAVED: &str = "add-saved";
const REMOVE: &str = "remove-saved";
const EXPORT: &str = "export";
const RESCUE: &str = "rescue";

pub fn act(request: &Request, command: &Command) -> Result<Effects, String> {
    let (link, input) = (request.link.clone(), command.input.as_str());
    let shelf = || Shelf::read(&request.stored);
    match command.name.as_str() {
        PASTE if input.trim().is_empty() => Ok(Effects::default()),
        PASTE | OPEN_FILE => import::bring(request, input, command.file_name.as_deref()),
        SAVE_PARTY => shelf().save(vec![party::of(&link)]),
        SAVE_MONSTER => shelf().save(vec![Collection::monsters(
            name_of(input),
            vec![input.into()],
        )]),
        LOAD_PARTY => party::load(link, shelf().open(input)?).map(Effects::from),
        ADD_SAVED => {
            let (index, key) = input.split_once(' ').unwrap_or_default();
            let blocks = shelf().open(key)?.blocks;
            let text = index
                .parse()
                .ok()
                .and_then(|index: usize| blocks.get(index));
            import::add(link, text.ok_or("That creature is no longer saved.")?)
        }
        REMOVE => Ok(Effects {
            store: vec![(input.into(), None)],
            notice: Some(format!("Removed “{}”.", shelf::label(input))),
            ..Effects::default()
        }),
        EXPORT => Ok(backup::export(&shelf())),
        RESCUE => {
            let entry = request.stored.iter().find(|(key, _)| key == input);
            let file = |(_, text): &(String, String)| File::new("oddsmith-entry.txt", text.clone());
            Ok(Effects {
                download: entry.map(file),
                ..Effects::default()
            })
        }
        other => Err(format!("The fight view has no command “{other}”.")),
    }
}
