//! A foe as a saved entry, and a creature of the user's own as a line of the fight.

use super::collection::{Collection, Saved};
use super::review::REVIEW;
use crate::compute::fight::Side;
use crate::jobs::Effects;
use crate::link::{Entry, Link};
use crate::report::format::counted;
use crate::views::fight::creature::Creature;
use crate::views::fight::reader::{Halt, Loaded};
use crate::views::fight::roster::{self, Line, Origin};
use crate::views::fight::{commands, custom, gaps};

/// Whether the searches could not give this foe again as it is.
pub fn is_changed(entry: &Entry, line: &Line) -> bool {
    let is_own = matches!(line.origin, Origin::Own(_));
    is_own || line.has_numbers || entry.get("name").is_some()
}

/// One of a foe, with all that its boxes change.
pub fn of(mut entry: Entry, line: &Line, creatures: &[Creature]) -> Collection {
    entry.set_word(0, Some("1"));
    roster::set_fight(&mut entry, 1);
    let mut saved = Collection::new(line.group.block.name.clone(), Vec::new());
    custom::carry(
        std::slice::from_mut(&mut entry),
        creatures,
        &mut saved.blocks,
    );
    saved.foe = Some(entry.to_string());
    saved
}

fn only_line() -> Entry {
    Entry::parse(&format!("1,{}", custom::id(0)))
}

/// Adds the monster that an entry holds, or the one at `index` in its list.
pub fn add_saved(link: Link, saved: &Saved, index: usize, reader: Loaded) -> Result<Effects, Halt> {
    let Some(foe) = &saved.foe else {
        let creature = saved.creature(index)?.typed(reader)?;
        return Ok(add(link, creature, None)?);
    };
    let blocks = custom::typed(saved.open()?.blocks, reader)?;
    let line = Entry::parse(foe);
    super::party::check_blocks(&saved.name, std::slice::from_ref(&line), &blocks)?;
    let link = custom::bring(link, Side::Foes, (vec![line], &blocks), join)?;
    Ok(commands::told(
        link,
        [Some(format!("Added {}.", saved.name))],
    ))
}

fn join(foes: &mut Vec<Entry>, new: Vec<Entry>) {
    (new.into_iter()).for_each(|line| commands::join_last_fight(foes, line));
}

/// A new version of the creature that was added last takes its place.
pub fn add_or_replace(link: Link, creature: Creature) -> Result<Effects, String> {
    let lines = link.entries(roster::key(creature.side()));
    let creatures = custom::creatures(&link);
    let last = lines.last().and_then(custom::index);
    let older = (last.and_then(|index| creatures.get(index)))
        .filter(|old| old.name() == creature.name() && **old != creature);
    add(link, creature, older.and(lines.last().cloned()))
}

/// One that cannot be read is added too, so that it can be corrected on its card. `replaced` is
/// the last line of its side, if it is to take that one's place.
fn add(link: Link, creature: Creature, replaced: Option<Entry>) -> Result<Effects, String> {
    let (name, side) = (creature.name(), creature.side());
    let done = match (&replaced, side) {
        (Some(_), _) => format!("Replaced {name}"),
        (None, Side::Party) => format!("Added {name} to the party"),
        (None, Side::Foes) => format!("Added {name}"),
    };
    let notice = match creature.block().map(|block| gaps::that_matter(block).len()) {
        Err(_) => format!("{done}, which needs correcting on its card."),
        Ok(0) => format!("{done}."),
        Ok(gaps) => format!(
            "{done}, with {} left out.",
            counted(gaps as f64, "part", "parts")
        ),
    };
    let mut line = replaced.clone().unwrap_or_else(only_line);
    line.set_word(1, Some(&custom::id(0)));
    let link = custom::bring(link, side, (vec![line], &[creature]), |lines, new| {
        lines.truncate(lines.len() - usize::from(replaced.is_some()));
        match (replaced, side) {
            (None, Side::Foes) => join(lines, new),
            _ => lines.extend(new),
        }
    })?;
    Ok(commands::told(link.with(REVIEW.key, 1), [Some(notice)]))
}
