//! A file's bytes as text, and back. The page loads this only when a file is opened.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::form::{Encoding, MARK};

/// How many bytes the guess rests on, from the first that is not ASCII. More would only cost time.
const SAMPLE: usize = 1 << 16;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decoded {
    /// Without any byte-order mark.
    pub text: String,
    pub encoding: Encoding,
}

/// An error is a clause that names the cause.
pub fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    let end = (encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE).min(bytes.len());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, found, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_damaged || text.contains('\0') {
        return Err("it is not plain text; save it as CSV, JSON or text first".into());
    }
    let encoding = Encoding {
        name: found.name().into(),
        has_mark: encoding_rs::Encoding::for_bom(bytes).is_some(),
    };
    Ok(Decoded {
        text: text.into(),
        encoding,
    })
}

/// The bytes that [`decode`] would read as this.
pub fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    let text = String::from_iter(encoding.has_mark.then_some(MARK)) + text;
    match encoding_rs::Encoding::for_label(encoding.name.as_bytes()) {
        // The standard, and so the library, reads these two but does not write them.
        Some(found) if found == UTF_16LE => {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        Some(found) if found == UTF_16BE => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        Some(found) => found.encode(&text).0.into(),
        None => text.into(),
    }
}
