//! A link's party as a saved entry, and back.

use super::collection::{Collection, Saved};
use crate::compute::fight::Side;
use crate::form::number::{parse_whole, quoted};
use crate::form::{Control, Kind, Optional, Param, Text};
use crate::jobs::Effects;
use crate::link::{Entry, Link};
use crate::views::fight::creature::Creature;
use crate::views::fight::reader::{Halt, Loaded};
use crate::views::fight::roster::{self, LEVEL, PAIRS};
use crate::views::fight::{commands, custom, ids, words};

const UNNAMED: &str = "My party";

pub const NAME: Param<Optional<Name>> = Param {
    key: "party",
    label: "The party’s name",
    help: "",
    kind: Optional(Name, UNNAMED),
    default: None,
};

/// Any text but a line of characters: `party=4,level:5` is a likely slip for `pc`, and as a name
/// it would quietly leave the default party in place.
pub struct Name;

impl Kind for Name {
    type Value = String;

    fn parse(&self, text: &str) -> Result<String, String> {
        let name = Text { longest: 80 }.parse(text)?;
        let line = Entry::parse(&name);
        let has_class = matches!(&line.words[..], [count, id, ..]
            if parse_whole(count).is_ok() && ids::is_known(id));
        if has_class || PAIRS.iter().any(|pair| line.get(pair).is_some()) {
            return Err(format!(
                "{} is a line of characters, and the key for those is pc",
                quoted(text)
            ));
        }
        Ok(name)
    }

    fn show(&self, name: &String) -> String {
        name.clone()
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

pub fn name(link: &Link) -> String {
    let name = NAME.peek(link.get(NAME.key));
    (name.filter(|name| !name.is_empty())).unwrap_or_else(|| UNNAMED.into())
}

/// The link's party, with its own `creatures` numbered afresh.
pub fn of(link: &Link, creatures: &[Creature]) -> Collection {
    let mut party = Collection::new(name(link), Vec::new());
    let mut lines = link.entries(roster::key(Side::Party));
    custom::carry(&mut lines, creatures, &mut party.blocks);
    party.lines = lines.iter().map(Entry::to_string).collect();
    party
}

/// "Bo, Wizard 5, 2 × Character 3".
pub fn members(party: &Saved) -> String {
    const MOST_NAMED: usize = 8;
    let member = |line: &String| {
        let line = Entry::parse(line);
        let own = custom::index(&line).and_then(|index| party.index.get(index));
        let name = match (line.get("name"), own, line.words.get(1)) {
            (Some(name), ..) => name.to_owned(),
            (_, Some((name, _)), _) => name.clone(),
            (.., Some(id)) => words::capitalised(id),
            _ => "Character".into(),
        };
        let count = line.words.first().filter(|count| *count != "1");
        let count = count.map_or(String::new(), |count| format!("{count} × "));
        let member = format!("{count}{name} {}", line.get(LEVEL.key).unwrap_or_default());
        member.trim_end().to_owned()
    };
    let mut members: Vec<_> = party.lines.iter().take(MOST_NAMED).map(member).collect();
    members.extend((party.lines.len() > MOST_NAMED).then(|| "…".into()));
    members.join(", ")
}

/// A line that names a missing block would come to mean one of the link's.
pub fn check_blocks(name: &str, lines: &[Entry], blocks: &[Creature]) -> Result<(), String> {
    match lines.iter().filter_map(custom::index).max() {
        Some(last) if last >= blocks.len() => {
            Err(format!("“{name}” lacks one of its stat blocks."))
        }
        _ => Ok(()),
    }
}

/// Puts a saved party in place of the link's own.
pub fn load(link: Link, party: Collection, reader: Loaded) -> Result<Effects, Halt> {
    let lines: Vec<_> = party.lines.iter().map(|line| Entry::parse(line)).collect();
    let blocks = custom::typed(party.blocks, reader)?;
    check_blocks(&party.name, &lines, &blocks)?;
    let link = link.with(NAME.key, &party.name);
    let link = custom::bring(link, Side::Party, (lines, &blocks), |old, new| *old = new)?;
    Ok(commands::told(
        link,
        [Some(format!("Loaded “{}”.", party.name))],
    ))
}
