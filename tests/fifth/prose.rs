use oddsmith::compute::fight::*;
use oddsmith::import::fifth::{monster, read_block};

use crate::{action, attack, harms};

fn with(features: &str) -> StatBlock {
    read_block(&format!(
        "Thing\nAC 12\nHP 30\nSTR 10 DEX 10 CON 10 INT 10 WIS 16 CHA 10\n{features}"
    ))
    .unwrap()
}

fn damage(harm: &Harm) -> Vec<String> {
    let part = |d: &Damage| format!("{} {}", d.dice, d.kind.map_or("untyped", DamageType::name));
    harm.damage.iter().map(part).collect()
}

fn afflictions(id: &str, name: &str) -> Vec<(Condition, Ending)> {
    let block = monster(id).unwrap();
    let all = harms(action(&block, name))
        .into_iter()
        .flat_map(|harm| &harm.afflictions);
    all.map(|affliction| (affliction.condition, affliction.ends))
        .collect()
}

fn routines(id: &str) -> Vec<String> {
    crate::misreads::routines(&monster(id).unwrap())
}

#[test]
fn an_attack_that_forces_a_save_keeps_everything() {
    for sting in [
        "Melee Weapon Attack: +7 to hit, reach 10 ft., one creature. Hit: 11 (2d6 + 4) piercing\n\
         damage. The target must make a DC 15 Constitution saving throw, taking 24 (7d6)\n\
         poison damage on a failed save, or half as much damage on a successful one.",
        "Melee Attack Roll: +7, reach 10 ft. Hit: 11 (2d6 + 4) Piercing damage. Constitution \
         Saving Throw: DC 15. Failure: 24 (7d6) Poison damage. Success: Half damage.",
        "+7 to hit, 2d6+4 piercing, and a DC15 Con save or take 7d6 poison (half on a success).",
    ] {
        let block = with(&format!(
            "Actions\nSting. {sting}\nBite. Melee Attack Roll: +5. Hit: 1 damage."
        ));
        let sting = attack(&block, "Sting");
        let rider = sting.rider.as_ref().unwrap();
        assert_eq!(
            (sting.bonus, damage(&sting.hit)),
            (7, vec!["2d6+4 piercing".into()])
        );
        assert_eq!(
            (rider.ability, rider.dc, rider.success),
            (Ability::Constitution, 15, Success::HalfDamage)
        );
        assert_eq!(damage(&rider.failure), ["7d6 poison"]);
        assert_eq!(attack(&block, "Bite").bonus, 5);
    }
}

#[test]
fn a_second_grip_is_not_more_damage() {
    let erinyes = monster("erinyes").unwrap();
    assert_eq!(
        damage(&attack(&erinyes, "Longsword").hit),
        ["1d8+4 slashing", "3d8 poison"]
    );
    assert_eq!(action(&erinyes, "Longsword").source, Source::MagicWeapon);
}

#[test]
fn conditions_end_as_printed() {
    use Condition::*;
    let ability = Ability::Constitution;
    assert_eq!(
        afflictions("ghoul", "Claws"),
        [(Paralysed, Ending::Save { ability, dc: 10 })]
    );
    assert_eq!(
        afflictions("ghoul-2024", "Claw"),
        [(Paralysed, Ending::Turns(1))]
    );
    assert_eq!(afflictions("wolf", "Bite"), [(Prone, Ending::Never)]);
    assert_eq!(
        afflictions("crocodile", "Bite"),
        [
            (Grappled, Ending::Escape(12)),
            (Restrained, Ending::Escape(12))
        ]
    );
    assert_eq!(
        afflictions("vampire", "Unarmed Strike (grapple)"),
        [(Grappled, Ending::Escape(18))]
    );
    let stone = Ending::SaveOrWorsen {
        ability,
        dc: 12,
        becomes: Petrified,
    };
    for id in ["basilisk", "basilisk-2024"] {
        assert_eq!(afflictions(id, "Petrifying Gaze"), [(Restrained, stone)]);
    }
    assert_eq!(
        afflictions("pit-fiend", "Fear Aura"),
        [(Frightened, Ending::Turns(1))]
    );
}

