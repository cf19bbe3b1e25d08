use oddsmith::chart::Plot;
use oddsmith::report::{Block, Report};

use crate::{Page, has_caveat, open, try_open, value};

fn has_note(report: &Report, text: &str) -> bool {
    (report.blocks.iter()).any(|block| matches!(block, Block::Text(note) if note.contains(text)))
}

#[test]
fn links_give_the_figures_of_the_article() {
    for (id, ehd) in [
        ("ogre", 3.5),
        ("red-dragon", 27.0),
        ("stone-golem", 41.0),
        ("large-earth-elemental", 39.0),
        ("vampire", 38.0),
        ("iron-golem", 104.0),
    ] {
        let measured = value(&open(&format!("#ehd?monster={id}&rules=2018")), "ehd");
        assert!((measured / ehd - 1.0).abs() < 0.05, "{id}: {measured}");
    }
    let arithmetic = value(
        &open("#ehd?monster=red-dragon&rules=2018"),
        "ehd_arithmetic",
    );
    assert!((arithmetic / 32.0 - 1.0).abs() < 0.05, "{arithmetic}");
}

#[test]
fn the_iron_golem_is_unbeatable_at_first_and_still_has_a_rating() {
    let report = open("#ehd?monster=iron-golem");
    assert_eq!(value(&report, "ef_1"), f64::INFINITY);
    assert!(value(&report, "ehd").is_finite());
    assert!(
        report.answer.contains("unbeatable at levels 1 to"),
        "{}",
        report.answer
    );
    let curve = report
        .figures()
        .find(|figure| figure.id == "efhd-by-level")
        .unwrap();
    assert!(
        curve.sentence.contains("less dangerous"),
        "{}",
        curve.sentence
    );
    assert!(matches!(&curve.plot, Plot::Xy(plot) if plot.zones.len() == 1));
}

#[test]
fn a_typed_monster_is_the_same_as_the_one_picked() {
    let picked = value(&open("#ehd?monster=vampire"), "ehd_smooth");
    let special = "MagicToHit (1),EnergyDrain (2), Regeneration (3), Charm (-2), SummonVermin";
    for armour in ["ac=2", "aac=17", "ac=2 [17]"] {
        let typed = open(&format!(
            "#ehd?{armour}&hd=8&atk=1&dam=1d6&type=u&special={special}"
        ));
        assert_eq!(value(&typed, "ehd_smooth"), picked, "{armour}");
    }
}

#[test]
fn a_ruleset_is_only_its_switches() {
    let by_hand = open(
        "#ehd?monster=red-dragon&ceiling=64&at_ceiling=counted&saves=2018&fear=2018&first_hp=2018&both_out=2018",
    );
    assert_eq!(by_hand, open("#ehd?monster=red-dragon&rules=2018"));
    assert_eq!(
        open("#ehd?rules=2026&wizards=0&round_limit=none&at_ceiling=infinite"),
        open("#ehd")
    );
}

#[test]
fn each_switch_moves_the_rating_the_right_way() {
    let rating = |query: &str| value(&open(&format!("#ehd?{query}")), "ehd_smooth");
    assert!(
        rating("armor=none") > rating("armor=chain")
            && rating("armor=chain") > rating("armor=plate")
    );
    assert!(rating("monster=vampire&magic=0.5") < rating("monster=vampire"));
    assert!(rating("hd=1&sweep=1") < rating("hd=1"));
}

#[test]
fn twelve_given_figures_are_averaged_exactly() {
    for figures in [
        "inf,6,4,3,2,2,1,1,1/3,1,1,0.5",
        "∞; 6; 4; 3; 2; 2; 1; 1; 1/3; 1; 1; 0,5",
        "Inf 6 4 3 2 2 1 1 1/3 1 1 .5",
    ] {
        let report = open(&format!("#ehd?ef={figures}"));
        let worths = [12.0, 12.0, 12.0, 10.0, 12.0, 7.0, 8.0, 3.0, 10.0, 11.0, 6.0];
        let expected = 12.0 / worths.map(f64::recip).iter().sum::<f64>();
        assert!(
            (value(&report, "ehd") - expected).abs() < 1e-12,
            "{figures}"
        );
        assert_eq!(
            (
                value(&report, "ehd_arithmetic"),
                value(&report, "ehd_median")
            ),
            (f64::INFINITY, 10.5)
        );
    }
}

