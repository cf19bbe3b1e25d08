//! Files for the user to save, and how a file that they opened was encoded.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Text for the user to save. The name's extension decides its type.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
    pub encoding: Encoding,
}

impl File {
    /// A file of our own making, in UTF-8.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text): (String, String) = (name.into(), text.into());
        // Without a byte-order mark, Excel misreads a CSV file's accents and dashes.
        let has_mark = name.ends_with(".csv") && !text.is_ascii() && !text.starts_with(MARK);
        Self::encoded(
            name,
            text,
            Encoding {
                has_mark,
                ..Encoding::default()
            },
        )
    }

    /// One of the user's files, to be written as it was read.
    pub fn encoded(name: impl Into<String>, text: impl Into<String>, encoding: Encoding) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            encoding,
        }
    }
}

/// The byte-order mark.
pub const MARK: char = '\u{feff}';
const UTF_8: &str = "UTF-8";
const WITH_MARK: &str = "+BOM";

/// How text becomes bytes. It reads and prints as `windows-1252` or `UTF-16LE+BOM`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encoding {
    /// As the WHATWG Encoding Standard has it.
    pub name: String,
    pub has_mark: bool,
}

impl Encoding {
    pub fn is_utf_8(&self) -> bool {
        self.name == UTF_8
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self {
            name: UTF_8.into(),
            has_mark: false,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.name,
            if self.has_mark { WITH_MARK } else { "" }
        )
    }
}

impl FromStr for Encoding {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim_end_matches(WITH_MARK);
        Ok(Self {
            name: name.into(),
            has_mark: name != text,
        })
    }
}
