//! A stat block as it was written, beside what the simulator made of it.

use super::{READ_AGAIN, reading};
use crate::compute::fight::{LeftOut, StatBlock, Timing};
use crate::form::{Action, Button, Inputs, Param, Switch};
use crate::import::fifth::{Feature, Sheet};
use crate::jobs::Effects;
use crate::link::Link;
use crate::report::format::listed;
use crate::report::{Block, Cell, Table};
use crate::views::fight::creature::Creature;
use crate::views::fight::embed::Seen;
use crate::views::fight::reader::Reader;
use crate::views::fight::roster::{Cast, Line, Origin, Sides};
use crate::views::fight::words::distinct;
use crate::views::fight::{commands, custom};

/// How many stat blocks are shown, from the last.
const MOST_SHOWN: usize = 10;
const NOT_NEEDED: &str = "Not needed";

pub const REVIEW: Param<Switch> = Param {
    key: "review",
    label: "Show how stat blocks were read",
    help: "Sets each part of your own stat blocks, or else of the bundled ones, beside what the simulator made of it.",
    kind: Switch,
    default: false,
};

/// The creatures whose reading is to be shown.
pub struct Review {
    creatures: Vec<Creature>,
    reader: &'static Reader,
}

impl Review {
    /// The link's own creatures, or the bundled ones if it has none. An embed shows no review.
    pub fn new(inputs: &mut Inputs, sides: &Sides, cast: &Cast) -> Option<Self> {
        if !Seen::of(&inputs.link()).is_page() {
            return None;
        }
        let Some(reader) = cast.reader else {
            inputs.need_reader();
            return None;
        };
        let own = |line: &Line| match line.origin {
            Origin::Own(index) => Some(cast.own()[index].clone()),
            _ => None,
        };
        let bundled = |line: &Line| line.origin.text(line.level().unwrap_or(1), cast);
        let mut creatures = distinct(sides.all().filter_map(own));
        if creatures.is_empty() {
            let texts = distinct(sides.all().filter_map(bundled));
            creatures.extend(texts.into_iter().map(Creature::unread));
        }
        Some(Self { creatures, reader })
    }

    pub fn blocks(&self, link: &Link) -> Vec<Block> {
        (self.reader.review)(&self.creatures, link)
    }
}

/// A table for each stat block. The last, which is the newest, is open.
pub fn review(creatures: &[Creature], link: &Link) -> Vec<Block> {
    let (mut blocks, mut stale) = (Vec::new(), Vec::new());
    for creature in creatures.iter().rev().take(MOST_SHOWN) {
        let sheet = creature.text.parse::<Sheet>();
        let Ok((read, sheet)) = sheet.and_then(|sheet| Ok((sheet.stat_block()?, sheet))) else {
            let text = format!(
                "The text of {} cannot be read, so it has no table.",
                creature.name()
            );
            blocks.push(Block::Text(text));
            continue;
        };
        if creature.block().is_ok_and(|block| *block != read) {
            stale.push(creature.name());
        }
        let title = format!("How {} was read", sheet.name);
        let table = table(&sheet, &read);
        blocks.push(match blocks.is_empty() {
            true => Block::Table(title, table),
            false => Block::Folded(title, vec![Block::Table(sheet.name, table)]),
        });
    }
    let mut advice = match blocks.is_empty() {
        true => "Nobody here has a stat block to read.".to_owned(),
        false => "To correct anything, open Edit on the creature’s card.".to_owned(),
    };
    if creatures.len() > MOST_SHOWN {
        advice += &format!(" Only the last {MOST_SHOWN} stat blocks are shown here.");
    }
    let mut buttons = vec![Button::new(
        "Done",
        Action::Go(link.clone().without(REVIEW.key)),
    )];
    if !stale.is_empty() {
        let caveat = format!(
            "The odds use what was saved for {}, which differs from how the text is read now, below.",
            listed(stale)
        );
        blocks.insert(0, Block::Caveat(caveat));
        let again = Action::Command(READ_AGAIN.into(), String::new());
        buttons.push(Button::new("Use the new reading", again));
    }
    blocks.extend([Block::Text(advice), Block::Buttons(buttons)]);
    blocks
}

