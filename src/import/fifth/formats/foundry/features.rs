//! An actor's items as traits, actions and spell lists.

use serde_json::Value;

use super::activity::activities;
use super::actor::Actor;
use super::enrichers::Item;
use super::system;
use crate::import::fifth::formats::casting::{AT_WILL, SpellLists, recharge, slot_heading};
use crate::import::fifth::formats::values::{first, items, number, text};
use crate::import::fifth::words::Words;
use crate::import::fifth::{Field, Section, Sheet};

/// Types of item that are part of the stat block only if they do something.
const GEAR: [&str; 10] = [
    "background",
    "backpack",
    "class",
    "consumable",
    "container",
    "equipment",
    "loot",
    "race",
    "subclass",
    "tool",
];

pub fn add(sheet: &mut Sheet, actor: &Actor) {
    for record in &actor.items {
        let system = system(record);
        let activities = activities(system);
        let item = Item {
            actor,
            system,
            activities: &activities,
        };
        let name = text(&record["name"]);
        if name == "Legendary Actions" && sheet.field(Field::LegendaryUses).is_empty() {
            sheet.introduce_legendary(&item.description());
        }
        let is_idle = GEAR.iter().any(|kind| record["type"] == *kind)
            && item.activity(None, &["attack", "save", "heal"]).is_none();
        if is_idle
            || sheet.is_overfull()
            || record["type"] == "spell"
            || name == "Legendary Actions"
        {
            continue;
        }
        let main = activities
            .iter()
            .find(|it| !text(&it["activation"]["type"]).is_empty())
            .unwrap_or(&Value::Null);
        let section = section(record, &name, main);
        let usage = match number(&main["activation"]["value"]) {
            Some(cost @ 2..) if section == Section::Legendary => format!("Costs {cost} Actions"),
            _ if name.starts_with("Legendary Resistance") => {
                number(&actor.system["resources"]["legres"]["max"])
                    .map_or(String::new(), |uses| format!("{uses}/Day"))
            }
            _ => {
                let own = activities.first().filter(|_| activities.len() == 1);
                usage(actor, system)
                    .or(own.and_then(|it| usage(actor, it)))
                    .unwrap_or_default()
            }
        };
        sheet.add(section, &name, &usage, words(&item));
    }
    add_spells(sheet, actor);
    if actor.items_left_off > 0 {
        sheet.could_not_import(&format!("its last {} items", actor.items_left_off));
    }
}

fn section(record: &Value, name: &str, activity: &Value) -> Section {
    match activity["activation"]["type"].as_str().unwrap_or("") {
        _ if name == "Regional Effects" => Section::Description,
        _ if name == "Lair Actions" => Section::Lair,
        _ if items(&system(record)["properties"])
            .iter()
            .any(|property| property == "trait") =>
        {
            Section::Traits
        }
        "action" => Section::Actions,
        "bonus" => Section::BonusActions,
        "legendary" => Section::Legendary,
        "mythic" => Section::Mythic,
        "lair" => Section::Lair,
        kind if kind.starts_with("reaction") => Section::Reactions,
        _ if record["type"] == "weapon" => Section::Actions,
        _ => Section::Traits,
    }
}

/// The limit on an item or an activity.
fn usage(actor: &Actor, holder: &Value) -> Option<String> {
    if let Some(least @ 1..) = number(&holder["recharge"]["value"]) {
        return Some(recharge(&least.to_string()));
    }
    let recovery = &holder["uses"]["recovery"][0];
    let period = text(recovery.get("period").unwrap_or(&holder["uses"]["per"]));
    if period == "recharge" {
        return Some(recharge(&text(&recovery["formula"])));
    }
    let uses = actor
        .figure(&holder["uses"]["max"])
        .filter(|&uses| uses > 0)?;
    Some(match period.as_str() {
        "sr" | "initiative" => format!("{uses}/Short Rest"),
        period if period.starts_with("turn") => format!("{uses}/Turn"),
        _ => format!("{uses}/Day"),
    })
}

/// The description, after the activity's own words if it leaves the numbers to the activity.
fn words(item: &Item) -> String {
    let description = item.description();
    let attack = item
        .activity(None, &["attack"])
        .filter(|_| !description.has_any(&["to hit", "Attack Roll:"]));
    let save = item
        .activity(None, &["save"])
        .filter(|_| !description.contains("DC"));
    let attack = attack.and_then(|attack| {
        let hit = attack
            .damage_words()
            .map_or(String::new(), |damage| format!(" Hit: {damage} damage."));
        Some(format!("{}.{hit}", attack.attack_words()?))
    });
    let rolls: Vec<_> = attack
        .into_iter()
        .chain(save.and_then(|save| save.save_words()))
        .collect();
    // A weapon from the list of equipment describes what it looks like.
    let has_rules =
        rolls.is_empty() || description.has_any(&["DC", "damage", "target", "creature"]);
    rolls
        .into_iter()
        .chain(has_rules.then_some(description))
        .collect::<Vec<_>>()
        .join(" ")
        .trim()
        .to_owned()
}

/// Spells that the actor has and no feature names.
fn add_spells(sheet: &mut Sheet, actor: &Actor) {
    let named = sheet.all_prose();
    let mut spells: Vec<_> = actor
        .items
        .iter()
        .filter(|item| item["type"] == "spell" && item["flags"]["dnd5e"]["cachedFor"].is_null())
        .collect();
    spells.sort_by_key(|spell| system(spell)["level"].as_u64());
    let mut lists = SpellLists::default();
    for record in spells {
        let (name, spell) = (text(&record["name"]), system(record));
        let level = spell["level"].as_u64().unwrap_or(0);
        let method = text(spell.get("method").unwrap_or(&spell["preparation"]["mode"]));
        let pool = if method == "pact" {
            "pact".to_owned()
        } else {
            format!("spell{level}")
        };
        let slots = first(&actor.system["spells"][pool], &["override", "max", "value"]).as_u64();
        let heading = match actor.figure(&spell["uses"]["max"]) {
            Some(uses @ 1..) => format!("{uses}/day each"),
            _ if ["atwill", "innate"].contains(&method.as_str()) => AT_WILL.to_owned(),
            _ => slot_heading(level, slots.filter(|&slots| slots > 0)),
        };
        if !named.contains(&name.to_lowercase()) {
            lists.add(&heading, name);
        }
    }
    let (dc, bonus) = (actor.spell_dc(), actor.proficiency + actor.spell_modifier());
    sheet.add_spells(
        &lists,
        &format!("It casts these spells (spell save DC {dc}, {bonus:+} to hit with spell attacks)"),
    );
}
