use oddsmith::compute::fight::Rank;
use oddsmith::import::fifth::{Edition, Sheet, catalogue, monster, monster_text, read_block};

use crate::model;

#[test]
fn every_monster_is_listed_and_reads() {
    let count = |edition| catalogue().filter(|entry| entry.edition == edition).count();
    assert_eq!((count(Edition::Of2014), count(Edition::Of2024)), (334, 333));
    for entry in catalogue() {
        let block = monster(entry.id).unwrap_or_else(|| panic!("{}", entry.id));
        assert_eq!((&*block.name, &*block.kind), (entry.name, entry.kind));
        assert_eq!(block.rank, Rank::Challenge(entry.challenge));
        assert_eq!(
            entry.id.ends_with("-2024"),
            entry.edition == Edition::Of2024
        );
    }
    assert_eq!(monster("werewolf"), monster("werewolf-hybrid"));
    assert_eq!(monster("Ogre"), None);
}

#[test]
fn a_sheet_prints_as_the_text_it_was_read_from() {
    for entry in catalogue() {
        let sheet: Sheet = monster_text(entry.id).unwrap().parse().unwrap();
        assert_eq!(
            sheet.to_string().trim_end(),
            monster_text(entry.id).unwrap()
        );
    }
}

/// As a PDF gives it: a feature starts a line, and lines break anywhere.
fn wrapped(text: &str, width: usize) -> String {
    let mut out = String::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let mut column = 0;
        for word in line.split(' ') {
            let breaks = column == 0 || column + word.len() > width;
            out.push(if breaks { '\n' } else { ' ' });
            out.push_str(word);
            column = if breaks { 0 } else { column } + word.len() + 1;
        }
    }
    out
}

#[test]
fn wrapping_the_lines_changes_nothing() {
    let mut changed = Vec::new();
    for entry in catalogue() {
        let block = read_block(monster_text(entry.id).unwrap()).map(model);
        for width in [44, 51, 60, 73] {
            if read_block(&wrapped(monster_text(entry.id).unwrap(), width)).map(model) != block {
                changed.push((entry.id, width));
            }
        }
    }
    assert_eq!(changed, []);
}
