//! A kind of creature, with everything worked out that can be before the first fight.

use super::creature::{Blow, Flags};
use crate::compute::dice::Dice;
use crate::compute::ehd::character::{Career, Class, Material, Outfit, Weapon, titled};
use crate::compute::ehd::monster::{HitDice, HitPoints, Kind, Monster, Routine};
use crate::compute::ehd::rules::Rules;
use crate::compute::ehd::special::Special::{self, *};
use crate::compute::ehd::spell::{Learning, Spell, SpellSet};

const AGES: [&str; 6] = [
    "very young ",
    "young ",
    "sub-adult ",
    "adult ",
    "old ",
    "very old ",
];

/// Where a monster's hit points come from.
#[derive(Debug, Clone, Copy)]
pub(super) enum Vitality {
    Rolled(HitPoints),
    Fixed(i32),
    /// Hit dice times an age, which is rolled when the name does not give it.
    Dragon(Option<i32>),
}

#[derive(Debug, Clone)]
pub(super) struct Build {
    pub vitality: Vitality,
    pub armour_class: i32,
    pub melee_bonus: i32,
}

#[derive(Debug, Clone)]
pub(super) enum Body {
    Character(Career),
    Monster(Build),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Conjured {
    Elemental,
    Phantasm,
}

#[derive(Debug, Clone)]
pub(super) struct Profile {
    pub name: String,
    pub body: Body,
    pub level: i32,
    pub flags: Flags,
    abilities: u128,
    parameters: [i8; Special::ALL.len()],
    pub attacks: u16,
    /// The damage of every attack, unless they differ or have too many dice.
    pub blow: Option<Blow>,
    pub routine: Vec<Dice>,
    pub normal_damage: Dice,
    pub hit_bonus: i32,
    /// What an opening attack adds to the melee attack bonus.
    pub opening_bonus: i32,
    /// What attackers subtract, besides its armour.
    pub evasion: i32,
    pub save_bonus: i32,
    pub ward: i16,
    pub movement: u32,
    pub hit_die: u32,
    pub opening: Option<Special>,
    pub breath: Option<Special>,
    pub on_hit: Vec<Special>,
    pub learning: Option<Learning>,
    /// The spells that could affect it, hit dice aside.
    pub open_to: SpellSet,
    pub conjured: Option<Conjured>,
    pub has_mind: bool,
    pub is_living: bool,
    pub is_humanoid: bool,
    pub is_caster: bool,
    /// It can do nothing but stand there until any fighter has cut it down.
    pub is_helpless: bool,
}

impl Profile {
    pub fn character(class: Class, level: i32, rules: &Rules) -> Self {
        let name = if class == Class::Wizard {
            "Wizard"
        } else {
            "Fighter"
        };
        let block = Monster::new(name, 0, HitDice::whole(1), Routine::default());
        let career = Career::new(class, level, Outfit::Benchmark, rules);
        let learning = (class == Class::Wizard).then_some(Learning::Wizard(level));
        Self::new(&block, Some(career), learning, rules)
    }

    pub fn monster(monster: &Monster, rules: &Rules) -> Self {
        let career =
            titled(monster).map(|(class, level)| Career::new(class, level, Outfit::Npc, rules));
        Self::new(monster, career, Learning::of(monster), rules)
    }

    pub fn conjured(conjured: Conjured, rules: &Rules) -> Self {
        let (name, armour_class, hit_dice, hit_points, damage) = match conjured {
            Conjured::Elemental => ("Conjured elemental", 2, 16, 56, 3),
            Conjured::Phantasm => ("Phantasm", 9, 1, 1, 1),
        };
        let routine = Routine::uniform(1, Dice::new(damage, 6, 0));
        let mut block = Monster::new(name, armour_class, HitDice::whole(hit_dice), routine);
        match conjured {
            Conjured::Elemental => block.specials.modelled.push((MagicToHit, 2)),
            // Like the undead, it has neither mind nor life.
            Conjured::Phantasm => block.kind = Kind::Undead,
        }
        let mut profile = Self::monster(&block, rules);
        if let Body::Monster(build) = &mut profile.body {
            build.vitality = Vitality::Fixed(hit_points);
        }
        profile.conjured = Some(conjured);
        profile.open_to = profile.spells_that_work(block.kind);
        profile
    }

