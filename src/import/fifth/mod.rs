//! Fifth-edition stat blocks: the bundled monsters and classes, and whatever users bring.
//!
//! Every format is read into a [`Sheet`]: header fields, and traits and actions as prose. A sheet
//! prints as the plain text that users edit and links carry, and one reader of prose turns it
//! into the engine's [`StatBlock`].
//!
//! ```
//! use oddsmith::import::fifth::{monster, read_block};
//!
//! assert_eq!(monster("ogre").unwrap().hit_points, 59);
//! let thug = read_block("Thug\nAC 11\nHP 32\nMace. Melee Attack Roll: +4. Hit: 1d6+2 damage.")?;
//! assert_eq!(thug.actions[0].name, "Mace");
//! # Ok::<(), oddsmith::import::fifth::ImportError>(())
//! ```

mod bundled;
mod features;
mod fields;
mod file;
mod formats;
mod header;
mod lines;
pub mod measures;
mod prose;
mod sheet;
pub mod snapshot;
mod text;
mod title;
mod words;

pub use crate::compute::fight::Edition;
pub use bundled::{CLASSES, Entry, catalogue, class, entry, monster};
pub use file::{Imported, MAX_BLOCKS, MAX_FILE_BYTES, import};
pub use prose::{Aside, FeatureReading, Reading, Sentence, Verdict};
pub use sheet::{Feature, Field, Section, Sheet};
pub use snapshot::{class_text, monster_text};

use crate::compute::dice::DiceError;
use crate::compute::fight::StatBlock;

/// The longest stat block, in bytes of text. The longest in either SRD has about 6,000.
pub const MAX_BLOCK_BYTES: usize = 40_000;

/// Why text is not a stat block.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error(
        "no stat block was found; one needs a name, then lines such as “Armor Class 15” and \
         “Hit Points 22”"
    )]
    NoBlock,
    #[error("this is {0} stat blocks, where one is expected")]
    Several(usize),
    #[error("a stat block may have at most {MAX_BLOCK_BYTES} characters")]
    LongBlock,
    #[error("the file is over {} MB; split it into smaller ones", MAX_FILE_BYTES / 1_000_000)]
    LargeFile,
    #[error("the file has {0} stat blocks, and the most is {MAX_BLOCKS}")]
    ManyBlocks(usize),
    #[error("the {0} stops before its end; the file seems to have been cut short")]
    CutShort(&'static str),
    #[error("the {0} is damaged: {1}")]
    Damaged(&'static str, String),
    #[error(
        "this JSON holds no monsters of 5e-bits, 5etools, Fantasy Statblocks, Foundry, Improved \
         Initiative, Open5e or Tetra-cube"
    )]
    UnknownJson,
    #[error("this XML holds no <monster> of Fight Club")]
    NoMonsterElement,
    #[error(
        "this is a player character from {0}, and only monsters can be read from such files; add \
         its class and level to the party, and then change the numbers on its card"
    )]
    Character(&'static str),
    #[error("the file lacks {0}")]
    NotInFile(String),
    #[error("the {0} line is missing")]
    Missing(Field),
    #[error("“{field} {value}” cannot be read; it needs {needs}")]
    BadField {
        field: Field,
        value: String,
        needs: &'static str,
    },
    #[error("“{0}” cannot be read as six ability scores up to {most}", most = header::MAX_SCORE)]
    BadScores(String),
    #[error("“{dice}” in {feature}: {cause}")]
    BadDice {
        feature: String,
        dice: String,
        cause: DiceError,
    },
    #[error("a stat block may have at most {0}")]
    TooRich(&'static str),
}

/// Reads one stat block from text, in either edition's layout or in Markdown.
pub fn read_block(text: &str) -> Result<StatBlock, ImportError> {
    text.parse::<Sheet>()?.stat_block()
}
