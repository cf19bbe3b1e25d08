//! A monster's abilities, as a database or a referee writes them.

use std::fmt;

use super::{MAX_PARAMETER, Special, is_without_effect};

/// Why text is not a list of abilities.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpecialError {
    #[error("“{0}” needs a whole number in brackets, as in Poison (-2)")]
    BadParameter(String),
    #[error("the number after {name} must be from {least} to {MAX_PARAMETER}")]
    OutOfRange { name: &'static str, least: i32 },
    #[error("{0} is listed twice with different numbers")]
    Repeated(&'static str),
}

/// A monster's abilities: those with a rule, and the rest as they were written.
///
/// ```
/// use oddsmith::compute::ehd::special::{Special, Specials};
///
/// let specials: Specials = "Flight, Poison (-2), paralysis".parse()?;
/// assert_eq!(specials.parameter(Special::Poison), Some(-2));
/// assert_eq!(specials.to_string(), "Poison (-2), Paralysis, Flight");
/// # Ok::<(), oddsmith::compute::ehd::special::SpecialError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Specials {
    /// Each with its parameter, which is the usual one when omitted.
    pub modelled: Vec<(Special, i32)>,
    pub ignored: Vec<String>,
}

impl Specials {
    pub fn has(&self, special: Special) -> bool {
        self.parameter(special).is_some()
    }

    pub fn parameter(&self, special: Special) -> Option<i32> {
        let entry = self.modelled.iter().find(|(each, _)| *each == special);
        entry.map(|&(_, parameter)| parameter)
    }

    /// Whether other monsters may come to its aid.
    pub fn summons_any(&self) -> bool {
        self.has(Special::Shrieking)
            || self
                .modelled
                .iter()
                .any(|(special, _)| special.summons().is_some())
    }

    pub fn without(&self, special: Special) -> Self {
        let mut rest = self.clone();
        rest.modelled.retain(|(each, _)| *each != special);
        rest
    }

    /// The ignored names that no database uses, and so may be misspelt.
    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        (self.ignored.iter().map(String::as_str)).filter(|entry| !is_without_effect(entry))
    }

    /// As much of a list as can be read, and what is wrong with the rest. An ability whose number
    /// is wrong takes its usual one.
    pub fn salvage(list: &str) -> (Self, Vec<SpecialError>) {
        let mut specials = Self::default();
        let errors = entries(list).filter_map(|entry| specials.add(entry).err());
        let errors = errors.collect();
        (specials, errors)
    }

    /// Adds one entry of a list, such as `Poison (-2)`.
    fn add(&mut self, entry: &str) -> Result<(), SpecialError> {
        let (name, _) = split_entry(entry);
        let Some(special) = Special::named(name) else {
            self.ignored.push(entry.to_owned());
            return Ok(());
        };
        let read = parameter_of(special, entry);
        let parameter = *read.as_ref().unwrap_or(&special.usual_parameter());
        match self.parameter(special) {
            None => self.modelled.push((special, parameter)),
            Some(earlier) if earlier == parameter => {}
            Some(_) => return Err(SpecialError::Repeated(special.name())),
        }
        read.map(drop)
    }
}

fn parameter_of(special: Special, entry: &str) -> Result<i32, SpecialError> {
    use Special::*;
    // What a book may write before and after the number: `1d4`, `3d6`, `2 levels` or `50%`.
    let (before, after): (&str, &[&str]) = match special {
        BloodDrain => ("1d", &[]),
        FireBreath | VoltBreath | AcidBreath | SteamBreath | Exploding => ("", &["d6"]),
        EnergyDrain => ("", &["levels", "level"]),
        Regeneration => ("", &["hp", "/round"]),
        MagicResistance => ("", &["%"]),
        _ => ("", &[]),
    };
    let parameter = match split_entry(entry).1.to_lowercase().as_str() {
        "" => special.usual_parameter(),
        written => {
            let units = after.iter().chain([&before]);
            let bare = units.fold(written.to_owned(), |rest, unit| rest.replacen(unit, "", 1));
            read_parameter(&bare).ok_or_else(|| SpecialError::BadParameter(entry.to_owned()))?
        }
    };
    let (name, least) = (
        special.name(),
        -MAX_PARAMETER * i32::from(special.allows_negative()),
    );
    match (least..=MAX_PARAMETER).contains(&parameter) {
        true => Ok(parameter),
        false => Err(SpecialError::OutOfRange { name, least }),
    }
}

/// The entries of a written list, leaving out the dash that stands for none.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    let entries = list
        .split([',', ';'])
        .map(|entry| entry.trim().trim_end_matches(['.', '!']));
    entries.filter(|entry| !matches!(*entry, "" | "-" | "–" | "—"))
}

/// An entry's name, and whatever follows it.
pub fn split_entry(entry: &str) -> (&str, &str) {
    let name = entry.split(|c: char| c == '(' || c.is_ascii_digit()).next();
    let name = name
        .unwrap_or(entry)
        .trim_end_matches([' ', '+', '-', '−', '–']);
    (name, entry[name.len()..].trim())
}

/// The number in `(-2)` or `-2`.
pub fn read_parameter(written: &str) -> Option<i32> {
    let bare = match written.strip_prefix('(') {
        Some(opened) => opened.strip_suffix(')')?,
        None => written,
    };
    bare.trim().replace(['−', '–'], "-").parse().ok()
}

/// An ability with its parameter, as a database writes it.
pub fn written(special: Special, parameter: i32) -> String {
    match parameter {
        0 if special.usual_parameter() == 0 => special.name().to_owned(),
        _ => format!("{} ({parameter})", special.name()),
    }
}

impl std::str::FromStr for Specials {
    type Err = SpecialError;

    fn from_str(list: &str) -> Result<Self, SpecialError> {
        let (specials, errors) = Self::salvage(list);
        errors.into_iter().next().map_or(Ok(specials), Err)
    }
}

impl fmt::Display for Specials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modelled = (self.modelled.iter()).map(|&(special, n)| written(special, n));
        let all: Vec<String> = modelled.chain(self.ignored.iter().cloned()).collect();
        f.write_str(&all.join(", "))
    }
}
