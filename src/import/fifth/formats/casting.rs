//! Spell lists, printed as the books print them.

/// Spells by heading, in the order in which the headings were first used.
#[derive(Default)]
pub struct SpellLists(Vec<(String, Vec<String>)>);

impl SpellLists {
    pub fn add(&mut self, heading: &str, spell: String) {
        match self.0.iter_mut().find(|(known, _)| known == heading) {
            Some((_, spells)) => spells.push(spell),
            None => self.0.push((heading.to_owned(), vec![spell])),
        }
    }

    /// A list of its own, since spells under one heading may share their uses.
    pub fn add_list(&mut self, heading: &str, spells: Vec<String>) {
        self.0
            .extend((!spells.is_empty()).then(|| (heading.to_owned(), spells)));
    }

    /// The lists, after the words that introduce them.
    pub fn after(&self, introduction: &str) -> String {
        let mut prose = introduction.trim().to_owned();
        if !self.0.is_empty() && prose.ends_with(char::is_alphanumeric) {
            prose.push(':');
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
        Some(level @ 2..) => format!("{spell} (level {level} version)"),
        _ => spell.to_owned(),
    }
}

pub fn recharge(least: &str) -> String {
    match least {
        "" | "6" => "Recharge 6".to_owned(),
        _ => format!("Recharge {least}-6"),
    }
}
