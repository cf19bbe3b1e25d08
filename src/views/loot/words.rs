//! The sentences about the rules as a whole.

use super::Setup;
use super::kinds::{is_pity, name};
use super::rules::Listed;
use super::study::Studied;
use super::values::{chests, rate_text, rates_differ};
use crate::compute::loot::{Kind, to_f64};
use crate::report::{Block, Unit};

/// The rule's name as it reads after "with".
fn with(listed: &Listed) -> String {
    let article = if matches!(
        listed.rule.kind(),
        Kind::Deck | Kind::DeckReplace | Kind::Hybrid | Kind::Prd
    ) {
        "a "
    } else {
        ""
    };
    format!(
        "{article}{}{}",
        listed.label[..1].to_lowercase(),
        &listed.label[1..]
    )
}

pub fn answer(compared: &[Studied]) -> String {
    let (lead, gap) = (compared[0].0, compared[0].1.gap.summary);
    let (mean, p99) = (gap.mean.value(), gap.p99.value());
    let is_alike = |other: &Studied| !rates_differ(other.0.rule.real_rate(), lead.rule.real_rate());
    let opening = match (mean, compared.iter().all(is_alike)) {
        (f64::INFINITY, true) => return "At a rate of 0%, the item never drops.".into(),
        (1.0, true) => return "Every chest drops the item.".into(),
        (f64::INFINITY, false) => format!("With {}, the item never drops", with(lead)),
        _ => format!(
            "With {}, a drop comes every {} on average",
            with(lead),
            chests(mean)
        ),
    };
    let drought = p99
        .is_finite()
        .then(|| format!(", and 99 times in 100 within {}", Unit::Whole.show(p99)));
    let others = compared[1..].iter().map(|other| {
        let gap = other.1.gap.summary;
        let within = Unit::Whole.show(gap.p99.value());
        let wait = match gap.mean.value() {
            f64::INFINITY => "never".into(),
            mean if !gap.p99.value().is_finite() => format!("every {}", chests(mean)),
            _ if is_alike(other) && drought.is_some() => format!("within {within}"),
            mean => format!(
                "every {}, and 99 times in 100 within {within}",
                chests(mean)
            ),
        };
        format!("; with {}, {wait}", with(other.0))
    });
    let others: String = others.collect();
    format!("{opening}{}{others}.", drought.unwrap_or_default())
}

/// What the page is about, by the rate that is really paid wherever that is another.
pub fn title(setup: &Setup) -> String {
    let [Listed { rule, .. }] = &setup.rules[..] else {
        let rate = setup
            .uses_rate()
            .then(|| format!(" at a drop rate of {}", rate_text(setup.p)));
        return format!("{} rules{}", setup.rules.len(), rate.unwrap_or_default());
    };
    let (name, rate, real) = (
        name(rule.kind()),
        rate_text(rule.p()),
        Unit::Rate.show(rule.real_rate()),
    );
    match rule.kind() {
        _ if !rule.follows_its_rate() => format!("{name}, paying {real}"),
        kind if is_pity(kind) => format!("{name} at a base rate of {rate}, paying {real}"),
        _ => format!("{name} at a drop rate of {rate}"),
    }
}

/// A warning for each rule whose step overrules its rate.
pub fn overruled(setup: &Setup) -> impl Iterator<Item = Block> {
    let overruled = setup.rules.iter().filter(|Listed { rule, .. }| {
        !rule.follows_its_rate() && rates_differ(rule.real_rate(), to_f64(rule.p()))
    });
    let is_idle = !setup.uses_rate() && setup.p != super::RATE.default;
    let idle = is_idle.then(|| {
        Block::Caveat(format!(
            "Every rule here has a rate of its own, so the drop rate of {} has no effect on them.",
            rate_text(setup.p)
        ))
    });
    let stepped = overruled.map(|Listed { rule, label }| {
        let (real, rate) = (Unit::Rate.show(rule.real_rate()), rate_text(rule.p()));
        Block::Caveat(format!(
            "{label} pays {real}, not {rate}: a step takes the place of the drop rate. Leave the step empty to pay {rate}."
        ))
    });
    idle.into_iter().chain(stepped)
}

pub fn basis(studied: &[Studied]) -> String {
    let samples = |(_, findings): &Studied| {
        [&findings.first, &findings.gap]
            .into_iter()
            .filter_map(|digest| digest.samples)
            .min()
    };
    let is_sampled = |(_, findings): &Studied| {
        findings
            .answer
            .iter()
            .flat_map(|answer| &answer.cells)
            .any(|cell| {
                cell.quantity()
                    .is_some_and(|number| number.interval.is_some())
            })
    };
    match studied.iter().filter_map(samples).min() {
        Some(fewest) => format!(
            "Simulated where an interval is shown, from at least {} waits; otherwise exact",
            Unit::Whole.show(fewest as f64)
        ),
        None if studied.iter().any(is_sampled) => {
            "Simulated where an interval is shown; otherwise exact".into()
        }
        None => "Exact".into(),
    }
}

/// One sentence for each rule that has something to say.
pub fn sentences(compared: &[Studied], clause: impl Fn(Studied) -> Option<String>) -> String {
    let sentence = |&studied: &Studied| Some(format!("{}: {}.", studied.0.label, clause(studied)?));
    compared
        .iter()
        .filter_map(sentence)
        .collect::<Vec<_>>()
        .join(" ")
}
