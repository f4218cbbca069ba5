//! Putting a frame together again from the layers that it was exported as.

use crate::anim::{Frame, Image};
use crate::world::{Bounds, Vector};

/// What the sheet's image may grow to.
const MOST_PIXELS: usize = 2 * 4096 * 4096;

/// Draws the pieces of each frame over one another, first to last, in a new image.
/// `None` if that is too large.
pub(super) fn flatten(image: &Image, stacks: &[Vec<Frame>]) -> Option<(Image, Vec<Frame>)> {
    let extents: Vec<Bounds> = stacks.iter().map(|stack| extent(stack)).collect();
    let width = extents
        .iter()
        .map(|extent| extent.size().x as usize)
        .max()?;
    let height: usize = extents.iter().map(|extent| extent.size().y as usize).sum();
    let drawn: usize = stacks
        .iter()
        .flatten()
        .map(|piece| piece.area[2] * piece.area[3])
        .sum();
    if width.saturating_mul(height) > MOST_PIXELS || drawn > 4 * MOST_PIXELS {
        return None;
    }
    // The frames go in one column.
    let mut flat = Image {
        width,
        height,
        pixels: vec![[0; 4]; width * height],
    };
    let mut frames = Vec::new();
    let mut top = 0;
    for (stack, extent) in stacks.iter().zip(extents) {
        let corner = Vector::new(extent.min.x, extent.max.y);
        for piece in stack {
            let left = (piece.corner.x - corner.x).round() as usize;
            let down = (corner.y - piece.corner.y).round() as usize;
            draw(image, piece.area, &mut flat, [left, top + down]);
        }
        let size = extent.size();
        frames.push(Frame {
            number: frames.len(),
            area: [0, top, size.x as usize, size.y as usize],
            corner,
            seconds: stack[0].seconds,
        });
        top += size.y as usize;
    }
    Some((flat, frames))
}

/// From the feet. Corners are whole pixels.
fn extent(stack: &[Frame]) -> Bounds {
    let mut extent = Bounds::EMPTY;
    for piece in stack {
        let [.., width, height] = piece.area;
        let opposite = piece.corner + Vector::new(width as f64, -(height as f64));
        extent = extent.union(Bounds::between(piece.corner, opposite));
    }
    extent
}

fn draw(
    from: &Image,
    [left, top, width, height]: [usize; 4],
    onto: &mut Image,
    [x, y]: [usize; 2],
) {
    for row in 0..height {
        let source = &from.pixels[(top + row) * from.width + left..][..width];
        let target = &mut onto.pixels[(y + row) * onto.width + x..][..width];
        for (under, &over) in target.iter_mut().zip(source) {
            *under = blended(*under, over);
        }
    }
}

/// Neither colour is premultiplied.
fn blended(under: [u8; 4], over: [u8; 4]) -> [u8; 4] {
    let over_weight = u32::from(over[3]) * 255;
    let under_weight = u32::from(under[3]) * u32::from(255 - over[3]);
    let total = over_weight + under_weight;
    if total == 0 {
        return [0; 4];
    }
    let mix = |channel: usize| {
        let sum = u32::from(over[channel]) * over_weight + u32::from(under[channel]) * under_weight;
        (sum / total) as u8
    };
    [mix(0), mix(1), mix(2), (total / 255) as u8]
}
