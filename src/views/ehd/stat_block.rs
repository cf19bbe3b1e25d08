//! A monster in words: what its abilities do, and its stat block for printing.

use crate::compute::ehd::monster::Monster;
use crate::compute::ehd::special::{Special, written};
use crate::compute::ehd::{Rating, Rules};
use crate::import::old_school::ASCENDING_BASE;
use crate::report::{Block, Unit};

pub fn abilities(monster: &Monster, rules: &Rules) -> Vec<Block> {
    let explain = |&(special, number): &(Special, i32)| {
        let note = match special.is_idle_against_fighters() && rules.wizards == 0.0 {
            true => " Ignored in this rating: it has no effect against fighters alone.",
            false => "",
        };
        format!(
            "{}: {}{note}",
            written(special, number),
            special.explanation(number)
        )
    };
    let dragon = monster.has_age().then(|| {
        "A dragon, by its name: each of its hit dice counts as its age, from 1 to 6, and nothing is added.".into()
    });
    let lines: Vec<_> = monster
        .specials
        .modelled
        .iter()
        .map(explain)
        .chain(dragon)
        .collect();
    match lines.is_empty() {
        true => Vec::new(),
        false => vec![Block::Heading("Its abilities".into()), Block::List(lines)],
    }
}

pub fn printable(monster: &Monster, rating: &Rating) -> Block {
    let code = Block::Code("Stat block".into(), text(monster, rating));
    Block::Folded("A stat block to copy or print".into(), vec![code])
}

fn text(monster: &Monster, rating: &Rating) -> String {
    let Monster {
        armour_class,
        hit_dice,
        hit_die,
        ..
    } = monster;
    let bonus = monster
        .attack_bonus
        .map(|bonus| format!(", THAC0 {}", 20 - bonus))
        .unwrap_or_default();
    let specials = Some(monster.specials.to_string()).filter(|list| !list.is_empty());
    let lines = [
        (
            "Armour class",
            format!("{armour_class} [{}]", ASCENDING_BASE - armour_class),
        ),
        ("Hit dice", format!("{hit_dice} (d{hit_die})")),
        ("Move", monster.movement.to_string()),
        ("Attacks", format!("{}{bonus}", monster.routine)),
        ("Type", monster.kind.name().into()),
        ("Special", specials.unwrap_or("None".into())),
        ("EHD", Unit::Number.show(rating.ehd())),
    ];
    monster.name.clone()
        + &lines
            .map(|(label, value)| format!("\n{label:<14}{value}"))
            .concat()
}
