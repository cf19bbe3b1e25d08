//! The switches of an old-school fight, and the three named sets of them.

use std::ops::RangeInclusive;

use super::character::titled;
use super::monster::Monster;
use super::special::Special;
use super::spell::Learning;
pub use crate::compute::even_fight::AtCeiling;

pub const CEILINGS: RangeInclusive<u32> = 2..=1_000;
pub const ROUND_LIMITS: RangeInclusive<u32> = 1..=1_000;

/// Which version of a rule applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edition {
    Current,
    /// As it stood for the article *Harmonic Hit Dice*.
    Of2018,
}

/// What a fighter wears, besides a shield.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Armour {
    #[default]
    None,
    Leather,
    Chain,
    Plate,
}

impl Armour {
    /// How much it lowers armour class.
    pub fn protection(self) -> i32 {
        2 * self as i32
    }

    pub fn is_metal(self) -> bool {
        matches!(self, Self::Chain | Self::Plate)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    /// The chance that each character is a wizard and not a fighter.
    pub wizards: f64,
    /// The chance, at each level, that a fighter's sword gains +1.
    pub magic: f64,
    pub armour: Armour,
    /// Whether fighters attack once for each level against foes of one hit die.
    pub sweep: bool,
    /// The most creatures that a search puts on one side, within [`CEILINGS`].
    pub ceiling: u32,
    pub at_ceiling: AtCeiling,
    /// After this many rounds, the side with the larger share left wins.
    pub round_limit: Option<u32>,
    pub saves: Edition,
    pub fear: Edition,
    pub first_hit_points: Edition,
    /// A fight that leaves nobody is now a toss of a coin. In 2018 the party won it.
    pub both_out: Edition,
}

impl Rules {
    /// The method as the article describes it.
    pub const STANDARD: Self = Self {
        wizards: 0.0,
        magic: 0.15,
        armour: Armour::Chain,
        sweep: false,
        ceiling: 256,
        at_ceiling: AtCeiling::Infinite,
        round_limit: None,
        saves: Edition::Current,
        fear: Edition::Current,
        first_hit_points: Edition::Current,
        both_out: Edition::Current,
    };

    /// The rules behind the article's figures.
    pub const OF_2018: Self = Self {
        ceiling: 64,
        at_ceiling: AtCeiling::Counted,
        saves: Edition::Of2018,
        fear: Edition::Of2018,
        first_hit_points: Edition::Of2018,
        both_out: Edition::Of2018,
        ..Self::STANDARD
    };

    /// The rules behind the list that MonsterMetrics published in 2026.
    pub const OF_2026: Self = Self {
        wizards: 0.25,
        at_ceiling: AtCeiling::Counted,
        round_limit: Some(20),
        ..Self::STANDARD
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// The rules, and the monsters that a summons can bring.
#[derive(Debug, Clone, Default)]
pub struct Setting<'a> {
    pub rules: Rules,
    /// The summoner's own list. A shriek brings any one of these.
    pub list: Vec<&'a Monster>,
    /// Where a named summons is looked up when the list lacks it.
    pub reserve: Vec<&'a Monster>,
}

/// A part of a stat block that a fight has to leave out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Omission {
    #[error("There is no {0} in its list, so its summons brings nobody.")]
    Summons(&'static str),
    #[error("It has no list to draw from, so its shriek brings nobody.")]
    Shriek,
    #[error("Its name is not a class title, so NPC is ignored and its own statistics are used.")]
    Title,
    #[error(
        "No spells go with its name, so it casts none. Spells (5) gives it a level 5 wizard’s."
    )]
    Spells,
    #[error("{} takes no number, so its {} is ignored.", .0.name(), .1)]
    Parameter(Special, i32),
    #[error("It opens, breathes or holds in only one way, so {} takes the place of {}.", .first.name(), .unused.name())]
    Rival { first: Special, unused: Special },
    #[error("{} works on every attack but the last, so it needs two attacks or more.", .0.name())]
    OneAttack(Special),
    #[error("{} needs a hit, and it makes no attacks.", .0.name())]
    NoAttacks(Special),
    #[error("BrainConsumption does nothing without Constriction.")]
    NoHold,
}

impl<'a> Setting<'a> {
    /// These rules, with nobody to summon.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    /// The monster that answers a summons for `name`.
    pub fn named(&self, name: &str) -> Option<&'a Monster> {
        let mut all = self.list.iter().chain(&self.reserve).copied();
        all.find(|monster| monster.name.eq_ignore_ascii_case(name))
    }

    /// What fights in this setting leave out of `monster`.
    pub fn omissions(&self, monster: &Monster) -> Vec<Omission> {
        let modelled = monster.specials.modelled.iter();
        modelled
            .filter_map(|&(special, parameter)| self.omission(monster, special, parameter))
            .collect()
    }

    fn omission(&self, monster: &Monster, special: Special, parameter: i32) -> Option<Omission> {
        use Special::*;
        let has = |special| monster.specials.has(special);
        let (attacks, is_titled) = (monster.routine.count(), titled(monster).is_some());
        let opens_with_a_hit = [
            RockHurling,
            TailSpikes,
            AcidSpit,
            SappingStrands,
            DropAttack,
        ]
        .into_iter()
        .any(has);
        let first_rival = special.rivals().iter().copied().find(|&rival| has(rival));
        Some(match (special, first_rival, special.summons()) {
            (Shrieking, ..) if self.list.is_empty() => Omission::Shriek,
            (NPC, ..) if !is_titled => Omission::Title,
            (Spells, ..) if Learning::of(monster).is_none() => Omission::Spells,
            (.., Some(name)) if self.named(name).is_none() => Omission::Summons(name),
            (BrainConsumption, ..) if !has(Constriction) => Omission::NoHold,
            (DeathTouch | FearTouch, ..) if attacks < 2 && !opens_with_a_hit => {
                Omission::OneAttack(special)
            }
            _ if (Poison..=WoodEating).contains(&special)
                && attacks == 0
                && !(opens_with_a_hit || is_titled) =>
            {
                Omission::NoAttacks(special)
            }
            // Eyes and strands go on working after the opening.
            (ManyEyeFunctions | SappingStrands, ..) if parameter == 0 => return None,
            (unused, Some(first), _) if first != unused => Omission::Rival { first, unused },
            // In the databases their number is a range, which a fight without a map has no use for.
            (Detection | ProtectionFromEvil, ..) => return None,
            _ if parameter != 0 && !special.takes_parameter() => {
                Omission::Parameter(special, parameter)
            }
            _ => return None,
        })
    }
}
