use oddsmith::import::old_school::Bestiary;
use oddsmith::report::{Block, Cell, Report, Row, Table};

use crate::support::shared;
use crate::{LIST, Page, downloads, imported, open, try_open, value};

fn ratings(report: &Report) -> &Table {
    let table = report.blocks.iter().find_map(|block| match block {
        Block::Table(_, table) => Some(table),
        _ => None,
    });
    table.unwrap()
}

fn datum<'a>(row: &'a Row, name: &str) -> Option<&'a str> {
    row.data
        .iter()
        .find(|(key, _)| key == name)
        .map(|(_, value)| value.as_str())
}

fn smooth(row: &Row) -> f64 {
    datum(row, "ehd-smooth").unwrap().parse().unwrap()
}

#[test]
fn every_bundled_monster_is_rated() {
    let report = open("#bestiary");
    let table = ratings(&report);
    assert_eq!((table.rows.len(), value(&report, "rated")), (240, 240.0));
    assert!(
        table
            .rows
            .iter()
            .all(|row| smooth(row) > 0.0 && row.cells.len() == table.columns.len())
    );
    assert_eq!(report.caveats().next(), None);
}

#[test]
fn a_row_agrees_with_the_page_that_it_links_to() {
    // These wolves are far stronger than the article's, so the summoner's link must carry them.
    let mut page = imported(format!("{LIST}Wolf,1,2,12,6,-,-,1,2d6,N,A,6,6,W,-,-\n"));
    page.0.link = page.0.link.with("armor", "plate");
    for row in ratings(&page.report()).rows.iter() {
        let Cell::Link(name, link) = &row.cells[0] else {
            panic!()
        };
        let alone = value(&open(&link.to_string()), "ehd_smooth");
        assert!(
            (smooth(row) / alone - 1.0).abs() < 0.05,
            "{name}: {} and {alone}",
            smooth(row)
        );
    }
}

#[test]
fn the_list_gives_the_figures_of_the_article() {
    let report = open("#bestiary?list=article&rules=2018");
    for (name, published) in [
        ("Ogre", 3.5),
        ("Red Dragon", 27.0),
        ("Stone Golem", 41.0),
        ("Large Earth Elemental", 39.0),
        ("Vampire", 38.0),
        ("Iron Golem", 104.0),
    ] {
        let row = (ratings(&report).rows.iter()).find(|row| datum(row, "name") == Some(name));
        let ehd: f64 = datum(row.unwrap(), "ehd").unwrap().parse().unwrap();
        assert!((ehd / published - 1.0).abs() < 0.05, "{name}: {ehd}");
    }
}

#[test]
fn an_embed_has_the_same_chart_and_no_table() {
    let link = "#bestiary?list=article&party=4&level=2";
    let embed = open(&format!("{link}&embed=ehd-vs-hit-dice"));
    assert!(embed.figures().eq(open(link).figures()));
    assert!(
        !embed
            .blocks
            .iter()
            .any(|block| matches!(block, Block::Table(..)))
    );
}

#[test]
fn an_import_is_kept_exported_and_removed() {
    let mut page = imported(LIST);
    assert_eq!(page.press("Export").download.unwrap().text, LIST);
    page.press("Back to the bundled monsters");
    page.press("Rate");
    assert_eq!(value(&page.report(), "rated"), 3.0);
    let mut friend = Page::at(&page.0.link.to_string());
    friend.press("Keep in this browser");
    assert_eq!(friend.0.stored, page.0.stored);
    page.press("Remove");
    assert_eq!(
        (page.0.stored.len(), page.0.link.to_string().as_str()),
        (0, "#bestiary")
    );
}

#[test]
fn another_file_of_the_same_name_overwrites_nothing() {
    let mut page = imported(LIST);
    page.act("import", LIST).unwrap();
    page.act("import", &LIST.replace("Bog", "Fen")).unwrap();
    let names: Vec<_> = page
        .0
        .stored
        .iter()
        .map(|(name, _)| name.as_str())
        .collect();
    assert_eq!(names, ["list1:mine.csv", "list1:mine (2).csv"]);
}

#[test]
fn a_stored_monster_can_be_picked_for_a_rating_or_a_card() {
    let mut page = Page::at("#ehd");
    page.0.stored = imported(LIST).0.stored;
    for command in ["compare", "foe", "pick"] {
        page.act(command, &page.pick_of("Crab, Mire")).unwrap();
    }
    let report = page.report();
    assert!(report.question.starts_with("Crab, Mire"));
    assert_eq!(
        value(&report, "overlay_1_ehd_smooth"),
        value(&report, "ehd_smooth")
    );
    assert_eq!(value(&report, "foes_ehd"), value(&report, "ehd"));
}

#[test]
fn bad_rows_and_bad_files_are_reported() {
    let mut page = Page::at("#bestiary");
    assert!(
        page.act("import", "a,b\n1,2")
            .unwrap_err()
            .contains("not a monster list")
    );
    assert!(
        page.act("import", "Name,AC,HD,Atk,Dam\nA,x,1,1,1")
            .unwrap_err()
            .contains("Row 2 (A), column AC")
    );
    assert_eq!(page.0.stored, []);
    let effects = page
        .act(
            "import",
            &LIST
                .replace("1/2", "2-Jan")
                .replace("SummonVermin", "SummonTrees"),
        )
        .unwrap();
    assert!(effects.problems[0].starts_with("Row 2 (Bog Imp), column HD"));
    let report = page.report();
    assert_eq!(value(&report, "rated"), 2.0);
    assert!(
        report
            .caveats()
            .any(|caveat| caveat.starts_with("Barrow King: There is no Animated Tree"))
    );
    assert!(
        try_open("#bestiary?data=AAAA")
            .unwrap_err()
            .contains("(data)")
    );
}

