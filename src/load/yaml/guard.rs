//! Limits that must hold before parsing, because the parser's time and memory run away past them.

use crate::error::Error;

pub(super) const DEEPEST: usize = 64;
pub(super) const MOST_VALUES: u32 = 1_000_000;

/// A rough reading that follows quotes and comments well enough to count brackets and values.
pub(super) fn check(file: &str, text: &str) -> Result<(), Error> {
    let mut depth = 0usize;
    let mut values = 0u32;
    for (index, line) in text.lines().enumerate() {
        let bytes = line.as_bytes();
        let mut quote = None;
        let mut previous = b':';
        let mut dashes = 0;
        for (column, &byte) in bytes.iter().enumerate() {
            let before_space = bytes.get(column + 1).is_none_or(|next| *next == b' ');
            match (quote, byte) {
                (Some(mark), _) if byte == mark && previous != b'\\' => quote = None,
                (Some(_), _) => {}
                (None, b'"' | b'\'') if b":,[{-".contains(&previous) => quote = Some(byte),
                (None, b'#') if column == 0 || bytes[column - 1] == b' ' => break,
                (None, b'[' | b'{') => {
                    depth += 1;
                    values += 1;
                }
                (None, b']' | b'}') => depth = depth.saturating_sub(1),
                (None, b',') => values += 1,
                (None, b':') if before_space => values += 1,
                (None, b'-' | b'?') if before_space && b":-?".contains(&previous) => {
                    dashes += 1;
                    values += 1;
                }
                _ => {}
            }
            if depth + dashes > DEEPEST {
                return Err(too_deep().at(file, text, index + 1));
            }
            if values > MOST_VALUES {
                return Err(too_many().at(file, text, index + 1));
            }
            if byte != b' ' {
                previous = byte;
            }
        }
    }
    Ok(())
}

pub(super) fn too_deep() -> Error {
    Error::new(format!("the file is nested more than {DEEPEST} deep"))
        .help("look for a bracket that is never closed")
}

pub(super) fn too_many() -> Error {
    Error::new(format!(
        "the file has more than {MOST_VALUES} values, counting what its aliases stand for"
    ))
    .help("draw large areas with `map` or `import`")
}
