//! What the reader should know about an imported list.

use super::study::Finished;
use crate::compute::ehd::Rules;
use crate::form::{Action, Button, Kind};
use crate::import::old_school::{Bestiary, Column, Counting, Entry, Layout, RowProblem};
use crate::link::Link;
use crate::report::format::counted;
use crate::report::{Block, Cell, Table, Unit};
use crate::views::old_school::rules::RULESET;

/// The most names in one sentence.
const MOST_NAMED: usize = 8;

/// The first of some problems, and a table of them all.
fn summarised(problems: &[RowProblem], opening: &str, [fold, title]: [&str; 2]) -> Vec<Block> {
    let row = |RowProblem { row, name, error }: &RowProblem| {
        vec![
            Cell::exact(*row as f64, Unit::Whole),
            name.into(),
            error.to_string().into(),
        ]
    };
    let first = problems
        .first()
        .map(|first| Block::Caveat(format!("{opening} {first}.")));
    let all = (problems.len() > 1).then(|| {
        let table = Table::new(["Row", "Monster", "Problem"], problems.iter().map(row));
        Block::Folded(fold.into(), vec![Block::Table(title.into(), table)])
    });
    first.into_iter().chain(all).collect()
}

/// The rows and columns that could not be read, or were read by their evident meaning.
pub fn on_the_file(list: &Bestiary) -> Vec<Block> {
    let rows = counted(list.problems.len() as f64, "row was", "rows were");
    let titles = ["Every row that was left out", "Rows left out"];
    let mut blocks = summarised(&list.problems, &format!("{rows} left out."), titles);
    let cells = counted(list.remarks.len() as f64, "cell needs", "cells need");
    let titles = ["Every cell to check", "Cells to check"];
    blocks.extend(summarised(
        &list.remarks,
        &format!("{cells} checking."),
        titles,
    ));
    if list.counting == Counting::Ascending {
        let text = "The AC column runs above 10, so it is read as ascending: 10 is unarmoured, and 15 is a descending 4. Head it AAC to say so.";
        blocks.push(Block::Caveat(text.into()));
    }
    blocks.extend(list.repeated().map(|column| {
        let heading = column.heading();
        Block::Caveat(format!(
            "The list has more than one {heading} column, and only the first is read."
        ))
    }));
    if !list.has(Column::Special) {
        let text =
            "The list has no column headed Special, so every monster is rated without abilities.";
        blocks.push(Block::Caveat(text.into()));
    }
    if list.layout() == Layout::Of2018 {
        let text = "This list has the 2018 layout, so its names and abilities are read in their current meaning.";
        blocks.push(Block::Text(text.into()));
    }
    blocks
}

/// What the fights left out of the rows rated so far.
pub fn on_the_monsters(rows: &[(&Entry, &Finished)]) -> Vec<Block> {
    let unknown = rows.iter().flat_map(|(entry, row)| {
        (row.unknown.iter()).map(|name| format!("{name} ({})", entry.listed_name))
    });
    let mut unknown: Vec<_> = unknown.take(MOST_NAMED + 1).collect();
    if let Some(last) = unknown.get_mut(MOST_NAMED) {
        *last = "and more".into();
    }
    let misspelt = (!unknown.is_empty()).then(|| {
        format!(
            "These are not the names of abilities, and are ignored: {}.",
            unknown.join(", ")
        )
    });
    let omitted = rows.iter().flat_map(|(entry, row)| {
        (row.omissions.iter()).map(|omission| format!("{}: {omission}", entry.listed_name))
    });
    let mut omitted: Vec<_> = omitted.collect();
    let rest = omitted.split_off(omitted.len().min(MOST_NAMED));
    let fold = (!rest.is_empty()).then(|| {
        Block::Folded(
            "More that the fights leave out".into(),
            vec![Block::List(rest)],
        )
    });
    let caveats = misspelt.into_iter().chain(omitted).map(Block::Caveat);
    caveats.chain(fold).collect()
}

/// Stored ratings can only be checked under the rules that made them.
pub fn other_rules(link: &Link, list: &Bestiary) -> Vec<Block> {
    let published = match list.layout() {
        Layout::Current => Rules::OF_2026,
        Layout::Of2018 => Rules::OF_2018,
    };
    if link.get(RULESET.key).is_some() {
        return Vec::new();
    }
    let year = RULESET.kind.show(&published);
    let link = link.clone().with(RULESET.key, &year);
    vec![
        Block::Text(format!(
            "If MonsterMetrics made this list’s stored EHDs, check them under its rules of {year}."
        )),
        Block::Buttons(vec![Button::new(
            format!("Use the {year} rules"),
            Action::Go(link),
        )]),
    ]
}
