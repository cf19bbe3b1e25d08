//! What a creature can do on and between its turns.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{Ability, Area, Circumstance, Condition, DamageType, Range, is_default};
use crate::compute::dice::Dice;

/// One thing a creature can do. The engine chooses among them by their expected worth.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde_with(skip_apply)]
    pub name: String,
    pub timing: Timing,
    pub cost: Option<Cost>,
    pub source: Source,
    /// The level at which a spell is cast. 0 for a cantrip, or for anything else.
    pub spell_level: u32,
    /// Its conditions, boon or repeats end when the user's concentration does.
    pub concentration: bool,
    /// Once used, it can be used again at no cost with this timing: `Bonus` for Spiritual Weapon,
    /// `Action` for Call Lightning, `Free` for Spirit Guardians.
    pub repeats: Option<Timing>,
    /// Who may be its target.
    pub requires: Option<Requirement>,
    /// When it can be used. A charge, or a swarm's weaker bite, is an action of its own.
    pub when: Option<Circumstance>,
    pub while_holding: WhileHolding,
    /// In feet, for an attack that can be made in melee.
    pub reach: Option<u32>,
    /// How far away its target, or the point at which it is aimed, may be.
    pub range: Option<Range>,
    pub area: Option<Area>,
    #[serde_with(skip_apply)]
    pub effect: Effect,
}

impl Action {
    /// An ordinary mundane action that costs nothing. Change the rest with `..Action::new(..)`.
    pub fn new(name: impl Into<String>, effect: Effect) -> Self {
        Self {
            name: name.into(),
            timing: Timing::Action,
            cost: None,
            source: Source::Mundane,
            spell_level: 0,
            concentration: false,
            repeats: None,
            requires: None,
            when: None,
            while_holding: WhileHolding::Usable,
            reach: None,
            range: None,
            area: None,
            effect,
        }
    }

    /// Whether an unhurt creature can count on it in any round.
    pub(crate) fn is_usual(&self) -> bool {
        matches!(self.when, None | Some(Circumstance::NotBloodied))
    }
}

/// What becomes of an action while a target is still in its grip.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WhileHolding {
    #[default]
    Usable,
    /// A crocodile cannot bite another.
    SameTargetOnly,
    /// An attached stirge does not attack.
    Unusable,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Action,
    Bonus,
    /// Takes no action, once on each of its turns: an aura, a gaze, Action Surge.
    Free,
    /// After another creature's turn, for this many legendary actions.
    Legendary(u32),
    /// As it dies: Death Burst.
    Death,
    /// Only as a step of a routine.
    Step,
    /// Its reaction, aimed at whoever provoked it.
    Reaction(Trigger),
    /// As `Reaction`, but it needs none: a poisonous hide.
    Whenever(Trigger),
}

impl Timing {
    pub fn trigger(self) -> Option<Trigger> {
        match self {
            Self::Reaction(trigger) | Self::Whenever(trigger) => Some(trigger),
            _ => None,
        }
    }
}

/// Something that an enemy does to a creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Any attack, once it has hit or missed.
    Attack,
    Hit,
    MeleeHit,
    /// A melee hit, if it is that enemy's first hit on it this turn.
    FirstMeleeHit,
    MeleeMiss,
    /// A hit, or damage from a save or an area.
    Damage,
}

impl Trigger {
    /// What follows "when it is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attacked",
            Self::Hit => "hit",
            Self::MeleeHit => "hit in melee",
            Self::FirstMeleeHit => "first hit in melee on a turn",
            Self::MeleeMiss => "missed in melee",
            Self::Damage => "damaged",
        }
    }
}

/// So many uses of one of the block's resources.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cost {
    /// An index into [`StatBlock::resources`](super::StatBlock::resources).
    pub resource: usize,
    pub uses: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Mundane,
    /// Passes defences against nonmagical attacks.
    MagicWeapon,
    /// A magical effect that is no spell. Magic Resistance applies.
    Magic,
    /// As `Magic`. On a turn with a bonus-action spell, any other must be one that costs nothing.
    Spell,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Requirement {
    /// The target has this condition: a bite on the grappled, a stomp on the prone.
    Has(Condition),
    /// It has one or more of these.
    HasAny(Vec<Condition>),
    /// The target has at most this many hit points left: Power Word Kill.
    HitPointsAtMost(i32),
    /// The target is of this [`kind`](super::StatBlock::kind), or of none: Hold Person.
    Kind(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// Several other actions in order: Multiattack, Extra Attack, Flurry of Blows, Action Surge,
    /// the rays of a spell, or a legendary "makes a tail attack". "Or" between whole routines is
    /// two actions.
    Routine(Vec<Step>),
    Attack(Attack),
    /// Each target saves. Damage is rolled once for all.
    Save {
        targets: Targets,
        save: Save,
    },
    /// Needs no roll: Magic Missile, a damaging aura.
    Automatic {
        targets: Targets,
        harm: Harm,
    },
    Heal(Heal),
    Boon(Boon),
}

/// Part of a routine: `count` times, the best of `options` that can be used and paid for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub count: u32,
    /// Indexes into the block's actions, none of which may itself be a routine.
    pub options: Vec<usize>,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    #[serde_with(skip_apply)]
    pub bonus: i32,
    pub reach: Reach,
    pub hit: Harm,
    /// A save that a hit forces as well.
    pub rider: Option<Save>,
    pub advantage_when: Option<Circumstance>,
    /// When every hit is critical.
    pub critical_when: Option<Circumstance>,
}

