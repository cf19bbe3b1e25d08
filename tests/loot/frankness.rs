//! An answer holds when it is acted on, and says what else it changes.

use oddsmith::report::Report;

use crate::assert_near;
use crate::view::report;

fn sentence(report: &Report, id: &str) -> String {
    report
        .figures()
        .find(|figure| figure.id == id)
        .unwrap()
        .sentence
        .clone()
}

fn value(report: &Report, name: &str) -> f64 {
    report.result(name).unwrap().value
}

#[test]
fn the_base_on_offer_pays_the_rate_though_a_blank_cap_moves_with_it() {
    let paid = |rule: &str| value(&report(&format!("rule={rule}")), "rate");
    for kind in ["hard_pity", "soft_pity", "soft_pity,start:12"] {
        let mut by_default = 0;
        for per_mille in (20..=120).step_by(5) {
            let real = f64::from(per_mille) / 1000.0;
            let offer = report(&format!("p=0.05&rule={kind}&ask=base&real={real}"));
            let Some(base) = offer.result("base").map(|base| base.value) else {
                assert!(kind.contains("start") && real < 0.07, "{kind}, {real}");
                continue;
            };
            let cap = value(&offer, "base_cap");
            assert!(sentence(&offer, "question").contains(&format!("the cap to {cap}")));
            assert_near(
                paid(&format!("{kind},base:{base:.11},cap:{cap}")),
                real,
                1e-9,
                kind,
            );
            by_default +=
                usize::from((paid(&format!("{kind},base:{base:.11}")) - real).abs() < 1e-9);
        }
        // Some rates lie in the jump from one default cap to the next.
        assert!(by_default >= 8, "{kind}: {by_default}");
    }
    let base = value(&report("p=5%&rule=hard_pity&ask=base"), "base");
    assert_near(
        paid(&format!("hard_pity,base:{base:.11}")),
        0.05,
        1e-9,
        "5%",
    );
}

#[test]
fn the_rule_added_last_is_spoken_of() {
    let report = report("rule=independent&rule=hybrid&rule=hard_pity");
    for text in [
        report.answer.clone(),
        sentence(&report, "question"),
        sentence(&report, "gap"),
    ] {
        assert!(text.to_lowercase().contains("hard pity"), "{text}");
    }
    assert!(
        report
            .answer
            .ends_with("with hard pity, every 8.78 chests, and 99 times in 100 within 20.")
    );
}

#[test]
fn a_first_rule_that_never_drops_does_not_speak_for_the_rest() {
    assert_eq!(
        report("rule=dither,p:0&rule=independent").answer,
        "With dithering (0%), the item never drops; with independent rolls, every 10 chests, and 99 times in 100 within 44."
    );
}

#[test]
fn a_setting_that_moves_the_real_rate_says_so() {
    let tight = report("p=2%&rule=hard_pity&ask=limit&limit=20");
    assert_near(
        value(&tight, "loosest_rate"),
        0.02 / (1.0 - 0.98f64.powi(20)),
        1e-12,
        "rate",
    );
    assert!(sentence(&tight, "question").contains("really pays 6.017%, where it now pays 2.306%"));
    assert!(sentence(&tight, "parameter").contains("The real rate moves too"));
    assert!(!sentence(&report("rule=deck&ask=limit"), "question").contains("really pays"));
}

#[test]
fn too_many_drops_are_as_telling_as_too_few() {
    for (seen, verdict) in [
        (20, "rare enough to check"),
        (60, "nothing unusual"),
        (78, "good luck"),
        (300, "rare enough to check"),
    ] {
        let text = sentence(
            &report(&format!("rule=independent&ask=luck&runs=600&seen={seen}")),
            "question",
        );
        assert!(text.contains(verdict), "{seen}: {text}");
    }
    assert!(
        sentence(&report("rule=dither&ask=luck&runs=600&seen=61"), "question")
            .contains("does not work this way")
    );
}

#[test]
fn a_rule_is_titled_by_what_it_pays() {
    let stepped = report("p=2%&rule=prd,step:10%");
    assert_eq!(
        stepped.question,
        "Pseudo-random distribution, paying 27.32%"
    );
    assert!(
        stepped
            .caveats()
            .any(|caveat| caveat.contains("pays 27.32%, not 2%"))
    );
    assert!(!stepped.assumptions.contains("2%"));
    assert_eq!(
        report("rule=hard_pity").question,
        "Hard pity at a base rate of 10%, paying 11.38%"
    );
    assert_eq!(
        report("rule=deck,p:1/8&rule=dither,p:1/3").question,
        "2 rules"
    );
    assert_eq!(report("rule=prd").caveats().count(), 0);
}
