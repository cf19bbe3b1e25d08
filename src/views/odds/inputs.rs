//! The encounter's parameters, which `tiers` shares.

use crate::compute::bands::Bands;
use crate::compute::race::{
    Encounter, Initiative, MAX_CV, MAX_DIFFICULTY, MAX_FOES, MAX_PARTY, MAX_ROUNDS, MIN_ROUNDS,
};
use crate::form::number::{parse_whole, quoted};
use crate::form::{Control, GroupStyle, Inputs, Kind, Number, Param, Pick, Whole};
use crate::report::format::counted;

/// The typical CV in each tier of play, from levels 1–4 to levels 17–20.
pub const TIER_CVS: [f64; 4] = [0.8, 0.6, 0.4, 0.2];

pub const CV: Number = Number {
    min: 0.0,
    max: MAX_CV,
    slider: Some((0.0, 1.5, 0.01)),
};

pub const CV_HELP: &str = "CV, the coefficient of variation, is how much a creature’s damage swings from turn to turn: its standard deviation over its mean. One all-or-nothing attack is about 1; several attacks, or spells that do half on a save, are 0.2 to 0.5.";

const DIFFICULTY: Param<Number> = Param {
    key: "diff",
    label: "Difficulty",
    help: "The share of its hit points that the party expects to lose. At 0.7 (70%) a fight becomes Deadly; at 1 the sides are evenly matched.",
    kind: Number {
        min: 0.0,
        max: MAX_DIFFICULTY,
        slider: Some((0.0, 1.2, 0.01)),
    },
    default: 0.7,
};

const ROUNDS: Param<Number> = Param {
    key: "rounds",
    label: "Expected rounds",
    help: "How many rounds the party needs, on average, to finish the foes.",
    kind: Number {
        min: MIN_ROUNDS,
        max: MAX_ROUNDS,
        slider: Some((1.0, 10.0, 0.1)),
    },
    default: 3.0,
};

const PARTY: Param<Whole> = Param {
    key: "pcs",
    label: "Party size",
    help: "",
    kind: Whole::new(1, MAX_PARTY as i64).sliding_to(10),
    default: 4,
};

const FOES: Param<Whole> = Param {
    key: "npcs",
    label: "Number of foes",
    help: "More foes share out the same threat, so their total damage is steadier.",
    kind: Whole::new(1, MAX_FOES as i64).sliding_to(12),
    default: 1,
};

const SHIFT: Param<Number> = Param {
    key: "shift",
    label: "Shift the bands",
    help: "Moves the thresholds of Easy to Deadly: up for a party that is stronger than the rules assume and shrugs off more damage, down for a weaker one. It changes how a fight feels, not who wins.",
    kind: Number {
        min: Bands::SHIFTS.0,
        max: Bands::SHIFTS.1,
        slider: Some((Bands::SHIFTS.0, Bands::SHIFTS.1, 0.01)),
    },
    default: 0.0,
};

const SLOT: &str = "slot";
const LAST: &str = "last";

/// The foes' place in the initiative, among this many characters.
struct Place(u32);

impl Kind for Place {
    type Value = Initiative;

    fn parse(&self, text: &str) -> Result<Initiative, String> {
        if text.trim().eq_ignore_ascii_case("rolled") {
            return Ok(Initiative::Rolled);
        }
        if text.trim().eq_ignore_ascii_case(LAST) {
            return Ok(Initiative::Slot(self.0 + 1));
        }
        let (slot, last) = (parse_whole(text).unwrap_or(0), i64::from(self.0) + 1);
        let cause = format!(
            "{} is neither “rolled”, “last” nor a place from 1 to {last}",
            quoted(text)
        );
        match slot {
            ..=0 => Err(cause),
            _ if slot <= last => Ok(Initiative::Slot(slot as u32)),
            _ => Err(format!(
                "{cause}: in a party of {}, the foes cannot act after {} characters",
                self.0,
                slot - 1
            )),
        }
    }

    fn show(&self, initiative: &Initiative) -> String {
        match initiative {
            Initiative::Slot(slot) if *slot > self.0 => LAST.into(),
            Initiative::Slot(slot) => slot.to_string(),
            Initiative::Rolled => "rolled".into(),
        }
    }

    fn control(&self) -> Control {
        let places = (1..=self.0 + 1)
            .map(Initiative::Slot)
            .chain([Initiative::Rolled]);
        Control::Select(
            places
                .map(|place| Pick::new(self.show(&place), when(place, self.0), ""))
                .collect(),
        )
    }
}

/// Completes "The foes act …".
pub fn when(initiative: Initiative, party: u32) -> String {
    match initiative {
        Initiative::Rolled => "as initiative is rolled".into(),
        Initiative::Slot(1) => "first".into(),
        Initiative::Slot(slot) if slot > party => "last".into(),
        Initiative::Slot(slot) => format!(
            "after {}",
            counted(f64::from(slot - 1), "character", "characters")
        ),
    }
}

/// Everything but the two CVs, which are left at their defaults.
pub fn read_encounter(inputs: &mut Inputs) -> Encounter {
    let shift = inputs
        .link()
        .get(SHIFT.key)
        .and_then(|text| SHIFT.kind.parse(&text).ok());
    let difficulty = inputs.read(&DIFFICULTY);
    if let Some(Control::Slider { marks, .. }) = inputs.last_field().map(|field| &mut field.control)
    {
        let bands = shift.and_then(Bands::shifted).unwrap_or(Bands::STANDARD);
        marks.extend(bands.spans().map(|(name, from, _)| (from, name.into())));
    }
    let rounds = inputs.read(&ROUNDS);
    let party = inputs.read(&PARTY) as u32;
    let foes = inputs.read(&FOES) as u32;
    let initiative = inputs.read(&Param {
        key: SLOT,
        label: "The foes act",
        help: "Their place in the initiative order. They all act together. Rolled averages over every place.",
        kind: Place(party),
        default: Initiative::usual(party),
    });
    if initiative == Initiative::Slot(party + 1) {
        // Unlike its number, the word still holds when the party's size changes.
        inputs.respell(SLOT, LAST);
    }
    Encounter {
        difficulty,
        rounds,
        party,
        foes,
        initiative,
        ..Encounter::default()
    }
}

pub fn read_bands(inputs: &mut Inputs) -> Option<Bands> {
    Bands::shifted(
        inputs.group("Stronger or weaker party", GroupStyle::Folded, |inputs| {
            inputs.read(&SHIFT)
        }),
    )
}
