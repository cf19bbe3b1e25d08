//! Links, the public interface: `#<view>?key=value&key=value`.
//!
//! Values are percent-decoded and nothing more, so `2d8+4` and `10%` work as typed. A link keeps
//! whatever it was given, right or wrong; [`crate::form`] gives the values their meaning.

pub mod data;
mod entry;
mod repair;

use std::fmt;

use percent_encoding::{
    AsciiSet, CONTROLS, percent_decode_str, percent_encode_byte, utf8_percent_encode,
};
use serde::{Deserialize, Serialize};

pub use entry::Entry;

/// What would end a value, or end the link in a chat message, HTML or Markdown.
const RESERVED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'\'')
    .add(b'(')
    .add(b')')
    .add(b'*')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

fn encode(text: &str, reserved: &'static AsciiSet) -> String {
    utf8_percent_encode(text, reserved).collect()
}

/// As [`encode`], and a chat app cannot take its last character for the end of a sentence.
fn encode_value(text: &str, reserved: &'static AsciiSet) -> String {
    let mut encoded = encode(text, reserved);
    if let Some(stop) = encoded
        .chars()
        .last()
        .filter(|last| repair::STOPS.contains(last))
    {
        encoded.pop();
        encoded += percent_encode_byte(stop as u8);
    }
    encoded
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// A view and its parameters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    view: String,
    /// Values stay encoded, because a list entry is split before it is decoded.
    pairs: Vec<(String, String)>,
}

impl Link {
    /// Reads a fragment, with or without its `#`. Views and keys ignore letter case.
    pub fn parse(fragment: &str) -> Self {
        let fragment = repair::unescaped(fragment.strip_prefix('#').unwrap_or(fragment));
        let (view, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
        let name = |text: &str| decode(text).trim().to_ascii_lowercase();
        let pairs = (query.split('&').map(repair::bare_key)).filter(|pair| !pair.is_empty());
        Self {
            view: name(repair::unpunctuated(view)),
            pairs: pairs
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
                .map(|(key, value)| (name(key), value.to_owned()))
                .filter(|(key, _)| !repair::is_tracker(key))
                .collect(),
        }
    }

    /// The link less the last mark of punctuation, which may have belonged to a sentence.
    pub fn less_a_stop(&self) -> Option<Self> {
        let mut link = self.clone();
        let (_, value) = link.pairs.last_mut()?;
        value.truncate(repair::less_a_stop(value)?.len());
        Some(link)
    }

    pub fn view(&self) -> &str {
        &self.view
    }

    /// The same parameters, addressed to another view.
    pub fn for_view(mut self, view: &str) -> Self {
        view.clone_into(&mut self.view);
        self
    }

    /// Every key, as often as it occurs.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.pairs.iter().map(|(key, _)| key.as_str())
    }

    fn encoded<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let matching = self.pairs.iter().filter(move |(name, _)| name == key);
        matching.map(|(_, value)| value.as_str())
    }

    /// The first value of `key`.
    pub fn get(&self, key: &str) -> Option<String> {
        self.encoded(key).next().map(decode)
    }

    /// Sets `key` to this one value.
    pub fn with(self, key: &str, value: impl fmt::Display) -> Self {
        self.replace(key, vec![encode_value(&value.to_string(), RESERVED)])
    }

    pub fn without(self, key: &str) -> Self {
        self.replace(key, Vec::new())
    }

    /// The same values under another key.
    pub fn renamed(mut self, key: &str, to: &str) -> Self {
        for (name, _) in self.pairs.iter_mut().filter(|(name, _)| name == key) {
            to.clone_into(name);
        }
        self
    }

    /// The entries of a key that repeats, such as `foe`.
    pub fn entries(&self, key: &str) -> Vec<Entry> {
        self.encoded(key).map(Entry::parse).collect()
    }

    pub fn with_entries(self, key: &str, entries: &[Entry]) -> Self {
        self.replace(key, entries.iter().map(Entry::to_string).collect())
    }

    /// Changes the list under `key`: push, remove or edit its entries.
    pub fn edit_entries(self, key: &str, edit: impl FnOnce(&mut Vec<Entry>)) -> Self {
        let mut entries = self.entries(key);
        edit(&mut entries);
        self.with_entries(key, &entries)
    }

    pub fn without_entry(self, key: &str, index: usize) -> Self {
        let mut indexes = 0..;
        self.edit_entries(key, |entries| {
            entries.retain(|_| indexes.next() != Some(index))
        })
    }

    /// Keeps the key's place, so that the address does not reshuffle as people type.
    fn replace(mut self, key: &str, encoded: Vec<String>) -> Self {
        let place = self.keys().take_while(|name| *name != key).count();
        self.pairs.retain(|(name, _)| name != key);
        let after = self.pairs.split_off(place);
        let new = encoded.into_iter().map(|value| (key.to_owned(), value));
        self.pairs.extend(new.chain(after));
        self
    }
}

/// The fragment, `#` included.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const IN_NAME: &AsciiSet = &RESERVED.add(b'=').add(b'?');
        // A value written by hand may hold anything; its own escapes must survive.
        const IN_ENCODED: &AsciiSet = &RESERVED.remove(b'%');
        write!(f, "#{}", encode(&self.view, IN_NAME))?;
        for (index, (key, value)) in self.pairs.iter().enumerate() {
            let joint = if index == 0 { '?' } else { '&' };
            write!(
                f,
                "{joint}{}={}",
                encode(key, IN_NAME),
                encode(value, IN_ENCODED)
            )?;
        }
        Ok(())
    }
}
