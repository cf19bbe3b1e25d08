//! What a hit or a failed save does: damage, conditions and how they end.

use super::Aside;
use super::clause::{Clause, Fate, Gate, Subject};
use super::grammar::kind::{self, Branch, End, Kind};
use super::grammar::slot::Notes;
use super::lasting::Lastings;
use crate::compute::dice::Dice;
use crate::compute::fight::{
    Ability, Condition, Damage, DamageType, Ending, Finish, Harm, MAX_DAMAGE_PARTS, Share,
};

/// What a passage does to its target, by the outcome of its rolls.
#[derive(Default)]
pub struct Outcome {
    /// On a hit, or with no roll.
    pub sure: Harm,
    pub failure: Harm,
    /// The parts of the damage that alternatives have replaced, a bit for each.
    replaced: u8,
    pub halves: bool,
    pub grants_immunity: bool,
}

/// What the clauses lean on that they do not say.
#[derive(Clone, Copy)]
pub struct Setting {
    pub save: Option<(Ability, i32)>,
    /// Whether anything is rolled, after which damage "each turn" is ongoing and no aura.
    pub has_roll: bool,
    /// The DC of a hold that gives none.
    pub escape_dc: i32,
    pub is_limited: bool,
    pub concentration: bool,
}

impl Outcome {
    pub fn read(clauses: &[&Clause], start: Harm, setting: Setting) -> Self {
        let mut outcome = Self {
            sure: start,
            ..Self::default()
        };
        let mut lastings = Lastings::new(setting);
        for (at, &clause) in clauses.iter().enumerate() {
            match clause.kind {
                Kind::Harm(harm) => {
                    let sentence = || clauses.iter().filter(|it| it.sentence == clause.sentence);
                    let recurs = clause.is_damage()
                        && (setting.has_roll || clause.tie.is_some() || !lastings.is_empty())
                        && recurs(clauses, at);
                    let is_once =
                        sentence().any(|it| it.kind == Kind::EachTurn && it.has(Notes::ONCE));
                    if clause.tie.is_some() && lastings.is_empty() {
                        // It lasts as long as something that was not brought about.
                        if clauses.iter().any(|it| it.gate == Gate::AtZero) {
                            clause.set(Fate::Aside(Aside::Slight));
                        }
                    } else if clause.subject == Subject::Victim
                        || clause.has(Notes::DEALT | Notes::BARE)
                    {
                        outcome.add(
                            harm,
                            clause,
                            recurs.then_some(is_once),
                            &mut lastings,
                            setting,
                        );
                    }
                }
                Kind::End(End::Immunity) => outcome.grants_immunity = true,
                Kind::End(end) if clause.gate != Gate::Unknown => {
                    let mut later = clauses[at..]
                        .iter()
                        .take_while(|it| it.sentence == clause.sentence);
                    lastings.end(
                        end,
                        clause,
                        later.any(|it| matches!(it.kind, Kind::Harm(_))),
                    );
                }
                Kind::Save(_) => outcome.halves |= clause.has(Notes::HALF),
                _ => {}
            }
        }
        lastings.finish(&mut outcome);
        outcome
    }

    pub fn harm(&mut self, branch: Branch) -> &mut Harm {
        match branch {
            Branch::Regardless | Branch::Hit => &mut self.sure,
            _ => &mut self.failure,
        }
    }

