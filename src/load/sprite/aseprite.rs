//! Aseprite's JSON export.

use super::layers::flatten;
use super::names::telling_names;
use super::reels::Reels;
use crate::anim::{Clip, Frame, Image};
use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::loader::Loader;
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::world::{Bounds, Vector};
use serde::Deserialize;
use serde_json::Value;

/// Bytes.
const LARGEST_EXPORT: u64 = LARGEST_FILE / 4;
/// Over all tags together.
const MOST_FRAMES: usize = 100_000;
/// With more source files or split tags than this, the frames are taken in order.
const MOST_REELS: usize = 1000;
/// Milliseconds that a frame lasts.
const USUAL_DURATION: f64 = 100.0;
const SHORTEST_DURATION: f64 = 1.0;
const LONGEST_DURATION: f64 = 1e6;
/// The name of the slice that is stretched over a character's box.
const FIT: &str = "fit";

#[derive(Deserialize)]
struct Export {
    /// A list, or a map in the order of the document.
    frames: Value,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<Tag>,
    #[serde(default)]
    layers: Value,
    #[serde(default)]
    slices: Value,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes it in quotes, and other tools as a number.
    #[serde(default)]
    repeat: Value,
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

/// A sheet's image, its first frame, and each tag's clip.
pub(super) struct Sheet {
    pub image: Image,
    pub first: Frame,
    pub tags: Vec<(String, Clip)>,
    /// Its `fit` slice, from the feet.
    pub fit: Option<Bounds>,
}

impl Loader<'_> {
    pub(super) fn sheet(&mut self, origin: &Origin, offset: Vector) -> Result<Sheet, Error> {
        let label = origin.label();
        let text = self.text(origin, LARGEST_EXPORT)?;
        let export: Export = read_json(&label, &text, "an Aseprite sheet")?;
        let picture = self.find_picture(&export.meta.image, origin);
        let image = self.image(&picture.map_err(|error| error.in_file(&label))?)?;
        let mut warnings = Vec::new();
        let sheet = export.into_sheet(image, &mut warnings);
        let mut sheet = sheet.map_err(|error| error.in_file(&label))?;
        for warning in warnings {
            self.warn(warning.in_file(&label).into());
        }
        sheet.first.corner += offset;
        for frame in sheet.tags.iter_mut().flat_map(|(_, clip)| &mut clip.frames) {
            frame.corner += offset;
        }
        Ok(sheet)
    }

    /// Aseprite may write the path that the image had on the artist's machine, so its bare name is
    /// tried too.
    fn find_picture(&self, path: &str, sheet: &Origin) -> Result<Origin, Error> {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let found = self.project.find_path(path, Some(sheet));
        found.or_else(|_| self.project.find_path(file_name, Some(sheet)))
    }
}

fn broken(problem: impl Into<String>) -> Error {
    Error::new(problem).help("export it again from Aseprite, with JSON data and tags")
}

impl Export {
    fn into_sheet(self, mut image: Image, warnings: &mut Vec<Error>) -> Result<Sheet, Error> {
        let fit = self.fit()?;
        let (names, entries) = cut_out(self.frames, &image)?;
        let parsed = telling_names(&names);
        let reels = parsed.as_deref().map(Reels::named);
        let reels = reels.filter(|reels| reels.reels.len() <= MOST_REELS);
        let reels = reels.unwrap_or_else(|| Reels::plain(entries.len()));
        warnings.extend(export_warnings(&reels, &names, &self.meta));

        let mut stacks = Vec::new();
        for stack in &reels.stacks {
            stacks.push(Vec::from_iter(stack.iter().map(|&entry| entries[entry])));
        }
        let mut frames: Vec<Frame> = stacks.iter().map(|stack| stack[0]).collect();
        if reels.has_layers()
            && let Some((flat_image, flat_frames)) = flatten(&image, &stacks)
        {
            image = flat_image;
            frames = flat_frames;
        }
        let first = *frames
            .first()
            .ok_or_else(|| broken("the sheet has no frames"))?;
        let tags = tagged(self.meta.frame_tags, &reels, &frames, entries.len())?;
        Ok(Sheet {
            image,
            first,
            tags,
            fit,
        })
    }

