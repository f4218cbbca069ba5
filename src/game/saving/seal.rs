//! What every form of a save has round it: a signature, a line with its version, and a checksum.

use crate::error::{Error, ErrorKind};

const SIGNATURE: &[u8] = b"pronk save ";

pub(super) fn close(version: &str, contents: &[u8]) -> Vec<u8> {
    let mut bytes = [SIGNATURE, version.as_bytes(), b"\n", contents].concat();
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

/// The version and the contents.
pub(super) fn open(bytes: &[u8]) -> Result<(&str, &[u8]), Error> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(refusal("this is not a saved game"));
    }
    let open = || {
        let (signed, tail) = bytes.split_last_chunk()?;
        let rest = signed.strip_prefix(SIGNATURE)?;
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        let version = str::from_utf8(&rest[..end]).ok()?;
        (checksum(signed) == u64::from_le_bytes(*tail)).then_some((version, &rest[end + 1..]))
    };
    open().ok_or_else(damaged)
}

/// It finds accidents. Anyone can forge it, so what it covers is checked as well.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().map(|&byte| u64::from(byte)).fold(0, mix)
}

/// SplitMix64's finaliser. A state's hash may change between releases, and this may not.
pub(super) fn mix(digest: u64, word: u64) -> u64 {
    let mut bits = (digest ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

pub(super) fn refusal(message: impl Into<String>) -> Error {
    Error::new(message).of_kind(ErrorKind::Save)
}

pub(super) fn damaged() -> Error {
    refusal("the saved game is damaged")
}
