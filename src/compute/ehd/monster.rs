//! An old-school stat block.
//!
//! ```
//! use oddsmith::compute::ehd::monster::{Monster, Routine};
//!
//! let ogre = Monster::new("Ogre", 5, "4+1".parse()?, Routine::uniform(1, "1d6+2".parse()?));
//! assert_eq!(ogre.hit_points().max(), 25);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::special::Specials;
use crate::compute::dice::Dice;

pub const MAX_HIT_DICE: u32 = 1_000;
/// The most that hit dice may add, subtract or divide by.
pub const MAX_ADJUSTMENT: u32 = 1_000;
/// The most attacks in one round.
pub const MAX_ATTACKS: u32 = 100;
pub const ARMOUR_CLASSES: RangeInclusive<i32> = -20..=20;
pub const ATTACK_BONUSES: RangeInclusive<i32> = -20..=100;
pub const HIT_DIE_SIDES: RangeInclusive<u32> = 2..=20;
pub const MOVEMENTS: RangeInclusive<u32> = 0..=1_000;
pub const DEFAULT_HIT_DIE: u32 = 6;
pub const DEFAULT_MOVEMENT: u32 = 12;

/// Why text is not a part of a stat block.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StatError {
    #[error("“{0}” is not hit dice; write something like 4, 4+1, 1-1 or 1/2")]
    NotHitDice(String),
    #[error(
        "a monster needs 1 to {MAX_HIT_DICE} hit dice; write less than one as a fraction, like 1/2"
    )]
    HitDiceOutOfRange,
    #[error(
        "hit dice can be adjusted by at most {MAX_ADJUSTMENT}, and not divided or multiplied by 0"
    )]
    AdjustmentOutOfRange,
    #[error("“{0}” looks like a range; give one number of hit dice, such as 8 or 8+1")]
    HitDiceRange(String),
    #[error("“{0}” is not a type; use one of A, B, F, H, M, S, U or X")]
    NotKind(String),
}

/// What is done to the total of the hit dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Adjustment {
    Plus(i32),
    /// Rounding up.
    DividedBy(u32),
    Times(u32),
}

/// Hit dice as written: `4`, `4+1`, `1-1`, `1/2` or `3x2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HitDice {
    /// The number of dice alone, which is what a rule means by HD.
    pub count: u32,
    pub adjustment: Adjustment,
}

impl HitDice {
    pub fn whole(count: u32) -> Self {
        Self {
            count,
            adjustment: Adjustment::Plus(0),
        }
    }

    /// The hit points for a given total of the dice: at least 1.
    #[inline]
    pub fn adjust(self, total: i32) -> i32 {
        let adjusted = match self.adjustment {
            Adjustment::Plus(bonus) => total + bonus,
            Adjustment::DividedBy(divisor) => (total as u32).div_ceil(divisor) as i32,
            Adjustment::Times(factor) => total * factor as i32,
        };
        adjusted.max(1)
    }

    /// Its row on an attack table, where 4+1 counts as 5.
    fn attack_rank(self) -> i32 {
        self.count as i32 + i32::from(matches!(self.adjustment, Adjustment::Plus(1..)))
    }

    /// As a decimal, for plots and sorting: a bonus counts as its share of an average die.
    pub fn as_decimal(self, sides: u32) -> f64 {
        let count = f64::from(self.count);
        let average_die = f64::from(sides + 1) / 2.0;
        let decimal = match self.adjustment {
            Adjustment::Plus(bonus) => count + f64::from(bonus) / average_die,
            Adjustment::DividedBy(divisor) => count / f64::from(divisor),
            Adjustment::Times(factor) => count * f64::from(factor),
        };
        decimal.max(1.0 / f64::from(sides))
    }
}

impl FromStr for HitDice {
    type Err = StatError;

