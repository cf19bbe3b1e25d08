//! `tiers`: how the risk of one fight changes from level 1 to level 20.

mod monsters;

use super::odds::inputs::{CV, CV_HELP, TIER_CVS, read_bands, read_encounter};
use super::odds::plots::{
    chance_axis, difficulty_axis, felt_plot, loss_by_difficulty, sweep, zones,
};
use super::odds::words;
use crate::chart::{Axis, Bar, Emphasis, Mark, Series, Style, Xy};
use crate::compute::bands::Bands;
use crate::compute::race::{Encounter, Race};
use crate::form::{GroupStyle, Inputs, List, Number, Param};
use crate::jobs::{Opened, View};
use crate::report::format::{how_often, listed};
use crate::report::{Block, Figure, Quantity, Report, Stat, Unit};

pub static VIEW: View = View {
    id: "tiers",
    open,
    act: None,
};

const TIERS: [&str; 4] = [
    "Tier 1 (levels 1–4)",
    "Tier 2 (levels 5–10)",
    "Tier 3 (levels 11–16)",
    "Tier 4 (levels 17–20)",
];

const RISK: Param<Number> = Param {
    key: "risk",
    label: "Risk to aim for",
    help: "The chance of losing that you are willing to set the party: 0.05 is 1 fight in 20.",
    kind: Number {
        min: 1e-6,
        max: 0.999,
        slider: Some((0.01, 0.5, 0.01)),
    },
    default: 0.05,
};

fn open(inputs: &mut Inputs) -> Option<Opened> {
    inputs.presets(&[
        ("Hard fight", "diff=0.575"),
        ("Long boss fight", "diff=0.85&rounds=6"),
        ("1 in 100 risk", "risk=0.01"),
    ]);
    let encounter = read_encounter(inputs);
    let risk = inputs.read(&RISK);
    let cv = Param {
        key: "cv",
        label: "CV of each tier",
        help: CV_HELP,
        kind: List {
            of: CV,
            least: 4,
            most: 4,
        },
        default: TIER_CVS.into(),
    };
    let cvs = inputs.group("How much damage swings (CV)", GroupStyle::Open, |inputs| {
        inputs.read_parts(&cv, &TIERS)
    });
    let bands = read_bands(inputs)?;
    let race = |&cv: &f64| {
        Race::new(Encounter {
            party_cv: cv,
            foe_cv: cv,
            ..encounter
        })
        .ok()
    };
    let races: Vec<_> = cvs.iter().map(race).collect::<Option<_>>()?;
    let tiers = Tiers {
        races: races.try_into().ok()?,
        bands,
        risk,
    };
    Some(Opened::exact(move || tiers.report()))
}

/// The same fight in each tier.
struct Tiers {
    races: [Race; 4],
    bands: Bands,
    risk: f64,
}

impl Tiers {
    fn report(&self) -> Report {
        let [first, .., last] = &self.races;
        let difficulties = self
            .races
            .each_ref()
            .map(|race| race.difficulty_for(self.risk));
        let unit = self.unit_for(difficulties);
        Report {
            question: format!(
                "{}, by tier",
                words::question(first.encounter(), &self.bands)
            ),
            answer: format!(
                "The party loses {} in tier 1, and {} in tier 4.",
                how_often(first.loss(), "fight", "fights"),
                how_often(last.loss(), "fight", "fights"),
            ),
            basis: words::BASIS.into(),
            assumptions: format!(
                "{} The tiers’ CVs are {}.",
                words::assumptions(first.encounter(), &self.bands),
                self.each(|race| race.encounter().party_cv.to_string()),
            ),
            headline: self.stats("loss", "loses", Unit::Chance, Race::loss),
            blocks: vec![
                self.loss_by_difficulty().into(),
                self.felt().into(),
                Block::Heading(format!(
                    "How hard to make it for a risk of {}",
                    Unit::Rate.show(self.risk)
                )),
                Block::Stats(self.stats("diff_for_risk", "difficulty", unit, |race| {
                    race.difficulty_for(self.risk)
                })),
                self.difficulty_by_risk(difficulties, unit).into(),
                monsters::figure().into(),
                words::method(),
            ],
            asked: None,
            warning: None,
        }
    }

    /// Enough decimals that each difficulty, typed in as shown, gives the risk back.
    fn unit_for(&self, difficulties: [f64; 4]) -> Unit {
        const MOST_DECIMALS: u8 = 6;
        let slack = 0.005 * self.risk.min(1.0 - self.risk);
        let holds = |decimals: &u8| {
            let scale = 10f64.powi((*decimals).into());
            self.races.iter().zip(difficulties).all(|(race, exact)| {
                let loss_at = |difficulty| {
                    race.with_foes(difficulty, race.encounter().foe_cv)
                        .map(|race| race.loss())
                };
                match (loss_at(exact), loss_at((exact * scale).round() / scale)) {
                    (Ok(wanted), Ok(shown)) => (shown - wanted).abs() <= slack,
                    _ => true,
                }
            })
        };
        Unit::Fixed((2..MOST_DECIMALS).find(holds).unwrap_or(MOST_DECIMALS))
    }

