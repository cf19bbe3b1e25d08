//! One stat block to and from its written cells, whether those came from a file or a link.

use super::armour::{self, ASCENDING_BASE, Counting};
use super::cells::{self, is_dash, whole};
use super::columns::Column;
use super::damage;
use crate::compute::dice::Dice;
use crate::compute::ehd::monster::{
    ATTACK_BONUSES, DEFAULT_HIT_DIE, DEFAULT_MOVEMENT, MAX_ATTACKS, Monster,
};
use crate::compute::ehd::special::Specials;

/// What is wrong with a cell.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("column {}: {message}", column.heading())]
pub struct CellError {
    pub column: Column,
    pub message: String,
}

/// A monster, and what its reader should be told.
#[derive(Debug, Clone)]
pub struct Reading {
    pub monster: Monster,
    /// The optional cells that could not be read, and so have their defaults.
    pub unread: Vec<CellError>,
    /// An armour class that may have been meant the other way up.
    pub doubt: Option<CellError>,
}

/// The monster whose cells `cell` gives, with `counting` for its AC cell. An empty cell is the
/// same as an absent one, and only a cell that it cannot do without is an error.
pub fn read_monster<'a>(
    cell: impl Fn(Column) -> &'a str,
    counting: Counting,
) -> Result<Reading, CellError> {
    let mut cells = Cells {
        text: &cell,
        unread: Vec::new(),
    };
    let name = cells.required(Column::Name, cells::name)?;
    let (column, counting) = match [Column::ArmourClass, Column::AscendingArmourClass].map(&cell) {
        ["", ascending] if !ascending.is_empty() => (Column::AscendingArmourClass, None),
        _ => (Column::ArmourClass, Some(counting)),
    };
    let (armour_class, doubt) = cells.required(column, |text| match counting {
        Some(counting) => armour::either_way(text, counting),
        None => armour::ascending(text),
    })?;
    let hit_dice = cells.required(Column::HitDice, cells::hit_dice)?;
    let attacks = cells.required(Column::Attacks, |text| whole(text, 0..=MAX_ATTACKS))?;
    let routine = cells.required(Column::Damage, |text| damage::routine(attacks, text))?;
    let (specials, errors) = Specials::salvage(cell(Column::Special));
    let monster = Monster {
        name,
        armour_class,
        movement: (cells.optional(Column::Movement, cells::movement)).unwrap_or(DEFAULT_MOVEMENT),
        hit_dice,
        hit_die: (cells.optional(Column::HitDie, cells::sides)).unwrap_or(DEFAULT_HIT_DIE),
        routine,
        attack_bonus: cells.optional(Column::AttackBonus, |text| whole(text, ATTACK_BONUSES)),
        kind: (cells.optional(Column::Kind, cells::parsed)).unwrap_or_default(),
        specials,
    };
    cells.unread.extend(errors.iter().map(|error| CellError {
        column: Column::Special,
        message: error.to_string(),
    }));
    Ok(Reading {
        monster,
        unread: cells.unread,
        doubt: doubt.map(|message| CellError { column, message }),
    })
}

/// The cell that [`read_monster`] would read this part of `monster` from.
pub fn write_cell(monster: &Monster, column: Column) -> String {
    match column {
        Column::Name => monster.name.clone(),
        Column::ArmourClass => armour::written(monster.armour_class),
        Column::AscendingArmourClass => (ASCENDING_BASE - monster.armour_class).to_string(),
        Column::Movement => monster.movement.to_string(),
        Column::HitDice => monster.hit_dice.to_string(),
        Column::HitDie => monster.hit_die.to_string(),
        Column::Attacks => monster.routine.count().to_string(),
        Column::Damage => match &monster.routine.0[..] {
            [] | [_] => monster.routine.normal_damage().to_string(),
            _ => monster
                .routine
                .each()
                .map(Dice::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        },
        Column::AttackBonus => monster
            .attack_bonus
            .map(|bonus| bonus.to_string())
            .unwrap_or_default(),
        Column::Kind => monster.kind.letter().to_owned(),
        Column::Special => monster.specials.to_string(),
        Column::StoredEhd => String::new(),
    }
}

/// A stored rating. Any other mark, such as `?`, means that there is none to check.
pub(super) fn stored_ehd(text: &str) -> Option<f64> {
    let ehd: f64 = text.replace(',', ".").parse().ok()?;
    (0.0..f64::INFINITY).contains(&ehd).then_some(ehd)
}

struct Cells<'f, 'a> {
    text: &'f dyn Fn(Column) -> &'a str,
    unread: Vec<CellError>,
}

impl Cells<'_, '_> {
    fn required<T>(
        &self,
        column: Column,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, CellError> {
        let outcome = match (self.text)(column).trim() {
            "" => Err("this cannot be empty".to_owned()),
            text => read(text),
        };
        outcome.map_err(|message| CellError { column, message })
    }

    /// A dash is a move of 0, and anywhere else the same as an empty cell.
    fn optional<T>(
        &mut self,
        column: Column,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let text = (self.text)(column).trim();
        if text.is_empty() || is_dash(text) && column != Column::Movement {
            return None;
        }
        let outcome = self.required(column, read);
        outcome.map_err(|error| self.unread.push(error)).ok()
    }
}
