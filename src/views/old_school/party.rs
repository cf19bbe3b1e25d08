//! The party that encounters are planned for, and how the answers read.

use crate::compute::ehd::{Crossing, Goal, Question, Reach};
use crate::compute::estimate::Estimate;
use crate::form::{Inputs, Kind, Number, Param, Whole};
use crate::report::{Quantity, Unit};

pub const SIZE: Param<Whole> = Param {
    key: "party",
    label: "Party size",
    help: "How many characters, all of one level.",
    kind: Whole::new(1, 100).sliding_to(12),
    default: 4,
};

pub const RISK: Param<Number> = Param {
    key: "risk",
    label: "Acceptable risk",
    help: "The greatest chance of a wipe that you will accept: 0.05 is 1 fight in 20.",
    kind: Number {
        min: 0.005,
        max: 0.95,
        slider: Some((0.01, 0.5, 0.01)),
    },
    default: 0.05,
};

#[derive(Debug, Clone, Copy)]
pub struct Party {
    pub size: u32,
    pub risk: f64,
}

impl Party {
    /// The party, and its level by the view's own key.
    pub fn read<K: Kind>(inputs: &mut Inputs, level: &Param<K>) -> (Self, K::Value) {
        let (size, level) = (inputs.read(&SIZE) as u32, inputs.read(level));
        let risk = inputs.read(&RISK);
        (Self { size, risk }, level)
    }

    /// How many monsters make an even fight, and how many keep within the risk.
    pub fn questions(self) -> [Question; 2] {
        [Goal::Even, Goal::AtMost(self.risk)].map(|goal| Question::Monsters {
            party: self.size,
            goal,
        })
    }

    pub fn risk_text(self) -> String {
        format!("{} risk", Unit::Rate.show(self.risk))
    }
}

/// The numbers of monsters for an even fight, and for the risk. Where even one is too many, that
/// is 0 for the risk, but still 1 for the number nearest an even fight.
pub fn counts([even, safe]: [&Crossing; 2]) -> [Quantity; 2] {
    /// An end of an interval may be a whole number, less a rounding error.
    const HAIR: f64 = 1e-9;
    // The search measures nearness by ratio, so the next number takes over at the geometric mean.
    let nearest = |count: f64| ((count * count + 0.25).sqrt() + 0.5).floor();
    let lowest_safe = match safe.reach {
        Reach::Below => 0.0,
        _ => (safe.smooth.low + HAIR).floor(),
    };
    [
        count(even, nearest(even.smooth.low), nearest(even.smooth.high)),
        count(safe, lowest_safe, (safe.smooth.high - HAIR).floor()),
    ]
}

/// A count with its doubt, where its neighbours nearly tie with it.
fn count(crossing: &Crossing, low: f64, high: f64) -> Quantity {
    let value = f64::from(crossing.whole.ours);
    let (low, high) = (low.min(value), high.max(value));
    Quantity::estimate(Estimate { value, low, high }, Unit::Whole)
}
