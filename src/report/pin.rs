//! Comparing a report with a pinned one.

use std::sync::Arc;

use super::format::figures;
use super::{Block, Report, Stat, Table, Unit};
use crate::chart::Plot;

impl Report {
    /// Lays the pinned report's figures faintly under this one's, and states what has moved: the
    /// headline numbers, or failing that any others, or failing that whole figures.
    pub fn compare_with(&mut self, pinned: &Report) -> Vec<String> {
        const MOST_OTHERS: usize = 6;
        let mut changes = changes_in(&self.headline, &pinned.headline);
        if changes.is_empty() {
            changes = changes_in(&self.other_stats(), &pinned.other_stats());
            changes.truncate(MOST_OTHERS);
        }
        if changes.is_empty() {
            let is_new = |now: &&Block| pinned.all_blocks().all(|then| then != *now);
            let titles = self
                .all_blocks()
                .filter(is_new)
                .filter_map(|block| match block {
                    Block::Figure(figure) => Some(&figure.title),
                    Block::Table(title, _) | Block::Code(title, _) => Some(title),
                    _ => None,
                });
            changes.extend(
                titles
                    .take(MOST_OTHERS)
                    .map(|title| format!("“{title}” has changed.")),
            );
        }
        overlay(&mut self.blocks, pinned);
        changes
    }

    /// Every number below the headline that has a label, or a row and a column to go by.
    fn other_stats(&self) -> Vec<Stat> {
        let mut all = Vec::new();
        for block in self.all_blocks() {
            match block {
                Block::Stats(stats) => all.extend_from_slice(stats),
                Block::Figure(figure) => {
                    if let Plot::Table(table) = &figure.plot {
                        all.extend(table.stats());
                    }
                }
                _ => {}
            }
        }
        all
    }
}

impl Table {
    fn stats(&self) -> Vec<Stat> {
        let mut stats = Vec::new();
        for row in self.rows.iter() {
            for (cell, column) in row.cells.iter().zip(&self.columns).skip(1) {
                let label = || format!("{}, {column}", row.cells[0].text());
                stats.extend(cell.quantity().map(|it| it.clone().labelled(label())));
            }
        }
        stats
    }
}

fn changes_in(now: &[Stat], then: &[Stat]) -> Vec<String> {
    let of_stat = |now: &Stat| {
        let is_same =
            |then: &&Stat| then.label == now.label && then.quantity.name == now.quantity.name;
        change(then.iter().find(is_same)?, now)
    };
    now.iter().filter_map(of_stat).collect()
}

fn overlay(blocks: &mut [Block], pinned: &Report) {
    for block in blocks {
        match block {
            Block::Folded(_, blocks) => overlay(blocks, pinned),
            Block::Figure(figure) => {
                if let Some(then) = pinned.figures().find(|then| then.id == figure.id) {
                    Arc::make_mut(figure).plot.overlay(&then.plot);
                }
            }
            _ => {}
        }
    }
}

fn change(then: &Stat, now: &Stat) -> Option<String> {
    let (from, to) = (&then.quantity, &now.quantity);
    if from.value == to.value || from.value.is_nan() || to.value.is_nan() {
        return None;
    }
    let difference = to.value - from.value;
    let sign = if difference < 0.0 { '−' } else { '+' };
    let size = match to.unit {
        Unit::Chance | Unit::Share => format!("{:.1} points", 100.0 * difference.abs()),
        _ => figures(difference.abs(), 2),
    };
    let by = match difference.is_finite() {
        true => format!(" ({sign}{size})"),
        false => String::new(),
    };
    Some(format!(
        "{}: {} → {}{by}",
        now.label,
        from.text(),
        to.text()
    ))
}
