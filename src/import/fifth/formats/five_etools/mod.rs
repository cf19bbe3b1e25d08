//! 5etools homebrew, whose prose is marked up with tags such as `{@hit 5}`.

mod copy;
mod spells;
mod tags;

use serde_json::Value;

pub use copy::resolve as resolve_copies;
use tags::untag;

use super::values::{first, items, number, prose, short_name, size_by_initial, text};
use crate::compute::fight::Challenge;
use crate::import::fifth::words::Words;
use crate::import::fifth::{Field, Section, Sheet};

const LISTS: [(&str, Section); 6] = [
    ("trait", Section::Traits),
    ("action", Section::Actions),
    ("bonus", Section::BonusActions),
    ("reaction", Section::Reactions),
    ("legendary", Section::Legendary),
    ("mythic", Section::Mythic),
];

pub fn sheet(record: &Value) -> Sheet {
    let size = size_by_initial(&record["size"]);
    let kind = inner(&record["type"], &["type", "choose"]);
    let mut sheet = Sheet::titled(&record["name"], &format!("{size} {kind}"));
    sheet.extend(
        Field::ArmourClass,
        &inner(&record["ac"], &["ac", "special"]),
    );
    let hp = &record["hp"];
    sheet.set_hit_points(
        if hp.is_object() {
            first(hp, &["average", "special"])
        } else {
            hp
        },
        &text(&hp["formula"]),
    );
    sheet.set_speed(&record["speed"]);
    sheet.set_abilities(
        |ability| &record[short_name(ability)],
        |ability| number(&record["save"][short_name(ability)]),
    );
    sheet.extend(Field::Challenge, &inner(&record["cr"], &["cr"]));
    if let Some(bonus) = initiative(record, sheet.field(Field::Challenge)) {
        sheet.extend(Field::Initiative, &format!("{bonus:+}"));
    }
    for (field, key) in [
        (Field::Vulnerabilities, "vulnerable"),
        (Field::Resistances, "resist"),
        (Field::Immunities, "immune"),
        (Field::ConditionImmunities, "conditionImmune"),
    ] {
        sheet.extend(field, &defences(&record[key], key, "; "));
    }
    sheet.extend(Field::LegendaryUses, &text(&record["legendaryActions"]));
    sheet.introduce_legendary(&entries(&record["legendaryHeader"]));
    for casting in items(&record["spellcasting"]) {
        spells::add(&mut sheet, casting);
    }
    for (key, section) in LISTS {
        for entry in items(&record[key]) {
            sheet.add(
                section,
                &entries(&entry["name"]),
                "",
                entries(&entry["entries"]),
            );
        }
    }
    if let Some(original) = record.get("_copy").filter(|copy| copy.is_object()) {
        sheet.could_not_import(&format!(
            "{} of {}, which this monster copies",
            text(original),
            text(&original["source"])
        ));
    }
    for change in items(&record[copy::UNAPPLIED]) {
        sheet.could_not_import(&text(change));
    }
    sheet
}

/// A value that may be wrapped in a list, or in objects with these keys.
fn inner(value: &Value, keys: &[&str]) -> String {
    match value {
        Value::Array(items) => items
            .first()
            .map(|item| inner(item, keys))
            .unwrap_or_default(),
        Value::Object(_) => inner(first(value, keys), keys),
        _ => entries(value),
    }
}

fn initiative(record: &Value, challenge: &str) -> Option<i32> {
    let given = inner(&record["initiative"], &["initiative"]).leading_number();
    given.or_else(|| {
        let times = text(&record["initiative"]["proficiency"]).leading_number()?;
        let dexterity = text(&record["dex"]).leading_number()? / 2 - 5;
        Some(dexterity + times * challenge.parse::<Challenge>().ok()?.proficiency_bonus())
    })
}

/// Words, and groups of them with a note such as "from nonmagical attacks". Groups can nest.
fn defences(list: &Value, key: &str, separator: &str) -> String {
    let item = |item: &Value| match item {
        Value::Object(_) => {
            let list = defences(first(item, &[key, "special"]), key, ", ");
            format!("{} {list} {}", text(&item["preNote"]), text(&item["note"]))
                .trim()
                .to_owned()
        }
        _ => text(item),
    };
    items(list)
        .iter()
        .map(item)
        .collect::<Vec<_>>()
        .join(separator)
}

/// Nested entries and lists as one line of prose.
fn entries(value: &Value) -> String {
    match value {
        Value::String(marked) => prose(&untag(marked)),
        Value::Array(items) => items.iter().map(entries).collect::<Vec<_>>().join(" "),
        Value::Object(_) => {
            let body = entries(first(value, &["entries", "entry", "items"]));
            match entries(&value["name"]).trim_end_matches('.') {
                "" => body,
                name => format!("{name}. {body}"),
            }
        }
        _ => text(value),
    }
}
