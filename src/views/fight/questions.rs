//! The keys that ask more about one foe: how many of it the party can take, and what it is worth.

use super::roster::{self, Line};
use crate::compute::fight::Side;
use crate::form::number::{parse_whole, quoted};
use crate::form::{Control, Form, GroupStyle, Inputs, Kind, Number, Optional, Param, Pick};
use crate::link::Link;
use crate::report::Block;

const TITLE: &str = "More questions";
const SOLVE: &str = "solve";
pub const WORTH: &str = "worth";

pub const RISK: Param<Number> = Param {
    key: "risk",
    label: "Acceptable risk",
    help: "The chance of a wipe that you will accept: 0.05 is one in twenty. A day counts as dangerous once the chance of a death passes it.",
    kind: Number {
        min: 0.0,
        max: 1.0,
        slider: Some((0.01, 0.5, 0.01)),
    },
    default: 0.05,
};

/// One of the foe lines, numbered from 1 in the link and indexed from 0 as a value.
struct FoeLine<'a>(&'a [Line]);

impl Kind for FoeLine<'_> {
    type Value = usize;

    fn parse(&self, text: &str) -> Result<usize, String> {
        let number = parse_whole(text)
            .ok()
            .filter(|number| (1..=self.0.len() as i64).contains(number));
        (number.map(|number| number as usize - 1)).ok_or_else(|| {
            format!(
                "{} is not the number of a foe line, from 1 to {}",
                quoted(text),
                self.0.len()
            )
        })
    }

    fn show(&self, index: &usize) -> String {
        (index + 1).to_string()
    }

    fn control(&self) -> Control {
        let is_day = self.0.iter().any(|line| line.fight != self.0[0].fight);
        let pick = |(index, line): (usize, &Line)| {
            let fight = if is_day {
                format!(" in fight {}", line.fight)
            } else {
                String::new()
            };
            Pick::new(
                self.show(&index),
                format!("{}{fight}", line.group.block.name),
                "",
            )
        };
        Control::Select(self.0.iter().enumerate().map(pick).collect())
    }
}

/// Each is the index of a foe line.
pub struct Asked {
    pub solve: Option<usize>,
    pub worth: Option<usize>,
}

/// Whether the page shows how many the party can take, and so has the risk's field beside that.
pub fn is_solving(link: &Link) -> bool {
    link.get(SOLVE).is_some() && link.get(WORTH).is_none()
}

/// With the risk, if [`is_solving`].
pub fn read(inputs: &mut Inputs, foes: &[Line]) -> (Asked, Option<f64>) {
    let foe = |key, label| Param {
        key,
        label,
        help: "",
        kind: Optional(FoeLine(foes), "Choose a foe"),
        default: None,
    };
    let link = inputs.link();
    inputs.group(TITLE, GroupStyle::InReport, |inputs| {
        let solve = foe(SOLVE, "How many can they take?");
        let asked = Asked {
            // A monster's worth has a page of its own.
            solve: match link.get(WORTH) {
                Some(_) => inputs.read_aside(&solve),
                None => inputs.read(&solve),
            },
            worth: inputs.read(&foe(WORTH, "What is it really worth?")),
        };
        (asked, is_solving(&link).then(|| inputs.read(&RISK)))
    })
}

/// Where the fields stand among the results.
pub fn fields() -> Block {
    Block::Inputs(TITLE.into())
}

/// Removes the foe at `index`, and keeps each question on its own foe.
pub fn without_foe(link: Link, index: usize) -> Link {
    let list = roster::key(Side::Foes);
    let pointers = [SOLVE, WORTH].map(|key| (key.into(), list.into())).into();
    let form = Form {
        link,
        pointers,
        ..Form::default()
    };
    form.without_entry(list, index)
}
