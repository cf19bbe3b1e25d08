//! A passage's clauses as an attack, a saving throw, or harm that needs no roll.

use super::clause::{Clause, Fate, Gate, Subject};
use super::grammar::kind::{self, Branch, Grip, Help, Kind};
use super::grammar::slot::Notes;
use super::outcome::{Outcome, Setting, hold_instead};
use super::{Aside, aim};
use crate::compute::fight::{
    Action, Attack, Circumstance, Effect, Harm, Reach, Save, Source, Success,
};

/// What the rest of the block lends to a passage.
#[derive(Clone, Copy, Default)]
pub struct Background<'a> {
    /// The attack that the passage adds to.
    pub base: Option<&'a Action>,
    pub escape_dc: i32,
    pub is_limited: bool,
    pub concentration: bool,
}

/// The circumstance in which the passage does something else than usual.
fn fork(clauses: &[Clause]) -> Option<Circumstance> {
    let mut effects = clauses
        .iter()
        .filter(|it| it.is_live() && matches!(it.kind, Kind::Harm(_) | Kind::Save(_)));
    effects.find_map(|it| match it.gate {
        Gate::When(circumstance) => Some(circumstance),
        _ => None,
    })
}

/// The clauses that hold in a circumstance, or in none.
pub fn holding<'c, 'a>(
    clauses: &'c [Clause<'a>],
    when: Option<Circumstance>,
) -> Vec<&'c Clause<'a>> {
    let holds = |it: &&Clause| match it.gate {
        Gate::Open | Gate::AtZero => true,
        Gate::When(circumstance) => {
            when == Some(circumstance) || it.kind == Kind::Help(Help::Advantage)
        }
        Gate::Otherwise => when.is_none(),
        Gate::Aside(_) | Gate::Unknown => false,
    };
    clauses
        .iter()
        .filter(|it| it.is_live() && it.branch != Branch::Miss)
        .filter(holds)
        .collect()
}

/// Each form of the action: the usual one, one for a special circumstance, and a hold.
pub fn forms(name: &str, clauses: &[Clause], background: Background) -> Vec<Action> {
    let fork = fork(clauses);
    // Both are chosen first, since reading one form may find fault with a clause of the other.
    let (usual, special) = (
        holding(clauses, None),
        fork.map(|when| (when, holding(clauses, Some(when)))),
    );
    let mut usual_form = form(name, &usual, background);
    let special = special.and_then(|(when, clauses)| {
        let name = match usual_form {
            Some(_) => format!("{name} ({when})"),
            None => name.to_owned(),
        };
        Some(Action {
            when: Some(when),
            ..form(&name, &clauses, background)?
        })
    });
    // Any other special form is the better one, so only this needs the usual form ruled out.
    if let (Some(usual), Some(Circumstance::Bloodied)) = (&mut usual_form, fork) {
        usual.when = Some(Circumstance::NotBloodied);
    }
    let hold = usual_form.as_ref().and_then(|usual_form| {
        let clause = usual
            .iter()
            .find(|it| it.kind == Kind::Harm(kind::Harm::GrappleInstead))?;
        let Effect::Attack(attack) = &usual_form.effect else {
            return None;
        };
        let mut hit = hold_instead(clause)?;
        clause.claim();
        // What comes with the hold comes only with this form.
        let ends = hit.afflictions[0].ends;
        hit.afflictions.extend(
            attack
                .hit
                .afflictions
                .iter()
                .map(|it| crate::compute::fight::Affliction { ends, ..it.clone() }),
        );
        let effect = Effect::Attack(Attack {
            hit,
            rider: None,
            ..attack.clone()
        });
        Some(Action {
            name: format!("{name} (grapple)"),
            effect,
            ..usual_form.clone()
        })
    });
    if let Some(Action {
        effect: Effect::Attack(attack),
        ..
    }) = usual_form.as_mut().filter(|_| hold.is_some())
    {
        attack.hit.afflictions.clear();
    }
    [usual_form, special, hold].into_iter().flatten().collect()
}

/// The harm that is sure on a hit, and the save with what hangs on it.
pub fn consequences(
    clauses: &[&Clause],
    start: Harm,
    is_attack: bool,
    background: Background,
) -> (Harm, Option<Save>) {
    let call = clauses
        .iter()
        .find(|it| matches!(it.kind, Kind::Save(_)) && it.subject == Subject::Victim);
    let save = call.and_then(|it| it.found.ability.zip(it.found.dc));
    let setting = Setting {
        save,
        has_roll: is_attack || call.is_some(),
        escape_dc: background.escape_dc,
        is_limited: background.is_limited,
        concentration: background.concentration,
    };
    let Outcome {
        sure,
        failure,
        halves,
        grants_immunity,
        ..
    } = Outcome::read(clauses, start, setting);
    let success = match (halves && !failure.damage.is_empty(), grants_immunity) {
        (true, _) => Success::HalfDamage,
        (_, true) => Success::Immunity,
        _ => Success::Nothing,
    };
    let is_empty = failure == Harm::default();
    let half = clauses
        .iter()
        .filter(|it| it.kind == Kind::Harm(kind::Harm::Half));
    half.filter(|_| success != Success::HalfDamage)
        .for_each(|it| it.set(Fate::Unread));
    if let Some(call) = call.filter(|_| !is_empty) {
        call.claim();
    }
    (
        sure,
        save.filter(|_| !is_empty).map(|(ability, dc)| Save {
            ability,
            dc,
            failure,
            success,
        }),
    )
}

