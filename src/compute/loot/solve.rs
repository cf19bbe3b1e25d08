//! Working backwards, from what players should experience to the values that give it.

use std::cell::Cell;

use super::exact::{Budget, base_to_pay, rising_to_pay};
use super::fraction::{Fraction, ceil, floor, to_f64, whole};
use super::rule::{Kind, MOST_CHESTS, RAREST, Rule, Settings};
use super::search::first_passing;

/// Decks are searched up to this many winners, by when they are hard to tell from plain rolls.
const MOST_WINNERS: u64 = 64;
/// Between whole numbers of winners, up to this many deck sizes are each tried.
const SCANNED_SIZES: u64 = 100;

/// The setting that does most to shape a rule's waits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    C,
    K,
    N,
    Cap,
    Start,
}

impl Kind {
    pub fn parameter(self) -> Option<Parameter> {
        match self {
            Self::Independent | Self::Dither | Self::Varying1 | Self::Prd => None,
            Self::Varying2 | Self::Hybrid => Some(Parameter::C),
            Self::DitherReset => Some(Parameter::K),
            Self::Deck | Self::DeckReplace => Some(Parameter::N),
            Self::HardPity => Some(Parameter::Cap),
            Self::SoftPity => Some(Parameter::Start),
        }
    }
}

/// The outcome of [`Rule::loosest_within`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loosest {
    /// This value keeps to the limit, and the next one up does not.
    Found(Fraction),
    /// The same, judged by simulated gaps.
    About(Fraction),
    /// This value keeps to the limit, and the search went no further.
    AtLeast(Fraction),
    /// Even the tightest value breaks the limit.
    Impossible,
    /// The rule has nothing to search.
    NotSearched,
}

impl Rule {
    /// The same rule with another value of its [`Kind::parameter`], if that is valid.
    pub fn with_parameter(&self, value: Fraction) -> Option<Self> {
        let mut settings = self.settings();
        let count = u32::try_from(ceil(value)).ok();
        match self.kind().parameter()? {
            Parameter::C => settings.c = Some(value),
            Parameter::K => settings.k = Some(count?),
            Parameter::N => settings.n = Some(count?),
            Parameter::Cap => settings.cap = Some(count?),
            Parameter::Start => settings.start = Some(count?),
        }
        Self::new(self.kind(), self.p, settings).ok()
    }

    /// The number to put in the game so that it really pays `rate`: the base of a pity rule, with
    /// the cap of [`Self::cap_for_rate`]; the step of the pseudo-random distribution; and otherwise
    /// the rate itself. There is none if pity alone pays more, or for a rate outside those that a
    /// rule can have.
    pub fn base_for_rate(&self, rate: Fraction) -> Option<f64> {
        if !is_payable(rate) {
            return None;
        }
        match self.kind() {
            _ if rate == whole(1) => Some(1.0),
            Kind::Prd => Some(rising_to_pay(to_f64(rate)).step),
            Kind::HardPity | Kind::SoftPity => self.base_under(self.cap_for_rate(rate)?, rate),
            _ => Some(to_f64(rate)),
        }
    }

    /// The cap of a pity rule whose base is set to pay `rate`. One that was not given moves with
    /// the base, so this is the cap that the new base has by default. The default jumps, and for
    /// a rate that it jumps over this is the next one up.
    pub fn cap_for_rate(&self, rate: Fraction) -> Option<u32> {
        if !matches!(self.kind(), Kind::HardPity | Kind::SoftPity) || !is_payable(rate) {
            return None;
        }
        let Settings { cap, start, .. } = self.settings();
        // The base is below the rate, so its cap is at least the rate's own.
        let least = i64::from(default_cap(to_f64(rate)).max(start.unwrap_or(1)));
        let cap_at = |rung: i64| (least + rung - 1) as u32;
        let is_reached = |rung| {
            let base = self.base_under(cap_at(rung), rate);
            base.is_some_and(|base| default_cap(base) <= cap_at(rung))
        };
        let rungs = i64::from(MOST_CHESTS) - least + 1;
        // With a rare drop or an early ramp, no default cap is small enough to be allowed.
        cap.or_else(|| Some(first_passing(rungs, is_reached).map_or(MOST_CHESTS, cap_at)))
    }

