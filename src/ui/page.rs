//! The full page: navigation, the form and the report.

use leptos::prelude::*;

use super::answer::{answer, messages};
use super::app::{App, Status, Step};
use super::blocks::blocks;
use super::keyed::keyed;
use super::{form, sight};
use crate::browser::address;
use crate::form::{Group, GroupStyle, Item};
use crate::link::Link;
use crate::views::{LISTINGS, Listing};

pub fn page(app: App) -> AnyView {
    let beside_results = move || {
        // Until there is a report to hold them, its fields stand here, where they can be mended.
        let has_report = app.shown.read().is_some() || app.status.get() == Status::Working;
        let mut items = app.form.read().items.clone();
        items.retain(|item| {
            !(has_report
                && matches!(
                    item,
                    Item::Group(Group {
                        style: GroupStyle::InReport,
                        ..
                    })
                ))
        });
        items
    };
    let echo = move || {
        Some(app.reported(|report| report.answer.clone()))
            .filter(|answer| !answer.is_empty() && app.status.get() != Status::Refused)
    };
    // Each view gets fresh elements, so that nothing typed or unfolded carries over.
    let workspace = keyed(
        app,
        1,
        move || vec![app.link.read().view().to_owned()],
        String::clone,
        move |_| {
            view! {
            <form class="inputs" aria-label="Inputs" data-answer=echo on:submit=|event| event.prevent_default()>
                {form::items(app, beside_results)}
            </form>
            <section class="results" aria-label="Results" class:stale=move || app.is_stale()>
                {blocks(app, move || app.reported(|report| report.blocks.clone()))}
            </section>
        }.into_any()
        },
    );
    // Someone who came without a link gets each view's question in the navigation, until they pick one.
    let is_newcomer = RwSignal::new(address::read().view().is_empty());
    let welcomes = move || is_newcomer.get() && app.link.read().view() == LISTINGS[0].id;
    let lead = NodeRef::<leptos::html::Div>::new();
    lead.on_load(move |lead| {
        if let Some(page) = lead.parent_element() {
            sight::hold_steady(app, &page, lead.into());
        }
    });
    sight::follow(app);
    sight::keep_focus(app);
    view! {
        <header class="masthead" class:welcome=welcomes>
            <span class="brand"><strong>"Oddsmith"</strong> <span>"What the dice will really do"</span></span>
            <nav aria-label="Views" on:click=move |_| is_newcomer.set(false)>{LISTINGS.iter().map(|listing| tab(app, listing)).collect_view()}</nav>
        </header>
        <main class="page" aria-busy=move || app.is_busy().to_string()>
            <div class="lead" node_ref=lead>
                <h1>{move || app.listing().map_or("That link does not open a view", |listing| listing.asks)}</h1>
                {messages(app)}
                {answer(app)}
            </div>
            {workspace}
        </main>
        <footer class="colophon">
            "Everything is computed in your browser, and nothing leaves it. "
            <a href="notices.txt">"Licences and credits"</a>
        </footer>
    }
    .into_any()
}

/// Returns to the view as the user left it.
fn tab(app: App, listing: &'static Listing) -> AnyView {
    let is_current = move || app.link.read().view() == listing.id;
    let link = Memo::new(move |last: Option<&Link>| match last {
        _ if is_current() => app.shared_link(),
        Some(last) => last.clone(),
        None => Link::parse(listing.id),
    });
    let follow = move |event: web_sys::MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            app.go(link.get_untracked(), Step::Visit);
        }
    };
    view! {
        <a href=move || link.read().to_string() title=listing.asks aria-current=move || is_current().then_some("page") on:click=follow>
            {listing.name}
        </a>
    }
    .into_any()
}
