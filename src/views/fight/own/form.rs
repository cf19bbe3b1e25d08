//! The fields and buttons that import, save and load.

use super::collection::Saved;
use super::review::{REVIEW, Review};
use super::shelf::{self, Shelf};
use super::{
    ADD_SAVED, EXPORT, LOAD_PARTY, OPEN_FILE, PASTE, REMOVE, RESCUE, SAVE_MONSTER, SAVE_PARTY,
    UPDATE_PARTY, monster, party,
};
use crate::compute::fight::Side;
use crate::form::{Action, Button, Control, Field, GroupStyle, Inputs, Item, Pick};
use crate::views::fight::offers;
use crate::views::fight::roster::{self, Cast, Line, Sides};

const FORMATS: &str = "Text in the 2014 or 2024 layout, Homebrewery Markdown, Fantasy Statblocks, \
    Fight Club XML, or JSON from 5e-bits, 5etools, Foundry, Improved Initiative, Open5e or Tetra-cube.";
const EXTENSIONS: &str = ".json,.monster,.xml,.md,.yaml,.yml,.db,.txt";

fn button(label: impl Into<String>, name: &str, input: &str) -> Button {
    Button::new(label, Action::Command(name.into(), input.into()))
}

fn offer_search(inputs: &mut Inputs, command: &str, label: &str, picks: Vec<Pick>) {
    if !picks.is_empty() {
        offers::search(inputs, command, label, "", picks);
    }
}

/// A search among the saved monsters, if there are any.
pub fn offer_saved(inputs: &mut Inputs, shelf: &Shelf) {
    let mut picks = Vec::new();
    for (key, saved) in shelf.saved.iter().filter(|(_, saved)| !saved.is_party()) {
        if saved.foe.is_some() {
            let detail = saved.index.first().map_or("changed", |(_, detail)| detail);
            picks.push(Pick::new(format!("0 {key}"), &saved.name, detail));
            continue;
        }
        for (index, (name, detail)) in saved.index.iter().enumerate() {
            let detail = format!("{detail}, in {}", saved.name);
            picks.push(Pick::new(format!("{index} {key}"), name, detail));
        }
    }
    offer_search(inputs, ADD_SAVED, "Add one of your own", picks);
}

/// Gives the review, if the link asks for one.
pub fn read(inputs: &mut Inputs, shelf: &Shelf, sides: &Sides, cast: &Cast) -> Option<Review> {
    let is_reviewed = inputs.group("Import your own", GroupStyle::Folded, |inputs| {
        let file = Control::File(EXTENSIONS.into());
        for field in [
            Field::command(PASTE, "Paste a stat block", FORMATS, Control::Paste),
            Field::command(OPEN_FILE, "Or open a file", FORMATS, file),
        ] {
            inputs.add(Item::Field(field));
        }
        inputs.read(&REVIEW)
    });
    inputs.group("Save and load", GroupStyle::Folded, |inputs| {
        offer_shelf(inputs, shelf, &sides.foes)
    });
    for (key, cause) in &shelf.unreadable {
        inputs.add(Item::Note(format!(
            "The saved entry “{}” {cause}. It has been kept.",
            shelf::label(key)
        )));
        inputs.add(Item::Buttons(
            String::new(),
            vec![
                button("Download it", RESCUE, key),
                button("Remove it", REMOVE, key),
            ],
        ));
    }
    is_reviewed.then(|| Review::new(inputs, sides, cast))?
}

fn offer_shelf(inputs: &mut Inputs, shelf: &Shelf, foes: &[Line]) {
    inputs.read(&party::NAME);
    let link = inputs.link();
    let mut buttons = vec![button("Save this party", SAVE_PARTY, "")];
    let name = party::name(&link);
    let namesake = (shelf.saved.iter()).find(|(_, saved)| saved.is_party() && saved.name == name);
    buttons.extend(namesake.map(|(key, _)| button(format!("Update “{name}”"), UPDATE_PARTY, key)));
    let entries = link.entries(roster::key(Side::Foes));
    for (index, (entry, line)) in entries.iter().zip(foes).enumerate() {
        if monster::is_changed(entry, line) {
            let label = format!("Save {}", line.group.block.name);
            buttons.push(button(label, SAVE_MONSTER, &index.to_string()));
        }
    }
    buttons.extend((!shelf.saved.is_empty()).then(|| button("Download all", EXPORT, "")));
    inputs.add(Item::Buttons(String::new(), buttons));
    let pick = |(key, saved): &(&str, Saved)| Pick::new(*key, &saved.name, saved.summary());
    let parties = shelf
        .saved
        .iter()
        .filter(|(_, saved)| saved.is_party())
        .map(pick);
    offer_search(inputs, LOAD_PARTY, "Load a party", parties.collect());
    offer_search(
        inputs,
        REMOVE,
        "Remove a saved entry",
        shelf.saved.iter().map(pick).collect(),
    );
    inputs.add(Item::Note("What you save stays in this browser.".into()));
}
