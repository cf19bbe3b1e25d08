//! A view's answer, as data. The shell renders, shares, embeds and exports it.

pub mod format;
pub mod html;
mod pin;
pub mod snippet;
mod table;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use format::Unit;
pub use table::{Cell, Row, Table, full_precision, spreadsheet_text};

use crate::chart::Plot;
use crate::compute::estimate::Estimate;
use crate::form::Button;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// What is being asked, for the page's title: "4 characters against 2 ogres".
    pub question: String,
    /// One sentence in a player's words: "The party loses about 1 fight in 9."
    pub answer: String,
    /// "Exact", or how many fights the estimates rest on.
    pub basis: String,
    /// The inputs and assumptions in a line or two. Downloaded pictures carry it.
    pub assumptions: String,
    /// Up to about six numbers under the answer. Pinning compares these, by label.
    pub headline: Vec<Stat>,
    pub blocks: Vec<Block>,
    /// The id of the figure that answers the link's own question, where that is not `answer`.
    /// The link opens there.
    pub asked: Option<String>,
    /// What must be said before any of these results, wherever they are shown.
    pub warning: Option<String>,
}

/// What may be large is shared, since the shell copies blocks freely.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Figure(Arc<Figure>),
    Heading(String),
    Text(String),
    /// Something that the reader must not miss, such as an ability that was left out.
    Caveat(String),
    List(Vec<String>),
    Stats(Vec<Stat>),
    /// A table with a title. One that is long, or whose rows have data, can be searched and sorted.
    Table(String, Table),
    /// Fixed-width text with a title, and buttons to copy and print it.
    Code(String, String),
    Buttons(Vec<Button>),
    /// The form's [`crate::form::GroupStyle::InReport`] group of this title.
    Inputs(String),
    /// Blocks behind a title, one click away.
    Folded(String, Vec<Block>),
    /// Links to further reading, as `(title, address)`.
    Sources(Vec<(String, String)>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// What `embed=` calls it. Frozen once released.
    pub id: String,
    pub title: String,
    /// What the figure shows at the current input. It stands alone in an embed.
    pub sentence: String,
    pub plot: Plot,
    /// Takes the whole row, where other figures sit two abreast.
    pub wide: bool,
}

/// A number with what is needed to show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quantity {
    pub value: f64,
    pub unit: Unit,
    /// The 95% interval of an estimate.
    pub interval: Option<(f64, f64)>,
    /// Makes it a named result: an `<output name>` that scripts can read. Use each name once.
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub label: String,
    pub quantity: Quantity,
}

impl Quantity {
    pub fn exact(value: f64, unit: Unit) -> Self {
        Self {
            value,
            unit,
            interval: None,
            name: None,
        }
    }

    pub fn estimate(estimate: Estimate, unit: Unit) -> Self {
        Self {
            interval: Some((estimate.low, estimate.high)),
            ..Self::exact(estimate.value, unit)
        }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    pub fn labelled(self, label: impl Into<String>) -> Stat {
        Stat {
            label: label.into(),
            quantity: self,
        }
    }

    /// The value as people read it. An event that a sample missed is still possible.
    pub fn text(&self) -> String {
        match (self.unit, self.interval) {
            (Unit::Chance, Some((_, high))) if self.value == 0.0 && high > 0.0 => {
                format::below(high)
            }
            (Unit::Chance, Some((low, _))) if self.value == 1.0 && low < 1.0 => format::above(low),
            _ => self.unit.show(self.value),
        }
    }

    /// The interval as people read it, unless the value's own text already says it all.
    pub fn interval_text(&self) -> Option<String> {
        let (low, high) = self.interval?;
        let is_bound = self.unit == Unit::Chance && (self.value == 0.0 || self.value == 1.0);
        (low != high && !is_bound).then(|| self.unit.show_range(low, high))
    }
}

impl Figure {
    pub fn new(
        id: &str,
        title: impl Into<String>,
        sentence: impl Into<String>,
        plot: impl Into<Plot>,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            sentence: sentence.into(),
            plot: plot.into(),
            wide: false,
        }
    }

    pub fn wide(self) -> Self {
        Self { wide: true, ..self }
    }
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Self {
        Self::Figure(Arc::new(figure))
    }
}

impl Block {
    fn flattened(&self) -> Vec<&Self> {
        match self {
            Self::Folded(_, blocks) => blocks.iter().flat_map(Self::flattened).collect(),
            _ => vec![self],
        }
    }
}

impl Report {
    /// With the contents of each fold in its place.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().flat_map(Block::flattened)
    }

    pub fn figures(&self) -> impl Iterator<Item = &Arc<Figure>> {
        self.all_blocks().filter_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }

    /// A figure as it reads away from the page, in an embed or a picture.
    pub fn alone(&self, figure: &Arc<Figure>) -> Arc<Figure> {
        let mut figure = figure.clone();
        if let Some(warning) = &self.warning {
            Arc::make_mut(&mut figure).sentence = format!("{warning} {}", figure.sentence);
        }
        figure
    }

    pub fn caveats(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Caveat(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// Every named result, wherever it stands.
    pub fn results(&self) -> Vec<&Quantity> {
        let mut all: Vec<_> = self.headline.iter().map(|stat| &stat.quantity).collect();
        for block in self.all_blocks() {
            match block {
                Block::Stats(stats) => all.extend(stats.iter().map(|stat| &stat.quantity)),
                Block::Table(_, table) => all.extend(table.quantities()),
                Block::Figure(figure) => {
                    if let Plot::Table(table) = &figure.plot {
                        all.extend(table.quantities());
                    }
                }
                _ => {}
            }
        }
        all.retain(|quantity| quantity.name.is_some());
        all
    }

    pub fn result(&self, name: &str) -> Option<&Quantity> {
        self.results()
            .into_iter()
            .find(|quantity| quantity.name.as_deref() == Some(name))
    }
}
