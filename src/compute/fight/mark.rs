//! The exact chances and damage of one attack or save against one enemy.

use std::collections::BTreeMap;

use super::engine::{Guard, from_source};
use super::{Action, Attack, DamageType, Effect, Harm, Save, Source, StatBlock, Success};
use crate::compute::dice::Dice;
use crate::compute::distribution::Distribution;

/// The chance that an attack hits, critical hits included.
pub fn chance_to_hit(bonus: i32, armour_class: i32) -> f64 {
    f64::from((21 + bonus - armour_class).clamp(1, 19)) / 20.0
}

pub fn chance_to_fail(save_bonus: i32, dc: i32) -> f64 {
    f64::from(dc.saturating_sub(save_bonus + 1).clamp(0, 20)) / 20.0
}

/// The parts added up with their weights, which need not come to 1.
pub fn mix(parts: &[(f64, Distribution)]) -> Distribution {
    let outcomes = parts.iter().flat_map(|(weight, part)| {
        part.outcomes()
            .map(move |(value, chance)| (value, weight * chance))
    });
    Distribution::from_outcomes(outcomes)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rolled {
    Half,
    Whole,
    Critical,
}

/// One enemy, as one action meets it.
pub struct Mark<'a> {
    pub block: &'a StatBlock,
    pub source: Source,
}

impl Mark<'_> {
    pub fn harm(&self, harm: &Harm, rolled: Rolled) -> Distribution {
        self.blow(
            harm.damage
                .iter()
                .map(|part| (&part.dice, part.kind, rolled)),
        )
    }

    /// What gets through of some rolls. Defences meet the total of each type.
    fn blow<'d>(
        &self,
        rolls: impl Iterator<Item = (&'d Dice, Option<DamageType>, Rolled)>,
    ) -> Distribution {
        let mut totals = BTreeMap::new();
        for (dice, kind, rolled) in rolls {
            let roll = match rolled {
                Rolled::Half => dice.distribution().map(|value| value.max(0) / 2),
                Rolled::Whole => dice.distribution().map(|value| value.max(0)),
                Rolled::Critical => {
                    (dice.with_doubled_dice().distribution()).map(|value| value.max(0))
                }
            };
            let total = totals.entry(kind).or_insert(Distribution::constant(0));
            *total = total.plus(&roll);
        }
        let guard = Guard::of(self.block);
        totals
            .iter()
            .fold(Distribution::constant(0), |sum, (&kind, total)| {
                sum.plus(&total.map(|value| guard.admit(value, from_source(kind, self.source))))
            })
    }

    pub fn save(&self, save: &Save) -> Distribution {
        let fails = chance_to_fail(self.block.saves[save.ability as usize], save.dc);
        let saved = match save.success {
            Success::HalfDamage => self.harm(&save.failure, Rolled::Half),
            Success::FullDamage => self.harm(&save.failure, Rolled::Whole),
            Success::Nothing | Success::Immunity => Distribution::constant(0),
        };
        mix(&[
            (fails, self.harm(&save.failure, Rolled::Whole)),
            (1.0 - fails, saved),
        ])
    }

    /// The damage of a hit, weighted by the chance of one.
    pub fn hit(&self, attack: &Attack, extras: &[(&Harm, Rolled)]) -> Distribution {
        let rider = attack
            .rider
            .as_ref()
            .map_or(Distribution::constant(0), |save| self.save(save));
        let weapon = attack.hit.damage.first().and_then(|part| part.kind);
        let damage = |rolled: Rolled| {
            let added = extras
                .iter()
                .filter_map(|&(extra, needs)| match (needs, rolled) {
                    (Rolled::Critical, Rolled::Critical) => Some((extra, Rolled::Whole)),
                    (Rolled::Critical, _) => None,
                    _ => Some((extra, rolled)),
                });
            let harms = [(&attack.hit, rolled)].into_iter().chain(added);
            let rolls = harms.flat_map(|(harm, rolled)| {
                (harm.damage.iter()).map(move |part| (&part.dice, part.kind.or(weapon), rolled))
            });
            self.blow(rolls).plus(&rider)
        };
        let hits = chance_to_hit(attack.bonus, self.block.armour_class);
        mix(&[
            (hits - 0.05, damage(Rolled::Whole)),
            (0.05, damage(Rolled::Critical)),
        ])
    }

    pub fn misses(&self, attack: &Attack) -> f64 {
        1.0 - chance_to_hit(attack.bonus, self.block.armour_class)
    }

    /// Near enough to rank actions by, and far cheaper than a distribution.
    pub fn rough_mean(&self, action: &Action) -> f64 {
        let guard = Guard::of(self.block);
        let mean = |harm: &Harm| -> f64 {
            let share = |kind| f64::from(guard.admit(2, from_source(kind, self.source))) / 2.0;
            harm.damage
                .iter()
                .map(|part| part.dice.mean().max(0.1) * share(part.kind))
                .sum()
        };
        let saved = |save: &Save| {
            let fails = chance_to_fail(self.block.saves[save.ability as usize], save.dc);
            mean(&save.failure) * (fails + (1.0 - fails) * save.success.share())
        };
        match &action.effect {
            Effect::Attack(attack) => {
                (1.0 - self.misses(attack))
                    * (mean(&attack.hit) + attack.rider.as_ref().map_or(0.0, saved))
            }
            Effect::Save { save, .. } => saved(save),
            Effect::Automatic { harm, .. } => mean(harm),
            _ => 0.0,
        }
    }
}
