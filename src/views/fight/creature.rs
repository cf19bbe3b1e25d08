//! A creature of the user's own, as links, storage and backups hold it.

use serde::{Deserialize, Serialize};

use super::reader::{Halt, Loaded, Reader};
use crate::compute::fight::{Rank, Side, StatBlock};

/// The block is what fights, so its odds do not move when the reader changes. The text is kept to
/// be reviewed and corrected.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    #[serde(default)]
    pub text: String,
    /// Absent if the text is of version 1, or could not be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    block: Option<StatBlock>,
    /// Why not. It is never stored, since a later reader may do better.
    #[serde(skip)]
    fault: String,
}

impl Creature {
    pub fn unread(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn read(text: String, reader: &Reader) -> Self {
        let (block, fault) = match (reader.block)(&text) {
            Ok(block) => (Some(block), String::new()),
            Err(fault) => (None, fault),
        };
        Self { text, block, fault }
    }

    /// Reads its text if it has no block yet.
    pub fn typed(self, reader: Loaded) -> Result<Self, Halt> {
        match self.block {
            Some(_) => Ok(self),
            None => Ok(Self::read(self.text, reader.ok_or(Halt::NeedsReader)?)),
        }
    }

    pub fn is_typed(&self) -> bool {
        self.block.is_some()
    }

    /// A block that the engine can run, or a clause that says why there is none.
    pub fn block(&self) -> Result<&StatBlock, String> {
        let block = self.block.as_ref().ok_or_else(|| self.fault.clone())?;
        block.check().map_err(|fault| format!("it {fault}"))?;
        Ok(block)
    }

    pub fn name(&self) -> String {
        const LONGEST: usize = 60;
        let name = match &self.block {
            Some(block) => &block.name,
            None => self.text.trim_start().lines().next().unwrap_or("Unnamed"),
        };
        name.chars().take(LONGEST).collect()
    }

    /// One with a level is a character.
    pub fn side(&self) -> Side {
        match self.block.as_ref().map(|block| block.rank) {
            Some(Rank::Level(_)) => Side::Party,
            _ => Side::Foes,
        }
    }

    /// Whether `newer` adds nothing, or only a block for the same words.
    pub fn is_kept_as(&self, newer: &Self) -> bool {
        self.text == newer.text && (self.block.is_none() || self.block == newer.block)
    }
}
