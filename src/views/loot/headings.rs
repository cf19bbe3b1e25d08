//! What each question is called, and the columns of its answer.

use super::questions::Question;
use super::values::{chests, drops, rate_text};
use crate::report::format::counted;

const SPREAD: [(&str, &str); 5] = [
    ("Mean", "goal_mean"),
    ("Median", "goal_p50"),
    ("9 in 10", "goal_p90"),
    ("99 in 100", "goal_p99"),
    ("Worst case", "goal_max"),
];

impl Question {
    pub fn title(&self) -> String {
        match *self {
            Self::Dry {
                players,
                chests: dry,
            } => {
                format!(
                    "Of {}, how many go {} dry?",
                    counted(players.into(), "player", "players"),
                    chests(dry.into())
                )
            }
            Self::Target { chance, .. } => format!(
                "How many chests for a {} chance of a drop?",
                rate_text(chance)
            ),
            Self::Luck {
                chests: opened,
                seen,
            } => format!(
                "{} in {}: unlucky, or broken?",
                drops(seen),
                chests(opened as f64)
            ),
            Self::Run { rolls } => format!(
                "What does a run of {} give?",
                counted(rolls.into(), "roll", "rolls")
            ),
            Self::Drops { drops: wanted } => format!("How many chests for {}?", drops(wanted)),
            Self::Pity { goal, .. } => format!(
                "After {}, how many more pulls for {}?",
                counted(goal.misses.into(), "miss", "misses"),
                counted(goal.copies.into(), "copy", "copies")
            ),
            Self::Base { rate } => format!("What should be set to really pay {}?", rate_text(rate)),
            Self::Limit { chests: limit } => format!(
                "Which setting ends 99 gaps in 100 within {}?",
                chests(limit.into())
            ),
        }
    }

    /// The column that best sums the answer up, and a label for it away from the table.
    pub fn main_figure(&self) -> (usize, &'static str) {
        match self {
            Self::Dry { .. } => (1, "Players who go dry"),
            Self::Target { .. } => (1, "Tries for that chance"),
            Self::Luck { .. } => (0, "Luck this bad or worse"),
            Self::Run { .. } => (0, "A drop in the first run"),
            Self::Drops { .. } => (0, "Mean wait for the drops"),
            Self::Pity { .. } => (0, "Chance with your pulls"),
            Self::Base { .. } => (2, "Value to set"),
            Self::Limit { .. } => (2, "Largest setting"),
        }
    }

    /// Each column's heading, and its name as a result of the first rule.
    pub fn columns(&self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Dry { .. } => vec![
                ("Chance from the start", "dry_chance"),
                ("Players from the start", "dry_players"),
                ("Chance after a drop", "dry_gap_chance"),
                ("Players after a drop", "dry_gap_players"),
            ],
            Self::Target { .. } => vec![
                ("Chests from the start", "target_chests"),
                ("Runs", "target_runs"),
                ("Chance by then", "target_reached"),
                ("Chests after a drop", "target_gap_chests"),
            ],
            Self::Luck { .. } => vec![
                ("This bad or worse", "luck_chance"),
                ("Usual drops", "luck_expected"),
                ("Verdict", ""),
            ],
            Self::Run { .. } => vec![
                ("A drop in the first run", "run_chance"),
                ("Drops a run in the long run", "run_drops"),
                ("Runs for half of players", "runs_p50"),
                ("Runs for 9 in 10", "runs_p90"),
            ],
            Self::Drops { .. } => [&SPREAD[..], &[("Spread (sd)", "goal_sd")]].concat(),
            Self::Pity { .. } => {
                [&[("Chance with your pulls", "pity_chance")], &SPREAD[..]].concat()
            }
            Self::Base { .. } => vec![
                ("Real rate now", ""),
                ("Setting", ""),
                ("Value", "base"),
                ("With a cap of", "base_cap"),
            ],
            Self::Limit { .. } => vec![
                ("99 gaps in 100 now", ""),
                ("Setting", ""),
                ("Largest value", "loosest"),
                ("Real rate then", "loosest_rate"),
            ],
        }
    }
}
