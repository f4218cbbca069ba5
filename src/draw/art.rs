//! An imported map's own tile art, and the outlines of what it hides.

use super::appearance::{Appearance, FrameTime};
use super::canvas::Canvas;
use super::view::View;
use super::{backdrop, marks, palette};
use crate::world::{Bounds, Vector};
use crate::{Art, ArtImage, ArtTile, Thing, ThingKind};

/// A frame's art stops after covering the canvas this many times, so that no map can stall the
/// window.
const MOST_OVERDRAW: usize = 64;
/// Pixels. Sampling just off a pixel's centre keeps rounding from opening a seam between two tiles.
const OFF_CENTRE: f64 = 0.5 + 1.0 / 1024.0;
const UNTINTED: [u8; 4] = [u8::MAX; 4];

pub(super) fn draw(canvas: &mut Canvas, view: View, art: &Art) {
    match art.background() {
        Some([red, green, blue]) => canvas.pixels.fill([red, green, blue, u8::MAX]),
        None => backdrop::draw(canvas, view),
    }
    let mut pixels_left = canvas.pixels.len() * MOST_OVERDRAW;
    for tile in art.tiles_in(view.bounds(0.0).into()) {
        let covered = draw_tile(canvas, view, &tile, &art.images()[tile.image]);
        pixels_left = pixels_left.saturating_sub(covered);
        if pixels_left == 0 {
            break;
        }
    }
}

/// Whether a thing is drawn with the map's pictures, and so needs no drawing of its own.
pub(super) fn depicts(art: &Art, thing: Thing) -> bool {
    art.shows(thing.id()) || art.tiles_of(thing.id(), [0.0; 2]).next().is_some()
}

/// The pictures that things take with them. They fade and shake with a switch as any thing does.
pub(super) fn things(
    canvas: &mut Canvas,
    view: View,
    art: &Art,
    things: &[Thing],
    time: FrameTime,
) {
    for pieces in things.chunk_by(|one, other| one.id() == other.id()) {
        let thing = pieces[0];
        if art.shows(thing.id()) {
            continue;
        }
        let Appearance { shift, opacity, .. } = Appearance::of(thing, view, time);
        for mut tile in art.tiles_of(thing.id(), (shift + thing.offset().into()).into()) {
            tile.tint[3] = (f64::from(tile.tint[3]) * opacity) as u8;
            draw_tile(canvas, view, &tile, &art.images()[tile.image]);
        }
    }
}

/// Finds each canvas pixel's place in the tile, and returns how many it visited.
fn draw_tile(canvas: &mut Canvas, view: View, tile: &ArtTile, image: &ArtImage) -> usize {
    let [left, top, width, height] = tile.area;
    let size = Vector::new(width as f64, height as f64);
    let corner = view.project(tile.corner.into());
    let right = Vector::from(tile.right).mirrored() * view.zoom;
    let down = Vector::from(tile.down).mirrored() * view.zoom;
    let determinant = right.cross(down);
    let corners = [
        Vector::ZERO,
        right * size.x,
        down * size.y,
        right * size.x + down * size.y,
    ];
    let Bounds { min, max } = Bounds::around(corners).shifted(corner);
    let columns = min.x as usize..(max.x.ceil() as usize).min(canvas.width);
    let rows = min.y as usize..(max.y.ceil() as usize).min(canvas.height);
    if determinant == 0.0 || columns.is_empty() {
        return 0;
    }
    let in_tile =
        |offset: Vector| Vector::new(offset.cross(down), right.cross(offset)) * (1.0 / determinant);
    let step = in_tile(Vector::RIGHT);
    for row in rows.clone() {
        let first = Vector::new(columns.start as f64 + OFF_CENTRE, row as f64 + OFF_CENTRE);
        let mut point = in_tile(first - corner);
        for pixel in &mut canvas.pixels[row * canvas.width..][columns.clone()] {
            if point.x >= 0.0 && point.x < size.x && point.y >= 0.0 && point.y < size.y {
                let index = (top + point.y as usize) * image.size[0] + left + point.x as usize;
                paint(pixel, image.pixels[index], tile.tint);
            }
            point += step;
        }
    }
    rows.len() * columns.len()
}

#[inline]
fn paint(pixel: &mut [u8; 4], mut colour: [u8; 4], tint: [u8; 4]) {
    let share = |value: u8, share: u8| u32::from(value) * u32::from(share);
    if tint != UNTINTED {
        for channel in 0..4 {
            colour[channel] = (share(colour[channel], tint[channel]) / 255) as u8;
        }
    }
    match colour[3] {
        0 => {}
        u8::MAX => *pixel = colour,
        alpha => {
            for channel in 0..3 {
                let mixed = share(colour[channel], alpha) + share(pixel[channel], u8::MAX - alpha);
                pixel[channel] = (mixed / 255) as u8;
            }
        }
    }
}

/// The true outline of each thing that the art stands for, in the colour of its kind.
pub(crate) fn outlines<'a>(
    canvas: &mut Canvas,
    view: View,
    art: &Art,
    things: impl Iterator<Item = Thing<'a>>,
) {
    for thing in things.filter(|&thing| depicts(art, thing)) {
        let colour = match thing.kind() {
            ThingKind::Solid => palette::TEXT,
            ThingKind::OneWay => palette::GOLD,
            ThingKind::Hazard => palette::ERROR,
            ThingKind::Goal => palette::GOOD,
            _ => palette::COOL,
        };
        let ring: Vec<[f64; 2]> = thing.outline().chain(thing.outline().take(1)).collect();
        // A dark line beside it keeps it clear on pale art.
        let shadow = Vector::new(1.0, -1.0) * (1.0 / view.zoom);
        let shaded = ring.iter().map(|&point| Vector::from(point) + shadow);
        marks::path(canvas, view, shaded, palette::PANEL, 0.7);
        marks::path(canvas, view, ring, colour, 1.0);
    }
}