    fn from_str(text: &str) -> Result<Self, StatError> {
        let excerpt = || text.trim().chars().take(20).collect();
        let not_hit_dice = || StatError::NotHitDice(excerpt());
        // Old-School Essentials marks special abilities with asterisks after the hit dice.
        let bare = match text.trim().trim_end_matches('*') {
            "½" | "0.5" | ".5" | "0,5" => "1/2",
            "⅓" => "1/3",
            "¼" | "0.25" | "0,25" => "1/4",
            "⅙" => "1/6",
            "⅛" => "1/8",
            bare => bare,
        };
        let number = |digits: &str| match digits.trim() {
            "" => Err(not_hit_dice()),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(digits.parse().unwrap_or(u32::MAX))
            }
            _ => Err(not_hit_dice()),
        };
        let operator = bare.char_indices().find(|(_, c)| "+-−–/⁄xX×*".contains(*c));
        let (count, operator, amount) = match operator {
            Some((at, c)) => (number(&bare[..at])?, c, number(&bare[at + c.len_utf8()..])?),
            None => (number(bare)?, '+', 0),
        };
        if !(1..=MAX_HIT_DICE).contains(&count) {
            return Err(StatError::HitDiceOutOfRange);
        }
        let adjustment = match (operator, amount) {
            _ if amount > MAX_ADJUSTMENT => return Err(StatError::AdjustmentOutOfRange),
            ('+', _) => Adjustment::Plus(amount as i32),
            ('-' | '−' | '–', _) if amount > count => {
                return Err(StatError::HitDiceRange(excerpt()));
            }
            ('-' | '−' | '–', _) => Adjustment::Plus(-(amount as i32)),
            (_, 0) => return Err(StatError::AdjustmentOutOfRange),
            ('/' | '⁄', _) => Adjustment::DividedBy(amount),
            _ if count * amount > MAX_HIT_DICE => return Err(StatError::HitDiceOutOfRange),
            _ => Adjustment::Times(amount),
        };
        Ok(Self { count, adjustment })
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.count)?;
        match self.adjustment {
            Adjustment::Plus(0) => Ok(()),
            Adjustment::Plus(bonus) => write!(f, "{bonus:+}"),
            Adjustment::DividedBy(divisor) => write!(f, "/{divisor}"),
            Adjustment::Times(factor) => write!(f, "x{factor}"),
        }
    }
}

/// Hit dice together with the size of the die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HitPoints {
    pub dice: HitDice,
    pub sides: u32,
}

impl HitPoints {
    pub fn max(self) -> i32 {
        self.dice.adjust((self.dice.count * self.sides) as i32)
    }
}

/// The Type column. Only humanoids, men, slimes and the undead have rules of their own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    Animal,
    #[default]
    Beast,
    FairFolk,
    Humanoid,
    Man,
    Slime,
    Undead,
    OtherPlanar,
}

impl Kind {
    /// Each kind with its letter and its name.
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::Animal, "A", "Animal"),
        (Self::Beast, "B", "Beast or monster"),
        (Self::FairFolk, "F", "Fair folk"),
        (Self::Humanoid, "H", "Humanoid or giant"),
        (Self::Man, "M", "Man"),
        (Self::Slime, "S", "Slime"),
        (Self::Undead, "U", "Undead"),
        (Self::OtherPlanar, "X", "Other-planar"),
    ];

    pub fn letter(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

impl FromStr for Kind {
    type Err = StatError;

    fn from_str(text: &str) -> Result<Self, StatError> {
        let lower = text.trim().to_lowercase();
        let kind = |word: &str| {
            Some(match word {
                "a" | "animal" => Self::Animal,
                "b" | "beast" | "monster" | "beast or monster" | "dragon" => Self::Beast,
                "f" | "fair folk" | "fairy" | "faerie" | "fey" => Self::FairFolk,
                "h" | "humanoid" | "giant" | "humanoid or giant" => Self::Humanoid,
                "m" | "man" | "men" | "human" => Self::Man,
                // Slimes were "oozes" in 2018.
                "s" | "slime" | "o" | "ooze" => Self::Slime,
                "u" | "undead" => Self::Undead,
                "x" | "other-planar" | "elemental" | "demon" | "devil" => Self::OtherPlanar,
                _ => return None,
            })
        };
        let singular = || lower.strip_suffix('s').filter(|word| word.len() > 1);
        (kind(&lower).or_else(|| kind(singular()?)))
            .ok_or_else(|| StatError::NotKind(text.trim().chars().take(20).collect()))
    }
}

/// Some like attacks: two claws, or one bite.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Attacks {
    /// May be 0, for a creature that only ever drops on its prey.
    pub count: u32,
    pub damage: Dice,
}

