//! Reads a link's values and builds its form in the same pass.

use super::number::quoted;
use super::{
    Action, Button, Control, Field, Form, Group, GroupStyle, Item, Kind, List, Number, Optional,
    Param, Problem, Target, edit_field,
};
use crate::link::{Entry, Link};

/// What a view reads its parameters through.
///
/// A bad value is recorded and the default is returned in its place, so that the view can go on
/// to build the rest of its form. Nothing is computed from a form that has a problem. Any key,
/// word or pair that the view never reads is reported as unknown.
pub struct Inputs<'a> {
    form: Form,
    stored: &'a [(String, String)],
    known: Vec<Target>,
    /// The lists that the link left to their defaults.
    defaulted: Vec<&'static str>,
    /// The settings that the present choices leave unused.
    aside: Vec<String>,
    /// The list entry being read, with its key and index.
    entry: Option<(&'static str, usize, Entry)>,
}

impl<'a> Inputs<'a> {
    pub fn new(link: Link, stored: &'a [(String, String)]) -> Self {
        Self {
            form: Form {
                link,
                ..Form::default()
            },
            stored,
            known: Vec::new(),
            defaulted: Vec::new(),
            aside: Vec::new(),
            entry: None,
        }
    }

    /// The link, with the default lists read so far written out. Buttons start from this.
    pub fn link(&self) -> Link {
        self.form.link.clone()
    }

