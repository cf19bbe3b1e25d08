//! Changing the list of rules and the item table: nothing is lost, and each problem is at its field.

use oddsmith::form::{Action, Control, Field, Form, Item, Keypad, Target};
use oddsmith::jobs::{Command, Job, Request, answer};
use oddsmith::link::Link;
use oddsmith::views::loot::VIEW;

use crate::view::{assert_results, code, link, report};

fn form(query: &str) -> Form {
    Job::open(&VIEW, &link(query).into()).0
}

#[track_caller]
fn field(query: &str, label: &str) -> Field {
    form(query)
        .fields()
        .find(|field| field.label == label)
        .unwrap()
        .clone()
}

/// The link after each `(command, input)` in turn.
fn after(query: &str, commands: &[(&str, &str)]) -> Link {
    let mut request = Request::from(link(query));
    for &(name, input) in commands {
        let effects = VIEW.act.unwrap()(&request, &Command::new(name, input)).unwrap();
        let left = std::mem::replace(&mut request.link, effects.go.unwrap());
        request.earlier.insert(0, left);
    }
    request.link
}

#[track_caller]
fn pressed(query: &str, label: &str) -> Link {
    let groups = form(query).items.into_iter().flat_map(|item| match item {
        Item::Group(group) => group.items.to_vec(),
        _ => Vec::new(),
    });
    let mut buttons = groups.flat_map(|item| match item {
        Item::Buttons(_, buttons) => buttons,
        _ => Vec::new(),
    });
    match buttons.find(|button| button.label == label).unwrap().action {
        Action::Go(link) => link,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_changed_rule_keeps_the_settings_that_still_mean_the_same() {
    for (from, kind, to) in [
        (
            "hard_pity,base:0.006,cap:90",
            "soft_pity",
            "soft_pity,base:0.006,cap:90",
        ),
        (
            "deck,p:1/8,n:16,fair:1",
            "deck_replace",
            "deck_replace,p:1/8,n:16,fair:1",
        ),
        ("prd,p:0.02,step:0.001", "soft_pity", "soft_pity,base:0.02"),
        ("hybrid,c:1", "varying2", "varying2"),
    ] {
        assert_eq!(
            after(&format!("rule={from}"), &[("0", kind)]),
            link(&format!("rule={to}"))
        );
    }
}

#[test]
fn a_rule_that_returns_brings_its_settings_back() {
    let query = "rule=deck&rule=soft_pity,start:74,step:0.05,cap:90";
    let tour = [
        ("1", "hard_pity"),
        ("1", "prd"),
        ("1", "dither"),
        ("1", "soft_pity"),
    ];
    assert_eq!(after(query, &tour), link(query));
    let added = after(query, &[("add", "soft_pity"), ("2", "hard_pity")]);
    assert_eq!(added, link(&format!("{query}&rule=hard_pity")));
}

#[test]
fn the_tuned_rule_is_the_same_one_after_a_removal_or_a_change() {
    let tuned = |link: &Link| {
        code(&answer(&VIEW, link).unwrap())
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert!(tuned(&form("focus=4").without_entry("rule", 1)).contains("Deck"));
    assert!(tuned(&form("focus=5").without_entry("rule", 0)).contains("Randomised"));
    assert!(tuned(&after("rule=dither&rule=hybrid", &[("1", "deck")])).contains("Deck"));
    assert!(tuned(&after("rule=dither&rule=deck", &[("1", "hybrid")])).contains("Dithering"));
}

#[test]
fn each_problem_is_at_the_one_field_that_mends_it() {
    let pair = |key: &str, index, name: &str| Target::Pair(key.into(), index, name.into());
    for (query, target) in [
        (
            "table=chances&item=A,weight:60%&item=B,weight:60%&item=C,weight:1%",
            pair("item", 1, "weight"),
        ),
        (
            "table=chances&item=A,weight:x&item=B,weight:60%",
            pair("item", 0, "weight"),
        ),
        ("item=A,weight:0&item=B,weight:0", pair("item", 1, "weight")),
        ("rule=prd,step:0&rule=deck&focus=2", pair("rule", 0, "step")),
        ("rule=soft_pity,start:90,cap:74", pair("rule", 0, "start")),
        ("rule=soft_pity,start:74", pair("rule", 0, "start")),
        ("rule=hard_pity,p:0.1,base:0.2", pair("rule", 0, "p")),
        ("ask=luck&runs=600&seen=700", Target::Key("seen".into())),
    ] {
        let form = form(query);
        let faulty: Vec<_> = form
            .fields()
            .filter(|field| field.problem.is_some())
            .map(|field| &field.target)
            .collect();
        assert_eq!(
            (faulty, &form.problems),
            (vec![&target], &vec![]),
            "{query}"
        );
    }
}

#[test]
fn a_bad_value_for_another_question_blocks_nothing() {
    assert_results("ask=run&dry=x&table=y", &[("run_drops", 0.5)]);
}

#[test]
fn an_added_item_always_fits() {
    for (query, label) in [
        ("table=chances&item=A,weight:1/500", "Add an item"),
        (
            "table=chances&item=A,weight:60%&item=B,weight:40%",
            "Add an item",
        ),
        ("item=A,weight:30", "Add an item"),
        ("table=chances", "Start an item table"),
    ] {
        let report = answer(&VIEW, &pressed(query, label)).unwrap();
        assert!(report.result("item_chance_2").is_some(), "{query}");
    }
}

#[test]
fn the_controls_say_what_they_do() {
    assert!(matches!(
        field("", "Add a rule").control,
        Control::Search(_)
    ));
    let rate = field("p=1 in 128", "Drop rate");
    assert_eq!(
        (rate.position, rate.keypad),
        (Some(1.0 / 128.0), Keypad::Text)
    );
    let has_hint = |text: &str| {
        field(&format!("p={text}"), "Drop rate")
            .problem
            .unwrap()
            .contains("% sign")
    };
    assert_eq!(
        ["10", "110%25", "3/2", "500"].map(has_hint),
        [true, false, false, false]
    );
    assert!(field("seed=5", "Seed").is_set);
    assert_eq!(field("rule=hard_pity,p:0.5", "Base rate").text, "0.5");
}

#[test]
fn a_link_opens_at_its_question() {
    for (query, figure) in [
        ("p=0.2", None),
        ("ask=pity", Some("question")),
        ("dry=9", Some("question")),
        ("item=A", Some("items")),
    ] {
        assert_eq!(report(query).asked.as_deref(), figure, "{query}");
    }
}

#[test]
fn a_pin_sees_a_change_to_the_question_or_the_items() {
    for (then, now) in [
        ("ask=pity", "ask=pity&pulls=30"),
        ("item=A&item=B", "item=A&item=B,weight:9"),
    ] {
        assert!(
            report(now)
                .compare_with(&report(then))
                .iter()
                .any(|change| change.contains('→')),
            "{now}"
        );
    }
}
