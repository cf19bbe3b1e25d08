//! The drop rules, their parameters and their defaults.

use thiserror::Error;

use super::exact::rising_to_pay;
use super::fraction::{Fraction, ceil, fits, to_f64, whole};

/// The rarest drop is 1 in this many.
pub(super) const RAREST: u32 = 1_000_000;
/// The largest deck, reset interval or pity count.
pub const MOST_CHESTS: u32 = 2 * RAREST;
/// The largest `c`.
pub const MOST_WIDTH: u32 = 10;

/// A way to decide whether a chest gives a drop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Every chest has chance `p`.
    Independent,
    /// Each chest adds `p` to an accumulator, and a drop takes 1 from it once it holds that much.
    Dither,
    /// Dithering, with the accumulator redrawn every `k` chests.
    DitherReset,
    /// Dithering in steps drawn from 0 to `2p`.
    Varying1,
    /// Dithering in steps drawn from `p - c` to `p + c`.
    Varying2,
    /// `n` dithered cards, shuffled and dealt out.
    Deck,
    /// `n` dithered cards, each replaced as it is drawn.
    DeckReplace,
    /// Dithering against a threshold drawn anew for each chest from `1 - c` to `1 + c`.
    Hybrid,
    /// Pseudo-random distribution: the chance rises by the same step with every miss.
    Prd,
    /// Chance `p`, and certainty at chest `cap`.
    HardPity,
    /// Hard pity, with the chance rising by `step` from chest `start`.
    SoftPity,
}

/// How a rule that [`Kind::can_start_fair`] begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Opening {
    #[default]
    Zero,
    /// So that the first drop takes as long as any other, on average: see [`Rule::fair_start`].
    Fair,
}

/// The parameters of a rule. Each kind reads its own, and takes a default for those left out.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Settings {
    /// Half the width of the random range: 3/4 for the hybrid, `p / 2` for varying steps.
    pub c: Option<Fraction>,
    /// Chests between resets: 25.
    pub k: Option<u32>,
    /// Cards in the deck: `1 / p`, rounded up.
    pub n: Option<u32>,
    /// The chest that is sure to drop: `2 / p`, rounded up.
    pub cap: Option<u32>,
    /// The first chest with a raised chance: 80% of `cap`, rounded up.
    pub start: Option<u32>,
    /// The rise per chest: 6% for soft pity, and for [`Kind::Prd`] whatever pays `p`.
    pub step: Option<Fraction>,
    pub opening: Opening,
}

/// Why some values do not make a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum RuleError {
    #[error("a drop rate runs from 0 to 100%; for ten in a hundred, write 10% or 0.1")]
    Rate,
    #[error("the rarest drop that can be previewed is 1 in 1,000,000")]
    TooRare,
    #[error("c runs from 0 to {MOST_WIDTH}, with at most 12 decimal places")]
    Width,
    #[error("step runs from 0 to 100%, with at most 12 decimal places")]
    Step,
    #[error("with a step of 0 this rule never drops; leave step out to have it pay the rate")]
    NoRise,
    #[error("{0} runs from 1 to 2,000,000")]
    Count(&'static str),
}

/// A validated rule at one rate.
///
/// At a rate of 0 nothing drops, unless pity or a rising chance has been set to step in, and at
/// a rate of 1 everything does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rule {
    kind: Kind,
    settings: Settings,
    pub(super) p: Fraction,
    pub(super) mechanism: Mechanism,
}

/// What a rule comes down to, with its defaults filled in and its special cases folded away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Mechanism {
    Independent,
    Dither,
    /// The `delay` is that of a fair start, in chests.
    Reset {
        k: u32,
        delay: i64,
    },
    Varying {
        c: Fraction,
    },
    /// A negative `delay` leaves out some of the first blank cards.
    Deck {
        n: u32,
        delay: i64,
    },
    Replace {
        n: u32,
        start: Fraction,
    },
    Hybrid {
        c: Fraction,
        start: Fraction,
    },
    Ramp(Ramp),
}

/// A chance that depends only on the misses since the last drop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ramp {
    pub base: f64,
    /// The first chest that gains a `step`.
    pub start: u64,
    pub step: f64,
    /// The first chest that cannot miss, found without rounding error.
    pub sure: u64,
}

impl Ramp {
    pub fn chance(&self, chest: u64) -> f64 {
        if chest >= self.sure {
            return 1.0;
        }
        self.base + self.step * (chest + 1).saturating_sub(self.start) as f64
    }

    /// The chests that have just the base chance.
    pub fn flat(&self) -> u64 {
        let raised = if self.step > 0.0 {
            self.start
        } else {
            self.sure
        };
        raised.min(self.sure) - 1
    }

    fn pity(base: Fraction, start: u32, step: Fraction, cap: u32) -> Self {
        let (start, cap) = (u64::from(start), u64::from(cap));
        let sure = match *step.numer() {
            0 => cap,
            _ => cap.min(start - 1 + ceil((whole(1) - base) / step)),
        };
        Self {
            base: to_f64(base),
            start,
            step: to_f64(step),
            sure,
        }
    }

    pub fn rising(step: f64, sure: u64) -> Self {
        Self {
            base: 0.0,
            start: 1,
            step,
            sure,
        }
    }
}

