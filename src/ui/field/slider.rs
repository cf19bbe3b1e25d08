//! A slider, and the name of the stretch that it is on.

use leptos::prelude::*;

use super::Wiring;
use crate::form::{Control, number};

pub(super) fn slider(wiring: Wiring) -> AnyView {
    let track = Memo::new(move |_| match &wiring.field.read().control {
        Control::Slider {
            min,
            max,
            step,
            marks,
        } => ([*min, *max, *step], marks.clone()),
        _ => Default::default(),
    });
    let value = Memo::new(move |last| {
        let field = wiring.field.read();
        let text = field
            .placeholder
            .as_ref()
            .filter(|_| field.text.is_empty())
            .unwrap_or(&field.text);
        let position = field.position.or_else(|| number::parse(text).ok());
        position.or(last.copied()).unwrap_or_default()
    });
    let bound = move |index: usize| move || track.read().0[index].to_string();
    let mark = move || {
        track
            .read()
            .1
            .iter()
            .rfind(|(from, _)| *from <= value.get())
            .map(|(_, name)| name.clone())
    };
    view! {
        {move || mark().map(|name| view! { <span class="mark">{name}</span> })}
        <input
            type="range"
            min=bound(0)
            max=bound(1)
            step=bound(2)
            aria-labelledby=wiring.id("-label")
            aria-valuetext=move || mark().map(|name| format!("{}, {name}", value.get()))
            prop:value=move || {
                track.track();
                value.get()
            }
            on:input=move |event| wiring.enter(&event_target_value(&event))
        />
    }
    .into_any()
}
