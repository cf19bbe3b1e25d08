//! The fields that pick or describe monsters: the one being rated, and those on cards.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Context, commands};
use crate::compute::ehd::monster::Monster;
use crate::compute::ehd::special::{Special, written};
use crate::form::number::quoted;
use crate::form::{
    Action, Button, Control, Field, GroupStyle, Inputs, Item, Kind, Param, Pick, Target,
};
use crate::import::old_school::Column::{
    self, ArmourClass, AscendingArmourClass, Attacks, Damage, HitDice, Name,
};
use crate::import::old_school::{Bestiary, Bundled, write_cell};
use crate::link::Entry;
use crate::views::old_school::shelf::{self, Original};
use crate::views::old_school::stat_fields::{self, DETAILS, Draft, key};
use crate::views::old_school::subject::{Home, Subject, summary};

/// The monster shown by a link with no keys for one.
const EXAMPLE: &str = "ogre";
/// On a card: the monster being rated, and one that the card's own pairs describe.
pub const THIS: &str = "this";
pub const CUSTOM: &str = "custom";

#[derive(Debug, Clone, Copy)]
pub enum Named {
    Bundled(Bundled, &'static Monster),
    This,
    Custom,
}

/// A monster's id.
#[derive(Debug, Clone, Copy)]
pub struct Id;

impl Kind for Id {
    type Value = Named;

    fn parse(&self, text: &str) -> Result<Named, String> {
        match text.trim().to_lowercase().as_str() {
            THIS => Ok(Named::This),
            CUSTOM => Ok(Named::Custom),
            id => Bundled::find(id)
                .map(|(list, monster)| Named::Bundled(list, monster))
                .ok_or_else(|| {
                    let hint = Bundled::find(&format!("ose-{id}"))
                        .map_or("ids look like ogre or ose-troll".into(), |_| {
                            format!("try ose-{id}")
                        });
                    format!("no monster has the id {}; {hint}", quoted(text))
                }),
        }
    }

