//! Which outcome of which roll each effect belongs to.

use super::super::grammar::kind::{Branch, Call, End, Harm, Kind};
use super::super::grammar::slot::Notes;
use super::{Clause, Context, Gate};

fn is_outcome(clause: &Clause) -> bool {
    matches!(
        clause.kind,
        Kind::Harm(_) | Kind::End(_) | Kind::Aside(_) | Kind::Given | Kind::Unknown | Kind::Help(_)
    )
}

/// Where the effects start that a save named after them guards against.
fn guarded(before: &[Clause], is_hit: bool, halves: bool, spares_damage: bool) -> usize {
    let last = |is: fn(&Clause) -> bool| before.iter().rposition(is);
    match (is_hit, halves) {
        (false, _) if !spares_damage => 0,
        // The last damage is what is halved, and the hit's own stands.
        (true, true) => last(|it| it.is_damage()).unwrap_or(0),
        _ => {
            let damage = before.iter().position(Clause::is_damage);
            let subject =
                last(|it| matches!(it.kind, Kind::Who(_))).filter(|&at| Some(at) > damage);
            subject
                .or(last(|it| matches!(it.kind, Kind::Harm(_))))
                .unwrap_or(0)
        }
    }
}

pub(super) fn assign<'a>(
    sentence: &mut [Clause<'a>],
    earlier: &mut [Clause<'a>],
    context: &mut Context,
) {
    let (mut branch, first_save) = (context.branch, context.save);
    // Where the effects start that no outcome has been named for.
    let mut loose = 0;
    let mut is_named = false;
    for at in 0..sentence.len() {
        let (before, [clause, after @ ..]) = sentence.split_at_mut(at) else {
            break;
        };
        match clause.kind {
            Kind::Attack if context.has_attack || context.save.is_some() => {
                // Another attack, whose name was not recognised, must not pass for more of this one.
                context.branch = Branch::Miss;
                branch = Branch::Miss;
            }
            Kind::Attack => {
                (context.has_attack, context.branch, branch) = (true, Branch::Hit, Branch::Hit)
            }
            _ if context.branch == Branch::Miss => {}
            Kind::Save(call) => {
                let is_second = context
                    .save
                    .is_some_and(|gate| matches!(gate, Gate::Open | Gate::When(_)));
                if is_second {
                    clause.gate = clause.gate.and(Gate::Unknown);
                }
                if call == Call::Behind {
                    let halves = clause.has(Notes::HALF)
                        || before.iter().any(|it| it.kind == Kind::Harm(Harm::Half));
                    let is_in_attack = before.iter().any(|it| it.kind == Kind::Attack);
                    // "(DC 13 Str negates prone)" leaves the damage.
                    let spares_damage = !halves && !clause.found.conditions.is_empty();
                    let is_harmful = |it: &Clause| matches!(it.kind, Kind::Harm(_));
                    let (effects, is_hit) = match before.iter().any(is_harmful) || is_second {
                        true => (&mut *before, is_named || is_in_attack),
                        false => (&mut *earlier, context.has_attack),
                    };
                    let start = guarded(effects, is_hit, halves, spares_damage);
                    for effect in &mut effects[start..] {
                        effect.branch = Branch::Failure;
                        effect.gate = effect.gate.and(clause.gate);
                    }
                }
                context.save = Some(clause.gate);
                (context.branch, branch) = (Branch::Failure, Branch::Failure);
                (loose, is_named) = (at, false);
            }
            Kind::Branch(mut named) => {
                if named == Branch::Failure && context.has_repeat {
                    named = Branch::SecondFailure;
                }
                let last = before.iter().rev().find(|it| it.kind != Kind::Colour);
                let closes = !clause.has(Notes::LABEL) && last.is_some_and(is_outcome)
                    || !after.iter().any(is_outcome) && !before.is_empty();
                if closes {
                    // Only half of the damage before it is for a success.
                    let half = before
                        .iter()
                        .rposition(|it| it.kind == Kind::Harm(Harm::Half));
                    loose = half
                        .filter(|_| named == Branch::Success)
                        .unwrap_or(0)
                        .max(loose);
                    let or = before
                        .iter()
                        .rposition(|it| it.kind == Kind::Or)
                        .filter(|_| is_named);
                    (before[or.unwrap_or(loose).max(loose)..].iter_mut())
                        .for_each(|it| it.branch = named);
                } else {
                    is_named = true;
                }
                let is_heading = clause.tokens.last().is_some_and(|it| it.is(":"));
                if named == Branch::Hit
                    || is_heading && !matches!(named, Branch::Regardless | Branch::Miss)
                {
                    context.branch = named;
                }
                (branch, loose) = (named, at);
            }
            Kind::End(End::Repeat) => context.has_repeat = true,
            _ => {}
        }
        clause.branch = branch;
    }
    // What comes of a save holds only if the save itself is called for.
    let start = sentence
        .iter()
        .rposition(|it| matches!(it.kind, Kind::Save(_)))
        .unwrap_or(0);
    for clause in &mut sentence[start..] {
        let is_of_save = !matches!(
            clause.branch,
            Branch::Regardless | Branch::Hit | Branch::Miss
        );
        if let Some(gate) = context.save.filter(|_| is_of_save) {
            clause.gate = clause.gate.and(gate);
        }
    }
    // A second save that is set aside leaves later sentences to the first.
    if first_save == Some(Gate::Open) && matches!(context.save, Some(Gate::Aside(_))) {
        context.save = first_save;
    }
}
