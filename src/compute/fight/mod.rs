//! Fifth-edition fights: stat blocks, one engine that plays them out, and the books' ratings.
//!
//! ```
//! use oddsmith::compute::fight::{Encounter, Group, Rules, baseline, stand_in};
//! use oddsmith::compute::random::Random;
//!
//! let party = [Group::new(4, baseline(3).expect("levels run from 1 to 20"))];
//! let foes = [Group::new(2, stand_in("2".parse()?))];
//! let encounter = Encounter::new(&party, &foes, &Rules::default())?;
//! let tally = encounter.simulate(10_000, &mut Random::new(1, &[]));
//! assert!(tally.wipe().value < tally.any_down().value);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod baseline;
mod check;
mod day;
mod encounter;
mod engine;
mod experience;
mod limits;
mod mark;
mod mismatch;
mod model;
mod round;
mod rules;
mod tally;
mod worth;

pub use baseline::{MAX_LEVEL, Numbers, baseline, stand_in};
pub use day::{Day, Rest, Stage, Stories};
pub use encounter::{Encounter, Group};
pub use engine::{Line, MAX_LOG_LINES, MAX_ROUNDS, Outcome, STALEMATE_ROUNDS, Story};
pub use experience::{Grade2014, Grade2024, Rating};
pub use limits::*;
pub use mark::{chance_to_fail, chance_to_hit};
pub use mismatch::Mismatch;
pub use model::*;
pub use round::{round_damage, side_damage};
pub use rules::*;
pub use tally::{CharacterTally, Tally};
pub use worth::{Appraisal, WORTH_CEILING};
