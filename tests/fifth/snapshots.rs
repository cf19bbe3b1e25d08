//! The bundled blocks against the reader, and seeded fights against their recorded ends.

use oddsmith::compute::fight::{Encounter, Group, Rules, Size, Speeds, StatBlock};
use oddsmith::compute::random::Random;
use oddsmith::import::fifth::{
    CLASSES, Edition, catalogue, class, class_text, monster, monster_text, read_block,
};

/// If this fails after a change that you meant, run the `fifth_snapshots` example.
#[test]
fn bundled_blocks_are_what_the_reader_makes_of_their_text() {
    for entry in catalogue() {
        let read = read_block(monster_text(entry.id).unwrap());
        assert_eq!(read, Ok(entry.block()), "{}", entry.id);
        assert_eq!(entry.block().edition, entry.edition, "{}", entry.id);
    }
    for id in CLASSES {
        for level in 1..=20 {
            let read = read_block(class_text(id, level).unwrap()).unwrap();
            assert_eq!(Some(read), class(id, level), "{id} {level}");
        }
    }
}

#[test]
fn the_stored_form_skips_defaults_and_refuses_unknown_keys() {
    let json = r#"{"name":"Moth","edition":"2024","size":"tiny","rank":{"challenge":"1/8"},"speeds":{"walk":0,"fly":40},"armour_class":12,"hit_points":5,"hit_dice":"2d4"}"#;
    let moth: StatBlock = serde_json::from_str(json).unwrap();
    assert_eq!((moth.edition, moth.size), (Edition::Of2024, Size::Tiny));
    assert_eq!(
        moth.speeds,
        Speeds {
            fly: 40,
            ..Speeds::walking(0)
        }
    );
    assert_eq!(serde_json::to_string(&moth).unwrap(), json);
    assert!(serde_json::from_str::<StatBlock>(&json.replace("size", "bulk")).is_err());
}

/// Any change to the rules, or to the order in which dice are rolled, moves these.
#[test]
fn the_random_stream_is_pinned() {
    let ends = [
        (3, 4, "ghoul"),
        (5, 2, "troll"),
        (9, 1, "young-red-dragon-2024"),
        (13, 1, "lich"),
    ]
    .map(|(level, count, id)| {
        let party = ["fighter", "cleric", "rogue", "wizard"]
            .map(|id| Group::new(1, class(id, level).unwrap()));
        let foes = [Group::new(count, monster(id).unwrap())];
        let encounter = Encounter::new(&party, &foes, &Rules::default()).unwrap();
        let mut random = Random::new(1, &[]);
        (encounter.simulate(200, &mut random).wipes, random.die(100))
    });
    assert_eq!(ends, [(0, 49), (0, 84), (8, 44), (66, 51)]);
}
