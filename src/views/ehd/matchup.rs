//! So many characters of one level against so many of the monster.

use super::Context;
use super::agenda::{Agenda, ContestId};
use super::fights::wins;
use super::section::{Findings, Opener, Roster, Section};
use super::workload::Workload;
use crate::compute::ehd::encounter::{CHARACTER_LEVELS, MAX_SIDE};
use crate::compute::ehd::{Encounter, Group, Matchup};
use crate::form::{Inputs, Param, Whole};
use crate::report::format::counted;
use crate::report::{Block, Cell, Figure, Quantity, Table, Unit};
use crate::views::old_school::rules::character;

pub const LEVEL: Param<Whole> = Param {
    key: "level",
    label: "Level",
    help: "",
    kind: Whole::new(1, *CHARACTER_LEVELS.end() as i64).sliding_to(12),
    default: 1,
};
const COUNT: Whole = Whole::new(1, MAX_SIDE as i64).sliding_to(20);
const FIGHTERS: Param<Whole> = Param {
    key: "fighters",
    label: "Fighters",
    help: "",
    kind: COUNT,
    default: 1,
};
const MONSTERS: Param<Whole> = Param {
    key: "monsters",
    label: "Monsters",
    help: "",
    kind: COUNT,
    default: 1,
};

const ID: &str = "matchup";

pub(super) const OPENER: Opener = Opener {
    title: "One matchup",
    keys: &[LEVEL.key, FIGHTERS.key, MONSTERS.key],
    is_contest: true,
    figures: &[ID],
    examples: &[("One matchup", "level=3&fighters=4&monsters=2")],
    party: |link| {
        let [size, level] = [FIGHTERS, LEVEL].map(|param| param.peek(link.get(param.key)));
        Some(Roster { size, level })
    },
    with_party: |link, party| {
        link.with(LEVEL.key, party.level)
            .with(FIGHTERS.key, party.size)
    },
    read,
};

struct Single {
    matchup: Matchup,
    contest: ContestId,
}

fn read(inputs: &mut Inputs, context: &Context, agenda: &mut Agenda) -> Option<Box<dyn Section>> {
    let [level, characters, monsters] =
        [LEVEL, FIGHTERS, MONSTERS].map(|param| inputs.read(&param) as u32);
    let (party, foes) = (
        Group::characters(characters, level),
        Group::monsters(monsters, &context.subject.monster),
    );
    let encounter =
        Encounter::new(&[party], &[foes], &context.subject.setting(context.rules)).ok()?;
    Some(Box::new(Single {
        matchup: Matchup {
            level,
            characters,
            monsters,
        },
        contest: agenda.stage(encounter),
    }))
}

impl Section for Single {
    fn findings(&self, work: &Workload, context: &Context) -> Option<Findings> {
        let contest = work.contest(self.contest)?;
        let (
            tally,
            Matchup {
                level,
                characters,
                monsters,
            },
        ) = (contest.tally, self.matchup);
        let character = character(&context.rules);
        let party = counted(characters.into(), character, &format!("{character}s"));
        let win = tally.monster_win();
        let name = &context.subject.monster.name;
        let winners = if monsters == 1 {
            format!("{name} wins")
        } else {
            format!("{monsters} × {name} win")
        };
        let answer = format!(
            "Against {party} of level {level}, {winners} {}.",
            wins(&tally)
        );
        let rows = [
            ("Monsters win", Quantity::estimate(win, Unit::Chance)),
            (
                "The party loses at least one member",
                Quantity::estimate(tally.any_loss(), Unit::Chance).named("any_loss"),
            ),
            (
                "Rounds, on average",
                Quantity::estimate(tally.rounds(), Unit::Number).named("rounds_mean"),
            ),
        ];
        let table = Table::new(
            ["Outcome", "Estimate"],
            rows.map(|(label, quantity)| vec![label.into(), Cell::Number(quantity)]),
        );
        let mut blocks: Vec<Block> =
            vec![Figure::new(ID, "One matchup", &answer, table).wide().into()];
        blocks.extend(contest.blocks(["the party", "the monsters"]));
        let headline = vec![
            Quantity::estimate(win, Unit::Chance)
                .named("monster_win")
                .labelled("Monsters win"),
            Quantity::estimate(tally.any_loss(), Unit::Chance).labelled("Someone falls"),
            Quantity::estimate(tally.rounds(), Unit::Number).labelled("Rounds"),
        ];
        Some(Findings {
            fights: tally.fights,
            answer,
            headline,
            blocks,
        })
    }
}
