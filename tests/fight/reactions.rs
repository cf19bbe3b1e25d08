//! Reactions, riders on a second hit, and effects that an action or a turn ends.

use oddsmith::compute::fight::*;

use crate::support::*;

const JAB: &str = "Actions\nJab. Melee Attack Roll: +0. Hit: 1 piercing damage.";

/// The damage that a creature deals to one that attacks it twice, at +0 against AC 11, and then dies.
fn against_two_attacks(features: &str) -> Tally {
    let defender = StatBlock {
        armour_class: 11,
        initiative: -30,
        ..written(features)
    };
    let attacker = creature("Attacker", "hp:100,ac:11,init:50,attacks:2,dmg:1");
    let doom = StatBlock {
        initiative: 10,
        ..executioner("ac:10")
    };
    fight(
        &[Group::new(1, defender)],
        &[Group::new(1, attacker), Group::new(1, doom)],
        Rules::default(),
    )
}

#[test]
fn a_reaction_answers_one_hit_a_round() {
    let spite = "Reactions\nSpite. When a creature hits it with a melee attack, the attacker takes 5 fire damage.";
    assert_lands(&against_two_attacks(spite), 5, 0.75);
    assert_lands(
        &against_two_attacks(&spite.replace("hits", "misses")),
        5,
        0.75,
    );
    let heat = "Heat. A creature that hits it with a melee attack for the first time on a turn takes 5 fire damage.";
    assert_lands(&against_two_attacks(heat), 5, 0.75);
}

#[test]
fn a_rider_needs_both_hits() {
    let mauler = written(&format!(
        "{JAB}\nMultiattack. It makes two Jab attacks. If both attacks hit one creature, the target takes an extra 100 fire damage."
    ));
    let tally = fight(
        &[Group::new(1, mauler)],
        &[Group::new(3, executioner("ac:11"))],
        Rules::default(),
    );
    // One hit on average, and the rider a quarter of the time.
    assert_deals(&tally, 26.0, 44.0);
}

#[test]
fn a_save_may_spare_only_the_condition() {
    let flash = written(
        "Actions\nFlash. Each creature within 5 feet takes 6 fire damage and must succeed on a DC 11 Wisdom save or be blinded for 1 round.",
    );
    assert_deals(&duel(flash, executioner("ac:10")), 6.0, 0.0);
}

#[test]
fn damage_may_come_with_each_further_failure() {
    let venom = written(
        "Actions\nVenom. One creature must succeed on a DC 11 Constitution save or be poisoned for 1 minute. \
         It repeats the save at the end of each of its turns, taking 4 poison damage on a failure.",
    );
    let foes = [
        Group::new(1, creature("Ox", "hp:100,save:0,dmg:1")),
        Group::new(
            1,
            StatBlock {
                condition_immunities: vec![Condition::Poisoned],
                ..executioner("ac:10")
            },
        ),
    ];
    assert_lands(
        &fight(&[Group::new(1, venom)], &foes, Rules::default()),
        4,
        0.25,
    );
}

#[test]
fn a_fierce_fire_is_put_out_and_a_slight_one_borne() {
    for (ongoing, is_put_out) in [(30, true), (1, false)] {
        let torch = written(&format!(
            "Actions\nBrand (1/Day). One creature takes {ongoing} ongoing fire damage. A creature can use an action to end the ongoing damage."
        ));
        let foe = creature("Ox", "hp:100,hit:5,dmg:10");
        let lines = story(
            &[Group::new(1, torch)],
            &[Group::new(1, foe)],
            Rules::default(),
            1,
        );
        assert_eq!(
            count(&lines, "spends its action ending Brand"),
            usize::from(is_put_out)
        );
    }
}

#[test]
fn an_aura_may_depend_on_a_breath() {
    for (state, dealt) in [("available", 13.0), ("unavailable", 10.0)] {
        let drake = written(&format!(
            "Heat. While its Fire Breath is {state}, each creature that starts its turn within 5 feet of it takes 3 fire damage.\n\
             Actions\nFire Breath (Recharge 6). One creature takes 10 fire damage."
        ));
        assert_deals(&duel(drake, executioner("ac:10")), dealt, 0.0);
    }
}
