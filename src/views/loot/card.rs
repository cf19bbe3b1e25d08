//! One rule's card: how it works, and its settings.

use super::kinds::{KINDS, how_it_works, is_pity, name};
use super::rules::KEY;
use super::values::{Chance, Exact, Rate, number_text, rate_text};
use crate::compute::loot::{Fraction, Kind, MOST_CHESTS, MOST_WIDTH, Opening, Rule, Settings};
use crate::form::{
    self, Choice, GroupStyle, Inputs, Item, Kind as _, Optional, Param, Switch, Target, Whole,
};
use crate::link::Entry;
use crate::report::Unit;

const KIND: Param<Choice<Kind>> = Param {
    key: KEY,
    label: "Rule",
    help: "",
    kind: KINDS,
    default: Kind::Independent,
};
const CHESTS: Whole = Whole::new(1, MOST_CHESTS as i64);
pub const OWN_RATE: Param<Optional<Rate>> =
    Param::optional("p", "Own rate", "A rate for this rule alone.", Rate::PLAIN);
pub const BASE: Param<Optional<Rate>> = Param::optional(
    "base",
    "Base rate",
    "The chance at each chest before pity steps in.",
    Rate::PLAIN,
);
const THRESHOLD_WIDTH: Param<Exact> = Param {
    key: "c",
    label: "Randomness (c)",
    help: "How far the threshold strays either side of 1. At 0 this is plain dithering; from 0.5, two drops can come back to back at any rate.",
    kind: Exact {
        most: MOST_WIDTH,
        slider: Some((0.0, 2.0, 0.05)),
    },
    default: Fraction::new_raw(3, 4),
};
const STEP_WIDTH: Param<Optional<Exact>> = Param::optional(
    "c",
    "Range (c)",
    "How far each addition strays either side of the rate. Above the rate, the counter can go backwards.",
    Exact {
        most: MOST_WIDTH,
        slider: None,
    },
);
pub const FAIR: Param<Switch> = Param {
    key: "fair",
    label: "Fair first wait",
    help: "Starts so that the first drop takes as long, on average, as any other. Later gaps do not change.",
    kind: Switch,
    default: false,
};
const RESET: Param<Optional<Whole>> =
    Param::optional("k", "Reset every (k)", "Chests between resets.", CHESTS);
const CARDS: Param<Optional<Whole>> = Param::optional(
    "n",
    "Cards (n)",
    "A larger deck feels more random, and allows longer droughts.",
    CHESTS,
);
pub const CAP: Param<Optional<Whole>> =
    Param::optional("cap", "Cap", "The chest that is sure to drop.", CHESTS);
const START: Param<Optional<Whole>> = Param::optional(
    "start",
    "Start",
    "The first chest with a raised chance.",
    CHESTS,
);
const STEP: Param<Optional<Chance>> = Param::optional(
    "step",
    "Step",
    "How much the chance rises with each chest.",
    Chance,
);

/// The card's title and its rule. One with a problem has a stand-in, so that the others keep their numbers.
pub fn read(inputs: &mut Inputs, entry: &Entry, p: Fraction) -> (String, Rule) {
    // The title and the fields depend on the kind, whose own field comes last, folded away.
    let word = entry.words.first().map_or("", String::as_str);
    let kind = KINDS.parse(word).ok();
    let rate_of = |key| entry.get(key).and_then(|text| Rate::PLAIN.parse(text).ok());
    let has_base = kind.is_some_and(is_pity);
    let rate = rate_of(BASE.key)
        .filter(|_| has_base)
        .or(rate_of(OWN_RATE.key))
        .unwrap_or(p);
    let settings = kind.map(|kind| read_settings(inputs, entry, kind, rate));
    let mut opening = Opening::Zero;
    inputs.group("Change", GroupStyle::Folded, |inputs| {
        read_kind(inputs, entry);
        if kind.is_some_and(Kind::can_start_fair) && inputs.read(&FAIR) {
            opening = Opening::Fair;
        }
        read_rate(inputs, entry, has_base, p);
    });
    let rule = kind.zip(settings).and_then(|(kind, settings)| {
        // Each field keeps its own value in range, which leaves only a step of 0 to be refused.
        Rule::new(
            kind,
            rate,
            Settings {
                opening,
                ..settings
            },
        )
        .map_err(|cause| inputs.blame(STEP.key, format!("{} ({}): {cause}.", STEP.label, STEP.key)))
        .ok()
    });
    let kind_or_any = kind.unwrap_or(KIND.default);
    let stand_in = || Rule::new(kind_or_any, rate, Settings::default());
    let rule = rule.unwrap_or_else(|| stand_in().expect("a rate that was read suits every rule"));
    (kind.map_or("Unknown rule", name).into(), rule)
}

