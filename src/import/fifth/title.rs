//! The lines above a header: the name, then the size and type or a character's class and level.

use super::fields::{field, opens_with_figure};
use super::header::{kind, size};
use super::lines::{Line, join};
use super::words::Words;
use super::{CLASSES, Field, Sheet};

/// A line such as "Large giant, chaotic evil", or only "undead".
pub fn is_kind(text: &str) -> bool {
    let mut words = text.words().skip_while(|word| {
        ["legendary", "elite"]
            .iter()
            .any(|rank| rank.eq_ignore_ascii_case(word))
    });
    words.next().and_then(size).is_some()
        || kind(text).is_some_and(|kind| text.eq_ignore_ascii_case(kind))
}

/// The level in "Level 7 Paladin", "7th-level paladin" or "Elf Fighter 5 / Wizard 2".
fn character_level(text: &str) -> Option<i32> {
    let text = text.to_ascii_lowercase();
    let words: Vec<_> = text.words().take(13).collect();
    let is_class = |word: &&str| CLASSES.contains(word) || *word == "artificer";
    let is_label = |word: &&str| ["level", "lvl"].contains(word);
    let figure = |at: usize| words.get(at)?.leading_number();
    let level = match words.iter().filter(|word| is_label(word)).count() {
        1 => {
            let at = words.iter().position(is_label)?;
            figure(at + 1).or_else(|| figure(at.checked_sub(1)?))?
        }
        _ if words.iter().any(is_class) => (0..words.len()).filter_map(figure).sum(),
        _ => return None,
    };
    (words.len() <= 12 && level > 0 && !text.ends_with('.')).then_some(level)
}

/// Which of the lines above a header holds the name.
pub fn name_line(above: &[Line]) -> usize {
    let is_level = |at: usize| {
        at > 0 && character_level(&above[at].text).is_some() && is_name(&above[at - 1].text)
    };
    let kind = (1..above.len())
        .rev()
        .take(3)
        .find(|&at| is_kind(&above[at].text));
    let below = kind.unwrap_or(above.len());
    let line = below.saturating_sub(1);
    line - usize::from(below > 0 && is_level(line))
}

/// As opposed to the last line of the block before.
fn is_name(text: &str) -> bool {
    !text.ends_with('.') && field(text).is_none() && !text.contains(char::is_numeric)
}

/// A sheet with its name and kind, and any rating that stood beside the name.
pub fn read(title: &[Line]) -> Sheet {
    let mut sheet = Sheet::default();
    let mut name = title.first().map_or("Unnamed", |line| &line.text);
    // "VarrunLarge giant" has lost its line break.
    let has_kind = |&at: &usize| at > 0 && is_kind(&name[at..]) && kind(&name[at..]).is_some();
    let is_run_on =
        |&at: &usize| name[..at].ends_with(char::is_lowercase) || name[at..].contains(',');
    let capitals = name
        .match_indices(char::is_uppercase)
        .map(|(at, _)| at)
        .take(20);
    if let Some(at) = capitals
        .filter(has_kind)
        .find(is_run_on)
        .filter(|_| title.len() == 1)
    {
        sheet.kind = name[at..].to_owned();
        name = name[..at].trim_end_matches([' ', ',', '-', '—']);
    }
    let rating = name.match_indices(' ').find_map(|(at, _)| {
        match field(name[at + 1..].trim_start_matches('(')) {
            Some((Field::Challenge, value)) if opens_with_figure(value) => Some((at, value)),
            _ => None,
        }
    });
    if let Some((at, value)) = rating {
        sheet.extend(Field::Challenge, value.before(")").before(" "));
        name = name[..at].trim_end_matches([' ', ',', '-', '—']);
    }
    sheet.name = name.to_owned();
    (title.iter().skip(1)).for_each(|line| join(&mut sheet.kind, &line.text));
    sheet
}

/// A block with no rating, whose title gives a level, is a character.
pub fn read_level(sheet: &mut Sheet) {
    let named =
        || character_level(&sheet.name).filter(|_| sheet.name.to_lowercase().contains("level"));
    let is_rated = [Field::Challenge, Field::Level]
        .iter()
        .any(|field| sheet.fields.contains_key(field));
    if let Some(level) = character_level(&sheet.kind)
        .or_else(named)
        .filter(|_| !is_rated)
    {
        sheet.extend(Field::Level, &level.to_string());
    }
}
