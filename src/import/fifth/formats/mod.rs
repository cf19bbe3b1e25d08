//! The files of other tools. Each reader only moves words into a [`Sheet`](super::Sheet).

mod casting;
mod filling;
mod five_etools;
mod improved_initiative;
pub mod json;
mod open_data;
mod values;