fn read_kind(inputs: &mut Inputs, entry: &Entry) {
    inputs.read_word(0, &KIND);
    if let Some(field) = inputs.last_field()
        && let Target::Word(_, index, _) = field.target
    {
        field.target = Target::Command(index.to_string());
        if entry.words.is_empty() {
            field.problem = Some(format!(
                "Rule ({KEY}): start with a rule’s name, as in hybrid,c:0.75."
            ));
        }
    }
}

/// A pity rule's base may be written `p`, and its field then edits that.
fn read_rate(inputs: &mut Inputs, entry: &Entry, has_base: bool, p: Fraction) {
    let mut read = |param: &Param<Optional<Rate>>| inputs.read_or(param, rate_text(p));
    let is_given = |param: &Param<_>| entry.get(param.key).is_some();
    match (has_base, is_given(&BASE), is_given(&OWN_RATE)) {
        (false, ..) => drop(read(&OWN_RATE)),
        (true, _, false) => drop(read(&BASE)),
        (true, false, true) => drop(read(&Param {
            key: OWN_RATE.key,
            ..BASE
        })),
        (true, true, true) => {
            if read(&BASE) != read(&OWN_RATE) {
                let message = "Own rate (p): give a pity rule p or base, not both.";
                inputs.blame(OWN_RATE.key, message);
            }
        }
    }
}

/// The pairs that a kind of rule takes besides its rate, each with the kinds to which it means the same.
pub fn settings_of(kind: Kind) -> impl Iterator<Item = (&'static str, &'static [Kind])> {
    use Kind::*;
    const SETTINGS: [(&str, &[Kind]); 9] = [
        (THRESHOLD_WIDTH.key, &[Hybrid]),
        (STEP_WIDTH.key, &[Varying2]),
        (RESET.key, &[DitherReset]),
        (CARDS.key, &[Deck, DeckReplace]),
        (START.key, &[SoftPity]),
        (STEP.key, &[SoftPity]),
        (STEP.key, &[Prd]),
        (CAP.key, &[HardPity, SoftPity]),
        (FAIR.key, &[DitherReset, Deck, DeckReplace, Hybrid]),
    ];
    SETTINGS
        .into_iter()
        .filter(move |(_, kinds)| kinds.contains(&kind))
}

/// At a rate of 0, some settings have no default.
fn read_or<K: form::Kind>(
    inputs: &mut Inputs,
    param: &Param<Optional<K>>,
    default: Option<String>,
) -> Option<K::Value> {
    inputs.read_or(param, default.unwrap_or_else(|| "none".into()))
}

fn read_settings(inputs: &mut Inputs, entry: &Entry, kind: Kind, rate: Fraction) -> Settings {
    inputs.add(Item::Note(how_it_works(kind).into()));
    let mut settings = Settings::default();
    let usual = |settings| Rule::new(kind, rate, settings).ok();
    let defaults = |settings| {
        usual(settings)
            .map(|rule| rule.resolved())
            .unwrap_or_default()
    };
    let read_count = |inputs: &mut Inputs, param, default: Option<u32>| {
        read_or(inputs, param, default.map(|count| count.to_string()))
            .map(|count: i64| count as u32)
    };
    match kind {
        Kind::Independent | Kind::Dither | Kind::Varying1 => {}
        Kind::DitherReset => settings.k = read_count(inputs, &RESET, defaults(settings).k),
        Kind::Varying2 => {
            settings.c = read_or(inputs, &STEP_WIDTH, defaults(settings).c.map(number_text))
        }
        Kind::Deck | Kind::DeckReplace => {
            settings.n = read_count(inputs, &CARDS, defaults(settings).n)
        }
        Kind::Hybrid => {
            let c = inputs.read(&THRESHOLD_WIDTH);
            settings.c = entry.get(THRESHOLD_WIDTH.key).map(|_| c);
        }
        Kind::Prd => {
            let solved = usual(settings).and_then(|rule| rule.prd_step());
            settings.step = read_or(inputs, &STEP, solved.map(|step| Unit::Rate.show(step)));
        }
        Kind::HardPity => settings.cap = read_count(inputs, &CAP, defaults(settings).cap),
        Kind::SoftPity => {
            settings.cap = read_count(inputs, &CAP, defaults(settings).cap);
            settings.start = read_count(inputs, &START, defaults(settings).start);
            if let Some((start, cap)) = settings.start.zip(defaults(settings).cap)
                && start > cap
            {
                let cause = format!(
                    "chest {start} is past the cap of {cap}, so the chance would never rise; start sooner or raise the cap"
                );
                inputs.blame(
                    START.key,
                    format!("{} ({}): {cause}.", START.label, START.key),
                );
            }
            settings.step = read_or(inputs, &STEP, defaults(settings).step.map(rate_text));
        }
    }
    settings
}
