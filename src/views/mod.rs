//! The views. Each turns a link into a form and a report, with no browser code.

pub mod levels;
mod old_school;

use crate::jobs::View;

/// Declares each folder, lists it in the navigation and builds it into its home.
macro_rules! register {
    ($($id:ident in $home:ident, $name:literal, $asks:literal;)*) => {
        $(pub mod $id;)*

        /// What the page knows of every view, in the order of the navigation.
        pub const LISTINGS: &[Listing] =
            &[$(Listing { id: stringify!($id), name: $name, asks: $asks, home: Home::$home }),*];

        /// The code of every view, in the same order.
        pub const VIEWS: [&View; LISTINGS.len()] = [$(&$id::VIEW),*];
    };
}

register! {
    odds in Page, "Odds", "How likely is a party to lose a D&D fight?";
    tiers in Page, "Tiers", "How does a fight’s risk change with level?";
    fight in Fifth, "Fight", "Will this 5e party survive these monsters?";
    ehd in OldSchool, "Monster", "How many hit dice is an old-school monster worth?";
    bestiary in OldSchool, "Bestiary", "What is each monster in an old-school list worth?";
    loot in Loot, "Loot", "How long will players wait for a drop?";
}

/// A view, before its code is loaded.
pub struct Listing {
    pub id: &'static str,
    pub name: &'static str,
    /// The question that the view answers.
    pub asks: &'static str,
    pub home: Home,
}

/// The binary that holds a view's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// The first download. Only for small, closed-form views.
    Page,
    Fifth,
    OldSchool,
    Loot,
}

impl Home {
    /// The name of a module that loads on demand, which is also its shelf in storage.
    pub fn module(self) -> Option<&'static str> {
        match self {
            Self::Page => None,
            Self::Fifth => Some("fifth"),
            Self::OldSchool => Some("old_school"),
            Self::Loot => Some("loot"),
        }
    }

    /// The name of the larger module that has the same views and also reads prose.
    pub fn reader(self) -> Option<&'static str> {
        (self == Self::Fifth).then_some("fifth_reader")
    }

    /// Call it in a `const` block, which keeps every other view's code out of the binary.
    pub const fn views(self) -> [Option<&'static View>; VIEWS.len()] {
        let mut views = [None; VIEWS.len()];
        let mut index = 0;
        while index < VIEWS.len() {
            if LISTINGS[index].home as u8 == self as u8 {
                views[index] = Some(VIEWS[index]);
            }
            index += 1;
        }
        views
    }
}

pub fn listing(id: &str) -> Option<&'static Listing> {
    LISTINGS.iter().find(|listing| listing.id == id)
}

pub fn view(id: &str) -> Option<&'static View> {
    VIEWS.into_iter().find(|view| view.id == id)
}
