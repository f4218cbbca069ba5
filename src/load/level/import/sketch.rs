//! A map's art as its file describes it, before any image is opened.

use super::shape::to_level;
use super::terrain::is_in_world;
use crate::load::project::Origin;
use crate::world::{ArtLayer, Bounds, PlacedTile, Vector};
use std::collections::BTreeMap;

/// Over all layers. Each takes 48 bytes, and more in the index if it touches no other.
pub(super) const MOST_TILES: usize = 1 << 20;
/// Along each axis. A picture that would repeat more often is cut short.
const MOST_REPEATS: f64 = 512.0;
pub(super) const NO_TINT: [u8; 4] = [u8::MAX; 4];

/// An image, as a map names it.
pub(super) struct ImageName {
    pub path: String,
    pub named_by: Origin,
    /// A colour that stands for clear.
    pub clear: Option<[u8; 3]>,
}

/// A part of an image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cutting {
    pub image: u32,
    /// Left, top, width and height. Without a size, it is the whole image.
    pub area: [f64; 4],
}

pub(super) struct SketchedLayer {
    pub layer: ArtLayer,
    /// It stays the same when the layers are put in order.
    pub id: usize,
    /// Whether it is behind the action, and so shows none of the things.
    pub is_backdrop: bool,
}

pub(super) struct Sketch {
    scale: f64,
    is_wanted: bool,
    pub images: Vec<ImageName>,
    numbers: BTreeMap<(String, String), u32>,
    pub layers: Vec<SketchedLayer>,
    pub background: Option<[u8; 3]>,
    pub tile_count: usize,
}

/// How a layer is shown, in the editor's terms.
#[derive(Clone, Copy)]
pub(super) struct LayerStyle {
    pub is_visible: bool,
    pub is_backdrop: bool,
    /// Multiplies red, green, blue and alpha.
    pub tint: [u8; 4],
    /// How fast it scrolls, where the level's own pace is 1.
    pub pace: Vector,
    /// With the middle of the view here, it is where its coordinates say.
    pub anchor: Vector,
    /// Whether its one image repeats, along x and along y.
    pub repeats: [bool; 2],
}

impl LayerStyle {
    pub const PLAIN: Self = Self {
        is_visible: true,
        is_backdrop: false,
        tint: NO_TINT,
        pace: Vector::new(1.0, 1.0),
        anchor: Vector::ZERO,
        repeats: [false; 2],
    };

    pub fn has_parallax(&self) -> bool {
        self.pace != Self::PLAIN.pace
    }

    pub fn tinted(mut self, tint: [u8; 4]) -> Self {
        for (own, other) in self.tint.iter_mut().zip(tint) {
            *own = (u16::from(*own) * u16::from(other) / u16::from(u8::MAX)) as u8;
        }
        self
    }

    pub fn faded(self, opacity: f64) -> Self {
        let alpha = (opacity * f64::from(u8::MAX)).round() as u8;
        self.tinted([u8::MAX, u8::MAX, u8::MAX, alpha])
    }
}

impl Sketch {
    pub fn new(scale: f64, is_wanted: bool) -> Self {
        Self {
            scale,
            is_wanted,
            images: Vec::new(),
            numbers: BTreeMap::new(),
            layers: Vec::new(),
            background: None,
            tile_count: 0,
        }
    }

    /// The number of an image, for a [`Cutting`].
    pub fn image(&mut self, path: &str, named_by: &Origin, clear: Option<[u8; 3]>) -> u32 {
        let folder = named_by.path().parent().unwrap_or(named_by.path());
        let key = (folder.display().to_string(), path.to_owned());
        *self.numbers.entry(key).or_insert_with(|| {
            self.images.push(ImageName {
                path: path.to_owned(),
                named_by: named_by.clone(),
                clear,
            });
            self.images.len() as u32 - 1
        })
    }

    /// The tiles that follow are drawn over all before them.
    pub fn begin_layer(&mut self, style: LayerStyle) {
        let anchor = to_level(style.anchor, self.scale);
        self.layers.push(SketchedLayer {
            layer: ArtLayer::new(style.pace, anchor, style.repeats),
            id: self.layers.len(),
            is_backdrop: style.is_backdrop,
        });
    }

