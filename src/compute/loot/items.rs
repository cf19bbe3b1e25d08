//! A table of items, rolled once a chest with no memory, and the wait for the whole set.

use thiserror::Error;

use super::amount::{Amount, Summary};
use super::exact::independent;
use super::span::Goal;
use super::survival::{TIE, quantile};

/// The longest table. The work can double with each item.
pub const MOST_ITEMS: usize = 20;
/// The rarest item that has a chance at all.
const RAREST_ITEM: f64 = 1e-12;

/// Why some numbers do not make a table.
#[derive(Debug, Clone, Copy, PartialEq, Error)]
pub enum ItemError {
    #[error("a table holds at most {MOST_ITEMS} items")]
    TooMany,
    #[error("no item can drop; give one a weight above 0, and use a drop rate above 0")]
    Empty,
    #[error("an item's chance is 0, or from 1 in a million million up to 100%")]
    OutOfRange,
    #[error(
        "the chances add up to more than 100%, but one roll gives at most one item; they may be weights, or lack their % signs"
    )]
    Overfull,
}

/// The chance that a chest gives each item. The set is those that can drop.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemTable {
    chances: Vec<f64>,
}

impl ItemTable {
    /// The first of these chances that cannot stand after those before it, and why.
    pub fn first_fault(chances: &[f64]) -> Option<(usize, ItemError)> {
        (0..chances.len()).find_map(|index| match Self::from_chances(chances[..=index].into()) {
            Err(ItemError::Empty) if index + 1 < chances.len() => None,
            outcome => Some((index, outcome.err()?)),
        })
    }

    /// Items with these chances. What is left over gives nothing.
    pub fn from_chances(chances: Vec<f64>) -> Result<Self, ItemError> {
        let total: f64 = chances.iter().sum();
        if chances.len() > MOST_ITEMS {
            Err(ItemError::TooMany)
        } else if !chances
            .iter()
            .all(|&chance| chance == 0.0 || chance >= RAREST_ITEM)
        {
            Err(ItemError::OutOfRange)
        } else if total > 1.0 + TIE {
            Err(ItemError::Overfull)
        } else if total == 0.0 {
            Err(ItemError::Empty)
        } else {
            Ok(Self { chances })
        }
    }

    /// A chest drops with chance `rate`, and the weights then pick the item.
    pub fn from_weights(weights: &[f64], rate: f64) -> Result<Self, ItemError> {
        Self::from_chances(Self::shared_out(weights, rate))
    }

    /// The chances that these weights give.
    pub fn shared_out(weights: &[f64], rate: f64) -> Vec<f64> {
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        weights.iter().map(|weight| rate * weight / total).collect()
    }

    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// The chance that a chest gives any item.
    pub fn rate(&self) -> f64 {
        self.chances.iter().sum::<f64>().min(1.0)
    }

    /// The wait for the set when duplicates are wasted.
    ///
    /// By inclusion and exclusion it is a signed mixture of the waits for any item of each subset.
    pub fn whole_set(&self) -> Summary {
        let mut subsets = vec![(0.0, -1.0)];
        for chance in self.droppable() {
            subsets.extend_from_within(..);
            let half = subsets.len() / 2;
            for (total, sign) in &mut subsets[half..] {
                (*total, *sign) = ((*total + chance).min(1.0), -*sign);
            }
            subsets.sort_by(|a, b| a.0.total_cmp(&b.0));
            subsets.dedup_by(|next, kept| {
                let alike = next.0 - kept.0 <= 4.0 * f64::EPSILON * kept.0;
                kept.1 += if alike { next.1 } else { 0.0 };
                alike
            });
        }
        let subsets = &subsets[1..];
        let mean: f64 = subsets.iter().map(|(chance, sign)| sign / chance).sum();
        let square: f64 = subsets
            .iter()
            .map(|(chance, sign)| sign * (2.0 - chance) / (chance * chance))
            .sum();
        summarise(mean, square - mean * mean, |chests| {
            let dry = |&(chance, sign): &(f64, f64)| {
                (libm::exp(chests as f64 * libm::log1p(-chance)), sign)
            };
            // Waits shorter than the rarest item's median cannot reach any level asked for.
            match dry(&subsets[0]) {
                (rarest, _) if rarest > 0.6 => rarest,
                _ => subsets
                    .iter()
                    .map(dry)
                    .take_while(|&(dry, _)| dry > 1e-20)
                    .map(|(dry, sign)| dry * sign)
                    .sum(),
            }
        })
    }

    /// The wait for the set when a duplicate is swapped for a missing item: one drop for each.
    pub fn protected_set(&self) -> Summary {
        let goal = Goal::copies(self.droppable().count() as u32);
        let wait = independent::until(self.rate(), goal);
        summarise(wait.mean, wait.variance, wait.after)
    }

    fn droppable(&self) -> impl Iterator<Item = f64> + '_ {
        self.chances.iter().copied().filter(|&chance| chance > 0.0)
    }
}

fn summarise(mean: f64, variance: f64, waiting: impl Fn(u64) -> f64) -> Summary {
    let [p50, p90, p99] = [0.5, 0.9, 0.99].map(|level| Amount::Exact(quantile(level, &waiting)));
    Summary {
        mean: Amount::Exact(mean),
        sd: Amount::Exact(variance.max(0.0).sqrt()),
        p50,
        p90,
        p99,
    }
}
