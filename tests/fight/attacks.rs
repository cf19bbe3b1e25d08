//! Attack rolls and damage, and the exact distribution of a round.

use oddsmith::compute::fight::*;

use crate::support::*;

#[test]
fn an_ogres_club_against_ac_15() {
    let exact = round_damage(&ogre(), 15, 0);
    assert!((exact.mean() - 8.25).abs() < 1e-12);
    assert!((exact.outcomes().next().unwrap().1 - 0.4).abs() < 1e-12);
    assert_deals(
        &duel(ogre(), executioner("ac:15")),
        8.25,
        exact.variance().sqrt(),
    );
}

#[test]
fn advantage_is_the_better_of_two_rolls() {
    let mut mean_roll = 1.0;
    for armour_class in 2..=20 {
        let striker = StatBlock {
            traits: vec![Trait::Reckless],
            ..creature("Striker", "hp:9,dmg:1")
        };
        let chance = 1.0 - (f64::from(armour_class - 1) / 20.0).powi(2);
        assert_lands(
            &duel(striker, executioner(&format!("ac:{armour_class}"))),
            1,
            chance,
        );
        mean_roll += chance;
    }
    assert!((mean_roll - 13.825).abs() < 1e-12);
}

#[test]
fn defences_halve_stop_or_double_damage() {
    for (response, only_mundane, source, expected) in [
        (Response::Resistant, false, Source::Spell, 3),
        (Response::Vulnerable, false, Source::Mundane, 14),
        (Response::Immune, true, Source::Mundane, 0),
        (Response::Immune, true, Source::MagicWeapon, 7),
    ] {
        let action = Action {
            source,
            ..Action::new("Cut", automatic(harm("7", DamageType::Slashing)))
        };
        let defences = vec![Defence {
            against: DamageType::Slashing,
            response,
            only_mundane,
        }];
        let tally = duel(
            StatBlock {
                actions: vec![action],
                ..level_three()
            },
            StatBlock {
                defences,
                ..executioner("ac:10")
            },
        );
        assert_eq!(tally.characters[0].damage_dealt, expected * FIGHTS);
    }
}

#[test]
fn nobody_wastes_attacks_on_the_immune() {
    let defences = vec![Defence {
        against: DamageType::Piercing,
        response: Response::Immune,
        only_mundane: true,
    }];
    let foes = [
        Group::new(
            1,
            StatBlock {
                defences,
                ..creature("Werewolf", "hp:5,dmg:1")
            },
        ),
        Group::new(1, ogre()),
    ];
    let lines = story(&[Group::new(4, level_three())], &foes, Rules::default(), 1);
    assert!(count(&lines, "Ogre with") > 0);
    assert_eq!(count(&lines, "Werewolf with"), 0);
}

#[test]
fn an_archer_in_melee_draws_a_blade_or_shoots_at_disadvantage() {
    let mut archer = creature("Archer", "hp:500,init:-50,hit:4,dmg:1d8+2");
    first_attack(&mut archer).reach = Reach::Ranged;
    let brute = [Group::new(1, creature("Brute", "hp:60,ac:15,dmg:1"))];
    let lines = story(
        &[Group::new(1, archer.clone())],
        &brute,
        Rules::default(),
        1,
    );
    assert_eq!(
        count(&lines, "Brute with"),
        count(&lines, "at disadvantage")
    );
    archer.actions.push(Action {
        name: "a sword".into(),
        ..creature("", "hit:4,dmg:1d6+2").actions.remove(0)
    });
    let lines = story(&[Group::new(1, archer)], &brute, Rules::default(), 1);
    assert_eq!(count(&lines, "Brute with"), count(&lines, "with a sword"));
    assert!(count(&lines, "with a sword") > 0);
}

#[test]
fn the_exact_round_matches_the_engine_with_riders_and_extras() {
    let mut rogue = creature("Rogue", "hp:9,attacks:2,hit:5,dmg:1d6+3");
    let failure = harm("2d6", DamageType::Poison);
    first_attack(&mut rogue).rider = Some(Save {
        ability: Ability::Constitution,
        dc: 12,
        failure,
        success: Success::HalfDamage,
    });
    let extra = |name: &str, dice| OnHit {
        name: name.into(),
        harm: harm(dice, DamageType::Piercing),
        ..OnHit::default()
    };
    rogue.traits = vec![
        Trait::OnHit(OnHit {
            once_per_turn: true,
            ..extra("Sneak Attack", "3d6")
        }),
        Trait::OnHit(OnHit {
            needs_critical: true,
            ..extra("Brutal Critical", "2d12")
        }),
    ];
    let exact = round_damage(&rogue, 14, 1);
    assert!((exact.outcomes().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-12);
    assert_deals(
        &duel(rogue, executioner("ac:14,save:1")),
        exact.mean(),
        exact.variance().sqrt(),
    );
}

#[test]
fn the_pace_of_a_plain_fight_is_its_exact_mean() {
    let (party, foes) = ([Group::new(4, level_three())], [Group::new(3, ogre())]);
    let encounter = Encounter::new(&party, &foes, &Rules::default()).unwrap();
    let pace = encounter.pace(FIGHTS, &mut oddsmith::compute::random::Random::new(1, &[]));
    for (found, exact) in pace
        .into_iter()
        .zip([side_damage(&party, &foes), side_damage(&foes, &party)].map(Option::unwrap))
    {
        // Every fight has at least one round.
        assert!((found - exact.mean()).abs() < 4.0 * (exact.variance() / FIGHTS as f64).sqrt());
    }
}

#[test]
fn a_sides_round_adds_up_its_members() {
    let foes = [Group::new(2, ogre()), Group::new(4, goblin())];
    let total = side_damage(&foes, &[Group::new(4, level_three())]).unwrap();
    let [of_ogre, of_goblin] = [ogre(), goblin()].map(|block| round_damage(&block, 15, 2));
    assert!((total.mean() - 2.0 * of_ogre.mean() - 4.0 * of_goblin.mean()).abs() < 1e-9);
    assert!(
        (total.variance() - 2.0 * of_ogre.variance() - 4.0 * of_goblin.variance()).abs() < 1e-9
    );
    assert_eq!(
        side_damage(&[Group::new(200, creature("Titan", "dmg:100d10"))], &foes),
        None
    );
}

#[test]
fn extra_damage_is_of_the_weapons_type_and_as_magical() {
    let wight = StatBlock {
        defences: vec![Defence {
            against: DamageType::Piercing,
            response: Response::Resistant,
            only_mundane: true,
        }],
        ..executioner("ac:11")
    };
    let extra = "Stab. It deals an extra 11 damage when it hits a creature.";
    let mark = "Bonus Actions\nMark. For 1 minute, its hits deal an extra 11 damage.";
    let magic = "Edge. Its weapon attacks are magical.\n";
    for feature in [extra, mark] {
        // 5 + 11 is halved as a whole: 8, where 2 + 5 would be 7.
        for (edge, dealt) in [("", 8), (magic, 16)] {
            let rogue = written(&format!(
                "{edge}{feature}\nActions\nDagger. Melee Attack Roll: +0. Hit: 5 piercing damage."
            ));
            if feature == extra {
                let sides = [rogue.clone(), wight.clone()].map(|block| [Group::new(1, block)]);
                let exact = side_damage(&sides[0], &sides[1]).unwrap();
                assert!((exact.mean() - dealt as f64 / 2.0).abs() < 1e-9);
            }
            assert_lands(&duel(rogue, wight.clone()), dealt, 0.5);
        }
    }
}
