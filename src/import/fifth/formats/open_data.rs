//! 5e-bits and both versions of Open5e, as served and as fixtures. They share most of their keys.

use serde_json::Value;

use super::casting::{AT_WILL, SpellLists, at_level, is_mostly_named, recharge};
use super::values::{first, items, number, short_name, signed, text};
use crate::compute::dice::Dice;
use crate::compute::fight::Ability;
use crate::import::fifth::words::Words;
use crate::import::fifth::{Field, Section, Sheet};

const LISTS: [(&str, Section); 6] = [
    ("special_abilities", Section::Traits),
    ("traits", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::Legendary),
];

/// Each field's key, and the flag with which Open5e v2 limits it to nonmagical attacks.
const DEFENCES: [(Field, &str, &str); 4] = [
    (Field::Vulnerabilities, "damage_vulnerabilities", ""),
    (
        Field::Resistances,
        "damage_resistances",
        "nonmagical_attack_resistance",
    ),
    (
        Field::Immunities,
        "damage_immunities",
        "nonmagical_attack_immunity",
    ),
    (Field::ConditionImmunities, "condition_immunities", ""),
];

pub fn sheet(record: &Value) -> Sheet {
    let kind = format!("{} {}", text(&record["size"]), text(&record["type"]));
    let mut sheet = Sheet::titled(&record["name"], &kind);
    sheet.extend(Field::ArmourClass, &armour_class(&record["armor_class"]));
    sheet.set_hit_points(
        &record["hit_points"],
        &text(first(record, &["hit_points_roll", "hit_dice"])),
    );
    // The rows of v2 have a column for each way of moving.
    let speed = record.get("speed").unwrap_or(record);
    sheet.set_speed(unpacked(record, "speed").as_ref().unwrap_or(speed));
    sheet.extend(
        Field::Initiative,
        &signed(&record["initiative_bonus"]).unwrap_or_default(),
    );
    sheet.set_abilities(
        |ability| score(record, ability),
        |ability| number(save(record, ability)),
    );
    for (field, key, flag) in DEFENCES {
        let holder = record.get("resistances_and_immunities").unwrap_or(record);
        let mut list = text(first(holder, &[&format!("{key}_display"), key]));
        if record[flag] == true && !list.contains("nonmagical") {
            let is_weapon = |kind: &&str| {
                kind.to_lowercase()
                    .has_any(&["bludgeoning", "piercing", "slashing"])
            };
            let others = list
                .split(';')
                .filter(|kind| !kind.is_empty() && !is_weapon(kind));
            let weapons = " bludgeoning, piercing and slashing from nonmagical attacks";
            list = others.chain([weapons]).collect::<Vec<_>>().join(";");
        }
        sheet.extend(field, list.trim());
    }
    let challenge = [
        "challenge_rating",
        "challenge_rating_text",
        "challenge_rating_decimal",
        "cr",
    ];
    sheet.extend(Field::Challenge, &text(first(record, &challenge)));
    sheet.introduce_legendary(&text(&record["legendary_desc"]));
    for (key, section) in LISTS {
        let packed = unpacked(record, key);
        for entry in items(packed.as_ref().unwrap_or(&record[key]))
            .iter()
            .filter(|entry| entry.is_object())
        {
            let section = match entry["action_type"].as_str() {
                Some("BONUS_ACTION") => Section::BonusActions,
                Some("REACTION") => Section::Reactions,
                Some("LEGENDARY_ACTION") => Section::Legendary,
                Some("LAIR_ACTION") => Section::Lair,
                _ => section,
            };
            sheet.add(
                section,
                &text(&entry["name"]),
                &usage(entry, section),
                prose(entry),
            );
        }
    }
    sheet
}

/// The fixtures of v1 hold lists and objects as JSON inside a string.
fn unpacked(record: &Value, key: &str) -> Option<Value> {
    serde_json::from_str(record[format!("{key}_json")].as_str()?).ok()
}

/// 5e-bits keeps the spells of 2024 out of the description.
fn with_spells(description: String, spells: &[Value]) -> String {
    let names: Vec<_> = spells.iter().map(text).collect();
    if is_mostly_named(&names, &description.to_lowercase()) {
        return description;
    }
    let mut lists = SpellLists::default();
    for spell in spells {
        let heading = match spell["usage"]["times"].as_u64() {
            Some(times) => format!("{times}/day each"),
            None => AT_WILL.to_owned(),
        };
        lists.add(&heading, at_level(&text(spell), spell["level"].as_u64()));
    }
    lists.after(&description)
}

