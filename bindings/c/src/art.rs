//! The pictures of a map from Tiled or LDtk.

use crate::arguments::{List, required};
use crate::hosted::{PronkGame, lending, on_game};
use crate::status::{Failure, PronkStatus};
use crate::values::{PronkColor, PronkImage, PronkRect, PronkVector};
use pronk::{ArtTile, Thing};
use std::mem::MaybeUninit;

/// A part of one of a map's images, and where to draw it. Its pixel at `column` and `row` goes to
/// `corner + right * column + down * row`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkTile {
    pub corner: PronkVector,
    /// With `down`, it holds the flips, the turn and the scale.
    pub right: PronkVector,
    pub down: PronkVector,
    /// For pronk_game_image.
    pub image: u32,
    /// With `top`, `width` and `height`: its area in that image.
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    /// Multiplies each pixel, with 255 as 1.
    pub tint: PronkColor,
}

impl From<ArtTile> for PronkTile {
    fn from(tile: ArtTile) -> Self {
        let [left, top, width, height] = tile.area.map(|pixels| pixels as u32);
        Self {
            corner: tile.corner.into(),
            right: tile.right.into(),
            down: tile.down.into(),
            image: tile.image as u32,
            left,
            top,
            width,
            height,
            tint: tile.tint.into(),
        }
    }
}

/// The tiles of the level's art that may show in a view, from the back to the front, with parallax
/// for its centre. Only a map from Tiled or LDtk has any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_tiles(
    game: *mut PronkGame,
    view: Option<&PronkRect>,
    tiles: *mut PronkTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    on_game(game, |game| {
        let list = unsafe { List::new(tiles, capacity, count) }?;
        let view = required("view", view)?.checked("view")?;
        let tiles = game.level().art().into_iter().flat_map(|art| {
            let mut things = Vec::from_iter(game.things_in(view).filter(Thing::is_on));
            things.dedup_by_key(|thing| thing.id());
            let pictures = things
                .into_iter()
                .flat_map(move |thing| art.tiles_of(thing.id(), thing.offset()));
            art.tiles_in(view).chain(pictures)
        });
        list.fill(tiles, PronkTile::from);
        Ok(())
    })
}

/// The image that a tile names, to upload once, and again after a reload.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_image(
    game: *mut PronkGame,
    number: u32,
    image: Option<&mut MaybeUninit<PronkImage>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let image = required("image", image)?;
        let art = game.level().art();
        let Some(found) = art.and_then(|art| art.images().get(number as usize)) else {
            return Err(Failure::argument(
                "number",
                "is not one of the level's images",
            ));
        };
        image.write(PronkImage::new(&found.pixels, found.size));
        loans.image = Some(game.level().clone());
        Ok(())
    })
}
