//! A stat block's own words, each run of sentences beside the reader's verdict on it.

use super::reading;
use crate::compute::fight::{Effect, LeftOut, StatBlock, Timing};
use crate::import::fifth::{Feature, FeatureReading, Reading, Sentence, Sheet, Verdict};
use crate::report::{Cell, Table};
use crate::views::fight::words;

const UNREAD: &str = "⚠ Not read";
const HARMLESS: &str = "No effect on the fight";

type Row = [String; 2];

pub fn table(sheet: &Sheet, reading: &Reading) -> Table {
    let (mut rows, unused) = header(sheet, &reading.block);
    for (index, (feature, read)) in sheet.features.iter().zip(&reading.features).enumerate() {
        let mut meanings = meanings(feature, read, &reading.block);
        if meanings.is_empty() && read.sentences.iter().any(|it| it.verdict == Verdict::Read) {
            meanings = side_effects(sheet, index, &reading.block);
        }
        rows.extend(feature_rows(feature, &read.sentences, meanings));
    }
    rows.extend(other_gaps(sheet, reading));
    let stray = |line: &String| [line.clone(), format!("{UNREAD}: no field, trait or action")];
    rows.extend(sheet.unread.iter().map(stray));
    rows.extend((!unused.is_empty()).then(|| [unused.join(", "), HARMLESS.into()]));
    let rows = rows.into_iter().map(|row| row.map(Cell::from).to_vec());
    Table::new(["As written", "Understood as"], rows)
}

/// A row for each field that counts, and the labels of the others.
fn header(sheet: &Sheet, block: &StatBlock) -> (Vec<Row>, Vec<String>) {
    let (mut rows, mut unused) = (Vec::new(), Vec::new());
    let left_out = |gap: &LeftOut| {
        let mark = if gap.matters { UNREAD } else { HARMLESS };
        match gap.detail.is_empty() {
            true => mark.to_owned(),
            false => format!("{mark}: {}", gap.detail),
        }
    };
    for (&field, written) in &sheet.fields {
        let label = field.to_string();
        let gaps = block.left_out.iter().filter(|gap| gap.name == label);
        let mut understood = Vec::from_iter(reading::header(field, written, block));
        understood.extend(gaps.map(left_out));
        match understood.is_empty() {
            true => unused.push(label),
            false => rows.push([format!("{label} {written}"), understood.join(". ")]),
        }
    }
    (rows, unused)
}

fn quotes(excerpt: &str, line: &str) -> bool {
    let words = excerpt.trim_matches(['“', '”', '…']);
    !words.is_empty() && line.contains(words)
}

/// What is left out though its sentence was read, such as a spell of a list.
fn other_gaps(sheet: &Sheet, reading: &Reading) -> Vec<Row> {
    let has_row = |gap: &LeftOut| {
        let is_unread = |it: &Sentence| matches!(it.verdict, Verdict::Unread(_));
        let shows = |(feature, read): (&Feature, &FeatureReading)| {
            reading::bare(&feature.name) == reading::bare(&gap.name)
                && (!gap.matters || read.sentences.iter().any(is_unread))
        };
        sheet
            .fields
            .keys()
            .any(|field| field.to_string() == gap.name)
            || sheet
                .unread
                .iter()
                .any(|line| quotes(&gap.name, line) || quotes(&gap.detail, line))
            || sheet.features.iter().zip(&reading.features).any(shows)
    };
    let row = |(matters, verdict): (bool, &str)| {
        let gaps = reading
            .block
            .left_out
            .iter()
            .filter(|gap| gap.matters == matters && !has_row(gap));
        let gaps: Vec<_> = gaps.map(words::gap).collect();
        (!gaps.is_empty()).then(|| [gaps.join(", "), verdict.into()])
    };
    [(true, "⚠ Not simulated"), (false, HARMLESS)]
        .into_iter()
        .filter_map(row)
        .collect()
}

/// The actions and traits that came from a feature, in words.
fn meanings(feature: &Feature, read: &FeatureReading, block: &StatBlock) -> Vec<String> {
    let actions = read.actions.iter().map(|&index| &block.actions[index]);
    let mut meanings: Vec<String> = Vec::new();
    let mut spells = Vec::new();
    for action in actions {
        // A spell is told once, and not again for each higher slot.
        let name = reading::bare(&action.name);
        if action.spell_level > 0 && action.timing != Timing::Step {
            if spells.contains(&name) {
                continue;
            }
            spells.push(name);
        }
        if action.timing != Timing::Step || read.actions.len() == 1 {
            // A feature's routines are alternatives.
            let is_another = !meanings.is_empty() && matches!(action.effect, Effect::Routine(_));
            let lead = if is_another { "Or " } else { "" };
            meanings.push(lead.to_owned() + &reading::action(action, &feature.name, block));
        }
    }
    meanings.extend(
        read.traits
            .iter()
            .map(|&index| reading::passive(&block.traits[index])),
    );
    meanings.dedup();
    meanings
}

/// What a feature with no action or trait of its own does: what the block loses without it.
fn side_effects(sheet: &Sheet, index: usize, block: &StatBlock) -> Vec<String> {
    let mut sheet = sheet.clone();
    sheet.features.remove(index);
    (sheet.stat_block()).map_or(Vec::new(), |without| reading::gains(block, &without))
}

fn feature_rows(feature: &Feature, sentences: &[Sentence], mut meanings: Vec<String>) -> Vec<Row> {
    let prose = |span: std::ops::Range<usize>| feature.prose.get(span).unwrap_or_default().trim();
    let mut rows = Vec::new();
    let mut is_told = false;
    for run in sentences.chunk_by(|one, next| one.verdict == next.verdict) {
        let written = prose(run[0].span.start..run[run.len() - 1].span.end);
        let understood = match &run[0].verdict {
            Verdict::Harmless(aside) => format!("{HARMLESS}: it {aside}"),
            Verdict::Read if is_told => "Understood, as part of the above".into(),
            Verdict::Read => {
                is_told = true;
                told(std::mem::take(&mut meanings))
            }
            Verdict::Unread(words) => match prose(words.clone()) {
                "" => format!("{UNREAD}: part of its name"),
                words if words.trim_end_matches('.') == written.trim_end_matches('.') => {
                    UNREAD.into()
                }
                words => format!("{UNREAD}: “{words}”"),
            },
        };
        let lead = if rows.is_empty() {
            format!("{}.", feature.name)
        } else {
            "…".into()
        };
        rows.push([format!("{lead} {written}"), understood]);
    }
    match rows.first_mut() {
        // Sentences that were read only in part may still have given something.
        Some([_, understood]) if !meanings.is_empty() => {
            *understood = format!("{}. {understood}", told(meanings));
        }
        Some(_) => {}
        None => rows.push([
            format!("{}. {}", feature.name, feature.prose),
            HARMLESS.into(),
        ]),
    }
    rows
}

fn told(meanings: Vec<String>) -> String {
    match meanings.is_empty() {
        true => "Understood".into(),
        false => meanings.join(". "),
    }
}
