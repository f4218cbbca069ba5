//! Text as editors save it.

use crate::error::Error;

/// Decodes UTF-8, or UTF-16 with a BOM, and ends every line with `\n`. An empty file is refused.
pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<String, Error> {
    let help = "save it as UTF-8";
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        let text =
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok().filter(|_| odd.is_empty());
        text.ok_or_else(|| Error::new("the file begins as UTF-16, but is broken").help(help).in_file(file))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = &bytes[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            Error::new("this is not UTF-8 text").help(help).at(file, &String::from_utf8_lossy(bytes), line)
        })?,
    };
    if text.contains('\0') {
        return Err(Error::new("the file has zero bytes in it: it is binary, or UTF-16 without a BOM").help(help).in_file(file));
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty").help("write its contents, or take it out of use").at(file, "", 1));
    }
    // Some tools turn each CRLF into CR CR LF.
    Ok(if text.contains('\r') { text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}