/// "Melee or ranged" is `Melee`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    Melee,
    Ranged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Targets {
    /// Up to this many chosen enemies.
    Chosen(u32),
    /// An area that usually catches this many, unless the fight's rules state another number.
    Area(u32),
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    #[serde_with(skip_apply)]
    pub ability: Ability,
    #[serde_with(skip_apply)]
    pub dc: i32,
    pub failure: Harm,
    pub success: Success,
}

/// What a successful save leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Success {
    #[default]
    Nothing,
    HalfDamage,
    /// The save is only against what comes with the damage.
    FullDamage,
    /// Nothing, and the target is safe from this action for the rest of the fight, as it also is
    /// once the effect ends: Frightful Presence.
    Immunity,
}

impl Success {
    /// How much of the damage is left.
    pub fn share(self) -> f64 {
        match self {
            Self::Nothing | Self::Immunity => 0.0,
            Self::HalfDamage => 0.5,
            Self::FullDamage => 1.0,
        }
    }
}

/// What befalls a target.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    pub damage: Vec<Damage>,
    pub afflictions: Vec<Affliction>,
    /// These follow too if its save failed by 5 or more.
    pub on_bad_failure: Vec<Affliction>,
    /// The target's maximum hit points fall by the last part of the damage: Life Drain.
    pub drains: bool,
    /// The user regains this much of the last part of the damage: a vampire's bite.
    pub feeds: Option<Share>,
    /// The target loses a die of this many sides from its Strength, and dies at none.
    pub saps_strength: Option<u32>,
    pub finish: Option<Finish>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Share {
    Half,
    Whole,
}

/// An end that takes no account of hit points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    DropsToZero,
    Dies,
    /// It dies if this damage leaves it at 0: Disintegrate.
    DiesAtZero,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    #[serde_with(skip_apply)]
    pub dice: Dice,
    /// With none, damage added to a hit is of the hit's type, and nothing resists any other.
    pub kind: Option<DamageType>,
}

/// A condition and how it ends. Those of one [`Harm`] that end alike end together, on one roll.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affliction {
    #[serde_with(skip_apply)]
    pub condition: Condition,
    #[serde_with(skip_apply)]
    pub ends: Ending,
    /// Taken at the start of each of the target's turns.
    pub damage_per_turn: Option<Damage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Ending {
    /// It outlasts the fight. Prone always ends when the target stands.
    Never,
    /// After this many of the target's turns. "Until the end of either's next turn" is 1.
    Turns(u32),
    /// The target saves at the end of each of its turns.
    Save { ability: Ability, dc: i32 },
    /// As `Save`, but its damage comes with each failure, and not at the start of each turn.
    SaveOrSuffer { ability: Ability, dc: i32 },
    /// One more save at the end of its next turn: free on a success, and on a failure it has
    /// `becomes`: sleep until it is hurt, paralysis until it saves, or stone for good.
    SaveOrWorsen {
        ability: Ability,
        dc: i32,
        becomes: Condition,
    },
    /// A hold, which ends when the holder drops or the target passes a check against this DC.
    Escape(i32),
    /// When the target takes damage.
    Damage,
    /// When the target spends an action on it, as on putting out a fire.
    Action,
    /// When whatever swallowed the target drops or regurgitates.
    Swallowed,
}

/// Used on allies who are down or badly hurt.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heal {
    #[serde_with(skip_apply)]
    pub amount: Healing,
    pub who: Allies,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Healing {
    Roll(Dice),
    /// A hit point for each use left in the action's resource, as many as needed: Lay on Hands.
    FromPool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allies {
    #[default]
    Itself,
    /// Up to this many, which may include itself.
    UpTo(u32),
}

/// Help that lasts the fight, unless its giver drops or loses concentration: Rage, Bless, Hunter's
/// Mark, Shield of Faith.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boon {
    pub who: Allies,
    /// The sides of a die added to attack rolls and saves.
    pub bonus_die: Option<u32>,
    pub armour_class: i32,
    /// Added to each hit.
    pub damage: Option<Damage>,
    pub resistances: Vec<DamageType>,
    /// Advantage on its attacks.
    pub advantage: bool,
    /// Attacks against it have disadvantage.
    pub elusive: bool,
    pub temporary_hit_points: i32,
    /// It lasts only until the start of its bearer's next turn.
    pub brief: bool,
}
