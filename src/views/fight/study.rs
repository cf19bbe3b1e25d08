//! The work behind the page: the fight as given, and then its variants.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::embed::{DAY_RISK, FELT};
use super::gaps::Gaps;
use super::probe::{BATCH_EFFORT, Goal, Probe, SIDE_EFFORT, Trials, Variant};
use super::round::{self, Round};
use super::setup::Setup;
use super::{curves, report, solver};
use crate::compute::fight::{Day, Stories, Tally};
use crate::compute::random::Random;
use crate::jobs::Study;
use crate::report::{Block, Report};

/// The stories are picked from this many trials, if they are cheap.
const STORY_SAMPLE: u64 = 200;
/// With fewer, lucky and unlucky would mean nothing.
const FEWEST_FOR_STORIES: u64 = 10;
/// Apart from every variant's path.
const STORY_PATH: [u64; 1] = [u64::MAX];
const PACE_SAMPLE: u64 = 1_000;
/// Enough for one point either way, at any chance.
const OTHER_SAMPLE: u64 = 10_000;

#[derive(Serialize, Deserialize)]
pub enum Batch {
    Trials(Trials),
    Stories { sample: u64 },
    Round { sample: u64 },
    Review,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Tallies(Vec<Tally>),
    Stories(Option<Stories>),
    Round(Round),
    Review(Vec<Block>),
}

pub struct Fights {
    pub setup: Setup,
    probes: BTreeMap<Variant, Probe>,
    pub stories: Option<Stories>,
    pub round: Round,
    pub review: Vec<Block>,
    waves: u32,
    /// Worked out for the first report.
    gaps: OnceCell<Gaps>,
    /// Built where the batches run, and kept because most of them need it.
    as_given: OnceCell<Option<Day>>,
}

impl Fights {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            probes: BTreeMap::new(),
            stories: None,
            round: None,
            review: Vec::new(),
            waves: 0,
            gaps: OnceCell::new(),
            as_given: OnceCell::new(),
        }
    }

    pub fn gaps(&self) -> &Gaps {
        self.gaps
            .get_or_init(|| Gaps::new(&self.setup.party, &self.setup.foes))
    }

    /// A variant that has been sampled.
    pub fn probe(&self, variant: Variant) -> Option<&Probe> {
        self.probes
            .get(&self.same_as(variant))
            .filter(|probe| probe.trials() > 0)
    }

    /// The counts tried so far, in rising order.
    pub fn counts(&self) -> Vec<u32> {
        let tried = self.probes.keys().filter_map(|variant| match variant {
            Variant::Count(count) => Some(*count),
            Variant::AsGiven => Some(self.setup.foes[self.setup.asked.solve?].group.count),
            _ => None,
        });
        let mut counts: Vec<u32> = tried.collect();
        counts.sort_unstable();
        counts
    }

    /// A curve passes through the main answer, and does not sample it again.
    fn same_as(&self, variant: Variant) -> Variant {
        match (variant, self.setup.asked.solve) {
            (Variant::Levels(0), _) => Variant::AsGiven,
            (Variant::Count(count), Some(line)) if count == self.setup.foes[line].group.count => {
                Variant::AsGiven
            }
            _ => variant,
        }
    }

    fn margin(&self) -> f64 {
        if self.setup.is_day() { 0.01 } else { 0.005 }
    }

    fn main_goal(&self) -> Goal {
        self.setup
            .fights
            .map_or(Goal::Settled(self.margin()), Goal::Exactly)
    }

    /// How many trials each variant needs, as far as can be told yet.
    fn totals(&self) -> BTreeMap<Variant, u64> {
        let mut goals = Vec::new();
        if self.setup.seen.includes(FELT) || self.setup.seen.includes(DAY_RISK) {
            let main = self.probe(Variant::AsGiven).map_or(0, Probe::spent);
            let (trials, effort) = (OTHER_SAMPLE, SIDE_EFFORT.max(main / 4));
            goals.push((Variant::OtherTargeting, Goal::Sample { trials, effort }));
        }
        // The first wave is kept short, so that a first answer comes at once.
        if self.waves > 0 {
            goals.extend(curves::goals(self, 6.0 * self.margin()));
            goals.extend(solver::goals(self, 6.0 * self.margin()));
        }
        goals.retain(|&(variant, _)| self.same_as(variant) != Variant::AsGiven);
        goals.push((Variant::AsGiven, self.main_goal()));
        let mut totals = BTreeMap::new();
        for (variant, goal) in goals {
            let needed = self
                .probes
                .get(&variant)
                .unwrap_or(&Probe::default())
                .needed(goal);
            let total = totals.entry(variant).or_insert(0);
            *total = needed
                .min(self.setup.fights.unwrap_or(u64::MAX))
                .max(*total);
        }
        totals
    }

    fn day(&self, variant: Variant) -> Option<Day> {
        let (mut party, mut foes, mut rules) = (
            self.setup.party(),
            self.setup.foes.clone(),
            self.setup.rules,
        );
        match variant {
            Variant::AsGiven => {}
            Variant::OtherTargeting => rules.foes_target = rules.foes_target.other(),
            Variant::Count(count) => foes[self.setup.asked.solve?].group.count = count,
            Variant::OtherCount(count) => {
                rules.foes_target = rules.foes_target.other();
                foes[self.setup.asked.solve?].group.count = count;
            }
            Variant::Levels(shift) => {
                let shifted = self
                    .setup
                    .party
                    .iter()
                    .map(|line| line.at_level(line.level()?.checked_add_signed(shift)?));
                party = shifted.collect::<Option<_>>()?;
            }
        }
        Day::new(&party, &self.setup.stages_of(&foes), &rules).ok()
    }

    fn as_given(&self) -> Option<&Day> {
        self.as_given
            .get_or_init(|| self.day(Variant::AsGiven))
            .as_ref()
    }

    fn sample(&self, trials: &Trials) -> Option<Vec<Tally>> {
        let [kind, value] = trials.variant.path();
        let random = &mut Random::new(self.setup.seed, &[kind, value, trials.index]);
        let day = match trials.variant {
            Variant::AsGiven => self.as_given()?,
            variant => &self.day(variant)?,
        };
        Some(day.simulate_within(trials.count, trials.effort, random))
    }
}

