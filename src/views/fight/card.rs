//! The card that reads and edits one line: what defines it on the face, and the rest in a fold.

use super::roster::{CHALLENGE, Cast, FIGHT, LEVEL, Line, Origin, key, normal_id, peek};
use super::{boxes, commands, words};
use crate::compute::fight::{Group, MAX_CREATURES, Numbers, Rank, Side, StatBlock};
use crate::form::{Control, Field, GroupStyle, Inputs, Item, Optional, Param, Pick, Text, Whole};
use crate::import::fifth::CLASSES;
use crate::link::Entry;

const COUNT: Param<Whole> = Param {
    key: "count",
    label: "How many",
    help: "",
    kind: Whole::new(1, MAX_CREATURES as i64),
    default: 1,
};
const ID: Param<Optional<Text>> = Param::optional(
    "id",
    "Based on",
    "A monster such as ogre or ogre-2024, or a class such as wizard.",
    Text { longest: 80 },
);
const NAME: Param<Optional<Text>> = Param::optional("name", "Name", "", Text { longest: 80 });

pub struct Card<'a> {
    pub side: Side,
    pub index: usize,
    pub is_day: bool,
    pub origin: Origin,
    pub cast: &'a Cast,
}

/// The fields that may stand on the face of a card or in its fold.
#[derive(Clone, Copy, PartialEq)]
enum Movable {
    Id,
    Level,
    Challenge,
    Fight,
    Numbers,
}

impl Card<'_> {
    fn is_on_face(&self, field: Movable) -> bool {
        let is_levelled = self.origin.is_levelled();
        match field {
            Movable::Id => is_levelled && self.side == Side::Party,
            Movable::Level => is_levelled,
            Movable::Challenge => matches!(self.origin, Origin::StandIn(_)),
            Movable::Fight => self.is_day,
            Movable::Numbers => self.origin == Origin::Plain,
        }
    }

    pub fn read(&self, inputs: &mut Inputs, entry: &Entry) -> Line {
        let level = peek(entry, &LEVEL).map(|level| level as u32);
        let base = self.origin.block(self.side, level.unwrap_or(1), self.cast);
        let fault = base.as_ref().err().cloned();
        let mut block = base.unwrap_or_else(|_| Numbers::default().creature("Unread stat block"));
        let count = inputs.read_word(0, &COUNT) as u32;
        let (face, fold): (Vec<_>, Vec<_>) = [
            Movable::Level,
            Movable::Challenge,
            Movable::Fight,
            Movable::Id,
            Movable::Numbers,
        ]
        .into_iter()
        .partition(|&field| self.is_on_face(field));
        let mut numbers = Numbers::default();
        face.into_iter()
            .for_each(|field| self.read_field(inputs, field, &block, &mut numbers));
        let name = inputs.group("Edit", GroupStyle::Folded, |inputs| {
            let name = inputs.read_or(&NAME, &block.name);
            fold.into_iter()
                .for_each(|field| self.read_field(inputs, field, &block, &mut numbers));
            let mut notes = words::fine_print(&block);
            if self.origin.is_printed() {
                self.add_text(inputs, level.unwrap_or(1), fault.as_ref());
                notes.splice(..0, boxes::overriding(entry));
            }
            notes
                .into_iter()
                .for_each(|note| inputs.add(Item::Note(note)));
            name
        });
        block.name = name.filter(|name| !name.is_empty()).unwrap_or(block.name);
        block.rank = match (peek(entry, &CHALLENGE), level) {
            (Some(rating), _) => Rank::Challenge(rating),
            (None, Some(level)) => Rank::Level(level),
            (None, None) => block.rank,
        };
        numbers.apply(&mut block);
        let is_known =
            fault.is_none() && !matches!(self.origin, Origin::Plain | Origin::Unknown(_));
        let notes = [
            Some(words::summary(&block, self.origin.is_printed())),
            self.idle_rank(entry),
            boxes::idle(&numbers, &block),
        ];
        if is_known {
            let notes: Vec<_> = notes.into_iter().flatten().collect();
            inputs.add(Item::Note(notes.join(" ")));
        }
        Line {
            group: Group::new(count, block),
            fight: peek(entry, &FIGHT) as u32,
            origin: self.origin.clone(),
            has_numbers: numbers != Numbers::default(),
        }
    }

    /// A sentence on a level or a CR that the block is not built from.
    fn idle_rank(&self, entry: &Entry) -> Option<String> {
        let ranks = [
            (Movable::Level, LEVEL.key, "level"),
            (Movable::Challenge, CHALLENGE.key, "CR"),
        ];
        let (.., rank) = (ranks.into_iter())
            .find(|&(field, key, _)| !self.is_on_face(field) && entry.get(key).is_some())?;
        Some(format!(
            "The {rank} typed here changes only the XP ratings."
        ))
    }

    fn read_field(
        &self,
        inputs: &mut Inputs,
        field: Movable,
        block: &StatBlock,
        numbers: &mut Numbers,
    ) {
        let (level, rating) = match block.rank {
            Rank::Level(level) => (level.to_string(), String::new()),
            Rank::Challenge(rating) => (String::new(), rating.to_string()),
            Rank::Unrated => Default::default(),
        };
        match (field, self.side) {
            (Movable::Id, _) => self.read_id(inputs),
            (Movable::Level, _) => {
                inputs.read_or(&LEVEL, level);
            }
            (Movable::Challenge, Side::Foes) => {
                inputs.read_or(&CHALLENGE, rating);
            }
            (Movable::Fight, Side::Foes) => {
                inputs.read(&FIGHT);
            }
            (Movable::Challenge | Movable::Fight, Side::Party) => {}
            (Movable::Numbers, _) => {
                let plain = (self.origin == Origin::Plain).then_some(self.side);
                *numbers = boxes::read(inputs, block, plain);
            }
        }
        // Emptying the field that makes the card what it is must not turn it into another card.
        if matches!(field, Movable::Level | Movable::Challenge)
            && self.is_on_face(field)
            && let Some(field) = inputs.last_field()
        {
            let own = field.placeholder.take().unwrap_or_default();
            if field.text.is_empty() && field.problem.is_none() {
                field.text = own;
            }
        }
    }

    fn read_id(&self, inputs: &mut Inputs) {
        inputs.read_word(1, &ID);
        let Some(field) = inputs.last_field() else {
            return;
        };
        if let Origin::Unknown(cause) = &self.origin {
            field.problem = Some(format!(
                "Line {} of {}: {cause}.",
                self.index + 1,
                key(self.side)
            ));
        } else if self.is_on_face(Movable::Id) {
            let classes = CLASSES.map(|id| Pick::new(id, words::capitalised(id), ""));
            field.control = Control::Select(
                [Pick::new("", "Baseline", "")]
                    .into_iter()
                    .chain(classes)
                    .collect(),
            );
            (field.label, field.help, field.text) =
                ("Class".into(), String::new(), normal_id(&field.text));
        }
    }

    fn add_text(&self, inputs: &mut Inputs, level: u32, cause: Option<&String>) {
        let Some(text) = self.origin.text(level, self.cast) else {
            return inputs.add(Item::AwaitingReader);
        };
        let help = "Change anything here. Your version travels in the link.";
        inputs.add(Item::Field(Field {
            text: text.into(),
            problem: cause.map(|cause| {
                format!(
                    "The stat block of {} {}: {cause}.",
                    key(self.side),
                    self.index + 1
                )
            }),
            ..Field::command(
                &commands::edit(self.side, self.index),
                "Stat block",
                help,
                Control::Lines,
            )
        }));
    }
}
