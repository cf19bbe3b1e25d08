//! The view's one path to the reader of prose and the file formats. A module that is never handed
//! [`READER`] holds neither.

use super::creature::Creature;
use super::own;
use crate::compute::fight::StatBlock;
use crate::import::fifth::{import, read_block};
use crate::link::Link;
use crate::report::Block;

/// Each error is a clause that names the cause.
pub struct Reader {
    pub block: fn(&str) -> Result<StatBlock, String>,
    /// The text of each creature in a file.
    pub file: fn(&str) -> Result<Vec<String>, String>,
    pub review: fn(&[Creature], &Link) -> Vec<Block>,
}

pub static READER: Reader = Reader {
    block: |text| read_block(text).map_err(|cause| cause.to_string()),
    file: |source| {
        let creatures = import(source).map_err(|cause| cause.to_string())?;
        Ok(creatures.into_iter().map(|each| each.text).collect())
    },
    review: own::review,
};

/// The reader, where the module has it.
pub type Loaded = Option<&'static Reader>;

/// Why something was not done.
pub enum Halt {
    NeedsReader,
    /// With a sentence for the user.
    Refused(String),
}

impl<T: Into<String>> From<T> for Halt {
    fn from(sentence: T) -> Self {
        Self::Refused(sentence.into())
    }
}
