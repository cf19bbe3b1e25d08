//! Wordings that were once misread with no warning. A `.plain.txt` twin says the same in wording
//! that was always read rightly.

use oddsmith::compute::fight::*;
use oddsmith::import::fifth::{import, read_block};

use crate::{action, attack, harms, model};

fn text(file: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fifth/misreads");
    std::fs::read_to_string(format!("{folder}/{file}")).unwrap()
}

fn read(name: &str) -> StatBlock {
    read_block(&text(&format!("{name}.txt"))).unwrap()
}

fn warnings(block: &StatBlock) -> Vec<&str> {
    let gaps = block.left_out.iter().filter(|gap| gap.matters);
    gaps.map(|gap| &*gap.name).collect()
}

fn dice(harm: &Harm) -> Vec<String> {
    harm.damage.iter().map(|it| it.dice.to_string()).collect()
}

/// Each Multiattack, as "2 Claw, 1 Bite/Tail".
pub fn routines(block: &StatBlock) -> Vec<String> {
    let step = |step: &Step| {
        let options: Vec<_> = step
            .options
            .iter()
            .map(|&at| &*block.actions[at].name)
            .collect();
        format!("{} {}", step.count, options.join("/"))
    };
    let routine = |action: &Action| match &action.effect {
        Effect::Routine(steps) if action.name == "Multiattack" => {
            Some(steps.iter().map(step).collect::<Vec<_>>().join(", "))
        }
        _ => None,
    };
    block.actions.iter().filter_map(routine).collect()
}

#[test]
fn twins_are_read_alike_and_whole() {
    for name in [
        "attacks-twice",
        "conditional-damage-always",
        "half-of-the-damage",
        "nonmagical-no-types",
        "once-and-twice",
        "repeat-save-end-of-its-turns",
        "space-in-dice",
        "stunned-for-one-round",
        "terse-breath",
    ] {
        let block = read(name);
        assert_eq!(warnings(&block), [""; 0], "{name}");
        assert_eq!(
            model(block),
            model(read(&format!("{name}.plain"))),
            "{name}"
        );
    }
}

#[test]
fn only_attacks_are_counted_as_attacks() {
    for (name, expected) in [
        ("dc-as-attack-count", &["2 Claw"][..]),
        ("later-sentence-adds-attacks", &["2 Claw"]),
        ("limit-adds-attack", &["1 Claw, 1 Bite/Claw"]),
        ("or-she-makes", &["2 Claw", "3 Slam"]),
        (
            "save-in-multiattack",
            &["2 Bite (Dog Head), 1 Bite (Adder Head)"],
        ),
    ] {
        assert_eq!(routines(&read(name)), expected, "{name}");
    }
}

#[test]
fn a_rider_in_a_multiattack_is_simulated_or_reported() {
    let rider = |name| match &read(name).traits[..] {
        [Trait::OnHit(rider)] if rider.when == Some(Circumstance::SecondHit) => rider.clone(),
        other => panic!("{name} has {other:?}"),
    };
    let hold = &rider("later-sentence-adds-attacks").harm.afflictions[0];
    assert_eq!(
        (hold.condition, hold.ends),
        (Condition::Grappled, Ending::Escape(15))
    );
    let trip = rider("save-in-multiattack").save.unwrap();
    assert_eq!(
        (trip.dc, trip.failure.afflictions[0].condition),
        (12, Condition::Prone)
    );
    assert_eq!(warnings(&read("dc-as-attack-count")), ["Multiattack"]);
}

#[test]
fn no_damage_is_lost() {
    assert_eq!(
        dice(&attack(&read("untyped-first-damage"), "Bite").hit),
        ["3d8+4", "1d6"]
    );
    assert_eq!(
        dice(&attack(&read("plus-minus-dice"), "Club").hit),
        ["1d6-1"]
    );
    let monk = read("ongoing-damage-dropped");
    let burn = &attack(&monk, "Brand").hit.afflictions[0];
    assert_eq!(
        burn.damage_per_turn.as_ref().unwrap().dice.to_string(),
        "2d6"
    );
    assert_eq!((burn.ends, warnings(&monk)), (Ending::Action, vec![]));
}

#[test]
fn a_condition_that_is_only_mentioned_is_not_inflicted() {
    let wyrm = read("mention-becomes-condition");
    let harm = harms(action(&wyrm, "Droning Breath"))[0];
    assert_eq!(dice(harm), ["3d6"]);
    let [ache] = &harm.afflictions[..] else {
        panic!("{harm:?}")
    };
    assert_eq!(
        (ache.condition, ache.ends),
        (Condition::Wounded, Ending::Never)
    );
}

#[test]
fn each_dart_strikes() {
    let scribe = read("auto-hit-darts");
    let [dart, volley] = &scribe.actions[..] else {
        panic!("{:?}", scribe.actions)
    };
    assert_eq!(dice(harms(dart)[0]), ["1d4+2"]);
    assert_eq!(
        volley.effect,
        Effect::Routine(vec![Step {
            count: 4,
            options: vec![0]
        }])
    );
}

#[test]
fn odd_headers_are_read() {
    for (name, weapon) in [("run-together-lines", "Maul"), ("score-over-30", "Slam")] {
        assert!(!attack(&read(name), weapon).hit.damage.is_empty());
    }
    let copies = import(&text("copy-in-same-file.json")).unwrap();
    let small = copies[1].block().unwrap();
    assert_eq!((small.hit_points, attack(&small, "Knife").bonus), (7, 4));
}

#[test]
fn spells_keep_every_kind_of_limit() {
    let caster = import(&text("5etools-spell-limits.json")).unwrap()[0]
        .block()
        .unwrap();
    let limit = |name: &str| {
        let spell = caster
            .actions
            .iter()
            .find(|it| it.name.starts_with(name) && it.timing != Timing::Step);
        let spell = spell.unwrap_or_else(|| panic!("no {name}"));
        spell
            .cost
            .map(|cost| caster.resources[cost.resource].refill)
    };
    assert_eq!(limit("Fire Bolt"), None);
    assert_eq!(limit("Fireball"), Some(Refill::Recharge(5)));
    assert_eq!(limit("Scorching Ray"), Some(Refill::ShortRest));
    for name in ["Cone of Cold", "Blight", "Disintegrate", "Lightning Bolt"] {
        assert_eq!(limit(name), Some(Refill::LongRest), "{name}");
    }
    assert_eq!(
        action(&caster, "Cone of Cold").cost,
        action(&caster, "Blight").cost
    );
    assert_eq!(action(&caster, "Shatter").timing, Timing::Legendary(1));
}
