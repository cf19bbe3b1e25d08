//! The view, from links to reports.

use oddsmith::chart::Plot;
use oddsmith::compute::random::Random;
use oddsmith::form::{Action, Item};
use oddsmith::jobs::{Job, answer};
use oddsmith::link::Link;
use oddsmith::report::{Block, Report};
use oddsmith::views::loot::VIEW;

use crate::{KINDS, assert_near};

const QUESTIONS: [&str; 8] = [
    "dry", "target", "luck", "run", "drops", "pity", "base", "limit",
];
const BANNER: &str = "rule=soft_pity,base:0.006,start:74,step:0.06,cap:90&ask=pity";

pub fn link(query: &str) -> Link {
    Link::parse(&format!("#loot?{query}"))
}

#[track_caller]
pub fn report(query: &str) -> Report {
    answer(&VIEW, &link(query)).unwrap_or_else(|why| panic!("{query}: {why}"))
}

#[track_caller]
pub fn assert_results(query: &str, expected: &[(&str, f64)]) {
    let report = report(query);
    for &(name, value) in expected {
        let actual = report
            .result(name)
            .unwrap_or_else(|| panic!("{query} has no {name}"))
            .value;
        if actual != value {
            assert_near(actual, value, 2e-4 * value, &format!("{query}, {name}"));
        }
    }
}

pub fn code(report: &Report) -> &str {
    let mut codes = report.blocks.iter().filter_map(|block| match block {
        Block::Code(_, code) => Some(code),
        _ => None,
    });
    codes.next().unwrap()
}

#[test]
fn it_opens_on_five_rules_at_ten_percent() {
    let opening = report("");
    assert_eq!(
        opening.answer,
        "With independent rolls, a drop comes every 10 chests on average, and 99 times in 100 within 44; with a randomised threshold, within 17."
    );
    let ids: Vec<_> = opening.figures().map(|figure| figure.id.as_str()).collect();
    assert_eq!(
        ids,
        [
            "first",
            "gap",
            "first_table",
            "gap_table",
            "strips",
            "question",
            "parameter",
            "rates"
        ]
    );
    let columns = opening.figures().next().unwrap().plot.table().columns;
    assert_eq!(
        columns[1..],
        [
            "Independent rolls",
            "Dithering",
            "Varying chance",
            "Deck",
            "Randomised threshold"
        ]
    );
    assert_eq!(opening.basis, "Exact");
    assert_results("", &[("gap_max", f64::INFINITY), ("dry_players", 147.81)]);
}

#[test]
fn named_results_are_those_of_the_first_rule() {
    let hybrid = [
        ("first_mean", 7.008),
        ("first_max", 18.0),
        ("gap_mean", 10.0),
        ("gap_sd", 3.128),
        ("gap_p99", 17.0),
        ("gap_max", 25.0),
        ("rate", 0.1),
    ];
    for rate in ["0.1", "10%", "1/10", "1%20in%2010", "0,1"] {
        assert_results(
            &format!("p={rate}&rule=hybrid,c:0.75&rule=independent"),
            &hybrid,
        );
    }
    assert_results(
        "rule=deck,p:1/8,n:16",
        &[("rate", 0.125), ("first_max", 15.0), ("gap_max", 29.0)],
    );
    assert_results(
        "rule=Hard_Pity",
        &[("rate", 0.113_84), ("gap_max", 20.0), ("back_to_back", 0.1)],
    );
    assert_results("rule=hard_pity,p:0.5", &[("gap_max", 4.0)]);
}

#[test]
fn the_questions_that_people_bring() {
    assert_results("p=1/100&ask=target&target=50%", &[("target_chests", 69.0)]);
    assert_results(
        "p=1/100&ask=target&target=50%&rolls=10",
        &[("target_runs", 7.0)],
    );
    assert_results("p=0.7%&ask=run&rolls=7", &[("run_chance", 0.047_983)]);
    assert_results(
        "p=15%&ask=luck&runs=20&rolls=2",
        &[("luck_chance", 0.001_502_3)],
    );
    assert_results(
        "p=0.5&ask=luck&runs=4&seen=1",
        &[("luck_chance", 5.0 / 16.0)],
    );
    assert_results(
        "rule=prd,step:0.002",
        &[("gap_mean", 27.696), ("rate", 0.036_11), ("gap_max", 500.0)],
    );
    assert_results(
        "rule=hard_pity,cap:20&ask=base&real=10%",
        &[("base", 0.081_892)],
    );
    assert_results(
        &format!("{BANNER}&misses=70&featured=1"),
        &[("pity_chance", 0.875_73)],
    );
    assert_results(&format!("{BANNER}&misses=70"), &[("pity_chance", 0.445_63)]);
    assert_results(
        &format!("{BANNER}&copies=7"),
        &[("goal_mean", 654.122), ("goal_p99", 917.0)],
    );
    assert_results(
        "rule=dither&ask=drops&drops=3",
        &[("goal_max", 30.0), ("goal_sd", 0.0)],
    );
    assert_results("rule=deck&ask=limit&limit=18", &[("loosest", 10.0)]);
}

