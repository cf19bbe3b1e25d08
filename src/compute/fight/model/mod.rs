//! Stat blocks as plain data. Monsters, classes and spells are all written in these terms, and the
//! engine knows none of them by name.
//!
//! Their JSON is a stored format: it leaves out defaults, writes dice as text and refuses a key
//! that it does not know. A format that does not name its fields, such as postcard, cannot hold it.

mod action;
mod block;
mod challenge;
mod circumstance;
mod distance;
mod terms;

pub use action::*;
pub use block::*;
pub use challenge::*;
pub use circumstance::*;
pub use distance::*;
pub use terms::*;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
