//! A part cut where a new occasion begins, so that each passage is one rule.

use super::clause::{Clause, clauses};
use super::grammar::kind::{Branch, Help, Kind, Occasion, Passive, Routine, Title};
use super::grammar::names::Names;
use super::grammar::slot::Notes;
use super::grammar::token::Token;
use super::grammar::{Phrase, phrases};
use super::part::Part;

pub struct Passage<'a> {
    pub part: usize,
    /// Its place among the part's passages.
    pub place: usize,
    pub clauses: Vec<Clause<'a>>,
}

/// What must be read before what.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Slots and pools, which others spend, and a hydra's heads.
    Resources,
    Simple,
    /// It is made of other actions.
    Delegating,
    Multiattack,
    /// It may be made of any of those.
    Legendary,
    /// It changes its attacks.
    Amendment,
}

impl<'a> Passage<'a> {
    pub fn find(&self, is: impl Fn(Kind) -> bool) -> Option<&Clause<'a>> {
        self.clauses.iter().find(|it| is(it.kind) && it.is_live())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.find(|it| it == kind).is_some()
    }

    pub fn occasion(&self) -> Option<(Occasion, &Clause<'a>)> {
        self.clauses.iter().find_map(|it| match it.kind {
            Kind::Occasion(occasion) => Some((occasion, it)),
            _ => None,
        })
    }

    pub fn stage(&self, part: &Part) -> Stage {
        use crate::import::fifth::Section::{Legendary, Traits};
        let delegates = self.find(|it| matches!(it, Kind::Routine(_))).is_some();
        match self.occasion() {
            _ if part.list.is_some() => Stage::Resources,
            _ if self.has(Kind::Passive(Passive::Pool))
                || self.has(Kind::Passive(Passive::Heads)) =>
            {
                Stage::Resources
            }
            Some((
                Occasion::Hits | Occasion::Critical | Occasion::SecondHit | Occasion::Charge,
                _,
            )) => Stage::Amendment,
            _ if self.has(Kind::Help(Help::Growth)) => Stage::Amendment,
            _ if part.title == Some(Title::Multiattack) => Stage::Multiattack,
            _ if part.section == Traits
                && (self.place > 0 || self.has(Kind::Help(Help::Advantage))) =>
            {
                Stage::Amendment
            }
            _ if delegates && (part.section == Legendary || part.section == Traits) => {
                Stage::Legendary
            }
            _ if delegates => Stage::Delegating,
            _ => Stage::Simple,
        }
    }
}

type Sentences<'a> = Vec<(usize, &'a [Token], Vec<Phrase<'a>>)>;

pub fn passages<'a>(index: usize, part: &'a Part, names: &Names) -> Vec<Passage<'a>> {
    let mut all: Vec<Sentences> = vec![Vec::new()];
    let mut has_effect = false;
    for (place, line) in part.lines.iter().enumerate() {
        let mut sentence = phrases(&line.tokens, names);
        let has = |sentence: &[Phrase], is: fn(Kind) -> bool| sentence.iter().any(|it| is(it.kind));
        let occasion = sentence
            .iter()
            .position(|it| matches!(it.kind, Kind::Occasion(_)));
        let is_follow_up = has(&sentence, |it| it == Kind::BonusAction)
            && has(&sentence, |it| it == Kind::Routine(Routine::Attacks));
        let hit = occasion.filter(|&at| has(&sentence[..at], |it| it == Kind::Branch(Branch::Hit)));
        if let (Some(at), Some(last)) = (hit, all.last_mut()) {
            let rest = sentence.split_off(at);
            last.push((place, &line.tokens, std::mem::replace(&mut sentence, rest)));
            has_effect = true;
        }
        if has_effect && (occasion.is_some() || is_follow_up) {
            all.push(Vec::new());
            has_effect = false;
        }
        has_effect |= sentence.iter().any(|it| {
            it.kind.is_effect()
                && (part.title == Some(Title::Multiattack)
                    || !(matches!(it.kind, Kind::Routine(_)) && it.found.has(Notes::BARE)))
        });
        all.last_mut()
            .into_iter()
            .for_each(|last| last.push((place, &line.tokens, std::mem::take(&mut sentence))));
    }
    let passage = |(place, sentences)| Passage {
        part: index,
        place,
        clauses: clauses(
            sentences,
            part.title == Some(Title::Multiattack) && place == 0,
        ),
    };
    all.into_iter().enumerate().map(passage).collect()
}
