//! Swapping the bundled monsters of one edition for those of the other.

use super::ids::SUFFIX_2024;
use super::roster::{self, Line, Origin, SIDES, Sides};
use super::{commands, tactics, words};
use crate::compute::fight::Edition;
use crate::form::{Action, Button, Inputs, Item};
use crate::import::fifth::{Entry, entry};
use crate::jobs::Effects;
use crate::link::Link;

/// The monsters that have another name in 2024.
const RENAMED: [(&str, &str); 30] = [
    ("acolyte", "priest-acolyte"),
    ("androsphinx", "sphinx-of-valor"),
    ("azer", "azer-sentinel"),
    ("bugbear", "bugbear-warrior"),
    ("centaur", "centaur-trooper"),
    ("cult-fanatic", "cultist-fanatic"),
    ("flying-sword", "animated-flying-sword"),
    ("giant-poisonous-snake", "giant-venomous-snake"),
    ("giant-sea-horse", "giant-seahorse"),
    ("gnoll", "gnoll-warrior"),
    ("goblin", "goblin-warrior"),
    ("gynosphinx", "sphinx-of-lore"),
    ("half-red-dragon-veteran", "half-dragon"),
    ("hobgoblin", "hobgoblin-warrior"),
    ("kobold", "kobold-warrior"),
    ("merfolk", "merfolk-skirmisher"),
    ("minotaur", "minotaur-of-baphomet"),
    ("poisonous-snake", "venomous-snake"),
    ("quipper", "piranha"),
    ("rug-of-smothering", "animated-rug-of-smothering"),
    ("sahuagin", "sahuagin-warrior"),
    ("sea-horse", "seahorse"),
    ("shrieker", "shrieker-fungus"),
    ("succubus-incubus", "succubus"),
    ("swarm-of-poisonous-snakes", "swarm-of-venomous-snakes"),
    ("swarm-of-quippers", "swarm-of-piranhas"),
    ("thug", "tough"),
    ("tribal-warrior", "warrior-infantry"),
    ("vampire-vampire", "vampire"),
    ("veteran", "warrior-veteran"),
];

pub fn year(edition: Edition) -> u32 {
    match edition {
        Edition::Of2014 => 2014,
        Edition::Of2024 => 2024,
    }
}

/// The same monster in the other edition.
fn counterpart(monster: Entry) -> Option<Entry> {
    match monster.id.strip_suffix(SUFFIX_2024) {
        Some(id) => entry(RENAMED.iter().find(|it| it.1 == id).map_or(id, |it| it.0)),
        None => {
            let id = monster.id.trim_end_matches("-hybrid");
            let id = RENAMED.iter().find(|it| it.0 == id).map_or(id, |it| it.1);
            entry(&format!("{id}{SUFFIX_2024}"))
        }
    }
}

fn swap(line: &Line, edition: Edition) -> Option<Entry> {
    match line.origin {
        Origin::Monster(monster) if monster.edition != edition => counterpart(monster),
        _ => None,
    }
}

/// A sentence on the monsters that cannot follow.
fn left_behind(sides: &Sides, edition: Edition) -> Option<String> {
    let stays = |line: &&Line| {
        matches!(line.origin, Origin::Monster(_) | Origin::Own(_))
            && line.group.block.edition != edition
            && swap(line, edition).is_none()
    };
    let names = words::names_of(sides.all().filter(stays))?;
    Some(format!(
        "No {} stat block is bundled for {names}, so the other edition’s stays.",
        year(edition)
    ))
}

pub fn offer(inputs: &mut Inputs, sides: &Sides, edition: Edition) {
    if sides.all().any(|line| swap(line, edition).is_some()) {
        let label = format!("Use the {} stat blocks", year(edition));
        let action = Action::Command(commands::SWAP_EDITION.into(), String::new());
        inputs.add(Item::Buttons(
            String::new(),
            vec![Button::new(label, action)],
        ));
    }
    if let Some(note) = left_behind(sides, edition) {
        inputs.add(Item::Note(note));
    }
}

pub fn swap_all(mut link: Link, sides: &Sides) -> Effects {
    let edition = tactics::edition(&link);
    for side in SIDES {
        link = link.edit_entries(roster::key(side), |entries| {
            for (entry, line) in entries.iter_mut().zip(sides.of(side)) {
                if let Some(monster) = swap(line, edition) {
                    entry.set_word(1, Some(monster.id));
                }
            }
        });
    }
    let done = format!("Changed to the {} stat blocks.", year(edition));
    commands::told(link, [Some(done), left_behind(sides, edition)])
}
