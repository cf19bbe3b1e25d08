//! Actors of Foundry VTT's dnd5e system. They store the parts of their numbers, and not the totals.

mod activity;
mod actor;
mod enrichers;
mod features;

use serde_json::Value;

use super::values::{first, items, number, short_name, text};
use crate::compute::fight::Ability;
use crate::import::fifth::{Field, Sheet};
use actor::Actor;

const SIZES: [(&str, &str); 6] = [
    ("tiny", "Tiny"),
    ("sm", "Small"),
    ("med", "Medium"),
    ("lg", "Large"),
    ("huge", "Huge"),
    ("grg", "Gargantuan"),
];
/// What an active effect must change to move the odds.
const COMBAT_KEYS: [&str; 6] = [
    ".attributes.ac",
    ".attributes.hp",
    ".abilities",
    ".bonuses",
    ".traits.d",
    ".traits.ci",
];

/// An actor's or item's data, which was under `data` before version 10 of Foundry.
pub fn system(document: &Value) -> &Value {
    first(document, &["system", "data"])
}

pub fn sheet(record: &Value) -> Sheet {
    let actor = Actor::new(record);
    let (attributes, traits) = (&actor.system["attributes"], &actor.system["traits"]);
    let size = SIZES
        .iter()
        .find(|(key, _)| traits["size"] == *key)
        .map_or("Medium", |(_, name)| name);
    let kind = &actor.system["details"]["type"];
    let swarm = if text(&kind["swarm"]).is_empty() {
        ""
    } else {
        "swarm of "
    };
    let kind = text(kind.get("value").unwrap_or(kind));
    let mut sheet = Sheet::titled(&record["name"], &format!("{size} {swarm}{kind}"));
    sheet.extend(Field::ArmourClass, &actor.armour_class());
    sheet.set_hit_points(
        first(&attributes["hp"], &["max", "value"]),
        &text(&attributes["hp"]["formula"]),
    );
    let movement = &attributes["movement"];
    let feet = |way: &str| {
        let figure = number(&movement.get("speeds").unwrap_or(movement)[way])?;
        Some(if movement["units"] == "m" {
            (2 * figure + 2) / 3 * 5
        } else {
            figure
        })
    };
    sheet.set_speeds(feet, movement["hover"] == true);
    if let Some(extra) = actor
        .figure(&attributes["init"]["bonus"])
        .filter(|&extra| extra != 0)
    {
        sheet.extend(
            Field::Initiative,
            &format!("{:+}", actor.modifier(Ability::Dexterity) + extra),
        );
    }
    sheet.set_abilities(
        |ability| &actor.system["abilities"][short_name(ability)]["value"],
        |ability| actor.save(ability),
    );
    for (field, key) in [
        (Field::Vulnerabilities, "dv"),
        (Field::Resistances, "dr"),
        (Field::Immunities, "di"),
        (Field::ConditionImmunities, "ci"),
    ] {
        sheet.extend(field, &defences(&traits[key]));
    }
    sheet.extend(Field::Challenge, &text(&actor.system["details"]["cr"]));
    if let Some(uses @ 1..) = number(&actor.system["resources"]["legact"]["max"]) {
        sheet.extend(Field::LegendaryUses, &uses.to_string());
    }
    sheet.extend(Field::Edition, actor.rules.unwrap_or(""));
    features::add(&mut sheet, &actor);
    let carried = actor
        .items
        .iter()
        .flat_map(|item| items(&item["effects"]))
        .filter(|effect| effect["transfer"] == true);
    for effect in items(&record["effects"])
        .iter()
        .chain(carried)
        .filter(|effect| effect["disabled"] != true)
    {
        let mut keys = items(&effect["changes"])
            .iter()
            .map(|change| text(&change["key"]));
        if keys.any(|key| COMBAT_KEYS.iter().any(|part| key.contains(part))) {
            sheet.could_not_import(&format!(
                "the active effect {}",
                text(first(effect, &["name", "label"]))
            ));
        }
    }
    sheet
}

/// `bypasses` are the kinds of weapon that pass a defence against physical damage.
fn defences(defence: &Value) -> String {
    let is_passed_by = |key: &str| {
        items(&defence["bypasses"])
            .iter()
            .any(|bypass| bypass == key)
    };
    let is_physical =
        |kind: &String| ["bludgeoning", "piercing", "slashing"].contains(&kind.as_str());
    let (physical, mut clauses): (Vec<_>, Vec<_>) = items(&defence["value"])
        .iter()
        .map(text)
        .partition(is_physical);
    // Older versions had one type for all three.
    if let Some(clause) = clauses.iter_mut().find(|kind| *kind == "physical") {
        "bludgeoning, piercing and slashing from nonmagical attacks".clone_into(clause);
    }
    if !physical.is_empty() {
        let mut clause = physical.join(", ");
        for (key, words) in [
            ("mgc", " from nonmagical attacks"),
            ("sil", ", not silvered"),
            ("ada", ", not adamantine"),
        ] {
            clause += if is_passed_by(key) { words } else { "" };
        }
        clauses.push(clause);
    }
    clauses.extend(Some(text(&defence["custom"])).filter(|custom| !custom.is_empty()));
    clauses.join("; ")
}