#[test]
fn extreme_monsters_finish() {
    assert_eq!(
        value(&open("#ehd?special=MagicToHit (9)"), "ehd"),
        f64::INFINITY
    );
    assert!(has_note(&open("#ehd?atk=0"), "256 or more"));
    assert!(value(&open("#ehd?hd=1000"), "ehd") > 50.0);
    assert!(value(&open("#ehd?ceiling=2&hd=20"), "ehd") > 10.0);
}

#[test]
fn what_is_left_out_is_said() {
    let report = open("#ehd?special=Flight (18),Posion,SummonTrees");
    assert!(has_note(&report, "no effect on a fight): Flight (18)"));
    for text in ["check its spelling): Posion", "no Animated Tree"] {
        assert!(has_caveat(&report, text), "{text}");
    }
    assert!(has_note(
        &open("#ehd?monster=ose-black-pudding"),
        "(not modelled): Division"
    ));
    assert!(!has_caveat(
        &open("#ehd?monster=ose-treant"),
        "Animated Tree"
    ));
}

#[test]
fn a_bad_value_is_named() {
    for (query, cause) in [
        ("monster=troll", "try ose-troll"),
        ("monster=this", "(monster)"),
        ("hd=2-Jan", "looks like a date"),
        ("hd=1001", "(hd)"),
        ("ac=", "(ac)"),
        ("aac=", "(aac)"),
        ("aac=99", "(aac)"),
        ("ac=5&aac=14", "“ac”"),
        ("monster=ose-troll&atk=2", "3 damage rolls for 2 attacks"),
        ("dam=6-1", "(dam)"),
        ("hd=5-12", "looks like a range"),
        ("type=Q", "(type)"),
        ("special=Poison (x)", "(special)"),
        ("rules=1974", "(rules)"),
        ("round_limit=0", "(round_limit)"),
        ("ef=1,2,3", "needs 12"),
        ("ef=0,1,1,1,1,1,1,1,1,1,1,1", "(ef)"),
        ("data=xyz", "(data)"),
        ("fighters=1001", "(fighters)"),
        ("foe=600,ogre&foe=600,wolf", "1 to 1000 creatures"),
    ] {
        let message = try_open(&format!("#ehd?{query}"))
            .map(drop)
            .expect_err(query);
        assert!(message.contains(cause), "{query}: {message}");
    }
}

#[test]
fn picking_a_monster_drops_the_edits_to_the_last() {
    let mut page = Page::at("#ehd?monster=ogre&hd=9&rules=2018");
    page.press("Use ascending AC");
    assert_eq!(page.0.link.get("aac").as_deref(), Some("14"));
    page.act("pick", "wolf").unwrap();
    assert_eq!(page.0.link.to_string(), "#ehd?monster=wolf&rules=2018");
}

#[test]
fn overlays_are_rated_as_they_would_be_alone() {
    let report = open("#ehd?monster=ogre&compare=wolf&compare=this,hd:6&wizard_overlay=1");
    for (index, alone) in (1..).zip([
        "monster=wolf",
        "monster=ogre&hd=6",
        "monster=ogre&wizards=0.25",
    ]) {
        assert_eq!(
            value(&report, &format!("overlay_{index}_ehd_smooth")),
            value(&open(&format!("#ehd?{alone}")), "ehd_smooth")
        );
    }
}

#[test]
fn the_map_brackets_the_even_fight() {
    let report = open("#ehd?monster=ogre");
    let Plot::Heat(map) = &report
        .figures()
        .find(|figure| figure.id == "win-map")
        .unwrap()
        .plot
    else {
        panic!()
    };
    assert!(map.rows[0].1.iter().all(|cell| cell.value > 0.5));
    assert!(
        map.rows
            .last()
            .unwrap()
            .1
            .iter()
            .all(|cell| cell.value < 0.5)
    );
}
