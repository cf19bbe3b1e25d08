//! What makes it dangerous: its rating without each ability, and with each statistic one step better.

use super::Context;
use super::agenda::{Agenda, SurveyId};
use super::section::{Findings, Opener, Section};
use super::workload::Workload;
use crate::compute::ehd::special::written;
use crate::compute::ehd::variation::{Change, shift, variations};
use crate::compute::estimate::Estimate;
use crate::form::{Inputs, Item, Param, Switch};
use crate::report::{Cell, Figure, Quantity, Table, Unit};
use crate::views::old_school::subject::Subject;

const TITLE: &str = "What makes it dangerous?";
const DANGER: Param<Switch> = Param {
    key: "danger",
    label: TITLE,
    help: "",
    kind: Switch,
    default: false,
};

const ID: &str = "danger";

pub(super) const OPENER: Opener = Opener {
    title: TITLE,
    keys: &[DANGER.key],
    is_contest: false,
    figures: &[ID],
    examples: &[(TITLE, "danger=1")],
    party: |_| None,
    with_party: |link, _| link,
    read,
};

struct Danger {
    unchanged: SurveyId,
    varied: Vec<(Change, SurveyId)>,
}

fn read(inputs: &mut Inputs, context: &Context, agenda: &mut Agenda) -> Option<Box<dyn Section>> {
    inputs.add(Item::Note(
        "Rates the monster again with one thing changed at a time.".into(),
    ));
    inputs.read_hidden(&DANGER).then(|| {
        let unchanged = agenda.rate(&context.subject, context.rules);
        let varied = variations(&context.subject.monster)
            .into_iter()
            .map(|(change, monster)| {
                let subject = Subject::new(monster, context.subject.home.clone());
                (change, agenda.rate(&subject, context.rules))
            });
        Box::new(Danger {
            unchanged,
            varied: varied.collect(),
        }) as _
    })
}

/// A change, the rating after it, and how far that has moved unless either is infinite.
type Effect = (Change, Estimate, Option<Estimate>);

impl Section for Danger {
    fn findings(&self, work: &Workload, _: &Context) -> Option<Findings> {
        let before = work.rating(self.unchanged)?.smooth_ehd();
        let effect = |&(change, survey): &(Change, SurveyId)| {
            let after = work.rating(survey)?.smooth_ehd();
            Some((change, after, shift(before, after)))
        };
        let mut effects: Vec<Effect> = self.varied.iter().filter_map(effect).collect();
        effects.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let answer = verdict(before.value, &effects);
        let rows = effects.iter().map(|&(change, after, moved)| {
            let is_clear = moved.is_none_or(|moved| moved.low > 0.0 || moved.high < 0.0);
            let share = after.value / before.value - 1.0;
            let words = match moved {
                _ if !is_clear => "Too small to tell".into(),
                Some(_) => format!(
                    "{}{}",
                    if share > 0.0 { "+" } else { "" },
                    Unit::Share.show(share)
                ),
                None => String::new(),
            };
            let moved = moved.map_or(Quantity::exact(f64::NAN, Unit::Number), |moved| {
                Quantity::estimate(moved, Unit::Fixed(2))
            });
            vec![
                change.to_string().into(),
                Cell::Number(Quantity::estimate(after, Unit::Number)),
                Cell::Number(moved.named(result_name(change))),
                words.into(),
            ]
        });
        let ratings = self
            .varied
            .iter()
            .filter_map(|&(_, survey)| work.rating(survey));
        let table = Table::new(
            ["Change", "Smooth EHD", "Difference", "In proportion"],
            rows,
        );
        let blocks = vec![Figure::new(ID, TITLE, &answer, table).wide().into()];
        Some(Findings {
            fights: ratings.map(|rating| rating.fights).sum(),
            answer,
            headline: Vec::new(),
            blocks,
        })
    }
}

fn result_name(change: Change) -> String {
    match change {
        Change::Without(special, _) => format!("shift_{}", special.name().to_lowercase()),
        Change::BetterArmour => "shift_ac".into(),
        Change::ExtraHitDie => "shift_hd".into(),
        Change::ExtraDamage => "shift_dam".into(),
    }
}

/// `effects` rise by their rating.
fn verdict(before: f64, effects: &[Effect]) -> String {
    let show = |ehd| Unit::Number.show(ehd);
    // A lead that the fights cannot tell from none is not passed off as one.
    let rival = |leader: Estimate, runner_up: Option<&Effect>| {
        let is_close = |effect: &&Effect| {
            shift(leader, effect.1).is_some_and(|gap| gap.low <= 0.0 && gap.high >= 0.0)
        };
        let close = runner_up.filter(is_close);
        close.map_or(String::new(), |(change, ..)| {
            format!(" “{change}” is too close to tell apart.")
        })
    };
    match (effects.first(), effects.last()) {
        (Some(&(Change::Without(special, number), after, moved)), _)
            if after.value < before && moved.is_none_or(|moved| moved.high < 0.0) =>
        {
            format!(
                "{} matters most: without it, the smooth EHD falls from {} to {}.{}",
                written(special, number),
                show(before),
                show(after.value),
                rival(after, effects.get(1))
            )
        }
        (_, Some((change, after, Some(moved)))) if moved.low > 0.0 => {
            format!(
                "{change} would add most, taking the smooth EHD from {} to {}.{}",
                show(before),
                show(after.value),
                rival(*after, effects.iter().nth_back(1))
            )
        }
        _ => "No single change makes a clear difference to its rating.".into(),
    }
}
