use oddsmith::compute::bands::{BAND_NAMES, Bands};
use oddsmith::compute::race::{Encounter, Race};
use serde_json::Value;

use crate::{assert_close, open, result, support};

#[test]
fn headline_figures() {
    assert_close(result("#odds", "win"), 0.891950, 1e-6, "defaults");
    assert_close(result("#odds?diff=1", "win"), 0.494443, 1e-6, "even");
    for (tier, loss) in (1..).zip([0.216379423, 0.151089761, 0.059850436, 0.000996379]) {
        assert_close(result("#tiers", &format!("loss_{tier}")), loss, 1e-6, tier);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_oracle_case() {
    let text = support::shared("reference/odds.json");
    for case in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
        let report = open(case["link"].as_str().unwrap()).unwrap();
        for (name, expected) in case["results"].as_object().unwrap() {
            assert_close(
                report.result(name).unwrap().value,
                expected.as_f64().unwrap(),
                1e-6,
                (&case["link"], name),
            );
        }
    }
}

/// Our value for a point of one of Tom Dunn's series, and how near his must be: he used 100 whole
/// hit points a side.
fn our_point(figure: &str, series: &str, x: &Value) -> Option<(f64, f64)> {
    let base = Encounter::default();
    let race = |encounter| Race::new(encounter).unwrap();
    let outcome = |encounter| {
        (
            if series == "PCs" {
                race(encounter).win()
            } else {
                race(encounter).loss()
            },
            0.004,
        )
    };
    if figure == "diff-probabilities" {
        let (_, from, to) = Bands::STANDARD
            .spans()
            .find(|(name, ..)| x == name)
            .unwrap();
        let felt = race(Encounter {
            difficulty: (from + to) / 2.0,
            ..base
        })
        .party_damage()
        .felt(&Bands::STANDARD);
        return Some((
            felt[BAND_NAMES.iter().position(|&band| band == series).unwrap()],
            0.02,
        ));
    }
    let x = x.as_f64().unwrap();
    Some(match figure {
        "win-vs-diff-deadly" => outcome(Encounter {
            difficulty: x,
            ..base
        }),
        "win-vs-npc-cv-deadly" => outcome(Encounter { foe_cv: x, ..base }),
        "win-vs-pc-cv-deadly" => outcome(Encounter {
            party_cv: x,
            ..base
        }),
        "win-vs-length-deadly" => outcome(Encounter { rounds: x, ..base }),
        "win-vs-diff-tiers" => {
            let cv = 1.0 - 0.2 * series["tier ".len()..].parse::<f64>().unwrap();
            let loss = race(Encounter {
                difficulty: x,
                party_cv: cv,
                foe_cv: cv,
                ..base
            })
            .loss();
            (loss, if series == "tier 4" { 0.02 } else { 0.004 })
        }
        "damage-vs-diff" => {
            let race = race(Encounter {
                difficulty: x,
                ..base
            });
            (
                if series == "PCs" {
                    race.party_damage()
                } else {
                    race.foe_damage()
                }
                .mean(),
                0.004,
            )
        }
        // Drawn from other monsters than the SRD's.
        "monster-dpr-cv" => return None,
        _ => panic!("unknown figure {figure}"),
    })
}

#[test]
#[ignore = "needs ../shared"]
fn published_figures() {
    let text = support::shared("reference/published-figures.json");
    for line in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
        let [figure, series] = ["figure", "series"].map(|key| line[key].as_str().unwrap());
        for (x, y) in line["x"]
            .as_array()
            .unwrap()
            .iter()
            .zip(line["y"].as_array().unwrap())
        {
            if let Some((ours, tolerance)) = our_point(figure, series, x) {
                assert_close(ours, y.as_f64().unwrap(), tolerance, (figure, series, x));
            }
        }
    }
}
