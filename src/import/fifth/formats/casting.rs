//! Spell lists, printed as the books print them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::import::fifth::words::Words;

/// The names of the SRDs' spells, with a line for each level from cantrips up.
const NAMES: &str = include_str!("../../../../data/fifth/spell-levels.txt");
/// More than any caster has. Later ones are not merged.
const MAX_HEADINGS: usize = 30;

static LEVELS: LazyLock<BTreeMap<&str, u64>> = LazyLock::new(|| {
    let spells =
        |(line, level): (&'static str, u64)| line.split(',').map(move |name| (name, level));
    NAMES.lines().zip(0..).flat_map(spells).collect()
});

/// Spells by heading, in the order in which the headings were first used.
#[derive(Default)]
pub struct SpellLists(Vec<(String, Vec<String>)>);

impl SpellLists {
    pub fn add(&mut self, heading: &str, spell: String) {
        match self
            .0
            .iter_mut()
            .take(MAX_HEADINGS)
            .find(|(known, _)| known == heading)
        {
            Some((_, spells)) => spells.push(spell),
            None => self.0.push((heading.to_owned(), vec![spell])),
        }
    }

    /// A list of its own, since spells under one heading may share their uses.
    pub fn add_list(&mut self, heading: &str, spells: Vec<String>) {
        self.0
            .extend((!spells.is_empty()).then(|| (heading.to_owned(), spells)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lists, after the words that introduce them.
    pub fn after(&self, introduction: &str) -> String {
        let mut prose = introduction.trim().to_owned();
        if !self.is_empty() && !prose.is_empty() && !prose.ends_with(['.', ':']) {
            prose.push(if prose.contains(':') { '.' } else { ':' });
        }
        for (heading, spells) in &self.0 {
            prose += &format!(" {heading}: {}.", spells.join(", "));
        }
        prose.trim_start().to_owned()
    }
}

pub const AT_WILL: &str = "At will";

pub fn ordinal(number: u64) -> String {
    let suffix = match number {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// The heading of a level's spells.
pub fn slot_heading(level: u64, slots: Option<u64>) -> String {
    match (level, slots) {
        (0, _) => "Cantrips (at will)".to_owned(),
        (_, Some(1)) => format!("{} level (1 slot)", ordinal(level)),
        (_, Some(slots)) => format!("{} level ({slots} slots)", ordinal(level)),
        (_, None) => format!("{} level", ordinal(level)),
    }
}

/// A warlock's, whose slots are all of the highest level.
pub fn pact_heading(lowest: u64, level: u64, slots: u64) -> String {
    format!(
        "{}-{1} level ({slots} {1}-level slots)",
        ordinal(lowest),
        ordinal(level)
    )
}

/// A spell that is cast at a level which may be above its own.
pub fn at_level(spell: &str, level: Option<u64>) -> String {
    match level {
        Some(level @ 2..) if spell_level(spell) != Some(level) => {
            format!("{spell} (level {level} version)")
        }
        _ => spell.to_owned(),
    }
}

pub fn recharge(least: &str) -> String {
    match least {
        "" | "6" => "Recharge 6".to_owned(),
        _ => format!("Recharge {least}-6"),
    }
}

/// The SRDs drop the maker's name from a spell such as "Someone's Acid Arrow".
pub fn spell_level(name: &str) -> Option<u64> {
    let name = name.before(" (").before(" [").to_lowercase();
    LEVELS
        .get(&*name)
        .or_else(|| LEVELS.get(name.after("'s ")?))
        .copied()
}

/// The spell in an id of Foundry's, which has its name without spaces, cut to ten letters.
pub fn spell_in_id(letters: &str) -> Option<&'static str> {
    let letters = letters.to_lowercase();
    LEVELS.keys().copied().find(|name| {
        let bare = name.replace(|c: char| !c.is_alphabetic(), "");
        bare == letters || letters.len() == 10 && bare.starts_with(&letters)
    })
}

/// Whether some prose, in lower case, already lists the spells that a file also keeps apart.
pub fn is_mostly_named(spells: &[impl AsRef<str>], prose: &str) -> bool {
    let spells = &spells[..spells.len().min(50)];
    let named = spells
        .iter()
        .filter(|spell| prose.contains(&spell.as_ref().to_lowercase()));
    2 * named.count() >= spells.len()
}
