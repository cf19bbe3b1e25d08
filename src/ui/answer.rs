//! What stands above the charts: messages, the sentence, its numbers, progress and the pin.

use leptos::prelude::*;

use super::app::{App, Status, Step, pinned, question};
use super::blocks::stats;
use super::notice::notices;
use super::{form, sight};
use crate::form::Problem;
use crate::jobs::keys::PIN;

/// An answer of more bytes than this is set smaller, to leave the first chart in sight.
const LONG_SENTENCE: usize = 75;

/// Problems that no field shows, and what the last command did.
pub fn messages(app: App) -> AnyView {
    const MOST_LISTED: usize = 50;
    let of_link = Memo::new(move |_| app.form.read().problems.clone());
    let problem = move |Problem { message, remedies }| {
        view! { <div class="problem banner" role="alert"><span>{message}</span> {form::buttons(app, String::new(), remedies)}</div> }
    };
    let of_commands = move || {
        let mut problems = app.problems.get();
        if problems.len() > MOST_LISTED {
            let rest = problems.split_off(MOST_LISTED).len();
            problems.push(format!("There are {rest} more problems."));
        }
        (!problems.is_empty()).then(|| view! {
            <div class="problem banner">
                <div role="alert" tabindex="0">{problems.into_iter().map(|text| view! { <p>{text}</p> }).collect_view()}</div>
                <button type="button" class="icon" aria-label="Dismiss" on:click=move |_| app.problems.set(Vec::new())>"×"</button>
            </div>
        })
    };
    view! {
        {move || of_link.get().into_iter().map(problem).collect_view()}
        <div class="toasts">
            {of_commands}
            {notices(app)}
        </div>
    }
    .into_any()
}

pub fn answer(app: App) -> AnyView {
    let sentence = Memo::new(move |_| match (&*app.shown.read(), app.status.get()) {
        (Some(shown), _) => shown.report.answer.clone(),
        (None, Status::Working) => "Working it out…".into(),
        (None, Status::Refused)
            if app
                .form
                .read()
                .fields()
                .any(|field| field.problem.is_some()) =>
        {
            "Mend the marked input to see the answer.".into()
        }
        (None, _) => String::new(),
    });
    let is_long = move || sentence.read().len() > LONG_SENTENCE;
    let headline = Memo::new(move |_| app.reported(|report| report.headline.clone()));
    view! {
        <div class="answer" class:stale=move || app.is_stale()>
            <p class="sentence" class:long=is_long aria-live="polite">{sentence}</p>
            {move || stats(&headline.read())}
            <div class="basis">{basis(app)} {pin_button(app)}</div>
            {comparison(app)}
        </div>
    }
    .into_any()
}

/// What the numbers rest on and, for long work, its progress and a way to stop it.
pub fn basis(app: App) -> AnyView {
    let status = Memo::new(move |_| app.status.get());
    let work = move || {
        match status.get() {
        Status::Working => view! {
            <span class="working">
                <progress max="1" value=move || app.progress.get().to_string() aria-label="Progress"></progress>
                <button type="button" class="chip" on:click=move |_| app.stop()>"Stop"</button>
            </span>
        }
        .into_any(),
        Status::Stopped => view! {
            <span class="stopped">
                {if app.is_embedded() { "Stopped early, to spare your device. " } else { "Stopped early. " }}
                <button type="button" class="chip" on:click=move |_| app.resume()>"Run to the end"</button>
            </span>
        }
        .into_any(),
        Status::Refused if app.shown.read().is_some() => view! {
            <span class="outdated">
                "Results are out of date."
                <button type="button" class="chip" hidden=move || app.form.read().messages().is_empty() on:click=|_| sight::focus_problem()>"Show why"</button>
            </span>
        }
        .into_any(),
        Status::Finished | Status::Refused => ().into_any(),
    }
    };
    view! { <span>{move || app.reported(|report| report.basis.clone())}</span> {work} }.into_any()
}

fn pin_button(app: App) -> AnyView {
    let is_pinned = Memo::new(move |_| app.link.read().get(PIN.key).is_some());
    let toggle = move |event: web_sys::MouseEvent| {
        if event.detail() > 1 {
            return;
        }
        let link = app.link.get_untracked();
        if is_pinned.get_untracked() {
            app.set_link(link.clone().without(PIN.key), Step::Visit);
            return app.offer_undo("Unpinned.".into(), link);
        }
        let fragment = question(&link).to_string();
        let query = fragment.split_once('?').map_or("", |(_, query)| query);
        app.set_link(link.with(PIN.key, query), Step::Visit);
    };
    let cannot_pin = move || app.shown.read().is_none() || app.status.get() == Status::Refused;
    view! {
        <button type="button" class="chip pin" hidden=move || !is_pinned.get() && cannot_pin() on:click=toggle>
            {move || if is_pinned.get() { "Unpin" } else { "Pin to compare" }}
        </button>
    }
    .into_any()
}

/// How the headline numbers differ from the pinned ones.
pub fn comparison(app: App) -> AnyView {
    let changes = Memo::new(move |_| {
        app.shown
            .read()
            .as_ref()
            .and_then(|shown| shown.changes.clone())
    });
    let list = move |changes: Vec<String>| {
        let is_as_pinned = app.link.with(|link| pinned(link) == Some(question(link)));
        let lead = match changes.is_empty() {
            true if is_as_pinned => "Pinned. Change an input to see the difference.",
            true => "The inputs differ from the pinned ones, but the results do not.",
            false => "Since the pin",
        };
        let changes = changes
            .into_iter()
            .map(|change| view! { <span>{change}</span> " " })
            .collect_view();
        view! { <p class="comparison"><strong>{lead}</strong> " " {changes}</p> }
    };
    (move || changes.get().map(list)).into_any()
}
