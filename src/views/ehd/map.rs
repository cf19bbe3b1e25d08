//! The monster's chance of winning by level and number of fighters.

use super::workload::Workload;
use crate::chart::Heat;
use crate::compute::ehd::{LEVELS, Matchup, Rating, Tally, Trial};
use crate::compute::even_fight::Ratio;
use crate::compute::random::Random;
use crate::report::{Figure, Quantity, Unit};

pub const ID: &str = "win-map";
/// The numbers that may face one of the other side.
const LADDER: [u32; 17] = [
    2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512, 1_000,
];
const MOST_ROWS: usize = 14;
/// Bigger fights are too slow to sample well, so they are mapped only if no smaller one is even.
const USUAL_MOST: f64 = 48.0;
/// Each cell has a first look, and the rest of its fights only if it is not one-sided.
const FIRST_FIGHTS: u64 = 200;
const MORE_FIGHTS: u64 = 400;
const CELL_WORK: u64 = 9_000;
/// Tells these rolls from a survey's, whose paths start with a level.
const STREAM: u64 = 2 << 32;

/// Rising ratios of characters to monsters, from below the lowest even fight to above the highest.
pub fn ratios(rating: &Rating, ceiling: u32) -> Vec<Ratio> {
    let counts = LADDER.into_iter().filter(|&count| count <= ceiling);
    let outnumbered = counts.clone().rev().map(|theirs| Ratio { ours: 1, theirs });
    let ladder: Vec<_> = outnumbered
        .chain(
            [1].into_iter()
                .chain(counts)
                .map(|ours| Ratio { ours, theirs: 1 }),
        )
        .collect();
    let (least, most) = rating
        .ef
        .iter()
        .fold((f64::INFINITY, 0.0), |(least, most), &ef| {
            (ef.min(least), ef.max(most))
        });
    let (least, most) = (
        least.max(USUAL_MOST.recip()).min(most),
        most.min(USUAL_MOST).max(least),
    );
    let first = ladder
        .partition_point(|ratio| ratio.value() < least)
        .min(ladder.len() - 1)
        .saturating_sub(1);
    let last = (ladder.partition_point(|ratio| ratio.value() < most) + 1).min(ladder.len() - 1);
    let rows = (last - first + 1).min(MOST_ROWS);
    (0..rows)
        .map(|row| ladder[first + row * (last - first) / (rows - 1).max(1)])
        .collect()
}

pub fn sample(trial: &Trial, level: u32, ratios: &[Ratio], seed: u64) -> Vec<Tally> {
    let mut work = CELL_WORK;
    let cell = |&Ratio { ours, theirs }: &Ratio| {
        let matchup = Matchup {
            level,
            characters: ours,
            monsters: theirs,
        };
        let random = |look| {
            Random::new(
                seed,
                &[STREAM, level.into(), ours.into(), theirs.into(), look],
            )
        };
        let mut tally = trial.sample(matchup, FIRST_FIGHTS, work, random(0));
        if (1..tally.fights).contains(&tally.monster_wins) {
            tally.merge(&trial.sample(matchup, MORE_FIGHTS, 2 * CELL_WORK, random(1)));
        }
        // Once the monster never wins, still more fighters need only a glance.
        work = if tally.monster_wins == 0 {
            CELL_WORK / 8
        } else {
            CELL_WORK
        };
        tally
    };
    ratios.iter().map(cell).collect()
}

pub fn figure(work: &Workload, character: &str) -> Figure {
    let row = |(index, ratio): (usize, &Ratio)| {
        let cell = |level: usize| match work.map.get(level) {
            Some(column) if column[index].is_telling() => {
                Quantity::estimate(column[index].monster_win(), Unit::Chance)
            }
            _ => Quantity::exact(f64::NAN, Unit::Chance),
        };
        (
            Unit::Ratio.show(ratio.value()),
            (0..LEVELS as usize).map(cell).collect(),
        )
    };
    let heat = Heat {
        x_label: "Level".into(),
        y_label: format!("Number of {character}s"),
        value_label: "Monster wins".into(),
        columns: (1..=LEVELS).map(|level| level.to_string()).collect(),
        rows: work.map_ratios.iter().enumerate().map(row).collect(),
    };
    let mut sentence =
        format!("The monster’s chance of winning, by the level and number of {character}s.");
    if work
        .map_ratios
        .first()
        .is_some_and(|ratio| ratio.theirs > 1)
    {
        sentence += &format!(" 1/2 is one {character} against two monsters.");
    }
    if !work.map.iter().flatten().all(Tally::is_telling) {
        sentence += " A blank cell is too large a fight to sample here; ask for that one matchup.";
    }
    Figure::new(ID, "Who wins", sentence, heat).wide()
}
