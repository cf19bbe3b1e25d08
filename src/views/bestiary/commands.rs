//! Importing, opening, exporting and removing the user's lists.

use super::{ENCODING, MAX_TITLE, TITLE, UNTITLED, without_list};
use crate::form::Encoding;
use crate::import::old_school::Bestiary;
use crate::jobs::{Command, Effects, Request};
use crate::link::{Link, data};
use crate::report::format::counted;
use crate::views::old_school::shelf::{self, DATA, Original};

pub const IMPORT: &str = "import";
pub const KEEP: &str = "keep";
pub const OPEN: &str = "open";
pub const EXPORT: &str = "export";
pub const REMOVE: &str = "remove";

/// The report lists them all.
const MOST_PROBLEMS: usize = 10;

pub fn act(request: &Request, command: &Command) -> Result<Effects, String> {
    let input = command.input.as_str();
    let stored = || Original::find(&request.stored, input);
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
            // Plain ASCII needs no record of its encoding, which keeps most links short.
            let is_plain = input.is_ascii() && command.encoding == Encoding::default();
            let encoding = (!is_plain).then(|| command.encoding.clone());
            keep(request, &title, &list, encoding)
        }
        KEEP => {
            let encoding = ENCODING.peek(request.link.get(ENCODING.key));
            keep(request, input, &shown(&request.link)?, encoding)
        }
        OPEN => Ok(showing(&request.link, &stored()?).into()),
        EXPORT => Ok(Effects {
            download: Some(stored().map(|list| list.saved_as(csv_name(input, ""), list.text))?),
            ..Effects::default()
        }),
        REMOVE => {
            let list = stored()?;
            // A friend's list of the same name stays on the page.
            let is_shown = shown(&request.link).is_ok_and(|shown| shown.text() == list.text);
            Ok(Effects {
                go: is_shown.then(|| without_list(request.link.clone())),
                store: list
                    .entries()
                    .into_iter()
                    .map(|(name, _)| (name, None))
                    .collect(),
                notice: Some(format!("Removed “{input}” from this browser.")),
                ..Effects::default()
            })
        }
        other => Err(format!("The bestiary has no command “{other}”.")),
    }
}

fn shown(link: &Link) -> Result<Bestiary, String> {
    shelf::unpack(&link.get(DATA.key).unwrap_or_default())
}

fn keep(
    request: &Request,
    title: &str,
    list: &Bestiary,
    encoding: Option<Encoding>,
) -> Result<Effects, String> {
    if list.entries.is_empty() {
        return Err(nothing_readable(title, list));
    }
    let text = list.text();
    // Another list of the same name is never overwritten.
    let is_free = |title: &String| {
        Original::find(&request.stored, title).map_or(true, |stored| stored.text == text)
    };
    let numbered = (2..).map(|number| csv_name(title, &format!(" ({number})")));
    let title = &std::iter::once(title.to_owned())
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default();
    let original = Original {
        title,
        text,
        encoding,
    };
    let monsters = counted(list.entries.len() as f64, "monster", "monsters");
    Ok(Effects {
        go: Some(showing(&request.link, &original)),
        store: original.entries(),
        notice: Some(format!("Imported {monsters} as “{title}”.")),
        problems: first_problems(list),
        ..Effects::default()
    })
}

fn showing(link: &Link, list: &Original) -> Link {
    let titled = without_list(link.clone()).with(TITLE.key, list.title);
    let encoded = (list.encoding.iter()).fold(titled, |link, name| link.with(ENCODING.key, name));
    encoded.with(DATA.key, data::pack(list.text))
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
