use oddsmith::compute::random::Random;
use oddsmith::import::fifth::{
    ImportError, MAX_BLOCK_BYTES, MAX_BLOCKS, MAX_FILE_BYTES, catalogue, import, monster_text,
    read_block,
};

use crate::formats::{FORMATS, file};

#[track_caller]
fn refused(source: &str, cause: &str) {
    let error = import(source)
        .and_then(|creatures| creatures[0].block())
        .unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn each_message_names_the_cause() {
    refused("", "no stat block");
    refused("Dear diary, today I fought an ogre.", "no stat block");
    refused(&file("5etools.json")[..400], "cut short");
    refused("{\"name\": oops}", "line 1 column 10");
    refused(&file("fight-club.xml")[..400], "XML");
    refused("<compendium><monster><name>Rat</name>", "cut short");
    refused("<compendium>\n<monster></name>", "at line 2");
    refused("<compendium><spell/></compendium>", "no <monster>");
    refused(
        "Notes\n```statblock\nname: Rat\ndesc: Hit: 1\n```",
        "at line 4",
    );
    refused(
        "```statblock\na: &a [1]\nb: [*a, *a]\n```",
        "quotation marks",
    );
    refused(
        &format!("```statblock\n{}\n```", "- ".repeat(99)),
        "too deeply",
    );
    refused("```statblock\nmonster: Snark\n```", "lacks Snark");
    refused(
        r#"{"name": "Pip", "type": "character", "system": {"abilities": {}}}"#,
        "player character from Foundry",
    );
    refused(
        r#"{"data": {"name": "Pip", "classes": [], "baseHitPoints": 9}}"#,
        "from D&D Beyond",
    );
    refused("{\"spell\": []}", "holds no monsters");
    refused(
        "Ogre\nArmor Class 11\nSpeed 40 ft.",
        "Hit Points line is missing",
    );
    refused("Ogre\nAC 11\nHP 7d10", "“Hit Points 7d10”");
    refused("Ogre\nAC 11\nHP 59\nCR 31", "“Challenge 31”");
    refused("Ogre\nAC 11\nHP 59\nSTR 19 DEX 8", "six ability scores");
    refused(
        "Ogre\nAC 11\nHP 59\nSTR — DEX 8 -1 CON 8 -1 INT 8 -1 WIS 8 -1 CHA 8 -1",
        "six ability scores",
    );
    refused("Ogre\nAC 11\nHP 59\nSaves Dex", "“Saving Throws Dex”");
    refused(
        "Ogre\nAC 11\nHP 59\nClub. +6 to hit. Hit: 9999d9999 damage.",
        "“9999d9999” in Club",
    );
    refused(
        &"Rat\nAC 10\nHP 1\n".repeat(MAX_BLOCKS + 1),
        "5001 stat blocks",
    );
    refused(
        &format!("Rat\nAC 10\nHP 1\nTale. {}", "word ".repeat(9_000)),
        "at most 40000",
    );
    assert_eq!(
        read_block(&"Rat\nAC 10\nHP 1\n".repeat(2)),
        Err(ImportError::Several(2))
    );
}

#[test]
fn each_limit_allows_its_last_value() {
    let rat = "Rat\nAC 10\nHP 1\n";
    let padded = |bytes: usize| format!("{rat}{}", " ".repeat(bytes - rat.len()));
    assert!(read_block(&padded(MAX_BLOCK_BYTES)).is_ok());
    assert_eq!(
        read_block(&padded(MAX_BLOCK_BYTES + 1)),
        Err(ImportError::LongBlock)
    );
    assert!(import(&padded(MAX_FILE_BYTES)).is_ok());
    assert_eq!(
        import(&padded(MAX_FILE_BYTES + 1)),
        Err(ImportError::LargeFile)
    );
    assert_eq!(import(&rat.repeat(MAX_BLOCKS)).unwrap().len(), MAX_BLOCKS);
    let features = |count| {
        read_block(&format!(
            "{rat}Traits\n{}",
            "Whiskers. It has them.\n".repeat(count)
        ))
    };
    assert!(features(100).is_ok() && features(101).is_err());
    let spells = |count| {
        read_block(&format!(
            "{rat}Spellcasting. At will: {}",
            "fireball, ".repeat(count)
        ))
    };
    assert!(spells(200).is_ok() && spells(201).is_err());
}

#[test]
fn damaged_text_never_panics_or_points_outside_its_block() {
    const DEBRIS: [&str; 14] = [
        "", "\n", "(", ")", ":", ". ", "é", "—", " or ", "0", "99999", "d", "{@", " makes ",
    ];
    let sources = FORMATS
        .map(file)
        .into_iter()
        .flat_map(|source| vec![source; 60]);
    let mut random = Random::new(1, &[]);
    let mut read = 0;
    for mut source in
        sources.chain(catalogue().map(|entry| monster_text(entry.id).unwrap().to_owned()))
    {
        for _ in 0..6 {
            let mut below = |limit: usize| random.die(limit as u32) as usize - 1;
            let start = below(source.len());
            let end = (start + below(12)).min(source.len());
            if source.get(start..end).is_some() {
                source.replace_range(start..end, DEBRIS[below(DEBRIS.len())]);
            }
            for block in import(&source)
                .iter()
                .flatten()
                .flat_map(|creature| creature.block())
            {
                let costs = block.actions.iter().flat_map(|action| action.cost);
                assert!(
                    costs
                        .into_iter()
                        .all(|cost| cost.resource < block.resources.len())
                );
                read += 1;
            }
        }
    }
    assert!(read > 3_000, "{read}");
}

#[test]
fn copies_count_towards_the_size_of_a_file() {
    let tale = "word ".repeat(6_000);
    let original = format!(
        r#"{{"name": "A", "source": "S", "hp": 1, "trait": [{{"name": "Tale", "entries": ["{tale}"]}}]}}"#
    );
    let copy = r#", {"name": "B", "source": "S", "_copy": {"name": "A", "source": "S"}}"#;
    assert_eq!(
        import(&format!("[{original}{}]", copy.repeat(1_000))),
        Err(ImportError::LargeFile)
    );
    let note = format!("```statblock\nname: A\ntraits: [[Tale, {tale}], [B, c]]\n```\n");
    let copy = "```statblock\nname: B\nextends: A\n```\n";
    assert_eq!(
        import(&(note + &copy.repeat(1_000))),
        Err(ImportError::LargeFile)
    );
}
