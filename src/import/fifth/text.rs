//! Stat blocks as text: either edition's layout, wrapped or not, plain or in Markdown.
//!
//! An Armor Class line with a Hit Points line close by marks a block. Above it are the name and
//! the type; below it the other fields, then features under their headings.

use std::str::FromStr;

use super::fields::{field, fields, has_both_vitals, is_scores, opens_with_figure};
use super::lines::{Line, Style, is_spell_heading, join, lines};
use super::sheet::{HEADINGS, NOT_IMPORTED, legendary_uses, split_plus};
use super::title::{self, name_line};
use super::words::{Words, is_title};
use super::{Feature, Field, ImportError, MAX_BLOCK_BYTES, Section, Sheet};

/// Words that open a sentence and never a name.
pub const OPENERS: [&str; 20] = [
    "the",
    "it",
    "its",
    "if",
    "a",
    "an",
    "on",
    "in",
    "each",
    "this",
    "that",
    "while",
    "when",
    "until",
    "and",
    "or",
    "otherwise",
    "then",
    "they",
    "see",
];

const OTHER_HEADINGS: [(Section, &str); 5] = [
    (Section::Traits, "Special Traits"),
    (Section::Traits, "Special Abilities"),
    (Section::Traits, "Features"),
    (Section::Mythic, "Villain Actions"),
    (Section::Description, "Regional Effects"),
];

impl FromStr for Sheet {
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        if text.len() > MAX_BLOCK_BYTES {
            return Err(ImportError::LongBlock);
        }
        let mut sheets = sheets(text);
        match sheets.len() {
            0 => Err(text
                .after(NOT_IMPORTED)
                .map_or(ImportError::NoBlock, |part| {
                    ImportError::NotInFile(part.before("\n").to_owned())
                })),
            1 => Ok(sheets.remove(0)),
            several => Err(ImportError::Several(several)),
        }
    }
}

/// Every stat block in the text.
pub fn sheets(source: &str) -> Vec<Sheet> {
    let lines: Vec<_> = lines(source)
        .into_iter()
        .flat_map(parted_from_name)
        .collect();
    // Where each block's name and header start.
    let mut bounds: Vec<(usize, usize)> = Vec::new();
    let bound = |floor: usize, anchor: usize| {
        let above = lines[floor..anchor].iter().skip(1).rev();
        let header = anchor - above.take_while(|line| is_early_field(&line.text)).count();
        (floor + name_line(&lines[floor..header]), header)
    };
    let mut floor = 0;
    for anchor in (0..lines.len()).filter(|&at| opens_header(&lines[at..])) {
        if anchor >= floor {
            bounds.push(bound(floor, anchor));
            floor = anchor
                + if has_both_vitals(&lines[anchor].text) {
                    1
                } else {
                    2
                };
        }
    }
    // A lone block that lacks one of the two lines is still read, so that the message can say which.
    if bounds.is_empty() {
        let anchor = lines.iter().position(|line| vital(line).is_some());
        bounds.extend(anchor.map(|anchor| bound(0, anchor)));
    }
    let read = |(index, &(first, header)): (usize, &(usize, usize))| {
        let end = bounds.get(index + 1).map_or(lines.len(), |next| next.0);
        let mut sheet = title::read(&lines[first..header]);
        let body = &lines[header..end];
        let header_lines = read_header(&mut sheet, body);
        title::read_level(&mut sheet);
        read_features(&mut sheet, &body[header_lines..]);
        sheet
    };
    bounds.iter().enumerate().map(read).collect()
}

/// "Goblin: AC 15, HP 7" as two lines.
fn parted_from_name(mut line: Line) -> impl Iterator<Item = Line> {
    let head = &line.text[..line.text.floor_char_boundary(60)];
    let label = ["AC", "Armor Class"]
        .iter()
        .find_map(|label| head.find(label));
    let name = |at: usize| line.text[..at].trim_end_matches([' ', ':', ',', '-', '—']);
    let is_name = |name: &str| {
        !name.is_empty() && is_title(name) && !name.contains(['.', '(']) && field(name).is_none()
    };
    let at = label.filter(|&at| is_name(name(at)) && has_both_vitals(&line.text[at..]));
    let name = at.map(|at| Line {
        text: name(at).to_owned(),
        ..line
    });
    line.text.drain(..at.unwrap_or(0));
    name.into_iter().chain([line])
}

/// Scores, a rating or initiative, which some layouts put above Armor Class.
fn is_early_field(text: &str) -> bool {
    let is_figure = |(field, value)| field != Field::Level && opens_with_figure(value);
    is_scores(text) || field(text).is_some_and(is_figure)
}

