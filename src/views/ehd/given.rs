//! Averaging twelve typed figures, with no fights.

use super::figures::{by_level, curves, headline, verdict};
use crate::compute::ehd::{LEVELS, Rating};
use crate::form::{Control, Kind, List, Number, Optional, Param};
use crate::report::Report;
use crate::views::old_school::method;

pub const GIVEN_EF: Param<Optional<EfList>> = Param {
    key: "ef",
    label: "Equated fighters, levels 1 to 12",
    help: "Twelve numbers with commas between. Write 1/3 for three monsters against one fighter, and inf for an unbeatable level.",
    kind: Optional(EfList, "2, 1, 1, 1, 1/2, …"),
    default: None,
};

/// One level's equated fighters.
#[derive(Debug, Clone, Copy)]
struct Ef;

impl Kind for Ef {
    type Value = f64;

    fn parse(&self, text: &str) -> Result<f64, String> {
        match text.trim().to_lowercase().as_str() {
            "inf" | "infinity" | "∞" => Ok(f64::INFINITY),
            _ => Number {
                min: 1e-6,
                max: 1e6,
                slider: None,
            }
            .parse(text),
        }
    }

    fn show(&self, ef: &f64) -> String {
        ef.to_string()
    }

    fn control(&self) -> Control {
        Control::Short
    }
}

/// One for each level. A row pasted from a spreadsheet has only spaces between them.
#[derive(Debug, Clone, Copy)]
pub struct EfList;

impl EfList {
    const PARTS: List<Ef> = List {
        of: Ef,
        least: LEVELS as usize,
        most: LEVELS as usize,
    };
}

impl Kind for EfList {
    type Value = Vec<f64>;

    fn parse(&self, text: &str) -> Result<Vec<f64>, String> {
        let words: Vec<_> = text
            .split_whitespace()
            .map(|word| word.trim_end_matches([',', ';']))
            .collect();
        match words.len() == Self::PARTS.most {
            true => Self::PARTS.parse(&words.join(";")),
            false => Self::PARTS.parse(text),
        }
    }

    fn show(&self, efs: &Vec<f64>) -> String {
        Self::PARTS.show(efs)
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

pub fn report(rating: &Rating) -> Report {
    let name = "Your figures";
    let mut blocks = curves((name, rating), Vec::new(), "fighter");
    blocks.extend([by_level(rating, "fighter"), method()]);
    Report {
        question: "The average of twelve given figures".into(),
        answer: verdict("A monster with these figures", rating),
        basis: "Exact".into(),
        assumptions: "The equated fighters at each level are as given.".into(),
        headline: headline(rating),
        blocks,
        asked: None,
        warning: None,
    }
}
