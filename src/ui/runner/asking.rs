//! Asking a view for its form or to act, in whichever of its modules can answer.

use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Runner;
use crate::browser::module::Module;
use crate::browser::storage;
use crate::form::Form;
use crate::jobs::{Command, Effects, Message, Reply, Request};
use crate::link::Link;
use crate::views::{Home, listing};

/// More bytes than any one stat block has.
const LONG_INPUT: usize = 30_000;

impl Runner {
    /// A link's form, and the module that could read it.
    pub(super) async fn open(
        &self,
        link: &Link,
        message: fn(Request) -> Message,
    ) -> Result<(Module, Form), String> {
        let home = home(link)?;
        loop {
            let module = self.module(home).await?;
            match module.ask(message(self.request(home, link.clone())))? {
                Reply::Opened(form) if !form.needs_reader => return Ok((module, form)),
                Reply::Opened(_) => self.take_up_reader(&module, home)?,
                _ => return Err(Reply::UNEXPECTED.into()),
            }
        }
    }

    /// A command with a long input, such as a file, goes to a worker.
    pub async fn act(&self, command: Command) -> Result<Effects, String> {
        let link = self.app.form.read_untracked().link.clone();
        let (home, is_long) = (home(&link)?, command.input.len() > LONG_INPUT);
        let mut request = self.request(home, link);
        request.earlier = self.app.earlier.get_value();
        request
            .earlier
            .retain(|earlier| earlier.view() == request.link.view());
        loop {
            let module = self.module(home).await?;
            let message = Message::Act(request.clone(), command.clone());
            let reply = match is_long {
                true => self.pool.ask(&module, 0, None, message).await,
                false => module.ask(message),
            };
            match reply? {
                Reply::Effects(effects) if !effects.needs_reader => return Ok(effects),
                Reply::Effects(_) => self.take_up_reader(&module, home)?,
                _ => return Err(Reply::UNEXPECTED.into()),
            }
        }
    }

    /// Brings the form up to date with the storage. No answer depends on that, so work goes on.
    pub fn reload_shelf(self: &Rc<Self>) {
        let (this, link) = (self.clone(), self.app.link.get_untracked());
        if self.shelf.take().is_none() {
            return;
        }
        let busy = self.app.busy();
        spawn_local(async move {
            let opened = this.open(&link, Message::Form).await;
            if let (Ok((_, form)), true) = (opened, link == *this.app.link.read_untracked()) {
                this.app.form.set(form);
            }
            drop(busy);
        });
    }

    /// Starts on the reader's download, if the present view has one.
    pub fn expect_prose(self: &Rc<Self>) {
        if let Some(reader) =
            untrack(|| self.app.listing()).and_then(|listing| listing.home.reader())
        {
            self.has_prose.set(true);
            spawn_local(async move { drop(Module::load(Some(reader)).await) });
        }
    }

    async fn module(&self, home: Home) -> Result<Module, String> {
        let reader = home.reader().filter(|_| self.has_prose.get());
        Module::load(reader.or(home.module())).await
    }

    fn take_up_reader(&self, lacking: &Module, home: Home) -> Result<(), String> {
        self.has_prose.set(true);
        match lacking {
            Module::Loaded(name, _) if home.reader().is_some_and(|reader| reader != *name) => {
                Ok(())
            }
            _ => Err(Reply::UNEXPECTED.into()),
        }
    }

    fn request(&self, home: Home, link: Link) -> Request {
        let (Some(name), false) = (home.module(), self.app.is_embedded()) else {
            return link.into();
        };
        let mut shelf = self.shelf.borrow_mut();
        shelf.take_if(|(held, _)| *held != name);
        let (_, stored) = shelf.get_or_insert_with(|| (name, storage::read(name)));
        Request {
            stored: stored.clone(),
            ..link.into()
        }
    }
}

fn home(link: &Link) -> Result<Home, &'static str> {
    Ok(listing(link.view()).ok_or(Reply::UNEXPECTED)?.home)
}
