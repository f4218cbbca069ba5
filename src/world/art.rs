//! An imported map's own pictures. They affect no movement.

use super::grid::Grid;
use super::vector::{Bounds, Rect, Vector};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Along each axis of a view. An image that would repeat more often is too small to see.
const MOST_REPEATS: f64 = 256.0;

/// Neighbouring tiles share one entry of a layer's index, up to this many.
const LONGEST_RUN: usize = 32;

/// The tile art of a level that came from Tiled or LDtk. See [`Level::art`](crate::Level::art).
pub struct Art {
    images: Vec<ArtImage>,
    /// From the back to the front.
    layers: Vec<ArtLayer>,
    background: Option<[u8; 3]>,
    shown: BTreeSet<u32>,
    /// Those that things take with them, by thing.
    pictures: BTreeMap<u32, Vec<PlacedTile>>,
}

/// One of the images that [`Art`] is cut from.
#[derive(Default)]
#[non_exhaustive]
pub struct ArtImage {
    /// The width and height. An image that is unused or could not be read has none.
    pub size: [usize; 2],
    /// Red, green, blue and alpha, row by row from the top. Alpha is not premultiplied.
    pub pixels: Vec<[u8; 4]>,
}

/// A part of an image, and where to draw it.
///
/// Its pixel at `column` and `row` goes to `corner + right * column + down * row`, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArtTile {
    /// An index into [`Art::images`].
    pub image: usize,
    /// Left, top, width and height in that image. It always lies inside.
    pub area: [usize; 4],
    /// Where the area's top left corner goes.
    pub corner: [f64; 2],
    /// Where one pixel to the right goes. With `down`, it holds the flips, the turn and the scale.
    pub right: [f64; 2],
    /// Where one pixel down goes.
    pub down: [f64; 2],
    /// Multiplies red, green, blue and alpha, with 255 as 1.
    pub tint: [u8; 4],
}

/// An [`ArtTile`] in half the space.
#[derive(Clone, Copy)]
pub(crate) struct PlacedTile {
    pub image: u32,
    /// Without a size, it is the whole image.
    pub area: [u16; 4],
    pub corner: Vector,
    pub right: [f32; 2],
    pub down: [f32; 2],
    pub tint: [u8; 4],
}

pub(crate) struct ArtLayer {
    pub tiles: Vec<PlacedTile>,
    /// Stretches of `tiles` that touch, which is what the grid lists.
    runs: Vec<Range<usize>>,
    grid: Grid,
    /// How fast it scrolls, where the level's own pace is 1.
    pace: Vector,
    /// With the middle of the view here, it is where its tiles say.
    anchor: Vector,
    /// Whether its first tile repeats, along x and along y.
    repeats: [bool; 2],
}

impl std::fmt::Debug for Art {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Art")
            .field("images", &self.images)
            .finish_non_exhaustive()
    }
}

impl std::fmt::Debug for ArtImage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("ArtImage")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

impl Art {
    pub(crate) fn new(
        images: Vec<ArtImage>,
        layers: Vec<ArtLayer>,
        background: Option<[u8; 3]>,
        shown: BTreeSet<u32>,
        pictures: BTreeMap<u32, Vec<PlacedTile>>,
    ) -> Self {
        Self {
            images,
            layers,
            background,
            shown,
            pictures,
        }
    }

    /// The images that its tiles are cut from.
    pub fn images(&self) -> &[ArtImage] {
        &self.images
    }

    /// The red, green and blue behind everything, if the map sets them.
    pub fn background(&self) -> Option<[u8; 3]> {
        self.background
    }

    /// The tiles that may show in a view, from the back to the front.
    /// Parallax layers are moved for its centre.
    pub fn tiles_in(&self, view: Rect) -> impl Iterator<Item = ArtTile> {
        self.layers
            .iter()
            .flat_map(move |layer| layer.tiles_in(view.into()))
    }

    /// Whether it shows the thing with this [`id`](crate::Thing::id), which then needs no drawing
    /// of its own.
    pub fn shows(&self, thing: u32) -> bool {
        self.shown.contains(&thing)
    }

    /// The picture of one of an import's `things`, by its [`id`](crate::Thing::id), moved by its
    /// [`offset`](crate::Thing::offset). It is empty for any other thing.
    pub fn tiles_of(&self, thing: u32, offset: [f64; 2]) -> impl Iterator<Item = ArtTile> {
        let tiles = self.pictures.get(&thing).into_iter().flatten();
        tiles.map(move |tile| tile.shifted(offset.into()))
    }
}

