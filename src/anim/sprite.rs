//! A sheet's frames, and which of them each clip plays.

use super::graph::Phase;
use crate::error::plain_name;
use crate::world::Vector;
use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Left, top, width and height in the image.
    pub area: [usize; 4],
    /// The top left corner, from the character's feet, with y up. This undoes any trimming.
    pub corner: Vector,
    pub seconds: f64,
}

/// Frames in the order of play, with the tag's direction already applied.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub frames: Vec<Frame>,
    pub speed: f64,
}

#[derive(Debug)]
pub(crate) struct Sprite {
    pub image: Image,
    /// By plain name.
    pub clips: BTreeMap<String, Clip>,
    /// For each phase, its own clip or the nearest that the sheet has.
    phases: Vec<Clip>,
}

impl Sprite {
    /// `last_resort` plays when no clip is near enough. `speeds` are for phases, whichever clip they end up with.
    pub fn new(
        image: Image,
        clips: BTreeMap<String, Clip>,
        speeds: &BTreeMap<String, f64>,
        last_resort: Clip,
    ) -> Self {
        let choose = |phase: Phase| {
            let names = std::iter::once(phase.name())
                .chain(phase.stand_ins().iter().copied())
                .chain(["idle", "stand"]);
            let frames = names
                .filter_map(|name| clips.get(&plain_name(name)))
                .next()
                .unwrap_or(&last_resort)
                .frames
                .clone();
            Clip {
                frames,
                speed: speeds
                    .get(&plain_name(phase.name()))
                    .copied()
                    .unwrap_or(1.0),
            }
        };
        Self {
            phases: Phase::ALL.map(choose).to_vec(),
            image,
            clips,
        }
    }

    pub fn clip(&self, phase: Phase) -> &Clip {
        &self.phases[phase as usize]
    }

    pub fn named(&self, name: &str) -> Option<&Clip> {
        self.clips.get(&plain_name(name)).or_else(|| {
            Phase::ALL
                .iter()
                .find(|phase| phase.name() == name)
                .map(|&phase| self.clip(phase))
        })
    }
}

impl Clip {
    /// How long it takes at its speed.
    pub fn seconds(&self) -> f64 {
        self.frames.iter().map(|frame| frame.seconds).sum::<f64>() / self.speed
    }

    /// The frame at a share of the way through. Past the end it is the last.
    pub fn at_share(&self, share: f64) -> Frame {
        let mut left = share * self.seconds() * self.speed;
        let current = self.frames.iter().find(|frame| {
            left -= frame.seconds;
            left < 0.0
        });
        *current.unwrap_or(&self.frames[self.frames.len() - 1])
    }

    pub fn looping(&self, seconds: f64) -> Frame {
        self.at_share((seconds / self.seconds()).fract())
    }
}
