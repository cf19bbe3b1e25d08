//! The `loot` view: how long players wait for a drop, and which rule feels fair.

mod answers;
mod card;
mod curves;
mod headings;
mod items;
mod kinds;
mod method;
mod questions;
mod report;
mod rules;
mod solving;
mod study;
mod swapping;
mod tables;
mod tuning;
mod values;
mod waits;
mod words;

use crate::compute::loot::{Fraction, ItemTable, Language, Rule};
use crate::form::{Choice, GroupStyle, Inputs, Param};
use crate::jobs::{Opened, View, keys};
use curves::Reading;
use questions::Question;
use rules::Listed;
use study::LootStudy;
use values::Rate;

pub static VIEW: View = View {
    id: "loot",
    open,
    act: Some(swapping::act),
};

const PRESETS: [(&str, &str); 4] = [
    ("Forty dry chests", ""),
    (
        "A rare drop",
        "p=1/5000&rule=independent&rule=hybrid&rule=hybrid,fair:1&rule=prd&dry=10000",
    ),
    (
        "Pity timers",
        "rule=hard_pity,cap:20&rule=prd&rule=independent&ask=base",
    ),
    (
        "A gacha banner",
        "p=0.6%25&rule=soft_pity,start:74,step:0.06,cap:90&rule=hard_pity,cap:90&ask=pity&misses=70",
    ),
];

const RATE: Param<Rate> = Param {
    key: "p",
    label: "Drop rate",
    help: "The share of chests that should give the item. Write 10%, 0.1, 1/10 or 1 in 10: each is kept as an exact fraction.",
    kind: Rate::WITH_SLIDER,
    default: Fraction::new_raw(1, 10),
};

const LANGUAGES: Choice<Language> = Choice(&[
    ("csharp", "C#", Language::CSharp),
    ("gdscript", "GDScript", Language::GdScript),
    ("javascript", "JavaScript", Language::JavaScript),
    ("rust", "Rust", Language::Rust),
]);

const LANGUAGE: Param<Choice<Language>> = Param {
    key: "lang",
    label: "Language",
    help: "",
    kind: LANGUAGES,
    default: Language::CSharp,
};

/// The titles of the fields that stand among the results.
const QUESTION_FIELDS: &str = "Ask a question";
const FOCUS_FIELDS: &str = "Tune one rule";
const CODE_FIELDS: &str = "Take it to the game";
const ITEM_FIELDS: &str = "Collect a set";

/// All that a link asks for.
struct Setup {
    p: Fraction,
    /// Never empty.
    rules: Vec<Listed>,
    reading: Reading,
    question: Question,
    /// Which of the rules is tuned and turned into code.
    focus: usize,
    language: Language,
    items: Option<(Vec<String>, ItemTable)>,
    seed: u64,
    /// The only figure that will be shown, if the view is embedded.
    embedded: Option<String>,
    /// The figure that the link's own keys ask for.
    asked: Option<&'static str>,
}

impl Setup {
    fn tuned(&self) -> &Rule {
        &self.rules[self.focus].rule
    }

    /// Whether the drop rate has any effect on any rule.
    fn uses_rate(&self) -> bool {
        (self.rules.iter()).any(|Listed { rule, .. }| rule.p() == self.p && rule.follows_its_rate())
    }
}

fn open(inputs: &mut Inputs) -> Option<Opened> {
    inputs.presets(&PRESETS);
    let p = inputs.read(&RATE);
    let reading = inputs.read(&curves::READING);
    let rules = rules::read(inputs, p);
    let seed = inputs.group("Simulation", GroupStyle::Folded, |inputs| {
        inputs.read(&keys::SEED)
    }) as u64;
    let question = inputs.group(QUESTION_FIELDS, GroupStyle::InReport, |inputs| {
        questions::read(inputs, p)
    });
    let focus = inputs.group(FOCUS_FIELDS, GroupStyle::InReport, |inputs| {
        rules::read_focus(inputs, &rules)
    });
    let language = inputs.group(CODE_FIELDS, GroupStyle::InReport, |inputs| {
        inputs.read(&LANGUAGE)
    });
    let items = items::read(inputs, p);
    let asked = match questions::is_asked(&inputs.link()) {
        true => Some(questions::FIGURE),
        false => items.as_ref().map(|_| items::FIGURE),
    };
    let setup = Setup {
        p,
        rules,
        reading,
        question,
        focus,
        language,
        items,
        seed,
        embedded: keys::embedded(&inputs.link()),
        asked,
    };
    (!inputs.has_problems()).then(|| Opened::study(LootStudy::new(setup, inputs.link())))
}
