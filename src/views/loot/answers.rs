//! Each rule's answer to the question: a row of a table, and a sentence.

use serde::{Deserialize, Serialize};

use super::questions::Question;
use super::solving::{base, limit};
use super::values::{chests, quantity};
use crate::compute::estimate::Estimate;
use crate::compute::loot::{Amount, Budget, Fraction, Goal, Rule, Span, Unanswered, Wait, to_f64};
use crate::report::format::{counted, how_often};
use crate::report::{Cell, Unit};

/// Luck rarer than this is worth a bug report, though some players will still meet it.
const SUSPICIOUS: f64 = 1e-4;
const UNLUCKY: f64 = 0.05;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Answer {
    /// One for each of the question's columns.
    pub cells: Vec<Cell>,
    /// Follows the rule's name and a colon.
    pub clause: String,
}

/// What is already known of a rule when the question is put.
pub struct Known<'a> {
    pub rule: &'a Rule,
    pub first: &'a Wait,
    pub gap: &'a Wait,
    pub seed: u64,
}

impl Known<'_> {
    fn until(&self, goal: Goal) -> Result<Wait, Unanswered> {
        self.rule.wait(Span::Until(goal), Budget::FULL, self.seed)
    }
}

pub fn cell(amount: Amount, unit: Unit) -> Cell {
    Cell::Number(quantity(amount, unit))
}

/// The mean, the usual percentiles and the worst case.
fn spread(wait: &Wait) -> Vec<Cell> {
    let percentiles = [0.5, 0.9, 0.99, 1.0].map(|level| cell(wait.quantile(level), Unit::Whole));
    [cell(wait.mean(), Unit::Number)]
        .into_iter()
        .chain(percentiles)
        .collect()
}

impl Question {
    pub fn answer(&self, known: &Known) -> Result<Answer, Unanswered> {
        match *self {
            Self::Dry { players, chests } => Ok(dry(known, players, chests)),
            Self::Target { chance, rolls } => Ok(target(known, chance, rolls)),
            Self::Luck { chests, seen } => luck(known, chests, seen),
            Self::Run { rolls } => Ok(run(known, rolls)),
            Self::Drops { drops } => several(known, drops),
            Self::Pity { goal, pulls } => pity(known, goal, pulls),
            Self::Base { rate } => Ok(base(known.rule, rate)),
            Self::Limit { chests } => Ok(limit(known, chests)),
        }
    }
}

fn dry(known: &Known, players: u32, length: u32) -> Answer {
    let chances = [known.first, known.gap].map(|wait| wait.more_than(length.into()));
    let counts = chances.map(|chance| chance.map(|chance| chance * f64::from(players)));
    // A count of players is not worth giving to more than a few decimals.
    let shown = counts.map(|count| {
        cell(
            count,
            if count.value() < 0.01 {
                Unit::Whole
            } else {
                Unit::Number
            },
        )
    });
    let cells = chances
        .into_iter()
        .zip(shown)
        .flat_map(|(chance, count)| [cell(chance, Unit::Chance), count]);
    let who = match counts[0].value() {
        0.0 if chances[0] == Amount::Exact(0.0) => "nobody can".into(),
        0.0 => "too few to show in a simulation will".into(),
        _ if let Amount::Sampled(Estimate { low, high, .. }) = counts[0]
            && high > 2.0 * low
            && high >= 1.0 =>
        {
            format!("some {} players will", Unit::Whole.show_range(low, high))
        }
        ..0.5 => "most likely nobody will".into(),
        count => format!("about {} will", counted(count.round(), "player", "players")),
    };
    Answer {
        cells: cells.collect(),
        clause: format!(
            "{who} open {} from the start and get nothing",
            chests(length.into())
        ),
    }
}

fn runs_for(chests: Amount, rolls: u32) -> Amount {
    chests.map(|chests| (chests / f64::from(rolls)).ceil())
}

