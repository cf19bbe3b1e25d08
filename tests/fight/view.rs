//! The `fight` view, from link to report.

mod editing;
mod estimates;
mod tab;

use oddsmith::compute::estimate::Z_95;
use oddsmith::form::{Action, Form, Item, Target};
use oddsmith::jobs::{Command, Job, Request, answer};
use oddsmith::link::Link;
use oddsmith::report::{Block, Report};
use oddsmith::views::fight::VIEW;
use oddsmith::views::odds;

use crate::shared::shared;

const HEROES: &str = "pc=4,hp:22,ac:15,init:2,save:2,hit:6,dmg:2d8+4";

fn link(query: &str) -> Link {
    Link::parse(&format!("#fight?{query}"))
}

#[track_caller]
fn report(query: &str) -> Report {
    answer(&VIEW, &link(query)).unwrap()
}

#[track_caller]
fn value(report: &Report, name: &str) -> f64 {
    report
        .result(name)
        .unwrap_or_else(|| panic!("no result {name}"))
        .value
}

fn margin(report: &Report, name: &str) -> f64 {
    let (low, high) = report.result(name).unwrap().interval.unwrap();
    (high - low) / 2.0
}

fn form(link: &Link) -> Form {
    Job::open(&VIEW, &Request::from(link.clone())).0
}

/// Enters text in the last command field with this label, as a user would.
fn enter(link: &Link, label: &str, text: &str) -> Link {
    let form = form(link);
    let field = form
        .fields()
        .filter(|field| field.label == label)
        .last()
        .unwrap();
    let Target::Command(name) = &field.target else {
        panic!("{label} is no command");
    };
    let command = Command {
        name: name.clone(),
        input: text.into(),
        ..Command::default()
    };
    VIEW.act.unwrap()(&Request::from(form.link.clone()), &command)
        .unwrap()
        .go
        .unwrap()
}

fn says(report: &Report, words: &str) -> bool {
    format!("{report:?}").contains(words)
}

#[test]
#[ignore = "needs ../shared"]
fn agrees_with_every_reference_fight() {
    let text = shared("reference/fights.json");
    for case in serde_json::from_str::<Vec<serde_json::Value>>(&text).unwrap() {
        let link = Link::parse(case["link"].as_str().unwrap()).with("fights", 100_000);
        let report = answer(&VIEW, &link).unwrap();
        let combined = (1.0 + 100_000.0 / case["fights"].as_f64().unwrap_or(f64::INFINITY)).sqrt();
        for (name, expected) in case["results"].as_object().unwrap() {
            let miss = (value(&report, name) - expected.as_f64().unwrap()).abs();
            assert!(
                miss < 4.0 * combined * margin(&report, name) / Z_95,
                "{name} of {link}"
            );
        }
    }
}

#[test]
fn opens_on_a_worked_example_settled_to_half_a_point() {
    let report = report("");
    assert_eq!(
        report.question,
        "4 characters of level 3 against Ogre and 4 × Goblin"
    );
    for name in ["wipe", "any_down", "any_death"] {
        assert!(margin(&report, name) <= 0.005, "{name}");
    }
    assert_eq!(
        (value(&report, "xp"), value(&report, "xp_adjusted")),
        (650.0, 1300.0)
    );
    let ids: Vec<_> = report.figures().map(|figure| figure.id.as_str()).collect();
    assert_eq!(
        ids,
        [
            "felt-difficulty",
            "wipe-vs-level",
            "characters",
            "length",
            "party-round",
            "foe-round"
        ]
    );
    assert!(says(&report, "There is no map") && says(&report, "An unlucky fight"));
}

#[test]
fn every_preset_has_an_answer() {
    let Item::Buttons(_, presets) = &form(&link("")).items[0] else {
        panic!("the presets come first");
    };
    for preset in presets {
        let Action::Go(link) = &preset.action else {
            panic!("a preset is a link");
        };
        let report = answer(&VIEW, &link.clone().with("fights", 500)).unwrap();
        assert!(
            (0.001..0.7).contains(&value(&report, "wipe")),
            "{}: {}",
            preset.label,
            report.answer
        );
    }
}

#[test]
fn fights_is_exact_and_the_seed_decides_the_rolls() {
    assert!(
        report("fights=12345")
            .basis
            .starts_with("12,345 simulated fights")
    );
    assert!(
        report("fights=1&solve=1")
            .basis
            .starts_with("1 simulated fight,")
    );
    assert_eq!(report("fights=500&seed=7"), report("fights=500&seed=7"));
    assert_ne!(
        report("fights=500&seed=7").headline,
        report("fights=500").headline
    );
}

#[test]
fn shows_the_other_targeting_rule() {
    let report = report(&format!("{HEROES}&foe=2,ogre&foe=4,goblin&down=out"));
    for (name, expected) in [("wipe", 0.40975), ("wipe_other_targeting", 0.58917)] {
        assert!(
            (value(&report, name) - expected).abs() < 4.0 * margin(&report, name) / Z_95,
            "{name}"
        );
    }
}

