//! The choices that a table makes, apart from who is fighting.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    /// Whom the characters attack.
    pub party_targets: Targeting,
    /// Whom the foes attack.
    pub foes_target: Targeting,
    pub down: Down,
    /// The side that is surprised. In a day, this holds for every fight.
    pub surprised: Option<Side>,
    pub edition: Edition,
    pub foe_hit_points: HitPoints,
    /// How many every area catches, in place of each action's own number.
    pub area_targets: Option<u32>,
    pub spending: Spending,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            party_targets: Targeting::Weakest,
            foes_target: Targeting::Random,
            down: Down::Dying,
            surprised: None,
            edition: Edition::Of2014,
            foe_hit_points: HitPoints::Fixed,
            area_targets: None,
            spending: Spending::Evenly,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Party,
    Foes,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Party => Self::Foes,
            Self::Foes => Self::Party,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Targeting {
    Random,
    /// The fewest hit points left, and the first listed on a tie.
    Weakest,
}

impl Targeting {
    pub fn other(self) -> Self {
        match self {
            Self::Random => Self::Weakest,
            Self::Weakest => Self::Random,
        }
    }
}

/// What 0 hit points means for a character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Down {
    /// Death saves, unless the damage was massive.
    Dying,
    /// Dead.
    Out,
}

/// In the engine, the editions differ in surprise: a lost turn, or disadvantage on initiative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    #[default]
    #[serde(rename = "2014")]
    Of2014,
    #[serde(rename = "2024")]
    Of2024,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HitPoints {
    Fixed,
    /// From the hit dice, afresh for each fight.
    Rolled,
}

/// How the party spends what a rest refills. Foes always spend freely.
///
/// What is held back is still used to raise a fallen ally, or once half the party is down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spending {
    /// Whatever helps now.
    Freely,
    /// An even share for each fight left before the refill, rounded up.
    Evenly,
    /// As if two more fights were to come.
    Sparingly,
    /// Nothing at all, whatever happens.
    Never,
}

impl Spending {
    /// How many of `left` uses to hold back, with `fights` to go before a refill, this one included.
    pub(super) fn held_back(self, left: u32, fights: u32) -> u32 {
        match self {
            Self::Freely => 0,
            Self::Evenly => left - left.div_ceil(fights),
            Self::Sparingly => left - (left + fights / 2 + 1) / (fights + 2),
            Self::Never => left,
        }
    }
}
