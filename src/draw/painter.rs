//! The level: sky, signs, zones and shapes.

use super::canvas::{Canvas, Font};
use super::terrain::{MARGIN, Terrain};
use super::view::View;
use super::{backdrop, marks, palette, zones};
use crate::world::{Bounds, Vector};
use crate::{Rect, Thing, ThingKind};

/// It keeps its buffers from frame to frame.
#[derive(Default)]
pub(crate) struct Painter {
    terrain: Terrain,
}

impl Painter {
    /// The part of the level whose things can show in a view.
    pub fn area(view: View) -> Rect {
        view.bounds(MARGIN as f64).into()
    }

    /// Each thing is drawn where it will be after `seconds`, which is less than a tick.
    pub fn level<'a>(
        &mut self,
        canvas: &mut Canvas,
        view: View,
        things: impl Iterator<Item = Thing<'a>>,
        seconds: f64,
        signs: impl Iterator<Item = (&'a str, [f64; 2])>,
    ) {
        backdrop::draw(canvas, view);
        for (text, position) in signs {
            sign(canvas, view.to_screen(position), text);
        }
        let mut ground = Vec::new();
        for thing in things {
            let shift = Vector::from(thing.velocity()) * seconds;
            let is_moving = thing.path().next().is_some();
            if is_moving {
                track(canvas, view, thing);
            }
            match thing.kind() {
                ThingKind::Solid if !is_moving => ground.push(thing),
                ThingKind::Solid => self
                    .terrain
                    .prop(canvas, view, thing, shift, palette::METAL),
                ThingKind::OneWay => self.terrain.prop(canvas, view, thing, shift, palette::WOOD),
                _ => zones::draw(canvas, view, thing, shift),
            }
        }
        self.terrain.ground(canvas, view, &ground);
    }
}

/// Centred above a point.
fn sign(canvas: &mut Canvas, [x, y]: [i32; 2], text: &str) {
    let font = Font::Small;
    let top = y.saturating_sub(font.measure(text)[1]);
    for (row, line) in (0..).zip(text.lines()) {
        let corner = [
            x - font.measure(line)[0] / 2,
            top + row * font.line_height(),
        ];
        canvas.text(corner, line, font, palette::SIGN);
    }
}

/// The line along which a thing's centre moves.
fn track(canvas: &mut Canvas, view: View, thing: Thing) {
    let home = Bounds::from(thing.bounds()).centre() - thing.offset().into();
    let points = thing.path().map(|offset| home + offset.into());
    marks::path(canvas, view, points, palette::FAINT, 0.35);
}
