//! Keys that repeat, with a card for each entry.

use super::Inputs;
use crate::form::number::quoted;
use crate::form::{Action, Group, GroupStyle, Item, Target};
use crate::link::Entry;

impl Inputs<'_> {
    /// Reads each entry of a key that repeats, on a removable card with the title that `read`
    /// returns. An absent key stands for `defaults`; more than `most` entries are refused.
    pub fn list<T>(
        &mut self,
        key: &'static str,
        defaults: &[&str],
        most: usize,
        mut read: impl FnMut(&mut Self, &Entry) -> (String, T),
    ) -> Vec<T> {
        let entries = self.open_list(key, defaults, most);
        let removable = defaults.is_empty() || entries.len() > 1;
        let mut values = Vec::new();
        for (index, entry) in entries.into_iter().enumerate() {
            let start = self.form.items.len();
            self.entry = Some((key, index, entry.clone()));
            // What is known of an entry is forgotten with it, so a long list takes linear time.
            let of_link = std::mem::take(&mut self.known);
            let (title, value) = read(self, &entry);
            self.close_entry();
            self.known = of_link;
            let removal = removable.then(|| Action::Remove(key.into(), index));
            self.gather(start, title, GroupStyle::Card(removal));
            values.push(value);
        }
        values
    }

    /// What the remove buttons of the `cards` that [`Self::list`] has just added do.
    pub fn removals(&mut self, cards: usize) -> impl Iterator<Item = &mut Action> {
        self.form
            .items
            .iter_mut()
            .rev()
            .take(cards)
            .filter_map(|item| match item {
                Item::Group(Group {
                    style: GroupStyle::Card(removal),
                    ..
                }) => removal.as_mut(),
                _ => None,
            })
    }

    /// Declares that `key` holds the number of an entry of `list`, and must follow that entry.
    pub fn points_into(&mut self, key: &str, list: &str) {
        self.form.pointers.push((key.into(), list.into()));
    }

    fn open_list(&mut self, key: &'static str, defaults: &[&str], most: usize) -> Vec<Entry> {
        self.known.push(Target::Key(key.into()));
        let mut entries = self.form.link.entries(key);
        if entries.is_empty() {
            self.defaulted.push(key);
            entries = defaults.iter().map(|text| Entry::parse(text)).collect();
            self.form.link = self.link().with_entries(key, &entries);
        }
        if entries.len() > most {
            let message = format!(
                "{} is given {} times; the limit is {most}.",
                quoted(key),
                entries.len()
            );
            entries.truncate(most);
            self.complain_mended(message, Action::Go(self.link().with_entries(key, &entries)));
        }
        entries
    }

    /// Reports the parts of the entry that were not read.
    fn close_entry(&mut self) {
        let Some((key, index, mut entry)) = self.entry.take() else {
            return;
        };
        let mut unknown = Vec::new();
        let mut keep = |target: Target, text: &str| {
            let known = text.is_empty() || self.known.contains(&target);
            unknown.extend((!known).then(|| quoted(text)));
            known
        };
        let mut position = 0..;
        entry.words.retain(|word| {
            keep(
                Target::Word(key.into(), index, position.next().unwrap_or(0)),
                word,
            )
        });
        entry.pairs.retain(|(name, _)| {
            keep(
                Target::Pair(key.into(), index, name.clone()),
                if name.is_empty() { ":" } else { name },
            )
        });
        if let Some(first) = unknown.first() {
            let message = format!(
                "Unknown part {first} in {key} {}: it has no meaning there.",
                index + 1
            );
            let mended = self
                .link()
                .edit_entries(key, |entries| entries[index] = entry);
            self.complain_mended(message, Action::Go(mended));
        }
    }
}
