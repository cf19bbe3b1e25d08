//! The view's study, and the report that it makes of its workload.

use super::agenda::SurveyId;
use super::overlays::Overlay;
use super::section::Section;
use super::workload::{Batch, Outcome, Workload};
use super::{Context, figures, map, overlays, stat_block};
use crate::compute::ehd::Rating;
use crate::jobs::Study;
use crate::report::format::simulated;
use crate::report::{Block, Quantity, Report, Unit};
use crate::views::old_school::subject::full_summary;
use crate::views::old_school::{method, rules};

/// The overlays whose ratings join the headline.
const MOST_HEADLINED: usize = 2;

pub(super) struct Inquiry {
    pub context: Context,
    pub work: Workload,
    /// The monster's own, unless an embed has no use for it.
    pub rating: Option<SurveyId>,
    pub overlays: Vec<Overlay>,
    pub sections: Vec<Box<dyn Section>>,
    /// The figure of the first question that is open.
    pub asked: Option<&'static str>,
}

impl Study for Inquiry {
    type Batch = Batch;
    type Outcome = Outcome;

    fn next_wave(&mut self) -> Vec<Batch> {
        self.work.next_wave()
    }

    fn run(&self, batch: &Batch) -> Outcome {
        self.work.run(batch)
    }

    fn absorb(&mut self, _: Batch, outcome: Outcome) {
        self.work.absorb(outcome);
    }

    fn progress(&self) -> f64 {
        self.work.progress()
    }

    fn report(&self) -> Report {
        let Context { subject, rules, .. } = &self.context;
        let name = &subject.monster.name;
        let mut report = Report {
            question: format!("{name}: Equivalent Hit Dice"),
            answer: format!("Rating {name}…"),
            assumptions: format!(
                "{name}: {}. {}",
                full_summary(&subject.monster),
                rules::describe(rules)
            ),
            blocks: subject.notes(*rules),
            asked: self.asked.map(String::from),
            ..Report::default()
        };
        let compared = self.overlays.iter().map(|overlay| &overlay.subject);
        report.blocks.extend(self.context.notes_on_others(compared));
        let findings: Vec<_> = self
            .sections
            .iter()
            .filter_map(|section| section.findings(&self.work, &self.context))
            .collect();
        let rating = self.rating.and_then(|id| self.work.rating(id));
        let first = findings
            .first()
            .map(|found| (found.answer.clone(), found.fights));
        let verdict = rating
            .as_ref()
            .map(|rating| (figures::verdict(name, rating), rating.fights));
        if let Some((answer, fights)) = first.or(verdict) {
            report.answer = answer;
            report.basis = simulated(fights, "fight", "fights");
        }
        for found in findings {
            report.headline.extend(found.headline);
            report.blocks.extend(found.blocks);
        }
        if let Some(rating) = rating {
            if report.headline.is_empty() {
                report.headline = figures::headline(&rating);
            } else {
                report.headline.push(smooth(&rating).labelled("Smooth EHD"));
                report
                    .blocks
                    .push(Block::Heading(figures::verdict(name, &rating)));
                report.blocks.push(Block::Stats(figures::headline(&rating)));
            }
            report.headline.extend(
                self.overlaid()
                    .take(MOST_HEADLINED)
                    .map(|(name, rating)| smooth(&rating).labelled(format!("Smooth EHD: {name}"))),
            );
            report.blocks.extend(self.rating_blocks(&rating));
        }
        report.blocks.push(method());
        report
    }
}

fn smooth(rating: &Rating) -> Quantity {
    Quantity::estimate(rating.smooth_ehd(), Unit::Number)
}

impl Inquiry {
    /// The overlays that have a rating so far, by name.
    fn overlaid(&self) -> impl Iterator<Item = (&str, Rating)> {
        (self.overlays.iter())
            .filter_map(|it| Some((it.name.as_str(), self.work.rating(it.survey)?)))
    }

    fn rating_blocks(&self, rating: &Rating) -> Vec<Block> {
        let Context { subject, rules, .. } = &self.context;
        let (label, character) = (subject.label(), rules::character(rules));
        let overlaid: Vec<_> = self.overlaid().collect();
        let others: Vec<_> = overlaid
            .iter()
            .map(|(name, rating)| (*name, rating))
            .collect();
        let mut blocks = figures::ceiling_notes(rating, rules.ceiling, character);
        blocks.extend(figures::curves((&label, rating), others.clone(), character));
        if !others.is_empty() {
            blocks.push(overlays::comparison(
                [(label.as_str(), rating)].into_iter().chain(others),
            ));
        }
        if !self.work.map_ratios.is_empty() {
            blocks.push(map::figure(&self.work, character).into());
        }
        blocks.extend(stat_block::abilities(&subject.monster, rules));
        blocks.push(figures::by_level(rating, character));
        blocks.push(stat_block::printable(&subject.monster, rating));
        blocks
    }
}
