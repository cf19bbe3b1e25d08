//! Limits on use, and conditions with how long they last.

use serde_json::{Value, json};

use crate::figures::CONDITIONS;
use crate::pattern;
use crate::source::{Feature, Monster, found};

pub fn uses(monster: &Monster, feature: &Feature) -> Vec<String> {
    let number = |pattern: &regex_lite::Regex| {
        Some(pattern.captures(&feature.usage)?[1].parse::<u64>().unwrap())
    };
    let pool = if let Some(least) = number(pattern!(r"recharges? (\d)")) {
        Some((1, json!({ "recharge": least })))
    } else if let Some(uses) = number(pattern!(r"(\d+) ?/ ?day")) {
        Some((uses, json!("long_rest")))
    } else if feature.usage.contains("short") && feature.usage.contains("rest") {
        Some((
            number(pattern!(r"(\d+) ?/")).unwrap_or(1),
            json!("short_rest"),
        ))
    } else {
        feature
            .usage
            .contains("long rest")
            .then(|| (1, json!("long_rest")))
    };
    let mut differences = Vec::new();
    for action in monster
        .actions_of(feature)
        .into_iter()
        .filter(|it| it["timing"] != "step")
    {
        let resource = action["cost"]["resource"]
            .as_u64()
            .or(action.get("cost").map(|_| 0));
        let resource = resource.map(|index| &monster.block["resources"][index as usize]);
        let modelled = resource.map(|it| (it["uses"].as_u64().unwrap_or(1), it["refill"].clone()));
        if pool.is_some() && modelled != pool {
            differences.push(format!("({} became {modelled:?}", feature.usage));
        }
        let is_limited = pattern!(r"once (per|a) day|can't (use|do) .* again until it finishes")
            .is_match(&feature.text);
        if is_limited && modelled.is_none() {
            differences.push("a limit in its text is lost".into());
        }
        let cost = number(pattern!(r"(\d) (legendary )?actions"))
            .or_else(|| number(pattern!(r"^(\d)\)")))
            .unwrap_or(1);
        if action["timing"]
            .get("legendary")
            .is_some_and(|modelled| *modelled != cost)
        {
            differences.push(format!("it costs {cost}, not {}", action["timing"]));
        }
        if feature.usage.contains("bloodied") && action["when"] != "bloodied" {
            differences.push("it does not wait until it is bloodied".into());
        }
    }
    differences
}

fn afflictions(part: &Value) -> Vec<(String, &Value)> {
    let lists = ["afflictions", "on_bad_failure"]
        .into_iter()
        .flat_map(|key| found(part, key));
    let each = lists.flat_map(crate::source::items);
    each.map(|it| {
        (
            it["condition"].as_str().unwrap().replace("lysed", "lyzed"),
            &it["ends"],
        )
    })
    .collect()
}

/// The conditions that a sentence inflicts on a failed save or a hit.
fn inflicted(rule: &str) -> Vec<String> {
    let inflicts = pattern!(format!(
        r"(?:(?:throw|save),? or|on a failure,? (?:it|the \w+|a creature)|(?:and|damage,?) the target) (?:be|is|becomes?|falls?)(?: knocked| magically| also)? ({CONDITIONS})"
    ));
    inflicts
        .captures_iter(rule)
        .map(|it| it[1].to_owned())
        .collect()
}

pub fn conditions(monster: &Monster, feature: &Feature) -> Vec<String> {
    let anywhere = monster.block.to_string().replace("lysed", "lyzed");
    let is_used = |condition: &String| {
        ["condition", "becomes"]
            .iter()
            .any(|key| anywhere.contains(&format!(r#""{key}":"{condition}""#)))
    };
    let lost = feature
        .rules()
        .flat_map(|rule| inflicted(rule).into_iter().map(move |it| (it, rule)))
        .filter(|(it, _)| !is_used(it));
    let mut differences: Vec<_> = lost
        .map(|(it, rule)| format!("{it} is lost from “{}”", rule.trim()))
        .collect();
    let is_borrowed =
        pattern!(r"makes? (a|one) .*attack|cast|spell|swallow|engulf").is_match(&feature.text);
    // What a charge adds to an attack is printed in a trait.
    let usual = monster
        .actions_of(feature)
        .into_iter()
        .filter(|action| action["when"] != "charging");
    for (condition, _) in usual.flat_map(afflictions) {
        let word = match condition.as_str() {
            "unconscious" => "unconscious|sleep",
            "incapacitated" => "incapacitat|action|turn",
            "grappled" => "grappl|attach|escape",
            "petrified" => "petrif|stone",
            "blinded" => "blind|can't see",
            "stunned" => "stun",
            known if CONDITIONS.contains(known) => &known[..5],
            _ => continue,
        };
        if !is_borrowed && !word.split('|').any(|word| feature.text.contains(word)) {
            differences.push(format!("{condition} is not in the text"));
        }
    }
    differences
}

pub fn durations(monster: &Monster, feature: &Feature) -> Vec<String> {
    let repeats = pattern!(r"repeats? (the|this|that|its) sav\w*( throw)?,? at the (end|start|beginning) of (each|its turn)").is_match(&feature.text);
    let modelled: Vec<_> = monster
        .actions_of(feature)
        .into_iter()
        .flat_map(afflictions)
        .collect();
    let stated = pattern!(format!(
        r"({CONDITIONS})(?: and \w+)? (?:(until the (?:end|start|beginning) of [\w' -]+ next turn|for (?:1|one) round)|for (\d+) rounds|for (\d+d\d+) rounds|(for (?:1|one) minute)|\(escape dc (\d+))"
    ));
    let mut differences = Vec::new();
    for said in feature.rules().flat_map(|rule| stated.captures_iter(rule)) {
        let endings: Vec<_> = modelled
            .iter()
            .filter(|(it, _)| *it == said[1])
            .map(|(_, ends)| *ends)
            .collect();
        let number = |group| {
            said.get(group)
                .map(|it| it.as_str().parse::<u64>().unwrap())
        };
        let fits = |ends: &&Value| match (number(3), number(6)) {
            _ if said.get(2).is_some() => {
                ends["turns"] == 1 || ends.get("save_or_worsen").is_some()
            }
            (_, Some(dc)) => ends["escape"] == dc,
            _ if repeats => {
                ["save", "save_or_worsen", "save_or_suffer"]
                    .iter()
                    .any(|key| ends.get(key).is_some())
                    || *ends == "damage"
            }
            (Some(rounds), _) => ends["turns"] == rounds,
            _ if said.get(4).is_some() => ends.get("turns").is_some(),
            // Ten rounds, unless the text gives a way out.
            _ => ends["turns"].as_u64().is_none_or(|turns| turns == 10),
        };
        if !endings.is_empty() && &said[1] != "prone" && !endings.iter().any(fits) {
            differences.push(format!("“{}” became {}", &said[0], json!(endings)));
        }
    }
    for (condition, ends) in &modelled {
        if ends.get("save").is_some()
            && !pattern!(r"repeat|new sav|another|again|at the (end|start)|spell|attack against")
                .is_match(&feature.text)
        {
            differences.push(format!("no save ends {condition} in the text"));
        }
    }
    differences
}
