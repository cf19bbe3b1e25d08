//! The key that says which fights of a day a short rest follows.

use super::roster;
use crate::compute::fight::{MAX_FIGHTS_A_DAY, Side};
use crate::form::{Control, Inputs, Item, Kind, List, Optional, Param, Whole};
use crate::link::Link;

const RESTS: Param<Optional<Rests>> = Param {
    key: "rests",
    label: "Short rests after fights",
    help: "The numbers of the fights that a short rest follows, such as 1,3, or “none”.",
    kind: Optional(Rests, "every fight"),
    default: None,
};

/// The fights that a short rest follows.
struct Rests;

impl Rests {
    const NUMBERS: List<Whole> = List {
        of: roster::FIGHT.kind,
        least: 1,
        most: MAX_FIGHTS_A_DAY,
    };
}

impl Kind for Rests {
    type Value = Vec<i64>;

    fn parse(&self, text: &str) -> Result<Vec<i64>, String> {
        if text.trim().eq_ignore_ascii_case("none") {
            Ok(Vec::new())
        } else {
            Self::NUMBERS.parse(text)
        }
    }

    fn show(&self, fights: &Vec<i64>) -> String {
        if fights.is_empty() {
            "none".into()
        } else {
            Self::NUMBERS.show(fights)
        }
    }

    fn control(&self) -> Control {
        Control::Line
    }
}

/// `fights` are the numbers of the day's fights, in order.
pub fn read(inputs: &mut Inputs, fights: &[u32]) -> Option<Vec<i64>> {
    // The numbers mean little while a line's own is wrong.
    let is_sound = !inputs.has_problems();
    let rests = inputs.read(&RESTS)?;
    let (first, last) = (i64::from(*fights.first()?), i64::from(*fights.last()?));
    match rests
        .iter()
        .filter(|rest| !(first..last).contains(rest))
        .max()
    {
        Some(&late) if late > last && is_sound => inputs.blame(
            RESTS.key,
            format!(
                "{} ({}): there is no fight {late}; the last is fight {last}.",
                RESTS.label, RESTS.key
            ),
        ),
        Some(_) => inputs.add(Item::Note(
            "A rest before the first fight or after the last fight changes nothing.".into(),
        )),
        None => {}
    }
    Some(rests)
}

/// If a fight has lost its last foe, moves the later ones up. Each rest stays before the fight
/// that it came before.
pub fn close_up(link: Link, fight: i64) -> Link {
    let key = roster::key(Side::Foes);
    let mut foes = link.entries(key);
    if foes.iter().any(|foe| roster::fight_of(foe) == fight) {
        return link;
    }
    for foe in foes.iter_mut().filter(|foe| roster::fight_of(foe) > fight) {
        roster::set_fight(foe, roster::fight_of(foe) - 1);
    }
    let link = link.with_entries(key, &foes);
    let Some(rests) = RESTS.peek(link.get(RESTS.key)) else {
        return link;
    };
    let last = foes.iter().map(roster::fight_of).max().unwrap_or(1);
    if last == 1 && !rests.is_empty() {
        return link.without(RESTS.key);
    }
    let moved = |rest: i64| {
        rests
            .iter()
            .any(|&old| old - i64::from(old >= fight) == rest)
    };
    let rests = (1..last).filter(|&rest| moved(rest)).collect();
    link.with(RESTS.key, Rests.show(&rests))
}
