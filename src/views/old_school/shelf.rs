//! Imported lists: in a link's `data`, and in the browser's storage.

use crate::form::{Encoding, File, Inputs, Optional, Param, Text};
use crate::import::old_school::{Bestiary, MAX_BYTES};
use crate::link::data;

pub const DATA: Param<Optional<Text>> = Param {
    key: "data",
    label: "Imported monsters",
    help: "",
    kind: Optional(
        Text {
            longest: 2 * MAX_BYTES,
        },
        "",
    ),
    default: None,
};

/// Start the names of a stored list's two entries: the file's text as it came, and its encoding.
/// The digit is the format.
const TEXT: &str = "list1:";
const ENCODING: &str = "encoding1:";

/// A list's file, as the user brought it.
#[derive(Debug, Clone)]
pub struct Original<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// Unknown for a list that was stored or shared without it.
    pub encoding: Option<Encoding>,
}

impl<'a> Original<'a> {
    pub fn find(stored: &'a [(String, String)], title: &str) -> Result<Self, String> {
        let found = lists(stored).find(|list| list.title == title);
        found.ok_or_else(|| format!("“{title}” is no longer stored in this browser."))
    }

    /// The entries that store it.
    pub fn entries(&self) -> Vec<(String, Option<String>)> {
        vec![
            (format!("{TEXT}{}", self.title), Some(self.text.into())),
            (
                format!("{ENCODING}{}", self.title),
                self.encoding.as_ref().map(Encoding::to_string),
            ),
        ]
    }

    /// A file with other text that is encoded as this one was.
    pub fn saved_as(&self, name: String, text: impl Into<String>) -> File {
        match self.encoding.clone() {
            Some(encoding) => File::encoded(name, text, encoding),
            None => File::new(name, text),
        }
    }
}

pub fn lists(stored: &[(String, String)]) -> impl Iterator<Item = Original<'_>> {
    stored.iter().filter_map(|(name, text)| {
        let title = name.strip_prefix(TEXT)?;
        let encoding = stored
            .iter()
            .find(|(name, _)| name.strip_prefix(ENCODING) == Some(title));
        Some(Original {
            title,
            text,
            encoding: encoding.and_then(|(_, name)| name.parse().ok()),
        })
    })
}

pub fn unpack(packed: &str) -> Result<Bestiary, String> {
    let text = data::unpack(packed, MAX_BYTES).map_err(|error| error.to_string())?;
    Bestiary::read(&text).map_err(|error| error.to_string())
}

/// The list that the link carries.
pub fn read_data(inputs: &mut Inputs) -> Option<Bestiary> {
    let list = unpack(&inputs.read_hidden(&DATA)?);
    list.inspect_err(|cause| inputs.complain(format!("{} ({}): {cause}.", DATA.label, DATA.key)))
        .ok()
}
