//! A stat block as words: what every format is read into.

use std::collections::BTreeMap;
use std::fmt;

use super::words::{Words, is_title, title};
use super::{ImportError, MAX_BLOCK_BYTES, header, prose};
use crate::compute::fight::StatBlock;

/// A stat block before its prose is interpreted. It prints as text that parses back to itself.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    /// Size, type and alignment: "Large giant, chaotic evil".
    pub kind: String,
    pub fields: BTreeMap<Field, String>,
    pub features: Vec<Feature>,
    /// Lines that are neither a field nor part of a feature.
    pub unread: Vec<String>,
}

/// A line of the header, in printed order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    ArmourClass,
    HitPoints,
    Speed,
    Initiative,
    /// The six scores, with any modifiers and saves, in the order that they were written.
    Scores,
    Saves,
    Skills,
    Vulnerabilities,
    Resistances,
    Immunities,
    ConditionImmunities,
    Gear,
    Senses,
    Languages,
    Challenge,
    Level,
    Proficiency,
    LegendaryUses,
    /// For a block whose wording does not show it.
    Edition,
}

/// Each field's labels. The first is the one printed.
pub(super) const LABELS: [(Field, &[&str]); 19] = [
    (Field::ArmourClass, &["Armor Class", "Armour Class", "AC"]),
    (Field::HitPoints, &["Hit Points", "HP"]),
    (Field::Speed, &["Speed"]),
    (Field::Initiative, &["Initiative"]),
    (Field::Scores, &["Ability Scores"]),
    (Field::Saves, &["Saving Throws", "Saves"]),
    (Field::Skills, &["Skills"]),
    (
        Field::Vulnerabilities,
        &[
            "Damage Vulnerabilities",
            "Damage Vulnerability",
            "Vulnerabilities",
            "Vulnerable",
        ],
    ),
    (
        Field::Resistances,
        &[
            "Damage Resistances",
            "Damage Resistance",
            "Resistances",
            "Resistant",
        ],
    ),
    (
        Field::Immunities,
        &[
            "Damage Immunities",
            "Damage Immunity",
            "Immunities",
            "Immune",
        ],
    ),
    (
        Field::ConditionImmunities,
        &["Condition Immunities", "Condition Immunity"],
    ),
    (Field::Gear, &["Gear"]),
    (Field::Senses, &["Senses"]),
    (Field::Languages, &["Languages"]),
    (Field::Challenge, &["Challenge", "CR"]),
    (Field::Level, &["Level"]),
    (
        Field::Proficiency,
        &["Proficiency Bonus", "Proficiency", "PB"],
    ),
    (Field::LegendaryUses, &["Legendary Action Uses"]),
    (Field::Edition, &["Edition"]),
];

/// Opens a line that names what an importer could not bring from a file.
pub(super) const NOT_IMPORTED: &str = "Not imported: ";

impl Field {
    /// Long enough to wrap on to another line.
    pub(super) fn is_list(self) -> bool {
        self == Self::Speed || (Self::Saves..=Self::Languages).contains(&self)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(LABELS[*self as usize].1[0])
    }
}

/// A trait or an action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feature {
    pub section: Section,
    /// With any limit on its use: "Fire Breath (Recharge 5-6)".
    pub name: String,
    pub prose: String,
}

impl Feature {
    /// Puts the name in a form that is recognised again when the sheet is printed and read.
    pub(super) fn new(section: Section, name: &str, prose: String) -> Self {
        let (plus, name) = split_plus(name);
        let name = name.trim_start_matches(|c: char| !c.is_alphabetic());
        let (words, usage) = name.split_at(name.find('(').unwrap_or(name.len()));
        let words = words.replace(['.', ':', '!'], "");
        let words = if is_title(&words) {
            words
        } else {
            title(&words)
        };
        let name = format!("{plus}{words}{}", balanced(usage));
        let name = if name.is_empty() {
            "Unnamed".to_owned()
        } else {
            name
        };
        Self {
            section,
            name,
            prose,
        }
    }
}

/// The "+1 " of "+1 Longsword", and the rest.
pub(super) fn split_plus(name: &str) -> (&str, &str) {
    match name.as_bytes() {
        [b'+', b'1'..=b'9', b' ', b'A'..=b'Z', ..] => name.split_at(3),
        _ => ("", name),
    }
}

