//! One fight: setting it up, initiative and the rounds.

use super::lasting::Lasting;
use super::plan::{Kind, Plan};
use super::ranks::{ID_BITS, ID_MASK, Id, Ranks};
use super::state::{Creature, State};
use super::status;
use super::story::{Line, Part};
use super::toll::Toll;
use crate::compute::fight::tally::Full;
use crate::compute::fight::{Edition, HitPoints, MAX_BONUS, Side, Targeting};
use crate::compute::random::Random;

/// A fight is a stalemate when so many rounds bring neither side to a new low.
pub const STALEMATE_ROUNDS: u32 = 200;
/// Any fight is a stalemate after so many rounds.
pub const MAX_ROUNDS: u32 = 2_000;

/// Up to this many, counting who is faster beats sorting, since it has no branches to mispredict.
const FEW_CREATURES: usize = 16;

/// How many fights, this one included, come before each kind of rest.
#[derive(Debug, Clone, Copy)]
pub struct Horizon {
    pub short_rest: u32,
    pub long_rest: u32,
}

impl Horizon {
    pub const LAST_FIGHT: Self = Self {
        short_rest: 1,
        long_rest: 1,
    };
}

/// What the creature now acting has done since it began.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Turn {
    /// Its once-a-turn extras, a bit for each.
    pub extras_used: u64,
    /// Whom it hit last, if that could matter.
    pub last_hit: Option<u16>,
}

pub struct Arena<'a, const LOGGED: bool> {
    pub(super) plan: &'a Plan,
    pub(super) horizon: Horizon,
    pub(super) random: Random,
    pub(super) now: State<'a>,
    fresh: State<'a>,
    pub(super) party_size: usize,
    pub(super) full: Full,
    /// What lasts on each creature.
    pub(super) lasting: Vec<Vec<Lasting<'a>>>,
    pub(super) tolls: Vec<Toll>,
    /// Whether `lasting` or `tolls` has been written to in this fight.
    pub(super) anything_lasts: bool,
    /// Each side's mean damage in a round.
    pub(super) threats: [f32; 2],
    targeting: [Targeting; 2],
    legends: Vec<Id>,
    initiatives: Vec<u64>,
    order: Vec<Id>,
    /// Lists of targets, stacked because one blast can set off another.
    pub(super) targets: Vec<Id>,
    pub(super) this_turn: Turn,
    /// A creature is answering a provocation, which provokes nothing in turn.
    pub(super) is_answering: bool,
    /// How many enemies stood when the creature now choosing began its turn.
    pub(super) enemies_before: usize,
    pub(super) round: u32,
    pub(super) effort: u64,
    pub(super) log: Vec<Line>,
    /// The rolls of the blow being dealt, for the log.
    pub(super) parts: Vec<Part>,
}

impl<'a, const LOGGED: bool> Arena<'a, LOGGED> {
    pub fn new(plan: &'a Plan, horizon: Horizon) -> Self {
        let rules = &plan.rules;
        let mut fresh = State::default();
        for side in [Side::Party, Side::Foes] {
            let loses_a_turn = rules.surprised == Some(side) && rules.edition == Edition::Of2014;
            for kind in plan.kinds(side) {
                (0..kind.count).for_each(|_| {
                    fresh.enlist(kind, side, if loses_a_turn { status::SURPRISED } else { 0 })
                });
            }
        }
        let count = fresh.creatures.len();
        let mut arena = Self {
            plan,
            horizon,
            random: Random::new(0, &[]),
            party_size: fresh.ranks[Side::Party as usize].len(),
            full: Full::default(),
            lasting: vec![Vec::new(); count],
            tolls: vec![Toll::default(); count],
            anything_lasts: false,
            threats: (plan.sides.each_ref()).map(|side| {
                side.iter()
                    .map(|kind| kind.count as f32 * kind.threat)
                    .sum()
            }),
            targeting: [rules.party_targets, rules.foes_target],
            legends: (0..count)
                .filter(|&id| fresh.creatures[id].is(status::LEGENDARY))
                .collect(),
            initiatives: vec![0; count],
            order: vec![0; count],
            targets: Vec::new(),
            this_turn: Turn::default(),
            is_answering: false,
            enemies_before: 0,
            round: 0,
            effort: 0,
            log: Vec::new(),
            parts: Vec::new(),
            now: fresh,
            fresh: State::default(),
        };
        arena.hold_back();
        arena.full = arena.remaining();
        arena.fresh = arena.now.clone();
        arena
    }

    /// Borrows a generator, or hands it back.
    #[inline]
    pub fn swap_random(&mut self, random: &mut Random) {
        std::mem::swap(&mut self.random, random);
    }

