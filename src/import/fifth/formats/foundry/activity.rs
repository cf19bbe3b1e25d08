//! An item's activities: its attacks, saves and damage, as numbers and in the books' words.

use serde_json::{Value, json};

use super::actor::{Actor, formula_text};
use crate::compute::fight::Ability::{Dexterity, Strength};
use crate::import::fifth::formats::values::{first, items, number, text, with_average};
use crate::import::fifth::words::{ability, title};

/// More than any real item has, and few enough to go through for each link in its description.
const MAX_ACTIVITIES: usize = 50;
const MAX_PARTS: usize = 20;

/// The activities of an item's `system`, in order. Before version 4 of dnd5e, the item was its
/// own one activity.
pub fn activities(item: &Value) -> Vec<Value> {
    if let Some(activities) = item["activities"].as_object() {
        let mut activities: Vec<_> = activities.values().take(MAX_ACTIVITIES).cloned().collect();
        activities.sort_by_key(|it| {
            (
                it["sort"].as_i64().unwrap_or(0),
                it["type"] != "attack",
                it["type"] != "save",
            )
        });
        return activities;
    }
    let action = text(&item["actionType"]);
    let parts: Vec<_> = (items(&item["damage"]["parts"]).iter())
        .map(|part| json!({"custom": {"enabled": true, "formula": part[0]}, "types": [part[1]]}))
        .collect();
    let scaling = match item["save"]["scaling"].as_str() {
        Some("spell") => "spellcasting",
        Some("flat") | None => "",
        Some(ability) => ability,
    };
    vec![json!({
        "type": if action.ends_with("ak") { "attack" } else { &action },
        "activation": {"type": item["activation"]["type"], "value": item["activation"]["cost"]},
        "attack": {
            "ability": item["ability"],
            "bonus": item.get("attackBonus").unwrap_or(&item["attack"]["bonus"]),
            "flat": item["attack"]["flat"],
            "type": {
                "value": if action.starts_with('r') { "ranged" } else { "melee" },
                "classification": if action.ends_with("sak") { "spell" } else { "weapon" },
            },
        },
        "damage": {"parts": parts, "onSave": "half"},
        "save": {"ability": item["save"]["ability"], "dc": {"calculation": scaling, "formula": item["save"]["dc"]}},
        "target": {"template": {"type": item["target"]["type"], "size": item["target"]["value"]}},
    })]
}

#[derive(Clone, Copy)]
pub struct Activity<'a> {
    pub actor: &'a Actor<'a>,
    /// The `system` of its item.
    pub item: &'a Value,
    pub data: &'a Value,
}