    fn stats(
        &self,
        name: &str,
        label: &str,
        unit: Unit,
        value: impl Fn(&Race) -> f64,
    ) -> Vec<Stat> {
        let stat = |(tier, race)| {
            Quantity::exact(value(race), unit)
                .named(format!("{name}_{tier}"))
                .labelled(format!("Tier {tier} {label}"))
        };
        (1..).zip(&self.races).map(stat).collect()
    }

    fn lines(&self, points: impl Fn(&Race) -> Vec<(f64, f64)>) -> Vec<Series> {
        let line =
            |(index, (name, race))| Series::new(name, Mark::Line, Style::nth(index), points(race));
        TIERS
            .into_iter()
            .zip(&self.races)
            .enumerate()
            .map(line)
            .collect()
    }

    /// "a, b, c and d".
    fn each(&self, text: impl Fn(&Race) -> String) -> String {
        listed(self.races.iter().map(text))
    }

    fn loss_by_difficulty(&self) -> Figure {
        let difficulty = self.races[0].encounter().difficulty;
        let plot = Xy::new(
            difficulty_axis(),
            chance_axis("Chance of losing"),
            self.lines(loss_by_difficulty),
        );
        let plot = Xy {
            zones: zones(&self.bands),
            ..plot
        }
        .marked_at(difficulty);
        let plot = plot.with_guide(self.risk, format!("{} risk", Unit::Rate.show(self.risk)));
        let sentence = format!(
            "At difficulty {difficulty}, tiers 1 to 4 lose {} of their fights.",
            self.each(|race| Unit::Chance.show(race.loss()))
        );
        Figure::new(
            "loss-by-tier",
            "The chance of losing in each tier",
            sentence,
            plot,
        )
        .wide()
    }

    fn felt(&self) -> Figure {
        let felt = |race: &Race| race.party_damage().felt(&self.bands);
        let bars = (1..)
            .zip(&self.races)
            .map(|(tier, race)| Bar::exact(format!("Tier {tier}"), &felt(race), Emphasis::Normal));
        let surprise = |race: &Race| {
            let [trivial, easy, medium, hard, deadly, tpk] = felt(race);
            let (mild, harsh) = (trivial + easy + medium, hard + deadly + tpk);
            // The larger sum may round to certainty, where the smaller shows that it is not.
            let mild = if mild < harsh { mild } else { 1.0 - harsh };
            let [mild, tpk] = [mild, tpk].map(|chance| Unit::Chance.show(chance));
            format!("Medium or easier {mild} of the time, and a TPK {tpk}")
        };
        let [first, .., last] = &self.races;
        let sentence = format!(
            "In tier 1 it is {}. In tier 4 it is {}.",
            surprise(first),
            surprise(last)
        );
        Figure::new(
            "felt-by-tier",
            "How the same fight feels in each tier",
            sentence,
            felt_plot("Tier", bars.collect()),
        )
        .wide()
    }

    fn difficulty_by_risk(&self, difficulties: [f64; 4], unit: Unit) -> Figure {
        let risks: Vec<_> = sweep(&self.races[0], 0.5, self.risk)
            .into_iter()
            .filter(|&risk| risk > 0.0 && risk < 1.0)
            .collect();
        let series = self.lines(|race| {
            risks
                .iter()
                .map(|&risk| (risk, race.difficulty_for(risk)))
                .collect()
        });
        let plot = Xy::new(
            Axis::new("Chance of losing", Unit::Rate),
            difficulty_axis(),
            series,
        );
        let risk = Unit::Rate.show(self.risk);
        let [reached, missed] = [true, false].map(|is_finite| {
            let tiers = (1..)
                .zip(difficulties)
                .filter(move |(_, it)| it.is_finite() == is_finite);
            tiers.collect::<Vec<(u8, f64)>>()
        });
        let tiers = |tiers: &[(u8, f64)]| match tiers {
            [_, _, _, _] => "tiers 1 to 4".into(),
            [(tier, _)] => format!("tier {tier}"),
            _ => format!(
                "tiers {}",
                listed(tiers.iter().map(|(tier, _)| tier.to_string()))
            ),
        };
        let mut sentences = Vec::new();
        if !reached.is_empty() {
            let difficulties = listed(reached.iter().map(|&(_, difficulty)| unit.show(difficulty)));
            sentences.push(format!(
                "In {}, the risk reaches {risk} at difficulty {difficulties}.",
                tiers(&reached)
            ));
        }
        if !missed.is_empty() {
            sentences.push(format!(
                "In {}, no difficulty gives a risk of {risk}: the party wins too often before the foes act.",
                tiers(&missed)
            ));
        }
        let sentence = sentences.join(" ");
        Figure::new(
            "difficulty-for-risk",
            "The difficulty that gives each risk",
            sentence,
            plot.marked_at(self.risk),
        )
        .wide()
    }
}
