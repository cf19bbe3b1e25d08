//! A caster's spells as actions.

use super::clause::{Clause, clauses};
use super::effect::{self, Background};
use super::grammar::kind::{Casting, Heading, Kind};
use super::grammar::names::Names;
use super::grammar::phrases;
use super::grammar::slot::{Cast, Notes};
use super::grammar::token::{Term, tokens};
use super::spell_list::{self, Group};
use super::spellbook::{self, Role, Spell};
use super::{Passage, Reader};
use crate::compute::fight::{
    Ability, Action, Contest, Cost, Counterspell, Edition, Effect, MAX_ACTIONS, MAX_BONUS, Rank,
    Refill, Source, Step, Timing, Trait,
};
use crate::import::fifth::words::title;

/// Past this many actions, a spell is added at its own level only.
const ROOM_FOR_UPCASTS: usize = 48;

/// The caster's levels at which a full caster gains each slot of each level of spell.
const SLOTS_GAINED: [&[u32]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];

#[derive(Clone, Copy)]
pub struct Caster {
    pub dc: i32,
    attack: i32,
    modifier: i32,
    level: u32,
}

/// Fills a spell's `{…}` for a caster, `steps` above its lowest level.
fn fill(template: &str, caster: Caster, steps: u32) -> String {
    let value = |key: &str| match (key, key.split_once('+')) {
        ("dc", _) => caster.dc.to_string(),
        ("hit", _) => format!("{:+}", caster.attack),
        (_, None) => format!("{:+}", caster.modifier),
        (_, Some((base, step))) => {
            let [base, step] = [base, step].map(|number| number.parse().unwrap_or(0.0));
            ((base + step * f64::from(steps)) as u32).to_string()
        }
    };
    let piece = |piece: &str| {
        piece
            .split_once('}')
            .map_or_else(|| piece.to_owned(), |(key, rest)| value(key) + rest)
    };
    template.split('{').map(piece).collect()
}

/// Reads a spell's prose, as any action's is.
fn read(name: &str, prose: &str, concentration: bool) -> Option<Action> {
    let (tokens, names) = (tokens(prose), Names::default());
    let sentences = tokens
        .split_inclusive(|it| it.term == Term::Stop)
        .enumerate();
    let clauses = clauses(
        sentences.map(|(place, line)| (place, line, phrases(line, &names))),
        false,
    );
    let background = Background {
        concentration,
        ..Background::default()
    };
    let action = effect::forms(name, &clauses, background).pop().or_else(|| {
        let clauses = effect::holding(&clauses, None);
        let effect = super::help::heal(&clauses)
            .or_else(|| super::help::boon(&clauses, concentration, None))?;
        Some(Action::new(name, effect))
    });
    action.filter(|_| !clauses.iter().any(Clause::is_unread))
}