impl Study for Fights {
    type Batch = Batch;
    type Outcome = Outcome;

    fn next_wave(&mut self) -> Vec<Batch> {
        let mut wave = Vec::new();
        if self.waves == 0 && self.setup.review.is_some() {
            wave.push(Batch::Review);
        }
        for (variant, total) in self.totals() {
            let probe = self.probes.entry(variant).or_default();
            // A variant that was asked for and gave nothing cannot be set up.
            if !probe.is_barren() {
                wave.extend(probe.plan(variant, total).into_iter().map(Batch::Trials));
            }
        }
        if self.waves == 1 && self.setup.seen.is_page() {
            let affordable = self
                .probe(Variant::AsGiven)
                .map_or(0, |main| main.trials_within(4 * BATCH_EFFORT));
            wave.push(Batch::Round {
                sample: (affordable / 4).clamp(1, PACE_SAMPLE),
            });
            if affordable >= FEWEST_FOR_STORIES {
                wave.push(Batch::Stories {
                    sample: affordable.min(STORY_SAMPLE),
                });
            }
        }
        self.waves += 1;
        wave
    }

    fn run(&self, batch: &Batch) -> Outcome {
        match batch {
            Batch::Trials(trials) => Outcome::Tallies(self.sample(trials).unwrap_or_default()),
            Batch::Stories { sample } => {
                Outcome::Stories(self.as_given().map(|day| {
                    day.stories(*sample, &mut Random::new(self.setup.seed, &STORY_PATH))
                }))
            }
            Batch::Round { sample } => Outcome::Round(round::work_out(&self.setup, *sample)),
            Batch::Review => {
                let review = self.setup.review.iter();
                Outcome::Review(review.flat_map(|it| it.blocks(&self.setup.link)).collect())
            }
        }
    }

    fn absorb(&mut self, batch: Batch, outcome: Outcome) {
        match (batch, outcome) {
            (Batch::Trials(trials), Outcome::Tallies(tallies)) => self
                .probes
                .entry(trials.variant)
                .or_default()
                .absorb(&tallies),
            (_, Outcome::Stories(stories)) => self.stories = stories,
            (_, Outcome::Round(round)) => self.round = round,
            (_, Outcome::Review(review)) => self.review = review,
            (_, Outcome::Tallies(_)) => {}
        }
    }

    fn progress(&self) -> f64 {
        let done = |variant: &Variant| self.probes.get(variant).map_or(0, Probe::trials);
        let totals = self.totals();
        let needed: u64 = totals
            .iter()
            .map(|(variant, &total)| total.max(done(variant)))
            .sum();
        totals.keys().map(done).sum::<u64>() as f64 / needed.max(1) as f64
    }

    fn report(&self) -> Report {
        report::report(self).unwrap_or_default()
    }
}
