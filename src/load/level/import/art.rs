//! Opening a sketch's images, to make the level's art. Nothing here can stop a level from loading.

use super::line::ImportLine;
use super::sketch::{ImageName, MOST_TILES, Sketch, SketchedLayer};
use super::terrain::Landmark;
use crate::error::{Error, shorten};
use crate::load::loader::Loader;
use crate::world::{Art, ArtImage, ArtLayer};
use std::collections::{BTreeMap, BTreeSet};

/// Over all images. Each takes 4 bytes.
const MOST_PIXELS: usize = 32 << 20;

/// The art, if any of it can be drawn, and a line for the report.
pub(super) struct OpenedArt {
    pub art: Option<Art>,
    pub report: Option<String>,
    pub warning: Option<Error>,
}

impl Loader<'_> {
    pub(super) fn open_art(
        &self,
        sketch: Sketch,
        landmarks: &[Landmark],
        line: &ImportLine,
    ) -> OpenedArt {
        let warning = |problem: &str| {
            let help = format!("mend that, or do without: {}", line.without_art());
            Error::new(format!("some art is not drawn: {problem}")).help(help)
        };
        if sketch.tile_count > MOST_TILES {
            return OpenedArt {
                art: None,
                report: None,
                warning: Some(warning(&format!("it has more than {MOST_TILES} tiles"))),
            };
        }
        let (images, faults) = self.open_images(&sketch);
        let mut layers = Vec::new();
        let mut showing = Vec::new();
        let mut has_holes = false;
        for SketchedLayer {
            mut layer,
            is_backdrop,
        } in sketch.layers
        {
            let count = layer.tiles.len();
            layer.fit(&images);
            // The lost tiles may be a floor, so then every thing is drawn over what is left.
            has_holes |= !is_backdrop && layer.tiles.len() < count;
            if !layer.tiles.is_empty() {
                showing.push(!is_backdrop);
                layers.push(layer);
            }
        }

        let drawn: usize = layers.iter().map(|layer| layer.tiles.len()).sum();
        let report = match sketch.tile_count {
            0 => None,
            count if count == drawn => Some(format!("art: {drawn} tiles")),
            count => Some(format!("art: {drawn} of {count} tiles")),
        };
        let mut art = None;
        if drawn > 0 {
            let shown = if has_holes {
                BTreeSet::new()
            } else {
                shown_things(&layers, &showing, landmarks)
            };
            art = Some(Art::new(images, layers, sketch.background, shown));
        }
        OpenedArt {
            art,
            report,
            warning: faults.first().map(|fault| warning(&describe(fault))),
        }
    }

    /// An image that is unused, or can't be had, is left empty.
    fn open_images(&self, sketch: &Sketch) -> (Vec<ArtImage>, Vec<Error>) {
        let tiles = sketch
            .layers
            .iter()
            .flat_map(|sketched| &sketched.layer.tiles);
        let mut is_used = vec![false; sketch.images.len()];
        for tile in tiles {
            is_used[tile.image as usize] = true;
        }
        let mut images = Vec::new();
        let mut faults = Vec::new();
        let mut pixel_count = 0;
        for (name, is_used) in sketch.images.iter().zip(is_used) {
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

/// The things that mostly lie under the art. Which picture stands for which thing, no editor says.
fn shown_things(layers: &[ArtLayer], showing: &[bool], landmarks: &[Landmark]) -> BTreeSet<u32> {
    let mut votes: BTreeMap<u32, i64> = BTreeMap::new();
    for landmark in landmarks {
        let mut candidates = layers.iter().zip(showing);
        let is_covered =
            candidates.any(|(layer, &is_showing)| is_showing && layer.covers(landmark.position));
        *votes.entry(landmark.thing).or_default() += if is_covered { 1 } else { -1 };
    }
    votes.retain(|_, votes| *votes >= 0);
    votes.into_keys().collect()
}
