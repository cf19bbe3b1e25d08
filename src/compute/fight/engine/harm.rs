//! Rolling damage and taking it.

use super::arena::Arena;
use super::moves::{Hurt, Move};
use super::ranks::Id;
use super::state::Creature;
use super::status::{self, Types};
use super::story::{Part, describe_damage};
use super::table::Roll;
use crate::compute::fight::{DamageType, Finish, Share};

/// Damage that has got past a target's defences.
#[derive(Debug, Clone, Copy, Default)]
pub struct Blow {
    pub amount: i32,
    /// How much of it came from the last roll.
    pub last: i32,
    pub types: Types,
    /// The resisted types whose total so far is odd, since each type is halved once, as a whole.
    pub odd: Types,
    pub critical: bool,
}

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    #[inline]
    pub(super) fn roll(&mut self, roll: &Roll) -> i32 {
        roll.dice(self.random.bits() as u32) + roll.bonus
    }

    #[inline(always)]
    pub(super) fn add_damage(&mut self, blow: &mut Blow, roll: &Roll, bits: u32, target: Id) {
        let total = self.roll_for(blow, roll, bits);
        self.admit(blow, total, roll.kind, roll.types, target);
    }

    #[inline(always)]
    fn roll_for(&mut self, blow: &Blow, roll: &Roll, bits: u32) -> i32 {
        let mut total = roll.dice(bits) + roll.bonus;
        if blow.critical {
            total += roll.dice(self.random.bits() as u32);
        }
        total
    }

    /// Adds damage that rides on a hit. It is as magical as the attack, and of the attack's type
    /// unless it has its own.
    pub(super) fn add_to_hit(&mut self, blow: &mut Blow, rolls: &[Roll], hit: &Move, target: Id) {
        for roll in rolls {
            let kind = roll.kind.or(hit.damage_type());
            let bits = self.random.bits() as u32;
            let total = self.roll_for(blow, roll, bits);
            let types = status::from_source(kind, hit.terms.source);
            self.admit(blow, total, kind, types, target);
        }
    }

    #[inline]
    pub(super) fn add_rolls(&mut self, blow: &mut Blow, rolls: &[Roll], target: Id) {
        for roll in rolls {
            let bits = self.random.bits() as u32;
            self.add_damage(blow, roll, bits, target);
        }
    }

    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        blow: &mut Blow,
        total: i32,
        kind: Option<DamageType>,
        types: Types,
        target: Id,
    ) {
        let guard = &self.now.creatures[target].guard;
        blow.last = if guard.heeds(types) {
            self.withstand(target, total.max(0), types, &mut blow.odd)
        } else {
            total.max(0)
        };
        blow.amount += blow.last;
        blow.types |= if blow.last > 0 { types } else { 0 };
        if LOGGED {
            self.parts.push(Part {
                rolled: total.max(0),
                dealt: blow.last,
                kind,
            });
        }
    }

    /// What gets past its defences.
    #[inline(never)]
    fn withstand(&mut self, id: Id, total: i32, types: Types, odd: &mut Types) -> i32 {
        if self.kind(id).absorbs & types != 0 && !self.now.creatures[id].is(status::DOWN) {
            self.heal(id, total, "the damage that it absorbs");
        }
        let guard = &self.now.creatures[id].guard;
        let carried = i32::from(*odd & types != 0);
        *odd ^= if total % 2 == 1 {
            types & guard.resists
        } else {
            0
        };
        guard.admit(total + carried, types)
    }

    /// Rolls damage and deals it, with no attack or save.
    pub(super) fn deal(&mut self, id: Id, roll: &Roll, target: Id) {
        let mut blow = Blow::default();
        self.add_rolls(&mut blow, std::slice::from_ref(roll), target);
        self.wound(target, blow, id);
    }

    /// Deals the blow, and all else that comes with it.
    pub(super) fn inflict(
        &mut self,
        id: Id,
        what: &'a Move,
        hurt: &'a Hurt,
        target: Id,
        blow: Blow,
    ) {
        self.wound(target, blow, id);
        if hurt.is_only_damage() {
            return;
        }
        if let Some(share) = hurt.feeds
            && !self.now.creatures[id].is(status::DOWN)
        {
            self.heal(
                id,
                blow.last >> u32::from(share == Share::Half),
                &what.terms.name,
            );
        }
        if hurt.drains && blow.last > 0 && !self.now.creatures[target].is(status::DEAD) {
            let victim = &mut self.now.creatures[target];
            victim.maximum = (victim.maximum - blow.last).max(0);
            let Creature {
                maximum,
                hit_points,
                ..
            } = *victim;
            say!(
                self,
                "{}’s maximum falls to {maximum} HP.",
                self.name(target)
            );
            if maximum == 0 {
                self.die(target);
            } else if hit_points > maximum {
                self.set_hit_points(target, maximum);
            }
        }
        if let Some(sides) = hurt.saps_strength {
            self.sap_strength(target, sides);
        }
        match (hurt.finish, self.now.creatures[target].is(status::DOWN)) {
            (Some(Finish::Dies), _) | (Some(Finish::DiesAtZero), true) => self.die(target),
            (Some(Finish::DropsToZero), false) => self.drop_to_zero(target, 0),
            _ => self.afflict(id, what, &hurt.ailments, target),
        }
    }

    /// Takes hit points from a target that is standing.
    #[inline(always)]
    pub(super) fn wound(&mut self, target: Id, mut blow: Blow, by: Id) {
        let dealt = &mut self.now.creatures[by].damage_dealt;
        *dealt = dealt.saturating_add(blow.amount as u32);
        let amount = blow.amount;
        let minds = self.now.creatures[target].is(status::MINDS_DAMAGE) && amount > 0;
        if minds {
            self.cushion(target, &mut blow);
        }
        let left = self.now.creatures[target].hit_points - blow.amount;
        if LOGGED && !self.parts.is_empty() {
            say!(
                self,
                "{} takes {}: {} HP left.",
                self.name(target),
                describe_damage(amount, &self.parts),
                left.max(0)
            );
            self.parts.clear();
        }
        if left > 0 {
            let victim = &mut self.now.creatures[target];
            victim.hit_points = left;
            self.now.ranks[victim.side as usize].lower(victim.place.into(), target, left);
        } else if !(self.now.creatures[target].is(status::TENACIOUS)
            && self.clings_on(target, blow))
        {
            return self.drop_to_zero(target, -left);
        }
        if minds {
            self.jolt(target, Blow { amount, ..blow }, by);
        }
    }

    #[inline(never)]
    fn cushion(&mut self, id: Id, blow: &mut Blow) {
        let creature = &mut self.now.creatures[id];
        if blow.types & creature.kind.regeneration.stopped_by != 0 {
            creature.status |= status::SEARED;
        }
        let absorbed = creature.temporary.min(blow.amount);
        creature.temporary -= absorbed;
        blow.amount -= absorbed;
    }

    /// For a creature that is standing and stays so.
    pub(super) fn set_hit_points(&mut self, id: Id, hit_points: i32) {
        let creature = &mut self.now.creatures[id];
        creature.hit_points = hit_points;
        self.now.ranks[creature.side as usize].set(creature.place.into(), id, hit_points);
    }
}
