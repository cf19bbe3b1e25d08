//! Exact fractions in fields and in sentences, and waits as quantities.

use crate::compute::loot::{
    Amount, Fraction, Kind as RuleKind, Rule, Settings, parse_fraction, to_f64,
};
use crate::form::number::{percent_hint, quoted};
use crate::form::{Control, Keypad, Kind, Number};
use crate::report::format::{counted, figures};
use crate::report::{Quantity, Unit};

/// A fraction from 0 to `most`.
#[derive(Debug, Clone, Copy)]
pub struct Exact {
    pub most: u32,
    /// The slider's `(from, to, step)`.
    pub slider: Option<(f64, f64, f64)>,
}

/// A chance from 0 to 1, shown as a percentage.
#[derive(Debug, Clone, Copy)]
pub struct Chance;

/// A rate that a rule can have.
#[derive(Debug, Clone, Copy)]
pub struct Rate(Exact);

impl Rate {
    pub const PLAIN: Self = Self(Exact {
        most: 1,
        slider: None,
    });
    pub const WITH_SLIDER: Self = Self(Exact {
        most: 1,
        slider: Some((0.01, 0.5, 0.01)),
    });
}

fn read_fraction(text: &str) -> Result<Fraction, String> {
    parse_fraction(text).map_err(|cause| format!("cannot read {}: {cause}", quoted(text.trim())))
}

impl Kind for Exact {
    type Value = Fraction;

    fn parse(&self, text: &str) -> Result<Fraction, String> {
        let value = read_fraction(text)?;
        if value > Fraction::from_integer(self.most.into()) {
            return Err(format!(
                "{} is outside the range 0 to {}",
                quoted(text.trim()),
                self.most
            ));
        }
        Ok(value)
    }

    fn show(&self, value: &Fraction) -> String {
        number_text(*value)
    }

    fn control(&self) -> Control {
        Number {
            min: 0.0,
            max: self.most.into(),
            slider: self.slider,
        }
        .control()
    }

    /// Only a width on a slider is sure to need no `/`.
    fn keypad(&self) -> Keypad {
        self.slider.map_or(Keypad::Text, |_| Keypad::Decimal)
    }

    fn position(&self, value: &Fraction) -> Option<f64> {
        Some(to_f64(*value))
    }
}

impl Kind for Chance {
    type Value = Fraction;

    fn parse(&self, text: &str) -> Result<Fraction, String> {
        let chance = read_fraction(text)?;
        if chance > Fraction::ONE {
            return Err(format!(
                "{} is more than 100%{}",
                quoted(text.trim()),
                percent_hint(text, to_f64(chance))
            ));
        }
        Ok(chance)
    }

    fn show(&self, value: &Fraction) -> String {
        rate_text(*value)
    }

    fn control(&self) -> Control {
        Control::Short
    }
}

impl Kind for Rate {
    type Value = Fraction;

    fn parse(&self, text: &str) -> Result<Fraction, String> {
        let rule = Rule::new(
            RuleKind::Independent,
            Chance.parse(text)?,
            Settings::default(),
        );
        rule.map(|rule| rule.p())
            .map_err(|cause| format!("{} is too rare: {cause}", quoted(text.trim())))
    }

    fn show(&self, value: &Fraction) -> String {
        rate_text(*value)
    }

    fn control(&self) -> Control {
        self.0.control()
    }

    fn position(&self, value: &Fraction) -> Option<f64> {
        self.0.position(value)
    }
}

fn decimal(value: Fraction) -> Option<String> {
    (value * 1_000_000_000_000)
        .is_integer()
        .then(|| to_f64(value).to_string())
}

/// A decimal where one is exact, and otherwise a fraction.
pub fn number_text(value: Fraction) -> String {
    decimal(value).unwrap_or_else(|| value.to_string())
}

/// `10%`, `1 in 5,000` or `2/7`: always exact, and always readable as a rate again.
pub fn rate_text(rate: Fraction) -> String {
    match decimal(rate * 100) {
        _ if *rate.numer() == 1 && *rate.denom() > 200 => {
            format!("1 in {}", Unit::Whole.show(*rate.denom() as f64))
        }
        Some(percentage) => percentage + "%",
        None => rate.to_string(),
    }
}

/// Whether two rates differ by more than rounding would hide.
pub fn rates_differ(a: f64, b: f64) -> bool {
    (a - b).abs() > 0.005 * a.max(b)
}

/// A percentage with enough figures to put in a game.
pub fn precise_rate(rate: f64) -> String {
    format!("{}%", figures(100.0 * rate, 6))
}

pub fn chests(count: f64) -> String {
    counted(count, "chest", "chests")
}

pub fn quantity(amount: Amount, unit: Unit) -> Quantity {
    match amount {
        Amount::Exact(value) => Quantity::exact(value, unit),
        Amount::Sampled(estimate) => Quantity::estimate(estimate, unit),
    }
}

pub fn drops(count: u32) -> String {
    counted(count.into(), "drop", "drops")
}
