//! Laying out the plots that come in rows: shares, heat maps, strips and tables.

use super::axis::{Ruler, uncrowded};
use super::legend::PINNED_OPACITY;
use super::scene::{Align, Area, Font, SMALL, Scene, Stop};
use crate::chart::{Axis, Emphasis, Heat, Shares, Strips};
use crate::report::{Table, Unit};

const PLAIN: Font = Font::Plain(SMALL);
const BOLD: Font = Font::Bold(SMALL);
/// Below this width a bar's name goes above it.
const NARROW: f64 = 520.0;
/// The least height of a bar with its gap, and of one with its name above it.
pub(super) const LEAST_BAR: f64 = 24.0;
const LEAST_NAMED_BAR: f64 = 40.0;
/// Room for tick labels and the axis's name.
const X_AXIS: f64 = 40.0;
const TABLE_ROW: f64 = 28.0;

fn widest<'a>(texts: impl Iterator<Item = &'a String>, font: Font) -> f64 {
    texts.map(|text| font.width(text)).fold(0.0, f64::max)
}

/// Writes `text` in the middle of a coloured box, if it fits.
fn caption(scene: &mut Scene, text: &str, area: Area, colour: super::Colour) {
    let font = Font::Plain(11.0);
    if font.width(text) + 3.0 < area.width() && area.height() > 12.0 {
        scene.text(text, area.middle(), font, Align::Middle, colour);
    }
}

pub(super) fn shares_height(shares: &Shares, width: f64) -> f64 {
    shares.bars.len() as f64 * if width < NARROW { 52.0 } else { 38.0 }
}

pub(super) fn shares(shares: &Shares, scene: &mut Scene) {
    let pitch = scene.height / shares.bars.len() as f64;
    let narrow = scene.width < NARROW && pitch >= LEAST_NAMED_BAR;
    let room = if narrow {
        scene.width
    } else {
        widest(shares.bars.iter().map(|bar| &bar.name), BOLD).min(scene.width / 3.0)
    };
    let start = if narrow { 0.0 } else { room + 10.0 };
    for (row, bar) in shares.bars.iter().enumerate() {
        let top = (row as f64 * pitch + if narrow { 20.0 } else { 4.0 }).round();
        let whole = Area {
            left: start,
            top,
            right: scene.width,
            bottom: ((row + 1) as f64 * pitch - 4.0).round().min(top + 48.0),
        };
        let (font, ink, opacity) = match bar.emphasis {
            Emphasis::Current => (BOLD, scene.palette.text, 1.0),
            Emphasis::Normal => (PLAIN, scene.palette.text, 1.0),
            Emphasis::Pinned => (PLAIN, scene.palette.muted, PINNED_OPACITY),
        };
        let at = (0.0, if narrow { top - 9.0 } else { whole.middle().1 });
        // A pinned bar lies under the one that it is named for.
        let is_cramped = bar.emphasis == Emphasis::Pinned && font.width(&bar.name) > room;
        scene.text(
            &font.shortened(if is_cramped { "(pinned)" } else { &bar.name }, room),
            at,
            font,
            Align::Start,
            ink,
        );
        let mut left = start;
        for (index, share) in bar
            .shares
            .iter()
            .enumerate()
            .filter(|(_, share)| share.value > 0.0)
        {
            let width = share.value * whole.width();
            let part = Area {
                left,
                right: left + width - (width / 3.0).min(1.0),
                ..whole
            };
            let colour = scene.palette.severity(index, shares.parts.len());
            scene.block(part, colour.faded(opacity));
            caption(
                scene,
                &share.text(),
                part,
                if opacity < 1.0 {
                    scene.palette.text
                } else {
                    colour.lettering()
                },
            );
            left += width;
        }
        scene.stops.push(Stop { area: whole, row });
    }
}

pub(super) fn heat_height(heat: &Heat) -> f64 {
    (heat.rows.len() as f64 * 24.0).min(480.0) + 22.0 + X_AXIS
}

