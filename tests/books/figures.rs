//! Damage, attack bonuses and DCs.

use serde_json::Value;

use crate::pattern;
use crate::source::{Feature, Monster, found, items};

const TYPES: &str = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder";
pub const CONDITIONS: &str = "blinded|charmed|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious";

fn roll() -> String {
    format!(r"\d+ ?\((\d+d\d+(?:[+-]\d+)?)\) (?:magical )?({TYPES})")
}

/// Each roll of damage in some text, as `1d8+3 fire`.
fn printed(text: &str) -> Vec<String> {
    let rolls = pattern!(roll()).captures_iter(text);
    rolls
        .map(|roll| format!("{} {}", roll[1].trim_end_matches("+0"), &roll[2]))
        .collect()
}

/// The same, for a part of a block. Damage of no type is of its hit's, and so matches any.
fn modelled(part: &Value) -> Vec<String> {
    let holders = ["damage", "damage_per_turn"]
        .into_iter()
        .flat_map(|key| found(part, key));
    let each = holders.flat_map(|it| {
        if it.is_array() {
            items(it).iter().collect()
        } else {
            vec![it]
        }
    });
    each.filter_map(|it| {
        Some(format!(
            "{} {}",
            it["dice"].as_str()?,
            it["kind"].as_str().unwrap_or("")
        ))
    })
    .collect()
}

pub fn is_damaging(feature: &Feature) -> bool {
    feature.section != "special_abilities" && feature.rules().any(|rule| !printed(rule).is_empty())
}

/// Whether the block deals the first damage that the feature prints.
pub fn is_simulated(monster: &Monster, feature: &Feature) -> bool {
    let first = feature.rules().flat_map(printed).next().unwrap_or_default();
    let own: Vec<_> = monster
        .actions_of(feature)
        .into_iter()
        .flat_map(modelled)
        .collect();
    // A choice of breaths, or a rider in a Multiattack, lands under another name.
    let elsewhere = match monster.warns_of(&feature.name) && own.is_empty() {
        true => Vec::new(),
        false => modelled(&monster.block),
    };
    own.iter()
        .chain(&elsewhere)
        .any(|dealt| first.starts_with(dealt))
}

pub fn damage(monster: &Monster, feature: &Feature) -> Vec<String> {
    let (actions, mut differences) = (monster.actions_of(feature), Vec::new());
    let anywhere = modelled(&monster.block);
    // The staff is taken as enchanted, which is the last damage printed.
    if feature.text.contains("with shillelagh") {
        let last = printed(&feature.text).pop().unwrap_or_default();
        differences.extend((!anywhere.contains(&last)).then(|| format!("{last} is lost")));
        return differences;
    }
    let is_option = pattern!(
        r"two hands|two-handed|one hand|ranged attack|at range|thrown|form\b|enlarged|reduced|small size|mounted"
    );
    for rule in feature.rules() {
        let rolls = printed(rule);
        let needed = if is_option.is_match(rule) {
            rolls.len().min(usize::from(rule.contains("hit:")))
        } else {
            rolls.len()
        };
        let lost = rolls[..needed]
            .iter()
            .filter(|roll| !anywhere.iter().any(|dealt| roll.starts_with(dealt)));
        differences.extend(lost.map(|roll| format!("{roll} is lost from “{}”", rule.trim())));
    }
    // A hit's own damage ends with its sentence, or with "and the target".
    let plain_hit = pattern!(format!(
        r"(?:hit:|one (?:target|creature),\.?) ({0}(?: damage)?(?:,? (?:plus|and|\+) {0}(?: damage)?)*)(?:\.|$|,? and (?:the target|if))",
        roll()
    ));
    // A later "a successful save halves the poison damage" takes that part from the hit.
    let is_split = pattern!(r"save halves the \w+ damage").is_match(&feature.text);
    if let Some(hit) = plain_hit.captures(&feature.text).filter(|_| !is_split) {
        let wanted = printed(&hit[1]);
        let attacks = actions
            .iter()
            .filter(|action| action["when"].is_null() || action["when"] == "not_bloodied");
        let hits: Vec<_> = attacks
            .filter_map(|action| action["effect"]["attack"]["hit"].get("damage"))
            .collect();
        let dealt = |hit: &Value| modelled(&serde_json::json!({ "damage": hit }));
        if !hits.iter().any(|hit| dealt(hit) == wanted) {
            differences.push(format!(
                "a hit deals {wanted:?}, not {:?}",
                hits.into_iter().map(dealt).collect::<Vec<_>>()
            ));
        }
    }
    let saves = actions
        .iter()
        .flat_map(|action| ["save", "rider"].map(|key| found(action, key)))
        .flatten();
    let damaging: Vec<_> = saves
        .filter(|save| save["failure"].get("damage").is_some())
        .collect();
    let is_halved = damaging.iter().any(|save| save["success"] == "half_damage");
    let says_half =
        pattern!(r"half (as much|damage|the damage|that|of th)|for half|\w half\b[^()]*\)|halves|one-half|damage (by|to) half|half the \w+ damage")
            .is_match(&feature.text);
    let drains_half = pattern!(r"equal to half|takes? (only )?half (of )?the damage dealt")
        .is_match(&feature.text);
    if !damaging.is_empty()
        && is_halved != says_half
        && !drains_half
        && feature.text.contains("dc ")
    {
        differences.push(format!("half on a save is {is_halved}"));
    }
    differences
}

