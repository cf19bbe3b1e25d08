//! Actions made of other actions: Multiattack, and a legendary "makes one tail attack".

use super::clause::{Clause, Fate, Gate, Subject};
use super::grammar::kind::{Kind, Premise, Routine};
use super::grammar::names::{Parts, members};
use super::grammar::slot::Notes;
use super::{Aside, Passage, Reader};
use crate::compute::fight::{Action, Circumstance, Effect, Reach, Source, Step, Timing};

/// No real block offers more, and each replacement can double them.
const MAX_WAYS: usize = 12;

/// One whole routine among those that a feature offers.
#[derive(Clone, Default)]
pub struct Way {
    pub steps: Vec<Step>,
    pub when: Option<Circumstance>,
}

/// "Three attacks: one with its bite and two with its claws".
#[derive(Clone, Copy)]
struct Total {
    step: usize,
    count: u32,
}

#[derive(Default)]
struct Ways {
    all: Vec<Way>,
    /// What earlier sentences gave, which each alternative in this one shares.
    shared: Vec<Step>,
    total: Option<Total>,
}

impl Ways {
    fn last(&mut self) -> &mut Vec<Step> {
        if self.all.is_empty() {
            self.all.push(Way::default());
        }
        let last = self.all.len() - 1;
        &mut self.all[last].steps
    }

    /// `joint` is what stands between this clause and the one before.
    fn add(&mut self, step: Step, clause: &Clause, joint: Option<&Clause>, was_named: bool) {
        let is_bare = clause.has(Notes::BARE);
        let opens_items =
            joint.is_some_and(|it| it.kind == Kind::Pause && (!was_named || it.tokens[0].is(":")));
        let length = self.last().len();
        if let Some(last) = self
            .last()
            .last()
            .filter(|last| last.count > 1 && is_bare && opens_items)
        {
            let count = last.count;
            self.total.get_or_insert(Total {
                step: length - 1,
                count,
            });
        }
        let total = self.total.filter(|_| is_bare);
        let is_uncounted =
            clause.kind == Kind::Routine(Routine::Uses) && is_bare && clause.tokens.len() <= 2;
        let steps = self.last();
        match (total, steps.last_mut()) {
            (Some(total), _) => {
                steps[total.step].count = steps[total.step].count.saturating_sub(step.count)
            }
            // "Two attacks with its bite and claws".
            (_, Some(last)) if is_uncounted && last.count == 2 && !clause.tokens[0].is("with") => {
                last.count = 1
            }
            (_, Some(last)) if is_uncounted && last.count > 2 && !clause.tokens[0].is("with") => {
                return last.options.extend(step.options);
            }
            _ => {}
        }
        steps.push(step);
    }

    fn branch(&mut self, when: Option<Circumstance>) {
        self.total = None;
        if self.all.last().is_some_and(|last| last.steps.is_empty()) {
            self.all.pop();
        }
        self.all.truncate(MAX_WAYS);
        self.all.push(Way {
            steps: self.shared.clone(),
            when,
        });
    }
}

/// Takes `count` attacks that may be one of `old` out of the steps, and returns what they could be.
fn take(steps: &mut [Step], old: &[usize], count: u32) -> Option<(usize, Vec<usize>)> {
    let is_replaced = |step: &Step| {
        step.count >= count && (old.is_empty() || step.options.iter().any(|it| old.contains(it)))
    };
    // Any attack will do, and the largest group's is the likeliest to be the least.
    let at = (0..steps.len())
        .rev()
        .filter(|&at| is_replaced(&steps[at]))
        .max_by_key(|&at| steps[at].count)?;
    steps[at].count -= count;
    Some((at, steps[at].options.clone()))
}

