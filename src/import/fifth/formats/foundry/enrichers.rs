//! The markup in an item's description: `[[/damage average]]`, `[[lookup @name]]`, `@UUID[…]{…}`.

use serde_json::Value;

use super::activity::{Activity, formula};
use super::actor::{Actor, formula_text};
use super::system;
use crate::import::fifth::MAX_BLOCK_BYTES;
use crate::import::fifth::formats::casting::spell_in_id;
use crate::import::fifth::formats::values::{prose, text};
use crate::import::fifth::words::{Words, ability, damage_type, title};

/// More than the longest spell list has. Any others stay as markup, which is then listed as unread.
const MAX_ENRICHERS: usize = 150;

/// An item whose description is being put into words.
pub struct Item<'a> {
    pub actor: &'a Actor<'a>,
    pub system: &'a Value,
    pub activities: &'a [Value],
}

impl<'a> Item<'a> {
    /// The activity with this id, or else the first of the first of `kinds` that there is.
    pub fn activity(&self, id: Option<&str>, kinds: &[&str]) -> Option<Activity<'a>> {
        let with = |key: &str, wanted: &str| self.activities.iter().find(|it| it[key] == wanted);
        let data = id
            .and_then(|id| with("_id", id))
            .or(kinds.iter().find_map(|kind| with("type", kind)))?;
        Some(Activity {
            actor: self.actor,
            item: self.system,
            data,
        })
    }

    pub fn description(&self) -> String {
        let html = rules_of(self.system["description"]["value"].as_str().unwrap_or(""));
        let mut words = String::new();
        let mut rest = html;
        for _ in 0..MAX_ENRICHERS {
            let Some(at) = rest
                .find(['[', '@', '&'])
                .filter(|_| words.len() <= MAX_BLOCK_BYTES)
            else {
                break;
            };
            let (said, after) = self
                .enricher(&rest[at..])
                .unwrap_or_else(|| (rest[at..=at].to_owned(), &rest[at + 1..]));
            words.extend([&rest[..at], &said]);
            rest = after;
        }
        words += rest;
        let lines = ["</p>", "<br", "</li>"]
            .iter()
            .fold(words.replace('\n', " "), |words, tag| {
                words.replace(tag, &format!("\n{tag}"))
            });
        prose(&lines)
            .replace("..", ".")
            .replace(" .", ".")
            .replace("damage damage", "damage")
    }

    /// The words of the enricher that opens the text, and the text after it.
    fn enricher<'t>(&self, text: &'t str) -> Option<(String, &'t str)> {
        /// Longer than any enricher, and short enough to keep the search linear.
        const REACH: usize = 300;
        let until = |text: &'t str, end: &str| {
            let at = text[..text.floor_char_boundary(REACH)].find(end)?;
            Some((&text[..at], &text[at + end.len()..]))
        };
        let labelled =
            |rest: &'t str| match rest.strip_prefix('{').and_then(|label| until(label, "}")) {
                Some((label, rest)) => (Some(label), rest),
                None => (None, rest),
            };
        if let Some(inside) = text.strip_prefix("[[") {
            let (command, rest) = until(inside, "]]")?;
            let (label, rest) = labelled(rest);
            let said = self.command(command, label).or(label.map(str::to_owned));
            return Some((said.unwrap_or_else(|| command.to_owned()), rest));
        }
        let link = text
            .strip_prefix("&amp;")
            .or(text.strip_prefix(['@', '&']))?;
        let (kind, link) = until(link, "[")?;
        let (target, rest) = until(link, "]")
            .filter(|_| !kind.is_empty() && kind.chars().all(char::is_alphabetic))?;
        let (label, rest) = labelled(rest);
        Some((
            label.map_or_else(|| self.name_of(target.before(" ")), str::to_owned),
            rest,
        ))
    }

    /// The item or spell that an id names, or the words in an id such as `OpportunityAttacks`.
    fn name_of(&self, id: &str) -> String {
        let (id, activity) = id.split_once(".Activity.").unwrap_or((id, ""));
        let item = |id: &str| {
            let key = id.rsplit('.').next().unwrap_or(id);
            let is_it =
                |item: &&&Value| item["_id"] == key || item["_stats"]["compendiumSource"] == id;
            self.actor.items.iter().find(is_it)
        };
        let spell = item(id)
            .and_then(|item| system(item)["activities"][activity]["spell"]["uuid"].as_str());
        let id = spell.unwrap_or(id);
        if let Some(item) = item(id) {
            return text(&item["name"]).before(" (").to_owned();
        }
        let key = id
            .rsplit(['.', '='])
            .next()
            .unwrap_or(id)
            .trim_end_matches('0');
        if let Some(spell) = key.strip_prefix("phbspl").and_then(spell_in_id) {
            return title(spell);
        }
        let spaced = key
            .chars()
            .flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c]));
        spaced.collect::<String>().trim().to_owned()
    }

    fn command(&self, command: &str, label: Option<&str>) -> Option<String> {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let options: Vec<_> = rest.split_whitespace().collect();
        let option = |key: &str| {
            options
                .iter()
                .find_map(|option| option.strip_prefix(key)?.strip_prefix('='))
        };
        let is_extended = options.contains(&"extended") || option("format") == Some("extended");
        let activity = |kinds: &[&str]| self.activity(option("activity"), kinds);
        let bare = Activity {
            actor: self.actor,
            item: self.system,
            data: &Value::Null,
        };
        // A roll may be written out in the command: `[[/damage 2d6 + @mod fire]]`.
        let is_term =
            |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || "+-@".contains(c));
        let terms: Vec<_> = options
            .iter()
            .map(|word| word.trim_start_matches("formula="))
            .filter(is_term)
            .collect();
        match verb {
            "lookup" => {
                let words = self.lookup(
                    options.first()?.strip_prefix('@')?,
                    activity(&["save", "attack"]).unwrap_or(bare),
                )?;
                Some(match () {
                    () if options.contains(&"lowercase") => words.to_lowercase(),
                    () if options.contains(&"capitalize") => title(&words),
                    () => words,
                })
            }
            "/attack" if !terms.is_empty() => {
                Some(format!("{:+}", self.actor.figure(&terms.concat().into())?))
            }
            "/attack" if is_extended => activity(&["attack"])?.attack_words(),
            "/attack" => Some(format!("{:+}", activity(&["attack"])?.attack_bonus()?)),
            "/damage" => {
                let words = if terms.is_empty() {
                    let kinds = if is_extended {
                        ["attack", "save", "damage"]
                    } else {
                        ["save", "damage", "attack"]
                    };
                    kinds
                        .iter()
                        .find_map(|kind| activity(&[kind])?.damage_words())?
                } else {
                    let kind = options
                        .iter()
                        .find_map(|word| damage_type(word.trim_start_matches("type=")));
                    format!(
                        "{} {}",
                        activity(&["attack"])
                            .unwrap_or(bare)
                            .amount(&terms.concat()),
                        kind.map_or("", |kind| kind.name())
                    )
                };
                Some(if is_extended {
                    format!("Hit: {words} damage")
                } else {
                    words
                })
            }
            "/heal" | "/healing" => {
                let heal = activity(&["heal"]).unwrap_or(bare);
                let formula = Some(terms.concat())
                    .filter(|terms| !terms.is_empty())
                    .or(formula(&heal.data["healing"]))?;
                let is_temporary = options.iter().any(|word| word.contains("temp"))
                    || heal.data["healing"]["types"][0] == "temphp";
                Some(format!(
                    "{} {}hit points",
                    heal.amount(&formula),
                    if is_temporary { "temporary " } else { "" }
                ))
            }
            "/save" | "/check" | "/skill" => {
                let roll = if verb == "/save" { "save" } else { "check" };
                let own = activity(&[roll]).unwrap_or(bare);
                let named = options
                    .iter()
                    .find_map(|word| ability(word.trim_start_matches("ability=")));
                let named = named
                    .map(|ability| title(ability.name()))
                    .or(own.ability_name(roll));
                let dc = option("dc")
                    .or(terms.first().copied())
                    .and_then(|dc| self.actor.figure(&dc.into()))
                    .or(own.dc(roll));
                let noun = if roll == "save" {
                    "saving throw"
                } else {
                    "check"
                };
                Some(format!(
                    "{}{} {noun}",
                    dc.map_or(String::new(), |dc| format!("DC {dc} ")),
                    named.as_deref().unwrap_or("ability")
                ))
            }
            _ if label.is_some() => None,
            "/item" if rest.contains('.') => Some(self.name_of(rest.before(" "))),
            "/item" => Some(rest.before(" activity=").trim_matches('"').to_owned()),
            "/r" | "/roll" | "/gmr" | "/br" => Some(
                self.actor
                    .roll(rest.before("#"), bare.modifier())?
                    .to_string(),
            ),
            _ => Some(self.actor.roll(command, bare.modifier())?.to_string()),
        }
    }

    fn lookup(&self, path: &str, activity: Activity) -> Option<String> {
        let keys: Vec<_> = path.split('.').collect();
        let at = |root: &'_ Value, keys: &[&str]| {
            Some(formula_text(
                keys.iter().fold(root, |value, key| &value[key]),
            ))
            .filter(|it| !it.is_empty())
        };
        let found = match keys[..] {
            ["name"] => return Some(self.actor.name.clone()),
            [roll @ ("save" | "check"), "dc", _] => return Some(activity.dc(roll)?.to_string()),
            ["healing", "formula"] => {
                return Some(activity.amount(&formula(&activity.data["healing"])?));
            }
            ["roll", "formula"] => {
                return Some(
                    self.actor
                        .roll(&at(activity.data, &keys)?, activity.modifier())?
                        .to_string(),
                );
            }
            ["target", "affects", "labels", _] => {
                return Some(activity.targets().before(" in a").to_owned());
            }
            ["item", ref keys @ ..] => at(self.system, keys),
            _ => at(activity.data, &keys).or_else(|| at(self.system, &keys)),
        };
        let found = found
            .or_else(|| Some(self.actor.reference(path)?.to_string()))
            .unwrap_or_default();
        Some(match found.as_str() {
            "ft" => "feet".to_owned(),
            "radius" => "Emanation".to_owned(),
            "creatureOrObject" => "creature or object".to_owned(),
            _ => found.replace("&Reference[", "").replace(" apply=false", ""),
        })
    }
}

/// Older items keep their rules in a secret section, with a line for the chat outside it. Newer
/// ones use it for notes about Foundry itself.
fn rules_of(html: &str) -> &str {
    let Some((open, rest)) = html.split_once("<section") else {
        return html;
    };
    let (tag, inside) = rest
        .before("</section>")
        .split_once('>')
        .unwrap_or_default();
    match () {
        () if !tag.contains("secret") => html,
        () if inside.contains("Foundry Note") => open,
        () if open.contains(char::is_alphabetic) => html,
        () => inside,
    }
}
