//! Actions in the form that the loop wants: dice as tables, conditions as bits.

use super::status::{self, Status};
use super::table::{Roll, Tables};
use super::worth::Prospect;
use crate::compute::fight::{
    Ability, Action, Affliction, Allies, Boon, Circumstance, DamageType, Effect, Ending, Finish,
    Harm, Healing, OnHit, Reach, Requirement, Rules, Save, Share, Source, Step, Success, Targets,
};

#[derive(Debug)]
pub struct Move {
    pub terms: Action,
    pub deed: Deed,
    /// What it promises against each kind of enemy.
    pub prospects: Vec<Prospect>,
    /// Some enemy may be no fit target for it.
    pub choosy: bool,
    /// The conditions that it can bring about.
    pub inflicts: Status,
    /// Its target must have one of these conditions, if there are any.
    pub needs: Status,
    /// What its worth is multiplied by for its cost, so that nothing is spent for a small gain.
    pub thrift: f32,
    /// The most that it could be worth.
    pub ceiling: f32,
}

#[derive(Debug)]
pub enum Deed {
    Routine(Vec<Step>),
    Strike(Strike),
    Blast(Blast),
    Heal { roll: Option<Roll>, who: Allies },
    Boon(Favour),
}

#[derive(Debug)]
pub struct Strike {
    pub bonus: i32,
    pub reach: Reach,
    pub hit: Hurt,
    pub rider: Option<Peril>,
    pub advantage_when: Option<Circumstance>,
    pub critical_when: Option<Circumstance>,
    /// A melee attack that does nothing but damage.
    pub simple: bool,
}

/// Harm to one or more enemies that needs no attack roll.
#[derive(Debug)]
pub struct Blast {
    pub targets: usize,
    pub peril: Peril,
}

/// Harm, and the save against it if there is one.
#[derive(Debug)]
pub struct Peril {
    pub save: Option<(Ability, i32)>,
    pub success: Success,
    pub hurt: Hurt,
}

#[derive(Debug)]
pub struct Hurt {
    pub rolls: Vec<Roll>,
    pub ailments: Vec<Ailment>,
    pub on_bad_failure: Vec<Ailment>,
    pub drains: bool,
    pub feeds: Option<Share>,
    pub saps_strength: Option<u32>,
    pub finish: Option<Finish>,
}

/// Conditions that end together.
#[derive(Debug)]
pub struct Ailment {
    pub conditions: Status,
    pub ends: Ending,
    pub each_turn: Option<Roll>,
}

#[derive(Debug)]
pub struct Favour {
    pub boon: Boon,
    pub damage: Option<Roll>,
    /// What it is worth to one ally for one round.
    pub worth: f32,
}

/// What follows a weapon hit.
#[derive(Debug)]
pub struct Extra {
    pub terms: OnHit,
    pub hurt: Hurt,
    pub rider: Option<Peril>,
}

impl Move {
    pub fn new(action: &Action, rules: &Rules, tables: &mut Tables) -> Self {
        let source = action.source;
        let blast = |targets: &Targets, peril| {
            let count = match *targets {
                Targets::Chosen(count) => count,
                Targets::Area(usual) => rules.area_targets.unwrap_or(usual),
            };
            Deed::Blast(Blast {
                targets: count.max(1) as usize,
                peril,
            })
        };
        let deed = match &action.effect {
            Effect::Routine(steps) => Deed::Routine(steps.clone()),
            Effect::Attack(attack) => {
                let hit = Hurt::new(&attack.hit, source, tables);
                let rider = attack
                    .rider
                    .as_ref()
                    .map(|save| Peril::new(save, source, tables));
                Deed::Strike(Strike {
                    bonus: attack.bonus,
                    reach: attack.reach,
                    advantage_when: attack.advantage_when,
                    critical_when: attack.critical_when,
                    simple: attack.reach == Reach::Melee
                        && attack.advantage_when.or(attack.critical_when).is_none()
                        && rider.is_none()
                        && hit.is_only_damage(),
                    hit,
                    rider,
                })
            }
            Effect::Save { targets, save } => blast(targets, Peril::new(save, source, tables)),
            Effect::Automatic { targets, harm } => {
                let hurt = Hurt::new(harm, source, tables);
                blast(
                    targets,
                    Peril {
                        save: None,
                        success: Success::Nothing,
                        hurt,
                    },
                )
            }
            Effect::Heal(heal) => Deed::Heal {
                roll: match &heal.amount {
                    Healing::Roll(dice) => Some(tables.roll(dice)),
                    Healing::FromPool => None,
                },
                who: heal.who,
            },
            Effect::Boon(boon) => Deed::Boon(Favour {
                boon: boon.clone(),
                damage: (boon.damage.as_ref()).map(|damage| tables.damage(damage, Source::Magic)),
                worth: 0.0,
            }),
        };
        let hurts = match &deed {
            Deed::Strike(strike) => [
                Some(&strike.hit),
                strike.rider.as_ref().map(|rider| &rider.hurt),
            ],
            Deed::Blast(blast) => [Some(&blast.peril.hurt), None],
            _ => [None; 2],
        };
        Self {
            terms: action.clone(),
            inflicts: (hurts.into_iter().flatten()).fold(0, |all, hurt| all | hurt.conditions()),
            needs: match &action.requires {
                Some(Requirement::Has(condition)) => status::of(*condition),
                Some(Requirement::HasAny(conditions)) => status::of_all(conditions),
                _ => 0,
            },
            deed,
            prospects: Vec::new(),
            choosy: false,
            thrift: 1.0,
            ceiling: f32::INFINITY,
        }
    }