pub fn rolls(monster: &Monster, feature: &Feature) -> Vec<String> {
    let (actions, mut differences) = (monster.actions_of(feature), Vec::new());
    if let Some(bonus) = pattern!(r"attack: ?([+-]\d+) to hit").captures(&feature.text) {
        let bonus: i64 = bonus[1].parse().unwrap();
        let attacks = actions
            .iter()
            .filter_map(|action| action["effect"].get("attack"));
        let bonuses: Vec<_> = attacks
            .map(|attack| attack["bonus"].as_i64().unwrap_or(0))
            .collect();
        if !bonuses.is_empty() && !bonuses.contains(&bonus) {
            differences.push(format!("{bonus:+} to hit became {bonuses:?}"));
        }
    }
    let saves = |part| {
        let saves = ["save", "rider"]
            .into_iter()
            .flat_map(|key| found(part, key));
        saves
            .filter_map(|save| {
                Some(format!(
                    "{} {}",
                    save.get("dc")?,
                    &save["ability"].as_str()?[..3]
                ))
            })
            .collect::<Vec<_>>()
    };
    let dc = pattern!(r"dc ?(\d+) (str|dex|con|int|wis|cha)\w* (sav|half|negates|or )");
    let named = |text| {
        dc.captures_iter(text)
            .map(|it| format!("{} {}", &it[1], &it[2]))
            .collect::<Vec<_>>()
    };
    let (in_text, anywhere) = (named(&feature.text), saves(&monster.block));
    if !in_text.is_empty() && !pattern!(r"makes? (a|one) .*attack|cast").is_match(&feature.text) {
        let strays = actions
            .into_iter()
            .flat_map(saves)
            .filter(|save| !in_text.contains(save));
        differences.extend(strays.map(|save| format!("DC {save} is not in the text")));
    }
    let is_grave = pattern!(format!(r"{}|\b({CONDITIONS})\b", roll()));
    let rules: Vec<_> = feature.rules().collect();
    for (index, rule) in rules.iter().enumerate() {
        let Some(at) = dc.find(rule) else { continue };
        if rule.contains("regurgitate")
            && rule.contains(&format!("dc {}", monster.block["regurgitates"]["dc"]))
        {
            continue;
        }
        let next = rules.get(index + 1).filter(|next| {
            pattern!("^(on a fail|if it fails|a creature that fails)").is_match(next)
        });
        if is_grave.is_match(&rule[at.start()..])
            || next.is_some_and(|next| is_grave.is_match(next))
        {
            let lost = named(rule)
                .into_iter()
                .filter(|save| !anywhere.contains(save));
            differences
                .extend(lost.map(|save| format!("DC {save} is lost from “{}”", rule.trim())));
        }
    }
    differences
}
