//! Undoing what chat apps, Markdown and HTML do to a link.

use super::decode;

/// What may follow a link in a sentence, and so what chat apps leave out of one.
pub(super) const STOPS: [char; 9] = ['.', ',', ';', ':', '!', '?', '_', '*', '~'];

/// Closing marks, as a browser hands them over: `"`, `>`, a backtick, `”`, `’`, `»`, `…` and `。`.
const CLOSERS: [&str; 13] = [
    ")",
    "]",
    "'",
    "\"",
    ">",
    "%22",
    "%3E",
    "%60",
    "%E2%80%9D",
    "%E2%80%99",
    "%C2%BB",
    "%E2%80%A6",
    "%E3%80%82",
];

/// No link of ours holds any of these, so they can always be undone.
pub(super) fn unescaped(fragment: &str) -> String {
    // Some mail programs encode the whole query once more.
    let is_encoded = !fragment.contains('=') && fragment.to_ascii_uppercase().contains("%3D");
    let mut text = if is_encoded {
        decode(fragment)
    } else {
        fragment.into()
    };
    for (escaped, plain) in [
        ("&#38;", "&"),
        ("&#038;", "&"),
        ("&#x26;", "&"),
        ("\\_", "_"),
        ("\\&", "&"),
    ] {
        text = text.replace(escaped, plain);
    }
    text
}

/// A key without the entity that HTML, perhaps more than once, made of the `&` before it.
pub(super) fn bare_key(key: &str) -> &str {
    key.trim_start_matches("amp;")
}

pub(super) fn is_tracker(key: &str) -> bool {
    key.starts_with("utm_") || ["fbclid", "gclid"].contains(&key)
}

/// `text` less one mark of punctuation at its end.
pub(super) fn less_a_stop(text: &str) -> Option<&str> {
    let closed = || CLOSERS.iter().find_map(|mark| text.strip_suffix(mark));
    text.strip_suffix(STOPS).or_else(closed)
}

/// `text` less all the punctuation at its end.
pub(super) fn unpunctuated(text: &str) -> &str {
    let shorter = std::iter::successors(Some(text), |text| less_a_stop(text));
    shorter.last().unwrap_or(text)
}
