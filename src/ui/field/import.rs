//! Controls that hand pasted text or a file to a command.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{FileList, HtmlInputElement, InputEvent};

use super::Wiring;
use crate::jobs::Command;
use crate::ui::app::Step;

/// Text that could not be read stays in the box, to be corrected, even after a visit elsewhere.
pub(super) fn paste_box(wiring: Wiring) -> AnyView {
    let drafts = wiring.app.drafts;
    let name =
        wiring.app.link.read_untracked().view().to_owned() + &wiring.command().unwrap_or_default();
    let kept = drafts
        .write_value()
        .extract_if(.., |(other, _)| *other == name)
        .next();
    let text = RwSignal::new(kept.unwrap_or_default().1);
    on_cleanup(move || {
        let draft = text.try_get_untracked().map(|text| (name, text));
        drafts.try_update_value(|drafts| drafts.extend(draft));
    });
    let send = move || {
        let Some(name) = wiring.command() else {
            return;
        };
        let command = Command::new(name, text.get_untracked());
        spawn_local(async move {
            if wiring.app.command(command, Step::Visit).await {
                text.try_set(String::new());
            }
        });
    };
    let typed = move |event: web_sys::Event| {
        let was_empty = text.read_untracked().is_empty();
        text.set(event_target_value(&event));
        if was_empty
            && event
                .dyn_ref::<InputEvent>()
                .is_some_and(|event| event.input_type() == "insertFromPaste")
        {
            send();
        }
    };
    view! {
        <textarea
            id=wiring.id("")
            rows="3"
            spellcheck="false"
            placeholder=move || wiring.placeholder()
            aria-describedby=wiring.described_by()
            prop:value=move || text.get()
            on:input=typed
        ></textarea>
        <button type="button" class="chip" hidden=move || text.read().is_empty() on:click=move |_| send()>"Import"</button>
    }
    .into_any()
}

pub(super) fn file_chooser(wiring: Wiring, extensions: String) -> AnyView {
    let import = move |files: Option<FileList>| {
        let Some((name, files)) = wiring.command().zip(files) else {
            return;
        };
        if files.length() > 1 {
            wiring
                .app
                .refuse("Nothing was imported. Drop one file at a time.".into());
        } else if let Some(file) = files.get(0) {
            wiring.app.import(name, file);
        }
    };
    let chosen = move |event: web_sys::Event| {
        if let Some(input) = event
            .target()
            .map(JsCast::unchecked_into::<HtmlInputElement>)
        {
            import(input.files());
            // Choosing the same file again, once it is corrected, must count as a change.
            input.set_value("");
        }
    };
    view! {
        <div
            class="drop"
            on:dragover=|event| event.prevent_default()
            on:drop=move |event| {
                event.prevent_default();
                import(event.data_transfer().and_then(|dropped| dropped.files()));
            }
        >
            <span aria-hidden="true">"Choose a file, or drop one here"</span>
            <input type="file" id=wiring.id("") accept=extensions aria-describedby=wiring.described_by() on:change=chosen />
        </div>
    }
    .into_any()
}
