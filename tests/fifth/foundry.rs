//! Foundry's actors, whose numbers must be worked out from their parts.

use oddsmith::import::fifth::import;
use serde_json::{Value, json};

use crate::assert_says;

/// Proficiency +3, with Strength +1, Dexterity +4 and Wisdom +3.
fn warden(items: Value) -> Value {
    json!({"name": "Warden", "type": "npc", "items": items, "system": {
        "abilities": {"str": {"value": 12}, "dex": {"value": 18, "proficient": 1}, "con": {"value": 10},
            "int": {"value": 10}, "wis": {"value": 16}, "cha": {"value": 10}},
        "attributes": {"ac": {"calc": "default"}, "hp": {"max": 50}, "init": {"bonus": "@prof * 2"}, "spellcasting": "wis"},
        "details": {"cr": 5}, "source": {"rules": "2024"}, "resources": {"legres": {"max": 2}, "legact": {"max": 4}},
        "spells": {"spell2": {"value": 3}},
        "traits": {"di": {"value": ["slashing"], "bypasses": ["mgc", "sil"], "custom": "starlight"}}}})
}

fn weapon(name: &str, kind: &str, mut system: Value) -> Value {
    system["type"] = json!({ "value": kind });
    system["activities"] = json!({"a": {"type": "attack"}});
    system["damage"] = json!({"base": {"number": 1, "denomination": 6, "types": ["piercing"]}});
    json!({"name": name, "type": "weapon", "system": system})
}

#[test]
fn armour_and_weapons_add_up() {
    let armour = |kind, value, dex: Value| json!({"type": "equipment", "system": {"equipped": true, "type": {"value": kind}, "armor": {"value": value, "dex": dex}}});
    let actor = warden(json!([
        armour("medium", 14, json!(2)),
        armour("shield", 2, Value::Null),
        weapon(
            "Spear",
            "simpleM",
            json!({"properties": ["thr"], "range": {"value": 20, "long": 60}, "description": {"value": "<p>A plain pole.</p>"}})
        ),
        weapon(
            "Rapier",
            "martialM",
            json!({"properties": ["fin"], "magicalBonus": 1})
        ),
        weapon(
            "Bow",
            "simpleR",
            json!({"range": {"value": 80, "long": 320}, "proficient": 0})
        ),
    ]));
    assert_says(
        &actor.to_string(),
        &[
            "Armor Class 18\n",
            "Initiative +10\n",
            "Saving Throws DEX +7\n",
            "Uses 4\nEdition 2024",
            "Immunities slashing from nonmagical attacks, not silvered; starlight\n",
            "Spear. Melee or Ranged Attack Roll: +4, reach 5 ft. or range 20/60 ft. Hit: 4 (1d6+1) piercing damage.\n",
            "Rapier. Melee Attack Roll: +8, reach 5 ft. Hit: 8 (1d6+5) piercing damage.\n",
            "Bow. Ranged Attack Roll: +4, range 80/320 ft. Hit: 7 (1d6+4) piercing damage.\n",
        ],
    );
}

#[test]
fn spells_limits_and_links_are_put_into_words() {
    let feat = |name: &str, html: &str, activity: Value| json!({"_id": name, "name": name, "type": "feat", "system": {"description": {"value": html}, "activities": {"a": activity}}});
    let spell = |name, level, method, uses| json!({"name": name, "type": "spell", "system": {"level": level, "method": method, "uses": {"max": uses}}});
    let mut actor = warden(json!([
        feat(
            "Legendary Resistance",
            "It can choose to succeed.",
            json!({})
        ),
        feat(
            "Spellcasting",
            "<p>DC [[lookup @attributes.spell.dc]]:</p><p><b>At Will:</b> @UUID[x.y]{Light}, @UUID[x.phbsplHoldMonste]</p><section class=\"secret\"><b>Foundry Note</b> Hm.</section>",
            json!({"activation": {"type": "action"}, "spell": {"uuid": "x.phbsplSleep00000"}})
        ),
        feat(
            "Lull",
            "The [[lookup @name lowercase]]{monster} casts [[/item .Spellcasting.Activity.a]], and deals [[/damage 2d6 + @abilities.wis.mod average type=psychic]] damage.",
            json!({"activation": {"type": "legendary", "value": 2}})
        ),
        feat(
            "Gust",
            "",
            json!({"type": "save", "activation": {"type": "bonus"}, "uses": {"max": "@prof", "recovery": [{"period": "sr"}]},
            "save": {"ability": ["str"], "dc": {"calculation": "", "formula": "10 + @prof"}}, "target": {"template": {"type": "radius", "size": 10}},
            "damage": {"onSave": "half", "parts": [{"custom": {"enabled": true, "formula": "2d4[cold] - 1"}, "types": ["cold"]}]}})
        ),
        spell("Light", 0, "atwill", ""),
        spell("Bless", 1, "innate", "2"),
        spell("Shatter", 2, "spell", ""),
    ]));
    actor["effects"] =
        json!([{"name": "Bark", "changes": [{"key": "system.attributes.ac.bonus"}]}]);
    assert_says(
        &actor.to_string(),
        &[
            "Not imported: the active effect Bark\n",
            "Traits\nLegendary Resistance (2/Day). ",
            "Actions\nSpellcasting. DC 14: At Will: Light, Hold Monster. 2/day each: Bless. 2nd level (3 slots): Shatter.\n",
            "Bonus Actions\nGust (3/Short Rest). Strength Saving Throw: DC 13, each creature in a 10-foot Emanation. Failure: 4 (2d4-1) cold damage. Success: Half damage.\n",
            "Legendary Actions\nLull (Costs 2 Actions). The warden casts Sleep, and deals 10 (2d6+3) psychic damage.\n",
        ],
    );
}

#[test]
fn actors_from_before_activities_are_read() {
    let mut actor = warden(json!([
        {"name": "Horn", "type": "weapon", "data": {"actionType": "mwak", "ability": "str", "attackBonus": "1", "activation": {"type": "action"},
            "damage": {"parts": [["2d6 + @mod", "piercing"], ["1d4", "fire"]]}, "range": {"value": 10}}},
        {"name": "Roar", "type": "feat", "data": {"actionType": "save", "activation": {"type": "action"}, "recharge": {"value": 5},
            "description": {"value": "<section class=\"secret\"><p>It forces a DC 12 save.</p></section><p>The warden roars!</p>"}}}]));
    actor["system"]["source"].take();
    actor["data"] = actor["system"].take();
    assert_says(
        &actor.to_string(),
        &[
            "Horn. Melee Weapon Attack: +5 to hit, reach 10 ft. Hit: 8 (2d6+1) piercing damage plus 2 (1d4) fire damage.\n",
            "Roar (Recharge 5-6). It forces a DC 12 save.\n",
        ],
    );
}

#[test]
fn a_pack_gives_its_monsters_and_not_its_characters() {
    let mut hero = warden(json!([]));
    hero["type"] = json!("character");
    let pack = format!("{0}\n{hero}\n{0}\n", warden(json!([])));
    assert_eq!(import(&pack).unwrap().len(), 2);
}
