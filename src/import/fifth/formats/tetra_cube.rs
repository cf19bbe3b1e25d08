//! Tetra-cube's `.monster` files, which hold the form's inputs and not the numbers that it shows.

use serde_json::Value;

use super::values::{first, items, number, prose, short_name, text, with_average};
use crate::compute::dice::Dice;
use crate::compute::fight::{Ability, Challenge, Size};
use crate::import::fifth::header::{modifier, size};
use crate::import::fifth::words::{Words, ability};
use crate::import::fifth::{Field, Section, Sheet};

/// Each list, and the box that must be ticked for it to show.
const LISTS: [(&str, Section, Option<&str>); 8] = [
    ("abilities", Section::Traits, None),
    ("actions", Section::Actions, None),
    ("bonusActions", Section::BonusActions, None),
    ("bonus", Section::BonusActions, None),
    ("reactions", Section::Reactions, None),
    ("legendaries", Section::Legendary, Some("isLegendary")),
    ("mythics", Section::Mythic, Some("isMythic")),
    ("lairs", Section::Lair, Some("isLair")),
];

struct Monster<'a> {
    record: &'a Value,
    proficiency: i32,
}

pub fn sheet(record: &Value) -> Sheet {
    let rating = match record["cr"].as_str() {
        Some("*") => text(&record["customCr"]),
        _ => text(&record["cr"]),
    };
    let listed = text(&record["cr"])
        .parse()
        .map(Challenge::proficiency_bonus);
    let proficiency = listed.ok().or(number(&record["customProf"])).unwrap_or(2);
    let monster = Monster {
        record,
        proficiency,
    };
    let kind = format!("{} {}", text(&record["size"]), text(&record["type"]));
    let mut sheet = Sheet::titled(&record["name"], &kind);
    sheet.extend(Field::ArmourClass, &monster.armour_class());
    sheet.extend(Field::HitPoints, &monster.hit_points());
    if record["customSpeed"] == true {
        sheet.set_speed(&record["speedDesc"]);
    } else {
        let feet = |way: &str| {
            number(
                &record[if way == "walk" {
                    "speed".to_owned()
                } else {
                    format!("{way}Speed")
                }],
            )
        };
        sheet.set_speeds(feet, record["hover"] == true);
    }
    let save = |wanted| {
        let is_proficient = items(&record["sthrows"])
            .iter()
            .any(|save| ability(&text(save)) == Some(wanted));
        is_proficient.then(|| monster.modifier(wanted) + proficiency)
    };
    sheet.set_abilities(|ability| monster.score(ability), save);
    for (field, letter) in [
        (Field::Vulnerabilities, "v"),
        (Field::Resistances, "r"),
        (Field::Immunities, "i"),
    ] {
        let all = items(&record["damagetypes"])
            .iter()
            .chain(items(&record["specialdamage"]));
        let names: Vec<_> = all
            .filter(|entry| entry["type"] == letter)
            .map(text)
            .collect();
        sheet.extend(field, &names.join("; "));
    }
    sheet.extend(Field::ConditionImmunities, &text(&record["conditions"]));
    sheet.extend(Field::Challenge, &rating);
    if record["isLegendary"] == true {
        sheet.introduce_legendary(&text(&record["legendariesDescription"]));
    }
    for (key, section, tick) in LISTS {
        for entry in items(&record[key])
            .iter()
            .filter(|_| tick.is_none_or(|tick| record[tick] == true))
        {
            let words = monster.filled(entry["desc"].as_str().unwrap_or(""));
            sheet.add(section, &text(&entry["name"]), "", prose(&words));
        }
    }
    sheet
}

impl<'a> Monster<'a> {
    fn score(&self, ability: Ability) -> &'a Value {
        &self.record[format!("{}Points", short_name(ability))]
    }

    fn modifier(&self, ability: Ability) -> i32 {
        modifier(number(self.score(ability)).unwrap_or(10))
    }

    fn armour_class(&self) -> String {
        let figure = |key| number(&self.record[key]).unwrap_or(0);
        let dexterity = self.modifier(Ability::Dexterity);
        let armour = text(&self.record["armorName"]);
        let class = figure("shieldBonus")
            + match armour.as_str() {
                "none" | "mage armor" => 10 + dexterity,
                "natural armor" => 10 + dexterity + figure("natArmorBonus"),
                "padded armor" | "leather armor" => 11 + dexterity,
                "studded leather" => 12 + dexterity,
                "hide armor" => 12 + dexterity.min(2),
                "chain shirt" => 13 + dexterity.min(2),
                "scale mail" | "breastplate" => 14 + dexterity.min(2),
                "half plate" => 15 + dexterity.min(2),
                "ring mail" => 14,
                "chain mail" => 16,
                "splint" => 17,
                "plate" => 18,
                _ => return text(&self.record["otherArmorDesc"]),
            };
        match armour.as_str() {
            "mage armor" => format!("{class} ({} with mage armor)", class + 3),
            _ => class.to_string(),
        }
    }

    fn hit_points(&self) -> String {
        let count = number(&self.record["hitDice"]).unwrap_or(0);
        let sides = match size(&text(&self.record["size"])).unwrap_or_default() {
            Size::Gargantuan => 20,
            size => 4 + 2 * size as u32,
        };
        let bonus = count.saturating_mul(self.modifier(Ability::Constitution));
        match format!("{count}d{sides}{bonus:+}").parse() {
            Ok(dice) if self.record["customHP"] != true => with_average(&dice),
            _ => text(&self.record["hpText"]),
        }
    }

    /// With the numbers of placeholders such as `[STR ATK]`. Others stay as they are.
    fn filled(&self, template: &str) -> String {
        let mut pieces = template.split('[');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece
                .split_once(']')
                .and_then(|(inside, rest)| Some(self.placeholder(inside)? + rest));
            words += &filled.unwrap_or_else(|| format!("[{piece}"));
        }
        words
    }

    /// `MON`, `MONS`, or any of an ability, `ATK` or `SAVE` or dice, and a bonus.
    fn placeholder(&self, inside: &str) -> Option<String> {
        let inside = inside.trim().to_lowercase();
        let name = |key| {
            Some(
                text(first(self.record, &[key, "name"]))
                    .chars()
                    .take(100)
                    .collect(),
            )
        };
        let (first_word, rest) = inside.split_once(' ').unwrap_or((&inside, ""));
        let (bonus, rest) = match (first_word, ability(first_word)) {
            ("mon", _) => return name("shortName"),
            ("mons", _) => return name("pluralName"),
            (_, Some(ability)) => (self.modifier(ability), rest.trim()),
            (_, None) if inside.contains('d') => (0, inside.as_str()),
            (_, None) => return None,
        };
        let extra = |rest: &str| {
            if rest.is_empty() {
                Some(0)
            } else {
                rest.leading_number()
            }
        };
        Some(if let Some(rest) = rest.strip_prefix("atk") {
            format!("{:+}", bonus + self.proficiency + extra(rest)?)
        } else if let Some(rest) = rest.strip_prefix("save") {
            (8 + bonus + self.proficiency + extra(rest)?).to_string()
        } else if rest.contains('d') {
            with_average(&rest.parse::<Dice>().ok()?.plus(bonus))
        } else {
            format!("{:+}", bonus + extra(rest)?)
        })
    }
}
