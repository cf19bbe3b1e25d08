use oddsmith::compute::random::Random;
use oddsmith::import::old_school::{Bestiary, FileError, MAX_BYTES, MAX_ROWS};

use crate::{Page, try_open};

#[test]
fn each_limit_of_a_file_holds_on_both_sides() {
    let list = |rows| format!("Name,AC,HD,Atk,Dam\n{}", "Imp,7,1,1,1d3\n".repeat(rows));
    assert_eq!(
        Bestiary::read(&list(MAX_ROWS)).unwrap().entries.len(),
        MAX_ROWS
    );
    assert_eq!(
        Bestiary::read(&list(MAX_ROWS + 1)).unwrap_err(),
        FileError::TooManyRows
    );
    let largest = list(1) + &" ".repeat(MAX_BYTES - list(1).len());
    let mut page = Page::at("#bestiary");
    page.act("import", &largest).unwrap();
    assert_eq!(crate::value(&page.report(), "rated"), 1.0);
    assert_eq!(
        Bestiary::read(&(largest + " ")).unwrap_err(),
        FileError::TooLarge
    );
}

#[test]
fn links_made_of_odd_parts_get_an_answer_or_a_message() {
    let parts = [
        "monster=ose-shrieker",
        "monster=vampire",
        "name=Old Gold Dragon",
        "name=Wizard",
        "name=<b>",
        "ac=-20",
        "aac=-1",
        "hd=1/1000",
        "hd=9-9",
        "hd=30x3",
        "atk=0",
        "atk=100",
        "dam=0",
        "dam=1d4,1d6",
        "dam=100d100",
        "special=NPC,Spells",
        "special=ManyHeads,Shrieking,Regeneration 100",
        "special=",
        "die=2",
        "bonus=-20",
        "rules=2026",
        "wizards=1",
        "round_limit=1",
        "sweep=1",
        "level=20&fights=50",
        "party=1",
        "danger=0",
        "foe=&fights=50",
        "ally=2,custom,atk:0&fights=50",
        "compare=this",
        "ef=inf,inf,inf,inf,inf,inf,inf,inf,inf,inf,inf,inf",
    ];
    let mut random = Random::new(3, &[]);
    let mut answered = 0;
    for _ in 0..80 {
        let query: Vec<_> = (0..3)
            .map(|_| parts[random.below(parts.len() as u32) as usize])
            .collect();
        match try_open(&format!("#ehd?ceiling=4&{}", query.join("&"))) {
            Ok(report) => {
                assert!(
                    crate::value(&report, "ehd") > 0.0 && !report.answer.contains("NaN"),
                    "{query:?}"
                );
                answered += 1;
            }
            Err(message) => assert!(!message.is_empty(), "{query:?}"),
        }
    }
    assert!(answered > 40);
}