#[test]
fn solves_for_the_most_foes_within_a_risk() {
    for (foe, risk) in [("orc", 0.05), ("rat", 0.2), ("tarrasque", 0.05)] {
        let most = value(
            &report(&format!("{HEROES}&foe=3,{foe}&solve=1&risk={risk}")),
            "max_count",
        );
        let wipe = |count: f64| {
            *report(&format!("{HEROES}&foe={count},{foe}"))
                .result("wipe")
                .unwrap()
                .interval
                .as_ref()
                .unwrap()
        };
        assert!(most == 0.0 || wipe(most).0 <= risk, "{most} of {foe}");
        assert!(wipe(most + 1.0).1 > risk, "{most} of {foe}");
    }
    let harmless = report("pc=1,level:20&foe=1,hp:1,dmg:0&solve=1&fights=20");
    assert_eq!(value(&harmless, "max_count"), 499.0);
}

#[test]
fn explains_the_multiplier_of_a_small_party() {
    let report = report("pc=1,level:10&pc=1,level:11&foe=1,cr:2&foe=1,cr:9&fights=100");
    assert_eq!(value(&report, "xp_adjusted"), 10_900.0);
    assert!(says(
        &report,
        "×1.5 for 2 foes, and one step up to ×2 for a party of 2"
    ));
}

#[test]
fn links_to_the_race_with_the_same_difficulty() {
    let report = report(&format!("{HEROES}&foe=1,ogre&fights=100"));
    assert!((value(&report, "foe_round_damage") - 8.25).abs() < 1e-12);
    let race = report.all_blocks().find_map(|block| match block {
        Block::Buttons(buttons) if buttons[0].label.contains("Odds") => Some(&buttons[0].action),
        _ => None,
    });
    let Some(Action::Go(race)) = race else {
        panic!("no link to the race");
    };
    // The party deals 4 x (0.8 x 13 + 0.05 x 9) a round to 59 HP, and loses 8.25 of 88 in each.
    assert_eq!(
        (race.get("rounds").unwrap(), race.get("diff").unwrap()),
        ("1.359".into(), "0.127".into())
    );
    assert!(answer(&odds::VIEW, race).is_ok());
}

#[test]
fn numbers_override_a_bundled_block() {
    let damage = |foe: &str| {
        value(
            &report(&format!("{HEROES}&foe={foe}&fights=10")),
            "foe_round_damage",
        )
    };
    assert!((damage("1,Ogre,attacks:2") - 16.5).abs() < 1e-12);
    assert!((damage("1,ogre,hit:+4,dmg:10") - 5.0).abs() < 1e-12);
    assert_eq!(damage("1,ogre,attacks:0"), 0.0);
}

#[test]
fn an_edited_block_travels_in_the_link_and_a_broken_one_is_kept() {
    let start = link("foe=2,ogre&fights=200");
    let text = |link: &Link| {
        form(link)
            .fields()
            .filter(|field| field.label == "Stat block")
            .last()
            .unwrap()
            .text
            .clone()
    };
    let same = enter(&start, "Stat block", &text(&start));
    assert_eq!(
        answer(&VIEW, &same).unwrap().headline,
        answer(&VIEW, &start).unwrap().headline
    );
    let edited = enter(
        &same,
        "Stat block",
        &text(&same)
            .replace("Ogre", "Ogre Chief")
            .replace("+6 to hit", "+12 to hit"),
    );
    let shared = Link::parse(&edited.to_string());
    assert_eq!(shared.entries("foe")[0].words, ["2", "custom-1"]);
    let report = answer(&VIEW, &shared).unwrap();
    assert!(
        report.question.ends_with("2 × Ogre Chief") && value(&report, "foe_round_damage") > 24.0
    );
    let broken = enter(&shared, "Stat block", "just some words");
    assert!(
        answer(&VIEW, &broken)
            .unwrap_err()
            .contains("no stat block was found")
    );
    assert_eq!(text(&broken), "just some words");
}

#[test]
fn a_day_is_built_from_the_searches() {
    let mut day = link("pc=1,fighter,level:5&foe=2,orc");
    for (label, pick) in [
        ("Add a character", "1,cleric,level:1"),
        ("Add a later fight, starting with", "1,troll"),
        ("Add a monster", "1,cr:1/2"),
    ] {
        day = enter(&day, label, pick);
    }
    assert_eq!(
        day,
        link(
            "pc=1,fighter,level:5&pc=1,cleric,level:5&foe=2,orc&foe=1,troll,fight:2&foe=1,cr:1/2,fight:2"
        )
    );
    let report = answer(&VIEW, &day).unwrap();
    assert!(margin(&report, "any_down") <= 0.01);
    assert_eq!(value(&report, "wipe"), value(&report, "wipe_2"));
    assert!(value(&report, "resources_left_2") < value(&report, "resources_left_1"));
    assert!(says(&report, "turns dangerous in fight 2"));
    let hurried = answer(&VIEW, &day.with("rests", "none")).unwrap();
    assert!(value(&hurried, "hp_left_2") < value(&report, "hp_left_2"));
}

