//! Changing one thing in a stat block, to see where its rating comes from.

use super::monster::{ARMOUR_CLASSES, Adjustment, HitDice, MAX_HIT_DICE, Monster};
use super::special::{Special, written};
use crate::compute::estimate::Estimate;

/// One change to a stat block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Without(Special, i32),
    BetterArmour,
    ExtraHitDie,
    ExtraDamage,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Without(special, number) => write!(f, "Without {}", written(special, number)),
            Self::BetterArmour => f.write_str("AC one better"),
            Self::ExtraHitDie => f.write_str("One more hit die"),
            Self::ExtraDamage => f.write_str("+1 damage"),
        }
    }
}

/// The monster without each ability in turn, and with one step more of each statistic that counts.
pub fn variations(monster: &Monster) -> Vec<(Change, Monster)> {
    let removals = monster
        .specials
        .modelled
        .iter()
        .map(|&(special, number)| Change::Without(special, number));
    let steps = [
        Change::BetterArmour,
        Change::ExtraHitDie,
        Change::ExtraDamage,
    ];
    let is_npc = super::character::titled(monster).is_some();
    let changes = removals.chain(steps.into_iter().filter(|_| !is_npc));
    let changed = changes.map(|change| (change, change.applied_to(monster)));
    changed.filter(|(_, changed)| changed != monster).collect()
}

impl Change {
    fn applied_to(self, monster: &Monster) -> Monster {
        let mut changed = monster.clone();
        match self {
            Self::Without(special, _) => changed.specials = monster.specials.without(special),
            Self::BetterArmour => {
                changed.armour_class = (monster.armour_class - 1).max(*ARMOUR_CLASSES.start())
            }
            Self::ExtraHitDie => {
                let HitDice { count, adjustment } = monster.hit_dice;
                changed = monster.with_hit_dice(match (count, adjustment) {
                    (1, Adjustment::DividedBy(2..)) => HitDice::whole(1),
                    _ => HitDice {
                        count: MAX_HIT_DICE.min(count + 1),
                        adjustment,
                    },
                });
            }
            Self::ExtraDamage => {
                (changed.routine.0.iter_mut())
                    .for_each(|attacks| attacks.damage = attacks.damage.plus(1));
            }
        }
        changed
    }
}

/// How far a smooth EHD moves from `before` to `after`, with an interval that treats the two as
/// independent. There is none when either is infinite.
pub fn shift(before: Estimate, after: Estimate) -> Option<Estimate> {
    let value = after.value - before.value;
    let margin = libm::hypot(before.margin(), after.margin());
    (value.is_finite()).then_some(Estimate {
        value,
        low: value - margin,
        high: value + margin,
    })
}
