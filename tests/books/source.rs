//! A book's monsters as printed, each beside the block that was made of it.

use oddsmith::import::fifth::import;
use serde_json::Value;

use crate::pattern;

pub struct Monster {
    pub name: String,
    /// Open5e's fields.
    pub printed: Value,
    pub features: Vec<Feature>,
    pub block: Value,
    pub has_warning: bool,
    /// The letters of each name that still heads a feature in the imported text.
    headings: Vec<String>,
}

pub struct Feature {
    /// Open5e's name for the section, such as `bonus_actions`.
    pub section: &'static str,
    pub name: String,
    /// What is in brackets after the name, in lower case.
    pub usage: String,
    /// In lower case, without markup, and with each roll as `7 (1d8+3)`.
    pub text: String,
}

const SECTIONS: [&str; 5] = [
    "special_abilities",
    "actions",
    "bonus_actions",
    "reactions",
    "legendary_actions",
];

pub fn monsters(book: &str) -> Vec<Monster> {
    let source = crate::support::shared(&format!("samples/bestiaries/{book}.json"));
    let rows: Vec<Value> = serde_json::from_str(&source).unwrap();
    let pair = |(row, imported): (Value, oddsmith::import::fifth::Imported)| {
        let printed = row.get("fields").unwrap_or(&row).clone();
        let block = imported
            .block()
            .unwrap_or_else(|error| panic!("{}: {error}", imported.name));
        // Those two spells are taken as cast before the fight.
        let is_warded = pattern!("(?i)mage armor|barkskin").is_match(&imported.text);
        assert!(
            is_warded || printed["armor_class"] == block.armour_class,
            "{}",
            block.name
        );
        assert_eq!(printed["hit_points"], block.hit_points, "{}", block.name);
        let sheet: oddsmith::import::fifth::Sheet = imported.text.parse().unwrap();
        Monster {
            features: SECTIONS
                .iter()
                .flat_map(|section| features(&printed, section))
                .collect(),
            has_warning: block.left_out.iter().any(|gap| gap.matters)
                || block.against_rating().is_some(),
            headings: sheet.features.iter().map(|it| letters(&it.name)).collect(),
            block: serde_json::to_value(&block).unwrap(),
            name: block.name,
            printed,
        }
    };
    rows.into_iter()
        .zip(import(&source).unwrap())
        .map(pair)
        .collect()
}

fn features(printed: &Value, section: &'static str) -> Vec<Feature> {
    let json = printed[format!("{section}_json")]
        .as_str()
        .unwrap_or("null");
    let listed: Value = serde_json::from_str(json).unwrap_or_default();
    let feature = |entry: &Value| {
        let title = plain(entry["name"].as_str().unwrap_or_default());
        let (name, usage) = title.split_once('(').unwrap_or((&title, ""));
        Feature {
            section,
            name: name.trim().into(),
            usage: usage.into(),
            text: plain(entry["desc"].as_str().unwrap_or_default()),
        }
    };
    items(&listed).iter().map(feature).collect()
}

pub fn plain(text: &str) -> String {
    let text = text
        .to_lowercase()
        .replace(['_', '*'], "")
        .replace(['−', '–', '—'], "-")
        .replace('’', "'");
    let text = pattern!(r"<br>|\s+").replace_all(&text, " ");
    let text = pattern!(r"(\d) ?d ?(\d+) ?(?:\+ ?)?(-) ?(\d)|(\d) ?d ?(\d+) ?(\+) ?(\d)")
        .replace_all(&text, "$1${5}d$2$6$3$7$4$8");
    text.replace("ft.", "ft")
        .replace("&amp;", "and")
        .replace("re-save", "repeat the save")
        .replace("at end of", "at the end of")
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Every value under `key`, however deep.
pub fn found<'a>(value: &'a Value, key: &str) -> Vec<&'a Value> {
    match value {
        Value::Array(list) => list.iter().flat_map(|item| found(item, key)).collect(),
        Value::Object(fields) => {
            let inner = fields.values().flat_map(|field| found(field, key));
            fields.get(key).into_iter().chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

/// A name's letters, less anything in brackets.
fn letters(name: &str) -> String {
    let bare = name.split('(').next().unwrap_or_default().to_lowercase();
    bare.chars().filter(char::is_ascii_alphabetic).collect()
}

fn is_named(entry: &Value, name: &str) -> bool {
    letters(entry["name"].as_str().unwrap_or_default()) == letters(name)
}

impl Monster {
    pub fn warns_of(&self, name: &str) -> bool {
        let mut gaps = items(&self.block["left_out"]).iter();
        gaps.any(|gap| gap["matters"] == true && is_named(gap, name))
    }

    /// Whether it warns of the feature, or of the one that the source split this paragraph from.
    pub fn covers(&self, feature: &Feature) -> bool {
        let at = self
            .features
            .iter()
            .position(|it| std::ptr::eq(it, feature))
            .unwrap();
        let has_heading = |it: &Feature| self.headings.contains(&letters(&it.name));
        let owner = self.features[..=at].iter().rfind(|it| has_heading(it));
        owner.is_some_and(|it| it.section == feature.section && self.warns_of(&it.name))
    }

    /// The block's actions that bear this feature's name, and are taken when it is.
    pub fn actions_of(&self, feature: &Feature) -> Vec<&Value> {
        let has_namesake = self
            .features
            .iter()
            .filter(|it| it.name == feature.name)
            .count()
            > 1;
        let is_own = |action: &&Value| {
            let timing = &action["timing"];
            let section = match () {
                () if timing.get("legendary").is_some() => "legendary_actions",
                () if timing.get("reaction").is_some() => "reactions",
                () if timing == "bonus" => "bonus_actions",
                () if timing.is_null() || timing == "step" => "actions",
                () => "special_abilities",
            };
            is_named(action, &feature.name) && (!has_namesake || section == feature.section)
        };
        items(&self.block["actions"])
            .iter()
            .filter(is_own)
            .collect()
    }
}

impl Feature {
    /// Its sentences, less those about what no simulated fight has: hours, water, objects, falls.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        let is_beyond = pattern!(
            r"\b(every|each|after|per|within|once) (\S+ ){0,3}(hours?|days?|weeks?|minutes)\b|(finishes|completes|end of) (a|each|its next) (\w+ or )?(long|short) rest|after every long rest|underwater|in water|sunlight|for every \d+ feet|for each \d+ feet|falling damage|\bobjects?\b|\bstructures?\b|\bac \d+|thrown (at|into) another|^if target is a small or smaller|collides with|would teleport to an occupied|in the lair"
        );
        // What opens by needing water, a storm, a lair or a target smaller than Medium needs it throughout.
        let opening = self.text.split(". ").next().unwrap_or_default();
        let needs = pattern!(
            r"^(while|if) [^,]*(underwater|in the water|weather)|against a small or smaller"
        );
        let applies = !needs.is_match(opening) && self.name != "regional effects";
        let sentences = self.text.split_inclusive(". ");
        sentences.filter(move |it| applies && (it.contains("hit:") || !is_beyond.is_match(it)))
    }
}
