//! The keys that set the edition and the table's tactics.

use super::roster::Sides;
use super::{editions, words};
use crate::compute::fight::{
    Down, Edition, HitPoints, MAX_CREATURES, Rules, Side, Spending, Targeting,
};
use crate::form::{Choice, Inputs, Item, Optional, Param, Whole};
use crate::link::Link;

const TARGETING: Choice<Targeting> = Choice(&[
    ("random", "A random enemy", Targeting::Random),
    ("weakest", "The weakest enemy", Targeting::Weakest),
]);

const FOES_TARGET: Param<Choice<Targeting>> = Param {
    key: "foe_target",
    label: "Foes attack",
    help: "The weakest has the fewest hit points left. Foes who gang up on it are far deadlier, so the answer shows both rules.",
    kind: TARGETING,
    default: Targeting::Random,
};

const PARTY_TARGETS: Param<Choice<Targeting>> = Param {
    key: "pc_target",
    label: "Characters attack",
    help: "",
    kind: TARGETING,
    default: Targeting::Weakest,
};

const DOWN: Param<Choice<Down>> = Param {
    key: "down",
    label: "A character at 0 hit points",
    help: "",
    kind: Choice(&[
        ("dying", "Makes death saves", Down::Dying),
        ("out", "Is dead", Down::Out),
    ]),
    default: Down::Dying,
};

const SURPRISE: Param<Choice<Option<Side>>> = Param {
    key: "surprise",
    label: "Surprised",
    help: "The surprised lose their first turn under the 2014 rules, and roll initiative at disadvantage under the 2024 rules. In a day, this holds for every fight.",
    kind: Choice(&[
        ("none", "Nobody", None),
        ("party", "The party", Some(Side::Party)),
        ("foes", "The foes", Some(Side::Foes)),
    ]),
    default: None,
};

const EDITION: Param<Choice<Edition>> = Param {
    key: "edition",
    label: "Edition",
    help: "Sets which monsters the search offers, and how surprise works.",
    kind: Choice(&[
        ("2014", "2014 (SRD 5.1)", Edition::Of2014),
        ("2024", "2024 (SRD 5.2)", Edition::Of2024),
    ]),
    default: Edition::Of2014,
};

const FOE_HIT_POINTS: Param<Choice<HitPoints>> = Param {
    key: "foe_hp",
    label: "Foes’ hit points",
    help: "",
    kind: Choice(&[
        ("fixed", "As listed", HitPoints::Fixed),
        ("rolled", "Rolled from hit dice", HitPoints::Rolled),
    ]),
    default: HitPoints::Fixed,
};

const AREA: Param<Optional<Whole>> = Param {
    key: "area",
    label: "An area catches",
    help: "How many enemies a breath or a fireball catches. If empty, the number follows from each area’s size, and is stated under Edit on the creature’s card.",
    kind: Optional(Whole::new(1, MAX_CREATURES as i64), "by size"),
    default: None,
};

const SPENDING: Param<Choice<Spending>> = Param {
    key: "spend",
    label: "Slots and powers are spent",
    help: "“Sparingly” keeps enough for two more fights than are listed. What is held back still goes to raise a fallen ally, or once half the party is down.",
    kind: Choice(&[
        ("freely", "Freely", Spending::Freely),
        ("evenly", "Evenly over the fights", Spending::Evenly),
        ("sparingly", "Sparingly", Spending::Sparingly),
        ("never", "Never", Spending::Never),
    ]),
    default: Spending::Evenly,
};

/// The edition ahead of its field, since the search for monsters comes first.
pub fn edition(link: &Link) -> Edition {
    EDITION.peek(link.get(EDITION.key))
}

/// A key that has nothing to work on in this fight says so beneath its field.
pub fn read(inputs: &mut Inputs, sides: &Sides) -> Rules {
    let blocks = || sides.all().map(|line| &line.group.block);
    let edition = inputs.read(&EDITION);
    editions::offer(inputs, sides, edition);
    let foes_target = inputs.read(&FOES_TARGET);
    let party_targets = inputs.read(&PARTY_TARGETS);
    let surprised = inputs.read(&SURPRISE);
    let spending = inputs.read(&SPENDING);
    if spending != SPENDING.default && blocks().all(|block| block.resources.is_empty()) {
        inputs.add(Item::Note("Nobody here has anything to spend.".into()));
    }
    let down = inputs.read(&DOWN);
    let foe_hit_points = inputs.read(&FOE_HIT_POINTS);
    let diceless = (sides.foes.iter()).filter(|line| line.group.block.hit_dice.is_none());
    if let (HitPoints::Rolled, Some(names)) = (foe_hit_points, words::names_of(diceless)) {
        inputs.add(Item::Note(format!(
            "There are no hit dice to roll for {names}."
        )));
    }
    let area_targets = inputs.read(&AREA).map(|count| count as u32);
    if area_targets.is_some() && blocks().flat_map(words::areas).next().is_none() {
        inputs.add(Item::Note("Nobody here has an area.".into()));
    }
    Rules {
        edition,
        foes_target,
        party_targets,
        surprised,
        spending,
        down,
        foe_hit_points,
        area_targets,
    }
}
