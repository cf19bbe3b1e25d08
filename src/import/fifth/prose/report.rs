//! The verdict on each sentence, and from those the block's list of what was left out.

use super::clause::{Clause, Fate, Subject};
use super::grammar::kind::{Kind, Premise, Title, Who};
use super::grammar::names::Names;
use super::grammar::token::{Term, Token};
use super::grammar::{phrases, span};
use super::part::Line;
use super::spellbook::{Role, Spell};
use super::{Aside, FeatureReading, Reader, Reading, Sentence, Verdict};
use crate::compute::fight::LeftOut;
use crate::import::fifth::words::{excerpt, title};
use crate::import::fifth::{Section, Sheet};

/// The most that a spell of each level is taken to be worth, in damage: the usual figure for one
/// that catches two, with half as much again for what else it may do.
const SPELL_WORTH: [f64; 10] = [
    10.0, 21.0, 42.0, 63.0, 74.0, 84.0, 116.0, 126.0, 137.0, 147.0,
];
/// A spell that comes on top of its turn matters if it adds this share.
const NOTICEABLE: f64 = 0.25;

/// Spells that were named and not simulated.
#[derive(Default)]
pub struct Gaps<'a> {
    known: Vec<&'static Spell>,
    /// The part that lists it, its words, and its level if the list gives one.
    others: Vec<(usize, &'a [Token], Option<u32>)>,
}

impl<'a> Gaps<'a> {
    pub fn note_spell(&mut self, spell: &'static Spell) {
        if !self.known.iter().any(|known| known.name == spell.name) {
            self.known.push(spell);
        }
    }

    pub fn note_other_spell(&mut self, part: usize, words: &'a [Token], level: Option<u32>) {
        self.others.push((part, words, level));
    }
}

/// Whether a spell could be worth using, for a creature that usually deals so much in a round.
fn could_matter(level: u32, takes_action: bool, usual: f64) -> bool {
    SPELL_WORTH[level.min(9) as usize] >= usual * if takes_action { 1.0 } else { NOTICEABLE }
}

fn text<'s>(sheet: &'s Sheet, line: &Line) -> &'s str {
    let feature = &sheet.features[line.feature];
    if line.is_in_name {
        &feature.name
    } else {
        &feature.prose
    }
}

fn quote(words: &str) -> String {
    format!("“{}”", excerpt(words.trim_matches([' ', '.', ','])))
}

/// The verdict on a sentence. `has_rules` says that something in its feature was simulated, and
/// `has_topic` that something in it was found harmless.
fn verdict(clauses: &[&Clause], line: &Line, has_rules: bool, has_topic: bool) -> Verdict {
    let whole = span(&line.tokens);
    if let Some(first) = clauses.iter().position(|it| it.is_unread()) {
        // From the start of that clause's stretch, to the end of the last one's.
        let last = clauses
            .iter()
            .rposition(|it| it.is_unread())
            .unwrap_or(first);
        let is_done = |it: &&Clause| it.fate() == Fate::Read;
        let from = clauses[..first]
            .iter()
            .rposition(is_done)
            .map_or(0, |at| at + 1);
        let from = from
            + clauses[from..]
                .iter()
                .take_while(|it| it.kind.is_joint())
                .count();
        let end = clauses[last..]
            .iter()
            .position(is_done)
            .map_or(whole.end, |at| clauses[last + at].tokens[0].span.start);
        return Verdict::Unread(clauses[from].tokens[0].span.start..end);
    }
    let aside = clauses.iter().find_map(|it| match it.fate() {
        Fate::Aside(aside) => Some(aside),
        _ => None,
    });
    let states_rule = |it: &&Clause| {
        it.fate() == Fate::Neutral
            && !it.kind.is_joint()
            && !matches!(it.kind, Kind::Colour | Kind::Hedge | Kind::Who(_))
    };
    let is_unknown_rule = |it: &&Clause| {
        it.kind == Kind::Premise(Premise::Unknown)
            && it.tokens.iter().any(|it| it.term == Term::Rule)
    };
    let is_about_victim = clauses
        .iter()
        .any(|it| it.kind == Kind::Who(Who::Target) && it.subject == Subject::Victim);
    match aside {
        _ if clauses.iter().any(|it| it.fate() == Fate::Read) => Verdict::Read,
        _ if clauses.iter().any(|it| it.is_loaded()) => Verdict::Unread(whole),
        Some(aside) => Verdict::Harmless(aside),
        // "If it takes cold damage, this trait doesn't function."
        None if has_rules && clauses.iter().any(is_unknown_rule) => Verdict::Unread(whole),
        None if has_rules && clauses.iter().any(states_rule) => Verdict::Read,
        None if has_rules || has_topic && !is_about_victim => Verdict::Harmless(Aside::Description),
        None if clauses
            .iter()
            .any(|it| matches!(it.kind, Kind::Choices | Kind::Casting(_))) =>
        {
            Verdict::Read
        }
        // A feature does something, and nothing has shown that to be harmless.
        None => Verdict::Unread(whole),
    }
}

