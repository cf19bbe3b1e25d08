//! Watching sizes, visibility and the display. Each watch ends with the component that began it.

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, EventTarget, IntersectionObserver, IntersectionObserverEntry, ResizeObserver,
};

/// Holds a callback for the browser, and unhooks it when the current owner is disposed.
fn keep<T: ?Sized + 'static>(callback: Closure<T>, unhook: impl Fn(&js_sys::Function) + 'static) {
    let kept =
        StoredValue::new_local((callback, Box::new(unhook) as Box<dyn Fn(&js_sys::Function)>));
    on_cleanup(move || {
        kept.try_with_value(|(callback, unhook)| unhook(callback.as_ref().unchecked_ref()));
    });
}

pub fn size(element: &Element, changed: impl Fn() + 'static) {
    let callback = Closure::<dyn Fn()>::new(changed);
    if let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) {
        observer.observe(element);
        keep(callback, move |_| observer.disconnect());
    }
}

/// A first guess at [`visibility`], which takes a frame to answer.
pub fn is_above_the_fold(element: &Element) -> bool {
    let height = window()
        .inner_height()
        .ok()
        .and_then(|height| height.as_f64());
    height.is_none_or(|height| element.get_bounding_client_rect().top() < height)
}

pub fn visibility(element: &Element, changed: impl Fn(bool) + 'static) {
    let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        changed(
            entries
                .at(-1)
                .unchecked_into::<IntersectionObserverEntry>()
                .is_intersecting(),
        );
    });
    if let Ok(observer) = IntersectionObserver::new(callback.as_ref().unchecked_ref()) {
        observer.observe(element);
        keep(callback, move |_| observer.disconnect());
    }
}

/// Hears an event on its way down, before any handler has acted on it.
pub fn event(target: EventTarget, name: &'static str, happened: impl Fn(web_sys::Event) + 'static) {
    let callback = Closure::<dyn Fn(web_sys::Event)>::new(happened);
    if target
        .add_event_listener_with_callback_and_bool(name, callback.as_ref().unchecked_ref(), true)
        .is_ok()
    {
        keep(callback, move |callback| {
            drop(target.remove_event_listener_with_callback_and_bool(name, callback, true))
        });
    }
}

/// Whether a media query matches.
pub fn media(query: &str) -> RwSignal<bool> {
    let list = window().match_media(query).ok().flatten();
    let matches = RwSignal::new(list.as_ref().is_some_and(|list| list.matches()));
    if let Some(list) = list {
        event(list.clone().into(), "change", move |_| {
            matches.set(list.matches())
        });
    }
    matches
}

/// Device pixels to a CSS pixel, which zooming or another screen changes.
pub fn pixel_ratio() -> Memo<f64> {
    Memo::new(|_| {
        let ratio = window().device_pixel_ratio();
        media(&format!("(resolution: {ratio}dppx)")).track();
        ratio
    })
}
