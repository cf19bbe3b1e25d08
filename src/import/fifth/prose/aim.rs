//! Whom an action can be aimed at, how far, and how many it catches.

use super::clause::{Clause, Fate};
use super::grammar::kind::{Aim, Branch, Grip, Kind, Occasion, Who};
use super::grammar::slot::Notes;
use crate::compute::fight::{
    Action, Area, Condition, Effect, Range, Reach, Requirement, Shape, Targets, WhileHolding,
};

const USUAL_REACH: u32 = 5;

/// The clauses that say whom a passage is aimed at: those up to the end of the sentence of its
/// first harm, less what follows a named outcome.
pub fn head<'c, 'a>(clauses: &'c [&'c Clause<'a>]) -> &'c [&'c Clause<'a>] {
    let harm = clauses
        .iter()
        .position(|it| matches!(it.kind, Kind::Harm(_)));
    let Some(harm) = harm else { return clauses };
    let end = match clauses[harm].has(Notes::DEALT) && clauses[harm].branch != Branch::Hit {
        true => clauses.partition_point(|it| it.sentence <= clauses[harm].sentence),
        false => harm,
    };
    let outcome = clauses[..end]
        .iter()
        .position(|it| matches!(it.kind, Kind::Branch(_)) && it.has(Notes::LABEL));
    &clauses[..outcome.filter(|&at| at > 0).unwrap_or(end)]
}

fn find<'c, 'a>(head: &[&'c Clause<'a>], kind: Kind) -> Option<&'c Clause<'a>> {
    head.iter().copied().find(|it| it.kind == kind)
}

fn is_for_all(head: &[&Clause]) -> bool {
    let roll = head
        .iter()
        .rposition(|it| it.kind.is_roll())
        .map(|at| head[at].sentence);
    let names_one = |it: &&Clause| {
        matches!(it.kind, Kind::Who(Who::One | Who::Target)) && !it.tokens[0].is("each")
    };
    let has_shape = head
        .iter()
        .any(|it| matches!(it.kind, Kind::Aim(Aim::Area(_))));
    head.iter().any(|it| {
        matches!(
            it.kind,
            Kind::Who(Who::Each) | Kind::Occasion(Occasion::Aura)
        )
    }) || has_shape
        && !head
            .iter()
            .any(|it| names_one(it) && roll.is_some_and(|roll| it.sentence < roll))
}

fn area(head: &[&Clause]) -> Option<Area> {
    let shaped = head.iter().find_map(|it| match it.kind {
        Kind::Aim(Aim::Area(shape)) => {
            let feet = it.found.size()? >> u32::from(it.has(Notes::HALF));
            Some(Area { shape, feet })
        }
        _ => None,
    });
    // "Each creature within 10 feet", of itself or of a point.
    let all = head.iter().position(|it| {
        matches!(
            it.kind,
            Kind::Who(Who::Each) | Kind::Occasion(Occasion::Aura)
        )
    });
    shaped.or_else(|| {
        let is_underfoot = head[all?..]
            .iter()
            .flat_map(|it| it.tokens)
            .any(|it| it.is("space"));
        let within =
            find(&head[all?..], Kind::Aim(Aim::Within))
                .or(find(head, Kind::Aim(Aim::Within)).filter(|_| !is_underfoot));
        let within = within.or(find(head, Kind::Occasion(Occasion::Aura)))?;
        let is_point = within.tokens.iter().any(|it| it.is("point"));
        let shape = if is_point {
            Shape::Sphere
        } else {
            Shape::Emanation
        };
        Some(Area {
            shape,
            feet: within.found.size()?,
        })
    })
}

pub fn targets(head: &[&Clause]) -> Targets {
    match find(head, Kind::Who(Who::Several)).and_then(|it| it.found.count) {
        Some(count) => Targets::Chosen(count.clamp(1, 100)),
        None if is_for_all(head) => {
            Targets::Area(area(head).map_or(1, Area::usual_targets).min(1_000))
        }
        None => Targets::Chosen(1),
    }
}

fn requirement(head: &[&Clause]) -> Option<Requirement> {
    let mut conditions = Vec::new();
    for clause in head {
        match clause.kind {
            Kind::Harm(_) if clause.has(Notes::GRAPPLED) => conditions.push(Condition::Grappled),
            Kind::Aim(Aim::NeedsAtMost) => {
                return clause.found.number().map(Requirement::HitPointsAtMost);
            }
            Kind::Aim(Aim::Needs) | Kind::Who(Who::One | Who::Several | Who::Each) => {
                conditions.extend(clause.has(Notes::GRAPPLED).then_some(Condition::Grappled));
                conditions.extend(&clause.found.conditions);
            }
            _ => {}
        }
    }
    conditions.sort();
    conditions.dedup();
    match conditions[..] {
        [] => (head.iter().any(|it| it.has(Notes::HUMANOID)))
            .then(|| Requirement::Kind("humanoid".into())),
        [only] => Some(Requirement::Has(only)),
        _ => Some(Requirement::HasAny(conditions)),
    }
}

/// Gives an action what the clauses say of its targets and distances.
pub fn apply(action: &mut Action, clauses: &[&Clause], is_attack: bool) {
    let head = head(clauses);
    let feet = |aim| find(head, Kind::Aim(aim)).and_then(|it| it.found.size());
    action.requires = requirement(head).or(action.requires.take());
    let is_melee = matches!(&action.effect, Effect::Attack(attack) if attack.reach == Reach::Melee);
    action.reach = (feet(Aim::Reach).or(action.reach)).or(is_melee.then_some(USUAL_REACH));
    if !is_attack && matches!(targets(head), Targets::Area(_)) {
        action.area = area(head);
    }
    // The engine's attacks have one target each.
    let several =
        find(head, Kind::Who(Who::Several)).filter(|it| is_attack && it.found.count > Some(1));
    several.inspect(|clause| clause.set(Fate::Unread));
    let stated = find(head, Kind::Aim(Aim::Range)).and_then(|it| {
        let long = it.found.numbers.get(1).map(|feet| feet.unsigned_abs());
        Some(Range {
            normal: it.found.size()?,
            long,
        })
    });
    let is_around = action.area.is_some_and(|area| {
        area.shape != Shape::Sphere && area.shape != Shape::Cylinder && area.shape != Shape::Cube
    });
    let within = (head
        .iter()
        .filter(|it| it.kind == Kind::Aim(Aim::Within) && it.tokens[0].is("within")))
    .filter_map(|it| it.found.size())
    .max()
    .filter(|_| !is_attack && !is_around);
    action.range = stated
        .or(within.map(|normal| Range { normal, long: None }))
        .or(action.range);
    for clause in clauses {
        action.while_holding = match clause.kind {
            Kind::Grip(Grip::SameTarget) => WhileHolding::SameTargetOnly,
            Kind::Grip(Grip::Unusable) => WhileHolding::Unusable,
            // An attack that also deals damage can still be made on the one that it holds.
            Kind::Grip(Grip::One) if is_attack && action.requires.is_none() => {
                WhileHolding::SameTargetOnly
            }
            Kind::Grip(Grip::One) => WhileHolding::Unusable,
            _ => continue,
        };
        clause.claim();
    }
}
