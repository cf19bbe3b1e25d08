//! `_copy`: a monster that is another in the same file, with the changes in its `_mod`.

use std::collections::BTreeMap;

use regex_lite::{Regex, RegexBuilder};
use serde_json::{Value, json};

use crate::import::fifth::formats::values::{items, number, text};
use crate::import::fifth::words::Words;
use crate::import::fifth::{ImportError, MAX_BLOCK_BYTES, MAX_FILE_BYTES};

/// The key under which a resolved copy lists the changes that could not be made.
pub const UNAPPLIED: &str = "_unapplied";
/// The longest chain of copies of copies.
const MAX_DEPTH: usize = 10;
const MAX_CHANGES: usize = 100;
/// What `*` stands for.
const PROSE_KEYS: [&str; 8] = [
    "action",
    "bonus",
    "reaction",
    "trait",
    "legendary",
    "mythic",
    "variant",
    "spellcasting",
];

fn identity(record: &Value) -> (String, String) {
    (
        text(&record["name"]).to_lowercase(),
        text(&record["source"]).to_lowercase(),
    )
}

/// Fills in each copy whose original is here. The others keep their `_copy`.
pub fn resolve(records: &mut [Value]) -> Result<(), ImportError> {
    let is_copy = |record: &Value| record["_copy"].is_object();
    if !records.iter().any(is_copy) {
        return Ok(());
    }
    let places: BTreeMap<_, _> = records.iter().map(identity).zip(0..).collect();
    // Copies could multiply a small file without end, so each copy and change counts towards its size.
    let mut room = MAX_FILE_BYTES;
    for index in (0..MAX_DEPTH).flat_map({
        let count = records.len();
        move |_| 0..count
    }) {
        let original = (is_copy(&records[index])
            .then(|| places.get(&identity(&records[index]["_copy"]))))
        .flatten()
        .map(|&place: &usize| &records[place])
        .filter(|original| !is_copy(original));
        if let Some(original) = original {
            let merged = merge(original.clone(), records[index].take(), &mut room);
            records[index] = merged.ok_or(ImportError::LargeFile)?;
        }
    }
    Ok(())
}

fn merge(mut merged: Value, mut own: Value, room: &mut usize) -> Option<Value> {
    let copy = own.as_object_mut()?.remove("_copy")?;
    merged.as_object_mut()?.append(own.as_object_mut()?);
    let templates = items(&copy["_templates"])
        .iter()
        .chain(items(&copy["_trait"]));
    let mut unapplied = items(&merged[UNAPPLIED]).to_vec();
    unapplied.extend(templates.map(|template| json!(format!("the template {}", text(template)))));
    let mut changes: Vec<_> = copy["_mod"].as_object().into_iter().flatten().collect();
    changes.sort_by_key(|(key, _)| ["_", "*"].iter().position(|last| last == key));
    let changes = changes
        .into_iter()
        .flat_map(|(key, list)| items(list).iter().map(move |change| (key, change)));
    for (index, (key, change)) in changes.enumerate() {
        *room = room.checked_sub(merged.to_string().len())?;
        let done = match key.as_str() {
            _ if index >= MAX_CHANGES => None,
            "_" => change_monster(&mut merged, change),
            "*" => PROSE_KEYS
                .iter()
                .try_for_each(|key| change_part(&mut merged[key], change)),
            _ => change_part(&mut merged[key], change),
        };
        if done.is_none() {
            unapplied.push(json!(format!(
                "the change {} to {key}",
                text(&change["mode"])
            )));
        }
    }
    merged[UNAPPLIED] = unapplied.into();
    *room = room.checked_sub(merged.to_string().len())?;
    Some(merged)
}

fn pattern(source: &Value, flags: &Value) -> Option<Regex> {
    let mut builder = RegexBuilder::new(source.as_str()?);
    builder
        .case_insensitive(text(flags).contains('i'))
        .size_limit(20_000)
        .build()
        .ok()
}