/// An Armor Class or Hit Points line, as opposed to prose that wraps before those words.
fn vital(line: &Line) -> Option<Field> {
    if !line.text.starts_with(['a', 'A', 'h', 'H']) {
        return None;
    }
    let &(field, value) = fields(&line.text).first()?;
    let is_prose =
        value.before("(").has_any(&[";", ". "]) || value.starts_with(char::is_alphabetic);
    (field <= Field::HitPoints && !is_prose).then_some(field)
}

fn opens_header(lines: &[Line]) -> bool {
    let differs = |first, line| vital(line).is_some_and(|second| second != first);
    vital(&lines[0]).is_some_and(|first| {
        has_both_vitals(&lines[0].text)
            || lines[1..].iter().take(4).any(|line| differs(first, line))
    })
}

/// Reads fields up to the first heading or feature, and returns how many lines that took.
fn read_header(sheet: &mut Sheet, lines: &[Line]) -> usize {
    let mut open = None;
    for (index, line) in lines.iter().enumerate() {
        let awaited = open.filter(|&field| sheet.field(field).is_empty());
        // "Level Drain" and "Speed Burst" are traits, although they open with a label.
        let is_feature = opening(line, Start::Fresh).is_some_and(|(name, prose)| {
            let is_longer = field(name.before("("))
                .is_some_and(|(_, rest)| is_title(rest) && rest.starts_with(char::is_alphabetic));
            let is_adjective =
                ["Immune", "Resistant", "Vulnerable"].contains(&name) && prose.ends_with('.');
            (is_longer || is_adjective) && !opens_with_figure(prose) && prose.words().count() > 3
        });
        let fields = fields(&line.text);
        if !fields.is_empty() && !is_feature {
            for (field, value) in fields {
                // A rating beside the name gives way to one on a line of its own.
                if field == Field::Challenge {
                    sheet.fields.remove(&field);
                }
                sheet.extend(field, value.trim());
                open = Some(field);
            }
        } else if line.text.starts_with(NOT_IMPORTED) {
            sheet.unread.push(line.text.clone());
        } else if let Some(field) = awaited.filter(|_| !line.text.contains(char::is_alphabetic)) {
            sheet.extend(field, &line.text);
        } else if is_scores(&line.text)
            && !(open == Some(Field::Saves) && sheet.fields.contains_key(&Field::Scores))
        {
            sheet.extend(Field::Scores, &line.text);
            open = None;
        } else if heading(line).is_some() || opening(line, Start::Fresh).is_some() {
            return index;
        } else if let Some(field) =
            awaited.or(open.filter(|&field| field.is_list() && !line.opens_paragraph))
        {
            sheet.extend(field, &line.text);
        } else {
            sheet.unread.push(line.text.clone());
        }
    }
    lines.len()
}

fn heading(line: &Line) -> Option<Section> {
    let text = line.text.before(" (").trim_end_matches(':');
    let singular = text.trim_end_matches(['s', 'S']);
    let mut headings = HEADINGS.iter().chain(&OTHER_HEADINGS);
    let known =
        headings.find(|(_, name)| name.trim_end_matches('s').eq_ignore_ascii_case(singular));
    // A sentence may wrap before its last word, and leave "action" on a line of its own.
    known
        .filter(|_| singular != text || line.opens_paragraph || line.style != Style::Plain)
        .map(|&(section, _)| section)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    /// The line before it ended a sentence.
    Fresh,
    /// The line before it was part of a spell list, which has no full stop.
    AfterList,
    MidSentence,
}

/// The name and first words of a feature, if this line opens one.
fn opening(line: &Line, start: Start) -> Option<(&str, &str)> {
    let mut depth = 0;
    let (end, stop) = line.text.char_indices().take(120).find(|&(_, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && ".:!".contains(c)
    })?;
    // "Bite Melee Weapon Attack:" has nothing after its name.
    let attack = [" Melee ", " Ranged "]
        .into_iter()
        .find_map(|reach| line.text[..end].find(reach));
    let end = attack
        .filter(|_| stop == ':' && !line.text.starts_with("Melee or"))
        .unwrap_or(end);
    let (name, prose) = (
        line.text[..end].trim_end_matches([' ', '-', '—']),
        line.text[end + 1..].trim(),
    );
    let (plus, bare) = split_plus(name.before("("));
    let words: Vec<_> = bare.words().collect();
    let first = words
        .first()
        .filter(|word| word.starts_with(char::is_alphabetic))?;
    let is_attack = ["melee", "ranged"]
        .iter()
        .any(|reach| prose.after_label(reach).is_some());
    let is_short = words.len() <= 3 && !bare.contains(|c: char| c.is_ascii_digit());
    // "+5 Slashing damage." may be the end of a wrapped line.
    if !plus.is_empty() && !is_attack && start != Start::Fresh {
        return None;
    }
    let is_sentence = OPENERS.contains(&&*first.to_lowercase()) || prose.is_empty();
    let is_name =
        (is_title(name.before("(")) || is_short && !is_sentence) && !prose.starts_with([',', ';']);
    let is_capital = !name.starts_with(char::is_lowercase);
    let is_listed =
        name.before("(").contains(',') || prose.before(":").has_any(&["/Day", "/day", "level ("]);
    let opens = match (stop, line.style, start) {
        (':', ..) => {
            is_name
                && (is_attack
                    || is_title(name.before("("))
                        && is_capital
                        && !prose.is_empty()
                        && !is_label(&words, prose))
        }
        (_, Style::Bold, _) => true,
        (.., Start::Fresh) => is_name && (is_capital || !line.text.contains(char::is_uppercase)),
        (.., Start::AfterList) => {
            is_name && is_capital && (is_attack || !is_sentence && !is_listed)
        }
        (.., Start::MidSentence) => is_name && is_attack,
    };
    opens.then_some((name, prose))
}

