//! The adventuring day: the risk and what is left after each fight.

use super::embed::{DAY_RESOURCES, DAY_RISK, DAY_TABLE};
use super::setup::Setup;
use super::words;
use crate::chart::{Axis, Mark, Point, Series, Style, Xy};
use crate::compute::estimate::Estimate;
use crate::compute::fight::{Stage, Tally};
use crate::report::format::listed;
use crate::report::{Block, Cell, Figure, Quantity, Table, Unit};

type Chance = fn(&Tally) -> Estimate;
type Share = fn(&Tally) -> Option<f64>;

/// Each with the stem of its named results, and its label.
const CHANCES: [(&str, &str, Chance); 3] = [
    ("any_down", "Someone drops", Tally::any_down),
    ("any_death", "Someone dies", Tally::any_death),
    ("wipe", "Wipe", Tally::wipe),
];

const SHARES: [(&str, &str, Share); 3] = [
    ("hp_left", "Hit points", |tally| {
        Some(1.0 - tally.damage().value)
    }),
    ("hit_dice_left", "Hit dice", Tally::hit_dice_left),
    ("resources_left", "Slots and powers", Tally::resources_left),
];

fn numbered<'a>(setup: &Setup, tallies: &'a [Tally]) -> Vec<(u32, &'a Tally)> {
    setup.fight_numbers.iter().copied().zip(tallies).collect()
}

pub fn charts(setup: &Setup, tallies: &[Tally], other: Option<&Tally>) -> [Block; 2] {
    let fights = numbered(setup, tallies);
    [
        risk(&fights, setup, other).into(),
        resources(&fights).into(),
    ]
}

pub fn fold(setup: &Setup, stages: &[Stage], tallies: &[Tally]) -> Block {
    let fights = numbered(setup, tallies);
    let blocks = vec![risk_table(&fights, stages).into(), resources_table(&fights)];
    Block::Folded("Fight by fight".into(), blocks)
}

fn axis(fights: &[(u32, &Tally)]) -> Axis {
    let names = fights
        .iter()
        .map(|&(number, _)| (number.into(), number.to_string()));
    Axis {
        names: names.collect(),
        ..Axis::new("After fight", Unit::Whole)
    }
}

/// `other` is the end of the day under the other targeting rule.
fn risk(fights: &[(u32, &Tally)], setup: &Setup, other: Option<&Tally>) -> Figure {
    let risk = setup.risk;
    let series = (CHANCES.iter().zip([0, 2, 1])).map(|(&(_, label, chance), style)| {
        let points = fights
            .iter()
            .map(|&(number, tally)| Point::from((number.into(), chance(tally))));
        Series::new(label, Mark::Dotted, Style::nth(style), points)
    });
    let plot = Xy::new(
        axis(fights),
        Axis::new("Chance so far", Unit::Chance).between(0.0, 1.0),
        series.collect(),
    );
    let limit = Unit::Rate.show(risk);
    let (sentence, plot) = match fights
        .iter()
        .find(|(_, tally)| tally.any_death().value > risk)
    {
        Some(&(number, tally)) => {
            let chance = words::chance(tally.any_death());
            (
                format!(
                    "The day turns dangerous in fight {number}, where the chance of a death passes {limit} and reaches {chance}."
                ),
                plot.marked_at(number.into()),
            )
        }
        None => {
            let other = other.map(Tally::any_death).filter(|death| death.low > risk);
            let unless = other.map_or(String::new(), |death| {
                let rule = words::target(setup.rules.foes_target.other());
                format!(
                    ", but reaches {} if foes attack {rule}",
                    words::chance(death)
                )
            });
            (
                format!("The chance of a death stays within {limit} all day{unless}."),
                plot,
            )
        }
    };
    Figure::new(
        DAY_RISK,
        "The risk after each fight",
        sentence,
        plot.with_guide(risk, format!("{limit} risk")),
    )
}

fn resources(fights: &[(u32, &Tally)]) -> Figure {
    let (mut series, mut remains) = (Vec::new(), Vec::new());
    for (index, (_, label, share)) in SHARES.into_iter().enumerate() {
        let points: Vec<(f64, f64)> = fights
            .iter()
            .filter_map(|&(number, tally)| Some((number.into(), share(tally)?)))
            .collect();
        if let Some(&(_, last)) = points.last() {
            remains.push(format!(
                "{} of its {}",
                Unit::Share.show(last),
                label.to_lowercase()
            ));
            series.push(Series::new(label, Mark::Dotted, Style::nth(index), points));
        }
    }
    let plot = Xy::new(
        axis(fights),
        Axis::new("Left, before any rest", Unit::Share).between(0.0, 1.0),
        series,
    );
    let sentence = format!(
        "On average the party ends the day with {}.",
        listed(remains)
    );
    Figure::new(
        DAY_RESOURCES,
        "What is left after each fight",
        sentence,
        plot,
    )
}

/// A row for each fight, whose numbers are named by their stem and the fight's number.
fn table<'a>(
    fights: &[(u32, &Tally)],
    labels: impl IntoIterator<Item = &'a str>,
    numbers: impl Fn(&Tally) -> Vec<(&'static str, Quantity)>,
) -> Table {
    let row = |&(number, tally): &(u32, &Tally)| {
        let mut cells = vec![Cell::from(number.to_string())];
        for (stem, quantity) in numbers(tally) {
            cells.push(Cell::Number(quantity.named(format!("{stem}_{number}"))));
        }
        cells
    };
    Table::new(["Fight"].into_iter().chain(labels), fights.iter().map(row))
}

fn risk_table(fights: &[(u32, &Tally)], stages: &[Stage]) -> Figure {
    let table = table(fights, CHANCES.map(|(_, label, _)| label), |tally| {
        CHANCES
            .map(|(stem, _, chance)| (stem, Quantity::estimate(chance(tally), Unit::Chance)))
            .into()
    });
    let foes = (fights.iter().zip(stages))
        .map(|((number, _), stage)| format!("Fight {number}: {}. ", words::side(&stage.foes)));
    let sentence = foes.collect::<String>() + "Each row includes the fights before it.";
    Figure::new(DAY_TABLE, "The risk so far", sentence, table).wide()
}

fn resources_table(fights: &[(u32, &Tally)]) -> Block {
    let held = (SHARES.iter()).filter(|(.., share)| share(fights[0].1).is_some());
    let table = table(fights, held.map(|(_, label, _)| *label), |tally| {
        let left = SHARES.iter().filter_map(|&(stem, _, share)| {
            Some((stem, Quantity::exact(share(tally)?, Unit::Share)))
        });
        left.collect()
    });
    Block::Table("What is left, on average".into(), table)
}
