//! Tables: what every figure can be read as, and downloaded as.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Quantity, Unit};
use crate::link::Link;

/// The first cell of each row names it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    /// Shared, since a list may have thousands and the shell copies tables freely.
    pub rows: Arc<[Row]>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// For scripts: `("ehd", "3.5")` becomes `<tr data-ehd="3.5">`.
    pub data: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Text(String),
    Number(Quantity),
    Link(String, Link),
    /// A tiny curve. Infinite values sit at its top.
    Spark(Vec<f64>),
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl Cell {
    pub fn exact(value: f64, unit: Unit) -> Self {
        Self::Number(Quantity::exact(value, unit))
    }

    pub fn quantity(&self) -> Option<&Quantity> {
        match self {
            Self::Number(quantity) => Some(quantity),
            _ => None,
        }
    }

    /// What a reader sees, or hears in place of a curve.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) | Self::Link(text, _) => text.clone(),
            Self::Number(quantity) => quantity.text(),
            Self::Spark(values) => {
                let texts: Vec<_> = values
                    .iter()
                    .map(|&value| Unit::Number.show(value))
                    .collect();
                texts.join("; ")
            }
        }
    }
}

impl From<Vec<Cell>> for Row {
    fn from(cells: Vec<Cell>) -> Self {
        Self {
            cells,
            data: Vec::new(),
        }
    }
}

impl Table {
    pub fn new<C: Into<String>, R: Into<Row>>(
        columns: impl IntoIterator<Item = C>,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        Self {
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.rows
            .iter()
            .flat_map(|row| &row.cells)
            .filter_map(Cell::quantity)
    }

    fn interval(row: &Row, column: usize) -> Option<(f64, f64)> {
        row.cells.get(column)?.quantity()?.interval
    }

    /// Numbers at full precision, chances from 0 to 1, and a column for each end of an interval.
    pub fn to_csv(&self) -> String {
        let has_interval: Vec<_> = (0..self.columns.len())
            .map(|column| {
                self.rows
                    .iter()
                    .any(|row| Self::interval(row, column).is_some())
            })
            .collect();
        let mut header = Vec::new();
        for (name, &has_interval) in self.columns.iter().zip(&has_interval) {
            header.push(spreadsheet_text(name));
            if has_interval {
                header.extend(
                    ["low", "high"].map(|end| spreadsheet_text(&format!("{name} ({end})"))),
                );
            }
        }
        let records = self.rows.iter().map(|row| {
            let mut record = Vec::new();
            for (column, (cell, &has_interval)) in row.cells.iter().zip(&has_interval).enumerate() {
                record.push(match cell {
                    Cell::Number(quantity) => full_precision(quantity.value),
                    _ => spreadsheet_text(&cell.text()),
                });
                if has_interval {
                    let (low, high) = Self::interval(row, column).unwrap_or((f64::NAN, f64::NAN));
                    record.extend([low, high].map(full_precision));
                }
            }
            record
        });
        let line = |record: Vec<String>| {
            record
                .into_iter()
                .map(csv_field)
                .collect::<Vec<_>>()
                .join(",")
                + "\n"
        };
        std::iter::once(header).chain(records).map(line).collect()
    }
}

/// Quoted as RFC 4180 has it. The `csv` crate's writer would add 14 KB to the first download.
fn csv_field(text: String) -> String {
    match text.contains([',', '"', '\r', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

/// A number as JavaScript and spreadsheets read it; empty for "no value".
pub fn full_precision(value: f64) -> String {
    match value {
        f64::INFINITY => "Infinity".into(),
        _ if value.is_nan() => String::new(),
        _ if value != 0.0 && value.abs() < 1e-6 => format!("{value:e}"),
        _ => value.to_string(),
    }
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula, or taking `1/2` for a date.
pub fn spreadsheet_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    let is_date = (text.split_once(['/', '-']))
        .is_some_and(|(day, month)| is_number(day) && is_number(month));
    format!("{}{text}", if is_formula || is_date { "'" } else { "" })
}
