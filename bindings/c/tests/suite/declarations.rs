//! The header comes from the Rust, and LÖVE's and C#'s declarations from the header.
//! `PRONK_WRITE=1` writes them again.

use crate::header;
use std::path::Path;

const START: &str = "Generated from pronk.h";
const END: &str = "End of the generated part";

fn keep_current(path: &str, wanted: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let text = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    let wanted = wanted(&text);
    if std::env::var_os("PRONK_WRITE").is_some() {
        std::fs::write(&path, wanted).unwrap();
        return;
    }
    assert!(
        text == wanted,
        "{} is out of date: run `PRONK_WRITE=1 cargo test -p pronk-c declarations`",
        path.display()
    );
}

/// `text` with `generated` between the two lines that mark it.
fn spliced(text: &str, generated: &str) -> String {
    let marker = text.find(START).expect(START);
    let start = marker + text[marker..].find('\n').unwrap() + 1;
    let end = text[..text.find(END).expect(END)].rfind('\n').unwrap() + 1;
    format!("{}{generated}{}", &text[..start], &text[end..])
}

#[test]
fn are_current_and_every_binding_calls_every_function() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut bytes = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap())
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut bytes);
    let generated = String::from_utf8(bytes).unwrap();
    keep_current("include/pronk.h", |_| generated.clone());

    let declarations = header::declarations(&generated);
    let lua = declarations.join(";\n") + ";\n";
    // LuaJIT's calls are cheap, so it has no use for the one that does the work of three.
    for (path, part, spare) in [
        ("../love/pronk.lua", lua, Some("pronk_game_hold_and_tick")),
        ("../csharp/Pronk.cs", header::csharp(&declarations), None),
    ] {
        keep_current(path, |text| spliced(text, &part));
        let written = spliced(&std::fs::read_to_string(folder.join(path)).unwrap(), "");
        let words: Vec<&str> = written
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .collect();
        let called = part
            .split([' ', '*', '('])
            .filter(|&word| word.starts_with("pronk_") && Some(word) != spare);
        let missing: Vec<&str> = called.filter(|name| !words.contains(name)).collect();
        assert!(missing.is_empty(), "{path} never calls {missing:?}");
    }
}
