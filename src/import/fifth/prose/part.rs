//! Features made ready to read: tokenised once, and cut into sentences and into their choices.

use super::grammar::kind::Title;
use super::grammar::names::{Fit, Names};
use super::grammar::token::{Term, Token, Word, tokens};
use super::grammar::{self, span};
use super::spell_list;
use crate::import::fifth::{Feature, Section, Sheet};

/// A sentence, and where it was printed.
#[derive(Clone)]
pub struct Line {
    pub feature: usize,
    /// Some sources print a paragraph's first sentence as if it were a name.
    pub is_in_name: bool,
    pub tokens: Vec<Token>,
}

/// A feature, or one of its choices.
#[derive(Clone)]
pub struct Part {
    pub feature: usize,
    pub section: Section,
    pub name: String,
    pub words: Vec<Token>,
    /// What follows the name's opening bracket.
    pub bracket: Vec<Token>,
    /// The feature whose uses it spends.
    pub pool: String,
    pub title: Option<Title>,
    pub lines: Vec<Line>,
    /// Its list of spells, from the first heading on.
    pub list: Option<Line>,
    /// It is one of several that one feature prints.
    pub is_choice: bool,
    /// It is one of several effects that come in order or by chance.
    pub is_in_turn: bool,
}

fn says(tokens: &[Token], words: &[&str]) -> bool {
    tokens
        .iter()
        .any(|token| words.iter().any(|word| token.is(word)))
}

/// Such as "Fire Breath.", among the choices of one feature.
fn is_label(line: &Line) -> bool {
    let words = &line.tokens[..line.tokens.len() - 1];
    let is_titled = |token: &Token| {
        token.is_capital
            || says(
                std::slice::from_ref(token),
                &["of", "the", "and", "to", "for", "-"],
            )
    };
    (1..=4).contains(&words.len()) && words.iter().all(is_titled) && !line.is_in_name
}

/// Words that announce a list of choices.
const OFFERS: [Word; 4] = [
    Word::of("following"),
    Word::of("these"),
    Word::of("below"),
    Word::of("sequence"),
];

impl Part {
    fn new(index: usize, feature: &Feature, own_name: &[Token]) -> Self {
        let read = |text: &str| {
            let mut tokens = tokens(text);
            for token in &mut tokens {
                token.is_name = own_name.iter().any(|name| name.word == token.word);
            }
            tokens
        };
        let line = |is_in_name, tokens: &[Token]| Line {
            feature: index,
            is_in_name,
            tokens: tokens.to_vec(),
        };
        let (whole_name, mut prose) = (read(&feature.name), read(&feature.prose));
        let cut = whole_name
            .iter()
            .position(|it| it.is("("))
            .unwrap_or(whole_name.len());
        let name = feature.name.split('(').next().unwrap_or_default().trim();
        let has_rule = whole_name[..cut]
            .iter()
            .any(|it| it.is_rule() || it.term == Term::Victim);
        let is_sentence = cut >= 9 || cut >= 6 && has_rule || cut >= 4 && prose.is_empty();
        let list = spell_list::start(&whole_name, &prose)
            .map(|start| line(false, &prose.split_off(start)));
        let mut lines: Vec<_> = is_sentence
            .then(|| line(true, &whole_name))
            .into_iter()
            .collect();
        for sentence in prose.split_inclusive(|it| it.term == Term::Stop) {
            let offer = sentence.iter().find(|it| OFFERS.contains(&it.word));
            let offer = offer.filter(|_| !says(sentence, &["hit"]));
            let pieces = sentence.split_inclusive(|it| {
                offer.is_some_and(|offer| offer.span.start < it.span.start && it.is(":"))
            });
            lines.extend(
                pieces
                    .filter(|it| it[0].term != Term::Stop)
                    .map(|it| line(false, it)),
            );
        }
        Self {
            feature: index,
            section: feature.section,
            name: name.to_owned(),
            words: whole_name[..cut].to_vec(),
            bracket: if is_sentence {
                Vec::new()
            } else {
                whole_name[cut..].to_vec()
            },
            pool: name.to_owned(),
            title: grammar::title(&whole_name[..cut]),
            lines,
            list,
            is_choice: false,
            is_in_turn: false,
        }
    }

    fn continues(&self, last: &Self) -> bool {
        self.section == last.section
            && self
                .lines
                .first()
                .is_some_and(|line| line.is_in_name && !says(&line.tokens, &["legendary"]))
    }

    fn offers_choices(&self) -> bool {
        self.lines
            .iter()
            .any(|line| says(&line.tokens, &["following", "below", "these"]))
    }

