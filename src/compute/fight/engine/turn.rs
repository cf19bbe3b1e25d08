//! One creature's turn.

use super::arena::{Arena, Turn};
use super::choice::{Choice, Spells};
use super::moves::{Deed, Move};
use super::ranks::Id;
use super::state::Creature;
use super::status;
use crate::compute::fight::{Circumstance, Refill, Source, Step, Timing};

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    #[inline]
    pub(super) fn take_turn(&mut self, id: Id) {
        self.this_turn = Turn::default();
        self.effort += 1;
        let has_action = !self.now.creatures[id].is(status::NEEDS_UPKEEP)
            || (self.start_turn(id) && !self.is_over());
        let kind = self.kind(id);
        match kind.habit {
            Some((attack, times)) if has_action => {
                let it = &kind.moves[attack];
                // It has its action, so only an attack's own consequences can stop it.
                for left in (0..times).rev() {
                    if let Deed::Strike(strike) = &it.deed {
                        let target = self.pick_target(id);
                        self.attack(id, it, strike, target);
                    }
                    if left == 0 || !self.can_go_on(id) {
                        break;
                    }
                }
            }
            None if has_action => self.choose_and_act(id),
            _ => {}
        }
        let creature = &mut self.now.creatures[id];
        creature.engaged_by = None;
        creature.turns += u16::from(!creature.is(status::DOWN));
        creature.status &= !(status::SURPRISED | status::RATTLED);
        if creature.is(status::AILING | status::MANY_HEADED) && !self.is_over() {
            self.end_turn(id);
        }
    }

    #[inline(never)]
    fn end_turn(&mut self, id: Id) {
        self.shake_off(id);
        self.regrow_heads(id);
    }

    /// Whether it can follow one attack or action with another.
    #[inline]
    fn can_go_on(&self, id: Id) -> bool {
        !self.now.creatures[id].is(status::SLOWED) && self.can_act(id)
    }

    /// Returns whether it still has its action.
    #[inline(never)]
    fn start_turn(&mut self, id: Id) -> bool {
        let creature = &mut self.now.creatures[id];
        creature.legendary_actions = creature.kind.legendary_actions as u8;
        let was = creature.status;
        creature.status &= !(status::REACTED | status::SHIELDED | status::SEARED);
        if was & status::SHIELDED != 0 {
            self.refresh(id);
        }
        if was & status::REGENERATES != 0 {
            self.regenerate(id, was);
        }
        if self.now.creatures[id].is(status::DOWN) {
            self.save_against_death(id);
        }
        if was & status::RECHARGES != 0 {
            self.recharge(id);
        }
        if was & status::AILING != 0 {
            self.end_where(id, |it| it.is_brief_boon());
            self.suffer_ailments(id);
        }
        let creature = &mut self.now.creatures[id];
        if creature.is(status::CANNOT_ACT) {
            if !creature.is(status::DOWN) {
                let conditions = creature.status & status::CANNOT_ACT & !status::SURPRISED;
                say!(
                    self,
                    "{} is {} and cannot act.",
                    self.name(id),
                    match conditions {
                        0 => "surprised".into(),
                        _ => super::story::describe(conditions),
                    }
                );
            }
            return false;
        }
        if creature.is(status::PRONE) && !creature.is(status::GRAPPLED | status::RESTRAINED) {
            creature.status &= !status::PRONE;
            say!(self, "{} stands up.", self.name(id));
        }
        if was & status::CONFUSED != 0 && self.random.die(10) <= 8 {
            say!(
                self,
                "{} is confused and does nothing useful.",
                self.name(id)
            );
            return false;
        }
        was & status::AILING == 0 || !(self.struggle(id) || self.tend_to_itself(id))
    }

    fn regenerate(&mut self, id: Id, was: status::Status) {
        if was & status::SEARED == 0 {
            let regeneration = &self.kind(id).regeneration;
            if was & status::DOWN == 0 || regeneration.from_zero {
                self.heal(id, regeneration.hit_points, "Regeneration");
            }
        } else if was & status::DOWN != 0 && self.kind(id).regeneration.from_zero {
            self.die(id);
        }
    }

    fn recharge(&mut self, id: Id) {
        let Creature {
            kind, first_pool, ..
        } = self.now.creatures[id];
        for (index, resource) in (first_pool as usize..).zip(&kind.resources) {
            if let Refill::Recharge(least) = resource.refill
                && self.now.pools[index].left < resource.uses
                && self.random.die(6) as u32 >= least
            {
                self.now.pools[index].left = resource.uses;
                if least > 1 {
                    say!(self, "{} recharges {}.", self.name(id), resource.name);
                }
            }
        }
    }

    #[inline(never)]
    fn choose_and_act(&mut self, id: Id) {
        let menus = &self.kind(id).menus;
        self.enemies_before = self.enemies(id).len();
        if self.now.creatures[id].is(status::SUSTAINING) {
            self.act(id, &[], Some(Timing::Free), Spells::Any);
        }
        let is_surge = |index: &&usize| {
            self.now.creatures[id].kind.moves[**index]
                .terms
                .cost
                .is_some()
        };
        let surges = menus.free.iter().filter(is_surge).count();
        if surges < menus.free.len() {
            self.act_freely(id, |it| it.terms.cost.is_none());
        }
        if !self.can_act(id) {
            return;
        }
        let focus = self.pick_target(id);
        let action = self.choose(id, &menus.action, Some(Timing::Action), Spells::Any, focus);
        let opening = match menus.opening.is_empty() || !self.can_go_on(id) {
            true => None,
            false => self.choose(id, &menus.opening, None, Spells::Any, focus),
        };
        // A bonus-action spell rules out any other spell but a cantrip, so it must be worth that.
        let is_worthwhile = |opening: &Choice| {
            let rival = action.filter(|it| {
                opening.what.terms.source == Source::Spell && it.what.is_slotted_spell()
            });
            rival.is_none_or(|rival| opening.worth > 0.7 * rival.worth)
        };
        if let Some(opening) = opening.filter(is_worthwhile) {
            self.perform(id, opening);
            let is_spell = opening.what.terms.source == Source::Spell;
            self.act(
                id,
                &menus.action,
                Some(Timing::Action),
                if is_spell {
                    Spells::Cantrips
                } else {
                    Spells::Any
                },
            );
        } else {
            if let Some(action) = action {
                self.perform(id, action);
            }
            if action.is_some() && !self.can_go_on(id) {
                return;
            }
            let used_a_slot = action.is_some_and(|it| it.what.is_slotted_spell() && !it.is_repeat);
            self.act(
                id,
                &menus.bonus,
                Some(Timing::Bonus),
                if used_a_slot {
                    Spells::None
                } else {
                    Spells::Any
                },
            );
        }
        if surges > 0 {
            self.act_freely(id, |it| it.terms.cost.is_some());
        }
    }

    /// Uses each of the wanted moves that take no action.
    fn act_freely(&mut self, id: Id, wanted: impl Fn(&Move) -> bool) {
        let kind = self.kind(id);
        for &index in kind
            .menus
            .free
            .iter()
            .filter(|&&index| wanted(&kind.moves[index]))
        {
            self.act(id, &[index], None, Spells::Any);
        }
    }

    /// Does the best thing on the menu, or a repeat with this timing, if anything is worth doing.
    #[inline]
    fn act(&mut self, id: Id, menu: &[usize], repeats: Option<Timing>, spells: Spells) {
        if (menu.is_empty() && !self.now.creatures[id].is(status::SUSTAINING)) || !self.can_act(id)
        {
            return;
        }
        let focus = self.pick_target(id);
        if let Some(choice) = self.choose(id, menu, repeats, spells, focus) {
            self.perform(id, choice);
        }
    }

    #[inline]
    pub(super) fn act_legendarily(&mut self, id: Id) {
        if self.now.creatures[id].legendary_actions == 0 || !self.can_act(id) {
            return;
        }
        let focus = self.pick_target(id);
        if let Some(choice) =
            self.choose(id, &self.kind(id).menus.legendary, None, Spells::Any, focus)
            && let Timing::Legendary(cost) = choice.what.terms.timing
        {
            self.now.creatures[id].legendary_actions -= cost as u8;
            self.this_turn = Turn::default();
            say!(
                self,
                "{} takes a legendary action: {}.",
                self.name(id),
                choice.what.terms.name
            );
            self.perform(id, choice);
        }
    }

    pub(super) fn perform(
        &mut self,
        id: Id,
        Choice {
            what,
            target,
            is_repeat,
            ..
        }: Choice<'a>,
    ) {
        if !is_repeat {
            if !matches!(what.deed, Deed::Heal { roll: None, .. }) {
                self.pay(id, what.terms.cost);
                if what.terms.spell_level > 0 && self.is_countered(id, what) {
                    return;
                }
            }
            if what.terms.repeats.is_some() {
                self.sustain(id, what);
            }
        }
        if what.terms.when == Some(Circumstance::Charging) {
            self.now.creatures[id].status |= status::HAS_CHARGED;
        }
        match &what.deed {
            Deed::Routine(steps) => self.follow(id, what, steps, target),
            Deed::Strike(strike) => self.attack(id, what, strike, target),
            Deed::Blast(blast) => self.blast(id, what, blast, target),
            Deed::Heal { roll, who } => self.tend(id, what, roll.as_ref(), *who),
            Deed::Boon(favour) => self.bestow(id, what, favour),
        }
    }

    /// Each step picks its own target, and the best of its options against that target.
    fn follow(&mut self, id: Id, routine: &Move, steps: &[Step], first_target: Id) {
        if routine.terms.cost.is_some() {
            say!(self, "{} uses {}.", self.name(id), routine.terms.name);
        }
        let mut chosen = Some(first_target);
        for step in steps {
            for _ in 0..self
                .heads(id)
                .filter(|_| steps.len() == 1 && step.count > 1)
                .unwrap_or(step.count)
            {
                let focus = chosen.take().unwrap_or_else(|| self.pick_target(id));
                let Some(choice) = self.choose_step(id, &step.options, focus) else {
                    chosen = Some(focus);
                    continue;
                };
                self.perform(id, choice);
                if !self.can_go_on(id) {
                    return;
                }
                if self.kind(id).keeps_target && !self.now.creatures[focus].is(status::DOWN) {
                    chosen = Some(focus);
                }
            }
        }
    }
}
