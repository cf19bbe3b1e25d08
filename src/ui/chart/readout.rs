//! Reading values off a chart, by pointer, touch or keys.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use crate::chart::draw::Scene;
use crate::report::html::escape;
use crate::report::{Cell, Figure};

/// The stop that is being read out. A press holds it there until the next.
#[derive(Clone, Copy)]
pub struct Cursor {
    scene: Memo<Scene>,
    stop: RwSignal<Option<usize>>,
    held: StoredValue<bool>,
}

impl Cursor {
    pub fn new(scene: Memo<Scene>) -> Self {
        Self {
            scene,
            stop: RwSignal::new(None),
            held: StoredValue::new(false),
        }
    }

    fn point_at(self, event: &PointerEvent) {
        let nearest = self
            .scene
            .read_untracked()
            .nearest(event.offset_x().into(), event.offset_y().into());
        self.stop
            .maybe_update(|stop| std::mem::replace(stop, nearest) != nearest);
    }

    pub fn hover(self, event: &PointerEvent) {
        if !self.held.get_value() || event.buttons() != 0 {
            self.point_at(event);
        }
    }

    pub fn press(self, event: &PointerEvent) {
        self.held
            .update_value(|held| *held = !*held || event.pointer_type() != "mouse");
        self.point_at(event);
    }

    pub fn leave(self) {
        if self.held.try_get_value() == Some(false) {
            self.clear();
        }
    }

    /// May be called as the chart is being removed.
    pub fn clear(self) {
        self.held.try_set_value(false);
        self.stop.try_set(None);
    }

    pub fn key(self, event: &KeyboardEvent) {
        let (home, last) = self
            .scene
            .with_untracked(|scene| (scene.home, scene.stops.len().saturating_sub(1)));
        let moved = |by: isize| {
            Some(
                self.stop
                    .get_untracked()
                    .map_or(home, |stop| stop.saturating_add_signed(by).min(last)),
            )
        };
        self.stop.set(match event.key().as_str() {
            "ArrowRight" | "ArrowDown" => moved(1),
            "ArrowLeft" | "ArrowUp" => moved(-1),
            "PageDown" => moved(10),
            "PageUp" => moved(-10),
            "Home" => Some(0),
            "End" => Some(last),
            "Escape" => None,
            _ => return,
        });
        event.prevent_default();
    }
}

/// The cursor and its tooltip lie over the canvas, so moving them redraws nothing.
pub fn readout(figure: Memo<Arc<Figure>>, cursor: Cursor) -> impl IntoView {
    let table = Memo::new(move |_| figure.read().plot.table());
    move || {
        let index = cursor.stop.get()?;
        let (scene, table) = (cursor.scene.read(), table.read());
        let stop = scene.stops.get(index)?;
        let has_value = |(_, cell): &(_, &Cell)| {
            cell.quantity()
                .is_none_or(|quantity| !quantity.value.is_nan())
        };
        let line = |(column, cell): (&String, &Cell)| {
            let value = cell
                .quantity()
                .map_or_else(|| escape(&cell.text()), |quantity| quantity.html());
            format!("<div><span>{}</span> <b>{value}</b></div>", escape(column))
        };
        let lines: String = table
            .columns
            .iter()
            .zip(&table.rows.get(stop.row)?.cells)
            .filter(has_value)
            .map(line)
            .collect();
        let (area, pixels) = (stop.area, |length: f64| format!("{length}px"));
        // Beside a narrow stop, on the roomier side; over a wide one.
        let (left, top, shift) = match (
            area.width() > scene.width / 2.0,
            area.left > scene.width / 2.0,
        ) {
            (true, _) => (area.right, area.top - 4.0, (-100.0, -100.0)),
            (false, true) => (
                area.left - 10.0,
                area.top,
                (-100.0, -100.0 * area.top / scene.height),
            ),
            (false, false) => (
                area.right + 10.0,
                area.top,
                (0.0, -100.0 * area.top / scene.height),
            ),
        };
        let tooltip = NodeRef::<leptos::html::Div>::new();
        tooltip.on_load(|tooltip| keep_in_window(&tooltip));
        Some(view! {
            <div
                class="cursor"
                class:point=area.height() == 0.0
                style:left=pixels(area.left)
                style:top=pixels(area.top)
                style:width=pixels(area.width())
                style:height=pixels(area.height())
            ></div>
            <div
                class="tooltip"
                node_ref=tooltip
                style:left=pixels(left)
                style:top=pixels(top)
                style:max-width=pixels(if shift.0 < 0.0 { left } else { scene.width - left })
                style:translate=format!("{}% {}%", shift.0, shift.1)
                inner_html=lines
            ></div>
        })
    }
}

/// A frame cuts off whatever reaches past its edge.
fn keep_in_window(tooltip: &web_sys::HtmlElement) {
    let edges = tooltip.get_bounding_client_rect();
    let room = document()
        .document_element()
        .map_or(0, |root| root.client_height());
    let shift = (f64::from(room) - edges.bottom())
        .min(0.0)
        .max(-edges.top());
    let _ = tooltip
        .style()
        .set_property("margin-top", &format!("{shift}px"));
}