    /// One part, or one for each labelled choice: the breaths of a metallic dragon.
    fn into_choices(self, sheet: &Sheet) -> Vec<Self> {
        let first = self.lines.iter().position(is_label).unwrap_or(0);
        let (opening, rest) = self.lines.split_at(first);
        let labels = rest.iter().filter(|line| is_label(line)).count();
        if !self.offers_choices() || !(2..=12).contains(&labels) || !(1..=6).contains(&first) {
            return vec![self];
        }
        let is_in_turn = opening.iter().any(|line| {
            says(
                &line.tokens,
                &["random", "roll", "order", "detailed", "sequence"],
            )
        });
        let choice = |lines: &[Line]| {
            let words = &lines[0].tokens[..lines[0].tokens.len() - 1];
            Self {
                name: sheet.features[lines[0].feature].prose[span(words)].to_owned(),
                words: words.to_vec(),
                lines: [opening, &lines[1..]].concat(),
                is_choice: true,
                is_in_turn,
                ..self.clone()
            }
        };
        rest.chunk_by(|_, next| !is_label(next))
            .map(choice)
            .collect()
    }

    pub fn is_attack(&self) -> bool {
        let is_roll =
            |line: &Line| says(&line.tokens, &["hit", "roll"]) && says(&line.tokens, &["+", "-"]);
        self.lines.first().is_some_and(is_roll)
    }
}

/// Choices that are printed as features of their own share the limit of the one that offers them.
fn share_limits(parts: &mut [Part]) {
    for at in 0..parts.len() {
        let (before, rest) = parts.split_at_mut(at + 1);
        let head = &before[at];
        let ends_in_offer = head
            .lines
            .last()
            .is_some_and(|line| says(&line.tokens, &["following", "below"]));
        if !ends_in_offer
            || head.bracket.is_empty()
            || head.list.is_some()
            || head.pool != head.name
        {
            continue;
        }
        let is_akin = |part: &Part| {
            part.words
                .iter()
                .any(|word| head.words.iter().any(|it| it.word == word.word))
        };
        let has_kin = rest.iter().any(is_akin);
        let is_choice = |part: &&mut Part| {
            part.section == head.section && part.bracket.is_empty() && !part.is_attack()
        };
        for part in rest
            .iter_mut()
            .filter(|part| !has_kin || is_akin(part))
            .take_while(is_choice)
        {
            (part.bracket, part.pool) = (head.bracket.clone(), head.pool.clone());
        }
    }
}

/// "Bite (Dog Head)" and "Bite (Adder Head)" keep their brackets.
fn tell_namesakes_apart(parts: &mut [Part], sheet: &Sheet) {
    for at in 0..parts.len().min(super::MAX_FEATURES) {
        let part = &parts[at];
        let is_namesake = |it: &&Part| {
            it.section == part.section
                && it
                    .words
                    .iter()
                    .map(|it| it.word)
                    .eq(part.words.iter().map(|it| it.word))
        };
        if parts.iter().filter(is_namesake).count() > 1 {
            parts[at].name = sheet.features[part.feature].name.clone();
            parts[at].pool = parts[at].name.clone();
        }
    }
}

pub fn parts(sheet: &Sheet) -> Vec<Part> {
    let mut own_name = tokens(&sheet.name);
    own_name.retain(|it| {
        !matches!(it.term, Term::Victim | Term::Joint | Term::Stop | Term::If)
            && !says(
                std::slice::from_ref(it),
                &["of", "the", "a", "in", "it", "with", "to"],
            )
    });
    let mut whole: Vec<Part> = Vec::new();
    for (index, feature) in sheet.features.iter().enumerate() {
        let part = Part::new(index, feature, &own_name);
        // A description is only flavour, unless it holds rules under a heading that is not known.
        let has_rules =
            part.is_attack() || part.lines.iter().any(|line| says(&line.tokens, &["dc"]));
        match whole.last_mut() {
            _ if part.section == Section::Description && !has_rules => {}
            Some(last) if part.continues(last) => last.lines.extend(part.lines),
            _ => whole.push(part),
        }
    }
    tell_namesakes_apart(&mut whole, sheet);
    let mut parts: Vec<_> = whole
        .into_iter()
        .flat_map(|part| part.into_choices(sheet))
        .collect();
    if parts.len() <= super::MAX_FEATURES {
        share_limits(&mut parts);
    }
    parts
}

pub fn names(parts: &[Part]) -> Names {
    let mut names = Names::default();
    for (index, part) in parts.iter().enumerate().filter(|(_, it)| it.list.is_none()) {
        let fit = match part.section {
            Section::Actions => Fit::Action,
            _ => Fit::Elsewhere,
        };
        if part.words.iter().all(|it| it.is("attack") || it.is("move")) {
            continue;
        }
        names.add(&part.words, fit, index);
        if part.pool != part.name {
            let pool = tokens(&part.pool);
            names.add(&pool, fit, index);
            names.add(&pool[..pool.len().min(1)], Fit::Word, index);
        }
        if part.section == Section::Actions && !part.is_attack() {
            names.add_each_word(&part.words[part.words.len().saturating_sub(1)..], index);
        }
        if part.is_attack() && part.section == Section::Actions {
            names.add_each_word(&part.words, index);
            let inside: Vec<_> = part
                .bracket
                .iter()
                .filter(|it| it.term != Term::Joint)
                .cloned()
                .collect();
            names.add(&inside, Fit::Word, index);
        }
    }
    names
}
