//! One variant of the fight, sampled until its odds are known well enough.

use serde::{Deserialize, Serialize};

use crate::compute::estimate::Estimate;
use crate::compute::fight::Tally;

/// Trials in the first batch, which shows what they cost.
const PILOT: u64 = 200;
/// Cheap trials are never fewer than this for the main answer, so that rare events show.
const FEWEST: u64 = 20_000;
/// The effort of a few milliseconds.
pub const BATCH_EFFORT: u64 = 400_000;
/// The effort of about a minute, after which the main answer settles for a wider interval.
const MAIN_EFFORT: u64 = 3_000_000_000;
/// What a point of a curve may cost.
pub const SIDE_EFFORT: u64 = 12 * BATCH_EFFORT;
const FEWEST_BATCHES: u64 = 4;
/// A wave is kept short enough to be planned again with better figures.
const MOST_BATCHES: u64 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Variant {
    AsGiven,
    OtherTargeting,
    /// With this many on the line being solved for.
    Count(u32),
    /// The same, under the other targeting rule.
    OtherCount(u32),
    /// With every character so many levels higher.
    Levels(i32),
}

impl Variant {
    /// Its part of the path that seeds a batch.
    pub fn path(self) -> [u64; 2] {
        match self {
            Self::AsGiven => [0, 0],
            Self::OtherTargeting => [1, 0],
            Self::Count(count) => [2, count.into()],
            Self::Levels(shift) => [3, shift as u64],
            Self::OtherCount(count) => [4, count.into()],
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Exactly(u64),
    /// So many trials, or as many as fit in the effort. Stopping at a margin would stop soonest
    /// where a rare event had been missed, and so make it seem rarer.
    Sample {
        trials: u64,
        effort: u64,
    },
    /// Every headline chance within this margin.
    Settled(f64),
    /// The chance of a wipe within this margin.
    Wipe(f64),
    /// The chance of a wipe clearly on one side of this risk, or too near it to matter.
    SideOf(f64),
}

/// So many trials of a variant, or as many of them as fit in the effort.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Trials {
    pub variant: Variant,
    pub index: u64,
    pub count: u64,
    pub effort: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Probe {
    /// One for each fight of the day.
    pub tallies: Vec<Tally>,
    batches: u64,
}

impl Probe {
    pub fn absorb(&mut self, more: &[Tally]) {
        self.tallies.resize(more.len(), Tally::default());
        (self.tallies.iter_mut().zip(more)).for_each(|(tally, more)| tally.merge(more));
    }

    pub fn trials(&self) -> u64 {
        self.tallies.last().map_or(0, |tally| tally.fights)
    }

    /// Whether it has been asked for trials and given none.
    pub fn is_barren(&self) -> bool {
        self.batches > 0 && self.trials() == 0
    }

    /// By the end of the last fight.
    pub fn wipe(&self) -> Estimate {
        self.tallies
            .last()
            .map_or(Estimate::proportion(0, 0), Tally::wipe)
    }

    pub fn spent(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.effort).sum()
    }

    /// How many trials take about this much effort.
    pub fn trials_within(&self, effort: u64) -> u64 {
        (effort / (self.spent() / self.trials().max(1)).max(1)).max(1)
    }

    /// How many trials the goal needs in all, as far as can be told yet.
    pub fn needed(&self, goal: Goal) -> u64 {
        let (done, wipe) = (self.trials(), self.wipe());
        match goal {
            Goal::Exactly(count) => count,
            _ if done == 0 => PILOT,
            Goal::Sample { trials, effort } => trials.min(self.trials_within(effort)),
            Goal::Settled(margin) => {
                let chances = self
                    .tallies
                    .iter()
                    .flat_map(|tally| [tally.wipe(), tally.any_death(), tally.any_down()]);
                let fewest = FEWEST.min(self.trials_within(SIDE_EFFORT));
                chances
                    .map(|chance| chance.trials_for(margin, done))
                    .fold(fewest, u64::max)
                    .min(self.trials_within(MAIN_EFFORT))
            }
            Goal::Wipe(margin) => wipe
                .trials_for(margin, done)
                .min(self.trials_within(SIDE_EFFORT)),
            Goal::SideOf(risk)
                if (wipe.value - risk).abs() > 2.0 * wipe.margin()
                    || wipe.margin() < (risk / 25.0).clamp(1e-4, 0.005) =>
            {
                done
            }
            Goal::SideOf(_) => (3 * done).min(self.trials_within(8 * SIDE_EFFORT)),
        }
    }

    /// The next batches towards `total` trials.
    pub fn plan(&mut self, variant: Variant, total: u64) -> Vec<Trials> {
        let missing = total.saturating_sub(self.trials());
        let (batches, trials, effort) = match self.trials() {
            // A number that is known from the start keeps the workers busy while the form is drawn.
            0 if missing > PILOT => (FEWEST_BATCHES, missing, 3 * BATCH_EFFORT),
            0 => (missing.min(1), missing, BATCH_EFFORT / 2),
            _ => {
                // Long batches keep a worker busy while the page draws, and short ones share out a small job.
                let size = (missing / FEWEST_BATCHES).clamp(
                    self.trials_within(BATCH_EFFORT),
                    self.trials_within(3 * BATCH_EFFORT),
                );
                (
                    missing.div_ceil(size).min(MOST_BATCHES),
                    missing.min(size * MOST_BATCHES),
                    8 * BATCH_EFFORT,
                )
            }
        };
        self.batches += batches;
        let batch = |place: u64| Trials {
            variant,
            index: self.batches - 1 - place,
            count: (trials + place) / batches,
            effort,
        };
        (0..batches).map(batch).collect()
    }
}
