//! Small searches over text, shared by the readers of headers and of prose.

use crate::compute::fight::{Ability, Condition, DamageType};

const COUNTS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

const MINOR_WORDS: [&str; 13] = [
    "of", "the", "and", "or", "in", "to", "a", "an", "with", "on", "from", "by", "for",
];

pub trait Words {
    fn has_any(&self, phrases: &[&str]) -> bool;
    fn starts_with_any(&self, phrases: &[&str]) -> bool;
    fn ends_with_any(&self, phrases: &[&str]) -> bool;
    /// What follows the first `phrase`.
    fn after(&self, phrase: &str) -> Option<&str>;
    /// What precedes the first `phrase`, or everything.
    fn before(&self, phrase: &str) -> &str;
    /// What follows an opening `label`, in any letter case, unless a letter comes next.
    fn after_label(&self, label: &str) -> Option<&str>;
    /// The whole number, perhaps signed, that opens the text.
    fn leading_number(&self) -> Option<i32>;
    fn number_after(&self, phrase: &str) -> Option<i32>;
    /// The number, in digits or as a word, just before the first `phrase` that has one.
    fn count_before(&self, phrase: &str) -> Option<u32>;
    fn words(&self) -> impl DoubleEndedIterator<Item = &str>;
}

/// Most phrases are one sign, and preparing a search for a string costs more than finding that.
fn find(text: &str, phrase: &str) -> Option<usize> {
    match phrase.as_bytes() {
        &[sign] => text.bytes().position(|byte| byte == sign),
        _ => text.find(phrase),
    }
}

impl Words for str {
    fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.contains(phrase))
    }

    fn starts_with_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.starts_with(phrase))
    }

    fn ends_with_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.ends_with(phrase))
    }

    fn after(&self, phrase: &str) -> Option<&str> {
        find(self, phrase).map(|at| &self[at + phrase.len()..])
    }

    fn before(&self, phrase: &str) -> &str {
        find(self, phrase).map_or(self, |at| &self[..at])
    }

    fn after_label(&self, label: &str) -> Option<&str> {
        let (start, rest) = self.split_at_checked(label.len())?;
        let whole = start.eq_ignore_ascii_case(label) && !rest.starts_with(char::is_alphabetic);
        whole.then(|| rest.trim_start_matches([' ', ':', '.', '=']))
    }

    fn leading_number(&self) -> Option<i32> {
        let text = self.trim_start();
        let digits = text.trim_start_matches(['+', '-']).trim_start();
        let end = digits.bytes().take_while(u8::is_ascii_digit).count();
        // Nothing real has six digits, and sums of such numbers cannot overflow.
        let size: i32 = digits[..end].parse().ok().filter(|_| end < 6)?;
        Some(if text.starts_with('-') { -size } else { size })
    }

    fn number_after(&self, phrase: &str) -> Option<i32> {
        (self.split(phrase).skip(1)).find_map(str::leading_number)
    }

    fn count_before(&self, phrase: &str) -> Option<u32> {
        (self.match_indices(phrase)).find_map(|(at, _)| count(self[..at].words().next_back()?))
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        (self.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty())
    }
}

/// "three" or "3".
pub fn count(word: &str) -> Option<u32> {
    let spelt = COUNTS.iter().position(|name| *name == word);
    (spelt.map(|index| index as u32 + 1)).or_else(|| word.parse::<u16>().ok().map(u32::from))
}

/// "Dexterity" or "DEX".
pub fn ability(word: &str) -> Option<Ability> {
    Ability::ALL.iter().copied().find(|ability| {
        word.eq_ignore_ascii_case(ability.name()) || word.eq_ignore_ascii_case(&ability.name()[..3])
    })
}

pub fn damage_type(word: &str) -> Option<DamageType> {
    (DamageType::ALL.iter().copied()).find(|kind| kind.name() == word)
}

pub fn condition(word: &str) -> Option<Condition> {
    match word {
        "paralyzed" => Some(Condition::Paralysed),
        "outlined" | "rattled" | "slowed" | "weakened" | "wounded" | "confused" | "reeling"
        | "festering" => None,
        _ => (Condition::ALL.iter().copied()).find(|condition| condition.name() == word),
    }
}

/// Every word but the minor ones starts with a capital.
pub fn is_title(text: &str) -> bool {
    (text.split(' '))
        .all(|word| !word.starts_with(char::is_lowercase) || MINOR_WORDS.contains(&word))
}

/// Text in lower case as a title: "Ray of Frost".
pub fn title(text: &str) -> String {
    let capitalise = |word: &str| match word.split_at_checked(1) {
        Some((first, rest)) if !["of", "and", "the"].contains(&word) => first.to_uppercase() + rest,
        _ => word.to_owned(),
    };
    let words: Vec<_> = text.split(' ').map(capitalise).collect();
    words.join(" ")
}

/// The start of a long text, to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(110) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}
