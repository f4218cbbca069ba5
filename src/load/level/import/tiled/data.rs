//! A Tiled layer's tiles, in every encoding.

use super::files::{Data, Layer};
use crate::error::{Error, shorten};
use base64::Engine;
use std::borrow::Cow;
use std::io::Read;

/// The `count` tiles of a layer or chunk. Nothing past them is ever unpacked.
pub(super) fn decode<'a>(
    layer: &Layer,
    data: &'a Data,
    count: usize,
) -> Result<Cow<'a, [u32]>, Error> {
    let broken = |problem: String| {
        Error::new(format!("the layer `{}` {problem}", shorten(&layer.name)))
            .help("save the map again from Tiled, as CSV or zlib")
    };
    let tiles = match data {
        Data::Tiles(tiles) => Cow::Borrowed(&tiles[..]),
        Data::Encoded(text) => Cow::Owned(unpack(layer, text, count).map_err(broken)?),
    };
    if tiles.len() != count {
        let found = if tiles.len() < count { "fewer" } else { "more" };
        return Err(broken(format!(
            "should have {count} tiles, and has {found}"
        )));
    }
    Ok(tiles)
}

fn unpack(layer: &Layer, text: &str, count: usize) -> Result<Vec<u32>, String> {
    if layer.encoding != "base64" {
        return Err(format!(
            "has the unsupported encoding `{}`",
            shorten(&layer.encoding)
        ));
    }
    let text: String = text.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD
        .decode(text)
        .map_err(|error| format!("has broken base64: {error}"))?;
    let unpacking: Box<dyn Read> = match layer.compression.as_str() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..])
                .map_err(|error| format!("has broken zstd data: {error}"))?,
        ),
        other => {
            return Err(format!(
                "has the unsupported compression `{}`",
                shorten(other)
            ));
        }
    };
    // One tile too many is enough to tell that there are more.
    let limit = (count + 1) * size_of::<u32>();
    let mut bytes = Vec::new();
    unpacking
        .take(limit as u64)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("can't be unpacked: {error}"))?;
    let (words, _) = bytes.as_chunks();
    Ok(words.iter().copied().map(u32::from_le_bytes).collect())
}
