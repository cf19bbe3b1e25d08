//! Every bundled monster against other people's copies of the SRDs, which are not in the repository.

use std::collections::BTreeMap;

use oddsmith::compute::fight::{Ability, Condition, DamageType, StatBlock};
use oddsmith::import::fifth::{Edition, Field, Section, Sheet, catalogue, import, monster_text};
use serde_json::Value;

use crate::support::shared;

fn bundled(edition: Edition) -> BTreeMap<String, Sheet> {
    let sheet = |id| monster_text(id).unwrap().parse::<Sheet>().unwrap();
    (catalogue().filter(|entry| entry.edition == edition))
        .map(|entry| (entry.name.to_owned(), sheet(entry.id)))
        .collect()
}

/// The typed header, and the six scores as printed.
fn header(sheet: &Sheet) -> Vec<String> {
    let bare = Sheet {
        features: Vec::new(),
        ..sheet.clone()
    };
    let block: StatBlock = bare.stat_block().unwrap();
    let printed: Vec<_> = sheet.field(Field::Scores).split(' ').collect();
    let scores = ["STR", "DEX", "CON", "INT", "WIS", "CHA"].map(|name| {
        printed[printed.iter().rposition(|word| *word == name).unwrap() + 1]
            .split('(')
            .next()
    });
    vec![
        format!("{:?} {}", block.size, block.kind),
        format!("{:?}", block.rank),
        format!("AC {}", block.armour_class),
        format!(
            "HP {} {:?}",
            block.hit_points,
            block.hit_dice.map(|dice| dice.to_string())
        ),
        format!("{:?}", block.speeds),
        format!("initiative {}", block.initiative),
        format!("scores {scores:?}"),
        format!("saves {:?}", block.saves),
        format!("{:?}", block.defences),
        format!("{:?}", block.condition_immunities),
        format!(
            "uses {}",
            sheet
                .fields
                .get(&Field::LegendaryUses)
                .map_or("3", String::as_str)
        ),
    ]
}

/// The figures and rule terms of some prose, sorted: counts, bonuses, dice, DCs, distances, uses,
/// spell levels, abilities, damage types and conditions.
fn facts(prose: &str) -> Vec<String> {
    const COUNTS: [&str; 7] = ["two", "three", "four", "five", "six", "half", "paralyzed"];
    let prose = prose.to_lowercase();
    // Lairs are not simulated, so the bundled text has only the uses outside one.
    let prose = (2..8).fold(prose, |prose, uses| {
        prose.replace(&format!(", or {uses}/day in lair"), "")
    });
    let names = (Ability::ALL.iter().map(|it| it.name()))
        .chain(DamageType::ALL.iter().map(|it| it.name()))
        .chain(Condition::ALL.iter().map(|it| it.name()));
    let terms: Vec<_> = names.chain(COUNTS).collect();
    let figures = prose
        .split(|c: char| !c.is_ascii_digit())
        .filter(|figure| !figure.is_empty());
    let words = prose
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| terms.contains(word));
    let mut facts: Vec<_> = figures.chain(words).map(str::to_owned).collect();
    facts.sort();
    facts
}

/// What each side has that the other lacks.
fn difference(mut ours: Vec<String>, theirs: Vec<String>) -> Option<String> {
    let mut only_theirs = Vec::new();
    for item in theirs {
        match ours.iter().position(|own| *own == item) {
            Some(at) => drop(ours.remove(at)),
            None => only_theirs.push(item),
        }
    }
    (ours.len() + only_theirs.len() > 0)
        .then(|| format!("{} | {}", ours.join(" "), only_theirs.join(" ")))
}

/// `settled` are the monsters and parts in which the copy is the one that is wrong, or says the
/// same in other words.
#[track_caller]
fn assert_only(found: Vec<(String, String)>, settled: &[&str]) {
    let parts: Vec<_> = found.iter().map(|(part, _)| part.as_str()).collect();
    let new: Vec<_> = found
        .iter()
        .filter(|(part, _)| !settled.contains(&part.as_str()))
        .map(|(part, what)| format!("{part}: {what}"))
        .collect();
    assert!(new.is_empty(), "{}", new.join("\n"));
    assert_eq!(settled.iter().find(|part| !parts.contains(part)), None);
}

