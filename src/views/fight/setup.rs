//! The form from top to bottom, read into what is to be simulated.

use super::embed::Seen;
use super::questions::{self, Asked, RISK};
use super::roster::{self, Cast, Line, Sides};
use super::{offers, own, rests, tactics, words};
use crate::compute::fight::{Group, Rest, Rules, Side, Stage, check_fight};
use crate::form::{GroupStyle, Inputs, Optional, Param, Whole};
use crate::jobs::keys::{self, read_seed};
use crate::link::Link;

const FIGHTS: Param<Optional<Whole>> = keys::fights(10_000_000);

/// All that a link asks for.
pub struct Setup {
    pub link: Link,
    pub seen: Seen,
    pub party: Vec<Line>,
    pub foes: Vec<Line>,
    /// The number of each fight, in order. They need not be consecutive.
    pub fight_numbers: Vec<u32>,
    pub rules: Rules,
    rests: Option<Vec<i64>>,
    pub asked: Asked,
    pub risk: f64,
    pub fights: Option<u64>,
    pub seed: u64,
    /// If the link asks how its stat blocks were read.
    pub review: Option<own::Review>,
}

pub fn read(inputs: &mut Inputs, cast: &Cast) -> Option<Setup> {
    let seen = Seen::of(&inputs.link());
    let party = inputs.group("The party", GroupStyle::Open, |inputs| {
        let lines = roster::read(inputs, Side::Party, cast);
        offers::characters(inputs, &lines);
        lines
    });
    let edition = tactics::edition(&inputs.link());
    // An embed has no searches.
    let monsters = match seen.is_page() {
        true => offers::monster_picks(edition),
        false => Vec::new(),
    };
    let foes = inputs.group("The foes", GroupStyle::Open, |inputs| {
        let lines = roster::read(inputs, Side::Foes, cast);
        offers::foes(inputs, monsters.clone());
        lines
    });
    let mut fight_numbers: Vec<u32> = foes.iter().map(|line| line.fight).collect();
    fight_numbers.sort_unstable();
    fight_numbers.dedup();
    let sides = Sides { party, foes };
    let shelf = own::Shelf::read(inputs.stored());
    own::offer_saved(inputs, &shelf);
    let rests = inputs.group("A day of several fights", GroupStyle::Folded, |inputs| {
        offers::later_fight(inputs, monsters);
        rests::read(inputs, &fight_numbers)
    });
    let review = own::read(inputs, &shelf, &sides, cast);
    let link = inputs.link();
    let (rules, folded_risk) = inputs.group("Edition and tactics", GroupStyle::Folded, |inputs| {
        let rules = tactics::read(inputs, &sides);
        let risk = (!questions::is_solving(&link)).then(|| inputs.read(&RISK));
        (rules, risk)
    });
    let (asked, risk) = questions::read(inputs, &sides.foes);
    let (fights, seed) = inputs.group("Simulation", GroupStyle::Folded, |inputs| {
        let fights = inputs.read(&FIGHTS).map(|fights| fights as u64);
        (fights, read_seed(inputs))
    });
    let Sides { party, foes } = sides;
    let setup = Setup {
        link,
        seen,
        party,
        foes,
        fight_numbers,
        rules,
        rests,
        asked,
        risk: risk.or(folded_risk)?,
        fights,
        seed,
        review,
    };
    // A bad value has given way to its default, so the size of the fight is not the one meant.
    if inputs.has_problems() {
        return None;
    }
    if let Some(message) = setup.refusal() {
        inputs.complain(message);
        return None;
    }
    Some(setup)
}

impl Setup {
    fn refusal(&self) -> Option<String> {
        let party = self.party();
        let mut stages = self.fight_numbers.iter().zip(self.stages());
        stages.find_map(|(number, stage)| {
            let cause = check_fight(&party, &stage.foes).err()?.to_string();
            Some(match self.is_day() {
                true => format!("Fight {number}: {cause}."),
                false => format!("{}.", words::capitalised(&cause)),
            })
        })
    }

    pub fn party(&self) -> Vec<Group> {
        self.party.iter().map(|line| line.group.clone()).collect()
    }

    pub fn is_day(&self) -> bool {
        self.fight_numbers.len() > 1
    }

    pub fn stages(&self) -> Vec<Stage> {
        self.stages_of(&self.foes)
    }

    /// The same day with these lines in place of its own foes.
    pub fn stages_of(&self, foes: &[Line]) -> Vec<Stage> {
        let stage = |(index, &number): (usize, &u32)| Stage {
            foes: foes
                .iter()
                .filter(|line| line.fight == number)
                .map(|line| line.group.clone())
                .collect(),
            then: self.rest_after(index),
        };
        self.fight_numbers.iter().enumerate().map(stage).collect()
    }

    /// A rest after a fight that has no foes still comes before the next one.
    fn rest_after(&self, index: usize) -> Rest {
        let next = self.fight_numbers.get(index + 1).unwrap_or(&u32::MAX);
        let between = i64::from(self.fight_numbers[index])..i64::from(*next);
        match &self.rests {
            Some(rests) if !rests.iter().any(|rest| between.contains(rest)) => Rest::None,
            _ => Rest::Short,
        }
    }

    /// What one trial is called, and several.
    pub fn trial(&self) -> (&'static str, &'static str) {
        if self.is_day() {
            ("day", "days")
        } else {
            ("fight", "fights")
        }
    }
}
