//! What is refused, and that everything accepted runs.

use oddsmith::compute::fight::*;
use oddsmith::compute::random::Random;

use crate::support::*;

#[test]
fn refuses_what_is_past_a_limit() {
    let refusal = |foes: Group| {
        Encounter::new(&[Group::new(4, level_three())], &[foes], &Rules::default())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Group::new(u32::MAX, goblin())).contains("at most 500 creatures"));
    assert!(refusal(Group::new(0, goblin())).contains("at least one foe"));
    assert!(refusal(Group::new(1, creature("Ghost", "hp:0"))).starts_with("Ghost needs 1 to"));
    assert!(
        refusal(Group::new(1, creature("Blur", "attacks:51"))).contains("more than 50 attacks")
    );
    let actions = vec![Action::new(
        "Loop",
        Effect::Routine(vec![Step {
            count: 1,
            options: vec![0],
        }]),
    )];
    assert!(
        refusal(Group::new(
            1,
            StatBlock {
                actions,
                ..goblin()
            }
        ))
        .contains("does not have")
    );
}

#[test]
fn effort_grows_with_the_attacks_made() {
    let effort = |count| {
        let side = [Group::new(count, level_three())];
        Encounter::new(&side, &side, &Rules::default())
            .unwrap()
            .simulate(100, &mut Random::new(1, &[]))
            .effort
    };
    assert!(effort(250) < 15 * effort(25));
}

fn any<T: Clone>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len() as u32) as usize].clone()
}

fn any_harm(random: &mut Random) -> Harm {
    let (ability, dc) = (any(random, Ability::ALL), 12);
    let becomes = any(random, Condition::ALL);
    let endings = [
        Ending::Never,
        Ending::Turns(2),
        Ending::Save { ability, dc },
        Ending::SaveOrWorsen {
            ability,
            dc,
            becomes,
        },
        Ending::Escape(dc),
        Ending::Damage,
    ];
    let damage = harm(
        any(random, &["0", "1d4-3", "2d6", "6d6"]),
        any(random, DamageType::ALL),
    )
    .damage;
    let afflictions = (0..random.below(3)).map(|_| Affliction {
        condition: any(random, Condition::ALL),
        ends: any(random, &endings),
        damage_per_turn: damage.first().filter(|_| random.chance(0.3)).cloned(),
    });
    let mut afflictions: Vec<_> = afflictions.collect();
    Harm {
        on_bad_failure: afflictions.split_off(afflictions.len() / 2),
        afflictions,
        damage,
        saps_strength: random.chance(0.1).then_some(4),
        drains: random.chance(0.2),
        feeds: random.chance(0.2).then_some(Share::Whole),
        finish: Some(any(
            random,
            &[Finish::Dies, Finish::DiesAtZero, Finish::DropsToZero],
        ))
        .filter(|_| random.chance(0.05)),
    }
}

fn any_occasion(random: &mut Random) -> Option<Circumstance> {
    use Circumstance::*;
    let all = [
        Charging,
        FirstTurn,
        Bloodied,
        NotBloodied,
        AfterDroppingOne,
        Advantage,
        TargetHurt,
        TargetGrappled,
        TargetYetToAct,
    ];
    Some(any(random, &all)).filter(|_| random.chance(0.2))
}

