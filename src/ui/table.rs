//! Tables, which can be searched and sorted when they are long.

use std::cmp::Ordering;

use leptos::prelude::*;

use super::app::App;
use crate::browser::observe;
use crate::form::File;
use crate::order::sorted;
use crate::report::{Cell, Row, Table};

/// A table of more cells than this is laid out a page at a time.
const MOST_CELLS: usize = 2_000;
const PAGE_CELLS: usize = 800;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Sort {
    column: usize,
    descending: bool,
}

/// A long table, or one whose rows are records, gets a search box and sortable columns.
fn is_list(table: &Table) -> bool {
    const LONG: usize = 20;
    table.rows.len() > LONG || table.rows.iter().any(|row| !row.data.is_empty())
}

fn rows_a_page(Table { columns, rows }: &Table) -> usize {
    match rows.len() * columns.len() {
        ..=MOST_CELLS => rows.len(),
        _ => PAGE_CELLS.div_ceil(columns.len()),
    }
}

pub fn titled_table(app: App, title: Memo<String>, data: Memo<Table>) -> AnyView {
    let query = RwSignal::new(String::new());
    let is_long = Memo::new(move |_| is_list(&data.read()));
    let download = move |_| {
        let words = title
            .get_untracked()
            .to_ascii_lowercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), " ");
        let name = format!(
            "{}.csv",
            words
                .split_whitespace()
                .take(6)
                .collect::<Vec<_>>()
                .join("-")
        );
        app.download(File::new(name, data.read_untracked().to_csv()));
    };
    let search = move || {
        view! {
            <input type="search" placeholder="Search" aria-label="Search the table" on:input=move |event| query.set(event_target_value(&event)) />
        }
    };
    view! {
        <div class="panel">
            <div class="panel-head">
                <strong>{title}</strong>
                <div class="bar">{move || is_long.get().then(search)} <button type="button" disabled=move || app.is_stale() on:click=download>"Download CSV"</button></div>
            </div>
            {table(title.into(), data, Signal::derive(move || if is_long.get() { query.get() } else { String::new() }))}
        </div>
    }
    .into_any()
}

pub fn table(title: Signal<String>, data: Memo<Table>, query: Signal<String>) -> AnyView {
    let (sort, pages, matching) = (
        RwSignal::new(None::<Sort>),
        RwSignal::new(1),
        RwSignal::new(0),
    );
    let laid_out = Memo::new(move |_| pages.get() * rows_a_page(&data.read()));
    let body = NodeRef::<leptos::html::Tbody>::new();
    Effect::new(move |before: Option<Vec<String>>| {
        let Some(body) = body.get() else {
            return Vec::new();
        };
        let data = data.read();
        let rows = arranged(&data, &query.read(), sort.get());
        let most = laid_out.get();
        let html = |(index, row): (usize, &&Row)| {
            if index < most {
                row.html(&data.columns)
            } else {
                row.hidden_html()
            }
        };
        let now: Vec<_> = rows.iter().enumerate().map(html).collect();
        matching.set(rows.len());
        patch(&body, &before.unwrap_or_default(), &now);
        now
    });
    let columns = Memo::new(move |_| {
        let data = data.read();
        let is_number = |column| {
            column > 0
                && data
                    .rows
                    .iter()
                    .any(|row| row.cells.get(column).and_then(Cell::quantity).is_some())
        };
        let columns = data
            .columns
            .iter()
            .enumerate()
            .map(|(column, name)| (name.clone(), is_number(column)));
        (columns.collect::<Vec<_>>(), is_list(&data))
    });
    let head = move || {
        let (columns, sortable) = columns.get();
        let heading = |(column, (name, is_number)): (usize, (String, bool))| {
            let own = move || sort.get().filter(|sort| sort.column == column);
            let toggle = move |_| {
                sort.set(Some(Sort {
                    column,
                    descending: own().is_some_and(|sort| !sort.descending),
                }))
            };
            let name = if sortable {
                view! { <button type="button" on:click=toggle>{name}</button> }.into_any()
            } else {
                name.into_any()
            };
            let order = move || {
                own().map(|sort| {
                    if sort.descending {
                        "descending"
                    } else {
                        "ascending"
                    }
                })
            };
            view! { <th scope="col" class:number=is_number aria-sort=order>{name}</th> }
        };
        columns.into_iter().enumerate().map(heading).collect_view()
    };
    let left = move || matching.get().saturating_sub(laid_out.get());
    let is_cut_off = RwSignal::new(false);
    body.on_load(move |body| {
        let Ok(Some(scroller)) = body.closest(".scroller") else {
            return;
        };
        let watched = [scroller.clone(), body.into()];
        let measure = move || {
            is_cut_off.try_set(scroller.scroll_width() > scroller.client_width() + 1);
        };
        watched
            .iter()
            .for_each(|element| observe::size(element, measure.clone()));
    });
    view! {
        <p class="note more" aria-hidden="true" hidden=move || !is_cut_off.get()>"Scroll sideways for more columns →"</p>
        <div class="scroller" tabindex="0" role="group" aria-label=title>
            <table><thead><tr>{head}</tr></thead><tbody node_ref=body></tbody></table>
        </div>
        <p class="note" hidden=move || matching.get() != 0 || query.read().is_empty()>"Nothing matches."</p>
        <button type="button" class="chip" hidden=move || left() == 0 on:click=move |_| pages.update(|pages| *pages += 1)>
            {move || format!("Show more ({} left)", left())}
        </button>
    }
    .into_any()
}