/// Gives each of the link's creatures the block that its text now reads as, if there is one.
pub fn read_again(link: Link, reader: &Reader) -> Result<Effects, String> {
    let newest = |old: Creature| {
        let new = Creature::read(old.text.clone(), reader);
        if new.is_typed() { new } else { old }
    };
    let creatures: Vec<_> = custom::creatures(&link).into_iter().map(newest).collect();
    let link = custom::with_creatures(link, &creatures)?;
    Ok(commands::told(
        link,
        [Some("The stat blocks were read again.".into())],
    ))
}

/// The review that an import opened goes with the last of the user's own creatures.
pub fn close_empty_review(link: Link) -> Link {
    match custom::creatures(&link).is_empty() {
        true => link.without(REVIEW.key),
        false => link,
    }
}

fn table(sheet: &Sheet, block: &StatBlock) -> Table {
    let (mut rows, mut unneeded) = (Vec::new(), Vec::new());
    for (&field, written) in &sheet.fields {
        let label = field.to_string();
        let gaps = block.left_out.iter().filter(|gap| gap.name == label);
        let mut understood = Vec::from_iter(reading::header(field, block));
        understood.extend(gaps.map(|gap| left_out(gap, &label)));
        match understood.is_empty() {
            true => unneeded.push(label),
            false => rows.push([format!("{label} {written}"), understood.join(". ")]),
        }
    }
    for feature in &sheet.features {
        let written = format!("{}. {}", feature.name, feature.prose);
        rows.push([written, understood(feature, sheet, block)]);
    }
    for line in &sheet.unread {
        let verdict = "⚠ Left out: neither a field nor a named trait or action";
        rows.push([line.clone(), verdict.into()]);
    }
    rows.extend((!unneeded.is_empty()).then(|| [unneeded.join(", "), NOT_NEEDED.into()]));
    let rows = rows.into_iter().map(|row| row.map(Cell::from).to_vec());
    Table::new(["As written", "Understood as"], rows)
}

/// A name without its uses or its spell level.
fn bare(name: &str) -> &str {
    name.split('(').next().unwrap_or_default().trim()
}

fn understood(feature: &Feature, sheet: &Sheet, block: &StatBlock) -> String {
    let (name, prose) = (bare(&feature.name), feature.prose.to_lowercase());
    // Spells, and the choices of a breath, are named in the feature's prose.
    let is_own = |other: &str| {
        let other = bare(other);
        let is_listed = !name.starts_with("Multiattack") && prose.contains(&other.to_lowercase());
        other == name || is_listed && !sheet.features.iter().any(|each| bare(&each.name) == other)
    };
    let actions = block.actions.iter().filter(|action| {
        let is_upcast =
            action.name.contains("(level") && action.cost.is_some() && prose.contains("slot");
        action.timing != Timing::Step && !is_upcast && is_own(&action.name)
    });
    let gaps = block.left_out.iter().filter(|gap| is_own(&gap.name));
    let parts: Vec<_> = (actions.map(|action| reading::action(action, name, block)))
        .chain(reading::traits(sheet, feature))
        .chain(gaps.map(|gap| left_out(gap, name)))
        .collect();
    match parts.is_empty() {
        true => NOT_NEEDED.into(),
        false => parts.join(". "),
    }
}

/// `part` is the name of the gap's row, which it need not repeat.
fn left_out(gap: &LeftOut, part: &str) -> String {
    let mark = match gap.matters {
        true => "⚠ Left out",
        false => "Left out, harmlessly",
    };
    let mut texts = [&gap.detail, &gap.name].into_iter();
    let what = texts.find(|text| !text.is_empty() && *text != part);
    what.map_or(mark.to_owned(), |what| format!("{mark}: {what}"))
}
