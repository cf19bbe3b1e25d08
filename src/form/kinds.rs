//! Parameters and the kinds of value that they take.

use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use super::number::{self, quoted};
use super::{Control, Keypad, Pick};

/// One input. Its field, its place in the link and its validation all come from here.
#[derive(Debug, Clone)]
pub struct Param<K: Kind> {
    /// The link key; inside a list entry, the pair's name.
    pub key: &'static str,
    pub label: &'static str,
    /// A sentence behind the field's help button. May be empty.
    pub help: &'static str,
    pub kind: K,
    pub default: K::Value,
}

impl<K: Kind> Param<K> {
    pub const fn new(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        kind: K,
        default: K::Value,
    ) -> Self {
        Self {
            key,
            label,
            help,
            kind,
            default,
        }
    }

    /// Its value ahead of its field, for a form that depends on it. Bad text gives the default.
    pub fn peek(&self, text: Option<impl AsRef<str>>) -> K::Value {
        let parsed = text.and_then(|text| self.kind.parse(text.as_ref()).ok());
        parsed.unwrap_or_else(|| self.default.clone())
    }
}

impl<K: Kind> Param<Optional<K>> {
    /// A parameter with no default of its own.
    pub const fn optional(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        kind: K,
    ) -> Self {
        Self::new(key, label, help, Optional(kind, ""), None)
    }
}

/// How text becomes a value, and which control edits it.
pub trait Kind {
    type Value: Clone;

    /// An error is a lower-case clause that names the cause; the field's name is put before it.
    fn parse(&self, text: &str) -> Result<Self::Value, String>;
    fn show(&self, value: &Self::Value) -> String;
    fn control(&self) -> Control;
    /// `Some` if the field may be left empty.
    fn placeholder(&self) -> Option<String> {
        None
    }
    fn keypad(&self) -> Keypad {
        Keypad::Text
    }
    /// Where a slider stands for this value, if its text is no plain number.
    fn position(&self, _value: &Self::Value) -> Option<f64> {
        None
    }
}

fn within<T: PartialOrd + Display>(value: T, min: T, max: T, text: &str) -> Result<T, String> {
    if value < min || value > max {
        return Err(format!(
            "{} is outside the range {min} to {max}",
            quoted(text.trim())
        ));
    }
    Ok(value)
}

/// A number from `min` to `max`.
#[derive(Debug, Clone, Copy)]
pub struct Number {
    pub min: f64,
    pub max: f64,
    /// The slider's `(from, to, step)`, which may cover just the usual values.
    pub slider: Option<(f64, f64, f64)>,
}

impl Kind for Number {
    type Value = f64;

    fn parse(&self, text: &str) -> Result<f64, String> {
        const LARGEST_SHARE: f64 = 1.5;
        let value = number::parse(text)?;
        let is_share = self.slider.map_or(self.max, |(_, to, _)| to) <= LARGEST_SHARE;
        within(value, self.min, self.max, text).map_err(|cause| {
            match is_share && value / 100.0 <= self.max {
                true => cause + &number::percent_hint(text, value),
                false => cause,
            }
        })
    }

    fn keypad(&self) -> Keypad {
        if self.min < 0.0 {
            Keypad::Text
        } else {
            Keypad::Decimal
        }
    }

    fn show(&self, value: &f64) -> String {
        value.to_string()
    }

    fn control(&self) -> Control {
        let slider = |(min, max, step)| Control::Slider {
            min,
            max,
            step,
            marks: Vec::new(),
        };
        self.slider.map_or(Control::Short, slider)
    }
}

/// A whole number from `min` to `max`.
#[derive(Debug, Clone, Copy)]
pub struct Whole {
    pub min: i64,
    pub max: i64,
    /// Where the slider ends, if there is one.
    pub slider: Option<i64>,
}

impl Whole {
    pub const fn new(min: i64, max: i64) -> Self {
        Self {
            min,
            max,
            slider: None,
        }
    }

    pub const fn sliding_to(self, end: i64) -> Self {
        Self {
            slider: Some(end),
            ..self
        }
    }
}

impl Kind for Whole {
    type Value = i64;

    fn parse(&self, text: &str) -> Result<i64, String> {
        within(number::parse_whole(text)?, self.min, self.max, text)
    }

    fn keypad(&self) -> Keypad {
        if self.min < 0 {
            Keypad::Text
        } else {
            Keypad::Digits
        }
    }

    fn show(&self, value: &i64) -> String {
        value.to_string()
    }

    fn control(&self) -> Control {
        let (min, max) = (self.min as f64, self.max as f64);
        let slider = self.slider.map(|end| (min, end as f64, 1.0));
        Number { min, max, slider }.control()
    }
}

