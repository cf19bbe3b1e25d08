//! Saving throws, and the areas and riders that call for them.

use super::arena::Arena;
use super::attack::Edge;
use super::harm::Blow;
use super::moves::{Blast, Hurt, Move, Peril};
use super::ranks::Id;
use super::status::{self, Status};
use crate::compute::fight::{Ability, MAX_DAMAGE_PARTS, Success, Trigger};

/// A save that falls this far short is a bad failure.
const BAD_FAILURE: i32 = 5;

/// What a save is made against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Against {
    Effect { is_magic: bool, conditions: Status },
    LosingConcentration,
    Other,
}

impl Against {
    pub fn of(what: &Move, conditions: Status) -> Self {
        Self::Effect {
            is_magic: !what.is_weapon(),
            conditions,
        }
    }
}

type Totals = [i32; MAX_DAMAGE_PARTS];

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    pub(super) fn saves(&mut self, id: Id, ability: Ability, dc: i32, against: Against) -> bool {
        self.shortfall(id, ability, dc, against) <= 0
    }

    /// Rolls a save, and returns how far it falls short of the DC.
    fn shortfall(&mut self, id: Id, ability: Ability, dc: i32, against: Against) -> i32 {
        let creature = &self.now.creatures[id];
        let is_physical = matches!(ability, Ability::Strength | Ability::Dexterity);
        if is_physical && creature.is(status::IMMOBILE) {
            say!(
                self,
                "{} cannot move, and fails its {ability} save.",
                self.name(id)
            );
            return 1;
        }
        let edge = Edge::of(
            matches!(against, Against::Effect { is_magic, conditions }
                if is_magic && creature.is(status::MAGIC_RESISTANCE)
                    || conditions & creature.kind.steadfast_against != 0),
            ability == Ability::Dexterity && creature.is(status::RESTRAINED),
        );
        let (bonus, first) = (creature.kind.saves[ability as usize], self.random.die(20));
        let total = self.reroll(first, edge) + bonus + self.bonus_die(id);
        let verb = if total >= dc { "passes" } else { "fails" };
        let purpose = if against == Against::LosingConcentration {
            " to concentrate"
        } else {
            ""
        };
        say!(
            self,
            "{} {verb} its {ability} save{purpose} ({total}{} against DC {dc}).",
            self.name(id),
            edge.note()
        );
        dc - total
    }

    /// Catches `first` and others at random.
    pub(super) fn blast(&mut self, id: Id, what: &'a Move, blast: &'a Blast, first: Id) {
        let mut targets = std::mem::take(&mut self.targets);
        let start = targets.len();
        targets.push(first);
        if blast.targets > 1 {
            targets.extend(
                self.enemies(id)
                    .ids()
                    .filter(|&enemy| enemy != first && self.is_fit_target(id, what, enemy)),
            );
        }
        let end = targets.len().min(start + blast.targets);
        if end < targets.len() {
            for place in start + 1..end {
                let other = place + self.random.below((targets.len() - place) as u32) as usize;
                targets.swap(place, other);
            }
            targets.truncate(end);
        }
        self.targets = targets;
        say!(
            self,
            "{} uses {} on {}.",
            self.name(id),
            what.terms.name,
            self.targets[start..]
                .iter()
                .map(|&target| self.name(target))
                .collect::<Vec<_>>()
                .join(", ")
        );
        let totals = self.roll_totals(&blast.peril.hurt);
        for place in start..end {
            let target = self.targets[place];
            let before = self.now.creatures[target].hit_points;
            self.imperil(id, what, &blast.peril, target, &totals, 0);
            if self.now.creatures[target].hit_points < before {
                self.answer(target, id, |trigger| trigger == Trigger::Damage);
            }
        }
        self.targets.truncate(start);
    }

    fn roll_totals(&mut self, hurt: &Hurt) -> Totals {
        let mut totals = Totals::default();
        (totals.iter_mut().zip(&hurt.rolls)).for_each(|(total, roll)| *total = self.roll(roll));
        totals
    }

    /// A rider with no damage of its own drains by what the hit `dealt`.
    pub(super) fn add_rider(
        &mut self,
        id: Id,
        what: &'a Move,
        peril: &'a Peril,
        target: Id,
        dealt: i32,
    ) {
        let totals = self.roll_totals(&peril.hurt);
        self.imperil(id, what, peril, target, &totals, dealt);
    }

    fn imperil(
        &mut self,
        id: Id,
        what: &'a Move,
        peril: &'a Peril,
        target: Id,
        totals: &Totals,
        dealt: i32,
    ) {
        if self.now.creatures[target].is(status::DOWN) {
            return;
        }
        self.effort += 1;
        if peril.success == Success::Immunity {
            if self.has_faced(target, id, what) {
                return;
            }
            self.mark_as_faced(target, id, what);
        }
        let against = Against::of(what, peril.hurt.conditions());
        let shortfall = peril
            .save
            .map(|(ability, dc)| self.shortfall(target, ability, dc, against));
        let saved =
            shortfall.is_some_and(|by| by <= 0 || self.resists_legendarily(target, &peril.hurt));
        let victim = &self.now.creatures[target];
        let evades = victim.is(status::EVASION)
            && !victim.is(status::INCAPACITATED)
            && matches!(peril.save, Some((Ability::Dexterity, _)));
        let halvings = match peril.success {
            Success::HalfDamage => u32::from(saved) + u32::from(evades),
            Success::FullDamage => 0,
            Success::Nothing | Success::Immunity => 2 * u32::from(saved),
        };
        if halvings == 2 {
            return;
        }
        let mut blow = Blow {
            last: dealt,
            ..Blow::default()
        };
        for (total, roll) in totals.iter().zip(&peril.hurt.rolls) {
            self.admit(&mut blow, total >> halvings, roll.kind, roll.types, target);
        }
        if saved {
            return self.wound(target, blow, id);
        }
        self.inflict(id, what, &peril.hurt, target, blow);
        if shortfall >= Some(BAD_FAILURE) {
            self.afflict(id, what, &peril.hurt.on_bad_failure, target);
        }
    }

    /// It keeps its legendary resistance for what would disable it or take a quarter of what it has.
    fn resists_legendarily(&mut self, id: Id, hurt: &Hurt) -> bool {
        let creature = &mut self.now.creatures[id];
        let shrugged_off =
            creature.kind.immunities | status::PRONE | status::GRAPPLED | status::RATTLED;
        let resists = creature.legendary_resistances > 0
            && (hurt.finish.is_some()
                || hurt.conditions() & !shrugged_off != 0
                || hurt.mean() * 4.0 >= creature.hit_points as f32);
        if resists {
            creature.legendary_resistances -= 1;
            say!(
                self,
                "{} passes instead, by Legendary Resistance.",
                self.name(id)
            );
        }
        resists
    }
}
