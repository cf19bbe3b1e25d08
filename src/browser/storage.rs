//! Shelves of named entries in `localStorage`, under `oddsmith/<shelf>/<name>`.

use std::cell::RefCell;

use leptos::prelude::{window, window_event_listener_untyped};
use wasm_bindgen::JsValue;
use web_sys::Storage;

use super::describe;
use crate::order::sorted;

thread_local! {
    /// Changes that the browser refused, by key. They last as long as the tab.
    static UNSAVED: RefCell<Vec<(String, Option<String>)>> = const { RefCell::new(Vec::new()) };
}

fn storage() -> Result<Storage, JsValue> {
    window()
        .local_storage()?
        .ok_or_else(|| "storage is turned off".into())
}

fn prefix(shelf: &str) -> String {
    format!("oddsmith/{shelf}/")
}

/// A shelf's `(name, text)` pairs, sorted by name.
pub type Entries = Vec<(String, String)>;

pub fn read(shelf: &str) -> Entries {
    let (prefix, mut entries) = (prefix(shelf), UNSAVED.with_borrow(Clone::clone));
    if let Ok(storage) = storage() {
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        entries.extend(keys.filter(|key| key.starts_with(&prefix)).map(|key| {
            let text = storage.get_item(&key).ok().flatten();
            (key, text)
        }));
    }
    // The sort is stable, so an unsaved change hides what it was meant to replace.
    entries = sorted(entries, |a, b| a.0.cmp(&b.0));
    entries.dedup_by(|a, b| a.0 == b.0);
    entries
        .into_iter()
        .filter_map(|(key, text)| Some((key.strip_prefix(&prefix)?.into(), text?)))
        .collect()
}

pub fn get(shelf: &str, name: &str) -> Option<String> {
    let key = prefix(shelf) + name;
    let unsaved =
        UNSAVED.with_borrow(|unsaved| unsaved.iter().find(|(other, _)| *other == key).cloned());
    unsaved.map_or_else(|| storage().ok()?.get_item(&key).ok()?, |(_, text)| text)
}

/// Writes an entry, or removes it for `None`. If the browser refuses, the change still holds in
/// this tab, and the error says so.
pub fn write(shelf: &str, name: &str, text: Option<String>) -> Result<(), String> {
    let key = prefix(shelf) + name;
    UNSAVED.with_borrow_mut(|unsaved| unsaved.retain(|(other, _)| *other != key));
    let written = storage().and_then(|storage| match &text {
        Some(text) => storage.set_item(&key, text),
        None => storage.remove_item(&key),
    });
    written.map_err(|error| {
        UNSAVED.with_borrow_mut(|unsaved| unsaved.push((key, text)));
        format!(
            "The browser’s storage is full or blocked, so this change lasts only until you close or reload the tab. Export it or share its link to keep it. The browser said: {}",
            describe(&error),
        )
    })
}

/// Calls back when another tab changes the storage.
pub fn on_change(callback: impl Fn() + 'static) {
    window_event_listener_untyped("storage", move |_| callback());
}
