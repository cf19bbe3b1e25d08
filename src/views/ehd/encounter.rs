//! Several kinds of monster against a party of mixed levels, or against other monsters.

use super::Context;
use super::agenda::{Agenda, ContestId, SurveyId};
use super::fights::wins;
use super::matchup::LEVEL;
use super::monsters::{add_picker, read_card};
use super::section::{Findings, Opener, Roster, Section};
use super::workload::Workload;
use crate::compute::ehd::encounter::{EncounterError, MAX_SIDE};
use crate::compute::ehd::{Encounter, Group, Member, Setting};
use crate::form::{Action, Button, Choice, Inputs, Item, Kind, Param, Whole};
use crate::link::{Entry, Link};
use crate::report::format::figures;
use crate::report::{Block, Cell, Figure, Quantity, Table, Unit};
use crate::views::old_school::subject::Subject;

const PC: &str = "pc";
pub const ALLY: &str = "ally";
pub const FOE: &str = "foe";
const MOST_LINES: usize = 12;
const USUAL_PARTY: &str = "4,level:3";

const ID: &str = "encounter";

pub(super) const OPENER: Opener = Opener {
    title: "Mixed encounter",
    keys: &[PC, ALLY, FOE],
    is_contest: true,
    figures: &[ID],
    examples: &[
        (
            "Mixed encounter",
            "pc=3,fighter,level:4&pc=1,wizard,level:5&foe=1,this&foe=3,wolf",
        ),
        ("Monster against monster", "ally=1,ose-troll&foe=1,this"),
    ],
    party,
    with_party: |link, Roster { size, level }| {
        link.with_entries(PC, &[Entry::parse(&format!("{size},level:{level}"))])
    },
    read,
};

/// The characters' number and mean level.
fn party(link: &Link) -> Option<Roster> {
    let mut lines = link.entries(PC);
    if lines.is_empty() {
        lines.extend(default_party(link).iter().copied().map(Entry::parse));
    }
    let (mut size, mut levels) = (0, 0);
    for line in lines {
        let count = COUNT.peek(line.words.first());
        size += count;
        levels += count * LEVEL.peek(line.get(LEVEL.key));
    }
    (size > 0).then(|| Roster {
        size,
        level: (levels + size / 2) / size,
    })
}

fn default_party(link: &Link) -> &'static [&'static str] {
    match link.get(ALLY) {
        Some(_) => &[],
        None => &[USUAL_PARTY],
    }
}

/// Reads a card's count, and adds it to its side's.
fn read_count(inputs: &mut Inputs, side: &mut u32) -> u32 {
    let count = inputs.read_word(0, &COUNT) as u32;
    let had_room = *side <= MAX_SIDE;
    *side += count;
    if let Some(field) = inputs.last_field().filter(|_| had_room && *side > MAX_SIDE) {
        field.problem = Some(format!(
            "{} ({}): {}.",
            COUNT.label,
            COUNT.key,
            EncounterError::SideSize
        ));
    }
    count
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Class {
    Any,
    Fighter,
    Wizard,
}

const COUNT: Param<Whole> = Param {
    key: "count",
    label: "How many",
    help: "",
    kind: Whole::new(1, MAX_SIDE as i64),
    default: 1,
};
const CLASS: Param<Choice<Class>> = Param {
    key: "class",
    label: "Class",
    help: "",
    kind: Choice(&[
        ("character", "By the share of wizards", Class::Any),
        ("fighter", "Fighter", Class::Fighter),
        ("wizard", "Wizard", Class::Wizard),
    ]),
    default: Class::Any,
};

/// Some like members of one side.
struct Line {
    count: u32,
    who: Who,
}

enum Who {
    Characters(Class, u32),
    Monsters(Subject, SurveyId),
}

struct Mixed {
    /// The party and its allies, then the foes.
    sides: [Vec<Line>; 2],
    contest: ContestId,
}

fn read(inputs: &mut Inputs, context: &Context, agenda: &mut Agenda) -> Option<Box<dyn Section>> {
    let defaults = default_party(&inputs.link());
    let [mut ours, mut theirs] = [0; 2];
    let mut party = inputs.list(PC, defaults, MOST_LINES, |inputs, _| {
        let (count, class) = (read_count(inputs, &mut ours), inputs.read_word(1, &CLASS));
        let level = inputs.read(&Param {
            kind: Whole {
                slider: None,
                ..LEVEL.kind
            },
            ..LEVEL
        }) as u32;
        (
            "Characters".into(),
            Line {
                count,
                who: Who::Characters(class, level),
            },
        )
    });
    let mut monsters = |inputs: &mut Inputs, key, defaults: &[&str], side: &str, size: &mut u32| {
        inputs.list(key, defaults, MOST_LINES, |inputs, entry| {
            let count = read_count(inputs, size);
            let subject = read_card(inputs, entry, 1, context);
            let rating = agenda.rate(&subject, context.rules);
            (
                format!("{side}: {}", subject.label()),
                Line {
                    count,
                    who: Who::Monsters(subject, rating),
                },
            )
        })
    };
    // A list with a default keeps its last card, as a side of allies alone must.
    let allies: &[&str] = if party.is_empty() { &["1,this"] } else { &[] };
    party.extend(monsters(inputs, ALLY, allies, "Ally", &mut ours));
    let foes = monsters(inputs, FOE, &["1,this"], "Foe", &mut theirs);
    let more = inputs
        .link()
        .edit_entries(PC, |entries| entries.push(Entry::parse("1,level:1")));
    let has_room = |inputs: &Inputs, key| inputs.link().entries(key).len() < MOST_LINES;
    for (key, label) in [(FOE, "Add a foe"), (ALLY, "Add an ally")] {
        if has_room(inputs, key) {
            add_picker(inputs, context, key, label);
        }
    }
    if has_room(inputs, PC) {
        let button = Button::new("Add characters", Action::Go(more));
        inputs.add(Item::Buttons(String::new(), vec![button]));
    }

    let sides = [party, foes];
    let [party, foes] = sides
        .each_ref()
        .map(|side| side.iter().map(Line::group).collect::<Vec<_>>());
    // Whatever would make this fail has a message at its field already.
    let encounter = Encounter::new(&party, &foes, &setting(&sides, context)).ok()?;
    Some(Box::new(Mixed {
        contest: agenda.stage(encounter),
        sides,
    }))
}

/// An encounter has one setting, so the list of its first summoner answers every summons first.
fn setting<'a>(sides: &'a [Vec<Line>; 2], context: &'a Context) -> Setting<'a> {
    let subjects = sides.iter().flatten().filter_map(Line::subject);
    let mut settings = subjects
        .filter(|subject| subject.monster.specials.summons_any())
        .map(|subject| subject.setting(context.rules));
    let mut setting = settings.next().unwrap_or(Setting::new(context.rules));
    setting
        .reserve
        .extend(settings.flat_map(|other| other.list.into_iter().chain(other.reserve)));
    setting
}

impl Line {
    fn subject(&self) -> Option<&Subject> {
        match &self.who {
            Who::Monsters(subject, _) => Some(subject),
            Who::Characters(..) => None,
        }
    }

    fn group(&self) -> Group<'_> {
        let member = match self.who {
            Who::Characters(Class::Any, level) => Member::Character(level),
            Who::Characters(Class::Fighter, level) => Member::Fighter(level),
            Who::Characters(Class::Wizard, level) => Member::Wizard(level),
            Who::Monsters(ref subject, _) => Member::Monster(&subject.monster),
        };
        Group {
            count: self.count,
            member,
        }
    }

    fn name(&self) -> String {
        match &self.who {
            Who::Characters(class, level) => format!("Level {level} {}", CLASS.kind.show(class)),
            Who::Monsters(subject, _) => subject.label(),
        }
    }

    /// One member's level, or its EHD once that is known.
    fn worth(&self, work: &Workload) -> f64 {
        match self.who {
            Who::Characters(_, level) => level.into(),
            Who::Monsters(_, survey) => work.rating(survey).map_or(f64::NAN, |rating| rating.ehd()),
        }
    }
}

