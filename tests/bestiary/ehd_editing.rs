//! Nothing that was entered is lost on the way from one question or monster to another.

use oddsmith::form::Keypad;
use oddsmith::link::{Link, data};

use crate::{Page, open};

#[track_caller]
fn assert_at(page: &Page, query: &str) {
    let sorted = |link: &Link| {
        let mut keys: Vec<_> = link
            .keys()
            .map(|key| (key.to_owned(), link.entries(key)))
            .collect();
        keys.sort_by(|a, b| a.0.cmp(&b.0));
        keys
    };
    assert_eq!(
        sorted(&page.0.link),
        sorted(&Link::parse(&format!("?{query}")))
    );
}

const MIXED: &str =
    "pc=4,fighter,level:6&pc=2,wizard,level:3&foe=2,ose-troll,name:Big%2C old&fights=50";

#[test]
fn every_question_comes_back_as_it_was_left() {
    let questions = [
        ("Mixed encounter", MIXED),
        ("Monster against monster", "ally=2,wolf&foe=1,vampire"),
        ("One matchup", "level=7&fighters=2&monsters=9"),
        ("How many to use", "party=7&party_level=9&risk=10%25"),
    ];
    for (label, query) in questions {
        let mut page = Page::at(&format!("#ehd?{query}"));
        assert!(page.press("What makes it dangerous?").notice.is_some());
        for (other, _) in questions.iter().filter(|(other, _)| *other != label) {
            page.press(other);
            page.press("What makes it dangerous?");
        }
        page.0.link = page.0.link.with("armor", "plate");
        page.press(label);
        assert_at(&page, &format!("{query}&armor=plate"));
    }
}

#[test]
fn a_new_question_is_about_the_party_that_was_entered() {
    for (from, label, to) in [
        (MIXED, "One matchup", "level=5&fighters=6&monsters=2"),
        (MIXED, "How many to use", "party=6&party_level=5"),
        (
            "party=6&party_level=8",
            "One matchup",
            "level=8&fighters=6&monsters=2",
        ),
        (
            "level=2&fighters=7",
            "Mixed encounter",
            "pc=7,level:2&foe=1,this&foe=3,wolf",
        ),
        (
            "level=2&fighters=7",
            "Monster against monster",
            "ally=1,ose-troll&foe=1,this",
        ),
    ] {
        let mut page = Page::at(&format!("#ehd?{from}"));
        page.press(label);
        assert_at(&page, to);
    }
}

#[test]
fn picking_over_a_typed_monster_can_be_undone() {
    assert!(
        Page::at("#ehd?name=Hag&hd=6")
            .act("pick", "wolf")
            .unwrap()
            .notice
            .is_some()
    );
    assert!(
        Page::at("#ehd?monster=ogre")
            .act("pick", "wolf")
            .unwrap()
            .notice
            .is_none()
    );
}

#[test]
fn the_other_armour_class_leaves_the_monster_as_it_is() {
    for query in ["", "ac=15", "aac=5"] {
        let mut page = Page::at(&format!("#ehd?ceiling=4&{query}"));
        let before = page.report().assumptions;
        page.press(if query.starts_with("aac") {
            "Use descending AC"
        } else {
            "Use ascending AC"
        });
        assert_eq!(page.report().assumptions, before, "{query}");
    }
}

#[test]
fn no_field_moves_while_figures_are_typed() {
    let items = |query| {
        let mut items = Page::at(query).form().items;
        items.retain(|item| !item.fields().is_empty());
        items.len()
    };
    assert_eq!(items("#ehd?monster=ogre&ef=2"), items("#ehd?monster=ogre"));
}

#[test]
fn too_large_a_side_is_blamed_on_the_count_that_tips_it() {
    let page = Page::at("#ehd?foe=600,ogre&foe=600,wolf&foe=1,vampire");
    let [(label, message)] = &page.faults()[..] else {
        panic!()
    };
    assert_eq!(
        (label.as_str(), message.contains("1 to 1000")),
        ("How many", true)
    );
}

#[test]
fn counts_ask_a_phone_for_digits_and_dice_for_letters() {
    let form = Page::at("#ehd").form();
    let keypad = |label| {
        form.fields()
            .find(|field| field.label == label)
            .unwrap()
            .keypad
    };
    assert_eq!(
        ["Attacks", "Hit dice"].map(keypad),
        [Keypad::Digits, Keypad::Text]
    );
}

#[test]
fn a_link_opens_at_its_question() {
    for (query, figure) in [
        ("", None),
        ("party=5", Some("how-many")),
        ("foe=2,wolf", Some("encounter")),
    ] {
        assert_eq!(
            open(&format!("#ehd?ceiling=4&{query}")).asked.as_deref(),
            figure
        );
    }
}

#[test]
fn a_pin_sees_a_change_of_risk_or_of_a_compared_monster() {
    for (then, now, label) in [
        ("party_level=9", "party_level=9&risk=0.4", "Within the risk"),
        (
            "compare=wolf",
            "compare=wolf&armor=none",
            "Smooth EHD: Wolf",
        ),
    ] {
        let [mut now, then] = [now, then].map(|query| open(&format!("#ehd?{query}")));
        assert!(
            now.compare_with(&then)
                .iter()
                .any(|change| change.starts_with(label)),
            "{label}"
        );
    }
}

#[test]
fn versions_of_one_monster_are_named_for_what_differs() {
    let report = open("#ehd?monster=ogre&compare=this,hd:6&compare=this,ac:2&embed=efhd-by-level");
    let names = report
        .figures()
        .next()
        .unwrap()
        .plot
        .table()
        .columns
        .join(";");
    assert!(
        names.contains("Ogre (hd 6)") && names.contains("Ogre (ac 2)"),
        "{names}"
    );
}

#[test]
fn a_list_that_a_link_carries_is_in_sight_and_can_be_dropped() {
    let wolves = data::pack("Name,AC,HD,Atk,Dam\nWolf,2,6,1,2d6");
    let mut page = Page::at(&format!("#ehd?special=SummonVermin&data={wolves}"));
    page.press("Drop the list");
    assert_at(&page, "special=SummonVermin");
}
