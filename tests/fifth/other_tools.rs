//! What Tetra-cube, Fight Club and Fantasy Statblocks have beyond a plain stat block.

use oddsmith::import::fifth::{import, monster};
use serde_json::json;

use crate::assert_says;
use crate::formats::file;

#[test]
fn tetra_cube_works_out_its_inputs_and_placeholders() {
    let mut imp = json!({"name": "Soot Imp", "size": "tiny", "type": "fiend", "hitDice": 3, "armorName": "half plate", "shieldBonus": 2,
        "speed": 0, "flySpeed": 40, "hover": true, "cr": "*", "customCr": "2 (450 XP)", "customProf": 4,
        "strPoints": 6, "dexPoints": 18, "conPoints": 8, "intPoints": 10, "wisPoints": 10, "chaPoints": 14,
        "bonusActions": [{"name": "Hex", "desc": "The [MON] casts (DC [CHA SAVE + 1], [dex atk]) for [STR 2D6 + 5], [1d4] or [CHA] [sic]:\n\n> At will: _light_\n> 1/day each: _bane_"}]});
    assert_says(
        &imp.to_string(),
        &[
            "Armor Class 19\nHit Points 4 (3d4-3)\nSpeed 0 ft., fly 40 ft. (hover)\n",
            "Challenge 2",
            "Hex. The Soot Imp casts (DC 15, +8) for 10 (2d6+3), 2 (1d4) or +2 sic: At will: light. 1/day each: bane.",
        ],
    );
    for (key, value) in [
        ("armorName", json!("other")),
        ("otherArmorDesc", json!("13 (soot)")),
        ("customHP", json!(true)),
        ("hpText", json!("20 (8d4)")),
    ] {
        imp[key] = value;
    }
    assert_says(
        &imp.to_string(),
        &["Armor Class 13 (soot)\nHit Points 20 (8d4)\n"],
    );
}

#[test]
fn fight_club_keeps_spells_and_sections_in_other_places() {
    let seer = "<monster><name>Seer &amp; Crow</name><ac>12</ac><hp>30</hp><init>4</init>
        <action><name>Peck (Bonus Action)</name><text>It <b>pecks</b>.</text><attack>Peck|4|1d4+2</attack><recharge>2/DAY</recharge></action>
        <legendary><name>Caw</name><text>It moves.</text></legendary>
        <legendary><name>Lair Actions</name><text>On initiative count 20, it acts.</text></legendary>
        <legendary><name>Fog</name><text>Fog rises.</text></legendary>
        <spells>Shatter, Light, Ulm's Acid Arrow, Crowfall, Bless</spells><slots>4, 2, 0</slots></monster>";
    let compendium = format!("<compendium>{seer}{seer}</compendium>");
    assert_eq!(import(&compendium).unwrap().len(), 2);
    assert_says(
        &compendium,
        &[
            "Seer & Crow\n",
            "Initiative +4\n",
            "Not imported: how often it can cast Crowfall\n",
            "Cantrips (at will): Light. 1st level (4 slots): Bless. 2nd level (2 slots): Shatter, Ulm's Acid Arrow.\n",
            "Bonus Actions\nPeck (2/Day). Melee Weapon Attack: +4 to hit. Hit: 1d4+2 damage. It pecks.\n",
            "Legendary Actions\nCaw. It moves.\n\nLair Actions\n",
            "\nFog. Fog rises.\n",
        ],
    );
}

#[test]
fn a_statblock_is_found_wherever_a_note_keeps_it() {
    let note = file("obsidian.md");
    let yaml = note
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("statblock\n");
    let callout: String = note.lines().map(|line| format!("> {line}\n")).collect();
    let front_matter = format!(
        "---\nstatblock: true\n{yaml}---\nShe waits.\n```statblock\ncreature: Bog Queen\n```"
    );
    for source in [yaml, &callout, &front_matter] {
        assert_eq!(import(source), import(&note), "{source}");
    }
    let json = r#"[{"name": "Rat", "ac": 10, "hp": 1, "cr": "0", "stats": [2, 11, 9, 2, 10, 4], "saves": {"dex": 2},
        "spells": ["It has these spells", {"1/day each": "sleep, bane"}]}]"#;
    assert_says(
        json,
        &[
            "STR 2 DEX 11",
            "DEX +2",
            "Spellcasting. It has these spells: 1/day each: sleep, bane.\n",
        ],
    );
}

#[test]
fn a_statblock_may_change_another_or_a_monster_of_the_srd() {
    let changes = "```statblock\nextends: Bog Queen\nname: Bog Maid\nhp: 40\ntraits: []\nactions-: [{name: Bite}]\nactions+: [{name: Wail, desc: She wails.}]\n```
```statblock\nmonster: Ogre\n```";
    let creatures = import(&(file("obsidian.md") + changes)).unwrap();
    let maid = &creatures[1].text;
    assert!(
        maid.starts_with("Bog Maid\nLarge monstrosity\nArmor Class 15\nHit Points 40\n"),
        "{maid}"
    );
    assert_eq!(
        ["Traits", "Bite.", "Claw.", "Wail."].map(|words| maid.contains(words)),
        [false, false, true, true]
    );
    assert_eq!(creatures[2].block().ok(), monster("ogre"));
}