#[test]
fn item_tables_take_chances_or_weights() {
    let set = "table=chances&item=A,weight:1/500&item=B,weight:1/500&item=C,weight:1/750&item=D,weight:1/750";
    assert_results(set, &[("set_mean", 1328.571), ("protected_mean", 600.0)]);
    let weights = "item=A,weight:0&item=B,weight:0&item=C,weight:10&item=D";
    assert_results(
        weights,
        &[
            ("item_share_1", 0.0),
            ("item_share_3", 0.909_09),
            ("item_chance_4", 0.009_091),
        ],
    );
}

#[test]
fn the_three_readings_of_a_wait() {
    for (show, expected) in [("exactly", 0.081), ("at_most", 0.271), ("at_least", 0.81)] {
        let report = report(&format!("rule=independent&show={show}"));
        let Plot::Xy(chart) = &report.figures().next().unwrap().plot else {
            panic!("not a chart")
        };
        assert_near(chart.series[0].at(3.0).unwrap().y, expected, 1e-12, show);
    }
}

#[test]
fn strips_follow_the_seed() {
    let strips = |query| {
        report(query)
            .figures()
            .find(|figure| figure.id == "strips")
            .unwrap()
            .plot
            .clone()
    };
    assert_eq!(strips("seed=1"), strips(""));
    assert_ne!(strips("seed=2"), strips(""));
    let Plot::Strips(dithered) = strips("rule=dither") else {
        panic!("not strips")
    };
    assert_eq!(
        dithered.rows[0].2,
        (10..=200).step_by(10).collect::<Vec<_>>()
    );
}

#[test]
fn the_fair_start_is_one_click_away() {
    let offered = report("rule=hybrid")
        .blocks
        .into_iter()
        .find_map(|block| match block {
            Block::Buttons(buttons) => buttons.into_iter().next(),
            _ => None,
        });
    let Action::Go(link) = offered.unwrap().action else {
        panic!("not a link")
    };
    let fair = answer(&VIEW, &link.with("lang", "javascript")).unwrap();
    assert_near(
        fair.result("first_mean").unwrap().value,
        10.008,
        5e-4,
        "first wait",
    );
    assert!(code(&fair).contains("credit = -3;"));
}

#[test]
fn every_rule_answers_every_question_at_the_edges() {
    let rules: String = KINDS.map(|(name, _)| format!("&rule={name}")).concat();
    for p in ["0", "1", "0.123456", "0.9"] {
        for (focus, question) in (1..).zip(QUESTIONS) {
            let report = report(&format!("p={p}&ask={question}&focus={focus}{rules}"));
            let mut names: Vec<_> = report.results().iter().map(|result| &result.name).collect();
            names.sort();
            assert!(
                names.len() >= 15 && names.is_sorted_by(|a, b| a < b),
                "{p}, {question}: {names:?}"
            );
            for figure in report.figures() {
                assert!(
                    !figure.sentence.contains(['∞', '–']),
                    "{p}, {question}: {}",
                    figure.sentence
                );
            }
        }
    }
    assert_results(
        "p=0&rule=hybrid",
        &[
            ("first_mean", f64::INFINITY),
            ("gap_p50", f64::INFINITY),
            ("rate", 0.0),
        ],
    );
    assert_results(
        "p=1&rule=hybrid",
        &[("first_max", 1.0), ("gap_sd", 0.0), ("back_to_back", 1.0)],
    );
}

