//! How many attacks and legendary actions.

use crate::pattern;
use crate::source::{Feature, Monster, items, plain};

const NUMBERS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

fn number(word: &str) -> Option<u64> {
    match word {
        "once" | "a" | "an" => Some(1),
        "twice" => Some(2),
        _ => (1..)
            .zip(NUMBERS)
            .find(|(_, name)| *name == word)
            .map(|(count, _)| count)
            .or(word.parse().ok()),
    }
}

/// The attacks of one alternative, where it counts them in a plain way.
fn counted(routine: &str) -> Option<u64> {
    // One book's shorthand: "1 bite and 2 claws".
    if let Some(terse) =
        pattern!(r"^(\d|two|three|four) \w+(?: and (\d|one|two) \w+)?\.?$").captures(routine)
    {
        return Some(
            terse
                .iter()
                .skip(1)
                .filter_map(|count| number(count?.as_str()))
                .sum(),
        );
    }
    if let Some(total) =
        pattern!(r"makes (\w+) (?:melee |weapon |ranged )*attacks ?[:;,-] ?(?:one|two|three|four)")
            .captures(routine)
    {
        return number(&total[1]);
    }
    if pattern!(
        r"\b(or|each|if|can|uses?|casts?|replac\w*|instead|only|which|as many|up to|heads?)\b|\dd\d"
    )
    .is_match(routine)
    {
        return None;
    }
    let (_, list) = routine
        .split_once("makes ")
        .or(routine.split_once("attacks "))?;
    let words = list.split(|c: char| !c.is_ascii_alphanumeric());
    let counts: Vec<_> = pattern!(r"(?:^|, ?(?:and )?(?:then )?|and (?:then )?)(\w+)")
        .captures_iter(list)
        .map(|it| number(&it[1]))
        .collect();
    let total: u64 = counts.iter().flatten().sum();
    let all: u64 = words
        .filter(|word| !["a", "an"].contains(word))
        .filter_map(number)
        .sum();
    // "With its bite and twice with its claws" and "gores once and attacks twice" leave one uncounted.
    let has_uncounted =
        pattern!(r"attacks with \w+ \w+ and|\w+s once and attacks").is_match(routine);
    (total > 0
        && !has_uncounted
        && all <= total
        && !pattern!(r"with (its|his|her) \w+ and (its|his|her)").is_match(list))
    .then_some(total)
}

pub fn attacks(monster: &Monster, feature: &Feature) -> Vec<String> {
    if feature.name != "multiattack" {
        return Vec::new();
    }
    let actions = items(&monster.block["actions"]);
    let is_attack = |option: &serde_json::Value| {
        actions[option.as_u64().unwrap() as usize]["effect"]
            .get("attack")
            .is_some()
    };
    let routines = monster.actions_of(feature).into_iter().map(|action| {
        let steps = items(&action["effect"]["routine"]).iter();
        steps
            .filter(|step| items(&step["options"]).iter().any(is_attack))
            .map(|step| step["count"].as_u64().unwrap_or(1))
            .sum::<u64>()
    });
    let modelled: Vec<_> = routines.collect();
    let Some(&most) = modelled.iter().max() else {
        return vec![format!("“{}” is lost", feature.text)];
    };
    let words = feature.text.split(|c: char| !c.is_ascii_alphanumeric());
    let bound: u64 = words.filter_map(number).sum::<u64>()
        + feature.text.matches(" its ").count() as u64
        + feature.text.matches(" and ").count() as u64;
    let is_open = pattern!(r"as many|each|\dd\d|\d (\w+ )*attacks").is_match(&feature.text);
    let first = feature
        .text
        .split(". ")
        .find(|it| it.contains("attack") || counted(it).is_some())
        .unwrap_or_default();
    let alternatives = pattern!(r",? or (?:it|he|she|they) ").split(first);
    let printed: Vec<_> = alternatives.map(counted).collect();
    let is_whole =
        !printed.contains(&None) && !feature.text.trim_end_matches(['.', ' ']).contains(". ");
    let is_lost = printed
        .first()
        .copied()
        .flatten()
        .is_some_and(|count| most < count);
    let is_other = is_whole && printed.iter().flatten().max() != Some(&most);
    match is_lost || is_other || (most > bound && !is_open) {
        true => vec![format!("“{}” became {modelled:?}", feature.text)],
        false => Vec::new(),
    }
}

pub fn legendary(monster: &Monster) -> Option<String> {
    let text = plain(&format!(
        "{} {}",
        monster.printed["legendary_desc"], monster.printed["legendary_actions_json"]
    ));
    let printed = number(&pattern!(r"can take (\w+) legendary action").captures(&text)?[1])?;
    let modelled = monster.block["legendary_actions"].as_u64().unwrap_or(0);
    let has_any = items(&monster.block["actions"])
        .iter()
        .any(|it| it["timing"].get("legendary").is_some());
    (has_any && printed != modelled)
        .then(|| format!("{printed} legendary actions became {modelled}"))
}
