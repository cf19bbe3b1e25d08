//! Pasted text and opened files.

use super::collection::Collection;
use super::shelf::Shelf;
use super::{backup, monster};
use crate::jobs::{Command, Effects, Request};
use crate::views::fight::creature::Creature;
use crate::views::fight::custom;
use crate::views::fight::reader::{Halt, Loaded};

/// One creature joins the fight. Several, or a backup, go on the shelf.
pub fn bring(request: &Request, command: &Command, reader: Loaded) -> Result<Effects, Halt> {
    let (source, file_name) = (&command.input, command.file_name.as_deref());
    let save = |collections| Shelf::read(&request.stored).save(collections);
    let refusal = |cause: String| {
        let what = file_name.map_or("The text".into(), |name| format!("“{name}”"));
        format!("{what} could not be imported: {cause}.")
    };
    if let Some(backup) = backup::read(source) {
        let mut collections = backup.map_err(refusal)?;
        for each in &mut collections {
            each.blocks = custom::typed(std::mem::take(&mut each.blocks), reader)?;
        }
        return Ok(save(collections)?);
    }
    let reader = reader.ok_or(Halt::NeedsReader)?;
    let texts = (reader.file)(source).map_err(refusal)?.into_iter();
    let mut creatures: Vec<_> = texts.map(|text| Creature::read(text, reader)).collect();
    if creatures.len() == 1 {
        return Ok(monster::add_or_replace(
            request.link.clone(),
            creatures.remove(0),
        )?);
    }
    let name = file_name.map_or_else(
        || format!("{} and others", creatures[0].name()),
        str::to_owned,
    );
    let mut effects = save(vec![Collection::new(name, creatures)])?;
    effects.notice = effects
        .notice
        .map(|saved| format!("{saved} Pick from them under “Add one of your own”."));
    Ok(effects)
}
