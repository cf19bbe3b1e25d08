//! Monsters' traits and legendary actions.

use oddsmith::compute::fight::*;

use crate::support::*;

fn zapper(dice: &str, kind: DamageType) -> StatBlock {
    StatBlock {
        actions: vec![Action::new("Zap", automatic(harm(dice, kind)))],
        ..creature("Zapper", "hp:100,init:50")
    }
}

#[test]
fn pack_tactics_needs_an_ally() {
    let wolf = StatBlock {
        traits: vec![Trait::PackTactics],
        ..creature("Wolf", "hp:9,dmg:1")
    };
    for (wolves, chance) in [(1, 0.5), (2, 0.75)] {
        let tally = fight(
            &[Group::new(wolves, wolf.clone())],
            &[Group::new(1, executioner("ac:11"))],
            Rules::default(),
        );
        assert_lands(&tally, 1, chance);
    }
}

#[test]
fn fire_stops_regeneration() {
    let regeneration = Trait::Regeneration {
        hit_points: 10,
        stopped_by: vec![DamageType::Fire],
        from_zero: true,
    };
    let troll = StatBlock {
        traits: vec![regeneration],
        ..creature("Troll", "hp:80")
    };
    assert_eq!(
        duel(zapper("20", DamageType::Fire), troll.clone())
            .rounds()
            .value,
        4.0
    );
    assert_eq!(
        duel(zapper("20", DamageType::Cold), troll).rounds().value,
        7.0
    );
}

#[test]
fn undead_fortitude_fails_against_radiant_damage() {
    let zombie = StatBlock {
        traits: vec![Trait::UndeadFortitude],
        ..executioner("hp:5,save:3")
    };
    assert_chance(
        duel(zapper("8", DamageType::Force), zombie.clone()).wipes,
        FIGHTS,
        0.55,
    );
    assert_eq!(duel(zapper("8", DamageType::Radiant), zombie).wipes, 0);
}

#[test]
fn relentless_works_once_and_only_on_small_blows() {
    let boar = StatBlock {
        traits: vec![Trait::Relentless(7)],
        ..creature("Boar", "hp:5")
    };
    assert_eq!(
        duel(zapper("7", DamageType::Force), boar.clone())
            .rounds()
            .value,
        2.0
    );
    assert_eq!(
        duel(zapper("8", DamageType::Force), boar).rounds().value,
        1.0
    );
}

#[test]
fn reactions_turn_or_soften_a_hit() {
    let against = |passive| {
        duel(
            creature("Striker", "hp:9,dmg:4"),
            StatBlock {
                traits: vec![passive],
                ..executioner("ac:11")
            },
        )
    };
    assert_lands(
        &against(Trait::Parry {
            name: "Parry".into(),
            bonus: 2,
            cost: None,
            at_range: false,
            lasts: false,
        }),
        4,
        0.4,
    );
    assert_lands(&against(Trait::UncannyDodge), 2, 0.5);
}

#[test]
fn legendary_resistance_runs_out() {
    let failure = Harm {
        finish: Some(Finish::Dies),
        ..Harm::default()
    };
    let save = Save {
        ability: Ability::Wisdom,
        dc: 30,
        failure,
        success: Success::Nothing,
    };
    let slayer = StatBlock {
        actions: vec![Action::new(
            "Slay",
            Effect::Save {
                targets: Targets::Chosen(1),
                save,
            },
        )],
        ..level_three()
    };
    let lich = StatBlock {
        traits: vec![Trait::LegendaryResistance(3)],
        ..creature("Lich", "hp:135")
    };
    assert_eq!(duel(slayer, lich).rounds().value, 4.0);
}

