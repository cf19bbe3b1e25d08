//! Choosing what to do: whatever is worth most now, of what can be paid for.

use super::arena::Arena;
use super::lasting::Effect;
use super::moves::{Blast, Deed, Move};
use super::ranks::Id;
use super::state::Creature;
use super::status;
use super::worth::{ROUNDS_AHEAD, lasting_gain};
use crate::compute::fight::{Cost, Reach, Requirement, Side, Source, Spending, Targeting, Timing};

/// An area is judged on at most this many enemies, so that a crowd costs no more than a few.
const SAMPLE: usize = 8;

#[derive(Debug, Clone, Copy)]
pub struct Choice<'a> {
    pub what: &'a Move,
    pub target: Id,
    pub worth: f32,
    /// Already paid for on an earlier turn.
    pub is_repeat: bool,
}

/// Which spells may still be cast this turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spells {
    Any,
    Cantrips,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Ordinary,
    /// Worth what was held back for later.
    Dire,
}

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    /// The best of the menu, and of the repeats that it sustains with this timing.
    pub(super) fn choose(
        &mut self,
        id: Id,
        menu: &[usize],
        repeats: Option<Timing>,
        spells: Spells,
        focus: Id,
    ) -> Option<Choice<'a>> {
        let Creature {
            kind,
            status,
            legendary_actions,
            ..
        } = self.now.creatures[id];
        let mut best: Option<Choice<'a>> = None;
        let mut most = 0.0;
        if status & status::SUSTAINING != 0 {
            for index in 0..self.lasting[id].len() {
                let lasting = self.lasting[id][index];
                if matches!(lasting.effect, Effect::Repeat)
                    && lasting.cause.terms.repeats == repeats
                {
                    let (target, worth) = self.appraise(id, lasting.cause, focus);
                    if worth > most {
                        (best, most) = (
                            Some(Choice {
                                what: lasting.cause,
                                target,
                                worth,
                                is_repeat: true,
                            }),
                            worth,
                        );
                    }
                }
            }
        }
        for what in menu.iter().map(|&index| &kind.moves[index]) {
            if what.ceiling <= most {
                break;
            }
            let is_barred = match spells {
                Spells::Any => false,
                Spells::Cantrips => what.is_slotted_spell(),
                Spells::None => what.terms.source == Source::Spell,
            };
            let mut scale = what.thrift;
            if let Timing::Legendary(cost) = what.terms.timing {
                if cost > legendary_actions.into() {
                    continue;
                }
                scale /= cost.max(1) as f32;
            }
            if is_barred || !self.can_start(id, what) {
                continue;
            }
            if what.terms.repeats.is_some() {
                scale *= lasting_gain(what, self.rounds_left(id));
            }
            let (target, worth) = self.appraise(id, what, focus);
            let worth = worth * scale;
            if worth > most {
                (best, most) = (
                    Some(Choice {
                        what,
                        target,
                        worth,
                        is_repeat: false,
                    }),
                    worth,
                );
            }
        }
        best
    }

    /// The best option for one step of a routine.
    #[inline]
    pub(super) fn choose_step(
        &mut self,
        id: Id,
        options: &[usize],
        focus: Id,
    ) -> Option<Choice<'a>> {
        let moves = &self.kind(id).moves;
        let choice = |what, target, worth| Choice {
            what,
            target,
            worth,
            is_repeat: false,
        };
        if let [only] = *options
            && let what @ Move {
                deed: Deed::Strike(_),
                choosy: false,
                ..
            } = &moves[only]
            && what.terms.cost.is_none()
        {
            return Some(choice(what, focus, 0.0));
        }
        self.best_option(id, options, focus)
            .map(|(what, target, worth)| choice(what, target, worth))
    }

    fn best_option(&mut self, id: Id, options: &[usize], focus: Id) -> Option<(&'a Move, Id, f32)> {
        let moves = &self.kind(id).moves;
        let (mut best, mut most) = (None, 0.0);
        for what in options.iter().map(|&option| &moves[option]) {
            if what.ceiling > most && self.can_start(id, what) {
                let (target, worth) = self.appraise(id, what, focus);
                if worth * what.thrift > most {
                    most = worth * what.thrift;
                    best = Some((what, target, most));
                }
            }
        }
        best
    }

    #[inline]
    pub(super) fn can_start(&self, id: Id, what: &Move) -> bool {
        let creature = &self.now.creatures[id];
        let is_taken = |flag| creature.is(flag);
        // Healing decides for itself whether the need is dire.
        let need = if matches!(what.deed, Deed::Heal { .. }) {
            Need::Dire
        } else {
            Need::Ordinary
        };
        !(what.terms.concentration && is_taken(status::CONCENTRATING))
            && self.can_pay(id, what.terms.cost, need)
            && !(what.terms.repeats.is_some()
                && is_taken(status::SUSTAINING)
                && (self.lasting[id].iter()).any(|it| {
                    matches!(it.effect, Effect::Repeat)
                        && it.cause.terms.repeats == what.terms.repeats
                }))
    }

    #[inline]
    pub(super) fn can_pay(&self, id: Id, cost: Option<Cost>, need: Need) -> bool {
        cost.is_none_or(|cost| self.spendable(id, cost, need) >= cost.uses)
    }

    #[inline]
    pub(super) fn spendable(&self, id: Id, cost: Cost, need: Need) -> u32 {
        let pool = self.now.pools[self.now.creatures[id].first_pool as usize + cost.resource];
        let is_released = pool.held_back == 0
            || (self.plan.rules.spending != Spending::Never
                && (need == Need::Dire || self.standing(Side::Party).len() * 2 <= self.party_size));
        if is_released {
            pool.left
        } else {
            pool.left.saturating_sub(pool.held_back)
        }
    }

    #[inline]
    pub(super) fn pay(&mut self, id: Id, cost: Option<Cost>) {
        if let Some(cost) = cost {
            self.now.pools[self.now.creatures[id].first_pool as usize + cost.resource].left -=
                cost.uses;
        }
    }

    /// About how many rounds its enemies will last after this one.
    pub(super) fn rounds_left(&self, id: Id) -> f32 {
        let enemies = self.enemies(id);
        let threat = self.threats[self.now.creatures[id].side as usize].max(1.0);
        (enemies.hit_points().sum::<u32>() as f32 / threat - 0.5).clamp(0.0, ROUNDS_AHEAD)
    }

    /// Whom a move would be aimed at, and what it is worth there.
    #[inline]
    pub(super) fn appraise(&mut self, id: Id, what: &'a Move, focus: Id) -> (Id, f32) {
        self.effort += 2;
        match &what.deed {
            Deed::Strike(strike) => {
                let Some(target) = self.aim(id, what, focus) else {
                    return (focus, 0.0);
                };
                let mut worth = self.worth_against(what, target);
                if strike.reach == Reach::Ranged && self.is_engaged(id) {
                    worth *= what.prospects[self.kind(target).index].lands;
                }
                (target, worth)
            }
            Deed::Blast(blast) => self.appraise_blast(id, what, blast, focus),
            _ if !self.is_timely(id, what, focus) => (focus, 0.0),
            Deed::Routine(steps) => {
                let mut worth = 0.0;
                for step in steps {
                    worth += self
                        .best_option(id, &step.options, focus)
                        .map_or(0.0, |best| best.2)
                        * step.count as f32;
                }
                (focus, worth)
            }
            Deed::Heal { roll, who } => (focus, self.healing_worth(id, what, roll.as_ref(), *who)),
            Deed::Boon(favour) => (focus, self.boon_worth(id, what, favour)),
        }
    }

    fn appraise_blast(&mut self, id: Id, what: &Move, blast: &Blast, focus: Id) -> (Id, f32) {
        if blast.targets == 1 && !blast.peril.hurt.rolls.is_empty() {
            return (self.aim(id, what, focus)).map_or((focus, 0.0), |target| {
                (target, self.worth_against(what, target))
            });
        }
        let standing = self.enemies(id).len();
        let (mut best, mut total, mut fit) = ((focus, 0.0), 0.0, 0.0);
        for place in 0..standing.min(SAMPLE) {
            let place = if standing > SAMPLE {
                self.random.below(standing as u32) as usize
            } else {
                place
            };
            let enemy = self.enemies(id).at(place);
            if self.is_fit_target(id, what, enemy) {
                let worth = self.worth_against(what, enemy);
                (total, fit) = (total + worth, fit + 1.0);
                best = if worth > best.1 { (enemy, worth) } else { best };
            }
        }
        // A spell that only disables goes where it does most good, whatever the targeting rule.
        if blast.targets == 1 || fit == 0.0 {
            return best;
        }
        let caught =
            (fit * standing as f32 / standing.min(SAMPLE) as f32).min(blast.targets as f32);
        let first = if self.is_fit_target(id, what, focus) {
            focus
        } else {
            best.0
        };
        (first, total / fit * caught)
    }

    #[inline]
    fn worth_against(&self, what: &Move, target: Id) -> f32 {
        let creature = &self.now.creatures[target];
        let prospect = &what.prospects[creature.kind.index];
        let damage = prospect.damage_within(creature.hit_points as f32);
        if what.inflicts & !creature.status == 0
            || creature.is(status::CANNOT_ACT & !status::SURPRISED)
        {
            return damage;
        }
        // The nearly dead are not worth disabling, and legendary resistance must be worn down first.
        let health = (2.0 * creature.hit_points as f32 / creature.maximum as f32).min(1.0);
        let stubbornness = 1.0 + creature.legendary_resistances as f32;
        damage + prospect.lands * prospect.control * health / stubbornness
    }

    /// `focus` if the move can touch it, or else the rule's pick among those whom it can. Nobody
    /// changes target only to make a circumstance hold.
    #[inline]
    fn aim(&mut self, id: Id, what: &Move, focus: Id) -> Option<Id> {
        if self.is_fit_target(id, what, focus) {
            Some(focus)
        } else if what.terms.when.is_some() && what.terms.requires.is_none() {
            None
        } else {
            self.aim_elsewhere(id, what)
        }
    }

    #[inline(never)]
    fn aim_elsewhere(&mut self, id: Id, what: &Move) -> Option<Id> {
        let bits = self.random.bits() >> 32;
        let mut fit = self
            .enemies(id)
            .ids()
            .filter(|&enemy| self.is_fit_target(id, what, enemy));
        match self.targeting(id) {
            Targeting::Weakest => {
                fit.min_by_key(|&enemy| (self.now.creatures[enemy].hit_points, enemy))
            }
            Targeting::Random => fit.nth(((bits * fit.clone().count() as u64) >> 32) as usize),
        }
    }

    #[inline]
    pub(super) fn is_fit_target(&self, id: Id, what: &Move, target: Id) -> bool {
        if !what.choosy {
            return true;
        }
        let creature = &self.now.creatures[target];
        let prospect = &what.prospects[creature.kind.index];
        let meets_requirement = match what.terms.requires {
            Some(Requirement::Has(_) | Requirement::HasAny(_)) => creature.is(what.needs),
            Some(Requirement::HitPointsAtMost(most)) => creature.hit_points <= most,
            Some(Requirement::Kind(_)) | None => true,
        };
        meets_requirement
            && self.is_timely(id, what, target)
            && self.is_free_for(id, what, target)
            && prospect.lands * (prospect.damage + prospect.control) + prospect.otherwise > 0.0
            && !(what.only_afflicts() && what.inflicts & !creature.status == 0)
            && !(what.is_once_each() && self.has_faced(target, id, what))
    }

    /// Whether an enemy who can still act has attacked it in melee since its last turn.
    #[inline]
    pub(super) fn is_engaged(&self, id: Id) -> bool {
        (self.now.creatures[id].engaged_by)
            .is_some_and(|enemy| !self.now.creatures[usize::from(enemy)].is(status::INCAPACITATED))
    }
}
