//! A text box that filters a long list: the ARIA combobox pattern.

use leptos::prelude::*;
use web_sys::{HtmlInputElement, KeyboardEvent, ScrollLogicalPosition};

use super::Wiring;
use crate::form::{Control, Pick};
use crate::ui::sight::scroll_to;

const MOST_SHOWN: usize = 80;

pub(super) fn search(wiring: Wiring) -> AnyView {
    // What has been typed, while the list is open.
    let query = RwSignal::new(None::<String>);
    let (active, has_typed) = (RwSignal::new(0), RwSignal::new(false));
    let matches = Memo::new(
        move |_| match (&*query.read(), &wiring.field.read().control) {
            (Some(query), Control::Search(picks)) => Pick::matching(picks, query)
                .into_iter()
                .take(MOST_SHOWN)
                .cloned()
                .collect(),
            _ => Vec::new(),
        },
    );
    let chosen_label = move || {
        let field = wiring.field.read();
        let picks = if let Control::Search(picks) = &field.control {
            picks.as_slice()
        } else {
            &[]
        };
        picks
            .iter()
            .find(|pick| pick.value == field.text)
            .map_or(&field.text, |pick| &pick.label)
            .clone()
    };
    let set_query = move |text: Option<String>, typed: bool| {
        query.set(text);
        has_typed.set(typed);
        active.set(0);
    };
    let choose = move |index: usize| {
        if let Some(pick) = matches.get_untracked().get(index) {
            set_query(None, false);
            wiring.pick(&pick.value);
        }
    };
    let option_id = move |index: usize| wiring.id(&format!("-option{index}"));
    let step = move |by: isize| {
        let count = matches.read_untracked().len().max(1) as isize;
        active.update(|active| *active = (*active as isize + by).rem_euclid(count) as usize);
        if let Some(option) = document().get_element_by_id(&option_id(active.get_untracked())) {
            scroll_to(&option, ScrollLogicalPosition::Nearest);
        }
    };
    let key_pressed = move |event: KeyboardEvent| {
        let is_open = query.with_untracked(Option::is_some);
        match (event.key().as_str(), is_open) {
            _ if event.is_composing() => return,
            ("ArrowDown" | "ArrowUp", false) => set_query(Some(String::new()), false),
            ("ArrowDown", true) => step(1),
            ("ArrowUp", true) => step(-1),
            ("Enter", true) => choose(active.get_untracked()),
            ("Escape", true) => set_query(None, false),
            _ => return,
        }
        event.prevent_default();
    };
    let left = move |_| {
        let emptied = has_typed.try_get_untracked() == Some(true)
            && query
                .get_untracked()
                .is_some_and(|query| query.trim().is_empty());
        if query.try_get_untracked().is_some() {
            set_query(None, false);
        }
        if emptied
            && wiring
                .field
                .with_untracked(|field| field.placeholder.is_some() && !field.text.is_empty())
        {
            wiring.enter("");
        }
    };
    let option = move |(index, Pick { label, detail, .. })| {
        view! {
            <li role="option" id=option_id(index) aria-selected=move || (active.get() == index).to_string() on:click=move |_| choose(index)>
                <span>{label}</span>
                <small>{detail}</small>
            </li>
        }
    };
    let is_open = move || !matches.read().is_empty();
    view! {
        <div class="search">
            <input
                type="text"
                role="combobox"
                id=wiring.id("")
                name=wiring.name()
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                placeholder=move || wiring.placeholder().filter(|text| !text.is_empty()).unwrap_or_else(|| "Type to search".into())
                aria-autocomplete="list"
                aria-controls=wiring.id("-list")
                aria-expanded=move || is_open().to_string()
                aria-activedescendant=move || is_open().then(|| option_id(active.get()))
                aria-invalid=move || wiring.invalid()
                aria-describedby=wiring.described_by()
                prop:value=move || query.get().filter(|_| has_typed.get()).unwrap_or_else(chosen_label)
                on:input=move |event| set_query(Some(event_target_value(&event)), true)
                on:focus=|event| { event_target::<HtmlInputElement>(&event).select() }
                on:click=move |event| {
                    if query.with_untracked(Option::is_none) {
                        event_target::<HtmlInputElement>(&event).select();
                        set_query(Some(String::new()), false);
                    }
                }
                on:keydown=key_pressed
                on:blur=left
            />
            // Pressing on the list must not take the focus, which would close it.
            <ul role="listbox" tabindex="-1" id=wiring.id("-list") aria-labelledby=wiring.id("-label") hidden=move || !is_open() on:mousedown=|event| event.prevent_default()>
                {move || matches.get().into_iter().enumerate().map(option).collect_view()}
            </ul>
            {move || (query.read().is_some() && !is_open()).then(|| view! { <p class="note" role="status">"Nothing matches."</p> })}
        </div>
    }
    .into_any()
}
