//! The states of a fight that an action, or advantage on it, can depend on.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circumstance {
    Always,
    /// With no map, a creature has one run-up in a fight: on its first turn.
    Charging,
    FirstTurn,
    /// It has half its hit points or fewer.
    Bloodied,
    NotBloodied,
    HitPointsAtMost(i32),
    /// It has a use left of its first resource that recharges on a roll, such as a breath.
    Charged,
    Spent,
    /// An ally can act, and so is taken to be near.
    WithAlly,
    /// It has dropped an enemy this turn.
    AfterDroppingOne,
    /// Its attack roll has advantage.
    Advantage,
    /// It has already hit this target this turn.
    SecondHit,
    TargetHurt,
    TargetBloodied,
    TargetHitPointsAtMost(i32),
    TargetGrappled,
    TargetProne,
    /// The first round of a fight in which the target's side is surprised.
    TargetSurprised,
    TargetYetToAct,
}

impl fmt::Display for Circumstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Always => "always",
            Self::Charging => "charging",
            Self::FirstTurn => "on its first turn",
            Self::Bloodied => "while bloodied",
            Self::NotBloodied => "until bloodied",
            Self::HitPointsAtMost(most) => return write!(f, "once down to {most} HP"),
            Self::Charged => "while recharged",
            Self::Spent => "until it recharges",
            Self::WithAlly => "beside an ally",
            Self::AfterDroppingOne => "after dropping an enemy",
            Self::Advantage => "with advantage",
            Self::SecondHit => "on a second hit",
            Self::TargetHurt => "on the hurt",
            Self::TargetBloodied => "on the bloodied",
            Self::TargetHitPointsAtMost(most) => return write!(f, "at {most} HP or fewer"),
            Self::TargetGrappled => "on the grappled",
            Self::TargetProne => "on the prone",
            Self::TargetSurprised => "on the surprised",
            Self::TargetYetToAct => "on those yet to act",
        })
    }
}
