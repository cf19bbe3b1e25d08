//! The exact damage of one round, from the dice alone.
//!
//! A creature takes its best at-will action, bonus action and legendary actions, and each attack
//! falls on a random enemy. Limited uses, advantage and conditions play no part, and an area counts
//! for one target.

use super::mark::{Mark, Rolled, mix};
use super::{Action, Effect, Group, Harm, Source, StatBlock, Timing, Trait};
use crate::compute::distribution::Distribution;

/// Past this, the exact sum takes too long to be worth having.
const MAX_SIDE_DAMAGE: f64 = 10_000.0;
/// Totals less likely than this are dropped, which keeps long sums narrow.
const NEGLIGIBLE: f64 = 1e-18;

/// One creature's damage in a round against this AC and save bonus, with no defences.
pub fn round_damage(block: &StatBlock, armour_class: i32, save_bonus: i32) -> Distribution {
    let target = StatBlock {
        armour_class,
        saves: [save_bonus; 6],
        ..StatBlock::default()
    };
    let enemies = [Group::new(1, target)];
    let round = Round {
        block,
        enemies: &enemies,
    };
    round.total(&round.singles())
}

/// A whole side's damage in a round, or `None` if it is too large to work out.
pub fn side_damage(side: &[Group], enemies: &[Group]) -> Option<Distribution> {
    let rounds = side.iter().map(|group| {
        (
            group.count,
            Round {
                block: &group.block,
                enemies,
            },
        )
    });
    let rounds: Vec<_> = rounds
        .map(|(count, round)| (count, round.singles(), round))
        .collect();
    let reach = |(count, singles, _): &(u32, Vec<&Action>, Round)| {
        f64::from(*count)
            * singles
                .iter()
                .flat_map(|action| harms(action))
                .flat_map(|harm| &harm.damage)
                .map(|part| f64::from(part.dice.max().abs()))
                .sum::<f64>()
    };
    (rounds.iter().map(reach).sum::<f64>() <= MAX_SIDE_DAMAGE).then(|| {
        rounds.iter().fold(
            Distribution::constant(0),
            |total, (count, singles, round)| {
                let each = round.total(singles);
                (0..*count).fold(total, |total, _| trimmed(&total.plus(&each)))
            },
        )
    })
}

fn trimmed(damage: &Distribution) -> Distribution {
    Distribution::from_outcomes(damage.outcomes().filter(|&(_, chance)| chance > NEGLIGIBLE))
}

fn harms(action: &Action) -> impl Iterator<Item = &Harm> {
    let (first, second) = match &action.effect {
        Effect::Attack(attack) => (
            Some(&attack.hit),
            attack.rider.as_ref().map(|save| &save.failure),
        ),
        Effect::Save { save, .. } => (Some(&save.failure), None),
        Effect::Automatic { harm, .. } => (Some(harm), None),
        _ => (None, None),
    };
    first.into_iter().chain(second)
}

struct Round<'a> {
    block: &'a StatBlock,
    enemies: &'a [Group],
}

impl<'a> Round<'a> {
    /// Each enemy with its chance of being the target.
    fn marks(&self, action: &Action) -> impl Iterator<Item = (f64, Mark<'a>)> {
        let all: u32 = self.enemies.iter().map(|group| group.count).sum();
        let source = action.source;
        (self.enemies.iter()).map(move |group| {
            (
                f64::from(group.count) / f64::from(all),
                Mark {
                    block: &group.block,
                    source,
                },
            )
        })
    }

    fn rough_mean(&self, singles: &[&Action]) -> f64 {
        let of_one = |action: &&Action| {
            self.marks(action)
                .map(|(chance, mark)| chance * mark.rough_mean(action))
                .sum::<f64>()
        };
        singles.iter().map(of_one).sum()
    }

