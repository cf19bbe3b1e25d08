//! The numbers at the top of a stat block.

mod defences;
mod speeds;

use super::sheet::NOT_IMPORTED;
use super::words::{Words, ability, excerpt};
use super::{Field, ImportError, Section, Sheet};
use crate::compute::dice::Dice;
use crate::compute::fight::{Ability, Edition, LeftOut, Rank, Size, StatBlock};

/// The highest ability score. Books that fold proficiency into a modifier reach about 45.
pub const MAX_SCORE: i32 = 60;

/// Lines that some books add to a header, and that no fight needs.
const IDLE_LABELS: [&str; 11] = [
    "Perception",
    "Passive",
    "Stealth",
    "Maneuver DC",
    "XP",
    "Habitat",
    "Environment",
    "Treasure",
    "Source",
    "Alignment",
    "Bloodied",
];

const KINDS: [&str; 15] = [
    "swarm",
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
];

/// The modifier of each ability, indexed by `Ability as usize`.
pub type Modifiers = [i32; 6];

/// The creature type that a line such as "Large giant, chaotic evil" names.
pub fn kind(line: &str) -> Option<&'static str> {
    (line.words()).find_map(|word| {
        KINDS
            .into_iter()
            .find(|kind| kind.eq_ignore_ascii_case(word))
    })
}

/// The first size that a line such as "Medium or Small humanoid" names.
pub fn size(line: &str) -> Option<Size> {
    line.words().find_map(|word| {
        let named = (Size::ALL.iter().copied()).find(|size| size.name().eq_ignore_ascii_case(word));
        named.or(word
            .eq_ignore_ascii_case("titanic")
            .then_some(Size::Gargantuan))
    })
}

/// The edition that it states, or in whose wording most of its features are. Only 2024 prints
/// initiative, which settles a tie.
fn edition(sheet: &Sheet) -> Result<Edition, ImportError> {
    match sheet.field(Field::Edition) {
        "" => {}
        "2014" => return Ok(Edition::Of2014),
        "2024" => return Ok(Edition::Of2024),
        _ => return Err(bad(sheet, Field::Edition, "2014 or 2024")),
    }
    let mut lead = 0;
    for feature in &sheet.features {
        let prose = feature.prose.to_ascii_lowercase();
        if prose.has_any(&["attack roll:", "saving throw:", "trigger:"]) {
            lead += 2;
        } else if prose.has_any(&[
            "attack:",
            "to hit,",
            "slot)",
            "slots)",
            "must succeed on",
            "must make a dc",
        ]) {
            lead -= 2;
        }
    }
    match lead + i32::from(sheet.fields.contains_key(&Field::Initiative)) {
        1.. => Ok(Edition::Of2024),
        _ => Ok(Edition::Of2014),
    }
}

/// A block that has no traits or actions yet.
pub fn read(sheet: &Sheet) -> Result<(StatBlock, Modifiers), ImportError> {
    let required = |field, range, needs| {
        number(sheet, field, range, needs)?.ok_or(ImportError::Missing(field))
    };
    let armour_class = required(Field::ArmourClass, 0..=50, "a number up to 50")?;
    let hit_points = required(Field::HitPoints, 1..=10_000, "a number from 1 to 10,000")?;
    let (scores, saves) = scores(sheet.field(Field::Scores))?;
    let modifiers = scores.map_or([0; 6], |scores| scores.map(modifier));
    let initiative = number(sheet, Field::Initiative, -30..=30, "a bonus such as +2")?;
    let uses = number(sheet, Field::LegendaryUses, 0..=10, "a number up to 10")?;
    let is_legendary = sheet
        .features
        .iter()
        .any(|f| f.section == Section::Legendary);
    let rank = rank(sheet)?;
    let mut block = StatBlock {
        name: sheet.name.clone(),
        kind: kind(&sheet.kind).unwrap_or_default().to_owned(),
        edition: edition(sheet)?,
        size: size(&sheet.kind).unwrap_or_default(),
        rank,
        speeds: speeds::read(sheet.field(Field::Speed)),
        intelligence: scores.map(|scores| scores[Ability::Intelligence as usize] as u32),
        armour_class,
        hit_points,
        hit_dice: hit_dice(sheet.field(Field::HitPoints), hit_points, rank),
        initiative: initiative.unwrap_or(modifiers[Ability::Dexterity as usize]),
        saves,
        extra_strength: 2 * modifiers[Ability::Strength as usize],
        legendary_actions: if is_legendary {
            uses.unwrap_or(3) as u32
        } else {
            0
        },
        ..StatBlock::default()
    };
    read_saves(sheet, &mut block)?;
    defences::read(sheet, &mut block);
    if sheet.field(Field::Scores).is_empty() {
        block.left_out.push(LeftOut {
            name: Field::Scores.to_string(),
            detail: "none are given, so each counts as 10".to_owned(),
            matters: true,
        });
    }
    block
        .left_out
        .extend(sheet.unread.iter().map(|line| unread(line)));
    Ok((block, modifiers))
}

fn unread(line: &str) -> LeftOut {
    let is_idle = IDLE_LABELS
        .iter()
        .any(|label| line.after_label(label).is_some());
    match line.strip_prefix(NOT_IMPORTED) {
        Some(part) => LeftOut {
            name: "Part of the file".to_owned(),
            detail: excerpt(part),
            matters: true,
        },
        None => LeftOut {
            name: format!("“{}”", excerpt(line)),
            detail: "neither a field nor a named trait or action".to_owned(),
            matters: line.contains(|c: char| c.is_ascii_digit()) && !is_idle,
        },
    }
}

