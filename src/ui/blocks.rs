//! The blocks of a report.

use std::mem::discriminant;

use leptos::prelude::*;

use super::app::{App, Status};
use super::dialog::copy_button;
use super::figure::figure;
use super::form;
use super::keyed::{keyed, variant};
use super::table::titled_table;
use crate::form::{GroupStyle, Item};
use crate::report::{Block, Stat};

/// About what fits on a screen.
const SLICE: usize = 4;

pub fn blocks(app: App, blocks: impl Fn() -> Vec<Block> + Send + Sync + 'static) -> AnyView {
    view! { <div class="blocks">{keyed(app, SLICE, blocks, key, move |one| block(app, one))}</div> }
        .into_any()
}

fn key(block: &Block) -> String {
    match block {
        Block::Figure(figure) => format!("figure {}", figure.id),
        Block::Inputs(title) => format!("inputs {title}"),
        _ => format!("{:?}", discriminant(block)),
    }
}

fn block(app: App, block: Memo<Block>) -> AnyView {
    match block.get_untracked() {
        Block::Figure(first) => {
            figure(app, variant!(block, first, Block::Figure(figure) => figure))
        }
        Block::Table(title, table) => titled_table(
            app,
            variant!(block, title, Block::Table(title, _) => title),
            variant!(block, table, Block::Table(_, table) => table),
        ),
        Block::Inputs(title) => form::items(app, move || {
            let form = app.form.read();
            let group = form.items.iter().find_map(|item| match item {
                Item::Group(group)
                    if group.style == GroupStyle::InReport && group.title == title =>
                {
                    Some(group)
                }
                _ => None,
            });
            group.map(|group| group.items.to_vec()).unwrap_or_default()
        }),
        Block::Folded(..) => {
            let folded = move || {
                if let Block::Folded(title, blocks) = block.get() {
                    (title, blocks)
                } else {
                    Default::default()
                }
            };
            view! { <details class="folded"><summary>{move || folded().0}</summary>{blocks(app, move || folded().1)}</details> }.into_any()
        }
        _ => (move || plain(app, block.get())).into_any(),
    }
}

/// The blocks that have no state of their own.
fn plain(app: App, block: Block) -> AnyView {
    let list = |items: Vec<AnyView>| {
        view! { <ul>{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> }
            .into_any()
    };
    match block {
        Block::Heading(text) => view! { <h2>{text}</h2> }.into_any(),
        Block::Text(text) => view! { <p>{text}</p> }.into_any(),
        Block::Caveat(text) => caveat(text),
        Block::List(items) => list(items.into_iter().map(IntoAny::into_any).collect()),
        Block::Sources(sources) => {
            let source = |(title, address)| {
                view! { <a href=address target="_blank" rel="noreferrer">{title}</a> }.into_any()
            };
            list(sources.into_iter().map(source).collect())
        }
        Block::Stats(row) => stats(&row),
        Block::Code(title, text) => code(app, title, text),
        // They carry the old results, or the old inputs.
        Block::Buttons(row) => {
            let is_old = move || app.status.get() == Status::Refused;
            view! { <fieldset disabled=is_old>{form::buttons(app, String::new(), row)}</fieldset> }
                .into_any()
        }
        Block::Figure(_) | Block::Table(..) | Block::Inputs(_) | Block::Folded(..) => ().into_any(),
    }
}

pub fn caveat(text: String) -> AnyView {
    view! { <p class="caveat">{text}</p> }.into_any()
}

pub fn stats(stats: &[Stat]) -> AnyView {
    let stat = |stat: &Stat| view! { <div><dt>{stat.label.clone()}</dt><dd inner_html=stat.quantity.html()></dd></div> };
    (!stats.is_empty())
        .then(|| view! { <dl class="stats">{stats.iter().map(stat).collect_view()}</dl> })
        .into_any()
}

fn code(app: App, title: String, text: String) -> AnyView {
    let print = |event: web_sys::MouseEvent| {
        // The style sheet prints just the element with this class.
        if let Ok(Some(panel)) = event_target::<web_sys::Element>(&event).closest(".code") {
            let _ = panel
                .class_list()
                .add_1("printing")
                .and_then(|()| window().print());
            let _ = panel.class_list().remove_1("printing");
        }
    };
    let copied = text.clone();
    view! {
        <div class="panel code">
            <div class="panel-head">
                <strong>{title}</strong>
                <fieldset class="bar" disabled=move || app.is_stale()>
                    {copy_button(move || copied.clone())} <button type="button" on:click=print>"Print"</button>
                </fieldset>
            </div>
            <pre tabindex="0"><code>{text}</code></pre>
        </div>
    }
    .into_any()
}
