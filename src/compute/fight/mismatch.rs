//! A block's damage against its printed rating: a net for what was misread or mistyped.

use std::fmt;

use super::baseline::usual_damage;
use super::{Action, Challenge, Effect, Harm, Rank, StatBlock, Targets, Timing, Trait};

/// Damage this many times off the usual is too far to be the monster's design.
const FAR: f64 = 3.0;
/// So is no smaller difference than this, which spares the lowest ratings.
const LEAST_GAP: f64 = 12.0;

/// A block that hits far harder or softer than its rating suggests.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mismatch {
    /// Its [`StatBlock::nominal_damage`].
    pub damage: f64,
    pub usual: f64,
    pub rating: Challenge,
}

impl Mismatch {
    pub fn is_softer(&self) -> bool {
        self.damage < self.usual
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [damage, usual] = [self.damage, self.usual].map(|it| it.round() as i64);
        let rating = self.rating;
        write!(
            f,
            "deals about {damage} damage a round, where CR {rating} usually deals {usual}"
        )
    }
}

fn mean(harm: &Harm) -> f64 {
    let ongoing = harm.afflictions.iter().flat_map(|it| &it.damage_per_turn);
    (harm.damage.iter().chain(ongoing))
        .map(|part| part.dice.mean().max(0.0))
        .sum()
}

impl StatBlock {
    pub fn against_rating(&self) -> Option<Mismatch> {
        let Rank::Challenge(rating) = self.rank else {
            return None;
        };
        let (damage, usual) = (self.nominal_damage(), usual_damage(rating));
        let is_far = damage > usual * FAR || damage < usual / FAR;
        (is_far && (damage - usual).abs() >= LEAST_GAP).then_some(Mismatch {
            damage,
            usual,
            rating,
        })
    }

    /// Its damage a round as ratings reckon it: over three rounds, with everything landing, an
    /// area catching two, and the best of what is limited used once.
    pub fn nominal_damage(&self) -> f64 {
        let share = |action: &Action| match action.timing {
            Timing::Legendary(cost) => f64::from(self.legendary_actions) / f64::from(cost.max(1)),
            _ => 1.0,
        };
        let over_three_rounds = |is_timed: fn(Timing) -> bool| {
            let best = |is_wanted: fn(&Action) -> bool| {
                (self.actions.iter())
                    .filter(|it| is_timed(it.timing) && is_wanted(it))
                    .map(|it| self.damage_of(it) * share(it))
                    .fold(0.0, f64::max)
            };
            let is_steady = |it: &Action| it.cost.is_none() || it.spell_level > 0;
            (best(|_| true) + 2.0 * best(is_steady)) / 3.0
        };
        let extras = self.traits.iter().map(|passive| match passive {
            Trait::OnHit(extra) if !extra.needs_critical => mean(&extra.harm),
            Trait::Retaliation { damage, .. } => damage.dice.mean(),
            _ => 0.0,
        });
        over_three_rounds(|it| it == Timing::Action)
            + over_three_rounds(|it| it == Timing::Bonus)
            + over_three_rounds(|it| it == Timing::Free)
            + over_three_rounds(|it| it.trigger().is_some())
            + over_three_rounds(|it| matches!(it, Timing::Legendary(_)))
            + extras.fold(0.0, f64::max)
    }

    fn damage_of(&self, action: &Action) -> f64 {
        let Effect::Routine(steps) = &action.effect else {
            return single_damage(action);
        };
        let best = |options: &[usize]| {
            let options = options.iter().filter_map(|&index| self.actions.get(index));
            options.map(single_damage).fold(0.0, f64::max)
        };
        steps
            .iter()
            .map(|step| f64::from(step.count) * best(&step.options))
            .sum()
    }
}

fn single_damage(action: &Action) -> f64 {
    let caught =
        |&(Targets::Chosen(count) | Targets::Area(count)): &Targets| f64::from(count.min(2));
    match &action.effect {
        Effect::Attack(attack) => {
            mean(&attack.hit)
                + attack
                    .rider
                    .as_ref()
                    .map_or(0.0, |save| mean(&save.failure))
        }
        Effect::Save { targets, save } => caught(targets) * mean(&save.failure),
        Effect::Automatic { targets, harm } => caught(targets) * mean(harm),
        Effect::Routine(_) | Effect::Heal(_) | Effect::Boon(_) => 0.0,
    }
}