impl Reader<'_> {
    pub(super) fn actions_of(&self, parts: Parts) -> Vec<usize> {
        let made = members(parts).flat_map(|part| self.made[part].actions.iter().copied());
        made.filter(|&at| self.block.actions[at].timing != Timing::Step)
            .collect()
    }

    fn matching(&self, keep: impl Fn(&Action) -> bool) -> Vec<usize> {
        let actions = self.block.actions.iter().enumerate();
        actions
            .filter(|(_, it)| it.timing == Timing::Action && keep(it))
            .map(|(at, _)| at)
            .collect()
    }

    /// Its attacks of the kind that the notes name.
    pub(super) fn attacks(&self, notes: Notes) -> Vec<usize> {
        self.matching(|action| {
            let Effect::Attack(attack) = &action.effect else {
                return false;
            };
            let reaches = match (notes.contains(Notes::MELEE), notes.contains(Notes::RANGED)) {
                (true, false) => attack.reach == Reach::Melee,
                (false, true) => attack.reach == Reach::Ranged || action.range.is_some(),
                _ => true,
            };
            reaches && action.source != Source::Spell
        })
    }

    /// The actions that a clause offers. It is marked as read if it could offer any.
    pub(super) fn options(&mut self, clause: &Clause) -> Vec<usize> {
        let found = &clause.found;
        let mut options = self.actions_of(found.actions);
        for &cast in &found.spells {
            options.extend(self.spell_options(cast));
        }
        if found.has(Notes::SPELL | Notes::CANTRIP) {
            let is_free = |it: &Action| it.cost.is_none() || !found.has(Notes::CANTRIP);
            options.extend(self.matching(|it| it.source == Source::Spell && is_free(it)));
        } else if found.actions == 0 && found.spells.is_empty() {
            options = self.attacks(found.notes);
        }
        // What is left out of the features and spells that it names is reported there.
        let is_named = found.actions != 0
            || !found.spells.is_empty()
            || found.has(Notes::SPELL | Notes::CANTRIP);
        match (options.is_empty(), is_named) {
            _ if found.has(Notes::UNNAMED) => {}
            (false, _) => clause.claim(),
            (true, true) if members(found.actions).all(|part| self.is_harmless(part)) => {
                clause.set(Fate::Aside(Aside::Utility))
            }
            (true, _) => {}
        }
        options
    }

    /// The routines that a passage offers.
    pub(super) fn ways(&mut self, passage: &Passage) -> Vec<Way> {
        let mut ways = Ways::default();
        for sentence in passage.clauses.chunk_by(|a, b| a.sentence == b.sentence) {
            ways.shared = if ways.all.len() == 1 {
                ways.last().clone()
            } else {
                Vec::new()
            };
            ways.total = None;
            self.read_sentence(sentence, &mut ways);
        }
        for way in &mut ways.all {
            way.steps
                .retain(|step| step.count > 0 && !step.options.is_empty());
        }
        ways.all
    }

    fn read_sentence(&mut self, sentence: &[Clause], ways: &mut Ways) {
        let is_form = |it: &Clause| {
            matches!(
                it.kind,
                Kind::Premise(Premise::Form | Premise::Aside(Aside::Form))
                    | Kind::Aside(Aside::Form)
            )
        };
        let has_forms = sentence.iter().any(is_form);
        let is_other = |it: &Clause| {
            it.kind == Kind::Given
                && it
                    .tokens
                    .iter()
                    .any(|it| it.is("alternatively") || it.is("instead"))
        };
        let mut is_new = has_forms || sentence[0].kind == Kind::Or || sentence.iter().any(is_other);
        if is_new {
            ways.shared.clear();
        }
        let (mut joint, mut last): (Option<&Clause>, Option<&Clause>) = (None, None);
        for clause in sentence {
            let Kind::Routine(routine) = clause.kind else {
                is_new |= last.is_some()
                    && (clause.kind == Kind::Or
                        || clause.kind == Kind::Premise(Premise::Form) && joint.is_some());
                joint = Some(clause).filter(|it| it.kind.is_joint()).or(joint);
                continue;
            };
            let when = match clause.gate {
                _ if !clause.is_live()
                    || clause.subject != Subject::Itself && !clause.tokens[0].is("each") =>
                {
                    continue;
                }
                Gate::Open => None,
                Gate::When(when) => Some(when),
                _ => continue,
            };
            let mut options = self.options(clause);
            if has_forms && (clause.has(Notes::UNNAMED) || options.is_empty()) {
                // A shapechanger's forms may be printed apart, each without the others' attacks.
                clause.set(Fate::Aside(Aside::Form));
                options.clear();
                ways.total
                    .take()
                    .into_iter()
                    .for_each(|total| ways.last()[total.step].count = 0);
                if clause.has(Notes::BARE) && !is_new {
                    ways.last().clear();
                }
            }
            let heads = self.block.heads.map(|heads| heads.count);
            let count = match routine {
                Routine::Heads => heads.unwrap_or_else(|| {
                    clause.set(Fate::Unread);
                    1
                }),
                _ => clause.found.count.unwrap_or(1),
            };
            match routine {
                Routine::Attacks | Routine::Heads | Routine::Uses | Routine::Casts => {
                    // "Two with its claws and one with its bite or one with its tail".
                    let is_option = is_new
                        && !clause.tokens.iter().any(|it| it.is("attack"))
                        && ways.total.is_some_and(|it| count < it.count)
                        && ways.last().last().is_some_and(|it| it.count == count);
                    if is_option {
                        ways.last()
                            .last_mut()
                            .into_iter()
                            .for_each(|it| it.options.extend(&options));
                    } else {
                        if is_new || when != ways.all.last().and_then(|it| it.when) {
                            ways.branch(when);
                            joint = None;
                        }
                        let was_named = last.is_some_and(|it| it.found.actions != 0);
                        ways.add(Step { count, options }, clause, joint, was_named);
                    }
                }
                _ if when.is_some() => clause.set(Fate::Unread),
                Routine::Using => ways
                    .last()
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.options.clone_from(&options)),
                Routine::Replace | Routine::OneMustBe | Routine::AtMostOne => {
                    self.replace(routine, clause, &options, ways)
                }
                Routine::Darts => clause.set(Fate::Unread),
            }
            (is_new, joint, last) = (false, None, Some(clause));
        }
    }

    fn replace(&self, how: Routine, clause: &Clause, new: &[usize], ways: &mut Ways) {
        let old = self.actions_of(clause.found.old);
        let count = clause.found.size().unwrap_or(1);
        let (mut added, mut is_placed) = (Vec::new(), new.is_empty());
        for way in ways.all.iter_mut().filter(|_| !new.is_empty()) {
            if clause.has(Notes::EACH) {
                let is_replaced = |step: &&mut Step| {
                    old.is_empty() || step.options.iter().any(|it| old.contains(it))
                };
                way.steps
                    .iter_mut()
                    .filter(is_replaced)
                    .for_each(|step| step.options.extend(new));
                is_placed = true;
                continue;
            }
            let mut changed = way.clone();
            let Some((at, mut options)) = take(&mut changed.steps, &old, count) else {
                continue;
            };
            is_placed = true;
            match how {
                Routine::OneMustBe => options.clear(),
                Routine::AtMostOne => changed.steps[at].options.retain(|it| !new.contains(it)),
                _ if count > 1 => {
                    options.clear();
                    added.push(way.clone());
                }
                _ => {}
            }
            options.extend(new);
            changed.steps.insert(at, Step { count: 1, options });
            *way = changed;
        }
        ways.all.extend(added);
        ways.all.truncate(MAX_WAYS);
        if !is_placed {
            clause.set(Fate::Unread);
        }
    }
}

