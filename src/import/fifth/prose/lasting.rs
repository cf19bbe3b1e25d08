//! Conditions and ongoing damage, gathered by how they end. One whose end is never given lasts a
//! turn, and is reported.

use super::clause::{Clause, Fate};
use super::grammar::kind::{Branch, End};
use super::grammar::slot::Notes;
use super::outcome::{Outcome, Setting};
use crate::compute::fight::{Affliction, Condition, Damage, Ending};

/// Anything longer outlasts a fight.
const LONGEST_ROUNDS: u32 = 10;
/// With both a repeated save and a limit of at most this many rounds, the limit is what counts.
const BRIEF_ROUNDS: u32 = 2;
const MAX_STATES: usize = 6;

/// Some things that end together.
struct Lasting<'a> {
    opened_by: &'a Clause<'a>,
    conditions: Vec<Condition>,
    damage: Vec<Damage>,
    rounds: Option<u32>,
    ends: Option<Ending>,
    /// How it ends if the text does not say.
    usually: Option<Ending>,
    is_hold: bool,
    wakes: bool,
    /// The damage that it deals if the text does not say.
    usual_damage: Option<Damage>,
}

impl Lasting<'_> {
    fn is_brief(&self) -> bool {
        self.rounds.is_some_and(|rounds| rounds <= BRIEF_ROUNDS)
    }

    fn ending(&self) -> Option<Ending> {
        let timed = self.rounds.map(|rounds| match rounds {
            ..=LONGEST_ROUNDS => Ending::Turns(rounds.max(1)),
            _ => Ending::Never,
        });
        let is_staged = matches!(self.ends, Some(Ending::SaveOrWorsen { .. }));
        let breaks = self.wakes
            && (self.conditions.len() == 1 || !self.conditions.contains(&Condition::Unconscious));
        (timed.filter(|_| self.is_brief() && !is_staged))
            .or(self.ends)
            .or(breaks.then_some(Ending::Damage))
            .or(timed)
            .or(self.usually)
    }
}

pub struct Lastings<'a> {
    all: Vec<Lasting<'a>>,
    /// Prone ends by itself.
    prone: Vec<Branch>,
    /// A duration that opened a sentence, and that sentence.
    pending: Option<(u32, usize)>,
    /// A sentence that opened with "until a creature takes an action".
    until_action: Option<usize>,
    setting: Setting,
}

impl<'a> Lastings<'a> {
    pub fn new(setting: Setting) -> Self {
        Self {
            all: Vec::new(),
            prone: Vec::new(),
            pending: None,
            until_action: None,
            setting,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn open(&mut self, clause: &'a Clause<'a>) -> &mut Lasting<'a> {
        if self.all.len() == MAX_STATES {
            self.all.remove(0).opened_by.set(Fate::Unread);
        }
        self.all.push(Lasting {
            opened_by: clause,
            conditions: Vec::new(),
            damage: Vec::new(),
            rounds: self
                .pending
                .filter(|it| it.1 == clause.sentence)
                .map(|it| it.0),
            ends: (self.until_action == Some(clause.sentence)).then_some(Ending::Action),
            usually: self.setting.concentration.then_some(Ending::Never),
            is_hold: false,
            wakes: false,
            usual_damage: None,
        });
        let last = self.all.len() - 1;
        &mut self.all[last]
    }

    /// What the clause adds to. `binds` says that it comes with a hold, as being restrained does.
    fn place(&mut self, clause: &'a Clause<'a>, binds: bool) -> &mut Lasting<'a> {
        let last = self.all.len().checked_sub(1);
        let is_beside = |it: &Lasting| it.opened_by.branch == clause.branch;
        let found = match &clause.tie {
            Some(tie) => (self
                .all
                .iter()
                .rposition(|it| it.conditions.iter().any(|it| tie.contains(it))))
            .or(last),
            None => last.filter(|&last| {
                let it = &self.all[last];
                let is_open = it.rounds.is_none() && it.ends.is_none() && !it.is_hold;
                it.opened_by.sentence == clause.sentence && (is_open || binds && it.is_hold)
            }),
        };
        match found.filter(|&at| is_beside(&self.all[at])) {
            Some(at) => &mut self.all[at],
            None => self.open(clause),
        }
    }

