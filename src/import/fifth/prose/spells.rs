//! A caster's spells as actions.

use std::sync::LazyLock;

use super::spell_list::{Allowance, lists, names};
use super::{Gaps, Reader, effect, normalise};
use crate::compute::fight::{
    Ability, Action, Contest, Cost, Counterspell, Effect, LeftOut, Rank, Refill, Source, Step,
    Timing, Trait,
};
use crate::import::fifth::Edition;
use crate::import::fifth::words::{Words, ability, title};

/// Spells that do not change a fight without a map, so that nothing is lost with them.
const PEACEFUL: &str = include_str!("../../../../data/fifth/peaceful-spells.txt");

static SPELLS: LazyLock<Vec<Spell>> = LazyLock::new(|| {
    let spell = |line: &'static str| {
        let [name, level, casting, prose] = line.split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Spell {
            name,
            level: level.parse().ok()?,
            casting,
            prose,
        })
    };
    include_str!("../../../../data/fifth/spells.txt")
        .lines()
        .filter_map(spell)
        .collect()
});

struct Spell {
    name: &'static str,
    level: u32,
    casting: &'static str,
    prose: &'static str,
}

#[derive(Clone, Copy)]
pub struct Caster {
    dc: i32,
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

impl Reader {
    /// The caster that the text describes. What it does not say comes from an earlier list.
    fn caster(&mut self, text: &str) -> Caster {
        let named = text.words().filter(|word| word.len() > 3).find_map(ability);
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
        let dc = text
            .number_after("save dc ")
            .or(known.map(|caster| caster.dc));
        let dc = dc.unwrap_or(8 + proficiency + modifier);
        let level = text
            .split_once("-level spellcaster")
            .and_then(|(start, _)| start.words().next_back()?.leading_number());
        let caster = Caster {
            dc,
            attack: text
                .count_before(" to hit")
                .map_or(dc - 8, |bonus| bonus as i32),
            modifier,
            level: level.map_or(rank, i32::unsigned_abs),
        };
        self.caster.get_or_insert(caster);
        caster
    }

    /// Reads a Spellcasting trait or action. False if it has no list.
    pub(super) fn read_spell_list(&mut self, text: &str) -> bool {
        let lists = lists(text);
        let caster = self.caster(text);
        for &(allowance, _) in &lists {
            if let Allowance::Slots {
                level,
                count,
                refill,
            } = allowance
            {
                let cost = self.resource(&format!("Level {level} slots"), count, refill);
                self.slots.push((level, cost));
            }
        }
        for &(allowance, list) in &lists {
            for (name, level) in names(list) {
                match allowance {
                    Allowance::AtWill => self.cast(name, level, caster, None, None),
                    Allowance::EachPerDay(uses) => {
                        let is_used = self.spell(name).is_some()
                            || ["counterspell", "shield"].contains(&name);
                        let cost =
                            is_used.then(|| self.resource(&title(name), uses, Refill::LongRest));
                        self.cast(name, level, caster, cost, None);
                    }
                    Allowance::Slots { .. } | Allowance::Known => {
                        self.cast_from_slots(name, caster)
                    }
                }
            }
        }
        !lists.is_empty()
    }

    /// Reads "casts Bless or Healing Word" in an action that has its own cost.
    pub(super) fn read_casting(
        &mut self,
        text: &str,
        list: &str,
        cost: Option<Cost>,
        timing: Option<Timing>,
    ) {
        let caster = self.caster(text);
        for (name, level) in names(list) {
            let index = self.block.actions.len();
            self.cast(name, level, caster, cost, timing);
            if list.contains(" twice") && self.block.actions.len() == index + 1 {
                self.repeat_last(2);
            }
        }
    }

    /// Makes the newest spell the step of a routine that bears its cost and can be countered.
    fn repeat_last(&mut self, count: u32) {
        let Some(whole) = self.block.actions.pop() else {
            return;
        };
        let options = vec![self.block.actions.len()];
        let step = Action {
            timing: Timing::Step,
            source: whole.source,
            ..Action::new(&whole.name, whole.effect)
        };
        let effect = Effect::Routine(vec![Step { count, options }]);
        self.block
            .actions
            .extend([step, Action { effect, ..whole }]);
    }