#[test]
fn legendary_actions_follow_other_turns_up_to_their_number() {
    let tail = Action {
        timing: Timing::Legendary(1),
        ..Action::new("Tail", automatic(harm("1", DamageType::Bludgeoning)))
    };
    let dragon = [Group::new(
        1,
        StatBlock {
            actions: vec![tail],
            legendary_actions: 3,
            ..creature("Dragon", "hp:400,init:50")
        },
    )];
    for (characters, each_round) in [(2, 2), (5, 3)] {
        let mut lines = story(
            &[Group::new(characters, level_three())],
            &dragon,
            Rules::default(),
            1,
        );
        lines.retain(|line| line.round == 2);
        assert_eq!(count(&lines, "legendary action"), each_round);
    }
}

#[test]
fn a_death_burst_can_take_the_winner_too() {
    let burst = Action {
        timing: Timing::Death,
        ..Action::new("Burst", automatic(harm("100", DamageType::Fire)))
    };
    let magmin = StatBlock {
        actions: vec![burst],
        ..creature("Magmin", "hp:1")
    };
    assert_eq!(duel(zapper("1", DamageType::Force), magmin).wipes, FIGHTS);
}

const JAB: &str = "Actions\nJab. Melee Attack Roll: +0. Hit: 1 piercing damage.";

fn surprising(side: Side) -> Rules {
    Rules {
        surprised: Some(side),
        ..Rules::default()
    }
}

fn lines_of(character: StatBlock, foe: StatBlock) -> Vec<Line> {
    story(
        &[Group::new(1, character)],
        &[Group::new(1, foe)],
        Rules::default(),
        1,
    )
}

#[test]
fn a_charge_is_made_once_on_the_first_turn() {
    let boar = written(&format!(
        "Charge. If it moves at least 20 ft. straight toward a target and then hits it with a jab, \
         the target takes an extra 9 damage.\n{JAB}\nMultiattack. It makes two Jab attacks."
    ));
    // 10 and 1, each half the time.
    assert_deals(
        &duel(boar.clone(), executioner("ac:11")),
        5.5,
        25.25_f64.sqrt(),
    );
    assert_eq!(
        count(&lines_of(boar, creature("Post", "hp:50")), "(Charge)"),
        1
    );
}

#[test]
fn a_pounce_that_knocks_down_earns_a_bite() {
    let lion = written(&format!(
        "Pounce. If it moves at least 20 ft. straight toward a creature and then hits it with a \
         jab, that target must succeed on a DC 11 Strength saving throw or be knocked prone. If \
         the target is prone, it can make one jab attack against it as a bonus action.\n{JAB}"
    ));
    // A hit, a failed save, and a hit with advantage.
    let (first, second): (f64, f64) = (0.5, 0.5 * 0.5 * 0.75);
    let variance = first + 3.0 * second - (first + second).powi(2);
    assert_deals(
        &duel(lion, executioner("ac:11")),
        first + second,
        variance.sqrt(),
    );
}

#[test]
fn a_swarm_at_half_its_hit_points_bites_less() {
    let swarm = written(
        "Actions\nBites. +0 to hit. Hit: 8 damage, or 3 damage if the swarm has half of its hit \
         points or fewer.",
    );
    for (zap, bite) in [("49", "takes 8 damage"), ("50", "takes 3 damage")] {
        let foe = StatBlock {
            armour_class: 0,
            initiative: 100,
            ..zapper(zap, DamageType::Fire)
        };
        let lines = lines_of(swarm.clone(), foe);
        let first_round: Vec<_> = lines.into_iter().filter(|line| line.round == 1).collect();
        assert_eq!(count(&first_round, bite), 1, "{first_round:?}");
    }
}

#[test]
fn extra_damage_that_needs_advantage() {
    let goblin = written(
        "Pack Tactics. As usual.\nActions\nJab. Melee Attack Roll: +0. Hit: 1 damage, plus 2 \
         damage if the attack roll had Advantage.",
    );
    for (goblins, amount, chance) in [(1, 1, 0.5), (2, 3, 0.75)] {
        let party = [Group::new(goblins, goblin.clone())];
        let tally = fight(
            &party,
            &[Group::new(1, executioner("ac:11"))],
            Rules::default(),
        );
        assert_lands(&tally, amount, chance);
    }
}

