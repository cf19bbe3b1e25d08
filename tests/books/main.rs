//! Whole bestiaries, held to their own text.
//!
//! The checks share nothing with the reader. Each finds figures in the source with plain patterns,
//! and looks for them in the block's JSON. A difference is silent unless the block lists that
//! feature as left out in a way that matters.

mod counts;
mod defences;
mod figures;
mod limits;
mod source;
#[path = "../support/mod.rs"]
mod support;

use source::{Feature, Monster};

/// A pattern, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(&$text).unwrap());
        &*PATTERN
    }};
}
use pattern;

type Check = fn(&Monster, &Feature) -> Vec<String>;

const CHECKS: [(&str, Check); 6] = [
    ("attacks", counts::attacks),
    ("damage", figures::damage),
    ("DC", figures::rolls),
    ("limit", limits::uses),
    ("condition", limits::conditions),
    ("duration", limits::durations),
];

fn silent_differences(monster: &Monster) -> Vec<String> {
    let whole = defences::differences(monster)
        .into_iter()
        .chain(counts::legendary(monster));
    let mut found: Vec<_> = whole
        .map(|what| format!("header | {} | {what}", monster.name))
        .collect();
    for feature in monster.features.iter().filter(|it| !monster.covers(it)) {
        for (kind, check) in CHECKS {
            let line = |what| format!("{kind} | {} | {} | {what}", monster.name, feature.name);
            found.extend(check(monster, feature).into_iter().map(line));
        }
    }
    found
}

/// The goal is a warning on at most 40% of a book's monsters, and no book meets it yet.
/// `most_warned` is today's count, so that it can only fall.
#[track_caller]
fn assert_read_rightly(book: &str, count: usize, most_warned: usize) {
    let monsters = source::monsters(book);
    assert_eq!(monsters.len(), count);
    let damaging = monsters.iter().flat_map(|monster| {
        let features = monster
            .features
            .iter()
            .filter(|it| figures::is_damaging(it));
        features.map(move |feature| figures::is_simulated(monster, feature))
    });
    let damaging: Vec<_> = damaging.collect();
    let simulated = damaging.iter().filter(|&&is| is).count();
    let warned = monsters.iter().filter(|it| it.has_warning).count();
    let differences: Vec<_> = monsters.iter().map(silent_differences).collect();
    println!(
        "{book}: {simulated} of {} damaging actions simulated, {warned} of {count} monsters with a \
         warning, {} with a silent difference",
        damaging.len(),
        differences.iter().filter(|found| !found.is_empty()).count(),
    );
    let differences = differences.concat();
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
    assert!(100 * simulated >= 95 * damaging.len());
    assert!(warned <= most_warned);
}

#[test]
#[ignore = "needs ../shared"]
fn monstrous_menagerie() {
    assert_read_rightly("a5e-menagerie", 586, 383);
}

#[test]
#[ignore = "needs ../shared"]
fn black_flag() {
    assert_read_rightly("black-flag", 360, 244);
}

#[test]
#[ignore = "needs ../shared"]
fn tome_of_beasts() {
    assert_read_rightly("tome-of-beasts", 391, 327);
}

#[test]
#[ignore = "needs ../shared"]
fn tome_of_beasts_3() {
    assert_read_rightly("tome-of-beasts-3", 397, 362);
}