#[test]
fn simulated_answers_say_so() {
    let simulated = report("p=0.123456789&rule=hybrid");
    assert!(simulated.basis.starts_with("Simulated"));
    assert!(simulated.result("gap_sd").unwrap().interval.is_some());
    assert!(simulated.result("first_sd").unwrap().interval.is_none());
    let rare = report("p=1/100000&rule=varying2,c:0.5");
    assert_eq!(rare.result("gap_mean").unwrap().value, 100_000.0);
    assert!(rare.result("gap_p99").unwrap().interval.is_some());
}

#[test]
fn bad_links_name_their_fault() {
    let faults = [
        ("p=10", "“10” is more than 100%"),
        ("p=lots", "cannot read “lots”"),
        ("p=1e-9", "1 in 1,000,000"),
        ("rule=shuffle", "“shuffle” is not one of"),
        ("rule=", "Rule (rule)"),
        ("rule=c:0.5", "start with a rule’s name"),
        ("rule=deck,c:0.5", "“c”"),
        ("rule=deck,n:0", "Cards (n)"),
        ("rule=hybrid,c:-1", "negative"),
        ("rule=hybrid,c:11", "0 to 10"),
        ("rule=prd,step:0", "step of 0"),
        ("rule=hard_pity,p:0.1,base:0.2", "not both"),
        ("players=many", "Players (players)"),
        ("item=A,weight:0", "no item can drop"),
        ("table=chances&item=A,weight:10", "may be weights"),
        ("rate=0.1", "Unknown key “rate”"),
    ];
    for (query, fault) in faults {
        let message = answer(&VIEW, &link(query)).expect_err(query);
        assert!(message.contains(fault), "{query}: {message}");
    }
}

#[test]
fn every_preset_opens() {
    let (form, _) = Job::open(&VIEW, &link("").into());
    let Some(Item::Buttons(_, presets)) = form.items.first() else {
        panic!("no presets")
    };
    for preset in presets {
        let Action::Go(link) = &preset.action else {
            panic!("not a link")
        };
        assert_eq!(
            answer(&VIEW, link).unwrap().basis,
            "Exact",
            "{}",
            preset.label
        );
    }
}

#[test]
fn a_rate_has_at_most_twelve_digits() {
    assert!(answer(&VIEW, &link("rule=dither&p=0.123456789012")).is_ok());
    assert!(answer(&VIEW, &link("rule=dither&p=0.1234567890123")).is_err());
}

#[test]
fn scrambled_links_give_an_answer_or_a_message() {
    let values = [
        "0",
        "1",
        "1",
        "2",
        "3",
        "7",
        "0.5",
        "1/3",
        "5%",
        "999",
        "1000000000",
        "1e-9",
        "-1",
        "",
        "é",
    ];
    let keys = [
        "p",
        "dry",
        "target",
        "rolls",
        "runs",
        "seen",
        "drops",
        "misses",
        "copies",
        "featured",
        "real",
        "limit",
        "focus",
        "item=A,weight",
    ];
    let rules = [
        "independent,p",
        "dither,p",
        "dither_reset,k",
        "varying1,p",
        "varying2,c",
        "deck,n",
        "deck_replace,n",
        "hybrid,fair:1,c",
        "prd,step",
        "hard_pity,base",
        "soft_pity,start",
        "soft_pity,cap",
    ];
    let random = &mut Random::new(1, &[]);
    let mut pick = |options: &[&'static str]| options[random.below(options.len() as u32) as usize];
    let mut answered = 0;
    for _ in 0..1000 {
        let mut query = format!(
            "ask={}&rule={}:{}",
            pick(&QUESTIONS),
            pick(&rules),
            pick(&values)
        );
        for key in [pick(&keys), pick(&keys)] {
            query += &format!(
                "&{key}{}{}",
                if key.contains('=') { ':' } else { '=' },
                pick(&values)
            );
        }
        match answer(&VIEW, &link(&query)) {
            Ok(report) => {
                assert!(report.result("gap_mean").unwrap().value >= 1.0, "{query}");
                answered += 1;
            }
            Err(message) => assert!(message.ends_with('.'), "{query}: {message}"),
        }
    }
    assert!(answered > 50, "only {answered} links were sound");
}

#[test]
fn an_embedded_figure_is_found_in_any_letter_case() {
    assert!(
        report("embed=Rates")
            .figures()
            .any(|figure| figure.id == "rates")
    );
}
