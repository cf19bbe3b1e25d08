//! What a link asks of the bestiary.

use crate::compute::ehd::Rules;
use crate::compute::ehd::monster::Monster;
use crate::compute::ehd::special::Special;
use crate::form::Encoding;
use crate::import::old_school::{Bestiary, Entry, write_list};
use crate::link::{Link, data};
use crate::views::old_school::party::Party;
use crate::views::old_school::shelf::{DATA, Original};
use crate::views::old_school::subject::{Home, retinue};
use crate::views::old_school::{rules, stat_fields};

/// A shrieker's link carries its whole list, so a list full of them could fill the memory.
const MOST_CARRIED: usize = 50_000;

#[derive(Debug, Clone, Copy)]
pub struct Planning {
    pub party: Party,
    /// All twelve if absent.
    pub level: Option<u32>,
}

pub struct Census {
    pub homes: Vec<Home>,
    /// Of an imported list.
    pub title: Option<String>,
    pub encoding: Option<Encoding>,
    pub rules: Rules,
    pub seed: u64,
    pub planning: Option<Planning>,
    /// An embed shows the chart alone.
    pub has_table: bool,
    pub link: Link,
}

impl Census {
    pub fn entries(&self) -> impl Iterator<Item = (&Home, &Entry)> {
        (self.homes.iter()).flat_map(|home| std::iter::repeat(home).zip(entries_of(home)))
    }

    pub fn entry(&self, mut row: usize) -> (&Home, &Entry) {
        for home in &self.homes {
            match entries_of(home).get(row) {
                Some(entry) => return (home, entry),
                None => row -= entries_of(home).len(),
            }
        }
        unreachable!("batches name rows of the same list")
    }

    pub fn imported(&self) -> Option<&Bestiary> {
        match &self.homes[..] {
            [Home::Imported(list)] => Some(list),
            _ => None,
        }
    }

    /// The file that an imported list came from.
    pub fn original(&self) -> Option<Original<'_>> {
        Some(Original {
            title: self.title.as_deref()?,
            text: self.imported()?.text(),
            encoding: self.encoding.clone(),
        })
    }

    /// A link to one monster, under the same rules.
    pub fn own_page(&self, home: &Home, monster: &Monster) -> Link {
        let start = rules::carried(&self.link, "ehd");
        if let Home::Bundled(bundled) = home {
            return start.with("monster", bundled.id(monster));
        }
        let link = stat_fields::typed_into(start, monster);
        let retinue = home
            .list()
            .map(|list| retinue(monster, list))
            .unwrap_or_default();
        let shriekers = retinue
            .iter()
            .filter(|each| each.specials.has(Special::Shrieking));
        if retinue.is_empty() || shriekers.count() * retinue.len() > MOST_CARRIED {
            return link;
        }
        link.with(DATA.key, data::pack(&write_list(retinue)))
    }
}

fn entries_of(home: &Home) -> &[Entry] {
    home.list().map_or(&[], |list| &list.entries)
}
