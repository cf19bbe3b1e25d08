//! What is saved or shared is a typed block, which needs no reader and cannot harm the engine.

use oddsmith::compute::fight::{Encounter, Group, Rules, StatBlock, baseline, side_damage};
use oddsmith::compute::random::Random;
use oddsmith::import::fifth::{CLASSES, catalogue, class, monster, monster_text};
use oddsmith::jobs::{Command, Job, answer};
use oddsmith::link::Link;
use oddsmith::link::data::pack;
use oddsmith::views::fight::LEAN;
use serde_json::{Value, json};

use super::tab::{Tab, assert_says};
use crate::formats::file;

const THUG: &str = "Thug\nAC 11\nHP 32\nSTR 15 DEX 11 CON 14 INT 10 WIS 10 CHA 11\n\
    Actions\nMace. Melee Attack Roll: +4. Hit: 1d6+2 damage.";

/// Plain DEFLATE is a stream that makes no use of the dictionary.
fn made_by_hand(text: &str, block: &Value) -> Tab {
    let data = pack(&json!({"text": text, "block": block}).to_string());
    Tab::new(&format!("pc=4,level:3&foe=1,custom-1&data=2.{data}"))
}

fn ogre() -> Value {
    serde_json::to_value(monster("ogre")).unwrap()
}

fn needs_reader(tab: &Tab) -> bool {
    Job::open(&LEAN, &tab.request()).0.needs_reader
}

#[test]
fn the_block_fights_whatever_its_text_now_reads_as() {
    let mut tab = made_by_hand(THUG, &ogre());
    let damage = |tab: &Tab| tab.result("foe_round_damage");
    let as_saved = damage(&Tab::new("pc=4,level:3&foe=1,ogre"));
    assert_eq!((damage(&tab), tab.texts()), (as_saved, vec![THUG.into()]));

    tab.press("Save Ogre");
    let backup = tab.run("export", "").unwrap().download.unwrap().text;
    let mut later = Tab::new("pc=4,level:3&foe=1,rat&review=1");
    later.run("open-file", &backup).unwrap();
    later.pick("Add one of your own", "Ogre");
    later.remove("Rat");
    assert_eq!(damage(&later), as_saved);

    assert_says(later.report().caveats().next().unwrap(), "differs");
    later.run("read-again", "").unwrap();
    assert_says(&later.report().question, "against Thug");
    assert_eq!(later.report().caveats().next(), None);
}

#[test]
fn only_prose_needs_the_reader() {
    let mut tab = Tab::new("pc=2,wizard,level:5&pc=2,level:5&foe=1,ogre&foe=1,cr:1");
    tab.run("paste", &file("2014.txt")).unwrap();
    assert!(needs_reader(&tab), "the review reads the text");
    tab.link = tab.link.without("review");
    assert_eq!(answer(&LEAN, &tab.link).unwrap(), tab.report());

    tab.press("Save Bog Queen");
    tab.press("Save this party");
    let act = |name: &str, input: &str| {
        let effects = LEAN.act.unwrap()(&tab.request(), &Command::new(name, input));
        effects.unwrap().needs_reader
    };
    assert!(!act(
        "add-saved",
        &tab.picks("Add one of your own")[0].value
    ));
    assert!(!act("load-party", &tab.picks("Load a party")[0].value));
    assert!(!act("export", "") && !act("remove foe 2", ""));
    assert!(act("paste", THUG) && act("edit foe 0", THUG));
}

#[test]
fn a_link_of_version_1_is_typed_once_it_is_edited() {
    let mut tab = Tab::new(&format!("foe=1,custom-1&data={}", pack(THUG)));
    assert!(needs_reader(&tab));
    let before = tab.report();
    tab.enter("How many", 1, "1");
    assert!(!needs_reader(&tab));
    assert_eq!(
        (tab.report().headline, tab.texts()),
        (before.headline, vec![THUG.into()])
    );
}

#[test]
fn a_link_with_a_boss_fits_a_chat_message() {
    for id in ["adult-red-dragon", "aboleth-2024", "hydra"] {
        let mut tab = Tab::new("foe=1,rat");
        tab.run("paste", monster_text(id).unwrap()).unwrap();
        let length = tab.link.to_string().len();
        assert!(length < 1_900, "{id}: {length}");
    }
}

