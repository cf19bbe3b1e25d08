//! The special abilities of old-school monsters: their names, and what each one does.

mod list;

pub use list::{SpecialError, Specials, entries, read_parameter, split_entry, written};

/// The furthest from zero that an ability's parameter may be.
pub const MAX_PARAMETER: i32 = 100;

/// Each row is a name, any usual number in brackets, and what the ability does, with `#` for its
/// number. An ability that can do without a number has a second wording for when it has one.
macro_rules! specials {
    ($($name:ident $(($usual:literal))?: $wording:literal $(| $numbered:literal)?,)*) => {
        /// An ability that has a rule in a fight. In the explanations, # is its parameter.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Special {
            $(#[doc = $wording] $name,)*
        }

        impl Special {
            /// Every ability. Opening abilities, breaths and holds come in their order of preference.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name as a database spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// What it takes when written without a number, where 0 would make it do nothing.
            pub fn usual_parameter(self) -> i32 {
                match self {
                    $($(Self::$name => $usual,)?)*
                    _ => 0,
                }
            }

            fn wording(self, parameter: i32) -> &'static str {
                match self {
                    $($(Self::$name if parameter != 0 => $numbered,)? Self::$name => $wording,)*
                }
            }
        }
    };
}

specials! {
    // Before the fight.
    SummonVermin: "Brings 3d6 wolves to the fight.",
    SummonTrees: "Brings two animated trees to the fight.",
    Shrieking: "Half the time, its noise draws one random monster from its list.",

    // In the opening.
    Fear(2): "On sight, foes up to level # flee unless they save against spells.",
    RockHurling: "Opens with a thrown boulder for 2d6.",
    TailSpikes: "Opens with a volley of six spikes for 1d6 each.",
    Charm: "Opens by charming one foe, who may save against spells."
        | "Opens by charming one foe, who may save against spells at ±#.",
    Whirlwind(1): "Opens by sweeping away first-level foes in a strip # wide, unless they save.",
    WallOfFire: "Opens by burning every foe for 1d6; a save halves it.",
    ConeOfCold: "Opens by freezing up to ten foes for 8d6; a save halves it.",
    AcidSpit: "Opens with one spitting attack for 2d6.",
    Confusion: "Opens by confusing one foe, who may save. Attackers look away, at -4."
        | "Opens by confusing one foe, who may save at ±#. Attackers look away, at -4.",
    PetrifyingGaze: "Opens by turning every foe who fails a save to stone. Attackers look away, at -4.",
    MindBlast: "Opens by blasting the minds of up to ten foes; only Intelligence protects them.",
    SappingStrands: "Opens with six strands; each hit can halve its victim's Strength.",
    Stench: "Foes who fail one save are sickened, at -2 to hit for the whole fight.",
    ManyEyeFunctions: "Fires 1d4 eye rays every turn, and shuts down one spell-caster.",
    Hypnosis: "Opens by entrancing one foe, who may save. Attackers look away, at -4."
        | "Opens by entrancing one foe, who may save at ±#. Attackers look away, at -4.",
    CharmPerTen: "One in ten of these creatures opens by trying to charm a foe.",
    PoisonSpit: "Opens by spitting at one foe, who must save or die.",
    DeathGaze: "Opens by killing every foe who fails a save against death.",
    DropAttack: "Opens with one extra attack, dropping from above.",

    // On its own turn.
    Regeneration(3): "Heals # of its hit points each turn while it stands.",
    Droning: "One turn in three, lulls a foe to sleep instead of attacking; high levels resist.",
    SlowAttacking: "Misses half its turns.",
    FireBreath: "Three breaths of fire, for its full hit points; a save halves it."
        | "Three breaths of fire, for #d6; a save halves it.",
    ColdBreath: "Three breaths of cold, for its full hit points; a save halves it.",
    VoltBreath: "Three breaths of lightning, for its full hit points; a save halves it."
        | "Three breaths of lightning, for #d6; a save halves it.",
    AcidBreath: "Three breaths of acid, for its full hit points; a save halves it."
        | "Three breaths of acid, for #d6; a save halves it.",
    PoisonBreath: "Three breaths of gas, for its full hit points; a save halves it."
        | "Three breaths of gas, each of which kills one foe who fails a save.",
    PetrifyingBreath: "Three breaths that turn up to ten foes to stone unless they save.",
    SteamBreath: "Three scalding breaths, for its full hit points; a save halves it."
        | "Three scalding breaths, for #d6; a save halves it.",

    // When it hits.
    Poison: "Its last attack kills unless the victim saves."
        | "Its last attack kills unless the victim saves, at ±#.",
    Paralysis: "Any hit paralyses unless the victim saves.",
    Petrification: "Any hit turns the victim to stone unless it saves.",
    Stunning: "Any hit stuns for the rest of the fight unless the victim saves.",
    FleshEating: "Any hit dissolves the victim unless it saves against death.",
    CharmTouch: "Any hit charms unless the victim saves."
        | "Any hit charms unless the victim saves, at ±#.",
    DeathTouch: "Every attack but its last kills unless the victim saves.",
    FearTouch: "Every attack but its last puts the victim to flight unless it saves.",
    EnergyDrain(1): "Any hit takes # of the victim’s levels unless it saves.",
    StrengthDrain: "Any hit takes a point of Strength, with no save.",
    Immolation: "Its last attack often drags the victim into flames for 3d6.",
    BloodDrain(4): "Latches on with a hit, then drains 1d# each turn.",
    Constriction: "Coils on with a hit, then crushes each turn without rolling to hit.",
    BrainConsumption: "With Constriction: kills the held victim one turn in three instead of crushing.",
    Rending: "Seizes on an attack total of 25, then deals all its attacks' damage each turn.",
    Smothering: "Enfolds on an attack total of 25, then deals 1d6 and kills one turn in four.",
    Swallowing: "Gulps the victim down on an attack total of 25, for 1d6 a turn.",
    WoodEating: "Its hits can destroy a wooden shield.",
    MetalEating: "Its hits can destroy metal armour and weapons, as can striking it.",

    // When it is attacked.
    MagicToHit(1): "Only weapons of +# or better harm it.",
    SilverToHit: "Only silver or magic weapons harm it.",
    ChopImmunity: "Blades do nothing to it, so fighters must use torches.",
    ChopResistance: "Takes half damage from weapons."
        | "Takes half damage from weapons, except those of +# or better.",
    Phasing: "Half the attacks on it pass through, and half of its own are at +2.",
    SporeCloud: "Half the blows on it release spores: the attacker saves or dies.",
    Exploding(2): "Each blow on it blasts the attacker for #d6; a save halves it.",
    Invisibility: "Attacks on it are at -4.",
    Displacement: "Attacks on it are at -2, and it saves at +2.",
    ProtectionFromEvil: "Attacks on it are at -1, and it saves at +1.",
    DodgeGiants: "Ogres and giants attack it at -4.",

    // Altered statistics.
    HitBonus(2): "Its attack rolls are at ±#.",
    Berserking: "Adds 2 to its attack rolls.",
    Blinking: "One attack in three comes from behind, at +2.",
    SaveBonus(2): "Its saving throws are at ±#.",
    JointType: "Two creatures sharing one pool of hit points: attacks and saves at half its hit dice.",
    SetAttackBonus(1): "Its attack bonus is ±#, whatever its hit dice.",
    ManyHeads: "Has the most hit points its dice allow, and loses an attack with each head.",
    NPC: "A rolled character, whose title (Veteran, Seer...) replaces its AC, hit dice and attacks.",
    Spells: "Casts the spells that go with its name." | "Casts as a wizard of level #.",

    // Against spell-casters and other monsters only.
    MagicResistance(50): "Shrugs off #% of an 11th-level caster's spells, and more of a weaker one's.",
    MagicImmunity: "Nothing that allows a save affects it.",
    SpellReflection: "Nothing that allows a save affects it; the caster is unharmed.",
    BlankMind: "Has no mind to charm, frighten, confuse or put to sleep.",
    Fearlessness: "Fear of every kind fails against it.",
    Detection: "Sees invisible foes.",
    FireImmunity: "Takes no damage from fire spells or breath.",
    ColdImmunity: "Takes no damage from cold.",
    AcidImmunity: "Takes no damage from acid breath.",
    VoltImmunity: "Takes no damage from lightning.",
    FireResistance: "Takes half damage from fire spells or breath, and none if it saves.",
    ColdResistance: "Takes half damage from cold, and none if it saves.",
    AcidResistance: "Takes half damage from acid breath, and none if it saves.",
    VoltResistance: "Takes half damage from lightning, and none if it saves.",
    FireVulnerability: "Takes half as much again from fire spells or breath.",
    ColdVulnerability: "Takes half as much again from cold.",
    AcidVulnerability: "Takes half as much again from acid breath.",
    VoltVulnerability: "Takes half as much again from lightning.",
}