#[test]
fn a_line_written_by_hand_means_what_it_says() {
    for (typed, clean) in [
        ("foe=ogre", "foe=1,ogre"),
        ("foe=2,Ogres", "foe=2,ogre"),
        ("foe=2x ogres", "foe=2,ogre"),
        ("foe=2+ogres", "foe=2,ogre"),
        ("foe=ogre x2", "foe=2,ogre"),
        ("foe=ogre,2", "foe=2,ogre"),
        ("foe=2xorns", "foe=2,xorn"),
        ("foe=3 Dire Wolves", "foe=3,dire-wolf"),
        ("foe=2,harpies-2024", "foe=2,harpy-2024"),
        ("foe=cr2", "foe=1,cr:2"),
        ("pc=4,level=5", "pc=4,level:5"),
        ("pc=wizard,level 5", "pc=1,wizard,level:5"),
    ] {
        let [read, meant] = [typed, clean].map(|line| report(&format!("{line}&fights=20")));
        assert_eq!(
            (read.question, read.headline),
            (meant.question, meant.headline),
            "{typed}"
        );
    }
}

#[test]
fn one_choice_sets_every_level_and_a_second_ogre_joins_the_first() {
    let start = link("pc=1,fighter,level:2&pc=2,level:3&pc=1,hp:9,dmg:2&foe=1,ogre");
    assert_eq!(
        enter(
            &enter(&start, "Everyone’s level", "7"),
            "Add a monster",
            "1,ogre"
        ),
        link("pc=1,fighter,level:7&pc=2,level:7&pc=1,hp:9,dmg:2&foe=2,ogre")
    );
}

#[test]
fn an_embed_has_the_same_figure_as_the_page() {
    for query in [
        "solve=2&fights=300",
        "foe=2,orc&foe=1,ogre,fight:2&fights=300",
        "worth=1",
    ] {
        for figure in report(query).figures() {
            let embed = report(&format!("{query}&embed={}", figure.id));
            let same = embed.figures().find(|each| each.id == figure.id);
            assert_eq!(format!("{same:?}"), format!("{:?}", Some(figure)));
        }
    }
}

#[test]
fn says_what_is_left_out_and_when_nobody_can_win() {
    assert!(
        report("pc=4,level:15&foe=1,archmage&fights=10")
            .caveats()
            .any(|text| text.contains("Archmage: "))
    );
    let stuck = report("pc=1,hp:9,dmg:0&foe=1,hp:9,attacks:0");
    assert_eq!(
        (value(&stuck, "stalemate"), value(&stuck, "wipe")),
        (1.0, 0.0)
    );
    assert!(stuck.answer.contains("stalemate"));
}

#[test]
fn bad_links_name_their_cause() {
    for (query, cause) in [
        ("foe=1,hp:9,dmg:9999d9999", "at most 1000 dice"),
        ("foe=501,goblin", "1 to 500"),
        ("foe=300,goblin&foe=300,orc", "at most 500 creatures"),
        (
            "foe=2,orge",
            "“orge” is not a bundled monster or a class; perhaps ogre",
        ),
        ("foe=1,custom-2", "no stat block “custom-2”"),
        ("foe=1,custom-1&data=@@", "damaged or cut short"),
        ("foe=1,cr:2.5", "a challenge rating is"),
        ("foe=1,ogre,speed:40", "“speed”"),
        ("foe=1,red dragon", "perhaps adult-red-dragon"),
        ("pc=4", "it needs a class, a level or its own numbers"),
        ("pc=4,ac:15", "HP (hp): enter a value"),
        ("pc=fighter,5", "“5”"),
        ("pc=4,level:21", "Level (level)"),
        ("pc=4,level:3,cr:2", "“cr”"),
        ("solve=3", "not the number of a foe line"),
        ("down=asleep", "not one of dying, out"),
        ("rests=lunch", "(rests)"),
    ] {
        let message = answer(&VIEW, &link(query)).unwrap_err();
        assert!(message.contains(cause), "{query}: {message}");
    }
}

#[test]
fn a_mangled_link_gives_an_answer_or_a_message() {
    let sound = "pc=2,cleric,level:4,ac:17&pc=1,hp:9,dmg:1d4-1,name:A%2CB&foe=2,ghoul,attacks:2\
                 &foe=1,cr:1/2,fight:2&foe=1,mage-2024,fight:3&rests=1&solve=2&risk=0.1&area=2&foe_hp=rolled";
    let splinters = [
        "", ",", ":", "&", "=", "0", "-", "1", "%", "é", "d", "foe=", "level:", "custom-1",
    ];
    let (mut random, mut answered) = (oddsmith::compute::random::Random::new(1, &[]), 0);
    for _ in 0..400 {
        let at = random.below(sound.len() as u32) as usize;
        let end = sound.len().min(at + random.below(4) as usize);
        let splinter = splinters[random.below(splinters.len() as u32) as usize];
        let link = link(&format!(
            "fights=2&{}{splinter}{}",
            &sound[..at],
            &sound[end..]
        ));
        match answer(&VIEW, &link) {
            Ok(report) => answered += usize::from((0.0..=1.0).contains(&value(&report, "wipe"))),
            Err(message) => assert!(!message.is_empty(), "{link}"),
        }
    }
    assert!(answered > 10);
}
