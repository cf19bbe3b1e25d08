//! Healing and boons.

use super::amount::amounts;
use super::effect::marker;
use crate::compute::dice::Dice;
use crate::compute::fight::{Allies, Boon, Damage, Effect, Heal, Healing};
use crate::import::fifth::words::{Words, count, damage_type};

fn allies(text: &str) -> Allies {
    match text
        .after("up to ")
        .and_then(|rest| count(rest.words().next()?))
    {
        Some(count) => Allies::UpTo(count),
        None if text.has_any(&["its allies", "nonhostile creature"]) => Allies::UpTo(
            1 + text
                .count_before("-foot")
                .or(text.count_before(" feet"))
                .unwrap_or(5)
                / 5,
        ),
        None if text.has_any(&["creature", "the target"]) => Allies::UpTo(1),
        None => Allies::Itself,
    }
}

pub fn heal(text: &str) -> Option<Effect> {
    let amount = if text.contains("hit points from this pool") {
        Healing::FromPool
    } else {
        let is_plain = !text.starts_with("if ") && marker(text).is_none();
        Healing::Roll(
            amounts(text)
                .find(|amount| amount.is_healing && is_plain)?
                .damage
                .dice,
        )
    };
    Some(Effect::Heal(Heal {
        amount,
        who: allies(text),
    }))
}

/// Only help that lasts the fight is a boon.
pub fn boon(text: &str) -> Option<Effect> {
    if !text.starts_with_any(&["for 1 minute", "while in a", "attack rolls against the"]) {
        return None;
    }
    let resisted = text.after("resistance to ").unwrap_or("").before(" damage");
    let flat = text.count_before(" bonus to damage").map(|bonus| Damage {
        dice: Dice::new(0, 0, bonus as i32),
        kind: None,
    });
    let extra = amounts(text).find(|amount| amount.before.ends_with("extra "));
    let who = allies(text);
    let boon = Boon {
        who,
        brief: false,
        bonus_die: text
            .number_after("adds a d")
            .or(text.number_after("add a d"))
            .map(|sides| sides.clamp(1, 20) as u32),
        armour_class: text.count_before(" bonus to ac").unwrap_or(0) as i32,
        damage: flat.or(extra.map(|amount| amount.damage)),
        resistances: resisted.words().filter_map(damage_type).collect(),
        advantage: text.has_any(&[
            "has advantage on attack rolls",
            "have advantage on attack rolls",
        ]),
        elusive: text.has_any(&["against it have disadvantage", "are made with disadvantage"]),
        temporary_hit_points: text.count_before(" temporary hit points").unwrap_or(0) as i32,
    };
    (boon
        != Boon {
            who,
            ..Boon::default()
        })
    .then_some(Effect::Boon(boon))
}
