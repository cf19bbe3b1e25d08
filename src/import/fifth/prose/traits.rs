//! Traits that work without being chosen, and those that change a creature's attacks.

use super::clause::{Clause, Fate, Gate, Subject};
use super::effect::{self, Background};
use super::grammar::kind::{Help, Kind, Occasion, Passive};
use super::grammar::slot::{Found, Notes};
use super::{Passage, Reader};
use crate::compute::dice::Dice;
use crate::compute::fight::{
    Action, Circumstance, Condition, Damage, DamageType, Defence, Effect, Harm, Heads,
    MAX_HIT_POINTS, OnHit, Response, Timing, Trait, Trigger,
};

impl Reader<'_> {
    pub(super) fn add_trait(&mut self, found: Trait) {
        if !self.block.traits.contains(&found) {
            self.block.traits.push(found);
        }
    }

    /// `None` if it cannot be simulated.
    pub(super) fn read_passive(
        &mut self,
        passive: Passive,
        found: &Found,
        part: usize,
    ) -> Option<()> {
        let block = &mut self.block;
        let regeneration = block.traits.iter_mut().find_map(|it| match it {
            Trait::Regeneration {
                stopped_by,
                from_zero,
                ..
            } => Some((stopped_by, from_zero)),
            _ => None,
        });
        let points = found.number().map(|points| points.min(MAX_HIT_POINTS));
        let mut plain = None;
        match passive {
            Passive::PackTactics => plain = Some(Trait::PackTactics),
            Passive::Reckless => plain = Some(Trait::Reckless),
            Passive::MagicResistance => plain = Some(Trait::MagicResistance),
            Passive::Evasion => plain = Some(Trait::Evasion),
            Passive::UncannyDodge => plain = Some(Trait::UncannyDodge),
            Passive::UndeadFortitude => plain = Some(Trait::UndeadFortitude),
            Passive::NoCriticalHits => plain = Some(Trait::NoCriticalHits),
            Passive::Relentless => plain = Some(Trait::Relentless(points.unwrap_or(i32::MAX))),
            Passive::LegendaryResistance => {
                plain = Some(Trait::LegendaryResistance(
                    self.usages[part].limit.map_or(3, |it| it.0),
                ));
            }
            Passive::Gaze => {
                // Those who can look away do, and so cannot see it.
                let gaze = block
                    .actions
                    .iter_mut()
                    .rfind(|it| it.name == self.parts[part].name)?;
                gaze.when = Some(Circumstance::TargetSurprised);
                plain = Some(Trait::Gaze);
            }
            Passive::MagicWeapons => self.has_magic_weapons = true,
            Passive::Steadfast => {
                let poison = found
                    .types
                    .contains(&DamageType::Poison)
                    .then_some(&Condition::Poisoned);
                block
                    .steadfast_against
                    .extend(found.conditions.iter().chain(poison));
            }
            Passive::Absorbs => block.absorbs.extend(found.types.first()),
            Passive::RegenerationStops => regeneration?.0.extend(&found.types),
            Passive::RegeneratesFromZero => *regeneration?.1 = true,
            Passive::Heads => {
                block.heads = Some(Heads {
                    count: found.size()?,
                    severed_by: MAX_HIT_POINTS,
                    healing: 0,
                });
            }
            Passive::HeadsDie => block.heads.as_mut()?.severed_by = points?,
            Passive::HeadsGrow => {
                let each = points.map(|points| {
                    if found.has(Notes::EACH) {
                        points
                    } else {
                        points / 2
                    }
                });
                block.heads.as_mut()?.healing = each.unwrap_or(0);
            }
            Passive::LegendaryActions => block.legendary_actions = found.count?.min(10),
            Passive::Pool => drop(self.cost(part, Timing::Action)?),
            Passive::Included => {}
        }
        plain.into_iter().for_each(|it| self.add_trait(it));
        Some(())
    }

    pub(super) fn read_passives(&mut self, passage: &Passage) {
        let has_heads = passage.has(Kind::Passive(Passive::HeadsDie))
            || self
                .clauses_of(passage.part)
                .any(|it| it.kind == Kind::Passive(Passive::HeadsDie));
        for clause in passage
            .clauses
            .iter()
            .filter(|it| it.is_live() && it.gate == Gate::Open)
        {
            match clause.kind {
                // Heads that cannot be lost are only description.
                Kind::Passive(Passive::Heads) if !has_heads => clause.set(Fate::Neutral),
                Kind::Passive(passive)
                    if self
                        .read_passive(passive, &clause.found, passage.part)
                        .is_some()
                        && !clause.has(Notes::UNNAMED) =>
                {
                    clause.claim()
                }
                Kind::Help(Help::Parry) => {
                    let Some(bonus) = clause.found.number() else {
                        continue;
                    };
                    let is_melee = clause.has(Notes::MELEE)
                        || passage.has(Kind::Occasion(Occasion::Provoked(Trigger::MeleeHit)));
                    let (name, cost) = (
                        self.parts[passage.part].name.clone(),
                        self.cost(passage.part, Timing::Action),
                    );
                    self.add_trait(Trait::Parry {
                        name,
                        bonus,
                        cost,
                        at_range: !is_melee,
                        lasts: false,
                    });
                    clause.claim();
                }
                _ => {}
            }
        }
    }

    /// What a trait that is no action gives it all the time.
    pub(super) fn read_standing(&mut self, passage: &Passage) {
        for sentence in passage.clauses.chunk_by(|a, b| a.sentence == b.sentence) {
            let has = |is: fn(Kind) -> bool| sentence.iter().any(|it| is(it.kind));
            let (recurs, is_timed) = (
                has(|it| it == Kind::EachTurn),
                has(|it| matches!(it, Kind::End(_))),
            );
            for clause in sentence
                .iter()
                .filter(|it| it.fate() == Fate::Open && !is_timed)
            {
                if let Kind::Help(help) = clause.kind
                    && (clause.subject == Subject::Itself
                        || matches!(help, Help::Elusive | Help::SureCritical))
                    && self.read_help(help, clause, recurs).is_some()
                    && !clause.has(Notes::UNNAMED)
                {
                    clause.claim();
                }
            }
        }
        let is_extra = |it: &Clause| it.is_damage() && it.has(Notes::EXTRA) && it.is_live();
        let is_of_attacks =
            |it: &Clause| matches!(it.gate, Gate::When(_)) || it.tokens[0].is("its");
        if passage
            .clauses
            .iter()
            .any(|it| is_extra(it) && is_of_attacks(it))
        {
            self.read_on_hit(passage, None);
        }
    }

    fn read_help(&mut self, help: Help, clause: &Clause, recurs: bool) -> Option<()> {
        let found = &clause.found;
        let attacks = self
            .block
            .actions
            .iter_mut()
            .filter_map(|action| match &mut action.effect {
                Effect::Attack(attack) => Some(attack),
                _ => None,
            });
        match (help, clause.gate) {
            (Help::Regain, Gate::Open) if recurs || clause.has(Notes::EACH) => {
                self.add_trait(Trait::Regeneration {
                    hit_points: found.dice.as_ref()?.mean().max(0.0) as i32,
                    stopped_by: found.types.clone(),
                    from_zero: false,
                })
            }
            (Help::Advantage, Gate::When(Circumstance::TargetHurt)) => {
                self.add_trait(Trait::BloodFrenzy)
            }
            (Help::Advantage, Gate::When(when)) => {
                attacks.for_each(|it| it.advantage_when = it.advantage_when.or(Some(when)))
            }
            (Help::Advantage, Gate::Open) if clause.has(Notes::EACH) => {
                attacks.for_each(|it| it.advantage_when = Some(Circumstance::Always))
            }
            (Help::SureCritical, _) => {
                attacks.for_each(|it| it.critical_when = Some(Circumstance::TargetSurprised))
            }
            (Help::Elusive, Gate::Open) => self.add_trait(Trait::Elusive),
            (Help::Invisible, Gate::Open) => self.add_trait(Trait::Invisible),
            (Help::Resistance, Gate::Open) => self.defend(Response::Resistant, found),
            (Help::Immunity, Gate::Open) => self.defend(Response::Immune, found),
            (Help::Vulnerability, Gate::Open) => self.defend(Response::Vulnerable, found),
            _ => return None,
        }
        Some(())
    }

    /// Adds what the header has not already given.
    fn defend(&mut self, response: Response, found: &Found) {
        let block = &mut self.block;
        for &against in &found.types {
            if !block
                .defences
                .iter()
                .any(|it| it.against == against && it.response == response)
            {
                block.defences.push(Defence {
                    against,
                    response,
                    only_mundane: found.has(Notes::MUNDANE),
                });
            }
        }
        for condition in &found.conditions {
            if !block.condition_immunities.contains(condition) {
                block.condition_immunities.push(*condition);
            }
        }
    }

    /// Damage to whoever hits it in melee, which the engine keeps apart for speed.
    pub(super) fn simplify_retaliation(&mut self, first: usize) {
        let has_one = self
            .block
            .traits
            .iter()
            .any(|it| matches!(it, Trait::Retaliation { .. }));
        if let [
            Action {
                name,
                cost: None,
                when: None,
                effect: Effect::Automatic { harm, .. },
                ..
            },
        ] = &self.block.actions[first..]
            && let [damage] = &harm.damage[..]
            && harm.afflictions.is_empty()
            && !has_one
        {
            let found = Trait::Retaliation {
                name: name.clone(),
                damage: damage.clone(),
            };
            self.block.actions.truncate(first);
            self.add_trait(found);
        }
    }

    fn named_attacks(&self, found: &Found) -> Vec<usize> {
        let mut attacks = self.actions_of(found.actions | found.old);
        attacks.retain(|&at| matches!(self.block.actions[at].effect, Effect::Attack(_)));
        attacks
    }

    pub(super) fn read_on_hit(&mut self, passage: &Passage, occasion: Option<(Occasion, &Clause)>) {
        let gate = passage.clauses.iter().find_map(|it| match it.gate {
            Gate::When(when) if it.kind.is_effect() => Some(when),
            _ => None,
        });
        let is = |wanted| occasion.is_some_and(|it| it.0 == wanted);
        let when = if is(Occasion::SecondHit) {
            Some(Circumstance::SecondHit)
        } else {
            gate
        };
        let clauses = effect::holding(&passage.clauses, when);
        let (harm, save) = effect::consequences(
            &clauses,
            Harm::default(),
            true,
            self.background(passage.part),
        );
        // The engine adds damage, conditions and a save to a hit, and nothing else.
        if harm
            != (Harm {
                damage: harm.damage.clone(),
                afflictions: harm.afflictions.clone(),
                ..Harm::default()
            })
        {
            clauses
                .iter()
                .filter(|it| it.fate() == Fate::Read && !it.is_damage())
                .for_each(|it| it.set(Fate::Unread));
        }
        if harm == Harm::default() && save.is_none() {
            return;
        }
        let mut attacks = occasion.map_or(Vec::new(), |it| self.named_attacks(&it.1.found));
        if attacks.is_empty() {
            attacks = self.named_attacks(&Found {
                actions: 1 << passage.part,
                ..Found::default()
            });
        }
        let has_note = |note| passage.clauses.iter().any(|it| it.has(note));
        let on_hit = OnHit {
            name: self.parts[passage.part].name.clone(),
            harm,
            save,
            cost: (passage.place == 0)
                .then(|| self.cost(passage.part, Timing::Free))
                .flatten(),
            attacks,
            once_per_turn: self.usages[passage.part].is_once_a_turn || is(Occasion::SecondHit),
            needs_opening: has_note(Notes::OPENING) || when == Some(Circumstance::Advantage),
            needs_critical: is(Occasion::Critical),
            when: when
                .filter(|&it| it != Circumstance::Advantage)
                .or(self.usages[passage.part].when),
        };
        if !has_note(Notes::SLOT) {
            return self.add_trait(Trait::OnHit(on_hit));
        }
        // A smite grows by a die for each level of slot, up to the fourth.
        for (level, cost) in self.slots.clone() {
            let grown = |damage: &Damage| {
                let pool = damage.dice.pools().first();
                let dice = pool.map(|pool| {
                    Dice::new(
                        (pool.count + level.clamp(1, 4) - 1).min(100),
                        pool.sides,
                        damage.dice.bonus(),
                    )
                });
                Damage {
                    dice: dice.unwrap_or_else(|| damage.dice.clone()),
                    ..*damage
                }
            };
            let harm = Harm {
                damage: on_hit.harm.damage.iter().map(grown).collect(),
                ..Harm::default()
            };
            self.add_trait(Trait::OnHit(OnHit {
                harm,
                cost: Some(cost),
                ..on_hit.clone()
            }));
        }
    }

    /// A charge is a form of the attack that it names, offered wherever that attack is.
    pub(super) fn read_charge(&mut self, passage: &Passage, charge: &Clause) {
        let named = self
            .named_attacks(&charge.found)
            .into_iter()
            .chain(self.attacks(Notes::MELEE))
            .next();
        let Some(at) = named else { return };
        let base = self.block.actions[at].clone();
        let name = format!("{} ({})", base.name, self.parts[passage.part].name);
        let background = Background {
            base: Some(&base),
            ..self.background(passage.part)
        };
        let form = effect::forms(&name, &passage.clauses, background)
            .into_iter()
            .next();
        let Some(form) = form.filter(|form| form.effect != base.effect) else {
            return;
        };
        let index = self.block.actions.len();
        let cost = self.cost(passage.part, Timing::Action).or(base.cost);
        self.block.actions.push(Action {
            when: Some(Circumstance::Charging),
            cost,
            requires: base.requires,
            ..form
        });
        for action in &mut self.block.actions {
            if let Effect::Routine(steps) = &mut action.effect {
                let with_base = steps.iter_mut().filter(|step| step.options.contains(&at));
                with_base.for_each(|step| step.options.push(index));
            }
        }
    }
}
