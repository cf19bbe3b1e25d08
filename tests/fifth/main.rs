//! Fifth-edition stat blocks: the bundled data, the reader of prose, and every import format.

mod bundled;
mod classes;
mod five_etools;
mod formats;
mod foundry;
mod headers;
mod measures;
mod misreads;
mod other_tools;
mod own;
mod prose;
mod refusals;
mod samples;
mod snapshots;
mod srd;
#[path = "../support/mod.rs"]
mod support;
mod wording;

use oddsmith::compute::fight::{Action, Attack, Effect, Harm, StatBlock};

#[track_caller]
fn action<'a>(block: &'a StatBlock, name: &str) -> &'a Action {
    let found = block.actions.iter().find(|action| action.name == name);
    found.unwrap_or_else(|| panic!("{} has no {name}", block.name))
}

#[track_caller]
fn attack<'a>(block: &'a StatBlock, name: &str) -> &'a Attack {
    match &action(block, name).effect {
        Effect::Attack(attack) => attack,
        other => panic!("{name} is {other:?}"),
    }
}

/// Everything that an action can do to a target.
fn harms(action: &Action) -> Vec<&Harm> {
    match &action.effect {
        Effect::Attack(attack) => [
            Some(&attack.hit),
            attack.rider.as_ref().map(|save| &save.failure),
        ]
        .into_iter()
        .flatten()
        .collect(),
        Effect::Save { save, .. } => vec![&save.failure],
        Effect::Automatic { harm, .. } => vec![harm],
        Effect::Routine(_) | Effect::Heal(_) | Effect::Boon(_) => vec![],
    }
}

/// Asserts that the text of a file's first creature has each of these runs of words.
#[track_caller]
fn assert_says(source: &str, runs: &[&str]) {
    let text = oddsmith::import::fifth::import(source)
        .unwrap()
        .remove(0)
        .text;
    for words in runs {
        assert!(text.contains(words), "no “{words}” in:\n{text}");
    }
}

/// What the engine sees: a block without its notes.
fn model(block: StatBlock) -> StatBlock {
    StatBlock {
        left_out: Vec::new(),
        ..block
    }
}
