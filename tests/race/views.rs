use crate::{assert_close, open, result};

#[test]
fn no_variability_is_the_limit() {
    assert_eq!(result("#odds?pc_cv=0&npc_cv=0", "win"), 1.0);
    assert_eq!(result("#odds?pc_cv=0&npc_cv=0", "felt_deadly"), 1.0);
    assert_close(
        result("#odds?pc_cv=0&npc_cv=0", "damage_p50"),
        0.7,
        1e-9,
        "median",
    );
    // Both sides reach their need exactly, the foes first: they finish half the time, and the
    // party finishes before their next turn.
    assert_eq!(result("#odds?diff=1&pc_cv=0&npc_cv=0", "win"), 0.5);
    assert_eq!(result("#odds?diff=5&pc_cv=0&npc_cv=0", "win"), 0.0);
}

#[test]
fn only_a_certain_outcome_reads_as_certain() {
    let text = |link, name| open(link).unwrap().result(name).unwrap().text();
    assert_eq!(text("#odds?diff=0", "win"), "100%");
    assert_eq!(text("#odds?diff=0", "felt_trivial"), "100%");
    assert_eq!(text("#odds?diff=0.01", "win"), ">99.9999%");
    assert_eq!(text("#odds?diff=0.01", "felt_deadly"), "<0.0001%");
}

#[test]
fn extremes_give_finite_results_and_whole_figures() {
    for query in [
        "diff=0",
        "diff=5",
        "diff=100",
        "diff=1e-300",
        "pcs=1",
        "pcs=20&rounds=50&slot=rolled",
        "rounds=0.01",
        "pcs=100&npcs=200&rounds=100",
        "pc_cv=10&npc_cv=10&pcs=1",
        "pc_cv=0&npc_cv=0&slot=rolled",
        "pc_cv=1e-300",
    ] {
        let report = open(&format!("#odds?{query}")).unwrap();
        assert!(
            report
                .results()
                .iter()
                .all(|result| result.value.is_finite() && result.value >= 0.0),
            "{query}"
        );
        assert!(
            report
                .figures()
                .all(|figure| !figure.plot.table().rows.is_empty()),
            "{query}"
        );
    }
}

#[test]
fn a_risk_that_no_difficulty_reaches_is_infinite() {
    assert_eq!(
        result("#tiers?rounds=0.5&slot=5&risk=0.5", "diff_for_risk_1"),
        f64::INFINITY
    );
}

#[test]
fn shifting_the_bands_changes_the_feel_and_not_the_odds() {
    assert_eq!(result("#odds?shift=0.15", "win"), result("#odds", "win"));
    let trivial_or_easy = result("#odds", "felt_trivial") + result("#odds", "felt_easy");
    assert_close(
        result("#odds?shift=0.15", "felt_trivial"),
        trivial_or_easy,
        1e-12,
        "shifted",
    );
}

#[test]
fn values_as_people_type_them() {
    for query in [
        "diff=85%",
        "diff=85%25",
        "diff=0,85",
        "DIFF=.85",
        "diff=%200.85",
        "diff=17/20",
        "diff=0.85&v=1&seed=4&",
    ] {
        assert_eq!(
            result(&format!("#odds?{query}"), "win"),
            result("#odds?diff=0.85", "win"),
            "{query}"
        );
    }
    assert_eq!(
        result("#tiers?cv=0,5;0,5;0,5;0,5", "loss_4"),
        result("#odds", "loss")
    );
}

#[test]
fn bad_links_name_their_cause() {
    for (link, cause) in [
        ("#odds?diff=abc", "(diff): “abc” is not a number"),
        ("#odds?diff=NaN", "“NaN” is not a number"),
        ("#odds?diff=1e999", "“1e999” is too large"),
        ("#odds?diff=", "(diff): enter a number"),
        ("#odds?diff=1,500", "could be a decimal or 1500"),
        (
            "#odds?npc_cv=-0.1",
            "(npc_cv): “-0.1” is outside the range 0 to 10",
        ),
        ("#odds?pcs=0", "(pcs): “0” is outside the range 1 to 100"),
        ("#odds?pcs=101", "outside the range 1 to 100"),
        ("#odds?pcs=2.5", "not a whole number"),
        ("#odds?rounds=1e9", "(rounds): “1e9” is outside"),
        ("#odds?slot=6", "(slot): “6” is neither"),
        ("#odds?dif=1", "Unknown key “dif”"),
        ("#odds?diff=1&diff=2", "“diff” is given 2 times"),
        ("#odds?v=2", "format version (v) 2"),
        ("#odds?theme=pink", "(theme): “pink” is not one of"),
        ("#odds?controls=diff,hp", "no key “hp”"),
        ("#tiers?cv=0.8,0.6", "has 2 values, but needs 4"),
        (
            "#tiers?cv=0.8,x,0.4,0.2",
            "Tier 2 (levels 5–10) (cv): “x” is not a number",
        ),
        ("#tiers?risk=1", "(risk)"),
    ] {
        let message = open(link).unwrap_err();
        assert!(message.contains(cause), "{link}: {message}");
    }
}

fn sentence(link: &str, id: &str) -> String {
    let report = open(link).unwrap();
    let figure = report.figures().find(|figure| figure.id == id).unwrap();
    figure.sentence.clone()
}

#[test]
fn a_difficulty_typed_in_as_shown_gives_its_risk_back() {
    for risk in [0.01, 0.1, 0.3] {
        let report = open(&format!("#tiers?risk={risk}")).unwrap();
        for tier in 1..=4 {
            let shown = report
                .result(&format!("diff_for_risk_{tier}"))
                .unwrap()
                .text();
            let loss = result(&format!("#tiers?diff={shown}"), &format!("loss_{tier}"));
            assert_close(loss, risk, 0.005 * risk, &shown);
        }
    }
}

#[test]
fn the_tiers_sentences_claim_no_certainty_and_say_why_a_risk_is_out_of_reach() {
    for link in ["#tiers?diff=0.1", "#tiers?diff=0.01", "#tiers?diff=5"] {
        let said = sentence(link, "felt-by-tier");
        assert!(!said.contains(" 100%") && !said.contains(" 0%"), "{said}");
    }
    assert_eq!(
        sentence("#tiers?rounds=1&risk=0.5&slot=5", "difficulty-for-risk"),
        "In tiers 1 to 4, no difficulty gives a risk of 50%: the party wins too often before the foes act."
    );
}
