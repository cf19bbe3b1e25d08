//! The ids of bundled monsters and classes, as people write them.

use crate::import::fifth::{CLASSES, catalogue, entry};

/// What ends the id of a monster from SRD 5.2.
pub const SUFFIX_2024: &str = "-2024";

/// Each ending of a plural, and of its singular.
const PLURALS: [(&str, &str); 7] = [
    ("s", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ches", "ch"),
    ("ses", "s"),
    ("xes", "x"),
    ("men", "man"),
];

const MOST_SUGGESTED: usize = 3;
/// The most slips of the keyboard that still leave an id recognisable.
const MOST_SLIPS: usize = 3;

pub fn class_id(id: &str) -> Option<&'static str> {
    CLASSES.into_iter().find(|class| *class == id)
}

fn exists(id: &str) -> bool {
    class_id(id).is_some() || entry(id).is_some()
}

pub fn is_known(text: &str) -> bool {
    exists(&normal_id(text))
}

/// `Adult Red Dragons` names the same monster as `adult-red-dragon`.
pub fn normal_id(text: &str) -> String {
    let lower = text.trim().to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    match words.join("-") {
        id if id.is_empty() => lower,
        id if exists(&id) => id,
        id => singular(&id).unwrap_or(id),
    }
}

fn singular(id: &str) -> Option<String> {
    let (name, edition) = id.split_at(id.trim_end_matches(SUFFIX_2024).len());
    PLURALS
        .iter()
        .filter_map(|(many, one)| Some(format!("{}{one}{edition}", name.strip_suffix(many)?)))
        .find(|id| exists(id))
}

/// The few ids that an unknown one may stand for, the likeliest first.
pub fn nearest(typed: &str) -> Vec<&'static str> {
    let slips = (typed.len() / 4).clamp(1, MOST_SLIPS);
    let words: Vec<_> = (typed.split('-').map(|word| word.trim_end_matches('s'))).collect();
    let remoteness = |id: &str| {
        let misspelt = (id.len().abs_diff(typed.len()) <= slips)
            .then(|| strsim::osa_distance(typed, id))
            .filter(|&distance| distance <= slips);
        let is_part = || typed.len() > 2 && words.iter().all(|word| id.contains(word));
        let has_extra = || id.split('-').all(|word| words.contains(&word));
        misspelt
            .or_else(|| is_part().then_some(MOST_SLIPS + id.len()))
            .or_else(|| has_extra().then_some(usize::MAX - id.len()))
    };
    let mut near: Vec<_> = (CLASSES.into_iter().chain(catalogue().map(|entry| entry.id)))
        .filter_map(|id| Some((remoteness(id)?, id)))
        .collect();
    near.sort_unstable();
    let mut ids: Vec<&str> = Vec::new();
    for (_, id) in near {
        if ids.len() < MOST_SUGGESTED && !ids.contains(&id.trim_end_matches(SUFFIX_2024)) {
            ids.push(id);
        }
    }
    ids
}
