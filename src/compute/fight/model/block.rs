//! A creature's numbers, resources and passive traits.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{
    Action, Challenge, Circumstance, Condition, Cost, Damage, DamageType, Harm, Save, Size,
    is_default,
};
use crate::compute::dice::Dice;
use crate::compute::fight::Edition;

/// A monster or a character, apart from any fight.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatBlock {
    #[serde_with(skip_apply)]
    pub name: String,
    /// The creature type in lower case, without tags: `humanoid`, `undead`. May be empty.
    pub kind: String,
    /// The rules that it was written for, which decide the version of its spells.
    pub edition: Edition,
    pub size: Size,
    pub rank: Rank,
    pub speeds: Speeds,
    /// Its Intelligence score, if the block gives one.
    pub intelligence: Option<u32>,
    #[serde_with(skip_apply)]
    pub armour_class: i32,
    #[serde_with(skip_apply)]
    pub hit_points: i32,
    /// The whole formula, such as `7d10+21`. It serves rolled hit points, and on a short rest each
    /// die heals its roll and its share of the bonus.
    pub hit_dice: Option<Dice>,
    pub initiative: i32,
    /// The bonus to each saving throw, indexed by `Ability as usize`.
    pub saves: [i32; 6],
    /// How far its Strength score is above 10.
    pub extra_strength: i32,
    pub defences: Vec<Defence>,
    pub condition_immunities: Vec<Condition>,
    /// It has advantage on saves against these: Brave, Fey Ancestry.
    pub steadfast_against: Vec<Condition>,
    /// Damage of these types, to which it is immune, heals it.
    pub absorbs: Vec<DamageType>,
    pub counterspell: Option<Counterspell>,
    pub heads: Option<Heads>,
    pub regurgitates: Option<Regurgitation>,
    pub traits: Vec<Trait>,
    /// Everything that runs out. A [`Cost`] points into this list.
    pub resources: Vec<Resource>,
    /// Everything it can do, spells included. A spell cast at two levels is two actions.
    pub actions: Vec<Action>,
    /// Legendary actions a round.
    pub legendary_actions: u32,
    pub left_out: Vec<LeftOut>,
    /// The name of what looks like its main threat, if that is among what was left out.
    pub unread_threat: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    #[default]
    Unrated,
    Challenge(Challenge),
    /// A character's level, 1 to 20.
    Level(u32),
}

/// Feet a turn, with 0 for a way in which it cannot move. The default is a walk of 30 feet.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Speeds {
    #[serde_with(skip_apply)]
    pub walk: u32,
    pub burrow: u32,
    pub climb: u32,
    pub fly: u32,
    pub swim: u32,
    /// It stays aloft when it cannot move.
    pub hover: bool,
}

impl Speeds {
    pub const fn walking(walk: u32) -> Self {
        Self {
            walk,
            burrow: 0,
            climb: 0,
            fly: 0,
            swim: 0,
            hover: false,
        }
    }
}

impl Default for Speeds {
    fn default() -> Self {
        Self::walking(30)
    }
}

/// A resistance, immunity or vulnerability to one type of damage.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defence {
    #[serde_with(skip_apply)]
    pub against: DamageType,
    #[serde_with(skip_apply)]
    pub response: Response,
    /// "From nonmagical attacks": it fails against any action whose source is magical.
    pub only_mundane: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Resistant,
    Immune,
    Vulnerable,
}

/// Its reaction to an enemy's spell of level 1 or more.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counterspell {
    pub cost: Option<Cost>,
    #[serde_with(skip_apply)]
    pub contest: Contest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    /// 2014: certain up to level 3, and past that a check with this bonus against 10 + the level.
    Check(i32),
    /// 2024: the caster makes a Constitution save against this DC, and keeps the slot if it fails.
    Save(i32),
}

