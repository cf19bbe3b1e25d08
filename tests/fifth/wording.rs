//! The account that the reader gives of every word.

use oddsmith::compute::fight::*;
use oddsmith::compute::random::Random;
use oddsmith::import::fifth::{
    Aside, Section, Sheet, Verdict, catalogue, monster, monster_text, read_block,
};

use crate::misreads::routines;
use crate::{action, attack, harms};

/// The dice of each "(2d6 + 3) fire damage", found without the parser's help.
fn printed_damage(prose: &str) -> Vec<String> {
    let dice = |piece: &str| {
        let (dice, rest) = piece.split_once(')')?;
        let is_damage = rest
            .split(' ')
            .take(3)
            .any(|word| word.starts_with("damage"));
        (is_damage && dice.starts_with(|c: char| c.is_ascii_digit())).then(|| dice.replace(' ', ""))
    };
    prose.split('(').skip(1).filter_map(dice).collect()
}

/// The counts are those of docs/wording.md.
#[test]
fn every_damaging_action_is_modelled_or_listed() {
    let docs = include_str!("../../docs/wording.md");
    let (mut rows, mut lost) = (Vec::new(), Vec::new());
    for (edition, label) in [(Edition::Of2014, "SRD 5.1"), (Edition::Of2024, "SRD 5.2")] {
        let (mut monsters, mut whole, mut partly, mut listed) = (0, 0, 0, 0);
        for entry in catalogue().filter(|entry| entry.edition == edition) {
            monsters += 1;
            let block = read_block(monster_text(entry.id).unwrap()).unwrap();
            let sheet: Sheet = monster_text(entry.id).unwrap().parse().unwrap();
            for feature in sheet
                .features
                .iter()
                .filter(|f| f.section != Section::Traits)
            {
                let mut printed = printed_damage(&feature.prose);
                // The enchanted staff, printed last, stands in for the plain one.
                if feature.prose.contains("with shillelagh") {
                    printed.drain(..printed.len() - 1);
                }
                // Enlarge adds the dice that are printed second.
                if feature.prose.contains("while enlarged") {
                    printed.truncate(1);
                }
                if printed.is_empty() && !feature.prose.contains("Hit: 1 ") {
                    continue;
                }
                let name = feature.name.split(" (").next().unwrap().trim();
                let is_own = |other: &str| {
                    other.split(" (").next() == Some(name)
                        || feature.prose.contains(&format!("{other}. ")) && other.contains(' ')
                };
                let harms: Vec<_> = block
                    .actions
                    .iter()
                    .filter(|a| is_own(&a.name))
                    .flat_map(harms)
                    .collect();
                let ongoing = harms
                    .iter()
                    .flat_map(|harm| &harm.afflictions)
                    .flat_map(|a| &a.damage_per_turn);
                let dealt = harms.iter().flat_map(|harm| &harm.damage).chain(ongoing);
                let dealt: Vec<_> = dealt.map(|damage| damage.dice.to_string()).collect();
                let is_parry = block
                    .traits
                    .iter()
                    .any(|t| matches!(t, Trait::Parry { name, .. } if is_own(name)));
                let is_listed = block.left_out.iter().any(|gap| is_own(&gap.name));
                let is_whole = !harms.is_empty() && printed.iter().all(|dice| dealt.contains(dice));
                if !is_whole && !is_listed {
                    lost.push(format!("{}: {name} loses {printed:?}", entry.id));
                }
                match (is_listed, harms.is_empty() && !is_parry) {
                    (false, _) => whole += 1,
                    (true, false) => partly += 1,
                    (true, true) => listed += 1,
                }
            }
        }
        let total = whole + partly + listed;
        rows.push(format!(
            "| {label} | {monsters} | {total} | {whole} | {partly} | {listed} |"
        ));
    }
    assert_eq!(lost, [""; 0]);
    assert!(rows.iter().all(|row| docs.contains(row)), "{rows:#?}");
}

const WEAPONS: &str = "Bite. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage.\n\
    Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage.";

fn text(features: &str) -> String {
    format!(
        "Marsh Lurker\nAC 12\nHP 60\nSTR 14 DEX 10 CON 10 INT 10 WIS 10 CHA 10\nChallenge 2\n{features}\nActions\n{WEAPONS}"
    )
}

fn with(features: &str) -> StatBlock {
    read_block(&text(features)).unwrap()
}

fn warns(block: &StatBlock) -> bool {
    block.left_out.iter().any(|gap| gap.matters)
}

/// A block whose Sting goes on with these words.
fn sting(rest: &str) -> StatBlock {
    with(&format!(
        "Actions\nSting. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) piercing damage{rest}"
    ))
}