/// A roll is harmless if all that hangs on it is.
pub fn excuse_idle_rolls(clauses: &[Clause]) {
    for (at, roll) in clauses
        .iter()
        .enumerate()
        .filter(|(_, it)| it.kind.is_roll() && it.fate() != Fate::Read)
    {
        let later = clauses[at + 1..]
            .iter()
            .take_while(|it| !matches!(it.kind, Kind::Save(_)) || roll.kind == Kind::Attack);
        let earlier = clauses[..at].iter().filter(|it| {
            it.branch == Branch::Failure && roll.kind == Kind::Save(kind::Call::Behind)
        });
        let outcomes = || {
            earlier
                .clone()
                .chain(later.clone())
                .filter(|it| !it.kind.is_roll())
        };
        let aside = outcomes().find_map(|it| match it.fate() {
            Fate::Aside(aside) if it.branch != Branch::Success => Some(aside),
            _ => None,
        });
        let first = outcomes()
            .find(|it| it.fate() != Fate::Neutral)
            .map(|it| it.sentence);
        let is_idle = outcomes()
            .filter(|it| Some(it.sentence) <= first || roll.kind == Kind::Attack)
            .all(|it| !it.is_unread());
        if let Some(aside) = aside.filter(|&it| is_idle && it != Aside::Description) {
            roll.set(Fate::Aside(aside));
        }
    }
}

fn form(name: &str, clauses: &[&Clause], background: Background) -> Option<Action> {
    let roll = clauses.iter().find(|it| it.kind == Kind::Attack);
    let base = background.base.and_then(|base| match &base.effect {
        Effect::Attack(attack) => Some(attack.clone()),
        _ => None,
    });
    let stated = roll.and_then(|roll| {
        let is_ranged = roll.has(Notes::RANGED) && !roll.has(Notes::MELEE)
            || !roll.has(Notes::MELEE) && has_only_range(clauses);
        let enchanted = clauses
            .iter()
            .find(|it| it.kind == Kind::Enchanted)
            .inspect(|it| it.claim());
        Some(Attack {
            bonus: enchanted.unwrap_or(roll).found.number()?,
            reach: if is_ranged {
                Reach::Ranged
            } else {
                Reach::Melee
            },
            ..Attack::default()
        })
    });
    let attack = stated.or(base);
    let start = attack
        .as_ref()
        .map_or_else(Harm::default, |it| it.hit.clone());
    let (sure, save) = consequences(clauses, start, attack.is_some(), background);
    let is_attack = attack.is_some();
    let effect = match (attack, save) {
        (_, None) if sure == Harm::default() => return None,
        (Some(attack), rider) => {
            roll.inspect(|it| it.claim());
            let advantage_when = advantage(clauses).or(attack.advantage_when);
            Effect::Attack(Attack {
                hit: sure,
                rider: rider.or(attack.rider),
                advantage_when,
                ..attack
            })
        }
        (None, Some(save)) => Effect::Save {
            targets: aim::targets(aim::head(clauses)),
            save: with_sure_harm(save, sure, clauses),
        },
        (None, None) if !clauses.iter().any(|it| it.mentions_victim()) => {
            clauses
                .iter()
                .filter(|it| it.fate() == Fate::Read)
                .for_each(|it| it.set(Fate::Open));
            return None;
        }
        (None, None) => Effect::Automatic {
            targets: aim::targets(aim::head(clauses)),
            harm: sure,
        },
    };
    let is_magic = match effect {
        Effect::Attack(_) => roll.is_some_and(|it| it.has(Notes::SPELL)),
        _ => false,
    };
    let mut action = match background.base.filter(|_| roll.is_none()) {
        Some(base) => Action {
            name: name.to_owned(),
            effect,
            ..base.clone()
        },
        None => Action::new(name, effect),
    };
    if is_magic {
        action.source = Source::Magic;
    }
    aim::apply(&mut action, clauses, is_attack);
    Some(action)
}

fn has_only_range(clauses: &[&Clause]) -> bool {
    let has = |aim| clauses.iter().any(|it| it.kind == Kind::Aim(aim));
    has(kind::Aim::Range) && !has(kind::Aim::Reach)
}

/// When the attack that the clauses describe has advantage.
fn advantage(clauses: &[&Clause]) -> Option<Circumstance> {
    let hit = clauses
        .iter()
        .position(|it| it.kind == Kind::Branch(Branch::Hit))
        .unwrap_or(clauses.len());
    clauses.iter().enumerate().find_map(|(at, it)| {
        let when = match (it.kind, it.gate) {
            (Kind::Grip(Grip::Advantage), _) => Circumstance::TargetGrappled,
            (Kind::Help(Help::Advantage), Gate::When(when))
                if at < hit || when == Circumstance::TargetGrappled =>
            {
                when
            }
            (Kind::Help(Help::Advantage), _) if at < hit => Circumstance::Always,
            _ => return None,
        };
        it.claim();
        Some(when)
    })
}

/// Damage that comes whatever the save is part of it, if nothing else is dealt.
fn with_sure_harm(mut save: Save, sure: Harm, clauses: &[&Clause]) -> Save {
    let is_only_damage = sure
        == Harm {
            damage: sure.damage.clone(),
            ..Harm::default()
        };
    if !sure.damage.is_empty() && is_only_damage && save.failure.damage.is_empty() {
        save.failure.damage = sure.damage;
        save.success = Success::FullDamage;
    } else if sure != Harm::default() {
        let unmet = clauses
            .iter()
            .filter(|it| matches!(it.kind, Kind::Harm(_)) && it.branch == Branch::Regardless);
        unmet
            .filter(|it| it.is_live())
            .for_each(|it| it.set(Fate::Unread));
    }
    save
}
