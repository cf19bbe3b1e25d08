//! The `spellcasting` of a 5etools monster.

use serde_json::Value;

use super::{LISTS, entries, inner};
use crate::import::fifth::formats::casting::{
    AT_WILL, SpellLists, pact_heading, recharge, slot_heading,
};
use crate::import::fifth::formats::filling::OVERFULL;
use crate::import::fifth::formats::values::items;
use crate::import::fifth::words::{Words, title};
use crate::import::fifth::{Section, Sheet};

/// No fight or day lasts long enough to tell a week from a day.
const PERIODS: [(&str, &str); 6] = [
    ("daily", "day"),
    ("restLong", "day"),
    ("weekly", "day"),
    ("monthly", "day"),
    ("yearly", "day"),
    ("rest", "rest"),
];

fn names(spells: &Value) -> impl Iterator<Item = String> {
    items(spells).iter().map(|spell| inner(spell, &["entry"]))
}

pub fn add(sheet: &mut Sheet, casting: &Value) {
    // A hidden list repeats spells that the header names.
    let shown = |key: &str| match items(&casting["hidden"]).iter().any(|hidden| hidden == key) {
        true => &Value::Null,
        false => &casting[key],
    };
    let groups = |key| shown(key).as_object().into_iter().flatten();
    let mut lists = SpellLists::default();
    let mut list = |heading: &str, spells| lists.add_list(heading, names(spells).collect());
    list(AT_WILL, shown("constant"));
    list(AT_WILL, shown("will"));
    for (key, period) in PERIODS {
        for (uses, spells) in groups(key).rev() {
            match uses.strip_suffix('e') {
                Some(uses) => list(&format!("{uses}/{period} each"), spells),
                None => list(&format!("{uses}/{period}"), spells),
            }
        }
    }
    for (level, group) in groups("spells") {
        let (level, slots) = (level.parse().unwrap_or(0), group["slots"].as_u64());
        let heading = match group["lower"].as_u64().zip(slots) {
            Some((lowest, slots)) if lowest < level => pact_heading(lowest, level, slots),
            _ => slot_heading(level, slots),
        };
        list(&heading, &group["spells"]);
    }
    let place = LISTS.iter().find(|(key, _)| casting["displayAs"] == *key);
    let section = place.map_or(Section::Traits, |&(_, section)| section);
    let header = entries(&casting["headerEntries"]);
    let prose = format!(
        "{} {}",
        lists.after(&header),
        entries(&casting["footerEntries"])
    );
    sheet.add(
        section,
        &entries(&casting["name"]),
        "",
        prose.trim().to_owned(),
    );

    // A list's heading cannot state these limits, so each spell becomes an action.
    let numbers = (header.split('(').skip(1).map(|piece| piece.before(")")))
        .find(|inside| inside.has_any(&["DC", "to hit"]))
        .map_or_else(String::new, |inside| format!(" ({inside})"));
    for key in ["recharge", "legendary", "charges"] {
        for (count, spells) in groups(key).take(OVERFULL) {
            let count = count.trim_end_matches('e');
            let (section, usage) = match key {
                "recharge" => (section.max(Section::Actions), recharge(count)),
                "legendary" if count == "1" => (Section::Legendary, String::new()),
                "legendary" => (Section::Legendary, format!("Costs {count} Actions")),
                _ => (
                    section.max(Section::Actions),
                    format!("Costs {count} Charges"),
                ),
            };
            let spells: Vec<_> = names(spells).collect();
            let name = match &spells[..] {
                [spell] => title(spell.before(" (")),
                _ => "Spells".to_owned(),
            };
            sheet.add(
                section,
                &name,
                &usage,
                format!("It casts {}{numbers}.", spells.join(" or ")),
            );
        }
    }
}
