//! The address bar and the history.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use leptos::prelude::{window, window_event_listener_untyped};
use wasm_bindgen::JsValue;

use super::time::{Timer, now};
use crate::link::Link;

/// Safari throws after about 100 history calls in 30 seconds. So a burst of edits is written at
/// once, and only a long run of them, such as a slider's, has to wait its turn.
const BURST: f64 = 24.0;
const WRITE_INTERVAL_MS: f64 = 400.0;

thread_local! {
    static WAITING: RefCell<Option<(String, Timer)>> = const { RefCell::new(None) };
    /// When the writes so far would have ended, had each waited its turn.
    static PAID_UP: Cell<f64> = const { Cell::new(0.0) };
}

pub fn read() -> Link {
    Link::parse(&window().location().hash().unwrap_or_default())
}

/// Calls back when the user edits the address, follows a link or goes Back.
pub fn on_change(callback: impl Fn(Link) + 'static) {
    window_event_listener_untyped("hashchange", move |_| {
        WAITING.take();
        callback(read());
    });
    // The user's next move may be to reload or go Back.
    for gesture_end in ["pointerup", "keyup"] {
        window_event_listener_untyped(gesture_end, |_| flush());
    }
}

/// Rewrites the current history entry, at once or as soon as it is safe to.
pub fn replace(link: &Link) {
    let wait = PAID_UP.get() - BURST * WRITE_INTERVAL_MS - now();
    let timer = Timer::new(Duration::from_millis(wait.max(0.0) as u64), flush);
    WAITING.set(Some((link.to_string(), timer)));
    if wait <= 0.0 {
        flush();
    }
}

/// Writes a waiting edit now, so that Back or a reload will return to it.
pub fn flush() {
    if let Some((fragment, _)) = WAITING.take() {
        PAID_UP.set(PAID_UP.get().max(now()) + WRITE_INTERVAL_MS);
        // A sandboxed frame may refuse. The page works on without its address.
        let _ = window().history().and_then(|history| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment))
        });
    }
}

pub fn push(link: &Link) {
    flush();
    let _ = window().history().and_then(|history| {
        history.push_state_with_url(&JsValue::NULL, "", Some(&link.to_string()))
    });
}

/// The whole address of a link on this site.
pub fn absolute(link: &Link) -> String {
    let here = window().location().href().unwrap_or_default();
    format!(
        "{}{link}",
        here.split(['#', '?']).next().unwrap_or_default()
    )
}

/// The address of the folder that the site is served from.
pub fn site() -> String {
    let mut page = absolute(&Link::default());
    page.truncate(page.rfind('/').map_or(0, |slash| slash + 1));
    page
}
