//! What a creature does on another's turn, once between two of its own.

use super::arena::Arena;
use super::attack::Swing;
use super::choice::{Choice, Need};
use super::moves::{Move, Strike};
use super::plan::Parry;
use super::ranks::Id;
use super::saves::Against;
use super::state::Creature;
use super::status;
use crate::compute::fight::{Ability, Contest, Reach, Timing, Trigger};

/// The highest level of spell that the 2014 Counterspell stops without a check.
const SURELY_COUNTERED: u32 = 3;

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    pub(super) fn can_react(&self, id: Id, with: status::Status) -> bool {
        self.now.creatures[id].is(with) && !self.now.creatures[id].is(status::CANNOT_REACT)
    }

    /// Whether the target turns the hit into a miss.
    pub(super) fn parry(&mut self, swing: Swing, strike: &Strike, target: Id) -> bool {
        if !self.can_react(target, status::PARRIES) {
            return false;
        }
        let Creature {
            kind, armour_class, ..
        } = self.now.creatures[target];
        let found = kind.parries.iter().find(|parry| {
            (parry.at_range || strike.reach == Reach::Melee)
                && !swing.hits(armour_class + parry.bonus)
                && self.can_pay(target, parry.cost, Need::Ordinary)
        });
        let Some(Parry {
            name,
            bonus,
            cost,
            lasts,
            ..
        }) = found
        else {
            return false;
        };
        self.pay(target, *cost);
        let creature = &mut self.now.creatures[target];
        creature.status |= status::REACTED;
        if *lasts {
            creature.status |= status::SHIELDED;
            creature.shield = *bonus as i8;
            creature.armour_class += bonus;
        }
        say!(
            self,
            "{} reacts with {name}: {bonus:+} AC.",
            self.name(target)
        );
        true
    }

    /// Does whatever an enemy has just provoked.
    #[inline]
    pub(super) fn answer(&mut self, id: Id, enemy: Id, provokes: impl Fn(Trigger) -> bool) {
        let kind = self.kind(id);
        for what in kind.menus.answers.iter().map(|&index| &kind.moves[index]) {
            if !self.is_answering && what.terms.timing.trigger().is_some_and(&provokes) {
                self.answer_with(id, what, enemy);
            }
        }
    }

    #[inline(never)]
    fn answer_with(&mut self, id: Id, what: &'a Move, enemy: Id) {
        let is_reaction = matches!(what.terms.timing, Timing::Reaction(_));
        let unable = if is_reaction {
            status::CANNOT_REACT
        } else {
            status::DOWN
        };
        if self.now.creatures[id].is(unable)
            || self.now.creatures[enemy].is(status::DOWN)
            || !self.can_start(id, what)
            || !(what.is_support() || self.is_fit_target(id, what, enemy))
            || self.appraise(id, what, enemy).1 <= 0.0
        {
            return;
        }
        if is_reaction {
            self.now.creatures[id].status |= status::REACTED;
            say!(self, "{} reacts with {}.", self.name(id), what.terms.name);
        }
        let interrupted = std::mem::take(&mut self.this_turn);
        self.is_answering = true;
        self.perform(
            id,
            Choice {
                what,
                target: enemy,
                worth: 0.0,
                is_repeat: false,
            },
        );
        (self.is_answering, self.this_turn) = (false, interrupted);
    }

    /// Whether an enemy stops a spell that has been paid for.
    pub(super) fn is_countered(&mut self, id: Id, spell: &Move) -> bool {
        let ready = |enemy: Id| {
            let counterspell = self.kind(enemy).counterspell?;
            (self.can_react(enemy, status::COUNTERSPELLS)
                && self.can_pay(enemy, counterspell.cost, Need::Ordinary))
            .then_some((enemy, counterspell))
        };
        let Some((enemy, counterspell)) = self.enemies(id).ids().find_map(ready) else {
            return false;
        };
        self.pay(enemy, counterspell.cost);
        self.now.creatures[enemy].status |= status::REACTED;
        say!(
            self,
            "{} casts Counterspell on {}’s {}.",
            self.name(enemy),
            self.name(id),
            spell.terms.name
        );
        let level = spell.terms.spell_level;
        let is_countered = match counterspell.contest {
            Contest::Check(bonus) => {
                level <= SURELY_COUNTERED || self.random.die(20) + bonus - 10 >= level as i32
            }
            Contest::Save(dc) => !self.saves(id, Ability::Constitution, dc, Against::of(spell, 0)),
        };
        if is_countered {
            say!(self, "The spell fails.");
            if let (Contest::Save(_), Some(cost)) = (counterspell.contest, spell.terms.cost) {
                self.now.pools[self.now.creatures[id].first_pool as usize + cost.resource].left +=
                    cost.uses;
            }
        }
        is_countered
    }
}
