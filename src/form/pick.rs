//! The entries of a list to choose from, and searching them.

use serde::{Deserialize, Serialize};

/// One thing to choose from a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub value: String,
    pub label: String,
    pub detail: String,
}

/// In lower case, and without the accents of Western European languages.
fn unaccented(letter: char) -> char {
    /// The plain letters of À to ß, and so of à to ÿ.
    const LATIN_1: &[u8; 32] = b"aaaaaaaceeeeiiiidnoooooxouuuuyps";
    match letter {
        'À'..='ÿ' => LATIN_1[letter as usize % 32].into(),
        _ => letter.to_ascii_lowercase(),
    }
}

impl Pick {
    /// The picks in which every word of `query` starts a word, or else lies within the label.
    /// Whole phrases come first, so `cr 1` finds CR 1 before CR 10 and `ogre` the Ogre before the
    /// Ogre Zombie.
    pub fn matching<'a>(picks: &'a [Self], query: &str) -> Vec<&'a Self> {
        let spaced = |text: &str| {
            let lower: String = text.chars().map(unaccented).collect();
            let words = lower
                .split(|c: char| c.is_whitespace() || (c.is_ascii_punctuation() && c != '/'))
                .filter(|word| !word.is_empty());
            words.fold(String::from(" "), |text, word| text + word + " ")
        };
        let query = spaced(query);
        let mut ranked: [Vec<&Self>; 5] = Default::default();
        for pick in picks {
            let label = spaced(&pick.label);
            let all = spaced(&format!("{label}{}", pick.detail));
            let finds = |word: &str| all.contains(&format!(" {word}")) || label.contains(word);
            let ranks = [
                label == query || query == " ",
                label.starts_with(query.trim_end()),
                label.contains(query.trim_end()),
                all.contains(&query),
                query.split_whitespace().all(finds),
            ];
            if let Some(rank) = ranks.iter().position(|&holds| holds) {
                ranked[rank].push(pick);
            }
        }
        ranked.concat()
    }

    pub fn new(
        value: impl Into<String>,
        label: impl Into<String>,
        detail: impl Into<String>,
    ) -> Self {
        Self {
            value: value.into(),
            label: label.into(),
            detail: detail.into(),
        }
    }
}
