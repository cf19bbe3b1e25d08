//! Filling in a sheet from another tool's values.

use serde_json::Value;

use super::casting::SpellLists;
use super::values::{first, number, short_name, text};
use crate::compute::fight::Ability;
use crate::import::fifth::features::{OPENERS, is_lore};
use crate::import::fifth::lines::{is_spell_heading, join};
use crate::import::fifth::sheet::{NOT_IMPORTED, legendary_uses};
use crate::import::fifth::title::is_kind;
use crate::import::fifth::words::{Words, is_title};
use crate::import::fifth::{Feature, Field, MAX_BLOCK_BYTES, Section, Sheet};

/// Twice as many features as a stat block may have.
pub const OVERFULL: usize = 200;

impl Sheet {
    pub(super) fn titled(name: &Value, kind: &str) -> Self {
        let name = Some(text(name)).filter(|name| name.contains(char::is_alphanumeric));
        // A line that does not open with a size or a type would be taken for the name.
        let kind = Some(kind.trim()).filter(|kind| is_kind(kind));
        Self {
            name: name.unwrap_or_else(|| "Unnamed".to_owned()),
            kind: kind.unwrap_or_default().to_owned(),
            ..Self::default()
        }
    }

    /// From a printed line, a list of its items, or a figure for each way of moving.
    pub(super) fn set_speed(&mut self, speed: &Value) {
        if !speed.is_object() {
            return self.extend(Field::Speed, &text(speed).replace(';', ","));
        }
        let hovers = first(speed, &["hover", "canHover"]) == true
            || text(&speed["fly"]["condition"]).contains("hover");
        // In 5etools, `true` means as fast as it walks.
        let figure = |way: &str| {
            // Some books shorten "burrow" to "bur.".
            let (_, feet) = speed
                .as_object()?
                .iter()
                .find(|(key, _)| key.starts_with(&way[..3]))?;
            number(feet.get("number").unwrap_or(feet))
        };
        self.set_speeds(
            |way| figure(if speed[way] == true { "walk" } else { way }),
            hovers,
        );
    }

    /// `feet` gives the speed for "walk", "fly" and so on.
    pub(super) fn set_speeds(&mut self, feet: impl Fn(&str) -> Option<i32>, hovers: bool) {
        let others = ["burrow", "climb", "fly", "swim"]
            .into_iter()
            .filter_map(|way| {
                let hover = if way == "fly" && hovers {
                    " (hover)"
                } else {
                    ""
                };
                Some(format!(
                    ", {way} {} ft.{hover}",
                    feet(way).filter(|&feet| feet > 0)?
                ))
            });
        let others: String = others.collect();
        if feet("walk").is_some() || !others.is_empty() {
            self.extend(
                Field::Speed,
                &format!("{} ft.{others}", feet("walk").unwrap_or(0)),
            );
        }
    }

    /// Every feature's words, in lower case.
    pub(super) fn all_prose(&self) -> String {
        self.features
            .iter()
            .map(|feature| feature.prose.to_lowercase())
            .collect()
    }

    /// Adds to the Spellcasting feature, or makes one that opens with `introduction`.
    pub(super) fn add_spells(&mut self, lists: &SpellLists, introduction: &str) {
        let casting = |feature: &&mut Feature| feature.name.contains("Spellcasting");
        match self.features.iter_mut().rfind(casting) {
            _ if lists.is_empty() => {}
            Some(feature) => feature.prose = lists.after(&feature.prose),
            None => self.add(
                Section::Traits,
                "Spellcasting",
                "",
                lists.after(introduction),
            ),
        }
    }

    /// It is past the limits of a stat block and will be refused, so the rest need not be read.
    pub(super) fn is_overfull(&self) -> bool {
        let is_overlong = |last: &Feature| last.prose.len() > MAX_BLOCK_BYTES;
        self.features.len() > OVERFULL || self.features.last().is_some_and(is_overlong)
    }

