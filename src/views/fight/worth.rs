//! "What is it really worth?": one foe against baseline characters of every level.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::embed::{WORTH, WORTH_PEERS};
use super::gaps::Gaps;
use super::questions;
use super::setup::Setup;
use crate::chart::{Plot, Style};
use crate::compute::even_fight::{AtCeiling, Crossing, Precision, Rating, Search};
use crate::compute::fight::{
    Appraisal, Challenge, MAX_LEVEL, Rank, Rules, StatBlock, WORTH_CEILING,
};
use crate::form::{Action, Button};
use crate::import::fifth::Entry;
use crate::import::fifth::measures::{PROFILE_LEVELS, Profile, median_challenge};
use crate::jobs::Study;
use crate::report::format::simulated;
use crate::report::{Block, Cell, Figure, Quantity, Report, Table, Unit};
use crate::views::levels::{Curves, Terms};

/// A few milliseconds of fights.
const BATCH_WORK: u64 = 500_000;
/// A monster that matches this many times as many characters as another is plainly the stronger.
const PLAINLY_MORE: f64 = 1.1;
/// Where in a profile the levels of the table of look-alikes stand.
const TABLED: [usize; 3] = [0, 2, 5];

const TERMS: Terms = Terms {
    ratio_title: "Characters that it matches at each level",
    ratio_axis: "Characters in an even fight",
    worth_title: "What it is worth in character levels",
    worth_axis: "Characters × level",
    level_axis: "Character level",
};

pub struct Worth {
    setup: Setup,
    line: usize,
    /// By level.
    searches: BTreeMap<u32, Search>,
}

impl Study for Worth {
    type Batch = (u32, Search);
    type Outcome = Search;

    fn next_wave(&mut self) -> Vec<(u32, Search)> {
        let searches = self.searches.clone().into_iter();
        (searches.filter(|(_, search)| !search.is_finished())).collect()
    }

    fn run(&self, (level, search): &(u32, Search)) -> Search {
        // The bundled monsters were measured under the default rules.
        let appraisal = Appraisal {
            monster: self.monster(),
            rules: &Rules::default(),
            seed: self.setup.seed,
        };
        let mut search = search.clone();
        appraisal.advance(&mut search, *level, BATCH_WORK);
        search
    }

    fn absorb(&mut self, (level, _): (u32, Search), search: Search) {
        self.searches.insert(level, search);
    }

    fn progress(&self) -> f64 {
        let finished = self.searches.values().filter(|search| search.is_finished());
        finished.count() as f64 / self.searches.len() as f64
    }

    fn report(&self) -> Report {
        let back = Action::Go(self.setup.link.clone().without(questions::WORTH));
        let mut report = Report {
            question: format!("What {} is really worth", self.monster().name),
            answer: "Fighting it at every level…".into(),
            blocks: vec![
                questions::fields(),
                Block::Buttons(vec![Button::new("Back to the fight", back)]),
            ],
            ..Report::default()
        };
        let gaps = Gaps::new(&[], &self.setup.foes[self.line..=self.line]);
        report.blocks.extend(gaps.caveats());
        report.blocks.extend(self.unused());
        self.add_rating(&mut report, &gaps);
        gaps.warn(&mut report);
        report
    }
}

impl Worth {
    pub fn new(setup: Setup, line: usize) -> Self {
        let is_needed =
            |level: &u32| !setup.seen.is_only(WORTH_PEERS) || PROFILE_LEVELS.contains(level);
        let search = |level| (level, Appraisal::search(Precision::FINE));
        Self {
            searches: (1..=MAX_LEVEL).filter(is_needed).map(search).collect(),
            setup,
            line,
        }
    }

    fn monster(&self) -> &StatBlock {
        &self.setup.foes[self.line].group.block
    }

    fn printed(&self) -> Option<Challenge> {
        match self.monster().rank {
            Rank::Challenge(rating) => Some(rating),
            _ => None,
        }
    }

    fn unused(&self) -> Option<Block> {
        let text = "The tactics and the number of fights are kept for the fight. This rating does not use them.";
        let usual = Rules {
            edition: self.setup.rules.edition,
            ..Rules::default()
        };
        (self.setup.rules != usual || self.setup.fights.is_some())
            .then(|| Block::Caveat(text.into()))
    }

    /// Adds nothing until every level has a first answer.
    fn add_rating(&self, report: &mut Report, gaps: &Gaps) -> Option<()> {
        let crossing = |(&level, search): (&u32, &Search)| Some((level, search.crossing()?));
        let crossings: BTreeMap<u32, Crossing> =
            self.searches.iter().map(crossing).collect::<Option<_>>()?;
        let profile = Profile(PROFILE_LEVELS.map(|level| crossings[&level].smooth.value));
        let name = &self.monster().name;
        let peers = profile.peers(name, self.setup.rules.edition);
        let (real, answer) = self.verdict(&profile, &peers)?;
        let challenge = |rating: Challenge, name: &str, label: &str| {
            Quantity::exact(rating.value(), Unit::Ratio)
                .named(name)
                .labelled(label)
        };
        let printed = self.printed();
        report.answer = answer;
        report.headline = vec![challenge(real, "worth_cr", "Fights like CR")];
        (report.headline).extend(printed.map(|cr| challenge(cr, "printed_cr", "Printed CR")));
        let fights = crossings.values().map(|crossing| crossing.fights).sum();
        report.basis = simulated(fights, "fight", "fights");
        report.assumptions = format!(
            "{name} against baseline characters, whose weapons are magical from level 5, under the default rules."
        );
        let rating = (crossings.len() == MAX_LEVEL as usize).then(|| {
            Rating::new(
                &Vec::from_iter(crossings.into_values()),
                AtCeiling::Infinite,
            )
        });
        let blocks = &mut report.blocks;
        blocks.extend(rating.iter().map(|rating| curve(rating).into()));
        blocks.push(self.peers_figure(&profile, &peers).into());
        blocks.extend(rating.iter().map(by_level));
        blocks.push(method(gaps));
        Some(())
    }

