//! Importing, saving and rating in the fight view.

mod honest;
mod released;
#[path = "../fight/view/tab.rs"]
mod tab;
mod typed;

use oddsmith::form::Item;
use oddsmith::jobs::answer;
use oddsmith::link::Link;
use oddsmith::views::fight::VIEW;

use crate::formats::{FORMATS, file};
use tab::Tab;

const PIP: &str =
    "Pip\nAC 14\nHP 20\nLevel 3\nActions\nSling. Ranged Attack Roll: +5. Hit: 1d4+3 damage.";

#[test]
fn a_pasted_monster_gives_the_same_odds_from_every_format() {
    let wipe = |format| {
        let mut tab = Tab::new("pc=4,level:5&foe=1,rat");
        // Two of the formats always mean three legendary actions.
        let said = [
            ("take 2", "take 3"),
            ("Uses: 2", "Uses: 3"),
            ("Actions\": 2", "Actions\": 3"),
        ];
        let source = said.iter().fold(file(format), |source, (two, three)| {
            source.replace(two, three)
        });
        tab.run("paste", &source).unwrap();
        tab.wipe()
    };
    let wipes = FORMATS.map(wipe);
    assert!(
        wipes[0] > 0.0 && wipes.iter().all(|&wipe| wipe == wipes[0]),
        "{wipes:?}"
    );
}

#[test]
fn a_faulty_block_is_kept_for_correction_and_garbage_is_refused() {
    let mut tab = Tab::new("");
    assert!(
        tab.run("paste", "lorem ipsum")
            .unwrap_err()
            .contains("no stat block was found")
    );
    tab.run("paste", "Imp\nAC 13\nHP lots\nHP 0").unwrap();
    let form = tab.form();
    let field = form.fields().find(|field| field.problem.is_some()).unwrap();
    assert!(field.text.contains("lots") && field.problem.as_ref().unwrap().contains("Hit Points"));
}

#[test]
fn pasting_a_new_version_replaces_the_old() {
    let mut tab = Tab::new("foe=1,rat");
    for hit_points in [5, 50] {
        tab.run("paste", &format!("Imp\nAC 13\nHP {hit_points}"))
            .unwrap();
    }
    assert_eq!(tab.link.entries("foe").len(), 2);
    assert!(
        tab.form()
            .fields()
            .any(|field| field.text.contains("Hit Points 50"))
    );
}

#[test]
fn a_party_survives_saving_export_and_import() {
    let mut tab = Tab::new("pc=1,fighter,level:3,name:Bo%2C%20Jr&foe=3,ogre");
    tab.run("paste", PIP).unwrap();
    tab.run("save-party", "").unwrap();
    let mut other = tab.clone();
    other.run("paste", &file("2014.txt")).unwrap();
    other.press("Save Bog Queen");
    tab.store = other.store;
    let backup = tab.run("export", "").unwrap().download.unwrap().text;

    let mut fresh = Tab::new("foe=3,ogre");
    fresh.run("open-file", &backup).unwrap();
    assert_eq!(fresh.store, tab.store);
    fresh
        .run("load-party", &fresh.picks("Load a party")[0].value)
        .unwrap();
    assert_eq!(
        (fresh.link.entries("pc"), fresh.wipe()),
        (tab.link.entries("pc"), tab.wipe())
    );
    let newer = backup.replace("\"version\":2", "\"version\":3");
    assert!(
        fresh
            .run("open-file", &newer)
            .unwrap_err()
            .contains("version 3")
    );
}

#[test]
fn version_1_of_the_backup_still_reads() {
    let mut tab = Tab::new("");
    let backup = r#"{"format": "oddsmith-fifth", "version": 1, "parties": [{"name": "A", "lines": ["2,level:4"]}],
        "monsters": [{"name": "B", "blocks": ["Rat\nAC 10\nHP 1"]}]}"#;
    tab.run("open-file", backup).unwrap();
    assert_eq!(tab.picks("Load a party")[0].label, "A");
    assert_eq!(tab.picks("Add one of your own")[0].label, "Rat");
}

