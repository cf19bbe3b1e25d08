//! Dice expressions, as both old-school and fifth-edition stat blocks write them.
//!
//! ```text
//! dice  = ["+" | "-"] term { ("+" | "-") term }
//! term  = number | [number] "d" number [scale]
//! scale = ("x" | "*") number | "/" number        division rounds up
//! ```
//!
//! Spaces between parts and letter case do not matter, and typographic signs (− – ×) count as
//! plain ones. Anything else is refused.
//!
//! ```
//! use oddsmith::compute::dice::Dice;
//!
//! let club: Dice = "2d8 + 4".parse()?;
//! assert_eq!(club.mean(), 13.0);
//! assert_eq!(club.with_doubled_dice().to_string(), "4d8+4");
//! # Ok::<(), oddsmith::compute::dice::DiceError>(())
//! ```

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::distribution::Distribution;
use super::random::Random;

/// The most dice in one expression.
pub const MAX_DICE: u32 = 1_000;
/// The most faces on one die.
pub const MAX_SIDES: u32 = 100;
/// The furthest from zero that an expression may reach.
pub const MAX_TOTAL: u32 = 10_000;

/// Why text is not a dice expression.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("the dice are missing; write something like 2d6+3")]
    Empty,
    #[error("“{0}” is not dice notation; write something like 2d6+3")]
    Unexpected(String),
    #[error("the dice end too soon; write something like 2d6+3")]
    Unfinished,
    #[error("a roll may have at most {MAX_DICE} dice")]
    TooManyDice,
    #[error("a die needs 1 to {MAX_SIDES} sides")]
    BadSides,
    #[error("dice cannot be divided by 0")]
    DivisionByZero,
    #[error("a roll may come to at most {MAX_TOTAL}")]
    TooLarge,
}

/// Like dice rolled together, then scaled: `times` x total / `divisor`, rounded up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pool {
    pub count: u32,
    pub sides: u32,
    /// Negative when the pool is subtracted.
    pub times: i32,
    pub divisor: u32,
}

impl Pool {
    #[inline]
    fn scale(&self, total: i32) -> i32 {
        self.times * (total as u32).div_ceil(self.divisor) as i32
    }

    fn distribution(&self) -> Distribution {
        Distribution::of_dice(self.count, self.sides).map(|total| self.scale(total))
    }

    fn extremes(&self) -> [i32; 2] {
        [self.count, self.count * self.sides].map(|total| self.scale(total as i32))
    }
}

/// A sum of dice and a flat bonus.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Dice {
    pools: Vec<Pool>,
    bonus: i32,
}

impl Dice {
    /// `count`d`sides`+`bonus`, for the fixed dice of a rule. Users' text goes through `parse`.
    pub fn new(count: u32, sides: u32, bonus: i32) -> Self {
        let pool = (count > 0 && sides > 0).then_some(Pool {
            count,
            sides,
            times: 1,
            divisor: 1,
        });
        Self {
            pools: pool.into_iter().collect(),
            bonus,
        }
    }

    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    /// The same dice with `extra` more on the flat bonus.
    pub fn plus(&self, extra: i32) -> Self {
        Self {
            pools: self.pools.clone(),
            bonus: self.bonus + extra,
        }
    }

    /// A critical hit: twice the dice, the same bonus.
    pub fn with_doubled_dice(&self) -> Self {
        let mut doubled = self.clone();
        doubled.pools.iter_mut().for_each(|pool| pool.count *= 2);
        doubled
    }

    pub fn min(&self) -> i32 {
        let least = self.pools.iter().map(Pool::extremes).map(|[a, b]| a.min(b));
        self.bonus + least.sum::<i32>()
    }

    pub fn max(&self) -> i32 {
        let most = self.pools.iter().map(Pool::extremes).map(|[a, b]| a.max(b));
        self.bonus + most.sum::<i32>()
    }

    pub fn mean(&self) -> f64 {
        let of_pool = |pool: &Pool| match pool.divisor {
            1 => f64::from(pool.times) * f64::from(pool.count * (pool.sides + 1)) / 2.0,
            _ => pool.distribution().mean(),
        };
        f64::from(self.bonus) + self.pools.iter().map(of_pool).sum::<f64>()
    }

    /// The exact distribution of the total, which may be negative.
    pub fn distribution(&self) -> Distribution {
        let flat = Distribution::constant(self.bonus);
        (self.pools.iter()).fold(flat, |total, pool| total.plus(&pool.distribution()))
    }

