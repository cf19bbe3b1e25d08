//! A user's file comes back as it went in, however it was encoded.

use oddsmith::form::File;
use oddsmith::import::text::{decode, encode};

use crate::{LIST, Page, downloads, fixture, imported, value};

fn bytes(file: &File) -> Vec<u8> {
    encode(&file.text, &file.encoding)
}

fn written_back(page: &Page) -> Vec<u8> {
    bytes(downloads(&page.report())[1])
}

#[test]
fn excels_plain_csv_keeps_every_byte_outside_its_last_column() {
    let without_ehds = |file: &[u8]| {
        let rows = file.split(|&byte| byte == b'\r');
        rows.map(|row| row[..row.iter().rposition(|&byte| byte == b',').unwrap_or(0)].to_vec())
            .collect::<Vec<_>>()
    };
    for name in ["excel-windows-1252", "half-and-multi-line"] {
        let original = fixture(name);
        let page = imported(&original);
        assert_eq!(value(&page.report(), "rated"), 28.0, "{name}");
        let report = page.report();
        assert!(
            ["Doppelgänger", "Will-o’-Wisp"]
                .iter()
                .all(|name| downloads(&report)[0].text.contains(name))
        );
        let written = written_back(&page);
        assert_ne!(written, original);
        assert_eq!(without_ehds(&written), without_ehds(&original), "{name}");
    }
}

#[test]
fn the_encoding_lasts_in_storage_and_in_a_shared_link() {
    let text = "Name,AC,HD,Atk,Dam,EHD\r\nDoppelgänger – élite,9,½,1,1,0\r\n";
    for name in [
        "UTF-8",
        "UTF-8+BOM",
        "UTF-16LE+BOM",
        "UTF-16BE+BOM",
        "windows-1252",
    ] {
        let original = encode(text, &name.parse().unwrap());
        let mut page = Page::at("#bestiary");
        page.0.stored = imported(&original).0.stored;
        assert_eq!(
            bytes(&page.press("Export").download.unwrap()),
            original,
            "{name}"
        );
        page.press("Rate");
        assert_eq!(written_back(&page), original, "{name}");
        let mut friend = Page::at(&page.0.link.to_string());
        friend.press("Keep in this browser");
        assert_eq!(friend.0.stored, page.0.stored, "{name}");
        page.press("Remove");
        assert_eq!(page.0.stored, [], "{name}");
    }
}

#[test]
fn a_list_stored_without_its_encoding_opens_and_exports_for_excel() {
    let text = LIST.replace("Imp", "Émp");
    let mut page = Page::at("#bestiary");
    page.0.stored = vec![("list1:old.csv".into(), text.clone())];
    page.press("Rate");
    assert_eq!(value(&page.report(), "rated"), 3.0);
    let exported = decode(&bytes(&page.press("Export").download.unwrap())).unwrap();
    assert_eq!((exported.text, exported.encoding.has_mark), (text, true));
}
