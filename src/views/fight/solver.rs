//! How many of one foe the party can take.

use super::curves::{self, plot};
use super::embed::BY_COUNT;
use super::probe::{Goal, Variant};
use super::study::Fights;
use super::words;
use crate::chart::Axis;
use crate::compute::estimate::Estimate;
use crate::compute::fight::MAX_CREATURES;
use crate::report::{Block, Figure, Quantity, Unit};

/// The count stops rising once a wipe is this likely.
const HOPELESS: f64 = 0.95;
/// How many new counts are tried in a wave.
const RUNGS_A_WAVE: usize = 6;
const TOO_CLOSE: &str = ": it is too close to call";

/// What the curve still needs, each point to within `margin`.
pub fn goals(study: &Fights, margin: f64) -> Vec<(Variant, Goal)> {
    let Some(curve) = CountCurve::new(study) else {
        return Vec::new();
    };
    let to = |goal: Goal| move |count| (Variant::Count(count), goal);
    let rungs = curve.rungs().into_iter().map(to(Goal::Wipe(margin)));
    let deciding = curve
        .undecided()
        .into_iter()
        .map(to(Goal::SideOf(curve.risk)));
    let other =
        (curve.answer()).map(|count| (Variant::OtherCount(count), curves::telling(curve.risk)));
    rungs.chain(deciding).chain(other).collect()
}

struct CountCurve {
    points: Vec<(u32, Estimate)>,
    risk: f64,
    /// The most that fit in the fight.
    limit: u32,
}

impl CountCurve {
    fn new(study: &Fights) -> Option<Self> {
        let setup = &study.setup;
        let line = &setup.foes[setup
            .asked
            .solve
            .filter(|_| setup.seen.includes(BY_COUNT))?];
        let present = setup
            .party
            .iter()
            .chain(setup.foes.iter().filter(|other| other.fight == line.fight));
        let point = |count| Some((count, study.probe(Variant::Count(count))?.wipe()));
        Some(Self {
            points: study.counts().into_iter().filter_map(point).collect(),
            risk: setup.risk,
            limit: MAX_CREATURES + line.group.count
                - present.map(|line| line.group.count).sum::<u32>(),
        })
    }

    fn hopeless(&self) -> Option<u32> {
        let point = self
            .points
            .iter()
            .find(|(_, wipe)| wipe.value >= HOPELESS && wipe.value > self.risk);
        point.map(|&(count, _)| count)
    }

    /// The counts to draw: every one at first and then ever fewer, a few more each wave.
    fn rungs(&self) -> Vec<u32> {
        let top = self.hopeless().unwrap_or(self.limit);
        let ladder = std::iter::successors(Some(1), |&count| {
            (count < top).then(|| top.min(count + 1 + count / 8))
        });
        let mut new = 0;
        let within_reach = |count: &u32| {
            new += usize::from(self.points.iter().all(|(tried, _)| tried != count));
            new <= RUNGS_A_WAVE
        };
        ladder.take_while(within_reach).collect()
    }

    /// The last count tried before the risk is first passed, and the one that passes it.
    fn bracket(&self) -> (u32, Option<u32>) {
        let safe = self
            .points
            .iter()
            .take_while(|(_, wipe)| wipe.value <= self.risk)
            .count();
        let count = |index: usize| self.points.get(index).map(|&(count, _)| count);
        (
            safe.checked_sub(1).and_then(count).unwrap_or(0),
            count(safe),
        )
    }

    /// The counts that decide the answer: the middle of the bracket, and at last both its ends.
    fn undecided(&self) -> Vec<u32> {
        match self.bracket() {
            (safe, None) => Vec::from_iter((safe == self.limit).then_some(safe)),
            (safe, Some(over)) if over - safe > 1 => vec![safe.midpoint(over)],
            (safe, Some(over)) => {
                // A near tie brings in the next count, to bound the doubt.
                let tie = |count| u32::from(self.wipe(count).is_some_and(|it| self.is_tie(it)));
                ((safe - tie(safe)).max(1)..=(over + tie(over)).min(self.limit)).collect()
            }
        }
    }

    fn wipe(&self, count: u32) -> Option<Estimate> {
        let point = self.points.iter().find(|(tried, _)| *tried == count);
        point.map(|&(_, wipe)| wipe)
    }

