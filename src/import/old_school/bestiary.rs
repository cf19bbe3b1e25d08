//! A list of monsters read from a file.

use std::ops::Range;

use super::armour::Counting;
use super::columns::Column;
use super::errors::{FileError, RowProblem};
use super::header::{self, Header, Layout};
use super::sheet::{Row, Rows};
use super::stats::{CellError, Reading, read_monster, stored_ehd, write_cell};
use super::{MAX_BYTES, MAX_ROWS, layout_2018};
use crate::compute::ehd::monster::Monster;

/// A new EHD column makes way for this many cells too many. Every row is padded to reach it.
const MOST_STRAY_CELLS: usize = 50;

/// One monster of a list.
#[derive(Debug, Clone)]
pub struct Entry {
    pub monster: Monster,
    /// As the file has it. The rules may know a 2018 monster by another.
    pub listed_name: String,
    pub stored_ehd: Option<f64>,
    /// The bytes that a new rating replaces, and the delimiters that a short row needs first.
    pub(super) ehd_cell: (Range<usize>, usize),
}

impl Entry {
    /// Whether its stored EHD is further from the measured one than MonsterMetrics allows.
    pub fn is_out_of_line(&self, measured: f64) -> bool {
        (self.stored_ehd)
            .is_some_and(|stored| (stored - measured).abs() > (0.7 * stored.sqrt()).max(2.0 / 3.0))
    }
}

/// The monsters of one file.
#[derive(Debug, Clone)]
pub struct Bestiary {
    pub entries: Vec<Entry>,
    /// The rows that were left out.
    pub problems: Vec<RowProblem>,
    /// What was passed over or guessed at in the rows that loaded.
    pub remarks: Vec<RowProblem>,
    /// How the AC column runs.
    pub counting: Counting,
    /// Creatures that come only when summoned, and are not rated.
    pub(super) reserves: Vec<Monster>,
    pub(super) text: String,
    pub(super) delimiter: char,
    pub(super) header: Header,
    /// Where the ratings go: in the EHD column, or else past the last cell of every row.
    pub(super) ehd_index: usize,
}

impl Bestiary {
    /// Reads columns by their headings. A bad row is reported and the rest still load.
    pub fn read(text: &str) -> Result<Self, FileError> {
        if text.len() > MAX_BYTES {
            return Err(FileError::TooLarge);
        }
        let (header, rows) = header::find(text)?;
        let delimiter = rows.delimiter.into();
        let rows = body(&header, rows)?;
        let whole_rows = rows.iter().filter(|row| row.unclosed_quote().is_none());
        let widest = (whole_rows.map(Row::filled))
            .filter(|&cells| cells <= header.width + MOST_STRAY_CELLS)
            .fold(header.width, usize::max);
        let mut list = Self {
            entries: Vec::new(),
            problems: Vec::new(),
            remarks: Vec::new(),
            counting: Counting::of(rows.iter().map(|row| header.cell(row, Column::ArmourClass))),
            reserves: Vec::new(),
            text: text.to_owned(),
            delimiter,
            ehd_index: header.position(Column::StoredEhd).unwrap_or(widest),
            header,
        };
        for row in &rows {
            let name = list.header.cell(row, Column::Name);
            let problem = |error| RowProblem {
                row: row.number,
                name: name.chars().take(40).collect(),
                error,
            };
            match list.entry(row) {
                Ok((entry, remarks)) => {
                    list.entries.push(entry);
                    list.remarks.extend(remarks.into_iter().map(problem));
                }
                Err(error) => list.problems.push(problem(error)),
            }
        }
        Ok(list)
    }

    /// A row's entry, and the remarks on it.
    fn entry(&self, row: &Row) -> Result<(Entry, Vec<CellError>), CellError> {
        let shape = self.header.check_shape(row)?;
        let cell = |column| self.header.cell(row, column);
        let Reading {
            monster,
            unread,
            doubt,
        } = match self.layout() {
            Layout::Current => read_monster(cell, self.counting)?,
            Layout::Of2018 => {
                let name = layout_2018::name(cell(Column::Name));
                let specials =
                    layout_2018::specials(cell(Column::Special), &name, cell(Column::Kind));
                let translated = |column| match column {
                    Column::Name => &name,
                    Column::Special => &specials,
                    _ => cell(column),
                };
                read_monster(translated, self.counting)?
            }
        };
        let passed_over = unread.into_iter().map(|CellError { column, message }| {
            let used = match column {
                Column::Kind => monster.kind.name().into(),
                Column::AttackBonus => monster.hit_dice.count.to_string(),
                _ => write_cell(&monster, column),
            };
            CellError {
                column,
                message: format!("{message}. It is read as “{used}”"),
            }
        });
        let remarks = shape.into_iter().chain(doubt).chain(passed_over).collect();
        let end = row.span().end;
        let entry = Entry {
            monster,
            listed_name: cell(Column::Name).to_owned(),
            stored_ehd: stored_ehd(cell(Column::StoredEhd)),
            ehd_cell: match row.cells.get(self.ehd_index) {
                Some(cell) => (cell.span.clone(), 0),
                None => (end..end, self.ehd_index + 1 - row.cells.len()),
            },
        };
        Ok((entry, remarks))
    }

    pub fn layout(&self) -> Layout {
        self.header.layout
    }

    /// The file as it came.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has(&self, column: Column) -> bool {
        self.header.position(column).is_some()
    }

    /// The optional columns that are headed more than once, of which the first is read.
    pub fn repeated(&self) -> impl Iterator<Item = Column> {
        self.header.repeated()
    }

    pub fn reserves(&self) -> impl Iterator<Item = &Monster> {
        self.reserves.iter()
    }

    pub fn monsters(&self) -> impl Iterator<Item = &Monster> {
        self.entries.iter().map(|entry| &entry.monster)
    }

    /// The first monster of this name, in any letter case.
    pub fn named(&self, name: &str) -> Option<&Monster> {
        let mut all = self.monsters().chain(&self.reserves);
        all.find(|monster| monster.name.eq_ignore_ascii_case(name))
    }
}

/// The rows below the header that hold anything.
fn body(header: &Header, mut rows: Rows) -> Result<Vec<Row>, FileError> {
    let mut body = Vec::new();
    while let Some(row) = rows.next() {
        if header.is_filler(&row) {
            continue;
        }
        if body.len() == MAX_ROWS {
            return Err(FileError::TooManyRows);
        }
        if row.unclosed_quote().is_some() {
            rows.resume_inside(&row);
        }
        body.push(row);
    }
    match body.is_empty() {
        true => Err(FileError::Empty),
        false => Ok(body),
    }
}
