//! Drawing: a plot is laid out as a [`Scene`] of plain shapes, which any plotters backend paints.

mod axis;
mod legend;
mod paint;
mod palette;
mod poster;
mod rows;
mod scene;
mod xy;

pub use legend::{Key, Swatch, dash_pattern};
pub use paint::{FINENESS, Lettering, paint, svg};
pub use palette::{Colour, Palette};
pub use poster::{Caption, poster};
pub use scene::{Area, Scene, Stop};

use super::Plot;

impl Plot {
    /// The height that suits this width, in CSS pixels.
    pub fn height(&self, width: f64) -> f64 {
        match self {
            Self::Xy(_) => (width * 0.48).clamp(270.0, 380.0).round(),
            Self::Shares(shares) => rows::shares_height(shares, width),
            Self::Heat(heat) => rows::heat_height(heat),
            Self::Strips(strips) => rows::strips_height(strips),
            Self::Table(table) => rows::table_height(table),
        }
    }

    /// How far a short frame may squeeze it.
    pub fn least_height(&self) -> f64 {
        const ANY: f64 = 136.0;
        ANY.max(match self {
            Self::Shares(shares) => shares.bars.len() as f64 * rows::LEAST_BAR,
            Self::Strips(strips) => 0.8 * rows::strips_height(strips),
            Self::Heat(heat) => 0.7 * rows::heat_height(heat),
            Self::Xy(_) | Self::Table(_) => 0.0,
        })
    }

    pub fn scene(&self, width: f64, height: f64, palette: &'static Palette) -> Scene {
        let mut scene = Scene::new(width, height, palette);
        match self {
            Self::Xy(xy) => xy::draw(xy, &mut scene),
            Self::Shares(shares) => rows::shares(shares, &mut scene),
            Self::Heat(heat) => rows::heat(heat, &mut scene),
            Self::Strips(strips) => rows::strips(strips, &mut scene),
            Self::Table(table) => rows::table(table, &mut scene),
        }
        scene
    }
}
