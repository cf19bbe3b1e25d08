//! How a block was read, sentence by sentence.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;

use crate::compute::fight::StatBlock;

/// A block, and what became of each feature of its sheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub block: StatBlock,
    /// One for each of the sheet's features, in order.
    pub features: Vec<FeatureReading>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FeatureReading {
    pub sentences: Vec<Sentence>,
    /// Indexes of the block's actions that came from it.
    pub actions: Vec<usize>,
    /// Indexes of the block's traits that came from it.
    pub traits: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    /// Bytes of the feature's prose. Empty for words that are in its name.
    pub span: Range<usize>,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// All that it says is simulated, or is harmless.
    Read,
    /// None of it bears on a fight as it is simulated.
    Harmless(Aside),
    /// These bytes of it are not simulated, though the rest may be.
    Unread(Range<usize>),
}

/// Why some words do not bear on a simulated fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aside {
    Description,
    Position,
    Surroundings,
    Senses,
    Later,
    Objects,
    OtherTargets,
    Form,
    Utility,
    Slight,
    Outclassed,
}

impl fmt::Display for Aside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Description => "describes, and states no rule",
            Self::Position => "needs a map",
            Self::Surroundings => "needs particular surroundings",
            Self::Senses => "concerns senses, speech, stealth or skills",
            Self::Later => "takes longer than a fight",
            Self::Objects => "concerns objects or the dead",
            Self::OtherTargets => "does not touch a Medium, living humanoid",
            Self::Form => "concerns another form, grip or option",
            Self::Utility => "has no use in a straight fight",
            Self::Slight => "changes no roll that is simulated",
            Self::Outclassed => "is far weaker than its usual turn",
        })
    }
}
