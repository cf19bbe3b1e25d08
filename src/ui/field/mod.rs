//! One field: its label, help, control and message.

mod choice;
mod import;
mod search;
mod slider;
mod text;

use leptos::prelude::*;

use choice::{select, switch};
use import::{file_chooser, paste_box};
use search::search;
use slider::slider;
use text::{text_area, text_box};

use super::app::{App, Step};
use super::keyed::unique_id;
use crate::form::{Control, Field, Target};

/// What every control is wired to.
#[derive(Clone, Copy)]
struct Wiring {
    app: App,
    field: Memo<Field>,
    id: StoredValue<String>,
}

impl Wiring {
    fn id(self, suffix: &str) -> String {
        self.id.get_value() + suffix
    }

    /// Typing and dragging edit the present entry of the history.
    fn enter(self, text: &str) {
        self.app
            .enter(&self.field.get_untracked(), text, Step::Edit);
    }

    /// Picking may change much else, so Back undoes it.
    fn pick(self, value: &str) {
        self.app
            .enter(&self.field.get_untracked(), value, Step::Visit);
    }

    fn name(self) -> Option<String> {
        self.field.with_untracked(|field| {
            if let Target::Key(key) = &field.target {
                Some(key.clone())
            } else {
                None
            }
        })
    }

    fn command(self) -> Option<String> {
        match &self.field.read_untracked().target {
            Target::Command(name) => Some(name.clone()),
            _ => None,
        }
    }

    fn invalid(self) -> Option<&'static str> {
        self.field.read().problem.is_some().then_some("true")
    }

    fn described_by(self) -> String {
        format!("{} {}", self.id("-help"), self.id("-problem"))
    }

    fn placeholder(self) -> Option<String> {
        self.field.read().placeholder.clone()
    }
}

pub fn field(app: App, field: Memo<Field>) -> AnyView {
    let wiring = Wiring {
        app,
        field,
        id: StoredValue::new(unique_id()),
    };
    let Field { label, control, .. } = field.get_untracked();
    let (class, control) = match control {
        Control::Slider { .. } => (
            "field slider",
            (text_box(wiring), slider(wiring)).into_any(),
        ),
        Control::Short => ("field short", text_box(wiring)),
        Control::Line => ("field", text_box(wiring)),
        Control::Lines => ("field", text_area(wiring)),
        Control::Paste => ("field", paste_box(wiring)),
        Control::Select(_) => ("field select", select(wiring)),
        Control::Switch => ("field switch", switch(wiring)),
        Control::Search(_) => ("field", search(wiring)),
        Control::File(extensions) => ("field", file_chooser(wiring, extensions)),
    };
    let helping = RwSignal::new(false);
    let problem = Memo::new(move |_| field.read().problem.clone());
    // The style sheet widens a box to show its whole value.
    let letters = move || {
        field.with(|field| {
            field
                .text
                .len()
                .max(field.placeholder.as_ref().map_or(0, String::len))
                .min(24)
                .to_string()
        })
    };
    view! {
        <div class=class data-target=move || field.read().target.to_string() style:--letters=letters>
            <div class="label">
                <label for=wiring.id("") id=wiring.id("-label")>{label}</label>
                <button
                    type="button"
                    class="icon help"
                    hidden=move || field.read().help.is_empty()
                    aria-label="Explain"
                    aria-describedby=wiring.id("-label")
                    aria-expanded=move || helping.get().to_string()
                    on:click=move |_| helping.update(|helping| *helping = !*helping)
                >
                    "?"
                </button>
            </div>
            {control}
            <p class="note" id=wiring.id("-help") hidden=move || !helping.get()>{move || field.read().help.clone()}</p>
            {move || problem.get().map(|problem| view! { <p class="problem" role="alert" id=wiring.id("-problem")>{problem}</p> })}
        </div>
    }
    .into_any()
}