    /// The rating, and the sentence that gives it.
    fn verdict(&self, own: &Profile, peers: &[(Entry, Profile)]) -> Option<(Challenge, String)> {
        let name = &self.monster().name;
        if self.is_off_the_scale(own) {
            let least = peers.iter().map(|(entry, _)| entry.challenge).max()?;
            let answer =
                format!("{name} is stronger than any other bundled monster: CR {least} or more.");
            return Some((least, answer));
        }
        let real = median_challenge(peers)?;
        let against = self.printed().map(|printed| match real.cmp(&printed) {
            Ordering::Equal => ", as printed".to_owned(),
            Ordering::Less => format!(", below its printed CR {printed}"),
            Ordering::Greater => format!(", above its printed CR {printed}"),
        });
        let against = against.unwrap_or_default();
        Some((
            real,
            format!("{name} fights like a monster of CR {real}{against}."),
        ))
    }

    /// Then all its look-alikes are weaker, and their median would rate it too low.
    fn is_off_the_scale(&self, own: &Profile) -> bool {
        // The lower levels run into the ceiling on characters.
        let strength = |profile: &Profile| profile.0[PROFILE_LEVELS.len() - 1];
        Profile::bundled()
            .filter(|(entry, _)| entry.edition == self.setup.rules.edition)
            .filter(|(entry, _)| entry.name != self.monster().name)
            .all(|(_, other)| strength(own) > PLAINLY_MORE * strength(&other))
    }

    fn peers_figure(&self, own: &Profile, peers: &[(Entry, Profile)]) -> Figure {
        let row = |name: &str, rating: Option<Challenge>, profile: &Profile| {
            let rating = rating.map_or(f64::NAN, Challenge::value);
            let mut cells = vec![name.into(), Cell::exact(rating, Unit::Ratio)];
            cells.extend(TABLED.map(|place| match profile.0[place] {
                count if count < WORTH_CEILING.into() => Cell::exact(count, Unit::Ratio),
                _ => Cell::exact(f64::INFINITY, Unit::Ratio),
            }));
            cells
        };
        let mut rows = vec![row(&self.monster().name, self.printed(), own)];
        for (entry, profile) in peers {
            rows.push(row(entry.name, Some(entry.challenge), profile));
        }
        let levels = TABLED.map(|place| format!("Level {}", PROFILE_LEVELS[place]));
        let columns = ["Monster".into(), "CR".into()].into_iter().chain(levels);
        let title = "The monsters that fight most like it";
        let sentence = "How many characters each one matches, with the most alike first.";
        Figure::new(WORTH_PEERS, title, sentence, Table::new(columns, rows)).wide()
    }
}

fn curve(rating: &Rating) -> Figure {
    let sentence = match rating
        .smooth_ef
        .iter()
        .position(|characters| characters.value <= 4.0)
    {
        Some(0) => "Four characters win more often than not even at level 1.".to_owned(),
        Some(index) => format!(
            "Four characters win more often than not from level {}.",
            index + 1
        ),
        None => "Four characters lose more often than not even at level 20.".to_owned(),
    };
    let curves = Curves {
        terms: TERMS,
        subject: ("Nearest whole number", rating),
        others: Vec::new(),
    };
    let mut curve = curves.ratio_figure(WORTH, sentence).wide();
    // The line for a constant worth in hit dice has no meaning in this edition.
    if let Plot::Xy(plot) = &mut curve.plot {
        plot.series
            .retain(|series| series.style != Style::REFERENCE);
    }
    curve
}

fn by_level(rating: &Rating) -> Block {
    let row = |(level, &characters): (u32, _)| {
        let characters =
            Quantity::estimate(characters, Unit::Number).named(format!("worth_{level}"));
        vec![level.to_string().into(), Cell::Number(characters)]
    };
    let rows = (1..).zip(&rating.smooth_ef).map(row);
    let table = Table::new(["Level", "Characters"], rows);
    let table = Block::Table(TERMS.ratio_axis.into(), table);
    Block::Folded("Every level".into(), vec![table])
}

fn method(gaps: &Gaps) -> Block {
    let text = format!(
        "At each level, a search finds how many baseline characters win half their fights \
         against one such monster, under the default tactics and with up to {WORTH_CEILING} on \
         either side. A stalemate is not a win. The rating is the median CR of the five bundled \
         monsters whose curves are nearest to this one’s, or the highest of the five if it is \
         stronger than any."
    );
    Block::Folded(
        "How this is calculated".into(),
        vec![gaps.count(), Block::Text(text)],
    )
}
