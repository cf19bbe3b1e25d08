//! Edited and imported creatures, which travel in the link's `data`.
//!
//! A line names one by its number: `foe=2,custom-1`. Version 2 of `data` starts with `2.` and holds
//! typed blocks. Version 1 has no prefix, and holds texts joined by U+001E.

use super::creature::Creature;
use super::packing::{self, Aim};
use super::reader::{Halt, Loaded};
use super::roster::{self, SIDES};
use crate::compute::fight::{MAX_GROUPS, Side};
use crate::form::number::quoted;
use crate::form::{Control, Inputs, Kind, Param};
use crate::link::data::{self, MAX_LINK_DATA};
use crate::link::{Entry, Link};

const VERSION: &str = "2";
const PREFIX: &str = "custom-";
/// As JSON. A block is about as long again as its text, and a caster's several times.
const MAX_BYTES: usize = 4 * MAX_LINK_DATA;
const MAX_CREATURE_BYTES: usize = 250_000;

struct Creatures;

fn check_size(lines: &[impl AsRef<str>]) -> Result<(), String> {
    let lengths = || lines.iter().map(|line| line.as_ref().len() + 1);
    let fits = lines.len() <= 2 * MAX_GROUPS
        && lengths().all(|length| length <= MAX_CREATURE_BYTES)
        && lengths().sum::<usize>() <= MAX_BYTES;
    fits.then_some(()).ok_or_else(|| {
        format!(
            "a link holds at most {} stat blocks, of {} KB each and {} MB in all",
            2 * MAX_GROUPS,
            MAX_CREATURE_BYTES / 1000,
            MAX_BYTES / 1_000_000
        )
    })
}

fn pack(creatures: &[Creature]) -> Result<String, String> {
    let lines: Vec<_> = creatures.iter().map(packing::json_line).collect();
    check_size(&lines)?;
    Ok(format!("{VERSION}.{}", packing::pack(&lines, Aim::Short)))
}

impl Kind for Creatures {
    type Value = Vec<Creature>;

    fn parse(&self, packed: &str) -> Result<Vec<Creature>, String> {
        let versioned = packed.trim().split_once('.');
        match versioned.filter(|(version, _)| version.parse::<u8>().is_ok()) {
            None => {
                let text = data::unpack(packed, MAX_LINK_DATA).map_err(|it| it.to_string())?;
                let texts: Vec<_> = text.split('\u{1e}').collect();
                check_size(&texts)?;
                Ok(texts.into_iter().map(Creature::unread).collect())
            }
            Some((VERSION, packed)) => {
                let text = packing::unpack(packed, MAX_BYTES).map_err(|it| it.to_string())?;
                let lines: Vec<_> = text.lines().collect();
                check_size(&lines)?;
                lines.into_iter().map(packing::from_json_line).collect()
            }
            Some((other, _)) => Err(format!(
                "it is in version {} of the format, and this page reads up to version {VERSION}",
                quoted(other)
            )),
        }
    }

    /// It has no field to be shown in.
    fn show(&self, _: &Vec<Creature>) -> String {
        String::new()
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

const DATA: Param<Creatures> = Param {
    key: "data",
    label: "Edited stat blocks",
    help: "",
    kind: Creatures,
    default: Vec::new(),
};

/// Gives a block to each of the link's creatures that lacks one, so that the link that is edited
/// and shared from here on is typed. They are `None` if the data is damaged.
///
/// Call it before any other key is read.
pub fn read(inputs: &mut Inputs, reader: Loaded) -> Result<Option<Vec<Creature>>, Halt> {
    let given = inputs.read_hidden(&DATA);
    if inputs.has_problems() {
        return Ok(None);
    }
    let count_typed = |all: &[Creature]| all.iter().filter(|each| each.is_typed()).count();
    let typed_before = count_typed(&given);
    let creatures = typed(given, reader)?;
    if count_typed(&creatures) > typed_before
        && let Ok(packed) = pack(&creatures)
    {
        inputs.respell(DATA.key, &packed);
    }
    Ok(Some(creatures))
}

pub fn typed(creatures: Vec<Creature>, reader: Loaded) -> Result<Vec<Creature>, Halt> {
    creatures.into_iter().map(|it| it.typed(reader)).collect()
}

/// The link's creatures, or none if they are damaged.
pub fn creatures(link: &Link) -> Vec<Creature> {
    DATA.peek(link.get(DATA.key))
}

/// The id that names the creature at `index`.
pub fn id(index: usize) -> String {
    format!("{PREFIX}{}", index + 1)
}

/// Which creature a line names, if its id is of that form.
pub fn index(line: &Entry) -> Option<usize> {
    let number = roster::id_of(line).strip_prefix(PREFIX)?.parse::<usize>();
    number.ok()?.checked_sub(1)
}

/// Renumbers `lines` to point into `to`, which gains those creatures of `from` that they name.
pub fn carry(lines: &mut [Entry], from: &[Creature], to: &mut Vec<Creature>) {
    for line in lines {
        if let Some(creature) = index(line).and_then(|index| from.get(index)) {
            let place = to.iter().take_while(|other| *other != creature).count();
            to.extend((place == to.len()).then(|| creature.clone()));
            line.set_word(1, Some(&id(place)));
        }
    }
}

/// Lets `place` put `new` lines among a side's own. Their ids point into `theirs`.
pub fn bring(
    link: Link,
    side: Side,
    (mut new, theirs): (Vec<Entry>, &[Creature]),
    place: impl FnOnce(&mut Vec<Entry>, Vec<Entry>),
) -> Result<Link, String> {
    let mut creatures = creatures(&link);
    if creatures.is_empty() && link.get(DATA.key).is_some() {
        return Err("Mend or remove the link’s damaged data first.".into());
    }
    carry(&mut new, theirs, &mut creatures);
    let link = link.edit_entries(roster::key(side), |lines| place(lines, new));
    with_creatures(link, &creatures)
}

/// The link with those of `creatures` that its lines name. Its sender would not mean to share others.
pub fn with_creatures(mut link: Link, creatures: &[Creature]) -> Result<Link, String> {
    let mut kept = Vec::new();
    for side in SIDES {
        link = link.edit_entries(roster::key(side), |lines| {
            carry(lines, creatures, &mut kept)
        });
    }
    if kept.is_empty() {
        return Ok(link.without(DATA.key));
    }
    let packed = pack(&kept).map_err(|cause| format!("The change was not kept: {cause}."))?;
    Ok(link.with(DATA.key, packed))
}
