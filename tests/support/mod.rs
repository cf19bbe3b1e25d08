//! What the test crates share.

use std::path::Path;

/// A reference file kept beside the checkout. A test that reads one is marked `#[ignore]`, and
/// `scripts/test` includes those when the folder is there.
#[track_caller]
pub fn shared(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
