//! What is missing from the simulation, said wherever its odds are.

use super::roster::Line;
use super::words::distinct;
use crate::compute::fight::{LeftOut, StatBlock};
use crate::report::{Block, Quantity, Unit};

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
}

impl Gaps {
    pub fn new(party: &[Line], foes: &[Line]) -> Self {
        let left_out = |line: &Line| {
            let block = &line.group.block;
            Some((block.name.clone(), that_matter(block))).filter(|(_, gaps)| !gaps.is_empty())
        };
        Self {
            left_out: distinct(foes.iter().chain(party).filter_map(left_out)),
        }
    }

    pub fn caveats(&self) -> Vec<Block> {
        let part = |(name, gaps): &(String, Vec<String>)| format!("{name}: {}.", gaps.join(", "));
        let mut parts: Vec<_> = self.left_out.iter().take(MOST_NAMED).map(part).collect();
        if self.left_out.len() > MOST_NAMED {
            parts.push("The other creatures’ cards list the rest.".into());
        }
        let caveat = format!("Allow for what is not simulated. {}", parts.join(" "));
        Vec::from_iter((!parts.is_empty()).then_some(Block::Caveat(caveat)))
    }

    pub fn count(&self) -> Block {
        let count: usize = self.left_out.iter().map(|(_, gaps)| gaps.len()).sum();
        let count = Quantity::exact(count as f64, Unit::Whole).named("left_out");
        Block::Stats(vec![
            count.labelled("Things left out that could move the odds"),
        ])
    }
}
