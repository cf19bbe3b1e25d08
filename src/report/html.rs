//! Numbers and table rows as HTML.
//!
//! A table of thousands of rows is far cheaper as text than as components. Every piece of text
//! goes through [`escape`].

use super::{Cell, Quantity, Row, full_precision};

/// Makes text safe in HTML and XML, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            _ if letter.is_control() => safe.push(' '),
            _ => safe.push(letter),
        }
    }
    safe
}

impl Quantity {
    /// The value, as an `<output>` if it is a named result, and then its interval.
    pub fn html(&self) -> String {
        let mut html = escape(&self.text());
        if let Some(name) = &self.name {
            let interval = self.interval.map_or_else(String::new, |(low, high)| {
                format!(
                    r#" data-low="{}" data-high="{}""#,
                    full_precision(low),
                    full_precision(high)
                )
            });
            // The answer's sentence is what is announced; a dozen live numbers would drown it.
            html = format!(
                r#"<output name="{}" data-value="{}"{interval} aria-live="off">{html}</output>"#,
                escape(name),
                full_precision(self.value)
            );
        }
        match self.interval_text() {
            Some(interval) => format!("{html} <small>{}</small>", escape(&interval)),
            None => html,
        }
    }
}

impl Cell {
    /// Short cells stay on one line, and prose gets room to wrap. A warning stands out.
    fn class(&self) -> &'static str {
        const PROSE: usize = 32;
        match self {
            Self::Number(_) => r#" class="number""#,
            Self::Text(text) if text.contains('⚠') => r#" class="prose flagged""#,
            Self::Text(text) | Self::Link(text, _) if text.len() > PROSE => r#" class="prose""#,
            _ => "",
        }
    }

    fn html(&self) -> String {
        match self {
            Self::Text(text) => escape(text),
            Self::Number(quantity) => quantity.html(),
            Self::Link(text, link) => format!(
                r#"<a href="{}">{}</a>"#,
                escape(&link.to_string()),
                escape(text)
            ),
            Self::Spark(values) if values.is_empty() => String::new(),
            Self::Spark(values) => format!(
                r#"<svg class="spark" viewBox="-1 -1 66 20" role="img" aria-label="{}"><polyline points="{}"/></svg>"#,
                escape(&self.text()),
                spark_points(values),
            ),
        }
    }
}

fn spark_points(values: &[f64]) -> String {
    let top = values
        .iter()
        .copied()
        .filter(|value| value.is_finite())
        .fold(f64::MIN_POSITIVE, f64::max);
    let pitch = 64.0 / (values.len() - 1).max(1) as f64;
    let known = values
        .iter()
        .enumerate()
        .filter(|(_, value)| !value.is_nan());
    let point = |(index, value): (usize, &f64)| {
        format!(
            "{:.1},{:.1}",
            index as f64 * pitch,
            18.0 * (1.0 - (value / top).clamp(0.0, 1.0))
        )
    };
    known.map(point).collect::<Vec<_>>().join(" ")
}

impl Row {
    fn data_attributes(&self) -> String {
        let attribute = |(name, value): &(String, String)| {
            format!(r#" data-{}="{}""#, escape(name), escape(value))
        };
        self.data.iter().map(attribute).collect()
    }

    /// Each cell carries its column's name, for narrow layouts that stack them.
    pub fn html(&self, columns: &[String]) -> String {
        let cell = |(index, (cell, column)): (usize, (&Cell, &String))| {
            let class = cell.class();
            match index {
                0 => format!(r#"<th scope="row"{class}>{}</th>"#, cell.html()),
                _ => format!(
                    r#"<td{class} data-label="{}">{}</td>"#,
                    escape(column),
                    cell.html()
                ),
            }
        };
        let cells: String = self
            .cells
            .iter()
            .zip(columns)
            .enumerate()
            .map(cell)
            .collect();
        format!("<tr{}>{cells}</tr>", self.data_attributes())
    }

    /// A row that is out of sight, which scripts can still read.
    pub fn hidden_html(&self) -> String {
        format!("<tr hidden{}></tr>", self.data_attributes())
    }
}