impl Reader<'_> {
    /// The caster that the clauses describe. What they do not say comes from an earlier list.
    pub(super) fn caster(&mut self, clauses: &[Clause]) -> Caster {
        let said = |what| {
            clauses
                .iter()
                .find(|it| it.kind == Kind::Casting(what))
                .map(|it| &it.found)
        };
        let named = said(Casting::Ability).and_then(|it| it.ability);
        let best = self.modifiers[3..].iter().copied().max().unwrap_or(0);
        let known = self.caster.filter(|_| named.is_none());
        let modifier = named.map(|ability| self.modifiers[ability as usize]);
        let modifier = modifier
            .or(known.map(|caster| caster.modifier))
            .unwrap_or(best);
        let (proficiency, rank) = match self.block.rank {
            Rank::Challenge(challenge) => (challenge.proficiency_bonus(), challenge.value() as u32),
            Rank::Level(level) => (2 + (level as i32 - 1) / 4, level),
            Rank::Unrated => (2, 1),
        };
        let dc = said(Casting::Dc)
            .and_then(|it| it.dc)
            .or(known.map(|caster| caster.dc));
        let dc = dc.unwrap_or(8 + proficiency + modifier).min(MAX_BONUS + 1);
        let caster = Caster {
            dc,
            attack: said(Casting::Attack)
                .and_then(|it| it.number())
                .unwrap_or(dc - 8),
            modifier,
            level: (said(Casting::Level).and_then(|it| it.size()))
                .or(known.map(|it| it.level))
                .unwrap_or(rank),
        };
        self.caster.get_or_insert(caster);
        caster
    }

    pub(super) fn read_spell_list(&mut self, passage: &Passage) {
        let part = &self.parts[passage.part];
        let Some(list) = &part.list else { return };
        let groups = spell_list::groups(&list.tokens);
        let caster = self.caster(&passage.clauses);
        for group in groups.iter().filter(|it| it.heading == Heading::Level) {
            self.add_slots(
                group,
                caster,
                groups
                    .iter()
                    .all(|it| it.heading != Heading::Level || it.found.count.is_none()),
            );
        }
        // A limit on the whole feature, or a place among the bonus actions, holds for each spell.
        let shared = self.cost(passage.part, Timing::Action);
        let timing = self
            .timing(passage)
            .filter(|it| matches!(it, Timing::Bonus | Timing::Legendary(_)));
        let free = passage
            .clauses
            .iter()
            .filter(|it| it.kind == Kind::Casting(Casting::Free));
        for &cast in free.flat_map(|it| &it.found.spells) {
            self.cast(cast, caster, None, None);
        }
        for group in &groups {
            let names: Vec<_> = group.spells.iter().map(|it| title(it.0.name)).collect();
            for (&cast, name) in group.spells.iter().zip(&names).take(MAX_ACTIONS + 1) {
                let is_used = matches!(
                    cast.0.role(self.block.edition),
                    Role::Simulated { .. } | Role::Prepared
                ) || self.is_printed(cast.0);
                let cost = match group.heading {
                    Heading::Uses if is_used => {
                        let refill = if group.found.has(Notes::SHORT) {
                            Refill::ShortRest
                        } else {
                            Refill::LongRest
                        };
                        let pool = if group.found.has(Notes::EACH) || names.len() > 3 {
                            name.clone()
                        } else {
                            names.join(" or ")
                        };
                        Some(self.resource(
                            &pool,
                            group.found.count.unwrap_or(1).min(10_000),
                            refill,
                        ))
                    }
                    _ => shared,
                };
                match group.heading {
                    Heading::Level if self.is_printed(cast.0) => {}
                    Heading::Level => self.cast_from_slots(cast.0, caster),
                    _ if self.is_printed(cast.0) => self.allowances.push((cast.0, cost)),
                    _ => self.cast(cast, caster, cost, timing),
                }
            }
            for words in &group.others {
                self.gaps.note_other_spell(
                    passage.part,
                    words,
                    group
                        .found
                        .size()
                        .filter(|_| group.heading == Heading::Level),
                );
            }
        }
    }

    /// Whether the block spells it out as a feature of its own.
    fn is_printed(&self, spell: &Spell) -> bool {
        let mut spells = self
            .parts
            .iter()
            .zip(&self.usages)
            .filter(|(_, usage)| usage.spell_level.is_some());
        spells.any(|(part, _)| spellbook::named(&part.words) == Some(spell))
    }

    /// A list that gives no slots at all has those of a full caster of its level.
    fn add_slots(&mut self, group: &Group, caster: Caster, has_none: bool) {
        let level = group
            .found
            .numbers
            .last()
            .map_or(1, |level| level.unsigned_abs())
            .clamp(1, 9);
        let usual = SLOTS_GAINED[level as usize - 1]
            .iter()
            .filter(|&&at| at <= caster.level)
            .count();
        if let Some(count) = group
            .found
            .count
            .or(has_none.then_some(usual.max(1) as u32))
        {
            let refill = if group.found.has(Notes::SHORT) {
                Refill::ShortRest
            } else {
                Refill::LongRest
            };
            let cost = self.resource(&format!("Level {level} slots"), count.min(10_000), refill);
            if !self.slots.contains(&(level, cost)) {
                self.slots.push((level, cost));
            }
        }
    }

    /// Casts from the lowest slot that fits and, if the spell grows, from up to two levels above.
    fn cast_from_slots(&mut self, spell: &'static Spell, caster: Caster) {
        let grows = match spell.role(self.block.edition) {
            Role::Simulated { casting, prose } => casting.contains('+') || prose.contains('+'),
            Role::Prepared => false,
            _ => return self.gaps.note_spell(spell),
        };
        let fitting = self
            .slots
            .iter()
            .copied()
            .filter(|&(level, _)| level >= spell.level);
        let slots: Vec<_> = fitting.take(if grows { 3 } else { 1 }).collect();
        if slots.is_empty() {
            self.gaps.note_spell(spell);
        }
        for (index, (level, cost)) in slots.into_iter().enumerate() {
            if index == 0 || self.block.actions.len() < ROOM_FOR_UPCASTS {
                self.cast((spell, Some(level)), caster, Some(cost), None);
            }
        }
    }

    /// Notes a spell that is no action in a fight.
    fn prepare(&mut self, name: &str, caster: Caster, cost: Option<Cost>) {
        let armour_class = &mut self.block.armour_class;
        match name {
            // These last an hour or more, so they were cast before the fight.
            "barkskin" => *armour_class = 16.max(*armour_class),
            "mage armor" => {
                *armour_class =
                    (13 + self.modifiers[Ability::Dexterity as usize]).max(*armour_class)
            }
            "counterspell" => {
                let contest = match self.block.edition {
                    Edition::Of2014 => Contest::Check(caster.modifier),
                    Edition::Of2024 => Contest::Save(caster.dc),
                };
                self.block.counterspell = Some(Counterspell { cost, contest });
            }
            _ => self.add_trait(Trait::Parry {
                name: title(name),
                bonus: 5,
                cost,
                at_range: true,
                lasts: true,
            }),
        }
    }

    pub(super) fn cast(
        &mut self,
        (spell, level): Cast,
        caster: Caster,
        cost: Option<Cost>,
        timing: Option<Timing>,
    ) {
        let (casting, prose) = match spell.role(self.block.edition) {
            _ if self.block.actions.len() > MAX_ACTIONS => return,
            Role::Simulated { casting, prose } => (casting, prose),
            Role::Prepared => return self.prepare(spell.name, caster, cost),
            Role::Unsimulated { .. } | Role::Peaceful => return self.gaps.note_spell(spell),
        };
        let level = level.unwrap_or(0).max(spell.level);
        let name = title(spell.name);
        let (steps, name) = match spell.level {
            0 => (
                [5, 11, 17]
                    .iter()
                    .filter(|&&step| caster.level >= step)
                    .count() as u32,
                name,
            ),
            least if level == least => (0, name),
            least => (level - least, format!("{name} (level {level})")),
        };
        let casting = fill(casting, caster, steps);
        let concentration = casting.contains("concentration");
        let Some(action) = read(&name, &fill(prose, caster, steps), concentration) else {
            return self.gaps.note_spell(spell);
        };
        let timing_of = |word: &str| match word {
            "bonus" => Timing::Bonus,
            "free" => Timing::Free,
            "reaction" => Timing::Reaction(crate::compute::fight::Trigger::Damage),
            _ => Timing::Action,
        };
        let after = |prefix| {
            casting
                .split(' ')
                .find_map(|word| word.strip_prefix(prefix))
        };
        self.block.actions.push(Action {
            timing: timing.or(after("").map(timing_of)).unwrap_or_default(),
            cost,
            concentration,
            repeats: after("again-").map(timing_of),
            source: Source::Spell,
            spell_level: if spell.level == 0 { 0 } else { level },
            ..action
        });
        if let Some(strikes) = after("x").and_then(|count| count.parse().ok()) {
            self.repeat_last(strikes);
        }
    }

    /// Makes the newest spell the step of a routine that bears its cost and can be countered.
    pub(super) fn repeat_last(&mut self, count: u32) {
        let Some(whole) = self.block.actions.pop() else {
            return;
        };
        let options = vec![self.block.actions.len()];
        let step = Action {
            timing: Timing::Step,
            cost: None,
            spell_level: 0,
            concentration: false,
            repeats: None,
            ..whole.clone()
        };
        let effect = Effect::Routine(vec![Step { count, options }]);
        self.block
            .actions
            .extend([step, Action { effect, ..whole }]);
    }
}
