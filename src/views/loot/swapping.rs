//! Adding a rule, and changing one into another without losing its settings.

use super::card::{BASE, OWN_RATE, settings_of};
use super::kinds::{KINDS, is_pity, name};
use super::rules::{FOCUS, KEY, usual_focus};
use crate::compute::loot::Kind;
use crate::form::Kind as _;
use crate::jobs::{Command, Effects, Request};
use crate::link::{Entry, Link};

/// Any other command is named for the index of the rule that it changes.
pub const ADD: &str = "add";

pub fn act(request: &Request, command: &Command) -> Result<Effects, String> {
    let kind = KINDS
        .parse(&command.input)
        .map_err(|cause| format!("Rule ({KEY}): {cause}."))?;
    let link = request.link.clone();
    let mut entries = link.entries(KEY);
    let focus = usual_focus(entries.iter().map(kind_of));
    let mut notice = None;
    match command
        .name
        .parse::<usize>()
        .ok()
        .filter(|&index| index < entries.len())
    {
        Some(index) => {
            let changed = changed(&past_of(request, index), kind);
            notice = set_aside(&entries[index], kind);
            entries[index] = changed;
        }
        None => entries.push(changed(&[], kind)),
    }
    let has_moved = link.get(FOCUS).is_none() && usual_focus(entries.iter().map(kind_of)) != focus;
    let link = link.with_entries(KEY, &entries);
    // A change leaves the same card tuned. A recommended rule that is added is there to be tuned.
    let link = match has_moved && command.name != ADD {
        true => link.with(FOCUS, focus + 1),
        false => link,
    };
    Ok(Effects {
        notice,
        ..link.into()
    })
}

fn kind_of(entry: &Entry) -> Option<Kind> {
    KINDS.parse(entry.words.first()?).ok()
}

/// What the card at `index` holds, and then what it has held, for as far back as it is sure to be
/// the same card: until a removal, or a list that starts otherwise.
fn past_of(request: &Request, index: usize) -> Vec<Entry> {
    let kinds_before = |rules: &[Entry]| rules[..index].iter().map(kind_of).collect::<Vec<_>>();
    let now = request.link.entries(KEY);
    let earlier = request.earlier.iter().map(|link: &Link| link.entries(KEY));
    let same = earlier.take_while(|rules| {
        (index + 1..=now.len()).contains(&rules.len()) && kinds_before(rules) == kinds_before(&now)
    });
    let held = same.map(|mut rules| rules.swap_remove(index));
    std::iter::once(now[index].clone()).chain(held).collect()
}

/// A rule of this kind, with each setting as it stood when the card last had a use for it.
fn changed(past: &[Entry], kind: Kind) -> Entry {
    let mut entry = Entry {
        words: vec![KINDS.show(&kind)],
        pairs: Vec::new(),
    };
    let rate = past
        .first()
        .and_then(|last| last.get(BASE.key).or(last.get(OWN_RATE.key)));
    entry.set(
        if is_pity(kind) {
            BASE.key
        } else {
            OWN_RATE.key
        },
        rate,
    );
    for (key, kinds) in settings_of(kind) {
        let mut users = past
            .iter()
            .filter(|old| kind_of(old).is_some_and(|old| kinds.contains(&old)));
        entry.set(key, users.next().and_then(|old| old.get(key)));
    }
    entry
}

/// A sentence on the settings of `old` that a rule of this kind has no use for.
fn set_aside(old: &Entry, kind: Kind) -> Option<String> {
    let old_kind = kind_of(old)?;
    let unused = settings_of(old_kind).filter(|(_, kinds)| !kinds.contains(&kind));
    let unused: Vec<_> = unused
        .filter_map(|(key, _)| Some(format!("{key} {}", old.get(key)?)))
        .collect();
    (!unused.is_empty()).then(|| {
        format!(
            "Set aside until you return to {}: {}.",
            name(old_kind),
            unused.join(", ")
        )
    })
}
