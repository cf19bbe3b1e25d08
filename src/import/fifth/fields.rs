//! The labelled fields of a header line, which a paste may have run together.

use super::Field;
use super::sheet::LABELS;
use super::words::{Words, ability};

/// The field whose label opens the text, and the rest of the text.
pub fn field(text: &str) -> Option<(Field, &str)> {
    let initial = text.bytes().next()?;
    LABELS.iter().find_map(|&(field, labels)| {
        let mut labels = labels
            .iter()
            .filter(|label| label.as_bytes()[0].eq_ignore_ascii_case(&initial));
        let value = labels.find_map(|label| text.after_label(label))?;
        Some((field, value.after_label("Rating").unwrap_or(value)))
    })
}

pub fn opens_with_figure(value: &str) -> bool {
    value.starts_with(|c: char| c.is_numeric() || "+-".contains(c))
}

/// Each field of a line such as "Armor Class 19Hit Points 230 (20d12 + 100)Speed 40 ft.".
pub fn fields(line: &str) -> Vec<(Field, &str)> {
    let is_lower_case = line.starts_with(char::is_lowercase);
    let mut found = Vec::new();
    let mut next = field(line);
    while let Some((open, rest)) = next {
        let (mut depth, mut previous) = (0, ' ');
        let following = rest.char_indices().find_map(|(at, c)| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            let starts_word = match c.is_uppercase() {
                true => !previous.is_uppercase(),
                false => is_lower_case && !previous.is_alphabetic(),
            };
            previous = c;
            let following =
                (depth == 0 && starts_word && at > 0).then(|| follower(open, &rest[at..]))??;
            Some((at, following))
        });
        let value = following.map_or(rest, |(end, _)| {
            rest[..end].trim_end_matches([' ', ',', ';', '·', '•', '/'])
        });
        found.push((open, value));
        next = following.map(|(_, next)| next);
    }
    found
}

/// The field that starts here, if it is no part of the open field's value.
fn follower(open: Field, text: &str) -> Option<(Field, &str)> {
    if text.after_label("STR").is_some() && !matches!(open, Field::Saves | Field::Scores) {
        return Some((Field::Scores, text));
    }
    field(text).filter(|&(next, value)| {
        let is_wordy = next.is_list() && next != Field::Speed;
        next != open
            && if is_wordy {
                value.starts_with(|c: char| c.is_alphanumeric() || "-—".contains(c))
            } else {
                opens_with_figure(value)
            }
    })
}

/// Whether the line has both Armor Class and Hit Points, with no prose about them.
pub fn has_both_vitals(line: &str) -> bool {
    let fields = fields(line);
    let is_bare = |value: &str| {
        let after = value.split_once(')').map_or("", |(_, after)| after);
        value
            .before("(")
            .words()
            .chain(after.words())
            .all(|word| word.parse::<u32>().is_ok())
    };
    [Field::ArmourClass, Field::HitPoints].iter().all(|wanted| {
        fields
            .iter()
            .any(|(field, value)| field == wanted && is_bare(value))
    })
}

/// A row of the table of ability scores, or one of its cells.
pub fn is_scores(text: &str) -> bool {
    const COLUMNS: [&str; 5] = ["stat", "score", "mod", "save", "ability"];
    text.words().all(|word| {
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_column = COLUMNS.iter().any(|name| name.eq_ignore_ascii_case(word));
        word.is_empty() || is_column || ability(word).is_some()
    })
}
