//! One figure alone, for a frame in someone else's page.

use std::sync::Arc;

use js_sys::{Object, Reflect};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::answer::{basis, comparison, messages};
use super::app::{App, Status, question};
use super::blocks::caveat;
use super::keyed::keyed;
use super::{figure, form};
use crate::browser::{address, observe};
use crate::form::number::{self, quoted};
use crate::form::{Field, Kind};
use crate::jobs::keys::CONTROLS;
use crate::report::{Block, Figure, Report};

/// The message that `embed.js` listens for is `{ oddsmithHeight: pixels }`.
const HEIGHT_KEY: &str = "oddsmithHeight";

pub fn reported_height(message: &JsValue) -> Option<u32> {
    Some(Reflect::get(message, &HEIGHT_KEY.into()).ok()?.as_f64()? as u32)
}

/// Tells the host the height at which the chart is neither squeezed nor stretched.
fn report_height(root: &web_sys::Element) {
    let chart = root.query_selector(".chart").ok().flatten();
    let shortfall = chart.and_then(|chart| {
        Some(
            number::parse(&chart.get_attribute("data-height")?).ok()?
                - chart.get_bounding_client_rect().height(),
        )
    });
    let Some(last) = root.last_element_child() else {
        return;
    };
    let content = last.get_bounding_client_rect().bottom() - root.get_bounding_client_rect().top();
    let message = Object::new();
    let _ = Reflect::set(
        &message,
        &HEIGHT_KEY.into(),
        &(content + shortfall.unwrap_or(0.0) + 1.0).round().into(),
    );
    if let Ok(Some(host)) = window().parent() {
        let _ = host.post_message(&message, "*");
    }
}

pub fn embed(app: App, id: String) -> AnyView {
    let id = StoredValue::new(id);
    let chosen = move |report: &Report| {
        report
            .figures()
            .filter(|figure| figure.id == *id.read_value())
            .map(|figure| report.alone(figure))
            .collect::<Vec<_>>()
    };
    let keys = Memo::new(move |_| {
        app.link
            .read()
            .get(CONTROLS.key)
            .and_then(|text| CONTROLS.kind.parse(&text).ok())
            .unwrap_or_default()
    });
    // A field with a problem is shown too, since a reader's change to another may have caused it.
    let controls = move || {
        let keys = keys.read();
        let is_shown = |field: &Field| {
            field.problem.is_some() || keys.iter().any(|key| field.target.key() == Some(key))
        };
        let form = app.form.read();
        form.items
            .iter()
            .flat_map(|item| item.only(&is_shown))
            .collect()
    };
    let unknown_figure = Memo::new(move |_| {
        let is_lacking = app.status.get() == Status::Finished
            && app.reported(|report| chosen(report).is_empty());
        is_lacking.then(|| {
            let ids = app.reported(|report| {
                let ids = report.figures().map(|figure| figure.id.as_str());
                ids.collect::<Vec<_>>().join(", ")
            });
            format!(
                "Unknown figure (embed) {}. The figures here are {ids}.",
                quoted(&id.read_value())
            )
        })
    });
    let root = NodeRef::<Div>::new();
    root.on_load(|root| {
        // A host's script may load after the frame, and then asks.
        let asked = root.clone();
        observe::event(window().into(), "message", move |event| {
            let event: web_sys::MessageEvent = wasm_bindgen::JsCast::unchecked_into(event);
            if event.data() == HEIGHT_KEY {
                report_height(&asked);
            }
        });
        let resized = root.clone();
        observe::size(&root, move || report_height(&resized));
    });
    Effect::new(move || {
        let _ = (app.status.track(), app.shown.track(), app.form.track());
        request_animation_frame(move || {
            root.try_get_untracked()
                .flatten()
                .into_iter()
                .for_each(|root| report_height(&root))
        });
    });
    // Scripts find every named result once, whether or not the figure is a table that shows it.
    let results = move || {
        app.reported(|report| {
            let shown = Report {
                blocks: chosen(report).into_iter().map(Block::Figure).collect(),
                ..Report::default()
            };
            let (mut results, shown) = (report.results(), shown.results());
            results.retain(|result| !shown.contains(result));
            results
                .iter()
                .map(|result| result.html())
                .collect::<String>()
        })
    };
    // Defaults need no account, and nor do the controls that the reader has.
    let assumptions = move || {
        let is_unseen = |key: &str| keys.read().iter().all(|shown| shown != key);
        let has_unseen = question(&app.link.read()).keys().any(is_unseen);
        has_unseen
            .then(|| app.assumptions())
            .filter(|text| !text.is_empty())
    };
    let caveats = Memo::new(move |_| {
        app.reported(|report| report.caveats().map(String::from).collect::<Vec<_>>())
    });
    view! {
        <main aria-label="Oddsmith figure" aria-busy=move || app.is_busy().to_string()>
            <div class="embed" node_ref=root>
                {messages(app)}
                {move || unknown_figure.get().map(|text| view! { <p class="problem banner" role="alert">{text}</p> })}
                {keyed(app, 1, move || app.reported(chosen), |figure| figure.id.clone(), move |figure| embedded_figure(app, figure))}
                {move || caveats.get().into_iter().map(caveat).collect_view()}
                {comparison(app)}
                {form::items(app, controls)}
                {move || assumptions().map(|text| view! { <details class="note assumptions"><summary>{text}</summary></details> })}
                <div hidden inner_html=results></div>
                <div class="basis">
                    {basis(app)}
                    <a href=move || address::absolute(&app.shared_link()) target="_blank" rel="noopener">"Open in Oddsmith"</a>
                </div>
            </div>
        </main>
    }
    .into_any()
}

fn embedded_figure(app: App, figure: Memo<Arc<Figure>>) -> AnyView {
    view! {
        <figure data-figure=figure.read_untracked().id.clone() class:stale=move || app.is_stale()>
            <figcaption>
                <h1>{move || figure.read().title.clone()}</h1>
                <p aria-live="polite">{move || figure.read().sentence.clone()}</p>
            </figcaption>
            {figure::body(app, figure)}
        </figure>
    }
    .into_any()
}
