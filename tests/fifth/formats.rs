use oddsmith::compute::fight::StatBlock;
use oddsmith::import::fifth::{Edition, import, read_block};

use crate::attack;

pub fn file(format: &str) -> String {
    let path = format!(
        "{}/tests/fifth/files/bog-queen-{format}",
        env!("CARGO_MANIFEST_DIR")
    );
    std::fs::read_to_string(path).unwrap()
}

pub const FORMATS: [&str; 13] = [
    "2014.txt",
    "2024.txt",
    "v3.md",
    "legacy.md",
    "5e-bits.json",
    "open5e-v1.json",
    "open5e-v2.json",
    "5etools.json",
    "improved-initiative.json",
    "foundry.json",
    "tetra-cube.monster",
    "fight-club.xml",
    "obsidian.md",
];

fn only(source: &str) -> StatBlock {
    let [creature] = &import(source).unwrap()[..] else {
        panic!("not one creature")
    };
    creature.block().unwrap()
}

#[test]
fn the_same_monster_is_the_same_in_every_format() {
    let queen = only(&file("2014.txt"));
    assert_eq!(
        (queen.armour_class, queen.hit_points, queen.initiative),
        (15, 95, -1)
    );
    assert_eq!(
        (queen.saves, queen.legendary_actions),
        ([4, -1, 7, 0, 5, 1], 2)
    );
    assert_eq!(
        (
            queen.actions.len(),
            queen.defences.len(),
            queen.left_out.len()
        ),
        (5, 4, 0)
    );
    assert_eq!(attack(&queen, "Bite").rider.as_ref().unwrap().dc, 15);
    for format in FORMATS {
        let mut expected = queen.clone();
        // These two have nowhere to say how many legendary actions there are.
        if ["open5e-v2.json", "improved-initiative.json"].contains(&format) {
            expected.legendary_actions = 3;
        }
        if ["2024.txt", "5etools.json"].contains(&format) {
            expected.edition = Edition::Of2024;
        }
        assert_eq!(only(&file(format)), expected, "{format}");
        let from_windows = format!("\u{feff}{}", file(format).replace('\n', "\r\n"));
        assert_eq!(only(&from_windows), expected, "{format}");
        let respaced = file(format).replace('\n', "\r").replace(' ', "\u{a0}");
        assert_eq!(only(&respaced), expected, "{format}");
    }
}

#[test]
fn ability_scores_in_every_layout() {
    for scores in [
        "STR DEX CON INT WIS CHA\n18 (+4) 8 (-1) 16 (+3) 10 (+0) 14 (+2) 3 (-4)",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n18\n8\n16\n10\n14\n3",
        "STR\n18 (+4)\nDEX\n8 (-1)\nCON\n16 (+3)\nINT\n10 (+0)\nWIS\n14 (+2)\nCHA\n3 (-4)",
        "Strength: 18, Dexterity: 8, Constitution: 16, Intelligence: 10, Wisdom: 14, Charisma: 3",
        "MOD SAVE MOD SAVE MOD SAVE\nStr 18 +4 +4 Dex 8 −1 −1 Con 16 +3 +3\nInt 10 +0 +0 Wis 14 +2 +2 Cha 3 −4 −4",
        "Str18+4+4 Int10+0+0\nDex8-1-1 Wis14+2+2\nCon16+3+3 Cha3-4-4",
        "| | STR | DEX | CON | INT | WIS | CHA |\n|Score|18|8|16|10|14|3|\n|Mod|+4|-1|+3|+0|+2|-4|\n|Save|+4|-1|+3|+0|+2|-4|",
    ] {
        let block = read_block(&format!(
            "Thing\nArmor Class\n12\nHit Points\n1,030\n{scores}"
        ));
        assert_eq!(
            block.map(|b| (b.hit_points, b.saves)),
            Ok((1030, [4, -1, 3, 0, 2, -4])),
            "{scores}"
        );
    }
}

#[test]
fn a_long_adventure_around_a_block_is_no_part_of_it() {
    let chapter = "\n## The Ford\n\nWading. It takes a DC 12 Strength check.\n".repeat(2_000);
    assert_eq!(only(&(file("v3.md") + &chapter)), only(&file("v3.md")));
}

