//! One kind of monster against characters of each level: its rating, and encounters planned with it.
//!
//! ```
//! use oddsmith::compute::ehd::monster::{Monster, Routine};
//! use oddsmith::compute::ehd::{Precision, Setting, Trial};
//!
//! let ogre = Monster::new("Ogre", 5, "4+1".parse()?, Routine::uniform(1, "1d6+2".parse()?));
//! let rating = Trial::new(&ogre, &Setting::default()).rate(Precision::FINE, 1);
//! assert_eq!(rating.ef[0], 2.0);
//! assert!((rating.ehd() - 3.5).abs() < 0.15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::{Deserialize, Serialize};

use super::encounter::{MAX_SIDE, Tally};
use super::engine::{Cast, Fight, Role, Until};
use super::monster::Monster;
use super::rules::{Rules, Setting};
use super::survey::{Question, Survey};
use crate::compute::even_fight::{Crossing, Precision, Probe, Rating, Score};
use crate::compute::random::Random;

/// A rating is over the character levels from 1 to this.
pub const LEVELS: u32 = 12;

/// The work that a sample may take beyond its share, to reach a figure that can be shown.
pub const OVERTIME: u64 = 300_000;

/// So many characters of one level against so many of the monster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matchup {
    pub level: u32,
    pub characters: u32,
    pub monsters: u32,
}

/// A monster and the benchmark characters, ready to fight. Making one takes some microseconds.
#[derive(Debug, Clone)]
pub struct Trial {
    cast: Cast,
    monster: Role,
    characters: Vec<Role>,
}

impl Trial {
    pub fn new(monster: &Monster, setting: &Setting) -> Self {
        let mut cast = Cast::new(setting.rules);
        Self {
            monster: cast.add_monster(monster, setting),
            characters: (1..=LEVELS)
                .map(|level| cast.add_characters(level))
                .collect(),
            cast,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.cast.rules
    }

    /// The whole rating at once.
    pub fn rate(&self, precision: Precision, seed: u64) -> Rating {
        let crossings = self.answer(Question::EquatedFighters, precision, seed);
        Rating::new(&crossings, self.rules().at_ceiling)
    }

    /// A whole survey at once: the answer at each level.
    pub fn answer(&self, question: Question, precision: Precision, seed: u64) -> Vec<Crossing> {
        let mut survey = Survey::new(question, self.rules(), precision, seed);
        self.advance(&mut survey, u64::MAX);
        survey.crossings().unwrap_or_default()
    }

    /// Carries a survey on, level by level, by about `work`, and returns the work done.
    /// How the work is cut into calls makes no difference to the answers.
    pub fn advance(&self, survey: &mut Survey, work: u64) -> u64 {
        let (question, seed) = (survey.question, survey.seed);
        let mut fight = Fight::new(&self.cast, Random::new(seed, &[]));
        let (mut done, mut guess) = (0, None);
        for (level, search) in &mut survey.searches {
            if done >= work {
                break;
            }
            if let Some(guess) = guess {
                search.start_near(guess);
            }
            done += search.advance(work - done, |probe| {
                fight.random = probe.random(seed, &[(*level).into()]);
                self.score(&mut fight, question, *level, probe)
            });
            // A monster's worth changes slowly, so the numbers go roughly with the level.
            let growth = f64::from(*level + 1) / f64::from(*level);
            guess = search.crossing().map(|crossing| match question {
                Question::EquatedFighters => crossing.smooth.value / growth,
                Question::Monsters { .. } => crossing.smooth.value * growth,
            });
        }
        done
    }

    fn score(&self, fight: &mut Fight, question: Question, level: u32, probe: Probe) -> Score {
        let (characters, monsters) = match question {
            Question::EquatedFighters => (probe.ratio.ours, probe.ratio.theirs),
            Question::Monsters { party, .. } => (party, probe.ratio.ours),
        };
        let matchup = Matchup {
            level,
            characters,
            monsters,
        };
        let tally = self.tally(fight, matchup, probe.fights, Until::Decided);
        Score {
            wins: match question {
                Question::EquatedFighters => tally.fights - tally.monster_wins,
                Question::Monsters { .. } => tally.monster_wins,
            },
            fights: tally.fights,
            work: tally.work,
        }
    }

    /// Fights one matchup up to `fights` times, stopping once about `work` is done. If that is
    /// too few to [tell](Tally::is_telling), it goes on until they do, within [`OVERTIME`].
    /// The level is kept within [`LEVELS`], and each side within [`MAX_SIDE`].
    pub fn sample(&self, matchup: Matchup, fights: u64, work: u64, random: Random) -> Tally {
        let mut fight = Fight::new(&self.cast, random);
        let mut tally = Tally::default();
        while tally.fights < fights {
            let affordable = match work.saturating_sub(tally.work) {
                0 if tally.is_telling() || tally.work >= work.saturating_add(OVERTIME) => break,
                0 => tally.fights / 8 + 1,
                left => tally.fights_within(left).min(4 * tally.fights + 1),
            };
            let more = affordable.min(fights - tally.fights);
            tally.merge(&self.tally(&mut fight, matchup, more, Until::Over));
        }
        tally
    }

    fn tally(&self, fight: &mut Fight, matchup: Matchup, fights: u64, until: Until) -> Tally {
        let characters = self.characters[matchup.level.clamp(1, LEVELS) as usize - 1];
        let party = [(characters, matchup.characters.clamp(1, MAX_SIDE))];
        let monsters = [(self.monster, matchup.monsters.clamp(1, MAX_SIDE))];
        Tally::of(fight, [&party, &monsters], fights, until)
    }
}
