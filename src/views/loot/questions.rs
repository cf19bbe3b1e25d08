//! The questions that designers and players bring, and the inputs that each needs.

use super::values::{self, Chance, Rate, chests};
use crate::compute::loot::{Fraction, Goal, MOST_COPIES, Toss, to_f64};
use crate::form::{Choice, Inputs, Kind, Param, Switch, Whole};
use crate::link::Link;

pub const FIGURE: &str = "question";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Question {
    /// How many of my players will go this many chests without a drop?
    Dry { players: u32, chests: u32 },
    /// How many chests, or runs of several, give this chance of a drop?
    Target { chance: Fraction, rolls: u32 },
    /// Am I unlucky, or is it broken?
    Luck { chests: u64, seen: u32 },
    /// What does a run of several rolls give?
    Run { rolls: u32 },
    /// How long do several drops take?
    Drops { drops: u32 },
    /// From my current pity, will this many more pulls do?
    Pity { goal: Goal, pulls: u32 },
    /// Which base rate pays this real rate?
    Base { rate: Fraction },
    /// How loose can each rule be, with 99 gaps in 100 this short?
    Limit { chests: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Topic {
    Dry,
    Target,
    Luck,
    Run,
    Drops,
    Pity,
    Base,
    Limit,
}

const TOPIC: Param<Choice<Topic>> = Param {
    key: "ask",
    label: "Question",
    help: "",
    kind: Choice(&[
        ("dry", "How many players will go dry?", Topic::Dry),
        (
            "target",
            "How many chests for a given chance?",
            Topic::Target,
        ),
        ("luck", "Am I unlucky, or is it broken?", Topic::Luck),
        ("run", "What do several rolls a run give?", Topic::Run),
        ("drops", "How long do several drops take?", Topic::Drops),
        (
            "pity",
            "What are my odds from my current pity?",
            Topic::Pity,
        ),
        ("base", "Which base rate gives a real rate?", Topic::Base),
        (
            "limit",
            "Which setting keeps droughts under a limit?",
            Topic::Limit,
        ),
    ]),
    default: Topic::Dry,
};

const MANY: Whole = Whole::new(1, 1_000_000_000);
const FEW: Whole = Whole::new(1, MOST_COPIES as i64);

const PLAYERS: Param<Whole> = Param::new("players", "Players", "", MANY, 10_000);
const DRY: Param<Whole> = Param::new(
    "dry",
    "Dry chests",
    "Chests in a row that give nothing.",
    MANY,
    40,
);
const ROLLS: Param<Whole> = Param::new(
    "rolls",
    "Rolls a run",
    "Chests, kills or other chances in one run.",
    MANY,
    1,
);
const RUNS: Param<Whole> = Param::new("runs", "Runs made", "", MANY, 40);
const SEEN: Param<Whole> = Param::new("seen", "Drops seen", "", Whole::new(0, FEW.max - 1), 0);
const DROPS: Param<Whole> = Param::new("drops", "Drops wanted", "", FEW, 10);
const MISSES: Param<Whole> = Param::new(
    "misses",
    "Misses so far",
    "Pulls since your last drop. For counters and decks, which remember more, pulls since a fresh start.",
    Whole::new(0, MANY.max),
    0,
);
const PULLS: Param<Whole> = Param::new("pulls", "Pulls to spend", "", MANY, 10);
const COPIES: Param<Whole> = Param::new("copies", "Copies wanted", "", FEW, 1);
const LIMIT: Param<Whole> = Param::new(
    "limit",
    "Longest gap",
    "99 gaps in 100 should end within this many chests.",
    MANY,
    20,
);
const TARGET: Param<Chance> = Param {
    key: "target",
    label: "Chance wanted",
    help: "",
    kind: Chance,
    default: Fraction::new_raw(9, 10),
};
const FEATURED: Param<Chance> = Param {
    key: "featured",
    label: "Featured chance",
    help: "The chance that a drop is the item you want. If it is not, the next drop is. Use 100% where any drop will do.",
    kind: Chance,
    default: Fraction::new_raw(1, 2),
};
const GUARANTEED: Param<Switch> = Param {
    key: "guaranteed",
    label: "Next drop is guaranteed",
    help: "Your last drop was not the featured item.",
    kind: Switch,
    default: false,
};

/// Whether a link puts a question of its own, where the view would otherwise show its example.
pub fn is_asked(link: &Link) -> bool {
    link.keys()
        .any(|key| [TOPIC.key, PLAYERS.key, DRY.key].contains(&key))
}

/// Reads the question with its own fields. Those of the others stay in the link, out of sight,
/// so that switching back loses nothing.
pub fn read(inputs: &mut Inputs, p: Fraction) -> Question {
    use Topic::*;
    let topic = inputs.read(&TOPIC);
    let fields = &mut Fields { inputs, topic };
    let rolls_by_default = if topic == Run { 5 } else { ROLLS.default };
    let real = Param {
        key: "real",
        label: "Real rate wanted",
        help: "",
        kind: Rate::PLAIN,
        default: p,
    };
    let players = fields.count(&PLAYERS, &[Dry]);
    let dry = fields.count(&DRY, &[Dry]);
    let chance = fields.read(&TARGET, &[Target]);
    let runs = fields.count(&RUNS, &[Luck]);
    let rolls = fields.count(
        &Param {
            default: rolls_by_default,
            ..ROLLS
        },
        &[Target, Luck, Run],
    );
    let seen = fields.count(&SEEN, &[Luck]);
    let opened = u64::from(runs) * u64::from(rolls);
    if topic == Luck && u64::from(seen) > opened {
        let cause = format!(
            "{} cannot give {}, as each gives at most one; check the runs and the rolls a run",
            chests(opened as f64),
            values::drops(seen)
        );
        fields
            .inputs
            .blame(SEEN.key, format!("{} ({}): {cause}.", SEEN.label, SEEN.key));
    }
    let drops = fields.count(&DROPS, &[Drops]);
    let misses = fields.count(&MISSES, &[Pity]);
    let pulls = fields.count(&PULLS, &[Pity]);
    let copies = fields.count(&COPIES, &[Pity]);
    let featured = to_f64(fields.read(&FEATURED, &[Pity]));
    let toss = if fields.read(&GUARANTEED, &[Pity]) {
        Toss::Guaranteed
    } else {
        Toss::Open
    };
    let rate = fields.read(&real, &[Base]);
    let limit = fields.count(&LIMIT, &[Limit]);
    match topic {
        Dry => Question::Dry {
            players,
            chests: dry,
        },
        Target => Question::Target { chance, rolls },
        Luck => Question::Luck {
            chests: opened,
            seen,
        },
        Run => Question::Run { rolls },
        Drops => Question::Drops { drops },
        Pity => Question::Pity {
            goal: Goal {
                copies,
                misses,
                featured,
                toss,
            },
            pulls,
        },
        Base => Question::Base { rate },
        Limit => Question::Limit { chests: limit },
    }
}

struct Fields<'a, 'stored> {
    inputs: &'a mut Inputs<'stored>,
    topic: Topic,
}

impl Fields<'_, '_> {
    fn read<K: Kind>(&mut self, param: &Param<K>, shown_for: &[Topic]) -> K::Value {
        if shown_for.contains(&self.topic) {
            self.inputs.read(param)
        } else {
            self.inputs.read_aside(param)
        }
    }

    fn count(&mut self, param: &Param<Whole>, shown_for: &[Topic]) -> u32 {
        self.read(param, shown_for) as u32
    }
}
