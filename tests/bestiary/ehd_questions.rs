use oddsmith::report::{Block, Report};

use crate::{Page, open, value};

/// Whether two estimates agree within four standard errors of their difference.
fn agree(a: (&Report, &str), b: (&Report, &str)) -> bool {
    let error = |(report, name): (&Report, &str)| {
        let (low, high) = report.result(name).unwrap().interval.unwrap();
        (high - low) / 3.92
    };
    (value(a.0, a.1) - value(b.0, b.1)).abs() < 4.0 * error(a).hypot(error(b))
}

#[test]
fn a_matchup_is_known_to_half_a_point_or_has_the_fights_asked_for() {
    for query in [
        "level=1&fighters=2",
        "level=12&fighters=9",
        "level=3&fighters=3",
    ] {
        let (low, high) = open(&format!("#ehd?{query}"))
            .result("monster_win")
            .unwrap()
            .interval
            .unwrap();
        assert!(high - low <= 0.01, "{query}");
    }
    for fights in ["1", "7", "20,001"] {
        let report = open(&format!("#ehd?fighters=2&fights={fights}"));
        assert!(
            report
                .basis
                .starts_with(&format!("{fights} simulated fight")),
            "{}",
            report.basis
        );
    }
}

#[test]
fn a_mixed_encounter_of_one_kind_is_a_matchup() {
    let mixed = open("#ehd?pc=1,level:3&pc=3,fighter,level:3&foe=1,this&foe=2,ogre&seed=2");
    assert!(agree(
        (&mixed, "foes_win"),
        (&open("#ehd?level=3&fighters=4&monsters=3"), "monster_win")
    ));
    assert_eq!(value(&mixed, "party_levels"), 12.0);
    assert!((value(&mixed, "foes_ehd") - 3.0 * value(&mixed, "ehd")).abs() < 1e-9);
}

#[test]
fn a_monster_against_itself_is_a_toss_up() {
    let report = open("#ehd?monster=ose-troll&ally=1,this&foe=1,ose-troll");
    assert!((value(&report, "foes_win") - 0.5).abs() < 0.01);
    let told = |block: &Block| matches!(block, Block::Folded(_, inner) if matches!(&inner[0], Block::Code(_, text) if text.contains("Round 1") && text.contains("Victory for")));
    assert!(report.blocks.iter().any(told));
}

#[test]
fn the_planned_numbers_hold_up_as_matchups() {
    let plan = open("#ehd?monster=ogre&party=4&risk=10%");
    let loss = |monsters: f64| {
        open(&format!(
            "#ehd?monster=ogre&level=5&fighters=4&monsters={monsters}"
        ))
    };
    let (even, safe) = (value(&plan, "even_5"), value(&plan, "safe_5"));
    assert!(
        value(&loss(even - 1.0), "monster_win") < 0.5
            && value(&loss(even + 1.0), "monster_win") > 0.5
    );
    assert!(
        value(&loss(safe), "monster_win") <= 0.1 && value(&loss(safe + 1.0), "monster_win") > 0.1
    );
    assert_eq!(
        value(&plan, "balanced_count_5"),
        (20.0 / value(&plan, "ehd")).round()
    );
    assert!(agree(
        (&plan, "balanced_rounds_5"),
        (&loss(value(&plan, "balanced_count_5")), "rounds_mean")
    ));
    assert!((3.0..=4.0).contains(&value(&plan, "matching_level")));
}

#[test]
fn the_dragon_owes_most_to_its_breath() {
    let report = open("#ehd?monster=red-dragon&danger=1");
    assert!(
        report.answer.starts_with("FireBreath matters most"),
        "{}",
        report.answer
    );
    let without = value(
        &open("#ehd?monster=red-dragon&special=Fear (2)"),
        "ehd_smooth",
    );
    assert_eq!(
        value(&report, "shift_firebreath"),
        without - value(&report, "ehd_smooth")
    );
    assert!(
        ["shift_ac", "shift_hd", "shift_dam"]
            .iter()
            .all(|name| value(&report, name) > 0.0)
    );
}

#[test]
fn every_button_leads_to_an_answer() {
    let mut page = Page::at("#ehd");
    for (label, result) in [
        ("One matchup", "monster_win"),
        ("Mixed encounter", "foes_win"),
        ("Add characters", "foes_win"),
        ("How many to use", "even_1"),
        ("Monster against monster", "foes_win"),
        ("What makes it dangerous?", "shift_hd"),
        ("Three undead", "overlay_2_ehd"),
    ] {
        page.press(label);
        assert!(value(&page.report(), result).is_finite(), "{label}");
    }
}

#[test]
fn the_plan_answers_for_the_level_of_the_party() {
    let plan = open("#ehd?monster=ose-troll&party=5&party_level=7");
    let (even, safe) = (value(&plan, "even_7"), value(&plan, "safe_7"));
    assert_eq!(
        plan.answer,
        format!(
            "For a party of 5 at level 7, an even fight is {even} of them, and a 5% risk of a wipe allows {safe}."
        )
    );
    let hopeless = open("#ehd?monster=iron-golem&party_level=1");
    assert!(hopeless.answer.starts_with("Even 1 of them usually beats"));
}

#[test]
fn leaving_a_matchup_takes_its_fights_along() {
    let mut page = Page::at("#ehd?level=2&fights=100");
    page.press("How many to use");
    assert_eq!(page.0.link.to_string(), "#ehd?party=1&party_level=2");
}

#[test]
fn an_embed_has_the_same_figure_from_less_work() {
    let link = "#ehd?monster=ogre&compare=wolf&level=2&fights=500&party=3&danger=1&foe=2,wolf";
    let page = open(link);
    assert_eq!(page.figures().count(), 8);
    for figure in page.figures() {
        let embed = open(&format!("{link}&embed={}", figure.id));
        let same = embed.figures().find(|each| each.id == figure.id);
        // A cell with no value is not equal to itself.
        assert_eq!(format!("{same:?}"), format!("{:?}", Some(figure)));
        assert!(embed.figures().count() <= 3, "{}", figure.id);
    }
    assert_eq!(open(&format!("{link}&embed=nonesuch")).figures().count(), 8);
}