    fn base_under(&self, cap: u32, rate: Fraction) -> Option<f64> {
        let capped = Settings {
            cap: Some(cap),
            ..self.settings()
        };
        let Settings { start, step, .. } = Self::new(self.kind(), rate, capped).ok()?.resolved();
        let (start, step) = (start.unwrap_or(cap), step.map_or(0.0, to_f64));
        base_to_pay(start.into(), step, cap.into(), to_f64(rate))
    }

    /// The largest `c`, deck size, cap or ramp start whose 99th-percentile gap is at most `limit` chests.
    ///
    /// The hybrid's `c` is found to 0.01, and that of varying steps to a twentieth of the rate.
    pub fn loosest_within(&self, limit: u64, seed: u64) -> Loosest {
        let simulated = Cell::new(false);
        let keeps = |value: Fraction| {
            let gap = self.with_parameter(value)?.gap_wait(Budget::QUICK, seed);
            simulated.set(simulated.get() || gap.samples().is_some());
            Some(gap.quantile(0.99).value() <= limit as f64)
        };
        let p = self.p;
        let loosest = match self.kind() {
            _ if p == whole(0) || p == whole(1) => Loosest::NotSearched,
            Kind::Hybrid => climb(1000, |rung| whole(rung) / 100, keeps),
            Kind::Varying2 => climb(1000, |rung| p * whole(rung) / 20, keeps),
            Kind::HardPity => climb(ceil(whole(10) / p), |rung| whole(rung + 1), keeps),
            Kind::SoftPity => climb(
                self.resolved().cap.map_or(0, |cap| cap - 1).into(),
                |rung| whole(rung + 1),
                keeps,
            ),
            Kind::Deck | Kind::DeckReplace => loosest_deck(p, keeps),
            _ => Loosest::NotSearched,
        };
        match loosest {
            Loosest::Found(value) if simulated.get() => Loosest::About(value),
            other => other,
        }
    }
}

fn is_payable(rate: Fraction) -> bool {
    (whole(RAREST).recip()..=whole(1)).contains(&rate)
}

/// As in [`Rule::resolved`], for a base that is not an exact fraction.
fn default_cap(base: f64) -> u32 {
    (2.0 / base).ceil() as u32
}

/// Decks with a whole number of winners have shorter droughts than their neighbours, so the search
/// finds the best of those first, and then the best size before the next.
fn loosest_deck(p: Fraction, keeps: impl Fn(Fraction) -> Option<bool>) -> Loosest {
    let size_for = |winners: u64| (whole(winners) / p).ceil().max(whole(1));
    let size = match climb(MOST_WINNERS, size_for, &keeps) {
        Loosest::Found(size) => size,
        other => return other,
    };
    let room = floor(size_for(floor(size * p) + 1) - size) - 1;
    if room <= SCANNED_SIZES {
        let mut larger = (1..=room).rev().map(|extra| size + whole(extra));
        return Loosest::Found(
            larger
                .find(|&size| keeps(size) == Some(true))
                .unwrap_or(size),
        );
    }
    match climb(room, |extra| size + whole(extra), keeps) {
        Loosest::AtLeast(last) if last == size + whole(room) => Loosest::Found(last),
        other => other,
    }
}

/// The highest of the values on rungs 0 to `top` that `keeps` to the limit. An invalid one ends the search.
fn climb(
    top: u64,
    value: impl Fn(u64) -> Fraction,
    keeps: impl Fn(Fraction) -> Option<bool>,
) -> Loosest {
    match keeps(value(0)) {
        Some(true) => {}
        Some(false) => return Loosest::Impossible,
        None => return Loosest::NotSearched,
    }
    let breaks = |rung: i64| keeps(value(rung as u64)) != Some(true);
    match first_passing(top as i64, breaks).map(|rung| rung as u64) {
        Some(rung) if keeps(value(rung)).is_some() => Loosest::Found(value(rung - 1)),
        Some(rung) => Loosest::AtLeast(value(rung - 1)),
        None => Loosest::AtLeast(value(top)),
    }
}
