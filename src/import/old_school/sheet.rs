//! Delimited text as rows of cells that remember their place, so that one can be replaced.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct Cell {
    pub text: String,
    /// Its bytes in the file, quotes included.
    pub span: Range<usize>,
    /// Whether its quotes run on over a line break, or to the end of a file cut short.
    is_unclosed: bool,
}

/// At least one cell.
pub struct Row {
    /// Counted from 1, as a spreadsheet does: a cell of several lines adds nothing.
    pub number: usize,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn span(&self) -> Range<usize> {
        self.cells[0].span.start..self.cells[self.cells.len() - 1].span.end
    }

    /// The first cell whose quotes are never closed.
    pub fn unclosed_quote(&self) -> Option<usize> {
        self.cells.iter().position(|cell| cell.is_unclosed)
    }

    /// The number of cells up to the last that holds anything.
    pub fn filled(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.text.is_empty());
        last.map_or(0, |index| index + 1)
    }
}

pub struct Rows<'a> {
    text: &'a str,
    pub delimiter: u8,
    reader: Reader,
    /// Room for the text of any cell.
    unquoted: Vec<u8>,
    position: usize,
    /// Where the last row ended, and its number.
    counted: (usize, usize),
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let body = text.trim_start_matches('\u{feff}');
        Self {
            text,
            delimiter,
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            unquoted: vec![0; text.len() + 1],
            position: text.len() - body.len(),
            // A spreadsheet hides a first line that names the delimiter.
            counted: (0, usize::from(!body.starts_with("sep="))),
        }
    }

    /// Carries on from the second line of `row`, where an unclosed quote took in the rows below.
    pub fn resume_inside(&mut self, row: &Row) {
        if let Some(line_end) = self.text[row.span()].find(['\r', '\n']) {
            self.position = row.span().start + line_end;
            self.counted = (self.position, row.number);
            self.reader.reset();
        }
    }

    /// The number of the row that has these bytes. Empty lines count as rows.
    fn number(&mut self, span: Range<usize>) -> usize {
        let passed = &self.text[self.counted.0..span.start];
        let breaks = passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        self.counted = (span.end, self.counted.1 + breaks);
        self.counted.1
    }

    /// The next cell, and whether it ends its row.
    fn cell(&mut self) -> Option<(Cell, bool)> {
        let (start, mut length) = (self.position, 0);
        let ends_row = loop {
            let input = &self.text.as_bytes()[self.position..];
            let (result, read, written) =
                self.reader.read_field(input, &mut self.unquoted[length..]);
            self.position += read;
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::Field { record_end } => break record_end,
            }
        };
        let raw = self.text[start..self.position].trim_start_matches(['\r', '\n']);
        let start = if raw.is_empty() {
            start
        } else {
            self.position - raw.len()
        };
        let raw = raw
            .strip_suffix(['\r', '\n', char::from(self.delimiter)])
            .unwrap_or(raw);
        let cell = Cell {
            text: tidy(&String::from_utf8_lossy(&self.unquoted[..length])),
            span: start..start + raw.len(),
            is_unclosed: raw.starts_with('"')
                && (raw.matches('"').count() % 2 == 1
                    || raw.contains(['\r', '\n']) && !raw.ends_with('"')),
        };
        Some((cell, ends_row))
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let mut cells = Vec::new();
        loop {
            let (cell, ends_row) = self.cell()?;
            cells.push(cell);
            if ends_row {
                let mut row = Row { number: 0, cells };
                row.number = self.number(row.span());
                return Some(row);
            }
        }
    }
}

/// Evens out spacing, and removes the marks that stop a spreadsheet reading `1/2` as a date.
fn tidy(cell: &str) -> String {
    let cell = cell.trim();
    let formula = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    let guarded = cell
        .strip_prefix('\'')
        .filter(|rest| !rest.starts_with(char::is_alphabetic));
    let bare = formula.or(guarded).unwrap_or(cell);
    if bare.bytes().all(|byte| byte.is_ascii_graphic()) {
        return bare.to_owned();
    }
    // Web pages and fixed-width exports leave characters that nobody can see.
    let is_hidden = |c: char| {
        matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}') || c.is_control() && !c.is_whitespace()
    };
    let visible = bare.replace(is_hidden, "");
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}
