//! Armour class, which some games count down from 9 and others up from 10.

use super::cells::{is_dash, whole};
use crate::compute::ehd::monster::ARMOUR_CLASSES;

/// Ascending and descending armour class add up to this: 9 is 10.
pub const ASCENDING_BASE: i32 = 19;
/// No game's descending armour class is higher, and hardly any ascending one is lower.
const WORST_DESCENDING: i32 = 10;
const WORST_ASCENDING: i32 = 8;

/// Which way the numbers under the heading AC run, where they could be either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    Descending,
    Ascending,
}

impl Counting {
    /// The way that most of a column's cells must run.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let votes = cells.map(|text| match number(text) {
            Ok(value) if value > WORST_DESCENDING => 1,
            Ok(value) if value < WORST_ASCENDING => -1,
            _ => 0,
        });
        match votes.sum::<i32>() {
            1.. => Self::Ascending,
            _ => Self::Descending,
        }
    }
}

/// A descending armour class, and any reason to doubt it.
type Read = Result<(i32, Option<String>), String>;

fn number(text: &str) -> Result<i32, String> {
    whole(
        text,
        *ARMOUR_CLASSES.start()..=ASCENDING_BASE - ARMOUR_CLASSES.start(),
    )
}

/// A cell under the heading AC. The other way of counting may follow in brackets, `5 [14]`, and a
/// number in brackets alone is ascending.
pub(super) fn either_way(text: &str, counting: Counting) -> Read {
    let both = text.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let (value, counting) = match both.map(|(first, second)| (first.trim(), second.trim())) {
        Some(("", second)) => return ascending(second),
        Some((first, _)) => (number(first)?, None),
        None => (number(text)?, Some(counting)),
    };
    let turned = ASCENDING_BASE - value;
    Ok(match (value, counting) {
        _ if is_dash(text) => (0, Some("a dash is read as AC 0; no armour is 9".into())),
        (WORST_ASCENDING.., Some(Counting::Ascending)) => (turned, None),
        _ if value > WORST_DESCENDING => {
            let doubt = format!(
                "{value} is too high for a descending armour class, so it is read as ascending: AC {turned} [{value}]"
            );
            (turned, counting.map(|_| doubt))
        }
        (_, Some(Counting::Ascending)) => {
            let doubt = format!(
                "{value} is too low for an ascending armour class, so it is read as descending: AC {value} [{turned}]"
            );
            (value, Some(doubt))
        }
        _ => (value, None),
    })
}

/// A cell that is known to count up.
pub(super) fn ascending(text: &str) -> Read {
    let range = ASCENDING_BASE - ARMOUR_CLASSES.end()..=ASCENDING_BASE - ARMOUR_CLASSES.start();
    let value = whole(text, range)?;
    let doubt = (value < WORST_ASCENDING).then(|| {
        format!("an ascending {value} is far worse than no armour, which is 10; it may be a descending armour class")
    });
    Ok((ASCENDING_BASE - value, doubt))
}

/// The AC cell that reads back as this descending armour class.
pub(super) fn written(armour_class: i32) -> String {
    match armour_class > WORST_DESCENDING {
        true => format!("[{}]", ASCENDING_BASE - armour_class),
        false => armour_class.to_string(),
    }
}