/// A block that mixes every mechanic without regard for sense.
fn any_block(random: &mut Random) -> StatBlock {
    let mut block = StatBlock {
        legendary_actions: random.below(3),
        hit_dice: "3d8-3".parse().ok(),
        absorbs: vec![any(random, DamageType::ALL)],
        heads: random.chance(0.1).then_some(Heads {
            count: 2,
            severed_by: 4,
            healing: 3,
        }),
        counterspell: random.chance(0.2).then_some(Counterspell {
            cost: None,
            contest: Contest::Save(12),
        }),
        regurgitates: random
            .chance(0.1)
            .then_some(Regurgitation { damage: 3, dc: 15 }),
        ..level_three()
    };
    let refill = any(
        random,
        &[Refill::Recharge(5), Refill::ShortRest, Refill::LongRest],
    );
    let costs = [None, pool(&mut block, random.below(4), refill)];
    let timings = [
        Timing::Action,
        Timing::Bonus,
        Timing::Free,
        Timing::Legendary(2),
        Timing::Death,
        Timing::Step,
    ];
    let any_save = |random: &mut Random| Save {
        ability: any(random, Ability::ALL),
        dc: 13,
        failure: any_harm(random),
        success: any(
            random,
            &[Success::Nothing, Success::HalfDamage, Success::Immunity],
        ),
    };
    for index in 1..6 {
        let who = any(random, &[Allies::Itself, Allies::UpTo(3)]);
        let effect = match random.below(6) {
            _ if index == 5 => Effect::Routine(vec![Step {
                count: 3,
                options: vec![1, 2, 3],
            }]),
            0 => Effect::Attack(Attack {
                bonus: 5,
                reach: any(random, &[Reach::Melee, Reach::Ranged]),
                hit: any_harm(random),
                rider: Some(any_save(random)),
                advantage_when: any_occasion(random),
                critical_when: any_occasion(random),
            }),
            1 | 2 => Effect::Save {
                targets: Targets::Area(random.below(4)),
                save: any_save(random),
            },
            3 => automatic(any_harm(random)),
            4 => Effect::Heal(Heal {
                amount: any(
                    random,
                    &[Healing::FromPool, Healing::Roll("2d4".parse().unwrap())],
                ),
                who,
            }),
            _ => Effect::Boon(Boon {
                who,
                bonus_die: Some(4),
                temporary_hit_points: 5,
                ..Boon::default()
            }),
        };
        block.actions.push(Action {
            timing: any(random, &timings),
            cost: any(random, &costs),
            source: any(random, &[Source::Mundane, Source::Spell]),
            concentration: random.chance(0.3),
            spell_level: random.below(2),
            when: any_occasion(random),
            while_holding: any(
                random,
                &[
                    WhileHolding::Usable,
                    WhileHolding::SameTargetOnly,
                    WhileHolding::Unusable,
                ],
            ),
            repeats: Some(any(random, &timings)).filter(|_| random.chance(0.2)),
            requires: Some(Requirement::HitPointsAtMost(12)).filter(|_| random.chance(0.2)),
            ..Action::new(format!("Trick {index}"), effect)
        });
    }
    let traits = [
        Trait::UndeadFortitude,
        Trait::UncannyDodge,
        Trait::Relentless(9),
        Trait::LegendaryResistance(1),
        Trait::Parry {
            name: "Shield".into(),
            bonus: 5,
            cost: costs[1],
            at_range: true,
            lasts: true,
        },
        Trait::Regeneration {
            hit_points: 3,
            stopped_by: DamageType::ALL[..6].to_vec(),
            from_zero: true,
        },
        Trait::Retaliation {
            name: "Heat".into(),
            damage: harm("3d6", DamageType::Fire).damage.remove(0),
        },
        Trait::OnHit(OnHit {
            harm: any_harm(random),
            save: Some(any_save(random)),
            cost: costs[1],
            ..OnHit::default()
        }),
    ];
    block.traits = traits.into_iter().filter(|_| random.chance(0.3)).collect();
    block
}

#[test]
fn any_mix_of_mechanics_runs_and_adds_up() {
    for seed in 0..1_500 {
        let random = &mut Random::new(seed, &[]);
        let [party, foes] = [(); 2].map(|()| {
            vec![
                Group::new(random.die(3) as u32, any_block(random)),
                Group::new(1, any_block(random)),
            ]
        });
        let stage = Stage {
            foes,
            then: Rest::Short,
        };
        let day = Day::new(&party, &[stage.clone(), stage], &Rules::default()).unwrap();
        for tally in day.simulate(10, random) {
            assert!(
                tally.wipes <= tally.with_a_death && tally.with_a_death <= tally.with_a_drop,
                "seed {seed}"
            );
            assert_eq!(
                tally.damage_twentieths.iter().sum::<u64>() + tally.wipes,
                10,
                "seed {seed}"
            );
        }
        assert!(!day.narrate(random).is_empty());
    }
}
