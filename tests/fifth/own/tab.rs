//! The shell's part: a link, and a store that commands write to.

use std::collections::BTreeMap;

use oddsmith::form::{Control, Field, Form, Pick};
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
        let oddsmith::form::Target::Command(command) = self.fields(label).remove(0).target else {
            panic!("{label} is no command");
        };
        self.run(&command, &pick.unwrap().value).unwrap()
    }
}
