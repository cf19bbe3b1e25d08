//! The lines above a block's traits, and the ways in which a paste lays them out.

use oddsmith::compute::fight::{Condition, Rank, Size, Speeds, StatBlock};
use oddsmith::import::fifth::{Edition, Sheet, import, read_block};

const CLAW: &str =
    "Actions\nClaw. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) slashing damage.";

#[track_caller]
fn with(lines: &str) -> StatBlock {
    read_block(&format!(
        "Shade\nAC 12\nHP 20\nSTR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10\n{lines}\n{CLAW}"
    ))
    .unwrap()
}

/// Each type by its first letters, with a star if only nonmagical damage is meant, and a "?" for
/// each part that is reported as mattering.
fn resisted(words: &str) -> String {
    let block = with(&format!("Damage Resistances {words}"));
    let types = block.defences.iter().map(|d| {
        format!(
            "{}{}",
            &d.against.name()[..2],
            if d.only_mundane { "*" } else { "" }
        )
    });
    let warnings = block
        .left_out
        .iter()
        .filter(|gap| gap.matters)
        .map(|_| "?".to_owned());
    types.chain(warnings).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_word_of_a_defence_is_read_or_reported() {
    for (words, read) in [
        (
            "cold; bludgeoning, piercing, and slashing from nonmagical attacks",
            "bl* co pi* sl*",
        ),
        ("cold; damage from nonmagical weapons", "bl* co pi* sl*"),
        ("cold, nonmagic B/P/S attacks", "bl* co pi* sl*"),
        (
            "nonmagical bludgeoning, piercing and slashing (from stoneskin)",
            "bl* pi* sl*",
        ),
        (
            "bludgeoning; piercing; and slashing from weapons that aren't magical",
            "bl* pi* sl*",
        ),
        (
            "bludgeoning, piercing, slashing (non-magical)",
            "bl* pi* sl*",
        ),
        (
            "bludgeoning, piercing, slashing, from nonmagical attacks",
            "bl* pi* sl*",
        ),
        (
            "damage from nonmagical, non-silvered weapons",
            "bl* pi* sl*",
        ),
        (
            "nonmagic B/P/S attacks not made w/adamantine weapons",
            "bl* pi* sl*",
        ),
        (
            "piercing and slashing from nonmagical attacks that aren't adamantine",
            "pi* sl*",
        ),
        (
            "bludgeoning, piercing, and slashing from weapons that aren't cold iron",
            "bl pi sl",
        ),
        ("piercing, damage from nonmagical weapons", "bl* pi sl*"),
        ("slashing, nonmagical piercing", "pi* sl"),
        ("slashing, nonmagical fire", "fi* sl"),
        ("False", ""),
        ("fire, starlight", "fi ?"),
        ("fire; Senses, and so on, as its parent", "fi ? ? ?"),
        ("fire; damage from spells", "fi ?"),
        ("fire; piercing from magic weapons", "fi ?"),
        ("acid, fire (only while in mist form)", "?"),
        ("bludgeoning, piercing, and slashing from", "?"),
        ("all damage except radiant", "?"),
    ] {
        assert_eq!(resisted(words), read, "{words}");
    }
    let block = with(
        "Resistant charmed, Grave Ward\nImmune poison, paralysis, fatigue\nGrave Ward. It can breathe air and water.",
    );
    assert_eq!(
        (block.steadfast_against, block.condition_immunities),
        (vec![Condition::Charmed], vec![Condition::Paralysed])
    );
    assert!(
        block
            .left_out
            .iter()
            .all(|gap| !gap.name.contains("Resistances"))
    );
}

#[test]
fn speeds_in_every_order() {
    let flier = Speeds {
        fly: 60,
        hover: true,
        ..Speeds::walking(10)
    };
    for line in [
        "10 ft., fly 60 ft. (hover)",
        "Fly: 60 (Hover); walk 10",
        "10ft, 60 ft. flying, hover",
        "10 ft. fly 60 ft. (hover) (40 ft., climb 30 ft. in bear form)",
        "3 m, fly 18 m (hover)",
    ] {
        assert_eq!(with(&format!("Speed {line}")).speeds, flier, "{line}");
    }
    assert_eq!(
        with("Speed swim 40 ft.").speeds,
        Speeds {
            swim: 40,
            ..Speeds::walking(0)
        }
    );
    assert_eq!(with("").speeds, Speeds::walking(30));
}

#[test]
fn lines_that_run_together_are_parted() {
    let scores = "STR22 (+6) | DEX14 (+2) | CON32 (+11) | INT12 (+1) | WIS16 (+3) | CHA14 (+2)";
    let read =
        |header: &str| read_block(&format!("{}\n{CLAW}", header.replace('@', scores))).unwrap();
    let giant = read(
        "Varrun\nLarge giant\nAC 19\nHP 230 (20d12 + 100)\nSpeed 40 ft.\n@\nSaves Str +11\nImmunities poison\nCR 9",
    );
    assert_eq!(
        (giant.size, giant.intelligence, giant.saves),
        (Size::Large, Some(12), [11, 2, 11, 1, 3, 2])
    );
    for header in [
        "VarrunLarge giant, lawful neutral\n--\n@\nArmor Class 19Hit Points 230 (20d12 + 100)Speed 40 ft.\nSaving Throws Str +11Skills Perception +8Damage Immunities poisonChallenge 9",
        "Varrun CR 9\nLarge Giant\nAC 19 (plate), HP 230 (20d12+100; bloodied 115); Speed 40 ft. @\nPerception 18\nSaves STR +11 Immune poison",
        "Varrun\nLegendary Large giant\nChallenge 9\nac 19 hp 230 (20d12+100) speed 40\n@\nsaves str +11\nimmunities poison",
        "<h3>Varrun</h3>\n<p><i>Large giant</i></p>\n<b>AC</b>&nbsp;19<br><b>HP</b> 230 (20d12 &#43; 100)<br><b>Speed</b> 40 ft.\n<table><tr><th>STR</th><th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th></tr>\n<tr><td>22</td><td>14</td><td>32</td><td>12</td><td>16</td><td>14</td></tr></table>\nSaves Str +11<br>Immunities poison<br>CR 9",
        "Varrun\nLarge giant\nAC 19\nHP 230 (20d12+100)\nSpeed 40 ft.\nSTR DEX CON INT WIS CHA\n+6 +2 +11 +1 +3 +2\nSaves Str +11\nImmunities poison\nCR 9",
    ] {
        assert_eq!(
            crate::model(read(header)),
            crate::model(giant.clone()),
            "{header}"
        );
    }
    let lines = import(
        "Rat: AC 10, HP 1\nCat AC 12 HP 2\nWall. Each section has\nAC 15, HP 30, and no feelings.",
    )
    .unwrap();
    assert_eq!(
        lines
            .iter()
            .map(|creature| &*creature.name)
            .collect::<Vec<_>>(),
        ["Rat", "Cat"]
    );
}

#[test]
fn a_pasted_character_has_its_name_and_level() {
    for title in [
        "Level 7 Paladin",
        "7th-level paladin",
        "Half-Elf Paladin 5 / Bard 2",
        "Level 7 Paladin\nMedium humanoid",
        "Medium humanoid\nPaladin, level 7",
    ] {
        let block = read_block(&format!("Ysolde Marr\n{title}\nAC 18\nHP 60\n{CLAW}")).unwrap();
        assert_eq!(
            (&*block.name, block.rank),
            ("Ysolde Marr", Rank::Level(7)),
            "{title}"
        );
    }
    let rated = read_block("Level 7 Paladin\nAC 18\nHP 60\nCR 4").unwrap();
    assert_eq!(rated.rank, Rank::Challenge("4".parse().unwrap()));
}

#[test]
fn a_magic_weapon_is_an_action_of_its_own() {
    let text = format!(
        "Knight\nAC 18\nHP 60\n{CLAW}\n+1 Longsword. Melee Weapon Attack: +6 to hit. Hit: 8 (1d8 + 4) slashing damage."
    );
    let printed = &import(&text).unwrap()[0].text;
    let names: Vec<_> = printed
        .parse::<Sheet>()
        .unwrap()
        .features
        .into_iter()
        .map(|f| f.name)
        .collect();
    assert_eq!(names, ["Claw", "+1 Longsword"]);
}

#[test]
fn the_edition_is_that_of_most_of_the_block() {
    let roll = "Gore. Melee Attack Roll: +4. Hit: 5 (1d6 + 2) piercing damage.";
    let bite = "Bite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage.";
    assert_eq!(
        with(&format!("Actions\n{roll}\n{bite}")).edition,
        Edition::Of2014
    );
    assert_eq!(
        with(&format!("Initiative +2\nActions\n{roll}")).edition,
        Edition::Of2024
    );
    assert_eq!(with("Edition 2024").edition, Edition::Of2024);
}

#[test]
fn the_number_of_legendary_actions() {
    for (words, count) in [
        (
            "\nThe shade can take 1 legendary action. Only one legendary action can be used at a time.",
            1,
        ),
        (
            "\nThe shade can take two legendary\nactions, choosing from the options below.",
            2,
        ),
        (
            "\nOnly one legendary action option can be used at a time.",
            3,
        ),
        (
            "\nLegendary Action Uses: 4 (5 in Lair). Immediately after another creature's turn, it can act.",
            4,
        ),
        (
            "\n**The shade has one legendary action.** It regains it each turn.",
            1,
        ),
        (" (2/Round)", 2),
    ] {
        let block = read_block(&format!("Shade\nAC 12\nHP 20\n{CLAW}\nLegendary Actions{words}\n\nSwipe. The shade makes a claw attack.")).unwrap();
        assert_eq!(block.legendary_actions, count, "{words}");
    }
}

#[test]
fn words_between_features_are_kept_in_their_place() {
    let text = format!(
        "Shade\nAC 12\nHP 20\n\n### Spells\nAt will: light\n1/day: sleep\\*\n\n\\*It casts this before combat.\n\n{CLAW}\n\n\
        **Shades** haunt the old roads and seldom speak.\n\nLegendary Actions\nIt can take 2 legendary actions. It makes a claw attack."
    );
    crate::assert_says(
        &text,
        &[
            "Traits\nSpellcasting. At will: light. 1/day: sleep. It casts this before combat.\n",
            "slashing damage.\n\nLegendary Actions\nUnnamed. It makes a claw attack.\n",
            "Description. Shades haunt the old roads and seldom speak.\n",
        ],
    );
}

#[test]
fn a_proviso_on_legendary_actions_is_not_dropped() {
    let warns = |words: &str| {
        let text = format!(
            "Shade\nAC 12\nHP 20\n{CLAW}\nLegendary Actions\nThe shade {words}.\n\nSwipe. The shade makes a claw attack."
        );
        let block = oddsmith::import::fifth::import(&text).unwrap()[0]
            .block()
            .unwrap();
        block
            .left_out
            .iter()
            .filter(|gap| gap.matters && gap.detail.starts_with("The shade"))
            .count()
    };
    assert_eq!(
        warns("can take two legendary actions, but only while below half its hit points"),
        1
    );
    assert_eq!(warns("can take two legendary actions per day"), 1);
    assert_eq!(
        warns("has one legendary action for each player character"),
        1
    );
    assert_eq!(
        warns("can take two legendary actions, choosing from the options below"),
        0
    );
}
