//! The charts' colours. Paper and text match the style sheet's.

use crate::chart::Ink;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub opacity: f64,
}

const fn hex(rgb: u32) -> Colour {
    Colour {
        rgb: [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8],
        opacity: 1.0,
    }
}

impl Colour {
    pub fn faded(self, factor: f64) -> Self {
        Self {
            opacity: self.opacity * factor,
            ..self
        }
    }

    pub fn css(self) -> String {
        let [red, green, blue] = self.rgb;
        format!("rgb({red} {green} {blue} / {})", self.opacity)
    }

    fn towards(self, other: Self, part: f64) -> Self {
        let blend = |at: usize| {
            (f64::from(self.rgb[at]) * (1.0 - part) + f64::from(other.rgb[at]) * part).round() as u8
        };
        Self {
            rgb: [0, 1, 2].map(blend),
            ..self
        }
    }

    /// Text that can be read on this colour.
    pub(super) fn lettering(self) -> Self {
        let [red, green, blue] = self.rgb.map(f64::from);
        hex(if 0.299 * red + 0.587 * green + 0.114 * blue > 135.0 {
            0x14181d
        } else {
            0xffffff
        })
    }
}

#[derive(Debug, PartialEq)]
pub struct Palette {
    pub paper: Colour,
    pub text: Colour,
    pub muted: Colour,
    series: [Colour; 12],
    /// From mild to severe. It darkens steadily, so it reads without colour too.
    severity: [Colour; 6],
}

impl Palette {
    pub const LIGHT: Self = Self {
        paper: hex(0xffffff),
        text: hex(0x1c2128),
        muted: hex(0x59636e),
        series: [
            hex(0x2563c9),
            hex(0xcf3f32),
            hex(0x12866b),
            hex(0x9349c4),
            hex(0xb87400),
            hex(0x0b89ad),
            hex(0xc43a85),
            hex(0x6b7224),
            hex(0x1c2128),
            hex(0x8a5232),
            hex(0x4a9e12),
            hex(0x3d2c8d),
        ],
        severity: [
            hex(0xdcecf2),
            hex(0xb2dcc3),
            hex(0xf2cf6f),
            hex(0xee9450),
            hex(0xc53d43),
            hex(0x5e1d41),
        ],
    };

    pub const DARK: Self = Self {
        paper: hex(0x1a1f26),
        text: hex(0xe6e9ed),
        muted: hex(0xa0aab5),
        series: [
            hex(0x6ea8fe),
            hex(0xff8273),
            hex(0x45cba6),
            hex(0xc795f0),
            hex(0xeab54a),
            hex(0x56c8e8),
            hex(0xf585bd),
            hex(0xb8c262),
            hex(0xe6e9ed),
            hex(0xb98a6b),
            hex(0x7be04a),
            hex(0x8577e6),
        ],
        severity: [
            hex(0xb9d3de),
            hex(0x8cc7a5),
            hex(0xe0bb55),
            hex(0xe08541),
            hex(0xc43f47),
            hex(0x832a60),
        ],
    };

    pub fn ink(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Nth(index) => self.series[usize::from(index) % self.series.len()],
            Ink::Grey => self.muted,
        }
    }

    /// The colour of part `index` of `count`, spread over the whole ramp.
    pub(super) fn severity(&self, index: usize, count: usize) -> Colour {
        let last = self.severity.len() - 1;
        self.severity[(index * last / count.saturating_sub(1).max(1)).min(last)]
    }

    /// The party's blue at 0, the foes' red at 1, and nearly paper for an even chance.
    pub(super) fn heat(&self, chance: f64) -> Colour {
        let even = self.paper.towards(self.muted, 0.08);
        even.towards(
            self.series[usize::from(chance > 0.5)],
            (2.0 * chance - 1.0).abs().min(1.0),
        )
    }

    pub(super) fn grid(&self) -> Colour {
        self.muted.faded(0.16)
    }
}
