//! The list of rules: reading it, telling its rules apart, and changing it.

use super::card::{self, FAIR};
use super::kinds::{KINDS, how_it_works, label};
use super::swapping::ADD;
use crate::compute::loot::{Fraction, Kind, Rule, Settings};
use crate::form::{Control, Field, Inputs, Item, Param, Pick, Whole};
use crate::link::Link;

pub const KEY: &str = "rule";
const MOST_RULES: usize = 12;
const OPENING_RULES: [&str; 5] = ["independent", "dither", "varying1", "deck", "hybrid"];
pub const FOCUS: &str = "focus";

/// A rule of the comparison, under a label that tells it from the others.
pub struct Listed {
    pub rule: Rule,
    pub label: String,
}

/// Reads the list, with a card for each rule and a field that adds one.
pub fn read(inputs: &mut Inputs, p: Fraction) -> Vec<Listed> {
    let rules = inputs.list(KEY, &OPENING_RULES, MOST_RULES, |inputs, entry| {
        card::read(inputs, entry, p)
    });
    if rules.len() < MOST_RULES {
        let picks =
            (KINDS.0.iter()).map(|&(word, label, kind)| Pick::new(word, label, how_it_works(kind)));
        inputs.add(Item::Field(Field::command(
            ADD,
            "Add a rule",
            "",
            Control::Search(picks.collect()),
        )));
    }
    let labels: Vec<String> = rules
        .iter()
        .map(|rule| {
            let namesakes = rules
                .iter()
                .filter(|other| other.kind() == rule.kind())
                .count();
            label(
                rule,
                if namesakes > 1 {
                    rule.settings()
                } else {
                    Settings::default()
                },
                p,
            )
        })
        .collect();
    let listed = rules
        .into_iter()
        .zip(&labels)
        .enumerate()
        .map(|(index, (rule, label))| {
            let label = match labels[..index]
                .iter()
                .filter(|earlier| *earlier == label)
                .count()
            {
                0 => label.clone(),
                earlier => format!("{label} {}", earlier + 1),
            };
            Listed { rule, label }
        });
    listed.collect()
}

/// The rule that is tuned unless the link names one: the first of the recommended kind.
pub fn usual_focus(mut kinds: impl Iterator<Item = Option<Kind>>) -> usize {
    kinds
        .position(|kind| kind == Some(Kind::Hybrid))
        .unwrap_or(0)
}

/// Reads which of the rules to tune, counted from 1 in the link.
pub fn read_focus(inputs: &mut Inputs, rules: &[Listed]) -> usize {
    let default = usual_focus(rules.iter().map(|listed| Some(listed.rule.kind())));
    inputs.points_into(FOCUS, KEY);
    let kind = Whole::new(1, rules.len().max(1) as i64);
    let help = "The rule that the next two charts vary, and that the code is for.";
    let focus = inputs.read(&Param {
        key: FOCUS,
        label: "Rule to tune",
        help,
        kind,
        default: default as i64 + 1,
    });
    if let Some(field) = inputs.last_field() {
        let picks = (1..)
            .zip(rules)
            .map(|(number, listed)| Pick::new(format!("{number}"), &listed.label, ""));
        field.control = Control::Select(picks.collect());
    }
    focus as usize - 1
}

/// The link with the rule at `index` given a fair start.
pub fn with_fair_start(link: &Link, index: usize) -> Link {
    link.clone()
        .edit_entries(KEY, |entries| entries[index].set(FAIR.key, Some("1")))
}
