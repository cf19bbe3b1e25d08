//! The plainer cells of a stat block, as people type them and spreadsheets save them.

use std::ops::RangeInclusive;

use crate::compute::ehd::monster::{HIT_DIE_SIDES, HitDice, MOVEMENTS};

const MAX_NAME_LENGTH: usize = 100;
/// The days from 1900 to about 1955 and 2090, as a spreadsheet counts dates.
const DATE_SERIALS: RangeInclusive<u32> = 20_000..=70_000;
/// What word processors make of a hyphen.
const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
/// After hit dice, this keeps a spreadsheet from reading `1/2` or `1-1` as a date.
const HIT_DICE_UNIT: &str = "HD";

pub fn is_dash(text: &str) -> bool {
    text.strip_prefix(DASHES) == Some("")
}

pub fn with_hyphens(text: &str) -> String {
    text.replace(DASHES, "-")
}

pub fn excerpt(text: &str) -> String {
    text.chars().take(30).collect()
}

pub fn parsed<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

pub fn name(text: &str) -> Result<String, String> {
    if text.chars().count() > MAX_NAME_LENGTH {
        return Err(format!(
            "a name may have at most {MAX_NAME_LENGTH} characters"
        ));
    }
    Ok(text.to_owned())
}

/// A spreadsheet may write the whole number 4 as 4.0 or 4,00. Three zeros could be thousands.
pub fn without_zero_decimals(text: &str) -> &str {
    match text.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => text,
    }
}

/// A dash is 0.
pub fn whole<T>(text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let digits = if is_dash(text) {
        "0"
    } else {
        without_zero_decimals(text)
    };
    let number = with_hyphens(digits).parse().ok();
    number
        .filter(|number| range.contains(number))
        .ok_or_else(|| {
            let (text, least, most) = (excerpt(text), range.start(), range.end());
            format!("“{text}” is not a whole number from {least} to {most}")
        })
}

pub fn sides(text: &str) -> Result<u32, String> {
    let lower = text.to_lowercase();
    whole(
        lower.trim_start_matches("1d").trim_start_matches('d'),
        HIT_DIE_SIDES,
    )
}

/// The first speed listed, in the original game's inches: `12`, `9/24` or `90' (30')`.
pub fn movement(text: &str) -> Result<u32, String> {
    const FEET_AN_INCH: u32 = 10;
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == text.len() || rest.is_empty() {
        return whole(text, MOVEMENTS);
    }
    let speed = whole(&text[..text.len() - rest.len()], MOVEMENTS)?;
    let units = ["'", "’", "′", "ft", "feet"];
    let is_feet = units.iter().any(|unit| rest.trim_start().starts_with(unit));
    Ok(if is_feet { speed / FEET_AN_INCH } else { speed })
}

pub fn hit_dice(text: &str) -> Result<HitDice, String> {
    refuse_date(text, "hit dice such as 1/2 and 1-1")?;
    let bare = with_hyphens(text.to_uppercase().trim_end_matches(HIT_DICE_UNIT));
    let outcome = parsed(without_zero_decimals(&bare));
    // The message quotes the cell as it was written.
    outcome.or_else(|_| parsed(text))
}

/// Hit dice for a file that a spreadsheet will open.
pub fn hit_dice_for_spreadsheets(hit_dice: HitDice) -> String {
    match hit_dice.to_string() {
        text if text.contains(['/', '-']) => format!("{text} {HIT_DICE_UNIT}"),
        text => text,
    }
}

/// Which date a value became depends on the spreadsheet's language, so it cannot be turned back.
pub fn refuse_date(text: &str, victims: &str) -> Result<(), String> {
    match is_date(text) {
        true => Err(format!(
            "“{}” looks like a date: a spreadsheet turns {victims} into dates. \
             Format the column as text and type them again",
            excerpt(text)
        )),
        false => Ok(()),
    }
}

/// Whether this is one of the ways in which spreadsheets save a date: `2-Jan`, `1/2/2027`,
/// `01/02`, `Jan-02` or `46389`.
fn is_date(text: &str) -> bool {
    let numbers: Vec<&str> = (text.split(|c: char| !c.is_ascii_digit()))
        .filter(|digits| !digits.is_empty())
        .collect();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let padded = |digits: &str| digits.len() == 2 && digits.starts_with('0');
    match numbers[..] {
        _ if text.contains(['+', '(']) => false,
        [serial] if serial == text => serial
            .parse()
            .is_ok_and(|days| DATE_SERIALS.contains(&days)),
        [day] => {
            day.len() <= 2
                && letters >= 3
                && text.contains(['-', '.', '/', ' '])
                && !text.contains("ice")
        }
        [first, second] => {
            text.contains('月') || (text.contains(['-', '/']) && (padded(first) || padded(second)))
        }
        // A mixed number, such as 1 1/2, has a space first.
        [first, _, _, ..] => !text.starts_with(&format!("{first} ")) || letters > 0,
        [] => false,
    }
}
