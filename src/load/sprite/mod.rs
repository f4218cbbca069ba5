//! Sprites from Aseprite's JSON export.

use crate::anim::{Clip, Frame, Image, Sprite};
use crate::error::{Error, plain_name, suggest};
use crate::load::character::file::{ClipFile, SpriteFile};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, LARGEST_FILE, Origin};
use crate::load::text::read_json;
use crate::load::values::{Range, Scale};
use crate::world::Vector;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The sheet in `assets` that a character without one gets.
const BUILT_IN: &str = "pronk";
const MOST_PIXELS: usize = 4096 * 4096;
/// Over all tags together.
const MOST_FRAMES: usize = 100_000;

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
pub(super) struct Sheet {
    image: Image,
    first: Frame,
    tags: Vec<(String, Vec<Frame>)>,
}

impl Loader<'_> {
    pub(super) fn sprite(&mut self, file: SpriteFile, scale: Scale) -> Loaded<Sprite> {
        let origin = match &file.sheet {
            Some(name) => self
                .project
                .find(
                    Folder::Assets,
                    &name.value,
                    Some(self.origin(name.location)),
                )
                .map_err(|error| name.location.blame(error))?,
            None => self.project.find(Folder::Assets, BUILT_IN, None)?,
        };
        let offset = file
            .offset
            .map(|offset| scale.point("offset", &offset))
            .transpose()?
            .unwrap_or(Vector::ZERO);
        let Sheet { image, first, tags } = self.sheet(&origin, offset)?;
        let clip = |frames: &Vec<Frame>| Clip {
            frames: frames.clone(),
            speed: 1.0,
        };
        let mut clips: BTreeMap<String, Clip> = tags
            .iter()
            .rev()
            .map(|(name, frames)| (plain_name(name), clip(frames)))
            .collect();
        let mut speeds = BTreeMap::new();
        for (name, entry) in file.clips.unwrap_or_default() {
            let (tag, speed) = match &entry.value {
                ClipFile::Tag(tag) => (Some(tag), &None),
                ClipFile::Settings(settings) => (settings.tag.as_ref(), &settings.speed),
            };
            if let Some(tag) = tag {
                let help = || suggest(tag, tags.iter().map(|(name, _)| name.as_str()));
                let found = tags
                    .iter()
                    .find(|(name, _)| plain_name(name) == plain_name(tag));
                let (_, frames) = found.ok_or_else(|| {
                    entry
                        .location
                        .mistake(format!("{} has no tag `{tag}`", origin.label()), help())
                })?;
                clips.insert(plain_name(&name), clip(frames));
            }
            let speed = scale.or("speed", speed, Range::between(0.01, 100.0), 1.0)?;
            clips
                .entry(plain_name(&name))
                .and_modify(|clip| clip.speed = speed);
            speeds.insert(plain_name(&name), speed);
        }
        let last_resort = clip(tags.first().map_or(&vec![first], |(_, frames)| frames));
        Ok(Sprite::new(image, clips, &speeds, last_resort))
    }

    pub(super) fn sheet(&self, origin: &Origin, offset: Vector) -> Result<Sheet, Error> {
        let label = origin.label();
        let text = self.text(origin, LARGEST_FILE / 4)?;
        let broken = |message: String| {
            Error::new(message)
                .help("export it again from Aseprite, with JSON data and tags")
                .in_file(&label)
        };
        let export: Export = read_json(&label, &text, "an Aseprite sheet")?;
        // Aseprite may write the path that the image had on the artist's machine.
        let file_name = export
            .meta
            .image
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default();
        let picture = self
            .project
            .find_path(&export.meta.image, Some(origin))
            .or_else(|_| self.project.find_path(file_name, Some(origin)));
        let image = self.image(&picture.map_err(|error| error.in_file(&label))?)?;

        let listed = match export.frames {
            serde_json::Value::Object(map) => map.into_values().collect(),
            serde_json::Value::Array(list) => list,
            _ => Vec::new(),
        };
        let mut frames = Vec::new();
        for (index, value) in listed.into_iter().enumerate() {
            let frame = ExportedFrame::deserialize(value)
                .map_err(|error| broken(format!("frame {index}: {error}")))?;
            let area @ [left, top, width, height] =
                [frame.frame.x, frame.frame.y, frame.frame.w, frame.frame.h].map(usize::from);
            if frame.rotated || left + width > image.width || top + height > image.height {
                return Err(broken(format!(
                    "frame {index} is rotated, or lies outside the image"
                )));
            }
            let trim = frame.sprite_source_size.unwrap_or_default();
            let whole = frame.source_size.unwrap_or(frame.frame);
            let corner = Vector::new(
                f64::from(trim.x) - f64::from(whole.w / 2),
                f64::from(whole.h) - f64::from(trim.y),
            ) + offset;
            frames.push(Frame {
                number: index,
                area,
                corner,
                seconds: frame.duration.unwrap_or(100.0).clamp(1.0, 1e6) / 1000.0,
            });
        }
        let first = *frames
            .first()
            .ok_or_else(|| broken("the sheet has no frames".into()))?;
        let mut tags = Vec::new();
        let mut total = 0;
        for tag in export.meta.frame_tags {
            let span = frames
                .get(tag.from..tag.to.saturating_add(1))
                .filter(|span| !span.is_empty() && total < MOST_FRAMES);
            let mut played = span
                .ok_or_else(|| {
                    broken(format!(
                        "the tag `{}` names frames that the sheet lacks, or too many",
                        tag.name
                    ))
                })?
                .to_vec();
            if tag.direction.ends_with("reverse") {
                played.reverse();
            }
            if tag.direction.starts_with("pingpong") && played.len() > 2 {
                played.extend(
                    played[1..played.len() - 1]
                        .iter()
                        .rev()
                        .copied()
                        .collect::<Vec<_>>(),
                );
            }
            total += played.len();
            tags.push((tag.name, played));
        }
        Ok(Sheet { image, first, tags })
    }

    fn image(&self, origin: &Origin) -> Result<Image, Error> {
        let broken = |problem: String| {
            Error::new(format!("can't read the image: {problem}"))
                .help("export the sheet as a PNG")
                .in_file(&origin.label())
        };
        let mut decoder = png::Decoder::new(std::io::Cursor::new(
            self.project.read(origin, LARGEST_FILE)?,
        ));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder
            .read_info()
            .map_err(|error| broken(error.to_string()))?;
        let width = reader.info().width as usize;
        let height = reader.info().height as usize;
        let size = reader
            .output_buffer_size()
            .filter(|_| width.saturating_mul(height) <= MOST_PIXELS);
        let mut bytes =
            vec![0; size.ok_or_else(|| broken("it has more pixels than 4096 x 4096".into()))?];
        let colours = reader
            .next_frame(&mut bytes)
            .map_err(|error| broken(error.to_string()))?
            .color_type;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [0; 4],
        };
        Ok(Image {
            width,
            height,
            pixels: bytes.chunks_exact(colours.samples()).map(pixel).collect(),
        })
    }
}