fn bad(sheet: &Sheet, field: Field, needs: &'static str) -> ImportError {
    let value = excerpt(sheet.field(field));
    ImportError::BadField {
        field,
        value,
        needs,
    }
}

fn number(
    sheet: &Sheet,
    field: Field,
    range: std::ops::RangeInclusive<i32>,
    needs: &'static str,
) -> Result<Option<i32>, ImportError> {
    let Some(text) = sheet.fields.get(&field) else {
        return Ok(None);
    };
    let figure = text
        .before(" ")
        .before("(")
        .trim_end_matches([',', '.', ';']);
    let is_grouped = figure.after(",").is_some_and(|group| group.len() == 3);
    let figure = if is_grouped {
        &figure.replace(',', "")
    } else {
        figure
    };
    let number = figure.parse().ok().filter(|number| range.contains(number));
    number.map(Some).ok_or_else(|| bad(sheet, field, needs))
}

/// The formula in brackets. A monster's follows hit points that were edited away from its average.
fn hit_dice(text: &str, hit_points: i32, rank: Rank) -> Option<Dice> {
    let dice: Dice = text.after("(")?.before(")").before(";").parse().ok()?;
    let shift = f64::from(hit_points) - dice.mean();
    match rank {
        Rank::Level(_) => Some(dice),
        // Read again, since the shift may take it past the limits of stored dice.
        _ => dice.plus(shift as i32).to_string().parse().ok(),
    }
}

fn rank(sheet: &Sheet) -> Result<Rank, ImportError> {
    if let Some(level) = number(sheet, Field::Level, 1..=20, "a number from 1 to 20")? {
        return Ok(Rank::Level(level as u32));
    }
    let rating = sheet.field(Field::Challenge).before(" ").before("(");
    if ["", "-", "—", "none", "unknown"].contains(&&*rating.to_lowercase()) {
        return Ok(Rank::Unrated);
    }
    let needs = "0, 1/8, 1/4, 1/2 or a whole number up to 30";
    (rating.parse().map(Rank::Challenge)).map_err(|_| bad(sheet, Field::Challenge, needs))
}

pub fn modifier(score: i32) -> i32 {
    score / 2 - 5
}

/// Scores and saves, whether each name is followed by its numbers or all six head a table.
fn scores(text: &str) -> Result<(Option<[i32; 6]>, [i32; 6]), ImportError> {
    let (mut order, mut numbers) = (Vec::new(), Vec::new());
    let spaced = text
        .replace('(', " (")
        .replace('+', " +")
        .replace('-', " -");
    for token in spaced
        .split([' ', ',', ':', ';'])
        .filter(|token| !token.starts_with('('))
    {
        let digits = token.trim_start_matches(char::is_alphabetic);
        order.extend(ability(&token[..token.len() - digits.len()]));
        if let Some(number) = digits.leading_number().filter(|_| !digits.ends_with(')')) {
            numbers.push((order.len(), number, digits.starts_with(['+', '-'])));
        }
    }
    if order.is_empty() && numbers.is_empty() {
        return Ok((None, [0; 6]));
    }
    let is_table = numbers
        .first()
        .is_some_and(|&(names, ..)| names == 0 || names >= 3);
    let is_by_row = numbers
        .iter()
        .take(6)
        .all(|&(.., signed)| signed == numbers[0].2);
    let (mut scores, mut saves) = ([0; 6], [0; 6]);
    let each = (numbers.len() / 6).max(1);
    for (place, &ability) in Ability::ALL.iter().enumerate() {
        // A converted table may repeat a cell.
        let column = order.iter().rposition(|&named| named == ability);
        let column = column.or(order.is_empty().then_some(place));
        let owns =
            |&(index, &(names, ..)): &(usize, &(usize, i32, bool))| match (is_table, is_by_row) {
                (false, _) => names.checked_sub(1) == column,
                (true, true) => Some(index % 6) == column,
                (true, false) => Some(index / each) == column,
            };
        let own: Vec<_> = numbers
            .iter()
            .enumerate()
            .filter(owns)
            .map(|(_, n)| n)
            .collect();
        // Some books print only the modifier.
        let score = own
            .first()
            .map(|&&(_, figure, signed)| if signed { 10 + 2 * figure } else { figure });
        let score = score.filter(|score| (0..=MAX_SCORE).contains(score));
        let score = score.ok_or_else(|| ImportError::BadScores(excerpt(text)))?;
        scores[place] = score;
        saves[place] = own.get(2).map_or(modifier(score), |n| n.1);
    }
    Ok((Some(scores), saves))
}

fn read_saves(sheet: &Sheet, block: &mut StatBlock) -> Result<(), ImportError> {
    let text = sheet
        .field(Field::Saves)
        .replace('+', " +")
        .replace('-', " -");
    let mut tokens = text
        .split([' ', ',', ';', ':', '.'])
        .filter(|t| t.contains(char::is_alphanumeric));
    while let Some(token) = tokens.next() {
        let (ability, bonus) = (ability(token).zip(tokens.next().and_then(str::leading_number)))
            .ok_or_else(|| bad(sheet, Field::Saves, "a list such as Dex +5, Wis +2"))?;
        block.saves[ability as usize] = bonus;
    }
    Ok(())
}
