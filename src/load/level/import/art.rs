//! Opening a sketch's images, to make the level's art. Nothing here can stop a level from loading.

use super::sketch::{ImageName, MOST_TILES, Sketch, SketchedLayer};
use super::terrain::Landmark;
use crate::error::{Error, shorten};
use crate::load::loader::Loader;
use crate::world::{Art, ArtImage, PlacedTile};
use std::collections::{BTreeMap, BTreeSet};

/// Over all images. Each takes 4 bytes.
const MOST_PIXELS: usize = 32 << 20;

/// The art, if any of it can be drawn, and a line for the report.
pub(super) struct OpenedArt {
    pub art: Option<Art>,
    pub report: Option<String>,
    /// Why some of it is not drawn.
    pub fault: Option<String>,
}

impl Loader<'_> {
    /// `pictures` are those that things take with them.
    pub(super) fn open_art(
        &self,
        mut sketch: Sketch,
        mut pictures: BTreeMap<u32, Vec<PlacedTile>>,
        landmarks: &[Landmark],
    ) -> OpenedArt {
        if sketch.tile_count > MOST_TILES {
            return OpenedArt {
                art: None,
                report: None,
                fault: Some(format!("it has more than {MOST_TILES} tiles")),
            };
        }
        let on_layers = sketch
            .layers
            .iter()
            .flat_map(|sketched| &sketched.layer.tiles);
        let (images, faults) =
            self.open_images(&sketch.images, on_layers.chain(pictures.values().flatten()));
        let mut has_holes = false;
        let mut drawn = 0;
        sketch.layers.retain_mut(
            |SketchedLayer {
                 layer, is_backdrop, ..
             }| {
                let count = layer.tiles.len();
                layer.fit(&images);
                // The lost tiles may be a floor, so then every thing is drawn over what is left.
                has_holes |= !*is_backdrop && layer.tiles.len() < count;
                drawn += layer.tiles.len();
                !layer.tiles.is_empty()
            },
        );
        pictures.retain(|_, tiles| {
            tiles.retain_mut(|tile| tile.fit(&images));
            drawn += tiles.len();
            !tiles.is_empty()
        });

        let report = match sketch.tile_count {
            0 => None,
            count if count <= drawn => Some(format!("art: {count} tiles")),
            count => Some(format!("art: {drawn} of {count} tiles")),
        };
        let mut art = None;
        if drawn > 0 {
            let shown = if has_holes {
                BTreeSet::new()
            } else {
                shown_things(&sketch.layers, landmarks)
            };
            let layers = sketch
                .layers
                .into_iter()
                .map(|sketched| sketched.layer)
                .collect();
            art = Some(Art::new(images, layers, sketch.background, shown, pictures));
        }
        OpenedArt {
            art,
            report,
            fault: faults.first().map(describe),
        }
    }

    /// An image that is unused, or can't be had, is left empty.
    fn open_images<'a>(
        &self,
        names: &[ImageName],
        tiles: impl Iterator<Item = &'a PlacedTile>,
    ) -> (Vec<ArtImage>, Vec<Error>) {
        let mut is_used = vec![false; names.len()];
        for tile in tiles {
            is_used[tile.image as usize] = true;
        }
        let mut images = Vec::new();
        let mut faults = Vec::new();
        let mut pixel_count = 0;
        for (name, is_used) in names.iter().zip(is_used) {
            let mut image = ArtImage::default();
            if is_used && pixel_count <= MOST_PIXELS {
                match self.open_image(name) {
                    Ok(opened) => image = opened,
                    Err(fault) => faults.push(fault),
                }
                pixel_count += image.pixels.len();
                if pixel_count > MOST_PIXELS {
                    image = ArtImage::default();
                    let message = format!("its images have more than {MOST_PIXELS} pixels");
                    faults.push(Error::new(message));
                }
            }
            images.push(image);
        }
        (images, faults)
    }

    fn open_image(&self, name: &ImageName) -> Result<ArtImage, Error> {
        let origin = self.project.find_path(&name.path, Some(&name.named_by))?;
        let mut image = self.image(&origin)?;
        if let Some(clear) = name.clear {
            for pixel in image.pixels.iter_mut().filter(|pixel| pixel[..3] == clear) {
                *pixel = [0; 4];
            }
        }
        Ok(ArtImage {
            size: [image.width, image.height],
            pixels: image.pixels,
        })
    }
}

fn describe(fault: &Error) -> String {
    match fault.file() {
        Some(file) => format!("{}: {}", shorten(file), fault.message()),
        None => fault.message().to_owned(),
    }
}

/// The ground that mostly lies under the art, as no editor says which picture stands for it, and the
/// zones that have pictures of their own.
fn shown_things(layers: &[SketchedLayer], landmarks: &[Landmark]) -> BTreeSet<u32> {
    let mut votes: BTreeMap<u32, i64> = BTreeMap::new();
    for landmark in landmarks {
        let may_show = |sketched: &&SketchedLayer| match &landmark.art_layers {
            Some(own) => own.contains(&sketched.id),
            None => !sketched.is_backdrop,
        };
        let is_covered = layers
            .iter()
            .filter(may_show)
            .any(|sketched| sketched.layer.covers(landmark.position));
        *votes.entry(landmark.thing).or_default() += if is_covered { 1 } else { -1 };
    }
    votes.retain(|_, votes| *votes >= 0);
    votes.into_keys().collect()
}