#[test]
fn multiattack_in_its_many_wordings() {
    assert_eq!(
        routines("adult-red-dragon"),
        ["1 Frightful Presence, 1 Bite, 2 Claw"]
    );
    assert_eq!(routines("manticore"), ["1 Bite, 2 Claw", "3 Tail Spike"]);
    assert_eq!(
        routines("succubus-2024"),
        ["1 Fiendish Touch, 1 Draining Kiss/Charm (Dominate Person)"]
    );
    assert_eq!(
        routines("centaur"),
        ["1 Pike/Pike (Charge), 1 Hooves", "2 Longbow"]
    );
    assert_eq!(routines("hydra"), ["5 Bite"]);
    assert_eq!(routines("violet-fungus"), ["3 Rotting Touch"]);
    assert_eq!(
        routines("wight"),
        ["1 Life Drain/Longsword, 1 Longsword", "2 Longbow"]
    );
    assert_eq!(
        routines("dragon-turtle"),
        ["1 Bite, 1 Tail", "1 Bite, 2 Claw"]
    );
    assert_eq!(
        routines("chain-devil-2024"),
        ["2 Chain, 1 Conjure Infernal Chain"]
    );
    assert_eq!(routines("knight-2024"), ["2 Greatsword/Heavy Crossbow"]);
}

#[test]
fn a_metallic_dragons_breaths_share_one_recharge() {
    let dragon = monster("adult-silver-dragon").unwrap();
    let cost = action(&dragon, "Cold Breath").cost.unwrap();
    assert_eq!(action(&dragon, "Paralyzing Breath").cost, Some(cost));
    assert_eq!(dragon.resources[cost.resource].refill, Refill::Recharge(5));
    assert_eq!(action(&dragon, "Wing Attack").timing, Timing::Legendary(2));
    assert!(dragon.traits.contains(&Trait::LegendaryResistance(3)));
}

#[test]
fn spells_use_the_casters_numbers_and_slots() {
    let mage = monster("mage").unwrap();
    let upcast = action(&mage, "Fireball (level 4)");
    let Effect::Save { save, targets } = &upcast.effect else {
        panic!("{upcast:?}")
    };
    assert_eq!(
        (save.dc, *targets, damage(&save.failure)),
        (14, Targets::Area(4), vec!["9d6 fire".into()])
    );
    let slots = &mage.resources[upcast.cost.unwrap().resource];
    assert_eq!((&*slots.name, slots.uses), ("Level 4 slots", 3));
    assert_eq!(damage(&attack(&mage, "Fire Bolt").hit), ["2d10 fire"]);
    let weight = |name| {
        mage.left_out
            .iter()
            .find(|gap| gap.name == name)
            .map(|gap| gap.matters)
    };
    assert_eq!(
        (weight("Mage Armor"), weight("Mage Hand")),
        (None, Some(false))
    );
    assert_eq!(mage.armour_class, 15);
}

#[test]
fn every_spell_in_the_table_becomes_an_action() {
    let rows = include_str!("../../data/fifth/spells.txt")
        .lines()
        .filter(|row| !row.starts_with('#') && !row.ends_with('|'));
    for name in rows.map(|row| row.split('|').next().unwrap()) {
        let (name, wording) = name.strip_suffix(" 2024").map_or((name, ""), |name| {
            (name, "Jab. Melee Attack Roll: +1. Hit: 1 damage.")
        });
        let block = with(&format!(
            "Spellcasting. Wisdom (spell save DC 13). At will: {name}.\n{wording}"
        ));
        assert!(
            block
                .actions
                .iter()
                .any(|action| action.source == Source::Spell),
            "{name}"
        );
        assert_eq!(block.left_out, [], "{name}");
    }
}

#[test]
fn defences_keep_their_provisos() {
    let defences = monster("lich").unwrap().defences;
    let against = |kind| {
        defences
            .iter()
            .find(|d| d.against == kind)
            .map(|d| (d.response, d.only_mundane))
    };
    assert_eq!(
        against(DamageType::Cold),
        Some((Response::Resistant, false))
    );
    assert_eq!(
        against(DamageType::Slashing),
        Some((Response::Immune, true))
    );
    let merged = with("Immunities Fire, Poison; Exhaustion, Paralyzed");
    assert_eq!(
        (merged.defences.len(), merged.condition_immunities),
        (2, vec![Condition::Paralysed])
    );
}

