//! Running a view: from a link to a form, batches of work and a report.
//!
//! Everything here is plain Rust. [`answer`] runs a job on the spot; the page runs the same job
//! through [`Engine`] messages, with its batches spread over workers.

mod engine;
mod job;
pub mod keys;
mod study;

use serde::{Deserialize, Serialize};

pub use engine::{Engine, Message, Reply};
pub use job::{Job, answer};
pub use study::{Opened, Study};

use crate::form::{Encoding, File, Inputs};
use crate::link::Link;

/// A view's logic.
pub struct View {
    pub id: &'static str,
    /// Reads the inputs, which builds the form, and sets the work up without doing it.
    /// May return `None` after recording a problem.
    pub open: fn(&mut Inputs) -> Option<Opened>,
    /// Carries out a command from a button or field. An error is a sentence for the user.
    pub act: Option<Act>,
}

pub type Act = fn(&Request, &Command) -> Result<Effects, String>;

/// All that a view is given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// For a command, this is the form's link, with its default lists written out.
    pub link: Link,
    /// The `(name, text)` entries that the view's module keeps in the browser, sorted by name.
    /// Results must not depend on them: a link has to work for people who lack them.
    pub stored: Vec<(String, String)>,
    /// For a command, the links that the user has left in this view and tab, newest first. With
    /// them, a question or rule that returns can bring back what was entered for it.
    pub earlier: Vec<Link>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub name: String,
    /// What was typed or picked, a button's own input, or a file's text.
    pub input: String,
    pub file_name: Option<String>,
    /// How the file was encoded.
    pub encoding: Encoding,
}

/// What a command asks of the shell.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Effects {
    pub go: Option<Link>,
    /// Entries to write, or to remove for `None`. Each is stored on its own, so that a second tab
    /// or a damaged entry cannot harm the others. The shell reports a full or blocked store.
    pub store: Vec<(String, Option<String>)>,
    pub download: Option<File>,
    /// A sentence that says what was done. The shell offers to undo it.
    pub notice: Option<String>,
    /// Sentences on what went wrong without stopping the rest, such as a bad row.
    pub problems: Vec<String>,
    /// Nothing was done, because this module lacks the reader of prose.
    pub needs_reader: bool,
}

impl Effects {
    pub fn need_reader() -> Self {
        Self {
            needs_reader: true,
            ..Self::default()
        }
    }
}

impl Command {
    pub fn new(name: impl Into<String>, input: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            ..Self::default()
        }
    }
}

impl From<Link> for Request {
    fn from(link: Link) -> Self {
        Self {
            link,
            ..Self::default()
        }
    }
}

impl From<Link> for Effects {
    fn from(link: Link) -> Self {
        Self {
            go: Some(link),
            ..Self::default()
        }
    }
}
