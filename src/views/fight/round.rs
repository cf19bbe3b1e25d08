//! Each side's exact damage in a round of the last fight, and the race that it implies.

use serde::{Deserialize, Serialize};

use super::embed::{FOE_ROUND, PARTY_ROUND};
use super::gaps::Gaps;
use super::histogram::Histogram;
use super::setup::Setup;
use super::words;
use crate::chart::Style;
use crate::compute::distribution::Distribution;
use crate::compute::fight::{Encounter, Group, side_damage};
use crate::compute::race;
use crate::compute::random::Random;
use crate::form::{Action, Button};
use crate::jobs::Study;
use crate::link::Link;
use crate::report::format::counted;
use crate::report::{Block, Figure, Quantity, Report, Unit};

/// Apart from the path of every batch of fights, and of the logs.
const PACE_PATH: [u64; 1] = [u64::MAX - 1];

/// The party's and the foes'. `None` if a side could deal too much to work out.
pub type Round = Option<[RoundDamage; 2]>;

/// What is shown of one side's exact damage in a round.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RoundDamage {
    mean: f64,
    deviation: f64,
    /// The mean with limited uses counted, for the race.
    pace: f64,
    histogram: Histogram,
}

impl RoundDamage {
    fn new(damage: &Distribution) -> Self {
        Self {
            mean: damage.mean(),
            pace: damage.mean(),
            deviation: damage.variance().sqrt(),
            histogram: Histogram::new(damage),
        }
    }

    fn figure(&self, id: &str, whose: &str, style: Style) -> Block {
        let [mean, deviation] = [self.mean, self.deviation].map(|value| Unit::Number.show(value));
        let sentence = format!(
            "Exactly {mean} on average, with a standard deviation of {deviation}. Only at-will actions count, aimed at random."
        );
        let plot = self.histogram.plot("Damage", "Rounds", style);
        Figure::new(id, format!("The {whose} damage in a round"), sentence, plot).into()
    }
}

fn sides(setup: &Setup) -> Option<[Vec<Group>; 2]> {
    Some([setup.party(), setup.stages().pop()?.foes])
}

/// `sample` fights measure the pace of sides with limited uses. With none, only the figures hold.
pub fn work_out(setup: &Setup, sample: u64) -> Round {
    let [party, foes] = sides(setup)?;
    let [ours, theirs] = [side_damage(&party, &foes)?, side_damage(&foes, &party)?];
    let mut round = [ours, theirs].map(|damage| RoundDamage::new(&damage));
    // The exact round leaves out limited uses, without which a dragon or a wizard looks feeble.
    let has_uses = |group: &Group| !group.block.resources.is_empty();
    if sample > 0 && party.iter().chain(&foes).any(has_uses) {
        let encounter = Encounter::new(&party, &foes, &setup.rules).ok()?;
        [round[0].pace, round[1].pace] =
            encounter.pace(sample, &mut Random::new(setup.seed, &PACE_PATH));
    }
    Some(round)
}

fn blocks([ours, theirs]: &[RoundDamage; 2]) -> Vec<Block> {
    let mean = |damage: &RoundDamage, name: &str, label: &str| {
        Quantity::exact(damage.mean, Unit::Number)
            .named(name)
            .labelled(label)
    };
    vec![
        Block::Stats(vec![
            mean(ours, "pc_round_damage", "Party’s mean"),
            mean(theirs, "foe_round_damage", "Foes’ mean"),
        ]),
        ours.figure(PARTY_ROUND, "party’s", Style::PARTY),
        theirs.figure(FOE_ROUND, "foes’", Style::FOES),
    ]
}

/// The reason for a hopeless fight, which the odds alone would not give.
pub fn futility(round: &Round) -> Option<Block> {
    let text = "What the party can do at will does no damage to these foes: see their immunities, under Edit. A baseline character’s or a class’s weapons count as magical only from level 5.";
    let [ours, _] = round.as_ref()?;
    (ours.mean == 0.0).then(|| Block::Caveat(text.into()))
}

pub fn fold(round: &Round, setup: &Setup) -> Option<Block> {
    let (round, [party, foes]) = (round.as_ref()?, sides(setup)?);
    let mut blocks = blocks(round);
    let race = as_a_race([(&round[0], &party), (&round[1], &foes)]);
    blocks.extend(race.map(|button| Block::Buttons(vec![button])));
    let title = match setup.is_day() {
        true => "Damage in a round of the last fight",
        false => "Damage in a round",
    };
    Some(Block::Folded(title.into(), blocks))
}

/// Opens the race model on this fight, if that can hold it.
fn as_a_race(sides: [(&RoundDamage, &[Group]); 2]) -> Option<Button> {
    let total = |side: &[Group], each: fn(&Group) -> i32| {
        side.iter()
            .map(|group| f64::from(group.count) * f64::from(each(group)))
            .sum::<f64>()
    };
    let [pcs, npcs] = sides.map(|(_, side)| total(side, |_| 1));
    let [party_health, foe_health] =
        sides.map(|(_, side)| total(side, |group| group.block.hit_points));
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    // The race counts turns, and a round of n turns swings by the root of n less than one does.
    let [party_cv, foe_cv] = sides.map(|(damage, side)| {
        rounded(damage.deviation / damage.mean.max(f64::MIN_POSITIVE) * total(side, |_| 1).sqrt())
    });
    let rounds = foe_health / sides[0].0.pace;
    let (difficulty, rounds) = (
        rounded(rounds * sides[1].0.pace / party_health),
        rounded(rounds),
    );
    let fits = (race::MIN_ROUNDS..=race::MAX_ROUNDS).contains(&rounds)
        && difficulty <= race::MAX_DIFFICULTY
        && party_cv.max(foe_cv) <= race::MAX_CV
        && pcs <= race::MAX_PARTY.into()
        && npcs <= race::MAX_FOES.into();
    fits.then(|| {
        let link = format!("#odds?diff={difficulty}&rounds={rounds}&pcs={pcs}&npcs={npcs}&slot=rolled&pc_cv={party_cv}&npc_cv={foe_cv}");
        let label = format!("Open in Odds: difficulty {} over {}", Unit::Fixed(2).show(difficulty), counted((10.0 * rounds).round() / 10.0, "round", "rounds"));
        Button::new(label, Action::Go(Link::parse(&link)))
    })
}

/// An embed of a round's damage, which needs no fights.
pub struct Alone {
    setup: Setup,
    round: Option<Round>,
}

impl Alone {
    pub fn new(setup: Setup) -> Self {
        Self { setup, round: None }
    }
}

impl Study for Alone {
    type Batch = ();
    type Outcome = Round;

    fn next_wave(&mut self) -> Vec<()> {
        Vec::from_iter(self.round.is_none().then_some(()))
    }

    fn run(&self, (): &()) -> Round {
        work_out(&self.setup, 0)
    }

    fn absorb(&mut self, (): (), round: Round) {
        self.round = Some(round);
    }

    fn progress(&self) -> f64 {
        f64::from(self.round.is_some())
    }

    fn report(&self) -> Report {
        let question = words::question(&self.setup.party(), &self.setup.stages());
        let too_large = "A round’s damage is too large to work out. Use fewer creatures.";
        let mut report = Report {
            basis: "Exact".into(),
            assumptions: format!("{question}."),
            question,
            blocks: match &self.round {
                Some(Some(round)) => blocks(round),
                _ => vec![Block::Caveat(too_large.into())],
            },
            ..Report::default()
        };
        let gaps = Gaps::new(&self.setup.party, &self.setup.foes);
        report.blocks.extend(gaps.caveats());
        gaps.warn(&mut report);
        report
    }
}
