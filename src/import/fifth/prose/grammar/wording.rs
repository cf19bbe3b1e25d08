//! The notation of the phrase files, and finding the longest phrase at a place in a sentence.
//!
//! ```text
//! entry   = (kind | "<" fragment ">") ":" choice        indented lines continue an entry
//! choice  = { item } { "|" { item } }
//! item    = word | "'" mark "'" | "(" choice ")" | "[" choice "]"      the last is optional
//!         | "<" fragment ">" | "{" slot "}" | "+" note
//!         | "@"        words of the creature's own name
//!         | "_"        one word that is not in the lexicon
//!         | "..."      a few words that only describe
//!         | "~~~"      any words but those of the rules
//!         | "***"      any words
//! ```
//!
//! Commas and adverbs may stand anywhere inside a phrase, and its articles may be missing.
//! Fragments cannot recur and gaps are bounded, so a match takes a bounded time and depth.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, preceded, repeat, separated, terminated};
use winnow::prelude::*;
use winnow::token::{any, take_while};

use super::entries;
use super::names::Names;
use super::slot::{Found, Notes, Parsed, Slot};
use super::token::{Term, Token, Word, tokens};

#[derive(Debug, Clone, Copy)]
enum Gap {
    Name,
    Word,
    Colour,
    Loose,
    Any,
}

impl Gap {
    /// The fewest and the most tokens that it takes.
    fn lengths(self) -> (usize, usize) {
        match self {
            Self::Name => (1, 8),
            Self::Word => (1, 1),
            Self::Colour => (0, 12),
            Self::Loose => (0, 40),
            Self::Any => (0, 70),
        }
    }

    /// Whether it can take the first of these tokens.
    fn admits(self, tokens: &[Token]) -> bool {
        let token = &tokens[0];
        match self {
            Self::Name => token.is_name,
            Self::Word => token.term == Term::Plain,
            Self::Colour => token.is_colour() || token.is_name,
            Self::Loose if opens_clause(tokens) => false,
            Self::Loose => !token.is_rule() || token.term == Term::Frame || token.is_name,
            Self::Any => true,
        }
    }
}

/// ", the target ..." or "and takes ...", which no gap may swallow.
fn opens_clause(tokens: &[Token]) -> bool {
    let is_victim = |token: &Token| token.term == Term::Victim;
    match tokens {
        [victim, verb, number, ..] if is_victim(victim) && verb.is("take") => {
            matches!(number.term, Term::Number(_))
        }
        [first, ..] if first.term != Term::Joint => false,
        [joint, verb, number, ..] if joint.term == Term::Joint && verb.is("take") => {
            matches!(number.term, Term::Number(_))
        }
        [joint, the, a, b, ..] if joint.is(",") || joint.is("and") => {
            the.is("the") && (is_victim(a) || is_victim(b))
        }
        _ => false,
    }
}

#[derive(Debug, Clone)]
enum Item<'a> {
    Step(Step),
    Fragment(&'a str),
    Choice(Vec<Vec<Item<'a>>>),
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Word(Word),
    Gap(Gap),
    Slot(Slot),
    Note(Notes),
}

/// A variant by its path, such as `premise.when.charging`.
fn variant<T: DeserializeOwned>(path: &str) -> Option<T> {
    let nested = path
        .rsplit('.')
        .map(Value::from)
        .reduce(|inner, outer| json!({ outer.as_str().unwrap_or_default(): inner }));
    serde_json::from_value(nested?).ok()
}

fn choice<'a>(input: &mut &'a str) -> Parsed<Vec<Vec<Item<'a>>>> {
    let sequence = repeat::<_, _, Vec<_>, _, _>(0.., terminated(item, multispace0));
    separated(1.., preceded(multispace0, sequence), '|').parse_next(input)
}

fn item<'a>(input: &mut &'a str) -> Parsed<Item<'a>> {
    let name = || take_while(1.., |letter: char| letter.is_alphanumeric());
    let word = |text: &str| Some(Step::Word(tokens(text).first()?.word));
    let gap = alt((
        '@'.value(Gap::Name),
        '_'.value(Gap::Word),
        "...".value(Gap::Colour),
        "~~~".value(Gap::Loose),
        "***".value(Gap::Any),
    ));
    let step = alt((
        alt((name(), ":", ",", "/", delimited('\'', any.take(), '\''))).verify_map(word),
        gap.map(Step::Gap),
        delimited('{', name(), '}')
            .verify_map(variant)
            .map(Step::Slot),
        preceded('+', name())
            .verify_map(|note: &str| Notes::from_name(&note.to_uppercase()))
            .map(Step::Note),
    ));
    alt((
        step.map(Item::Step),
        ('<', name(), '>').take().map(Item::Fragment),
        delimited('(', choice, ')').map(Item::Choice),
        delimited('[', choice, ']').map(|ways| Item::Choice([ways, vec![Vec::new()]].concat())),
    ))
    .parse_next(input)
}

enum Node {
    Step(Step, usize),
    Fork(Vec<usize>),
    /// The index of a kind.
    End(usize),
}

