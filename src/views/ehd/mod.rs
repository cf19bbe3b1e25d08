//! The `ehd` view: what one old-school monster is worth, and any further questions about it.
//!
//! Each further [`section`] is opened by its own keys, puts its work on the one [`Agenda`], and
//! adds its blocks above the rating's.

mod agenda;
mod asking;
mod commands;
mod danger;
mod encounter;
mod fights;
mod figures;
mod given;
mod map;
mod matchup;
mod monsters;
mod overlays;
mod plan;
mod section;
mod stat_block;
mod study;
mod workload;

use std::rc::Rc;

use super::old_school::subject::{Home, Subject};
use super::old_school::{SIMULATION, rules, shelf};
use crate::compute::ehd::{Rating, Rules};
use crate::form::number::excerpt;
use crate::form::{Action, Button, GroupStyle, Inputs, Item, Pick};
use crate::jobs::keys;
use crate::jobs::{Opened, View};
use crate::link::Link;
use crate::report::Block;
use agenda::Agenda;
use fights::FIGHTS;
use given::GIVEN_EF;
use study::Inquiry;
use workload::Workload;

pub static VIEW: View = View {
    id: "ehd",
    open,
    act: Some(commands::act),
};

const PRESETS: [(&str, &str); 4] = [
    ("Ogre", "monster=ogre"),
    ("Red Dragon", "monster=red-dragon"),
    ("Iron Golem", "monster=iron-golem"),
    (
        "Three undead",
        "monster=ose-wight&compare=ose-wraith&compare=ose-spectre",
    ),
];

/// What every part of the view is about.
struct Context {
    subject: Subject,
    /// The list of monsters that are not bundled.
    custom_home: Home,
    catalogue: Vec<Pick>,
    rules: Rules,
    /// The one figure that is wanted, in an embed.
    embedded: Option<String>,
}

impl Context {
    fn shows(&self, figures: &[&str]) -> bool {
        (self.embedded.as_deref()).is_none_or(|id| figures.contains(&id))
    }

    /// The notes on the monsters of some cards, less those that have been given already.
    fn notes_on_others<'a>(&self, others: impl Iterator<Item = &'a Subject>) -> Vec<Block> {
        let mut notes = self.subject.notes(self.rules);
        let given = notes.len();
        for note in others.flat_map(|other| other.notes(self.rules)) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        notes.split_off(given)
    }
}

fn open(inputs: &mut Inputs) -> Option<Opened> {
    inputs.presets(&PRESETS);
    if inputs.link().get(GIVEN_EF.key).is_some() {
        let back = Action::Go(inputs.link().without(GIVEN_EF.key));
        inputs.add(Item::Buttons(
            "Your own figures are averaged, and the monster below is set aside.".into(),
            vec![Button::new("Rate a monster instead", back)],
        ));
    }
    // The fields are the same either way, so that none moves while the figures are typed.
    let (inquiry, given) = read_inquiry(inputs);
    Some(match given.as_deref().map(Rating::from_ef) {
        Some(rating) => Opened::exact(move || given::report(&rating)),
        None => Opened::study(inquiry),
    })
}

/// With any figures that take its place.
fn read_inquiry(inputs: &mut Inputs) -> (Inquiry, Option<Vec<f64>>) {
    let context = read_context(inputs);
    let mut agenda = Agenda::default();
    let has_curves = context.shows(&figures::CURVES);
    let has_map = context.shows(&[map::ID]);
    let rating = (has_curves || has_map).then(|| agenda.rate(&context.subject, context.rules));
    agenda.mapped = rating.filter(|_| has_map);
    let sections = section::read(inputs, &context, &mut agenda);
    let mut overlays = Vec::new();
    match has_curves {
        true => overlays = overlays::read(inputs, &context, &mut agenda),
        false => drop(overlays::read(inputs, &context, &mut Agenda::default())),
    }
    let given = inputs.group("Average your own figures", GroupStyle::Folded, |inputs| {
        inputs.read(&GIVEN_EF)
    });
    let work = inputs.group(SIMULATION, GroupStyle::Folded, |inputs| {
        let fights = section::takes_fights(&inputs.link()).then(|| inputs.read(&FIGHTS));
        let fights = fights.flatten().map(|fights| fights as u64);
        Workload::new(agenda, fights, keys::read_seed(inputs))
    });
    let asked = section::open_in(&inputs.link()).next();
    let inquiry = Inquiry {
        context,
        work,
        rating,
        overlays,
        sections,
        asked: asked.map(|opener| opener.figures[0]),
    };
    (inquiry, given)
}

fn read_context(inputs: &mut Inputs) -> Context {
    let carried = shelf::read_data(inputs);
    if let Some(list) = &carried {
        let names: Vec<_> = list
            .monsters()
            .map(|monster| monster.name.as_str())
            .collect();
        let label = format!(
            "Summons are answered first from this link’s list: {}",
            excerpt(&names.join(", "))
        );
        let dropped = Action::Go(inputs.link().without(shelf::DATA.key));
        inputs.add(Item::Buttons(
            label,
            vec![Button::new("Drop the list", dropped)],
        ));
    }
    let custom_home = carried.map_or(Home::Nowhere, |list| Home::Imported(Rc::new(list)));
    let catalogue = monsters::catalogue(inputs.stored());
    Context {
        subject: monsters::read_subject(inputs, &custom_home, &catalogue),
        rules: rules::read(inputs),
        embedded: embedded(&inputs.link()),
        custom_home,
        catalogue,
    }
}

/// An unknown figure counts as none, so that the message about it can list them all.
fn embedded(link: &Link) -> Option<String> {
    let further = section::open_in(link).flat_map(|opener| opener.figures);
    let mut known = figures::CURVES.iter().chain([&map::ID]).chain(further);
    keys::embedded(link).filter(|id| known.any(|known| known == id))
}
