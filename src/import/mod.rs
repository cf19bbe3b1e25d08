//! Users' files, pasted text and the bundled data, read into stat blocks.

pub mod fifth;
pub mod old_school;
pub mod text;