/// Keeps the gravest verdict on a sentence that several choices share.
fn record(features: &mut [FeatureReading], line: &Line, verdict: Verdict) {
    let (span, verdict) = match verdict {
        _ if !line.is_in_name => (span(&line.tokens), verdict),
        Verdict::Unread(_) => (0..0, Verdict::Unread(0..0)),
        _ => (0..0, verdict),
    };
    let gravity = |verdict: &Verdict| match verdict {
        Verdict::Harmless(_) => 0,
        Verdict::Read => 1,
        Verdict::Unread(_) => 2,
    };
    let sentences = &mut features[line.feature].sentences;
    match sentences.binary_search_by_key(&(span.start, span.end), |it| (it.span.start, it.span.end))
    {
        Ok(at) if gravity(&verdict) > gravity(&sentences[at].verdict) => {
            sentences[at].verdict = verdict
        }
        Ok(_) => {}
        Err(at) => sentences.insert(at, Sentence { span, verdict }),
    }
}

/// The damage that some words print, counted twice if they speak of an area.
fn printed_damage(tokens: &[Token], is_area: bool) -> f64 {
    let of_dice = |token: &Token| match token.term {
        Term::Dice { count, sides } => f64::from(count) * f64::from(sides + 1) / 2.0,
        _ => 0.0,
    };
    let is_damage = tokens
        .iter()
        .any(|it| it.is("damage") || matches!(it.term, Term::Type(_)));
    tokens.iter().map(of_dice).sum::<f64>() * f64::from(u8::from(is_damage) << u8::from(is_area))
}

