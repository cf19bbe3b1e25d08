//! The answers that work backwards, from what players should experience to a rule's setting.

use super::answers::{Answer, Known, cell};
use super::values::{number_text, precise_rate, rates_differ};
use crate::compute::loot::{Fraction, Kind, Loosest, Parameter, Rule, to_f64};
use crate::report::{Cell, Unit};

pub fn base(rule: &Rule, rate: Fraction) -> Answer {
    let setting = match rule.kind() {
        Kind::Prd => "Step",
        Kind::HardPity | Kind::SoftPity => "Base rate",
        _ => "Rate",
    };
    let value = rule.base_for_rate(rate);
    let cap = rule.cap_for_rate(rate).filter(|_| value.is_some());
    let clause = match (value, cap) {
        (Some(value), Some(cap)) if rule.settings().cap.is_none() => {
            format!(
                "set the base rate to {} and the cap to {cap}",
                precise_rate(value)
            )
        }
        (Some(value), _) => format!(
            "set the {} to {}",
            setting.to_lowercase(),
            precise_rate(value)
        ),
        (None, _) if rate == Fraction::ZERO => "only a rule that never drops pays that".into(),
        (None, _) => "pity alone pays more than that, even with a base rate of 0".into(),
    };
    let value = value.map_or("None is low enough".into(), |value| {
        Cell::exact(value, Unit::Rate)
    });
    Answer {
        cells: vec![
            Cell::exact(rule.real_rate(), Unit::Rate),
            setting.into(),
            value,
            Cell::exact(cap.map_or(f64::NAN, f64::from), Unit::Whole),
        ],
        clause,
    }
}

pub fn limit(known: &Known, limit: u32) -> Answer {
    let now = known.gap.quantile(0.99);
    let setting = known.rule.kind().parameter().map_or("None", parameter_name);
    let exactly = |value: Fraction| {
        Cell::exact(
            to_f64(value),
            if value.is_integer() {
                Unit::Whole
            } else {
                Unit::Number
            },
        )
    };
    let loosest = known.rule.loosest_within(limit.into(), known.seed);
    let (value, mut clause) = match loosest {
        Loosest::Found(value) => (
            exactly(value),
            format!("{setting} can go up to {}", number_text(value)),
        ),
        Loosest::About(value) => (
            exactly(value),
            format!(
                "{setting} can go up to about {}, by simulation",
                number_text(value)
            ),
        ),
        Loosest::AtLeast(value) => (
            format!("At least {}", number_text(value)).into(),
            format!(
                "{setting} can go up to {} at least, which is as far as the search goes",
                number_text(value)
            ),
        ),
        Loosest::Impossible => (
            "None is small enough".into(),
            format!("no {setting} is small enough at this rate"),
        ),
        Loosest::NotSearched if now.value() <= f64::from(limit) => (
            "Meets it as it is".into(),
            "it meets the limit as it is".into(),
        ),
        Loosest::NotSearched => (
            "Misses it".into(),
            "it misses the limit, and has no setting to solve for".into(),
        ),
    };
    let solved = match loosest {
        Loosest::Found(value) | Loosest::About(value) | Loosest::AtLeast(value) => {
            known.rule.with_parameter(value)
        }
        Loosest::Impossible | Loosest::NotSearched => None,
    };
    let (rate, rate_now) = (solved.map(|rule| rule.real_rate()), known.rule.real_rate());
    if let Some(rate) = rate.filter(|&rate| rates_differ(rate, rate_now)) {
        let [rate, rate_now] = [rate, rate_now].map(|rate| Unit::Rate.show(rate));
        clause += &format!(", but it then really pays {rate}, where it now pays {rate_now}");
    }
    let rate = Cell::exact(rate.unwrap_or(f64::NAN), Unit::Rate);
    Answer {
        cells: vec![cell(now, Unit::Whole), setting.into(), value, rate],
        clause,
    }
}

pub fn parameter_name(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::C => "c",
        Parameter::K => "k",
        Parameter::N => "n",
        Parameter::Cap => "cap",
        Parameter::Start => "start",
    }
}
