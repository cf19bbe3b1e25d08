//! Harm that mounts up: damage in one turn, which severs a head or brings up the swallowed, and
//! lost Strength.

use super::arena::Arena;
use super::harm::Blow;
use super::lasting::Lasting;
use super::ranks::Id;
use super::saves::Against;
use super::status;
use crate::compute::fight::{Ability, DamageType, Ending, MAX_ATTACKS};

#[derive(Debug, Clone, Copy, Default)]
pub struct Toll {
    /// The round, and who dealt the damage.
    turn: (u32, Id),
    damage: i32,
    /// Against the number that it began with.
    heads_gained: i32,
    /// Since its last turn.
    heads_lost: i32,
    is_burnt: bool,
    strength_lost: i32,
}

impl<const LOGGED: bool> Arena<'_, LOGGED> {
    pub(super) fn take_toll(&mut self, id: Id, blow: Blow, by: Id) {
        self.anything_lasts = true;
        let (kind, turn) = (self.kind(id), (self.round, by));
        let toll = &mut self.tolls[id];
        let before = if toll.turn == turn { toll.damage } else { 0 };
        (toll.turn, toll.damage) = (turn, before.saturating_add(blow.amount));
        toll.is_burnt |= blow.types & status::from_any_source(DamageType::Fire) != 0;
        let reached = before + 1..=toll.damage;
        if let Some(rule) = kind.regurgitates
            && reached.contains(&rule.damage)
        {
            self.retch(id, by, rule.dc);
        }
        if kind
            .heads
            .is_some_and(|it| reached.contains(&it.severed_by))
        {
            self.tolls[id].heads_gained -= 1;
            self.tolls[id].heads_lost += 1;
            say!(self, "{} loses a head.", self.name(id));
            if self.heads(id) == Some(0) {
                self.die(id);
            }
        }
    }

    fn retch(&mut self, id: Id, by: Id, dc: i32) {
        let is_inside = |it: &Lasting| it.source == id && it.ends() == Some(Ending::Swallowed);
        if self.lasting[by].iter().any(is_inside)
            && !self.saves(id, Ability::Constitution, dc, Against::Other)
        {
            say!(self, "{} regurgitates.", self.name(id));
            (0..self.lasting.len()).for_each(|bearer| self.end_where(bearer, is_inside));
        }
    }

    pub(super) fn sap_strength(&mut self, id: Id, sides: u32) {
        self.anything_lasts = true;
        self.tolls[id].strength_lost += self.random.die(sides);
        let left = self.kind(id).strength - self.tolls[id].strength_lost;
        say!(
            self,
            "{}’s Strength falls to {}.",
            self.name(id),
            left.max(0)
        );
        if left <= 0 {
            self.die(id);
        }
    }

    pub(super) fn heads(&self, id: Id) -> Option<u32> {
        let count = self.kind(id).heads?.count;
        Some(
            count
                .saturating_add_signed(self.tolls[id].heads_gained)
                .min(MAX_ATTACKS),
        )
    }

    pub(super) fn regrow_heads(&mut self, id: Id) {
        let Some(heads) = self.kind(id).heads else {
            return;
        };
        let toll = &mut self.tolls[id];
        let grown = if toll.is_burnt {
            0
        } else {
            2 * toll.heads_lost
        };
        (toll.heads_lost, toll.is_burnt) = (0, false);
        toll.heads_gained += grown;
        if grown > 0 && !self.now.creatures[id].is(status::DOWN) {
            say!(self, "{} grows {grown} heads.", self.name(id));
            self.heal(id, grown.saturating_mul(heads.healing), "its new heads");
        }
    }
}
