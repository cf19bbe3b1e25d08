//! Fifth-edition stat blocks: the bundled data, the reader of prose, and every import format.

mod bundled;
mod classes;
mod five_etools;
mod formats;
mod headers;
mod measures;
mod own;
mod prose;
mod refusals;
mod samples;
mod snapshots;
mod srd;
#[path = "../support/mod.rs"]
mod support;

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

/// What the engine sees: a block without its notes.
fn model(block: StatBlock) -> StatBlock {
    StatBlock {
        left_out: Vec::new(),
        ..block
    }
}
