//! What was not read is said before the odds, and the review shows which words those are.

use oddsmith::jobs::answer;
use oddsmith::report::{Block, Cell};
use oddsmith::views::fight::VIEW;

use super::tab::{Tab, assert_says};
use crate::formats::file;

const HEAD: &str = "Knell\nLarge undead\nAC 15\nHP 60\nChallenge 9\n\
    STR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10\nActions\n\
    Tap. Melee Weapon Attack: +2 to hit, reach 5 ft., one target. Hit: 2 (1d4) bludgeoning damage.";
const TOLL: &str =
    "\nToll. Whoever counted the chimes aloud forfeits 42 (12d6) necrotic damage per regret.";

fn against(text: &str) -> Tab {
    let mut tab = Tab::new("pc=4,level:5&foe=1,rat");
    tab.run("paste", text).unwrap();
    tab.remove("Rat");
    tab
}

#[test]
fn left_out_counts_what_could_move_the_odds() {
    assert_eq!(Tab::new("foe=1,ogre").result("left_out"), 0.0);
    let mut tab = against(&format!("{HEAD}{TOLL}"));
    assert_eq!(tab.result("left_out"), 1.0);
    tab.enter("How many", 1, "3");
    assert_eq!(tab.result("left_out"), 1.0);
    tab.link = tab.link.with("worth", 1);
    assert_eq!(tab.result("left_out"), 1.0);
}

#[test]
fn an_unread_main_threat_is_said_first_everywhere() {
    let warning = "The main threat of Knell (Toll) is not simulated";
    let tab = against(&format!("{HEAD}{TOLL}"));
    let link = tab.link.with("solve", 1);
    let page = answer(&VIEW, &link).unwrap();
    assert!(page.answer.starts_with(warning), "{}", page.answer);
    assert!(!page.answer.contains("Nobody") && !page.answer.contains("never"));
    for figure in page.figures() {
        let embed = answer(&VIEW, &link.clone().with("embed", &figure.id)).unwrap();
        let alone = embed.figures().find(|each| each.id == figure.id).unwrap();
        assert!(page.alone(figure).sentence.starts_with(warning));
        assert!(embed.alone(alone).sentence.starts_with(warning));
    }
    let worth = answer(&VIEW, &link.with("worth", 1)).unwrap();
    assert!(worth.answer.starts_with(warning));
    assert!(against(HEAD).report().answer.starts_with("Nobody died"));
}

#[test]
fn damage_far_from_the_rating_is_said_beside_the_answer() {
    let caveats = |text: &str| against(text).report().caveats().collect::<String>();
    assert_says(&caveats(HEAD), "where CR 9 usually deals");
    assert_says(
        &caveats(&HEAD.replace("2 (1d4)", "210 (60d6)")),
        "210 damage a round",
    );
    assert_eq!(caveats(&HEAD.replace("2 (1d4)", "49 (14d6)")), "");
}

#[test]
fn the_review_gives_each_sentence_its_own_verdict() {
    let boss = file("2014.txt").replace(
        "\nACTIONS",
        "\nAmphibious. The queen can breathe air and water.\n\
         Magic Weapons. The queen's weapon attacks are magical.\n\
         Innate Spellcasting. The queen casts these spells (spell save DC 15). At will: mending. \
         1/day: time stop.\nACTIONS\n\
         Sting. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 6 (1d4 + 4) piercing \
         damage. Whoever counted her rings forfeits 7 (2d6) damage per regret.",
    );
    let report = against(&boss).report();
    let is_table = |block: &&Block| matches!(block, Block::Table(..));
    let Some(Block::Table(_, table)) = report.blocks.iter().find(is_table) else {
        panic!("no review")
    };
    let understood = |words: &str| {
        let rows = table
            .rows
            .iter()
            .map(|row| row.cells.iter().map(Cell::text).collect::<Vec<_>>());
        let mut rows = rows.filter(|row| row[0].starts_with(words));
        rows.next().expect(words).remove(1)
    };
    for (words, meaning) in [
        (
            "Bite",
            "+7 to hit; 2d8+4 piercing; DC 15 constitution save or poisoned until it saves",
        ),
        ("Multiattack", "1 × Bite, then 2 × Claw"),
        ("Magic Resistance", "Advantage on saves against magic"),
        ("Magic Weapons", "count as magical"),
        ("Amphibious", "No effect on the fight"),
        ("Time Stop", "⚠ Not simulated"),
        ("Mending", "No effect on the fight"),
        ("Sting", "+7 to hit; 1d4+4 piercing"),
        ("… Whoever counted", "⚠ Not read"),
    ] {
        assert_says(&understood(words), meaning);
    }
    assert!(!understood("Sting").contains('⚠'));
}

#[test]
fn a_pasted_character_joins_the_party() {
    let mut tab = Tab::new("pc=1,cleric,level:7&foe=1,ogre");
    let sheet = "Aldric\nLevel 7 Paladin\nAC 18\nHP 60\nActions\n\
        Longsword. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 8 (1d8 + 4) slashing damage.";
    assert_says(
        &tab.run("paste", sheet).unwrap().notice.unwrap(),
        "Aldric to the party",
    );
    assert_eq!(
        tab.report().question,
        "2 characters of level 7 against Ogre"
    );
}
