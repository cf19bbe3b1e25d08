//! Comparing a report with a pinned one.

use std::sync::Arc;

use super::format::figures;
use super::{Block, Report, Stat, Unit};

impl Report {
    /// Lays the pinned report's figures faintly under this one's, and states what has moved: the
    /// headline numbers, or failing that any others, or failing that whole figures.
    pub fn compare_with(&mut self, pinned: &Report) -> Vec<String> {
        let mut changes = changes_in(
            self.headline.iter().collect(),
            pinned.headline.iter().collect(),
        );
        if changes.is_empty() {
            changes = changes_in(self.other_stats(), pinned.other_stats());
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
            changes.extend(titles.map(|title| format!("“{title}” has changed.")));
        }
        overlay(&mut self.blocks, pinned);
        changes
    }

    fn other_stats(&self) -> Vec<&Stat> {
        let mut all = Vec::new();
        for block in self.all_blocks() {
            if let Block::Stats(stats) = block {
                all.extend(stats);
            }
        }
        all
    }
}

fn changes_in(now: Vec<&Stat>, then: Vec<&Stat>) -> Vec<String> {
    let of_stat = |now: &Stat| {
        let is_same =
            |then: &&&Stat| then.label == now.label && then.quantity.name == now.quantity.name;
        change(then.iter().find(is_same)?, now)
    };
    now.into_iter().filter_map(of_stat).collect()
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
    Some(format!(
        "{}: {} → {} ({sign}{size})",
        now.label,
        from.text(),
        to.text()
    ))
}
