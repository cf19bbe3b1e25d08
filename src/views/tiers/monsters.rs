//! How much real monsters' damage swings, from a table that the fight engine wrote.

use crate::chart::{Axis, Mark, Point, Series, Style, Xy};
use crate::form::number;
use crate::order::sorted;
use crate::report::{Figure, Unit};

const TABLE: &str = include_str!("../../../data/fifth/variability.txt");

/// The challenge ratings that each tier meets.
const TIERS: [(f64, f64); 4] = [(1.0, 4.0), (5.0, 10.0), (11.0, 16.0), (17.0, 30.0)];

fn monsters() -> impl Iterator<Item = Point> {
    TABLE.lines().filter_map(|row| {
        let mut cells = row.splitn(3, ' ');
        let (challenge, cv) = (
            number::parse(cells.next()?).ok()?,
            number::parse(cells.next()?).ok()?,
        );
        Some(Point {
            label: cells.next().map(str::to_owned),
            ..(challenge, cv).into()
        })
    })
}

/// Monsters on one spot share a dot, so that none of their names is hidden.
fn merged(monsters: Vec<Point>) -> Vec<Point> {
    let mut dots: Vec<Point> = Vec::new();
    for monster in monsters {
        let twin = dots
            .iter_mut()
            .find(|dot| (dot.x, dot.y) == (monster.x, monster.y));
        match (twin.and_then(|dot| dot.label.as_mut()), &monster.label) {
            (Some(names), Some(name)) => names.extend(["; ", name]),
            _ => dots.push(monster),
        }
    }
    dots
}

pub fn figure() -> Figure {
    let monsters: Vec<_> = monsters().collect();
    let medians = TIERS.map(|(from, to)| {
        let of_tier = monsters
            .iter()
            .filter(|monster| (from..=to).contains(&monster.x));
        let cvs = sorted(of_tier.map(|monster| monster.y).collect(), f64::total_cmp);
        Unit::Fixed(2).show(cvs.get(cvs.len() / 2).copied().unwrap_or(f64::NAN))
    });
    let [first, second, third, fourth] = medians;
    let sentence = format!(
        "Stronger monsters roll more dice, so their damage swings less: the median CV is {first} at \
         CR 1–4, {second} at 5–10, {third} at 11–16 and {fourth} above. Each dot is a monster of \
         SRD 5.1 making its best at-will attacks on a character whose level is its CR."
    );
    let plot = Xy::new(
        Axis::new("Challenge rating", Unit::Ratio),
        Axis::new("CV of damage per round", Unit::Fixed(2)),
        vec![Series::new(
            "Monsters",
            Mark::Dots,
            Style::FOES,
            merged(monsters),
        )],
    );
    Figure::new(
        "cv-by-cr",
        "How much real monsters’ damage swings",
        sentence,
        plot,
    )
    .wide()
}
