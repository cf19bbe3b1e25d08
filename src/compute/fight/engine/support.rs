//! Healing and boons.

use std::ops::Range;

use super::arena::Arena;
use super::choice::Need;
use super::lasting::{Effect, Lasting};
use super::moves::{Favour, Move};
use super::ranks::Id;
use super::state::Creature;
use super::status;
use super::table::Roll;
use crate::compute::fight::{Allies, Cost, Side};

/// A hit point healed on someone still standing, against one dealt.
const HEALING_WEIGHT: f32 = 0.7;

fn count(who: Allies) -> usize {
    match who {
        Allies::Itself => 1,
        Allies::UpTo(count) => count as usize,
    }
}

/// Healing goes to those at half or less, and a spell for many to those at three quarters too.
fn is_patient(creature: &Creature, who: Allies) -> bool {
    let quarters = if count(who) > 1 { 3 } else { 2 };
    creature.hit_points * 4 <= creature.maximum * quarters
        && !creature.is(status::DEAD | status::PETRIFIED | status::FESTERING)
}

fn need(allies: &[Creature]) -> Need {
    let is_dying = |it: &Creature| it.is(status::DOWN) && !it.is(status::DEAD | status::PETRIFIED);
    if allies.iter().any(is_dying) {
        Need::Dire
    } else {
        Need::Ordinary
    }
}

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    pub(super) fn heal(&mut self, id: Id, amount: i32, cause: &str) {
        let Creature {
            hit_points,
            maximum,
            side,
            status,
            ..
        } = self.now.creatures[id];
        let gain = amount.min(maximum - hit_points);
        if gain <= 0 || status & status::FESTERING != 0 {
            return;
        }
        if status & status::DOWN == 0 {
            self.set_hit_points(id, hit_points + gain);
            say!(
                self,
                "{} regains {gain} from {cause}: {} HP.",
                self.name(id),
                hit_points + gain
            );
        } else {
            let creature = &mut self.now.creatures[id];
            creature.place = self.now.ranks[side as usize].join(id, gain) as u16;
            creature.hit_points = gain;
            creature.status &= !status::DOWN;
            say!(
                self,
                "{} is back up from {cause}: {gain} HP.",
                self.name(id)
            );
        }
    }

    fn allies(&self, id: Id, who: Allies) -> Range<Id> {
        match (who, self.now.creatures[id].side) {
            (Allies::Itself, _) => id..id + 1,
            (_, Side::Party) => 0..self.party_size,
            (_, Side::Foes) => self.party_size..self.now.creatures.len(),
        }
    }

    /// Stacks the best `count` of the allies whom `rank` accepts on the list of targets, and returns
    /// where they start. Ties fall at random, so that the order of listing does not matter.
    fn shortlist(
        &mut self,
        allies: Range<Id>,
        count: usize,
        rank: impl Fn(&Self, Id) -> Option<i32>,
    ) -> usize {
        let mut targets = std::mem::take(&mut self.targets);
        let start = targets.len();
        targets.extend(allies.filter(|&ally| rank(self, ally).is_some()));
        if targets.len() - start > count {
            let salt = self.random.bits();
            let lot = |ally: Id| (salt ^ ally as u64).wrapping_mul(salt.rotate_left(32) | 1);
            targets[start..].select_nth_unstable_by_key(count.max(1) - 1, |&ally| {
                (rank(self, ally), lot(ally))
            });
            targets.truncate(start + count);
        }
        self.targets = targets;
        start
    }

    pub(super) fn healing_worth(
        &self,
        id: Id,
        what: &Move,
        roll: Option<&Roll>,
        who: Allies,
    ) -> f32 {
        let allies = &self.now.creatures[self.allies(id, who)];
        if !allies.iter().any(|it| is_patient(it, Allies::Itself)) {
            return 0.0;
        }
        let need = need(allies);
        if !self.can_pay(id, what.terms.cost, need) {
            return 0.0;
        }
        let pool = || {
            what.terms
                .cost
                .map_or(0, |cost| self.spendable(id, cost, need)) as f32
        };
        let amount = roll.map_or_else(pool, |roll| roll.mean);
        let (mut patients, mut total, mut most) = (0.0, 0.0, 0.0f32);
        for it in allies
            .iter()
            .filter(|it| amount > 0.0 && is_patient(it, who))
        {
            let healed = amount.min((it.maximum - it.hit_points) as f32) * HEALING_WEIGHT;
            // Raising someone wins back their turns, and may save their life.
            let worth = healed
                + if it.is(status::DOWN) {
                    2.0 * it.kind.threat + it.maximum as f32 / 2.0
                } else {
                    0.0
                };
            (patients, total, most) = (patients + 1.0, total + worth, most.max(worth));
        }
        most.max(total * (count(who) as f32 / patients).min(1.0))
    }

    /// Heals those with the fewest hit points, so the fallen first.
    pub(super) fn tend(&mut self, id: Id, what: &Move, roll: Option<&Roll>, who: Allies) {
        let need = need(&self.now.creatures[self.allies(id, who)]);
        let start = self.shortlist(self.allies(id, who), count(who), |arena, ally| {
            let it = &arena.now.creatures[ally];
            is_patient(it, who).then_some(it.hit_points)
        });
        say!(self, "{} uses {}.", self.name(id), what.terms.name);
        let rolled = roll.map(|roll| self.roll(roll));
        for place in start..self.targets.len() {
            let ally = self.targets[place];
            let Creature {
                hit_points,
                maximum,
                ..
            } = self.now.creatures[ally];
            let amount = rolled.unwrap_or_else(|| {
                let uses = what
                    .terms
                    .cost
                    .map_or(0, |cost| self.spendable(id, cost, need))
                    .min((maximum - hit_points) as u32);
                self.pay(id, what.terms.cost.map(|cost| Cost { uses, ..cost }));
                uses as i32
            });
            self.heal(ally, amount, &what.terms.name);
        }
        self.targets.truncate(start);
    }

    fn lacks(&self, ally: Id, what: &Move) -> bool {
        let is_same = |it: &Lasting| {
            matches!(it.effect, Effect::Boon(_)) && it.cause.terms.name == what.terms.name
        };
        !self.now.creatures[ally].is(status::DOWN) && !self.lasting[ally].iter().any(is_same)
    }

    pub(super) fn boon_worth(&self, id: Id, what: &Move, favour: &Favour) -> f32 {
        let who = favour.boon.who;
        match self
            .allies(id, who)
            .filter(|&ally| self.lacks(ally, what))
            .take(count(who))
            .count()
        {
            0 => 0.0,
            allies if favour.boon.brief => favour.worth * allies as f32,
            allies => favour.worth * allies as f32 * self.rounds_left(id),
        }
    }

    /// A boon goes to those who deal the most damage.
    pub(super) fn bestow(&mut self, id: Id, cause: &'a Move, favour: &'a Favour) {
        let who = favour.boon.who;
        let start = self.shortlist(self.allies(id, who), count(who), |arena, ally| {
            arena
                .lacks(ally, cause)
                .then(|| -(arena.kind(ally).threat * 100.0) as i32)
        });
        say!(
            self,
            "{} uses {}{}.",
            self.name(id),
            cause.terms.name,
            match &self.targets[start..] {
                [only] if *only == id => String::new(),
                allies => format!(
                    " on {}",
                    allies
                        .iter()
                        .map(|&ally| self.name(ally))
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            }
        );
        for place in start..self.targets.len() {
            let ally = self.targets[place];
            let creature = &mut self.now.creatures[ally];
            if favour.boon.temporary_hit_points > creature.temporary {
                creature.temporary = favour.boon.temporary_hit_points;
                creature.status |= status::PADDED;
            }
            self.begin(
                ally,
                Lasting {
                    effect: Effect::Boon(favour),
                    cause,
                    source: id,
                },
            );
        }
        self.targets.truncate(start);
    }
}
