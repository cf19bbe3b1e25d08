//! Lines as people write them by hand (`ogre`, `2x ogres`, `ogre x2`, `4,level=3`), put in the
//! form that a card reads: a count, an id, then pairs.
//!
//! What is not plainly one of these stays as written, so that its message quotes it.

use super::ids::{class_id, is_known, normal_id};
use super::roster::{self, LEVEL, PAIRS};
use crate::compute::fight::Side;
use crate::link::{Entry, Link};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];
/// Forms and search boxes write a space as a plus.
const GAP: [char; 2] = [' ', '+'];

pub fn tidied(link: Link) -> Link {
    let link = link.edit_entries(roster::key(Side::Foes), |foes| {
        foes.iter_mut().for_each(tidy)
    });
    link.edit_entries(roster::key(Side::Party), |party| {
        for line in party {
            tidy(line);
            // Written out, the level outlasts a change of class to the baseline.
            if class_id(&roster::id_of(line)).is_some() && line.get(LEVEL.key).is_none() {
                line.set(LEVEL.key, Some("1"));
            }
        }
    })
}

fn tidy(line: &mut Entry) {
    move_pairs(line);
    while line.words.len() > 1 && line.words.last().is_some_and(|word| word.trim().is_empty()) {
        line.words.pop();
    }
    let words: Vec<_> = line.words.iter().map(|word| word.trim()).collect();
    let tidy: Vec<&str> = match words[..] {
        [] => vec!["1"],
        [""] if line.pairs.is_empty() => vec!["1"],
        [only] => match (leading_count(only), trailing_count(only)) {
            (Some((count, "")), _) => vec![count],
            (Some((count, rest)), _) if is_name(rest) || pair(rest).is_some() => vec![count, rest],
            (_, Some((name, count))) if is_name(name) => vec![count, name],
            _ if is_name(only) => vec!["1", only],
            _ => return,
        },
        [first, second, ref rest @ ..] => {
            match (leading_count(first), count_after(first, second)) {
                (Some((count, "")), _) => [&[count, second], rest].concat(),
                (_, Some(count)) => [&[count, first], rest].concat(),
                _ if is_name(first) && is_known(first) => [&["1", first, second], rest].concat(),
                _ => return,
            }
        }
    };
    line.words = tidy.into_iter().map(String::from).collect();
    move_pairs(line);
}

fn move_pairs(line: &mut Entry) {
    let pairs = line.words.iter().filter_map(|word| pair(word));
    line.pairs.extend(pairs);
    line.words.retain(|word| pair(word).is_none());
}

/// `level=3`, `level 3` or `cr2`.
fn pair(word: &str) -> Option<(String, String)> {
    let word = word.trim();
    let (name, rest) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let name = name.to_ascii_lowercase();
    let is_pair = PAIRS.contains(&name.as_str())
        && rest.starts_with(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '='));
    is_pair.then(|| (name, rest.trim_start_matches([' ', '=']).to_owned()))
}

/// The shortest ids have three letters, and fewer are more likely a slip in the count.
fn is_name(word: &str) -> bool {
    word.chars().take_while(|c| c.is_alphabetic()).count() >= 3
}

fn is_count(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The count and the rest of `2x`, `2 ogres` or `2x ogre`.
fn leading_count(word: &str) -> Option<(&str, &str)> {
    let (count, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start_matches(GAP);
    let rest = match rest.strip_prefix(TIMES) {
        // The x of `2xorns` is the monster's own.
        Some(after) if !after.starts_with(char::is_alphabetic) || is_known(after) => {
            after.trim_start_matches(GAP)
        }
        _ if rest.is_empty() => return None,
        _ => rest,
    };
    is_count(count).then_some((count, rest))
}

/// The name and the count of `ogre x2` or `x2`.
fn trailing_count(word: &str) -> Option<(&str, &str)> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let (name, count) = (
        stem.trim_end_matches(GAP).strip_suffix(TIMES)?,
        &word[stem.len()..],
    );
    // So is that of `sphinx 2`.
    let is_apart = name.is_empty() || name.ends_with(GAP) || is_known(name);
    (is_apart && is_count(count)).then(|| (name.trim_end_matches(GAP), count))
}

/// The count of `ogre,2` or `fighter,x2`. In `fighter,5` the number may as well be a level.
fn count_after<'a>(name: &str, word: &'a str) -> Option<&'a str> {
    match (trailing_count(word), leading_count(word)) {
        _ if !is_name(name) => None,
        (Some(("", count)), _) | (_, Some((count, ""))) => Some(count),
        _ => (is_count(word) && class_id(&normal_id(name)).is_none()).then_some(word),
    }
}
