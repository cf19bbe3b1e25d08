//! Stat blocks as text: either edition's layout, wrapped or not, plain or in Markdown.
//!
//! An Armor Class line with a Hit Points line close by marks a block. Above it are the name and
//! the type; below it the other fields, then features under their headings.

use std::str::FromStr;

use super::features::{self, Start, heading, heads_spells, opening};
use super::fields::{field, fields, has_both_vitals, is_scores, opens_with_figure};
use super::lines::{Line, lines};
use super::sheet::NOT_IMPORTED;
use super::title::{self, name_line};
use super::words::{Words, is_title};
use super::{Field, ImportError, MAX_BLOCK_BYTES, Sheet};

impl FromStr for Sheet {
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        if text.len() > MAX_BLOCK_BYTES {
            return Err(ImportError::LongBlock);
        }
        let mut sheets = sheets(text);
        match sheets.len() {
            0 => Err(text
                .after(NOT_IMPORTED)
                .map_or(ImportError::NoBlock, |part| {
                    ImportError::NotInFile(part.before("\n").to_owned())
                })),
            1 => Ok(sheets.remove(0)),
            several => Err(ImportError::Several(several)),
        }
    }
}

/// Every stat block in the text.
pub fn sheets(source: &str) -> Vec<Sheet> {
    let lines: Vec<_> = lines(source)
        .into_iter()
        .flat_map(parted_from_name)
        .collect();
    // Where each block's name and header start.
    let mut bounds: Vec<(usize, usize)> = Vec::new();
    let bound = |floor: usize, anchor: usize| {
        let above = lines[floor..anchor].iter().skip(1).rev();
        let header = anchor - above.take_while(|line| is_early_field(&line.text)).count();
        (floor + name_line(&lines[floor..header]), header)
    };
    let mut floor = 0;
    for anchor in (0..lines.len()).filter(|&at| opens_header(&lines[at..])) {
        if anchor >= floor {
            bounds.push(bound(floor, anchor));
            floor = anchor
                + if has_both_vitals(&lines[anchor].text) {
                    1
                } else {
                    2
                };
        }
    }
    // A lone block that lacks one of the two lines is still read, so that the message can say which.
    if bounds.is_empty() {
        let anchor = lines.iter().position(|line| vital(line).is_some());
        bounds.extend(anchor.map(|anchor| bound(0, anchor)));
    }
    let read = |(index, &(first, header)): (usize, &(usize, usize))| {
        let end = bounds.get(index + 1).map_or(lines.len(), |next| next.0);
        let mut sheet = title::read(&lines[first..header]);
        let body = &lines[header..end];
        let header_lines = read_header(&mut sheet, body);
        title::read_level(&mut sheet);
        features::read(&mut sheet, &body[header_lines..]);
        sheet
    };
    bounds.iter().enumerate().map(read).collect()
}

/// "Goblin: AC 15, HP 7" as two lines.
fn parted_from_name(mut line: Line) -> impl Iterator<Item = Line> {
    let head = &line.text[..line.text.floor_char_boundary(60)];
    let label = ["AC", "Armor Class"]
        .iter()
        .find_map(|label| head.find(label));
    let name = |at: usize| line.text[..at].trim_end_matches([' ', ':', ',', '-', '—']);
    let is_name = |name: &str| {
        !name.is_empty() && is_title(name) && !name.contains(['.', '(']) && field(name).is_none()
    };
    let at = label.filter(|&at| is_name(name(at)) && has_both_vitals(&line.text[at..]));
    let name = at.map(|at| Line {
        text: name(at).to_owned(),
        ..line
    });
    line.text.drain(..at.unwrap_or(0));
    name.into_iter().chain([line])
}

/// Scores, a rating or initiative, which some layouts put above Armor Class.
fn is_early_field(text: &str) -> bool {
    let is_figure = |(field, value)| field != Field::Level && opens_with_figure(value);
    is_scores(text) || field(text).is_some_and(is_figure)
}

/// An Armor Class or Hit Points line, as opposed to prose that wraps before those words.
fn vital(line: &Line) -> Option<Field> {
    if !line.text.starts_with(['a', 'A', 'h', 'H']) {
        return None;
    }
    let &(field, value) = fields(&line.text).first()?;
    let is_prose =
        value.before("(").has_any(&[";", ". "]) || value.starts_with(char::is_alphabetic);
    (field <= Field::HitPoints && !is_prose).then_some(field)
}

fn opens_header(lines: &[Line]) -> bool {
    let differs = |first, line| vital(line).is_some_and(|second| second != first);
    vital(&lines[0]).is_some_and(|first| {
        has_both_vitals(&lines[0].text)
            || lines[1..].iter().take(4).any(|line| differs(first, line))
    })
}

/// Reads fields up to the first heading or feature, and returns how many lines that took.
fn read_header(sheet: &mut Sheet, lines: &[Line]) -> usize {
    let mut open = None;
    for (index, line) in lines.iter().enumerate() {
        let awaited = open.filter(|&field| sheet.field(field).is_empty());
        // "Level Drain" and "Speed Burst" are traits, although they open with a label.
        let is_feature = opening(line, Start::Fresh).is_some_and(|(name, prose)| {
            let is_longer = field(name.before("("))
                .is_some_and(|(_, rest)| is_title(rest) && rest.starts_with(char::is_alphabetic));
            let is_adjective =
                ["Immune", "Resistant", "Vulnerable"].contains(&name) && prose.ends_with('.');
            (is_longer || is_adjective) && !opens_with_figure(prose) && prose.words().count() > 3
        });
        let fields = fields(&line.text);
        if !fields.is_empty() && !is_feature {
            for (field, value) in fields {
                // A rating beside the name gives way to one on a line of its own.
                if field == Field::Challenge {
                    sheet.fields.remove(&field);
                }
                sheet.extend(field, value.trim());
                open = Some(field);
            }
        } else if line.text.starts_with(NOT_IMPORTED) {
            sheet.unread.push(line.text.clone());
        } else if let Some(field) = awaited.filter(|_| !line.text.contains(char::is_alphabetic)) {
            sheet.extend(field, &line.text);
        } else if is_scores(&line.text)
            && !(open == Some(Field::Saves) && sheet.fields.contains_key(&Field::Scores))
        {
            sheet.extend(Field::Scores, &line.text);
            open = None;
        } else if heading(line).is_some()
            || heads_spells(line)
            || opening(line, Start::Fresh).is_some()
        {
            return index;
        } else if let Some(field) =
            awaited.or(open.filter(|&field| field.is_list() && !line.opens_paragraph))
        {
            sheet.extend(field, &line.text);
        } else {
            sheet.unread.push(line.text.clone());
        }
    }
    lines.len()
}
