//! Importing, opening, exporting and removing the user's lists.

use super::{MAX_TITLE, TITLE, UNTITLED, without_list};
use crate::form::File;
use crate::import::old_school::Bestiary;
use crate::jobs::{Command, Effects, Request};
use crate::link::{Link, data};
use crate::report::format::counted;
use crate::views::old_school::shelf::{self, DATA};

pub const IMPORT: &str = "import";
pub const KEEP: &str = "keep";
pub const OPEN: &str = "open";
pub const EXPORT: &str = "export";
pub const REMOVE: &str = "remove";

/// The report lists them all.
const MOST_PROBLEMS: usize = 10;

pub fn act(request: &Request, command: &Command) -> Result<Effects, String> {
    let input = command.input.as_str();
    match command.name.as_str() {
        IMPORT => {
            let title: String = command
                .file_name
                .as_deref()
                .unwrap_or(UNTITLED)
                .trim()
                .chars()
                .take(MAX_TITLE)
                .collect();
            let list = Bestiary::read(input)
                .map_err(|error| format!("“{title}” was not imported: {error}."))?;
            keep(request, &title, &list)
        }
        KEEP => keep(
            request,
            input,
            &shelf::unpack(&request.link.get(DATA.key).unwrap_or_default())?,
        ),
        OPEN => Ok(showing(
            &request.link,
            input,
            shelf::text_of(&request.stored, input)?,
        )
        .into()),
        EXPORT => {
            let file = File::new(csv_name(input, ""), shelf::text_of(&request.stored, input)?);
            Ok(Effects {
                download: Some(file),
                ..Effects::default()
            })
        }
        REMOVE => Ok(Effects {
            go: (request.link.get(TITLE.key).as_deref() == Some(input))
                .then(|| without_list(request.link.clone())),
            store: vec![(shelf::entry_name(input), None)],
            notice: Some(format!("Removed “{input}” from this browser.")),
            ..Effects::default()
        }),
        other => Err(format!("The bestiary has no command “{other}”.")),
    }
}

fn keep(request: &Request, title: &str, list: &Bestiary) -> Result<Effects, String> {
    if list.entries.is_empty() {
        return Err(nothing_readable(title, list));
    }
    // Another list of the same name is never overwritten.
    let is_free = |title: &String| {
        shelf::text_of(&request.stored, title).map_or(true, |text| text == list.text())
    };
    let numbered = (2..).map(|number| csv_name(title, &format!(" ({number})")));
    let title = std::iter::once(title.to_owned())
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default();
    let monsters = counted(list.entries.len() as f64, "monster", "monsters");
    Ok(Effects {
        go: Some(showing(&request.link, &title, list.text())),
        store: vec![(shelf::entry_name(&title), Some(list.text().into()))],
        notice: Some(format!("Imported {monsters} as “{title}”.")),
        problems: first_problems(list),
        ..Effects::default()
    })
}

fn showing(link: &Link, title: &str, text: &str) -> Link {
    without_list(link.clone())
        .with(TITLE.key, title)
        .with(DATA.key, data::pack(text))
}

fn first_problems(list: &Bestiary) -> Vec<String> {
    let mut problems: Vec<_> = list
        .problems
        .iter()
        .take(MOST_PROBLEMS)
        .map(|problem| format!("{problem}."))
        .collect();
    let more = list.problems.len() - problems.len();
    problems.extend((more > 0).then(|| {
        format!(
            "{} could not be read either.",
            counted(more as f64, "more row", "more rows")
        )
    }));
    problems
}

pub fn nothing_readable(title: &str, list: &Bestiary) -> String {
    format!(
        "No row of “{title}” could be read. {}",
        first_problems(list).join(" ")
    )
}

/// The name of a list's file, with `suffix` before its extension.
pub fn csv_name(title: &str, suffix: &str) -> String {
    let is_text = |extension: &str| {
        ["csv", "tsv", "txt"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(extension))
    };
    let parts = title
        .rsplit_once('.')
        .filter(|(_, extension)| is_text(extension));
    let (stem, extension) = parts.unwrap_or((title, "csv"));
    format!("{stem}{suffix}.{extension}")
}
