//! What a phrase can be. The phrase files name these by their paths, such as `harm.damage`.

use serde::Deserialize;

use super::super::Aside;
use crate::compute::fight::{Circumstance, Condition, Shape, Trigger};

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident { $($variants:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variants)* }
    )*};
}

kinds! {
    Kind {
        And,
        Or,
        /// A comma, a colon or a bracket.
        Pause,
        /// Words that only describe.
        Colour,
        /// Left-over words of these classes.
        Hedge,
        Frame,
        If,
        Unknown,
        /// It says what is simulated anyway.
        Given,
        Aside(Aside),
        Who(Who),
        Aim(Aim),
        Attack,
        /// The attack bonus with Shillelagh, which costs only a bonus action.
        Enchanted,
        Save(Call),
        Branch(Branch),
        Premise(Premise),
        Occasion(Occasion),
        /// "At the start of each of its turns".
        EachTurn,
        AsAction,
        BonusAction,
        NoAction,
        Harm(Harm),
        End(End),
        Grip(Grip),
        Help(Help),
        Passive(Passive),
        Routine(Routine),
        Limit(Limit),
        Casting(Casting),
        /// "One of the following".
        Choices,
    }

    Who {
        Itself,
        It,
        Target,
        One,
        Several,
        Each,
        Ally,
    }

    Aim {
        Reach,
        Range,
        Within,
        Area(Shape),
        /// The target must have one of some conditions.
        Needs,
        NeedsAtMost,
    }

    /// How a sentence calls for a save.
    Call {
        /// What follows depends on it.
        Ahead,
        /// What came before does too: "unless it succeeds on".
        Behind,
    }

    /// The outcome of a roll.
    Branch {
        /// No roll is needed.
        Regardless,
        Hit,
        Miss,
        Failure,
        BadFailure,
        SecondFailure,
        Success,
    }

    Premise {
        /// True of a Medium, living humanoid in an ordinary fight.
        Assumed,
        Aside(Aside),
        When(Circumstance),
        TargetAtMost,
        ItselfAtMost,
        Otherwise,
        /// As long as something else lasts: "while poisoned".
        While,
        /// The damage leaves the target at 0.
        AtZero,
        /// Another form of a shapechanger.
        Form,
        Enchanted,
        Unknown,
    }

    /// What sets off the sentences that follow, apart from the rest of the feature.
    Occasion {
        Dies,
        /// An enemy starts its turn nearby.
        Aura,
        Provoked(Trigger),
        Hits,
        Critical,
        SecondHit,
        Charge,
        DropsOne,
    }

    Harm {
        Damage,
        Half,
        Conditions,
        /// An effect that the rules give no name.
        Like(Condition),
        /// A state that does nothing in itself, but on which others may hang.
        Marked,
        /// The same, lasting until it is cured.
        Cursed,
        Attached,
        Engulfed,
        Swallowed,
        Burning,
        GrappleInstead,
        Drain,
        Feed,
        Sap,
        Dies,
        DropsToZero,
        /// Exhaustion, whose first level changes no simulated roll.
        Tires,
    }

    /// How something ends.
    End {
        Rounds,
        NextTurn,
        Never,
        Repeat,
        Escape,
        Action,
        Damage,
        Immunity,
    }

    /// Rules about those whom it holds.
    Grip {
        SameTarget,
        Unusable,
        /// It can hold only one.
        One,
        Advantage,
        Regurgitate,
    }

    Help {
        Regain,
        FromPool,
        Temporary,
        Advantage,
        Elusive,
        Invisible,
        ArmourClass,
        Parry,
        BonusDie,
        Resistance,
        Immunity,
        Vulnerability,
        Growth,
        SureCritical,
    }

    Passive {
        PackTactics,
        Reckless,
        MagicResistance,
        LegendaryResistance,
        Evasion,
        UncannyDodge,
        UndeadFortitude,
        Relentless,
        NoCriticalHits,
        Gaze,
        MagicWeapons,
        Steadfast,
        Absorbs,
        RegenerationStops,
        RegeneratesFromZero,
        Heads,
        HeadsDie,
        HeadsGrow,
        LegendaryActions,
        Pool,
        /// The block's numbers already hold it.
        Included,
    }

    Routine {
        Attacks,
        /// One for each head.
        Heads,
        Uses,
        Casts,
        Replace,
        OneMustBe,
        AtMostOne,
        /// The options of the attacks just counted.
        Using,
        /// "Each dart hits": how many automatic strikes there are.
        Darts,
    }

    Limit {
        Recharge,
        /// So many between rests.
        Uses,
        EachTurn,
        LegendaryCost,
        /// So many from a pool that another feature sets up.
        Costs,
        SpellLevel,
        Concentration,
        When(Circumstance),
        ItselfAtMost,
    }

    Casting {
        Dc,
        Attack,
        Ability,
        Level,
        /// Some spells need no slot.
        Free,
    }

    /// A heading in a list of spells.
    Heading {
        AtWill,
        Uses,
        Level,
    }

    /// What a feature's name says by itself.
    Title {
        Multiattack,
        Lair,
        Aside(Aside),
        Passive(Passive),
    }
}

impl Kind {
    pub fn is_joint(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Pause)
    }

    pub fn is_roll(self) -> bool {
        matches!(self, Self::Attack | Self::Save(_))
    }

    /// Whether it changes a fight, so that it is unread unless something simulates it.
    pub fn is_effect(self) -> bool {
        self.is_roll()
            || matches!(
                self,
                Self::Unknown
                    | Self::Enchanted
                    | Self::Harm(_)
                    | Self::Grip(_)
                    | Self::Help(_)
                    | Self::Passive(_)
                    | Self::Routine(_)
            )
    }

    /// Whether it separates one clause from the next.
    pub fn is_boundary(self) -> bool {
        self.is_joint() || matches!(self, Self::Branch(_) | Self::Premise(_) | Self::Occasion(_))
    }
}
