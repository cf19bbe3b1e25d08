//! Why a file, or one row of it, cannot be read.

use std::fmt;

use super::stats::CellError;
use super::{MAX_BYTES, MAX_ROWS};

/// Why a whole file is refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error(
        "this is not a monster list: no row has the headings Monster, AC, HD, Atk and Dam. Save it from your spreadsheet as CSV, with its header row"
    )]
    NoHeader,
    #[error("the header on row {row} has no {} column", .missing.join(" or "))]
    MissingColumns {
        row: usize,
        missing: Vec<&'static str>,
    },
    #[error("the header on row {row} has two {heading} columns; remove or rename one")]
    RepeatedColumn { row: usize, heading: &'static str },
    #[error("the list has a header but no monsters")]
    Empty,
    #[error("a list may have at most {MAX_ROWS} rows; split it into several files")]
    TooManyRows,
    #[error("a list may be at most {} MB; split it into several files", MAX_BYTES / 1_000_000)]
    TooLarge,
}

/// What is wrong with a row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RowProblem {
    /// Counted from 1, as a spreadsheet does.
    pub row: usize,
    pub name: String,
    pub error: CellError,
}

impl fmt::Display for RowProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "Row {}, {}", self.row, self.error),
            name => write!(f, "Row {} ({name}), {}", self.row, self.error),
        }
    }
}
