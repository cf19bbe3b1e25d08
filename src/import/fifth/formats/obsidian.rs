//! Obsidian's Fantasy Statblocks: YAML in a `statblock` fence or a note's front matter, or its JSON.

use std::collections::BTreeMap;

use serde_json::Value;

use super::values::{first, items, number, text};
use super::yaml;
use crate::compute::fight::Edition;
use crate::import::fifth::words::{Words, ability};
use crate::import::fifth::{
    Feature, Field, ImportError, MAX_BLOCKS, MAX_FILE_BYTES, Section, Sheet, catalogue,
    monster_text,
};

const LISTS: [(&str, Section); 7] = [
    ("traits", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::Legendary),
    ("mythic_actions", Section::Mythic),
    ("lair_actions", Section::Lair),
];
const OTHER_GAMES: [&str; 5] = [
    "pathfinder",
    "fate core",
    "13th age",
    "daggerheart",
    "bunkers",
];

/// The YAML of each creature, with the number of lines before it.
pub fn documents(source: &str) -> Vec<(usize, String)> {
    let mut documents = Vec::new();
    let has_key = |yaml: &str, key: &str| yaml.lines().any(|line| line.starts_with(key));
    let is_creature = |yaml: &str| {
        ["name:", "hp:", "stats:"]
            .iter()
            .all(|key| has_key(yaml, key))
    };
    if !source.has_any(&["statblock", "stats:"]) {
        return documents;
    }
    let front_matter = source.strip_prefix("---").map(|rest| rest.before("\n---"));
    documents.extend(
        front_matter
            .filter(|yaml| is_creature(yaml))
            .map(|yaml| (0, yaml.to_owned())),
    );
    let mut lines = source.lines().enumerate();
    while let Some((number, line)) = lines.next() {
        // In a callout, every line opens with the same marks.
        let fence = line.trim_start_matches(['>', ' ', '\t']);
        let margin = &line[..line.len() - fence.len()];
        if fence.starts_with_any(&["```", "~~~"])
            && fence.trim_matches(['`', '~', ' ']) == "statblock"
        {
            let inside = lines.by_ref().map(|(_, line)| {
                line.strip_prefix(margin)
                    .unwrap_or(line.trim_start_matches('>'))
            });
            let yaml: Vec<_> = inside
                .take_while(|line| !line.starts_with_any(&["```", "~~~"]))
                .collect();
            documents.push((number + 1, yaml.join("\n")));
        }
    }
    if documents.is_empty() && is_creature(source) {
        documents.push((0, source.to_owned()));
    }
    documents
}