/// Calls `edit` on every string, but on names only if they are asked for.
fn edit_strings(value: &mut Value, names: bool, edit: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) if text.len() <= MAX_BLOCK_BYTES => edit(text),
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| edit_strings(item, names, edit)),
        Value::Object(fields) => (fields.iter_mut())
            .filter(|(key, _)| {
                !["type", "displayAs", "hidden"].contains(&key.as_str())
                    && (names || *key != "name")
            })
            .for_each(|(_, item)| edit_strings(item, names, edit)),
        _ => {}
    }
}

/// Replaces matches outside tags, so that renaming "the mage" spares `{@spell mage armor}`.
fn replace_text(text: &mut String, pattern: &Regex, with: &str, inside_tags: bool) {
    let mut result = String::new();
    let (mut done, mut seen, mut in_tag) = (0, 0, false);
    for found in pattern.captures_iter(text) {
        let Some(whole) = found.get(0) else { continue };
        let before = &text[..whole.start()];
        let passed = &before[std::mem::replace(&mut seen, whole.start())..];
        in_tag = passed
            .rfind(['{', '}'])
            .map_or(in_tag, |at| passed[at..].starts_with('{'));
        if result.len() <= MAX_BLOCK_BYTES && (inside_tags || !in_tag) {
            result += &before[done..];
            found.expand(with, &mut result);
            done = whole.end();
        }
    }
    *text = result + &text[done..];
}

/// `None` if the change is unknown, or what it names is not there.
fn change_part(part: &mut Value, change: &Value) -> Option<()> {
    let mode = change.as_str().or(change["mode"].as_str())?;
    match mode {
        "remove" => *part = Value::Null,
        "replaceTxt" | "replaceName" => {
            let pattern = pattern(&change["replace"], &change["flags"])?;
            // JavaScript's `$1st` is group 1 and then "st".
            let with = change["with"].as_str().filter(|with| with.len() < 500)?;
            let with = (1..10).fold(with.replace("$&", "${0}"), |with, group| {
                with.replace(&format!("${group}"), &format!("${{{group}}}"))
            });
            let edit = &mut |text: &mut String| {
                replace_text(text, &pattern, &with, change["tagInsensitive"] == true)
            };
            if mode == "replaceName" {
                let names = part
                    .as_array_mut()
                    .into_iter()
                    .flatten()
                    .filter_map(|item| item.get_mut("name"));
                names.for_each(|name| edit_strings(name, true, edit));
            } else {
                edit_strings(
                    part,
                    items(&change["props"]).iter().any(|prop| prop == "name"),
                    edit,
                );
            }
        }
        "scalarAddHit" | "scalarAddDc" => {
            let tag = if mode == "scalarAddHit" {
                "{@hit "
            } else {
                "{@dc "
            };
            let step = number(&change["scalar"])?;
            edit_strings(part, false, &mut |text| *text = shifted(text, tag, step));
        }
        "scalarAddProp" | "scalarMultProp" => {
            let scalar = change["scalar"].as_f64()?;
            for (key, value) in part.as_object_mut().into_iter().flatten() {
                if let Some(old) =
                    number(value).filter(|_| change["prop"] == "*" || change["prop"] == **key)
                {
                    let old = f64::from(old);
                    *value = json!(
                        (if mode == "scalarAddProp" {
                            old + scalar
                        } else {
                            old * scalar
                        })
                        .floor()
                    );
                }
            }
        }
        "setProp" => set(part, change)?,
        _ => {
            let mut list = items(part).to_vec();
            change_list(&mut list, mode, change)?;
            *part = list.into();
        }
    }
    Some(())
}

fn shifted(text: &str, tag: &str, step: i32) -> String {
    let mut pieces = text.split(tag);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || "+-".contains(c));
        result += &match piece.leading_number() {
            Some(old) => format!("{tag}{}{rest}", old + step),
            None => format!("{tag}{piece}"),
        };
    }
    result
}

