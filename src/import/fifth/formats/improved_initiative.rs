//! Improved Initiative's stat blocks.

use serde_json::Value;

use super::values::{items, number, short_name, text};
use crate::compute::fight::Ability;
use crate::import::fifth::words::{ability, title};
use crate::import::fifth::{Field, Section, Sheet};

pub fn sheet(record: &Value) -> Sheet {
    let mut sheet = Sheet::titled(&record["Name"], &text(&record["Type"]));
    sheet.extend(Field::ArmourClass, &text(&record["AC"]["Value"]));
    sheet.set_hit_points(&record["HP"]["Value"], &text(&record["HP"]["Notes"]));
    sheet.set_speed(&record["Speed"]);
    let score = |ability| &record["Abilities"][title(short_name(ability))];
    let save = |wanted| {
        let mut saves = items(&record["Saves"]).iter();
        let save = saves.find(|save| ability(&text(&save["Name"])) == Some(wanted));
        number(&save?["Modifier"])
    };
    sheet.set_abilities(score, save);
    // Its modifier is on top of Dexterity's.
    if let Some(extra) = number(&record["InitiativeModifier"]).filter(|&extra| extra != 0) {
        let dexterity = number(score(Ability::Dexterity)).unwrap_or(10) / 2 - 5;
        sheet.extend(Field::Initiative, &format!("{:+}", dexterity + extra));
    }
    for (field, key) in [
        (Field::Vulnerabilities, "DamageVulnerabilities"),
        (Field::Resistances, "DamageResistances"),
        (Field::Immunities, "DamageImmunities"),
        (Field::ConditionImmunities, "ConditionImmunities"),
    ] {
        // One clause is often split over several items: "bludgeoning", "piercing", "and slashing from…".
        let items: Vec<_> = items(&record[key]).iter().map(text).collect();
        let has_split_clause = items.iter().any(|item| item.starts_with("and "));
        sheet.extend(
            field,
            &items.join(if has_split_clause { ", " } else { "; " }),
        );
    }
    // A player's character keeps its level there.
    let rank = if record["Player"] == "player" {
        Field::Level
    } else {
        Field::Challenge
    };
    sheet.extend(rank, &text(&record["Challenge"]));
    for (key, section) in [
        ("Traits", Section::Traits),
        ("Actions", Section::Actions),
        ("BonusActions", Section::BonusActions),
        ("Reactions", Section::Reactions),
        ("LegendaryActions", Section::Legendary),
        ("MythicActions", Section::Mythic),
    ] {
        for entry in items(&record[key]) {
            sheet.add(
                section,
                &text(&entry["Name"]),
                &text(&entry["Usage"]),
                text(&entry["Content"]),
            );
        }
    }
    sheet
}
