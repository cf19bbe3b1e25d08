//! Boxes to type a value in.

use leptos::prelude::*;

use super::Wiring;
use crate::form::Keypad;

/// The text to put in a box, and what to call as the user types in it. The box is rewritten only
/// when the value changes for some other reason than their typing.
fn typing(wiring: Wiring) -> (RwSignal<String>, impl Fn(web_sys::Event) + Copy) {
    let text = Memo::new(move |_| wiring.field.read().text.clone());
    let (boxed, sent) = (
        RwSignal::new(text.get_untracked()),
        StoredValue::new(None::<String>),
    );
    Effect::new(move || {
        let text = text.get();
        let has_focus = document()
            .active_element()
            .is_some_and(|element| element.id() == wiring.id(""));
        // A command may give back a tidied version of what it was sent.
        let is_command = wiring.command().is_some();
        let is_echo = sent
            .get_value()
            .is_some_and(|sent| sent.trim() == text.trim() || is_command);
        if !(has_focus && is_echo) {
            boxed.set(text);
        }
    });
    let typed = move |event: web_sys::Event| {
        let text = event_target_value(&event);
        sent.set_value(Some(text.clone()));
        wiring.enter(&text);
    };
    (boxed, typed)
}

pub(super) fn text_box(wiring: Wiring) -> AnyView {
    let (text, typed) = typing(wiring);
    let keypad = move || match wiring.field.read().keypad {
        Keypad::Text => None,
        Keypad::Digits => Some("numeric"),
        Keypad::Decimal => Some("decimal"),
    };
    view! {
        <input
            type="text"
            id=wiring.id("")
            name=wiring.name()
            inputmode=keypad
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            placeholder=move || wiring.placeholder()
            aria-invalid=move || wiring.invalid()
            aria-describedby=wiring.described_by()
            prop:value=move || text.get()
            on:input=typed
        />
    }
    .into_any()
}

pub(super) fn text_area(wiring: Wiring) -> AnyView {
    let (text, typed) = typing(wiring);
    view! {
        <textarea
            id=wiring.id("")
            name=wiring.name()
            rows=move || text.read().lines().count().clamp(4, 14).to_string()
            spellcheck="false"
            placeholder=move || wiring.placeholder()
            aria-invalid=move || wiring.invalid()
            aria-describedby=wiring.described_by()
            prop:value=move || text.get()
            on:input=typed
        ></textarea>
    }
    .into_any()
}