#[test]
fn each_sentence_has_a_span_and_a_verdict() {
    let prose = "The lurker puffs up. Each creature within 10 feet must succeed on a DC 12 Constitution \
        save or take 7 (2d6) poison damage and be turned into a newt. A creature that fails is pushed 5 feet.";
    let sheet: Sheet = text(&format!("Actions\nPuff. {prose}")).parse().unwrap();
    let reading = sheet.reading().unwrap();
    let puff = &reading.features[0];
    let [first, second, third] = &puff.sentences[..] else {
        panic!("{puff:?}")
    };
    assert_eq!(&prose[first.span.clone()], "The lurker puffs up.");
    assert_eq!(first.verdict, Verdict::Harmless(Aside::Description));
    let Verdict::Unread(words) = &second.verdict else {
        panic!("{second:?}")
    };
    assert_eq!(&prose[words.clone()], "be turned into a newt.");
    assert_eq!(third.verdict, Verdict::Harmless(Aside::Position));
    assert_eq!(reading.block.actions[puff.actions[0]].name, "Puff");
}

#[test]
fn words_between_the_phrases_are_not_ignored() {
    for rest in [
        ". If the target is wearing a hat, it takes an extra 7 (2d6) fire damage.",
        ". A creature in a wizard's robe also takes 7 (2d6) fire damage.",
        " plus 7 (2d6) fire damage for each curse on the target.",
        ", and the target is stunned for 1 round unless it pays a coin.",
        ", and the target forgets how to fight.",
        ". The lurker takes 7 (2d6) fire damage.",
        ". If the target is a creature that owns a dog, it is stunned for 1 round.",
    ] {
        let block = sting(rest);
        let hit = &attack(&block, "Sting").hit;
        assert_eq!(
            (hit.damage.len(), hit.afflictions.len(), warns(&block)),
            (1, 0, true),
            "{rest}"
        );
    }
}

#[test]
fn nothing_lasts_for_ever_by_default() {
    let (ability, dc) = (Ability::Wisdom, 13);
    for (words, ends, is_warned) in [
        (" for 1 round", Ending::Turns(1), false),
        (" for 1d4 rounds", Ending::Turns(3), false),
        (" for 1 minute", Ending::Turns(10), false),
        (" for 8 hours", Ending::Never, false),
        (" until it takes damage", Ending::Damage, false),
        (
            " for 1 minute. It repeats the save at the end of its turns",
            Ending::Save { ability, dc },
            false,
        ),
        ("", Ending::Turns(1), true),
    ] {
        let block = sting(&format!(
            ", and the target must succeed on a DC 13 Wisdom save or be stunned{words}."
        ));
        let stun = &attack(&block, "Sting")
            .rider
            .as_ref()
            .unwrap()
            .failure
            .afflictions[0];
        assert_eq!((stun.ends, warns(&block)), (ends, is_warned), "{words}");
    }
}

#[test]
fn nothing_is_at_will_by_default() {
    let howl = |limit| {
        with(&format!(
            "Actions\nHowl ({limit}). Each creature within 20 feet takes 7 (2d6) thunder damage."
        ))
    };
    for (limit, uses, refill, is_warned) in [
        ("Once per Day", 1, Refill::LongRest, false),
        ("1/Encounter", 1, Refill::ShortRest, false),
        ("2 uses", 2, Refill::LongRest, false),
        (
            "Recharges after a Short or Long Rest",
            1,
            Refill::ShortRest,
            false,
        ),
        ("Recharge 4–6", 1, Refill::Recharge(4), false),
        ("Only under a Full Moon", 1, Refill::LongRest, true),
    ] {
        let block = howl(limit);
        let pool = &block.resources[action(&block, "Howl").cost.unwrap().resource];
        assert_eq!(
            (pool.uses, pool.refill, warns(&block)),
            (uses, refill, is_warned),
            "{limit}"
        );
    }
    let late = howl("when below half its hit points");
    assert_eq!(action(&late, "Howl").when, Some(Circumstance::Bloodied));
}

#[test]
fn multiattack_in_other_books_wordings() {
    for (words, expected) in [
        (
            "attacks with its bite and its claw",
            &["1 Bite, 1 Claw"][..],
        ),
        ("attacks three times", &["3 Bite/Claw"]),
        ("bites twice", &["2 Bite"]),
        (
            "makes three attacks; one with its bite and two with its claws",
            &["1 Bite, 2 Claw"],
        ),
        (
            "makes three attacks, only one of which can be a bite",
            &["1 Bite/Claw, 2 Claw"],
        ),
        (
            "makes two claw attacks, or one claw and one bite attack",
            &["2 Claw", "1 Claw, 1 Bite"],
        ),
        (
            "makes two attacks, using Bite and Claw in any combination",
            &["2 Bite/Claw"],
        ),
        (
            "makes two Claw attacks. In place of one claw attack it can bite",
            &["1 Bite/Claw, 1 Claw"],
        ),
    ] {
        let block = with(&format!("Actions\nMultiattack. The lurker {words}."));
        assert_eq!(routines(&block), expected, "{words}");
        assert!(!warns(&block), "{words}");
    }
    assert!(warns(&with(
        "Actions\nMultiattack. The lurker makes two Claw attacks and spits its venom."
    )));
}

