//! The one reader of traits and actions, in the wording of either edition.
//!
//! It works on phrases, in lower case. A feature that it cannot model, and any sentence that it
//! sets aside, goes on the block's `left_out` list.

mod aim;
mod amendment;
mod amount;
mod effect;
mod harm;
mod help;
mod part;
mod proviso;
mod reading;
mod routine;
mod spell_list;
mod spells;
mod traits;

use super::header::Modifiers;
use super::words::{Words, excerpt};
use super::{Edition, ImportError, Section, Sheet};
use crate::compute::dice::Dice;
use crate::compute::fight::{
    Action, Circumstance, Cost, Effect, LeftOut, MAX_ACTIONS, Refill, Resource, Source, StatBlock,
    Timing, Trait,
};
use part::{Part, Stage, normalise, stage};
pub use reading::{Aside, FeatureReading, Reading, Sentence, Verdict};
use routine::Repertoire;

const MAX_FEATURES: usize = 100;
/// Past this many actions, a spell is added at its own level only.
const ROOM_FOR_UPCASTS: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Weight {
    Minor,
    /// It could move the odds.
    Matters,
}

/// What was passed over in one feature.
#[derive(Default)]
struct Gaps(Vec<(String, Weight)>);

impl Gaps {
    fn note(&mut self, detail: &str, weight: Weight) {
        if self.0.iter().all(|(known, _)| known != detail) {
            self.0.push((detail.to_owned(), weight));
        }
    }

    fn quote(&mut self, words: &str, weight: Weight) {
        self.note(
            &format!("“{}”", excerpt(words.trim_matches([' ', '.']))),
            weight,
        );
    }
}

struct Reader {
    block: StatBlock,
    modifiers: Modifiers,
    edition: Edition,
    caster: Option<spells::Caster>,
    /// Each level of spell slot, and the cost of one.
    slots: Vec<(u32, Cost)>,
}

/// Adds a sheet's traits and actions to the block that its header gave.
pub fn read(
    sheet: &Sheet,
    block: StatBlock,
    modifiers: Modifiers,
) -> Result<StatBlock, ImportError> {
    let features = sheet.features.iter().filter(|feature| {
        // A description is only flavour, unless it holds rules under a heading that is not known.
        feature.section != Section::Description
            || feature.prose.has_any(&["to hit", "Roll:", "DC "])
    });
    let mut parts: Vec<_> = features.flat_map(Part::all).collect();
    if parts.len() > MAX_FEATURES {
        return Err(ImportError::TooRich("100 traits and actions"));
    }
    for part in &parts {
        if let Some((dice, cause)) = amount::refused_dice(&part.text) {
            return Err(ImportError::BadDice {
                feature: part.name.clone(),
                dice: excerpt(dice),
                cause,
            });
        }
    }
    let says = |phrases: &[&str]| parts.iter().any(|part| part.text.has_any(phrases));
    let has_magic_weapons = says(&["attacks are magical", "strikes are magical"]);
    let mut reader = Reader {
        edition: block.edition,
        block,
        modifiers,
        caster: None,
        slots: Vec::new(),
    };
    // Slots come before what spends them, and actions before the routines that name them. Within
    // a stage the order is by name, so that the order of a file cannot change a seeded fight.
    parts.sort_by_cached_key(|part| (stage(part), part.section, part.name.to_lowercase()));
    for part in &parts {
        reader.read_part(part);
        if reader.block.actions.len() > MAX_ACTIONS {
            return Err(ImportError::TooRich("200 actions and spells"));
        }
    }
    for action in &mut reader.block.actions {
        if has_magic_weapons
            && action.source == Source::Mundane
            && matches!(action.effect, Effect::Attack(_))
        {
            action.source = Source::MagicWeapon;
        }
    }
    if reader.block.actions.is_empty() {
        let (name, detail) = (
            "Actions".to_owned(),
            "it has none that can be simulated".to_owned(),
        );
        reader.block.left_out.push(LeftOut {
            name,
            detail,
            matters: true,
        });
    }
    Ok(reader.block)
}

impl Reader {
    fn resource(&mut self, name: &str, uses: u32, refill: Refill) -> Cost {
        let resources = &mut self.block.resources;
        let resource = resources
            .iter()
            .position(|known| known.name == name)
            .unwrap_or_else(|| {
                resources.push(Resource {
                    name: name.to_owned(),
                    uses,
                    refill,
                });
                resources.len() - 1
            });
        Cost { resource, uses: 1 }
    }

