//! A modal dialog, and text that is there to be copied.

use leptos::html::Dialog;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlTextAreaElement;

use super::keyed::unique_id;
use crate::browser::files;

/// Open from the moment that it is shown.
pub fn dialog(
    title: &'static str,
    contents: AnyView,
    closed: impl Fn() + Send + Sync + 'static,
) -> AnyView {
    let element = NodeRef::<Dialog>::new();
    element.on_load(|element| drop(element.show_modal()));
    let close = move || {
        element
            .get_untracked()
            .into_iter()
            .for_each(|element| element.close())
    };
    // The dialog's own box is all backdrop: its contents fill an inner one.
    let pressed = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() && event.detail() < 2 {
            close();
        }
    };
    // The second click of the double one that opened it is not meant for what it lands on.
    let clicked = |event: web_sys::MouseEvent| {
        if event.detail() > 1 {
            event.stop_propagation();
        }
    };
    view! {
        <dialog node_ref=element aria-label=title on:close=move |_: web_sys::Event| closed() on:mousedown=pressed on:click:capture=clicked>
            <div class="dialog">
                <div class="panel-head">
                    <h2>{title}</h2>
                    <button type="button" class="icon" aria-label="Close" on:click=move |_| close()>"×"</button>
                </div>
                {contents}
            </div>
        </dialog>
    }
    .into_any()
}

/// Copies, and says in `outcome` how that went.
pub fn copy(text: String, outcome: RwSignal<&'static str>) {
    spawn_local(async move {
        outcome.try_set(if files::copy(&text).await {
            "Copied."
        } else {
            "The browser would not copy. Select the text and copy it yourself."
        });
    });
}

pub fn copy_button(text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    let (outcome, text) = (RwSignal::new(""), Memo::new(move |_| text()));
    Effect::new(move || {
        text.track();
        outcome.set("");
    });
    view! {
        <span class="note" role="status">{outcome}</span>
        <button type="button" on:click=move |_| copy(text.get_untracked(), outcome)>"Copy"</button>
    }
    .into_any()
}

/// Text in a box, where it can be selected if the clipboard is denied.
pub fn copyable(label: &'static str, text: Signal<String>) -> AnyView {
    let id = unique_id();
    let select = |event: web_sys::FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    view! {
        <div class="copyable">
            <div class="panel-head">
                <label for=id.clone()>{label}</label>
                <div class="bar">{copy_button(move || text.get())}</div>
            </div>
            <textarea id=id readonly rows="3" prop:value=move || text.get() on:focus=select></textarea>
        </div>
    }
    .into_any()
}
