//! The one reader of traits and actions. It accounts for every word: a sentence is understood
//! whole, is known not to bear on a fight, or is reported as unread.
//!
//! ```text
//! feature  = name ["(" limits ")"] { passage } [spell list]
//! passage  = [occasion] sentence { sentence }         one rule: an action, a trait or a rider
//! sentence = clause { joint clause } "."              joint = "and" | "or" | "plus" | "," | ...
//! clause   = [premise] [outcome] [subject { aim }] { roll | effect | ending | aside | colour }
//!            [outcome] [premise]
//!
//! occasion = "when it dies" | "a creature that hits it" | "if both attacks hit" | ...
//! premise  = "if the target is a creature" | "while bloodied" | "in sunlight" | ...
//! outcome  = "Hit:" | "on a failure" | "a creature that fails by 5 or more" | ...
//! subject  = "the dragon" | "the target" | "each creature" | "up to three creatures" | ...
//! aim      = "in a 60-foot cone" | "reach 10 ft." | "it is grappling" | ...
//! roll     = "Melee Weapon Attack: +7 to hit" | "must succeed on a DC 14 Wisdom saving throw" | ...
//! effect   = "takes 7 (2d6) fire damage" | "is stunned" | "makes two Claw attacks" | ...
//! ending   = "for 1 minute" | "repeats the save at the end of each of its turns" | ...
//! aside    = "is pushed" | "has advantage on Perception checks" | ...
//! colour   = words that are not words of the rules, hedges or premises
//! ```
//!
//! The phrases in full are the `.txt` files in [`grammar`]. Text goes through these stages:
//!
//! | Module | Makes |
//! |---|---|
//! | [`part`] | Tokens, once, in sentences; a part for each choice that a feature offers |
//! | [`grammar`] | Phrases that cover each sentence, the longest first |
//! | [`clause`] | Each phrase's subject, outcome and premise. A word left over spoils the effects beside it |
//! | [`actions`], [`traits`], [`spells`] | The block's actions and traits, claiming each clause that they simulate |
//! | [`report`] | Verdicts. A clause that nothing claimed is unread |

mod actions;
mod aim;
mod clause;
mod effect;
mod grammar;
mod help;
mod lasting;
mod outcome;
mod part;
mod passage;
mod reading;
mod report;
mod routine;
mod spell_list;
mod spellbook;
mod spells;
mod traits;
mod usage;

pub use reading::{Aside, FeatureReading, Reading, Sentence, Verdict};

use super::header::Modifiers;
use super::words::excerpt;
use super::{ImportError, Section, Sheet};
use crate::compute::dice::Dice;
use crate::compute::fight::{
    Cost, Effect, MAX_ACTIONS, Refill, Resource, Source, StatBlock, Timing, Trigger,
};
use clause::{Clause, Fate};
use grammar::kind::{Kind, Occasion, Passive, Title};
use grammar::slot::Found;
use grammar::token::{Term, tokens};
use part::Part;
use passage::Passage;
use spellbook::Spell;
use usage::Usage;

const MAX_FEATURES: usize = 100;

/// Indexes of the actions and traits that came from one part.
#[derive(Clone, Default)]
struct Made {
    actions: Vec<usize>,
    traits: Vec<usize>,
}

struct Reader<'a> {
    block: StatBlock,
    modifiers: Modifiers,
    parts: &'a [Part],
    /// These three have an entry for each part.
    passages: &'a [Vec<Passage<'a>>],
    usages: Vec<Usage>,
    made: Vec<Made>,
    caster: Option<spells::Caster>,
    /// Each level of spell slot, and the cost of one.
    slots: Vec<(u32, Cost)>,
    /// What a list charges for each spell that the block also spells out.
    allowances: Vec<(&'static Spell, Option<Cost>)>,
    has_magic_weapons: bool,
    gaps: report::Gaps<'a>,
}