fn target(known: &Known, chance: Fraction, rolls: u32) -> Answer {
    let (first, level) = (known.first, to_f64(chance));
    let (needed, again) = (first.quantile(level), known.gap.quantile(level));
    let runs = runs_for(needed, rolls);
    let (reached, clause) = if needed.value().is_finite() {
        let clause = format!("it takes {} from the start", chests(needed.value()));
        (
            first.at_most(runs.value() as u64 * u64::from(rolls)),
            clause,
        )
    } else {
        (
            Amount::Exact(f64::NAN),
            "no number of chests is enough".into(),
        )
    };
    let cells = vec![
        cell(needed, Unit::Whole),
        cell(runs, Unit::Whole),
        cell(reached, Unit::Chance),
        cell(again, Unit::Whole),
    ];
    Answer { cells, clause }
}

fn luck(known: &Known, opened: u64, seen: u32) -> Result<Answer, Unanswered> {
    let as_few = known.until(Goal::copies(seen + 1))?.more_than(opened);
    let as_many = match seen > 0 && as_few.value() > 1.0 - UNLUCKY {
        true => Some(known.until(Goal::copies(seen))?.at_most(opened)),
        false => None,
    };
    let windfall = as_many.filter(|chance| chance.value() < UNLUCKY);
    let (chance, way, rare) = match windfall {
        Some(chance) => (
            chance,
            "better",
            ("Lucky", "so it is good luck, but no sign of a fault"),
        ),
        None => (
            as_few,
            "worse",
            ("Unlucky", "so it is bad luck, but no sign of a fault"),
        ),
    };
    let (verdict, meaning) = match chance {
        Amount::Exact(0.0) => ("Impossible", "so the game does not work this way"),
        Amount::Exact(..SUSPICIOUS) => ("Suspicious", "which is rare enough to check the game"),
        Amount::Sampled(Estimate {
            low: ..SUSPICIOUS, ..
        }) => ("Rare", "too few to tell luck from a fault"),
        _ if chance.value() < UNLUCKY => rare,
        _ => ("Ordinary", "which is nothing unusual"),
    };
    let usual = Cell::exact(opened as f64 * known.rule.real_rate(), Unit::Number);
    let whom = match chance {
        Amount::Sampled(Estimate { value: 0.0, .. }) => "none of the simulated players".into(),
        _ => how_often(chance.value(), "player", "players"),
    };
    Ok(Answer {
        cells: vec![cell(as_few, Unit::Chance), usual, verdict.into()],
        clause: format!("this or {way} happens to {whom}, {meaning}"),
    })
}

fn run(known: &Known, rolls: u32) -> Answer {
    let first = known.first;
    let chance = first.at_most(rolls.into());
    let [half, most] =
        [0.5, 0.9].map(|level| cell(runs_for(first.quantile(level), rolls), Unit::Whole));
    let usual = Cell::exact(f64::from(rolls) * known.rule.real_rate(), Unit::Number);
    let clause = format!(
        "the chance of at least one drop in the first run is {}",
        quantity(chance, Unit::Chance).text()
    );
    Answer {
        cells: vec![cell(chance, Unit::Chance), usual, half, most],
        clause,
    }
}

fn on_average(wait: &Wait, singular: &str, plural: &str) -> String {
    match wait.mean().value() {
        f64::INFINITY => "it never happens".into(),
        mean => format!(
            "it takes {} on average, and 99 players in 100 need at most {}",
            counted(mean, singular, plural),
            Unit::Whole.show(wait.quantile(0.99).value())
        ),
    }
}

fn several(known: &Known, drops: u32) -> Result<Answer, Unanswered> {
    let wait = known.until(Goal::copies(drops))?;
    let cells = [spread(&wait), vec![cell(wait.sd(), Unit::Number)]].concat();
    Ok(Answer {
        cells,
        clause: on_average(&wait, "chest", "chests"),
    })
}

fn pity(known: &Known, goal: Goal, pulls: u32) -> Result<Answer, Unanswered> {
    let wait = known.until(goal)?;
    let chance = wait.at_most(pulls.into());
    let clause = format!(
        "the chance with {} is {}; {}",
        counted(pulls.into(), "more pull", "more pulls"),
        quantity(chance, Unit::Chance).text(),
        on_average(&wait, "pull", "pulls")
    );
    Ok(Answer {
        cells: [vec![cell(chance, Unit::Chance)], spread(&wait)].concat(),
        clause,
    })
}
