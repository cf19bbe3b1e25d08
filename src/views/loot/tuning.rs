//! One rule across values of its parameter, and across rates.

use serde::{Deserialize, Serialize};

use super::curves::{Curve, Grid};
use super::kinds::{self, is_pity};
use super::solving::parameter_name;
use super::study::LootStudy;
use super::values::{chests, number_text, rate_text, rates_differ};
use crate::chart::{Axis, Mark, Series, Style, Xy};
use crate::compute::loot::{Amount, Budget, Fraction, Kind, Parameter, Rule, Settings, to_f64};
use crate::report::{Block, Figure, Unit};

pub const PARAMETER_FIGURE: &str = "parameter";
pub const RATES_FIGURE: &str = "rates";

/// The rates of the comparison, each as 1 in this many.
const RARITIES: [i128; 9] = [1000, 500, 200, 100, 50, 20, 10, 5, 2];

/// How a rule behaves at one rate, in mean gaps.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AtRate {
    rate: f64,
    p99: f64,
    p90: f64,
    sd: f64,
    first_mean: f64,
    is_sampled: bool,
}

/// One rule's gap across values of its parameter.
#[derive(Serialize, Deserialize)]
pub struct Variants {
    grid: Grid,
    /// The label, 99th percentile and curve of each value.
    solved: Vec<(String, f64, Curve)>,
    /// What the rule really pays at each value.
    rates: Vec<f64>,
    is_sampled: bool,
}

impl Variants {
    pub fn of(rule: &Rule, grid: &Grid, seed: u64) -> Self {
        let solve = |(label, rule): (String, Rule)| (label, rule.gap_wait(Budget::QUICK, seed));
        let variants = variants(rule);
        let rates = variants.iter().map(|(_, rule)| rule.real_rate()).collect();
        let gaps: Vec<_> = variants.into_iter().map(solve).collect();
        let is_sampled = gaps.iter().any(|(_, gap)| gap.samples().is_some());
        let grid = grid.fitted(gaps.iter().map(|(_, gap)| gap));
        let solved = gaps
            .into_iter()
            .map(|(label, gap)| (label, gap.quantile(0.99).value(), grid.curve(&gap)));
        Self {
            grid,
            solved: solved.collect(),
            rates,
            is_sampled,
        }
    }
}

/// The rule at some telling values of its parameter, each with its label.
fn variants(rule: &Rule) -> Vec<(String, Rule)> {
    let Some(parameter) = rule
        .kind()
        .parameter()
        .filter(|_| rule.p() > Fraction::ZERO)
    else {
        return Vec::new();
    };
    let (unit, quarters): (Fraction, &[i128]) = match parameter {
        Parameter::C if rule.kind() == Kind::Hybrid => (Fraction::ONE, &[1, 2, 3, 4, 5, 6]),
        Parameter::C => (rule.p(), &[1, 2, 3, 4, 8]),
        Parameter::K => (rule.p().recip(), &[1, 2, 4, 10, 20]),
        Parameter::N => (rule.p().recip(), &[1, 2, 4, 8]),
        Parameter::Cap => (rule.p().recip(), &[2, 4, 6, 8, 12]),
        Parameter::Start => (
            Fraction::from_integer(rule.resolved().cap.unwrap_or(1).into()),
            &[1, 2, 3, 4],
        ),
    };
    let mut values: Vec<Fraction> = quarters
        .iter()
        .map(|&quarters| unit * quarters / 4)
        .collect();
    if parameter != Parameter::C {
        values = values.iter().map(Fraction::ceil).collect();
        values.dedup();
    }
    let labelled = |value| {
        Some((
            format!("{} = {}", parameter_name(parameter), number_text(value)),
            rule.with_parameter(value)?,
        ))
    };
    values.into_iter().filter_map(labelled).collect()
}

