//! A plot on a canvas, with its legend and its read-outs.

mod legend;
mod readout;

use std::sync::Arc;
use std::time::Duration;

use leptos::html::{Canvas, Div};
use leptos::prelude::*;

use legend::key_html;
use readout::{Cursor, readout};

use super::app::App;
use crate::browser::time::{Timer, now};
use crate::browser::{canvas, observe};
use crate::chart::draw::Scene;
use crate::report::Figure;

/// A chart that is out of sight catches up once the inputs have rested this long.
const OFF_SCREEN_DELAY: Duration = Duration::from_millis(300);

pub fn chart(app: App, figure: Memo<Arc<Figure>>) -> AnyView {
    let (frame, surface) = (NodeRef::<Div>::new(), NodeRef::<Canvas>::new());
    let (size, visible) = (RwSignal::new((0.0, 0.0)), RwSignal::new(true));
    let width = Memo::new(move |_| size.get().0);
    let natural_height = Memo::new(move |_| figure.read().plot.height(width.get()));
    // In an embed the chart takes the height that the frame leaves it.
    let height = move || {
        if app.is_embedded() {
            size.get().1
        } else {
            natural_height.get()
        }
    };
    let scene = Memo::new(move |_| {
        figure
            .read()
            .plot
            .scene(width.get(), height(), app.palette.get())
    });

    frame.on_load(move |element| {
        let measured = element.clone();
        let measure = move || {
            let now = (
                f64::from(measured.client_width()),
                f64::from(measured.client_height()),
            );
            size.try_maybe_update(|size| (std::mem::replace(size, now) != now, ()));
        };
        measure();
        visible.set(observe::is_above_the_fold(&element));
        observe::size(&element, measure);
        observe::visibility(&element, move |is_visible| {
            visible.try_set(is_visible);
        });
    });
    let drawn = StoredValue::new(None::<(Scene, f64)>);
    let draw = move || {
        let (Some(surface), true) = (surface.get_untracked(), width.get_untracked() > 0.0) else {
            return;
        };
        let wanted = Some((scene.get_untracked(), app.pixel_ratio.get_untracked()));
        if let Some((scene, ratio)) = wanted.as_ref().filter(|_| *drawn.read_value() != wanted) {
            app.report_failure(canvas::draw(&surface, scene, *ratio));
            app.drawn_at.set_value(now());
        }
        drawn.set_value(wanted);
    };
    let later = StoredValue::new_local(None::<Timer>);
    Effect::new(move || {
        let _ = (
            surface.get(),
            size.get(),
            app.palette.get(),
            app.pixel_ratio.get(),
            figure.track(),
        );
        later.set_value((!visible.get()).then(|| Timer::new(OFF_SCREEN_DELAY, draw)));
        if visible.get() {
            draw();
        }
    });

    let cursor = Cursor::new(scene);
    let legend = Memo::new(move |_| figure.read().plot.legend(app.palette.get()));
    let keys = move || legend.read().iter().map(key_html).collect::<String>();
    view! {
        <ul class="legend" hidden=move || legend.read().is_empty() inner_html=keys></ul>
        <div class="chart" node_ref=frame data-height=move || natural_height.get().to_string() style:height=move || format!("{}px", natural_height.get())
            style:min-height=move || format!("{}px", natural_height.get().min(figure.read().plot.least_height()))>
            <canvas
                node_ref=surface
                role="img"
                tabindex="0"
                aria-label=move || figure.with(|figure| format!("{}. {} The arrow keys read out values.", figure.title, figure.sentence))
                on:pointermove=move |event| cursor.hover(&event)
                on:pointerdown=move |event| cursor.press(&event)
                on:pointerleave=move |_| cursor.leave()
                on:keydown=move |event| cursor.key(&event)
                on:blur=move |_| cursor.clear()
            ></canvas>
            <div aria-live="polite">{readout(figure, cursor)}</div>
        </div>
    }
    .into_any()
}
