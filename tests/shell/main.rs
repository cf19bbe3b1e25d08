//! What every view shares: links, numbers, tables, charts and released links.

#[cfg(feature = "drawing")]
mod drawing;
mod files;
mod limits;
mod links;
mod numbers;
mod released;
mod text;
mod walk;

use oddsmith::link::Link;
use oddsmith::report::Report;
use oddsmith::views::{VIEWS, view};

#[track_caller]
fn report(fragment: &str) -> Report {
    let link = Link::parse(fragment);
    let view = view(link.view()).unwrap();
    oddsmith::jobs::answer(view, &link).unwrap_or_else(|problem| panic!("{fragment}: {problem}"))
}
