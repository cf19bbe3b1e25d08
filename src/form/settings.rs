//! The inputs that are off their defaults, in words, for where their fields are out of sight.

use super::number::excerpt;
use super::{Control, Field, Form, Group, GroupStyle, Item};

impl Field {
    /// "Armour: Plate". A long text is no setting, and has none.
    pub fn setting(&self) -> Option<String> {
        let value = match &self.control {
            Control::Lines => return None,
            Control::Switch if self.text == "1" => "on",
            Control::Switch => "off",
            Control::Select(picks) | Control::Search(picks) => {
                let chosen = picks.iter().find(|pick| pick.value == self.text);
                chosen.map_or(&self.text, |pick| &pick.label)
            }
            _ => &self.text,
        };
        self.is_set
            .then(|| format!("{}: {}", self.label, excerpt(value)))
    }
}

impl Group {
    pub fn settings(&self) -> Vec<String> {
        let fields = self.items.iter().flat_map(Item::fields);
        fields.filter_map(Field::setting).collect()
    }
}

impl Form {
    /// A sentence on whatever is set inside a fold, for a picture or an embed to carry.
    pub fn folded_settings(&self) -> Option<String> {
        let settings = folded(&self.items);
        (!settings.is_empty()).then(|| settings.join("; ") + ".")
    }
}

fn folded(items: &[Item]) -> Vec<String> {
    let mut settings = Vec::new();
    for item in items {
        let Item::Group(group) = item else { continue };
        match (&group.style, folded(&group.items)) {
            (GroupStyle::Folded, _) => settings.extend(group.settings()),
            (GroupStyle::Card(_), own) if !own.is_empty() => {
                settings.push(format!("{} ({})", group.title, own.join(", ")));
            }
            (_, own) => settings.extend(own),
        }
    }
    settings
}
