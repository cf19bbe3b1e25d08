//! Everything about a creature that is on or off, as bits, so that one test tells the common case
//! from all the others.

use crate::compute::fight::{Condition, DamageType, Response, Source, StatBlock};

pub type Status = u64;

pub const fn of(condition: Condition) -> Status {
    1 << condition as u32
}

pub fn of_all(conditions: &[Condition]) -> Status {
    conditions
        .iter()
        .fold(0, |all, &condition| all | of(condition))
}

pub const BLINDED: Status = of(Condition::Blinded);
pub const CHARMED: Status = of(Condition::Charmed);
pub const GRAPPLED: Status = of(Condition::Grappled);
pub const PETRIFIED: Status = of(Condition::Petrified);
pub const POISONED: Status = of(Condition::Poisoned);
pub const PRONE: Status = of(Condition::Prone);
pub const RATTLED: Status = of(Condition::Rattled);
pub const SLOWED: Status = of(Condition::Slowed);
pub const RESTRAINED: Status = of(Condition::Restrained);
pub const CONFUSED: Status = of(Condition::Confused);
pub const FESTERING: Status = of(Condition::Festering);

const _: () = assert!(
    1 << Condition::ALL.len() <= RECKLESS,
    "a condition has a trait's bit"
);

// From its traits and boons.
pub const RECKLESS: Status = 1 << 20;
pub const BLOOD_FRENZY: Status = 1 << 21;
pub const FAVOURED: Status = 1 << 22;
pub const ELUSIVE: Status = 1 << 23;
pub const BLESSED: Status = 1 << 24;
pub const EMPOWERED: Status = 1 << 25;
pub const HAS_EXTRAS: Status = 1 << 26;
pub const MAGIC_RESISTANCE: Status = 1 << 27;
pub const EVASION: Status = 1 << 28;
pub const UNCANNY_DODGE: Status = 1 << 29;
pub const PARRIES: Status = 1 << 30;
pub const RETALIATES: Status = 1 << 31;
pub const REGENERATES: Status = 1 << 32;
pub const RECHARGES: Status = 1 << 33;
pub const LEGENDARY: Status = 1 << 34;
pub const UNDEAD_FORTITUDE: Status = 1 << 35;
/// It has something to shake off, or to suffer, each turn.
pub const AILING: Status = 1 << 36;
pub const WAKES_ON_DAMAGE: Status = 1 << 37;
pub const SUSTAINING: Status = 1 << 38;
pub const RELENTLESS: Status = 1 << 39;
pub const MANY_HEADED: Status = 1 << 40;
pub const REGURGITATES: Status = 1 << 41;
pub const PACK_TACTICS: Status = 1 << 42;
pub const COUNTERSPELLS: Status = 1 << 43;
pub const NO_CRITICAL_HITS: Status = 1 << 44;

// From what has happened to it.
pub const DOWN: Status = 1 << 48;
pub const DEAD: Status = 1 << 49;
pub const HAS_DROPPED: Status = 1 << 50;
pub const SURPRISED: Status = 1 << 51;
pub const REACTED: Status = 1 << 52;
pub const SHIELDED: Status = 1 << 53;
pub const CONCENTRATING: Status = 1 << 54;
pub const RELENTED: Status = 1 << 55;
/// Its regeneration is stopped for a turn.
pub const SEARED: Status = 1 << 56;
/// It has temporary hit points.
pub const PADDED: Status = 1 << 57;
pub const HAS_CHARGED: Status = 1 << 58;
/// The bits that its traits and lasting effects do not decide.
pub const HISTORY: Status = !0 << 48 | PRONE | RATTLED | PETRIFIED;

/// Melee hits on it are critical.
pub const HELPLESS: Status = of(Condition::Paralysed) | of(Condition::Unconscious);
/// It fails Strength and Dexterity saves.
pub const IMMOBILE: Status = HELPLESS | of(Condition::Stunned);
pub const INCAPACITATED: Status = IMMOBILE | of(Condition::Incapacitated) | DOWN;
pub const CANNOT_ACT: Status = INCAPACITATED | CHARMED | SURPRISED;
pub const CANNOT_REACT: Status = CANNOT_ACT | REACTED | SLOWED | CONFUSED | of(Condition::Reeling);
/// It attacks at disadvantage.
pub const HINDERED: Status = BLINDED
    | RESTRAINED
    | PRONE
    | of(Condition::Frightened)
    | POISONED
    | RATTLED
    | of(Condition::Weakened);
/// It is attacked with advantage.
pub const EXPOSED: Status = BLINDED | RESTRAINED | IMMOBILE | RECKLESS | of(Condition::Outlined);

pub const ALTERS_ITS_ATTACKS: Status =
    HINDERED | PACK_TACTICS | RECKLESS | BLOOD_FRENZY | FAVOURED | BLESSED | EMPOWERED | HAS_EXTRAS;
pub const ALTERS_ATTACKS_ON_IT: Status =
    EXPOSED | PRONE | ELUSIVE | PARRIES | UNCANNY_DODGE | RETALIATES | NO_CRITICAL_HITS;
pub const TENACIOUS: Status = RELENTLESS | UNDEAD_FORTITUDE;
pub const COUNTS_DAMAGE: Status = MANY_HEADED | REGURGITATES;
pub const MINDS_DAMAGE: Status =
    COUNTS_DAMAGE | CONCENTRATING | WAKES_ON_DAMAGE | REGENERATES | PADDED;
pub const NEEDS_UPKEEP: Status =
    DOWN | SURPRISED | REACTED | PRONE | AILING | REGENERATES | RECHARGES | LEGENDARY;

/// Damage types as bits: the low half from mundane sources, the high half from magical ones.
pub type Types = u32;

pub const fn from_any_source(kind: DamageType) -> Types {
    0x1_0001 << kind as u32
}

pub fn from_source(kind: Option<DamageType>, source: Source) -> Types {
    let half = if source == Source::Mundane {
        0xffff
    } else {
        !0xffff
    };
    kind.map_or(0, from_any_source) & half
}

pub fn any_of(kinds: &[DamageType]) -> Types {
    kinds
        .iter()
        .fold(0, |types, &kind| types | from_any_source(kind))
}

/// A creature's resistances, immunities and vulnerabilities.
#[derive(Debug, Clone, Copy, Default)]
pub struct Guard {
    pub resists: Types,
    ignores: Types,
    suffers: Types,
}

impl Guard {
    pub fn of(block: &StatBlock) -> Self {
        let mut guard = Self::default();
        for defence in &block.defences {
            *match defence.response {
                Response::Resistant => &mut guard.resists,
                Response::Immune => &mut guard.ignores,
                Response::Vulnerable => &mut guard.suffers,
            } |= match defence.only_mundane {
                true => from_source(Some(defence.against), Source::Mundane),
                false => from_any_source(defence.against),
            };
        }
        guard
    }

    /// Whether it makes any difference to damage of these types.
    #[inline]
    pub fn heeds(&self, types: Types) -> bool {
        (self.resists | self.ignores | self.suffers) & types != 0
    }

    /// What gets through of `amount`.
    #[inline]
    pub fn admit(&self, amount: i32, types: Types) -> i32 {
        let has = |mask: Types| i32::from(mask & types != 0);
        (amount.max(0) >> has(self.resists) << has(self.suffers)) * (1 - has(self.ignores))
    }
}
