use oddsmith::compute::ehd::monster::{Kind, Monster};
use oddsmith::compute::random::Random;
use oddsmith::import::old_school::{Bestiary, Column, FileError, Layout, MAX_ROWS, write_list};
use oddsmith::import::text::decode;

use crate::{LIST, fixture};

#[track_caller]
fn monsters(text: &str) -> Vec<Monster> {
    let list = Bestiary::read(text).unwrap();
    assert_eq!(list.problems, []);
    list.monsters().cloned().collect()
}

/// The list with every row changed, and saved with another delimiter.
fn resaved(delimiter: u8, change: impl Fn(&mut Vec<String>)) -> String {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(LIST.as_bytes());
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(Vec::new());
    for record in reader.records() {
        let mut cells = record.unwrap().iter().map(String::from).collect();
        change(&mut cells);
        writer.write_record(cells).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn reads_every_column_that_a_fight_needs() {
    let list = Bestiary::read(LIST).unwrap();
    let crab = list.named("crab, mire").unwrap();
    assert_eq!(
        (crab.armour_class, crab.movement, crab.kind),
        (-1, 6, Kind::Animal)
    );
    assert_eq!(crab.hit_dice.to_string(), "3+1");
    assert_eq!(crab.routine.to_string(), "2 × 1d6+1");
    assert_eq!(crab.specials.to_string(), "Poison (-2), Swimming (9)");
    let stored: Vec<_> = list.entries.iter().map(|entry| entry.stored_ehd).collect();
    assert_eq!(stored, [Some(1.0), None, Some(14.0)]);
}

#[test]
fn a_resaved_file_gives_the_same_monsters() {
    let (header, rows) = LIST.split_once('\n').unwrap();
    for text in [
        resaved(b';', |_| {}),
        resaved(b'\t', |cells| cells.reverse()),
        resaved(b',', |cells| cells.extend([String::new(), String::new()])),
        resaved(b',', |cells| {
            cells
                .iter_mut()
                .for_each(|cell| *cell = format!("\u{a0}{cell} "))
        }),
        format!("sep=;\n{}", resaved(b';', |_| {})),
        format!("\u{feff}{}", LIST.replace('\n', "\r\n")),
        LIST.replace('\n', "\r"),
        LIST.trim_end().to_owned(),
        format!("```\n{LIST}```\n"),
        LIST.replace("Imp,", "Imp\0,").replace("1d3", "1d3\u{200b}"),
        LIST.replace('\n', "\n\n,,,\n"),
        format!(
            "My monsters, 2nd draft\n\n{}\n{rows}{header}\n",
            header.to_uppercase()
        ),
        LIST.replace("1/2", "'1/2")
            .replace(",3+1", ",\"=\"\"3+1\"\"\"")
            .replace(",-1,", ",−1.0,"),
    ] {
        assert_eq!(monsters(&text), monsters(LIST), "{text}");
    }
}

#[test]
fn a_markdown_table_is_a_list() {
    let table =
        "| Monster | AC | HD | Atk | Dam |\n|---|--:|:-:|---|---|\n| Imp | 7 | 1/2 | 1 | 1d3 |\n";
    assert_eq!(
        monsters(table),
        monsters("Monster,AC,HD,Atk,Dam\nImp,7,1/2,1,1d3")
    );
}

#[test]
fn stored_ratings_are_out_of_line_past_both_tolerances() {
    let list = Bestiary::read("Name,AC,HD,Atk,Dam,EHD\nA,5,1,1,1,0\nB,5,1,1,1,100").unwrap();
    let [none, hundred] = &list.entries[..] else {
        panic!()
    };
    assert!(!none.is_out_of_line(0.6) && none.is_out_of_line(0.7));
    assert!(!hundred.is_out_of_line(106.0) && hundred.is_out_of_line(92.0));
    assert!(hundred.is_out_of_line(f64::INFINITY));
}

#[test]
fn hit_dice_turned_into_a_date_get_a_message() {
    for date in [
        "2-Jan",
        "Jan-02",
        "01. Feb",
        "1/2/2027",
        "2027-01-02",
        "01/02",
        "46389",
        "1月2日",
    ] {
        let list = Bestiary::read(&LIST.replace("1/2", date)).unwrap();
        let message = list.problems[0].to_string();
        assert!(
            message.starts_with("Row 2 (Bog Imp), column HD:"),
            "{message}"
        );
        assert!(message.contains("looks like a date"), "{message}");
        assert_eq!(list.entries.len(), 2);
    }
}

#[test]
fn a_bad_row_names_its_place_and_the_rest_load() {
    for (from, to, row, column) in [
        (",-1,", ",plate,", 3, Column::ArmourClass),
        ("1d3", "3-1", 2, Column::Damage),
        ("1d3", "\"1d3,1d4\"", 2, Column::Damage),
        ("Bog Imp", "", 2, Column::Name),
        ("Bog Imp", "\"Bog Imp", 2, Column::Name),
        ("SummonVermin", "Fear (2), SummonVermin", 4, Column::Special),
        (",2d6,C,U,14,8,D,-,SummonVermin", "", 4, Column::Damage),
    ] {
        let list = Bestiary::read(&LIST.replace(from, to).replace('\n', "\r\n")).unwrap();
        let places: Vec<_> = list
            .problems
            .iter()
            .map(|bad| (bad.row, bad.error.column))
            .collect();
        assert_eq!(
            (places, list.entries.len()),
            (vec![(row, column)], 2),
            "{to}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_a_list_says_why() {
    let error = |text: &str| Bestiary::read(text).unwrap_err();
    let (header, rows) = LIST.split_once('\n').unwrap();
    assert_eq!(error(""), FileError::NoHeader);
    assert_eq!(error(rows), FileError::NoHeader);
    assert_eq!(error(header), FileError::Empty);
    assert_eq!(
        error(&LIST.replace(",Dam,", ",Ouch,")).to_string(),
        "the header on row 1 has no Dam column"
    );
    assert_eq!(
        error(&LIST.replace("HDD", "HD")),
        FileError::RepeatedColumn {
            row: 1,
            heading: "HD"
        }
    );
    assert_eq!(
        error(&format!("{header}\n{}", rows.repeat(MAX_ROWS / 3 + 1))),
        FileError::TooManyRows
    );
}

#[test]
fn a_routine_may_list_each_attack() {
    let list = monsters("Name;AAC;HD;Die;Atk;Dam\nA;14;3;d8;3;1d4/1d4/1d8\nB;10;1;;1;1d6/2\n");
    assert_eq!(list[0].routine.to_string(), "2 × 1d4, 1 × 1d8");
    assert_eq!((list[0].armour_class, list[0].hit_die), (5, 8));
    assert_eq!(list[1].routine.to_string(), "1 × 1d6/2");
    assert_eq!(monsters(&write_list(&list)), list);
}

#[test]
fn rows_of_2018_take_their_current_meaning() {
    let list = Bestiary::read(
        "Monster,AC,HD,Atk,Dam,Special,Type,EHD,HD#,ManEHD
\"Dragon, Mist\",2,9,2,2d6,\"Fear, LightningBreath, Swim (6)\",B,*,9,0
Elder Lich,3,9,1,1d6,\"Fear, Charm (2), Poison (-4), SpellImmunity\",U,9,9,0
Owl Bear,5,5,2,1d6,Grabbing,B,5,5,0
Newt,5,5,2,1d6,Grabbing,A,5,5,0
Goo,5,5,2,1d6,\"Grabbing, Corrosion, WeaponImmunity\",O,5,5,0
Tree,2,8,2,2d6,-,F,9,8,0",
    )
    .unwrap();
    let read: Vec<_> = list
        .monsters()
        .map(|each| format!("{}: {}", each.name, each.specials))
        .collect();
    assert_eq!(list.layout(), Layout::Of2018);
    assert_eq!(list.entries[0].listed_name, "Dragon, Mist");
    assert_eq!(
        read,
        [
            "Mist Dragon: Fear (2), VoltBreath, Swimming (6)",
            "Elder Lich: Fear (4), Charm (-2), Poison (4), MagicImmunity",
            "Owl Bear: Rending",
            "Newt: Constriction",
            "Goo: MetalEating, WoodEating, ChopImmunity",
            "Animated Tree: ",
        ]
    );
}

#[test]
fn damaged_files_never_panic() {
    let mut random = Random::new(7, &[]);
    let junk: Vec<char> = "\",;\n\r\t(-−/d9é\u{feff}".chars().collect();
    let mut readable = 0;
    for _ in 0..3000 {
        let mut text: Vec<char> = LIST.chars().collect();
        for _ in 0..random.die(6) {
            let place = random.die(text.len() as u32) as usize - 1;
            text[place] = junk[random.die(junk.len() as u32) as usize - 1];
        }
        let text: String = text.into_iter().collect();
        if let Ok(list) = Bestiary::read(&text) {
            let written = list.with_ehds(std::iter::repeat(Some(5.0)));
            let again = Bestiary::read(&written).unwrap();
            let kept = |monster| again.monsters().any(|each| each == monster);
            assert!(list.monsters().all(kept), "{text}");
            readable += 1;
        }
    }
    assert!(readable > 1000);
}

#[test]
fn a_file_cut_short_inside_quotes_does_not_lose_abilities_in_silence() {
    let text =
        "Monster,AC,HD,Atk,Dam,Special\nOgre,5,4+1,1,1d6+2,-\nWight,5,3,1,1d6,\"SilverToHit, Ener";
    let list = Bestiary::read(text).unwrap();
    assert_eq!(list.entries.len(), 1);
    assert!(list.problems[0].to_string().contains("never closed"));
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_numbers_them() {
    let rows = |text: &str| {
        let problems = Bestiary::read(text).unwrap().problems;
        problems.iter().map(|bad| bad.row).collect::<Vec<_>>()
    };
    assert_eq!(
        rows(&decode(&fixture("half-and-multi-line")).unwrap().text),
        [8, 21]
    );
    let text = "\"My\nlist\"\n\nName,AC,HD,Atk,Dam\nA,x,1,1,1\n\n\"B,5,1,1,1\nC,x,1,1,1\n";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(rows(&text.replace('\n', ending)), [4, 6, 7], "{ending:?}");
    }
    assert_eq!(rows("sep=;\r\nName;AC;HD;Atk;Dam\r\nA;x;1;1;1"), [2]);
}
