//! Aseprite's JSON export.

use crate::anim::{Frame, Image};
use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::loader::Loader;
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::world::Vector;
use serde::Deserialize;

/// Bytes.
const LARGEST_EXPORT: u64 = LARGEST_FILE / 4;
/// Over all tags together.
const MOST_FRAMES: usize = 100_000;
/// Milliseconds that a frame lasts.
const USUAL_DURATION: f64 = 100.0;
const SHORTEST_DURATION: f64 = 1.0;
const LONGEST_DURATION: f64 = 1e6;

#[derive(Deserialize)]
struct Export {
    /// A list, or a map in the order of the document.
    frames: serde_json::Value,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ExportedFrame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// Milliseconds.
    duration: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

/// A sheet's image, its first frame, and each tag's frames.
pub(in crate::load) struct Sheet {
    pub image: Image,
    pub first: Frame,
    pub tags: Vec<(String, Vec<Frame>)>,
}

impl Loader<'_> {
    pub(in crate::load) fn sheet(&self, origin: &Origin, offset: Vector) -> Result<Sheet, Error> {
        let label = origin.label();
        let text = self.text(origin, LARGEST_EXPORT)?;
        let export: Export = read_json(&label, &text, "an Aseprite sheet")?;
        let picture = self.find_picture(&export.meta.image, origin);
        let image = self.image(&picture.map_err(|error| error.in_file(&label))?)?;
        export.into_sheet(image, offset).map_err(|problem| {
            Error::new(problem)
                .help("export it again from Aseprite, with JSON data and tags")
                .in_file(&label)
        })
    }

    /// Aseprite may write the path that the image had on the artist's machine, so its bare name is tried too.
    fn find_picture(&self, path: &str, sheet: &Origin) -> Result<Origin, Error> {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let found = self.project.find_path(path, Some(sheet));
        found.or_else(|_| self.project.find_path(file_name, Some(sheet)))
    }
}

impl Export {
    fn into_sheet(self, image: Image, offset: Vector) -> Result<Sheet, String> {
        let listed = match self.frames {
            serde_json::Value::Object(map) => map.into_values().collect(),
            serde_json::Value::Array(list) => list,
            _ => Vec::new(),
        };
        let mut frames = Vec::new();
        for (index, value) in listed.into_iter().enumerate() {
            let exported = ExportedFrame::deserialize(value)
                .map_err(|error| format!("frame {index}: {error}"))?;
            let Some(frame) = exported.within(&image, index, offset) else {
                return Err(format!(
                    "frame {index} is rotated, or lies outside the image"
                ));
            };
            frames.push(frame);
        }
        let first = *frames.first().ok_or("the sheet has no frames")?;
        let mut tags = Vec::new();
        let mut total = 0;
        for tag in self.meta.frame_tags {
            let span = frames.get(tag.from..=tag.to).unwrap_or_default();
            if span.is_empty() || total >= MOST_FRAMES {
                return Err(format!(
                    "the tag `{}` names frames that the sheet lacks, or too many",
                    tag.name
                ));
            }
            let played = in_playing_order(span, &tag.direction);
            total += played.len();
            tags.push((tag.name, played));
        }
        Ok(Sheet { image, first, tags })
    }
}

impl ExportedFrame {
    /// `None` if it can't be cut out of the image.
    fn within(&self, image: &Image, number: usize, offset: Vector) -> Option<Frame> {
        let Area { x, y, w, h } = self.frame;
        let area @ [left, top, width, height] = [x, y, w, h].map(usize::from);
        if self.rotated || left + width > image.width || top + height > image.height {
            return None;
        }
        // The feet are at the bottom centre of the frame as it was before trimming.
        let trim = self.sprite_source_size.unwrap_or_default();
        let whole = self.source_size.unwrap_or(self.frame);
        let corner = Vector::new(
            f64::from(trim.x) - f64::from(whole.w / 2),
            f64::from(whole.h) - f64::from(trim.y),
        );
        let duration = self.duration.unwrap_or(USUAL_DURATION);
        Some(Frame {
            number,
            area,
            corner: corner + offset,
            seconds: duration.clamp(SHORTEST_DURATION, LONGEST_DURATION) / 1000.0,
        })
    }
}

fn in_playing_order(span: &[Frame], direction: &str) -> Vec<Frame> {
    let mut played = span.to_vec();
    if direction.ends_with("reverse") {
        played.reverse();
    }
    if direction.starts_with("pingpong")
        && let [_, between @ .., _] = &played[..]
    {
        let way_back: Vec<Frame> = between.iter().rev().copied().collect();
        played.extend(way_back);
    }
    played
}
