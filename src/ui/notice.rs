//! Saying what was just done, and undoing it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::app::{App, Step};
use super::sight;
use crate::browser::observe;
use crate::link::Link;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Notice {
    pub text: String,
    /// The link before it was done, and after.
    pub links: [Link; 2],
    /// The shelf that it wrote to.
    pub shelf: &'static str,
    /// The stored entries that it changed, as they were.
    pub replaced: Vec<(String, Option<String>)>,
}

impl Notice {
    /// Back restores a link, but only its notice can restore a stored entry.
    pub fn took_from_shelf(&self) -> bool {
        self.replaced.iter().any(|(_, text)| text.is_some())
    }

    fn moved_link(&self) -> bool {
        self.links[0] != self.links[1]
    }

    pub fn can_undo(&self) -> bool {
        self.moved_link() || self.took_from_shelf()
    }
}

impl App {
    pub fn announce(self, notice: Notice) {
        const MOST_KEPT: usize = 100;
        let mut notices = self.notices.write();
        notices.retain(Notice::can_undo);
        notices.push(notice);
        if notices.len() > MOST_KEPT {
            notices.remove(0);
        }
    }

    /// Offers to undo the step from `before` to the present link, unless a notice already does.
    pub fn offer_undo(self, text: String, before: Link) {
        let links = [before, self.link.get_untracked()];
        if links[0] != links[1]
            && self
                .notices
                .read_untracked()
                .last()
                .is_none_or(|last| last.links != links)
        {
            self.announce(Notice {
                text,
                links,
                ..Notice::default()
            });
        }
    }

    /// Which notices show, newest first: the step that led here, and the last few things unstored.
    fn offered(self) -> Vec<usize> {
        const MOST_SHOWN: usize = 3;
        let (notices, link) = (self.notices.read(), self.link.read());
        let led_here = notices.iter().rposition(|notice| notice.links[1] == *link);
        let is_offered =
            |&index: &usize| Some(index) == led_here || notices[index].took_from_shelf();
        (0..notices.len())
            .rev()
            .filter(is_offered)
            .take(MOST_SHOWN)
            .collect()
    }

    fn undo(self, index: usize) {
        let Notice {
            links: [before, after],
            shelf,
            replaced,
            ..
        } = self.notices.write().remove(index);
        let refusal = self.store(shelf, replaced).err();
        if after == *self.link.read_untracked() && after != before {
            self.set_link(before, Step::Visit);
        }
        self.problems.set(Vec::from_iter(refusal));
    }

    /// Takes with it the older steps, which would otherwise show in its place.
    fn dismiss(self, index: usize) {
        let mut notices = self.notices.write();
        notices.remove(index);
        notices.retain(Notice::took_from_shelf);
    }
}

pub fn notices(app: App) -> AnyView {
    observe::event(window().into(), "keydown", move |event| {
        let event: web_sys::KeyboardEvent = event.unchecked_into();
        // A box that is being typed in has an undo of its own.
        if (event.ctrl_key() || event.meta_key()) && event.key() == "z" && !sight::is_typing() {
            // The browser would undo the typing in a box that was left.
            event.prevent_default();
            let mut offered = untrack(|| app.offered()).into_iter();
            if let Some(index) =
                offered.find(|&index| app.notices.read_untracked()[index].can_undo())
            {
                app.undo(index);
            }
        }
    });
    let banner = move |index: usize| {
        let notice = &app.notices.read()[index];
        view! {
            <p class="notice banner">
                <span>{notice.text.clone()}</span>
                <button type="button" class="chip" aria-keyshortcuts="Control+Z" hidden=!notice.can_undo() on:click=move |_| app.undo(index)>"Undo"</button>
                <button type="button" class="icon" aria-label="Dismiss" on:click=move |_| app.dismiss(index)>"×"</button>
            </p>
        }
    };
    view! { <div role="status">{move || app.offered().into_iter().rev().map(banner).collect_view()}</div> }.into_any()
}