    fn show(&self, named: &Named) -> String {
        match named {
            Named::Bundled(list, monster) => list.id(monster),
            Named::This => THIS.into(),
            Named::Custom => CUSTOM.into(),
        }
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

pub const MONSTER: Param<Id> = Param {
    key: "monster",
    label: "Monster",
    help: "",
    kind: Id,
    default: Named::Custom,
};

/// What one of the user's monsters is known by in its list, wherever its row moves.
pub fn fingerprint(monster: &Monster) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(monster);
    format!("{hash:x}")
}

/// Every monster that can be picked. One of the user's is `<fingerprint>/<title of its list>`.
pub fn catalogue(stored: &[(String, String)]) -> Vec<Pick> {
    let mut picks = Vec::new();
    for Original { title, text, .. } in shelf::lists(stored) {
        let entries = Bestiary::read(text)
            .map(|list| list.entries)
            .unwrap_or_default();
        picks.extend(entries.iter().map(|entry| {
            Pick::new(
                format!("{}/{title}", fingerprint(&entry.monster)),
                &entry.listed_name,
                format!("{} · {title}", summary(&entry.monster)),
            )
        }));
    }
    let bundled = Bundled::ALL.into_iter().flat_map(|list| {
        let source = Home::Bundled(list).label();
        (list.list().monsters()).map(move |monster| {
            Pick::new(
                list.id(monster),
                &monster.name,
                format!("{} · {source}", summary(monster)),
            )
        })
    });
    bundled.chain(picks).collect()
}

/// A searchable list whose choice goes to `command`.
pub fn add_picker(inputs: &mut Inputs, context: &Context, command: &str, label: &str) {
    inputs.add(Item::Field(Field::command(
        command,
        label,
        "",
        Control::Search(context.catalogue.clone()),
    )));
}

pub fn read_subject(inputs: &mut Inputs, custom_home: &Home, catalogue: &[Pick]) -> Subject {
    let link = inputs.link();
    let is_typed = stat_fields::keys().any(|key| link.get(key).is_some());
    let example = Id.parse(EXAMPLE).ok().filter(|_| !is_typed);
    let named = inputs.read(&Param {
        default: example.unwrap_or(Named::Custom),
        ..MONSTER
    });
    let only_bundled = shelf::lists(inputs.stored()).next().is_none();
    if let Some(field) = inputs.last_field() {
        field.control = Control::Search(catalogue.into());
        // Setting the key alone would lay the old monster's edits over the new one.
        if is_typed || !only_bundled {
            field.target = Target::Command(commands::PICK.into());
        }
        if matches!(named, Named::Custom) && field.problem.is_none() {
            field.text.clear();
        }
        if matches!(named, Named::This) {
            field.problem = Some(format!(
                "Monster (monster): “{THIS}” only has a meaning in a list of monsters."
            ));
        }
    }
    let (base, home) = match named {
        Named::Bundled(list, monster) => (monster.clone(), Home::Bundled(list)),
        Named::This | Named::Custom => (stat_fields::blank(), custom_home.clone()),
    };
    let ascending = link.get(key(AscendingArmourClass)).is_some();
    let mut draft = Draft::over(&base);
    draft.read(
        inputs,
        &[
            Name,
            if ascending {
                AscendingArmourClass
            } else {
                ArmourClass
            },
            HitDice,
            Attacks,
            Damage,
        ],
    );
    let (label, from, to) = match ascending {
        true => ("Use descending AC", AscendingArmourClass, ArmourClass),
        false => ("Use ascending AC", ArmourClass, AscendingArmourClass),
    };
    // A stat key without an id would describe a new monster.
    let identified = match named {
        Named::Bundled(..) => link.with(MONSTER.key, Id.show(&named)),
        Named::This | Named::Custom => link,
    };
    let other_way = identified
        .without(key(from))
        .with(key(to), write_cell(&draft.monster(), to));
    inputs.add(Item::Buttons(
        String::new(),
        vec![Button::new(label, Action::Go(other_way))],
    ));
    draft.read(inputs, &[Column::Special]);
    add_abilities(inputs, &draft.monster());
    inputs.group("More of the stat block", GroupStyle::Folded, |inputs| {
        draft.read(inputs, &DETAILS)
    });
    draft.into_subject(home)
}

fn add_abilities(inputs: &mut Inputs, monster: &Monster) {
    let mut lacking: Vec<_> = Special::ALL
        .iter()
        .copied()
        .filter(|&special| !monster.specials.has(special))
        .collect();
    lacking.sort_by_key(|special| special.name());
    let pick = |special: Special| {
        // Few names have spells of their own, so a level is the more useful start.
        let number = if special == Special::Spells {
            5
        } else {
            special.usual_parameter()
        };
        let list = format!("{}, {}", monster.specials, written(special, number));
        Pick::new(
            list.trim_start_matches(", "),
            special.name(),
            special.explanation(number),
        )
    };
    let picks = lacking.into_iter().map(pick).collect();
    inputs.add(Item::Field(Field::command(
        commands::SET_ABILITIES,
        "Add an ability",
        "",
        Control::Search(picks),
    )));
}

/// The monster of a card, whose id is its word at `position` and whose pairs change its stat block.
pub fn read_card(
    inputs: &mut Inputs,
    entry: &Entry,
    position: usize,
    context: &Context,
) -> Subject {
    let is_typed = stat_fields::keys().any(|key| entry.get(key).is_some());
    let id = Param {
        label: "Monster id",
        default: if is_typed { Named::Custom } else { Named::This },
        ..MONSTER
    };
    inputs.group("Stat block", GroupStyle::Folded, |inputs| {
        let (monster, home) = match inputs.read_word(position, &id) {
            Named::Bundled(list, monster) => (monster.clone(), Home::Bundled(list)),
            Named::This => (
                context.subject.monster.clone(),
                context.subject.home.clone(),
            ),
            Named::Custom => (stat_fields::blank(), context.custom_home.clone()),
        };
        let armour = entry
            .get(key(AscendingArmourClass))
            .map_or(ArmourClass, |_| AscendingArmourClass);
        let mut draft = Draft::over(&monster);
        draft.read(
            inputs,
            &[Name, armour, HitDice, Attacks, Damage, Column::Special],
        );
        draft.read(inputs, &DETAILS);
        draft.into_subject(home)
    })
}