/// Settings that were given stay fixed, and those left to their defaults follow the rate. So does
/// a step that would take the rate's place.
pub fn across_rates(rule: &Rule, seed: u64) -> Vec<AtRate> {
    let step = rule.settings().step.filter(|_| rule.follows_its_rate());
    let settings = Settings {
        step,
        ..rule.settings()
    };
    let at_rate = |rarity| {
        let rule = Rule::new(rule.kind(), Fraction::new(1, rarity), settings).ok()?;
        let first = rule.first_wait(Budget::QUICK, seed);
        let gap = rule.gap_wait(Budget::QUICK, seed);
        let relative = |chests: Amount| chests.value() / rule.mean_gap();
        Some(AtRate {
            rate: to_f64(rule.p()),
            p99: relative(gap.quantile(0.99)),
            p90: relative(gap.quantile(0.9)),
            sd: relative(gap.sd()),
            first_mean: relative(first.mean()),
            is_sampled: first.samples().or(gap.samples()).is_some(),
        })
    };
    RARITIES.into_iter().filter_map(at_rate).collect()
}

pub fn blocks(study: &LootStudy) -> Vec<Block> {
    let rule = study.setup.tuned();
    let by_parameter = match rule.kind().parameter() {
        Some(parameter) => by_parameter(study, rule, parameter).map(Block::from),
        None => Some(Block::Text(format!(
            "{} has no setting to tune but its rate.",
            kinds::name(rule.kind())
        ))),
    };
    by_parameter
        .into_iter()
        .chain(by_rate(study).map(Block::from))
        .collect()
}

fn by_parameter(study: &LootStudy, rule: &Rule, parameter: Parameter) -> Option<Figure> {
    let Variants {
        grid,
        solved,
        rates,
        is_sampled,
    } = study.found.variants.as_ref()?;
    let ((tightest, low, _), (loosest, high, _)) = (solved.first()?, solved.last()?);
    let mut sentence = format!(
        "At {}, 99 gaps in 100 end within {} with {tightest}, and within {} with {loosest}.",
        rate_text(rule.p()),
        chests(*low),
        Unit::Whole.show(*high),
    );
    if let [tight, .., loose] = rates[..]
        && rates_differ(tight, loose)
    {
        let [tight, loose] = [tight, loose].map(|rate| Unit::Rate.show(rate));
        sentence += &format!(" The real rate moves too, from {tight} to {loose}.");
    }
    if *is_sampled {
        sentence += " Some of these curves are simulated.";
    }
    let reach = grid.reach(solved.iter().map(|(.., curve)| curve));
    let curves = solved
        .iter()
        .enumerate()
        .map(|(index, (label, _, curve))| (label.clone(), Style::nth(index), curve));
    let title = format!(
        "{}: the gap as {} changes",
        kinds::name(rule.kind()),
        parameter_name(parameter)
    );
    Some(Figure::new(
        PARAMETER_FIGURE,
        title,
        sentence,
        grid.plot(reach, curves),
    ))
}

fn by_rate(study: &LootStudy) -> Option<Figure> {
    let (rates, rule) = (&study.found.rates, study.setup.tuned());
    let (rarest, commonest) = (rates.first()?, rates.last()?);
    let mut sentence = format!(
        "99 gaps in 100 end within {} times the mean gap at a rate of {}, and {} times at {}.",
        Unit::Number.show(commonest.p99),
        Unit::Rate.show(commonest.rate),
        Unit::Number.show(rarest.p99),
        Unit::Rate.show(rarest.rate),
    );
    if rates.iter().any(|at| at.is_sampled) {
        sentence += " Some of these points are simulated.";
    }
    let line = |index, name, figure: fn(&AtRate) -> f64| {
        Series::new(
            name,
            Mark::Dotted,
            Style::nth(index),
            rates.iter().map(|at| (at.rate, figure(at))),
        )
    };
    let series = vec![
        line(0, "99 gaps in 100", |at| at.p99),
        line(1, "9 gaps in 10", |at| at.p90),
        line(2, "Mean first wait", |at| at.first_mean),
        line(3, "Spread of gaps (sd)", |at| at.sd),
    ];
    let plot = Xy::new(
        Axis::new(
            if is_pity(rule.kind()) {
                "Base rate"
            } else {
                "Drop rate"
            },
            Unit::Rate,
        )
        .log(),
        Axis::new("Times the mean gap", Unit::Number),
        series,
    );
    let rate = match rule.follows_its_rate() {
        true => to_f64(rule.p()),
        false => rule.real_rate(),
    };
    let plot = if (rates[0].rate..=commonest.rate).contains(&rate) {
        plot.marked_at(rate)
    } else {
        plot
    };
    Some(Figure::new(
        RATES_FIGURE,
        format!("{} across drop rates", kinds::name(rule.kind())),
        sentence,
        plot,
    ))
}
