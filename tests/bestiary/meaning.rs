//! A value that is accepted has its evident effect, or gets a message.

use oddsmith::compute::ehd::monster::{Kind, Monster};
use oddsmith::compute::ehd::special::{Special, Specials};
use oddsmith::import::old_school::{Bestiary, Column, Counting, write_list};
use oddsmith::import::text::decode;
use oddsmith::report::Block;

use crate::{LIST, Page, fixture, has_caveat, imported, open, value};

fn smooth(query: &str) -> f64 {
    value(&open(&format!("#ehd?{query}")), "ehd_smooth")
}

/// A list of one monster, with one cell as given.
fn with_cell(heading: &str, cell: &str) -> Bestiary {
    let plain = [
        ("Name", "Hag"),
        ("AC", "5"),
        ("HD", "4"),
        ("Atk", "1"),
        ("Dam", "1d6"),
    ];
    let others = plain.into_iter().filter(|(other, _)| *other != heading);
    let (headings, cells): (Vec<_>, Vec<_>) = others.chain([(heading, cell)]).unzip();
    Bestiary::read(&format!("{}\n{}", headings.join("\t"), cells.join("\t"))).unwrap()
}

#[track_caller]
fn monster(heading: &str, cell: &str) -> Monster {
    let list = with_cell(heading, cell);
    assert_eq!(
        (&list.problems, &list.remarks),
        (&vec![], &vec![]),
        "{cell}"
    );
    list.entries[0].monster.clone()
}

#[test]
fn an_ability_without_its_number_takes_the_usual_one() {
    let report = open("#ehd?ac=5&hd=4&dam=1d6&special=Energy drain");
    assert!((value(&report, "ehd") - 3.3).abs() < 0.1);
    let line = "EnergyDrain (1): Any hit takes 1 of the victim’s levels unless it saves.";
    assert!(report.blocks.contains(&Block::List(vec![line.into()])));
    let plain = smooth("hd=4");
    for name in [
        "Fear",
        "Whirlwind",
        "Regeneration",
        "BloodDrain",
        "MagicToHit",
        "Exploding",
        "HitBonus",
    ] {
        assert!(
            smooth(&format!("hd=4&special={name}")) > 1.03 * plain,
            "{name}"
        );
    }
}

#[test]
fn every_ability_reads_back_and_is_explained_without_a_placeholder() {
    for &special in Special::ALL {
        for number in [0, 1, 3] {
            let specials: Specials = format!("{} ({number})", special.name()).parse().unwrap();
            assert_eq!(specials.to_string().parse().as_ref(), Ok(&specials));
            let text = special.explanation(number);
            let mut words = text.split(|c: char| !c.is_alphanumeric());
            assert!(
                !text.contains(['#', '±']) && words.all(|word| word != "n" && word != "nd6"),
                "{text}"
            );
        }
    }
}

#[test]
fn an_ability_that_would_do_nothing_says_so() {
    for (query, caveat) in [
        ("special=Paralysis (2)", "takes no number"),
        ("special=ColdBreath (3)", "takes no number"),
        (
            "special=ColdBreath,FireBreath",
            "FireBreath takes the place of ColdBreath",
        ),
        (
            "special=DeathGaze,RockHurling",
            "RockHurling takes the place of DeathGaze",
        ),
        ("special=DeathTouch", "two attacks or more"),
        ("atk=0&special=Poison", "makes no attacks"),
        ("special=BrainConsumption", "without Constriction"),
        ("compare=ogre,special:Posion", "check its spelling"),
    ] {
        assert!(
            has_caveat(&open(&format!("#ehd?ceiling=4&{query}")), caveat),
            "{query}"
        );
    }
}

#[test]
fn a_picked_monsters_attack_bonus_follows_its_hit_dice() {
    assert!((smooth("monster=ose-goblin&hd=9") - 5.7).abs() < 0.15);
    let shown = |query: &str| {
        let form = Page::at(&format!("#ehd?{query}")).form();
        form.fields()
            .filter(|field| field.label == "Attack bonus")
            .last()
            .unwrap()
            .text
            .clone()
    };
    for (query, bonus) in [
        ("monster=ose-goblin&hd=9", "9"),
        ("monster=ose-goblin&hd=9&bonus=1", "1"),
        ("monster=ose-goblin&compare=this,hd:9", "9"),
        ("foe=1,ose-goblin,hd:3+1", "4"),
        ("monster=ose-ogre&hd=4+2", "5"),
        ("monster=ose-ogre&hd=5", "5"),
        ("monster=ose-red-dragon&hd=2", "2"),
        ("monster=ogre&hd=9", ""),
    ] {
        assert_eq!(shown(query), bonus, "{query}");
    }
}

#[test]
fn an_armour_class_that_can_only_be_ascending_is_read_so() {
    assert_eq!(smooth("ac=15"), smooth("ac=4"));
    for query in ["ac=15", "foe=1,ogre,ac:15&fights=9", "compare=this,ac:15"] {
        assert!(
            has_caveat(&open(&format!("#ehd?{query}")), "read as ascending"),
            "{query}"
        );
    }
    assert!(has_caveat(&open("#ehd?aac=4"), "may be a descending"));

    let read = |cells: &[&str]| {
        let rows: String = cells
            .iter()
            .map(|ac| format!("Hag,{ac},4,1,1d6\n"))
            .collect();
        let list = Bestiary::read(&format!("Name,AC,HD,Atk,Dam\n{rows}")).unwrap();
        let again = Bestiary::read(&write_list(list.monsters())).unwrap();
        assert!(list.monsters().eq(again.monsters()));
        let classes: Vec<_> = list
            .monsters()
            .map(|monster| monster.armour_class)
            .collect();
        (classes, list.counting, list.remarks.len())
    };
    assert_eq!(
        read(&["15", "12", "10", "8", "3"]),
        (vec![4, 7, 9, 11, 3], Counting::Ascending, 1)
    );
    assert_eq!(
        read(&["5", "2", "10", "15", "–"]),
        (vec![5, 2, 10, 4, 0], Counting::Descending, 2)
    );
    assert_eq!(
        read(&["5 [14]", "14 [5]", "[14]"]),
        (vec![5; 3], Counting::Descending, 0)
    );
    assert!(has_caveat(
        &imported("Name,AC,HD,Atk,Dam\nHag,15,4,1,2d6").report(),
        "read as ascending"
    ));
}