    /// Sets everyone up afresh.
    pub fn muster(&mut self) {
        self.now.creatures.copy_from_slice(&self.fresh.creatures);
        if !self.fresh.pools.is_empty() {
            self.now.pools.copy_from_slice(&self.fresh.pools);
        }
        for (ranks, fresh) in self.now.ranks.iter_mut().zip(&self.fresh.ranks) {
            ranks.copy_from(fresh);
        }
        if std::mem::take(&mut self.anything_lasts) {
            self.lasting.iter_mut().for_each(Vec::clear);
            self.tolls.fill(Toll::default());
        }
        (self.round, self.effort) = (0, 0);
        self.log.clear();
        if self.plan.rules.foe_hit_points == HitPoints::Rolled {
            self.roll_hit_points();
        }
    }

    fn roll_hit_points(&mut self) {
        for id in self.party_size..self.now.creatures.len() {
            if let Some(dice) = &self.kind(id).hit_dice {
                let rolled = self.roll(&dice.all).max(1);
                self.now.creatures[id].maximum = rolled;
                self.set_hit_points(id, rolled);
            }
        }
    }

    pub fn fight(&mut self) {
        self.roll_initiative();
        let mut lows = None;
        loop {
            self.round += 1;
            for place in 0..self.order.len() {
                let id = self.order[place];
                if self.now.creatures[id].is(status::DEAD | status::PETRIFIED) {
                    continue;
                }
                self.take_turn(id);
                for legend in 0..self.legends.len() {
                    if self.legends[legend] != id {
                        self.act_legendarily(self.legends[legend]);
                    }
                }
                if self.is_over() {
                    return;
                }
            }
            if self.round.is_multiple_of(STALEMATE_ROUNDS) {
                let (now, before) = (
                    self.now.hit_points(),
                    lows.unwrap_or_else(|| self.fresh.hit_points()),
                );
                if self.round >= MAX_ROUNDS || (now[0] >= before[0] && now[1] >= before[1]) {
                    return;
                }
                lows = Some([now[0].min(before[0]), now[1].min(before[1])]);
            }
        }
    }

    fn roll_initiative(&mut self) {
        let rules = &self.plan.rules;
        let slowed = rules.surprised.filter(|_| rules.edition == Edition::Of2024);
        for (id, (creature, key)) in self
            .now
            .creatures
            .iter()
            .zip(&mut self.initiatives)
            .enumerate()
        {
            // A d20 with a random fraction, which breaks ties.
            let mut roll = (self.random.bits() >> 32) * 20;
            if slowed == Some(creature.side) {
                roll = roll.min((self.random.bits() >> 32) * 20);
            }
            *key = (roll + (((creature.kind.initiative + MAX_BONUS) as u64) << 32)) << ID_BITS
                | id as u64;
        }
        if self.order.len() <= FEW_CREATURES {
            for (id, key) in self.initiatives.iter().enumerate() {
                self.order[self.initiatives.iter().filter(|&other| other > key).count()] = id;
            }
        } else {
            self.initiatives.sort_unstable();
            for (id, key) in self.order.iter_mut().zip(self.initiatives.iter().rev()) {
                *id = (*key as u32 & ID_MASK) as Id;
            }
        }
        say!(
            self,
            "Initiative: {}.",
            self.order
                .iter()
                .map(|&id| self.name(id))
                .collect::<Vec<_>>()
                .join(", ")
        );
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.now.ranks[0].is_empty() | self.now.ranks[1].is_empty()
    }

    /// Whether it can go on with its turn.
    #[inline]
    pub(super) fn can_act(&self, id: Id) -> bool {
        !self.now.creatures[id].is(status::CANNOT_ACT) && !self.is_over()
    }

    #[inline]
    pub(super) fn kind(&self, id: Id) -> &'a Kind {
        self.now.creatures[id].kind
    }

    #[inline]
    pub(super) fn standing(&self, side: Side) -> &Ranks {
        &self.now.ranks[side as usize]
    }

    #[inline]
    pub(super) fn enemies(&self, id: Id) -> &Ranks {
        self.standing(self.now.creatures[id].side.other())
    }

    pub(super) fn party(&self) -> &[Creature<'a>] {
        &self.now.creatures[..self.party_size]
    }

    #[inline]
    pub(super) fn targeting(&self, id: Id) -> Targeting {
        self.targeting[self.now.creatures[id].side as usize]
    }

    /// The enemy that its side's rule picks. There must be one.
    #[inline]
    pub(super) fn pick_target(&mut self, id: Id) -> Id {
        let side = self.now.creatures[id].side;
        let enemies = &self.now.ranks[side.other() as usize];
        match self.targeting[side as usize] {
            Targeting::Weakest => enemies.weakest(),
            Targeting::Random => enemies.at(self.random.below(enemies.len() as u32) as usize),
        }
    }
}
