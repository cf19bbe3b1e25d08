//! How many of the monster to set against a party.

use super::Context;
use super::agenda::{Agenda, SurveyId};
use super::section::{Findings, Opener, Roster, Section};
use super::workload::Workload;
use crate::chart::{Axis, Mark, Series, Style, Xy};
use crate::compute::ehd::planning::{Balanced, MatchingLevel};
use crate::compute::ehd::{Crossing, LEVELS, Reach};
use crate::form::{Inputs, Param, Whole};
use crate::report::{Block, Cell, Figure, Quantity, Table, Unit};
use crate::views::old_school::party::{self, Party};

const CHART: &str = "how-many";
const TABLE: &str = "plan";

const LEVEL: Param<Whole> = Param {
    key: "party_level",
    label: "Party level",
    help: "",
    kind: Whole::new(1, LEVELS as i64).sliding_to(LEVELS as i64),
    default: 3,
};

pub(super) const OPENER: Opener = Opener {
    title: "How many to use",
    keys: &[party::SIZE.key, party::RISK.key, LEVEL.key],
    is_contest: false,
    figures: &[CHART, TABLE],
    examples: &[("How many to use", "party=4")],
    party: |link| {
        let [size, level] = [party::SIZE, LEVEL].map(|param| param.peek(link.get(param.key)));
        Some(Roster { size, level })
    },
    with_party: |link, roster| {
        link.with(party::SIZE.key, roster.size)
            .with(LEVEL.key, roster.level)
    },
    read,
};

struct Plan {
    party: Party,
    /// The one that the sentence is about.
    level: usize,
    /// For an even fight, and for the risk.
    surveys: [SurveyId; 2],
}

fn read(inputs: &mut Inputs, context: &Context, agenda: &mut Agenda) -> Option<Box<dyn Section>> {
    let (party, level) = Party::read(inputs, &LEVEL);
    let (subject, rules) = (&context.subject, context.rules);
    if context.shows(&[TABLE]) {
        agenda.planned = Some((agenda.rate(subject, rules), party.size));
    }
    let surveys = party
        .questions()
        .map(|question| agenda.ask(subject, rules, question));
    Some(Box::new(Plan {
        party,
        level: level as usize,
        surveys,
    }))
}

impl Section for Plan {
    fn findings(&self, work: &Workload, _: &Context) -> Option<Findings> {
        let (even, safe) = (
            work.crossings(self.surveys[0])?,
            work.crossings(self.surveys[1])?,
        );
        let asked = [&even[self.level - 1], &safe[self.level - 1]];
        let answer = self.sentence(asked);
        let [even_count, safe_count] = party::counts(asked);
        let counts: Vec<_> = even
            .iter()
            .zip(&safe)
            .map(|(even, safe)| party::counts([even, safe]))
            .collect();
        let matching = match work.matching {
            Some(MatchingLevel::At(level)) => level.into(),
            Some(MatchingLevel::Below) => 0.0,
            Some(MatchingLevel::Above) => f64::INFINITY,
            None => f64::NAN,
        };
        let headline = vec![
            even_count.labelled("For an even fight"),
            safe_count.labelled("Within the risk"),
            Quantity::exact(matching, Unit::Whole)
                .named("matching_level")
                .labelled("Level to match as many"),
        ];
        let chart = Figure::new(CHART, OPENER.title, &answer, self.chart(&counts));
        let table = self.table(&counts, &work.balanced);
        Some(Findings {
            fights: even
                .iter()
                .chain(&safe)
                .map(|crossing| crossing.fights)
                .sum(),
            answer,
            headline,
            blocks: vec![
                chart.wide().into(),
                Block::Folded(
                    "Every level, beside the rule of thumb".into(),
                    vec![table.into()],
                ),
            ],
        })
    }
}

impl Plan {
    fn sentence(&self, [even, safe]: [&Crossing; 2]) -> String {
        let party = format!("a party of {} at level {}", self.party.size, self.level);
        let risk = self.party.risk_text();
        let number =
            |crossing: &Crossing, count: &Quantity| match (crossing.reach, count.interval_text()) {
                (Reach::Above, _) => format!("{} or more", count.text()),
                (_, Some(_)) => format!("about {}", count.text()),
                (_, None) => count.text(),
            };
        let [even_count, safe_count] = &party::counts([even, safe]);
        let safely = match safe.whole.ours {
            0 => format!("even 1 is over a {risk} of a wipe"),
            _ => format!("a {risk} of a wipe allows {}", number(safe, safe_count)),
        };
        match even.reach {
            Reach::Below if safe.whole.ours == 0 => {
                format!("Even 1 of them usually beats {party}.")
            }
            _ => format!(
                "For {party}, an even fight is {} of them, and {safely}.",
                number(even, even_count)
            ),
        }
    }

    fn chart(&self, counts: &[[Quantity; 2]]) -> Xy {
        let series = |name: &str, index: usize| {
            let counts = counts.iter().map(|counts| counts[index].value);
            let points = (1..=LEVELS).map(f64::from).zip(counts);
            Series::new(name, Mark::Dotted, Style::nth(index), points)
        };
        let lines = vec![
            series("Even fight", 0),
            series(&format!("For a {}", self.party.risk_text()), 1),
        ];
        Xy::new(
            Axis::new("Party level", Unit::Whole),
            Axis::new("Monsters", Unit::Whole),
            lines,
        )
    }

    fn table(&self, counts: &[[Quantity; 2]], balanced: &[Option<Balanced>]) -> Figure {
        let row = |level: u32| {
            let at = level as usize - 1;
            let [even, safe] = counts[at].clone();
            let mut cells = vec![
                Cell::exact(level.into(), Unit::Whole),
                Cell::Number(even.named(format!("even_{level}"))),
                Cell::Number(safe.named(format!("safe_{level}"))),
            ];
            cells.extend(balanced_cells(balanced.get(at).copied().flatten(), level));
            cells
        };
        let columns = [
            "Level",
            "Even",
            &self.party.risk_text(),
            "By EHD",
            "Party wins",
            "Rounds",
        ];
        let title = format!("Encounters for a party of {}", self.party.size);
        let sentence = "The last three columns try the rule of thumb: as many monsters as bring their total EHD nearest the party’s total levels.";
        Figure::new(
            TABLE,
            title,
            sentence,
            Table::new(columns, (1..=LEVELS).map(row)),
        )
        .wide()
    }
}

fn balanced_cells(balanced: Option<Balanced>, level: u32) -> [Cell; 3] {
    let Some(Balanced { matchup, tally }) = balanced else {
        return std::array::from_fn(|_| Cell::exact(f64::NAN, Unit::Number));
    };
    let estimate = |estimate, unit, name| match tally.is_telling() {
        true => Cell::Number(Quantity::estimate(estimate, unit).named(format!("{name}_{level}"))),
        false => Cell::exact(f64::NAN, unit),
    };
    let count = Quantity::exact(matchup.monsters.into(), Unit::Whole);
    [
        Cell::Number(count.named(format!("balanced_count_{level}"))),
        estimate(tally.party_win(), Unit::Chance, "balanced_win"),
        estimate(tally.rounds(), Unit::Fixed(1), "balanced_rounds"),
    ]
}