    fn fit(&self) -> Result<Option<Bounds>, Error> {
        let mut slices = self.meta.slices.as_array().into_iter().flatten();
        let is_fit = |name: &str| name.trim().eq_ignore_ascii_case(FIT);
        let Some(slice) = slices.find(|slice| slice["name"].as_str().is_some_and(is_fit)) else {
            return Ok(None);
        };
        let area = Area::deserialize(&slice["keys"][0]["bounds"]).ok();
        let Some(Area { x, y, w, h }) = area.filter(|area| area.w > 0 && area.h > 0) else {
            return Err(Error::new(format!(
                "the slice `{FIT}` is empty, or lies outside the frame"
            ))
            .help("draw it round the part of the frame that is the character's box"));
        };
        let first = match &self.frames {
            Value::Object(map) => map.values().next(),
            list => list.get(0),
        };
        // A frame that can't be read gets its own error later.
        let Some(Ok(frame)) = first.map(ExportedFrame::deserialize) else {
            return Ok(None);
        };
        let corner = frame.seen_from_feet(x, y);
        Ok(Some(Bounds::between(
            corner,
            corner + Vector::new(w.into(), -f64::from(h)),
        )))
    }
}

/// The name and the picture of each entry.
fn cut_out(listed: Value, image: &Image) -> Result<(Vec<String>, Vec<Frame>), Error> {
    let mut named = Vec::new();
    match listed {
        Value::Object(map) => named.extend(map),
        Value::Array(list) => {
            for value in list {
                let name = value["filename"].as_str().unwrap_or_default().to_owned();
                named.push((name, value));
            }
        }
        _ => {}
    }
    let mut names = Vec::new();
    let mut frames = Vec::new();
    for (index, (name, value)) in named.into_iter().enumerate() {
        let exported = ExportedFrame::deserialize(value)
            .map_err(|error| broken(format!("frame {index}: {error}")))?;
        let Some(frame) = exported.within(image, index) else {
            return Err(broken(format!(
                "frame {index} is rotated, or lies outside the image"
            )));
        };
        names.push(name);
        frames.push(frame);
    }
    Ok((names, frames))
}

/// Each tag's frames, in the order of play.
fn tagged(
    listed: Vec<Tag>,
    reels: &Reels,
    frames: &[Frame],
    entry_count: usize,
) -> Result<Vec<(String, Clip)>, Error> {
    let blank = Frame {
        area: [0; 4],
        ..frames[0]
    };
    let mut tags = Vec::new();
    let mut total = 0;
    let mut previous = None;
    for tag in listed {
        let index = reels.reel_of(&tag.name, [tag.from, tag.to], previous);
        previous = Some((index, tag.to));
        let reel = &reels.reels[index];
        let is_split = reel.tag.is_some();
        let numbers = if is_split {
            0..=reel.length() - 1
        } else {
            tag.from..=tag.to
        };
        if numbers.is_empty() || (!is_split && tag.to >= entry_count.max(reel.frames.len())) {
            let message = format!("the tag `{}` names frames that the sheet lacks", tag.name);
            let help = "export it again with Ignore Empty off, and with all of its frames";
            return Err(Error::new(message).help(help));
        }
        let passes = tag.passes()?;
        let repeated = (numbers.end() - numbers.start())
            .saturating_add(1)
            .saturating_mul(passes.into());
        if total + repeated.min(MOST_FRAMES) >= MOST_FRAMES
            || *numbers.end() >= MOST_FRAMES.max(entry_count)
        {
            return Err(broken(format!(
                "the tag `{}` names too many frames",
                tag.name
            )));
        }
        let frame = |number| {
            reel.frames
                .get(&number)
                .map_or(blank, |&place| frames[place])
        };
        let clip = in_playing_order(numbers.map(frame).collect(), &tag.direction, passes);
        total += clip.frames.len();
        tags.push((tag.name, clip));
    }
    // Each of several files is a clip by its own name too, after the tags.
    if reels.reels.len() > 1 {
        for reel in &reels.reels {
            let played = reel.frames.values().map(|&place| frames[place]).collect();
            tags.push((
                reel.tag.unwrap_or(reel.short_title()).to_owned(),
                Clip::looped(played),
            ));
        }
    }
    Ok(tags)
}

