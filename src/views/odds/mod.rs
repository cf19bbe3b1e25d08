//! `odds`: how likely the party is to lose a fight of this difficulty, and how hard it will feel.

mod factors;
mod figures;
pub(super) mod inputs;
pub(super) mod plots;
pub(super) mod words;

use inputs::{CV, CV_HELP, TIER_CVS};

use crate::compute::bands::{BAND_NAMES, Bands};
use crate::compute::race::{Encounter, Race};
use crate::form::{Action, Button, GroupStyle, Inputs, Item, Number, Param};
use crate::jobs::{Opened, View};
use crate::report::format::how_often;
use crate::report::{Block, Quantity, Report, Unit};

pub static VIEW: View = View {
    id: "odds",
    open,
    act: None,
};

const PARTY_CV: Param<Number> = Param {
    key: "pc_cv",
    label: "Party’s CV",
    help: CV_HELP,
    kind: CV,
    default: 0.5,
};
const FOE_CV: Param<Number> = Param {
    key: "npc_cv",
    label: "Foes’ CV",
    ..PARTY_CV
};

fn open(inputs: &mut Inputs) -> Option<Opened> {
    inputs.presets(&[
        ("Skirmish", "diff=0.375&npcs=4"),
        ("Level 1 boss", "diff=0.7&pc_cv=0.8&npc_cv=0.8"),
        ("Ambush", "diff=0.7&npcs=6&slot=1"),
        ("Even match", "diff=1&slot=rolled"),
    ]);
    let encounter = inputs::read_encounter(inputs);
    let (party_cv, foe_cv) =
        inputs.group("How much damage swings (CV)", GroupStyle::Open, read_cvs);
    let bands = inputs::read_bands(inputs)?;
    let race = Race::new(Encounter {
        party_cv,
        foe_cv,
        ..encounter
    })
    .ok()?;
    Some(Opened::exact(move || report(&race, &bands)))
}

fn read_cvs(inputs: &mut Inputs) -> (f64, f64) {
    let tiers = (1..).zip(TIER_CVS).map(|(tier, cv)| {
        let link = inputs.link().with(PARTY_CV.key, cv).with(FOE_CV.key, cv);
        Button::new(format!("Tier {tier}"), Action::Go(link))
    });
    inputs.add(Item::Buttons(String::new(), tiers.collect()));
    (inputs.read(&PARTY_CV), inputs.read(&FOE_CV))
}

fn report(race: &Race, bands: &Bands) -> Report {
    let encounter = race.encounter();
    let damage = race.party_damage();
    let stat = |name: &str, label: &str, value, unit| {
        Quantity::exact(value, unit).named(name).labelled(label)
    };
    let felt = BAND_NAMES
        .iter()
        .zip(damage.felt(bands))
        .map(|(band, chance)| {
            stat(
                &format!("felt_{}", band.to_ascii_lowercase()),
                band,
                chance,
                Unit::Chance,
            )
        });
    let percentiles = [
        (20, "Damage if lucky (20th percentile)"),
        (50, "Median damage"),
        (80, "Damage if unlucky (80th percentile)"),
    ]
    .map(|(percent, label)| {
        stat(
            &format!("damage_p{percent}"),
            label,
            damage.quantile(f64::from(percent) / 100.0),
            Unit::Share,
        )
    });
    Report {
        question: words::question(encounter, bands),
        answer: format!(
            "The party loses {}.",
            how_often(race.loss(), "fight", "fights")
        ),
        basis: words::BASIS.into(),
        assumptions: format!(
            "{} Party’s CV {}, foes’ CV {}.",
            words::assumptions(encounter, bands),
            encounter.party_cv,
            encounter.foe_cv
        ),
        headline: vec![
            stat("loss", "Party loses", race.loss(), Unit::Chance),
            stat("win", "Party wins", race.win(), Unit::Chance),
            stat(
                "damage_mean",
                "Mean damage taken",
                damage.mean(),
                Unit::Share,
            ),
            stat(
                "rounds_mean",
                "Mean rounds",
                race.mean_rounds(),
                Unit::Fixed(1),
            ),
        ],
        blocks: vec![
            figures::win_by_difficulty(race, bands).into(),
            Block::Heading("How hard it will feel".into()),
            Block::Stats(felt.collect()),
            figures::felt(race, bands).into(),
            Block::Heading("Damage and length".into()),
            Block::Stats(percentiles.into()),
            figures::damage_by_difficulty(race).into(),
            figures::endings(race).into(),
            Block::Heading("What else moves the odds".into()),
            factors::win_by_foe_cv(race).into(),
            factors::win_by_party_cv(race).into(),
            factors::win_by_length(race).into(),
            factors::win_by_initiative(race).into(),
            words::method(),
        ],
        asked: None,
        warning: None,
    }
}