/// One of a few `(word in the link, label, value)`.
#[derive(Debug, Clone, Copy)]
pub struct Choice<T: 'static>(pub &'static [(&'static str, &'static str, T)]);

impl<T: PartialEq> Choice<T> {
    /// The word and the label of a value.
    pub fn names(&self, value: &T) -> (&'static str, &'static str) {
        let found = self.0.iter().find(|(.., option)| option == value);
        found.map_or(("", ""), |&(word, label, _)| (word, label))
    }
}

impl<T: Clone + PartialEq> Kind for Choice<T> {
    type Value = T;

    fn parse(&self, text: &str) -> Result<T, String> {
        let found = self
            .0
            .iter()
            .find(|(word, ..)| word.eq_ignore_ascii_case(text.trim()));
        found.map(|(.., value)| value.clone()).ok_or_else(|| {
            let words: Vec<_> = self.0.iter().map(|(word, ..)| *word).collect();
            format!("{} is not one of {}", quoted(text), words.join(", "))
        })
    }

    fn show(&self, value: &T) -> String {
        self.names(value).0.into()
    }

    fn control(&self) -> Control {
        Control::Select(
            self.0
                .iter()
                .map(|(word, label, _)| Pick::new(*word, *label, ""))
                .collect(),
        )
    }
}

/// `0` or `1`.
#[derive(Debug, Clone, Copy)]
pub struct Switch;

impl Kind for Switch {
    type Value = bool;

    fn parse(&self, text: &str) -> Result<bool, String> {
        Choice(&[("0", "", false), ("1", "", true)]).parse(text)
    }

    fn show(&self, value: &bool) -> String {
        u8::from(*value).to_string()
    }

    fn control(&self) -> Control {
        Control::Switch
    }
}

/// Free text of at most `longest` characters.
#[derive(Debug, Clone, Copy)]
pub struct Text {
    pub longest: usize,
}

impl Kind for Text {
    type Value = String;

    fn parse(&self, text: &str) -> Result<String, String> {
        if text.chars().count() > self.longest {
            return Err(format!(
                "{} is longer than {} characters",
                quoted(text),
                self.longest
            ));
        }
        Ok(text.trim().into())
    }

    fn show(&self, value: &String) -> String {
        value.clone()
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

/// Anything with its own parser, such as dice.
#[derive(Debug, Clone, Copy)]
pub struct Parsed<T>(pub PhantomData<T>);

impl<T: FromStr<Err: Display> + Display + Clone> Kind for Parsed<T> {
    type Value = T;

    fn parse(&self, text: &str) -> Result<T, String> {
        text.parse().map_err(|error: T::Err| error.to_string())
    }

    fn show(&self, value: &T) -> String {
        value.to_string()
    }

    fn control(&self) -> Control {
        Control::Short
    }
}

/// From `least` to `most` values, set apart by commas, or by semicolons where the numbers have
/// decimal commas.
#[derive(Debug, Clone, Copy)]
pub struct List<K> {
    pub of: K,
    pub least: usize,
    pub most: usize,
}

impl<K: Kind> Kind for List<K> {
    type Value = Vec<K::Value>;

    fn parse(&self, text: &str) -> Result<Self::Value, String> {
        let separator = if text.contains(';') { ';' } else { ',' };
        let parts: Vec<_> = text
            .split(separator)
            .filter(|part| !part.trim().is_empty())
            .collect();
        let (count, least, most) = (parts.len(), self.least, self.most);
        if count < least || count > most {
            let wanted = if least == most {
                least.to_string()
            } else {
                format!("{least} to {most}")
            };
            return Err(format!(
                "{} has {count} values, but needs {wanted}",
                quoted(text)
            ));
        }
        parts.into_iter().map(|part| self.of.parse(part)).collect()
    }

    fn show(&self, values: &Self::Value) -> String {
        values
            .iter()
            .map(|value| self.of.show(value))
            .collect::<Vec<_>>()
            .join(",")
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

/// A value that may be absent, with what the empty field shows.
#[derive(Debug, Clone, Copy)]
pub struct Optional<K>(pub K, pub &'static str);

impl<K: Kind> Kind for Optional<K> {
    type Value = Option<K::Value>;

    fn parse(&self, text: &str) -> Result<Self::Value, String> {
        self.0.parse(text).map(Some)
    }

    fn show(&self, value: &Self::Value) -> String {
        value
            .as_ref()
            .map(|value| self.0.show(value))
            .unwrap_or_default()
    }

    fn control(&self) -> Control {
        self.0.control()
    }

    fn placeholder(&self) -> Option<String> {
        Some(self.1.into())
    }

    fn keypad(&self) -> Keypad {
        self.0.keypad()
    }

    fn position(&self, value: &Self::Value) -> Option<f64> {
        self.0.position(value.as_ref()?)
    }
}
