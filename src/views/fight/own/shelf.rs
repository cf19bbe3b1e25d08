//! Parties and monsters in the browser's storage.
//!
//! An entry's key ends in a digest of its content, so two tabs never write different things to
//! one key.

use super::collection::{Collection, Saved};
use crate::jobs::Effects;
use crate::views::fight::creature::Creature;

/// The most parties and lists of monsters.
const MAX_ENTRIES: usize = 500;
/// How many entries, or unreadable creatures, are named one by one.
const MOST_NAMED: usize = 5;

/// The name in an entry's key, which is `name#digest`.
pub fn label(key: &str) -> &str {
    key.rsplit_once('#').map_or(key, |(name, _)| name)
}

pub struct Shelf<'a> {
    pub saved: Vec<(&'a str, Saved<'a>)>,
    /// Each key with a clause that says what is wrong.
    pub unreadable: Vec<(&'a str, String)>,
}

impl<'a> Shelf<'a> {
    pub fn read(stored: &'a [(String, String)]) -> Self {
        let (mut saved, mut unreadable) = (Vec::new(), Vec::new());
        for (key, json) in stored {
            match Saved::read(json) {
                Ok(entry) => saved.push((key.as_str(), entry)),
                Err(cause) => unreadable.push((key.as_str(), cause)),
            }
        }
        Self { saved, unreadable }
    }

    pub fn get(&self, key: &str) -> Result<&Saved<'a>, String> {
        let found = self.saved.iter().find(|(other, _)| *other == key);
        let gone = || format!("“{}” is no longer saved here.", label(key));
        found.map(|(_, saved)| saved).ok_or_else(gone)
    }

    /// Adds whatever is not here already, and replaces nothing: a name that is taken gets a number.
    pub fn save(&self, collections: Vec<Collection>) -> Result<Effects, String> {
        let mut taken: Vec<_> = self.saved.iter().map(|(_, it)| it.name.clone()).collect();
        let mut effects = Effects {
            problems: faults(collections.iter().flat_map(|each| &each.blocks)),
            ..Effects::default()
        };
        let mut names = Vec::new();
        for mut collection in collections {
            let wanted = collection.name.clone();
            let mut kept = None;
            for number in 2.. {
                let mut namesakes = self.saved.iter().map(|(_, saved)| saved);
                kept = namesakes.find(|it| it.name == collection.name && it.holds(&collection));
                if kept.is_some() || !taken.contains(&collection.name) {
                    break;
                }
                collection.name = format!("{wanted} ({number})");
            }
            if let Some(saved) = kept {
                names.push(format!("“{}” ({})", saved.name, saved.summary()));
                continue;
            }
            if taken.len() >= MAX_ENTRIES {
                return Err(format!(
                    "Nothing was saved: a browser keeps at most {MAX_ENTRIES} parties and lists."
                ));
            }
            let pages = collection.pages();
            let saved = Saved::new(&collection, &pages);
            names.push(format!("“{}” ({})", saved.name, saved.summary()));
            let key = format!("{}#{}", saved.name, saved.digest());
            effects
                .store
                .push((key, serde_json::to_string(&saved).ok()));
            taken.push(saved.name);
        }
        effects.notice = Some(match names.len() {
            1..=MOST_NAMED => format!("Saved {}.", names.join(", ")),
            count => format!("Saved {count} entries."),
        });
        Ok(effects)
    }

    /// Saves a collection in place of the entry under `key`.
    pub fn replace(mut self, key: &str, collection: Collection) -> Result<Effects, String> {
        self.saved.retain(|(other, _)| *other != key);
        let mut effects = self.save(vec![collection])?;
        if effects.store.iter().all(|(new, _)| new != key) {
            effects.store.push((key.into(), None));
        }
        Ok(effects)
    }
}

/// A sentence for each of the first few creatures that cannot fight as they are.
fn faults<'a>(creatures: impl Iterator<Item = &'a Creature>) -> Vec<String> {
    let fault = |creature: &Creature| {
        let cause = creature.block().err()?;
        Some(format!("{} needs correcting: {cause}.", creature.name()))
    };
    let mut faults: Vec<_> = creatures.filter_map(fault).collect();
    if faults.len() > MOST_NAMED {
        let more = faults.drain(MOST_NAMED..).count();
        faults.push(format!(
            "So do {more} more: search your own for “needs correcting”."
        ));
    }
    faults
}