/// A hydra's. Its routine makes one attack for each, and it dies with the last. Two grow for each
/// one lost, at the end of its turn, unless it has been burnt since its last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heads {
    pub count: u32,
    /// This much damage in one turn kills a head.
    pub severed_by: i32,
    /// The hit points regained for each head that grows.
    pub healing: i32,
}

/// So much damage in one turn from a creature inside it forces a Constitution save to keep all down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Regurgitation {
    pub damage: i32,
    pub dc: i32,
}

/// A pool of uses: one level of spell slots, ki, rages, a breath weapon. Actions may share one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    pub name: String,
    pub uses: u32,
    pub refill: Refill,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refill {
    /// At the start of its turn, on a d6 of at least this. `Recharge(1)` is "once a turn".
    Recharge(u32),
    ShortRest,
    LongRest,
}

/// Something that works without being chosen as an action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(
    clippy::large_enum_variant,
    reason = "a block has a handful, and no fight copies them"
)]
pub enum Trait {
    /// Advantage on melee attacks while an ally can act.
    PackTactics,
    /// Advantage on its melee attacks, and on all attacks against it.
    Reckless,
    /// Advantage on melee attacks against the hurt.
    BloodFrenzy,
    /// Attacks against it have disadvantage, and its own have advantage.
    Invisible,
    /// Its enemies avert their eyes, and so fight as if it were invisible.
    Gaze,
    /// Attacks against it have disadvantage.
    Elusive,
    /// A critical hit on it is an ordinary one.
    NoCriticalHits,
    /// Advantage on saves against spells and other magical effects.
    MagicResistance,
    /// Turns this many failed saves a day into successes.
    LegendaryResistance(u32),
    /// A Dexterity save for half damage gives none on a success, and half on a failure.
    Evasion,
    /// Its reaction halves the damage of one hit a round.
    UncannyDodge,
    /// Its reaction adds to its AC when that turns a hit into a miss: Parry, or Shield.
    Parry {
        name: String,
        bonus: i32,
        cost: Option<Cost>,
        /// It works against ranged attacks too.
        #[serde(default, skip_serializing_if = "is_default")]
        at_range: bool,
        /// The bonus stays until the start of its next turn.
        #[serde(default, skip_serializing_if = "is_default")]
        lasts: bool,
    },
    Regeneration {
        hit_points: i32,
        /// Damage of these types stops it for a turn.
        stopped_by: Vec<DamageType>,
        /// Like a troll, it dies only if it starts its turn at 0 and cannot regenerate.
        from_zero: bool,
    },
    /// Stays at 1 hit point on a Constitution save of 5 + the damage, unless radiant or critical.
    UndeadFortitude,
    /// Once between rests, stays at 1 hit point if the blow dealt at most this much.
    Relentless(i32),
    /// Whoever hits it in melee takes this.
    Retaliation {
        name: String,
        damage: Damage,
    },
    OnHit(OnHit),
}

/// An extra that follows a weapon hit: Sneak Attack, Divine Smite, Stunning Strike.
///
/// Of several with the same name (Smite from each level of slot), one applies to a hit.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnHit {
    #[serde_with(skip_apply)]
    pub name: String,
    /// Its dice double on a critical hit.
    pub harm: Harm,
    pub save: Option<Save>,
    pub cost: Option<Cost>,
    /// Indexes of the only actions that it follows. If none, it follows any weapon.
    pub attacks: Vec<usize>,
    pub once_per_turn: bool,
    /// Needs advantage, or an ally who can act and no disadvantage.
    pub needs_opening: bool,
    /// Only on a critical hit, and then its dice do not double: Brutal Critical.
    pub needs_critical: bool,
    pub when: Option<Circumstance>,
}

/// A part of the printed stat block that the model does not cover.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeftOut {
    /// The trait, action or spell, such as "Swallow".
    #[serde_with(skip_apply)]
    pub name: String,
    /// What of it is missing, in a few words. Empty when all of it is.
    pub detail: String,
    /// It could move the odds, so it is named beside the answer and not only on the card.
    pub matters: bool,
}
