//! A monster together with the list that its summons are answered from.

use std::rc::Rc;

use crate::compute::ehd::monster::{DEFAULT_HIT_DIE, Monster};
use crate::compute::ehd::special::{Special, is_without_effect, written};
use crate::compute::ehd::{Rules, Setting, Trial};
use crate::import::old_school::{Bestiary, Bundled, CellError, article};
use crate::report::Block;

#[derive(Debug, Clone)]
pub enum Home {
    Bundled(Bundled),
    Imported(Rc<Bestiary>),
    /// A typed monster has only the article's monsters to call on.
    Nowhere,
}

impl Home {
    pub fn list(&self) -> Option<&Bestiary> {
        match self {
            Self::Bundled(bundled) => Some(bundled.list()),
            Self::Imported(list) => Some(list),
            Self::Nowhere => None,
        }
    }

    /// The setting for one of its monsters. Only a summoner needs the list, which may be long.
    pub fn setting(&self, monster: &Monster, rules: Rules) -> Setting<'_> {
        let own = self
            .list()
            .filter(|_| monster.specials.summons_any())
            .into_iter();
        Setting {
            rules,
            list: own.clone().flat_map(Bestiary::monsters).collect(),
            reserve: own
                .flat_map(Bestiary::reserves)
                .chain(article().monsters())
                .collect(),
        }
    }

    /// Whether an ability without a rule is one that a bundled list has, and so is not misspelt.
    fn vouches_for(&self, ability: &str) -> bool {
        let has_it =
            |monster: &Monster| monster.specials.ignored.iter().any(|each| each == ability);
        matches!(self, Self::Bundled(bundled) if bundled.list().monsters().any(has_it))
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::Bundled(Bundled::Article) => "Article",
            Self::Bundled(Bundled::Essentials) => "OSE",
            Self::Imported(_) | Self::Nowhere => "Yours",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Subject {
    pub monster: Monster,
    pub home: Home,
    /// A typed value that may have been meant another way.
    pub doubt: Option<CellError>,
}

impl Subject {
    pub fn new(monster: Monster, home: Home) -> Self {
        Self {
            monster,
            home,
            doubt: None,
        }
    }

    pub fn setting(&self, rules: Rules) -> Setting<'_> {
        self.home.setting(&self.monster, rules)
    }

    pub fn trial(&self, rules: Rules) -> Trial {
        Trial::new(&self.monster, &self.setting(rules))
    }

    /// Its name, told apart from the article's monster of the same name.
    pub fn label(&self) -> String {
        match self.home {
            Home::Bundled(Bundled::Essentials) => format!("{} (OSE)", self.monster.name),
            _ => self.monster.name.clone(),
        }
    }

    /// A sentence for each part of it that the fights leave out: a caveat if the reader can mend it.
    pub fn notes(&self, rules: Rules) -> Vec<Block> {
        let Monster { name, specials, .. } = &self.monster;
        let omissions = self.setting(rules).omissions(&self.monster);
        let omitted = omissions
            .iter()
            .map(|omission| Block::Caveat(format!("{name}: {omission}")));
        let ignored = |names: Vec<&str>, reason: &str| {
            (!names.is_empty())
                .then(|| format!("Ignored for {name} ({reason}): {}.", names.join(", ")))
        };
        let (idle, unmatched): (Vec<_>, Vec<_>) = (specials.ignored.iter().map(String::as_str))
            .partition(|entry| is_without_effect(entry));
        let (bundled, strange) = unmatched
            .into_iter()
            .partition(|entry| self.home.vouches_for(entry));
        let bundled = ignored(bundled, "not modelled").map(Block::Text);
        let strange =
            ignored(strange, "no ability has this name; check its spelling").map(Block::Caveat);
        let idle = ignored(idle, "no effect on a fight").map(Block::Text);
        let doubted =
            (self.doubt.iter()).map(|doubt| Block::Caveat(format!("{name}: {}.", doubt.message)));
        doubted
            .chain(omitted)
            .chain(strange)
            .chain(bundled)
            .chain(idle)
            .collect()
    }
}

/// The monsters of `list` that must travel with `monster`, for its summons to be answered.
pub fn retinue<'a>(monster: &Monster, list: &'a Bestiary) -> Vec<&'a Monster> {
    if monster.specials.has(Special::Shrieking) {
        return list.monsters().collect();
    }
    let called = monster
        .specials
        .modelled
        .iter()
        .filter_map(|(special, _)| special.summons());
    called.filter_map(|name| list.named(name)).collect()
}

/// "AC 5, HD 4+1, 1 × 1d6+2".
pub fn summary(monster: &Monster) -> String {
    format!(
        "AC {}, HD {}, {}",
        monster.armour_class, monster.hit_dice, monster.routine
    )
}

/// With whatever else changes its rating: "AC 6, HD 2, 1 × 1d4, Poison".
pub fn full_summary(monster: &Monster) -> String {
    let abilities =
        (monster.specials.modelled.iter()).map(|&(special, number)| written(special, number));
    let details = [
        (monster.hit_die != DEFAULT_HIT_DIE).then(|| format!("d{} hit dice", monster.hit_die)),
        monster
            .attack_bonus
            .map(|bonus| format!("attack bonus {bonus}")),
    ];
    let parts = [summary(monster)]
        .into_iter()
        .chain(details.into_iter().flatten());
    parts.chain(abilities).collect::<Vec<_>>().join(", ")
}
