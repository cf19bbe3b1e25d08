//! The user's own creatures: importing them, saving them, and showing how they were read.

mod backup;
mod collection;
mod form;
mod import;
mod monster;
mod party;
mod reading;
mod review;
mod shelf;
mod verdicts;

pub use form::{offer_saved, read};
pub use review::{Review, close_empty_review, review};
pub use shelf::Shelf;

use super::reader::{Halt, Loaded};
use super::roster::{self, Sides};
use super::{commands, custom};
use crate::compute::fight::Side;
use crate::form::File;
use crate::jobs::{Command, Effects, Request};

const PASTE: &str = "paste";
const OPEN_FILE: &str = "open-file";
const SAVE_PARTY: &str = "save-party";
const UPDATE_PARTY: &str = "update-party";
const SAVE_MONSTER: &str = "save-monster";
const LOAD_PARTY: &str = "load-party";
const ADD_SAVED: &str = "add-saved";
const REMOVE: &str = "remove-saved";
const READ_AGAIN: &str = "read-again";
const EXPORT: &str = "export";
const RESCUE: &str = "rescue";

pub fn act(request: &Request, command: &Command, reader: Loaded) -> Result<Effects, Halt> {
    let (link, input) = (request.link.clone(), command.input.as_str());
    let shelf = || Shelf::read(&request.stored);
    let creatures = || custom::typed(custom::creatures(&request.link), reader);
    Ok(match command.name.as_str() {
        PASTE if input.trim().is_empty() => Effects::default(),
        PASTE | OPEN_FILE => import::bring(request, command, reader)?,
        SAVE_PARTY => shelf().save(vec![party::of(&link, &creatures()?)])?,
        UPDATE_PARTY => shelf().replace(input, party::of(&link, &creatures()?))?,
        SAVE_MONSTER => {
            let lines = Sides::of_link(&link, reader)?.foes;
            let mut foes = link.entries(roster::key(Side::Foes)).into_iter().zip(lines);
            let foe = input.parse().ok().and_then(|index| foes.nth(index));
            let (entry, line) = foe.ok_or(commands::GONE)?;
            shelf().save(vec![monster::of(entry, &line, &creatures()?)])?
        }
        LOAD_PARTY => party::load(link, shelf().get(input)?.open()?, reader)?,
        ADD_SAVED => {
            let (index, key) = input.split_once(' ').unwrap_or_default();
            let index = index.parse().or(Err("That creature is no longer saved."))?;
            monster::add_saved(link, shelf().get(key)?, index, reader)?
        }
        REMOVE => Effects {
            store: vec![(input.into(), None)],
            notice: Some(format!("Removed “{}”.", shelf::label(input))),
            ..Effects::default()
        },
        READ_AGAIN => review::read_again(link, reader.ok_or(Halt::NeedsReader)?)?,
        EXPORT => backup::export(&shelf(), reader)?,
        RESCUE => {
            let entry = request.stored.iter().find(|(key, _)| key == input);
            Effects {
                download: entry.map(|(_, text)| File::new("oddsmith-entry.txt", text.clone())),
                ..Effects::default()
            }
        }
        other => Err(format!("The fight view has no command “{other}”."))?,
    })
}
