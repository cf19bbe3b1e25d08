//! One line-up fought many times: how many fights, and what they show.

use crate::compute::ehd::encounter::{Account, MAX_LINES};
use crate::compute::ehd::{Encounter, Tally, Team};
use crate::compute::log::transcript;
use crate::compute::random::Random;
use crate::form::{Optional, Param, Whole};
use crate::jobs::keys;
use crate::report::format::{counted, how_often};
use crate::report::{Block, Unit};

pub const FIGHTS: Param<Optional<Whole>> = keys::fights(100_000_000);

const MARGIN: f64 = 0.005;
/// Few enough for the slowest line-up, and enough to size the batches that follow.
const FIRST_FIGHTS: u64 = 8;
const FEWEST_FIGHTS: u64 = 1_000;
/// A one-sided fight goes on until it has gone the rarer way this often, which gives that chance
/// to about a fifth of itself, but not past as many fights as an even one needs or this much work.
const UPSETS: u64 = 100;
const EVEN_FIGHTS: u64 = 40_000;
const UPSETS_WORK: u64 = 10 * Encounter::BATCH_WORK;
/// With fewer upsets than this, a sentence counts them and names no odds.
const FEWEST_FOR_ODDS: u64 = 20;
const WAVE_BATCHES: usize = 48;
/// Tells these rolls from a survey's, whose paths start with a level.
const STREAM: u64 = 1 << 32;

pub struct Contest {
    encounter: Encounter,
    exactly: Option<u64>,
    seed: u64,
    pub tally: Tally,
    pub account: Option<Account>,
}

impl Contest {
    pub fn new(encounter: Encounter, exactly: Option<u64>, seed: u64) -> Self {
        Self {
            encounter,
            exactly,
            seed,
            tally: Tally::default(),
            account: None,
        }
    }

    /// The fights wanted in all, as far as can be told yet.
    fn wanted(&self) -> u64 {
        let (win, fought) = (self.tally.monster_win(), self.tally.fights);
        let for_upsets = match self.tally.upsets() {
            UPSETS.. => 0,
            seen => (fought * (UPSETS + UPSETS / 8) / seen.max(1))
                .min(self.tally.fights_within(UPSETS_WORK))
                .min(EVEN_FIGHTS),
        };
        let enough = win.trials_for(MARGIN, fought).max(for_upsets);
        self.exactly.unwrap_or(enough.max(FEWEST_FIGHTS))
    }

    /// The number of fights before each batch, and in it.
    pub fn next_batches(&self) -> Vec<(u64, u64)> {
        let (fought, wanted) = (self.tally.fights, self.wanted());
        if fought == 0 {
            return vec![(0, FIRST_FIGHTS.min(wanted))];
        }
        let size = self.tally.fights_within(Encounter::BATCH_WORK);
        let starts = (fought..wanted).step_by(size as usize).take(WAVE_BATCHES);
        starts
            .map(|before| (before, size.min(wanted - before)))
            .collect()
    }

    pub fn fight(&self, before: u64, fights: u64) -> Tally {
        self.encounter
            .simulate(fights, Random::new(self.seed, &[STREAM, before]))
    }

    pub fn narrate(&self) -> Account {
        self.encounter.narrate(Random::new(self.seed, &[STREAM, 0]))
    }

    pub fn progress(&self) -> f64 {
        self.tally.fights as f64 / self.wanted().max(1) as f64
    }

    /// A note on any stalemates, and one of the fights in full.
    pub fn blocks(&self, sides: [&str; 2]) -> Vec<Block> {
        let Tally {
            fights, stalemates, ..
        } = self.tally;
        let note = (stalemates > 0).then(|| {
            let share = Unit::Chance.show(stalemates as f64 / fights as f64);
            Block::Text(format!(
                "{share} of the fights were stalemates, which count as wins for {}.",
                sides[1]
            ))
        });
        let told = self.account.iter().map(|account| {
            let code = Block::Code(
                "The first fight; re-roll the seed for another".into(),
                tell(account, sides),
            );
            Block::Folded("A sample fight, blow by blow".into(), vec![code])
        });
        note.into_iter().chain(told).collect()
    }
}

fn tell(account: &Account, sides: [&str; 2]) -> String {
    let text = transcript(&account.lines, MAX_LINES);
    let winner = sides[usize::from(account.winner == Team::Monsters)];
    let outcome = if account.is_stalemate {
        "A stalemate, which goes to"
    } else {
        "Victory for"
    };
    format!(
        "{text}{outcome} {winner} after {}.",
        counted(account.rounds.into(), "round", "rounds")
    )
}

/// How often the monsters win. An outcome that the sample missed is still possible.
pub fn wins(tally: &Tally) -> String {
    let tried = counted(tally.fights as f64, "fight", "fights");
    match tally.monster_wins {
        _ if tally.upsets() >= FEWEST_FOR_ODDS => {
            how_often(tally.monster_win().value, "fight", "fights")
        }
        0 => format!("none of the {tried} tried"),
        wins if wins == tally.fights => format!("all of the {tried} tried"),
        wins => format!("{} of the {tried} tried", Unit::Whole.show(wins as f64)),
    }
}
