//! Writing lists: the user's own file with new ratings, or a fresh one.

use super::bestiary::Bestiary;
use super::columns::Column;
use super::stats::write_cell;
use crate::compute::ehd::monster::Monster;

impl Bestiary {
    /// The file as it came, but with each entry's rating in its EHD column, as a whole number.
    /// An entry without a rating keeps its cell. The column is added if the file lacks it, clear of
    /// any row that has too many cells.
    pub fn with_ehds(&self, ratings: impl IntoIterator<Item = Option<f64>>) -> String {
        let (mut written, mut copied) = (String::new(), 0);
        if !self.has(Column::StoredEhd) {
            copied = self.header.end;
            let gap = String::from(self.delimiter).repeat(self.ehd_index + 1 - self.header.width);
            written = format!("{}{gap}EHD", &self.text[..copied]);
        }
        for (entry, rating) in self.entries.iter().zip(ratings) {
            let Some(ehd) = rating else { continue };
            let (span, padding) = &entry.ehd_cell;
            let quote = if self.text[span.clone()].starts_with('"') {
                "\""
            } else {
                ""
            };
            written.push_str(&self.text[copied..span.start]);
            written.extend(std::iter::repeat_n(self.delimiter, *padding));
            written.push_str(&match ehd.is_finite() {
                true => format!("{quote}{}{quote}", ehd.round()),
                false => format!("{quote}{}{quote}", self.layout().undefined_ehd()),
            });
            copied = span.end;
        }
        written + &self.text[copied..]
    }
}

/// A list in the current layout that [`Bestiary::read`] reads back as these monsters.
pub fn write_list<'a>(monsters: impl IntoIterator<Item = &'a Monster>) -> String {
    let header = Column::STAT_BLOCK.map(|column| column.heading().to_owned());
    let row = |monster| Column::STAT_BLOCK.map(|column| write_cell(monster, column));
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in std::iter::once(header).chain(monsters.into_iter().map(row)) {
        // Writing to memory cannot fail.
        let _ = writer.write_record(record);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
