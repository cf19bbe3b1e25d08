use oddsmith::compute::loot::Span;
use serde_json::Value;

use crate::support::shared;
use crate::{assert_near, exact, rule};

#[test]
#[ignore = "needs ../shared"]
fn every_reference_case_agrees() {
    let text = shared("reference/loot.json");
    let cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(cases.len(), 64);
    for case in cases {
        let mut name = case["rule"].as_str().unwrap().to_owned();
        for (key, value) in case["params"].as_object().unwrap() {
            name += &format!(" {key}={}", value.to_string().trim_matches('"'));
        }
        for (key, span) in [("first", Span::FIRST), ("gap", Span::Gap)] {
            let (wait, expected, what) = (exact(&name, span), &case[key], format!("{name}, {key}"));
            for (figure, actual) in [("mean", wait.mean()), ("sd", wait.sd())] {
                let expected = expected[figure].as_f64().unwrap();
                let tolerance = if expected == 0.0 {
                    1e-7
                } else {
                    1e-7 * expected
                };
                assert_near(
                    actual.value(),
                    expected,
                    tolerance,
                    &format!("{what} {figure}"),
                );
            }
            for (figure, level) in [("p50", 0.5), ("p90", 0.9), ("p99", 0.99)] {
                assert_eq!(
                    Some(wait.quantile(level).value()),
                    expected[figure].as_f64(),
                    "{what} {figure}"
                );
            }
            assert_eq!(wait.bounds().most, expected["max"].as_u64(), "{what} max");
            for (chests, chance) in (1..).zip(expected["pmf"].as_array().unwrap()) {
                assert_near(
                    wait.between(chests, chests).value(),
                    chance.as_f64().unwrap(),
                    1e-10,
                    &format!("{what} at {chests}"),
                );
            }
        }
        if let Some(step) = case["derived"]["C"].as_f64() {
            assert_near(rule(&name).prd_step().unwrap(), step, 1e-10 * step, &name);
        }
    }
}

#[test]
fn the_rules_at_ten_percent() {
    let table = [
        ("independent", 10.0, None, 9.487, 44.0, None, 0.1),
        ("dither", 10.0, Some(10), 0.0, 10.0, Some(10), 0.0),
        ("dither_reset", 5.5, Some(10), 2.569, 18.0, Some(19), 0.004),
        ("varying1", 10.667, None, 1.886, 15.0, None, 0.0),
        ("varying2", 10.542, Some(20), 1.002, 12.0, Some(20), 0.0),
        ("deck", 5.5, Some(10), 4.062, 18.0, Some(19), 0.01),
        (
            "deck_replace",
            8.193,
            Some(91),
            6.541,
            28.0,
            Some(100),
            0.0595,
        ),
        ("hybrid", 7.008, Some(18), 3.128, 17.0, Some(25), 0.002),
        ("prd", 10.0, Some(68), 5.063, 23.0, Some(68), 0.0147),
    ];
    for (name, first_mean, first_max, sd, p99, max, back_to_back) in table {
        let [first, gap] =
            [Span::FIRST, Span::Gap].map(|span| exact(&format!("{name} p=0.1"), span));
        assert_near(first.mean().value(), first_mean, 5e-4, name);
        assert_near(gap.sd().value(), sd, 5e-4, name);
        assert_near(gap.at_most(1).value(), back_to_back, 5e-5, name);
        assert_eq!(
            (
                first.bounds().most,
                gap.quantile(0.99).value(),
                gap.bounds().most
            ),
            (first_max, p99, max),
            "{name}"
        );
    }
}
