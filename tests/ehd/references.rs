//! Agreement with MonsterMetrics and with the article's published figures.

use oddsmith::compute::ehd::{Matchup, Precision, Rules, Trial};
use oddsmith::compute::even_fight::{arithmetic_mean, median};
use oddsmith::compute::random::Random;
use oddsmith::import::old_school::{Bestiary, article};

use crate::setting;
use crate::support::shared;

const DATABASE: &str = "samples/oed-monsters-2026.csv";
const FIGHTERS_2026: Rules = Rules {
    wizards: 0.0,
    ..Rules::OF_2026
};

/// A monster's name and its figures.
type Row = (String, Vec<f64>);

/// A list of monsters and the rows of a table about them.
fn reference(list: &str, table: &str) -> (Bestiary, Vec<Row>) {
    let row = |line: &str| {
        let (name, figures) = line.split_once(',').unwrap();
        (
            name.to_owned(),
            figures
                .split(',')
                .map(|figure| figure.parse().unwrap())
                .collect(),
        )
    };
    let rows = shared(&format!("reference/{table}"))
        .lines()
        .skip(1)
        .map(row)
        .collect();
    (Bestiary::read(&shared(list)).unwrap(), rows)
}

#[track_caller]
fn assert_matchups_agree(list: &str, table: &str, rules: Rules) {
    let (list, rows) = reference(list, table);
    let setting = setting(&list, rules);
    let mut scores = Vec::new();
    for (name, figures) in &rows {
        let [monsters, level, characters, fights, wins] = figures[..] else {
            panic!("{name} has the wrong number of figures");
        };
        let [monsters, level, characters] =
            [monsters, level, characters].map(|figure| figure as u32);
        let matchup = Matchup {
            level,
            characters,
            monsters,
        };
        let trial = Trial::new(list.named(name).unwrap(), &setting);
        let ours = trial.sample(
            matchup,
            fights as u64,
            u64::MAX,
            Random::new(1, &[scores.len() as u64]),
        );
        let (ours, theirs) = (ours.monster_win().value, wins / fights);
        let error = ((ours * (1.0 - ours) + theirs * (1.0 - theirs)) / fights).sqrt();
        scores.push(((ours - theirs) / error, name, matchup, ours, theirs));
    }
    let far: Vec<_> = scores.iter().filter(|score| score.0.abs() > 4.0).collect();
    assert!(far.is_empty(), "{far:#?}");
    // A small error in a common rule shows here long before it shows in one row.
    let count = scores.len() as f64;
    let chi_squared: f64 = scores.iter().map(|score| score.0 * score.0).sum();
    assert!(
        chi_squared < count + 4.0 * (2.0 * count).sqrt(),
        "{chi_squared} over {count} rows"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn matchups_against_fighters() {
    assert_matchups_agree(DATABASE, "matchups-fighters.csv", FIGHTERS_2026);
}

#[test]
#[ignore = "needs ../shared"]
fn matchups_against_fighters_and_wizards() {
    assert_matchups_agree(DATABASE, "matchups-wizards.csv", Rules::OF_2026);
}

#[test]
#[ignore = "needs ../shared"]
fn matchups_of_abilities_that_the_database_lacks() {
    assert_matchups_agree(
        "reference/invented-monsters.csv",
        "matchups-invented.csv",
        FIGHTERS_2026,
    );
}

/// How far each quick rating is from the mean of a row's first few figures, as a share of it.
fn errors(table: &str, rules: Rules, runs: usize) -> Vec<f64> {
    let (list, rows) = reference(DATABASE, table);
    let setting = setting(&list, rules);
    let error = |(name, figures): &Row| {
        let rating = Trial::new(list.named(name).unwrap(), &setting).rate(Precision::QUICK, 1);
        (rating.ehd() / arithmetic_mean(&figures[..runs]) - 1.0).abs()
    };
    rows.iter().map(error).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn ratings_under_the_standard_rules() {
    let errors = errors("ehd-standard.csv", Rules::STANDARD, 1);
    let close = errors.iter().filter(|&&error| error <= 0.08).count();
    assert!(median(&errors) <= 0.02, "median {}", median(&errors));
    assert!(
        10 * close >= 9 * errors.len(),
        "{close} of {} are close",
        errors.len()
    );
}

#[test]
#[ignore = "needs ../shared"]
fn ratings_under_the_2026_rules() {
    let errors = errors("ehd-2026.csv", Rules::OF_2026, 2);
    assert!(median(&errors) <= 0.04, "median {}", median(&errors));
}

#[test]
fn the_articles_figures() {
    let setting = setting(article(), Rules::OF_2018);
    let rate = |name| Trial::new(article().named(name).unwrap(), &setting).rate(Precision::FINE, 1);
    for (name, published) in [
        ("Ogre", 3.5),
        ("Red Dragon", 27.0),
        ("Stone Golem", 41.0),
        ("Large Earth Elemental", 39.0),
        ("Vampire", 38.0),
        ("Iron Golem", 104.0),
    ] {
        let ehd = rate(name).ehd();
        assert!((ehd / published - 1.0).abs() < 0.05, "{name}: {ehd}");
    }
    let mean = arithmetic_mean(&rate("Red Dragon").efhd());
    assert!((mean / 32.0 - 1.0).abs() < 0.05, "{mean}");
}

#[test]
fn the_iron_golem_is_unbeatable_at_low_levels_but_has_a_finite_rating() {
    let golem = article().named("Iron Golem").unwrap();
    let rating = Trial::new(golem, &setting(article(), Rules::STANDARD)).rate(Precision::FINE, 1);
    assert!(rating.ef[..3].iter().all(|ef| ef.is_infinite()));
    assert!((130.0..160.0).contains(&rating.ehd()), "{}", rating.ehd());
}
