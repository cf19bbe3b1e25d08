//! The `pc` and `foe` lines: a count, an optional id, then numbers that override the block's own.

use std::marker::PhantomData;

use super::card::Card;
use super::creature::Creature;
pub use super::ids::normal_id;
use super::reader::{Halt, Loaded};
use super::{commands, custom, ids};
use crate::compute::fight::{
    Challenge, Group, MAX_FIGHTS_A_DAY, MAX_GROUPS, MAX_LEVEL, Numbers, Rank, Side, StatBlock,
    baseline, stand_in,
};
use crate::form::number::{parse_whole, quoted};
use crate::form::{Inputs, Kind, Optional, Param, Parsed, Whole};
use crate::import::fifth;
use crate::link::{Entry, Link};

pub type Number = Param<Optional<Whole>>;

pub const LEVEL: Number = Param::optional("level", "Level", "", Whole::new(1, MAX_LEVEL as i64));
pub const CHALLENGE: Param<Optional<Parsed<Challenge>>> =
    Param::optional("cr", "CR", "", Parsed(PhantomData));
pub const FIGHT: Param<Whole> = Param {
    key: "fight",
    label: "In fight",
    help: "",
    kind: Whole::new(1, MAX_FIGHTS_A_DAY as i64),
    default: 1,
};

/// The name of every pair that a card reads.
pub const PAIRS: [&str; 11] = [
    "name", "level", "cr", "fight", "hp", "ac", "init", "save", "attacks", "hit", "dmg",
];

pub const SIDES: [Side; 2] = [Side::Party, Side::Foes];

pub fn key(side: Side) -> &'static str {
    match side {
        Side::Party => "pc",
        Side::Foes => "foe",
    }
}

/// One line of the link.
#[derive(Debug, Clone)]
pub struct Line {
    pub group: Group,
    /// The number of the fight that a foe is in.
    pub fight: u32,
    pub origin: Origin,
    /// Whether its boxes override any of the block's numbers.
    pub has_numbers: bool,
}

impl Line {
    /// Its level, if the same line can be built at another.
    pub fn level(&self) -> Option<u32> {
        match self.group.block.rank {
            Rank::Level(level) if self.origin.is_levelled() && !self.has_numbers => Some(level),
            _ => None,
        }
    }

    pub fn at_level(&self, level: u32) -> Option<Group> {
        let block = match self.origin {
            Origin::Class(id) => fifth::class(id, level),
            _ => baseline(level),
        };
        Some(Group::new(self.group.count, block?))
    }
}

pub struct Sides {
    pub party: Vec<Line>,
    pub foes: Vec<Line>,
}

impl Sides {
    /// The lines as a command finds them, with no form.
    pub fn of_link(link: &Link, reader: Loaded) -> Result<Self, Halt> {
        let mut inputs = Inputs::new(link.clone(), &[]);
        let cast = Cast::read(&mut inputs, reader)?;
        let [party, foes] = SIDES.map(|side| read(&mut inputs, side, &cast));
        Ok(Self { party, foes })
    }

