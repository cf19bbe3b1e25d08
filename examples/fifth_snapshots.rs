//! Reads every bundled creature's text, and writes the typed blocks to data/fifth.

use oddsmith::import::fifth::snapshot::{class_table, monster_table};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data/fifth");
    std::fs::write(data.join("monsters.tsv"), monster_table()?)?;
    Ok(std::fs::write(data.join("classes.tsv"), class_table()?)?)
}
