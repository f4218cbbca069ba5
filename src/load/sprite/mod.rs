//! A character's `sprite`: its sheet, and which tag each clip plays.

mod aseprite;
mod image;
mod layers;
mod names;
mod reels;

use crate::anim::{Clip, Phase, Sprite};
use crate::error::{plain_name, suggest};
use crate::load::character::file::{ClipFile, SpriteFile};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::{Folder, Origin};
use crate::load::values::{Range, Scale};
use crate::world::Vector;
use aseprite::Sheet;
use std::collections::BTreeMap;

const CLIP_SPEEDS: Range = Range::between(0.01, 100.0);

/// The sheet in `assets` that a character without one gets.
const BUILT_IN: &str = "pronk";
impl Loader<'_> {
    pub(super) fn sprite(&mut self, file: SpriteFile, scale: Scale) -> Loaded<Sprite> {
        let origin = match &file.sheet {
            Some(name) => self.find(Folder::Assets, name)?,
            None => self.project.find(Folder::Assets, BUILT_IN, None)?,
        };
        let is_built_in = file.sheet.is_none();
        let mut sprite = self.sprite_from(&origin, file, scale)?;
        sprite.is_stand_in = is_built_in;
        if is_built_in {
            self.report.clear();
        }
        Ok(sprite)
    }

    /// Leaves a report of which tag plays each clip.
    pub(super) fn sprite_from(
        &mut self,
        origin: &Origin,
        file: SpriteFile,
        scale: Scale,
    ) -> Loaded<Sprite> {
        let offset = match &file.offset {
            Some(offset) => scale.point("offset", offset)?,
            None => Vector::ZERO,
        };
        let Sheet {
            image,
            first,
            tags,
            fit,
        } = self.sheet(origin, offset)?;
        // Each tag is a clip of its own name. Of two with one name, the first counts.
        let mut clips = BTreeMap::new();
        let mut tag_names = BTreeMap::new();
        for (name, clip) in &tags {
            tag_names.entry(plain_name(name)).or_insert(name);
            clips
                .entry(plain_name(name))
                .or_insert_with(|| clip.clone());
        }
        let mut speeds = BTreeMap::new();
        for (name, entry) in file.clips.unwrap_or_default() {
            let (tag, speed) = match &entry.value {
                ClipFile::Tag(tag) => (Some(tag), &None),
                ClipFile::Settings(settings) => (settings.tag.as_ref(), &settings.speed),
            };
            if let Some(tag) = tag {
                let found = tags
                    .iter()
                    .find(|(name, _)| plain_name(name) == plain_name(tag));
                let Some((tag_name, clip)) = found else {
                    let message = format!("{} has no tag `{tag}`", origin.label());
                    let help = suggest(tag, tags.iter().map(|(name, _)| name.as_str()));
                    return Err(entry.location.mistake(message, help));
                };
                clips.insert(plain_name(&name), clip.clone());
                tag_names.insert(plain_name(&name), tag_name);
            }
            let speed = scale.or("speed", speed, CLIP_SPEEDS, 1.0)?;
            clips
                .entry(plain_name(&name))
                .and_modify(|clip| clip.speed = speed);
            speeds.insert(plain_name(&name), speed);
        }
        self.report.clear();
        for phase in Phase::ALL {
            let own = Sprite::nearest(phase, &tag_names).copied();
            self.report
                .push(match own.or(tags.first().map(|(name, _)| name)) {
                    Some(tag) => format!("{}: tag `{tag}`", phase.name()),
                    None => format!("{}: the first frame", phase.name()),
                });
        }
        let last_resort = tags
            .first()
            .map_or(Clip::looped(vec![first]), |(_, clip)| clip.clone());
        let mut sprite = Sprite::new(image, clips, &speeds, last_resort);
        sprite.fit = fit;
        Ok(sprite)
    }
}