    pub fn add_condition(&mut self, clause: &'a Clause<'a>, condition: Condition) {
        let escape_dc = self.setting.escape_dc;
        let lasting = match condition {
            Condition::Prone => return self.prone.push(clause.branch),
            Condition::Petrified => self.open(clause),
            _ => self.place(
                clause,
                matches!(condition, Condition::Restrained | Condition::Blinded),
            ),
        };
        match condition {
            Condition::Grappled => {
                (lasting.is_hold, lasting.usually) = (true, Some(Ending::Escape(escape_dc)))
            }
            Condition::Petrified => lasting.usually = Some(Ending::Never),
            Condition::Rattled => lasting.usually = Some(Ending::Turns(1)),
            _ => {}
        }
        if !lasting.conditions.contains(&condition) {
            lasting.conditions.push(condition);
        }
    }

    pub fn add_state(&mut self, clause: &'a Clause<'a>, usually: Option<Ending>) {
        let lasting = self.place(clause, false);
        if lasting.conditions.is_empty() {
            lasting.usually = usually.or(lasting.usually);
        }
    }

    pub fn add_hold(&mut self, clause: &'a Clause<'a>, usually: Ending) {
        let lasting = self.place(clause, false);
        (lasting.is_hold, lasting.usually) = (true, Some(usually));
    }

    pub fn add_fire(&mut self, clause: &'a Clause<'a>, usual: Damage) {
        let lasting = self.open(clause);
        (lasting.usually, lasting.usual_damage) = (Some(Ending::Action), Some(usual));
    }

    pub fn add_damage(&mut self, clause: &'a Clause<'a>, damage: Damage, is_once: bool) {
        let is_burning = self.all.last().is_some_and(|it| it.usual_damage.is_some());
        let lasting = match self.all.len() {
            _ if is_once => self.open(clause),
            count @ 1.. if is_burning => &mut self.all[count - 1],
            _ => self.place(clause, true),
        };
        lasting.rounds = if is_once { Some(1) } else { lasting.rounds };
        match lasting.damage.len() {
            ..2 => lasting.damage.push(damage),
            _ => clause.set(Fate::Unread),
        }
    }

    /// Damage that each failure of a repeated save brings. `None` if no save is repeated.
    pub fn add_relapse(&mut self, damage: Damage) -> Option<()> {
        let lasting = self.all.last_mut().filter(|it| it.damage.is_empty())?;
        let Some(Ending::Save { ability, dc }) = lasting.ends else {
            return None;
        };
        lasting.ends = Some(Ending::SaveOrSuffer { ability, dc });
        lasting.damage.push(damage);
        Some(())
    }

    /// `is_ahead` says that an effect follows in the same sentence.
    pub fn end(&mut self, end: End, clause: &Clause, is_ahead: bool) {
        let found = &clause.found;
        let in_sentence = self
            .all
            .last()
            .is_some_and(|it| it.opened_by.sentence == clause.sentence);
        let mut unended = self.all.iter_mut().rev().filter(|it| it.ends.is_none());
        match end {
            End::Rounds | End::NextTurn | End::Never => {
                let rounds = match end {
                    End::Never => u32::MAX,
                    _ => found.rounds.unwrap_or(1),
                };
                let mut untimed = self
                    .all
                    .iter_mut()
                    .rev()
                    .take_while(|it| it.rounds.is_none() && !it.is_hold);
                match (in_sentence, is_ahead) {
                    (false, true) => self.pending = Some((rounds, clause.sentence)),
                    (true, _) => untimed
                        .next()
                        .into_iter()
                        .for_each(|it| it.rounds = Some(rounds)),
                    (false, false) => untimed.for_each(|it| it.rounds = Some(rounds)),
                }
            }
            End::Repeat => {
                let Some((ability, dc)) = found.ability.zip(found.dc).or(self.setting.save) else {
                    return clause.set(Fate::Unread);
                };
                let is_apart = |it: &Lasting| match it.opened_by.branch {
                    Branch::Hit => it.is_hold,
                    Branch::BadFailure => it.conditions == [Condition::Petrified],
                    _ => it.is_hold && it.usually == Some(Ending::Swallowed),
                };
                for it in unended.filter(|it| !is_apart(it)) {
                    it.ends = Some(Ending::Save { ability, dc });
                    it.rounds = if found.has(Notes::ONCE) {
                        Some(1)
                    } else {
                        it.rounds
                    };
                }
            }
            End::Escape => {
                let ends = found.dc.map_or(Ending::Action, Ending::Escape);
                let mut candidates: Vec<_> = unended.collect();
                let at = candidates.iter().position(|it| it.is_hold).unwrap_or(0);
                if let Some(it) = candidates
                    .get_mut(at)
                    .filter(|it| it.usually != Some(Ending::Swallowed))
                {
                    it.ends = Some(if it.is_hold && found.dc.is_none() {
                        it.usually.unwrap_or(ends)
                    } else {
                        ends
                    });
                    it.is_hold |= it.conditions.contains(&Condition::Restrained);
                }
            }
            End::Action if is_ahead && clause.tokens[0].is("until") => {
                self.until_action = Some(clause.sentence)
            }
            End::Action => unended
                .next()
                .filter(|it| !it.is_hold)
                .into_iter()
                .for_each(|it| it.ends = Some(Ending::Action)),
            End::Damage => {
                let is_fragile = |it: &Lasting| {
                    it.conditions
                        .iter()
                        .any(|it| matches!(it, Condition::Unconscious | Condition::Charmed))
                };
                let at = self
                    .all
                    .iter()
                    .rposition(is_fragile)
                    .or(self.all.len().checked_sub(1));
                at.into_iter().for_each(|at| self.all[at].wakes = true);
            }
            End::Immunity => {}
        }
    }