impl ArtLayer {
    pub fn new(pace: Vector, anchor: Vector, repeats: [bool; 2]) -> Self {
        Self {
            tiles: Vec::new(),
            runs: Vec::new(),
            grid: Grid::default(),
            pace,
            anchor,
            repeats,
        }
    }

    /// Cuts the tiles to their images, drops those with nothing left, and indexes the rest.
    pub fn fit(&mut self, images: &[ArtImage]) {
        self.tiles.retain_mut(|tile| tile.fit(images));
        self.tiles.shrink_to_fit();
        let mut extents: Vec<Bounds> = Vec::new();
        for (index, tile) in self.tiles.iter().enumerate() {
            let bounds = tile.bounds();
            match (self.runs.last_mut(), extents.last_mut()) {
                (Some(run), Some(extent)) if run.len() < LONGEST_RUN && extent.meets(bounds) => {
                    run.end += 1;
                    *extent = extent.union(bounds);
                }
                _ => {
                    self.runs.push(index..index + 1);
                    extents.push(bounds);
                }
            }
        }
        self.grid = Grid::new(&extents);
    }

    pub fn covers(&self, point: Vector) -> bool {
        self.meeting(Bounds::around([point])).next().is_some()
    }

    /// In the order of drawing.
    fn meeting(&self, area: Bounds) -> impl Iterator<Item = &PlacedTile> {
        let runs = self.grid.list(area).into_iter();
        let near = runs.flat_map(|run| &self.tiles[self.runs[run as usize].clone()]);
        near.filter(move |tile| tile.bounds().meets(area))
    }

    fn tiles_in(&self, view: Bounds) -> Vec<ArtTile> {
        let travel = view.centre() - self.anchor;
        let shift = Vector::new(
            travel.x * (1.0 - self.pace.x),
            travel.y * (1.0 - self.pace.y),
        );
        let view = view.shifted(-shift);
        let mut tiles = Vec::new();
        if self.repeats.contains(&true) {
            let tile = &self.tiles[0];
            let Bounds { min, max } = tile.bounds();
            let across = copies(self.repeats[0], [min.x, max.x], [view.min.x, view.max.x]);
            for y in copies(self.repeats[1], [min.y, max.y], [view.min.y, view.max.y]) {
                for &x in &across {
                    tiles.push(tile.shifted(shift + Vector::new(x, y)));
                }
            }
            return tiles;
        }
        tiles.extend(self.meeting(view).map(|tile| tile.shifted(shift)));
        tiles
    }
}

/// Along one axis, the offsets of the copies of a span that fill a view.
fn copies(repeats: bool, [start, end]: [f64; 2], [low, high]: [f64; 2]) -> Vec<f64> {
    let length = end - start;
    if !repeats || length <= 0.0 {
        return vec![0.0];
    }
    let first = ((low - start) / length).floor();
    let count = (((high - start) / length).ceil() - first).min(MOST_REPEATS) as u32;
    (0..count)
        .map(|step| (first + f64::from(step)) * length)
        .collect()
}

impl PlacedTile {
    /// Cuts it to its image, and returns whether anything is left.
    pub fn fit(&mut self, images: &[ArtImage]) -> bool {
        for (axis, side) in images[self.image as usize].size.into_iter().enumerate() {
            let side = u16::try_from(side).unwrap_or(u16::MAX);
            let room = side.saturating_sub(self.area[axis]);
            let length = &mut self.area[axis + 2];
            *length = if *length == 0 {
                room
            } else {
                room.min(*length)
            };
        }
        self.area[2] > 0 && self.area[3] > 0
    }

    pub fn bounds(&self) -> Bounds {
        let across = Vector::from(self.right.map(f64::from)) * f64::from(self.area[2]);
        let down = Vector::from(self.down.map(f64::from)) * f64::from(self.area[3]);
        Bounds::around([Vector::ZERO, across, down, across + down]).shifted(self.corner)
    }

    fn shifted(&self, shift: Vector) -> ArtTile {
        ArtTile {
            image: self.image as usize,
            area: self.area.map(usize::from),
            corner: (self.corner + shift).into(),
            right: self.right.map(f64::from),
            down: self.down.map(f64::from),
            tint: self.tint,
        }
    }
}