    /// Its own limit, or "(Costs 1 Ki)" of a pool that another feature sets up.
    fn cost(&mut self, part: &Part) -> Option<Cost> {
        if let Some((uses, refill)) = part.limit() {
            return Some(self.resource(&part.pool, uses, refill));
        }
        let price = part.usage.after("costs ")?;
        let is_named = |pool: &Resource| price.contains(&pool.name.to_lowercase());
        let resource = self.block.resources.iter().position(is_named)?;
        Some(Cost {
            resource,
            uses: price.leading_number()?.unsigned_abs(),
        })
    }

    fn read_part(&mut self, part: &Part) {
        let mut gaps = Gaps::default();
        let name = part.name.clone();
        if !self.model(part, &mut gaps) {
            let matters = part.weight() == Weight::Matters;
            return self.block.left_out.push(LeftOut {
                name,
                detail: String::new(),
                matters,
            });
        }
        if part.is_in_turn {
            gaps.note("the order or chance that picks it", Weight::Matters);
        }
        if !gaps.0.is_empty() {
            let matters = gaps.0.iter().any(|(_, weight)| *weight == Weight::Matters);
            let details: Vec<_> = gaps.0.into_iter().map(|(detail, _)| detail).collect();
            self.block.left_out.push(LeftOut {
                name,
                detail: details.join("; "),
                matters,
            });
        }
    }

    /// False if nothing of the part can be modelled.
    fn model(&mut self, part: &Part, gaps: &mut Gaps) -> bool {
        let (text, stage) = (part.text.as_str(), stage(part));
        if part.section > Section::Legendary || part.name.eq_ignore_ascii_case("lair actions") {
            return false;
        }
        if text.has_any(&["(included in", "attacks are magical", "strikes are magical"])
            && part.section == Section::Traits
        {
            return true;
        }
        if text.starts_with("a pool of") {
            return self.cost(part).is_some();
        }
        if stage == Stage::Amendment {
            return self.read_amendment(part, gaps).is_some();
        }
        if stage == Stage::SpellList && self.read_spell_list(text) {
            return true;
        }
        let may_cast = part.section != Section::Traits || stage == Stage::SpellList;
        if let Some(list) = spell_list::cast_in(text)
            .filter(|_| may_cast && stage < Stage::Extension && effect::marker(text).is_none())
        {
            let cost = self.cost(part);
            let first = self.block.actions.len();
            self.read_casting(text, list, cost, part.timing());
            // A routine knows a feature that casts one spell by the feature's name.
            if let [spell] = &mut self.block.actions[first..]
                && spell.timing == Timing::Action
                && !list.contains(" or ")
                && !spell.name.starts_with(&part.name)
            {
                spell.name = format!("{} ({})", part.name, spell.name.before(" ("));
            }
            return true;
        }
        let is_passive = matches!(part.section, Section::Traits | Section::Reactions);
        let has_trait = is_passive && self.read_trait(part, gaps);
        let timing = part
            .timing()
            .filter(|_| !text.starts_with("while underwater"));
        let has_action = timing.is_some_and(|timing| match stage {
            Stage::Routine => {
                self.read_routines(part, timing, gaps) || {
                    gaps.0.clear();
                    self.read_action(part, timing, gaps)
                }
            }
            Stage::Extension => self.read_extension(part, timing, gaps).is_some(),
            _ => self.read_action(part, timing, gaps),
        });
        if has_action {
            self.block.regurgitates = traits::regurgitation(text).or(self.block.regurgitates);
        }
        has_trait || has_action
    }

