//! A pasted text or a dropped file, in any format, as stat blocks.

use super::{ImportError, Sheet, formats, read_block, text};
use crate::compute::fight::StatBlock;

/// The largest file. 2,000 monsters take about 9 MB in the wordiest format.
pub const MAX_FILE_BYTES: usize = 20_000_000;
/// The most stat blocks in one file.
pub const MAX_BLOCKS: usize = 5_000;

/// One creature of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Imported {
    pub name: String,
    /// Its own words, as stat block text to correct, save and share.
    pub text: String,
}

impl Imported {
    /// One creature's fault does not stop the others in its file.
    pub fn block(&self) -> Result<StatBlock, ImportError> {
        read_block(&self.text)
    }
}

/// Reads stat block text, Markdown, or the file of any tool that docs/stat-blocks.md lists.
pub fn import(source: &str) -> Result<Vec<Imported>, ImportError> {
    if source.len() > MAX_FILE_BYTES {
        return Err(ImportError::LargeFile);
    }
    // A copy from a web page has no-break spaces, and an old Mac ends lines with a return alone.
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let source = &source.replace('\r', "\n").replace('\u{a0}', " ");
    let sheets = formats::sheets(source).unwrap_or_else(|| Ok(text::sheets(source)))?;
    let imported = |sheet: Sheet| Imported {
        text: sheet.to_string(),
        name: sheet.name,
    };
    match sheets.len() {
        0 => Err(ImportError::NoBlock),
        count if count > MAX_BLOCKS => Err(ImportError::ManyBlocks(count)),
        _ => Ok(sheets.into_iter().map(imported).collect()),
    }
}
