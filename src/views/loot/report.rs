//! The report: the answer, the waits side by side, then the question, the tuning and the code.

use super::rules::Listed;
use super::study::{LootStudy, STRIP_LENGTH, Studied};
use super::values::{quantity, rate_text};
use super::words::{answer, basis, sentences};
use super::{CODE_FIELDS, FOCUS_FIELDS, ITEM_FIELDS, LANGUAGES, QUESTION_FIELDS};
use super::{items, kinds, method, tables, tuning, waits};
use crate::chart::{Strips, Style};
use crate::form::{Action, Button};
use crate::report::{Block, Figure, Quantity, Report, Stat, Unit};

pub fn of(study: &LootStudy) -> Report {
    let setup = &study.setup;
    let studied: Vec<Studied> = setup.rules.iter().zip(&study.found.rules).collect();
    let Some(&lead) = studied.first() else {
        return Report::default();
    };
    // Sentences speak of the first rule, and set the tuned one beside it.
    let compared: Vec<Studied> = [lead]
        .into_iter()
        .chain(
            studied
                .get(setup.focus)
                .copied()
                .filter(|_| setup.focus > 0),
        )
        .collect();
    let mut blocks = waits::figures(study, &studied, &compared);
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
    Report {
        question: match &setup.rules[..] {
            [only] => format!(
                "{} at a drop rate of {}",
                kinds::name(only.rule.kind()),
                rate_text(only.rule.p())
            ),
            several => format!(
                "{} rules at a drop rate of {}",
                several.len(),
                rate_text(setup.p)
            ),
        },
        answer: answer(&compared),
        basis: basis(&studied),
        assumptions: format!(
            "Drop rate {}. {}.",
            rate_text(setup.p),
            described.join("; ")
        ),
        headline: headline(lead),
        blocks,
        asked: None,
    }
}

/// A heading, and the fields of that title.
fn section(title: &str) -> [Block; 2] {
    [Block::Heading(title.into()), Block::Inputs(title.into())]
}

fn headline((_, findings): Studied) -> Vec<Stat> {
    let (first, gap) = (&findings.first, &findings.gap);
    vec![
        quantity(first.summary.mean, Unit::Number).labelled("Mean first wait"),
        quantity(gap.summary.mean, Unit::Number).labelled("Mean gap"),
        quantity(gap.summary.p99, Unit::Whole).labelled("99 gaps in 100 within"),
        Quantity::exact(gap.worst, Unit::Whole).labelled("Worst gap"),
    ]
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
        "question",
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
