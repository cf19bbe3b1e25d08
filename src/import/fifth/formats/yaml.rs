//! YAML as the values that the readers of JSON work on. Every scalar is a string, or null.

use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};

use crate::import::fifth::ImportError;

/// Deeper than any stat block.
const MAX_DEPTH: usize = 20;

/// It is built from events, since the library's own loader expands aliases without limit.
pub fn parse(yaml: &str, lines_before: usize) -> Result<Value, ImportError> {
    let damaged = |cause: &str, line: usize| {
        ImportError::Damaged("YAML", format!("{cause} at line {}", lines_before + line))
    };
    let mut parser = Parser::new_from_str(yaml);
    // The items of each open list or map. A map's keys and values alternate.
    let mut open: Vec<Vec<Value>> = Vec::new();
    loop {
        let (event, mark) = parser
            .next_token()
            .map_err(|error| damaged(error.info(), error.marker().line()))?;
        let value = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == MAX_DEPTH => {
                return Err(damaged("it is nested too deeply", mark.line()));
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                open.push(Vec::new());
                continue;
            }
            Event::Alias(_) => {
                return Err(damaged(
                    "text that opens with * needs quotation marks",
                    mark.line(),
                ));
            }
            Event::SequenceEnd => open.pop().into(),
            Event::MappingEnd => {
                let mut items = open.pop().unwrap_or_default().into_iter();
                let pairs = std::iter::from_fn(|| {
                    Some((
                        items.next()?.as_str().unwrap_or("").to_owned(),
                        items.next()?,
                    ))
                });
                pairs.collect::<Map<_, _>>().into()
            }
            Event::Scalar(text, ..) if ["", "~", "null"].contains(&text.as_str()) => Value::Null,
            Event::Scalar(text, ..) => text.into(),
            Event::StreamEnd => Value::Null,
            _ => continue,
        };
        match open.last_mut() {
            Some(items) => items.push(value),
            None => return Ok(value),
        }
    }
}
