//! The rules' fixed vocabularies.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An enum whose variants each have a lower-case name.
macro_rules! vocabulary {
    ($(#[$doc:meta])* $kind:ident { $($(#[$note:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $kind {
            $($(#[$note])* #[serde(rename = $name)] $variant,)*
        }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

vocabulary! {
    /// In the printed order, so that `ability as usize` indexes a block's saves.
    Ability {
        Strength "strength",
        Dexterity "dexterity",
        Constitution "constitution",
        Intelligence "intelligence",
        Wisdom "wisdom",
        Charisma "charisma",
    }
}

vocabulary! {
    /// In rising order.
    #[derive(Default)]
    Size {
        Tiny "tiny",
        Small "small",
        #[default]
        Medium "medium",
        Large "large",
        Huge "huge",
        Gargantuan "gargantuan",
    }
}

vocabulary! {
    DamageType {
        Acid "acid",
        Bludgeoning "bludgeoning",
        Cold "cold",
        Fire "fire",
        Force "force",
        Lightning "lightning",
        Necrotic "necrotic",
        Piercing "piercing",
        Poison "poison",
        Psychic "psychic",
        Radiant "radiant",
        Slashing "slashing",
        Thunder "thunder",
    }
}

vocabulary! {
    /// What each does here, where there is no map.
    Condition {
        /// Attacks at disadvantage, and is attacked with advantage.
        Blinded "blinded",
        /// Takes no actions.
        Charmed "charmed",
        /// Attacks at disadvantage.
        Frightened "frightened",
        /// Nothing in itself, but some actions need it.
        Grappled "grappled",
        /// Takes no actions.
        Incapacitated "incapacitated",
        /// Not in the rules: is attacked with advantage.
        Outlined "outlined",
        /// As stunned, and melee hits on it are critical.
        Paralysed "paralysed",
        /// Out of the fight.
        Petrified "petrified",
        /// Attacks at disadvantage.
        Poisoned "poisoned",
        /// Attacked with advantage in melee and disadvantage at range, until it stands on its turn.
        Prone "prone",
        /// As blinded, and makes Dexterity saves at disadvantage.
        Restrained "restrained",
        /// Takes no actions, is attacked with advantage, and fails Strength and Dexterity saves.
        Stunned "stunned",
        /// As paralysed.
        Unconscious "unconscious",
        /// Not in the rules: its next attack has disadvantage, if made by the end of its next turn.
        Rattled "rattled",
        /// Not in the rules: makes one attack a turn, and takes no bonus action or reaction.
        Slowed "slowed",
        /// Not in the rules: attacks at disadvantage.
        Weakened "weakened",
        /// Not in the rules: carries damage that goes on by itself, such as burning or bleeding.
        Wounded "wounded",
        /// As by the spell: loses four turns in five, and takes no reaction.
        Confused "confused",
        /// Not in the rules: takes no reaction.
        Reeling "reeling",
        /// Not in the rules: regains no hit points.
        Festering "festering",
    }
}
