//! A view's inputs, as data.
//!
//! Each parameter is declared once, as a [`Param`]. Reading it through [`Inputs`] validates the
//! link's value and adds its field to the [`Form`] in the same step.

mod file;
mod inputs;
mod kinds;
pub mod number;
mod pick;
mod settings;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use file::{Encoding, File, MARK};
pub use inputs::Inputs;
pub use kinds::{Choice, Kind, List, Number, Optional, Param, Parsed, Switch, Text, Whole};
pub use pick::Pick;

use crate::link::Link;

/// What the shell shows beside the results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// The link with its default lists written out. Edits start from this one.
    pub link: Link,
    pub items: Vec<Item>,
    /// What is wrong with the link, besides what its fields say. With either, nothing is computed.
    pub problems: Vec<Problem>,
    /// Each key whose value is the number of an entry, with the key of that entry's list.
    pub pointers: Vec<(String, String)>,
    /// The link as it was meant, if it came with a sentence's punctuation at its end.
    pub repaired: Option<Link>,
    /// This module lacks the reader of prose, which the link or a stored entry needs.
    pub needs_reader: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    /// Ways to mend it, where no field can.
    pub remedies: Vec<Button>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Field(Field),
    Group(Group),
    /// A row of small buttons under a label, which may be empty.
    Buttons(String, Vec<Button>),
    Note(String),
    /// Stands in for a field that only the reader's module can fill. Showing it fetches that module.
    AwaitingReader,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub title: String,
    pub style: GroupStyle,
    /// Shared, since the shell copies groups freely.
    pub items: Arc<[Item]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum GroupStyle {
    Open,
    /// Closed until the user opens it, or until a field in it has a problem or is set.
    Folded,
    /// One entry of a list, with what its remove button does.
    Card(Option<Action>),
    /// Shown among the results, where [`crate::report::Block::Inputs`] names its title.
    InReport,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub target: Target,
    pub label: String,
    pub help: String,
    pub control: Control,
    /// The value as it was written, or the default.
    pub text: String,
    /// If set, the field may be left empty, and then shows this.
    pub placeholder: Option<String>,
    pub problem: Option<String>,
    /// Whether the link moves it from its default.
    pub is_set: bool,
    pub keypad: Keypad,
    /// Where a slider stands for this value.
    pub position: Option<f64>,
}

/// The keys that a phone offers for a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keypad {
    Text,
    Digits,
    Decimal,
}

/// Where a field's text goes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Key(String),
    /// One part of a key's comma-separated value: the key, the part's index and all the parts.
    Part(String, usize, Vec<String>),
    /// A leading word of a list entry: the key, the entry's index and the word's position.
    Word(String, usize, usize),
    /// A pair of a list entry: the key, the entry's index and the pair's name.
    Pair(String, usize, String),
    /// To the view's [`crate::jobs::View::act`], as the input of the named command.
    Command(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// A slider with a number field. `marks` names the stretch that starts at each value.
    Slider {
        min: f64,
        max: f64,
        step: f64,
        marks: Vec<(f64, String)>,
    },
    /// A box for a few characters; several share a row.
    Short,
    Line,
    Lines,
    Select(Vec<Pick>),
    Switch,
    /// A list that filters on every word typed, across label and detail.
    Search(Vec<Pick>),
    /// A file chooser and drop zone for these extensions (`.csv,.txt`). Needs a command, which
    /// gets the file's text.
    File(String),
    /// A box whose text goes to a command when it is pasted or sent, and which then empties.
    Paste,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Opens a link, in this view or another. Back undoes it.
    Go(Link),
    /// Takes the entry at an index out of a key's list.
    Remove(String, usize),
    /// Calls the view's [`crate::jobs::View::act`] with a command's name and input.
    Command(String, String),
    Download(File),
    /// Draws a fresh `seed` into the link.
    Reroll,
}

impl Button {
    pub fn new(label: impl Into<String>, action: Action) -> Self {
        Self {
            label: label.into(),
            action,
        }
    }
}

impl Field {
    /// An empty field whose text goes to a command instead of a key.
    pub fn command(name: &str, label: &str, help: &str, control: Control) -> Self {
        Self {
            target: Target::Command(name.into()),
            label: label.into(),
            help: help.into(),
            control,
            text: String::new(),
            placeholder: None,
            problem: None,
            is_set: false,
            keypad: Keypad::Text,
            position: None,
        }
    }