/// A summary of what a token is, or of every token that could come next. If the two have no bit in
/// common, the way is closed, which spares most of a search.
type Signature = u128;

const ANY: Signature = !0;
const NAME: Signature = 1 << 127;
const PLAIN: Signature = 1 << 126;
const FIGURE: Signature = 1 << 125;
const LISTED: Signature = 1 << 124;

const COMMA: Word = Word::of(",");
const ARTICLES: [Word; 2] = [Word::of("the"), Word::of("a")];

fn signature(token: &Token) -> Signature {
    let class = match token.term {
        Term::Plain => PLAIN,
        Term::Number(_) | Term::Dice { .. } => FIGURE,
        Term::Ability(_) | Term::Type(_) | Term::Condition(_) => LISTED,
        Term::Adverb => ANY,
        _ if token.word == COMMA => ANY,
        _ => 0,
    };
    1 << token.word.bucket(124) | class | if token.is_name { NAME } else { 0 }
}

/// Every phrase of one kind of text, as a graph.
pub struct Wording<K> {
    nodes: Vec<Node>,
    /// For each node, the tokens that could pass it.
    admits: Vec<Signature>,
    kinds: Vec<K>,
    /// Where phrases start, by their first word, with the notes that come before it.
    by_word: HashMap<Word, Vec<(usize, Notes)>>,
    /// The same for those that start with a slot or a gap.
    by_step: Vec<(Step, Vec<(usize, Notes)>)>,
}

/// One search for the longest phrase.
struct Search<'a> {
    tokens: &'a [Token],
    names: &'a Names,
    /// The slots passed so far, and where each starts.
    trail: Vec<(Slot, usize)>,
    best: Option<Best>,
}

struct Best {
    length: usize,
    kind: usize,
    notes: Notes,
    trail: Vec<(Slot, usize)>,
}

impl<K: Copy + DeserializeOwned> Wording<K> {
    /// # Panics
    /// On a mistake in the files, which are part of the program.
    pub fn new(files: &[&str]) -> Self {
        let mut wording = Self {
            nodes: Vec::new(),
            admits: Vec::new(),
            kinds: Vec::new(),
            by_word: HashMap::new(),
            by_step: Vec::new(),
        };
        let entries: Vec<_> = files.iter().flat_map(|file| entries(file)).collect();
        let mut fragments = HashMap::new();
        for (head, body) in &entries {
            let ways = (choice.parse(body))
                .unwrap_or_else(|error| panic!("{head}:{}", &body[..error.offset()]));
            if head.starts_with('<') {
                fragments.insert(*head, Item::Choice(ways));
                continue;
            }
            let end = wording.add(Node::End(wording.kinds.len()));
            wording
                .kinds
                .push(variant(head).unwrap_or_else(|| panic!("{head} is no kind")));
            let start = wording.build(&Item::Choice(ways), end, &fragments);
            wording.index(start, Notes::empty());
        }
        wording
    }

    /// Shorthand drops articles, but "the _" without one would be any word at all.
    fn may_be_missing(&self, word: Word, next: usize) -> bool {
        ARTICLES.contains(&word) && !matches!(self.nodes[next], Node::Step(Step::Gap(Gap::Word), _))
    }