    pub fn is_weapon(&self) -> bool {
        matches!(self.terms.source, Source::Mundane | Source::MagicWeapon)
    }

    /// The type of an attack's own damage.
    pub fn damage_type(&self) -> Option<DamageType> {
        match &self.deed {
            Deed::Strike(strike) => strike.hit.rolls.first()?.kind,
            _ => None,
        }
    }

    /// Each target faces it only once.
    pub fn is_once_each(&self) -> bool {
        matches!(&self.deed, Deed::Blast(blast) if blast.peril.success == Success::Immunity)
    }

    /// It deals no damage, so it is wasted on a target that already has its conditions.
    pub fn only_afflicts(&self) -> bool {
        matches!(&self.deed, Deed::Strike(strike) if strike.hit.rolls.is_empty() && strike.rider.is_none() && self.inflicts != 0)
    }

    pub fn is_support(&self) -> bool {
        matches!(self.deed, Deed::Heal { .. } | Deed::Boon(_))
    }

    pub fn is_slotted_spell(&self) -> bool {
        self.terms.source == Source::Spell && self.terms.cost.is_some()
    }
}

impl Peril {
    fn new(save: &Save, source: Source, tables: &mut Tables) -> Self {
        Self {
            save: Some((save.ability, save.dc)),
            success: save.success,
            hurt: Hurt::new(&save.failure, source, tables),
        }
    }
}

impl Hurt {
    fn new(harm: &Harm, source: Source, tables: &mut Tables) -> Self {
        Self {
            rolls: harm
                .damage
                .iter()
                .map(|damage| tables.damage(damage, source))
                .collect(),
            ailments: Ailment::gather(&harm.afflictions, source, tables),
            on_bad_failure: Ailment::gather(&harm.on_bad_failure, source, tables),
            drains: harm.drains,
            feeds: harm.feeds,
            saps_strength: harm.saps_strength,
            finish: harm.finish,
        }
    }

    pub fn conditions(&self) -> Status {
        self.ailments
            .iter()
            .fold(0, |all, ailment| all | ailment.conditions)
    }

    pub fn is_only_damage(&self) -> bool {
        self.ailments.is_empty()
            && !self.drains
            && self.feeds.is_none()
            && self.saps_strength.is_none()
            && self.finish.is_none()
    }

    pub fn mean(&self) -> f32 {
        self.rolls.iter().map(|roll| roll.mean).sum()
    }
}

impl Ailment {
    fn gather(afflictions: &[Affliction], source: Source, tables: &mut Tables) -> Vec<Self> {
        let mut ailments: Vec<Ailment> = Vec::new();
        for affliction in afflictions {
            let conditions = status::of(affliction.condition);
            let each_turn =
                (affliction.damage_per_turn.as_ref()).map(|damage| tables.damage(damage, source));
            let joins = |other: &&mut Ailment| {
                other.ends == affliction.ends && (other.each_turn.is_none() || each_turn.is_none())
            };
            match ailments.iter_mut().find(joins) {
                Some(other) => {
                    other.conditions |= conditions;
                    other.each_turn = other.each_turn.take().or(each_turn);
                }
                None => ailments.push(Ailment {
                    conditions,
                    ends: affliction.ends,
                    each_turn,
                }),
            }
        }
        ailments
    }

    /// The conditions that take hold of a creature with these immunities. One that is immune to
    /// poison is spared whatever comes "while poisoned" too.
    pub fn against(&self, immunities: Status) -> Status {
        const CARRIERS: Status = status::POISONED | status::CHARMED | status::GRAPPLED;
        match self.conditions & immunities & CARRIERS {
            0 => self.conditions & !immunities,
            _ => 0,
        }
    }
}

impl Extra {
    pub fn new(terms: &OnHit, tables: &mut Tables) -> Self {
        // What it adds to a hit is as magical as the weapon, which is known only then.
        let source = Source::Magic;
        Self {
            terms: terms.clone(),
            hurt: Hurt::new(&terms.harm, source, tables),
            rider: terms
                .save
                .as_ref()
                .map(|save| Peril::new(save, source, tables)),
        }
    }
}