impl Activity<'_> {
    fn has_property(&self, key: &str) -> bool {
        let properties = &self.item["properties"];
        properties[key] == true || items(properties).iter().any(|property| property == key)
    }

    fn is_spell(&self) -> bool {
        self.data["attack"]["type"]["classification"] == "spell"
    }

    fn weapon_type(&self) -> String {
        text(
            self.item
                .get("weaponType")
                .unwrap_or(&self.item["type"]["value"]),
        )
    }

    fn is_ranged(&self) -> bool {
        let range = &self.item["range"];
        match self.data["attack"]["type"]["value"].as_str() {
            Some("ranged") => true,
            Some("melee") => false,
            _ if self.weapon_type() == "natural" => {
                number(&range["value"]) > Some(15) && number(&range["reach"]).is_none()
            }
            _ => self.weapon_type().ends_with('R'),
        }
    }

    /// What `@mod` stands for.
    pub fn modifier(&self) -> i32 {
        let of = |ability| self.actor.modifier(ability);
        let named = match self.data["type"].as_str() {
            Some("attack") => text(&self.data["attack"]["ability"]),
            _ => text(&self.data["save"]["dc"]["calculation"]),
        };
        let weapon = self.weapon_type();
        let is_made = weapon.ends_with(['M', 'R']) && !self.has_property("fin");
        match ability(&named) {
            Some(ability) => of(ability),
            None if named == "none" => 0,
            None if named == "spellcasting" || self.is_spell() => self.actor.spell_modifier(),
            None if is_made => of(if weapon.ends_with('R') {
                Dexterity
            } else {
                Strength
            }),
            None => of(Strength).max(of(Dexterity)),
        }
    }

    fn magical_bonus(&self) -> i32 {
        number(&self.item["magicalBonus"]).unwrap_or(0)
    }

    /// What the actor adds to the `attack` or `damage` of all attacks of this kind.
    fn general_bonus(&self, roll: &str) -> String {
        let kind = format!(
            "{}{}ak",
            if self.is_ranged() { 'r' } else { 'm' },
            if self.is_spell() { 's' } else { 'w' }
        );
        formula_text(&self.actor.system["bonuses"][kind][roll])
    }

    pub fn attack_bonus(&self) -> Option<i32> {
        let attack = &self.data["attack"];
        let own = self.actor.figure_with(&attack["bonus"], self.modifier())?;
        if attack["flat"] == true {
            return Some(own);
        }
        let is_proficient = self.item["proficient"] != 0 && self.item["proficient"] != false;
        let general = self.actor.figure(&self.general_bonus("attack").into())?;
        Some(
            own + general
                + self.modifier()
                + self.magical_bonus()
                + i32::from(is_proficient) * self.actor.proficiency,
        )
    }

    /// "Melee Attack Roll: +7, reach 10 ft", in the wording of the actor's edition.
    pub fn attack_words(&self) -> Option<String> {
        let range = if self.data["range"]["override"] == true || self.item["range"].is_null() {
            &self.data["range"]
        } else {
            &self.item["range"]
        };
        let feet = |key| number(&range[key]).filter(|&feet| feet > 0);
        let far = feet("value").map(|near| {
            feet("long").map_or(format!("range {near} ft"), |far| {
                format!("range {near}/{far} ft")
            })
        });
        let is_thrown = self.has_property("thr")
            || feet("long").is_some()
            || feet("value").is_some_and(|range| feet("reach").is_some_and(|reach| range > reach));
        let usual = if self.has_property("rch") { 10 } else { 5 };
        let reach = feet("reach")
            .or(feet("value").filter(|_| !is_thrown))
            .unwrap_or(usual);
        let (kind, distance) = match far {
            Some(far) if self.is_ranged() && feet("reach").is_none() => {
                ("Ranged", format!(", {far}"))
            }
            None if self.is_ranged() => ("Ranged", String::new()),
            Some(far) if is_thrown => ("Melee or Ranged", format!(", reach {reach} ft. or {far}")),
            _ => ("Melee", format!(", reach {reach} ft")),
        };
        let bonus = self.attack_bonus()?;
        Some(match (self.actor.rules, self.is_spell()) {
            (Some("2024"), _) => format!("{kind} Attack Roll: {bonus:+}{distance}"),
            (_, true) => format!("{kind} Spell Attack: {bonus:+} to hit{distance}"),
            (_, false) => format!("{kind} Weapon Attack: {bonus:+} to hit{distance}"),
        })
    }

    /// The DC of its `save` or `check`.
    pub fn dc(&self, roll: &str) -> Option<i32> {
        let dc = &self.data[roll]["dc"];
        match text(&dc["calculation"]).as_str() {
            "spellcasting" => Some(self.actor.spell_dc()),
            named => match ability(named) {
                Some(ability) => Some(8 + self.actor.proficiency + self.actor.modifier(ability)),
                None => self
                    .actor
                    .figure_with(&dc["formula"], self.modifier())
                    .filter(|&dc| dc > 0),
            },
        }
    }

    /// The ability of its `save` or `check`.
    pub fn ability_name(&self, roll: &str) -> Option<String> {
        Some(title(
            ability(&text(items(&self.data[roll]["ability"]).first()?))?.name(),
        ))
    }

    /// "one creature" or "each creature in a 30-foot cone".
    pub fn targets(&self) -> String {
        let template = &self.data["target"]["template"];
        match (number(&template["size"]), text(&template["type"]).as_str()) {
            (None, _) | (_, "" | "creature" | "enemy") => {
                match number(&self.data["target"]["affects"]["count"]) {
                    Some(count @ 2..) => format!("up to {count} creatures"),
                    _ => "one creature".to_owned(),
                }
            }
            (Some(feet), "radius") => format!("each creature in a {feet}-foot Emanation"),
            (Some(feet), "sphere") => format!("each creature in a {feet}-foot-radius Sphere"),
            (Some(feet), shape) => format!("each creature in a {feet}-foot {}", title(shape)),
        }
    }

    pub fn save_words(&self) -> Option<String> {
        let half = if self.data["damage"]["onSave"] == "half" {
            " Success: Half damage."
        } else {
            ""
        };
        Some(format!(
            "{} Saving Throw: DC {}, {}. Failure: {} damage.{half}",
            self.ability_name("save")?,
            self.dc("save")?,
            self.targets(),
            self.damage_words()?
        ))
    }

    /// A formula with its average, or as it stands if it cannot be worked out.
    pub fn amount(&self, formula: &str) -> String {
        (self.actor.roll(formula, self.modifier()))
            .map_or_else(|| formula.to_owned(), |dice| with_average(&dice))
    }

    /// "11 (2d6 + 4) slashing damage plus 7 (2d6) poison", to which the text adds "damage".
    pub fn damage_words(&self) -> Option<String> {
        let is_attack = self.data["type"] == "attack";
        let base = Some(&self.item["damage"]["base"])
            .filter(|_| is_attack && self.data["damage"]["includeBase"] != false);
        let base = base.and_then(|part| {
            let mut formula = formula(part)?;
            // A weapon adds the modifier to its dice, unless it is a monster's spell attack.
            let is_spell = self.is_spell() && self.weapon_type() == "natural";
            let has_dice = self
                .actor
                .roll(&formula, 0)
                .is_some_and(|dice| !dice.pools().is_empty());
            if has_dice && !is_spell && !formula.contains("@mod") {
                formula += "+@mod";
            }
            Some((format!("{formula}+{}", self.magical_bonus()), part))
        });
        let others = items(&self.data["damage"]["parts"])
            .iter()
            .take(MAX_PARTS)
            .filter_map(|part| Some((formula(part)?, part)));
        let words =
            base.into_iter()
                .chain(others)
                .enumerate()
                .map(|(index, (mut formula, part))| {
                    if index == 0 && is_attack {
                        formula += &format!("+{}", self.general_bonus("damage"));
                    }
                    let kind = items(&part["types"]).first().map(text).unwrap_or_default();
                    format!("{} {kind}", self.amount(formula.trim_end_matches('+')))
                });
        Some(words.collect::<Vec<_>>().join(" damage plus ")).filter(|words| !words.is_empty())
    }
}

/// The formula of one part of some damage or healing.
pub fn formula(part: &Value) -> Option<String> {
    if part["custom"]["enabled"] == true {
        return Some(formula_text(first(&part["custom"], &["formula"])))
            .filter(|formula| !formula.is_empty());
    }
    let dice = number(&part["number"])
        .zip(number(&part["denomination"]))
        .filter(|&(count, sides)| count > 0 && sides > 0);
    let bonus = formula_text(&part["bonus"]);
    match dice {
        Some((count, sides)) => Some(format!("{count}d{sides}+{bonus}")),
        None => Some(bonus).filter(|bonus| !bonus.is_empty()),
    }
}
