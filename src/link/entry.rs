//! One value of a key that repeats: leading words, then `name:value` pairs.

use std::fmt;

use percent_encoding::AsciiSet;

use super::{RESERVED, decode, encode_value};

const IN_ENTRY: &AsciiSet = &RESERVED.add(b',').add(b':');

/// `2,ogre,hp:70` has the words `2` and `ogre` and one pair. All of it is held decoded.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry {
    pub words: Vec<String>,
    pub pairs: Vec<(String, String)>,
}

impl Entry {
    /// Splits before decoding, so that a name can hold `%2C`.
    pub fn parse(encoded: &str) -> Self {
        let mut entry = Self::default();
        for part in encoded.split(',') {
            match part.split_once(':') {
                Some((name, value)) => {
                    let name = decode(name).trim().to_ascii_lowercase();
                    entry.pairs.push((name, decode(value)));
                }
                // A decimal comma: `c:0,75` is one pair.
                None => match entry.pairs.last_mut() {
                    Some((_, value)) if continues_number(value, part) => {
                        value.push(',');
                        value.push_str(&decode(part));
                    }
                    Some(_) if part.is_empty() => {}
                    _ => entry.words.push(decode(part)),
                },
            }
        }
        entry
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let pair = self.pairs.iter().find(|(key, _)| key == name);
        pair.map(|(_, value)| value.as_str())
    }

    /// Sets a pair, or removes it for `None`.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        let place = self.pairs.iter().take_while(|(key, _)| key != name).count();
        self.pairs.retain(|(key, _)| key != name);
        if let Some(value) = value {
            self.pairs
                .insert(place, (name.to_owned(), value.to_owned()));
        }
    }

    /// Sets a leading word, or drops it and those after it for `None`.
    pub fn set_word(&mut self, position: usize, word: Option<&str>) {
        match word {
            Some(word) => {
                let length = self.words.len().max(position + 1);
                self.words.resize(length, String::new());
                word.clone_into(&mut self.words[position]);
            }
            None => self.words.truncate(position),
        }
    }
}

fn continues_number(value: &str, next: &str) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    value.ends_with(digit) && next.starts_with(digit)
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |text: &str| encode_value(text, IN_ENTRY);
        let words = self.words.iter().map(|word| text(word));
        let pairs =
            (self.pairs.iter()).map(|(name, value)| format!("{}:{}", text(name), text(value)));
        f.write_str(&words.chain(pairs).collect::<Vec<_>>().join(","))
    }
}
