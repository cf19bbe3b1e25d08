use oddsmith::compute::fight::{Rank, Trait};
use oddsmith::import::fifth::{
    Edition, Section, Sheet, catalogue, monster, monster_text, read_block,
};

use crate::{harms, model};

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

/// The dice of each "(2d6 + 3) fire damage", found without the parser's help.
fn printed_damage(prose: &str) -> Vec<String> {
    let dice = |piece: &str| {
        let (dice, rest) = piece.split_once(')')?;
        let is_damage = rest
            .split(' ')
            .take(3)
            .any(|word| word.starts_with("damage"));
        (is_damage && dice.starts_with(|c: char| c.is_ascii_digit())).then(|| dice.replace(' ', ""))
    };
    prose.split('(').skip(1).filter_map(dice).collect()
}

/// The counts are those of docs/stat-blocks.md.
#[test]
fn every_damaging_action_is_modelled_or_listed() {
    let docs = include_str!("../../docs/stat-blocks.md");
    let (mut rows, mut lost) = (Vec::new(), Vec::new());
    for (edition, label) in [(Edition::Of2014, "SRD 5.1"), (Edition::Of2024, "SRD 5.2")] {
        let (mut monsters, mut whole, mut partly, mut listed) = (0, 0, 0, 0);
        for entry in catalogue().filter(|entry| entry.edition == edition) {
            monsters += 1;
            let block = read_block(monster_text(entry.id).unwrap()).unwrap();
            let sheet: Sheet = monster_text(entry.id).unwrap().parse().unwrap();
            for feature in sheet
                .features
                .iter()
                .filter(|f| f.section != Section::Traits)
            {
                let mut printed = printed_damage(&feature.prose);
                // The enchanted staff, printed last, stands in for the plain one.
                if feature.prose.contains("with shillelagh") {
                    printed.drain(..printed.len() - 1);
                }
                // Enlarge adds the dice that are printed second.
                if feature.prose.contains("while enlarged") {
                    printed.truncate(1);
                }
                if printed.is_empty() && !feature.prose.contains("Hit: 1 ") {
                    continue;
                }
                let name = feature.name.split(" (").next().unwrap().trim();
                let is_own = |other: &str| {
                    other.split(" (").next() == Some(name)
                        || feature.prose.contains(&format!("{other}. ")) && other.contains(' ')
                };
                let harms: Vec<_> = block
                    .actions
                    .iter()
                    .filter(|a| is_own(&a.name))
                    .flat_map(harms)
                    .collect();
                let ongoing = harms
                    .iter()
                    .flat_map(|harm| &harm.afflictions)
                    .flat_map(|a| &a.damage_per_turn);
                let dealt = harms.iter().flat_map(|harm| &harm.damage).chain(ongoing);
                let dealt: Vec<_> = dealt.map(|damage| damage.dice.to_string()).collect();
                let is_parry = block
                    .traits
                    .iter()
                    .any(|t| matches!(t, Trait::Parry { name, .. } if is_own(name)));
                let is_listed = block.left_out.iter().any(|gap| gap.name == name);
                let is_whole = !harms.is_empty() && printed.iter().all(|dice| dealt.contains(dice));
                if !is_whole && !is_listed {
                    lost.push(format!("{}: {name} loses {printed:?}", entry.id));
                }
                match (is_listed, harms.is_empty() && !is_parry) {
                    (false, _) => whole += 1,
                    (true, false) => partly += 1,
                    (true, true) => listed += 1,
                }
            }
        }
        let total = whole + partly + listed;
        rows.push(format!(
            "| {label} | {monsters} | {total} | {whole} | {partly} | {listed} |"
        ));
    }
    assert_eq!(lost, [""; 0]);
    assert!(rows.iter().all(|row| docs.contains(row)), "{rows:#?}");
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
