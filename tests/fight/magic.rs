//! Saves, areas, limited uses, boons and concentration.

use oddsmith::compute::fight::*;

use crate::support::*;

fn fireball(targets: u32) -> Action {
    let save = Save {
        ability: Ability::Dexterity,
        dc: 11,
        failure: harm("9", DamageType::Fire),
        success: Success::HalfDamage,
    };
    Action {
        source: Source::Spell,
        ..Action::new(
            "Fireball",
            Effect::Save {
                targets: Targets::Area(targets),
                save,
            },
        )
    }
}

fn mage(spell: Action) -> StatBlock {
    StatBlock {
        actions: vec![spell],
        ..creature("Mage", "hp:30")
    }
}

#[test]
fn a_save_halves_and_traits_improve_on_it() {
    for (traits, mean) in [
        (vec![], 6.5),
        (vec![Trait::MagicResistance], 0.25 * 9.0 + 0.75 * 4.0),
        (vec![Trait::Evasion], 2.0),
    ] {
        assert_deals(
            &duel(
                mage(fireball(1)),
                StatBlock {
                    traits,
                    ..executioner("ac:10")
                },
            ),
            mean,
            2.5,
        );
    }
}

#[test]
fn an_area_catches_the_stated_number() {
    for (area_targets, foes, caught) in [(None, 9, 4), (None, 3, 3), (Some(2), 9, 2)] {
        let foes = [Group::new(foes, executioner("save:-20"))];
        let tally = fight(
            &[Group::new(1, mage(fireball(4)))],
            &foes,
            Rules {
                area_targets,
                ..Rules::default()
            },
        );
        assert_eq!(tally.characters[0].damage_dealt, caught * 9 * FIGHTS);
    }
}

#[test]
fn a_breath_recharges_one_turn_in_three() {
    let mut dragon = creature("Dragon", "hp:2,init:50");
    let cost = pool(&mut dragon, 1, Refill::Recharge(5));
    dragon.actions = vec![Action {
        cost,
        ..Action::new("Breath", automatic(harm("15", DamageType::Fire)))
    }];
    let hero = mage(Action::new("Zap", automatic(harm("1", DamageType::Force))));
    assert_chance(duel(hero, dragon).wipes, FIGHTS, 1.0 / 3.0);
}

#[test]
fn slots_run_out_and_are_not_wasted() {
    let mut wizard = creature("Wizard", "hp:30,hit:5,dmg:1d6");
    let cost = pool(&mut wizard, 2, Refill::LongRest);
    wizard.actions.push(Action {
        cost,
        ..fireball(4)
    });
    let casts = |foes| {
        count(
            &story(
                &[Group::new(1, wizard.clone())],
                &[foes],
                Rules::default(),
                1,
            ),
            "Fireball",
        )
    };
    assert_eq!(casts(Group::new(4, creature("Dummy", "hp:40"))), 2);
    assert_eq!(casts(Group::new(1, creature("Rat", "hp:1,ac:5"))), 0);
}

#[test]
fn a_bonus_spell_and_a_slotted_spell_never_share_a_turn() {
    let mut cleric = creature("Cleric", "hp:30,dmg:1");
    let cost = pool(&mut cleric, 20, Refill::LongRest);
    let quick = Action {
        name: "Quick".into(),
        timing: Timing::Bonus,
        cost,
        ..fireball(1)
    };
    cleric.actions.extend([
        Action {
            cost,
            ..fireball(1)
        },
        quick,
    ]);
    let lines = story(
        &[Group::new(1, cleric)],
        &[Group::new(1, creature("Dummy", "hp:60"))],
        Rules::default(),
        1,
    );
    assert_eq!(
        count(&lines, "Cleric uses") as u32,
        lines.last().unwrap().round
    );
}

#[test]
fn a_lasting_spell_repeats_for_free_until_concentration_breaks() {
    let mut cleric = creature("Cleric", "hp:200,init:50,save:-20");
    let cost = pool(&mut cleric, 1, Refill::LongRest);
    cleric.actions = vec![Action {
        cost,
        concentration: true,
        repeats: Some(Timing::Free),
        ..fireball(1)
    }];
    let casts = |foe| {
        count(
            &story(
                &[Group::new(1, cleric.clone())],
                &[Group::new(1, foe)],
                Rules::default(),
                1,
            ),
            "uses Fireball",
        )
    };
    assert_eq!(casts(creature("Dummy", "hp:45,save:-20")), 5);
    assert_eq!(
        casts(mage(Action::new(
            "Zap",
            automatic(harm("20", DamageType::Force))
        ))),
        1
    );
}

#[test]
fn a_boon_adds_to_attacks() {
    let with = |boon: Boon| {
        let mut hero = creature("Hero", "hp:9,dmg:2");
        hero.actions.push(Action {
            timing: Timing::Bonus,
            ..Action::new("Boon", Effect::Boon(boon))
        });
        duel(hero, executioner("ac:11"))
    };
    assert_lands(
        &with(Boon {
            bonus_die: Some(4),
            ..Boon::default()
        }),
        2,
        0.625,
    );
    assert_lands(
        &with(Boon {
            damage: harm("3", DamageType::Fire).damage.pop(),
            ..Boon::default()
        }),
        5,
        0.5,
    );
}

#[test]
fn rage_halves_damage_and_temporary_hit_points_go_first() {
    let boon = Boon {
        resistances: vec![DamageType::Slashing],
        temporary_hit_points: 10,
        ..Boon::default()
    };
    let barbarian = StatBlock {
        initiative: 50,
        ..mage(Action::new("Rage", Effect::Boon(boon)))
    };
    let foe = mage(Action::new(
        "Cut",
        automatic(harm("10", DamageType::Slashing)),
    ));
    assert_eq!(duel(barbarian, foe).rounds().value, (30.0 + 10.0) / 5.0);
}

#[test]
fn counterspell_in_either_edition() {
    let old = "Spellcasting. It casts with Intelligence. 3rd level (2 slots): counterspell.";
    let new = "Reactions\nWard (1/Day). It casts Counterspell in response (spell save DC 16).\n\
               Actions\nJab. Melee Attack Roll: +0. Hit: 1 damage.";
    // The check is d20 + 0 against DC 15, and the save d20 + 0 against DC 16.
    for (ward, level, gets_through) in [(old, 0, 1.0), (old, 3, 0.0), (old, 5, 0.7), (new, 3, 0.25)]
    {
        let spell = Action {
            source: Source::Spell,
            spell_level: level,
            ..Action::new("Zap", automatic(harm("1", DamageType::Force)))
        };
        let caster = StatBlock {
            actions: vec![spell],
            ..creature("Caster", "hp:50")
        };
        let foes = [
            Group::new(1, written(ward)),
            Group::new(1, executioner("ac:10")),
        ];
        assert_lands(
            &fight(&[Group::new(1, caster)], &foes, Rules::default()),
            1,
            gets_through,
        );
    }
}
