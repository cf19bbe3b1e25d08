//! The view's one path to the reader of prose, the file formats and the bundled text. A module
//! that is never handed [`READER`] holds none of them.

use super::creature::Creature;
use super::own;
use crate::compute::fight::StatBlock;
use crate::import::fifth::{class_text, import, monster_text, read_block};
use crate::link::Link;
use crate::report::Block;

/// Each error is a clause that names the cause.
pub struct Reader {
    pub block: fn(&str) -> Result<StatBlock, String>,
    /// The text of each creature in a file.
    pub file: fn(&str) -> Result<Vec<String>, String>,
    pub monster_text: fn(&str) -> Option<&'static str>,
    pub class_text: fn(&str, u32) -> Option<&'static str>,
    pub review: fn(&[Creature], &Link) -> Vec<Block>,
}

pub static READER: Reader = Reader {
    block: |text| read_block(text).map_err(|cause| cause.to_string()),
    file: |source| {
        let creatures = import(source).map_err(|cause| cause.to_string())?;
        Ok(creatures.into_iter().map(|each| each.text).collect())
    },
    monster_text,
    class_text,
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
