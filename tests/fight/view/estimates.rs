//! Figures rest on enough fights or show their doubt, and sentences agree with them.

use oddsmith::compute::estimate::Z_95;
use oddsmith::report::Report;

use super::tab::assert_says;
use super::{HEROES, margin, report, value};

#[track_caller]
fn sentence(report: &Report, id: &str) -> String {
    let figure = report.figures().find(|figure| figure.id == id);
    figure.unwrap().sentence.clone()
}

#[test]
fn a_rare_wipe_under_the_other_targeting_is_neither_missed_nor_low() {
    const SEEDS: u32 = 12;
    let fight = "pc=4,level:3&foe=1,ogre&foe=2,goblin&embed=felt-difficulty";
    let truth = report(&format!("{fight}&foe_target=weakest&fights=200000"));
    let (mut sum, mut variance) = (0.0, 0.0);
    for seed in 1..=SEEDS {
        let report = report(&format!("{fight}&seed={seed}"));
        let chance = value(&report, "wipe_other_targeting");
        let margin = margin(&report, "wipe_other_targeting");
        assert!(margin < chance, "seed {seed}: {chance} ± {margin}");
        sum += chance;
        variance += (margin / Z_95 / f64::from(SEEDS)).powi(2);
    }
    let error = (variance + (margin(&truth, "wipe") / Z_95).powi(2)).sqrt();
    assert!((sum / f64::from(SEEDS) - value(&truth, "wipe")).abs() < 4.0 * error);
}

#[test]
fn a_handful_of_fights_is_counted_and_not_made_a_rate() {
    let few = report(&format!("{HEROES}&foe=2,ogre&foe=4,goblin&fights=12"));
    assert_says(&few.answer, "of the 12 fights simulated");
    let levels = report("pc=4,level:3&foe=1,rat&fights=12");
    assert_says(&sentence(&levels, "wipe-vs-level"), "Too few");
    assert!(report("pc=4,level:3&foe=1,rat").basis.starts_with("20,000"));
}

#[test]
fn the_most_foes_shows_doubt_only_where_two_counts_nearly_tie() {
    let fight = format!("{HEROES}&foe=5,orc&embed=wipe-vs-count");
    let wipe = value(&report(&format!("{fight}&fights=400000")), "wipe");
    let solved = |risk: f64| report(&format!("{fight}&solve=1&risk={risk}"));
    let (tie, clear) = (solved(wipe), solved(1.5 * wipe));
    assert_eq!(tie.result("max_count").unwrap().interval, Some((4.0, 5.0)));
    assert_says(&sentence(&tie, "wipe-vs-count"), "4 or 5 × Orc");
    assert_eq!(
        (value(&clear, "max_count"), margin(&clear, "max_count")),
        (5.0, 0.0)
    );
}

#[test]
fn a_safe_verdict_says_when_the_other_targeting_overturns_it() {
    let solved = report("pc=4,level:5&foe=1,orc&solve=1&risk=0.1");
    assert_says(
        &sentence(&solved, "wipe-vs-count"),
        "If foes attack the weakest",
    );

    let day = "pc=4,level:5&foe=6,orc&foe=6,orc,fight:2&down=out";
    let [random, focused] = ["random", "weakest"]
        .map(|rule| value(&report(&format!("{day}&foe_target={rule}")), "any_death"));
    let day = report(&format!("{day}&risk={}", random.midpoint(focused)));
    assert_says(&sentence(&day, "day-risk"), "if foes attack the weakest");
    assert!(!sentence(&day, "day-risk").contains("never"));
}

#[test]
fn a_calm_answer_adds_the_other_targeting_if_that_is_past_the_risk() {
    let fight = format!("{HEROES}&foe=2,ogre&foe=4,goblin&down=out");
    let answer = |risk: f64| report(&format!("{fight}&risk={risk}")).answer;
    assert_says(
        &answer(0.5),
        "If foes attack the weakest, the party is wiped out",
    );
    assert!(!answer(0.05).contains("If foes") && !answer(0.9).contains("If foes"));
}

#[test]
fn danger_is_called_even_only_when_the_drops_are() {
    let uneven = report("pc=3,level:5&pc=1,level:5,hp:20,name:Pip&foe=2,ogre&fights=2000");
    assert_says(&sentence(&uneven, "characters"), "Pip drops most often");
    let even = report("pc=4,level:3&foe=2,ogre");
    assert_says(&sentence(&even, "characters"), "evenly");
}

#[test]
fn the_felt_bars_do_not_pass_focused_foes_off_as_easier() {
    let report = report("pc=4,level:3&foe=1,ogre&foe=2,goblin");
    assert_says(&sentence(&report, "felt-difficulty"), "someone drops");
}

#[test]
fn a_foe_that_cannot_be_hurt_is_named_as_the_reason() {
    let report = report("pc=4,level:4&foe=1,werewolf-hybrid&fights=300");
    assert!(report.caveats().any(|text| text.contains("does no damage")));
}
