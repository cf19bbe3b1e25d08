//! Conditions, boons and spells that outlast the action that began them.

use std::ptr;

use super::arena::Arena;
use super::harm::Blow;
use super::moves::{Ailment, Favour, Move};
use super::ranks::Id;
use super::saves::Against;
use super::status::{self, Status};
use super::story::describe;
use crate::compute::fight::{Ability, Ending};

#[derive(Debug, Clone, Copy)]
pub struct Lasting<'a> {
    pub effect: Effect<'a>,
    pub cause: &'a Move,
    pub source: Id,
}

#[derive(Debug, Clone, Copy)]
pub enum Effect<'a> {
    Ailment {
        ailment: &'a Ailment,
        conditions: Status,
        ends: Ending,
    },
    Boon(&'a Favour),
    /// Its bearer can use the cause again for nothing.
    Repeat,
    /// Its bearer has faced the cause, and is safe from it.
    Faced,
}

impl Lasting<'_> {
    pub fn ends(&self) -> Option<Ending> {
        match self.effect {
            Effect::Ailment { ends, .. } => Some(ends),
            _ => None,
        }
    }

    pub fn is_grapple_by(&self, holder: Id) -> bool {
        self.source == holder
            && matches!(self.effect, Effect::Ailment { conditions, .. } if conditions & status::GRAPPLED != 0)
    }

    pub fn is_brief_boon(&self) -> bool {
        matches!(self.effect, Effect::Boon(favour) if favour.boon.brief)
    }

    fn needs_concentration(&self) -> bool {
        self.cause.terms.concentration && !matches!(self.effect, Effect::Faced)
    }

    /// Whether it ends when its source drops.
    fn is_upheld(&self) -> bool {
        match self.effect {
            Effect::Ailment {
                conditions, ends, ..
            } => {
                self.cause.terms.concentration
                    || matches!(ends, Ending::Escape(_) | Ending::Swallowed)
                    || conditions & (status::CHARMED | status::GRAPPLED) != 0
            }
            Effect::Boon(_) | Effect::Repeat => true,
            Effect::Faced => false,
        }
    }
}

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    pub(super) fn begin(&mut self, id: Id, lasting: Lasting<'a>) {
        let source = &mut self.now.creatures[lasting.source];
        if lasting.is_upheld() && source.is(status::DOWN) {
            return;
        }
        source.upholds += u16::from(lasting.is_upheld());
        if lasting.needs_concentration() {
            source.concentrates_on += 1;
            source.status |= status::CONCENTRATING;
        }
        self.anything_lasts = true;
        self.lasting[id].push(lasting);
        self.refresh(id);
    }

    pub(super) fn end(&mut self, id: Id, index: usize) {
        let lasting = self.lasting[id].remove(index);
        let source = &mut self.now.creatures[lasting.source];
        source.upholds -= u16::from(lasting.is_upheld());
        source.concentrates_on -= u16::from(lasting.needs_concentration());
        if source.concentrates_on == 0 {
            source.status &= !status::CONCENTRATING;
        }
        self.refresh(id);
        if let Effect::Ailment { conditions, .. } = lasting.effect
            && LOGGED
            && !self.now.creatures[id].is(status::DOWN | conditions)
        {
            say!(
                self,
                "{} is no longer {}.",
                self.name(id),
                describe(conditions)
            );
        }
    }

    pub(super) fn end_where(&mut self, id: Id, ends: impl Fn(&Lasting) -> bool) {
        while let Some(index) = self.lasting[id].iter().position(&ends) {
            self.end(id, index);
        }
    }

    /// Ends what a creature that has dropped bears, and what it upheld.
    #[inline(never)]
    pub(super) fn end_all_of(&mut self, id: Id) {
        self.end_where(id, |it| !matches!(it.effect, Effect::Faced));
        if self.now.creatures[id].upholds > 0 {
            (0..self.lasting.len())
                .for_each(|bearer| self.end_where(bearer, |it| it.source == id && it.is_upheld()));
        }
    }

    pub(super) fn lose_concentration(&mut self, id: Id) {
        say!(self, "{} loses concentration.", self.name(id));
        (0..self.lasting.len()).for_each(|bearer| {
            self.end_where(bearer, |it| it.source == id && it.needs_concentration())
        });
    }

    /// Works out a creature's status, AC and resistances anew from what lasts on it.
    pub(super) fn refresh(&mut self, id: Id) {
        let creature = &mut self.now.creatures[id];
        let kind = creature.kind;
        let flag = |holds: bool, flag: Status| if holds { flag } else { 0 };
        creature.status = creature.status & status::HISTORY | kind.status;
        creature.guard = kind.guard;
        creature.armour_class = kind.armour_class
            + if creature.is(status::SHIELDED) {
                creature.shield.into()
            } else {
                0
            };
        for lasting in &self.lasting[id] {
            creature.status |= match lasting.effect {
                Effect::Ailment {
                    conditions, ends, ..
                } => {
                    conditions
                        | status::AILING
                        | flag(ends == Ending::Damage, status::WAKES_ON_DAMAGE)
                }
                Effect::Boon(Favour { boon, .. }) => {
                    creature.armour_class += boon.armour_class;
                    creature.guard.resists |= status::any_of(&boon.resistances);
                    flag(boon.advantage, status::FAVOURED)
                        | flag(boon.brief, status::AILING)
                        | flag(boon.elusive, status::ELUSIVE)
                        | flag(boon.bonus_die.is_some(), status::BLESSED)
                        | flag(boon.damage.is_some(), status::EMPOWERED)
                }
                Effect::Repeat => status::SUSTAINING,
                Effect::Faced => 0,
            };
        }
    }

    /// What damage does to sleep, concentration and the like.
    #[inline(never)]
    pub(super) fn jolt(&mut self, id: Id, blow: Blow, by: Id) {
        if self.now.creatures[id].is(status::WAKES_ON_DAMAGE) {
            self.end_where(id, |it| it.ends() == Some(Ending::Damage));
        }
        let dc = (blow.amount / 2).max(10);
        if self.now.creatures[id].is(status::CONCENTRATING)
            && !self.saves(id, Ability::Constitution, dc, Against::LosingConcentration)
        {
            self.lose_concentration(id);
        }
        if self.now.creatures[id].is(status::COUNTS_DAMAGE) {
            self.take_toll(id, blow, by);
        }
    }

    pub(super) fn sustain(&mut self, id: Id, cause: &'a Move) {
        self.begin(
            id,
            Lasting {
                effect: Effect::Repeat,
                cause,
                source: id,
            },
        );
    }

    pub(super) fn mark_as_faced(&mut self, id: Id, source: Id, cause: &'a Move) {
        self.begin(
            id,
            Lasting {
                effect: Effect::Faced,
                cause,
                source,
            },
        );
    }

    pub(super) fn has_faced(&self, id: Id, source: Id, cause: &Move) -> bool {
        (self.lasting[id].iter()).any(|it| {
            matches!(it.effect, Effect::Faced) && it.source == source && ptr::eq(it.cause, cause)
        })
    }

    /// What a boon adds to its attack rolls and saves.
    #[inline]
    pub(super) fn bonus_die(&mut self, id: Id) -> i32 {
        if !self.now.creatures[id].is(status::BLESSED) {
            return 0;
        }
        let sides = self.lasting[id].iter().filter_map(|it| match it.effect {
            Effect::Boon(favour) => favour.boon.bonus_die,
            _ => None,
        });
        sides.max().map_or(0, |sides| self.random.die(sides))
    }
}