    fn add(&mut self, node: Node) -> usize {
        let word = |stem| 1 << Word::of(stem).bucket(124);
        self.admits.push(match node {
            Node::Step(Step::Word(word), next) if self.may_be_missing(word, next) => {
                1 << word.bucket(124) | self.admits[next]
            }
            Node::Step(Step::Word(word), _) => 1 << word.bucket(124),
            Node::Step(Step::Note(_), next) => self.admits[next],
            Node::Step(Step::Gap(Gap::Name), _) => NAME,
            Node::Step(Step::Gap(Gap::Word), _) => PLAIN,
            Node::Step(Step::Slot(Slot::N | Slot::Dc | Slot::Count | Slot::Amount), _) => {
                FIGURE | word("(")
            }
            Node::Step(Step::Slot(Slot::Times), _) => {
                FIGURE | word("once") | word("twice") | word("thrice")
            }
            Node::Step(Step::Slot(Slot::Signed), _) => word("+") | word("-"),
            Node::Step(Step::Slot(Slot::Time), _) => {
                let words = [
                    "a", "round", "turn", "minute", "hour", "day", "week", "month", "year",
                ];
                words.into_iter().fold(FIGURE, |all, it| all | word(it))
            }
            Node::Step(Step::Slot(Slot::Ability | Slot::Types | Slot::Conditions), _) => {
                LISTED | word("deafened")
            }
            Node::Fork(ref ways) => ways.iter().fold(0, |all, &way| all | self.admits[way]),
            Node::Step(..) | Node::End(_) => ANY,
        });
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds the nodes of an item that leads on to `next`, and returns the first.
    fn build(&mut self, item: &Item, next: usize, fragments: &HashMap<&str, Item>) -> usize {
        match item {
            Item::Step(step) => self.add(Node::Step(*step, next)),
            Item::Fragment(name) => {
                let item = fragments
                    .get(name)
                    .unwrap_or_else(|| panic!("{name} is no fragment"));
                self.build(item, next, fragments)
            }
            Item::Choice(ways) => {
                let start = |way: &Vec<Item>| {
                    (way.iter().rev()).fold(next, |next, item| self.build(item, next, fragments))
                };
                let starts = ways.iter().map(start).collect();
                self.add(Node::Fork(starts))
            }
        }
    }

    fn index(&mut self, node: usize, notes: Notes) {
        match self.nodes[node] {
            Node::Step(Step::Note(note), next) => self.index(next, notes | note),
            Node::Step(Step::Word(word), _) => {
                self.by_word.entry(word).or_default().push((node, notes))
            }
            Node::Step(step, _) => {
                let is_same = |known: &&mut (Step, _)| {
                    matches!((known.0, step), (Step::Slot(a), Step::Slot(b)) if a == b)
                        || matches!(
                            (known.0, step),
                            (Step::Gap(Gap::Name), Step::Gap(Gap::Name))
                        )
                };
                match self.by_step.iter_mut().find(is_same) {
                    Some(known) => known.1.push((node, notes)),
                    None => self.by_step.push((step, vec![(node, notes)])),
                }
            }
            Node::Fork(ref ways) => ways
                .clone()
                .into_iter()
                .for_each(|way| self.index(way, notes)),
            Node::End(_) => {}
        }
    }

    /// The longest phrase that opens these tokens, and its length. The first in the files wins a tie.
    pub fn longest(&self, tokens: &[Token], names: &Names) -> Option<(K, Found, usize)> {
        let first = tokens.first()?;
        let mut search = Search {
            tokens,
            names,
            trail: Vec::new(),
            best: None,
        };
        let opening = signature(first);
        let could_open = |(step, starts): &&(Step, Vec<(usize, _)>)| match *step {
            _ if self.admits[starts[0].0] & opening == 0 => false,
            Step::Slot(slot) => slot
                .fill(&mut &*tokens, names, &mut Found::default())
                .is_ok(),
            Step::Gap(Gap::Name) => first.is_name,
            _ => true,
        };
        let others = self
            .by_step
            .iter()
            .filter(could_open)
            .map(|(_, starts)| starts);
        for &(node, notes) in self
            .by_word
            .get(&first.word)
            .into_iter()
            .chain(others)
            .flatten()
        {
            self.walk(node, 0, notes, &mut search);
        }
        let best = search.best?;
        let mut found = Found {
            notes: best.notes,
            ..Found::default()
        };
        for (slot, at) in best.trail {
            slot.fill(&mut &tokens[at..], names, &mut found).ok()?;
        }
        Some((self.kinds[best.kind], found, best.length))
    }

    fn walk(&self, node: usize, at: usize, notes: Notes, search: &mut Search) {
        let rest = &search.tokens[at..];
        let ahead = rest.first().map_or(ANY, signature);
        if self.admits[node] & ahead == 0 {
            return;
        }
        let (step, next) = match self.nodes[node] {
            Node::Step(step, next) => (step, next),
            Node::Fork(ref ways) => {
                let open = ways.iter().filter(|&&way| self.admits[way] & ahead != 0);
                return open.for_each(|&way| self.walk(way, at, notes, search));
            }
            Node::End(kind) => {
                let is_better = |best: &Best| (at, best.kind) > (best.length, kind);
                if at > 0 && search.best.as_ref().is_none_or(is_better) {
                    let trail = search.trail.clone();
                    search.best = Some(Best {
                        length: at,
                        kind,
                        notes,
                        trail,
                    });
                }
                return;
            }
        };
        let is_idle = |token: &&Token| {
            (token.term == Term::Adverb
                || token.word == COMMA && !matches!(step, Step::Gap(Gap::Word)))
                && at > 0
                && !matches!(step, Step::Word(word) if word == token.word)
        };
        let idle = || rest.iter().take(3).take_while(is_idle).count();
        match step {
            Step::Note(note) => self.walk(next, at, notes | note, search),
            Step::Word(word) => {
                let idle = idle();
                if rest.get(idle).is_some_and(|token| token.word == word) {
                    self.walk(next, at + idle + 1, notes, search);
                } else if at > 0 && self.may_be_missing(word, next) {
                    self.walk(next, at, notes, search);
                }
            }
            Step::Slot(slot) => {
                let start = at + idle();
                let mut input = &search.tokens[start..];
                if slot
                    .fill(&mut input, search.names, &mut Found::default())
                    .is_ok()
                {
                    search.trail.push((slot, start));
                    self.walk(next, search.tokens.len() - input.len(), notes, search);
                    search.trail.pop();
                }
            }
            Step::Gap(gap) => {
                let (least, most) = gap.lengths();
                let at = at + if least > 0 { idle() } else { 0 };
                let rest = &search.tokens[at..];
                let room = (0..rest.len().min(most))
                    .take_while(|&at| gap.admits(&rest[at..]))
                    .count();
                (least..=room).for_each(|length| self.walk(next, at + length, notes, search));
            }
        }
    }
}
