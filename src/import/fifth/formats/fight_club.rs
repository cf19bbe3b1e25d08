//! The XML compendiums of Fight Club 5e and Game Master 5e.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};
use serde_json::{Value, json};

use super::casting::{SpellLists, is_mostly_named, recharge, slot_heading, spell_level};
use super::values::{items, number, prose, short_name, size_by_initial, text};
use crate::import::fifth::words::Words;
use crate::import::fifth::{Field, ImportError, Section, Sheet};

/// The depth of `<text>` in `<action>` in `<monster>`. Anything deeper is only markup.
const MAX_DEPTH: usize = 3;

pub fn is_claimed_by(source: &str) -> bool {
    let head = &source[..source.floor_char_boundary(2_000)];
    head.trim_start().starts_with('<')
        && head.has_any(&["<?xml", "<compendium", "<campaign", "<monster>"])
}

pub fn sheets(source: &str) -> Result<Vec<Sheet>, ImportError> {
    let mut reader = Reader::from_str(source);
    reader.config_mut().allow_dangling_amp = true;
    let mut sheets = Vec::new();
    // The open elements of a monster: the children of each by name, and its text.
    let mut open: Vec<(Value, String)> = Vec::new();
    let (mut depth, mut monster_depth) = (0, 0);
    loop {
        let event = reader.read_event().map_err(|error| {
            let before = &source.as_bytes()[..source.len().min(reader.error_position() as usize)];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            ImportError::Damaged("XML", format!("{error} at line {line}"))
        })?;
        let mut say = |words: &str| {
            open.last_mut()
                .into_iter()
                .for_each(|(_, text)| text.push_str(words))
        };
        match event {
            Event::Start(tag) => {
                depth += 1;
                if open.is_empty() && ["monster", "npc"].contains(&tag.name().as_ref()) {
                    monster_depth = depth;
                } else if open.is_empty() || open.len() == MAX_DEPTH {
                    continue;
                }
                let category = tag.try_get_attribute("category").ok().flatten();
                let category = category.and_then(|it| {
                    Some(
                        it.normalized_value(XmlVersion::Implicit1_0)
                            .ok()?
                            .into_owned(),
                    )
                });
                open.push((
                    category.map_or(Value::Null, |it| json!({ "category": it })),
                    String::new(),
                ));
            }
            Event::End(tag) => {
                if !open.is_empty() && depth == monster_depth + open.len() - 1 {
                    let (children, words) = open.pop().unwrap_or_default();
                    let element = if children.is_null() {
                        words.into()
                    } else {
                        children
                    };
                    match open
                        .last_mut()
                        .map(|(parent, _)| &mut parent[tag.name().as_ref()])
                    {
                        None => sheets.push(sheet(&element)),
                        Some(Value::Array(namesakes)) => namesakes.push(element),
                        Some(absent) => *absent = json!([element]),
                    }
                }
                depth -= 1;
            }
            Event::Text(words) => say(&words),
            Event::CData(words) => say(&words),
            // Entities are read later, with those that the text itself may hold.
            Event::GeneralRef(name) => say(&format!("&{};", &*name)),
            Event::Eof if depth > 0 => return Err(ImportError::CutShort("XML")),
            Event::Eof if sheets.is_empty() => return Err(ImportError::NoMonsterElement),
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

fn sheet(monster: &Value) -> Sheet {
    let kind = format!(
        "{} {}",
        size_by_initial(&monster["size"]),
        text(&monster["type"])
    );
    let mut sheet = Sheet::titled(&monster["name"], &kind);
    sheet.set_abilities(|ability| &monster[short_name(ability)], |_| None);
    for (field, key) in [
        (Field::ArmourClass, "ac"),
        (Field::HitPoints, "hp"),
        (Field::Speed, "speed"),
        (Field::Saves, "save"),
        (Field::Vulnerabilities, "vulnerable"),
        (Field::Resistances, "resist"),
        (Field::Immunities, "immune"),
        (Field::ConditionImmunities, "conditionImmune"),
        (Field::Challenge, "cr"),
    ] {
        sheet.extend(field, &text(&monster[key]));
    }
    if let Some(bonus) = number(&monster["init"]) {
        sheet.extend(Field::Initiative, &format!("{bonus:+}"));
    }
    for (key, mut section) in [
        ("trait", Section::Traits),
        ("action", Section::Actions),
        ("bonus", Section::BonusActions),
        ("reaction", Section::Reactions),
        ("legendary", Section::Legendary),
    ] {
        for entry in items(&monster[key]) {
            let name = text(&entry["name"]);
            // The format has no other place for these, so each heads the entries after it.
            section = match name.before(" (") {
                "Lair Actions" if section >= Section::Legendary => Section::Lair,
                "Mythic Actions" if section >= Section::Legendary => Section::Mythic,
                "Regional Effects" if section >= Section::Legendary => Section::Description,
                _ => section,
            };
            let (name, section) = match name.replace(" (Bonus Action)", "") {
                bare if bare != name => (bare, Section::BonusActions),
                _ if ["Source", "Proficiency Bonus", "Treasure"].contains(&name.as_str()) => {
                    continue;
                }
                _ if entry["category"] == "lair" => (name, section.max(Section::Lair)),
                _ => (name, section),
            };
            sheet.add(
                section,
                &name,
                &usage(&text(&entry["recharge"])),
                words(entry),
            );
        }
    }
    add_spells(&mut sheet, monster);
    sheet
}

/// From `D5`, `3/DAY`, `SHORT` or `LONG`.
fn usage(code: &str) -> String {
    match code.to_uppercase().as_str() {
        "SHORT" => "Recharges after a Short or Long Rest".to_owned(),
        "LONG" => "1/Day".to_owned(),
        code => code.strip_prefix('D').map_or_else(
            || code.replace("DAY", "Day").replace("TURN", "Turn"),
            recharge,
        ),
    }
}

/// The text, or if that has no numbers the app's own roll: `name|bonus|dice`.
fn words(entry: &Value) -> String {
    let lines: Vec<_> = items(&entry["text"])
        .iter()
        .filter_map(Value::as_str)
        .collect();
    let words = prose(&lines.join("\n"));
    let roll: Vec<_> = entry["attack"][0]
        .as_str()
        .unwrap_or("")
        .split('|')
        .map(str::trim)
        .collect();
    match roll[..] {
        [_, bonus, dice] if !dice.is_empty() && !words.contains(char::is_numeric) => {
            prose(&match bonus.leading_number() {
                Some(bonus) => {
                    format!("Melee Weapon Attack: {bonus:+} to hit. Hit: {dice} damage. {words}")
                }
                None => format!("{words} It deals {dice} damage."),
            })
        }
        _ => words,
    }
}

/// `<spells>` has names without levels, and `<slots>` counts from level 1.
fn add_spells(sheet: &mut Sheet, monster: &Value) {
    let listed = text(&monster["spells"]);
    let mut spells: Vec<_> = listed
        .split([',', ';'])
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .collect();
    if is_mostly_named(&spells, &sheet.all_prose()) {
        return;
    }
    let slots: Vec<_> = text(&monster["slots"])
        .split(',')
        .map(|count| count.trim().parse().unwrap_or(0))
        .collect();
    let has_slots = slots.iter().any(|&count| count > 0);
    spells.sort_by_cached_key(|name| spell_level(name));
    let (mut lists, mut unplaced) = (SpellLists::default(), Vec::new());
    for name in spells {
        match spell_level(name).filter(|&level| level == 0 || has_slots) {
            Some(level) => {
                let slots = slots
                    .get((level as usize).wrapping_sub(1))
                    .copied()
                    .filter(|&count| count > 0);
                lists.add(&slot_heading(level, slots), name.to_owned());
            }
            None => unplaced.push(name),
        }
    }
    sheet.add_spells(&lists, "It casts these spells");
    if !unplaced.is_empty() {
        sheet.could_not_import(&format!("how often it can cast {}", unplaced.join(", ")));
    }
}
