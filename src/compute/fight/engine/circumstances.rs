//! Whether the moment is right for a move.

use std::ptr;

use super::arena::Arena;
use super::attack::Edge;
use super::lasting::Lasting;
use super::moves::{Deed, Move};
use super::ranks::Id;
use super::state::Creature;
use super::status;
use crate::compute::fight::{Circumstance, Refill, WhileHolding};

fn is_bloodied(creature: &Creature) -> bool {
    2 * creature.hit_points <= creature.maximum
}

impl<const LOGGED: bool> Arena<'_, LOGGED> {
    /// Advantage belongs to one attack, so only [`Self::is_timely`] can find it.
    pub(super) fn holds(&self, circumstance: Circumstance, id: Id, target: Id) -> bool {
        let is_hit_again = self.this_turn.last_hit == Some(target as u16);
        let (user, target) = (&self.now.creatures[id], &self.now.creatures[target]);
        match circumstance {
            Circumstance::Always => true,
            Circumstance::Charging => self.round == 1 && !user.is(status::HAS_CHARGED),
            Circumstance::FirstTurn => self.round == 1,
            Circumstance::Bloodied => is_bloodied(user),
            Circumstance::NotBloodied => !is_bloodied(user),
            Circumstance::HitPointsAtMost(most) => user.hit_points <= most,
            Circumstance::Charged => self.is_charged(user),
            Circumstance::Spent => !self.is_charged(user),
            Circumstance::WithAlly => self.has_able_ally(id),
            Circumstance::AfterDroppingOne => self.enemies(id).len() < self.enemies_before,
            Circumstance::Advantage => false,
            Circumstance::SecondHit => is_hit_again,
            Circumstance::TargetHurt => target.hit_points < target.maximum,
            Circumstance::TargetBloodied => is_bloodied(target),
            Circumstance::TargetHitPointsAtMost(most) => target.hit_points <= most,
            Circumstance::TargetGrappled => target.is(status::GRAPPLED),
            Circumstance::TargetProne => target.is(status::PRONE),
            Circumstance::TargetSurprised => {
                self.round == 1 && self.plan.rules.surprised == Some(target.side)
            }
            Circumstance::TargetYetToAct => self.round == 1 && target.turns == 0,
        }
    }

    fn is_charged(&self, creature: &Creature) -> bool {
        let pools = &self.now.pools[creature.first_pool as usize..];
        let mut resources = creature.kind.resources.iter().zip(pools);
        let breath =
            resources.find(|(resource, _)| matches!(resource.refill, Refill::Recharge(2..)));
        breath.is_some_and(|(_, pool)| pool.left > 0)
    }

    pub(super) fn is_timely(&self, id: Id, what: &Move, target: Id) -> bool {
        match (what.terms.when, &what.deed) {
            (None, _) => true,
            (Some(Circumstance::Advantage), Deed::Strike(strike)) => {
                self.edge(id, strike, target) == Edge::Advantage
            }
            (Some(circumstance), _) => self.holds(circumstance, id, target),
        }
    }

    /// Whether no hold keeps the move from this target.
    pub(super) fn is_free_for(&self, id: Id, what: &Move, target: Id) -> bool {
        let is_its_grip = |it: &Lasting| it.source == id && ptr::eq(it.cause, what);
        let is_held = |enemy: Id| self.lasting[enemy].iter().any(is_its_grip);
        match what.terms.while_holding {
            WhileHolding::Usable => true,
            WhileHolding::SameTargetOnly if is_held(target) => true,
            _ => self.now.creatures[id].upholds == 0 || !self.enemies(id).ids().any(is_held),
        }
    }
}