    #[inline]
    pub fn roll(&self, random: &mut Random) -> i32 {
        let roll = |pool: &Pool| pool.scale((0..pool.count).map(|_| random.die(pool.sides)).sum());
        self.bonus + self.pools.iter().map(roll).sum::<i32>()
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let mut cursor = Cursor(text.trim());
        if cursor.0.is_empty() {
            return Err(DiceError::Empty);
        }
        let mut dice = Self::default();
        let (mut count, mut reach) = (0, 0);
        let mut sign = cursor.sign().unwrap_or(1);
        loop {
            match cursor.term(sign)? {
                Term::Flat(value) => {
                    reach += u64::from(value);
                    dice.bonus += sign * value as i32;
                }
                Term::Pool(pool) => {
                    count += pool.count;
                    reach +=
                        u64::from(pool.count * pool.sides) * u64::from(pool.times.unsigned_abs());
                    dice.pools.extend((pool.count > 0).then_some(pool));
                }
            }
            if count > MAX_DICE {
                return Err(DiceError::TooManyDice);
            }
            if reach > u64::from(MAX_TOTAL) {
                return Err(DiceError::TooLarge);
            }
            if cursor.0.is_empty() {
                return Ok(dice);
            }
            sign = cursor.sign().ok_or_else(|| cursor.unexpected())?;
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, pool) in self.pools.iter().enumerate() {
            match (pool.times < 0, index) {
                (true, _) => f.write_str("-")?,
                (false, 0) => {}
                (false, _) => f.write_str("+")?,
            }
            write!(f, "{}d{}", pool.count, pool.sides)?;
            match (pool.times.abs(), pool.divisor) {
                (1, 1) => {}
                (times, 1) => write!(f, "x{times}")?,
                (_, divisor) => write!(f, "/{divisor}")?,
            }
        }
        match (self.pools.is_empty(), self.bonus) {
            (true, bonus) => write!(f, "{bonus}"),
            (false, 0) => Ok(()),
            (false, bonus) => write!(f, "{bonus:+}"),
        }
    }
}

enum Term {
    Flat(u32),
    Pool(Pool),
}

/// The text still to be read, with no space in front.
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn take(&mut self, any_of: &[char]) -> bool {
        let rest = self.0.strip_prefix(any_of);
        self.0 = rest.map_or(self.0, str::trim_start);
        rest.is_some()
    }

    fn sign(&mut self) -> Option<i32> {
        if self.take(&['+']) {
            return Some(1);
        }
        self.take(&['-', '−', '–']).then_some(-1)
    }

    /// Saturates just past every limit, so that the caller names the limit and cannot overflow.
    fn number(&mut self) -> Result<u32, DiceError> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.0[..self.0.len() - rest.len()];
        if digits.is_empty() {
            return Err(self.unexpected());
        }
        self.0 = rest.trim_start();
        Ok(digits.parse().unwrap_or(u32::MAX).min(MAX_TOTAL + 1))
    }

    fn term(&mut self, sign: i32) -> Result<Term, DiceError> {
        let count = self.number();
        if !self.take(&['d', 'D']) {
            return count.map(Term::Flat);
        }
        let (count, sides) = (count.unwrap_or(1), self.number()?);
        if count > MAX_DICE {
            return Err(DiceError::TooManyDice);
        }
        if !(1..=MAX_SIDES).contains(&sides) {
            return Err(DiceError::BadSides);
        }
        let (mut times, mut divisor) = (sign, 1);
        if self.take(&['x', 'X', '*', '×']) {
            times *= self.number()? as i32;
        } else if self.take(&['/']) {
            divisor = self.number()?;
        }
        match divisor {
            0 => Err(DiceError::DivisionByZero),
            _ if divisor > MAX_TOTAL => Err(DiceError::TooLarge),
            _ => Ok(Term::Pool(Pool {
                count,
                sides,
                times,
                divisor,
            })),
        }
    }

    fn unexpected(&self) -> DiceError {
        match self.0 {
            "" => DiceError::Unfinished,
            rest => DiceError::Unexpected(rest.chars().take(20).collect()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dice_as_people_write_them() {
        for (text, clean, mean) in [
            ("2d6+3", "2d6+3", 10.0),
            (" D6 − 1 ", "1d6-1", 2.5),
            ("2d6 + 1d8 + 3", "2d6+1d8+3", 14.5),
            ("2d6*10", "2d6x10", 70.0),
            ("1d6/2+1", "1d6/2+1", 3.0),
            ("10-1d4", "-1d4+10", 7.5),
            ("0", "0", 0.0),
        ] {
            let dice: Dice = text.parse().unwrap();
            assert_eq!(dice.to_string(), clean);
            assert!((dice.mean() - mean).abs() < 1e-12, "{text}");
            assert!((dice.distribution().mean() - mean).abs() < 1e-12, "{text}");
        }
    }

    #[test]
    fn refuses_what_it_does_not_understand() {
        for (text, error) in [
            ("", DiceError::Empty),
            ("4d6kh3", DiceError::Unexpected("kh3".into())),
            ("1d6 2", DiceError::Unexpected("2".into())),
            ("2d", DiceError::Unfinished),
            ("1d0", DiceError::BadSides),
            ("1d101", DiceError::BadSides),
            ("1d6/0", DiceError::DivisionByZero),
            ("9999d9999", DiceError::TooManyDice),
            ("1000d10+1", DiceError::TooLarge),
            ("99999999999999999999", DiceError::TooLarge),
        ] {
            assert_eq!(text.parse::<Dice>(), Err(error), "{text}");
        }
        assert!("1000d10".parse::<Dice>().is_ok());
    }

    #[test]
    fn distribution_matches_enumeration() {
        let dice: Dice = "2d4-1d3+1".parse().unwrap();
        let totals: Vec<i32> = (0..48).map(|i| i % 4 + i / 4 % 4 - i / 16 + 2).collect();
        for (value, chance) in dice.distribution().outcomes() {
            let ways = totals.iter().filter(|&&total| total == value).count();
            assert!((chance - ways as f64 / 48.0).abs() < 1e-15);
        }
        assert_eq!((dice.min(), dice.max()), (0, 8));
    }
}