impl Section for Mixed {
    fn findings(&self, work: &Workload, context: &Context) -> Option<Findings> {
        let contest = work.contest(self.contest)?;
        let total = |line: &Line| f64::from(line.count) * line.worth(work);
        let [party_total, foe_total]: [f64; 2] = self
            .sides
            .each_ref()
            .map(|side| side.iter().map(total).sum());
        let is_duel = self.sides[0].iter().all(|line| line.subject().is_some());
        let (ours, measure) = if is_duel {
            ("allies", "EHD")
        } else {
            ("party", "levels")
        };
        let win = contest.tally.monster_win();
        let mut answer = format!("The foes win {}", wins(&contest.tally));
        if (party_total + foe_total).is_finite() {
            answer += &format!(
                ", with {} EHD against {} {measure}",
                figures(foe_total, 3),
                figures(party_total, 3)
            );
        }
        answer.push('.');
        let rows = self
            .sides
            .iter()
            .zip([if is_duel { "Allies" } else { "Party" }, "Foes"])
            .flat_map(|(side, name)| {
                side.iter().map(move |line| {
                    let number = |value| Cell::exact(value, Unit::Number);
                    vec![
                        line.name().into(),
                        name.into(),
                        number(line.count.into()),
                        number(line.worth(work)),
                        number(total(line)),
                    ]
                })
            });
        let table = Table::new(["Who", "Side", "How many", "Level or EHD", "In all"], rows);
        let subjects = self.sides.iter().flatten().filter_map(Line::subject);
        let mut blocks = context.notes_on_others(subjects);
        blocks.push(
            Figure::new(ID, "The two sides", &answer, table)
                .wide()
                .into(),
        );
        blocks.push(Block::Stats(vec![
            Quantity::estimate(contest.tally.any_loss(), Unit::Chance)
                .named("encounter_any_loss")
                .labelled(format!("At least one of the {ours} falls")),
            Quantity::estimate(contest.tally.rounds(), Unit::Number)
                .named("encounter_rounds")
                .labelled("Rounds, on average"),
        ]));
        blocks.extend(contest.blocks([&format!("the {ours}"), "the foes"]));
        let headline = vec![
            Quantity::estimate(win, Unit::Chance)
                .named("foes_win")
                .labelled("Foes win"),
            Quantity::exact(foe_total, Unit::Number)
                .named("foes_ehd")
                .labelled("Foes’ summed EHD"),
            Quantity::exact(party_total, Unit::Number)
                .named("party_levels")
                .labelled(if is_duel {
                    "Allies’ summed EHD"
                } else {
                    "Party’s summed levels"
                }),
        ];
        Some(Findings {
            fights: contest.tally.fights,
            answer,
            headline,
            blocks,
        })
    }
}