    /// Folds "restrained, then petrified on a second failure" into one affliction.
    fn stage(&mut self) {
        while let Some(at) = self
            .all
            .iter()
            .position(|it| it.opened_by.branch == Branch::SecondFailure)
        {
            let second = self.all.remove(at);
            let first = self
                .all
                .iter_mut()
                .rev()
                .find(|it| it.opened_by.branch == Branch::Failure && !it.conditions.is_empty());
            match (first, second.conditions.first(), self.setting.save) {
                (Some(first), Some(&becomes), Some((ability, dc))) => {
                    first.ends = Some(Ending::SaveOrWorsen {
                        ability,
                        dc,
                        becomes,
                    });
                }
                _ => second.opened_by.set(Fate::Unread),
            }
        }
    }

    pub fn finish(mut self, outcome: &mut Outcome) {
        self.stage();
        let mut before = None;
        for branch in self.prone {
            let prone = Affliction {
                condition: Condition::Prone,
                ends: Ending::Never,
                damage_per_turn: None,
            };
            let list = afflictions(outcome, branch);
            list.extend((!list.contains(&prone)).then_some(prone));
        }
        for lasting in self.all {
            let is_bad = lasting.opened_by.branch == Branch::BadFailure;
            // What a later sentence adds to a hold, or a bad failure to any, lasts as long.
            let inherited =
                before.filter(|&(_, is_hold)| is_hold || is_bad || lasting.opened_by.tie.is_some());
            let stated = lasting.ending().or(inherited.map(|it| it.0));
            let is_empty = lasting.conditions.is_empty() && lasting.damage.is_empty();
            if stated.is_none() && !is_empty {
                lasting.opened_by.set(Fate::Unread);
            }
            let ends = stated.unwrap_or(Ending::Turns(1));
            before = stated
                .map(|ends| (ends, lasting.is_hold || is_empty))
                .or(before);
            let list = afflictions(outcome, lasting.opened_by.branch);
            let usual = lasting.usual_damage.filter(|_| lasting.damage.is_empty());
            let mut damage = lasting.damage.into_iter().chain(usual);
            let start = list.len();
            for &condition in lasting.conditions.iter().take(3) {
                let wakes = lasting.wakes && condition == Condition::Unconscious;
                let ends = if wakes { Ending::Damage } else { ends };
                let affliction = Affliction {
                    condition,
                    ends,
                    damage_per_turn: None,
                };
                list.extend((!list.contains(&affliction)).then_some(affliction));
            }
            if let Some(last) = list[start..].iter_mut().rfind(|it| it.ends == ends) {
                last.damage_per_turn = damage.next();
            }
            list.extend(damage.map(|damage| Affliction {
                condition: Condition::Wounded,
                ends,
                damage_per_turn: Some(damage),
            }));
            if lasting.conditions.len() > 3 {
                lasting.opened_by.set(Fate::Unread);
            }
            list.truncate(MAX_STATES + 3);
        }
    }
}

fn afflictions(outcome: &mut Outcome, branch: Branch) -> &mut Vec<Affliction> {
    match branch {
        Branch::BadFailure => &mut outcome.failure.on_bad_failure,
        _ => &mut outcome.harm(branch).afflictions,
    }
}
