//! How a fight feels, whom it hurts and how long it lasts.

use super::embed::{CHARACTERS, FELT, LENGTH};
use super::histogram::Histogram;
use super::words;
use crate::chart::{Bar, Emphasis, Shares, Style};
use crate::compute::bands::{BAND_NAMES, Bands};
use crate::compute::distribution::Distribution;
use crate::compute::fight::{CharacterTally, Group, Tally, Targeting};
use crate::report::{Block, Cell, Figure, Quantity, Table, Unit};

/// With fewer trials, a wide difference between characters could go unseen.
const FEWEST_TO_COMPARE: u64 = 1_000;

/// The chance of each of [`BAND_NAMES`].
fn felt_shares(tally: &Tally) -> Vec<Quantity> {
    let mut counts = [0, 0, 0, 0, 0, tally.wipes];
    for (twentieth, fights) in (0..).zip(tally.damage_twentieths) {
        counts[Bands::STANDARD.index_of((f64::from(twentieth) + 0.5) / 20.0)] += fights;
    }
    counts
        .map(|count| Quantity::estimate(tally.chance(count), Unit::Chance))
        .into()
}

pub fn felt(tally: &Tally, other: Option<&Tally>, rule: Targeting) -> Figure {
    let bar = |tally, rule, emphasis| Bar {
        name: format!("Foes attack {}", words::target(rule)),
        shares: felt_shares(tally),
        emphasis,
    };
    let mut bars = vec![bar(tally, rule, Emphasis::Current)];
    bars.extend(other.map(|other| bar(other, rule.other(), Emphasis::Normal)));
    let likeliest = BAND_NAMES
        .iter()
        .zip(&bars[0].shares)
        .max_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let sentence = likeliest.map_or(String::new(), |(band, chance)| {
        format!(
            "The likeliest ending is {band} ({}). On average the party loses {} of its hit points.",
            chance.text(),
            Unit::Share.show(tally.damage().value)
        )
    });
    let sentence = sentence
        + &other
            .and_then(|other| unfelt(tally, other, rule))
            .unwrap_or_default();
    let plot = Shares {
        label: "Tactics".into(),
        parts: BAND_NAMES.map(String::from).into(),
        bars,
    };
    Figure::new(FELT, "How hard it will feel", sentence, plot).wide()
}

/// Foes who gang up take no more hit points, so their bar alone would make them look no worse.
fn unfelt(tally: &Tally, other: &Tally, rule: Targeting) -> Option<String> {
    const NOTICEABLE: f64 = 0.02;
    let [random, weakest] = match rule {
        Targeting::Random => [tally, other].map(Tally::any_down),
        Targeting::Weakest => [other, tally].map(Tally::any_down),
    };
    (weakest.low > random.high + NOTICEABLE).then(|| {
        format!(
            " The bars count only hit points: the chance that someone drops is {} if foes attack the weakest, against {}.",
            words::chance(weakest),
            words::chance(random)
        )
    })
}

/// The character who suffers something most, and its chance, if that is clearly above the least.
fn worst_off(tally: &Tally, count: fn(&CharacterTally) -> u64) -> Option<(usize, String)> {
    let counts = || tally.characters.iter().map(count);
    let (fewest, most) = (counts().min()?, counts().max()?);
    let [low, high] = [fewest, most].map(|count| tally.chance(count));
    let worst = counts().position(|count| count == most)?;
    (high.low > low.high + high.margin()).then(|| (worst, words::chance(high)))
}

pub fn characters(party: &[Group], tally: &Tally) -> Figure {
    let names = Group::names(party);
    let chance = |count| Quantity::estimate(tally.chance(count), Unit::Chance);
    let rows = (1..).zip(&names).zip(&tally.characters);
    let rows = rows.map(|((number, name), totals)| {
        vec![
            Cell::from(name),
            Cell::Number(chance(totals.drops).named(format!("down_pc_{number}"))),
            Cell::Number(chance(totals.deaths).named(format!("death_pc_{number}"))),
        ]
    });
    let table = Table::new(["Character", "Drops", "Dies"], rows);
    let [dies, drops] = [
        |it: &CharacterTally| it.deaths,
        |it: &CharacterTally| it.drops,
    ]
    .map(|count| worst_off(tally, count));
    let sentence = match (dies, drops) {
        (Some((worst, chance)), _) => {
            format!(
                "{} is in most danger, with a {chance} chance of dying.",
                names[worst]
            )
        }
        (_, Some((worst, chance))) => {
            format!(
                "{} drops most often, with a chance of {chance}.",
                names[worst]
            )
        }
        _ if tally.fights < FEWEST_TO_COMPARE => {
            "Too few trials were run to say who is in most danger.".into()
        }
        _ => "The danger is spread about evenly.".into(),
    };
    let sentence = format!("{sentence} A wipe counts as everyone’s death.");
    Figure::new(CHARACTERS, "Each character", sentence, table)
}

/// The mean share of its hit points that each line of the party loses.
pub fn wounds(party: &[Group], tally: &Tally) -> Block {
    let mut characters = tally.characters.iter();
    let rows = party.iter().map(|group| {
        let own = characters.by_ref().take(group.count as usize);
        let lost: u64 = own.map(|totals| totals.damage_taken).sum();
        let full = f64::from(group.count) * f64::from(group.block.hit_points);
        vec![
            Cell::from(words::side(std::slice::from_ref(group))),
            Cell::exact(lost as f64 / tally.fights as f64 / full, Unit::Share),
        ]
    });
    let table = Table::new(["Character", "On average"], rows);
    Block::Table("Hit points lost".into(), table)
}

/// `tally` holds every fight of the day.
pub fn length(tally: &Tally) -> Figure {
    let fought = tally.lengths.iter().skip(1).sum::<u64>() as f64;
    let lengths = (0..)
        .zip(&tally.lengths)
        .skip(1)
        .map(|(rounds, &fights)| (rounds, fights as f64 / fought));
    let plot = Histogram::new(&Distribution::from_outcomes(lengths)).plot(
        "Rounds",
        "Fights",
        Style::PARTY,
    );
    let sentence = format!(
        "A fight lasts {} rounds on average, counting the last as whole.",
        Unit::Fixed(1).show(tally.rounds().value)
    );
    Figure::new(LENGTH, "How long it lasts", sentence, plot)
}
