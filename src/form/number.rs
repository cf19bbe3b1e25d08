//! Numbers as people type them: `0.7`, `0,7`, `70%`, `7/10`, `100,000`.

/// A user's text, cut short if it is long.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

/// Shows a user's text inside a message.
pub fn quoted(text: &str) -> String {
    format!("“{}”", excerpt(text))
}

/// A clause for the message on a share that is too large, if a forgotten % sign would explain it.
pub fn percent_hint(text: &str, value: f64) -> String {
    let is_bare = !text.contains(['%', '/', 'i']);
    match is_bare && value > 1.0 && value <= 100.0 {
        true => format!("; for a percentage, add the % sign: {}%", text.trim()),
        false => String::new(),
    }
}

/// A finite number. `1,500` could be either of two, so it is refused.
pub fn parse(text: &str) -> Result<f64, String> {
    let text = text.trim();
    if text.is_empty() {
        return Err("enter a number".into());
    }
    let plain = text.replace('−', "-").replace(',', ".");
    let decimal = |text: &str| {
        let spelt_out = text.contains(|c: char| c.is_ascii_alphabetic() && !matches!(c, 'e' | 'E'));
        float(text.trim()).filter(|_| !spelt_out && !text.trim().is_empty())
    };
    let value = match (plain.strip_suffix('%'), plain.split_once('/')) {
        // Moving the point is exact where dividing by 100 is not.
        (Some(percent), _) => decimal(&format!("{}e-2", percent.trim())),
        (None, Some((above, below))) => decimal(above).zip(decimal(below)).map(|(a, b)| a / b),
        (None, None) => decimal(&plain),
    };
    match value {
        Some(_) if ungrouped(text, ',').is_some() => Err(ambiguous(text)),
        Some(value) if value.is_finite() => Ok(value + 0.0),
        Some(value) if value.is_infinite() => Err(format!("{} is too large", quoted(text))),
        _ => Err(format!("{} is not a number", quoted(text))),
    }
}

/// The browser's own, which keeps 10 KB of tables out of the page's first download.
#[cfg(all(feature = "app", target_arch = "wasm32"))]
fn float(text: &str) -> Option<f64> {
    Some(wasm_bindgen::JsValue::from(text).unchecked_into_f64()).filter(|value| !value.is_nan())
}

#[cfg(not(all(feature = "app", target_arch = "wasm32")))]
fn float(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// A whole number, which may have its thousands set apart by commas or spaces.
pub fn parse_whole(text: &str) -> Result<i64, String> {
    let text = text.trim();
    if ungrouped(text, '.').is_some() {
        return Err(ambiguous(text));
    }
    let digits = [',', ' ', '\u{a0}', '\u{202f}']
        .iter()
        .find_map(|&mark| ungrouped(text, mark));
    let value = parse(digits.as_deref().unwrap_or(text))?;
    if value.fract() != 0.0 {
        return Err(format!("{} is not a whole number", quoted(text)));
    }
    Ok(digits
        .as_deref()
        .unwrap_or(text)
        .parse()
        .unwrap_or(value as i64))
}

/// The digits of `text`, if it reads as thousands set apart by `mark`.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let (head, rest) = text.split_once(mark)?;
    let leads = (1..=3).contains(&head.len()) && digits(head) && !head.starts_with('0');
    let follows = rest
        .split(mark)
        .all(|group| group.len() == 3 && digits(group));
    (leads && follows).then(|| text.replace(mark, ""))
}

fn ambiguous(text: &str) -> String {
    let joined = text.replace([',', '.'], "");
    format!(
        "{} could be a decimal or {joined}; write decimals with a point and thousands without a separator",
        quoted(text)
    )
}