#[test]
fn a_surprise_attack_needs_surprise() {
    let bugbear = written(&format!(
        "Surprise Attack. If it surprises a creature and hits it during the first round, the \
         target takes an extra 7 damage.\n{JAB}"
    ));
    let (party, foes) = (
        [Group::new(1, bugbear)],
        [Group::new(1, executioner("ac:11"))],
    );
    assert_lands(&fight(&party, &foes, Rules::default()), 1, 0.5);
    let rules = Rules {
        edition: Edition::Of2024,
        ..surprising(Side::Foes)
    };
    assert_lands(&fight(&party, &foes, rules), 8, 0.5);
}

#[test]
fn an_assassin_has_the_better_of_those_yet_to_act() {
    let assassin = written(&format!(
        "Assassinate. During its first turn, it has advantage on attack rolls against any creature \
         that hasn't taken a turn. Any hit against a surprised creature is a critical hit.\n{JAB}"
    ));
    assert_lands(&duel(assassin.clone(), executioner("ac:11")), 1, 0.75);
    let foes = [Group::new(1, executioner("ac:0"))];
    let lines = story(&[Group::new(1, assassin)], &foes, surprising(Side::Foes), 1);
    assert!(lines[1].text.contains("critically hits"), "{lines:?}");
}

#[test]
fn a_rampage_follows_a_kill() {
    let gnoll = written(&format!(
        "Rampage. When it reduces a creature to 0 hit points with a melee attack, it can take a \
         bonus action to make a jab attack.\n{JAB}"
    ));
    let foes = [
        Group::new(1, creature("Rat", "hp:1,ac:11")),
        Group::new(1, executioner("ac:11")),
    ];
    let tally = fight(&[Group::new(1, gnoll)], &foes, Rules::default());
    assert_deals(&tally, 0.5 + 0.25, (1.25_f64 - 0.75 * 0.75).sqrt());
}

#[test]
fn a_hydra_grows_two_heads_for_one_unless_burnt() {
    let hydra = oddsmith::import::fifth::monster("hydra").unwrap();
    // Bites in each round. Burnt, it dies with its fifth head and hit points to spare.
    for (zap, kind, bites) in [
        ("24", DamageType::Cold, [5, 5, 5, 5, 5]),
        ("25", DamageType::Cold, [4, 5, 6, 7, 8]),
        ("25", DamageType::Fire, [4, 3, 2, 1, 0]),
    ] {
        let lines = lines_of(
            StatBlock {
                hit_points: 10_000,
                ..zapper(zap, kind)
            },
            hydra.clone(),
        );
        let in_round = |round| {
            lines
                .iter()
                .filter(|it| it.round == round && it.text.contains("with Bite"))
                .count()
        };
        assert_eq!([1, 2, 3, 4, 5].map(in_round), bites);
    }
}

#[test]
fn absorbed_damage_heals() {
    let mut zapper = zapper("10", DamageType::Cold);
    let both = [
        harm("10", DamageType::Fire).damage,
        harm("30", DamageType::Cold).damage,
    ]
    .concat();
    zapper.actions[0].effect = automatic(Harm {
        damage: both,
        ..Harm::default()
    });
    let golem = written(
        "Damage Immunities fire\nFire Absorption. Whenever it is subjected to fire damage, it \
         regains a number of hit points equal to the fire damage dealt.",
    );
    // 100, 70, 50, 30, 10, 0.
    assert_eq!(duel(zapper, golem).rounds().value, 5.0);
}

#[test]
fn a_gaze_that_can_be_avoided_meets_only_the_surprised() {
    let party = [Group::new(2, level_three())];
    let foes = [Group::new(
        1,
        oddsmith::import::fifth::monster("medusa").unwrap(),
    )];
    let gazes = |rules| count(&story(&party, &foes, rules, 1), "Petrifying Gaze");
    assert_eq!(
        (gazes(Rules::default()), gazes(surprising(Side::Party))),
        (0, 1)
    );
    assert!(
        count(
            &story(&party, &foes, Rules::default(), 1),
            "at disadvantage"
        ) > 0
    );
}
