//! A figure and its bar: Chart, Table, Download, Share, Embed.

use std::sync::Arc;

use leptos::prelude::*;

use super::app::App;
use super::chart::chart;
use super::dialog::dialog;
use super::sharing;
use super::table::table;
use crate::chart::Plot;
use crate::report::Figure;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Chart,
    Table,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Download,
    Share,
    Embed,
}

impl Tool {
    fn name(self) -> &'static str {
        match self {
            Self::Download => "Download",
            Self::Share => "Share",
            Self::Embed => "Embed",
        }
    }
}

fn is_table(figure: Memo<Arc<Figure>>) -> bool {
    matches!(figure.read_untracked().plot, Plot::Table(_))
}

fn as_table(figure: Memo<Arc<Figure>>) -> AnyView {
    let title = Signal::derive(move || figure.read().title.clone());
    table(
        title,
        Memo::new(move |_| figure.read().plot.table()),
        String::new().into(),
    )
}

/// The chart or, for a figure that is a table, the table.
pub fn body(app: App, figure: Memo<Arc<Figure>>) -> AnyView {
    if is_table(figure) {
        as_table(figure)
    } else {
        chart(app, figure)
    }
}

pub fn figure(app: App, figure: Memo<Arc<Figure>>) -> AnyView {
    let (tab, tool) = (RwSignal::new(Tab::Chart), RwSignal::new(None::<Tool>));
    let tab_button = move |(name, own): (&'static str, Tab)| {
        view! {
            <button type="button" aria-pressed=move || (tab.get() == own).to_string() on:click=move |_| tab.set(own)>{name}</button>
        }
    };
    // A dimmed figure belongs to another link than the present one.
    let tool_button = move |own: Tool| {
        view! {
            <button type="button" disabled=move || app.is_stale() on:click=move |_| tool.set(Some(own))>{own.name()}</button>
        }
    };
    let open_tool = move |own: Tool| {
        let contents = match own {
            Tool::Download => sharing::download(app, figure),
            Tool::Share => sharing::share(app),
            Tool::Embed => sharing::embed(app, figure.read_untracked().id.clone()),
        };
        dialog(own.name(), contents, move || {
            tool.try_set(None);
        })
    };
    let tabs =
        (!is_table(figure)).then(|| [("Chart", Tab::Chart), ("Table", Tab::Table)].map(tab_button));
    view! {
        <figure class="panel" class:half=move || !figure.read().wide data-figure=figure.read_untracked().id.clone()>
            <figcaption>
                <strong>{move || figure.read().title.clone()}</strong>
                <p>{move || figure.read().sentence.clone()}</p>
            </figcaption>
            <div class="figure-body" hidden=move || tab.get() != Tab::Chart>{body(app, figure)}</div>
            {move || (tab.get() == Tab::Table).then(|| view! { <div class="figure-body as-table">{untrack(|| as_table(figure))}</div> })}
            <div class="bar">
                <span class="tabs">{tabs}</span>
                {[Tool::Download, Tool::Share, Tool::Embed].map(tool_button)}
            </div>
            {move || tool.get().map(|own| untrack(|| open_tool(own)))}
        </figure>
    }
    .into_any()
}
