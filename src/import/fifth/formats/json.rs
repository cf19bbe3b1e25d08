//! Finding the creatures in a JSON file, and which tool wrote each.

use std::collections::BTreeMap;

use serde_json::Value;

use super::values::text;
use super::{five_etools, foundry, improved_initiative, obsidian, open_data, tetra_cube};
use crate::import::fifth::words::Words;
use crate::import::fifth::{ImportError, MAX_BLOCKS, Sheet};

/// The JSON, without a Markdown fence or comments above it, if the source is JSON at all.
pub fn unwrapped(source: &str) -> Option<&str> {
    let mut json = source.trim().trim_end_matches('`');
    while json.starts_with_any(&["```", "//", "# "]) {
        json = json.after("\n")?.trim_start();
    }
    // Homebrewery's `{{` and a Markdown link's `[` open text that is not JSON.
    let mut signs = json.chars().filter(|c| !c.is_whitespace());
    let is_json = matches!(
        (signs.next(), signs.next()),
        (Some('{'), Some('"' | '}') | None) | (Some('['), Some('{' | '[' | ']' | '"') | None)
    );
    is_json.then_some(json)
}

/// Each creature in the file.
pub fn sheets(source: &str) -> Result<Vec<Sheet>, ImportError> {
    let mut records = Vec::new();
    // A stream, because a file may have one record on each line.
    for value in serde_json::Deserializer::from_str(source).into_iter() {
        let value = value.map_err(|error| match error.is_eof() {
            true => ImportError::CutShort("JSON"),
            false => ImportError::Damaged("JSON", error.to_string()),
        })?;
        collect(value, &mut records);
    }
    let character = records.iter().find_map(home_of_character);
    let mut records = join_rows(records);
    match records.len() {
        0 => return Err(character.map_or(ImportError::UnknownJson, ImportError::Character)),
        count if count > MAX_BLOCKS => return Err(ImportError::ManyBlocks(count)),
        _ => five_etools::resolve_copies(&mut records)?,
    }
    let read = |record: Value| Some(reader(&record)?(&record));
    Ok(records.into_iter().filter_map(read).collect())
}

fn reader(record: &Value) -> Option<fn(&Value) -> Sheet> {
    let has = |keys: &[&str]| keys.iter().any(|key| record.get(key).is_some());
    if has(&["HP", "AC"]) && has(&["Name"]) {
        Some(improved_initiative::sheet)
    } else if !has(&["name"]) {
        None
    } else if record["type"] == "npc" && foundry::system(record)["abilities"].is_object() {
        Some(foundry::sheet)
    } else if has(&["strPoints"]) {
        Some(tetra_cube::sheet)
    } else if record["stats"].is_array() && has(&["hp"]) {
        Some(obsidian::sheet)
    } else if has(&["hit_points", "armor_class"]) {
        Some(open_data::sheet)
    } else if has(&["hp", "cr"]) || has(&["_copy"]) && has(&["source"]) {
        Some(five_etools::sheet)
    } else {
        None
    }
}

/// The tool whose player character this is.
fn home_of_character(record: &Value) -> Option<&'static str> {
    if record["type"] == "character" && foundry::system(record)["abilities"].is_object() {
        return Some("Foundry");
    }
    (record["classes"].is_array() && record.get("baseHitPoints").is_some()).then_some("D&D Beyond")
}

/// Finds records under whatever wraps them: `results`, `monster`, or the keys of a backup.
fn collect(value: Value, records: &mut Vec<Value>) {
    match value {
        _ if reader(&value).is_some()
            || home_of_character(&value).is_some()
            || value["fields"].is_object() =>
        {
            records.push(value)
        }
        Value::Array(items) => items.into_iter().for_each(|item| collect(item, records)),
        Value::Object(fields) => {
            // 5etools keeps items, objects and vehicles beside its monsters.
            let is_brew = fields.contains_key("_meta") || fields.contains_key("monster");
            let wanted = fields
                .into_iter()
                .filter(|(key, _)| !is_brew || key == "monster");
            wanted.for_each(|(_, item)| collect(item, records));
        }
        // Improved Initiative's backup holds each creature as JSON inside a string.
        Value::String(text) if text.starts_with("{\"") => {
            records.extend(
                serde_json::from_str(&text)
                    .ok()
                    .filter(|record| reader(record).is_some()),
            );
        }
        _ => {}
    }
}

/// Open5e's fixtures keep creatures, traits, actions and attacks in rows that name their parent.
fn join_rows(records: Vec<Value>) -> Vec<Value> {
    let mut children: BTreeMap<String, Vec<(String, Value)>> = BTreeMap::new();
    let mut creatures = Vec::new();
    for mut record in records {
        let key = text(&record["pk"]);
        let fields = record
            .get_mut("fields")
            .filter(|fields| fields.is_object())
            .map(Value::take);
        match fields {
            Some(row) if row["parent"].is_string() => children
                .entry(text(&row["parent"]))
                .or_default()
                .push((key, row)),
            row => creatures.push((key, row.unwrap_or(record))),
        }
    }
    creatures.retain(|(_, creature)| reader(creature).is_some());
    for (key, creature) in &mut creatures {
        for (key, mut row) in children.remove(key).unwrap_or_default() {
            let is_action = row.get("action_type").or(row.get("uses_type")).is_some();
            let attacks = children.remove(&key).unwrap_or_default().into_iter();
            row["attacks"] = attacks.map(|(_, attack)| attack).collect();
            match &mut creature[if is_action { "actions" } else { "traits" }] {
                Value::Array(rows) => rows.push(row),
                absent => *absent = Value::Array(vec![row]),
            }
        }
    }
    creatures
        .into_iter()
        .map(|(_, creature)| creature)
        .collect()
}
