//! A figure that rests on few fights gets more, or does not pose as a number.

use oddsmith::chart::Plot;
use oddsmith::report::Quantity;

use crate::{open, value};

fn margin(quantity: &Quantity) -> f64 {
    quantity
        .interval
        .map_or(0.0, |(low, high)| (high - low) / 2.0)
}

#[test]
fn the_map_and_the_plan_show_only_chances_that_are_known_to_ten_points() {
    for query in [
        "monster=iron-golem",
        "monster=vampire",
        "hd=1/6&dam=1&party=30",
        "monster=wolf&party=60",
    ] {
        let report = open(&format!("#ehd?{query}"));
        let map = report
            .figures()
            .find(|figure| figure.id == "win-map")
            .unwrap();
        let Plot::Heat(map) = &map.plot else { panic!() };
        let cells: Vec<_> = map.rows.iter().flat_map(|(_, cells)| cells).collect();
        let shown = cells.iter().filter(|cell| !cell.value.is_nan()).count();
        assert!(
            shown * 10 >= cells.len() * 9,
            "{query}: {shown} of {}",
            cells.len()
        );
        let is_chance =
            |result: &&Quantity| result.name.as_ref().unwrap().starts_with("balanced_win");
        for chance in cells
            .into_iter()
            .chain(report.results().into_iter().filter(is_chance))
        {
            assert!(margin(chance) <= 0.1, "{query}: {chance:?}");
        }
    }
}

#[test]
fn a_rare_outcome_gets_fights_enough_to_be_put_at_odds() {
    for seed in 1..=5 {
        let report = open(&format!(
            "#ehd?level=3&fighters=4&monsters=1&hd=7&seed={seed}"
        ));
        let win = report.result("monster_win").unwrap();
        assert!(
            win.value < 0.02 && margin(win) < 0.35 * win.value,
            "{win:?}"
        );
    }
}

#[test]
fn a_handful_of_fights_is_counted_and_not_put_at_odds() {
    assert!(
        open("#ehd?fighters=2&fights=7")
            .answer
            .ends_with("of the 7 fights tried.")
    );
    let one = open("#ehd?fighters=2&fights=1");
    assert_eq!(margin(one.result("rounds_mean").unwrap()), f64::INFINITY);
}

#[test]
fn a_count_that_nearly_ties_shows_its_doubt() {
    // At a risk equal to the chance against some number, that number is as likely safe as not.
    let risk = value(
        &open("#ehd?level=5&fighters=4&monsters=5&fights=400000"),
        "monster_win",
    );
    let doubtful = (1..=10).filter(|seed| {
        let plan = open(&format!(
            "#ehd?party_level=5&risk={risk}&seed={seed}&embed=plan"
        ));
        plan.result("safe_5").unwrap().interval == Some((4.0, 5.0))
    });
    assert!(doubtful.count() >= 8);
    assert_eq!(
        open("#ehd?party=4")
            .result("even_1")
            .unwrap()
            .interval_text(),
        None
    );
}

#[test]
fn the_doubt_of_a_large_count_is_no_wider_than_the_fights_allow() {
    let plan = open("#ehd?hd=1/6&dam=1&party=30&embed=plan");
    for level in 1..=12 {
        let count = plan.result(&format!("safe_{level}")).unwrap();
        assert!(margin(count) < 0.3 * count.value, "{count:?}");
    }
}

#[test]
fn abilities_that_matter_alike_are_not_ranked() {
    let tied = open("#ehd?hd=4&special=Berserking,HitBonus (2)&danger=1&embed=danger");
    assert!(
        tied.answer.contains("too close to tell apart"),
        "{}",
        tied.answer
    );
    let clear = open("#ehd?monster=red-dragon&danger=1&embed=danger");
    assert!(!clear.answer.contains("too close"), "{}", clear.answer);
}
