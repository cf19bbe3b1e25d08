//! Saying what was just done, and undoing it.

use leptos::prelude::*;

use super::app::{App, Step};
use crate::link::Link;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Notice {
    pub text: String,
    /// The link that it left, if it changed the link.
    pub link: Option<Link>,
    /// The shelf that it wrote to.
    pub shelf: &'static str,
    /// The stored entries that it changed, as they were.
    pub replaced: Vec<(String, Option<String>)>,
}

impl Notice {
    fn can_undo(&self) -> bool {
        self.link.is_some() || self.took_from_shelf()
    }

    fn took_from_shelf(&self) -> bool {
        self.replaced.iter().any(|(_, text)| text.is_some())
    }

    /// Back restores a link, but only its notice can restore a stored entry. So that one stays
    /// when the link moves on, and then restores the entry alone.
    pub fn outlasts_link(&mut self) -> bool {
        self.link = None;
        self.took_from_shelf()
    }
}

impl App {
    pub fn announce(self, notice: Notice) {
        let mut notices = self.notices.write();
        notices.retain_mut(Notice::outlasts_link);
        notices.push(notice);
    }

    fn undo(self) {
        let Some(notice) = self.notices.write().pop_if(|notice| notice.can_undo()) else {
            return;
        };
        let refusal = self.store(notice.shelf, notice.replaced).err();
        if let Some(link) = notice.link {
            self.go(link, Step::Visit);
        }
        self.problems.set(Vec::from_iter(refusal));
    }
}

/// The newest notice. Undoing it brings back the one before.
pub fn notice(app: App) -> AnyView {
    crate::browser::observe::event(window().into(), "keydown", move |event| {
        let event: web_sys::KeyboardEvent = wasm_bindgen::JsCast::unchecked_into(event);
        let is_undo = (event.ctrl_key() || event.meta_key()) && event.key() == "z";
        // A box that holds text has an undo of its own.
        if is_undo && !super::sight::is_typing() {
            app.undo();
        }
    });
    let newest = Memo::new(move |_| {
        let notices = app.notices.read();
        notices
            .last()
            .map(|notice| (notice.text.clone(), notice.can_undo()))
    });
    let banner = move |(text, can_undo): (String, bool)| {
        view! {
            <p class="notice banner">
                <span>{text}</span>
                <button type="button" class="chip" aria-keyshortcuts="Control+Z" hidden=!can_undo on:click=move |_| app.undo()>"Undo"</button>
                <button type="button" class="icon" aria-label="Dismiss" on:click=move |_| app.notices.set(Vec::new())>"×"</button>
            </p>
        }
    };
    view! { <div role="status">{move || newest.get().map(banner)}</div> }.into_any()
}