#[test]
#[ignore = "needs ../shared"]
fn the_monsters_of_2024_match_srd_5_2_1() {
    let ours = bundled(Edition::Of2024);
    let source = ["monsters-A-Z", "animals"]
        .map(|name| shared(&format!("samples/srd-5.2.1/{name}.md")))
        .join("\n");
    let creatures = import(&source).unwrap();
    assert_eq!(creatures.len(), 330);
    let by_feature = |sheet: &Sheet| {
        let mut features = BTreeMap::<_, Vec<_>>::new();
        let mut name = String::new();
        for feature in sheet
            .features
            .iter()
            .filter(|f| f.section != Section::Description)
        {
            let (own, usage) = feature.name.split_once(" (").unwrap_or((&feature.name, ""));
            // The copy gives each of a vampire's weaknesses a name of its own.
            if name != "Vampire Weakness" || feature.section != Section::Traits {
                name = own.to_owned();
            }
            let known = features
                .entry(name.clone())
                .or_insert(vec![format!("{:?}", feature.section)]);
            // The bundled text calls a fire giant by its whole name.
            let prose = feature.prose.replace(&sheet.name.to_lowercase(), "");
            known.extend(facts(&format!("{usage} {prose}")));
        }
        features
    };
    let mut found = Vec::new();
    for creature in creatures {
        let (name, theirs) = (&creature.name, creature.text.parse::<Sheet>().unwrap());
        found.extend(
            difference(header(&ours[name]), header(&theirs)).map(|what| (name.clone(), what)),
        );
        let (mut own, mut other) = (by_feature(&ours[name]), by_feature(&theirs));
        for feature in own.keys().chain(other.keys()).cloned().collect::<Vec<_>>() {
            let [own, other] =
                [&mut own, &mut other].map(|side| side.remove(&feature).unwrap_or_default());
            found.extend(difference(own, other).map(|what| (format!("{name}, {feature}"), what)));
        }
    }
    assert_only(
        found,
        &[
            // Other words for the same rule.
            "Adult Black Dragon, Frightful Presence",
            "Oni, Invisibility",
            // Rules about water and other planes, which are not simulated.
            "Dragon Turtle, Bite",
            "Efreeti, Elemental Restoration",
            // It climbs or flies, as the game master chooses. Ours flies.
            "Swarm of Insects",
            // The package and the copy of SRD 5.2 agree with each other.
            "Medusa, Petrifying Gaze",
            "Will-o'-Wisp",
            "Young White Dragon",
        ],
    );
}

/// The copy's record as stat block text, and its features as one run of prose, since it parts
/// them differently.
fn of_2014(record: &Value) -> (Sheet, String) {
    let field = |key: &str| record[key].as_str().unwrap_or("");
    let mut text = format!("Copy\n{} {}\n", field("size"), field("type"));
    for key in [
        "armor_class",
        "hit_points",
        "speed",
        "saving_throws",
        "damage_vulnerabilities",
        "damage_resistances",
        "damage_immunities",
        "condition_immunities",
        "challenge",
    ] {
        text += &format!("{} {}\n", key.replace('_', " "), field(key));
    }
    for (name, score) in record["stats"].as_object().unwrap() {
        text += &format!("{} {} ", name.to_uppercase(), score.as_str().unwrap());
    }
    let features = ["abilities", "actions"]
        .into_iter()
        .flat_map(|key| record[key].as_array().unwrap());
    let prose = features.map(|feature| {
        let prose = feature["description"].as_str().unwrap_or("");
        format!(
            "{} {} ",
            feature["name"].as_str().unwrap(),
            prose.replace("can take 3 legendary", "")
        )
    });
    (text.parse().unwrap(), prose.collect())
}

#[test]
#[ignore = "needs ../shared"]
fn the_monsters_of_2014_match_srd_5_1() {
    let ours = bundled(Edition::Of2014);
    let copy: Value = serde_json::from_str(&shared("samples/srd-5.1-monsters.json")).unwrap();
    let mut found = Vec::new();
    for record in copy["monsters"].as_array().unwrap() {
        let name = record["name"]
            .as_str()
            .unwrap()
            .replace("--", "-")
            .replace('’', "'");
        let name = match name.as_str() {
            "Blue Dragon Ancient Blue Dragon" => "Ancient Blue Dragon".to_owned(),
            "Elf, Drow" => "Drow".to_owned(),
            "Gnome, Deep (Svirfneblin)" => "Deep Gnome (Svirfneblin)".to_owned(),
            _ => name,
        };
        // Each form of a lycanthrope is bundled apart, with only its own actions.
        let (own, is_whole) = match ours.get(&name) {
            Some(own) => (own, true),
            None => (&ours[&format!("{name}, Hybrid Form")], false),
        };
        let (theirs, prose) = of_2014(record);
        found.extend(difference(header(own), header(&theirs)).map(|what| (name.clone(), what)));
        let own: String = own
            .features
            .iter()
            .map(|f| format!("{} {} ", f.name, f.prose))
            .collect();
        let (own, mut other) = (facts(&own), facts(&prose));
        if !is_whole {
            other = own
                .iter()
                .filter(|fact| other.contains(fact))
                .cloned()
                .collect();
        }
        found.extend(difference(own, other).map(|what| (format!("{name}, features"), what)));
    }
    assert_only(
        found,
        &[
            // The package lacks Change Shape, and adds the hag's items. Neither is used in a fight.
            "Adult Bronze Dragon, features",
            "Adult Gold Dragon, features",
            "Adult Silver Dragon, features",
            "Night Hag, features",
            // The copy runs the next page into the hag, and lacks the wyrmling's saves.
            "Sea Hag, features",
            "White Dragon Wyrmling",
            // The copy's first figures are those of the human form.
            "Werebear",
            "Wereboar",
            "Werewolf",
        ],
    );
}
