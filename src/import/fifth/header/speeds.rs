//! The Speed line.

use crate::compute::fight::Speeds;
use crate::import::fifth::words::Words;

const WAYS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];

/// "30 ft., fly 60 ft. (hover)". The first figure for each way of moving counts, and none does
/// that is in brackets or for another form.
pub fn read(text: &str) -> Speeds {
    let text = text.to_ascii_lowercase();
    let mut pieces = text.split('(');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, rest) = piece.split_once(')').unwrap_or((piece, ""));
        if inside.contains("form") && !inside.contains(char::is_numeric) {
            plain.truncate(plain.rfind(',').unwrap_or(plain.len()));
        }
        plain += rest;
    }
    let mut feet = [None; WAYS.len()];
    for item in plain.split([',', ';']) {
        let is_metric = item.words().any(|word| {
            matches!(
                word.trim_start_matches(char::is_numeric),
                "m" | "meters" | "metres"
            )
        });
        let mut words: Vec<_> = item.words().collect();
        // In "60 ft. fly" the one figure comes first.
        if words
            .iter()
            .filter_map(|word| word.leading_number())
            .count()
            == 1
        {
            words.sort_by_key(|word| word.leading_number().is_some());
        }
        let mut ways = Vec::new();
        for word in words {
            ways.extend(WAYS.iter().position(|way| word.starts_with(way)));
            if let Some(figure) = word
                .trim_start_matches(char::is_alphabetic)
                .leading_number()
                .map(i32::unsigned_abs)
            {
                // Translations count 1.5 metres to 5 feet.
                let figure = if is_metric {
                    (2 * figure).div_ceil(3) * 5
                } else {
                    figure
                };
                ways.extend(ways.is_empty().then_some(0));
                for way in ways.drain(..) {
                    feet[way].get_or_insert(figure);
                }
            }
        }
    }
    if feet == [None; WAYS.len()] {
        return Speeds::default();
    }
    let [walk, burrow, climb, fly, swim] = feet.map(Option::unwrap_or_default);
    Speeds {
        walk,
        burrow,
        climb,
        fly,
        swim,
        hover: text.contains("hover"),
    }
}