    /// Names a part of the file that has no place on the sheet.
    pub(super) fn could_not_import(&mut self, part: &str) {
        self.unread.push(format!("{NOT_IMPORTED}{part}"));
    }

    pub(super) fn set_hit_points(&mut self, average: &Value, dice: &str) {
        self.extend(Field::HitPoints, &text(average));
        if !dice.is_empty() && !average.is_null() {
            self.extend(
                Field::HitPoints,
                &format!("({})", dice.trim_matches(['(', ')'])),
            );
        }
    }

    pub(super) fn set_abilities<'a>(
        &mut self,
        score: impl Fn(Ability) -> &'a Value,
        save: impl Fn(Ability) -> Option<i32>,
    ) {
        let mut saves = Vec::new();
        for &ability in Ability::ALL {
            let (name, score) = (short_name(ability).to_uppercase(), text(score(ability)));
            if !score.is_empty() {
                self.extend(Field::Scores, &format!("{name} {score}"));
            }
            saves.extend(save(ability).map(|bonus| format!("{name} {bonus:+}")));
        }
        self.extend(Field::Saves, &saves.join(", "));
    }

    /// `usage` goes in brackets after the name, unless the name has its own.
    pub(super) fn add(&mut self, section: Section, name: &str, usage: &str, prose: String) {
        if self.is_overfull()
            || !prose.starts_with_any(&["Melee", "Ranged"]) && self.absorbs(section, name, &prose)
        {
            return;
        }
        let says_so = name
            .to_lowercase()
            .after("(")
            .is_some_and(|own| own.has_any(&["recharge", "/day", "costs", " rest"]));
        let name = match name.strip_suffix(')') {
            _ if usage.is_empty() || says_so => name.to_owned(),
            Some(open) => format!("{open}, {usage})"),
            None => format!("{name} ({usage})"),
        };
        self.features.push(Feature::new(section, &name, prose));
    }

    /// Takes in an entry that is no feature of its own. Converters make one of every paragraph,
    /// with its first sentence as the name.
    fn absorbs(&mut self, section: Section, name: &str, prose: &str) -> bool {
        let name = name.trim_end_matches(['.', ':', ' ']);
        let is_list = is_spell_heading(&format!("{name}:")) && !name.contains(':');
        if !(is_list || is_paragraph(name, prose) || name.starts_with("Legendary Action")) {
            return false;
        }
        let stop = if is_list { ':' } else { '.' };
        let whole = match name {
            "" => prose.to_owned(),
            _ => format!("{name}{stop} {prose}").trim_end().to_owned(),
        };
        let last = self
            .features
            .last_mut()
            .filter(|last| last.section == section);
        match last {
            None if (legendary_uses(&whole).is_some() || name.starts_with("Legendary Action"))
                && section == Section::Legendary =>
            {
                self.introduce_legendary(&whole)
            }
            _ if name.starts_with("Legendary Action") => return false,
            Some(_) if !is_list && is_lore(&whole) => {
                self.features
                    .push(Feature::new(Section::Description, "Description", whole));
            }
            Some(last) => {
                let stop = if last.prose.is_empty() || last.prose.ends_with(['.', ':']) {
                    ""
                } else {
                    "."
                };
                last.prose += stop;
                join(&mut last.prose, &whole);
            }
            None if whole.is_empty() => {}
            None => self.features.push(Feature::new(
                section,
                if is_list { "Spellcasting" } else { "Note" },
                whole,
            )),
        }
        true
    }
}

/// Whether a name is really a sentence, or the number of a row in a table.
fn is_paragraph(name: &str, prose: &str) -> bool {
    let words = name.before("(").trim();
    let first = words.before(" ").trim_end_matches(':');
    let is_row = first.chars().all(|c| c.is_ascii_digit() || c == '-');
    let lower_case = words.split(' ').filter(|word| !is_title(word)).count();
    let opens_sentence =
        OPENERS.contains(&&*first.to_lowercase()) || words.contains([':', '!']) || prose.is_empty();
    is_row && !name.starts_with('(') || lower_case >= if opens_sentence { 1 } else { 3 }
}
