//! Where each trait and action starts in stat block text, and which section it is in.

use super::lines::{Line, Style, is_spell_heading, join};
use super::sheet::{HEADINGS, legendary_uses, split_plus};
use super::words::{Words, condition, is_title};
use super::{Feature, MAX_BLOCK_BYTES, Section, Sheet};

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

pub fn heading(line: &Line) -> Option<Section> {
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
pub enum Start {
    /// The line before it ended a sentence.
    Fresh,
    /// The line before it was part of a spell list, which has no full stop.
    AfterList,
    MidSentence,
}

/// The name and first words of a feature, if this line opens one.
pub fn opening(line: &Line, start: Start) -> Option<(&str, &str)> {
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

/// Reads the lines below a header.
pub fn read(sheet: &mut Sheet, lines: &[Line]) {
    let mut section = Section::Traits;
    let mut is_outside = false;
    let mut introduction = String::new();
    let mut lore = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        // The document around a framed block is no part of it, unless a second frame carries on.
        is_outside = (is_outside || line.style == Style::Outside) && heading(line).is_none();
        let is_overlong = sheet
            .features
            .last()
            .is_some_and(|last| last.prose.len() > MAX_BLOCK_BYTES);
        if is_outside || is_overlong {
            continue;
        }
        if heads_spells(line) {
            section = section.min(Section::Actions);
            sheet
                .features
                .push(Feature::new(section, "Spellcasting", String::new()));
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
        let is_whole_paragraph = line.opens_paragraph
            && line.text.ends_with('.')
            && lines.get(index + 1).is_none_or(|next| next.opens_paragraph);
        let is_named = opening.is_some_and(|(name, _)| {
            name.before("(").words().count() < 5 || is_title(name.before("("))
        });
        let follows_whole = last
            .as_ref()
            .is_some_and(|last| last.prose.ends_with('.') && last.section != Section::Traits);
        if is_whole_paragraph && follows_whole && !is_named && is_lore(&line.text) {
            lore.push(line.text.as_str());
            continue;
        }
        match (opening, last) {
            (Some((name, prose)), last)
                if last.as_ref().is_none_or(|last| !is_choice_of(last, name)) =>
            {
                sheet
                    .features
                    .push(Feature::new(section, name, prose.to_owned()));
            }
            (_, Some(last)) => {
                let ends_list = line.opens_paragraph
                    && last.name.contains("Spellcasting")
                    && line.text.starts_with(char::is_uppercase);
                if (ends_list || is_spell_heading(&line.text))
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
    read_introduction(sheet, &introduction);
    if !lore.is_empty() {
        sheet.features.push(Feature::new(
            Section::Description,
            "Description",
            lore.join(" "),
        ));
    }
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

/// The words above the legendary actions give their number. Any other sentence there may be an
/// action with no name, so it is kept.
fn read_introduction(sheet: &mut Sheet, introduction: &str) {
    sheet.introduce_legendary(introduction);
    let is_usual = |sentence: &&str| {
        sentence
            .to_lowercase()
            .has_any(&["legendary", "another creature", "regains"])
    };
    let rest: String = introduction
        .split_inclusive('.')
        .filter(|sentence| !is_usual(sentence))
        .collect();
    if rest.contains(char::is_alphabetic) {
        sheet.features.push(Feature::new(
            Section::Legendary,
            "Unnamed",
            rest.trim().to_owned(),
        ));
    }
}

/// A paragraph about the creature's place in the world has none of the words of a rule.
pub fn is_lore(paragraph: &str) -> bool {
    const RULES: [&str; 13] = [
        "target",
        "the creature",
        "a creature",
        "each creature",
        "saving throw",
        "damage",
        "attack",
        "action",
        "turn",
        "hit point",
        "advantage",
        "spell",
        "speed",
    ];
    let paragraph = paragraph.to_lowercase();
    !paragraph.contains(|c: char| c.is_ascii_digit() || c == ':')
        && !paragraph.has_any(&RULES)
        && paragraph.words().all(|word| condition(word).is_none())
}

/// Spells under a heading of their own are one feature.
pub fn heads_spells(line: &Line) -> bool {
    let names = ["Spells", "Spellcasting", "Innate Spellcasting"];
    line.opens_paragraph
        && names
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&line.text))
}