    fn is_tie(&self, wipe: Estimate) -> bool {
        wipe.low <= self.risk && self.risk < wipe.high
    }

    /// The most within the risk, once the search has closed in on a number above 0.
    fn answer(&self) -> Option<u32> {
        let (safe, over) = self.bracket();
        (safe > 0 && over.unwrap_or(self.limit + 1) == safe + 1).then_some(safe)
    }

    /// The most that are clearly within the risk, and the most that are not clearly past it.
    fn doubt(&self) -> (u32, u32) {
        let (safe, _) = self.bracket();
        let clear = self.points.iter().filter(|(_, wipe)| !self.is_tie(*wipe));
        let (within, past): (Vec<_>, Vec<_>) = clear.partition(|(_, wipe)| wipe.value <= self.risk);
        let [within, past] = [within, past].map(|all| all.into_iter().map(|&(count, _)| count));
        (
            within.filter(|&count| count <= safe).max().unwrap_or(0),
            past.min().map_or(self.limit, |count| count - 1),
        )
    }

    fn sentence(&self, name: &str) -> String {
        let risk = Unit::Rate.show(self.risk);
        let at = |count| self.wipe(count).map_or(String::new(), words::chance);
        let take = |count: String| {
            format!("The party can take {count} × {name} within a {risk} risk of a wipe")
        };
        let (count, caution) = match self.doubt() {
            (least, most) if least == most => (least.to_string(), ""),
            (least, most) if least + 1 == most => (format!("{least} or {most}"), TOO_CLOSE),
            (least, most) => (format!("{least} to {most}"), TOO_CLOSE),
        };
        match self.bracket() {
            (0, Some(over)) if caution.is_empty() => format!(
                "The risk of a wipe is past {risk} with just {over} × {name}: it is {}.",
                at(over)
            ),
            (0, Some(over)) => format!(
                "{}{caution}. The risk is {} with {over}.",
                take(count),
                at(over)
            ),
            (safe, Some(over)) => format!(
                "{}{caution}. The risk is {} with {safe}, and {} with {over}.",
                take(count),
                at(safe),
                at(over)
            ),
            (safe, None) if safe == self.limit => {
                format!("{}, and a fight holds no more.", take(count))
            }
            (safe, None) => format!("{}.", take(format!("at least {safe}"))),
        }
    }
}

/// A sentence on the same number under the other targeting rule, if that is past the risk.
fn overturned(study: &Fights, curve: &CountCurve) -> Option<String> {
    let count = curve.answer()?;
    let wipe = study.probe(Variant::OtherCount(count))?.wipe();
    (wipe.low > curve.risk).then(|| {
        format!(
            " If foes attack {}, it is {} with {count}.",
            words::target(study.setup.rules.foes_target.other()),
            words::chance(wipe)
        )
    })
}

pub fn by_count(study: &Fights) -> Vec<Block> {
    let (Some(curve), Some(line)) = (CountCurve::new(study), study.setup.asked.solve) else {
        return Vec::new();
    };
    let group = &study.setup.foes[line].group;
    let (name, risk) = (&group.block.name, Unit::Rate.show(curve.risk));
    let sentence = curve.sentence(name) + &overturned(study, &curve).unwrap_or_default();
    let last = curve.hopeless().unwrap_or(curve.limit).max(group.count);
    let points = curve
        .points
        .iter()
        .filter(|(count, _)| *count <= last)
        .map(|&(count, wipe)| (count.into(), wipe));
    let plot = plot(
        Axis::new(format!("{name}: how many"), Unit::Whole),
        points,
        group.count.into(),
        curve.risk,
    );
    let (low, high) = curve.doubt();
    let most = Estimate {
        value: curve.bracket().0.into(),
        low: low.into(),
        high: high.into(),
    };
    let most = Quantity::estimate(most, Unit::Whole).named("max_count");
    let figure = Figure::new(BY_COUNT, "The risk, by the number of foes", sentence, plot);
    vec![
        Block::Stats(vec![
            most.labelled(format!("{name}: the most within a {risk} risk")),
        ]),
        figure.wide().into(),
    ]
}
