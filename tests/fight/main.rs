//! The fight engine against independent answers, one module for each mechanic.

mod attacks;
mod bundled;
mod conditions;
mod day;
mod dying;
mod limits;
mod magic;
mod plain;
mod ratings;
mod reactions;
#[path = "../support/mod.rs"]
mod shared;
mod support;
mod traits;
mod view;
