//! A party or some monsters, and how the browser stores them.

use serde::{Deserialize, Serialize};

use crate::compute::fight::{Rank, StatBlock};
use crate::import::fifth::MAX_FILE_BYTES;
use crate::link::data;
use crate::report::format::counted;
use crate::views::fight::creature::Creature;
use crate::views::fight::packing::{self, Aim};

/// Of the stored entries, and of the file that backs them up. Version 1 held only texts.
pub const VERSION: u32 = 2;
/// Creatures are packed so many at a time, so that using one opens few others.
const PAGE: usize = 50;

/// A party, one monster from a fight, or a list of monsters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Collection<C = Creature> {
    pub name: String,
    /// A party's `pc` values, in which `custom-1` is the first of `blocks`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<String>,
    /// Likewise the `foe` value of a monster from a fight, which holds what its boxes changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub foe: Option<String>,
    #[serde(default = "Vec::new")]
    pub blocks: Vec<C>,
}

impl Collection {
    pub fn new(name: String, blocks: Vec<Creature>) -> Self {
        Self {
            name,
            lines: Vec::new(),
            foe: None,
            blocks,
        }
    }
}

impl From<Collection<String>> for Collection {
    fn from(old: Collection<String>) -> Self {
        let blocks = old.blocks.into_iter().map(Creature::unread).collect();
        Self {
            lines: old.lines,
            ..Self::new(old.name, blocks)
        }
    }
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// An error is a clause that follows the thing's name.
pub fn from_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| format!("is damaged ({error})"))
}

/// The version of some JSON, if this page can read it. An error is as for [`from_json`].
pub fn version_of(json: &str) -> Result<u32, String> {
    match from_json::<Versioned>(json)?.version {
        known @ 1..=VERSION => Ok(known),
        other => Err(format!(
            "is in version {other} of the format, and this page reads up to version {VERSION}"
        )),
    }
}

/// A collection as it is stored. Every edit reads it, so its creatures stay packed until one is used.
#[derive(Serialize, Deserialize)]
pub struct Saved<'a> {
    version: u32,
    pub name: String,
    pub lines: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub foe: Option<String>,
    /// The name of each stat block, and what a search shows beside it.
    pub index: Vec<(String, String)>,
    #[serde(default, borrow)]
    pages: Vec<&'a str>,
    /// In version 1, the texts as one packed JSON list.
    #[serde(default, skip_serializing)]
    blocks: Option<&'a str>,
}

/// What a search shows beside a creature's name.
fn detail(block: &StatBlock) -> String {
    match block.rank {
        Rank::Challenge(rating) => format!("CR {rating} {}", block.kind).trim().to_owned(),
        Rank::Level(level) => format!("level {level}"),
        Rank::Unrated => "no CR".to_owned(),
    }
}

impl Collection {
    pub fn pages(&self) -> Vec<String> {
        let pack = |page: &[Creature]| {
            let lines: Vec<_> = page.iter().map(packing::json_line).collect();
            packing::pack(&lines, Aim::Quick)
        };
        self.blocks.chunks(PAGE).map(pack).collect()
    }
}

impl<'a> Saved<'a> {
    pub fn new(collection: &Collection, pages: &'a [String]) -> Self {
        let listing = |creature: &Creature| {
            let detail = creature.block().map_or("needs correcting".into(), detail);
            (creature.name(), detail)
        };
        Self {
            version: VERSION,
            name: collection.name.clone(),
            lines: collection.lines.clone(),
            foe: collection.foe.clone(),
            index: collection.blocks.iter().map(listing).collect(),
            pages: pages.iter().map(String::as_str).collect(),
            blocks: None,
        }
    }

    /// An error is as for [`from_json`].
    pub fn read(json: &'a str) -> Result<Self, String> {
        let saved = from_json::<Self>(json).ok();
        match saved.filter(|saved| (1..=VERSION).contains(&saved.version)) {
            Some(saved) => Ok(saved),
            None => version_of(json).and_then(|_| from_json(json)),
        }
    }

    pub fn is_party(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn summary(&self) -> String {
        match (self.is_party(), &self.foe) {
            (true, _) => super::party::members(self),
            (_, Some(_)) => "a monster".into(),
            _ => counted(self.index.len() as f64, "stat block", "stat blocks"),
        }
    }

    fn damaged(&self) -> String {
        format!(
            "The saved entry “{}” is damaged. It has been kept.",
            self.name
        )
    }

    fn page(page: &str) -> Option<Vec<Creature>> {
        let text = packing::unpack(page, 2 * MAX_FILE_BYTES).ok()?;
        text.lines()
            .map(|line| packing::from_json_line(line).ok())
            .collect()
    }

    fn creatures(&self) -> Option<Vec<Creature>> {
        let Some(packed) = self.blocks else {
            let pages = self.pages.iter().map(|page| Self::page(page));
            return Some(pages.collect::<Option<Vec<_>>>()?.concat());
        };
        let json = data::unpack(packed, 2 * MAX_FILE_BYTES).ok()?;
        let texts: Vec<String> = serde_json::from_str(&json).ok()?;
        Some(texts.into_iter().map(Creature::unread).collect())
    }

    pub fn creature(&self, index: usize) -> Result<Creature, String> {
        let found = match self.pages.get(index / PAGE) {
            Some(page) => Self::page(page).and_then(|all| all.into_iter().nth(index % PAGE)),
            None => self.creatures().and_then(|all| all.into_iter().nth(index)),
        };
        found.ok_or_else(|| self.damaged())
    }

    pub fn open(&self) -> Result<Collection, String> {
        let blocks = self.creatures().filter(|all| all.len() == self.index.len());
        Ok(Collection {
            name: self.name.clone(),
            lines: self.lines.clone(),
            foe: self.foe.clone(),
            blocks: blocks.ok_or_else(|| self.damaged())?,
        })
    }

    /// Whether it holds all that `other` does, whatever their names.
    pub fn holds(&self, other: &Collection) -> bool {
        let has_blocks = |own: Collection| {
            (own.blocks.iter().zip(&other.blocks)).all(|(own, other)| own.is_kept_as(other))
        };
        (&self.lines, &self.foe, self.index.len()) == (&other.lines, &other.foe, other.blocks.len())
            && self.open().is_ok_and(has_blocks)
    }

    /// FNV-1a, which unlike the standard hasher is the same in every release.
    pub fn digest(&self) -> String {
        let lines = self.lines.iter().chain(&self.foe).map(String::as_str);
        let bytes =
            (lines.chain(self.pages.iter().copied())).flat_map(|text| text.bytes().chain([0]));
        let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        format!("{hash:016x}")
    }
}
