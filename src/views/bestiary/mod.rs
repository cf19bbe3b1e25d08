//! The `bestiary` view: every monster of a list, rated as the table fills in.

mod census;
mod commands;
mod notes;
mod report;
mod scatter;
mod study;
mod table;

use std::marker::PhantomData;
use std::rc::Rc;

use super::old_school::party::{self, Party};
use super::old_school::shelf::{self, DATA};
use super::old_school::subject::Home;
use super::old_school::{SIMULATION, rules};
use crate::compute::ehd::LEVELS;
use crate::form::{
    Action, Button, Choice, Control, Encoding, Field, GroupStyle, Inputs, Item, Optional, Param,
    Parsed, Text, Whole,
};
use crate::import::old_school::{Bestiary, Bundled};
use crate::jobs::keys;
use crate::jobs::{Opened, View};
use crate::link::Link;
use census::{Census, Planning};
use study::Ratings;

pub static VIEW: View = View {
    id: "bestiary",
    open,
    act: Some(commands::act),
};

const LIST: Param<Choice<&[Bundled]>> = Param {
    key: "list",
    label: "Monsters",
    help: "",
    kind: Choice(&[
        ("all", "All bundled", &Bundled::ALL),
        ("article", "The article’s", &[Bundled::Article]),
        ("ose", "OSE SRD", &[Bundled::Essentials]),
    ]),
    default: &Bundled::ALL,
};

const MAX_TITLE: usize = 120;
const TITLE: Param<Optional<Text>> = Param {
    key: "title",
    label: "Name of the list",
    help: "",
    kind: Optional(
        Text {
            longest: MAX_TITLE + 10,
        },
        "",
    ),
    default: None,
};
const UNTITLED: &str = "monsters.csv";
const ENCODING: Param<Optional<Parsed<Encoding>>> = Param::optional(
    "encoding",
    "Encoding of the list’s file",
    "",
    Parsed(PhantomData),
);

const LEVEL: Param<Optional<Whole>> = Param {
    key: "level",
    label: "Party level",
    help: "Leave this empty for columns at all twelve levels.",
    kind: Optional(Whole::new(1, LEVELS as i64), "All"),
    default: None,
};

fn open(inputs: &mut Inputs) -> Option<Opened> {
    let imported = shelf::read_data(inputs);
    // These two come with a list, even one that is damaged.
    let (encoding, title) = match inputs.link().get(DATA.key) {
        Some(_) => (inputs.read_hidden(&ENCODING), inputs.read_hidden(&TITLE)),
        None => (None, None),
    };
    let (title, homes) = match imported {
        Some(list) => {
            let title = title.unwrap_or(UNTITLED.into());
            describe_import(inputs, &title, &list);
            (Some(title), vec![Home::Imported(Rc::new(list))])
        }
        None => (
            None,
            inputs
                .read(&LIST)
                .iter()
                .copied()
                .map(Home::Bundled)
                .collect(),
        ),
    };
    inputs.add(Item::Field(Field::command(
        commands::IMPORT,
        "Import a list",
        "A CSV file with the columns Monster, AC, HD, Atk, Dam and Special, such as a MonsterMetrics database. It stays in this browser.",
        Control::File(".csv,.tsv,.txt".into()),
    )));
    stored_lists(inputs);
    let planning = read_planning(inputs);
    let rules = rules::read(inputs);
    let seed = inputs.group(SIMULATION, GroupStyle::Folded, keys::read_seed);
    let link = inputs.link();
    let has_table = keys::embedded(&link).is_none();
    Some(Opened::study(Ratings::new(Census {
        homes,
        title,
        encoding,
        rules,
        seed,
        planning: planning.filter(|_| has_table),
        has_table,
        link,
    })))
}

fn without_list(link: Link) -> Link {
    [DATA.key, TITLE.key, ENCODING.key, LIST.key]
        .into_iter()
        .fold(link, Link::without)
}

fn describe_import(inputs: &mut Inputs, title: &str, list: &Bestiary) {
    if list.entries.is_empty() {
        inputs.complain(commands::nothing_readable(title, list));
    }
    let mut buttons = vec![Button::new(
        "Back to the bundled monsters",
        Action::Go(without_list(inputs.link())),
    )];
    if !shelf::lists(inputs.stored()).any(|stored| stored.text == list.text()) {
        buttons.push(Button::new(
            "Keep in this browser",
            Action::Command(commands::KEEP.into(), title.into()),
        ));
    }
    inputs.add(Item::Buttons(format!("Showing {title}"), buttons));
}

fn stored_lists(inputs: &mut Inputs) {
    let titles: Vec<_> = shelf::lists(inputs.stored())
        .map(|list| list.title)
        .collect();
    if titles.is_empty() {
        return;
    }
    inputs.group("Your lists", GroupStyle::Open, |inputs| {
        for title in titles {
            let commands = [
                ("Rate", commands::OPEN),
                ("Export", commands::EXPORT),
                ("Remove", commands::REMOVE),
            ];
            let buttons = commands.map(|(label, name)| {
                Button::new(label, Action::Command(name.into(), title.into()))
            });
            inputs.add(Item::Buttons(title.into(), buttons.into()));
        }
    });
}

fn read_planning(inputs: &mut Inputs) -> Option<Planning> {
    let (link, keys) = (inputs.link(), [party::SIZE.key, party::RISK.key, LEVEL.key]);
    if !link.keys().any(|key| keys.contains(&key)) {
        let planned = link
            .with(party::SIZE.key, party::SIZE.default)
            .with(LEVEL.key, 3);
        inputs.add(Item::Buttons(
            String::new(),
            vec![Button::new(
                "Add columns for planning encounters",
                Action::Go(planned),
            )],
        ));
        return None;
    }
    let closed = Action::Go(keys.into_iter().fold(link, Link::without));
    Some(inputs.group(
        "Planning encounters",
        GroupStyle::Card(Some(closed)),
        |inputs| {
            let (party, level) = Party::read(inputs, &LEVEL);
            Planning {
                party,
                level: level.map(|level| level as u32),
            }
        },
    ))
}
