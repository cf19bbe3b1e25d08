//! Attack rolls, and what follows a hit.

use super::arena::Arena;
use super::choice::Need;
use super::harm::Blow;
use super::lasting::Effect;
use super::moves::{Extra, Move, Strike};
use super::ranks::Id;
use super::status;
use crate::compute::fight::{Circumstance, Reach, Trigger};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Disadvantage,
    Neither,
    Advantage,
}

impl Edge {
    pub fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Neither,
        }
    }

    pub fn note(self) -> &'static str {
        match self {
            Self::Disadvantage => " at disadvantage",
            Self::Neither => "",
            Self::Advantage => " with advantage",
        }
    }
}

/// An attack roll as it came out.
#[derive(Debug, Clone, Copy)]
pub struct Swing {
    natural: i32,
    total: i32,
    edge: Edge,
}

impl Swing {
    #[inline]
    pub fn hits(&self, armour_class: i32) -> bool {
        (self.natural == 20) | ((self.natural != 1) & (self.total >= armour_class))
    }
}

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    #[inline(always)]
    pub(super) fn attack(&mut self, id: Id, what: &'a Move, strike: &'a Strike, target: Id) {
        self.effort += 1;
        // One draw serves the d20 and the first of the damage.
        let bits = self.random.bits();
        let natural = (((bits >> 32) * 20) >> 32) as i32 + 1;
        let mut swing = Swing {
            natural,
            total: natural + strike.bonus,
            edge: Edge::Neither,
        };
        let is_simple = strike.simple
            && !self.now.creatures[id].is(status::ALTERS_ITS_ATTACKS)
            && !self.now.creatures[target].is(status::ALTERS_ATTACKS_ON_IT);
        if !is_simple {
            swing = self.alter(swing, id, strike, target);
        }
        let victim = &mut self.now.creatures[target];
        if strike.reach == Reach::Melee {
            victim.engaged_by = Some(id as u16);
        }
        if !swing.hits(victim.armour_class) || (!is_simple && self.parry(swing, strike, target)) {
            say!(
                self,
                "{} misses {} with {} {}.",
                self.name(id),
                self.name(target),
                what.terms.name,
                self.describe(swing, target)
            );
            if !is_simple {
                self.answer(target, id, |trigger| match trigger {
                    Trigger::MeleeMiss => strike.reach == Reach::Melee,
                    _ => trigger == Trigger::Attack,
                });
            }
            return;
        }
        let critical = match is_simple {
            true => swing.natural == 20,
            false => self.is_critical(swing, id, strike, target),
        };
        say!(
            self,
            "{} {} {} with {} {}.",
            self.name(id),
            if critical { "critically hits" } else { "hits" },
            self.name(target),
            what.terms.name,
            self.describe(swing, target)
        );
        let mut blow = Blow {
            critical,
            ..Blow::default()
        };
        if let Some((first, others)) = strike.hit.rolls.split_first() {
            self.add_damage(&mut blow, first, bits as u32, target);
            if !others.is_empty() {
                self.add_rolls(&mut blow, others, target);
            }
        }
        match is_simple {
            true => self.wound(target, blow, id),
            false => self.follow_through(id, what, strike, target, blow, swing.edge),
        }
    }

    fn describe(&self, swing: Swing, target: Id) -> String {
        let against = self.now.creatures[target].armour_class;
        match swing.natural {
            1 | 20 => format!("(a natural {}{})", swing.natural, swing.edge.note()),
            _ => format!(
                "({}{} against AC {against})",
                swing.total,
                swing.edge.note()
            ),
        }
    }

    #[inline(never)]
    fn is_critical(&self, swing: Swing, id: Id, strike: &Strike, target: Id) -> bool {
        let victim = &self.now.creatures[target];
        !victim.is(status::NO_CRITICAL_HITS)
            && (swing.natural == 20
                || (strike.reach == Reach::Melee && victim.is(status::HELPLESS))
                || strike
                    .critical_when
                    .is_some_and(|it| self.holds(it, id, target)))
    }

    pub(super) fn edge(&self, id: Id, strike: &Strike, target: Id) -> Edge {
        let (attacker, victim) = (&self.now.creatures[id], &self.now.creatures[target]);
        let melee = strike.reach == Reach::Melee;
        let advantage = attacker.is(status::FAVOURED)
            || victim.is(status::EXPOSED)
            || strike
                .advantage_when
                .is_some_and(|it| self.holds(it, id, target))
            || (melee
                && (attacker.is(status::RECKLESS)
                    || victim.is(status::PRONE)
                    || (attacker.is(status::BLOOD_FRENZY)
                        && self.holds(Circumstance::TargetHurt, id, target))
                    || (attacker.is(status::PACK_TACTICS) && self.has_able_ally(id))));
        let disadvantage = attacker.is(status::HINDERED)
            || victim.is(status::ELUSIVE)
            || (!melee && (victim.is(status::PRONE) || self.is_engaged(id)));
        Edge::of(advantage, disadvantage)
    }

    /// Applies advantage, disadvantage and bonus dice.
    #[inline(never)]
    fn alter(&mut self, swing: Swing, id: Id, strike: &Strike, target: Id) -> Swing {
        let edge = self.edge(id, strike, target);
        self.now.creatures[id].status &= !status::RATTLED;
        let natural = self.reroll(swing.natural, edge);
        Swing {
            natural,
            total: natural + strike.bonus + self.bonus_die(id),
            edge,
        }
    }

    #[inline]
    pub(super) fn reroll(&mut self, first: i32, edge: Edge) -> i32 {
        match edge {
            Edge::Neither => first,
            Edge::Advantage => first.max(self.random.die(20)),
            Edge::Disadvantage => first.min(self.random.die(20)),
        }
    }

    pub(super) fn has_able_ally(&self, id: Id) -> bool {
        let mut allies = self.standing(self.now.creatures[id].side).ids();
        allies.any(|ally| ally != id && !self.now.creatures[ally].is(status::INCAPACITATED))
    }

    /// The rest of a hit that is more than its damage.
    #[inline(never)]
    fn follow_through(
        &mut self,
        id: Id,
        what: &'a Move,
        strike: &'a Strike,
        target: Id,
        mut blow: Blow,
        edge: Edge,
    ) {
        let drained = blow.last;
        if self.now.creatures[id].is(status::EMPOWERED) {
            for index in 0..self.lasting[id].len() {
                if let Effect::Boon(favour) = self.lasting[id][index].effect {
                    self.add_to_hit(&mut blow, favour.damage.as_slice(), what, target);
                }
            }
        }
        let extras = &self.kind(id).extras;
        let used = self.add_extras(id, what, target, &mut blow, edge);
        let is_first = self.this_turn.last_hit.replace(target as u16) != Some(target as u16);
        if self.can_react(target, status::UNCANNY_DODGE) && blow.amount > 1 {
            self.now.creatures[target].status |= status::REACTED;
            blow.amount /= 2;
            say!(
                self,
                "{} halves the damage with Uncanny Dodge.",
                self.name(target)
            );
        }
        blow.last = drained.min(blow.amount);
        self.inflict(id, what, &strike.hit, target, blow);
        if let Some(rider) = &strike.rider {
            self.add_rider(id, what, rider, target, blow.last);
        }
        for (_, extra) in (0..u64::BITS)
            .zip(extras)
            .filter(|(bit, _)| used >> bit & 1 == 1)
        {
            self.afflict(id, what, &extra.hurt.ailments, target);
            if let Some(rider) = &extra.rider {
                self.add_rider(id, what, rider, target, blow.last);
            }
        }
        if strike.reach == Reach::Melee
            && let Some((name, roll)) = &self.kind(target).retaliation
            && !self.now.creatures[id].is(status::DOWN)
        {
            say!(self, "{} is hurt by {name}.", self.name(id));
            self.deal(target, roll, id);
        }
        let is_melee = strike.reach == Reach::Melee;
        self.answer(target, id, |trigger| match trigger {
            Trigger::Attack | Trigger::Hit => true,
            Trigger::MeleeHit => is_melee,
            Trigger::FirstMeleeHit => is_melee && is_first,
            Trigger::MeleeMiss => false,
            Trigger::Damage => blow.amount > 0,
        });
    }

    /// Adds the damage of the extras worth using, and returns a bit for each.
    fn add_extras(&mut self, id: Id, what: &Move, target: Id, blow: &mut Blow, edge: Edge) -> u64 {
        let extras = &self.kind(id).extras;
        let mut used = 0;
        for (bit, extra) in (0..u64::BITS).zip(extras) {
            let terms = &extra.terms;
            let has_opening =
                || edge == Edge::Advantage || (edge == Edge::Neither && self.has_able_ally(id));
            let is_namesake =
                |(other, it): (u32, &Extra)| used >> other & 1 == 1 && it.terms.name == terms.name;
            let is_this = |&index: &usize| std::ptr::eq(&self.kind(id).moves[index], what);
            let follows_it = match terms.attacks.is_empty() {
                true => what.is_weapon(),
                false => terms.attacks.iter().any(is_this),
            };
            let applies = follows_it
                && self.this_turn.extras_used >> bit & 1 == 0
                && (blow.critical || !terms.needs_critical)
                && terms.when.is_none_or(|it| self.holds(it, id, target))
                && (terms.cost.is_none()
                    || (self.can_pay(id, terms.cost, Need::Ordinary)
                        && self.is_worth_paying(extra, target, blow)))
                && (!terms.needs_opening || has_opening())
                && (used == 0 || !(0..bit).zip(extras).any(is_namesake));
            if applies {
                used |= 1 << bit;
                self.this_turn.extras_used |= u64::from(terms.once_per_turn) << bit;
                self.pay(id, terms.cost);
                say!(self, "{} adds {}.", self.name(id), terms.name);
                let critical = blow.critical;
                blow.critical &= !terms.needs_critical;
                self.add_to_hit(blow, &extra.hurt.rolls, what, target);
                blow.critical = critical;
            }
        }
        used
    }

    /// Nothing is spent on a target that is falling anyway, or that it would not affect.
    fn is_worth_paying(&self, extra: &Extra, target: Id, blow: &Blow) -> bool {
        let victim = &self.now.creatures[target];
        let left = (victim.hit_points - blow.amount) as f32;
        let conditions = extra.hurt.conditions()
            | extra
                .rider
                .as_ref()
                .map_or(0, |rider| rider.hurt.conditions());
        match conditions {
            0 => left > extra.hurt.mean() / 2.0,
            _ => {
                left > blow.amount as f32
                    && conditions & !(victim.status | victim.kind.immunities) != 0
            }
        }
    }
}