/// A name's brackets, closed, and with no stop outside them that would end the name early.
fn balanced(usage: &str) -> String {
    let mut depth = 0;
    let mut kept = String::new();
    for c in usage.trim_end_matches(['.', ':', ',', ' ']).chars() {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' | '.' | ':' | '!' if depth == 0 => continue,
            _ => {}
        }
        kept.push(c);
    }
    kept + &")".repeat(depth)
}

/// The number in "can take 3 legendary actions", "has one legendary action" or "Uses: 3".
pub(super) fn legendary_uses(introduction: &str) -> Option<u32> {
    let text = introduction.to_lowercase();
    // "Only one legendary action option can be used at a time" is not the number.
    let text = text
        .replace("only one legendary action option", "")
        .replace("only one legendary action can", "");
    let listed = text.number_after("uses:").or(text.number_after("actions:"));
    (listed.map(i32::unsigned_abs))
        .or(text.count_before(" legendary action"))
        .or(["/round", "/turn", " per round"]
            .iter()
            .find_map(|unit| text.count_before(unit)))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    Mythic,
    Lair,
    Description,
}

pub(super) const HEADINGS: [(Section, &str); 8] = [
    (Section::Traits, "Traits"),
    (Section::Actions, "Actions"),
    (Section::BonusActions, "Bonus Actions"),
    (Section::Reactions, "Reactions"),
    (Section::Legendary, "Legendary Actions"),
    (Section::Mythic, "Mythic Actions"),
    (Section::Lair, "Lair Actions"),
    (Section::Description, "Description"),
];

impl Sheet {
    /// A field's text, which is empty if the field is absent.
    pub fn field(&self, field: Field) -> &str {
        self.fields.get(&field).map_or("", String::as_str)
    }

    /// Adds to a field's text.
    pub(super) fn extend(&mut self, field: Field, text: &str) {
        if !text.is_empty() {
            let value = self.fields.entry(field).or_default();
            value.extend((!value.is_empty()).then_some(' '));
            value.push_str(text);
        }
    }

    /// Takes the number of legendary actions from the words above them, if they give it. A
    /// sentence that puts a proviso on them is kept, as unread.
    pub(super) fn introduce_legendary(&mut self, introduction: &str) {
        const PROVISOS: [&str; 9] = [
            " but ",
            " while ",
            " if ",
            " when ",
            " unless ",
            " per day",
            "/day",
            " for each ",
            " per player",
        ];
        for sentence in introduction.split_inclusive('.') {
            // No incapacitated or surprised creature takes any.
            let words = format!(" {}", sentence.to_lowercase())
                .replace("while incapacitated", "")
                .replace("while surprised", "");
            if words.contains("legendary") && words.has_any(&PROVISOS) {
                self.unread
                    .push(format!("{NOT_IMPORTED}{}", sentence.trim()));
            }
        }
        if let Some(uses) = legendary_uses(introduction) {
            self.fields.insert(Field::LegendaryUses, uses.to_string());
        }
    }

    /// The creature as the engine sees it. What it cannot model is in the block's `left_out`.
    pub fn stat_block(&self) -> Result<StatBlock, ImportError> {
        Ok(self.reading()?.block)
    }

    /// The block, and what became of each sentence.
    pub fn reading(&self) -> Result<prose::Reading, ImportError> {
        let features = self.features.iter().map(|f| f.name.len() + f.prose.len());
        let header = self.fields.values().chain(&self.unread).map(String::len);
        if features.chain(header).sum::<usize>() + self.name.len() > MAX_BLOCK_BYTES {
            return Err(ImportError::LongBlock);
        }
        let (block, scores) = header::read(self)?;
        prose::read(self, block, scores)
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.name)?;
        if !self.kind.is_empty() {
            writeln!(f, "{}", self.kind)?;
        }
        for (field, value) in &self.fields {
            match field {
                Field::Scores => writeln!(f, "{value}")?,
                _ => writeln!(f, "{field} {value}")?,
            }
        }
        for line in &self.unread {
            writeln!(f, "\n{line}")?;
        }
        for (section, heading) in HEADINGS {
            let features = self.features.iter().filter(|f| f.section == section);
            for (index, Feature { name, prose, .. }) in features.enumerate() {
                if index == 0 {
                    writeln!(f, "\n{heading}")?;
                }
                let stop = if prose.ends_with('.') { "" } else { "." };
                writeln!(f, "{name}. {prose}{stop}")?;
            }
        }
        Ok(())
    }
}
