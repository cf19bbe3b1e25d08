//! Passages that are used on or between turns, as actions.

use super::clause::{Clause, Fate, Gate, Subject};
use super::effect::{self, Background};
use super::grammar::kind::{Branch, Grip, Help, Kind, Occasion, Routine, Title};
use super::grammar::slot::{Cast, Notes};
use super::spellbook::{self, Role};
use super::{Aside, Passage, Reader, aim, help, routine};
use crate::compute::fight::{
    Action, Circumstance, Condition, Damage, Effect, Regurgitation, Requirement, Source, Targets,
    Timing,
};
use crate::import::fifth::Section;
use crate::import::fifth::words::title;

impl Reader<'_> {
    /// When a passage is used, or `None` if it is no action.
    pub(super) fn timing(&self, passage: &Passage) -> Option<Timing> {
        let (part, usage) = (&self.parts[passage.part], &self.usages[passage.part]);
        let is_passive = matches!(part.section, Section::Traits | Section::Reactions);
        let is_first = passage.place == 0;
        // It must be said of the effect itself: in its sentence, or to open the passage.
        let effect = passage
            .clauses
            .iter()
            .find(|it| it.kind.is_effect() && it.is_live())
            .map(|it| it.sentence);
        let is_bonus = passage.clauses.iter().enumerate().any(|(at, it)| {
            it.kind == Kind::BonusAction
                && (at < 2
                    || effect.is_some_and(|effect| it.sentence <= effect)
                        && (is_passive || !is_first))
        });
        Some(match (passage.occasion().map(|it| it.0), part.section) {
            (Some(Occasion::Provoked(trigger)), Section::Reactions) if is_first => {
                Timing::Reaction(trigger)
            }
            (Some(Occasion::Provoked(trigger)), Section::Traits) => Timing::Whenever(trigger),
            (Some(Occasion::Dies), _) if is_passive => Timing::Death,
            (Some(Occasion::Aura), _) if is_passive => Timing::Free,
            (Some(Occasion::DropsOne), _) => Timing::Bonus,
            (Some(Occasion::Provoked(_) | Occasion::Dies), _) => return None,
            _ if is_bonus || usage.is_bonus => Timing::Bonus,
            _ if passage.has(Kind::NoAction) && part.section != Section::Actions => Timing::Free,
            _ if !is_first => return None,
            (_, Section::Traits)
                if passage
                    .clauses
                    .first()
                    .is_some_and(|it| it.kind == Kind::AsAction) =>
            {
                Timing::Action
            }
            (_, Section::Actions) => Timing::Action,
            (_, Section::BonusActions) => Timing::Bonus,
            (_, Section::Legendary) => Timing::Legendary(usage.legendary_cost.unwrap_or(1)),
            (_, Section::Traits)
                if passage.has(Kind::Attack) || part.title == Some(Title::Multiattack) =>
            {
                Timing::Action
            }
            (_, Section::Traits) if is_aura(passage) || helps_allies(passage) => Timing::Free,
            (_, Section::Traits) if passage.has(Kind::Routine(Routine::Casts)) => Timing::Action,
            _ => return None,
        })
    }

    pub(super) fn background(&self, part: usize) -> Background<'static> {
        let usage = &self.usages[part];
        Background {
            base: None,
            escape_dc: 10 + self.modifiers[0],
            is_limited: usage.limit.is_some() || usage.spell_level.is_some(),
            concentration: usage.concentration,
        }
    }

    pub(super) fn read_action(&mut self, passage: &Passage, timing: Timing) {
        let (part, first) = (&self.parts[passage.part], self.block.actions.len());
        let delegations: Vec<_> = (passage.clauses.iter())
            .filter(|it| {
                matches!(it.kind, Kind::Routine(_)) && it.is_live() && it.subject == Subject::Itself
            })
            .collect();
        let has_own_roll = passage
            .clauses
            .iter()
            .take_while(|it| !matches!(it.kind, Kind::Routine(_)))
            .any(|it| it.kind.is_roll());
        match delegations[..] {
            [only] if only.kind == Kind::Routine(Routine::Darts) => {
                self.read_own(passage, only.found.count.inspect(|_| only.claim()))
            }
            _ if delegations.is_empty() || has_own_roll => self.read_own(passage, None),
            _ if delegations
                .iter()
                .all(|it| it.kind == Kind::Routine(Routine::Casts)) =>
            {
                return self.read_casting(passage, &delegations, timing);
            }
            [only]
                if only.found.count.unwrap_or(1) == 1
                    && self.read_variant(passage, only, timing) => {}
            _ => self.read_routines(passage),
        }
        if self.block.actions.len() == first {
            return;
        }
        let cost = self.cost(passage.part, timing);
        let usage = &self.usages[passage.part];
        let is_magic = part
            .lines
            .iter()
            .flat_map(|line| &line.tokens)
            .any(|it| it.is("magic") || it.is("magically") || it.is("magical"));
        let when = passage
            .occasion()
            .filter(|it| it.0 == Occasion::DropsOne)
            .map(|_| Circumstance::AfterDroppingOne);
        for action in self.block.actions[first..]
            .iter_mut()
            .filter(|it| it.timing != Timing::Step)
        {
            (action.timing, action.cost) = (timing, cost.or(action.cost));
            action.when = when.or(usage.when).or(action.when);
            action.concentration |= usage.concentration;
            if let Some(level) = usage.spell_level {
                (action.source, action.spell_level) = (Source::Spell, level);
            } else if is_magic && matches!(action.effect, Effect::Save { .. }) {
                action.source = Source::Magic;
            }
        }
        if let Some(rule) = passage.find(|it| it == Kind::Grip(Grip::Regurgitate)) {
            // With no save, it always comes up.
            let (damage, dc) = (
                rule.found.number().unwrap_or(0),
                rule.found.dc.unwrap_or(crate::compute::fight::MAX_BONUS),
            );
            self.block.regurgitates = Some(Regurgitation { damage, dc });
            rule.claim();
        }
    }

    /// An attack, a save, healing or a boon that the passage spells out, so many times over.
    fn read_own(&mut self, passage: &Passage, strikes: Option<u32>) {
        let (name, background) = (
            &self.parts[passage.part].name,
            self.background(passage.part),
        );
        let mut forms = effect::forms(name, &passage.clauses, background);
        if forms.is_empty() {
            let clauses = effect::holding(&passage.clauses, None);
            let is_standing = self.parts[passage.part].section == Section::Traits
                && self.timing(passage) == Some(Timing::Free);
            let effect = help::heal(&clauses).or_else(|| {
                help::boon(
                    &clauses,
                    background.concentration || is_standing,
                    self.growth(),
                )
            });
            forms.extend(effect.map(|effect| Action::new(name, effect)));
        }
        let is_single = forms.len() == 1;
        self.block.actions.extend(forms);
        if let Some(count) = strikes.filter(|_| is_single) {
            if let Some(Action {
                effect: Effect::Automatic { targets, .. },
                ..
            }) = self.block.actions.last_mut()
            {
                *targets = Targets::Chosen(1);
            }
            self.repeat_last(count);
        }
    }

    /// Its best attack's dice once more.
    fn growth(&self) -> Option<Damage> {
        let weapons = self
            .block
            .actions
            .iter()
            .filter_map(|action| match &action.effect {
                Effect::Attack(attack) => attack.hit.damage.first(),
                _ => None,
            });
        let damage = weapons.max_by_key(|damage| damage.dice.max())?;
        Some(Damage {
            dice: damage.dice.plus(-damage.dice.bonus()),
            kind: None,
        })
    }

    /// One of its attacks with something added or required: a swallowing bite, a stomp on the
    /// prone. False if the passage only makes the attack.
    fn read_variant(&mut self, passage: &Passage, making: &Clause, timing: Timing) -> bool {
        let clauses = effect::holding(&passage.clauses, None);
        let mut probe = Action::new("", Effect::Routine(Vec::new()));
        aim::apply(&mut probe, &clauses, true);
        let adds =
            passage.has(Kind::Branch(Branch::Hit)) || passage.has(Kind::Help(Help::Advantage));
        let (when, requires) = match making.gate {
            Gate::When(Circumstance::TargetProne) => {
                (None, Some(Requirement::Has(Condition::Prone)))
            }
            Gate::When(Circumstance::TargetGrappled) => {
                (None, Some(Requirement::Has(Condition::Grappled)))
            }
            Gate::When(when) => (Some(when), probe.requires),
            _ => (None, probe.requires),
        };
        let is_aimed = timing.trigger().is_some() || passage.occasion().is_some();
        if !(adds || is_aimed || when.is_some() || requires.is_some()) {
            return false;
        }
        let mut bases = self.options(making);
        bases.retain(|&base| {
            matches!(self.block.actions[base].effect, Effect::Attack(_))
                && self.block.actions[base].is_usual()
        });
        let part = &self.parts[passage.part];
        // What follows a charge comes on the turn of the charge.
        let when = when
            .or((passage.place > 0 && self.has_charge(passage.part))
                .then_some(Circumstance::FirstTurn));
        for &base in bases.iter().take(4) {
            let base = self.block.actions[base].clone();
            let name = match (
                part.section == Section::Traits || passage.place > 0,
                bases.len(),
            ) {
                (true, _) => format!("{} ({})", base.name, part.name),
                (_, 1) => part.name.clone(),
                _ => format!("{} ({})", part.name, base.name),
            };
            let background = Background {
                base: Some(&base),
                ..self.background(passage.part)
            };
            let forms = match adds {
                true => effect::forms(&name, &passage.clauses, background),
                false => vec![Action {
                    name,
                    ..base.clone()
                }],
            };
            let limited = |form: Action| Action {
                when: when.or(form.when),
                requires: requires.clone().or(form.requires.clone()),
                ..form
            };
            self.block.actions.extend(forms.into_iter().map(limited));
        }
        !bases.is_empty()
    }

    fn has_charge(&self, part: usize) -> bool {
        self.made[part]
            .actions
            .iter()
            .any(|&at| self.block.actions[at].when == Some(Circumstance::Charging))
    }

    fn read_routines(&mut self, passage: &Passage) {
        let mut routines: Vec<Action> = Vec::new();
        for way in self.ways(passage) {
            for (steps, inner) in routine::flatten(&way.steps, &self.block.actions) {
                let action = Action {
                    cost: inner.and_then(|inner| self.block.actions[inner].cost),
                    when: way.when,
                    ..Action::new(&self.parts[passage.part].name, Effect::Routine(steps))
                };
                routines.extend((!routines.contains(&action)).then_some(action));
            }
        }
        self.block.actions.extend(routines);
    }

    /// "Casts Bless or Healing Word", in a feature that has its own cost.
    fn read_casting(&mut self, passage: &Passage, castings: &[&Clause], timing: Timing) {
        let caster = self.caster(&passage.clauses);
        let (part, first) = (&self.parts[passage.part], self.block.actions.len());
        for casting in castings.iter().filter(|it| it.gate == Gate::Open) {
            for &cast in &casting.found.spells {
                let is_used = matches!(
                    cast.0.role(self.block.edition),
                    Role::Simulated { .. } | Role::Prepared
                );
                let (cost, index) = (
                    is_used.then(|| self.cost(passage.part, timing)).flatten(),
                    self.block.actions.len(),
                );
                self.cast(
                    cast,
                    caster,
                    cost,
                    Some(timing)
                        .filter(|_| part.section != Section::Reactions || timing != Timing::Action),
                );
                if let Some(count) = casting
                    .found
                    .count
                    .filter(|_| self.block.actions.len() == index + 1)
                {
                    self.repeat_last(count);
                }
            }
            casting.claim();
        }
        let when = self.usages[passage.part].when;
        self.block.actions[first..]
            .iter_mut()
            .for_each(|it| it.when = when);
        if let [spell] = &mut self.block.actions[first..]
            && timing == Timing::Action
            && !spell.name.starts_with(&part.name)
        {
            spell.name = format!(
                "{} ({})",
                part.name,
                spell.name.split(" (").next().unwrap_or_default()
            );
        }
    }

    /// The actions for a spell that a routine names, which is added if the block lacks it.
    pub(super) fn spell_options(&mut self, cast: Cast) -> Vec<usize> {
        let name = title(cast.0.name);
        let is_it = |it: &Action| {
            it.name.split(" (").next() == Some(&name)
                && it.timing == Timing::Action
                && cast.1.is_none_or(|level| level == it.spell_level)
        };
        let first = self.block.actions.len();
        let known: Vec<_> = (0..first)
            .filter(|&at| is_it(&self.block.actions[at]))
            .collect();
        if !known.is_empty() {
            return known;
        }
        let caster = self.caster(&[]);
        self.cast(cast, caster, None, Some(Timing::Step));
        (first..self.block.actions.len())
            .last()
            .into_iter()
            .collect()
    }

    /// A spell that the block spells out, and that the spellbook knows better than its text does.
    /// False if the text should be read.
    pub(super) fn read_known_spell(&mut self, part: usize, has_actions: bool) -> bool {
        let usage = &self.usages[part];
        let Some((spell, level)) = spellbook::named(&self.parts[part].words).zip(usage.spell_level)
        else {
            return false;
        };
        let fate = match spell.role(self.block.edition) {
            _ if has_actions => return false,
            Role::Unsimulated { .. } => return false,
            Role::Peaceful => Fate::Aside(Aside::Utility),
            Role::Simulated { .. } | Role::Prepared => {
                let (mut caster, cost) = (self.caster(&[]), self.cost(part, Timing::Action));
                let printed = self
                    .clauses_of(part)
                    .find(|it| matches!(it.kind, Kind::Save(_)))
                    .and_then(|it| it.found.dc);
                caster.dc = printed.unwrap_or(caster.dc);
                self.cast((spell, Some(level)), caster, cost, None);
                // The spellbook has no second blow.
                if self.clauses_of(part).filter(|it| it.is_damage()).count() > 1 {
                    return true;
                }
                Fate::Read
            }
        };
        self.clauses_of(part).for_each(|it| it.set(fate));
        true
    }
}

fn helps_allies(passage: &Passage) -> bool {
    let is_boon = |kind| {
        matches!(
            kind,
            Kind::Help(Help::Advantage | Help::BonusDie | Help::ArmourClass)
        )
    };
    passage
        .find(is_boon)
        .is_some_and(|it| it.subject == Subject::Ally)
}

/// "At the start of each of its turns, each creature within 5 feet takes ...".
fn is_aura(passage: &Passage) -> bool {
    let opening = passage
        .clauses
        .iter()
        .find(|it| matches!(it.kind, Kind::Harm(_) | Kind::Save(_)) && it.is_live());
    opening.is_some_and(|first| {
        let sentence = || {
            passage
                .clauses
                .iter()
                .filter(|it| it.sentence == first.sentence)
        };
        sentence().any(|it| it.kind == Kind::EachTurn && !it.has(Notes::ONCE))
            && sentence().any(|it| {
                matches!(it.kind, Kind::Aim(_))
                    || it.kind == Kind::Given && it.tokens.iter().any(|it| it.is("space"))
            })
    })
}