/// Adds a sheet's traits and actions to the block that its header gave.
pub fn read(sheet: &Sheet, block: StatBlock, modifiers: Modifiers) -> Result<Reading, ImportError> {
    let parts = part::parts(sheet);
    if parts.len() > MAX_FEATURES {
        return Err(ImportError::TooRich("100 traits and actions"));
    }
    parts.iter().try_for_each(check_dice)?;
    let mut names = part::names(&parts);
    let passages = |(index, part)| {
        names.own = Some(index);
        passage::passages(index, part, &names)
    };
    let passages: Vec<_> = parts.iter().enumerate().map(passages).collect();
    let usage = |(part, passages): (&Part, &Vec<Passage>)| Usage::new(part, passages);
    let mut reader = Reader {
        block,
        modifiers,
        parts: &parts,
        passages: &passages,
        usages: parts.iter().zip(&passages).map(usage).collect(),
        made: vec![Made::default(); parts.len()],
        caster: None,
        slots: Vec::new(),
        allowances: Vec::new(),
        has_magic_weapons: false,
        gaps: report::Gaps::default(),
    };
    // Within a stage the order is by name, so that the order of a file cannot change a seeded fight.
    let mut order: Vec<_> = passages.iter().flatten().collect();
    order.sort_by_cached_key(|passage| {
        let part = &parts[passage.part];
        (passage.stage(part), part.section, part.name.to_lowercase())
    });
    for passage in order {
        reader.read_passage(passage);
        if reader.block.actions.len().max(reader.block.traits.len()) > MAX_ACTIONS {
            return Err(ImportError::TooRich("200 actions and spells"));
        }
    }
    (0..parts.len()).for_each(|part| reader.excuse_details(part));
    reader.finish();
    Ok(reader.report(sheet))
}

fn check_dice(part: &Part) -> Result<(), ImportError> {
    for token in part.lines.iter().flat_map(|line| &line.tokens) {
        if let Term::Dice { count, sides } = token.term {
            let dice = format!("{count}d{sides}");
            if let Err(cause) = dice.parse::<Dice>() {
                return Err(ImportError::BadDice {
                    feature: excerpt(&part.name),
                    dice,
                    cause,
                });
            }
        }
    }
    Ok(())
}