    fn new(
        monster: &Monster,
        career: Option<Career>,
        learning: Option<Learning>,
        rules: &Rules,
    ) -> Self {
        let (mut abilities, mut parameters) = (0, [0; Special::ALL.len()]);
        for &(special, parameter) in &monster.specials.modelled {
            abilities |= 1 << special as u32;
            parameters[special as usize] = parameter as i8;
        }
        let has = |special| monster.specials.has(special);
        let number = |special| i32::from(parameters[special as usize]);
        let bonus = |special, bonus: i32| i32::from(has(special)) * bonus;
        // The abilities of one sort are listed together, in their order of preference.
        let among = |first: Special, last: Special| {
            let range = &Special::ALL[first as usize..=last as usize];
            range.iter().copied().filter(move |&special| has(special))
        };

        let name = monster.name.to_lowercase();
        let level = career.map_or(monster.hit_dice.count as i32, |career| career.level);
        let listed_bonus = monster.attack_bonus.unwrap_or(level);
        let melee_bonus = match monster.specials.parameter(SetAttackBonus) {
            Some(bonus) => bonus,
            None if has(JointType) => listed_bonus / 2,
            None => listed_bonus,
        };
        let build = || Build {
            vitality: vitality(monster, &name),
            armour_class: monster.armour_class,
            melee_bonus,
        };
        let normal_damage = monster.routine.normal_damage();
        let uniform = monster.routine.each().all(|dice| *dice == normal_damage);
        let is_living = monster.kind != Kind::Undead && !name.ends_with("golem");
        let has_gaze = has(PetrifyingGaze) || has(Confusion) || has(Hypnosis);
        let on_hit = among(Poison, MetalEating).chain(among(SappingStrands, SappingStrands));

        let mut profile = Self {
            name: monster.name.clone(),
            body: career.map_or_else(|| Body::Monster(build()), Body::Character),
            level,
            flags: Flags::empty(),
            abilities,
            parameters,
            attacks: career.map_or(monster.routine.count() as u16, |_| 1),
            blow: match career {
                Some(_) => Some(Blow::default()),
                None => Blow::of(&normal_damage).filter(|_| uniform),
            },
            routine: monster.routine.each().cloned().collect(),
            normal_damage,
            hit_bonus: number(HitBonus) + bonus(Berserking, 2),
            opening_bonus: career.map_or(listed_bonus - melee_bonus, |_| 0),
            evasion: 4 * i32::from(has_gaze)
                + bonus(Displacement, 2)
                + bonus(ProtectionFromEvil, 1),
            save_bonus: number(SaveBonus) + bonus(Displacement, 2) + bonus(ProtectionFromEvil, 1)
                - bonus(JointType, level / 2),
            ward: number(MagicToHit) as i16,
            movement: monster.movement,
            hit_die: monster.hit_die,
            opening: among(RockHurling, DropAttack).next(),
            breath: among(FireBreath, SteamBreath).next(),
            on_hit: on_hit.collect(),
            learning,
            open_to: SpellSet::NONE,
            conjured: None,
            has_mind: is_living && monster.kind != Kind::Slime && !has(BlankMind),
            is_living,
            is_humanoid: monster.kind == Kind::Humanoid,
            is_caster: learning.is_some() || has(Spells),
            is_helpless: career.is_none() && is_helpless(monster),
        };
        profile.open_to = profile.spells_that_work(monster.kind);
        profile.flags = profile.marks(rules);
        profile
    }

    fn marks(&self, rules: &Rules) -> Flags {
        let active = self.has_any(&[Regeneration, Droning, SlowAttacking, ManyEyeFunctions])
            || self.breath.is_some()
            || self.blow.is_none()
            || rules.sweep && self.class() == Some(Class::Fighter);
        let offensive = !self.on_hit.is_empty() || self.has_any(&[Blinking, Phasing]);
        let defensive = self.has_any(&[
            SilverToHit,
            ChopImmunity,
            ChopResistance,
            Phasing,
            SporeCloud,
            Exploding,
            Invisibility,
            DodgeGiants,
            MetalEating,
            ManyHeads,
        ]);
        let opens = self.opening.is_some() || self.learning.is_some() || self.has(Fear);
        let mut flags = Flags::empty();
        flags.set(Flags::ACTIVE, active);
        flags.set(Flags::CASTING, self.learning.is_some());
        flags.set(Flags::OFFENSIVE, offensive);
        flags.set(Flags::DEFENSIVE, defensive);
        flags.set(Flags::OPENING, opens);
        flags.set(
            Flags::WARDED,
            self.has_any(&[MagicToHit, SilverToHit, ChopImmunity]),
        );
        flags
    }

