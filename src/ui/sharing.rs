//! What the Share, Download and Embed dialogs hold.

use std::sync::Arc;

use leptos::html::Iframe;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use super::app::{App, Status};
use super::blocks::caveat;
use super::dialog::{copy, copyable};
use super::embed::reported_height;
use super::keyed::keyed;
use crate::browser::{address, canvas, files, observe};
use crate::chart::draw::{Caption, poster, svg};
use crate::form::{File, Target};
use crate::jobs::keys::{CONTROLS, EMBED, THEME};
use crate::report::{Figure, Unit, snippet};

/// In characters, as on Discord.
const LONGEST_MESSAGE: usize = 2_000;

fn shared_address(app: App) -> Signal<String> {
    Signal::derive(move || address::absolute(&app.shared_link()))
}

pub fn share(app: App) -> AnyView {
    let (address, outcome) = (shared_address(app), RwSignal::new(""));
    copy(address.get_untracked(), outcome);
    let length = address.read_untracked().len();
    let too_long = (length > LONGEST_MESSAGE).then(|| {
        let [length, most] = [length, LONGEST_MESSAGE].map(|count| Unit::Whole.show(count as f64));
        format!("At {length} characters, this link is too long for a chat message, where the limit is often {most}. Send it by email or in a file.")
    });
    view! {
        <p>"This link opens the same inputs and the same numbers. " <strong role="status">{outcome}</strong></p>
        {copyable("Link", address)}
        {too_long.map(caveat)}
    }
    .into_any()
}

pub fn download(app: App, figure: Memo<Arc<Figure>>) -> AnyView {
    let figure = Memo::new(move |_| {
        let alone = app.reported(|report| Some(report.alone(&figure.read())));
        alone.unwrap_or_else(|| figure.get())
    });
    let (address, problem) = (shared_address(app), RwSignal::new(None::<String>));
    let name = move |extension: &str| format!("oddsmith-{}.{extension}", figure.read().id);
    let picture = move || {
        let unfinished = if app.status.get() == Status::Finished {
            ""
        } else {
            " Not run to the end."
        };
        let basis = app.reported(|report| report.basis.clone());
        let assumptions = format!(
            "{} {}.{unfinished}",
            app.assumptions(),
            basis.trim_end_matches('.')
        );
        poster(
            &figure.read(),
            &Caption {
                assumptions,
                caveats: app.reported(|report| report.caveats().collect::<Vec<_>>().join(" ")),
                address: address.get(),
            },
            app.palette.get(),
        )
    };
    let save_png = move |_| problem.set(canvas::download_png(&name("png"), &picture()).err());
    let save = move |extension, text: Result<String, String>| {
        let file = text.map(|text| File::new(name(extension), text));
        spawn_local(async move {
            problem.try_set(async { files::download(&file?).await }.await.err());
        });
    };
    let linked = move |write: fn(&str, &str, &str) -> String| {
        Signal::derive(move || {
            figure.with(|figure| {
                write(
                    &name("png"),
                    &format!("{}. {}", figure.title, figure.sentence),
                    &address.get(),
                )
            })
        })
    };
    view! {
        <div class="choices">
            <button type="button" on:click=save_png><strong>"PNG"</strong> " " <small>"Picture"</small></button>
            <button type="button" on:click=move |_| save("svg", svg(&picture(), &figure.read().title, &address.get()))>
                <strong>"SVG"</strong> " " <small>"Sharp at any size"</small>
            </button>
            <button type="button" on:click=move |_| save("csv", Ok(figure.read().plot.table().to_csv()))>
                <strong>"CSV"</strong> " " <small>"The data"</small>
            </button>
        </div>
        {move || problem.get().map(|problem| view! { <p class="problem" role="alert">{problem}</p> })}
        <p>"For a site that strips frames, upload the PNG, and use one of these to link it back to the live chart."</p>
        {copyable("Markdown", linked(snippet::picture_markdown))}
        {copyable("HTML", linked(snippet::picture_html))}
    }
    .into_any()
}

