//! What the simulation assumes, and how it works.

use super::gaps::Gaps;
use super::setup::Setup;
use super::words::{areas, target};
use crate::compute::fight::{Down, STALEMATE_ROUNDS, Side};
use crate::report::Block;

pub fn assumptions(setup: &Setup) -> String {
    let rules = &setup.rules;
    let down = match rules.down {
        Down::Dying => "The fallen make death saves and are not attacked.",
        Down::Out => "A character at 0 hit points is dead.",
    };
    let surprise = match rules.surprised {
        None => "",
        Some(Side::Party) => " The party is surprised.",
        Some(Side::Foes) => " The foes are surprised.",
    };
    let widest = setup
        .foes
        .iter()
        .flat_map(|line| areas(&line.group.block))
        .max_by_key(|&(_, count)| count);
    let area = match (rules.area_targets, widest) {
        (Some(count), _) => format!(" An area catches up to {count}."),
        (None, Some((name, count))) => {
            format!(" Areas catch a number set by their size: {name}, up to {count}.")
        }
        (None, None) => String::new(),
    };
    format!(
        "There is no map: everyone can reach everyone, and nobody flees.{area} Characters attack {}, and foes attack {}. {down}{surprise}",
        target(rules.party_targets),
        target(rules.foes_target),
    )
}

pub fn fold(gaps: &Gaps) -> Block {
    let points = [
        "Each fight is played out roll by roll: initiative, attacks, critical hits, saves, conditions, spells, healing and death saves. A wipe counts as a death, and after a win the dying are saved.",
        "How hard it feels goes by the party’s hit points lost: Easy from 15%, Medium from 30%, Hard from 45% and Deadly from 70%.",
        "There is no movement, flight, cover or hiding. An area catches a set number of enemies and no allies. A creature that was attacked in melee since its last turn shoots at disadvantage, or draws a blade.",
        "Each turn a creature does what is worth most in damage dealt, damage prevented or hit points healed. It passes over a target that is immune to its attack.",
        &format!(
            "A fight is a stalemate, and neither a win nor a wipe, once {STALEMATE_ROUNDS} rounds bring neither side nearer to winning."
        ),
        "The baseline character is the average of the twelve classes, with no spells or healing. Its weapons count as magical from level 5. Classes have no subclass, feats or other magic items, so a well-built party will do better.",
        "In a day, hit points, hit dice, slots and deaths carry over. The dying come round at 1 hit point, and a short rest spends hit dice. Nobody gets up after a wipe.",
        "Monsters and classes are from the System Reference Documents 5.1 and 5.2 by Wizards of the Coast LLC, under CC BY 4.0.",
    ];
    let sources = [
        (
            "Tom Dunn, The Finished Book: baseline player character stats",
            "https://tomedunn.github.io/the-finished-book/",
        ),
        (
            "The System Reference Documents",
            "https://www.dndbeyond.com/srd",
        ),
    ];
    let sources = sources.map(|(title, address)| (title.into(), address.into()));
    Block::Folded(
        "How this is calculated".into(),
        vec![
            gaps.count(),
            Block::List(points.map(String::from).into()),
            Block::Sources(sources.into()),
        ],
    )
}
