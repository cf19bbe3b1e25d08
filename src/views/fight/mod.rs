//! `fight`: this party against these monsters, in one fight or through a day.

mod books;
mod boxes;
mod card;
mod commands;
mod creature;
mod curves;
mod custom;
mod day;
mod editions;
mod embed;
mod figures;
mod gaps;
mod histogram;
mod ids;
mod level;
mod logs;
mod method;
mod offers;
mod own;
mod packing;
mod probe;
mod questions;
mod reader;
mod report;
mod rests;
mod roster;
mod round;
mod setup;
mod shorthand;
mod solver;
mod study;
mod tactics;
mod words;
mod worth;

use crate::form::Inputs;
use crate::jobs::{Opened, View};
use reader::{Loaded, READER};

pub static VIEW: View = View {
    id: "fight",
    open: |inputs| open(inputs, Some(&READER)),
    act: Some(|request, command| commands::act(request, command, Some(&READER))),
};

/// [`VIEW`] without the reader of prose, which it asks the shell for when it meets any.
pub static LEAN: View = View {
    id: "fight",
    open: |inputs| open(inputs, None),
    act: Some(|request, command| commands::act(request, command, None)),
};

const PRESETS: [(&str, &str); 4] = [
    (
        "Goblin ambush",
        "pc=4,level:1&foe=4,goblin&surprise=party&solve=1",
    ),
    (
        "Ghouls",
        "pc=4,level:3&foe=4,ghoul&foe_target=weakest&solve=1",
    ),
    (
        "Dragon",
        "pc=5,level:11&foe=1,adult-white-dragon&foe=4,kobold&area=3",
    ),
    (
        "A whole day",
        "pc=1,fighter,level:5&pc=1,cleric,level:5&pc=1,rogue,level:5&pc=1,wizard,level:5\
         &foe=6,orc&foe=2,troll,fight:2&foe=1,young-green-dragon,fight:3",
    ),
];

fn open(inputs: &mut Inputs, reader: Loaded) -> Option<Opened> {
    *inputs = Inputs::new(shorthand::tidied(inputs.link()), inputs.stored());
    let Ok(cast) = roster::Cast::read(inputs, reader) else {
        inputs.need_reader();
        return None;
    };
    inputs.presets(&PRESETS);
    let setup = setup::read(inputs, &cast)?;
    let is_round = [embed::PARTY_ROUND, embed::FOE_ROUND]
        .iter()
        .any(|figure| setup.seen.is_only(figure));
    Some(match setup.asked.worth {
        Some(line) => Opened::study(worth::Worth::new(setup, line)),
        None if is_round => Opened::study(round::Alone::new(setup)),
        None => Opened::study(study::Fights::new(setup)),
    })
}