#[test]
fn saving_never_replaces_anything() {
    let (mut first, mut second) = (Tab::new("pc=4,level:3"), Tab::new("pc=5,level:3"));
    for tab in [&mut first, &mut second] {
        tab.run("save-party", "").unwrap();
    }
    assert_ne!(first.store.keys().next(), second.store.keys().next());
    second.store = first.store;
    for _ in 0..2 {
        second.run("save-party", "").unwrap();
    }
    let names: Vec<_> = second
        .picks("Load a party")
        .into_iter()
        .map(|pick| pick.label)
        .collect();
    assert_eq!(names, ["Ours (2)", "Ours"]);
}

#[test]
fn a_party_is_updated_in_place_and_lists_who_is_in_it() {
    let mut tab = Tab::new("pc=1,fighter,level:3,name:Bo&pc=2,rogue,level:3");
    tab.press("Save this party");
    tab.enter("Everyone’s level", 0, "4");
    for _ in 0..2 {
        tab.press("Update “Ours”");
    }
    let picks = tab.picks("Load a party");
    assert_eq!(
        (picks.len(), &*picks[0].label, &*picks[0].detail),
        (1, "Ours", "Bo 4, 2 × Rogue 4")
    );
    assert!(tab.pick("Load a party", "Ours").notice.is_some());
}

#[test]
fn a_damaged_entry_is_named_and_harms_nothing() {
    let mut tab = Tab::new("");
    tab.run("save-party", "").unwrap();
    tab.store
        .insert("Old#1".into(), "{\"version\": 1, \"na".into());
    let form = tab.form();
    assert!(form.messages().is_empty());
    assert!(
        form.items
            .iter()
            .any(|item| matches!(item, Item::Note(note) if note.contains("“Old” is damaged")))
    );
    let export = tab.run("export", "").unwrap();
    assert!(export.download.unwrap().text.contains("Ours") && export.problems[0].contains("Old"));
    assert_eq!(
        tab.run("rescue", "Old#1").unwrap().download.unwrap().text,
        tab.store["Old#1"]
    );
}

#[test]
fn a_file_of_many_is_saved_to_pick_from() {
    let mut tab = Tab::new("foe=1,rat");
    let effects = tab
        .run(
            "open-file",
            &format!("{}\nGhost\nAC 11\nHP 0\n\n{PIP}", file("2014.txt")),
        )
        .unwrap();
    assert!(effects.problems[0].starts_with("Ghost needs correcting"));
    let picks = tab.picks("Add one of your own");
    assert_eq!(
        picks.iter().map(|pick| &*pick.label).collect::<Vec<_>>(),
        ["Bog Queen", "Ghost", "Pip"]
    );
    tab.run("add-saved", &picks[0].value).unwrap();
    assert!(tab.report().question.contains("Bog Queen"));
}

#[test]
fn worth_follows_the_fights_and_not_the_printed_rating() {
    let report = Tab::new("foe=1,ogre,cr:9&worth=1").report();
    let result = |name: &str| report.result(name).unwrap().value;
    assert_eq!(result("printed_cr"), 9.0);
    assert!(
        (1.0..=2.0).contains(&result("worth_cr")),
        "{}",
        report.answer
    );
    // The search and the fight itself agree on where the odds turn.
    let even = result("worth_1");
    let wipe = |count: f64| Tab::new(&format!("pc={count},level:1&foe=1,ogre")).wipe();
    assert!(
        wipe(even.floor()) > 0.5 && wipe(even.ceil()) < 0.5,
        "{even}"
    );
    assert!(
        answer(&VIEW, &Link::parse("#fight?worth=9"))
            .unwrap_err()
            .contains("not the number of a foe line")
    );
}
