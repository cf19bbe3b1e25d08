use oddsmith::form::Encoding;
use oddsmith::import::text::{decode, encode};
use oddsmith::report::spreadsheet_text;

const LIST: &str = "Monster,HD,Notes\r\nBête écarlate,½,“très” rapide – où est-elle passée\r\n";

#[test]
fn a_file_is_read_and_written_back_in_its_own_encoding() {
    for name in [
        "UTF-8",
        "UTF-8+BOM",
        "UTF-16LE+BOM",
        "UTF-16BE+BOM",
        "windows-1252",
    ] {
        let Ok(encoding) = name.parse::<Encoding>();
        let read = decode(&encode(LIST, &encoding)).unwrap();
        assert_eq!(
            (read.text.as_str(), read.encoding.to_string().as_str()),
            (LIST, name)
        );
    }
    let Ok(western) = "windows-1252".parse();
    assert_eq!(encode("ê½–", &western), [0xea, 0xbd, 0x96]);
}

#[test]
fn an_accent_far_into_a_file_is_still_found() {
    let text = "Orc,1,\n".repeat(30_000) + LIST;
    let Ok(western) = "windows-1252".parse();
    assert_eq!(decode(&encode(&text, &western)).unwrap().text, text);
}

#[test]
fn a_workbook_is_refused() {
    assert!(
        decode(b"PK\x03\x04\x14\0\x06\0")
            .unwrap_err()
            .contains("not plain text")
    );
}

#[test]
fn a_spreadsheet_takes_no_text_for_a_date() {
    assert_eq!(
        ["1/2", "1-1", "4+1", "1d4-1"].map(spreadsheet_text),
        ["'1/2", "'1-1", "4+1", "1d4-1"]
    );
}