#[test]
fn one_bad_creature_does_not_stop_the_rest() {
    let source = "Rat\nAC 10\nHP 1\n\nGhost\nAC 11\nHP 0\n\nCat\nAC 12\nHP 2";
    let creatures = import(source).unwrap();
    let read: Vec<_> = creatures
        .iter()
        .map(|c| (&*c.name, c.block().is_ok()))
        .collect();
    assert_eq!(read, [("Rat", true), ("Ghost", false), ("Cat", true)]);
    assert_eq!(creatures[1].text, "Ghost\nArmor Class 11\nHit Points 0\n");
}

#[test]
fn spell_lists_of_5etools_match_the_printed_ones() {
    let json = r#"{"name": "Seer", "ac": [12], "hp": {"average": 9}, "cr": "1", "spellcasting": [{
        "name": "Spellcasting", "headerEntries": ["A 5th-level spellcaster (spell save {@dc 13})."],
        "daily": {"2e": ["{@spell hold person}"]},
        "spells": {"0": {"spells": ["{@spell fire bolt}"]}, "3": {"slots": 2, "spells": ["{@spell fireball|XPHB}"]}}}]}"#;
    let text = "Seer\nAC 12\nHP 9\nCR 1\nSpellcasting. A 5th-level spellcaster (spell save DC 13).\n\
                2/day each: hold person\nCantrips (at will): fire bolt\n3rd level (2 slots): fireball";
    assert_eq!(only(json), only(text));
    assert_eq!(only(&format!("```json\n{json}\n```")), only(text));
    assert_eq!(only(text).actions.len(), 3);
}

#[test]
fn an_improved_initiative_backup_holds_creatures_in_strings() {
    let creature =
        serde_json::from_str::<serde_json::Value>(&file("improved-initiative.json")).unwrap();
    let backup = serde_json::json!({"ImprovedInitiative.Creatures.a1": creature.to_string(), "ImprovedInitiative.Creatures": "[\"a1\"]"});
    assert_eq!(only(&backup.to_string()), only(&creature.to_string()));
}

#[test]
fn the_spells_that_5e_bits_keeps_apart_join_the_prose() {
    let json = r#"{"name": "Seer", "armor_class": 12, "hit_points": 9, "damage_resistances": "False", "actions": [
        {"name": "Spellcasting", "desc": "It casts one of these (spell save DC 13):", "spellcasting": {"spells": [
            {"name": "Light", "level": 0, "usage": {"type": "at will"}},
            {"name": "Fireball", "level": 5, "usage": {"type": "per day", "times": 2}}]}}]}"#;
    let text = "Seer\nArmor Class 12\nHit Points 9\n\nActions\nSpellcasting. It casts one of these (spell save DC 13): \
                At will: Light. 2/day each: Fireball (level 5 version).\n";
    assert_eq!(import(json).unwrap()[0].text, text);
}

#[test]
fn a_paragraph_that_was_split_off_rejoins_its_feature() {
    let json = r#"{"name": "Toad", "armor_class": 12, "hit_points": 9,
        "actions": [
            {"name": "Gulp (1/Day", "desc": "It swallows a target."},
            {"name": "If a swallowed creature deals 5 damage, the toad spits", "desc": "The creature lands prone."},
            {"name": "Keen smell and taste", "desc": "It sniffs."},
            {"name": "Toads are said to bring luck", "desc": "Few believe it."}],
        "legendary_actions": [{"name": "The toad can take 1 legendary action", "desc": ""}, {"name": "Hop", "desc": "It moves."}]}"#;
    let text = "Toad\nArmor Class 12\nHit Points 9\nLegendary Action Uses 1\n\nActions\n\
                Gulp (1/Day). It swallows a target. If a swallowed creature deals 5 damage, the toad spits. The creature lands prone.\n\
                Keen Smell and Taste. It sniffs.\n\nLegendary Actions\nHop. It moves.\n\n\
                Description\nDescription. Toads are said to bring luck. Few believe it.\n";
    assert_eq!(import(json).unwrap()[0].text, text);
}