#[test]
fn names_as_people_type_them() {
    for name in ["Bite.", "Bite:", "Bite", "Bite -", "**Bite**", "BITE."] {
        let block = with(&format!(
            "Actions\nClaw. +1 to hit. Hit: 1 damage\n{name} Melee Weapon Attack: +4 to hit. Hit: 1d6 damage."
        ));
        let names: Vec<_> = block
            .actions
            .iter()
            .map(|action| action.name.to_lowercase())
            .collect();
        assert_eq!(names, ["bite", "claw"], "{name}");
    }
}

#[test]
fn a_block_in_shorthand() {
    let block = read_block(
        "GRIMJAW\nAC: 18 (plate)\nHP: 210\nStr 24, Dex 10, Con 18, Int 8, Wis 12, Cha 16\n\
         Damage Resistances: necrotic, cold, fire and acid\nCR: 12\n\
         Legendary Resistance (2/day): If he fails a save he can succeed instead\nActions:\n\
         Multiattack: Grimjaw makes 3 attacks with his Greataxe\n\
         Greataxe: +11 to hit, 10ft reach, 3d12+7 slashing + 2d6 necrotic\n\
         Howl (Recharge 5/6): All creatures within 30ft must make a DC 16 Wis save or take 6d8 psychic \
         damage and become frightened (save ends)\n\
         Reactions\nParry: He adds 3 to his AC against one melee attack.",
    )
    .unwrap();
    assert_eq!(
        (
            &block.left_out[..],
            block.defences.len(),
            block.traits.len()
        ),
        (&[][..], 4, 2)
    );
    assert_eq!(
        damage(&attack(&block, "Greataxe").hit),
        ["3d12+7 slashing", "2d6 necrotic"]
    );
    assert!(
        matches!(&action(&block, "Multiattack").effect, Effect::Routine(steps) if steps[0].count == 3)
    );
    let ends = harms(action(&block, "Howl"))[0].afflictions[0].ends;
    assert_eq!(
        ends,
        Ending::Save {
            ability: Ability::Wisdom,
            dc: 16
        }
    );
}

#[test]
fn a_rider_that_is_not_understood_is_listed() {
    let block =
        with("Zap. +4 to hit. Hit: 1d6 damage, and a DC 12 Wisdom saving throw or be confused.");
    assert!(block.left_out[0].matters && block.left_out[0].detail.contains("confused"));
}

#[test]
fn what_is_not_understood_is_listed() {
    let block = with(
        "Challenge 2\nLevel Drain. Whoever looks at it takes 2d6 sadness damage a day.\nKeen Nose. It smells well.",
    );
    let gaps: Vec<_> = block
        .left_out
        .iter()
        .map(|gap| (&*gap.name, gap.matters))
        .collect();
    assert_eq!(
        gaps,
        [
            ("Keen Nose", false),
            ("Level Drain", true),
            ("Actions", true)
        ]
    );
}

#[test]
fn a_proviso_is_a_second_form_of_the_attack() {
    let snakes = monster("swarm-of-venomous-snakes-2024").unwrap();
    for (name, when, bite) in [
        ("Bites", Circumstance::NotBloodied, "1d8+4 piercing"),
        (
            "Bites (while bloodied)",
            Circumstance::Bloodied,
            "1d4+4 piercing",
        ),
    ] {
        assert_eq!(action(&snakes, name).when, Some(when));
        assert_eq!(damage(&attack(&snakes, name).hit), [bite, "3d6 poison"]);
    }
    let elk = monster("elk-2024").unwrap();
    assert_eq!(
        damage(&attack(&elk, "Ram (charging)").hit),
        ["1d6+3 bludgeoning", "1d6 bludgeoning"]
    );
    assert_eq!(afflictions("elk-2024", "Ram"), []);
}

#[test]
fn a_page_footer_is_no_part_of_a_block() {
    let bite = |between| {
        with(&format!(
            "Bite. Melee Attack Roll: +4. Hit: 5\n{between}(1d6 + 2) Fire damage."
        ))
    };
    assert_eq!(bite("345 System Reference Document 5.2.1\n"), bite(""));
}