/// "Hit:", "Dexterity Saving Throw:" and "At Will:" are parts of a feature.
fn is_label(words: &[&str], prose: &str) -> bool {
    const ENDINGS: [&str; 16] = [
        "hit", "miss", "roll", "throw", "failure", "failures", "success", "more", "trigger",
        "response", "will", "day", "each", "cantrips", "level", "uses",
    ];
    let last = words
        .last()
        .map(|word| word.to_lowercase())
        .unwrap_or_default();
    ENDINGS.contains(&&*last) || last == "attack" && prose.starts_with(['+', '-'])
}

fn start_after(last: &Feature) -> Start {
    if last.prose.ends_with(['.', '!']) {
        Start::Fresh
    } else if last.prose.contains(':') && last.name.to_lowercase().contains("spellcasting") {
        Start::AfterList
    } else {
        Start::MidSentence
    }
}

fn read_features(sheet: &mut Sheet, lines: &[Line]) {
    let mut section = Section::Traits;
    let mut is_outside = false;
    let mut introduction = String::new();
    for line in lines {
        // The document around a framed block is no part of it, unless a second frame carries on.
        is_outside = (is_outside || line.style == Style::Outside) && heading(line).is_none();
        let is_overlong = sheet
            .features
            .last()
            .is_some_and(|last| last.prose.len() > MAX_BLOCK_BYTES);
        if is_outside || is_overlong {
            continue;
        }
        if let Some(next) =
            heading(line).or((line.style == Style::Heading).then_some(Section::Description))
        {
            section = next;
            if section == Section::Legendary {
                sheet.introduce_legendary(&line.text);
            }
            continue;
        }
        let last = sheet
            .features
            .last_mut()
            .filter(|last| last.section == section);
        let start = match &last {
            Some(last) if !line.opens_paragraph => start_after(last),
            _ => Start::Fresh,
        };
        let opening = opening(line, start).filter(|(name, _)| {
            // "Legendary Actions. It can take…" and a sentence in bold are not actions themselves.
            let introduces = || {
                name.starts_with("Legendary Action") || legendary_uses(name.before("(")).is_some()
            };
            section != Section::Legendary || last.is_some() || !introduces()
        });
        match (opening, last) {
            (Some((name, prose)), last)
                if last.as_ref().is_none_or(|last| !is_choice_of(last, name)) =>
            {
                sheet
                    .features
                    .push(Feature::new(section, name, prose.to_owned()));
            }
            (_, Some(last)) => {
                if is_spell_heading(&line.text)
                    && !last.prose.is_empty()
                    && !last.prose.ends_with(['.', ':', ',', ';'])
                {
                    last.prose.push('.');
                }
                join(&mut last.prose, &line.text);
            }
            (_, None) if section == Section::Legendary => {
                join(&mut introduction, &line.text);
            }
            (_, None) if section > Section::Legendary => sheet.features.push(Feature {
                section,
                name: HEADINGS[section as usize].1.to_owned(),
                prose: line.text.clone(),
            }),
            (_, None) => sheet.unread.push(line.text.clone()),
        }
    }
    sheet.introduce_legendary(&introduction);
}

/// "Fire Breath" is one of the choices that "Breath Weapons" introduces.
fn is_choice_of(parent: &Feature, name: &str) -> bool {
    let kind = name.words().next_back().unwrap_or(name);
    parent.name.contains(kind)
        && !name.contains('(')
        && parent.prose.has_any(&[
            "one of the following",
            "detailed below",
            "of the following magical",
        ])
}
