//! The shell. It renders any view's form and report, so no view has browser code of its own.

mod answer;
mod app;
mod blocks;
mod chart;
mod commands;
mod dialog;
mod embed;
mod field;
mod figure;
mod form;
mod keyed;
mod notice;
mod page;
mod runner;
mod sharing;
mod sight;
mod table;

use leptos::prelude::*;

use app::App;

use crate::jobs::keys::Theme;

/// Replaces the page's loading line with the app.
pub fn mount() {
    std::panic::set_hook(Box::new(|panic| {
        if let Some(body) = document().body() {
            crate::browser::address::flush();
            // The panic's place would show a path of the machine that built the page.
            let message = crate::report::html::escape(panic.payload_as_str().unwrap_or_default());
            body.set_inner_html(&format!(r#"<main aria-busy="false"><p class="problem" role="alert">Oddsmith hit an internal error. Reload the page to go on: your inputs are in the address. ({message})</p></main>"#));
        }
    }));
    if let Some(placeholder) = document().get_element_by_id("loading") {
        placeholder.remove();
    }
    mount_to_body(|| {
        let app = App::start();
        Effect::new(move || document().set_title(&app.title()));
        Effect::new(move || {
            let theme = match app.theme.get() {
                Theme::System => "auto",
                Theme::Light => "light",
                Theme::Dark => "dark",
            };
            document()
                .document_element()
                .map(|root| root.set_attribute("data-theme", theme));
        });
        move || match app.embedded.get() {
            Some(figure) => embed::embed(app, figure),
            None => page::page(app),
        }
    });
}
