//! Any two sides against each other: a single matchup, a mixed encounter, monster against monster.
//!
//! ```
//! use oddsmith::compute::ehd::monster::{Monster, Routine};
//! use oddsmith::compute::ehd::{Encounter, Group, Setting};
//! use oddsmith::compute::random::Random;
//!
//! let ogre = Monster::new("Ogre", 5, "4+1".parse()?, Routine::uniform(1, "1d6+2".parse()?));
//! let (party, monsters) = ([Group::characters(2, 1)], [Group::monsters(1, &ogre)]);
//! let encounter = Encounter::new(&party, &monsters, &Setting::default())?;
//! let tally = encounter.simulate(10_000, Random::new(1, &[]));
//! assert!((tally.monster_win().value - 0.6).abs() < 0.03);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::character::Class;
use super::engine::{Cast, Fight, LineUp, Role, Until};
use super::monster::Monster;
use super::rules::Setting;
use crate::compute::estimate::Estimate;
pub use crate::compute::log::Line;
use crate::compute::random::Random;

/// The most creatures on one side, before any summons.
pub const MAX_SIDE: u32 = 1_000;
pub const CHARACTER_LEVELS: RangeInclusive<u32> = 1..=20;
/// The most lines in the account of one fight. The rest of it is fought but not told.
pub const MAX_LINES: usize = 2_000;

/// The two sides. Either may hold characters or monsters, but a stalemate goes to `Monsters`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    Party,
    Monsters,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Party, Self::Monsters];

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Party => Self::Monsters,
            Self::Monsters => Self::Party,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Member<'a> {
    /// Of this level: a wizard by the rules' chance, and otherwise a fighter.
    Character(u32),
    Fighter(u32),
    Wizard(u32),
    Monster(&'a Monster),
}

/// Some like creatures. Groups act in the order in which they are listed.
#[derive(Debug, Clone, Copy)]
pub struct Group<'a> {
    pub count: u32,
    pub member: Member<'a>,
}

impl<'a> Group<'a> {
    pub fn characters(count: u32, level: u32) -> Self {
        let member = Member::Character(level);
        Self { count, member }
    }

    pub fn monsters(count: u32, monster: &'a Monster) -> Self {
        let member = Member::Monster(monster);
        Self { count, member }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum EncounterError {
    #[error("each side needs 1 to {MAX_SIDE} creatures")]
    SideSize,
    #[error("a character’s level must be from 1 to {}", CHARACTER_LEVELS.end())]
    Level,
}

/// The totals of some fights.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub fights: u64,
    /// Stalemates included.
    pub monster_wins: u64,
    pub stalemates: u64,
    /// Fights in which the party lost at least one member.
    pub costly: u64,
    rounds: u64,
    rounds_squared: u64,
    /// What the fights cost, in the units of [`Encounter::BATCH_WORK`].
    pub work: u64,
}

impl Tally {
    pub fn merge(&mut self, other: &Self) {
        self.fights += other.fights;
        self.monster_wins += other.monster_wins;
        self.stalemates += other.stalemates;
        self.costly += other.costly;
        self.rounds += other.rounds;
        self.rounds_squared += other.rounds_squared;
        self.work += other.work;
    }

    pub fn monster_win(&self) -> Estimate {
        Estimate::proportion(self.monster_wins, self.fights)
    }

    pub fn party_win(&self) -> Estimate {
        Estimate::proportion(self.fights - self.monster_wins, self.fights)
    }

    /// The chance that the party loses at least one member.
    pub fn any_loss(&self) -> Estimate {
        Estimate::proportion(self.costly, self.fights)
    }

    /// The mean length of a fight. The opening is not a round.
    pub fn rounds(&self) -> Estimate {
        let mean = Estimate::mean(self.rounds as f64, self.rounds_squared as f64, self.fights);
        match self.fights {
            // One fight says nothing of the spread.
            ..=1 => Estimate {
                low: 0.0,
                high: f64::INFINITY,
                ..mean
            },
            _ => Estimate {
                low: mean.low.max(0.0),
                ..mean
            },
        }
    }

