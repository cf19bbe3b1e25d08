use oddsmith::import::old_school::{Bestiary, Layout, article};

use crate::support::shared;

#[test]
#[ignore = "needs ../shared"]
fn both_published_databases_load_whole_and_write_back_unchanged() {
    for (year, rows, layout) in [(2018, 147, Layout::Of2018), (2026, 229, Layout::Current)] {
        let text = shared(&format!("samples/oed-monsters-{year}.csv"));
        let list = Bestiary::read(&text).unwrap();
        assert_eq!((list.entries.len(), list.layout()), (rows, layout));
        assert_eq!(
            list.monsters()
                .flat_map(|monster| monster.specials.unknown())
                .next(),
            None
        );
        assert_eq!(
            list.with_ehds(list.entries.iter().map(|entry| entry.stored_ehd)),
            text
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_2018_database_translates_to_the_monsters_of_the_article() {
    let text = shared("samples/oed-monsters-2018.csv");
    let list = Bestiary::read(&text).unwrap();
    for name in ["Red Dragon", "Iron Golem", "Vampire"] {
        let (old, new) = (list.named(name).unwrap(), article().named(name).unwrap());
        assert_eq!((old.hit_dice, &old.routine), (new.hit_dice, &new.routine));
        assert!(
            new.specials
                .modelled
                .iter()
                .all(|each| old.specials.modelled.contains(each))
        );
    }
}
