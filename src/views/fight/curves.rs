//! The chance of a wipe against the party's level.

use std::ops::RangeInclusive;

use super::embed::BY_LEVEL;
use super::level;
use super::probe::{Goal, SIDE_EFFORT, Variant};
use super::setup::Setup;
use super::study::Fights;
use crate::chart::{Axis, Mark, Series, Style, Xy};
use crate::compute::estimate::Estimate;
use crate::compute::fight::MAX_LEVEL;
use crate::report::{Block, Figure, Unit};

/// Enough trials for a sentence to set a chance against `risk`.
pub fn telling(risk: f64) -> Goal {
    const WIPES_AT_THE_RISK: f64 = 50.0;
    Goal::Sample {
        trials: ((WIPES_AT_THE_RISK / risk) as u64).max(1_000),
        effort: SIDE_EFFORT,
    }
}

/// What the curve still needs: each point to within `margin`, and more where it meets the risk.
pub fn goals(study: &Fights, margin: f64) -> Vec<(Variant, Goal)> {
    let Some(shifts) = level_shifts(&study.setup) else {
        return Vec::new();
    };
    let (points, risk) = (points(study, &shifts), study.setup.risk);
    let first = (safe(&points, risk).first()).filter(|_| points.len() == shifts.clone().count());
    let goals = shifts.flat_map(|shift| {
        let is_deciding = first.is_some_and(|(first, _)| first.abs_diff(shift) <= 1);
        let goals = [Some(Goal::Wipe(margin)), is_deciding.then(|| telling(risk))];
        goals
            .into_iter()
            .flatten()
            .map(move |goal| (Variant::Levels(shift), goal))
    });
    goals.collect()
}

fn points(study: &Fights, shifts: &RangeInclusive<i32>) -> Vec<(i32, Estimate)> {
    let point = |shift| Some((shift, study.probe(Variant::Levels(shift))?.wipe()));
    shifts.clone().filter_map(point).collect()
}

/// The highest levels, as far down as they stay within the risk.
fn safe(points: &[(i32, Estimate)], risk: f64) -> &[(i32, Estimate)] {
    let last_past = points.iter().rposition(|(_, wipe)| wipe.value > risk);
    &points[last_past.map_or(0, |index| index + 1)..]
}

/// The shifts that keep every character within the levels, if the curve is seen and all can be
/// rebuilt at another.
fn level_shifts(setup: &Setup) -> Option<RangeInclusive<i32>> {
    if !setup.seen.includes(BY_LEVEL) {
        return None;
    }
    let levels: Vec<u32> = setup
        .party
        .iter()
        .map(|line| line.level())
        .collect::<Option<_>>()?;
    Some(1 - *levels.iter().min()? as i32..=(MAX_LEVEL - levels.iter().max()?) as i32)
}

pub fn plot(
    x: Axis,
    points: impl IntoIterator<Item = (f64, Estimate)>,
    current: f64,
    risk: f64,
) -> Xy {
    let series = Series::new("Wipe", Mark::Dotted, Style::FOES, points);
    Xy::new(
        x,
        Axis::new("Chance of a wipe", Unit::Chance).between(0.0, 1.0),
        vec![series],
    )
    .marked_at(current)
    .with_guide(risk, format!("{} risk", Unit::Rate.show(risk)))
}

/// The chart, or why there is none.
pub fn by_level(study: &Fights) -> Option<Block> {
    let setup = &study.setup;
    let Some(shifts) = level_shifts(setup) else {
        let causes: Vec<_> = level::exceptions(&setup.party)
            .into_iter()
            .flatten()
            .collect();
        let text = format!("There is no chart of other levels. {}", causes.join(" "));
        return (!causes.is_empty()).then_some(Block::Text(text));
    };
    let (lowest, points) = (1 - shifts.start(), points(study, &shifts));
    let risk = Unit::Rate.show(setup.risk);
    let sentence = match safe(&points, setup.risk) {
        [] => format!("The risk of a wipe is past {risk} even at the highest level."),
        safe if safe.iter().all(|(_, wipe)| wipe.high > setup.risk) => {
            format!("Too few trials were run to say where the risk of a wipe is within {risk}.")
        }
        [(shift, _), ..] => {
            format!(
                "The risk of a wipe is within {risk} from about level {}.",
                lowest + shift
            )
        }
    };
    let is_mixed = shifts.count() < MAX_LEVEL as usize;
    let x = Axis::new(
        if is_mixed {
            "Lowest level in the party"
        } else {
            "Party level"
        },
        Unit::Whole,
    );
    let title = format!("The same {} at other levels", setup.trial().0);
    let points = (points.into_iter()).map(|(shift, wipe)| ((lowest + shift).into(), wipe));
    let plot = plot(x, points, lowest.into(), setup.risk);
    Some(Figure::new(BY_LEVEL, title, sentence, plot).into())
}
