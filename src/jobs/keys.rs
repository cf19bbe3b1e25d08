//! The keys that every view takes.

use crate::form::number::quoted;
use crate::form::{Action, Button, Choice, Inputs, Item, List, Optional, Param, Text, Whole};
use crate::link::Link;

/// The newest link format that this release reads.
pub const FORMAT_VERSION: i64 = 1;

/// The largest whole number that JavaScript and JSON hold exactly.
const MAX_SEED: i64 = (1 << 53) - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    System,
    Light,
    Dark,
}

pub const THEME: Param<Choice<Theme>> = Param {
    key: "theme",
    label: "Theme",
    help: "",
    kind: Choice(&[
        ("auto", "Follow the reader’s system", Theme::System),
        ("light", "Light", Theme::Light),
        ("dark", "Dark", Theme::Dark),
    ]),
    default: Theme::System,
};

pub const SEED: Param<Whole> = Param {
    key: "seed",
    label: "Seed",
    help: "The same seed gives the same rolls, so a link shows everyone the same numbers.",
    kind: Whole::new(0, MAX_SEED),
    default: 1,
};

pub const CONTROLS: Param<List<Text>> = Param {
    key: "controls",
    label: "Controls",
    help: "",
    kind: List {
        of: Text { longest: 40 },
        least: 0,
        most: 50,
    },
    default: Vec::new(),
};

pub const EMBED: Param<Optional<Text>> = Param {
    key: "embed",
    label: "Embedded figure",
    help: "",
    kind: Optional(Text { longest: 80 }, ""),
    default: None,
};

/// The pinned link's query, as one value.
pub const PIN: Param<Optional<Text>> = Param {
    key: "pin",
    label: "Pinned result",
    help: "",
    kind: Optional(
        Text {
            longest: usize::MAX,
        },
        "",
    ),
    default: None,
};

const VERSION: Param<Whole> = Param {
    key: "v",
    label: "Link format version",
    help: "",
    kind: Whole::new(1, i64::MAX),
    default: 1,
};

/// The keys that change how an answer is shown, but not the answer.
pub const PRESENTATION: [&str; 4] = ["embed", "controls", "theme", "pin"];

/// The id of the one figure that a link shows, if it is an embed.
pub fn embedded(link: &Link) -> Option<String> {
    link.get(EMBED.key).map(|id| {
        id.trim_matches(|c: char| !c.is_ascii_alphanumeric())
            .to_ascii_lowercase()
    })
}

/// The key that fixes how many fights a view simulates.
pub const fn fights(most: i64) -> Param<Optional<Whole>> {
    let help = "If empty, as many as it takes to know each chance within half a point, or within one point for a day of fights.";
    Param::new(
        "fights",
        "Fights to simulate",
        help,
        Optional(Whole::new(1, most), "enough"),
        None,
    )
}

/// Reads `seed`, and adds its field and a button that draws a fresh one.
pub fn read_seed(inputs: &mut Inputs) -> u64 {
    let seed = inputs.read(&SEED);
    inputs.add(Item::Buttons(
        String::new(),
        vec![Button::new("Re-roll", Action::Reroll)],
    ));
    seed as u64
}

/// Checks these keys once the view has read its own.
pub(super) fn check(inputs: &mut Inputs) {
    let version = inputs.read_hidden(&VERSION);
    if version > FORMAT_VERSION {
        inputs.complain(format!("This link has format version (v) {version}, but this release of Oddsmith reads up to {FORMAT_VERSION}."));
    }
    if !inputs.knows(SEED.key) {
        inputs.read_hidden(&SEED);
    }
    for key in inputs.read_hidden(&CONTROLS) {
        if !inputs.knows(&key) {
            inputs.complain(format!(
                "Controls (controls): this view has no key {}.",
                quoted(&key)
            ));
        }
    }
    inputs.read_hidden(&THEME);
    inputs.read_hidden(&EMBED);
    inputs.read_hidden(&PIN);
}