    /// The first of the best, or nothing if none does damage.
    fn best(&self, ways: impl Iterator<Item = Vec<&'a Action>>) -> Vec<&'a Action> {
        let better =
            |best: (f64, Vec<&'a Action>), way: Vec<&'a Action>| match self.rough_mean(&way) {
                mean if mean > best.0 => (mean, way),
                _ => best,
            };
        ways.fold((0.0, Vec::new()), better).1
    }

    /// The at-will attacks and saves that an action comes to.
    fn unfold(&self, action: &'a Action) -> Vec<&'a Action> {
        match &action.effect {
            _ if action.cost.is_some() || action.requires.is_some() || !action.is_usual() => {
                Vec::new()
            }
            Effect::Routine(steps) => (steps.iter())
                .flat_map(|step| {
                    let options = step
                        .options
                        .iter()
                        .filter_map(|&option| self.block.actions.get(option));
                    let singles =
                        options.filter(|option| !matches!(option.effect, Effect::Routine(_)));
                    self.best(singles.map(|option| self.unfold(option)))
                        .repeat(step.count as usize)
                })
                .collect(),
            _ => vec![action],
        }
    }

    fn singles(&self) -> Vec<&'a Action> {
        let timed = |timing: Timing| {
            self.block
                .actions
                .iter()
                .filter(move |action| action.timing == timing)
        };
        let best = |timing| self.best(timed(timing).map(|action| self.unfold(action)));
        let legendary = self
            .block
            .actions
            .iter()
            .filter_map(|action| match action.timing {
                Timing::Legendary(cost) => Some(
                    self.unfold(action)
                        .repeat((self.block.legendary_actions / cost.max(1)) as usize),
                ),
                _ => None,
            });
        let free = timed(Timing::Free)
            .flat_map(|action| self.unfold(action))
            .collect();
        [
            best(Timing::Action),
            best(Timing::Bonus),
            free,
            self.best(legendary),
        ]
        .concat()
    }

    /// The at-will extras on a weapon hit: all of them, or only those that apply to every hit.
    fn extras(&self, action: &Action, first_hit: bool) -> Vec<(&'a Harm, Rolled)> {
        let is_weapon = matches!(action.source, Source::Mundane | Source::MagicWeapon);
        let is_this = |&index: &usize| self.block.actions.get(index) == Some(action);
        let extra = |passive: &'a Trait| match passive {
            Trait::OnHit(extra)
                if (is_weapon && extra.attacks.is_empty() || extra.attacks.iter().any(is_this))
                    && extra.cost.is_none()
                    && extra.when.is_none()
                    && (first_hit || !extra.once_per_turn) =>
            {
                Some((
                    &extra.harm,
                    if extra.needs_critical {
                        Rolled::Critical
                    } else {
                        Rolled::Whole
                    },
                ))
            }
            _ => None,
        };
        self.block.traits.iter().filter_map(extra).collect()
    }

    /// Keeps the rounds with no hit yet apart from the others, since only the first hit carries
    /// the once-a-turn extras.
    fn total(&self, singles: &[&Action]) -> Distribution {
        let over_marks = |action: &Action, damage: &dyn Fn(&Mark) -> Distribution| {
            mix(&self
                .marks(action)
                .map(|(chance, mark)| (chance, damage(&mark)))
                .collect::<Vec<_>>())
        };
        let (mut no_hit_yet, mut after_a_hit) = (1.0, mix(&[]));
        let mut unrolled = Distribution::constant(0);
        for action in singles {
            match &action.effect {
                Effect::Attack(attack) => {
                    let [first, later] = [true, false].map(|first_hit| {
                        over_marks(action, &|mark| {
                            mark.hit(attack, &self.extras(action, first_hit))
                        })
                    });
                    let misses: f64 = self
                        .marks(action)
                        .map(|(chance, mark)| chance * mark.misses(attack))
                        .sum();
                    let another = mix(&[(1.0, later), (misses, Distribution::constant(0))]);
                    after_a_hit = mix(&[(1.0, after_a_hit.plus(&another)), (no_hit_yet, first)]);
                    no_hit_yet *= misses;
                }
                Effect::Save { save, .. } => {
                    unrolled = unrolled.plus(&over_marks(action, &|mark| mark.save(save)))
                }
                Effect::Automatic { harm, .. } => {
                    unrolled =
                        unrolled.plus(&over_marks(action, &|mark| mark.harm(harm, Rolled::Whole)))
                }
                _ => {}
            }
        }
        mix(&[(1.0, after_a_hit), (no_hit_yet, Distribution::constant(0))]).plus(&unrolled)
    }
}
