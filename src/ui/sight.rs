//! Keeping in sight what matters: a link's answer, a problem, and the control in the user's hand.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{
    Element, HtmlElement, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition,
};

use super::app::{App, Status};
use crate::browser::observe;
use crate::browser::time::Timer;

/// Half-typed text often has a problem, which is no reason to scroll away from it.
const TYPING_REST: Duration = Duration::from_millis(700);
const PROBLEM: &str = "main :not(.toasts *)[role=alert]";

fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

pub fn scroll_to(element: &Element, position: ScrollLogicalPosition) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(position);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

fn is_in_sight(element: &Element) -> bool {
    let edges = element.get_bounding_client_rect();
    let room = document()
        .document_element()
        .map_or(0, |root| root.client_height());
    edges.top() >= 0.0 && edges.bottom() <= room.into()
}

pub fn is_typing() -> bool {
    find(":focus:is(textarea, [type=text], [type=search]):not(:placeholder-shown, [aria-expanded=false])").is_some()
}

/// Brings a problem into view with its field: the one in use if it has any, or else the first.
fn show_problem() -> Option<Element> {
    let holder = find(".field:focus-within [role=alert]")
        .or_else(|| find(PROBLEM))?
        .parent_element()?;
    while let Ok(Some(fold)) = holder.closest("details:not([open])") {
        fold.set_attribute("open", "").ok()?;
    }
    scroll_to(&holder, ScrollLogicalPosition::Nearest);
    Some(holder)
}

pub fn focus_problem() {
    let control = |holder: Element| {
        holder
            .query_selector("input, select, textarea, .chip")
            .ok()?
    };
    if let Some(control) = show_problem().and_then(control) {
        let _ = control.unchecked_into::<HtmlElement>().focus();
    }
}

/// Scrolls to a problem when one arises, and to the answer that a link was sent for.
pub fn follow(app: App) {
    let waiting = StoredValue::new_local(None::<Timer>);
    Effect::new(move || {
        let (status, is_busy) = (app.status.get(), app.is_busy());
        let delay = if is_typing() {
            TYPING_REST
        } else {
            Duration::ZERO
        };
        waiting.set_value(
            (status == Status::Refused && !is_busy)
                .then(|| Timer::new(delay, || drop(show_problem()))),
        );
        if !is_busy && std::mem::take(&mut *app.is_arriving.write_value()) {
            let asked = untrack(|| app.reported(|report| report.asked.clone()));
            let figure = asked.and_then(|id| find(&format!("[data-figure='{id}']")));
            if let Some(figure) = figure.filter(|figure| !is_in_sight(figure)) {
                scroll_to(&figure, ScrollLogicalPosition::Center);
            }
        }
    });
    // Someone who has started to read is left where they are.
    for gesture in ["wheel", "pointerdown", "keydown"] {
        observe::event(window().into(), gesture, move |_| {
            app.is_arriving.set_value(false)
        });
    }
}

/// Holds the control being edited still, while the answer above it grows and shrinks.
pub fn hold_steady(app: App, page: &Element, lead: HtmlElement) {
    let held = StoredValue::new_local(None::<(Element, f64)>);
    let top = |element: &Element| element.get_bounding_client_rect().top();
    let hold =
        move |control: Option<Element>| held.set_value(control.map(|it| (it.clone(), top(&it))));
    observe::event(page.clone().into(), "input", move |event| {
        hold(Some(event_target(&event)))
    });
    observe::event(window().into(), "scroll", move |_| {
        hold(held.get_value().map(|(control, _)| control))
    });
    let steady = move || {
        let is_edited = |(control, _): &(Element, f64)| {
            control.is_connected() && app.edited.read_value().is_some()
        };
        let Some((control, was)) = held.try_get_value().flatten().filter(is_edited) else {
            return drop(HtmlElement::style(&lead).remove_property("min-height"));
        };
        window().scroll_by_with_x_and_y(0.0, top(&control) - was);
        // At the top of the page there is nowhere to scroll back to.
        let risen = was - top(&control);
        if risen >= 1.0 && top(&lead) > 0.0 {
            let height = lead.get_bounding_client_rect().height() + risen;
            let _ = HtmlElement::style(&lead).set_property("min-height", &format!("{height}px"));
        }
    };
    observe::size(page, steady);
}

/// Gives the focus back to a field that its own edit has moved or rebuilt.
pub fn keep_focus(app: App) {
    // Where the caret stood at the last edit, if that was made with the focus.
    let caret = StoredValue::new(None::<Option<u32>>);
    observe::event(window().into(), "input", move |event| {
        let control = event_target::<HtmlInputElement>(&event);
        let has_focus = document().active_element().as_ref() == Some(&control);
        caret.set_value(has_focus.then(|| control.selection_start().ok().flatten()));
    });
    let waiting = StoredValue::new_local(None::<Timer>);
    let restore = move || {
        let (target, caret) = app.edited.get_value().zip(caret.get_value())?;
        let control = find(&format!(
            "[data-target='{target}'] :is(input, select, textarea)"
        ))?;
        let control: HtmlInputElement = control.unchecked_into();
        if find(":focus").is_none() {
            control.focus().ok()?;
            control.set_selection_range(caret?, caret?).ok()?;
        }
        Some(())
    };
    Effect::new(move || {
        app.form.track();
        waiting.set_value(Some(Timer::new(Duration::ZERO, move || {
            restore().unwrap_or_default()
        })));
    });
}
