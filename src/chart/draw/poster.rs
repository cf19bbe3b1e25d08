//! A figure as a picture that stands alone: title, sentence, legend, plot, assumptions and link.

use super::scene::{Align, Area, Font, SMALL, Scene};
use super::{Colour, Key, Palette, Swatch};
use crate::report::Figure;

const WIDTH: f64 = 752.0;
const MARGIN: f64 = 24.0;

/// The small print.
pub struct Caption {
    pub assumptions: String,
    pub caveats: String,
    pub address: String,
}

pub fn poster(figure: &Figure, caption: &Caption, palette: &'static Palette) -> Scene {
    let plot = figure.plot.scene(WIDTH, figure.plot.height(WIDTH), palette);
    let mut page = Page(Scene::new(plot.width, 0.0, palette));
    page.paragraph(&figure.title, Font::Bold(19.0), palette.text, 2);
    page.paragraph(&figure.sentence, Font::Plain(14.0), palette.muted, 6);
    page.legend(&figure.plot.legend(palette));
    let height = plot.height;
    page.0.place(plot, (0.0, page.0.height + 6.0));
    page.0.height += height + 18.0;
    page.paragraph(&caption.caveats, Font::Plain(11.0), palette.text, 10);
    page.paragraph(&caption.assumptions, Font::Plain(11.0), palette.muted, 20);
    page.paragraph(
        &format!("Oddsmith: {}", caption.address),
        Font::Plain(11.0),
        palette.muted,
        5,
    );

    let mut sheet = Scene::new(
        page.0.width + 2.0 * MARGIN,
        (page.0.height + 1.6 * MARGIN).round(),
        palette,
    );
    sheet.block(
        Area {
            left: 0.0,
            top: 0.0,
            right: sheet.width,
            bottom: sheet.height,
        },
        palette.paper,
    );
    sheet.place(page.0, (MARGIN, 0.8 * MARGIN));
    sheet
}

/// A scene that grows downwards as it is written on.
struct Page(Scene);

impl Page {
    fn paragraph(&mut self, text: &str, font: Font, colour: Colour, most_lines: usize) {
        let (scene, mut rest) = (&mut self.0, text.trim());
        for lines_left in (0..most_lines).rev() {
            if rest.is_empty() {
                break;
            }
            let fitting = font.fitting(rest, scene.width);
            let space = fitting
                .rfind(' ')
                .filter(|&space| fitting.len() < rest.len() && space > fitting.len() / 2);
            let cut = space.unwrap_or(fitting.len());
            let line = if lines_left == 0 {
                font.shortened(rest, scene.width)
            } else {
                rest[..cut].into()
            };
            scene.text(
                &line,
                (0.0, scene.height + 0.7 * font.size()),
                font,
                Align::Start,
                colour,
            );
            scene.height = (scene.height + 1.4 * font.size()).round();
            rest = rest[cut..].trim_start();
        }
        scene.height += 4.0;
    }

    fn legend(&mut self, keys: &[Key]) {
        const ROW: f64 = 22.0;
        let (scene, font) = (&mut self.0, Font::Plain(SMALL));
        let mut left = f64::INFINITY;
        for key in keys {
            let swatch = if matches!(key.swatch, Swatch::Line(_)) {
                26.0
            } else {
                12.0
            };
            let width = swatch + 6.0 + font.width(&key.name);
            if left + width > scene.width {
                (left, scene.height) = (0.0, scene.height + ROW);
            }
            let y = scene.height - ROW / 2.0;
            match key.swatch {
                Swatch::Line(dash) => {
                    scene.line(vec![(left, y), (left + swatch, y)], key.colour, 2.0, dash)
                }
                Swatch::Hollow => {
                    let corners = [
                        (1.0, -5.0),
                        (11.0, -5.0),
                        (11.0, 5.0),
                        (1.0, 5.0),
                        (1.0, -5.6),
                    ]
                    .map(|(right, down)| (left + right, y + down));
                    scene.polygon(corners.into(), key.colour.faded(0.3));
                    scene.line(corners.into(), key.colour, 1.2, 0);
                }
                Swatch::Dot => scene.dot((left + 6.0, y), 4.0, key.colour, 0),
                Swatch::Box => scene.block(
                    Area {
                        left,
                        top: y - 6.0,
                        right: left + swatch,
                        bottom: y + 6.0,
                    },
                    key.colour,
                ),
            }
            scene.text(
                &key.name,
                (left + swatch + 6.0, y),
                font,
                Align::Start,
                scene.palette.text,
            );
            left += width + 14.0;
        }
    }
}
