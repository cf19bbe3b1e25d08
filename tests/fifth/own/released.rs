//! Links, stored entries and backups that a release wrote. Every later one must open them whole,
//! so the files are never written again.

use std::collections::BTreeMap;

use super::tab::Tab;

struct Release {
    links: &'static str,
    stored: &'static str,
    backup: &'static str,
}

const RELEASES: [Release; 2] = [
    Release {
        links: include_str!("version-1/links.txt"),
        stored: include_str!("version-1/stored.json"),
        backup: include_str!("version-1/backup.json"),
    },
    Release {
        links: include_str!("version-2/links.txt"),
        stored: include_str!("version-2/stored.json"),
        backup: include_str!("version-2/backup.json"),
    },
];

/// What each card's empty box shows, or what is typed in it.
fn boxes(tab: &Tab, label: &str) -> Vec<String> {
    let shown = |field: oddsmith::form::Field| match field.text.is_empty() {
        true => field.placeholder.unwrap(),
        false => field.text,
    };
    tab.fields(label).into_iter().map(shown).collect()
}

#[track_caller]
fn has_tuesday(tab: &Tab) {
    assert_eq!(boxes(tab, "Name")[..3], ["Bo, Jr", "Ysolde", "Pip"]);
    assert_eq!(boxes(tab, "HP")[..3], ["31", "67", "20"]);
    assert_eq!(boxes(tab, "To hit")[2], "+5");
    assert!(tab.texts()[1].contains("1st level (4 slots): magic missile."));
    assert_eq!(tab.link.get("party").unwrap(), "Tuesday");
    assert!(tab.report().question.starts_with("3 characters of level 3"));
}

#[track_caller]
fn has_emissary(tab: &Tab) {
    let last = |label| boxes(tab, label).pop().unwrap();
    assert_eq!(
        ["Name", "HP", "AC", "Attacks", "To hit", "Damage", "CR"].map(last),
        ["Émissaire du Marais", "136", "16", "2", "+8", "4d6+5", "7"]
    );
    let text = tab.texts().pop().unwrap();
    assert!(text.contains("remembers every slight") && text.contains("28 (8d6) poison"));
    assert!(tab.result("any_down") > 0.0);
}

#[test]
fn links_open_whole() {
    for release in RELEASES {
        let tabs: Vec<_> = release.links.lines().map(Tab::at).collect();
        has_emissary(&tabs[0]);

        has_tuesday(&tabs[1]);
        let names = ["Bog Queen", "Goblin", "Cinder Newt"];
        assert_eq!(boxes(&tabs[1], "Name")[3..], names);
        assert_eq!(boxes(&tabs[1], "HP")[3..], ["70", "7", "9"]);
        assert_eq!(tabs[1].result("xp"), 2.0 * 2300.0 + 4.0 * 50.0);
        assert!(tabs[1].result("wipe_2") > 0.5);

        assert_eq!(tabs[2].texts(), ["Husk\nAC 11\nHP lots"]);
        assert!(tabs[2].fields("Stat block")[0].problem.is_some());
    }
}

#[track_caller]
fn has_every_entry(store: &BTreeMap<String, String>) {
    let fresh = || Tab {
        store: store.clone(),
        ..Tab::new("foe=1,rat")
    };
    let mut tab = fresh();
    tab.pick("Load a party", "Tuesday");
    has_tuesday(&tab);
    tab.pick("Load a party", "My party");
    assert_eq!(boxes(&tab, "HP")[..2], ["23", "22"]);
    tab.pick("Add one of your own", "Émissaire du Marais");
    has_emissary(&tab);

    assert_eq!(tab.picks("Add one of your own").len(), 4);
    for (name, words) in [
        ("Bog Queen", "Hit Points 95 (10d10 + 40)"),
        ("Cinder Newt", "1d6+2 fire damage"),
        ("Husk", "Hit Points 0"),
    ] {
        let mut tab = fresh();
        tab.pick("Add one of your own", name);
        assert!(tab.texts().pop().unwrap().contains(words), "{name}");
        assert_eq!(tab.form().messages().is_empty(), name != "Husk");
    }
}

fn restored(backup: &str) -> BTreeMap<String, String> {
    let mut tab = Tab::new("");
    tab.run("open-file", backup).unwrap();
    tab.store
}

#[test]
fn stored_entries_open_whole_and_so_does_their_export() {
    for release in RELEASES {
        let mut tab = Tab::new("");
        tab.store = serde_json::from_str(release.stored).unwrap();
        has_every_entry(&tab.store);
        let export = tab.run("export", "").unwrap().download.unwrap();
        has_every_entry(&restored(&export.text));
    }
}

#[test]
fn backups_open_whole() {
    for release in RELEASES {
        has_every_entry(&restored(release.backup));
    }
}

#[test]
fn restoring_a_backup_over_its_own_entries_adds_nothing() {
    for release in RELEASES {
        let mut tab = Tab::new("");
        tab.store = serde_json::from_str(release.stored).unwrap();
        tab.run("open-file", release.backup).unwrap();
        assert_eq!(tab.store.len(), 4);
        has_every_entry(&tab.store);
    }
}
