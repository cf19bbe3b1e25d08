//! The item table: each item's true chance, and the wait for the whole set.

use super::ITEM_FIELDS;
use super::tables::{SUMMARY_COLUMNS, summary_figures};
use super::values::{Exact, chests, number_text, rate_text};
use crate::compute::loot::{Fraction, ItemTable, MOST_ITEMS, Summary, to_f64};
use crate::form::{Action, Button, Choice, GroupStyle, Inputs, Item, Kind, Param, Text};
use crate::link::{Entry, Link};
use crate::report::{Block, Cell, Figure, Quantity, Table, Unit};

/// The title of the items' fields.
pub const CARDS: &str = "Items";
pub const FIGURE: &str = "items";
const KEY: &str = "item";
const EXAMPLE: [&str; 4] = [
    "Boots,weight:10",
    "Gloves,weight:6",
    "Helm,weight:3",
    "Sword,weight:1",
];

/// What the number beside each item is.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scale {
    Weights,
    Chances,
}

const SCALE: Param<Choice<Scale>> = Param {
    key: "table",
    label: "The numbers are",
    help: "Weights share out the drop rate: 10 and 1 take ten elevenths and one eleventh of it. Chances stand alone, such as 1/500 a kill.",
    kind: Choice(&[
        ("weights", "weights", Scale::Weights),
        ("chances", "chances", Scale::Chances),
    ]),
    default: Scale::Weights,
};
const NAME: Param<Text> = Param {
    key: KEY,
    label: "Name",
    help: "",
    kind: Text { longest: 60 },
    default: String::new(),
};
const WEIGHT: Param<Exact> = Param {
    key: "weight",
    label: "Weight",
    help: "",
    kind: Exact {
        most: 1_000_000_000,
        slider: None,
    },
    default: Fraction::ONE,
};

/// The items' names and their table, if the link has any.
pub fn read(inputs: &mut Inputs, p: Fraction) -> Option<(Vec<String>, ItemTable)> {
    let scale = inputs.group(ITEM_FIELDS, GroupStyle::InReport, read_controls);
    // A fault of the whole table is shown at the item that brings it on, so it is found first.
    let numbers: Vec<f64> = numbers(&inputs.link()).map(to_f64).collect();
    let chances = match scale {
        Scale::Weights => ItemTable::shared_out(&numbers, to_f64(p)),
        Scale::Chances => numbers,
    };
    let fault = ItemTable::first_fault(&chances);
    let mut index = 0;
    let read_item = |inputs: &mut Inputs, _: &Entry| {
        let (title, name) = (format!("Item {}", index + 1), inputs.read_word(0, &NAME));
        match scale {
            Scale::Weights => inputs.read(&WEIGHT),
            Scale::Chances => inputs.read(&Param {
                label: "Chance",
                ..WEIGHT
            }),
        };
        if let Some((_, cause)) = fault.filter(|&(at, _)| at == index)
            && let Some(field) = inputs.last_field()
        {
            let message = format!("{} ({}): {cause}.", field.label, WEIGHT.key);
            field.problem.get_or_insert(message);
        }
        index += 1;
        (title.clone(), if name.is_empty() { title } else { name })
    };
    let names = inputs.group(CARDS, GroupStyle::InReport, |inputs| {
        inputs.list(KEY, &[], MOST_ITEMS, read_item)
    });
    Some((names, ItemTable::from_chances(chances).ok()?))
}

/// A number that cannot be read has its own message, and counts as 0 so as to cause no other.
fn numbers(link: &Link) -> impl Iterator<Item = Fraction> + use<> {
    let number = |entry: Entry| match entry.get(WEIGHT.key) {
        Some(text) => WEIGHT.kind.parse(text).unwrap_or(Fraction::ZERO),
        None => WEIGHT.default,
    };
    link.entries(KEY).into_iter().take(MOST_ITEMS).map(number)
}

/// Reads the scale, and adds the button that starts or extends the table.
fn read_controls(inputs: &mut Inputs) -> Scale {
    let (link, count) = (inputs.link(), inputs.link().entries(KEY).len());
    let (scale, label, link) = match count {
        0 => {
            let example = link
                .without(SCALE.key)
                .with_entries(KEY, &EXAMPLE.map(Entry::parse));
            (inputs.read_aside(&SCALE), "Start an item table", example)
        }
        _ => {
            let scale = inputs.read(&SCALE);
            let mut added = Entry::parse("");
            added.set(WEIGHT.key, Some(&number_to_add(&link, scale)));
            (
                scale,
                "Add an item",
                link.edit_entries(KEY, |entries| entries.push(added)),
            )
        }
    };
    if count < MOST_ITEMS {
        inputs.add(Item::Buttons(
            String::new(),
            vec![Button::new(label, Action::Go(link))],
        ));
    }
    scale
}

/// A new item is like the rarest so far, or has no chance if the table has no room for that.
fn number_to_add(link: &Link, scale: Scale) -> String {
    let rarest = numbers(link)
        .filter(|&number| number > Fraction::ZERO)
        .min();
    let rarest = rarest.unwrap_or(Fraction::new(1, 100));
    let extended = numbers(link).chain([rarest]).map(to_f64).collect();
    match scale {
        Scale::Weights => number_text(rarest),
        Scale::Chances if ItemTable::from_chances(extended).is_ok() => rate_text(rarest),
        Scale::Chances => rate_text(Fraction::ZERO),
    }
}

pub fn blocks(names: &[String], table: &ItemTable, set: &[Summary; 2]) -> [Block; 2] {
    let rows = (1..)
        .zip(names)
        .zip(table.chances())
        .map(|((number, name), &chance)| {
            vec![
                name.into(),
                Cell::Number(
                    Quantity::exact(chance / table.rate(), Unit::Rate)
                        .named(format!("item_share_{number}")),
                ),
                Cell::Number(
                    Quantity::exact(chance, Unit::Rate).named(format!("item_chance_{number}")),
                ),
                Cell::exact(chance.recip(), Unit::Number),
            ]
        });
    let chances = Table::new(
        ["Item", "Share of drops", "Chance a chest", "Mean wait"],
        rows,
    );
    let mut sentence = format!(
        "A chest gives one of these items {} of the time, with independent rolls.",
        Unit::Rate.show(table.rate())
    );
    if table.chances().contains(&0.0) {
        sentence += " Items that never drop are left out of the set.";
    }
    let kinds = [("Kept", "set"), ("Swapped for a missing item", "protected")];
    let rows = kinds
        .into_iter()
        .zip(set)
        .map(|((label, prefix), summary)| {
            let figures = summary_figures(summary).into_iter().zip(SUMMARY_COLUMNS);
            let cells = figures
                .map(|(figure, (_, name))| Cell::Number(figure.named(format!("{prefix}_{name}"))));
            std::iter::once(label.into())
                .chain(cells)
                .collect::<Vec<Cell>>()
        });
    let waits = Table::new(
        std::iter::once("Duplicates").chain(SUMMARY_COLUMNS.map(|(heading, _)| heading)),
        rows,
    );
    let [plain, protected] = set.map(|summary| summary.mean.value());
    let on_average = format!(
        "The whole set takes {} on average, or {} with duplicate protection.",
        chests(plain),
        Unit::Number.show(protected)
    );
    [
        Figure::new(FIGURE, "Each item’s true chance", sentence, chances)
            .wide()
            .into(),
        Figure::new("set", "Chests for the whole set", on_average, waits)
            .wide()
            .into(),
    ]
}