/// 5e-bits lists alternatives. Armour and shields always count; a spell or a condition does not.
fn armour_class(value: &Value) -> String {
    let worn = items(value)
        .iter()
        .filter(|option| option["type"] != "spell" && option["type"] != "condition");
    let best = worn
        .filter_map(|option| text(&option["value"]).leading_number())
        .max();
    best.map_or_else(|| text(value), |best| best.to_string())
}

fn score(record: &Value, ability: Ability) -> &Value {
    let name = ability.name();
    (record["ability_scores"].get(name))
        .unwrap_or_else(|| first(record, &[name, &format!("ability_score_{name}")]))
}

fn save(record: &Value, ability: Ability) -> &Value {
    let (name, index) = (
        ability.name(),
        format!("saving-throw-{}", short_name(ability)),
    );
    let listed = items(&record["proficiencies"])
        .iter()
        .find(|entry| entry["proficiency"]["index"] == index);
    (listed
        .map(|entry| &entry["value"])
        .or(record["saving_throws"].get(name)))
    .unwrap_or_else(|| {
        first(
            record,
            &[&format!("{name}_save"), &format!("saving_throw_{name}")],
        )
    })
}

fn usage(entry: &Value, section: Section) -> String {
    let limit = first(entry, &["usage", "usage_limits"]);
    let limit = if limit.is_null() { entry } else { limit };
    let kind = text(first(limit, &["uses_type", "type"])).to_lowercase();
    let count = text(first(limit, &["times", "min_value", "param", "uses_param"]));
    let cost = first(entry, &["legendary_action_cost", "legendary_cost"]).as_u64();
    if kind.contains("rest") {
        "Recharges after a Short or Long Rest".to_owned()
    } else if kind.contains("day") {
        format!("{count}/Day")
    } else if kind.contains("recharge") {
        recharge(&count)
    } else {
        let cost = cost.filter(|&cost| cost > 1 && section == Section::Legendary);
        cost.map(|cost| format!("Costs {cost} Actions"))
            .unwrap_or_default()
    }
}

/// The description, with the structured numbers in front if it has none of its own.
fn prose(entry: &Value) -> String {
    let spells = items(&entry["spellcasting"]["spells"]);
    let mut description = text(first(entry, &["desc", "description"]));
    if !spells.is_empty() {
        description = with_spells(description, spells);
    }
    if description.contains(|c: char| c.is_ascii_digit()) {
        return description;
    }
    let attack = items(&entry["attacks"]).first().unwrap_or(entry);
    let damage = damage(attack).join(" plus ");
    let bonus = signed(first(attack, &["attack_bonus", "to_hit_mod"]));
    let (ability, dc) = (
        text(&entry["dc"]["dc_type"]),
        text(&entry["dc"]["dc_value"]),
    );
    let half = if entry["dc"]["success_type"] == "half" {
        ", or half as much on a success"
    } else {
        ""
    };
    match bonus {
        _ if damage.is_empty() => description,
        Some(bonus) => format!("Melee Weapon Attack: {bonus} to hit. Hit: {damage}. {description}"),
        None if dc.is_empty() => format!("{description} {damage}."),
        None => {
            format!("{description} It forces a DC {dc} {ability} saving throw, for {damage}{half}.")
        }
    }
    .trim()
    .to_owned()
}

fn damage(attack: &Value) -> Vec<String> {
    let part = |dice: String, bonus: &Value, kind: &Value| {
        let dice = dice + &signed(bonus).unwrap_or_default();
        let is_dice = dice.to_lowercase().contains('d') && !dice.starts_with(['d', 'D'])
            || dice.parse::<Dice>().is_ok_and(|dice| dice.min() > 0);
        is_dice.then(|| format!("{dice} {} damage", text(kind)).to_lowercase())
    };
    let listed = items(&attack["damage"]).iter().map(|damage| {
        // A choice, such as one hand or two, is its first option.
        let damage = damage["from"]["options"].get(0).unwrap_or(damage);
        part(
            text(&damage["damage_dice"]),
            &Value::Null,
            &damage["damage_type"],
        )
    });
    let columns = ["damage", "extra_damage"].map(|prefix| {
        let [dice, count, die, bonus, kind] = ["dice", "die_count", "die_type", "bonus", "type"]
            .map(|key| &attack[format!("{prefix}_{key}")]);
        part(text(dice) + &text(count) + &text(die), bonus, kind)
    });
    listed.chain(columns).flatten().collect()
}
