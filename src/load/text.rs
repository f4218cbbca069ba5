//! Text as editors save it.

use crate::error::{Error, shorten};
use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;

/// Decodes UTF-8, or UTF-16 with a BOM, and ends every line with `\n`. An empty file is refused.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String, Error> {
    let help = "save it as UTF-8";
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    if is_damaged {
        let good = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default();
        let line = 1 + good.matches('\n').count();
        return Err(Error::new("this is not UTF-8 text, nor whole UTF-16")
            .help(help)
            .at(file, &text, line));
    }
    if text.contains('\0') {
        return Err(Error::new(
            "the file has zero bytes in it: it is binary, or UTF-16 without a BOM",
        )
        .help(help)
        .in_file(file));
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty")
            .help("write its contents, or take it out of use")
            .at(file, "", 1));
    }
    // Some tools turn each CRLF into CR CR LF.
    Ok(if text.contains('\r') {
        text.replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// Changes the text in `bytes`, and keeps its encoding and its BOM.
/// `change` sees the line endings as they are.
#[cfg(feature = "workbench")]
pub(super) fn edit(bytes: &[u8], change: impl FnOnce(&str) -> Option<String>) -> Option<Vec<u8>> {
    use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    let changed = change(&text)?;
    let mut edited = bytes[..bom_length].to_vec();
    if encoding == UTF_16LE {
        edited.extend(changed.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        edited.extend(changed.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        edited.extend(changed.bytes());
    }
    Some(edited)
}

/// Reads JSON that should be `what`.
pub(super) fn read_json<T: DeserializeOwned>(
    file: &str,
    text: &str,
    what: &str,
) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        Error::new(format!(
            "this is not {what}: {}",
            shorten(&error.to_string())
        ))
        .help("save it again from its editor")
        .at(file, text, error.line())
    })
}

/// Whether JSON has this key at its top level. If it is broken, any mention of the key counts.
pub(super) fn has_json_key(text: &str, key: &str) -> bool {
    type Keys = std::collections::BTreeMap<String, serde::de::IgnoredAny>;
    text.contains(&format!("\"{key}\""))
        && serde_json::from_str(text).map_or(true, |keys: Keys| keys.contains_key(key))
}
