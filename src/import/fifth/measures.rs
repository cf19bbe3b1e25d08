//! What the engine makes of the bundled monsters, worked out ahead of time.
//!
//! `cargo run --no-default-features --example fifth_tables` writes both tables again.

use super::{Edition, Entry, catalogue};
use crate::compute::even_fight::Precision;
use crate::compute::fight::{Appraisal, Challenge, Rules, StatBlock, baseline, round_damage};

/// The levels at which monsters' curves are compared.
pub const PROFILE_LEVELS: [u32; 6] = [1, 3, 5, 9, 13, 17];
/// How many look-alikes decide a rating. Odd, so that the median is one of them.
const PEERS: usize = 5;
const WORTH: &str = include_str!("../../../data/fifth/worth.txt");

/// The baseline characters that a monster matches at each of [`PROFILE_LEVELS`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Profile(pub [f64; PROFILE_LEVELS.len()]);

impl Profile {
    /// Measures a monster under the default rules, to a few per cent.
    pub fn measure(monster: &StatBlock) -> Self {
        let appraisal = Appraisal {
            monster,
            rules: &Rules::default(),
            seed: 1,
        };
        Self(PROFILE_LEVELS.map(|level| {
            let mut search = Appraisal::search(Precision::FINE);
            appraisal.advance(&mut search, level, u64::MAX);
            search
                .crossing()
                .map_or(f64::NAN, |crossing| crossing.smooth.value)
        }))
    }

    /// Every bundled monster, with its stored profile.
    pub fn bundled() -> impl Iterator<Item = (Entry, Self)> {
        let profile = |row: &str| {
            let counts: Vec<f64> = row
                .split(' ')
                .skip(1)
                .filter_map(|count| count.parse().ok())
                .collect();
            counts.try_into().ok().map(Self)
        };
        catalogue()
            .zip(WORTH.lines())
            .filter_map(move |(entry, row)| Some((entry, profile(row)?)))
    }

    /// The root mean square of the differences between logarithms: 0.1 is about 10% apart.
    pub fn distance(&self, other: &Self) -> f64 {
        let squares = self
            .0
            .iter()
            .zip(other.0)
            .map(|(ours, theirs)| libm::log(ours / theirs).powi(2));
        (squares.sum::<f64>() / self.0.len() as f64).sqrt()
    }

    /// The monsters of an edition that fight most like this one, nearest first, apart from any
    /// of its own name.
    pub fn peers(&self, name: &str, edition: Edition) -> Vec<(Entry, Self)> {
        let others =
            Self::bundled().filter(|(entry, _)| entry.edition == edition && entry.name != name);
        let mut peers: Vec<_> = others.map(|peer| (self.distance(&peer.1), peer)).collect();
        peers.sort_by(|a, b| a.0.total_cmp(&b.0));
        peers
            .into_iter()
            .take(PEERS)
            .map(|(_, peer)| peer)
            .collect()
    }
}

/// The middle challenge rating of some peers.
pub fn median_challenge(peers: &[(Entry, Profile)]) -> Option<Challenge> {
    let mut ratings: Vec<_> = peers.iter().map(|(entry, _)| entry.challenge).collect();
    ratings.sort();
    ratings.get(ratings.len() / 2).copied()
}

/// The text of data/fifth/worth.txt.
pub fn worth_table() -> String {
    let row = |entry: Entry| {
        let counts = Profile::measure(&entry.block())
            .0
            .map(|count| format!("{count:.3}"));
        format!("{} {}\n", entry.id, counts.join(" "))
    };
    catalogue().map(row).collect()
}

/// The text of data/fifth/variability.txt: the CR, CV of damage per round and name of each SRD 5.1
/// monster that deals damage at will, against the baseline character whose level is its CR.
pub fn variability_table() -> String {
    let row = |entry: Entry| {
        let challenge = entry.challenge.value();
        let target = baseline((challenge as u32).clamp(1, 20))?;
        let damage = round_damage(&entry.block(), target.armour_class, target.saves[0]);
        let cv = damage.variance().sqrt() / damage.mean();
        cv.is_finite()
            .then(|| format!("{challenge} {cv:.3} {}\n", entry.name))
    };
    catalogue()
        .filter(|entry| entry.edition == Edition::Of2014)
        .filter_map(row)
        .collect()
}