/// All the attacks of one round, in order. The last one carries any poison.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Routine(pub Vec<Attacks>);

impl Routine {
    pub fn uniform(count: u32, damage: Dice) -> Self {
        Self(vec![Attacks { count, damage }])
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|attacks| attacks.count).sum()
    }

    /// The damage of each attack in turn.
    pub fn each(&self) -> impl Iterator<Item = &Dice> {
        (self.0.iter()).flat_map(|like| std::iter::repeat_n(&like.damage, like.count as usize))
    }

    /// What a rule means by "its normal damage": that of the last attack.
    pub fn normal_damage(&self) -> Dice {
        self.0
            .last()
            .map(|last| last.damage.clone())
            .unwrap_or_default()
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let like = |attacks: &Attacks| format!("{} × {}", attacks.count, attacks.damage);
        f.write_str(&self.0.iter().map(like).collect::<Vec<_>>().join(", "))
    }
}

/// A kind of monster as a book lists it. The importers keep every field within this module's limits.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Monster {
    /// Decides a few rules too: dragons, golems, NPC titles and spell lists.
    pub name: String,
    /// Descending: 9 is unarmoured.
    pub armour_class: i32,
    pub movement: u32,
    pub hit_dice: HitDice,
    /// Sides of each hit die: 6 in the original game, 8 in Old-School Essentials.
    pub hit_die: u32,
    pub kind: Kind,
    pub routine: Routine,
    /// A listed attack bonus, which takes the place of the hit dice in every attack roll.
    pub attack_bonus: Option<i32>,
    pub specials: Specials,
}

impl Monster {
    /// A plain beast with six-sided hit dice.
    pub fn new(name: &str, armour_class: i32, hit_dice: HitDice, routine: Routine) -> Self {
        Self {
            name: name.to_owned(),
            armour_class,
            movement: DEFAULT_MOVEMENT,
            hit_dice,
            hit_die: DEFAULT_HIT_DIE,
            kind: Kind::default(),
            routine,
            attack_bonus: None,
            specials: Specials::default(),
        }
    }

    /// The same monster with other hit dice. A listed attack bonus goes with them: up by as many,
    /// or down to no more than they give.
    pub fn with_hit_dice(&self, hit_dice: HitDice) -> Self {
        let rank = hit_dice.attack_rank();
        let follow = |listed: i32| match rank - self.hit_dice.attack_rank() {
            gained @ 0.. => (listed + gained).min(*ATTACK_BONUSES.end()),
            _ => listed.min(rank),
        };
        Self {
            hit_dice,
            attack_bonus: self.attack_bonus.map(follow),
            ..self.clone()
        }
    }

    /// Whether it is a dragon whose age stands for the pips on each six-sided hit die. Other
    /// games' dragons roll their own dice.
    pub fn has_age(&self) -> bool {
        let name = self.name.to_lowercase();
        (name.ends_with("dragon") || name.ends_with("dragon turtle"))
            && self.hit_die == DEFAULT_HIT_DIE
    }

    /// Its rolled hit points. Dragons, hydras and NPCs have rules of their own.
    pub fn hit_points(&self) -> HitPoints {
        HitPoints {
            dice: self.hit_dice,
            sides: self.hit_die,
        }
    }
}
