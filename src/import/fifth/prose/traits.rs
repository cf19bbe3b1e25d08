//! Traits and reactions that work without being chosen.

use super::amount::amounts;
use super::proviso::circumstance;
use super::{Gaps, Part, Reader, Weight, effect};
use crate::compute::dice::Dice;
use crate::compute::fight::{Circumstance, Damage, Harm, Heads, OnHit, Regurgitation, Trait};
use crate::import::fifth::words::{Words, condition, damage_type};

/// Traits known by what they say, whatever a homebrew calls them, or by their usual name.
const PLAIN: [(&str, &str, Trait); 9] = [
    (
        "pack tactics",
        "allies is within 5 feet of the creature",
        Trait::PackTactics,
    ),
    (
        "reckless",
        "but attack rolls against it have advantage",
        Trait::Reckless,
    ),
    (
        "blood frenzy",
        "any creature that doesn't have all its hit points",
        Trait::BloodFrenzy,
    ),
    (
        "magic resistance",
        "spells and other magical effects",
        Trait::MagicResistance,
    ),
    (
        "evasion",
        "instead takes no damage if it succeeds",
        Trait::Evasion,
    ),
    (
        "uncanny dodge",
        "halves the attack's damage",
        Trait::UncannyDodge,
    ),
    (
        "undead fortitude",
        "the damage is radiant or from a critical hit",
        Trait::UndeadFortitude,
    ),
    (
        "limited magic immunity",
        "other spells and magical effects",
        Trait::MagicResistance,
    ),
    (
        "gnome cunning",
        "charisma saving throws against magic",
        Trait::MagicResistance,
    ),
];

impl Reader {
    /// Adds the traits that a feature describes. False if it describes none.
    pub(super) fn read_trait(&mut self, part: &Part, gaps: &mut Gaps) -> bool {
        let (name, text) = (part.name.to_lowercase(), part.text.as_str());
        let plain = PLAIN
            .iter()
            .find(|(usual, phrase, _)| name == *usual || text.contains(phrase));
        let found = if let Some((.., found)) = plain {
            if text.has_any(&["automatically succeeds", "can't be affected"]) {
                gaps.note("it has only advantage against spells", Weight::Matters);
            }
            found.clone()
        } else if name == "legendary resistance" || text.contains("choose to succeed instead") {
            Trait::LegendaryResistance(part.limit().map_or(3, |(uses, _)| uses))
        } else if name == "invisibility"
            && text
                .trim_end_matches('.')
                .ends_with_any(&["is invisible", "invisible condition"])
        {
            Trait::Invisible
        } else if let Some(bonus) = parry(text) {
            Trait::Parry {
                name: part.name.clone(),
                bonus,
                cost: None,
                at_range: false,
                lasts: false,
            }
        } else if text.contains("reduced to 1 hit point instead") {
            Trait::Relentless(
                text.count_before(" damage or less")
                    .map_or(i32::MAX, |most| most as i32),
            )
        } else if let Some(found) = regeneration(text).or_else(|| retaliation(&part.name, text)) {
            found
        } else {
            return self.read_nature(text).is_some() || self.read_on_hit(part, gaps);
        };
        self.block.traits.push(found);
        true
    }

    /// Heads that grow back, damage that heals, and advantage on saves against conditions.
    fn read_nature(&mut self, text: &str) -> Option<()> {
        let block = &mut self.block;
        let steadied = text
            .split(". ")
            .find(|it| it.contains("advantage on") && !it.contains("disadvantage"))
            .and_then(|it| it.after("saving throws"));
        let steadied: Vec<_> = steadied
            .unwrap_or("")
            .words()
            .filter_map(condition)
            .collect();
        block.steadfast_against.extend(&steadied);
        if text.contains("grows two heads") {
            block.heads = Some(Heads {
                count: text.count_before(" heads")?,
                severed_by: text.number_after("takes ")?,
                healing: text.number_after("regains ")?
                    / if text.contains("each head") { 1 } else { 2 },
            });
        } else if text.contains("regains a number of hit points equal") {
            block
                .absorbs
                .push(damage_type(text.after("subjected to ")?.before(" "))?);
        } else if steadied.is_empty() {
            return None;
        }
        Some(())
    }

    fn read_on_hit(&mut self, part: &Part, gaps: &mut Gaps) -> bool {
        let text = part.text.as_str();
        if !text.has_any(&[" hits ", "critical hit", "on a hit"])
            || text.has_any(&["straight toward", "dives"])
        {
            return false;
        }
        let extra = amounts(text).find(|amount| amount.before.ends_with("extra "));
        let marker = effect::marker(text).filter(|_| text.starts_with("when "));
        let save = marker.and_then(|marker| effect::save(text, marker, gaps));
        if extra.is_none() && save.is_none() {
            return false;
        }
        let on_hit = OnHit {
            name: part.name.clone(),
            harm: Harm {
                damage: extra.into_iter().map(|amount| amount.damage).collect(),
                ..Harm::default()
            },
            save,
            cost: self.cost(part),
            attacks: Vec::new(),
            once_per_turn: text.contains("once per turn") || part.usage.contains("/turn"),
            needs_opening: text.has_any(&["advantage", "of an ally"]),
            needs_critical: text.contains("critical hit"),
            when: circumstance(text).filter(|&when| when != Circumstance::Advantage),
        };
        if !text.contains("spell slot") {
            self.block.traits.push(Trait::OnHit(on_hit));
            return true;
        }
        // A smite grows by a die for each level of slot, up to the fourth.
        for &(level, cost) in &self.slots {
            let grown = |damage: &Damage| {
                let dice = damage.dice.pools().first().map(|pool| {
                    Dice::new(
                        pool.count + level.clamp(1, 4) - 1,
                        pool.sides,
                        damage.dice.bonus(),
                    )
                });
                Damage {
                    dice: dice.unwrap_or_else(|| damage.dice.clone()),
                    ..*damage
                }
            };
            let harm = Harm {
                damage: on_hit.harm.damage.iter().map(grown).collect(),
                ..Harm::default()
            };
            self.block.traits.push(Trait::OnHit(OnHit {
                harm,
                cost: Some(cost),
                ..on_hit.clone()
            }));
        }
        !self.slots.is_empty()
    }
}

pub fn regurgitation(text: &str) -> Option<Regurgitation> {
    let rule = text.split(". ").find(|it| it.contains("regurgitate"))?;
    Some(Regurgitation {
        damage: rule.number_after("takes ")?,
        dc: rule.number_after("dc ")?,
    })
}

/// "Adds 2 to its AC against one melee attack".
fn parry(text: &str) -> Option<i32> {
    text.split_once(" ac against")?.0.number_after("adds ")
}

fn regeneration(text: &str) -> Option<Trait> {
    let (first, rest) = text.split_once(". ").unwrap_or((text, ""));
    let amount =
        amounts(first).find(|amount| amount.is_healing && first.contains("at the start of"))?;
    Some(Trait::Regeneration {
        hit_points: amount.damage.dice.mean() as i32,
        stopped_by: rest.words().filter_map(damage_type).collect(),
        from_zero: rest.contains("dies only if"),
    })
}

fn retaliation(name: &str, text: &str) -> Option<Trait> {
    let provokes = |sentence: &&str| {
        sentence.contains("creature that") && sentence.contains("with a melee attack")
    };
    let damage = amounts(text.split(". ").find(provokes)?).next()?.damage;
    Some(Trait::Retaliation {
        name: name.to_owned(),
        damage,
    })
}
