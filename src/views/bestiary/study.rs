//! The work of rating a list: one batch a row, sent again if it is not enough.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::census::{Census, Planning};
use super::table::{Layout, Plan, Rated};
use crate::compute::ehd::planning::{Effort, level_for};
use crate::compute::ehd::{Precision, Question, Survey, Trial};
use crate::jobs::Study;
use crate::report::{Report, Row};
use crate::views::old_school::party;

/// Enough for nearly every row, at about 20 ms.
const BATCH_WORK: u64 = 2_000_000;
/// Keeps the page's share of a very long list in small pieces.
const WAVE_ROWS: usize = 500;

/// A finished row. A worker writes it out, so that the page has only to copy it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Finished {
    pub ehd: f64,
    pub fights: u64,
    /// For an even fight and for the risk, over the levels that are planned for.
    pub mean_counts: Option<[f64; 2]>,
    pub row: Row,
    /// Its line of the ratings file.
    pub line: String,
    /// Names in its Special cell that may be misspelt.
    pub unknown: Vec<String>,
    /// What its fights had to leave out.
    pub omissions: Vec<String>,
}

/// A row, and its surveys if they are under way.
type Batch = (usize, Option<Vec<Survey>>);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Outcome {
    Unfinished(Vec<Survey>),
    Finished(Finished),
}

pub struct Ratings {
    pub census: Census,
    pub layout: Layout,
    /// In the order of [`Census::entries`].
    pub rows: Vec<Option<Finished>>,
    finished: usize,
    waiting: VecDeque<Batch>,
}

impl Ratings {
    pub fn new(census: Census) -> Self {
        let rows = census.entries().count();
        Self {
            layout: Layout::of(&census),
            census,
            rows: vec![None; rows],
            finished: 0,
            waiting: (0..rows).map(|row| (row, None)).collect(),
        }
    }

    /// The rating first, then any that planning needs.
    fn surveys(&self) -> Vec<Survey> {
        let Census {
            rules,
            seed,
            planning,
            ..
        } = &self.census;
        let survey = |question| Survey::new(question, rules, Precision::QUICK, *seed);
        let mut surveys = vec![survey(Question::EquatedFighters)];
        if let Some(Planning { party, level }) = *planning {
            let asked = |question| level.into_iter().fold(survey(question), Survey::at_level);
            surveys.extend(party.questions().map(asked));
        }
        surveys
    }

    /// Nothing unless every survey is finished.
    fn conclude(&self, trial: &Trial, surveys: &[Survey]) -> Option<Rated> {
        let Census {
            rules,
            seed,
            planning,
            ..
        } = &self.census;
        let rating =
            (surveys[0].rating(rules)).filter(|_| surveys.iter().all(Survey::is_finished))?;
        let plan = planning.map(|Planning { party, level }| {
            let level = level.unwrap_or(level_for(rating.ehd()));
            let [even, safe] = [1, 2].map(|at| surveys[at].crossings().unwrap_or_default());
            Plan {
                counts: even
                    .iter()
                    .zip(&safe)
                    .map(|(even, safe)| party::counts([even, safe]))
                    .collect(),
                matching: trial.matching_level(party.size, Effort::QUICK, *seed),
                balanced: trial.balanced(rating.ehd(), party.size, level, Effort::QUICK, *seed),
            }
        });
        Some(Rated { rating, plan })
    }
}

impl Study for Ratings {
    type Batch = Batch;
    type Outcome = Outcome;

    fn next_wave(&mut self) -> Vec<Batch> {
        self.waiting
            .drain(..self.waiting.len().min(WAVE_ROWS))
            .collect()
    }

    fn run(&self, (row, surveys): &Batch) -> Outcome {
        let census = &self.census;
        let (home, entry) = census.entry(*row);
        let setting = home.setting(&entry.monster, census.rules);
        let trial = Trial::new(&entry.monster, &setting);
        let mut surveys = surveys.clone().unwrap_or_else(|| self.surveys());
        let mut work = BATCH_WORK;
        for survey in &mut surveys {
            work = work.saturating_sub(trial.advance(survey, work));
        }
        let Some(rated) = self.conclude(&trial, &surveys) else {
            return Outcome::Unfinished(surveys);
        };
        let omissions = setting.omissions(&entry.monster);
        let mut finished = Finished {
            ehd: rated.rating.ehd(),
            fights: rated.rating.fights,
            mean_counts: rated.plan.as_ref().map(Plan::mean_counts),
            unknown: entry.monster.specials.unknown().map(String::from).collect(),
            omissions: omissions.iter().map(ToString::to_string).collect(),
            ..Finished::default()
        };
        if census.has_table {
            let link = census.own_page(home, &entry.monster);
            finished.row = self.layout.page_row(home, entry, &rated, link);
            finished.line = self.layout.file_line(home, entry, &rated);
        }
        Outcome::Finished(finished)
    }

    fn absorb(&mut self, (row, _): Batch, outcome: Outcome) {
        match outcome {
            Outcome::Unfinished(surveys) => self.waiting.push_front((row, Some(surveys))),
            Outcome::Finished(finished) => {
                self.rows[row] = Some(finished);
                self.finished += 1;
            }
        }
    }

    fn progress(&self) -> f64 {
        self.finished as f64 / self.rows.len().max(1) as f64
    }

    fn report(&self) -> Report {
        super::report::report(self)
    }
}