    /// The `(name, text)` entries on the view's shelf in the browser's storage.
    pub fn stored(&self) -> &'a [(String, String)] {
        self.stored
    }

    /// Reads a key or, inside [`Self::list`], a pair of the entry, and adds its field.
    pub fn read<K: Kind>(&mut self, param: &Param<K>) -> K::Value {
        let (target, text) = self.locate(param.key);
        self.read_at(param, target, text)
    }

    /// Reads a value that may be left out. The empty field shows what it then comes to.
    pub fn read_or<K: Kind>(
        &mut self,
        param: &Param<Optional<K>>,
        otherwise: impl Into<String>,
    ) -> Option<K::Value> {
        let value = self.read(param);
        if let Some(field) = self.last_field() {
            field.placeholder = Some(otherwise.into());
        }
        value
    }

    /// Inside [`Self::list`], reads the entry's leading word at `position` and adds its field.
    pub fn read_word<K: Kind>(&mut self, position: usize, param: &Param<K>) -> K::Value {
        let Some((key, index, entry)) = &self.entry else {
            return self.read(param);
        };
        let text = entry.words.get(position).cloned();
        self.read_at(param, Target::Word((*key).into(), *index, position), text)
    }

    /// Reads a key that holds one number for each of `labels`, and adds a field for each.
    pub fn read_parts(&mut self, param: &Param<List<Number>>, labels: &[&str]) -> Vec<f64> {
        let values = self.read(param);
        let Some(Item::Field(whole)) = self.form.items.pop() else {
            return values;
        };
        let parts: Vec<_> = whole.text.split(',').map(String::from).collect();
        if parts.len() != labels.len() || whole.text.contains(';') {
            self.add(Item::Field(whole));
            return values;
        }
        for (index, (&label, text)) in labels.iter().zip(&parts).enumerate() {
            let cause = param.kind.of.parse(text).err();
            self.add(Item::Field(Field {
                target: Target::Part(param.key.into(), index, parts.clone()),
                label: label.into(),
                control: param.kind.of.control(),
                text: text.clone(),
                keypad: param.kind.of.keypad(),
                problem: cause.map(|cause| format!("{label} ({}): {cause}.", param.key)),
                ..whole.clone()
            }));
        }
        values
    }

    /// Reads a parameter that has no field of its own.
    pub fn read_hidden<K: Kind>(&mut self, param: &Param<K>) -> K::Value {
        let value = self.read(param);
        if let Some(Item::Field(mut field)) = self.form.items.pop()
            && let Some(message) = field.problem.take()
        {
            field.placeholder = Some(String::new());
            self.complain_mended(message, field.enter(self.link(), ""));
        }
        value
    }

    /// Reads a parameter that the present choices do not use. It stays in the link, so that
    /// switching back loses nothing, and a note says so. A bad value is no problem until then.
    pub fn read_aside<K: Kind>(&mut self, param: &Param<K>) -> K::Value {
        let value = self.read(param);
        if let Some(Item::Field(field)) = self.form.items.pop() {
            self.aside.extend(field.setting());
        }
        value
    }

    /// Gives a key another spelling of the same value, in the link that edits start from.
    pub fn respell(&mut self, key: &str, value: &str) {
        self.form.link = self.link().with(key, value);
    }

    /// Declares that `key` holds the number of an entry of `list`, and must follow that entry.
    pub fn points_into(&mut self, key: &str, list: &str) {
        self.form.pointers.push((key.into(), list.into()));
    }

    /// Says that this module cannot go on without the reader of prose.
    pub fn need_reader(&mut self) {
        self.form.needs_reader = true;
    }

    /// The field added last, to give it a placeholder, another control or a problem.
    pub fn last_field(&mut self) -> Option<&mut Field> {
        match self.form.items.last_mut() {
            Some(Item::Field(field)) => Some(field),
            _ => None,
        }
    }

    /// Adds a command field, a note or a row of buttons.
    pub fn add(&mut self, item: Item) {
        self.form.items.push(item);
    }

    /// A row of buttons, each of which opens a worked example written as `key=value&key=value`.
    pub fn presets(&mut self, presets: &[(&str, &str)]) {
        let button = |(label, query): &(&str, &str)| {
            let link = Link::parse(&format!("{}?{query}", self.form.link.view()));
            Button::new(*label, Action::Go(link))
        };
        self.add(Item::Buttons(
            "Try".into(),
            presets.iter().map(button).collect(),
        ));
    }

    /// Gathers whatever `read` adds under one title.
    pub fn group<T>(
        &mut self,
        title: &str,
        style: GroupStyle,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = self.form.items.len();
        let value = read(self);
        self.gather(start, title.into(), style);
        value
    }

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

    /// Records a problem that belongs to no one field. `message` is a whole sentence.
    pub fn complain(&mut self, message: impl Into<String>) {
        self.form.problems.push(Problem::new(message));
    }

    /// Records a problem at the field read last for a key or a pair. `message` is a whole sentence.
    pub fn blame(&mut self, name: &str, message: impl Into<String>) {
        let message = message.into();
        let is_named = |field: &Field| match &field.target {
            Target::Pair(_, _, pair) if pair == name => true,
            target => target.key() == Some(name),
        };
        let mark = |field: &mut Field| {
            field.problem.get_or_insert_with(|| message.clone());
        };
        if !edit_field(&mut self.form.items, &is_named, &mark) {
            self.complain(message);
        }
    }

    pub fn has_problems(&self) -> bool {
        !self.form.messages().is_empty()
    }

    /// Whether the view has read this key.
    pub fn knows(&self, key: &str) -> bool {
        self.known.iter().any(|target| target.key() == Some(key))
    }

    /// The form, with a problem for each key that the view did not read.
    pub fn finish(mut self) -> Form {
        const MOST_NAMED: usize = 5;
        let link = self.link();
        let unknown: Vec<_> = link
            .keys()
            .filter(|key| !self.knows(key))
            .take(MOST_NAMED)
            .collect();
        for key in unknown {
            let message = format!(
                "Unknown key {}: the {} view does not use it here.",
                quoted(key),
                link.view()
            );
            let mut problem = Problem::removable(message, link.clone().without(key));
            let mut known = self.known.iter().filter_map(Target::key);
            if let Some(meant) = known.find(|known| is_slip_for(key, known)) {
                // The form's own link has the default list that this key was meant to replace.
                let kept = match self.defaulted.contains(&meant) {
                    true => link.clone().without(meant),
                    false => link.clone(),
                };
                let mended = Action::Go(kept.renamed(key, meant));
                problem
                    .remedies
                    .insert(0, Button::new(format!("Read it as “{meant}”"), mended));
            }
            self.form.problems.push(problem);
        }
        if !self.aside.is_empty() {
            self.add(Item::Note(format!(
                "Kept, but not used by this question: {}.",
                self.aside.join("; ")
            )));
        }
        self.form
    }

    fn locate(&mut self, name: &str) -> (Target, Option<String>) {
        let (target, text, count) = match &self.entry {
            Some((key, index, entry)) => (
                Target::Pair((*key).into(), *index, name.into()),
                entry.get(name).map(str::to_owned),
                entry
                    .pairs
                    .iter()
                    .filter(|(other, _)| other == name)
                    .count(),
            ),
            None => (
                Target::Key(name.into()),
                self.form.link.get(name),
                self.form.link.keys().filter(|key| *key == name).count(),
            ),
        };
        if count > 1 && !self.known.contains(&target) {
            let field = Field {
                target: target.clone(),
                ..Field::command("", "", "", Control::Short)
            };
            let first_only = field.enter(self.link(), text.as_deref().unwrap_or_default());
            self.complain_mended(
                format!(
                    "{} is given {count} times, but takes one value.",
                    quoted(name)
                ),
                first_only,
            );
        }
        (target, text)
    }

    fn read_at<K: Kind>(
        &mut self,
        param: &Param<K>,
        target: Target,
        text: Option<String>,
    ) -> K::Value {
        let (value, cause) = match text.as_deref().map(|text| param.kind.parse(text)) {
            Some(Ok(value)) => (value, None),
            Some(Err(cause)) => (param.default.clone(), Some(cause)),
            None => (param.default.clone(), None),
        };
        let control = param.kind.control();
        // A list only shows its own spelling of a word.
        let as_written = text.filter(|_| {
            cause.is_some() || !matches!(control, Control::Select(_) | Control::Switch)
        });
        let shown = param.kind.show(&value);
        let is_moved = cause.is_some() || shown != param.kind.show(&param.default);
        self.known.push(target.clone());
        self.add(Item::Field(Field {
            // An entry's leading words say what it is, which its title shows.
            is_set: is_moved && !matches!(target, Target::Word(..)),
            keypad: param.kind.keypad(),
            position: param.kind.position(&value).filter(|_| cause.is_none()),
            target,
            label: param.label.into(),
            help: param.help.into(),
            control,
            text: as_written.unwrap_or(shown),
            placeholder: param.kind.placeholder(),
            problem: cause.map(|cause| format!("{} ({}): {cause}.", param.label, param.key)),
        }));
        value
    }

    fn gather(&mut self, start: usize, title: String, style: GroupStyle) {
        let items = self.form.items.drain(start..).collect();
        self.add(Item::Group(Group {
            title,
            style,
            items,
        }));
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

    fn complain_mended(&mut self, message: String, mend: Action) {
        self.form.problems.push(match mend {
            Action::Go(link) => Problem::removable(message, link),
            _ => Problem::new(message),
        });
    }
}

/// Whether one letter more, fewer or wrong would explain `typed`.
fn is_slip_for(typed: &str, key: &str) -> bool {
    let (typed, key) = (typed.as_bytes(), key.as_bytes());
    let start = typed.iter().zip(key).take_while(|(a, b)| a == b).count();
    let end =
        (typed[start..].iter().rev().zip(key[start..].iter().rev())).take_while(|(a, b)| a == b);
    key.len() > 1 && typed.len().max(key.len()) - start - end.count() <= 1
}