    /// What entering `text` here does to `link`.
    pub fn enter(&self, link: Link, text: &str) -> Action {
        let value = (self.placeholder.is_none() || !text.trim().is_empty()).then_some(text);
        let in_entry = |link: Link, key, index: usize, edit: &dyn Fn(&mut crate::link::Entry)| {
            link.edit_entries(key, |entries| {
                entries.get_mut(index).into_iter().for_each(edit)
            })
        };
        Action::Go(match &self.target {
            Target::Command(name) => return Action::Command(name.clone(), text.into()),
            Target::Key(key) if value.is_some() => link.with(key, text),
            Target::Key(key) => link.without(key),
            Target::Part(key, index, parts) => {
                let mut parts = parts.clone();
                parts[*index] = text.replace(',', ".");
                link.with(key, parts.join(","))
            }
            Target::Word(key, index, at) => {
                in_entry(link, key, *index, &|entry| entry.set_word(*at, value))
            }
            Target::Pair(key, index, name) => {
                in_entry(link, key, *index, &|entry| entry.set(name, value))
            }
        })
    }
}

impl Target {
    /// The link key that this edits, as `controls` names it.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) | Self::Part(key, ..) | Self::Word(key, ..) | Self::Pair(key, ..) => {
                Some(key)
            }
            Self::Command(_) => None,
        }
    }
}

/// A name for the field that stays the same wherever the form puts it.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(name) | Self::Command(name) => f.write_str(name),
            Self::Part(key, index, _) => write!(f, "{key} {index}"),
            Self::Word(key, index, position) => write!(f, "{key} {index} {position}"),
            Self::Pair(key, index, name) => write!(f, "{key} {index} {name}"),
        }
    }
}

impl Item {
    /// Every field in or under this item.
    pub fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Field(field) => vec![field],
            Self::Group(group) => group.items.iter().flat_map(Self::fields).collect(),
            Self::Buttons(..) | Self::Note(_) | Self::AwaitingReader => Vec::new(),
        }
    }

    /// Just the fields that are `wanted`, still on their cards, as an embed shows them.
    pub fn only(&self, wanted: &dyn Fn(&Field) -> bool) -> Vec<Self> {
        match self {
            Self::Field(field) if wanted(field) => vec![self.clone()],
            Self::Group(group) => {
                let items: Vec<_> = group
                    .items
                    .iter()
                    .flat_map(|item| item.only(wanted))
                    .collect();
                if items.is_empty() || !matches!(group.style, GroupStyle::Card(_)) {
                    return items;
                }
                let (title, style) = (group.title.clone(), GroupStyle::Card(None));
                vec![Self::Group(Group {
                    title,
                    style,
                    items: items.into(),
                })]
            }
            _ => Vec::new(),
        }
    }
}

/// Changes the last field that is `wanted`, however deep it lies. Gives whether there was one.
fn edit_field(
    items: &mut [Item],
    wanted: &dyn Fn(&Field) -> bool,
    edit: &dyn Fn(&mut Field),
) -> bool {
    let holder = items
        .iter_mut()
        .rfind(|item| item.fields().into_iter().any(wanted));
    match holder {
        Some(Item::Field(field)) => edit(field),
        Some(Item::Group(group)) => {
            return edit_field(Arc::make_mut(&mut group.items), wanted, edit);
        }
        _ => return false,
    }
    true
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            remedies: Vec::new(),
        }
    }

    /// One that going to `mended` takes away, with its cause.
    pub fn removable(message: String, mended: Link) -> Self {
        Self {
            message,
            remedies: vec![Button::new("Remove it", Action::Go(mended))],
        }
    }
}

impl Form {
    /// Moves the first problem that nothing else can mend to the field whose edit brought it on.
    pub fn blame(&mut self, edited: &Target) {
        let Some(index) = self.problems.iter().position(|it| it.remedies.is_empty()) else {
            return;
        };
        let message = &self.problems[index].message;
        let is_culprit = |field: &Field| field.target == *edited && field.problem.is_none();
        if edit_field(&mut self.items, &is_culprit, &|field| {
            field.problem = Some(message.clone())
        }) {
            self.problems.remove(index);
        }
    }

    /// The link without one entry of a list. A key that pointed at another entry still does.
    pub fn without_entry(&self, list: &str, index: usize) -> Link {
        let mut link = self.link.clone().without_entry(list, index);
        for (key, _) in self.pointers.iter().filter(|(_, into)| into == list) {
            let removed = index as i64 + 1;
            link = match link
                .get(key)
                .and_then(|text| number::parse_whole(&text).ok())
            {
                Some(number) if number == removed => link.without(key),
                Some(number) if number > removed => link.with(key, number - 1),
                _ => link,
            };
        }
        link
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.items.iter().flat_map(Item::fields)
    }

    /// Every message, from the fields and from the link as a whole.
    pub fn messages(&self) -> Vec<&str> {
        let of_fields = self.fields().filter_map(|field| field.problem.as_deref());
        of_fields
            .chain(self.problems.iter().map(|problem| problem.message.as_str()))
            .collect()
    }
}
