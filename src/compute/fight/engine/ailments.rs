//! Conditions: imposing them, suffering them and shaking them off.

use std::ptr;

use super::arena::Arena;
use super::lasting::{Effect, Lasting};
use super::moves::{Ailment, Move};
use super::ranks::Id;
use super::saves::Against;
use super::status;
use super::story::describe;
use crate::compute::fight::{Ability, Condition, Ending, chance_to_fail};

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    pub(super) fn afflict(&mut self, source: Id, cause: &'a Move, ailments: &'a [Ailment], id: Id) {
        for ailment in ailments {
            let conditions = ailment.against(self.kind(id).immunities);
            self.impose(
                id,
                Lasting {
                    effect: Effect::Ailment {
                        ailment,
                        conditions,
                        ends: ailment.ends,
                    },
                    cause,
                    source,
                },
            );
        }
    }

    fn impose(&mut self, id: Id, mut lasting: Lasting<'a>) {
        let Effect::Ailment {
            ailment,
            conditions,
            ends,
        } = &mut lasting.effect
        else {
            return;
        };
        let was = self.now.creatures[id].status;
        if *conditions == 0 || was & status::DOWN != 0 {
            return;
        }
        if *conditions & !was != 0 {
            say!(self, "{} is {}.", self.name(id), describe(*conditions));
        }
        self.now.creatures[id].status |= *conditions & status::HISTORY;
        if *conditions & status::PETRIFIED != 0 {
            return self.leave_ranks(id);
        }
        *conditions &= !status::HISTORY;
        if *ends == Ending::Swallowed {
            self.end_where(id, |it| it.is_grapple_by(lasting.source));
        }
        // The same ailment does not stack, but starts again.
        for other in &mut self.lasting[id] {
            if let Effect::Ailment {
                ailment: same,
                ends: old,
                ..
            } = &mut other.effect
                && ptr::eq(*same, *ailment)
            {
                if matches!(old, Ending::Turns(_)) {
                    *old = *ends;
                }
                return;
            }
        }
        if *conditions != 0 {
            self.begin(id, lasting);
        }
        let creature = &self.now.creatures[id];
        if creature.is(status::INCAPACITATED) && creature.upholds > 0 {
            self.let_go(id);
        }
    }

    /// One who is incapacitated can neither concentrate nor keep a hold.
    fn let_go(&mut self, id: Id) {
        if self.now.creatures[id].is(status::CONCENTRATING) {
            self.lose_concentration(id);
        }
        (0..self.lasting.len())
            .for_each(|bearer| self.end_where(bearer, |it| it.is_grapple_by(id)));
    }

    /// Takes the damage that comes at the start of its turn.
    pub(super) fn suffer_ailments(&mut self, id: Id) {
        for index in (0..self.lasting[id].len()).rev() {
            if let Some(&Lasting {
                effect: Effect::Ailment { ailment, ends, .. },
                cause,
                source,
            }) = self.lasting[id].get(index)
                && !matches!(ends, Ending::SaveOrSuffer { .. })
                && let Some(roll) = &ailment.each_turn
            {
                say!(self, "{} suffers from {}.", self.name(id), cause.terms.name);
                self.deal(source, roll, id);
            }
        }
    }

    /// Spends its action on ending something that would cost it more. Returns whether it did.
    pub(super) fn tend_to_itself(&mut self, id: Id) -> bool {
        let creature = &self.now.creatures[id];
        let is_worth_it = |it: &Lasting| {
            let Effect::Ailment {
                ailment,
                conditions,
                ends: Ending::Action,
            } = it.effect
            else {
                return false;
            };
            let each_turn = ailment.each_turn.as_ref().map_or(0.0, |roll| roll.mean);
            let to_come = each_turn * self.rounds_left(id);
            conditions & status::HINDERED != 0 && self.rounds_left(id) > 2.0
                || to_come > creature.kind.threat.min(creature.hit_points as f32)
        };
        let Some(index) = self.lasting[id].iter().position(is_worth_it) else {
            return false;
        };
        say!(
            self,
            "{} spends its action ending {}.",
            self.name(id),
            self.lasting[id][index].cause.terms.name
        );
        self.end(id, index);
        true
    }

    /// Tries to escape a hold that keeps hurting, or that hinders and is likely to give. Returns
    /// whether that took its action.
    pub(super) fn struggle(&mut self, id: Id) -> bool {
        let saves = self.kind(id).saves;
        let bonus = saves[Ability::Strength as usize].max(saves[Ability::Dexterity as usize]);
        let hold = self.lasting[id]
            .iter()
            .enumerate()
            .find_map(|(index, it)| match it.effect {
                Effect::Ailment {
                    ailment,
                    conditions,
                    ends: Ending::Escape(dc),
                } => {
                    let fails = chance_to_fail(bonus, dc);
                    let hinders = conditions & status::HINDERED != 0;
                    ((ailment.each_turn.is_some() && fails <= 0.7) || (hinders && fails <= 0.3))
                        .then_some((index, dc))
                }
                _ => None,
            });
        let Some((index, dc)) = hold else {
            return false;
        };
        let total = self.random.die(20) + bonus;
        say!(
            self,
            "{} tries to break free ({total} against DC {dc}).",
            self.name(id)
        );
        if total >= dc {
            self.end(id, index);
        }
        true
    }

    /// Repeats saves and counts down, at the end of its turn.
    pub(super) fn shake_off(&mut self, id: Id) {
        for index in (0..self.lasting[id].len()).rev() {
            let Some(lasting) = self.lasting[id].get_mut(index) else {
                continue;
            };
            let before = *lasting;
            let Effect::Ailment { ailment, ends, .. } = &mut lasting.effect else {
                continue;
            };
            let (ailment, against) = (*ailment, Against::of(before.cause, ailment.conditions));
            match *ends {
                Ending::Turns(turns @ 2..) => *ends = Ending::Turns(turns - 1),
                Ending::Turns(_) => self.end(id, index),
                Ending::Save { ability, dc } => {
                    if self.saves(id, ability, dc, against) {
                        self.end(id, index);
                    }
                }
                Ending::SaveOrSuffer { ability, dc } => {
                    if self.saves(id, ability, dc, against) {
                        self.end(id, index);
                    } else if let Some(roll) = &ailment.each_turn {
                        self.deal(before.source, roll, id);
                    }
                }
                Ending::SaveOrWorsen {
                    ability,
                    dc,
                    becomes,
                } => {
                    let saved = self.saves(id, ability, dc, against);
                    self.end(id, index);
                    if !saved {
                        let conditions = status::of(becomes) & !self.kind(id).immunities;
                        let ends = match becomes {
                            Condition::Unconscious => Ending::Damage,
                            Condition::Paralysed => Ending::Save { ability, dc },
                            _ => Ending::Never,
                        };
                        let effect = Effect::Ailment {
                            ailment,
                            conditions,
                            ends,
                        };
                        self.impose(id, Lasting { effect, ..before });
                    }
                }
                Ending::Never
                | Ending::Escape(_)
                | Ending::Damage
                | Ending::Action
                | Ending::Swallowed => {}
            }
        }
    }
}
