//! Sorting a sheet's frames into the files and tags that they came from, so that a tag finds its
//! own.

use super::names::FrameName;
use crate::error::plain_name;
use std::collections::BTreeMap;

/// The frames of one source file, or with Split Tags, of one of its tags.
pub(super) struct Reel<'a> {
    pub title: &'a str,
    pub tag: Option<&'a str>,
    /// For each number that it has, that frame's place among all of the sheet's.
    pub frames: BTreeMap<usize, usize>,
}

pub(super) struct Reels<'a> {
    pub reels: Vec<Reel<'a>>,
    /// For each frame, the entries of the export that are its layers, from the bottom.
    pub stacks: Vec<Vec<usize>>,
}

impl<'a> Reels<'a> {
    /// For a sheet whose entries are its frames, in order.
    pub fn plain(count: usize) -> Self {
        let reel = Reel {
            title: "",
            tag: None,
            frames: (0..count).map(|number| (number, number)).collect(),
        };
        Self {
            reels: vec![reel],
            stacks: (0..count).map(|entry| vec![entry]).collect(),
        }
    }

    pub fn named(names: &[FrameName<'a>]) -> Self {
        let mut reels = Vec::new();
        let mut stacks: Vec<Vec<usize>> = Vec::new();
        let mut places = BTreeMap::new();
        for (entry, name) in names.iter().enumerate() {
            let place = *places.entry((name.title, name.tag)).or_insert(reels.len());
            if place == reels.len() {
                reels.push(Reel {
                    title: name.title,
                    tag: name.tag,
                    frames: BTreeMap::new(),
                });
            }
            let frame = *reels[place]
                .frames
                .entry(name.number)
                .or_insert(stacks.len());
            if frame == stacks.len() {
                stacks.push(Vec::new());
            }
            stacks[frame].push(entry);
        }
        Self { reels, stacks }
    }

    pub fn has_layers(&self) -> bool {
        self.stacks.iter().any(|stack| stack.len() > 1)
    }

    pub fn has_several_files(&self) -> bool {
        self.reels
            .iter()
            .any(|reel| reel.title != self.reels[0].title)
    }

    pub fn has_gaps(&self) -> bool {
        self.reels
            .iter()
            .any(|reel| reel.length() > reel.frames.len())
    }

    /// The reel that a tag belongs to. The export lists each file's tags in turn, and doesn't say
    /// where one file's end. `previous` is the reel and the last frame of the tag before.
    pub fn reel_of(
        &self,
        name: &str,
        [from, to]: [usize; 2],
        previous: Option<(usize, usize)>,
    ) -> usize {
        let plain = plain_name(name);
        let is_namesake = |reel: &Reel| match reel.tag {
            Some(tag) => tag == name,
            None => plain_name(reel.short_title()) == plain || plain_name(reel.title) == plain,
        };
        if let Some(reel) = self.reels.iter().position(is_namesake) {
            return reel;
        }
        let start = match previous {
            Some((reel, last)) if from <= last => reel + 1,
            Some((reel, _)) => reel,
            None => 0,
        };
        let mut later = start..self.reels.len();
        let fitting = later.find(|&reel| to < self.reels[reel].length());
        fitting.unwrap_or(previous.map_or(0, |(reel, _)| reel))
    }
}

impl Reel<'_> {
    /// With the frames that it skips.
    pub fn length(&self) -> usize {
        self.frames
            .last_key_value()
            .map_or(0, |(last, _)| last.saturating_add(1))
    }

    /// `run`, for `hero_run`.
    pub fn short_title(&self) -> &str {
        let parts = self.title.split_once(['_', '-', ' ']);
        parts.map_or(self.title, |(_, rest)| rest)
    }
}