/// Each key that has a field, with a name for it.
fn movable_keys(app: App) -> Vec<(String, String)> {
    let mut keys: Vec<(String, String)> = Vec::new();
    for field in app.form.read_untracked().fields() {
        if let Some(key) = field
            .target
            .key()
            .filter(|key| keys.iter().all(|(other, _)| other != key))
        {
            let label = if matches!(field.target, Target::Key(_)) {
                field.label.clone()
            } else {
                format!("Every “{key}” field")
            };
            keys.push((key.into(), label));
        }
    }
    keys
}

pub fn embed(app: App, first_figure: String) -> AnyView {
    let (figure, controls, theme) = (
        RwSignal::new(first_figure.clone()),
        RwSignal::new(Vec::<String>::new()),
        RwSignal::new(String::new()),
    );
    let figures = untrack(|| {
        app.reported(|report| {
            report
                .figures()
                .map(|figure| (figure.id.clone(), figure.title.clone()))
                .collect::<Vec<_>>()
        })
    });
    let titles = figures.clone();
    let title = Memo::new(move |_| {
        let title = titles
            .iter()
            .find(|(id, _)| *id == *figure.read())
            .map_or("", |(_, title)| title);
        format!(
            "{title}: {}",
            app.reported(|report| report.question.clone())
        )
    });
    let address = Memo::new(move |_| {
        let optional = [
            (CONTROLS.key, controls.read().join(",")),
            (THEME.key, theme.get()),
        ]
        .into_iter()
        .filter(|(_, value)| !value.is_empty());
        address::absolute(&optional.fold(
            app.shared_link().with(EMBED.key, figure.get()),
            |link, (key, value)| link.with(key, value),
        ))
    });
    // The code's height must suit a phone too, so a second, unseen frame is measured at that width.
    let heights = [RwSignal::new(480), RwSignal::new(480)];
    let frames = keyed(
        app,
        1,
        move || vec![address.get()],
        String::clone,
        move |address| {
            let [seen, unseen] = heights.map(|height| preview(address.get_untracked(), height));
            view! { <div class="preview">{seen}</div> <div class="probe" inert>{unseen}</div> }
                .into_any()
        },
    );
    let code = Signal::derive(move || {
        snippet::iframe(
            &address.read(),
            &title.read(),
            heights[0].get().max(heights[1].get()),
        )
    });

    let figure_option = |(id, title): (String, String)| view! { <option selected=id == first_figure value=id.clone()>{title}</option> };
    let theme_option = |&(word, label, value): &(&'static str, &'static str, _)| {
        view! { <option value=if value == THEME.default { "" } else { word }>{label}</option> }
    };
    let control = move |(key, label): (String, String)| {
        let toggle = move |event| {
            controls.write().retain(|other| *other != key);
            controls
                .write()
                .extend(event_target_checked(&event).then(|| key.clone()));
        };
        view! { <label><input type="checkbox" on:change=toggle /> {label}</label> }
    };
    view! {
        <div class="pair">
            <label>"Figure" <select on:change=move |event| figure.set(event_target_value(&event))>{figures.into_iter().map(figure_option).collect_view()}</select></label>
            <label>"Theme" <select on:change=move |event| theme.set(event_target_value(&event))>{THEME.kind.0.iter().map(theme_option).collect_view()}</select></label>
        </div>
        <fieldset class="ticks"><legend>"Readers may change"</legend>{movable_keys(app).into_iter().map(control).collect_view()}</fieldset>
        {copyable("Embed code", code)}
        {frames}
        <details>
            <summary>"Fit the height to the content"</summary>
            {copyable("Add this script once to your page", snippet::resize_script(&address::site()).into())}
        </details>
    }
    .into_any()
}

/// A frame that follows the height of its content.
fn preview(address: String, height: RwSignal<u32>) -> AnyView {
    let frame = NodeRef::<Iframe>::new();
    observe::event(window().into(), "message", move |event| {
        let event: web_sys::MessageEvent = event.unchecked_into();
        let own = frame
            .get_untracked()
            .and_then(|frame| frame.content_window());
        if let Some(pixels) =
            reported_height(&event.data()).filter(|_| event.source() == own.map(Into::into))
        {
            height.set(pixels);
        }
    });
    view! { <iframe node_ref=frame src=address title="Preview" height=move || height.get().to_string()></iframe> }.into_any()
}
