//! The further questions about a monster, and the buttons that open and close them.

use super::agenda::Agenda;
use super::fights::FIGHTS;
use super::workload::Workload;
use super::{Context, asking, danger, encounter, matchup, plan};
use crate::form::{Action, Button, GroupStyle, Inputs, Item};
use crate::link::Link;
use crate::report::{Block, Stat};

pub trait Section {
    /// Nothing until its first results are in.
    fn findings(&self, work: &Workload, context: &Context) -> Option<Findings>;
}

pub struct Findings {
    pub answer: String,
    /// How many fights it rests on.
    pub fights: u64,
    pub headline: Vec<Stat>,
    pub blocks: Vec<Block>,
}

/// A party as every question can take it.
#[derive(Debug, Clone, Copy)]
pub struct Roster {
    pub size: i64,
    pub level: i64,
}

/// How a [`Section`] is opened.
pub struct Opener {
    pub title: &'static str,
    /// Any of these in the link opens it.
    pub keys: &'static [&'static str],
    /// Whether it fights one line-up many times, and so takes `fights`.
    pub is_contest: bool,
    /// The ids of its figures.
    pub figures: &'static [&'static str],
    /// Buttons that open it, with the query that each adds.
    pub examples: &'static [(&'static str, &'static str)],
    /// The party that a link gives this question, if any.
    pub party: fn(&Link) -> Option<Roster>,
    pub with_party: fn(Link, Roster) -> Link,
    pub read: fn(&mut Inputs, &Context, &mut Agenda) -> Option<Box<dyn Section>>,
}

pub static OPENERS: [Opener; 4] = [
    matchup::OPENER,
    encounter::OPENER,
    plan::OPENER,
    danger::OPENER,
];

impl Opener {
    pub fn is_open(&self, link: &Link) -> bool {
        link.keys().any(|key| self.keys.contains(&key))
    }

    pub fn closed(&self, link: Link) -> Link {
        let link = self.keys.iter().copied().fold(link, Link::without);
        match takes_fights(&link) {
            true => link,
            false => link.without(FIGHTS.key),
        }
    }
}

pub fn open_in(link: &Link) -> impl Iterator<Item = &'static Opener> {
    OPENERS.iter().filter(|opener| opener.is_open(link))
}

pub fn takes_fights(link: &Link) -> bool {
    open_in(link).any(|opener| opener.is_contest)
}

/// The open questions, less any that an embed leaves out.
pub fn read(inputs: &mut Inputs, context: &Context, agenda: &mut Agenda) -> Vec<Box<dyn Section>> {
    let link = inputs.link();
    let mut sections = Vec::new();
    for opener in open_in(&link) {
        let style = GroupStyle::Card(Some(Action::Go(opener.closed(inputs.link()))));
        inputs.group(opener.title, style, |inputs| {
            match context.shows(opener.figures) {
                true => sections.extend((opener.read)(inputs, context, agenda)),
                false => drop((opener.read)(inputs, context, &mut Agenda::default())),
            }
        });
    }
    let button = |&(label, _): &(&str, &str)| {
        Button::new(label, Action::Command(asking::ASK.into(), label.into()))
    };
    let closed = OPENERS.iter().filter(|opener| !opener.is_open(&link));
    let buttons: Vec<_> = closed
        .flat_map(|opener| opener.examples)
        .map(button)
        .collect();
    if !buttons.is_empty() {
        inputs.add(Item::Buttons("Ask more".into(), buttons));
    }
    sections
}
