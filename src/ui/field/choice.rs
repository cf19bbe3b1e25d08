//! Controls that offer a few values.

use leptos::prelude::*;

use super::Wiring;
use crate::form::{Control, Field, Pick};

pub(super) fn select(wiring: Wiring) -> AnyView {
    let options = Memo::new(move |_| {
        let Field {
            control,
            text,
            placeholder,
            ..
        } = wiring.field.get();
        let mut picks: Vec<_> = placeholder
            .map(|label| Pick::new("", label, ""))
            .into_iter()
            .collect();
        if let Control::Select(options) = control {
            picks.extend(options);
        }
        // A bad value from a link stays in sight, beside its message.
        if !picks.iter().any(|pick| pick.value == text) {
            picks.push(Pick::new(&text, &text, ""));
        }
        picks
    });
    let option = move |Pick { value, label, .. }| {
        let own = value.clone();
        view! { <option value=value prop:selected=move || wiring.field.read().text == own>{label}</option> }
    };
    let changed = move |event| {
        let list = event_target::<web_sys::HtmlSelectElement>(&event);
        wiring.pick(&list.value());
        // What a command is sent need not become the field's value.
        if wiring.command().is_some() {
            list.set_value(&wiring.field.read_untracked().text);
        }
    };
    view! {
        <select
            id=wiring.id("")
            name=wiring.name()
            aria-invalid=move || wiring.invalid()
            aria-describedby=wiring.described_by()
            on:change=changed
        >
            {move || options.get().into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

pub(super) fn switch(wiring: Wiring) -> AnyView {
    view! {
        <input
            type="checkbox"
            id=wiring.id("")
            name=wiring.name()
            aria-describedby=wiring.described_by()
            prop:checked=move || wiring.field.read().text == "1"
            on:change=move |event| wiring.enter(if event_target_checked(&event) { "1" } else { "0" })
        />
    }
    .into_any()
}