#[test]
fn choices_printed_apart_share_their_limit() {
    let block = with(
        "Actions\nBreath Weapons (Recharge 5-6). The lurker uses one of the following breath weapons:\n\
         Hot Breath. Each creature in a 30-foot cone takes 7 (2d6) fire damage.\n\
         Cold Breath. Each creature in a 60-foot line takes 7 (2d6) cold damage.",
    );
    let [hot, cold, bite] = ["Hot Breath", "Cold Breath", "Bite"].map(|name| action(&block, name));
    assert!(hot.cost.is_some() && hot.cost == cold.cost && bite.cost.is_none());
    assert_eq!(
        hot.area,
        Some(Area {
            shape: Shape::Cone,
            feet: 30
        })
    );
    assert_eq!(bite.reach, Some(10));
}

#[test]
fn a_printed_spell_spends_the_lists_slots() {
    let block = with(
        "Spellcasting. The lurker is a 5th level spellcaster (spell save DC 13). 3rd-level (2 slots): fireball\n\
         Actions\nFireball (3rd-Level; V, S, M). Each creature in a 20-foot radius makes a DC 13 Dexterity \
         saving throw taking 21 (6d6) fire damage on a failure or half damage on a success.",
    );
    let spells: Vec<_> = block
        .actions
        .iter()
        .filter(|it| it.source == Source::Spell)
        .collect();
    let [fireball] = spells[..] else {
        panic!("{spells:?}")
    };
    assert_eq!(harms(fireball)[0].damage[0].dice.to_string(), "6d6");
    assert_eq!(block.resources[fireball.cost.unwrap().resource].uses, 2);
}

#[test]
fn traits_are_known_by_what_they_say() {
    let block = with(
        "Frail. The lurker has disadvantage on saving throws against spells and other magical effects.",
    );
    assert!(block.traits.is_empty() && warns(&block));
    let block = with(
        "Tough. The lurker is resistant to cold damage. In addition, it is immune to the poisoned condition.",
    );
    assert_eq!((block.defences.len(), warns(&block)), (1, false));
    assert_eq!(block.condition_immunities, [Condition::Poisoned]);
    let block = with(
        "Reactions\nSnap. When a creature hits the lurker with a melee attack, the lurker makes a bite attack against it.",
    );
    assert_eq!(
        action(&block, "Snap").timing,
        Timing::Reaction(Trigger::MeleeHit)
    );
}

#[test]
fn what_cannot_move_the_odds_gives_no_warning() {
    for feature in [
        "Siege Monster. The lurker deals double damage to objects and structures.",
        "Shy. While in sunlight, the lurker has disadvantage on attack rolls.",
        "Innate Spellcasting. It can cast these spells (spell save DC 12). At will: comprehend languages, water walk",
        "Keen Nose. The lurker has advantage on Wisdom (Perception) checks that rely on smell.",
    ] {
        assert!(!warns(&with(feature)), "{feature}");
    }
}

#[test]
fn an_unread_main_threat_is_named() {
    let block =
        with("Actions\nDoom. Whoever has lied today is smitten for 42 (12d6) radiant damage.");
    assert_eq!(block.unread_threat.as_deref(), Some("Doom"));
    assert_eq!(
        monster("ghost").unwrap().unread_threat.as_deref(),
        Some("Possession")
    );
    assert_eq!(monster("troll").unwrap().unread_threat, None);
}

#[test]
fn damage_far_from_the_rating_is_noticed() {
    let rated = |rating| read_block(&text("").replace("Challenge 2", rating)).unwrap();
    assert_eq!(rated("Challenge 1").against_rating(), None);
    let soft = rated("Challenge 9").against_rating().unwrap();
    assert!(soft.is_softer() && soft.damage == 7.5);
}