    fn read_action(&mut self, part: &Part, timing: Timing, gaps: &mut Gaps) -> bool {
        let text = proviso::with_shillelagh(&part.text);
        let fork = proviso::fork(&text);
        let usual = fork.as_ref().map_or(&text, |fork| &fork.otherwise);
        let usual = effect::read(&part.name, usual, gaps);
        let special = fork.and_then(|fork| {
            let name = format!("{} ({})", part.name, fork.when);
            Some(Action {
                when: Some(fork.when),
                ..effect::read(&name, &fork.then, gaps)?
            })
        });
        let when = special.as_ref().and_then(|it| it.when);
        // Any other special form is the better one, so only this needs the usual form ruled out.
        let mut usual_when =
            (when == Some(Circumstance::Bloodied)).then_some(Circumstance::NotBloodied);
        if text.contains("avert its eyes") && text.contains("petrified") {
            // Those who can look away do, and so cannot see it.
            usual_when = Some(Circumstance::TargetSurprised);
            self.block.traits.push(Trait::Gaze);
        }
        let usual = usual.map(|usual| Action {
            when: usual_when,
            ..usual
        });
        let hold = usual
            .as_ref()
            .and_then(|usual| effect::hold_instead(usual, &text));
        let forms: Vec<_> = [usual, special, hold].into_iter().flatten().collect();
        if forms.is_empty() {
            return false;
        }
        let cost = self.cost(part);
        self.block
            .actions
            .extend(forms.into_iter().map(|form| Action {
                timing,
                cost,
                ..form
            }));
        if when == Some(Circumstance::Charging) {
            self.read_trampling(part);
        }
        true
    }

    fn read_extension(&mut self, part: &Part, timing: Timing, gaps: &mut Gaps) -> Option<()> {
        let (head, rest) = part
            .text
            .split_once(". ")
            .filter(|(head, _)| !head.contains("small or"))?;
        let base = *Repertoire::new(&self.block.actions)
            .mentioned(head)
            .first()?;
        let mut action = self.block.actions[base].clone();
        let Effect::Attack(attack) = &mut action.effect else {
            return None;
        };
        let more = harm::read(&effect::without_asides(rest, gaps), None, gaps);
        attack.hit.damage.extend(more.damage);
        attack.hit.afflictions = more.afflictions;
        let (name, cost, requires) = (part.name.clone(), self.cost(part), aim::requirement(head));
        self.block.actions.push(Action {
            name,
            timing,
            cost,
            requires,
            while_holding: aim::while_holding(rest),
            ..action
        });
        Some(())
    }

    fn read_routines(&mut self, part: &Part, timing: Timing, gaps: &mut Gaps) -> bool {
        let mut text = part.text.clone();
        if let Some(heads) = self
            .block
            .heads
            .filter(|_| text.contains("as it has heads"))
        {
            text = text.replace("as many", &heads.count.to_string());
        }
        let rolled = text
            .after("makes ")
            .map(|rest| rest.before(" "))
            .filter(|word| word.contains('d'));
        if let Some((word, dice)) = rolled.and_then(|word| Some((word, word.parse::<Dice>().ok()?)))
        {
            gaps.note(
                "the number of attacks is fixed at its average",
                Weight::Minor,
            );
            text = text.replace(word, &dice.mean().round().to_string());
        }
        let amount = amount::amounts(&text)
            .next()
            .map(|amount| amount.before.len());
        if let Some(at) = amount {
            gaps.quote(&text[at..], Weight::Matters);
            text.truncate(at);
        }
        let routines = Repertoire::new(&self.block.actions).routines(&text, gaps);
        let flat: Vec<_> = routines
            .iter()
            .flat_map(|steps| routine::flatten(steps, &self.block.actions))
            .collect();
        let (cost, found) = (self.cost(part), !flat.is_empty());
        for (steps, inner) in flat {
            let cost = cost.or(inner.and_then(|inner| self.block.actions[inner].cost));
            let action = Action {
                timing,
                cost,
                ..Action::new(&part.name, Effect::Routine(steps))
            };
            if !self.block.actions.contains(&action) {
                self.block.actions.push(action);
            }
        }
        found
    }
}

impl Sheet {
    /// The block, and a verdict on each feature as a whole.
    pub fn reading(&self) -> Result<Reading, ImportError> {
        let block = self.stat_block()?;
        let feature = |feature: &super::Feature| {
            let (name, span) = (feature.name.before(" ("), 0..feature.prose.len());
            let verdict = match block.left_out.iter().find(|it| it.name == name) {
                Some(gap) if gap.matters => Verdict::Unread(span.clone()),
                Some(_) => Verdict::Harmless(Aside::Slight),
                None => Verdict::Read,
            };
            FeatureReading {
                sentences: vec![Sentence { span, verdict }],
                actions: (0..block.actions.len())
                    .filter(|&at| block.actions[at].name.before(" (") == name)
                    .collect(),
                traits: Vec::new(),
            }
        };
        let features = self.features.iter().map(feature).collect();
        Ok(Reading { block, features })
    }
}
