//! Lists of old-school monsters: MonsterMetrics databases of both layouts, and the bundled lists.
//!
//! ```
//! use oddsmith::import::old_school::Bestiary;
//!
//! let list = Bestiary::read("Monster,AC,HD,Atk,Dam,Special\nGhoul,6,2,1,1d6,Paralysis\n")?;
//! assert_eq!(list.named("ghoul").map(|ghoul| ghoul.armour_class), Some(6));
//! # Ok::<(), oddsmith::import::old_school::FileError>(())
//! ```

mod armour;
mod bestiary;
mod bundled;
mod cells;
mod columns;
mod damage;
mod errors;
mod header;
mod layout_2018;
mod sheet;
mod stats;
mod write;

pub use armour::{ASCENDING_BASE, Counting};
pub use bestiary::{Bestiary, Entry};
pub use bundled::{Bundled, article, essentials};
pub use cells::hit_dice_for_spreadsheets;
pub use columns::Column;
pub use errors::{FileError, RowProblem};
pub use header::Layout;
pub use stats::{CellError, Reading, read_monster, write_cell};
pub use write::write_list;

pub const MAX_ROWS: usize = 5_000;
pub const MAX_BYTES: usize = 1_000_000;
