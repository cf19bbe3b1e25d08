//! Asking one question in place of another, without losing what was entered for either.

use super::fights::FIGHTS;
use super::section::{OPENERS, Opener, open_in};
use crate::jobs::{Effects, Request};
use crate::link::Link;

pub const ASK: &str = "ask";

impl Opener {
    /// `link` with this question's keys as they are in `source`.
    fn copied(&self, source: &Link, link: Link) -> Link {
        let keys = self
            .keys
            .iter()
            .chain(self.is_contest.then_some(&FIGHTS.key));
        keys.fold(link, |link, key| {
            link.with_entries(key, &source.entries(key))
        })
    }

    /// Whether a link has this question open with anything but one of its examples.
    fn is_entered(&self, link: &Link) -> bool {
        let own = |link: &Link| self.copied(link, Link::default());
        let mut examples = self.examples.iter().map(|(_, query)| example(query));
        self.is_open(link) && examples.all(|example| own(&example) != own(link))
    }
}

fn example(query: &str) -> Link {
    Link::parse(&format!("?{query}"))
}

/// Opens the question of the button with this label: as it was left, or else as its example with
/// the party that was entered last.
pub fn ask(request: &Request, label: &str) -> Result<Effects, String> {
    let found = OPENERS.iter().find_map(|opener| {
        let (_, query) = opener.examples.iter().find(|(each, _)| *each == label)?;
        Some((opener, example(query)))
    });
    let (opener, example) = found.ok_or(format!("This view has no question “{label}”."))?;
    let now = &request.link;
    let history = || std::iter::once(now).chain(&request.earlier);
    // Monsters fight monsters under the same keys as a party does, but that is another question.
    let has_party = |link: &Link| (opener.party)(link).is_some();
    let left =
        history().find(|link| opener.is_entered(link) && has_party(link) == has_party(&example));
    let party = history().find_map(|link| {
        let mut entered = OPENERS.iter().filter(|other| other.is_entered(link));
        entered.find_map(|other| (other.party)(link))
    });
    let source = match (left, party) {
        (Some(left), _) => left.clone(),
        (None, Some(party)) if has_party(&example) => (opener.with_party)(example, party),
        (None, _) => example,
    };
    let bare = open_in(now).fold(now.clone(), |link, other| other.closed(link));
    let set_aside = OPENERS.iter().find(|other| other.is_entered(now));
    Ok(Effects {
        notice: set_aside.map(|other| {
            format!(
                "“{}” is set aside, and will come back as you left it.",
                other.title
            )
        }),
        ..opener.copied(&source, bare).into()
    })
}
