//! How often a feature can be used, from the bracket after its name and from its text.

use super::grammar::kind::{Kind, Limit};
use super::grammar::limits;
use super::grammar::slot::{Found, Notes};
use super::grammar::token::{Term, Token, Word};
use super::part::Part;
use super::passage::Passage;
use crate::compute::fight::{Circumstance, Refill};
use crate::import::fifth::Section;

#[derive(Default)]
pub struct Usage {
    pub limit: Option<(u32, Refill)>,
    pub is_once_a_turn: bool,
    pub legendary_cost: Option<u32>,
    /// So many from the pool whose name has these words.
    pub price: Option<(u32, Vec<Word>)>,
    pub spell_level: Option<u32>,
    pub concentration: bool,
    pub when: Option<Circumstance>,
    pub is_bonus: bool,
    /// The bracket holds a limit that is not understood, so one use is allowed.
    pub is_unread: bool,
}

impl Usage {
    pub fn new(part: &Part, passages: &[Passage]) -> Self {
        let mut usage = Self::default();
        for phrase in limits(&part.bracket) {
            let has_number = phrase
                .tokens
                .iter()
                .any(|it| matches!(it.term, Term::Number(_)));
            match phrase.kind {
                Kind::Limit(Limit::LegendaryCost) if part.section != Section::Legendary => {
                    usage.is_unread = true
                }
                Kind::Limit(limit) => usage.add(limit, &phrase.found, phrase.tokens),
                Kind::BonusAction => usage.is_bonus = true,
                Kind::Hedge | Kind::If | Kind::Unknown => usage.is_unread = true,
                Kind::Colour => usage.is_unread |= has_number,
                _ => {}
            }
        }
        for clause in passages
            .iter()
            .flat_map(|it| &it.clauses)
            .filter(|it| it.is_live())
        {
            if let Kind::Limit(limit) = clause.kind {
                usage.add(limit, &clause.found, clause.tokens);
                clause.set(super::clause::Fate::Neutral);
            }
        }
        // "Every other round, it roars" limits the roll that follows.
        let clauses = || passages.iter().flat_map(|it| &it.clauses);
        if let Some(roll) = clauses()
            .position(|it| it.kind.is_roll())
            .filter(|_| part.section == Section::Actions)
        {
            usage.is_unread |=
                usage.limit.is_none() && clauses().take(roll).any(|it| it.keeps_time());
        }
        if usage.is_unread {
            usage.limit.get_or_insert((1, Refill::LongRest));
        }
        usage
    }

    fn add(&mut self, limit: Limit, found: &Found, words: &[Token]) {
        let count = found.count.unwrap_or(1).min(10_000);
        match limit {
            Limit::Recharge => {
                self.limit = Some((1, Refill::Recharge(found.size().unwrap_or(6).clamp(1, 6))))
            }
            Limit::Uses => {
                let refill = if found.has(Notes::SHORT) {
                    Refill::ShortRest
                } else {
                    Refill::LongRest
                };
                self.limit.get_or_insert((count, refill));
            }
            Limit::EachTurn => self.is_once_a_turn = true,
            Limit::LegendaryCost => self.legendary_cost = Some(count.clamp(1, 100)),
            Limit::Costs => self.price = Some((count, words.iter().map(|it| it.word).collect())),
            Limit::SpellLevel => self.spell_level = Some(found.size().unwrap_or(0).min(9)),
            Limit::Concentration => self.concentration = true,
            Limit::When(circumstance) => self.when = Some(circumstance),
            Limit::ItselfAtMost => self.when = found.number().map(Circumstance::HitPointsAtMost),
        }
    }
}