    pub fn of(&self, side: Side) -> &[Line] {
        match side {
            Side::Party => &self.party,
            Side::Foes => &self.foes,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Line> {
        self.party.iter().chain(&self.foes)
    }
}

/// What the lines draw on, besides the bundled creatures.
pub struct Cast {
    /// The link's own creatures, or `None` if its data is damaged.
    creatures: Option<Vec<Creature>>,
    pub reader: Loaded,
}

impl Cast {
    pub fn read(inputs: &mut Inputs, reader: Loaded) -> Result<Self, Halt> {
        let creatures = custom::read(inputs, reader)?;
        Ok(Self { creatures, reader })
    }

    pub fn own(&self) -> &[Creature] {
        self.creatures.as_deref().unwrap_or_default()
    }
}

/// Where a line's stat block comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    Plain,
    Baseline,
    /// With no rating while its field holds a bad one.
    StandIn(Option<Challenge>),
    Class(&'static str),
    Monster(fifth::Entry),
    /// An index into the link's own creatures.
    Own(usize),
    /// With the cause.
    Unknown(String),
}

/// A pair's value ahead of its field, which depends on what the line turns out to be.
pub fn peek<K: Kind>(entry: &Entry, param: &Param<K>) -> K::Value {
    param.peek(entry.get(param.key))
}

pub fn id_of(entry: &Entry) -> String {
    entry.words.get(1).map_or(String::new(), |id| normal_id(id))
}

pub fn fight_of(entry: &Entry) -> i64 {
    peek(entry, &FIGHT)
}

pub fn set_fight(entry: &mut Entry, fight: i64) {
    entry.set(FIGHT.key, (fight > 1).then(|| fight.to_string()).as_deref());
}

fn origin(entry: &Entry, side: Side, cast: &Cast) -> Origin {
    let id = id_of(entry);
    if id.is_empty() {
        return origin_without_id(entry, side);
    }
    let monster = fifth::entry(&id);
    // A druid is both a class and a monster.
    let class = ids::class_id(&id)
        .filter(|_| side == Side::Party || entry.get(LEVEL.key).is_some() || monster.is_none());
    match (class, monster, custom::index(entry), &cast.creatures) {
        (Some(class), ..) => Origin::Class(class),
        (_, Some(monster), ..) => Origin::Monster(monster),
        (_, _, Some(_), None) => Origin::BLAMELESS,
        (_, _, Some(index), Some(own)) if index < own.len() => Origin::Own(index),
        (_, _, Some(_), _) => {
            Origin::Unknown(format!("the link’s data has no stat block {}", quoted(&id)))
        }
        _ => {
            let near: Vec<_> = ids::nearest(&id);
            let hint = match near.is_empty() {
                true => String::new(),
                false => format!("; perhaps {}", near.join(" or ")),
            };
            Origin::Unknown(format!(
                "{} is not a bundled monster or a class{hint}",
                quoted(entry.words[1].trim())
            ))
        }
    }
}

fn origin_without_id(entry: &Entry, side: Side) -> Origin {
    let has = |name: &str| entry.get(name).is_some();
    let is_stray = |(name, _): &(String, String)| {
        let is_for_foes = [CHALLENGE.key, FIGHT.key].contains(&name.as_str());
        !PAIRS.contains(&name.as_str()) || (is_for_foes && side == Side::Party)
    };
    let is_garbled = entry.pairs.iter().any(is_stray)
        || entry
            .words
            .iter()
            .take(1)
            .any(|count| parse_whole(count).is_err());
    let is_bare = (entry.pairs.iter()).all(|(name, _)| name == "name" || name == FIGHT.key);
    match side {
        _ if has(LEVEL.key) => Origin::Baseline,
        Side::Foes if has(CHALLENGE.key) => Origin::StandIn(peek(entry, &CHALLENGE)),
        _ if is_garbled && !(has("hp") && has("dmg")) => Origin::BLAMELESS,
        Side::Party if is_bare => Origin::Unknown(
            "it needs a class, a level or its own numbers, as in 4,fighter or 4,level:3".into(),
        ),
        Side::Foes if is_bare => Origin::Unknown(
            "it needs a monster, a CR or its own numbers, as in 2,ogre or 2,cr:3".into(),
        ),
        _ => Origin::Plain,
    }
}

impl Origin {
    /// For a line whose fault has its own message. This card asks for nothing, so it adds no other.
    const BLAMELESS: Self = Self::Baseline;

    /// Whether it is built from its level.
    pub fn is_levelled(&self) -> bool {
        matches!(self, Self::Baseline | Self::Class(_))
    }

    /// Whether it is written for one edition, and has a text to edit.
    pub fn is_printed(&self) -> bool {
        matches!(self, Self::Class(_) | Self::Monster(_) | Self::Own(_))
    }

    /// The bundled text comes with the reader.
    pub fn text<'a>(&self, level: u32, cast: &'a Cast) -> Option<&'a str> {
        match self {
            Self::Class(id) => (cast.reader?.class_text)(id, level),
            Self::Monster(monster) => (cast.reader?.monster_text)(monster.id),
            Self::Own(index) => Some(&cast.own()[*index].text),
            _ => None,
        }
    }

    /// The block before the line's own numbers.
    pub fn block(&self, side: Side, level: u32, cast: &Cast) -> Result<StatBlock, String> {
        let plain = || {
            Numbers::default().creature(if side == Side::Party {
                "Character"
            } else {
                "Foe"
            })
        };
        match self {
            Self::Own(index) => cast.own()[*index].block().cloned(),
            Self::Monster(monster) => Ok(monster.block()),
            Self::Class(id) => Ok(fifth::class(id, level).unwrap_or_else(plain)),
            Self::Baseline => Ok(baseline(level).unwrap_or_else(plain)),
            Self::StandIn(Some(rating)) => Ok(stand_in(*rating)),
            _ => Ok(plain()),
        }
    }
}

/// Reads one side's lines, each on a card.
pub fn read(inputs: &mut Inputs, side: Side, cast: &Cast) -> Vec<Line> {
    let defaults: &[&str] = match side {
        Side::Party => &["4,level:3"],
        Side::Foes => &["1,ogre", "4,goblin"],
    };
    let is_day = inputs
        .link()
        .entries(key(Side::Foes))
        .iter()
        // A number that is half typed must not turn the day back into one fight.
        .any(|entry| entry.get(FIGHT.key).is_some());
    let mut indexes = 0..;
    let lines = inputs.list(key(side), defaults, MAX_GROUPS, |inputs, entry| {
        let card = Card {
            side,
            index: indexes.next().unwrap_or(0),
            is_day,
            origin: origin(entry, side, cast),
            cast,
        };
        let line = card.read(inputs, entry);
        let fight = if is_day && side == Side::Foes {
            format!("Fight {}: ", line.fight)
        } else {
            String::new()
        };
        (format!("{fight}{}", line.group.block.name), line)
    });
    let indexes = (0..lines.len()).rev();
    for (removal, index) in inputs.removals(lines.len()).zip(indexes) {
        *removal = commands::remove(side, index);
    }
    lines
}
