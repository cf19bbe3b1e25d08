//! What each rule is called, and how it works.

use super::values::{number_text, rate_text};
use crate::compute::loot::{Fraction, Kind, Opening, Rule, Settings};
use crate::form::Choice;

pub const KINDS: Choice<Kind> = Choice(&[
    ("independent", "Independent rolls", Kind::Independent),
    ("dither", "Dithering", Kind::Dither),
    ("dither_reset", "Dithering with resets", Kind::DitherReset),
    ("varying1", "Varying chance", Kind::Varying1),
    ("varying2", "Varying chance in a range", Kind::Varying2),
    ("deck", "Deck", Kind::Deck),
    ("deck_replace", "Deck with replacement", Kind::DeckReplace),
    ("hybrid", "Randomised threshold", Kind::Hybrid),
    ("prd", "Pseudo-random distribution", Kind::Prd),
    ("hard_pity", "Hard pity", Kind::HardPity),
    ("soft_pity", "Soft pity", Kind::SoftPity),
]);

pub fn name(kind: Kind) -> &'static str {
    KINDS.names(&kind).1
}

pub fn is_pity(kind: Kind) -> bool {
    matches!(kind, Kind::HardPity | Kind::SoftPity)
}

pub fn how_it_works(kind: Kind) -> &'static str {
    match kind {
        Kind::Independent => "Every chest rolls afresh, so a drought can last any length of time.",
        Kind::Dither => {
            "Each chest adds the rate to a counter, and drops when that reaches 1. Even, but players can count along."
        }
        Kind::DitherReset => {
            "Dithering, with the counter set to a random value every k chests to break up the pattern."
        }
        Kind::Varying1 => {
            "Dithering, but each chest adds a random amount from 0 to twice the rate."
        }
        Kind::Varying2 => {
            "Dithering, but each chest adds the rate give or take a random amount of up to c."
        }
        Kind::Deck => {
            "Shuffle n cards that hold the right share of winners, deal them all, and start again."
        }
        Kind::DeckReplace => {
            "Draw one of n cards at random, and put a new one in at once, keeping the right share of winners coming."
        }
        Kind::Hybrid => {
            "Recommended. Dithering against a threshold drawn afresh for each chest from 1 − c to 1 + c: it feels random, but droughts have a limit."
        }
        Kind::Prd => {
            "The chance starts low and rises by the same step with every miss, then starts again at a drop."
        }
        Kind::HardPity => {
            "Independent rolls, but the chest at the cap always drops. It pays more than its base rate."
        }
        Kind::SoftPity => {
            "Hard pity, with the chance also climbing by a step for each chest from the start of the ramp."
        }
    }
}

/// The rule's name with these settings, and with its rate unless that is the `usual` one. A step
/// that takes the place of the rate is always named.
pub fn label(rule: &Rule, settings: Settings, usual: Fraction) -> String {
    let Settings {
        c,
        k,
        n,
        cap,
        start,
        step,
        opening,
    } = settings;
    let step = step.or(rule.settings().step.filter(|_| !rule.follows_its_rate()));
    let parts = [
        (rule.p() != usual && rule.follows_its_rate()).then(|| rate_text(rule.p())),
        c.map(|c| format!("c = {}", number_text(c))),
        k.map(|k| format!("k = {k}")),
        n.map(|n| format!("n = {n}")),
        start.map(|start| format!("from {start}")),
        step.map(|step| format!("step {}", rate_text(step))),
        cap.map(|cap| format!("cap {cap}")),
        (opening == Opening::Fair).then(|| "fair start".into()),
    ];
    match parts.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        parts if parts.is_empty() => name(rule.kind()).into(),
        parts => format!("{} ({parts})", name(rule.kind())),
    }
}