/// The browser's own, which keeps Unicode's tables out of the download.
fn lower_case(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        js_sys::JsString::from(text).to_lower_case().into()
    }
}

fn arranged<'a>(table: &'a Table, query: &str, sort: Option<Sort>) -> Vec<&'a Row> {
    let query = lower_case(query);
    let finds = |row: &Row, word: &str| {
        let mut texts = row
            .cells
            .iter()
            .filter(|cell| matches!(cell, Cell::Text(_) | Cell::Link(..)));
        texts.any(|cell| lower_case(&cell.text()).contains(word))
    };
    let mut rows: Vec<_> = table
        .rows
        .iter()
        .filter(|row| query.split_whitespace().all(|word| finds(row, word)))
        .collect();
    if let Some(Sort { column, descending }) = sort {
        let key = |row: &'a Row| {
            let cell = row.cells.get(column);
            let text = cell
                .filter(|cell| cell.quantity().is_none())
                .map(|cell| lower_case(&cell.text()))
                .unwrap_or_default();
            // Text that starts with a number, such as hit dice, sorts by it.
            let leading = text
                .split(|c: char| !c.is_ascii_digit() && c != '.' && c != '/')
                .next()
                .unwrap_or_default();
            let number = cell
                .and_then(Cell::quantity)
                .map(|quantity| quantity.value)
                .or_else(|| crate::form::number::parse(leading).ok());
            (number.filter(|value| !value.is_nan()), text, row)
        };
        let mut keyed: Vec<_> = rows.into_iter().map(key).collect();
        keyed = sorted(keyed, |a, b| {
            let order =
                a.0.zip(b.0)
                    .map_or(Ordering::Equal, |(a, b)| a.total_cmp(&b))
                    .then(a.1.cmp(&b.1));
            // Rows without a number stay at the bottom either way.
            b.0.is_some()
                .cmp(&a.0.is_some())
                .then(if descending { order.reverse() } else { order })
        });
        rows = keyed.into_iter().map(|(.., row)| row).collect();
    }
    rows
}

/// Rewrites just the rows that differ, unless that is most of them.
fn patch(body: &web_sys::Element, before: &[String], now: &[String]) {
    let changed: Vec<_> = (0..)
        .zip(before.iter().zip(now))
        .filter(|(_, (before, now))| before != now)
        .collect();
    if before.len() != now.len() || 2 * changed.len() > now.len() {
        return body.set_inner_html(&now.concat());
    }
    let rows = body.children();
    let changed: Vec<_> = changed
        .into_iter()
        .filter_map(|(index, (_, html))| Some((rows.item(index)?, html)))
        .collect();
    changed
        .into_iter()
        .for_each(|(row, html)| row.set_outer_html(html));
}