#[test]
fn stale_ratings_are_flagged_and_written_back() {
    let report = imported(LIST.replace(",14,", ",90,")).report();
    let flags: Vec<_> = ratings(&report)
        .rows
        .iter()
        .map(|row| datum(row, "out-of-line").is_some())
        .collect();
    assert_eq!(flags, [false, false, true]);
    let file = downloads(&report)[1];
    assert_eq!(file.name, "mine-rated.csv");
    assert_eq!(value(&imported(&file.text).report(), "out_of_line"), 0.0);
}

#[test]
fn the_ratings_file_has_the_planning_columns_and_can_be_imported() {
    let report = open("#bestiary?list=article&party=4");
    let text = &downloads(&report)[0].text;
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    // This also checks that rows with no balanced fight have as many cells as the header.
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    let ogre = &records[0];
    let cell = |heading: &str| {
        ogre[header.iter().position(|each| each == heading).unwrap()]
            .parse::<f64>()
            .unwrap()
    };
    let plan = open("#ehd?monster=ogre&party=4");
    assert!((cell("Even fight, level 6") - value(&plan, "even_6")).abs() <= 1.0);
    assert!((cell("For 5% risk, level 12") - value(&plan, "safe_12")).abs() <= 1.0);
    assert_eq!(cell("EF 1"), 2.0);
    assert_eq!(
        (cell("By EHD: level"), cell("By EHD: monsters")),
        (3.0, (12.0 / cell("EHD")).round())
    );
    let margin = cell("By EHD: party wins (high)") - cell("By EHD: party wins (low)");
    let monsters = cell("By EHD: monsters");
    let matchup = open(&format!(
        "#ehd?monster=ogre&level=3&fighters=4&monsters={monsters}"
    ));
    assert!((cell("By EHD: party wins") + value(&matchup, "monster_win") - 1.0).abs() < margin);
    assert!(
        Bestiary::read(text)
            .unwrap()
            .monsters()
            .eq(oddsmith::import::old_school::article().monsters())
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_database_agrees_with_the_peer_once_imported() {
    let (list, reference) = (
        shared("samples/oed-monsters-2026.csv"),
        shared("reference/ehd-standard.csv"),
    );
    let report = imported(list).report();
    let gap = |line: &str| {
        let mut cells = line.split(',');
        let (name, peer) = (cells.next(), cells.next().unwrap().parse::<f64>().unwrap());
        let row = ratings(&report)
            .rows
            .iter()
            .find(|row| datum(row, "name") == name)
            .unwrap();
        (datum(row, "ehd").unwrap().parse::<f64>().unwrap() / peer - 1.0).abs()
    };
    let mut gaps: Vec<_> = reference.lines().skip(1).map(gap).collect();
    gaps.sort_by(f64::total_cmp);
    let (median, ninth_decile) = (gaps[gaps.len() / 2], gaps[gaps.len() * 9 / 10]);
    assert!(
        median < 0.02 && ninth_decile < 0.08,
        "{median}, {ninth_decile}"
    );
}

#[test]
fn a_stored_monster_is_found_wherever_its_row_has_moved() {
    let mut page = Page::at("#ehd");
    page.0.stored = imported(LIST).0.stored;
    let [crab, imp] = ["Crab, Mire", "Bog Imp"].map(|name| page.pick_of(name));
    let without_imp: Vec<_> = LIST.lines().filter(|row| !row.contains("Imp")).collect();
    page.0.stored = imported(without_imp.join("\n")).0.stored;
    page.act("pick", &crab).unwrap();
    assert_eq!(page.0.link.get("name").as_deref(), Some("Crab, Mire"));
    assert!(page.act("pick", &imp).unwrap_err().contains("no longer"));
}

#[test]
fn removing_a_list_leaves_a_friends_of_the_same_name_on_the_page() {
    let mut page = imported(LIST);
    let friends = imported(LIST.replace("Bog", "Fen")).0.link;
    page.0.link = friends.clone();
    page.press("Remove");
    assert_eq!((page.0.stored, page.0.link), (Vec::new(), friends));
}

#[test]
fn the_ratings_file_holds_nothing_that_a_spreadsheet_takes_for_a_date() {
    let list = "Monster,AC,AAC,HD,Atk,Dam,HD#\nImp,7,,1/2,1,1-3,1\nSneak,-1,,1-1,1,1d6,1\n\
        \"Dragon, Mist\",2,,9,2,2d6,9\nSlug,,5,2,1,1d4,2\n";
    let report = imported(list).report();
    let text = &downloads(&report)[0].text;
    let is_date = |cell: &str| {
        let parts = cell.split_once(['/', '-']);
        parts.is_some_and(|(a, b)| a.parse::<u8>().and(b.parse::<u8>()).is_ok())
    };
    assert!(!text.split([',', '\n']).any(is_date), "{text}");
    let [before, after] = [list, text].map(|text| Bestiary::read(text).unwrap());
    assert_eq!(before.entries.len(), 4);
    assert!(before.monsters().eq(after.monsters()), "{text}");
}

#[test]
fn a_pin_sees_a_change_of_plan() {
    let [mut now, pinned] =
        ["0.3", "0.05"].map(|risk| open(&format!("#bestiary?list=article&level=6&risk={risk}")));
    assert!(
        now.compare_with(&pinned)
            .iter()
            .any(|change| change.contains("within the risk"))
    );
}