#[test]
fn a_range_of_hit_dice_gets_a_message() {
    for range in ["5-12", "5–12", "1-4"] {
        let problem = with_cell("HD", range).problems[0].to_string();
        assert!(problem.contains("looks like a range"), "{problem}");
    }
    assert!(
        !with_cell("HD", "1 1/2").problems[0]
            .to_string()
            .contains("date")
    );
}

#[test]
fn cells_are_read_as_books_print_them() {
    for (heading, printed, plain) in [
        ("HD", "½", "1/2"),
        ("HD", "1⁄2", "1/2"),
        ("HD", "1/2 HD", "1/2"),
        ("HD", "1‑1", "1-1"),
        ("AC", "–2", "-2"),
        ("Dam", "1–6", "1d6"),
        ("Dam", "1-2", "1d2"),
        ("Dam", "2-8", "2d4"),
        ("Dam", "2-7", "1d6+1"),
        ("Dam", "3-6", "1d4+2"),
        ("Dam", "4-14", "2d6+2"),
        ("Dam", "5-30", "5d6"),
        ("Dam", "0-3", "1d4-1"),
        ("Dam", "1d6—1", "1d6-1"),
        ("MV", "90' (30')", "9"),
        ("MV", "9/24", "9"),
        ("Die", "1d8", "8"),
        ("Die", "–", ""),
        ("Type", "Giants", "H"),
        ("Special", "Energy drain (2 levels)", "EnergyDrain (2)"),
        ("Special", "Magic resistance 30%", "MagicResistance (30)"),
        ("Special", "Fire breath (3d6)", "FireBreath (3)"),
        ("Special", "Blood drain (1d6)", "BloodDrain (6)"),
    ] {
        assert_eq!(
            monster(heading, printed),
            monster(heading, plain),
            "{printed}"
        );
    }
    assert_eq!(
        smooth("hd=½&atk=3&dam=1–4/1–4/2–8"),
        smooth("hd=1/2&atk=3&dam=1d4,1d4,2d4")
    );
    for date in ["6-Jan", "01-Dec", "1/6/2027"] {
        assert!(
            with_cell("Dam", date).problems[0]
                .to_string()
                .contains("looks like a date"),
            "{date}"
        );
    }
}

#[test]
fn words_in_optional_columns_cost_no_row() {
    let list =
        Bestiary::read(&decode(&fixture("words-in-optional-columns")).unwrap().text).unwrap();
    assert_eq!((list.entries.len(), list.problems.len()), (8, 0));
    let named = |name| list.named(name).unwrap();
    assert_eq!(
        [named("Orc").kind, named("Hill Giant").kind],
        [Kind::Humanoid; 2]
    );
    assert_eq!(named("Troll").specials.to_string(), "Regeneration (3)");
    let [remark] = &list.remarks[..] else {
        panic!("{:?}", list.remarks)
    };
    assert!(
        remark
            .to_string()
            .starts_with("Row 5 (Stone Statue), column Type: “Construct”")
    );
}

#[test]
fn a_bad_optional_cell_is_remarked_on_and_its_row_is_rated() {
    for (heading, cell) in [
        ("Type", "Q"),
        ("MV", "fast"),
        ("Die", "d99"),
        ("Bonus", "THAC0 17"),
        ("Special", "Poison (save or die)"),
        ("Special", "Fear (2), Fear (3)"),
        ("Special", "Regeneration (999)"),
    ] {
        let report = imported(with_cell(heading, cell).text()).report();
        assert_eq!(value(&report, "rated"), 1.0, "{cell}");
        assert!(
            has_caveat(&report, &format!("Row 2 (Hag), column {heading}")),
            "{cell}"
        );
    }
    let salvaged = &with_cell("Special", "Poison (deadly), Paralysis").entries[0].monster;
    assert_eq!(salvaged.specials.to_string(), "Poison, Paralysis");
}

#[test]
fn optional_cells_may_be_left_off_or_headed_twice() {
    let remarks = |from: &str, to: &str| {
        let list = Bestiary::read(&LIST.replace(from, to)).unwrap();
        assert_eq!(list.entries.len(), 3, "{to}");
        list.remarks
            .iter()
            .map(|remark| remark.error.column)
            .collect::<Vec<_>>()
    };
    assert_eq!(remarks(",C,U,14,8,D,-,SummonVermin", ""), []);
    assert_eq!(remarks(",8,D,-,Summon", ",D,-,Summon"), [Column::Special]);
    assert!(has_caveat(
        &imported(LIST.replace("Env", "Type")).report(),
        "more than one Type"
    ));
    let spilt = imported("Name,AC,HD,Atk,Dam,Special,Notes\nHag,4,6,1,1d8,Poison, Paralysis");
    assert!(has_caveat(
        &spilt.report(),
        "“Paralysis” is in the next column"
    ));
}
