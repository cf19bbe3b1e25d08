//! What fields and buttons do: edit the link, or run a view's command and apply its effects.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::app::{App, Step};
use super::notice::Notice;
use super::runner::Runner;
use crate::browser::{files, storage};
use crate::form::{Action, Field, File};
use crate::jobs::keys::SEED;
use crate::jobs::{Command, Effects};
use crate::link::Link;
use crate::views::listing;

impl App {
    pub fn enter(self, field: &Field, text: &str, step: Step) {
        let link = self.form.read_untracked().link.clone();
        self.perform(field.enter(link, text), step);
        self.edited.set_value(Some(field.target.clone()));
    }

    pub fn perform(self, action: Action, step: Step) {
        match action {
            Action::Go(link) => self.go(link, step),
            Action::Remove(key, index) => {
                let link = self.form.read_untracked().without_entry(&key, index);
                self.go(link, step);
            }
            Action::Command(name, input) => spawn_local(async move {
                self.command(Command::new(name, input), step).await;
            }),
            Action::Download(file) => self.download(file),
            Action::Reroll => {
                const SEEDS: u32 = 1_000_000;
                match getrandom::u32() {
                    Ok(bits) => {
                        self.go(self.link.get_untracked().with(SEED.key, bits % SEEDS), step)
                    }
                    Err(_) => self.report_failure(Err(
                        "The browser gave no randomness. Type a seed instead.".into(),
                    )),
                }
            }
        }
    }

    /// Does what a card's remove button does, and offers to undo it.
    pub fn remove(self, title: String, action: Action) {
        let before = self.link.get_untracked();
        spawn_local(async move {
            match action {
                Action::Command(name, input) => {
                    self.command(Command::new(name, input), Step::Visit).await;
                }
                action => self.perform(action, Step::Visit),
            }
            self.offer_undo(format!("Removed {title}."), before);
        });
    }

    pub fn download(self, file: File) {
        spawn_local(async move { self.report_failure(files::download(&file).await) });
    }

    pub fn import(self, name: String, file: web_sys::File) {
        let busy = self.busy();
        self.with_runner(Runner::expect_prose);
        spawn_local(async move {
            match files::read_text(&file).await {
                Ok(decoded) => {
                    let command = Command {
                        name,
                        input: decoded.text,
                        file_name: Some(file.name()),
                        encoding: decoded.encoding,
                    };
                    self.command(command, Step::Visit).await;
                }
                Err(problem) => self.refuse(problem),
            }
            drop(busy);
        });
    }

    /// Whether the view carried it out.
    pub async fn command(self, command: Command, step: Step) -> bool {
        let Some(runner) = self.runner.get_value() else {
            return false;
        };
        let before = self.link.get_untracked();
        let _busy = self.busy();
        let outcome = runner.act(command).await;
        let outcome = outcome.map(|effects| self.apply(effects, before, step));
        outcome.map_err(|problem| self.refuse(problem)).is_ok()
    }

    /// Says why a command failed, in place of any word of the last one's success.
    pub fn refuse(self, problem: String) {
        self.problems.set(vec![problem]);
        self.notices.write().retain(Notice::took_from_shelf);
    }

    /// Writes to a shelf. An error is the browser's first refusal.
    pub fn store(self, shelf: &str, entries: Vec<(String, Option<String>)>) -> Result<(), String> {
        let mut outcome = Ok(());
        for (name, text) in &entries {
            outcome = outcome.and(storage::write(shelf, name, text.clone()));
        }
        if !entries.is_empty() {
            self.with_runner(Runner::reload_shelf);
        }
        outcome
    }

    fn apply(self, effects: Effects, before: Link, step: Step) {
        let Effects {
            go,
            store,
            download,
            notice,
            mut problems,
            ..
        } = effects;
        let shelf = listing(before.view())
            .and_then(|listing| listing.home.module())
            .unwrap_or_default();
        let as_it_is = |(name, text): &(String, Option<String>)| {
            Some((name.clone(), storage::get(shelf, name))).filter(|(_, old)| old != text)
        };
        let replaced = store.iter().filter_map(as_it_is).collect();
        let refusal = self.store(shelf, store).err();
        // A slow import must not pull the user back to a view that they have left.
        if let Some(link) = go.filter(|_| self.link.read_untracked().view() == before.view()) {
            let edited = self.edited.get_value();
            self.go(link, step);
            self.edited.set_value(edited);
        }
        if let Some(text) = notice.filter(|_| refusal.is_none()) {
            let after = self.link.get_untracked();
            let before = if after.view() == before.view() {
                before
            } else {
                after.clone()
            };
            self.announce(Notice {
                text,
                links: [before, after],
                shelf,
                replaced,
            });
        }
        problems.extend(refusal);
        self.problems.set(problems);
        download.into_iter().for_each(|file| self.download(file));
    }
}
