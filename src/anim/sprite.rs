//! A sheet's frames, and which of them each clip plays.

use super::phase::Phase;
use crate::error::plain_name;
use crate::world::{Bounds, Vector};
use std::collections::BTreeMap;

/// The tags that stand in for any phase.
const RESTING_TAGS: [&str; 2] = ["idle", "stand"];

#[derive(Debug)]
pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Its place in the sheet, from 0.
    pub number: usize,
    /// Left, top, width and height in the image.
    pub area: [usize; 4],
    /// The top left corner, from the character's feet, with y up. This undoes any trimming.
    pub corner: Vector,
    pub seconds: f64,
}

/// Frames in the order of play, with the tag's direction and repeats already applied.
/// It is never empty.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub frames: Vec<Frame>,
    pub speed: f64,
    /// False if it holds its last frame, even in a phase that has no end.
    pub loops: bool,
}

/// A character's sprite sheet. A [`Pose`](super::Pose) says which part of it to draw.
pub struct Sprite {
    image: Image,
    /// By plain name.
    clips: BTreeMap<String, Clip>,
    /// For each phase, its own clip or the nearest that the sheet has.
    phases: Vec<Clip>,
    /// The part of a frame that is stretched over the character's box, from the frame's feet.
    pub(crate) fit: Option<Bounds>,
    /// Whether the character names no sheet, and so has the built-in one.
    pub(crate) is_stand_in: bool,
}

impl std::fmt::Debug for Sprite {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Sprite")
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

impl Sprite {
    /// `last_resort` plays when no clip is near enough.
    /// `speeds` are for phases, whichever clip they end up with.
    pub(crate) fn new(
        image: Image,
        clips: BTreeMap<String, Clip>,
        speeds: &BTreeMap<String, f64>,
        last_resort: Clip,
    ) -> Self {
        let mut phases = Vec::new();
        for phase in Phase::ALL {
            let nearest = Self::nearest(phase, &clips);
            let speed = speeds.get(&plain_name(phase.name()));
            phases.push(Clip {
                speed: speed.copied().unwrap_or(1.0),
                ..nearest.unwrap_or(&last_resort).clone()
            });
        }
        Self {
            image,
            clips,
            phases,
            fit: None,
            is_stand_in: false,
        }
    }

    /// Of what is listed by the plain names of clips, the entry that stands for a phase.
    pub(crate) fn nearest<T>(phase: Phase, clips: &BTreeMap<String, T>) -> Option<&T> {
        let tags = [&[phase.name()], phase.stand_ins(), &RESTING_TAGS].concat();
        tags.iter().find_map(|tag| clips.get(&plain_name(tag)))
    }

    /// The width and height of the image, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.image.width, self.image.height]
    }

    /// The image's red, green, blue and alpha, row by row from the top. Alpha is not premultiplied.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.image.pixels
    }

    pub(crate) fn clip(&self, phase: Phase) -> &Clip {
        &self.phases[phase as usize]
    }

    /// The sheet's tag of this name, or else what plays for the phase of this name.
    pub(crate) fn named(&self, name: &str) -> Option<&Clip> {
        if let Some(clip) = self.clips.get(&plain_name(name)) {
            return Some(clip);
        }
        let phase = Phase::ALL.into_iter().find(|phase| phase.name() == name)?;
        Some(self.clip(phase))
    }
}

impl Clip {
    pub fn looped(frames: Vec<Frame>) -> Self {
        Self {
            frames,
            speed: 1.0,
            loops: true,
        }
    }

    /// How long it takes at its speed.
    pub fn seconds(&self) -> f64 {
        self.frames.iter().map(|frame| frame.seconds).sum::<f64>() / self.speed
    }

    /// The frame at a share of the way through. Past the end it is the last.
    pub fn at_share(&self, share: f64) -> Frame {
        let mut left = share * self.seconds() * self.speed;
        for frame in &self.frames {
            left -= frame.seconds;
            if left < 0.0 {
                return *frame;
            }
        }
        self.frames[self.frames.len() - 1]
    }

    /// The frame after playing for so long.
    pub fn at_time(&self, seconds: f64) -> Frame {
        let share = seconds / self.seconds();
        self.at_share(if self.loops { share.fract() } else { share })
    }
}
