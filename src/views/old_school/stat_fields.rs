//! A stat block as link keys, or as the pairs of a list entry, spelt as in a CSV file.

use super::subject::{Home, Subject};
use crate::compute::dice::Dice;
use crate::compute::ehd::monster::{self, Adjustment, Kind, Monster, Routine};
use crate::form::{Control, Inputs, Keypad, Param, Pick, Text};
use crate::import::old_school::Column::{
    self, ArmourClass, AscendingArmourClass, AttackBonus, Attacks, Damage, HitDice, HitDie,
    Movement, Name, Special,
};
use crate::import::old_school::{CellError, Counting, Reading, read_monster, write_cell};
use crate::link::Link;

/// Each part of a stat block, with its key, label and help.
#[rustfmt::skip]
const FIELDS: [(Column, [&str; 3]); 11] = [
    (Name, ["name", "Name", "A name that ends in Dragon or Golem brings their rules: a dragon has as many hit points a die as its age, from 1 to 6."]),
    (ArmourClass, ["ac", "AC", "Descending armour class: 9 is unarmoured, and 2 is plate and shield. A number over 10 is read as ascending."]),
    (AscendingArmourClass, ["aac", "Ascending AC", "10 is unarmoured, and 17 is plate and shield."]),
    (HitDice, ["hd", "Hit dice", "Such as 4, 4+1, 1-1 or 1/2."]),
    (Attacks, ["atk", "Attacks", "How many it makes in a round."]),
    (Damage, ["dam", "Damage", "One roll for every attack, such as 1d6+2, or one for each, such as 1d4, 1d4, 1d8."]),
    (Special, ["special", "Special abilities", "Names with commas between, each with any number in brackets: Poison (-2), Regeneration (3). Without its number, an ability takes the usual one."]),
    (Column::Kind, ["type", "Type", "Spells and a few abilities treat men, humanoids, slimes and the undead differently."]),
    (Movement, ["mv", "Move", "Only a whirlwind uses it."]),
    (HitDie, ["die", "Hit die", "The sides of each hit die: 6 in the original game, and 8 in later ones."]),
    (AttackBonus, ["bonus", "Attack bonus", "Empty for its number of hit dice; a picked monster’s own follows them. It is 20 less THAC0, or one more than an ascending attack bonus."]),
];

/// The parts that most monsters leave at their defaults.
pub const DETAILS: [Column; 4] = [Column::Kind, Movement, HitDie, AttackBonus];

const LONGEST_TEXT: usize = 2_000;

fn field(column: Column) -> [&'static str; 3] {
    let found = FIELDS.into_iter().find(|(each, _)| *each == column);
    found.map(|(_, field)| field).unwrap_or_default()
}

pub fn key(column: Column) -> &'static str {
    field(column)[0]
}

pub fn keys() -> impl Iterator<Item = &'static str> {
    FIELDS.into_iter().map(|(_, [key, ..])| key)
}

/// What the keys default to when no monster is picked: an ogre's numbers, and no abilities.
pub fn blank() -> Monster {
    let hit_dice = monster::HitDice {
        count: 4,
        adjustment: Adjustment::Plus(1),
    };
    let routine = Routine::uniform(1, Dice::new(1, 6, 2));
    Monster::new("Your monster", 5, hit_dice, routine)
}

/// The keys and values that describe `monster` without picking one.
pub fn written(monster: &Monster) -> Vec<(&'static str, String)> {
    let blank = blank();
    let pair = |(column, [key, ..]): (Column, [&'static str; 3])| {
        let text = write_cell(monster, column);
        let is_needed = match column {
            AscendingArmourClass => false,
            Name | ArmourClass | HitDice | Attacks | Damage => true,
            _ => text != write_cell(&blank, column),
        };
        is_needed.then_some((key, text))
    };
    FIELDS.into_iter().filter_map(pair).collect()
}

/// `link` with the keys that describe `monster`.
pub fn typed_into(link: Link, monster: &Monster) -> Link {
    written(monster)
        .into_iter()
        .fold(link, |link, (key, value)| link.with(key, value))
}

/// A stat block being read one field at a time, over that of a picked monster.
pub struct Draft {
    cells: Vec<(Column, String)>,
    base: Monster,
}

impl Draft {
    pub fn over(base: &Monster) -> Self {
        let cells = Column::STAT_BLOCK.map(|column| (column, write_cell(base, column)));
        Self {
            cells: cells.into(),
            base: base.clone(),
        }
    }

    /// Adds the fields for `columns`. Damage is checked against the attacks, and the attack bonus
    /// follows the hit dice, so read each after those.
    pub fn read(&mut self, inputs: &mut Inputs, columns: &[Column]) {
        for &column in columns {
            self.read_one(inputs, column);
        }
    }

    fn read_one(&mut self, inputs: &mut Inputs, column: Column) {
        let [key, label, help] = field(column);
        let default = write_cell(&self.base, column);
        let text = inputs.read(&Param {
            key,
            label,
            help,
            kind: Text {
                longest: LONGEST_TEXT,
            },
            default,
        });
        if column == AscendingArmourClass {
            self.set(ArmourClass, String::new());
        }
        self.set(column, text);
        let problem = self.problem_in(column);
        if problem.is_some() {
            self.set(column, write_cell(&blank(), column));
        }
        if column == HitDice {
            self.base = self.base.with_hit_dice(self.monster().hit_dice);
            self.set(AttackBonus, write_cell(&self.base, AttackBonus));
        }
        let Some(field) = inputs.last_field() else {
            return;
        };
        field.control = self.control(column);
        if matches!(column, Attacks | Movement | HitDie) {
            field.keypad = Keypad::Digits;
        }
        match problem {
            Some(cause) => drop(
                field
                    .problem
                    .get_or_insert(format!("{label} ({key}): {cause}.")),
            ),
            None if column == Column::Kind => field.text = self.monster().kind.letter().into(),
            None => {}
        }
    }

    fn control(&self, column: Column) -> Control {
        match column {
            Name | Special => Control::Line,
            Damage if self.base.routine.0.len() > 1 => Control::Line,
            Column::Kind => Control::Select(
                Kind::ALL
                    .map(|(_, letter, name)| Pick::new(letter, name, ""))
                    .into(),
            ),
            _ => Control::Short,
        }
    }

    fn reading(&self) -> Result<Reading, CellError> {
        read_monster(|column| self.cell(column), Counting::Descending)
    }

    /// A field can be mended on the spot, so even an optional one is not passed over.
    fn problem_in(&self, column: Column) -> Option<String> {
        let errors = self
            .reading()
            .map_or_else(|error| vec![error], |read| read.unread);
        let is_its = |error: &CellError| {
            error.column == column || (column, error.column) == (AscendingArmourClass, ArmourClass)
        };
        errors.into_iter().find(is_its).map(|error| error.message)
    }

    /// The monster so far, with a stand-in for any field that has a problem.
    pub fn monster(&self) -> Monster {
        self.reading()
            .map_or_else(|_| self.base.clone(), |read| read.monster)
    }

    pub fn into_subject(self, home: Home) -> Subject {
        Subject {
            monster: self.monster(),
            home,
            doubt: self.reading().ok().and_then(|read| read.doubt),
        }
    }

    fn cell(&self, column: Column) -> &str {
        self.cells
            .iter()
            .find(|(each, _)| *each == column)
            .map_or("", |(_, text)| text)
    }

    fn set(&mut self, column: Column, text: String) {
        self.cells.retain(|(each, _)| *each != column);
        self.cells.push((column, text));
    }
}
