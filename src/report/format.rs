//! Numbers in words and figures, the same in every view.

use serde::{Deserialize, Serialize};

/// How a number reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// A probability, as a percentage. Only the impossible is 0% and only the certain 100%.
    Chance,
    /// A part of a whole, as a whole percentage.
    Share,
    /// A percentage to four figures, for rates that people copy.
    Rate,
    /// Three figures, and never fewer than its whole part needs.
    Number,
    /// A count.
    Whole,
    /// This many decimals.
    Fixed(u8),
    /// A count of fighters for one monster: below one, it reads `1/3`.
    Ratio,
}

/// The rarest chance that is written out.
const RAREST: f64 = 1e-6;

impl Unit {
    /// NaN stands for "no value" and infinity for "no limit".
    pub fn show(self, value: f64) -> String {
        self.show_finer(value, 0)
    }

    /// An interval, with enough figures to tell its ends apart.
    pub fn show_range(self, low: f64, high: f64) -> String {
        let finer =
            i32::from(matches!(self, Self::Chance | Self::Share) && low >= 0.1 && high <= 0.9)
                .max(i32::from(self.show(low) == self.show(high)));
        format!(
            "{} to {}",
            self.show_finer(low, finer),
            self.show_finer(high, finer)
        )
    }

    fn show_finer(self, value: f64, finer: i32) -> String {
        if !value.is_finite() {
            return if value.is_nan() { "–" } else { "∞" }.into();
        }
        match self {
            Self::Chance => chance(value, finer),
            Self::Share => format!("{}%", fixed(100.0 * value, finer)),
            Self::Rate => format!("{}%", figures(100.0 * value, 4 + finer)),
            Self::Ratio if value > 0.0 && value < 1.0 => {
                format!("1/{}", figures(1.0 / value, 3 + finer))
            }
            Self::Number | Self::Ratio => figures(value, 3 + finer),
            Self::Whole => fixed(value, 0),
            Self::Fixed(decimals) => fixed(value, i32::from(decimals) + finer),
        }
    }

    /// An axis label, which is a round number and is shown as one.
    pub fn show_tick(self, value: f64) -> String {
        match self {
            Self::Chance | Self::Share | Self::Rate => format!("{}%", figures(100.0 * value, 6)),
            Self::Ratio => self.show(value),
            _ => figures(value, 6),
        }
    }
}

/// Rounded to `decimals`, with thousands set apart.
fn fixed(value: f64, decimals: i32) -> String {
    let digits = format!("{:.*}", decimals.clamp(0, 15) as usize, value.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let negative = value < 0.0 && digits.contains(|c| matches!(c, '1'..='9'));
    let mut text = String::from(if negative { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && index < whole && (whole - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The decimals that give `value` this many significant figures.
fn decimals_for(value: f64, count: i32) -> i32 {
    if value == 0.0 {
        0
    } else {
        count - 1 - libm::log10(value.abs()).floor() as i32
    }
}

/// Rounded to `count` significant figures, without trailing zeros after the point.
pub fn figures(value: f64, count: i32) -> String {
    let text = fixed(value, decimals_for(value, count));
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

/// Two figures of whichever is rarer, the event or its opposite.
fn chance(value: f64, finer: i32) -> String {
    let rarer = value.min(1.0 - value);
    match (rarer, value < 0.5) {
        (..=0.0, true) => "0%".into(),
        (..=0.0, false) => "100%".into(),
        (..RAREST, true) => "<0.0001%".into(),
        (..RAREST, false) => ">99.9999%".into(),
        _ => {
            let count = if rarer < 0.001 { 1 } else { 2 };
            // 9.96 rounds to 10, which needs one decimal fewer.
            let decimals = decimals_for(100.0 * rarer * (1.0 + 0.5 / 10f64.powi(count)), count);
            format!("{}%", fixed(100.0 * value, decimals + finer))
        }
    }
}

/// `bound` as a percentage, rounded up to one figure.
fn rounded_up(bound: f64) -> f64 {
    let scale = 10f64.powi(decimals_for(100.0 * bound, 1));
    (100.0 * bound * scale).ceil() / scale
}

/// A chance known only to lie under `high`.
pub fn below(high: f64) -> String {
    format!("<{}%", figures(rounded_up(high), 1))
}

/// A chance known only to lie over `low`.
pub fn above(low: f64) -> String {
    format!(">{}%", figures(100.0 - rounded_up(1.0 - low), 12))
}

/// A chance in a player's words: "about 1 fight in 9", "about 4 fights in 10", "every fight".
pub fn how_often(chance: f64, singular: &str, plural: &str) -> String {
    let rough = |count: f64| {
        let scale = 10f64.powi(decimals_for(count, 2).min(0));
        ((count * scale).round() / scale).round()
    };
    match chance {
        ..=0.0 => format!("no {singular}"),
        ..RAREST => format!("less than 1 {singular} in a million"),
        ..0.35 => format!("about 1 {singular} in {}", fixed(rough(1.0 / chance), 0)),
        0.45..0.55 => format!("about 1 {singular} in 2"),
        ..0.65 => format!("about {} {plural} in 10", fixed(10.0 * chance, 0)),
        1.0.. => format!("every {singular}"),
        0.999.. => format!("almost every {singular}"),
        _ => {
            let of = rough(1.0 / (1.0 - chance));
            format!("about {} {plural} in {}", fixed(of - 1.0, 0), fixed(of, 0))
        }
    }
}

/// "1 foe", "3 foes".
pub fn counted(count: f64, singular: &str, plural: &str) -> String {
    let count = Unit::Number.show(count);
    format!("{count} {}", if count == "1" { singular } else { plural })
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// What estimates rest on: so many fights, or days.
pub fn simulated(count: u64, one: &str, many: &str) -> String {
    let [one, many] = [one, many].map(|trial| format!("simulated {trial}"));
    format!("{}, with 95% intervals", counted(count as f64, &one, &many))
}
