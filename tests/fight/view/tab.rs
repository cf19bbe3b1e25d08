//! The shell's part: a link, and a store that commands write to.

#![allow(dead_code, reason = "two test crates each use a part")]

use std::collections::BTreeMap;

use oddsmith::form::{Action, Control, Field, Form, GroupStyle, Item, Pick};
use oddsmith::jobs::{Command, Effects, Job, Request, answer};
use oddsmith::link::Link;
use oddsmith::report::Report;
use oddsmith::views::fight::VIEW;

#[derive(Clone)]
pub struct Tab {
    pub link: Link,
    pub store: BTreeMap<String, String>,
}

impl Tab {
    pub fn new(query: &str) -> Self {
        Self::at(&format!("#fight?party=Ours&{query}"))
    }

    pub fn at(fragment: &str) -> Self {
        Self {
            link: Link::parse(fragment).with("fights", 300),
            store: BTreeMap::new(),
        }
    }

    pub fn request(&self) -> Request {
        let mut request = Request::from(self.link.clone());
        request.stored.extend(self.store.clone());
        request
    }

    pub fn form(&self) -> Form {
        Job::open(&VIEW, &self.request()).0
    }

    #[track_caller]
    pub fn report(&self) -> Report {
        answer(&VIEW, &self.link).unwrap()
    }

    #[track_caller]
    pub fn result(&self, name: &str) -> f64 {
        self.report().result(name).unwrap().value
    }

    #[track_caller]
    pub fn wipe(&self) -> f64 {
        self.result("wipe")
    }

    pub fn run(&mut self, name: &str, input: &str) -> Result<Effects, String> {
        let mut request = self.request();
        request.link = self.form().link;
        let effects = VIEW.act.unwrap()(&request, &Command::new(name, input))?;
        self.link = effects.go.clone().unwrap_or(request.link);
        for (key, value) in effects.store.clone() {
            match value {
                Some(value) => self.store.insert(key, value),
                None => self.store.remove(&key),
            };
        }
        Ok(effects)
    }

    pub fn fields(&self, label: &str) -> Vec<Field> {
        let form = self.form();
        let fields = form.fields().filter(|field| field.label == label);
        fields.cloned().collect()
    }

    /// The text on each card that has any.
    pub fn texts(&self) -> Vec<String> {
        let fields = self.fields("Stat block").into_iter();
        fields.map(|field| field.text).collect()
    }

    #[track_caller]
    pub fn picks(&self, label: &str) -> Vec<Pick> {
        match self.fields(label).remove(0).control {
            Control::Search(picks) => picks,
            other => panic!("{other:?}"),
        }
    }

    /// Chooses from a search by name.
    #[track_caller]
    pub fn pick(&mut self, label: &str, name: &str) -> Effects {
        let pick = self.picks(label).into_iter().find(|it| it.label == name);
        self.enter(label, 0, &pick.unwrap().value)
    }

    #[track_caller]
    pub fn perform(&mut self, action: Action) -> Effects {
        self.link = match action {
            Action::Command(name, input) => return self.run(&name, &input).unwrap(),
            Action::Go(link) => link,
            other => panic!("{other:?}"),
        };
        Effects::default()
    }

    /// Types in the `nth` field with this label.
    #[track_caller]
    pub fn enter(&mut self, label: &str, nth: usize, text: &str) -> Effects {
        let action = self.fields(label)[nth].enter(self.form().link, text);
        self.perform(action)
    }

    /// With the contents of each group after it.
    fn items(&self) -> Vec<Item> {
        fn flattened(item: &Item) -> Vec<Item> {
            let mut items = vec![item.clone()];
            if let Item::Group(group) = item {
                items.extend(group.items.iter().flat_map(flattened));
            }
            items
        }
        self.form().items.iter().flat_map(flattened).collect()
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) -> Effects {
        let button = self.items().into_iter().find_map(|item| match item {
            Item::Buttons(_, row) => row.into_iter().find(|button| button.label == label),
            _ => None,
        });
        self.perform(button.expect(label).action)
    }

    /// Presses the cross on the card with this title.
    #[track_caller]
    pub fn remove(&mut self, title: &str) -> Effects {
        let removal = self.items().into_iter().find_map(|item| match item {
            Item::Group(card) if card.title == title => match card.style {
                GroupStyle::Card(removal) => removal,
                _ => None,
            },
            _ => None,
        });
        self.perform(removal.expect(title))
    }

    /// Every note of the form, a line each.
    pub fn notes(&self) -> String {
        let notes = self.items().into_iter().filter_map(|item| match item {
            Item::Note(note) => Some(note + "\n"),
            _ => None,
        });
        notes.collect()
    }

    /// A side's lines as the link writes them.
    pub fn lines(&self, key: &str) -> Vec<String> {
        let lines = self.link.entries(key);
        lines.iter().map(ToString::to_string).collect()
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "“{words}” is not in: {text}");
}
