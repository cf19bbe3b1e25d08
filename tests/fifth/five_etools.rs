//! What 5etools homebrew has beyond a plain stat block: copies, and spells with every kind of limit.

use oddsmith::import::fifth::import;
use serde_json::{Value, json};

fn texts(monsters: Value) -> Vec<String> {
    let creatures = import(&json!({ "monster": monsters }).to_string()).unwrap();
    creatures
        .into_iter()
        .map(|creature| creature.text)
        .collect()
}

fn hand() -> Value {
    json!({"name": "Fair Hand", "source": "Mine", "ac": [12], "hp": {"average": 9, "formula": "2d8"}, "cr": "1/8",
        "speed": {"walk": 30, "climb": true}, "immune": ["fire"],
        "spellcasting": [{"name": "Spellcasting", "headerEntries": ["The hand casts ({@dc 11}):"], "will": ["{@spell mage hand}"]}],
        "action": [
            {"name": "Knife", "entries": ["{@atk mw} {@hit 4} to hit. {@h}4 ({@damage 1d4 + 2}) piercing damage."]},
            {"name": "Wave", "entries": ["The hand waves."]}]})
}

#[test]
fn a_copy_takes_its_original_and_its_changes() {
    let changes = json!({
        "*": [{"mode": "replaceTxt", "replace": "(the )?hand", "with": "$1foot", "flags": "i"}, {"mode": "scalarAddHit", "scalar": 2}],
        "_": {"mode": "addSpells", "daily": {"1e": ["{@spell bless}"]}},
        "immune": "remove",
        "hp": {"mode": "scalarMultProp", "prop": "average", "scalar": 2},
        "action": [
            {"mode": "renameArr", "renames": {"rename": "Knife", "with": "Spur"}},
            {"mode": "prependArr", "items": {"name": "Multiattack", "entries": ["The hand makes two attacks."]}},
            {"mode": "replaceArr", "replace": "Wave", "items": {"name": "Tap", "entries": ["The hand taps."]}}]});
    // A copy of a copy, and both come before their originals.
    let texts = texts(json!([
        {"name": "Old Foot", "source": "Mine", "ac": [14], "_copy": {"name": "Foot", "source": "Mine", "_mod": {"action": {"mode": "removeArr", "names": "Tap"}}}},
        {"name": "Foot", "source": "Mine", "_copy": {"name": "fair hand", "source": "Mine", "_mod": changes}},
        hand()]));
    let old_foot = "Old Foot\nArmor Class 14\nHit Points 18 (2d8)\nSpeed 30 ft., climb 30 ft.\nChallenge 1/8\n\n\
        Traits\nSpellcasting. The foot casts (DC 11): At will: mage hand. 1/day each: bless.\n\n\
        Actions\nMultiattack. The foot makes two attacks.\nSpur. Melee Weapon Attack: +6 to hit. Hit: 4 (1d4 + 2) piercing damage.\n";
    assert_eq!(texts[0], old_foot);
    assert!(texts[1].ends_with("Tap. The foot taps.\n") && texts[2].contains("+4 to hit"));
}

#[test]
fn what_a_copy_cannot_have_is_named() {
    let copy = |name: &str, copy: Value| json!({"name": name, "source": "Mine", "_copy": copy});
    let file = json!({"monster": [hand(),
        copy("Far", json!({"name": "Burglar", "source": "Other"})),
        copy("Loop", json!({"name": "Loop", "source": "Mine"})),
        copy("Odd", json!({"name": "Fair Hand", "source": "Mine", "_templates": [{"name": "Ghostly"}], "_mod": {"action": {"mode": "shuffle"}}}))]});
    let blocks: Vec<_> = import(&file.to_string())
        .unwrap()
        .iter()
        .map(|creature| creature.block())
        .collect();
    assert!(
        blocks[1]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("lacks Burglar of Other")
    );
    assert!(blocks[2].is_err());
    let gaps = &blocks[3].as_ref().unwrap().left_out;
    for part in ["the template Ghostly", "the change shuffle to action"] {
        assert!(
            gaps.iter().any(|gap| gap.matters && gap.detail == part),
            "{gaps:?}"
        );
    }
}

#[test]
fn no_spell_is_dropped_for_its_kind_of_limit() {
    let mut seer = hand();
    seer["spellcasting"] = json!([{"name": "Spellcasting", "displayAs": "action",
        "headerEntries": ["It casts one of these (spell save {@dc 15}):"],
        "daily": {"1": ["{@spell cone of cold}", "{@spell blight}"]}, "weekly": {"1": ["{@spell disintegrate}"]},
        "rest": {"2e": ["{@spell scorching ray}"]}, "recharge": {"5": ["{@spell fireball}"]},
        "charges": {"3e": ["{@spell lightning bolt}"]}, "legendary": {"2": ["{@spell shatter}"]},
        "spells": {"3": {"lower": 1, "slots": 2, "spells": ["{@spell fear}"]}}}]);
    let text = texts(json!([seer])).remove(0);
    for words in [
        "1/day: cone of cold, blight. 1/day: disintegrate. 2/rest each: scorching ray. 1st-3rd level (2 3rd-level slots): fear.",
        "Fireball (Recharge 5-6). It casts fireball (spell save DC 15).",
        "Lightning Bolt (Costs 3 Charges). It casts lightning bolt",
        "Legendary Actions\nShatter (Costs 2 Actions). It casts shatter",
    ] {
        assert!(text.contains(words), "{text}");
    }
}