impl Reader<'_> {
    /// A feature that opens with something harmless, such as a change of shape, goes on with its
    /// details. They are harmless too, unless they roll, harm, help or summon.
    pub(super) fn excuse_details(&self, part: usize) {
        let mut opening = self.clauses_of(part).take_while(|it| it.sentence == 0);
        let topic = opening.try_fold(None, |topic, it| match it.fate() {
            Fate::Aside(Aside::Description | Aside::Position | Aside::Slight) | Fate::Neutral => {
                Some(topic)
            }
            Fate::Aside(aside) => Some(topic.or(Some(aside))),
            _ => None,
        });
        let Some(aside) = topic.flatten() else { return };
        let is_other_self = matches!(aside, Aside::Form | Aside::Utility);
        let is_grave = |token: &Token| match token.term {
            Term::Dice { .. } => aside != Aside::Later,
            Term::Rule => {
                !(is_other_self || token.is("hp") || token.is("dc"))
                    || token.is("summon")
                    || token.is("regain")
            }
            _ => false,
        };
        let is_detail = |it: &Clause| {
            let is_effect =
                it.kind.is_effect() && !matches!(it.kind, Kind::Unknown | Kind::Grip(_));
            !it.is_unread()
                || (!is_effect
                    || is_other_self
                        && matches!(it.kind, Kind::Routine(_))
                        && it.fate() == Fate::Unread)
                    && !it.tokens.iter().any(is_grave)
        };
        if self
            .clauses_of(part)
            .all(|it| it.fate() != Fate::Read && is_detail(it))
        {
            self.clauses_of(part)
                .filter(|it| it.is_unread())
                .for_each(|it| it.set(Fate::Aside(aside)));
        }
    }

    pub(super) fn report(mut self, sheet: &Sheet) -> Reading {
        let mut features = vec![FeatureReading::default(); sheet.features.len()];
        let usual = self.block.nominal_damage();
        let mut order: Vec<_> = (0..self.parts.len()).collect();
        order.sort_by_key(|&at| (self.parts[at].section, &self.parts[at].name));
        let mut threat = (usual, None);
        for index in order {
            let part = &self.parts[index];
            features[part.feature]
                .actions
                .extend(&self.made[index].actions);
            features[part.feature]
                .traits
                .extend(&self.made[index].traits);
            let (gap, worth) = self.judge(index, sheet, usual, &mut features);
            if worth > threat.0 && gap.as_ref().is_some_and(|it| it.matters) {
                threat = (worth, Some(part.name.clone()));
            }
            self.block.left_out.extend(gap);
        }
        self.report_spells(sheet, usual, &mut features);
        // Its damage is too little for its rating, and something is missing that could explain it.
        let is_soft = usual == 0.0 || self.block.against_rating().is_some_and(|it| it.is_softer());
        let missing = self
            .block
            .left_out
            .iter()
            .filter(|it| it.matters && is_soft)
            .min_by_key(|it| !it.detail.is_empty());
        self.block.unread_threat = threat.1.or(missing.map(|it| it.name.clone()));
        if self.block.actions.is_empty() {
            let (name, detail) = (
                "Actions".to_owned(),
                "it has none that can be simulated".to_owned(),
            );
            self.block.left_out.push(LeftOut {
                name,
                detail,
                matters: true,
            });
        }
        for (feature, reading) in sheet.features.iter().zip(&mut features) {
            if feature.section == Section::Description && reading.sentences.is_empty() {
                let verdict = Verdict::Harmless(Aside::Description);
                reading.sentences.push(Sentence {
                    span: 0..feature.prose.len(),
                    verdict,
                });
            }
        }
        Reading {
            block: self.block,
            features,
        }
    }

    /// What is left out of one part, and the damage that this may be worth.
    fn judge(
        &self,
        index: usize,
        sheet: &Sheet,
        usual: f64,
        features: &mut [FeatureReading],
    ) -> (Option<LeftOut>, f64) {
        let (part, usage) = (&self.parts[index], &self.usages[index]);
        let clauses: Vec<_> = self.clauses_of(index).collect();
        let is_made = !self.made[index].actions.is_empty() || !self.made[index].traits.is_empty();
        let has_rules =
            is_made || part.list.is_some() || clauses.iter().any(|it| it.fate() == Fate::Read);
        let has_topic = clauses.iter().any(|it| matches!(it.fate(), Fate::Aside(_)));
        let is_area = clauses.iter().any(|it| it.kind == Kind::Who(Who::Each));
        let is_outclassed = !is_made
            && clauses.iter().any(|it| it.is_damage())
            && usage
                .spell_level
                .is_some_and(|level| !could_matter(level, part.section == Section::Actions, usual));
        let (mut details, mut matters, mut worth, mut is_whole) = (Vec::new(), false, 0.0, true);
        for (place, line) in part.lines.iter().enumerate() {
            let own = &clauses[clauses.partition_point(|it| it.sentence < place)
                ..clauses.partition_point(|it| it.sentence <= place)];
            let verdict = match verdict(own, line, has_rules, has_topic) {
                Verdict::Unread(_) if is_outclassed => Verdict::Harmless(Aside::Outclassed),
                _ if part.section > Section::Legendary || part.title == Some(Title::Lair) => {
                    Verdict::Unread(span(&line.tokens))
                }
                verdict => verdict,
            };
            if let Verdict::Unread(words) = &verdict {
                let inside = |it: &Token| it.span.start < words.start;
                let unread = &line.tokens[line.tokens.partition_point(inside)
                    ..line.tokens.partition_point(|it| it.span.start < words.end)];
                matters = true;
                worth += printed_damage(unread, is_area);
                details.push(quote(&text(sheet, line)[words.clone()]));
            }
            // Dice that are printed and never rolled are listed, however harmless.
            let idle = own
                .iter()
                .filter(|it| it.is_damage() && matches!(it.fate(), Fate::Aside(_)));
            details.extend(idle.map(|it| quote(&text(sheet, line)[span(it.tokens)])));
            is_whole &= verdict == Verdict::Read;
            record(features, line, verdict);
        }
        let doubts = [
            (part.is_in_turn, "the order or chance that picks it"),
            (usage.is_unread, "its limit, so it is used once"),
        ];
        for (_, detail) in doubts.into_iter().filter(|it| it.0 && is_made) {
            details.push(detail.to_owned());
            matters = true;
        }
        let takes_over = |it: &Token| it.is("possessed") || it.is("dominated");
        let is_central = part.title == Some(Title::Multiattack) && !is_made
            || part.section == Section::Actions
                && part.lines.iter().flat_map(|it| &it.tokens).any(takes_over);
        let worth = match part.section {
            _ if is_central => f64::INFINITY,
            Section::Actions => worth,
            _ => 0.0,
        };
        details.truncate(6);
        let name = match part.is_choice {
            true => format!("{} ({})", part.pool, part.name),
            false => part.name.clone(),
        };
        let gap = match has_rules {
            true => (!details.is_empty()).then(|| details.join("; ")),
            false => (!is_whole || part.lines.is_empty()).then(String::new),
        };
        (
            gap.map(|detail| LeftOut {
                name: excerpt(&name),
                detail,
                matters,
            }),
            worth,
        )
    }

    fn report_spells(&mut self, sheet: &Sheet, usual: f64, features: &mut [FeatureReading]) {
        for part in self.parts {
            part.list
                .iter()
                .for_each(|list| record(features, list, Verdict::Read));
        }
        for spell in &self.gaps.known {
            let matters = match spell.role(self.block.edition) {
                Role::Peaceful => false,
                Role::Unsimulated { takes_action } => {
                    could_matter(spell.level, takes_action, usual)
                }
                Role::Simulated { .. } | Role::Prepared => true,
            };
            self.block.left_out.push(LeftOut {
                name: title(spell.name),
                detail: String::new(),
                matters,
            });
        }
        for &(part, words, level) in self.gaps.others.iter().take(super::MAX_FEATURES) {
            let Some(list) = &self.parts[part].list else {
                continue;
            };
            let is_footnote = words.iter().take_while(|it| !it.is("(")).count() > 5;
            let is_idle = is_footnote
                && !phrases(words, &Names::default())
                    .iter()
                    .any(|it| it.kind.is_effect());
            if is_idle {
                continue;
            }
            let printed = &text(sheet, list)[span(words)];
            let matters = is_footnote || level.is_none_or(|level| could_matter(level, true, usual));
            let (name, detail) = match is_footnote {
                true => (self.parts[part].name.clone(), quote(printed)),
                false => (
                    title(&excerpt(printed.split(" (").next().unwrap_or(printed))),
                    String::new(),
                ),
            };
            record(features, list, Verdict::Unread(span(words)));
            self.block.left_out.push(LeftOut {
                name,
                detail,
                matters,
            });
        }
    }
}
