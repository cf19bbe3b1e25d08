//! A form's groups, buttons and notes.

use std::mem::discriminant;

use leptos::prelude::*;

use super::app::{App, Step, question};
use super::field::field;
use super::keyed::{keyed, variant};
use super::runner::Runner;
use crate::form::{Action, Button, Field, Group, GroupStyle, Item, Target};
use crate::link::Link;

/// Cards or fields that take a few milliseconds to build.
const SLICE: usize = 8;

pub fn items(app: App, items: impl Fn() -> Vec<Item> + Send + Sync + 'static) -> AnyView {
    view! { <div class="fields">{keyed(app, SLICE, items, key, move |one| item(app, one))}</div> }
        .into_any()
}

/// A card's title changes as its fields are edited, so cards go by their order alone.
fn key(item: &Item) -> String {
    match item {
        Item::Field(field) => format!("{:?} {}", discriminant(&field.control), field.label),
        Item::Group(Group {
            style: GroupStyle::Card(_),
            ..
        }) => "card".into(),
        Item::Group(group) => format!("group {:?} {}", discriminant(&group.style), group.title),
        Item::Buttons(..) => "buttons".into(),
        Item::Note(_) => "note".into(),
        Item::AwaitingReader => "awaiting".into(),
    }
}

fn item(app: App, item: Memo<Item>) -> AnyView {
    match item.get_untracked() {
        Item::Field(first) => field(app, variant!(item, first, Item::Field(field) => field)),
        Item::Group(first) => group(app, variant!(item, first, Item::Group(group) => group)),
        Item::AwaitingReader => {
            app.with_runner(Runner::expect_prose);
            app.with_runner(Runner::reload_shelf);
            view! { <p class="note">"Loading the stat block…"</p> }.into_any()
        }
        Item::Buttons(..) | Item::Note(_) => (move || match item.get() {
            Item::Buttons(label, row) => buttons(app, label, row),
            Item::Note(text) => view! { <p class="note">{text}</p> }.into_any(),
            _ => ().into_any(),
        })
        .into_any(),
    }
}

pub fn buttons(app: App, label: String, buttons: Vec<Button>) -> AnyView {
    let button = |Button { label, action }| {
        let target = match &action {
            Action::Go(link) => Some(question(link)),
            _ => None,
        };
        let is_current = move || {
            let is_open = |target: &Link| *target == question(&app.form.read().link);
            target.as_ref().is_some_and(is_open).then_some("true")
        };
        view! {
            <button type="button" class="chip" aria-current=is_current on:click=move |_| app.perform(action.clone(), Step::Visit)>
                {label}
            </button>
        }
    };
    let label = (!label.is_empty()).then(|| view! { <span>{label}</span> });
    view! { <div class="chips">{label} {buttons.into_iter().map(button).collect_view()}</div> }
        .into_any()
}

fn group(app: App, group: Memo<Group>) -> AnyView {
    let title = move || group.read().title.clone();
    let contents = move || items(app, move || group.read().items.to_vec());
    match group.read_untracked().style {
        GroupStyle::Open | GroupStyle::InReport => {
            view! { <fieldset class="group"><legend>{title}</legend>{contents()}</fieldset> }
                .into_any()
        }
        GroupStyle::Folded => fold(group, contents),
        GroupStyle::Card(_) => {
            let removal = move || {
                if let GroupStyle::Card(removal) = &group.read().style {
                    removal.clone()
                } else {
                    None
                }
            };
            // The second click of a double one would land on the next card's button.
            let remove = move |event: web_sys::MouseEvent| {
                if let Some(action) = removal().filter(|_| event.detail() < 2) {
                    app.remove(title(), action);
                }
            };
            view! {
                <div class="card" role="group" aria-label=title>
                    <div class="card-title">
                        <strong>{title}</strong>
                        <button
                            type="button"
                            class="icon"
                            hidden=move || removal().is_none()
                            aria-label=move || format!("Remove {}", title())
                            on:click=remove
                        >
                            "×"
                        </button>
                    </div>
                    {contents()}
                </div>
            }
            .into_any()
        }
    }
}

/// A long list has a fold on each card, so those are filled when first opened.
fn fold(group: Memo<Group>, contents: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let has =
        move |test: fn(&Field) -> bool| group.read().items.iter().flat_map(Item::fields).any(test);
    let edits_an_entry =
        |field: &Field| matches!(field.target, Target::Word(..) | Target::Pair(..));
    let is_filled = RwSignal::new(!untrack(|| has(edits_an_entry)));
    let fill = move || is_filled.maybe_update(|is_filled| !std::mem::replace(is_filled, true));
    let details = NodeRef::<leptos::html::Details>::new();
    let settings = Memo::new(move |_| group.read().settings().join(" · "));
    // A card's fold would take too much room open, and lists its settings instead.
    let is_set = Memo::new(move |_| !has(edits_an_entry) && !settings.read().is_empty());
    Effect::new(move || {
        if let Some(details) = details.get().filter(|_| is_set.get()) {
            details.set_open(true);
        }
    });
    Effect::new(move || {
        if let Some(details) = details
            .get()
            .filter(|_| has(|field| field.problem.is_some()))
        {
            fill();
            details.set_open(true);
        }
    });
    view! {
        <details class="group" node_ref=details on:toggle=move |_| fill()>
            <summary on:click=move |_| fill()><span>{move || group.read().title.clone()}</span> " " <small>{settings}</small></summary>
            {move || is_filled.get().then(|| untrack(&contents))}
        </details>
    }
    .into_any()
}