impl<'a> Reader<'a> {
    fn clauses_of(&self, part: usize) -> impl Iterator<Item = &'a Clause<'a>> + use<'a> {
        self.passages[part]
            .iter()
            .flat_map(|passage| &passage.clauses)
    }

    fn is_harmless(&self, part: usize) -> bool {
        !self.clauses_of(part).any(Clause::is_unread)
    }

    fn resource(&mut self, name: &str, uses: u32, refill: Refill) -> Cost {
        let resources = &mut self.block.resources;
        let name = excerpt(name);
        let resource = resources
            .iter()
            .position(|known| known.name == name)
            .unwrap_or_else(|| {
                resources.push(Resource { name, uses, refill });
                resources.len() - 1
            });
        Cost { resource, uses: 1 }
    }

    /// Its own limit, its share of a pool that another feature sets up, or a spell's slot.
    fn cost(&mut self, part: usize, timing: Timing) -> Option<Cost> {
        let (usage, pool) = (&self.usages[part], &self.parts[part].pool);
        let could_recur = matches!(timing, Timing::Legendary(_) | Timing::Whenever(_));
        let each_turn = (usage.is_once_a_turn && could_recur).then_some((1, Refill::Recharge(1)));
        if let Some((uses, refill)) = usage.limit.or(each_turn) {
            return Some(self.resource(pool, uses, refill));
        }
        let cost = if let Some((uses, words)) = &usage.price {
            let is_named = |it: &Resource| {
                tokens(&it.name)
                    .first()
                    .is_some_and(|it| words.contains(&it.word))
            };
            (self.block.resources.iter().position(is_named)).map(|resource| Cost {
                resource,
                uses: *uses,
            })
        } else {
            let level = usage.spell_level.filter(|&level| level > 0)?;
            let spell = spellbook::named(&self.parts[part].words);
            if let Some(&(_, cost)) = self.allowances.iter().find(|it| Some(it.0) == spell) {
                return cost;
            }
            self.slots
                .iter()
                .find(|slot| slot.0 >= level)
                .map(|slot| slot.1)
        };
        // It is paid for with something that the block does not list.
        self.usages[part].is_unread |= cost.is_none();
        cost.or_else(|| Some(self.resource(pool, 1, Refill::LongRest)))
    }

    fn read_passage(&mut self, passage: &Passage) {
        let (index, part) = (passage.part, &self.parts[passage.part]);
        let (actions, traits) = (self.block.actions.len(), self.block.traits.len());
        match part.title {
            _ if part.section > Section::Legendary => return,
            Some(Title::Lair) => return,
            Some(Title::Aside(aside)) => {
                return passage
                    .clauses
                    .iter()
                    .for_each(|it| it.set(Fate::Aside(aside)));
            }
            _ => {}
        }
        let is_spell = self.usages[index].spell_level.is_some();
        let is_defence = is_spell && part.section == Section::Reactions;
        if is_defence && (passage.place > 0 || self.read_known_spell(index, false)) {
        } else if part.list.is_some() && passage.place == 0 {
            self.read_spell_list(passage);
        } else {
            self.read_rule(passage);
        }
        if is_spell && !is_defence && passage.place == 0 {
            self.read_known_spell(index, self.block.actions.len() > actions);
        }
        effect::excuse_idle_rolls(&passage.clauses);
        // A trait with a usual name and nothing that the grammar knows is taken at its name.
        if let Some(Title::Passive(passive)) = part.title
            && self
                .clauses_of(index)
                .all(|it| !it.kind.is_effect() || it.kind == Kind::Unknown)
            && !self
                .clauses_of(index)
                .any(|it| it.tokens[0].is("disadvantage"))
        {
            self.read_passive(passive, &Found::default(), index);
        }
        self.made[index]
            .actions
            .extend(actions..self.block.actions.len());
        self.made[index]
            .traits
            .extend(traits..self.block.traits.len());
    }

    fn read_rule(&mut self, passage: &Passage) {
        // What the block's numbers already hold must not be added again.
        for sentence in passage.clauses.chunk_by(|a, b| a.sentence == b.sentence) {
            if sentence
                .iter()
                .any(|it| it.kind == Kind::Passive(Passive::Included))
                && !passage.has(Kind::Attack)
            {
                let effects = sentence
                    .iter()
                    .filter(|it| it.is_unread() && !matches!(it.kind, Kind::Passive(_)));
                effects.for_each(|it| it.set(Fate::Aside(Aside::Description)));
            }
        }
        let (section, first) = (self.parts[passage.part].section, self.block.actions.len());
        match (passage.occasion(), self.timing(passage)) {
            (Some((Occasion::Charge, charge)), _) => self.read_charge(passage, charge),
            (
                occasion @ Some((Occasion::Hits | Occasion::Critical | Occasion::SecondHit, _)),
                _,
            ) => {
                if section == Section::Traits
                    || passage.place > 0
                    || section == Section::BonusActions
                {
                    self.read_on_hit(passage, occasion);
                }
            }
            (_, Some(timing)) => {
                self.read_action(passage, timing);
                if timing == Timing::Whenever(Trigger::MeleeHit) {
                    self.simplify_retaliation(first);
                }
            }
            (None, None) if section == Section::Traits => self.read_standing(passage),
            // A reaction that only casts a spell has the spell's own trigger.
            (None, None) if section == Section::Reactions && self.casts_only_prepared(passage) => {
                self.read_action(passage, Timing::Action)
            }
            _ => {}
        }
        if section != Section::Actions {
            self.read_passives(passage);
        }
    }

    fn casts_only_prepared(&self, passage: &Passage) -> bool {
        let mut spells = passage
            .clauses
            .iter()
            .flat_map(|it| &it.found.spells)
            .peekable();
        spells.peek().is_some()
            && spells.all(|it| {
                !matches!(
                    it.0.role(self.block.edition),
                    spellbook::Role::Simulated { .. }
                )
            })
    }

    fn finish(&mut self) {
        let block = &mut self.block;
        for action in block.actions.iter_mut().filter(|_| self.has_magic_weapons) {
            if action.source == Source::Mundane && matches!(action.effect, Effect::Attack(_)) {
                action.source = Source::MagicWeapon;
            }
        }
        block.steadfast_against.sort();
        block.steadfast_against.dedup();
    }
}
