//! Resistances, immunities and vulnerabilities.

use crate::pattern;
use crate::source::{Monster, items, plain};

const FIELDS: [(&str, &str); 3] = [
    ("damage_resistances", "resistant"),
    ("damage_immunities", "immune"),
    ("damage_vulnerabilities", "vulnerable"),
];
const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

pub fn differences(monster: &Monster) -> Vec<String> {
    let mut differences = Vec::new();
    for (field, response) in FIELDS
        .into_iter()
        .filter(|(field, _)| !monster.warns_of(field))
    {
        let text =
            plain(monster.printed[field].as_str().unwrap_or_default()).replace("cold iron", "iron");
        let defences = items(&monster.block["defences"]);
        let has = |kind: &str, only_mundane: bool| {
            defences.iter().any(|it| {
                it["against"] == kind
                    && it["response"] == response
                    && (it["only_mundane"] == true) == only_mundane
            })
        };
        for clause in text.split(';') {
            let named = pattern!(
                r"\b(acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)\b"
            );
            let mut kinds: Vec<_> = named.find_iter(clause).map(|it| it.as_str()).collect();
            let is_mundane = pattern!(r"non-?magic").is_match(clause);
            if is_mundane && !kinds.iter().any(|kind| PHYSICAL.contains(kind)) {
                kinds.extend(PHYSICAL);
            }
            let is_held = |kind: &&str| match is_mundane && PHYSICAL.contains(kind) {
                true => has(kind, true),
                false => has(kind, false),
            };
            let lost = kinds.into_iter().filter(|kind| !is_held(kind));
            differences
                .extend(lost.map(|kind| format!("{response} to {kind} is lost from “{text}”")));
        }
    }
    let text = plain(
        monster.printed["condition_immunities"]
            .as_str()
            .unwrap_or_default(),
    );
    let immunities = monster.block["condition_immunities"]
        .to_string()
        .replace("lysed", "lyzed");
    let named = pattern!(crate::figures::CONDITIONS)
        .find_iter(&text)
        .map(|it| it.as_str());
    let lost = named.filter(|condition| {
        !immunities.contains(condition) && !monster.warns_of("condition immunities")
    });
    differences.extend(lost.map(|condition| format!("immunity to {condition} is lost")));
    differences
}
