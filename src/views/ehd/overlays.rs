//! Other ratings drawn beside the monster's own.

use super::Context;
use super::agenda::{Agenda, SurveyId};
use super::monsters::{add_picker, read_card};
use crate::compute::ehd::{Rating, Rules};
use crate::form::number::excerpt;
use crate::form::{GroupStyle, Inputs, Param, Switch};
use crate::import::old_school::Column;
use crate::link::Entry;
use crate::report::{Block, Cell, Quantity, Table, Unit};
use crate::views::old_school::stat_fields::key;
use crate::views::old_school::subject::Subject;

pub const COMPARE: &str = "compare";
const MOST_COMPARED: usize = 7;

const WIZARD_OVERLAY: Param<Switch> = Param {
    key: "wizard_overlay",
    label: "With and without wizards",
    help: "Adds the curve for fighters alone or, if the party has no wizards, for one wizard in four.",
    kind: Switch,
    default: false,
};

/// A curve beside the monster's own.
pub struct Overlay {
    pub name: String,
    pub subject: Subject,
    pub survey: SurveyId,
}

pub fn read(inputs: &mut Inputs, context: &Context, agenda: &mut Agenda) -> Vec<Overlay> {
    inputs.group("Compare", GroupStyle::Open, |inputs| {
        let mut curves = inputs.list(COMPARE, &[], MOST_COMPARED, |inputs, entry| {
            let subject = read_card(inputs, entry, 0, context);
            let (name, survey) = (
                name_of(&subject, entry),
                agenda.rate(&subject, context.rules),
            );
            (
                name.clone(),
                Overlay {
                    name,
                    subject,
                    survey,
                },
            )
        });
        if curves.len() < MOST_COMPARED {
            add_picker(inputs, context, COMPARE, "Add a monster to compare");
        }
        if inputs.read(&WIZARD_OVERLAY) {
            let (name, wizards) = match context.rules.wizards > 0.0 {
                true => ("Against fighters alone", 0.0),
                false => ("With 1 wizard in 4", Rules::OF_2026.wizards),
            };
            let rules = Rules {
                wizards,
                ..context.rules
            };
            curves.push(Overlay {
                name: name.into(),
                subject: context.subject.clone(),
                survey: agenda.rate(&context.subject, rules),
            });
        }
        curves
    })
}

/// With what its card changes, so that two versions of one monster are told apart: "Ogre (hd 6)".
fn name_of(subject: &Subject, entry: &Entry) -> String {
    let changes: Vec<_> = (entry.pairs.iter())
        .map(|(key, value)| format!("{key} {value}"))
        .collect();
    match changes.is_empty() || entry.get(key(Column::Name)).is_some() {
        true => subject.label(),
        false => format!("{} ({})", subject.label(), excerpt(&changes.join(", "))),
    }
}

/// The monster's own rating, and then each overlay's.
pub fn comparison<'a>(ratings: impl Iterator<Item = (&'a str, &'a Rating)>) -> Block {
    let rows = ratings.enumerate().map(|(index, (name, rating))| {
        let name_of = |quantity: Quantity, result| match index {
            0 => Cell::Number(quantity),
            _ => Cell::Number(quantity.named(format!("overlay_{index}_{result}"))),
        };
        let smooth = Quantity::estimate(rating.smooth_ehd(), Unit::Number);
        vec![
            name.into(),
            name_of(Quantity::exact(rating.ehd(), Unit::Number), "ehd"),
            name_of(smooth, "ehd_smooth"),
        ]
    });
    Block::Table(
        "Side by side".into(),
        Table::new(["Curve", "EHD", "Smooth EHD"], rows),
    )
}
