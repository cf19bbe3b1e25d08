//! Sentences about creatures and fights.

use super::roster::Line;
use super::{editions, gaps};
use crate::compute::estimate::Estimate;
use crate::compute::fight::{Effect, Group, LeftOut, Rank, Stage, StatBlock, Targeting, Targets};
use crate::report::format::{counted, listed};
use crate::report::{Quantity, Unit};

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Completes "Foes attack …".
pub fn target(rule: Targeting) -> &'static str {
    match rule {
        Targeting::Random => "at random",
        Targeting::Weakest => "the weakest",
    }
}

pub fn chance(estimate: Estimate) -> String {
    Quantity::estimate(estimate, Unit::Chance).text()
}

pub fn headcount(side: &[Group]) -> f64 {
    side.iter().map(|group| f64::from(group.count)).sum()
}

/// "Ogre and 4 × Goblin", or just their number if they are many kinds.
pub fn side(foes: &[Group]) -> String {
    let name = |Group { count, block }: &Group| match count {
        1 => block.name.clone(),
        _ => format!("{count} × {}", block.name),
    };
    if foes.len() > 3 {
        counted(headcount(foes), "foe", "foes")
    } else {
        listed(foes.iter().map(name))
    }
}

pub fn question(party: &[Group], stages: &[Stage]) -> String {
    let level = match party[0].block.rank {
        rank @ Rank::Level(level) if party.iter().all(|group| group.block.rank == rank) => {
            format!(" of level {level}")
        }
        _ => String::new(),
    };
    let against = match stages {
        [only] => format!("against {}", side(&only.foes)),
        _ => format!("through a day of {} fights", stages.len()),
    };
    format!(
        "{}{level} {against}",
        counted(headcount(party), "character", "characters")
    )
}

/// Each item once, in order.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// "Ogre, Goblin and Orc", or the first few of many. `None` if there are no lines.
pub fn names_of<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let mut names = distinct(lines.into_iter().map(|line| line.group.block.name.clone()));
    if names.len() > MOST_NAMED {
        let others = names.drain(MOST_NAMED - 1..).count();
        names.push(format!("{others} others"));
    }
    (!names.is_empty()).then(|| listed(names))
}

/// The line on the face of a card.
pub fn summary(block: &StatBlock, has_edition: bool) -> String {
    let rank = match block.rank {
        Rank::Challenge(rating) => format!("CR {rating}, "),
        Rank::Level(_) | Rank::Unrated => String::new(),
    };
    let edition = match has_edition {
        true => format!(", {} rules", editions::year(block.edition)),
        false => String::new(),
    };
    let gaps = gaps::that_matter(block);
    let gaps = if gaps.is_empty() {
        String::new()
    } else {
        format!(" Left out: {}.", gaps.join(", "))
    };
    format!(
        "{rank}AC {}, {} HP{edition}.{gaps}",
        block.armour_class, block.hit_points
    )
}

/// Each of its areas, with the number that it usually catches.
pub fn areas(block: &StatBlock) -> impl Iterator<Item = (&str, u32)> {
    block
        .actions
        .iter()
        .filter_map(|action| match action.effect {
            Effect::Save {
                targets: Targets::Area(count),
                ..
            }
            | Effect::Automatic {
                targets: Targets::Area(count),
                ..
            } => Some((action.name.split(" (").next()?, count)),
            _ => None,
        })
}

pub fn gap(gap: &LeftOut) -> String {
    match gap.detail.is_empty() {
        true => gap.name.clone(),
        false => format!("{} ({})", gap.name, gap.detail),
    }
}

/// What a card says of its areas, and all that is left out of it.
pub fn fine_print(block: &StatBlock) -> Vec<String> {
    let mut areas: Vec<String> = areas(block)
        .map(|(name, count)| format!("{name} {count}"))
        .collect();
    areas.sort();
    areas.dedup();
    let gaps = |matters| {
        let gaps = block.left_out.iter().filter(|gap| gap.matters == matters);
        gaps.map(gap).collect()
    };
    let notes = [
        ("Enemies caught by each area", areas),
        ("Not simulated", gaps(true)),
        ("No effect on the fight", gaps(false)),
    ];
    let notes = notes.into_iter().filter(|(_, items)| !items.is_empty());
    notes
        .map(|(lead, items)| format!("{lead}: {}.", items.join("; ")))
        .collect()
}