/// Abilities that the databases list and that change no fight.
#[rustfmt::skip]
const WITHOUT_EFFECT: &[&str] = &[
    "Alertness", "AlluringSong", "Beguiling", "Bravery", "Camouflage", "Capsizing", "Charge",
    "Cowardice", "Creation", "Darkness", "Deafening", "DimensionDoor", "Disease", "Flight",
    "GasForm", "Grappling", "Heat", "Hopping", "Illusion", "InkCloud", "InsanityGaze", "Jet",
    "KeenEars", "LandWeakness", "Leaping", "Light", "LightSensitivity", "Lycanthropy",
    "MassHypnosis", "MindReading", "Polymorphism", "PolymorphObjects", "Rotting", "Slowing",
    "Spawn", "Splitting", "Stealth", "Swimming", "Telepathy", "Tracking", "Undying",
    "Ventriloquism", "WeatherControl", "WebMove", "Whirlpool",
];

/// Whether an entry such as `Flight (24)` is one of those.
pub fn is_without_effect(entry: &str) -> bool {
    let (name, _) = split_entry(entry);
    WITHOUT_EFFECT.iter().any(|known| same_name(known, name))
}

/// Whether two names differ only in letter case, spaces, hyphens and underscores.
fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let kept = name.bytes().filter(|byte| !b" -_".contains(byte));
        kept.map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl Special {
    /// The ability with this name, whatever its letter case and spacing.
    pub fn named(name: &str) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|special| same_name(special.name(), name))
    }

    /// What it does with this parameter.
    pub fn explanation(self, parameter: i32) -> String {
        let signed = self
            .wording(parameter)
            .replace("±#", &format!("{parameter:+}"));
        signed.replace('#', &parameter.to_string())
    }

    /// Whether a parameter changes what it does.
    pub fn takes_parameter(self) -> bool {
        self.wording(0) != self.wording(1) || self.usual_parameter() != 0
    }

    /// The abilities of which a creature uses only the first that it has, if this is one of them.
    pub fn rivals(self) -> &'static [Self] {
        use Special::*;
        match self {
            _ if (RockHurling..=DropAttack).contains(&self) => {
                &Self::ALL[RockHurling as usize..=DropAttack as usize]
            }
            _ if (FireBreath..=SteamBreath).contains(&self) => {
                &Self::ALL[FireBreath as usize..=SteamBreath as usize]
            }
            BloodDrain | Constriction | Rending | Smothering => {
                &[BloodDrain, Constriction, Rending, Smothering]
            }
            _ => &[],
        }
    }

    /// The name of the creature that this ability calls to the fight, if it is always the same.
    pub fn summons(self) -> Option<&'static str> {
        match self {
            Self::SummonVermin => Some("Wolf"),
            Self::SummonTrees => Some("Animated Tree"),
            _ => None,
        }
    }

    /// Whether the parameter is added to a victim's save, and so may be negative.
    pub fn modifies_save(self) -> bool {
        use Special::{Charm, CharmTouch, Confusion, Hypnosis, Poison};
        matches!(self, Poison | Charm | CharmTouch | Confusion | Hypnosis)
    }

    /// Whether it only ever matters against spell-casters or other monsters.
    pub fn is_idle_against_fighters(self) -> bool {
        self >= Self::MagicResistance || matches!(self, Self::SaveBonus | Self::DodgeGiants)
    }

    fn allows_negative(self) -> bool {
        self.modifies_save()
            || matches!(
                self,
                Self::HitBonus | Self::SaveBonus | Self::SetAttackBonus
            )
    }
}