pub(super) fn heat(heat: &Heat, scene: &mut Scene) {
    let left = widest(heat.rows.iter().map(|(name, _)| name), PLAIN) + 8.0;
    let grid = Area {
        left,
        top: 22.0,
        right: scene.width,
        bottom: scene.height - X_AXIS,
    };
    let (across, up) = (
        grid.width() / heat.columns.len() as f64,
        grid.height() / heat.rows.len() as f64,
    );
    let edge = |start: f64, pitch: f64, index: usize| (start + pitch * index as f64).round();
    let mut table_rows = 0..;
    for (index, (name, values)) in heat.rows.iter().enumerate() {
        let (top, bottom) = (
            edge(grid.bottom, -up, index + 1) + 1.0,
            edge(grid.bottom, -up, index),
        );
        if index % (14.0 / up).ceil().max(1.0) as usize == 0 {
            scene.label(name, (left - 7.0, (top + bottom) / 2.0), Align::End);
        }
        for ((column, value), row) in (0..heat.columns.len()).zip(values).zip(&mut table_rows) {
            let area = Area {
                left: edge(left, across, column),
                top,
                right: edge(left, across, column + 1) - 1.0,
                bottom,
            };
            if value.value.is_finite() {
                let colour = scene.palette.heat(value.value);
                scene.block(area, colour);
                // A figure would overstate what a small sample knows of a one-sided cell.
                if (0.01..=0.99).contains(&value.value) {
                    caption(
                        scene,
                        &Unit::Whole.show(100.0 * value.value),
                        area,
                        colour.lettering(),
                    );
                }
                scene.stops.push(Stop { area, row });
            }
        }
    }
    let names = heat
        .columns
        .iter()
        .enumerate()
        .map(|(index, name)| (left + across * (index as f64 + 0.5), name.clone()));
    for (x, name) in uncrowded(names) {
        scene.label(&name, (x, grid.bottom + 12.0), Align::Middle);
    }
    scene.label(&format!("↑ {}", heat.y_label), (0.0, 8.0), Align::Start);
    scene.label(
        &format!("{} →", heat.x_label),
        (scene.width, grid.bottom + 31.0),
        Align::End,
    );
}

pub(super) fn strips_height(strips: &Strips) -> f64 {
    strips.rows.len() as f64 * 44.0 + X_AXIS
}

pub(super) fn strips(strips: &Strips, scene: &mut Scene) {
    let axis = Axis::new("", Unit::Whole).between(0.0, strips.length.into());
    let ruler = Ruler::new(&axis, std::iter::empty(), (4.0, scene.width - 14.0));
    let (bottom, (left, right)) = (scene.height - X_AXIS, ruler.pixels);
    let pitch = bottom / strips.rows.len() as f64;
    for (row, (name, style, successes)) in strips.rows.iter().enumerate() {
        let area = Area {
            left,
            top: (row as f64 * pitch + 21.0).round(),
            right,
            bottom: ((row + 1) as f64 * pitch - 3.0).round(),
        };
        scene.text(
            &PLAIN.shortened(name, area.width()),
            (left, area.top - 9.0),
            PLAIN,
            Align::Start,
            scene.palette.text,
        );
        scene.block(area, scene.palette.grid().faded(0.6));
        for &at in successes {
            let (from, to) = (ruler.pixel(f64::from(at) - 1.0), ruler.pixel(at.into()));
            let tick = Area {
                left: from,
                right: from + (0.8 * (to - from)).max(1.2),
                ..area
            };
            scene.block(tick, scene.palette.ink(style.ink));
        }
        scene.stops.push(Stop { area, row });
    }
    for (value, text) in ruler.ticks(70.0) {
        scene.label(&text, (ruler.pixel(value), bottom + 10.0), Align::Middle);
    }
    scene.label(
        &format!("{} →", strips.labels[1]),
        (scene.width, bottom + 29.0),
        Align::End,
    );
}

pub(super) fn table_height(table: &Table) -> f64 {
    (table.rows.len() + 1) as f64 * TABLE_ROW
}

/// Widens the scene if the table needs it.
pub(super) fn table(table: &Table, scene: &mut Scene) {
    let body = table.rows.iter().map(|row| {
        row.cells
            .iter()
            .map(|cell| PLAIN.shortened(&cell.text(), 360.0))
            .collect()
    });
    let lines: Vec<Vec<String>> = std::iter::once(table.columns.clone()).chain(body).collect();
    let needed = |column| widest(lines.iter().filter_map(|line| line.get(column)), BOLD) + 14.0;
    let widths: Vec<_> = (0..table.columns.len()).map(needed).collect();
    let total: f64 = widths.iter().sum();
    scene.width = scene.width.max(total.ceil());
    for (index, line) in lines.iter().enumerate() {
        let (bottom, mut right) = ((index + 1) as f64 * TABLE_ROW, 0.0);
        for (column, (text, width)) in line.iter().zip(&widths).enumerate() {
            right += width * scene.width / total;
            let (x, align) = if column == 0 {
                (0.0, Align::Start)
            } else {
                (right, Align::End)
            };
            scene.text(
                text,
                (x, bottom - TABLE_ROW / 2.0),
                if index == 0 { BOLD } else { PLAIN },
                align,
                scene.palette.text,
            );
        }
        scene.rule(
            (0.0, bottom - 1.0),
            (scene.width, bottom - 1.0),
            scene.palette.grid(),
            0,
        );
    }
}