#[test]
fn two_thousand_monsters_fit_in_storage_and_each_can_be_picked() {
    let texts = catalogue().filter_map(|entry| monster_text(entry.id));
    let named = |(number, text)| format!("Kin {number} {text}\n\n");
    let list: String = texts.cycle().take(2_000).enumerate().map(named).collect();
    let mut tab = Tab::new("");
    assert_eq!(tab.run("open-file", &list).unwrap().problems, [""; 0]);
    let size: usize = tab.store.values().map(String::len).sum();
    assert!(size < 2_500_000, "{size}");
    let picks = tab.picks("Add one of your own");
    for index in [0, 49, 50, 1_999] {
        tab.run("add-saved", &picks[index].value).unwrap();
        assert!(
            tab.texts()
                .pop()
                .unwrap()
                .starts_with(&format!("Kin {index} "))
        );
    }
}

#[test]
fn damaged_data_gets_a_message() {
    let with = |key: &str, value: Value| {
        let mut block = ogre();
        block[key] = value;
        made_by_hand(THUG, &block)
    };
    let multiattack = json!([{"name": "M", "effect": {"routine": [{"count": 1, "options": [0]}]}}]);
    for (tab, cause) in [
        (with("hit_points", json!(0)), "hit points"),
        (with("actions", multiattack), "refers to an action"),
        (with("luck", json!(7)), "unknown field"),
        (with("rank", json!({"challenge": "99"})), "damaged"),
        (with("kind", json!("a".repeat(300_000))), "at most"),
        (Tab::new("foe=1,custom-1&data=3.AAAA"), "version “3”"),
    ] {
        assert_says(&tab.form().messages().concat(), cause);
    }
    let mut tab = Tab::new("foe=1,rat");
    tab.run("paste", THUG).unwrap();
    let data = tab.link.get("data").unwrap();
    for cut in 0..data.len() - 2 {
        let link: Link = tab.link.clone().with("data", &data[..cut]);
        assert!(answer(&LEAN, &link).is_err(), "{cut}");
    }
}

/// The JSON pointer of every number under `value`.
fn numbers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(path),
        Value::Array(items) => (items.iter().enumerate())
            .for_each(|(index, item)| numbers(item, format!("{path}/{index}"), found)),
        Value::Object(items) => {
            (items.iter()).for_each(|(key, item)| numbers(item, format!("{path}/{key}"), found))
        }
        _ => {}
    }
}

#[test]
fn any_number_in_a_hand_made_block_is_refused_or_fought() {
    const EXTREMES: [i64; 10] = [
        0,
        -1,
        1,
        100,
        1_000,
        100_000,
        -100_000,
        i32::MAX as i64,
        i32::MIN as i64,
        u32::MAX as i64,
    ];
    let classes = CLASSES.map(|id| class(id, 11).unwrap());
    let (mut seen, mut fought) = (std::collections::BTreeSet::new(), 0);
    for block in catalogue().map(|entry| entry.block()).chain(classes) {
        let (sound, mut paths) = (serde_json::to_value(&block).unwrap(), Vec::new());
        numbers(&sound, String::new(), &mut paths);
        // Each kind of number is tried once, in the first block that has it.
        paths.retain(|path| seen.insert(path.replace(char::is_numeric, "")));
        for (path, extreme) in paths.iter().flat_map(|path| EXTREMES.map(|it| (path, it))) {
            let mut json = sound.clone();
            *json.pointer_mut(path).unwrap() = extreme.into();
            let changed = serde_json::from_value::<StatBlock>(json).ok();
            if let Some(changed) = changed.filter(|block| block.check().is_ok()) {
                println!("{}: {path} = {extreme}", block.name);
                changed.against_rating();
                let sides = [changed, baseline(5).unwrap()].map(|it| [Group::new(3, it)]);
                for [party, foes] in [[&sides[0], &sides[1]], [&sides[1], &sides[0]]] {
                    side_damage(party, foes);
                    let encounter = Encounter::new(party, foes, &Rules::default()).unwrap();
                    fought += encounter.simulate(5, &mut Random::new(1, &[])).fights;
                }
            }
        }
    }
    assert!(fought > 1_000);
}