pub fn sheets(documents: Vec<(usize, String)>) -> Result<Vec<Sheet>, ImportError> {
    if documents.len() > MAX_BLOCKS {
        return Err(ImportError::ManyBlocks(documents.len()));
    }
    let mut sheets: Vec<Sheet> = Vec::new();
    let mut room = MAX_FILE_BYTES;
    let mut places = BTreeMap::new();
    for (lines_before, document) in documents {
        let record = yaml::parse(&without_links(&document), lines_before)?;
        let base = text(
            items(first(&record, &["extends", "monster", "creature"]))
                .first()
                .unwrap_or(&Value::Null),
        );
        let earlier = places
            .get(&base.to_lowercase())
            .map(|&place: &usize| &sheets[place]);
        // A fence that only shows a creature of this note is not another creature.
        if earlier.is_some() && record.as_object().is_some_and(|keys| keys.len() == 1) {
            continue;
        }
        let mut sheet = sheet(&record);
        let base_sheet = earlier.cloned().or_else(|| of_the_srd(&base));
        // Copies could multiply a small file without end, so they count towards its size.
        let copied = base_sheet
            .as_ref()
            .map_or(0, |sheet| sheet.to_string().len());
        room = room.checked_sub(copied).ok_or(ImportError::LargeFile)?;
        match base_sheet {
            Some(base) => sheet = extended(base, sheet, &record),
            None if base.is_empty() || base == sheet.name => {}
            None => sheet.could_not_import(&format!("{base}, on which this monster is based")),
        }
        places.insert(sheet.name.to_lowercase(), sheets.len());
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// The plugin has SRD 5.1 built in.
fn of_the_srd(name: &str) -> Option<Sheet> {
    let entry = catalogue()
        .find(|entry| entry.edition == Edition::Of2014 && entry.name.eq_ignore_ascii_case(name))?;
    monster_text(entry.id)?.parse().ok()
}

/// `[[Note|words]]` as its words. The plugin does this too, since YAML takes it for a list.
fn without_links(yaml: &str) -> String {
    let mut pieces = yaml.split("[[");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .split_once("]]")
            .filter(|(link, _)| !link.contains(['\n', '[', ']']))
        {
            Some((link, rest)) => {
                kept.extend([link.rsplit(['|', '#']).next().unwrap_or(link), rest])
            }
            None => kept.extend(["[[", piece]),
        }
    }
    kept
}

/// A list replaces that of the base. `traits+` adds to it and `traits-` takes from it.
fn extended(mut base: Sheet, own: Sheet, record: &Value) -> Sheet {
    if !record["name"].is_null() {
        base.name = own.name;
    }
    if !own.kind.is_empty() {
        base.kind = format!("{} {}", own.kind, base.kind);
    }
    base.fields.extend(own.fields);
    base.unread.extend(own.unread);
    for (key, section) in LISTS {
        let removed: Vec<_> = items(&record[format!("{key}-")]).iter().map(text).collect();
        let is_gone = |old: &Feature| {
            !record[key].is_null()
                || removed.contains(&old.name)
                || own
                    .features
                    .iter()
                    .any(|new| (new.section, &new.name) == (section, &old.name))
        };
        base.features
            .retain(|old| old.section != section || !is_gone(old));
    }
    base.features.extend(own.features);
    base
}

pub fn sheet(record: &Value) -> Sheet {
    let kind = format!("{} {}", text(&record["size"]), text(&record["type"]));
    let mut sheet = Sheet::titled(&record["name"], &kind);
    sheet.extend(Field::ArmourClass, &text(&record["ac"]));
    sheet.set_hit_points(&record["hp"], &text(&record["hit_dice"]));
    sheet.set_speed(&record["speed"]);
    let save = |wanted| {
        let mut saves = items(&record["saves"])
            .iter()
            .filter_map(Value::as_object)
            .flatten();
        number(saves.find(|(name, _)| ability(name) == Some(wanted))?.1)
    };
    sheet.set_abilities(|ability| &record["stats"][ability as usize], save);
    if let Some(bonus) = number(first(record, &["initiative", "modifier"])) {
        sheet.extend(Field::Initiative, &format!("{bonus:+}"));
    }
    for (field, key) in [
        (Field::Vulnerabilities, "damage_vulnerabilities"),
        (Field::Resistances, "damage_resistances"),
        (Field::Immunities, "damage_immunities"),
        (Field::ConditionImmunities, "condition_immunities"),
        (Field::Challenge, "cr"),
    ] {
        sheet.extend(field, &text(&record[key]));
    }
    if record["saves"].is_string() {
        sheet.extend(Field::Saves, &text(&record["saves"]));
    }
    let layout = text(&record["layout"]);
    if layout.to_lowercase().has_any(&OTHER_GAMES) {
        sheet.could_not_import(&format!(
            "the rules of “{layout}”, which is not fifth edition"
        ));
    }
    sheet.introduce_legendary(&text(&record["legendary_description"]));
    for (key, section) in LISTS {
        for entry in items(&record[key])
            .iter()
            .chain(items(&record[format!("{key}+")]))
        {
            add(&mut sheet, section, entry);
        }
    }
    let lines: Vec<_> = items(&record["spells"])
        .iter()
        .flat_map(spell_lines)
        .collect();
    if !lines.is_empty() {
        sheet.add(Section::Traits, "Spellcasting", "", lines.join(" "));
    }
    sheet
}

/// An entry is a `name` and a `desc`, or a list of the two. It may hold more.
fn add(sheet: &mut Sheet, section: Section, entry: &Value) {
    match entry {
        Value::Array(pair) => sheet.add(
            section,
            &text(&entry[0]),
            "",
            pair.iter().skip(1).map(text).collect(),
        ),
        Value::Object(_) => sheet.add(section, &text(&entry["name"]), "", text(&entry["desc"])),
        _ => sheet.add(section, "", "", text(entry)),
    }
    (items(&entry["traits"]).iter()).for_each(|inner| add(sheet, section, inner));
}

/// A line with a colon in it is a map to YAML.
fn spell_lines(line: &Value) -> Vec<String> {
    let lines = match line.as_object() {
        Some(lists) => lists
            .iter()
            .map(|(heading, spells)| {
                format!(
                    "{}: {}",
                    text(&heading.as_str().into()),
                    text(spells).replace(';', ",")
                )
            })
            .collect(),
        None => vec![text(line)],
    };
    let close = |line: String| match line.trim_end() {
        "" => String::new(),
        line if line.ends_with(['.', ':']) => line.to_owned(),
        line if line.ends_with_any(&["prepared", "spells", "components"]) => format!("{line}:"),
        line => format!("{line}."),
    };
    lines.into_iter().map(close).collect()
}
