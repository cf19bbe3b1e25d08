use oddsmith::import::old_school::Bestiary;

use crate::LIST;

fn rewritten(text: &str, ratings: &[Option<f64>]) -> String {
    Bestiary::read(text)
        .unwrap()
        .with_ehds(ratings.iter().copied())
}

#[test]
fn only_the_ratings_change() {
    let text = format!(
        "\u{feff}Draft\r\n{}broken row\r\n",
        LIST.replace('\n', "\r\n\r\n")
    );
    let expected = text.replace(",?,", ",7,").replace(",14,", ",?,");
    assert_eq!(
        rewritten(&text, &[None, Some(6.5), Some(f64::INFINITY)]),
        expected
    );
}

#[test]
fn the_rating_may_be_first_last_quoted_or_empty() {
    for (text, expected) in [
        (
            "EHD;Name;AC;HD;Atk;Dam\r\n\r\n;A;5;1;1;1\r\n\"1\";B;5;1;1;1",
            "EHD;Name;AC;HD;Atk;Dam\r\n\r\n3;A;5;1;1;1\r\n\"4\";B;5;1;1;1",
        ),
        (
            "Name,AC,HD,Atk,Dam,EHD\r\nA,5,1,1,1,\r\nB,5,1,1,1,",
            "Name,AC,HD,Atk,Dam,EHD\r\nA,5,1,1,1,3\r\nB,5,1,1,1,4",
        ),
        (
            "Name,AC,HD,Atk,Dam,EHD\nA,5,1,1,1\nB,5,1,1,1,12\n",
            "Name,AC,HD,Atk,Dam,EHD\nA,5,1,1,1,3\nB,5,1,1,1,4\n",
        ),
    ] {
        assert_eq!(rewritten(text, &[Some(3.2), Some(3.9)]), expected);
    }
}

#[test]
fn a_file_without_the_column_gains_it() {
    let text = "Name\tAC\tHD\tAtk\tDam\tSpecial\nA\t5\t1\t1\t1\n";
    assert_eq!(
        rewritten(text, &[Some(2.0)]),
        "Name\tAC\tHD\tAtk\tDam\tSpecial\tEHD\nA\t5\t1\t1\t1\t\t2\n"
    );
}

#[test]
fn a_row_with_too_many_cells_is_left_as_it_was_and_stays_out() {
    let spilt = "Hag,4,6,1,1d8,Poison, Paralysis\n";
    let text = format!("Name,AC,HD,Atk,Dam,Special\nImp,7,1,1,1d3,\n{spilt}");
    let written = rewritten(&text, &[Some(1.0)]);
    assert_eq!(
        written,
        format!("Name,AC,HD,Atk,Dam,Special,,EHD\nImp,7,1,1,1d3,,,1\n{spilt}")
    );
    for text in [written, text.replace("Special", "Special,EHD")] {
        let again = Bestiary::read(&text).unwrap();
        assert_eq!(
            (again.entries.len(), again.problems.len()),
            (1, 1),
            "{text}"
        );
    }
}

#[test]
fn a_repeated_header_is_still_one_once_the_column_is_added() {
    let written = rewritten(
        &"Name,AC,HD,Atk,Dam\nA,5,1,1,1\n".repeat(2),
        &[Some(1.0); 2],
    );
    assert_eq!(Bestiary::read(&written).unwrap().problems, []);
}
