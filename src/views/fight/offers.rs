//! The searches and buttons that add to a side or change all of it.

use super::commands::{ADD_CHARACTER, ADD_FIGHT, ADD_FOE};
use super::roster::{self, CHALLENGE, Line, Origin};
use super::{level, words};
use crate::compute::fight::{Challenge, Edition, Side};
use crate::form::{Action, Button, Control, Field, Inputs, Item, Pick};
use crate::import::fifth::{CLASSES, catalogue};
use crate::link::Entry;

const CLASSIC_PARTY: [&str; 4] = ["fighter", "cleric", "rogue", "wizard"];

/// A search that runs a command on the value picked.
pub fn search(inputs: &mut Inputs, command: &str, label: &str, hint: &str, picks: Vec<Pick>) {
    inputs.add(Item::Field(Field {
        placeholder: Some(hint.into()),
        ..Field::command(command, label, "", Control::Search(picks))
    }));
}

fn own_numbers(line: &str) -> Pick {
    Pick::new(line, "Your own numbers", "hit points, AC and one attack")
}

pub fn characters(inputs: &mut Inputs, party: &[Line]) {
    if let [only] = party
        && let (Origin::Baseline, Some(level)) = (&only.origin, only.level())
    {
        let lines = CLASSIC_PARTY.map(|id| Entry::parse(&format!("1,{id},level:{level}")));
        let link = inputs.link().with_entries(roster::key(Side::Party), &lines);
        let button = Button::new("Use a fighter, cleric, rogue and wizard", Action::Go(link));
        inputs.add(Item::Buttons(String::new(), vec![button]));
    }
    level::offer(inputs, party);
    let classes =
        CLASSES.map(|id| Pick::new(format!("1,{id},level:1"), words::capitalised(id), "class"));
    let others = [
        Pick::new(
            "1,level:1",
            "Baseline character",
            "the average of the classes",
        ),
        own_numbers("1,hp:22,ac:15,init:2,save:2,attacks:1,hit:5,dmg:1d8+3"),
    ];
    let picks = classes.into_iter().chain(others).collect();
    let hint = "A class, or your own numbers";
    search(inputs, ADD_CHARACTER, "Add a character", hint, picks);
}

/// Each pick's value is the line that it adds.
pub fn monster_picks(edition: Edition) -> Vec<Pick> {
    let monsters = catalogue().filter(|entry| entry.edition == edition);
    let monsters = monsters.map(|entry| {
        Pick::new(
            format!("1,{}", entry.id),
            entry.name,
            format!("CR {} {}", entry.challenge, entry.kind),
        )
    });
    let stand_ins = Challenge::all().map(|rating| {
        Pick::new(
            format!("1,{}:{rating}", CHALLENGE.key),
            format!("Stand-in of CR {rating}"),
            "typical numbers",
        )
    });
    let own = own_numbers("1,hp:15,ac:13,init:1,save:1,attacks:1,hit:4,dmg:1d8+2");
    monsters.chain(stand_ins).chain([own]).collect()
}

const MONSTER_HINT: &str = "Name, type or CR";

pub fn foes(inputs: &mut Inputs, monsters: Vec<Pick>) {
    search(inputs, ADD_FOE, "Add a monster", MONSTER_HINT, monsters);
}

pub fn later_fight(inputs: &mut Inputs, monsters: Vec<Pick>) {
    let label = "Add a later fight, starting with";
    search(inputs, ADD_FIGHT, label, MONSTER_HINT, monsters);
    let note =
        "Wounds, deaths and spent slots carry over. A monster that you add joins the last fight.";
    inputs.add(Item::Note(note.into()));
}
