//! The files of other tools, with the fuzzer's text as one of their values. Raw bytes seldom stay
//! sound JSON for long enough to reach the readers of formulas, placeholders and copies.
#![no_main]

use oddsmith::import::fifth::import;
use serde_json::{Value, json};

const FILES: [&str; 4] = [
    include_str!("../../tests/fifth/files/bog-queen-foundry.json"),
    include_str!("../../tests/fifth/files/bog-queen-tetra-cube.monster"),
    include_str!("../../tests/fifth/files/bog-queen-5etools.json"),
    include_str!("../../tests/fifth/files/bog-queen-5e-bits.json"),
];

/// Replaces the value that is `steps` further on, in the order of the file.
fn replace(value: &mut Value, steps: &mut i32, with: &Value) {
    *steps -= 1;
    match value {
        _ if *steps == -1 => *value = with.clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| replace(item, steps, with)),
        Value::Object(fields) => fields
            .values_mut()
            .for_each(|item| replace(item, steps, with)),
        _ => {}
    }
}

fn read(source: &str) {
    import(source)
        .iter()
        .flatten()
        .for_each(|found| drop(found.block()));
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (format, place, text) = input;
    let value = serde_json::from_str(text).unwrap_or_else(|_| json!(text));
    match format % 7 {
        4 => read(&format!(
            "<compendium><monster><ac>9</ac><hp>9</hp>{text}</monster></compendium>"
        )),
        5 => read(&format!("```statblock\nac: 9\nhp: 9\n{text}\n```")),
        6 => {
            let mut file: Value = serde_json::from_str(FILES[2]).unwrap();
            let copy = json!({"name": "Copy", "source": "", "_copy": {"name": "Bog Queen", "source": file["monster"][0]["source"], "_mod": value}});
            file["monster"].as_array_mut().unwrap().push(copy);
            read(&file.to_string());
        }
        file => {
            let mut file = serde_json::from_str(FILES[usize::from(file)]).unwrap();
            replace(&mut file, &mut place.into(), &value);
            read(&file.to_string());
        }
    }
});
