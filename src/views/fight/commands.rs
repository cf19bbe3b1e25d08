//! Adding, changing and removing lines.

use super::creature::Creature;
use super::reader::{Halt, Loaded};
use super::roster::{self, FIGHT, LEVEL, SIDES, Sides};
use super::{custom, editions, level, own, questions, rests};
use crate::compute::fight::{MAX_FIGHTS_A_DAY, Side};
use crate::form::Action;
use crate::form::number::parse_whole;
use crate::jobs::{Command, Effects, Request};
use crate::link::{Entry, Link};

pub const ADD_CHARACTER: &str = "add-character";
pub const ADD_FOE: &str = "add-foe";
pub const ADD_FIGHT: &str = "add-fight";
pub const SET_LEVEL: &str = "set-level";
pub const SWAP_EDITION: &str = "swap-edition";
const EDIT: &str = "edit";
const REMOVE: &str = "remove";

/// The command that replaces the stat block of a line.
pub fn edit(side: Side, index: usize) -> String {
    format!("{EDIT} {} {index}", roster::key(side))
}

pub fn remove(side: Side, index: usize) -> Action {
    let name = format!("{REMOVE} {} {index}", roster::key(side));
    Action::Command(name, String::new())
}

pub fn act(request: &Request, command: &Command, reader: Loaded) -> Result<Effects, String> {
    carry_out(request, command, reader).or_else(|halt| match halt {
        Halt::NeedsReader => Ok(Effects::need_reader()),
        Halt::Refused(sentence) => Err(sentence),
    })
}

fn carry_out(request: &Request, command: &Command, reader: Loaded) -> Result<Effects, Halt> {
    let (link, input) = (request.link.clone(), command.input.as_str());
    let sides = || Sides::of_link(&request.link, reader);
    Ok(match command.name.split(' ').collect::<Vec<_>>()[..] {
        [ADD_CHARACTER] => add_character(link, Entry::parse(input)).into(),
        [ADD_FOE] => {
            let join = |foes: &mut _| join_last_fight(foes, Entry::parse(input));
            link.edit_entries(roster::key(Side::Foes), join).into()
        }
        [ADD_FIGHT] => add_fight(link, Entry::parse(input))?.into(),
        [SET_LEVEL] => level::set(link, &sides()?.party, input),
        [SWAP_EDITION] => editions::swap_all(link, &sides()?),
        [EDIT, key, index] => {
            let (side, index) = locate(&link, key, index)?;
            let creature = Creature::read(input.into(), reader.ok_or(Halt::NeedsReader)?);
            replace_block(link, side, index, creature)?.into()
        }
        [REMOVE, key, index] => {
            let (side, index) = locate(&link, key, index)?;
            let sides = sides()?;
            let name = sides.of(side).get(index).map(|line| &line.group.block.name);
            let done = name.map(|name| format!("Removed {name}."));
            told(remove_line(link, side, index)?, [done])
        }
        _ => own::act(request, command, reader)?,
    })
}

/// Goes to a link, with a notice if there are any sentences.
pub fn told(link: Link, sentences: impl IntoIterator<Item = Option<String>>) -> Effects {
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    Effects {
        notice: (!sentences.is_empty()).then(|| sentences.join(" ")),
        ..link.into()
    }
}

pub const GONE: &str = "That line is no longer in the fight.";

fn locate(link: &Link, key: &str, index: &str) -> Result<(Side, usize), &'static str> {
    let lines = link.keys().filter(|other| *other == key).count();
    let index = index.parse().ok().filter(|&index| index < lines);
    let side = SIDES.into_iter().find(|&side| roster::key(side) == key);
    side.zip(index).ok_or(GONE)
}

/// A newcomer takes the level of the last character who has one.
fn add_character(link: Link, mut entry: Entry) -> Link {
    link.edit_entries(roster::key(Side::Party), |party| {
        let level = party.iter().rev().find_map(|other| other.get(LEVEL.key));
        if entry.get(LEVEL.key).is_some() && level.is_some() {
            entry.set(LEVEL.key, level);
        }
        party.push(entry);
    })
}

fn last_fight(foes: &[Entry]) -> i64 {
    foes.iter().map(roster::fight_of).max().unwrap_or(1)
}

/// A monster that is there already goes up by one.
pub fn join_last_fight(foes: &mut Vec<Entry>, mut entry: Entry) {
    roster::set_fight(&mut entry, last_fight(foes));
    let id = roster::id_of(&entry);
    let is_same =
        |other: &Entry| !id.is_empty() && other.pairs == entry.pairs && roster::id_of(other) == id;
    let mut same = foes.iter_mut().filter(|other| is_same(other));
    match same.find_map(|line| Some((parse_whole(&line.words[0]).ok()?, line))) {
        Some((count, line)) => line.words[0] = count.saturating_add(1).to_string(),
        None => foes.push(entry),
    }
}

fn add_fight(link: Link, mut entry: Entry) -> Result<Link, String> {
    let key = roster::key(Side::Foes);
    let fight = last_fight(&link.entries(key)) + 1;
    if fight > MAX_FIGHTS_A_DAY as i64 {
        return Err(format!("A day has at most {MAX_FIGHTS_A_DAY} fights."));
    }
    entry.set(FIGHT.key, Some(&fight.to_string()));
    Ok(link.edit_entries(key, |foes| foes.push(entry)))
}

/// Text that cannot be read is kept too, and its card says what is wrong with it.
fn replace_block(link: Link, side: Side, index: usize, new: Creature) -> Result<Link, String> {
    let mut line = link.entries(roster::key(side)).swap_remove(index);
    line.set_word(1, Some(&custom::id(0)));
    // The text states its own level.
    line.set(LEVEL.key, None);
    custom::bring(link, side, (vec![line], &[new]), |lines, new| {
        lines.splice(index..=index, new);
    })
}

fn remove_line(link: Link, side: Side, index: usize) -> Result<Link, String> {
    let removed = link.entries(roster::key(side)).swap_remove(index);
    let mut link = match side {
        Side::Party => link.without_entry(roster::key(side), index),
        Side::Foes => rests::close_up(
            questions::without_foe(link, index),
            roster::fight_of(&removed),
        ),
    };
    if custom::index(&removed).is_some() {
        let creatures = custom::creatures(&link);
        link = custom::with_creatures(link, &creatures)?;
        link = own::close_empty_review(link);
    }
    Ok(link)
}