/// For the export options that leave room for a wrong picture.
fn export_warnings(reels: &Reels, names: &[String], meta: &Meta) -> Vec<Error> {
    let mut warnings = Vec::new();
    let help = "export it again with Split Layers off";
    if reels.has_layers() {
        let message = "the sheet was exported with Split Layers, so its layers are drawn over one another, without their blend modes";
        warnings.push(Error::new(message).help(help));
    } else if names_several_layers(names, meta) {
        let message =
            "the sheet seems to be exported with Split Layers, so each frame shows only one layer";
        warnings.push(Error::new(message).help(help));
    }
    if reels.has_several_files() {
        let message =
            "the sheet was exported from several files, and doesn't say which file each tag is in";
        let help = "name each tag after its file, or export one file with a tag for each clip";
        warnings.push(Error::new(message).help(help));
    } else if let Some(tag) = restarting_tag(&meta.frame_tags) {
        let message = format!(
            "the sheet seems to be exported from several files, so the tag `{}` may play another file's frames",
            tag.name
        );
        warnings
            .push(Error::new(message).help("export it again with Item Filename at its default"));
    }
    if reels.has_gaps() && !reels.has_layers() {
        let message = "the sheet skips frames, as with Ignore Empty, so nothing is drawn for those";
        warnings.push(Error::new(message).help("export it again with Ignore Empty off"));
    }
    warnings
}

/// Each file's tags are listed in the order of their frames, and count from that file's start.
fn restarting_tag(tags: &[Tag]) -> Option<&Tag> {
    let later = tags.iter().position(|tag| tag.from > 0)?;
    tags[later..].iter().find(|tag| tag.from == 0)
}

/// Whether the frames are named after different layers, in a form of the artist's own.
fn names_several_layers(names: &[String], meta: &Meta) -> bool {
    let layer_in = |frame: Option<&String>| {
        let mut layers = meta
            .layers
            .as_array()?
            .iter()
            .filter_map(|layer| layer["name"].as_str());
        layers.find(|layer| frame.is_some_and(|frame| frame.contains(layer)))
    };
    match (layer_in(names.first()), layer_in(names.last())) {
        (Some(first), Some(last)) => first != last,
        _ => false,
    }
}

impl ExportedFrame {
    /// The feet are at the bottom centre of the frame as it was before trimming.
    fn seen_from_feet(&self, x: u16, y: u16) -> Vector {
        let whole = self.source_size.unwrap_or(self.frame);
        Vector::new(
            f64::from(x) - f64::from(whole.w / 2),
            f64::from(whole.h) - f64::from(y),
        )
    }

    /// `None` if it can't be cut out of the image.
    fn within(&self, image: &Image, number: usize) -> Option<Frame> {
        let Area { x, y, w, h } = self.frame;
        let [left, top, width, height] = [x, y, w, h].map(usize::from);
        if self.rotated || left + width > image.width || top + height > image.height {
            return None;
        }
        let trim = self.sprite_source_size.unwrap_or_default();
        let corner = self.seen_from_feet(trim.x, trim.y);
        // Inner Padding shows only as a frame that is larger than its picture, by the same on every
        // side.
        let spare = w.saturating_sub(trim.w);
        let is_padded = trim.w > 0 && spare == h.saturating_sub(trim.h);
        let padding = if is_padded { usize::from(spare / 2) } else { 0 };
        let duration = self.duration.unwrap_or(USUAL_DURATION);
        Some(Frame {
            number,
            area: [
                left + padding,
                top + padding,
                width - 2 * padding,
                height - 2 * padding,
            ],
            corner,
            seconds: duration.clamp(SHORTEST_DURATION, LONGEST_DURATION) / 1000.0,
        })
    }
}

impl Tag {
    /// How many times it plays, where each way of a ping-pong counts as one. 0 is without end.
    fn passes(&self) -> Result<u16, Error> {
        let count = match &self.repeat {
            Value::Null => return Ok(0),
            Value::String(text) => text.trim().parse(),
            other => other.to_string().parse(),
        };
        count.map_err(|_| {
            broken(format!(
                "the `repeat` of the tag `{}` must be a whole number from 0 to {}",
                self.name,
                u16::MAX
            ))
        })
    }
}

fn in_playing_order(mut pass: Vec<Frame>, direction: &str, passes: u16) -> Clip {
    if direction.ends_with("reverse") {
        pass.reverse();
    }
    let turns_back = direction.starts_with("pingpong") && pass.len() > 1;
    let loops = passes == 0;
    let mut frames = pass.clone();
    for _ in 1..if loops && turns_back { 2 } else { passes } {
        if turns_back {
            pass.reverse();
        }
        // The frame at which it turns is shown once.
        frames.extend(&pass[usize::from(turns_back)..]);
    }
    if loops && turns_back {
        frames.pop();
    }
    Clip {
        loops,
        ..Clip::looped(frames)
    }
}
