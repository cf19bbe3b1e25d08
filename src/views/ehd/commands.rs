//! The view's commands, chiefly picking a monster, bundled or the user's own, for the rating or a card.

use super::asking::{ASK, ask};
use super::encounter::{ALLY, FOE};
use super::monsters::{CUSTOM, MONSTER, fingerprint};
use super::overlays::COMPARE;
use crate::compute::ehd::monster::Monster;
use crate::import::old_school::{Bestiary, Column, write_list};
use crate::jobs::{Command, Effects, Request};
use crate::link::{Entry, Link, data};
use crate::views::old_school::shelf::{self, DATA, Original};
use crate::views::old_school::stat_fields;
use crate::views::old_school::subject::retinue;

pub const PICK: &str = "pick";
pub const SET_ABILITIES: &str = "set-abilities";

pub fn act(request: &Request, command: &Command) -> Result<Effects, String> {
    let (link, input) = (request.link.clone(), &command.input);
    match command.name.as_str() {
        ASK => ask(request, input),
        SET_ABILITIES => Ok(link.with(stat_fields::key(Column::Special), input).into()),
        _ => pick(request, command),
    }
}

fn pick(request: &Request, command: &Command) -> Result<Effects, String> {
    let (link, own) = match command.input.split_once('/') {
        Some((wanted, title)) => {
            let list = Bestiary::read(Original::find(&request.stored, title)?.text)
                .map_err(|error| error.to_string())?;
            let monster = (list
                .monsters()
                .find(|monster| fingerprint(monster) == wanted))
            .ok_or(format!("That monster is no longer in “{title}”."))?;
            (
                carrying(request.link.clone(), retinue(monster, &list)),
                Some(monster.clone()),
            )
        }
        None => (request.link.clone(), None),
    };
    let id = if own.is_some() {
        CUSTOM
    } else {
        &command.input
    };
    let words = match command.name.as_str() {
        PICK => {
            let was_typed = stat_fields::keys().any(|key| link.get(key).is_some());
            let cleared = stat_fields::keys().fold(link, Link::without);
            let picked = match own {
                Some(monster) => stat_fields::typed_into(cleared.without(MONSTER.key), &monster),
                None => cleared.with(MONSTER.key, id),
            };
            return Ok(Effects {
                notice: was_typed.then(|| "This monster took the place of your stat block.".into()),
                ..picked.into()
            });
        }
        COMPARE => vec![id.into()],
        FOE | ALLY => vec!["1".into(), id.into()],
        other => return Err(format!("This view has no command “{other}”.")),
    };
    let pairs = own
        .iter()
        .flat_map(stat_fields::written)
        .map(|(key, value)| (key.into(), value))
        .collect();
    Ok(link
        .edit_entries(&command.name, |entries| {
            entries.push(Entry { words, pairs })
        })
        .into())
}

/// Adds `summoned` to the monsters in the link's `data`, in place of any of the same names.
fn carrying(link: Link, summoned: Vec<&Monster>) -> Link {
    if summoned.is_empty() {
        return link;
    }
    let carried = link
        .get(DATA.key)
        .and_then(|packed| shelf::unpack(&packed).ok());
    let kept = carried
        .iter()
        .flat_map(Bestiary::monsters)
        .filter(|old| summoned.iter().all(|new| new.name != old.name));
    let text = write_list(summoned.iter().copied().chain(kept));
    link.with(DATA.key, data::pack(&text))
}
