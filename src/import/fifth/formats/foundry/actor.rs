//! The numbers that Foundry derives for an actor, and the formulas that refer to them.

use serde_json::Value;

use super::system;
use crate::compute::dice::Dice;
use crate::compute::fight::{Ability, Challenge};
use crate::import::fifth::formats::values::{items, number, short_name, text};
use crate::import::fifth::header::modifier;
use crate::import::fifth::words::{Words, ability};

/// More than any real actor carries, and few enough to search for each link.
const MAX_ITEMS: usize = 500;

pub struct Actor<'a> {
    pub name: String,
    pub system: &'a Value,
    /// In the order of the sheet.
    pub items: Vec<&'a Value>,
    pub items_left_off: usize,
    /// "2014" or "2024".
    pub rules: Option<&'static str>,
    pub proficiency: i32,
}

impl<'a> Actor<'a> {
    pub fn new(record: &'a Value) -> Self {
        let system = system(record);
        let all = items(&record["items"]);
        let mut items: Vec<_> = all.iter().take(MAX_ITEMS).collect();
        items.sort_by_key(|item| item["sort"].as_i64().unwrap_or(0));
        let stated = [system, &system["details"]].map(|holder| text(&holder["source"]["rules"]));
        Self {
            name: text(&record["name"]).chars().take(100).collect(),
            system,
            items_left_off: all.len() - items.len(),
            items,
            rules: ["2014", "2024"]
                .into_iter()
                .find(|year| stated.iter().any(|rules| rules == year)),
            proficiency: text(&system["details"]["cr"])
                .parse()
                .map_or(2, Challenge::proficiency_bonus),
        }
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        modifier(number(&self.system["abilities"][short_name(ability)]["value"]).unwrap_or(10))
    }

    pub fn spell_modifier(&self) -> i32 {
        self.modifier(
            ability(&text(&self.system["attributes"]["spellcasting"]))
                .unwrap_or(Ability::Intelligence),
        )
    }

    pub fn spell_dc(&self) -> i32 {
        8 + self.proficiency
            + self.spell_modifier()
            + number(&self.system["bonuses"]["spell"]["dc"]).unwrap_or(0)
    }

    /// The bonus, if it is more than the modifier.
    pub fn save(&self, ability: Ability) -> Option<i32> {
        let own = &self.system["abilities"][short_name(ability)];
        let bonuses = [
            &own["bonuses"]["save"],
            &self.system["bonuses"]["abilities"]["save"],
        ];
        let extra = number(&own["proficient"]).unwrap_or(0) * self.proficiency
            + bonuses
                .iter()
                .filter_map(|bonus| self.figure(bonus))
                .sum::<i32>();
        (extra != 0).then(|| self.modifier(ability) + extra)
    }

    /// A formula that cannot be worked out is given as it stands, so that the message can quote it.
    pub fn armour_class(&self) -> String {
        let class = &self.system["attributes"]["ac"];
        let worn = |kinds: &[&str]| {
            self.items
                .iter()
                .map(|item| system(item))
                .filter(|item| item["equipped"] == true)
                .find_map(|item| {
                    let kind = [&item["type"]["value"], &item["armor"]["type"]]
                        .map(text)
                        .into_iter()
                        .find(|kind| kinds.contains(&kind.as_str()))?;
                    let armour = &item["armor"];
                    let most = if kind == "heavy" {
                        Some(0)
                    } else {
                        number(&armour["dex"])
                    };
                    Some((
                        number(&armour["value"])? + number(&armour["magicalBonus"]).unwrap_or(0),
                        most,
                    ))
                })
        };
        let (armour, most) = worn(&["light", "medium", "heavy"]).unwrap_or((10, None));
        let dexterity = self.modifier(Ability::Dexterity);
        let limited = most.map_or(
            dexterity,
            |most| if most == 0 { 0 } else { dexterity.min(most) },
        );
        let shield = worn(&["shield"]).map_or(0, |(bonus, _)| bonus);
        let base = match class["calc"].as_str() {
            Some("flat") => return text(&class["flat"]),
            None if !class["flat"].is_null() => return text(&class["flat"]),
            None if !class["value"].is_null() => return text(&class["value"]),
            Some("natural") => number(&class["flat"]),
            Some("mage" | "draconic") => Some(13 + dexterity),
            Some("unarmoredMonk") => Some(10 + dexterity + self.modifier(Ability::Wisdom)),
            Some("unarmoredBarb") => Some(10 + dexterity + self.modifier(Ability::Constitution)),
            Some("unarmoredBard") => Some(10 + dexterity + self.modifier(Ability::Charisma)),
            Some("custom") => {
                let formula = class["formula"]
                    .as_str()
                    .unwrap_or("")
                    .replace("@attributes.ac.armor", &armour.to_string());
                self.figure(
                    &formula
                        .replace("@attributes.ac.dex", &limited.to_string())
                        .into(),
                )
            }
            _ => Some(armour + limited),
        };
        base.map_or_else(
            || text(&class["formula"]),
            |base| (base + shield).to_string(),
        )
    }

