//! The damage cell: dice or ranges, for all of a monster's attacks or for each.

use super::cells::{excerpt, is_dash, parsed, refuse_date, with_hyphens, without_zero_decimals};
use crate::compute::dice::Dice;
use crate::compute::ehd::monster::{Attacks, Routine};

/// The dice that a range may stand for.
const REAL_DICE: [u32; 8] = [3, 4, 6, 8, 10, 12, 20, 100];

/// One damage for all the attacks, or one for each: `1d4, 1d4, 1d8` or `1d4/1d4/1d8`.
pub fn routine(count: u32, text: &str) -> Result<Routine, String> {
    let text = with_hyphens(text);
    let listed = damage_list(without_zero_decimals(&text));
    if let [only] = listed[..] {
        return Ok(Routine::uniform(count, damage(only)?));
    }
    if listed.len() != count as usize {
        let listed = listed.len();
        return Err(format!(
            "there are {listed} damage rolls for {count} attacks; give one for all, or one for each"
        ));
    }
    let each = listed
        .into_iter()
        .map(damage)
        .collect::<Result<Vec<_>, _>>()?;
    let like = |run: &[Dice]| Attacks {
        count: run.len() as u32,
        damage: run[0].clone(),
    };
    Ok(Routine(each.chunk_by(Dice::eq).map(like).collect()))
}

/// Among dice, a slash separates attacks only where dice follow it, because `1d6/2` is half a d6.
fn damage_list(text: &str) -> Vec<&str> {
    if text.contains('-') && !text.contains(['d', 'D']) {
        return text.split([',', ';', '/']).map(str::trim).collect();
    }
    let mut listed = Vec::new();
    for mut rest in text.split([',', ';']) {
        let before_dice = |rest: &str| {
            let mut slashes = rest.match_indices('/').map(|(at, _)| at);
            slashes.find(|at| {
                rest[at + 1..]
                    .trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ')
                    .starts_with(['d', 'D'])
            })
        };
        while let Some(at) = before_dice(rest) {
            listed.push(rest[..at].trim());
            rest = &rest[at + 1..];
        }
        listed.push(rest.trim());
    }
    listed
}

fn damage(text: &str) -> Result<Dice, String> {
    if is_dash(text) {
        return Ok(Dice::default());
    }
    let is_dice = |pair: &[u8]| pair[0].eq_ignore_ascii_case(&b'd') && pair[1].is_ascii_digit();
    if !text.as_bytes().windows(2).any(is_dice) {
        refuse_date(text, "damage such as 1-6")?;
    }
    let dice: Dice = parsed(text)?;
    if !dice.pools().is_empty() || !text.contains('-') {
        return Ok(dice);
    }
    let ends = text
        .split_once('-')
        .and_then(|(least, most)| Some((least.trim().parse().ok()?, most.trim().parse().ok()?)));
    let dice = ends.and_then(|(least, most)| dice_for_range(least, most));
    dice.ok_or_else(|| {
        format!(
            "no dice give the range “{}”; write dice, such as 2d6+1",
            excerpt(text)
        )
    })
}

/// Older books write 2d6 as 2-12 and 1d6+1 as 2-7: plain dice where they fit, and otherwise the
/// fewest dice with a bonus.
fn dice_for_range(least: u32, most: u32) -> Option<Dice> {
    const MOST_DICE: u32 = 20;
    let spread = most.checked_sub(least).filter(|&spread| spread > 0)?;
    let with_count = |count: u32| {
        let sides = spread.checked_div(count)? + 1;
        let fits = spread % count == 0 && (REAL_DICE.contains(&sides) || spread == 1);
        fits.then(|| Dice::new(count, sides, least as i32 - count as i32))
    };
    let plain = Some(least).filter(|&count| count <= MOST_DICE);
    plain.into_iter().chain(1..=MOST_DICE).find_map(with_count)
}
