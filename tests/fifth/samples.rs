//! Other people's files, which are not in the repository.

use oddsmith::compute::fight::{Action, Effect, Save, Source, StatBlock, Step, Success, Timing};
use oddsmith::import::fifth::{Edition, ImportError, Imported, catalogue, import, monster};

use crate::harms;

/// Each creature of a sample, beside the bundled monster of its name.
fn pairs(sample: &str, edition: Edition) -> Vec<(StatBlock, Option<StatBlock>)> {
    let source = crate::support::shared(&format!("samples/{sample}"));
    let pair = |creature: &Imported| {
        let block = creature
            .block()
            .unwrap_or_else(|error| panic!("{}: {error}", creature.name));
        let twin = catalogue()
            .find(|entry| entry.edition == edition && entry.name.eq_ignore_ascii_case(&block.name));
        (block, twin.and_then(|entry| monster(entry.id)))
    };
    import(&source).unwrap().iter().map(pair).collect()
}

/// The numbers that decide a fight, one line each.
fn numbers(block: &StatBlock) -> Vec<String> {
    let mut lines = vec![
        format!(
            "{:?} AC {} HP {} {:?}",
            block.rank,
            block.armour_class,
            block.hit_points,
            block.hit_dice.as_ref().map(ToString::to_string)
        ),
        format!("saves {:?}", block.saves),
    ];
    // The sample's initiative is wrong for legendary monsters and the archmage.
    if block.legendary_actions == 0 && block.name != "Archmage" {
        lines.push(format!("initiative {}", block.initiative));
    }
    lines.extend(block.defences.iter().map(|defence| format!("{defence:?}")));
    lines.extend(
        block
            .condition_immunities
            .iter()
            .map(|condition| format!("immune to {condition}")),
    );
    let spell_dc = |action: &Action| match &action.effect {
        Effect::Save { save, .. } if action.source == Source::Spell => Some(save.dc),
        _ => None,
    };
    lines.push(format!(
        "spell DC {:?}",
        block.actions.iter().find_map(spell_dc)
    ));
    // The sample's spell lists lack the levels at which the spells are cast.
    let is_spell = |step: &Step| block.actions[step.options[0]].timing == Timing::Step;
    for action in block
        .actions
        .iter()
        .filter(|action| action.source != Source::Spell)
    {
        let save = |save: &Save| {
            format!(
                "{} {} half {}",
                save.ability,
                save.dc,
                save.success == Success::HalfDamage
            )
        };
        let roll = match &action.effect {
            Effect::Attack(attack) => {
                format!("{:+} {:?}", attack.bonus, attack.rider.as_ref().map(save))
            }
            Effect::Save {
                save: forced,
                targets,
            } => format!("{} {targets:?}", save(forced)),
            Effect::Routine(steps)
                if action.name == "Multiattack" && !steps.iter().any(is_spell) =>
            {
                steps.iter().map(|step| step.count).sum::<u32>().to_string()
            }
            _ => continue,
        };
        let damage: Vec<_> = harms(action)
            .iter()
            .flat_map(|harm| &harm.damage)
            .map(|d| format!("{} {:?}", d.dice, d.kind))
            .collect();
        let conditions: Vec<_> = harms(action)
            .iter()
            .flat_map(|harm| &harm.afflictions)
            .map(|it| (it.condition, it.ends))
            .collect();
        let refill = action
            .cost
            .map(|cost| block.resources[cost.resource].refill);
        lines.push(format!(
            "{} {roll} {damage:?} {conditions:?} {refill:?} {:?}",
            action.name, action.timing
        ));
    }
    // The sample leaves out this reaction.
    lines.retain(|line| !line.starts_with("Unnerving Gaze") || block.name != "Chain Devil");
    lines
}

fn differences(pairs: &[(StatBlock, Option<StatBlock>)]) -> Vec<String> {
    let mut found = Vec::new();
    for (sample, twin) in pairs {
        let Some(twin) = twin else { continue };
        let (theirs, ours) = (numbers(sample), numbers(twin));
        for (side, lines, others) in [("sample", &theirs, &ours), ("bundled", &ours, &theirs)] {
            let own = lines.iter().filter(|line| !others.contains(line));
            found.extend(own.map(|line| format!("{} ({side}): {line}", sample.name)));
        }
    }
    found
}

#[test]
#[ignore = "needs ../shared"]
fn the_json_samples_match_the_bundled_monsters() {
    for (sample, count) in [("improved-initiative.json", 8), ("open5e-v1.json", 4)] {
        let pairs = pairs(sample, Edition::Of2014);
        assert_eq!(pairs.len(), count);
        assert_eq!(differences(&pairs), [""; 0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn whole_books_load() {
    for (book, count) in [
        ("bestiaries/a5e-menagerie.json", 586),
        ("bestiaries/black-flag.json", 360),
        ("bestiaries/tome-of-beasts.json", 391),
        ("bestiaries/tome-of-beasts-3.json", 397),
        ("srd-5.2-monsters.md", 235),
        ("srd-5.2-a-to-l.md", 129),
    ] {
        assert_eq!(pairs(book, Edition::Of2014).len(), count, "{book}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_files_of_other_tools_match_the_bundled_monsters() {
    for (sample, edition, count) in [
        ("foundry-2014-ettin.json", Edition::Of2014, 1),
        ("foundry-2024-young-green-dragon.json", Edition::Of2024, 1),
        ("tetra-cube-goblin.monster", Edition::Of2014, 1),
        ("fight-club.xml", Edition::Of2014, 4),
    ] {
        let pairs = pairs(&format!("formats/{sample}"), edition);
        assert_eq!(
            pairs.iter().filter(|(_, twin)| twin.is_some()).count(),
            count
        );
        // The sample's ghoul lacks most of its immunities.
        let mut found = differences(&pairs);
        found.retain(|line| {
            !line.starts_with("Ghoul (bundled): immune to")
                && !line.starts_with("Ghoul (bundled): Defence")
        });
        assert_eq!(found, [""; 0], "{sample}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_other_samples_say_what_their_files_do() {
    let says = |sample: &str, runs| {
        crate::assert_says(&crate::support::shared(&format!("samples/{sample}")), runs)
    };
    says(
        "formats/obsidian-dragon.md",
        &[
            "Hit Points 367",
            "CON +14",
            "3rd level (3 slots): counterspell, fly",
            "Wing Attack (Costs 2 Actions). ",
        ],
    );
    says(
        "formats/5e-bits-2024-dragon.json",
        &[
            "Acid Arrow (level 3 version)",
            "Shatter. 1/day each: Scrying",
        ],
    );
    says(
        "misreads/run-together-lines.txt",
        &[
            "Varrun\nLarge giant",
            "Hit Points 230",
            "Damage Immunities poison",
        ],
    );
    for sample in [
        "foundry-2014-barbarian-1",
        "foundry-2024-wizard-17",
        "dnd-beyond-fighter-9",
    ] {
        let source = crate::support::shared(&format!("samples/formats/{sample}.json"));
        assert!(
            matches!(import(&source), Err(ImportError::Character(_))),
            "{sample}"
        );
    }
}