impl Rule {
    /// The rule of this `kind` at rate `p`, which for the pity rules is the base rate.
    pub fn new(kind: Kind, p: Fraction, settings: Settings) -> Result<Self, RuleError> {
        validate(p, &settings)?;
        if kind == Kind::Prd && settings.step == Some(whole(0)) {
            return Err(RuleError::NoRise);
        }
        let mut rule = Self {
            kind,
            settings,
            p,
            mechanism: Mechanism::Independent,
        };
        rule.mechanism = rule.reduce();
        if settings.opening == Opening::Fair {
            rule.mechanism = rule.made_fair();
        }
        Ok(rule)
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The rate asked for. The pity rules pay more: see [`Rule::real_rate`].
    pub fn p(&self) -> Fraction {
        self.p
    }

    /// The settings as given.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The settings that this kind reads, with their defaults. A default that needs `1 / p` is
    /// absent at a rate of 0.
    pub fn resolved(&self) -> Settings {
        let given = self.settings;
        let chests_for =
            |drops: u32| (*self.p.numer() > 0).then(|| ceil(whole(drops) / self.p) as u32);
        let cap = given.cap.or(chests_for(2));
        let mut used = Settings::default();
        if self.kind.can_start_fair() {
            used.opening = given.opening;
        }
        match self.kind {
            Kind::Independent | Kind::Dither | Kind::Varying1 => {}
            Kind::DitherReset => used.k = given.k.or(Some(25)),
            Kind::Varying2 => used.c = given.c.or(Some(self.p / 2)),
            Kind::Deck | Kind::DeckReplace => used.n = given.n.or(chests_for(1)),
            Kind::Hybrid => used.c = given.c.or(Some(Fraction::new(3, 4))),
            Kind::Prd => used.step = given.step,
            Kind::HardPity => used.cap = cap,
            Kind::SoftPity => {
                used.cap = cap;
                used.start = given.start.or(cap.map(|cap| (4 * cap).div_ceil(5)));
                used.step = given.step.or(Some(Fraction::new(6, 100)));
            }
        }
        used
    }

    /// Whether its rate has any effect. A given step alone decides what a [`Kind::Prd`] rule pays.
    pub fn follows_its_rate(&self) -> bool {
        self.kind != Kind::Prd || self.settings.step.is_none()
    }

    /// How much the chance of a [`Kind::Prd`] rule rises with each miss.
    pub fn prd_step(&self) -> Option<f64> {
        match self.mechanism {
            Mechanism::Ramp(ramp) if self.kind == Kind::Prd => Some(ramp.step),
            _ => None,
        }
    }

    fn reduce(&self) -> Mechanism {
        let (p, zero) = (self.p, whole(0));
        let Settings {
            c,
            k,
            n,
            cap,
            start,
            step,
            ..
        } = self.resolved();
        let (c, k, n) = (c.unwrap_or(p), k.unwrap_or(1), n.unwrap_or(1));
        match (self.kind, step) {
            (Kind::Prd, Some(step)) => {
                Mechanism::Ramp(Ramp::rising(to_f64(step), ceil(step.recip())))
            }
            _ if p == whole(1) => Mechanism::Independent,
            (Kind::HardPity | Kind::SoftPity, _) => {
                let step = step.unwrap_or(zero);
                // A base of 0 has no default cap, but a ramp alone still ends the wait.
                match cap.or((start.is_some() && step > zero).then_some(u32::MAX)) {
                    Some(cap) => Mechanism::Ramp(Ramp::pity(p, start.unwrap_or(cap), step, cap)),
                    None => Mechanism::Independent,
                }
            }
            _ if p == zero => Mechanism::Independent,
            (Kind::Independent, _) => Mechanism::Independent,
            (Kind::Dither, _) => Mechanism::Dither,
            (Kind::Varying2 | Kind::Hybrid, _) if c == zero => Mechanism::Dither,
            (Kind::DitherReset, _) => Mechanism::Reset { k, delay: 0 },
            (Kind::Varying1 | Kind::Varying2, _) => Mechanism::Varying { c },
            (Kind::Deck, _) => Mechanism::Deck { n, delay: 0 },
            (Kind::DeckReplace, _) => Mechanism::Replace { n, start: zero },
            (Kind::Hybrid, _) => Mechanism::Hybrid { c, start: zero },
            (Kind::Prd, _) => Mechanism::Ramp(rising_to_pay(to_f64(p))),
        }
    }
}

fn validate(p: Fraction, settings: &Settings) -> Result<(), RuleError> {
    let within =
        |value: Fraction, most: u32| fits(value) && (whole(0)..=whole(most)).contains(&value);
    if !within(p, 1) {
        return Err(RuleError::Rate);
    }
    if p > whole(0) && p < whole(RAREST).recip() {
        return Err(RuleError::TooRare);
    }
    if settings.c.is_some_and(|c| !within(c, MOST_WIDTH)) {
        return Err(RuleError::Width);
    }
    if settings.step.is_some_and(|step| !within(step, 1)) {
        return Err(RuleError::Step);
    }
    let Settings {
        k, n, cap, start, ..
    } = *settings;
    for (name, count) in [("k", k), ("n", n), ("cap", cap), ("start", start)] {
        if count.is_some_and(|count| !(1..=MOST_CHESTS).contains(&count)) {
            return Err(RuleError::Count(name));
        }
    }
    Ok(())
}