    /// The number that a path such as `abilities.str.mod` stands for.
    pub fn reference(&self, path: &str) -> Option<i32> {
        let of = |key| ability(key).map(|ability| self.modifier(ability));
        Some(match path.split('.').collect::<Vec<_>>()[..] {
            ["prof"] | ["attributes", "prof"] => self.proficiency,
            ["attributes", "spelldc"] | ["attributes", "spell", "dc"] => self.spell_dc(),
            ["attributes", "spellmod"] | ["attributes", "spell", "mod"] => self.spell_modifier(),
            ["attributes", "spell", "attack"] => self.proficiency + self.spell_modifier(),
            ["abilities", key, "mod"] => of(key)?,
            ["abilities", key, "attack"] => self.proficiency + of(key)?,
            ["abilities", key, "dc"] => 8 + self.proficiency + of(key)?,
            ["skills", key, "passive"] => {
                let skill = &self.system["skills"][key];
                let times = number(&skill["value"]).unwrap_or(0);
                10 + of(skill["ability"].as_str().unwrap_or("str"))? + times * self.proficiency
            }
            ref keys => number(keys.iter().fold(self.system, |value, key| &value[key]))?,
        })
    }

    /// A sum of dice, numbers, references and their products. `@mod` is `own`.
    pub fn roll(&self, formula: &str, own: i32) -> Option<Dice> {
        let mut pieces = formula.split('[');
        // A term may carry a note in brackets: `2d6[fire]`.
        let start = pieces.next().into_iter();
        let bare: String = start
            .chain(pieces.map(|piece| piece.after("]").unwrap_or("")))
            .collect();
        let (mut dice, mut flat) = (String::new(), 0_i32);
        for term in bare
            .replace(' ', "")
            .replace('-', "+-")
            .split('+')
            .filter(|term| !term.is_empty())
        {
            let (sign, unsigned) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let factor = |factor: &str| match factor.strip_prefix('@') {
                Some("mod") => Some(own),
                Some(path) => self.reference(path),
                None => factor.parse().ok(),
            };
            match unsigned
                .split('*')
                .try_fold(sign, |product: i32, it| product.checked_mul(factor(it)?))
            {
                Some(product) => flat = flat.checked_add(product)?,
                None => dice.extend([if sign < 0 { "-" } else { "+" }, unsigned]),
            }
        }
        format!("{dice}{flat:+}").parse().ok()
    }

    /// A formula that has no dice.
    pub fn figure(&self, formula: &Value) -> Option<i32> {
        self.figure_with(formula, 0)
    }

    pub fn figure_with(&self, formula: &Value, own: i32) -> Option<i32> {
        let roll = self.roll(&formula_text(formula), own)?;
        roll.pools().is_empty().then(|| roll.bonus())
    }
}

/// Unlike prose, a formula keeps its `*` and its brackets.
pub fn formula_text(formula: &Value) -> String {
    formula
        .as_str()
        .map_or_else(|| text(formula), str::to_owned)
}