    /// `recurs` is given for damage that comes at the start of a turn: true if only of the next.
    fn add<'a>(
        &mut self,
        harm: kind::Harm,
        clause: &'a Clause<'a>,
        recurs: Option<bool>,
        lastings: &mut Lastings<'a>,
        setting: Setting,
    ) {
        use kind::Harm::*;
        let found = &clause.found;
        let is_usual = match clause.branch {
            Branch::Regardless | Branch::Hit => true,
            Branch::Failure => setting.save.is_some(),
            _ => false,
        };
        let is_state = matches!(harm, Conditions | Like(_)) || harm == Damage && recurs.is_some();
        let is_worse = matches!(clause.branch, Branch::BadFailure | Branch::SecondFailure)
            && setting.save.is_some();
        match harm {
            Half => self.halves = true,
            Damage if clause.branch == Branch::SecondFailure => {
                let damage = found.dice.clone().map(|dice| self::Damage {
                    dice,
                    kind: found.types.first().copied(),
                });
                if damage
                    .and_then(|damage| lastings.add_relapse(damage))
                    .is_none()
                {
                    return;
                }
            }
            Dies if clause.gate == Gate::AtZero && is_usual => {
                self.harm(clause.branch).finish = Some(Finish::DiesAtZero)
            }
            // Those who are down are out of the fight, whatever else befalls them.
            Conditions | Like(_) | Marked | Cursed if clause.gate == Gate::AtZero => {
                return clause.set(Fate::Aside(Aside::Slight));
            }
            Tires if setting.is_limited => return clause.set(Fate::Aside(Aside::Slight)),
            Cursed | Marked if !is_usual => return clause.set(Fate::Aside(Aside::Slight)),
            _ if clause.gate == Gate::AtZero || !(is_usual || is_state && is_worse) => return,
            Damage => {
                let Some(dice) = found.dice.clone() else {
                    return;
                };
                let damage = self::Damage {
                    dice,
                    kind: found.types.first().copied(),
                };
                if recurs.is_some() || found.has(Notes::ONGOING) {
                    lastings.add_damage(clause, damage, recurs == Some(true));
                } else if !self.add_damage(clause, damage) {
                    return;
                }
            }
            Conditions => {
                let named = if found.has(Notes::CHOICE) {
                    1
                } else {
                    found.conditions.len()
                };
                (found.conditions.iter().take(named))
                    .for_each(|&it| lastings.add_condition(clause, it));
                if found.conditions.is_empty() {
                    lastings.add_state(clause, None);
                    return clause.set(Fate::Aside(Aside::Slight));
                }
            }
            Like(condition) => lastings.add_condition(clause, condition),
            Marked | Cursed => {
                lastings.add_state(clause, (harm == Cursed).then_some(Ending::Never));
                return clause.set(Fate::Aside(if harm == Cursed {
                    Aside::Later
                } else {
                    Aside::Slight
                }));
            }
            Attached => lastings.add_hold(clause, Ending::Escape(0)),
            Engulfed => lastings.add_hold(
                clause,
                Ending::Escape(setting.save.map_or(setting.escape_dc, |it| it.1)),
            ),
            Swallowed => {
                // The hold of the bite that it began with ends.
                self.sure.afflictions.clear();
                lastings.add_hold(clause, Ending::Swallowed);
            }
            Burning => lastings.add_fire(
                clause,
                self::Damage {
                    dice: Dice::new(1, 4, 0),
                    kind: Some(DamageType::Fire),
                },
            ),
            Drain | Feed => {
                // It may go by the hit's damage, though only a failed save brings it.
                let is_of_hit = harm == Feed
                    && self.failure.damage.is_empty()
                    && self.failure.afflictions.is_empty()
                    && !self.failure.drains;
                let is_of_save = self.sure.damage.is_empty() && !self.failure.damage.is_empty();
                let target = self.harm(match (is_of_hit, is_of_save) {
                    (true, _) => Branch::Hit,
                    (_, true) => Branch::Failure,
                    _ => clause.branch,
                });
                let named = target
                    .damage
                    .iter()
                    .position(|it| it.kind.is_some_and(|kind| found.types.contains(&kind)));
                if let Some(named) = named {
                    target.damage[named..].rotate_left(1);
                }
                match harm {
                    Drain => target.drains = true,
                    _ => {
                        target.feeds = Some(if found.has(Notes::HALF) {
                            Share::Half
                        } else {
                            Share::Whole
                        })
                    }
                }
            }
            Sap => {
                let pool = found.dice.as_ref().and_then(|dice| dice.pools().first());
                self.harm(clause.branch).saps_strength = pool.map(|pool| pool.sides);
                // What lost Strength does to attacks and saves is not simulated.
                return;
            }
            Dies => self.harm(clause.branch).finish = Some(Finish::Dies),
            DropsToZero => self.harm(clause.branch).finish = Some(Finish::DropsToZero),
            GrappleInstead => {
                return lastings.add_hold(
                    clause,
                    Ending::Escape(found.dc.unwrap_or(setting.escape_dc)),
                );
            }
            Tires => return,
        }
        clause.claim();
    }

    fn add_damage(&mut self, clause: &Clause, mut damage: Damage) -> bool {
        let weapon = self.sure.damage.first().and_then(|it| it.kind);
        if clause.has(Notes::EXTRA) {
            damage.kind = damage.kind.or(weapon);
        }
        let replaced = self.replaced;
        let parts = &mut self.harm(clause.branch).damage;
        if !clause.is_alternative || parts.is_empty() {
            let has_room = parts.len() < MAX_DAMAGE_PARTS;
            parts.extend(has_room.then_some(damage));
            return has_room;
        }
        let mut usual = (0..parts.len()).filter(|at| replaced >> at & 1 == 0);
        let at = (usual.clone().find(|&at| parts[at].kind == damage.kind))
            .or(usual.next())
            .unwrap_or(0);
        if clause.gate != Gate::Open || clause.has(Notes::SPELL) {
            parts[at] = damage;
            self.replaced |= 1 << at;
            return true;
        }
        // A free choice of type.
        if parts.iter().any(|it| it.dice == damage.dice) {
            clause.set(Fate::Aside(Aside::Form));
        }
        false
    }
}

/// Whether the damage at `at` is taken each turn, or on the next.
fn recurs(clauses: &[&Clause], at: usize) -> bool {
    let in_sentence = |it: &&&Clause| it.sentence == clauses[at].sentence;
    let mut before = clauses[..at].iter().rev().take_while(in_sentence);
    let mut after = clauses[at + 1..].iter().take_while(in_sentence);
    let is_same_run = |it: &&&Clause| match it.kind {
        Kind::And | Kind::Colour | Kind::Given | Kind::Premise(_) => true,
        _ => it.is_damage() && it.has(Notes::BARE),
    };
    before.any(|it| it.kind == Kind::EachTurn)
        || after
            .find(|it| !is_same_run(it))
            .is_some_and(|it| it.kind == Kind::EachTurn)
}

/// The hold that "instead of dealing damage, it can grapple" offers.
pub fn hold_instead(clause: &Clause) -> Option<Harm> {
    let hold = crate::compute::fight::Affliction {
        condition: Condition::Grappled,
        ends: Ending::Escape(clause.found.dc?),
        damage_per_turn: None,
    };
    Some(Harm {
        afflictions: vec![hold],
        ..Harm::default()
    })
}
