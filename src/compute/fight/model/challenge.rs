//! Challenge ratings and their experience points.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

const FRACTIONS: [&str; 4] = ["0", "1/8", "1/4", "1/2"];

const EXPERIENCE: [u32; 34] = [
    10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400,
    10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000,
    75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
];

/// A challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Challenge(u8);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a challenge rating is 0, 1/8, 1/4, 1/2 or a whole number up to 30")]
pub struct ChallengeError;

impl Challenge {
    /// Every rating, in rising order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..EXPERIENCE.len() as u8).map(Self)
    }

    /// Its place in [`Challenge::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn value(self) -> f64 {
        match self.0 {
            0 => 0.0,
            step @ 1..=3 => f64::from(1 << step) / 16.0,
            step => f64::from(step - 3),
        }
    }

    pub fn experience(self) -> u32 {
        EXPERIENCE[self.index()]
    }

    pub fn proficiency_bonus(self) -> i32 {
        2 + (self.value() as i32 - 1).max(0) / 4
    }
}

/// Reads `1/4`, `¼`, `0.25` and `0,25` alike.
impl FromStr for Challenge {
    type Err = ChallengeError;

    fn from_str(text: &str) -> Result<Self, ChallengeError> {
        let value = match text.trim() {
            "1/8" | "⅛" => 0.125,
            "1/4" | "¼" => 0.25,
            "1/2" | "½" => 0.5,
            text => text.replace(',', ".").parse().map_err(|_| ChallengeError)?,
        };
        (Self::all().find(|rating| rating.value() == value)).ok_or(ChallengeError)
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match FRACTIONS.get(self.index()) {
            Some(fraction) => f.write_str(fraction),
            None => write!(f, "{}", self.0 - 3),
        }
    }
}
