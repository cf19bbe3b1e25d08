//! Finding a list's header row, and reading the rows below it by their headings.

use super::cells::excerpt;
use super::columns::Column;
use super::errors::FileError;
use super::sheet::{Cell, DELIMITERS, Row, Rows};
use super::stats::CellError;
use crate::compute::ehd::special::Specials;

/// How far down a file its header may be, below titles and notes.
const MAX_TITLE_ROWS: usize = 50;
/// A row that names this many columns is a header.
const HEADER_COLUMNS: usize = 3;

/// Which version of MonsterMetrics a file was written for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Current,
    Of2018,
}

impl Layout {
    /// What the EHD column holds for a monster that has none.
    pub(super) fn undefined_ehd(self) -> &'static str {
        match self {
            Self::Current => "?",
            Self::Of2018 => "*",
        }
    }
}

/// What each cell of a row holds.
#[derive(Debug, Clone)]
pub(super) struct Header {
    pub columns: Vec<Option<Column>>,
    pub layout: Layout,
    /// Its cells, empty ones included.
    pub width: usize,
    /// The places of its empty cells.
    blank: Vec<usize>,
    /// The offset in the file at which it ends.
    pub end: usize,
}

impl Header {
    fn of(row: &Row) -> Self {
        let headings = || {
            row.cells[..row.filled()]
                .iter()
                .map(|cell| cell.text.as_str())
        };
        let has = |names: &[&str]| {
            headings().any(|heading| names.iter().any(|name| name.eq_ignore_ascii_case(heading)))
        };
        let of_2018 = has(&["HD#", "ManEHD"]) || (has(&["Src"]) && !has(&["HDD"]));
        Self {
            width: row.cells.len(),
            blank: (0..row.cells.len())
                .filter(|&index| row.cells[index].text.is_empty())
                .collect(),
            end: row.span().end,
            columns: headings().map(Column::headed).collect(),
            layout: if of_2018 {
                Layout::Of2018
            } else {
                Layout::Current
            },
        }
    }

    pub fn position(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&each| each == Some(column))
    }

    fn known(&self) -> impl Iterator<Item = Column> {
        self.columns.iter().flatten().copied()
    }

    /// The columns that are headed more than once. Only the first heading is read.
    pub fn repeated(&self) -> impl Iterator<Item = Column> {
        Column::all().filter(|&column| self.known().filter(|&each| each == column).count() > 1)
    }

    fn missing(&self) -> Vec<&'static str> {
        use Column::{ArmourClass, AscendingArmourClass, Attacks, Damage, HitDice, Name};
        let armour = self
            .position(AscendingArmourClass)
            .map_or(ArmourClass, |_| AscendingArmourClass);
        let needed = [Name, armour, HitDice, Attacks, Damage].into_iter();
        needed
            .filter(|&column| self.position(column).is_none())
            .map(Column::heading)
            .collect()
    }

    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        let cell = self.position(column).and_then(|index| row.cells.get(index));
        cell.map_or("", |cell| &cell.text)
    }

    /// Whether a row is empty, a copy of the header, or the rule or code fence of a Markdown table.
    pub fn is_filler(&self, row: &Row) -> bool {
        let is_mark = |c| matches!(c, '`' | '-' | ':' | '=');
        row.cells.iter().all(|cell| cell.text.chars().all(is_mark))
            || Column::headed(self.cell(row, Column::Name)).is_some()
                && Column::headed(self.cell(row, Column::HitDice)).is_some()
    }

    /// A cell too many or too few shifts the others, which would be misread in silence. A row that
    /// may be sound all the same gets a remark in place of an error.
    pub fn check_shape(&self, row: &Row) -> Result<Option<CellError>, CellError> {
        const TOO_LONG: &str =
            "the row has more cells than the header; put quotes round any cell that holds a list";
        let columns = &self.columns;
        let problem = |column, message: &str| CellError {
            column,
            message: message.to_owned(),
        };
        if let Some(index) = row.unclosed_quote() {
            let column = columns.get(index).copied().flatten();
            let message = "a quotation mark in this row is never closed";
            return Err(problem(column.unwrap_or(Column::Name), message));
        }
        if row.filled() > self.width {
            return Err(problem(
                self.known().last().unwrap_or(Column::Name),
                TOO_LONG,
            ));
        }
        if let Some(next) = self.position(Column::Special).map(|index| index + 1)
            && let Some(stray) = row.cells.get(next).filter(|cell| holds_abilities(cell))
        {
            if self.blank.contains(&next) || self.position(Column::StoredEhd) == Some(next) {
                return Err(problem(Column::Special, TOO_LONG));
            }
            let message = format!(
                "“{}” is in the next column, and so is not counted; put quotes round a list of abilities",
                excerpt(&stray.text)
            );
            return Ok(Some(problem(Column::Special, &message)));
        }
        let lacking = || columns.iter().skip(row.cells.len()).flatten().copied();
        if let Some(column) = lacking().find(|column| !column.is_optional()) {
            return Err(problem(column, "the row ends before this column"));
        }
        // People leave empty cells off the end of a row, so only a sign of a shift is remarked on.
        let is_shifted = lacking().any(|column| column == Column::Special)
            && row.cells.last().is_some_and(holds_abilities);
        let message = "the row ends before this column, so its abilities are not counted; a cell may be missing";
        Ok(is_shifted.then(|| problem(Column::Special, message)))
    }
}

fn holds_abilities(cell: &Cell) -> bool {
    !Specials::salvage(&cell.text).0.modelled.is_empty()
}

/// The earliest row that looks like a header under any delimiter, and the rows below it.
pub(super) fn find(text: &str) -> Result<(Header, Rows<'_>), FileError> {
    let candidates = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut rows = Rows::new(text, delimiter);
        let (number, header) = (rows.by_ref().take(MAX_TITLE_ROWS))
            .map(|row| (row.number, Header::of(&row)))
            .find(|(_, header)| header.known().count() >= HEADER_COLUMNS)?;
        Some((number, header, rows))
    });
    let (row, header, rows) = candidates
        .min_by_key(|(_, header, _)| header.end)
        .ok_or(FileError::NoHeader)?;
    let repeated = header.repeated().find(|column| !column.is_optional());
    match (header.missing(), repeated) {
        (missing, _) if !missing.is_empty() => Err(FileError::MissingColumns { row, missing }),
        (_, Some(column)) => Err(FileError::RepeatedColumn {
            row,
            heading: column.heading(),
        }),
        _ => Ok((header, rows)),
    }
}
