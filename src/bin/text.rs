//! The module that decodes the files that users open, and encodes them again.

use oddsmith::form::File;
use oddsmith::import::text;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(&text::decode(bytes)).unwrap_or_default()
}

#[wasm_bindgen]
pub fn encode(file: &[u8]) -> Vec<u8> {
    let encoded = |file: File| text::encode(&file.text, &file.encoding);
    postcard::from_bytes(file).map(encoded).unwrap_or_default()
}

fn main() {}
