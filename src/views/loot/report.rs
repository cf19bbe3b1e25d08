//! The report: the answer, the waits side by side, then the question, the tuning and the code.

use super::rules::Listed;
use super::study::{LootStudy, STRIP_LENGTH, Studied};
use super::values::{quantity, rate_text};
use super::words::{answer, basis, overruled, sentences, title};
use super::{CODE_FIELDS, FOCUS_FIELDS, ITEM_FIELDS, LANGUAGES, QUESTION_FIELDS};
use super::{items, kinds, method, questions, tables, tuning, waits};
use crate::chart::{Strips, Style};
use crate::form::{Action, Button};
use crate::report::{Block, Figure, Quantity, Report, Stat, Unit};

pub fn of(study: &LootStudy) -> Report {
    let setup = &study.setup;
    let studied: Vec<Studied> = setup.rules.iter().zip(&study.found.rules).collect();
    let Some(&lead) = studied.first() else {
        return Report::default();
    };
    // Sentences speak of the first rule, and set beside it the tuned one and the one added last.
    let is_compared = |index| [0, setup.focus, setup.rules.len() - 1].contains(&index);
    let compared: Vec<Studied> = (0..studied.len())
        .filter(|&index| is_compared(index))
        .map(|index| studied[index])
        .collect();
    let mut blocks: Vec<Block> = overruled(setup).collect();
    blocks.extend(waits::figures(study, &studied, &compared));
    blocks.extend(waits::fair_start(study, &studied).unwrap_or_default());
    blocks.extend([
        strips(&studied),
        Block::Buttons(vec![Button::new("Re-roll", Action::Reroll)]),
    ]);
    blocks.extend(section(QUESTION_FIELDS));
    blocks.push(question(study, &studied, &compared));
    blocks.extend(section(FOCUS_FIELDS));
    blocks.extend(tuning::blocks(study));
    blocks.extend(section(CODE_FIELDS));
    blocks.push(code(study));
    blocks.extend(section(ITEM_FIELDS));
    blocks.extend(
        setup
            .items
            .is_some()
            .then(|| Block::Inputs(items::CARDS.into())),
    );
    if let Some(((names, table), set)) = setup.items.as_ref().zip(study.found.set.as_ref()) {
        blocks.extend(items::blocks(names, table, set));
    }
    blocks.push(method::fold());
    let described: Vec<_> = setup
        .rules
        .iter()
        .map(|Listed { rule, .. }| kinds::label(rule, rule.resolved(), setup.p))
        .collect();
    let rate = setup
        .uses_rate()
        .then(|| format!("Drop rate {}. ", rate_text(setup.p)));
    Report {
        question: title(setup),
        answer: answer(&compared),
        basis: basis(&studied),
        assumptions: format!("{}{}.", rate.unwrap_or_default(), described.join("; ")),
        headline: headline(study, lead),
        blocks,
        asked: setup.asked.map(String::from),
        warning: None,
    }
}

/// A heading, and the fields of that title.
fn section(title: &str) -> [Block; 2] {
    [Block::Heading(title.into()), Block::Inputs(title.into())]
}

/// The first rule's waits, and the main figure of whatever else the link asks.
fn headline(study: &LootStudy, (_, findings): Studied) -> Vec<Stat> {
    let (first, gap) = (&findings.first, &findings.gap);
    let mut stats = vec![
        quantity(first.summary.mean, Unit::Number).labelled("Mean first wait"),
        quantity(gap.summary.mean, Unit::Number).labelled("Mean gap"),
        quantity(gap.summary.p99, Unit::Whole).labelled("99 gaps in 100 within"),
        Quantity::exact(gap.worst, Unit::Whole).labelled("Worst gap"),
    ];
    if study.setup.asked == Some(questions::FIGURE) {
        let (column, label) = study.setup.question.main_figure();
        let figure = findings
            .answer
            .as_ref()
            .ok()
            .and_then(|answer| answer.cells[column].quantity());
        stats.extend(figure.map(|figure| figure.clone().labelled(label)));
    }
    let set = study.found.set.as_ref();
    stats.extend(
        set.map(|[kept, _]| quantity(kept.mean, Unit::Number).labelled("Mean wait for the set")),
    );
    stats
}

fn strips(studied: &[Studied]) -> Block {
    let rows = studied
        .iter()
        .enumerate()
        .map(|(index, (listed, findings))| {
            (
                listed.label.clone(),
                Style::nth(index),
                findings.strip.clone(),
            )
        });
    let plot = Strips {
        labels: ["Rule", "Chest", "Drops"].map(String::from),
        length: STRIP_LENGTH,
        rows: rows.collect(),
    };
    let sentence = match studied
        .iter()
        .all(|(_, findings)| findings.strip.is_empty())
    {
        true => {
            format!("One player’s first {STRIP_LENGTH} chests under each rule gave nothing at all.")
        }
        false => format!(
            "One player’s first {STRIP_LENGTH} chests under each rule. Each mark is a drop."
        ),
    };
    Figure::new("strips", "How it feels", sentence, plot)
        .wide()
        .into()
}

fn question(study: &LootStudy, studied: &[Studied], compared: &[Studied]) -> Block {
    let answered = sentences(compared, |(_, findings)| {
        Some(findings.answer.as_ref().ok()?.clause.clone())
    });
    let unanswered = sentences(studied, |(_, findings)| {
        Some(findings.answer.as_ref().err()?.to_string())
    });
    let sentence = format!("{answered} {unanswered}");
    Figure::new(
        questions::FIGURE,
        study.setup.question.title(),
        sentence.trim(),
        tables::answers(study),
    )
    .wide()
    .into()
}

fn code(study: &LootStudy) -> Block {
    let (rule, language) = (study.setup.tuned(), study.setup.language);
    let (_, name) = LANGUAGES.names(&language);
    let described = kinds::label(rule, rule.resolved(), rule.p());
    let comment = format!(
        "{described}, paying {} in the long run.",
        Unit::Rate.show(rule.real_rate())
    );
    Block::Code(
        format!("{described} in {name}"),
        rule.code(language, &comment),
    )
}