/// Routines may not nest, so an option that is itself one (a volley of rays) becomes a routine
/// of its own. Each comes with the inner action, whose cost it bears.
pub fn flatten(steps: &[Step], actions: &[Action]) -> Vec<(Vec<Step>, Option<usize>)> {
    let inner = |option: usize| match &actions[option].effect {
        Effect::Routine(steps) => Some(steps),
        _ => None,
    };
    let simple = |steps: &[Step]| -> Vec<Step> {
        let simplify = |step: &Step| {
            let mut options: Vec<_> = step
                .options
                .iter()
                .copied()
                .filter(|&o| inner(o).is_none())
                .collect();
            options.sort_unstable();
            options.dedup();
            (!options.is_empty()).then_some(Step { options, ..*step })
        };
        steps.iter().filter_map(simplify).collect()
    };
    let mut flat = vec![(simple(steps), None)];
    for (at, step) in steps
        .iter()
        .enumerate()
        .filter(|(_, step)| step.count == 1)
        .take(MAX_WAYS)
    {
        // Of a spell's several levels, the lowest is enough.
        if let Some((option, inner)) = step.options.iter().find_map(|&o| Some((o, inner(o)?))) {
            let steps = [
                simple(&steps[..at]),
                inner.clone(),
                simple(&steps[at + 1..]),
            ]
            .concat();
            flat.push((steps, Some(option)));
        }
    }
    flat.retain(|(steps, _)| !steps.is_empty());
    flat
}
