//! The loot rules against reference values, brute force and their own literal play.

mod brute_force;
mod code;
mod editing;
mod fractions;
mod frankness;
mod hard_inputs;
mod items;
mod literal;
mod questions;
mod reference;
mod solving;
#[path = "../support/mod.rs"]
mod support;
mod view;

use oddsmith::compute::loot::{
    Budget, Fraction, Kind, Opening, Rule, Settings, Span, Wait, parse_fraction,
};

const KINDS: [(&str, Kind); 11] = [
    ("independent", Kind::Independent),
    ("dither", Kind::Dither),
    ("dither_reset", Kind::DitherReset),
    ("varying1", Kind::Varying1),
    ("varying2", Kind::Varying2),
    ("deck", Kind::Deck),
    ("deck_replace", Kind::DeckReplace),
    ("hybrid", Kind::Hybrid),
    ("prd", Kind::Prd),
    ("hard_pity", Kind::HardPity),
    ("soft_pity", Kind::SoftPity),
];

#[track_caller]
fn fraction(text: &str) -> Fraction {
    parse_fraction(text).unwrap()
}

/// A rule written as `hybrid p=0.1 c=0.75`.
#[track_caller]
fn rule(text: &str) -> Rule {
    let value = |key: &str| {
        text.split(' ')
            .find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    };
    let count = |key| value(key).map(|count| count.parse().unwrap());
    let kind = KINDS
        .iter()
        .find(|(name, _)| text.split(' ').next() == Some(name))
        .unwrap()
        .1;
    let settings = Settings {
        c: value("c").map(fraction),
        k: count("k"),
        n: count("n"),
        cap: count("cap"),
        start: count("start"),
        step: value("step").map(fraction),
        opening: value("fair").map_or(Opening::Zero, |_| Opening::Fair),
    };
    Rule::new(
        kind,
        fraction(value("p").or(value("base")).unwrap()),
        settings,
    )
    .unwrap()
}

#[track_caller]
fn exact(text: &str, span: Span) -> Wait {
    rule(text)
        .exact(span, Budget::FULL)
        .unwrap_or_else(|why| panic!("{text}, {span:?}: {why}"))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64, what: &str) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{what}: {actual} is not {expected}"
    );
}

/// Holds independent samples to a distribution and its bounds. By the Dvoretzky-Kiefer-Wolfowitz
/// inequality, right ones fail less than once in ten million.
#[track_caller]
fn assert_drawn_from(mut samples: Vec<u64>, wait: &Wait, what: &str) {
    samples.sort_unstable();
    let (count, longest, bounds) = (
        samples.len() as f64,
        samples[samples.len() - 1],
        wait.bounds(),
    );
    assert!(
        samples[0] >= bounds.least && longest as f64 <= bounds.worst(),
        "{what} left {bounds:?}"
    );
    let tolerance = (2e7f64.ln() / (2.0 * count)).sqrt();
    for chests in 0..=longest {
        let seen = samples.partition_point(|&sample| sample <= chests) as f64 / count;
        assert_near(
            seen,
            wait.at_most(chests).value(),
            tolerance,
            &format!("{what} by chest {chests}"),
        );
    }
}
