//! What is missing from the simulation, said wherever its odds are.

use super::roster::{Line, Origin};
use super::words::distinct;
use crate::compute::fight::{LeftOut, StatBlock};
use crate::report::{Block, Quantity, Report, Unit};

/// Creatures past this many are left to their cards.
const MOST_NAMED: usize = 6;

/// The names of what is left out of a block and could move the odds.
pub fn that_matter(block: &StatBlock) -> Vec<String> {
    let name = |gap: &LeftOut| match gap.detail.is_empty() {
        true => gap.name.clone(),
        false => format!("part of {}", gap.name),
    };
    distinct(block.left_out.iter().filter(|gap| gap.matters).map(name))
}

#[derive(Default)]
pub struct Gaps {
    /// Each creature's name, with what is left out of it and could move the odds.
    left_out: Vec<(String, Vec<String>)>,
    /// Each foe whose main threat is among those, as "Ogre (Greatclub)".
    threats: Vec<String>,
    /// A sentence on each of the user's own foes that hits far harder or softer than its CR.
    misfits: Vec<String>,
}

impl Gaps {
    pub fn new(party: &[Line], foes: &[Line]) -> Self {
        let left_out = |line: &Line| {
            let block = &line.group.block;
            Some((block.name.clone(), that_matter(block))).filter(|(_, gaps)| !gaps.is_empty())
        };
        let threat = |line: &Line| {
            let block = &line.group.block;
            Some(format!(
                "{} ({})",
                block.name,
                block.unread_threat.as_ref()?
            ))
        };
        let misfit = |line: &Line| {
            let block = &line.group.block;
            Some(format!(
                "As it was read, {} {}.",
                block.name,
                block.against_rating()?
            ))
        };
        let own = foes
            .iter()
            .filter(|line| matches!(line.origin, Origin::Own(_)));
        Self {
            left_out: distinct(foes.iter().chain(party).filter_map(left_out)),
            threats: distinct(foes.iter().filter_map(threat)),
            misfits: distinct(own.filter_map(misfit)),
        }
    }

    /// What must be said before any odds.
    pub fn warning(&self) -> Option<String> {
        let whose = match &self.threats[..] {
            [] => return None,
            [only] => format!("threat of {only} is"),
            [first, second] => format!("threats of {first} and {second} are"),
            [first, rest @ ..] => format!("threats of {first} and {} other foes are", rest.len()),
        };
        Some(format!(
            "The main {whose} not simulated, so expect worse than these figures."
        ))
    }

    pub fn caveats(&self) -> Vec<Block> {
        let part = |(name, gaps): &(String, Vec<String>)| format!("{name}: {}.", gaps.join(", "));
        let mut parts: Vec<_> = self.left_out.iter().take(MOST_NAMED).map(part).collect();
        if self.left_out.len() > MOST_NAMED {
            parts.push("The other creatures’ cards list the rest.".into());
        }
        let misfits = &self.misfits[..self.misfits.len().min(MOST_NAMED)];
        let caveats = [
            ("Check the reading of the stat block.", misfits),
            ("Allow for what is not simulated.", &parts),
        ];
        (caveats.into_iter().filter(|(_, parts)| !parts.is_empty()))
            .map(|(lead, parts)| Block::Caveat(format!("{lead} {}", parts.join(" "))))
            .collect()
    }

    pub fn count(&self) -> Block {
        let count: usize = self.left_out.iter().map(|(_, gaps)| gaps.len()).sum();
        let count = Quantity::exact(count as f64, Unit::Whole).named("left_out");
        Block::Stats(vec![
            count.labelled("Things left out that could move the odds"),
        ])
    }

    pub fn warn(&self, report: &mut Report) {
        report.warning = self.warning();
        if let Some(warning) = &report.warning {
            report.answer = format!("{warning} {}", report.answer).trim_end().into();
        }
    }
}
