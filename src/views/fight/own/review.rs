//! A stat block as it was written, beside what the simulator made of it.

use super::{READ_AGAIN, verdicts};
use crate::form::{Action, Button, Inputs, Param, Switch};
use crate::import::fifth::Sheet;
use crate::jobs::Effects;
use crate::link::Link;
use crate::report::Block;
use crate::report::format::listed;
use crate::views::fight::creature::Creature;
use crate::views::fight::embed::Seen;
use crate::views::fight::reader::Reader;
use crate::views::fight::roster::{Cast, Line, Origin, Sides};
use crate::views::fight::words::distinct;
use crate::views::fight::{commands, custom};

/// How many stat blocks are shown, from the last.
const MOST_SHOWN: usize = 10;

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
        let Ok((reading, sheet)) = sheet.and_then(|sheet| Ok((sheet.reading()?, sheet))) else {
            let text = format!(
                "The text of {} cannot be read, so it has no table.",
                creature.name()
            );
            blocks.push(Block::Text(text));
            continue;
        };
        if creature.block().is_ok_and(|block| *block != reading.block) {
            stale.push(creature.name());
        }
        let title = format!("How {} was read", sheet.name);
        let table = verdicts::table(&sheet, &reading);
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
