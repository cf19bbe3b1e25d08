//! Reads a link's values and builds its form in the same pass.

mod lists;
mod problems;

use super::number::quoted;
use super::{
    Action, Button, Control, Field, Form, Group, GroupStyle, Item, Kind, List, Number, Optional,
    Param, Target,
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

    /// Whether the view has read this key.
    pub fn knows(&self, key: &str) -> bool {
        self.known.iter().any(|target| target.key() == Some(key))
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
}
