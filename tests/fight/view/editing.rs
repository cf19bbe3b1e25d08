//! What was entered has its effect or gets a message, and stays with the thing that it was for.

use super::tab::{Tab, assert_says};

const DAY: &str = "pc=4,level:5&foe=6,orc&foe=3,ogre,fight:2&foe=2,troll,fight:3";

#[test]
fn rests_and_questions_follow_their_fights_when_one_is_removed() {
    for (rests, removed, left) in [
        ("2", "Fight 2: Ogre", "1"),
        ("1,2", "Fight 2: Ogre", "1"),
        ("2", "Fight 1: Orc", "1"),
        ("1", "Fight 1: Orc", "none"),
        ("2", "Fight 3: Troll", "none"),
        ("1", "Fight 3: Troll", "1"),
    ] {
        let mut tab = Tab::new(&format!("{DAY}&rests={rests}"));
        tab.remove(removed);
        assert_eq!(tab.link.get("rests").unwrap(), left, "{rests}, {removed}");
        assert!(tab.report().result("wipe_2").is_some());
    }
    let mut tab = Tab::new(&format!("{DAY}&solve=3"));
    let notice = tab.remove("Fight 2: Ogre").notice.unwrap();
    assert_says(&notice, "Ogre");
    assert_eq!(tab.lines("foe"), ["6,orc", "2,troll,fight:2"]);
    assert_eq!(tab.link.get("solve").unwrap(), "2");
}

#[test]
fn a_rest_stays_between_its_neighbours_when_its_fight_is_empty() {
    let left = |rests: &str| {
        Tab::new(&format!("foe=3,orc&foe=1,ogre,fight:3&rests={rests}")).result("hp_left_3")
    };
    assert_eq!(left("2"), left("1"));
    assert!(left("2") > left("none"));
}

#[test]
fn a_rest_after_no_fight_is_refused_at_its_field() {
    let tab = Tab::new(&format!("{DAY}&rests=7"));
    let field = tab.fields("Short rests after fights").remove(0);
    assert_says(&field.problem.unwrap(), "no fight 7");
}

#[test]
fn a_value_that_can_change_nothing_says_so() {
    for (query, idle, words) in [
        (DAY, "&rests=1,3", "after the last fight"),
        ("foe=1,ogre", "&rests=1", "after the last fight"),
        ("foe=1,ogre", "&area=3", "has an area"),
        ("foe=1,ogre", "&spend=never", "anything to spend"),
        ("foe=1,cr:2", "&foe_hp=rolled", "roll for CR 2 monster"),
        ("foe=1,ogre,hp:70", "&foe_hp=rolled", "roll for Ogre"),
        ("foe=1,ogre", ",cr:9", "only the XP"),
        ("pc=1,knight", ",level:9", "only the XP"),
        ("foe=1,shrieker", ",hit:9", "makes no attack rolls"),
    ] {
        assert!(!Tab::new(query).notes().contains(words), "{query}");
        assert_says(&Tab::new(&format!("{query}{idle}")).notes(), words);
    }
    let worth = Tab::new("foe=1,rat&worth=1&surprise=foes").report();
    assert!(worth.caveats().any(|text| text.contains("tactics")));
}

#[test]
fn a_bad_value_that_the_question_hides_does_not_block_its_answer() {
    let tab = Tab::new("foe=1,rat&worth=1&solve=9");
    assert_eq!(tab.result("printed_cr"), 0.0);
}

#[test]
fn everyones_level_names_whom_it_skips_and_what_it_keeps() {
    let mut tab = Tab::new("pc=1,fighter,level:3,hp:31&pc=1,rogue,level:3&pc=1,wizard,level:3");
    let edited = tab.texts()[2].replace("Wizard", "Ysolde");
    tab.enter("Stat block", 2, &edited);
    let notice = tab.enter("Everyone’s level", 0, "7").notice.unwrap();
    assert_says(&notice, "Ysolde");
    assert_says(&notice, "typed for Fighter stay");
    assert_eq!(tab.lines("pc")[0], "1,fighter,level:7,hp:31");
    assert_eq!(tab.fields("Everyone’s level")[0].text, "");
    assert_says(&format!("{:?}", tab.report()), "no chart of other levels");
}

#[test]
fn a_class_that_becomes_the_baseline_keeps_its_level() {
    let mut tab = Tab::new("pc=4,wizard");
    tab.enter("Class", 0, "");
    assert!(tab.report().question.contains("of level 1"));
}

#[test]
fn a_change_of_edition_follows_new_names_and_says_who_stays() {
    let mut tab = Tab::new("edition=2024&pc=1,knight&foe=1,ogre,hp:70&foe=4,kobolds&foe=1,drow");
    assert_says(&tab.notes(), "Drow");
    let notice = tab.press("Use the 2024 stat blocks").notice.unwrap();
    assert_says(&notice, "Drow");
    let foes = ["1,ogre-2024,hp:70", "4,kobold-warrior-2024", "1,drow"];
    assert_eq!(tab.lines("foe"), foes);
    assert_eq!(tab.lines("pc"), ["1,knight-2024"]);
    tab.enter("Edition", 0, "2014");
    tab.press("Use the 2014 stat blocks");
    assert_eq!(tab.lines("foe"), ["1,ogre,hp:70", "4,kobold", "1,drow"]);
}

#[test]
fn a_card_names_its_edition() {
    let notes = Tab::new("foe=1,ogre&foe=1,ogre-2024").notes();
    assert_says(&notes, "59 HP, 2014 rules");
    assert_says(&notes, "68 HP, 2024 rules");
}

#[test]
fn a_monster_is_saved_with_what_its_boxes_change() {
    let boss = "Boss\nAC 11\nHP 32\nMace. Melee Attack Roll: +4. Hit: 1d6+2 damage.";
    for (foe, name) in [("ogre", "Ogre"), ("cr:2", "CR 2 monster"), ("", "Boss")] {
        let mut tab = Tab::new(&format!("pc=4,level:2&foe=1,{foe}"));
        if foe.is_empty() {
            tab.enter("Based on", 0, "rat");
            tab.enter("Stat block", 0, boss);
        }
        tab.enter("HP", 1, "190");
        tab.enter("Attacks", 1, "2");
        tab.press(&format!("Save {name}"));

        let mut later = Tab::new("pc=4,level:2&foe=1,rat");
        later.store = tab.store.clone();
        later.pick("Add one of your own", name);
        later.remove("Rat");
        assert!(tab.wipe() > 0.0);
        assert_eq!(later.wipe(), tab.wipe(), "{name}");
    }
}

#[test]
fn a_link_to_a_question_opens_at_its_answer() {
    let asked = |query| Tab::new(query).report().asked;
    assert_eq!(
        (asked("solve=1"), asked("")),
        (Some("wipe-vs-count".into()), None)
    );
}
