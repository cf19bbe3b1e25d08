//! Loosely typed values, whose shapes vary from one export to the next.

use serde_json::Value;

use crate::compute::dice::Dice;
use crate::compute::fight::{Ability, Size};
use crate::import::fifth::lines::plain;
use crate::import::fifth::words::{Words, title};

/// A string, a number, a list of them or a reference with a name, as one plain line.
pub fn text(value: &Value) -> String {
    match value {
        // Some exports write an empty field as Python prints it.
        Value::String(text) if ["False", "false", "None", "null"].contains(&text.as_str()) => {
            String::new()
        }
        Value::String(text) => prose(text),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join("; "),
        Value::Object(_) => text(first(value, &["name", "key", "index"])),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

/// Paragraphs and list items as the sentences of one line.
pub fn prose(text: &str) -> String {
    let mut joined = String::new();
    for line in text.lines().map(|line| {
        plain(
            line.trim_start_matches([' ', '\t', '>'])
                .trim_start_matches("- ")
                .trim_start_matches('•'),
        )
    }) {
        if !line.is_empty() && !joined.is_empty() {
            let is_new = joined.ends_with(|c: char| c.is_alphanumeric() || c == ')')
                && !line.starts_with(char::is_lowercase);
            joined.push_str(if is_new && line.before(". ").contains(':') {
                ". "
            } else {
                " "
            });
        }
        joined.push_str(&line);
    }
    joined
}

/// The first of these keys that has a value.
pub fn first<'a>(record: &'a Value, keys: &[&str]) -> &'a Value {
    let is_given = |value: &&Value| !value.is_null() && value.as_str() != Some("");
    keys.iter()
        .map(|&key| &record[key])
        .find(is_given)
        .unwrap_or(&Value::Null)
}

pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

pub fn signed(value: &Value) -> Option<String> {
    Some(format!("{:+}", number(value)?))
}

/// A whole number, written as one or in a string.
pub fn number(value: &Value) -> Option<i32> {
    text(value).leading_number()
}

pub fn short_name(ability: Ability) -> &'static str {
    &ability.name()[..3]
}

/// The size for a letter such as "L", or nothing.
pub fn size_by_initial(value: &Value) -> String {
    let initial = text(value).to_lowercase();
    let size = Size::ALL
        .iter()
        .find(|size| initial.starts_with(&size.name()[..1]));
    size.map_or(String::new(), |size| title(size.name()))
}

/// "10 (2d6+3)", or only the figure if there are no dice.
pub fn with_average(dice: &Dice) -> String {
    match dice.pools() {
        // The mean of divided dice is slow to find, and no book prints them.
        pools if pools.is_empty() || pools.iter().any(|pool| pool.divisor > 1) => dice.to_string(),
        _ => format!("{} ({dice})", dice.mean().floor().max(1.0)),
    }
}