    /// The fights that went the rarer way.
    pub fn upsets(&self) -> u64 {
        self.monster_wins.min(self.fights - self.monster_wins)
    }

    /// Whether it has fights enough to be shown as a number: the chance to 10 points either way.
    pub fn is_telling(&self) -> bool {
        self.monster_win().margin() <= 0.1
    }

    /// How many more fights like these would take about `work`: at least one.
    pub fn fights_within(&self, work: u64) -> u64 {
        (work.saturating_mul(self.fights) / self.work.max(1)).max(1)
    }

    pub(super) fn of(fight: &mut Fight, line_up: LineUp, fights: u64, until: Until) -> Self {
        let work_before = fight.work;
        let mut tally = Self {
            fights,
            ..Self::default()
        };
        for _ in 0..fights {
            let outcome = fight.run(line_up, until);
            tally.monster_wins += u64::from(outcome.winner == Team::Monsters);
            tally.stalemates += u64::from(outcome.is_stalemate);
            tally.costly += u64::from(fight.losses(Team::Party) > 0);
            tally.rounds += u64::from(outcome.rounds);
            tally.rounds_squared += u64::from(outcome.rounds).pow(2);
        }
        tally.work = fight.work - work_before;
        tally
    }
}

/// One fight, blow by blow.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// At most [`MAX_LINES`].
    pub lines: Vec<Line>,
    pub winner: Team,
    pub rounds: u32,
    pub is_stalemate: bool,
}

/// Two sides, ready to fight any number of times.
#[derive(Debug, Clone)]
pub struct Encounter {
    cast: Cast,
    sides: [Vec<(Role, u32)>; 2],
}

impl Encounter {
    /// Work that takes a few milliseconds.
    pub const BATCH_WORK: u64 = 600_000;

    pub fn new(
        party: &[Group],
        monsters: &[Group],
        setting: &Setting,
    ) -> Result<Self, EncounterError> {
        let mut cast = Cast::new(setting.rules);
        let mut side = |groups: &[Group]| {
            let size: u64 = groups.iter().map(|group| u64::from(group.count)).sum();
            if !(1..=MAX_SIDE.into()).contains(&size) {
                return Err(EncounterError::SideSize);
            }
            let present = groups.iter().filter(|group| group.count > 0);
            (present.map(|group| Ok((role(&mut cast, group.member, setting)?, group.count))))
                .collect()
        };
        let sides = [side(party)?, side(monsters)?];
        Ok(Self { cast, sides })
    }

    fn line_up(&self) -> LineUp<'_> {
        [&self.sides[0], &self.sides[1]]
    }

    /// To size batches, simulate a few fights first and ask [`Tally::fights_within`].
    pub fn simulate(&self, fights: u64, random: Random) -> Tally {
        Tally::of(
            &mut Fight::new(&self.cast, random),
            self.line_up(),
            fights,
            Until::Over,
        )
    }

    /// The first fight that [`Self::simulate`] would fight with the same rolls.
    pub fn narrate(&self, random: Random) -> Account {
        let (outcome, lines) = Fight::new(&self.cast, random).narrate(self.line_up());
        Account {
            lines,
            winner: outcome.winner,
            rounds: outcome.rounds,
            is_stalemate: outcome.is_stalemate,
        }
    }
}

fn role(cast: &mut Cast, member: Member, setting: &Setting) -> Result<Role, EncounterError> {
    Ok(match member {
        Member::Monster(monster) => cast.add_monster(monster, setting),
        Member::Character(level) | Member::Fighter(level) | Member::Wizard(level)
            if !CHARACTER_LEVELS.contains(&level) =>
        {
            return Err(EncounterError::Level);
        }
        Member::Character(level) => cast.add_characters(level),
        Member::Fighter(level) => Role::One(cast.add_class(Class::Fighter, level)),
        Member::Wizard(level) => Role::One(cast.add_class(Class::Wizard, level)),
    })
}