    /// Orders the last layer row by row, so that a tile is drawn over those above it and to its
    /// left, or the reverse.
    pub fn sort_layer(&mut self, is_upwards: bool, is_leftwards: bool) {
        let Some(sketched) = self.layers.last_mut() else {
            return;
        };
        sketched.layer.tiles.sort_by(|one, other| {
            let one = one.bounds().min;
            let other = other.bounds().min;
            let mut rows = other.y.total_cmp(&one.y);
            let mut columns = one.x.total_cmp(&other.x);
            if is_upwards {
                rows = rows.reverse();
            }
            if is_leftwards {
                columns = columns.reverse();
            }
            rows.then(columns)
        });
    }

    /// How many tiles the last layer has so far.
    pub fn layer_length(&self) -> usize {
        self.layers
            .last()
            .map_or(0, |sketched| sketched.layer.tiles.len())
    }

    /// Orders the last layer by a number for each of its tiles. Equals keep their order.
    pub fn sort_layer_by(&mut self, keys: Vec<f64>) {
        if let Some(sketched) = self.layers.last_mut() {
            let tiles = &mut sketched.layer.tiles;
            let mut keyed = Vec::from_iter(keys.into_iter().zip(tiles.drain(..)));
            keyed.sort_by(|(one, _), (other, _)| one.total_cmp(other));
            tiles.extend(keyed.into_iter().map(|(_, tile)| tile));
        }
    }

    /// Of the layer that is being read.
    pub fn layer_id(&self) -> Option<usize> {
        self.layers.last().map(|sketched| sketched.id)
    }

    /// Lays tiles on the layer that is being read.
    pub fn add(&mut self, tiles: impl IntoIterator<Item = PlacedTile>) {
        if let Some(sketched) = self.layers.last_mut() {
            sketched.layer.tiles.extend(tiles);
        }
    }

    /// A tile, if it is to be drawn. `place` says where each pixel of the cutting goes, in the
    /// editor's px.
    pub fn tile(
        &mut self,
        cutting: Cutting,
        style: LayerStyle,
        place: impl Fn(Vector) -> Vector,
    ) -> Option<PlacedTile> {
        if !self.is_wanted || !style.is_visible {
            return None;
        }
        self.tile_count += 1;
        let corner = to_level(place(Vector::ZERO), self.scale);
        let right = to_level(place(Vector::new(1.0, 0.0)), self.scale) - corner;
        let down = to_level(place(Vector::new(0.0, 1.0)), self.scale) - corner;
        let is_sane = [corner, right, down].into_iter().all(is_in_world);
        (self.tile_count <= MOST_TILES && is_sane).then_some(PlacedTile {
            image: cutting.image,
            area: cutting.area.map(|side| side as u16),
            corner,
            right: [right.x as f32, right.y as f32],
            down: [down.x as f32, down.y as f32],
            tint: style.tint,
        })
    }

    /// Copies of a cutting that fill an area, one of which has its top left corner at `start`.
    pub fn repeated(
        &mut self,
        cutting: Cutting,
        style: LayerStyle,
        area: Bounds,
        start: Vector,
    ) -> Vec<PlacedTile> {
        if !self.is_wanted || !style.is_visible || self.tile_count > MOST_TILES {
            return Vec::new();
        }
        // Along one axis: where each piece goes, where in the cutting it starts, and its length.
        let pieces = |low: f64, high: f64, start: f64, step: f64| {
            let first = low - (low - start).rem_euclid(step);
            let count = ((high - first) / step).ceil().min(MOST_REPEATS) as u32;
            let starts = (0..count).map(move |index| first + f64::from(index) * step);
            let pieces = starts.map(move |at| {
                [
                    at.max(low),
                    at.max(low) - at,
                    (at + step).min(high) - at.max(low),
                ]
            });
            pieces.filter(|[.., length]| *length >= 1.0)
        };
        let [left, top, width, height] = cutting.area;
        let mut tiles = Vec::new();
        for [y, down, tall] in pieces(area.min.y, area.max.y, start.y, height) {
            for [x, across, wide] in pieces(area.min.x, area.max.x, start.x, width) {
                let area = [left + across, top + down, wide, tall];
                tiles.extend(self.tile(Cutting { area, ..cutting }, style, |point| {
                    Vector::new(x, y) + point
                }));
            }
        }
        tiles
    }
}
