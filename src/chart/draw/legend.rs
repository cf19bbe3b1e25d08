//! What a legend shows. The page sets it in HTML, and a downloaded picture draws it.

use super::{Colour, Palette};
use crate::chart::{Guide, Mark, Plot, Series, Xy};
use crate::report::Unit;

pub(super) const PINNED_OPACITY: f64 = 0.35;

#[derive(Debug, Clone, PartialEq)]
pub struct Key {
    pub name: String,
    pub colour: Colour,
    pub swatch: Swatch,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Swatch {
    /// With this dash.
    Line(u8),
    Dot,
    Box,
    Hollow,
}

/// The lengths of a dash and of its gap in pixels, or `None` for a solid line.
pub fn dash_pattern(dash: u8) -> Option<(f64, f64)> {
    [
        None,
        Some((7.0, 3.5)),
        Some((2.0, 3.0)),
        Some((14.0, 4.0)),
        Some((4.0, 6.0)),
        Some((4.0, 1.5)),
        Some((2.0, 7.0)),
        Some((10.0, 8.0)),
        Some((22.0, 2.0)),
        Some((1.5, 1.5)),
        Some((6.0, 11.0)),
        Some((9.0, 1.5)),
    ][usize::from(dash % 12)]
}

impl Xy {
    /// Guides are named in the legend, since labels on the plot would cover the data.
    pub(super) fn styled_guides(
        &self,
        palette: &Palette,
    ) -> impl Iterator<Item = (&Guide, Colour, u8)> {
        let colour = palette.text.faded(0.6);
        self.guides
            .iter()
            .zip([3, 4, 6, 7].into_iter().cycle())
            .map(move |(guide, dash)| (guide, colour, dash))
    }

    /// Every other series of bars is hollow, to tell them apart without colour.
    pub(super) fn is_hollow(&self, series: &Series) -> bool {
        self.series.len() > 1 && series.style.dash % 2 == 1
    }
}

impl Plot {
    pub fn legend(&self, palette: &Palette) -> Vec<Key> {
        let boxed = |name: String, colour| Key {
            name,
            colour,
            swatch: Swatch::Box,
        };
        match self {
            Self::Xy(xy) => {
                let key = |series: &Series| Key {
                    name: series.name.clone(),
                    colour: palette.ink(series.style.ink).faded(if series.pinned {
                        PINNED_OPACITY
                    } else {
                        1.0
                    }),
                    swatch: match series.mark {
                        Mark::Line | Mark::Dotted => Swatch::Line(series.style.dash),
                        Mark::Dots => Swatch::Dot,
                        Mark::Bars if xy.is_hollow(series) => Swatch::Hollow,
                        Mark::Bars => Swatch::Box,
                    },
                };
                let guides = xy
                    .styled_guides(palette)
                    .filter(|(guide, ..)| guide.y.is_finite());
                let guides = guides.map(|(guide, colour, dash)| Key {
                    name: guide.label.clone(),
                    colour,
                    swatch: Swatch::Line(dash),
                });
                // A lone series is named by its axis.
                xy.series
                    .iter()
                    .filter(|_| xy.series.len() > 1)
                    .map(key)
                    .chain(guides)
                    .collect()
            }
            Self::Shares(shares) => {
                let part = |(index, name): (usize, &String)| {
                    boxed(name.clone(), palette.severity(index, shares.parts.len()))
                };
                shares.parts.iter().enumerate().map(part).collect()
            }
            Self::Heat(heat) => [0.0, 0.5, 1.0]
                .map(|chance| {
                    let prefix = if chance == 0.0 {
                        format!("{}: ", heat.value_label)
                    } else {
                        String::new()
                    };
                    boxed(prefix + &Unit::Share.show(chance), palette.heat(chance))
                })
                .into(),
            Self::Strips(_) | Self::Table(_) => Vec::new(),
        }
    }
}
