//! Pasted text and Markdown as plain lines.

use super::words::Words;

/// The HTML that stat blocks use: tags within a line of words, and tags that part words.
const INLINE_TAGS: [&str; 10] = [
    "a", "b", "em", "font", "i", "small", "span", "strong", "sup", "u",
];
const BLOCK_TAGS: [&str; 24] = [
    "blockquote",
    "br",
    "dd",
    "div",
    "dl",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "hr",
    "img",
    "li",
    "ol",
    "p",
    "section",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
    "ul",
];
const ENTITIES: [(&str, char); 16] = [
    ("amp", '&'),
    ("apos", '\''),
    ("emsp", ' '),
    ("ensp", ' '),
    ("gt", '>'),
    ("ldquo", '“'),
    ("lsquo", '‘'),
    ("lt", '<'),
    ("mdash", '—'),
    ("minus", '-'),
    ("nbsp", ' '),
    ("ndash", '-'),
    ("quot", '"'),
    ("rdquo", '”'),
    ("rsquo", '’'),
    ("shy", '\u{ad}'),
];

/// A line that has words in it.
pub struct Line {
    pub text: String,
    /// It follows an empty line.
    pub opens_paragraph: bool,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// It opens in bold.
    Bold,
    Heading,
    /// Plain, and the first after a Homebrewery frame or a blockquote.
    Outside,
}

pub fn lines(source: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut opens_paragraph = true;
    let (mut was_quoted, mut frame_closed) = (false, false);
    for raw in source.lines().flat_map(|line| line.split('\r')) {
        let bare = raw.trim_start_matches(|c: char| c.is_whitespace() || ">\u{feff}".contains(c));
        let unlisted = (["- ", "* ", "• "].iter()).find_map(|mark| bare.strip_prefix(mark));
        // A line can also break before the minus of "(1d4 - 1)".
        let unlisted = unlisted.filter(|_| !lines.last().is_some_and(|last| is_open(&last.text)));
        let bare = unlisted.unwrap_or(bare);
        let text = plain(bare.trim_start_matches('#'));
        if is_page_footer(&text) {
            continue;
        }
        let is_layout = bare.starts_with_any(&["\\page", "\\column", "@", "`", "{{"]);
        let has_words = text.contains(char::is_alphanumeric) && !is_layout;
        if has_words {
            let is_quoted = raw.trim_start().starts_with('>');
            let style = match bare.as_bytes() {
                [b'#', ..] => Style::Heading,
                [b'*' | b'_', b'*' | b'_', ..] if unlisted.is_none() => Style::Bold,
                _ if frame_closed || was_quoted && !is_quoted && opens_paragraph => Style::Outside,
                _ => Style::Plain,
            };
            (was_quoted, frame_closed) = (is_quoted, false);
            match lines.last_mut() {
                // A name that wraps inside its brackets must be whole to be recognised.
                Some(last) if is_open(&last.text) && text.contains(')') && !opens_paragraph => {
                    join(&mut last.text, &text);
                }
                _ => lines.push(Line {
                    text,
                    opens_paragraph,
                    style,
                }),
            }
        }
        frame_closed |= bare.trim_end() == "}}";
        opens_paragraph = !has_words;
    }
    lines
}

/// A copy from the SRD's PDF has one wherever a page ends, even inside a sentence.
fn is_page_footer(text: &str) -> bool {
    text.trim_matches(|c: char| !c.is_alphabetic()) == "System Reference Document"
}

fn is_open(text: &str) -> bool {
    text.len() < 200 && text.rfind('(') > text.rfind(')')
}

/// "At will:", "3/day each:" or "2nd level (3 slots):" opens the line.
pub fn is_spell_heading(line: &str) -> bool {
    let heading = line[..line.floor_char_boundary(50)]
        .split_once(':')
        .map(|(heading, _)| heading.to_lowercase());
    heading.is_some_and(|heading| {
        let rest = heading.trim_start_matches(|c: char| c.is_ascii_digit());
        heading.starts_with_any(&["at will", "at-will", "cantrip"])
            || rest != heading
                && !rest.contains('.')
                && (rest.starts_with('/')
                    || rest.get(3..).is_some_and(|rest| rest.starts_with("level")))
    })
}

/// The character that an entity such as `amp;` or `#39;` stands for, and what follows it.
fn entity(text: &str) -> Option<(char, &str)> {
    let (name, rest) = text.split_at(text.bytes().take(9).position(|b| b == b';')?);
    let code = |digits: &str| match digits.strip_prefix('x') {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => digits.parse(),
    };
    let named = ENTITIES
        .iter()
        .find(|(known, _)| *known == name)
        .map(|&(_, c)| c);
    Some((
        named.or_else(|| char::from_u32(code(name.strip_prefix('#')?).ok()?))?,
        &rest[1..],
    ))
}

/// Appends a wrapped line, mending a word that was hyphenated at the break.
pub fn join(text: &mut String, next: &str) {
    match text.strip_suffix('-') {
        Some(word)
            if word.ends_with(char::is_alphabetic) && next.starts_with(char::is_lowercase) =>
        {
            text.pop();
        }
        Some(_) => {}
        None => text.extend((!text.is_empty()).then_some(' ')),
    }
    text.push_str(next);
}

/// Text without markup, typographic signs or runs of space.
pub fn plain(text: &str) -> String {
    /// Longer than any tag or address, and short enough to keep the search linear.
    const REACH: usize = 300;
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(mut c) = rest.chars().next() {
        // Most of any text is words with single spaces, which are copied at once.
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'(' | b')' | b'+'..=b'/');
        let goes_on = |pair: &&[u8]| is_plain(pair[0]) || pair[0] == b' ' && is_plain(pair[1]);
        let run = if c == ' ' {
            0
        } else {
            rest.as_bytes().windows(2).take_while(goes_on).count()
        };
        if run > 0 {
            out.push_str(&rest[..run]);
            rest = &rest[run..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        if c == '&' {
            (c, rest) = entity(rest).unwrap_or((c, rest));
        }
        let past = |end: u8| Some(&rest[rest.bytes().take(REACH).position(|b| b == end)? + 1..]);
        let space = |out: &mut String| {
            out.extend((!out.is_empty() && !out.ends_with(' ')).then_some(' '));
        };
        match c {
            ']' if rest.starts_with('(') => rest = past(b')').unwrap_or(rest),
            '<' => {
                let tag = rest.strip_prefix('/').unwrap_or(rest);
                let tag = &tag[..tag.bytes().take_while(u8::is_ascii_alphanumeric).count()];
                match past(b'>') {
                    Some(after) if INLINE_TAGS.contains(&tag) => rest = after,
                    Some(after) if BLOCK_TAGS.contains(&tag) => {
                        rest = after;
                        space(&mut out);
                    }
                    _ => out.push(c),
                }
            }
            ':' if rest.starts_with(':') => {
                rest = &rest[1..];
                space(&mut out);
            }
            '*' | '_' | '\\' | '[' | ']' | '}' | '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            // The control characters are Windows-1252 that was read as Latin-1.
            '\u{92}' => out.push('\''),
            '−' | '–' | '‐' | '‑' | '\u{96}' => out.push('-'),
            '’' | '‘' => out.push('\''),
            'ﬁ' => out.push_str("fi"),
            'ﬂ' => out.push_str("fl"),
            _ if c == '|' || c.is_whitespace() || c.is_control() => space(&mut out),
            _ => out.push(c),
        }
    }
    out.truncate(out.trim_end().len());
    out
}