fn set(mut target: &mut Value, change: &Value) -> Option<()> {
    for key in change["prop"]
        .as_str()
        .into_iter()
        .flat_map(|path| path.split('.'))
        .take(MAX_DEPTH)
    {
        target = match target {
            Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?)?,
            Value::Object(_) | Value::Null => &mut target[key],
            _ => return None,
        };
    }
    *target = change["value"].clone();
    Some(())
}

fn change_list(list: &mut Vec<Value>, mode: &str, change: &Value) -> Option<()> {
    let new = items(&change["items"]).to_vec();
    let find = |list: &[Value], wanted: &Value| {
        let pattern = pattern(&wanted["regex"], &wanted["flags"]);
        let matches = |item: &Value| {
            let name = item.get("name").unwrap_or(item);
            name == wanted
                || pattern
                    .as_ref()
                    .zip(name.as_str())
                    .is_some_and(|(pattern, name)| pattern.is_match(name))
        };
        let index = wanted["index"].as_u64().map(|index| index as usize);
        index
            .filter(|&index| index < list.len())
            .or(list.iter().position(matches))
    };
    let end = list.len();
    let span = match mode {
        "prependArr" => 0..0,
        "appendArr" | "appendIfNotExistsArr" => end..end,
        "insertArr" => {
            let at = change["index"]
                .as_u64()
                .map_or(end, |at| end.min(at as usize));
            at..at
        }
        "replaceArr" => find(list, &change["replace"]).map(|at| at..at + 1)?,
        "replaceOrAppendArr" => find(list, &change["replace"]).map_or(end..end, |at| at..at + 1),
        "removeArr" => {
            for unwanted in items(&change["names"]).iter().chain(&new) {
                if let Some(at) = find(list, unwanted) {
                    list.remove(at);
                }
            }
            return Some(());
        }
        "renameArr" => {
            return items(&change["renames"]).iter().try_for_each(|rename| {
                let at = find(list, &rename["rename"])?;
                *list[at].get_mut("name")? = rename["with"].clone();
                Some(())
            });
        }
        _ => return None,
    };
    let is_wanted = |item: &Value| mode != "appendIfNotExistsArr" || !list.contains(item);
    let new: Vec<_> = new.into_iter().filter(is_wanted).collect();
    list.splice(span, new);
    Some(())
}

/// A change under the key `_`.
fn change_monster(monster: &mut Value, change: &Value) -> Option<()> {
    match change["mode"].as_str()? {
        "addSenses" | "addSkills" | "addAllSkills" | "scalarMultXp" => Some(()),
        "setProp" if change["prop"].is_string() => set(monster, change),
        mode @ ("addSpells" | "replaceSpells" | "removeSpells") => {
            let casting = monster["spellcasting"].get_mut(0)?;
            let mut lists = change.as_object()?.iter().filter(|(key, _)| *key != "mode");
            lists.try_for_each(|(key, given)| change_spells(entry(casting, key)?, mode, given))
        }
        _ => None,
    }
}

fn entry<'a>(holder: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    (holder.is_object() || holder.is_null()).then(|| &mut holder[key])
}

/// `given` has the shape of the spellcasting, down to its lists of spells.
fn change_spells(held: &mut Value, mode: &str, given: &Value) -> Option<()> {
    match given {
        Value::Object(fields) => fields
            .iter()
            .try_for_each(|(key, given)| change_spells(entry(held, key)?, mode, given)),
        Value::Array(spells) => {
            // A level's list is under `spells`, beside its slots.
            let held = if held.is_object() {
                &mut held["spells"]
            } else {
                held
            };
            let mut list = items(held).to_vec();
            for spell in spells {
                match mode {
                    "addSpells" => list.push(spell.clone()),
                    "removeSpells" => list.retain(|old| old != spell),
                    _ => {
                        let at = list.iter().position(|old| *old == spell["replace"])?;
                        list.splice(at..=at, items(&spell["with"]).to_vec());
                    }
                }
            }
            *held = list.into();
            Some(())
        }
        _ => {
            *held = given.clone();
            Some(())
        }
    }
}
