//! What the bestiary shows.

use super::census::Planning;
use super::commands::csv_name;
use super::notes;
use super::scatter::{self, Dot, per_die};
use super::study::{Finished, Ratings};
use crate::compute::even_fight::{arithmetic_mean, median};
use crate::form::{Action, Button, File};
use crate::import::old_school::Entry;
use crate::report::format::{counted, figures, simulated};
use crate::report::{Block, Quantity, Report, Stat, Table, Unit};
use crate::views::old_school::{method, rules};

pub fn report(ratings: &Ratings) -> Report {
    let Ratings { census, rows, .. } = ratings;
    let finished: Vec<_> = (census.entries().zip(rows))
        .filter_map(|((_, entry), row)| Some((entry, row.as_ref()?)))
        .collect();
    let dots: Vec<Dot> = finished
        .iter()
        .map(|&(entry, row)| (entry, row.ehd))
        .collect();
    let fights: u64 = finished.iter().map(|(_, row)| row.fights).sum();
    let worths: Vec<_> = dots.iter().map(per_die).collect();
    let mut headline = vec![
        Quantity::exact(finished.len() as f64, Unit::Whole)
            .named("rated")
            .labelled("Monsters rated"),
        Quantity::exact(median(&worths), Unit::Fixed(2))
            .named("ehd_per_hit_die")
            .labelled("Median EHD for each hit die"),
    ];
    headline.extend(planning_means(&finished));
    let mut blocks = Vec::new();
    if let Some(list) = census.imported() {
        blocks.extend(notes::on_the_file(list));
        blocks.extend(notes::on_the_monsters(&finished));
        if list.entries.iter().any(|entry| entry.stored_ehd.is_some()) {
            let flagged = dots
                .iter()
                .filter(|(entry, ehd)| entry.is_out_of_line(*ehd));
            headline.push(
                Quantity::exact(flagged.count() as f64, Unit::Whole)
                    .named("out_of_line")
                    .labelled("Stored EHDs out of line"),
            );
            blocks.extend(notes::other_rules(&census.link, list));
        }
    }
    if census.has_table {
        blocks.push(table(ratings));
        blocks.extend(census.planning.map(planning_key));
        blocks.extend(downloads(ratings));
    }
    blocks.extend([scatter::figure(&dots).into(), method()]);
    Report {
        question: format!(
            "What each of {} is worth",
            census.title.as_deref().unwrap_or("the bundled monsters")
        ),
        answer: answer(&dots, rows.len()),
        basis: simulated(fights, "fight", "fights"),
        assumptions: rules::describe(&census.rules),
        headline,
        blocks,
        asked: None,
        warning: None,
    }
}

/// The planning columns, each averaged over its levels and the list.
fn planning_means(rows: &[(&Entry, &Finished)]) -> Vec<Stat> {
    let planned: Vec<_> = rows.iter().filter_map(|(_, row)| row.mean_counts).collect();
    let labels = [
        "Mean number for an even fight",
        "Mean number within the risk",
    ];
    let stat = |(goal, label): (usize, &str)| {
        let counts: Vec<_> = planned.iter().map(|counts| counts[goal]).collect();
        Quantity::exact(arithmetic_mean(&counts), Unit::Number).labelled(label)
    };
    let labels = labels.into_iter().filter(|_| !planned.is_empty());
    labels.enumerate().map(stat).collect()
}

fn answer(finished: &[Dot], total: usize) -> String {
    let monsters = counted(total as f64, "monster", "monsters");
    let strongest = finished
        .iter()
        .map(|&(entry, ehd)| (&entry.listed_name, ehd))
        .max_by(|a, b| a.1.total_cmp(&b.1));
    match strongest {
        Some((name, ehd)) if finished.len() == total => {
            let worth = if ehd.is_finite() {
                format!("worth {} hit dice of fighters", figures(ehd, 2))
            } else {
                "unbeatable".into()
            };
            format!("Of {monsters}, the most dangerous is {name}: {worth}.")
        }
        _ => format!("Rated {} of {monsters} so far.", finished.len()),
    }
}

fn table(
    Ratings {
        census,
        layout,
        rows,
        ..
    }: &Ratings,
) -> Block {
    let rows = census
        .entries()
        .zip(rows)
        .map(|((home, entry), row)| match row {
            Some(finished) => finished.row.clone(),
            None => layout.waiting_row(home, entry),
        });
    Block::Table("Ratings".into(), Table::new(layout.page_headings(), rows))
}

fn planning_key(Planning { party, .. }: Planning) -> Block {
    Block::Text(format!(
        "For a party of {size}: how many of each monster make an even fight, and the most that keep to a {risk} of a wipe. \
         “Level to match as many” is the level at which {size} characters are a match for {size} monsters. \
         The “By EHD” columns try the fight in which the monsters’ total EHD is nearest the party’s total levels.",
        size = party.size,
        risk = party.risk_text(),
    ))
}

/// Once every row is rated.
fn downloads(
    Ratings {
        census,
        layout,
        rows,
        ..
    }: &Ratings,
) -> Option<Block> {
    let rows: Vec<&Finished> = rows.iter().map(Option::as_ref).collect::<Option<_>>()?;
    let (home, first) = census.entries().next()?;
    let mut text = layout.file_header(home, first);
    text.extend(rows.iter().map(|row| row.line.as_str()));
    let button = |label, file| Button::new(label, Action::Download(file));
    let mut buttons = vec![button(
        "Download ratings and stat blocks",
        File::new("ratings.csv", text),
    )];
    if let Some((list, original)) = census.imported().zip(census.original()) {
        let text = list.with_ehds(rows.iter().map(|row| Some(row.ehd)));
        let file = original.saved_as(csv_name(original.title, "-rated"), text);
        buttons.push(button("Download your file with the new EHDs", file));
    }
    Some(Block::Buttons(buttons))
}