    fn spells_that_work(&self, kind: Kind) -> SpellSet {
        let is_person =
            self.class().is_some() || kind == Kind::Man || self.is_humanoid && self.level == 1;
        SpellSet::of(Spell::ALL.iter().copied().filter(|spell| match spell {
            Spell::PhantasmalForce | Spell::ConjureElemental => true,
            _ if self.is_spellproof() => false,
            Spell::CharmPerson | Spell::HoldPerson => is_person && self.has_mind,
            Spell::Sleep
            | Spell::Suggestion
            | Spell::CharmMonster
            | Spell::Confusion
            | Spell::HoldMonster => self.has_mind,
            Spell::Fear => self.can_fear(),
            Spell::Feeblemind => self.has_mind && self.is_caster,
            Spell::PolymorphOther | Spell::Cloudkill | Spell::Death => self.is_living,
            Spell::DispelMagic => self.conjured.is_some(),
            Spell::Fireball => !self.has(FireImmunity),
            Spell::LightningBolt => !self.has(VoltImmunity),
            Spell::IceStorm => !self.has(ColdImmunity),
            Spell::MagicMissile | Spell::Darkness | Spell::Web | Spell::Disintegrate => true,
        }))
    }

    #[inline]
    pub fn has(&self, special: Special) -> bool {
        self.abilities >> special as u32 & 1 == 1
    }

    #[inline]
    pub fn has_any(&self, specials: &[Special]) -> bool {
        self.abilities & mask(specials) != 0
    }

    #[inline]
    pub fn number(&self, special: Special) -> i32 {
        self.parameters[special as usize].into()
    }

    #[inline]
    pub fn class(&self) -> Option<Class> {
        match &self.body {
            Body::Character(career) => Some(career.class),
            Body::Monster(_) => None,
        }
    }

    #[inline]
    pub fn is_spellproof(&self) -> bool {
        self.has_any(&[MagicImmunity, SpellReflection])
    }

    pub fn can_fear(&self) -> bool {
        self.has_mind && !self.has(Fearlessness)
    }

    /// Whether an attacker can harm it, with a weapon or with none.
    #[inline]
    pub fn yields_to(&self, attacker: &Self, magic_level: i16, weapon: Option<Weapon>) -> bool {
        let is = |material| weapon.is_some_and(|weapon| weapon.material == material);
        let silvered = magic_level >= 1 || is(Material::Silver) || attacker.has(SilverToHit);
        magic_level >= self.ward
            && (!self.has(SilverToHit) || silvered)
            && (!self.has(ChopImmunity) || is(Material::Flame) && !self.has(FireImmunity))
    }
}

#[inline]
fn mask(specials: &[Special]) -> u128 {
    specials
        .iter()
        .fold(0, |mask, &special| mask | 1 << special as u32)
}

fn vitality(monster: &Monster, lower_case_name: &str) -> Vitality {
    let name = lower_case_name;
    if monster.has_age() {
        let age = AGES.iter().position(|age| name.starts_with(age));
        Vitality::Dragon(age.map(|index| index as i32 + 1))
    } else if monster.specials.has(ManyHeads) {
        Vitality::Fixed(monster.hit_points().max())
    } else {
        Vitality::Rolled(monster.hit_points())
    }
}

fn is_helpless(monster: &Monster) -> bool {
    let harmless = |dice: &Dice| dice.pools().is_empty() && dice.bonus() <= 0;
    let passive = |&(special, _): &(Special, i32)| {
        (Invisibility..=SetAttackBonus).contains(&special)
            || matches!(special, ChopResistance | Phasing)
            || special >= MagicResistance
    };
    monster.routine.each().all(harmless) && monster.specials.modelled.iter().all(passive)
}
