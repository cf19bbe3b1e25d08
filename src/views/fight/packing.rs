//! Creatures packed for a link or for storage: a line of JSON each, then raw DEFLATE with a preset
//! dictionary, in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};

use super::creature::Creature;
use crate::link::data::{self, DataError};

/// What stat blocks usually say, which halves a link. Links and stored entries point into these
/// bytes, so they can never change.
const DICTIONARY: &str = include_str!("../../../data/fifth/dictionary.txt");
// With its header it then fills whole groups of base64, so that more can be appended.
const _: () = assert!((DICTIONARY.len() + 5).is_multiple_of(3));

/// The values are levels of DEFLATE.
#[derive(Clone, Copy)]
pub enum Aim {
    Quick = 2,
    Short = 9,
}

pub fn json_line(creature: &Creature) -> String {
    serde_json::to_string(creature).unwrap_or_default()
}

pub fn from_json_line(line: &str) -> Result<Creature, String> {
    serde_json::from_str(line).map_err(|error| format!("a stat block is damaged ({error})"))
}

/// The library takes no dictionary, so it is fed as the start of the stream and then cut off.
pub fn pack(lines: &[String], aim: Aim) -> String {
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(aim as i32, 0, 0));
    let (text, mut bytes) = (lines.join("\n"), Vec::new());
    compress_to_output(
        &mut compressor,
        DICTIONARY.as_bytes(),
        TDEFLFlush::Sync,
        |_| true,
    );
    compress_to_output(
        &mut compressor,
        text.as_bytes(),
        TDEFLFlush::Finish,
        |more| {
            bytes.extend_from_slice(more);
            true
        },
    );
    URL_SAFE_NO_PAD.encode(bytes)
}

/// The lines, as one text. Stops as soon as it would pass `limit` bytes.
pub fn unpack(packed: &str, limit: usize) -> Result<String, DataError> {
    // The dictionary goes back in front as an uncompressed block (RFC 1951, 3.2.4).
    let length = DICTIONARY.len() as u16;
    let block = [
        &[0][..],
        &length.to_le_bytes(),
        &(!length).to_le_bytes(),
        DICTIONARY.as_bytes(),
    ];
    let stream = URL_SAFE_NO_PAD.encode(block.concat()) + packed.trim();
    Ok(data::unpack(&stream, limit)?.split_off(DICTIONARY.len()))
}
