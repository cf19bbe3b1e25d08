//! Healing and boons.

use super::clause::{Clause, Subject};
use super::grammar::kind::{Aim, End, Help, Kind, Who};
use super::grammar::slot::Notes;
use crate::compute::fight::{Allies, Boon, Damage, Effect, Heal, Healing, MAX_BONUS};

/// Help that lasts at least this many rounds lasts the fight.
const LONG_ROUNDS: u32 = 3;

/// Whom the clause at `at` helps.
fn allies(clauses: &[&Clause], at: usize) -> Allies {
    if clauses[at].subject == Subject::Itself
        && !clauses[..at]
            .iter()
            .any(|it| it.kind == Kind::Who(Who::Ally))
    {
        return Allies::Itself;
    }
    let feet = clauses.iter().find(|it| {
        matches!(
            it.kind,
            Kind::Aim(Aim::Within | Aim::Area(_)) | Kind::Who(Who::Ally) | Kind::Premise(_)
        ) && it.found.size().is_some()
    });
    let all = 1 + feet.and_then(|it| it.found.size()).unwrap_or(5) / 5;
    let count = clauses[..at].iter().find_map(|it| match it.kind {
        Kind::Who(Who::Each) if !it.has(Notes::BARE) => Some(all),
        Kind::Who(Who::Ally) if it.has(Notes::EACH) => Some(all),
        Kind::Who(Who::Ally | Who::Several) => it.found.count,
        _ => None,
    });
    Allies::UpTo(count.unwrap_or(1).clamp(1, 100))
}

pub fn heal(clauses: &[&Clause]) -> Option<Effect> {
    let at = clauses
        .iter()
        .position(|it| matches!(it.kind, Kind::Help(Help::Regain | Help::FromPool)))?;
    if clauses.iter().any(|it| it.kind == Kind::EachTurn) {
        return None;
    }
    clauses[at].claim();
    let amount = clauses[at]
        .found
        .dice
        .clone()
        .map_or(Healing::FromPool, Healing::Roll);
    Some(Effect::Heal(Heal {
        amount,
        who: allies(clauses, at),
    }))
}

/// `lasts` says that it is known to last the fight. `growth` is what doubling its dice adds.
pub fn boon(clauses: &[&Clause], lasts: bool, growth: Option<Damage>) -> Option<Effect> {
    let rounds = clauses.iter().find_map(|it| match it.kind {
        Kind::End(End::Rounds | End::NextTurn) => Some(it.found.rounds.unwrap_or(1)),
        _ => None,
    });
    let rounds = rounds.or(lasts.then_some(LONG_ROUNDS));
    let (mut boon, mut first) = (Boon::default(), None);
    for (at, clause) in clauses.iter().enumerate() {
        let found = &clause.found;
        match clause.kind {
            Kind::Help(Help::Temporary) => {
                boon.temporary_hit_points = found.dice.as_ref()?.mean().max(0.0) as i32
            }
            _ if rounds.is_none() || clause.gate != super::clause::Gate::Open => continue,
            Kind::Help(Help::Advantage) => boon.advantage = true,
            Kind::Help(Help::Elusive) => boon.elusive = true,
            Kind::Help(Help::ArmourClass) => {
                boon.armour_class = found.number()?.clamp(-MAX_BONUS, MAX_BONUS)
            }
            Kind::Help(Help::BonusDie) => {
                boon.bonus_die = Some(found.dice.as_ref()?.pools().first()?.sides)
            }
            Kind::Help(Help::Resistance) if !found.has(Notes::CHOICE | Notes::MUNDANE) => {
                boon.resistances.extend(&found.types)
            }
            Kind::Help(Help::Growth) => boon.damage = Some(growth.clone()?),
            _ if clause.is_damage() && found.has(Notes::EXTRA) && found.has(Notes::DEALT) => {
                boon.damage = Some(Damage {
                    dice: found.dice.clone()?,
                    kind: found.types.first().copied(),
                });
            }
            _ => continue,
        }
        first.get_or_insert(at);
        // Advantage on saves is no part of a boon.
        if !found.has(Notes::UNNAMED) {
            clause.claim();
        }
    }
    boon.resistances.sort();
    boon.resistances.dedup();
    boon.who = allies(clauses, first?);
    boon.brief = rounds.is_some_and(|rounds| rounds < LONG_ROUNDS);
    Some(Effect::Boon(boon))
}
