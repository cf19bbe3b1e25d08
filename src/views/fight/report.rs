//! The page, from top to bottom.

use super::embed::BY_COUNT;
use super::probe::Variant;
use super::setup::Setup;
use super::study::Fights;
use super::{books, curves, day, figures, logs, method, questions, round, solver, words};
use crate::compute::estimate::Estimate;
use crate::compute::fight::{Group, Tally, Targeting};
use crate::report::format::{how_often, simulated};
use crate::report::{Block, Quantity, Report, Stat, Unit};

/// A longer table of characters is folded away.
const MOST_CHARACTERS_SHOWN: f64 = 8.0;
/// Something seen fewer times than this is counted, since a rate would pose as known.
const FEWEST_FOR_A_RATE: u64 = 10;

fn stat(name: &str, label: &str, estimate: Estimate, unit: Unit) -> Stat {
    Quantity::estimate(estimate, unit)
        .named(name)
        .labelled(label)
}

/// `None` until the first trials are in.
pub fn report(study: &Fights) -> Option<Report> {
    let setup = &study.setup;
    let (party, stages) = (setup.party(), setup.stages());
    let tallies = &study.probe(Variant::AsGiven)?.tallies;
    let other = study
        .probe(Variant::OtherTargeting)
        .and_then(|probe| probe.tallies.last());
    let end = tallies.last()?;
    let mut every_fight = Tally::default();
    tallies.iter().for_each(|tally| every_fight.merge(tally));
    let assumptions = method::assumptions(setup);

    let gaps = study.gaps();
    let (mut blocks, mut folds) = (gaps.caveats(), Vec::new());
    blocks.extend(round::futility(&study.round));
    blocks.extend(study.review.iter().cloned());
    if every_fight.stalemates > 0 {
        let label = "Neither side can finish the fight";
        let stalemate = stat("stalemate", label, every_fight.stalemate(), Unit::Chance);
        blocks.push(Block::Stats(vec![stalemate]));
    }
    blocks.push(questions::fields());
    blocks.extend(solver::by_count(study));
    if setup.is_day() {
        blocks.extend(day::charts(setup, tallies, other));
        folds.push(day::fold(setup, &stages, tallies));
    }
    blocks.push(figures::felt(end, other, setup.rules.foes_target).into());
    let characters = figures::characters(&party, end);
    let headcount = words::headcount(&party);
    let are_alike = party.len() == 1 && headcount > 1.0;
    if are_alike || headcount > MOST_CHARACTERS_SHOWN {
        let title = "Who drops, and who dies".into();
        folds.push(Block::Folded(title, vec![characters.into()]));
    } else {
        blocks.push(characters.into());
    }
    blocks.extend(curves::by_level(study));
    blocks.push(Block::Text(assumptions.clone()));
    blocks.push(books::fold(&party, &stages, &setup.fight_numbers));
    blocks.extend(folds);
    blocks.push(length_and_wounds(&party, end, &every_fight));
    blocks.extend(round::fold(&study.round, setup));
    blocks.extend(study.stories.iter().map(|each| logs::fold(each, setup)));
    blocks.push(method::fold(gaps));

    let (one, many) = setup.trial();
    let question = words::question(&party, &stages);
    // "Nobody died" would reassure about a fight that lacks its danger.
    let is_hollow = gaps.warning().is_some() && end.wipes == 0;
    let mut report = Report {
        answer: match is_hollow {
            true => String::new(),
            false => {
                answer(end, every_fight.stalemate().value, setup)
                    + &overturned(end, other, setup).unwrap_or_default()
            }
        },
        asked: setup.asked.solve.map(|_| BY_COUNT.into()),
        basis: simulated(end.fights, one, many),
        assumptions: format!("{question}. {assumptions}"),
        question,
        headline: headline(end, other, setup.rules.foes_target),
        blocks,
        warning: None,
    };
    gaps.warn(&mut report);
    Some(report)
}

fn headline(end: &Tally, other: Option<&Tally>, rule: Targeting) -> Vec<Stat> {
    let chance = |name, label, estimate| stat(name, label, estimate, Unit::Chance);
    let label = match rule {
        Targeting::Random => "If foes pick the weakest",
        Targeting::Weakest => "If foes pick at random",
    };
    let mut stats = vec![chance("wipe", "Party wiped out", end.wipe())];
    stats.extend(other.map(|other| chance("wipe_other_targeting", label, other.wipe())));
    stats.push(chance("any_death", "Someone dies", end.any_death()));
    stats.push(chance("any_down", "Someone drops", end.any_down()));
    stats
}

fn length_and_wounds(party: &[Group], end: &Tally, every_fight: &Tally) -> Block {
    let rounds = every_fight.rounds();
    let mut blocks = vec![
        Block::Stats(vec![
            stat("rounds_mean", "Rounds a fight", rounds, Unit::Fixed(1)),
            stat("damage_mean", "Hit points lost", end.damage(), Unit::Share),
        ]),
        figures::length(every_fight).wide().into(),
    ];
    blocks.extend((party.len() > 1).then(|| figures::wounds(party, end)));
    Block::Folded("Length and hit points lost".into(), blocks)
}

/// How often something happens that was seen in `count` of a tally's trials.
fn often(count: u64, tally: &Tally, setup: &Setup) -> String {
    let (one, many) = setup.trial();
    match count {
        _ if count == tally.fights => format!("every {one} simulated"),
        ..FEWEST_FOR_A_RATE => {
            format!(
                "{count} of the {} {many} simulated",
                Unit::Whole.show(tally.fights as f64)
            )
        }
        _ => how_often(tally.chance(count).value, one, many),
    }
}

/// A second sentence, where only the other targeting rule takes a wipe past the risk.
fn overturned(end: &Tally, other: Option<&Tally>, setup: &Setup) -> Option<String> {
    let other = other.filter(|other| other.wipe().low > setup.risk)?;
    let rule = words::target(setup.rules.foes_target.other());
    (end.wipe().value <= setup.risk).then(|| {
        format!(
            " If foes attack {rule}, the party is wiped out in {}.",
            often(other.wipes, other, setup)
        )
    })
}

fn answer(end: &Tally, stalemate: f64, setup: &Setup) -> String {
    let (one, _) = setup.trial();
    let often = |count| often(count, end, setup);
    match (end.wipes, end.with_a_death) {
        _ if stalemate > 0.5 => "Neither side can finish the other: this is a stalemate.".into(),
        (0, 0) => format!("Nobody died in any {one} simulated."),
        (0, deaths) => format!(
            "The party was never wiped out, but someone dies in {}.",
            often(deaths)
        ),
        (wipes, deaths) if often(wipes) == often(deaths) => {
            format!("The party is wiped out in {}.", often(wipes))
        }
        (wipes, deaths) => format!(
            "The party is wiped out in {}, and someone dies in {}.",
            often(wipes),
            often(deaths)
        ),
    }
}