/// Sentences of the bundled monsters, cut and spliced at random.
#[test]
fn spliced_prose_gives_a_block_that_can_fight_or_a_refusal() {
    let texts: Vec<_> = catalogue()
        .map(|entry| monster_text(entry.id).unwrap())
        .collect();
    let mut random = Random::new(1, &[]);
    for _ in 0..1_500 {
        let mut pick = |count: usize| random.below(count as u32) as usize;
        let sheets = [0, 1].map(|_| texts[pick(texts.len())].parse::<Sheet>().unwrap());
        let [mut sheet, other] = sheets;
        for feature in sheet
            .features
            .iter_mut()
            .filter(|_| !other.features.is_empty())
        {
            let mut words: Vec<_> = feature.prose.split(' ').collect();
            let strange: Vec<_> = other.features[pick(other.features.len())]
                .prose
                .split(' ')
                .collect();
            let (at, from) = (pick(words.len()), pick(strange.len()));
            words.splice(
                at..words.len().min(at + pick(4)),
                strange[from..].iter().copied().take(pick(30)),
            );
            feature.prose = words.join(" ");
        }
        let Ok(reading) = sheet.reading() else {
            continue;
        };
        assert_ne!(reading.block.check(), Err(BlockFault::Reference), "{sheet}");
        for (feature, read) in sheet.features.iter().zip(&reading.features) {
            assert!(
                read.sentences
                    .iter()
                    .all(|it| feature.prose.get(it.span.clone()).is_some())
            );
        }
    }
}

#[test]
fn the_longest_and_most_repetitive_text_is_read() {
    for words in [
        "if the ",
        "(",
        "makes one bite attack or ",
        "if *** dc 1 ",
        "at will: ",
        "Hot. ",
        "the lurker takes 1d6 + ",
        "when it hits, ",
    ] {
        for end in [" ", ". "] {
            let unit = words.repeat(8) + end;
            let prose = unit.repeat(35_000 / unit.len());
            let read = read_block(&text(&format!("Spellcasting. The following spell {prose}")));
            assert!(
                read.is_ok_and(|block| block.actions.iter().any(|it| it.name == "Bite")),
                "{words}"
            );
        }
    }
}

fn beast(features: &str) -> StatBlock {
    read_block(&format!("Beast\nAC 12\nHP 50\n{features}")).unwrap()
}

#[test]
fn a_trait_that_nothing_excuses_raises_a_warning() {
    for prose in [
        "The beast takes two turns each round.",
        "The beast acts twice in every round.",
        "Weapons pass harmlessly through the beast.",
        "Its touch is instantly fatal.",
        "Half of all blows pass straight through it.",
        "Anyone who meets its gaze turns to stone.",
    ] {
        let gaps = beast(&format!("Oddity. {prose}")).left_out;
        assert!(
            gaps.iter().any(|it| it.name == "Oddity" && it.matters),
            "{prose}"
        );
    }
}

#[test]
fn a_limit_in_prose_is_never_at_will() {
    let cone = "Each creature in a 30-foot cone must make a DC 13 Dexterity saving throw, taking \
                21 (6d6) fire damage on a failed save, or half as much damage on a successful one.";
    for (before, after) in [
        ("Every other round, the beast roars.", ""),
        ("Every third turn, the beast roars.", ""),
        ("The beast must wait two rounds between puffs.", ""),
        ("The beast spends a full round inhaling.", ""),
        ("", "Recharge 6."),
        ("", "The beast can use this attack only once."),
    ] {
        let block = beast(&format!("Actions\nRoar. {before} {cone} {after}"));
        assert!(action(&block, "Roar").cost.is_some(), "{before}{after}");
    }
}

#[test]
fn no_count_target_or_supply_is_misread_in_silence() {
    let claw = "Claw. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.";
    let with = |feature: &str| {
        beast(&format!(
            "Actions\n{feature}\n{claw}\n{}",
            claw.replace("Claw", "Bite")
        ))
    };
    let warns = |block: &StatBlock, name: &str| {
        block
            .left_out
            .iter()
            .any(|it| it.name == name && it.matters)
    };
    let feed = |target: &str, after: &str| {
        with(&format!(
            "{} {after}",
            claw.replace("Claw", "Feed").replace("one target", target)
        ))
    };

    let sleeper = Some(Requirement::Has(Condition::Unconscious));
    assert_eq!(
        action(&feed("one sleeping creature", ""), "Feed").requires,
        sleeper
    );
    assert!(warns(&feed("two targets", ""), "Feed"));
    assert!(warns(
        &feed("one target", "The beast carries two bombs."),
        "Feed"
    ));

    let spelt_out = with("Multiattack. The beast makes two Claw attacks and one Bite attack.");
    assert_eq!(
        with("Multiattack. Claw x2, Bite x1.").actions,
        spelt_out.actions
    );
    let raging =
        with("Multiattack. The beast makes two claw attacks, or three while it is bloodied.");
    assert!(warns(&raging, "Multiattack") && action(&raging, "Multiattack").when.is_none());
}