    fn spell(&self, name: &str) -> Option<&'static Spell> {
        let revised = |spell: &&Spell| spell.name.strip_suffix(" 2024") == Some(name);
        let revised = SPELLS
            .iter()
            .find(revised)
            .filter(|_| self.edition == Edition::Of2024);
        revised.or_else(|| SPELLS.iter().find(|spell| spell.name == name))
    }

    /// Casts from the lowest slot that fits and, if the spell grows, from up to two levels above.
    fn cast_from_slots(&mut self, name: &str, caster: Caster) {
        let spell = self.spell(name);
        let grows =
            spell.is_some_and(|spell| spell.prose.contains('+') || spell.casting.contains('+'));
        let unlisted = if name == "counterspell" { 3 } else { 1 };
        let least = spell.map_or(unlisted, |spell| spell.level);
        let fitting = self
            .slots
            .iter()
            .copied()
            .filter(|&(level, _)| level >= least);
        let slots: Vec<_> = fitting.take(if grows { 3 } else { 1 }).collect();
        if slots.is_empty() {
            self.leave_out_spell(name, "it has no slot for it");
        }
        for (index, (level, cost)) in slots.into_iter().enumerate() {
            if index == 0 || self.block.actions.len() < super::ROOM_FOR_UPCASTS {
                self.cast(name, Some(level), caster, Some(cost), None);
            }
        }
    }

    fn leave_out_spell(&mut self, name: &str, detail: &str) {
        let matters = !PEACEFUL.lines().any(|peaceful| peaceful == name);
        let left_out = LeftOut {
            name: title(name),
            detail: detail.to_owned(),
            matters,
        };
        if !self.block.left_out.contains(&left_out) {
            self.block.left_out.push(left_out);
        }
    }

    /// Notes a spell that is no action in a fight. False for any other.
    fn prepare(&mut self, name: &str, caster: Caster, cost: Option<Cost>) -> bool {
        let armour_class = &mut self.block.armour_class;
        match name {
            // These last an hour or more, so they were cast before the fight.
            "barkskin" => *armour_class = 16.max(*armour_class),
            "mage armor" => {
                *armour_class =
                    (13 + self.modifiers[Ability::Dexterity as usize]).max(*armour_class)
            }
            "counterspell" => {
                let contest = match self.edition {
                    Edition::Of2014 => Contest::Check(caster.modifier),
                    Edition::Of2024 => Contest::Save(caster.dc),
                };
                self.block.counterspell = Some(Counterspell { cost, contest });
            }
            "shield" => {
                let cost = cost.or_else(|| Some(self.resource("Shield", 1, Refill::Recharge(1))));
                self.block.traits.push(Trait::Parry {
                    name: title(name),
                    bonus: 5,
                    at_range: true,
                    lasts: true,
                    cost,
                });
            }
            _ => return false,
        }
        true
    }

    fn cast(
        &mut self,
        name: &str,
        level: Option<u32>,
        caster: Caster,
        cost: Option<Cost>,
        timing: Option<Timing>,
    ) {
        if self.prepare(name, caster, cost) {
            return;
        }
        let Some(spell) = self.spell(name) else {
            return self.leave_out_spell(name, "");
        };
        let level = level.unwrap_or(0).max(spell.level);
        let (steps, name) = match spell.level {
            0 => (
                [5, 11, 17]
                    .iter()
                    .filter(|&&step| caster.level >= step)
                    .count() as u32,
                title(name),
            ),
            least if level == least => (0, title(name)),
            least => (level - least, format!("{} (level {level})", title(name))),
        };
        let prose = normalise(&fill(spell.prose, caster, steps));
        let Some(action) = effect::read(&name, &prose, &mut Gaps::default()) else {
            return self.leave_out_spell(spell.name, "");
        };
        let timing_of = |word: &str| match word.before(" ") {
            "bonus" => Timing::Bonus,
            "free" => Timing::Free,
            _ => Timing::Action,
        };
        self.block.actions.push(Action {
            timing: timing.unwrap_or(timing_of(spell.casting)),
            cost,
            concentration: spell.casting.contains("concentration"),
            repeats: spell.casting.after("again-").map(timing_of),
            source: Source::Spell,
            spell_level: level,
            ..action
        });
        if let Some(strikes) = fill(spell.casting, caster, steps).number_after(" x") {
            self.repeat_last(strikes as u32);
        }
    }
}
