//! A character's sprite in a pose, with what its scripts draw.

use super::canvas::{Canvas, Colour, blend};
use super::drawings;
use super::view::View;
use crate::world::{Bounds, Vector};
use crate::{Drawing, Pose, Sprite, State};

/// px from the feet. A script's points within this are taken to be on the character.
const ATTACHED: f64 = 40.0;

pub(crate) struct Figure<'a> {
    sprite: &'a Sprite,
    pose: Pose,
    /// The middle of the sprite's feet, at the last tick.
    feet: Vector,
    drawings: &'a [Drawing],
    /// From there to where it is drawn, which may lie between two ticks.
    pub lag: Vector,
    /// It takes the place of the sprite's own hues.
    pub hue: Option<Colour>,
    pub opacity: f64,
}

impl<'a> Figure<'a> {
    pub fn new(sprite: &'a Sprite, pose: Pose, position: Vector, drawings: &'a [Drawing]) -> Self {
        Self {
            sprite,
            pose,
            feet: position + pose.feet.into(),
            drawings,
            lag: Vector::ZERO,
            hue: None,
            opacity: 1.0,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        self.draw_sprite(canvas, view);
        self.draw_drawings(canvas, view);
    }

    pub(super) fn draw_drawings(&self, canvas: &mut Canvas, view: View) {
        // One end of a rope goes with the sprite, and the other stays on its anchor.
        drawings::draw(canvas, view, self.drawings, |point| {
            let point = Vector::from(point);
            if (point - self.feet).length() <= ATTACHED {
                point + self.lag
            } else {
                point
            }
        });
    }

    /// Finds each canvas pixel's place in the frame, so that turning and scaling leave no holes.
    pub(super) fn draw_sprite(&self, canvas: &mut Canvas, view: View) {
        let (tint, strength) = drawings::tint(self.drawings).unwrap_or_default();
        let [left, top, width, height] = self.pose.area;
        let corner = Vector::from(self.pose.corner);
        let on_canvas = |[x, y]: [f64; 2]| Vector::new(x, -y) * view.zoom;
        let right = on_canvas(self.pose.right);
        let up = on_canvas(self.pose.up);
        let determinant = right.cross(up);

        // The pixels to visit, counted from the feet.
        let [feet_x, feet_y] = view.to_screen(self.feet + self.lag);
        let corners = [(0, 0), (width, 0), (0, height), (width, height)]
            .map(|(x, y)| right * (corner.x + x as f64) + up * (corner.y - y as f64));
        let Bounds { min, max } = Bounds::around(corners).grown(1.0);
        let across = (min.x as i32).max(-feet_x)..(max.x as i32).min(canvas.size()[0] - feet_x);
        let down = (min.y as i32).max(-feet_y)..(max.y as i32).min(canvas.size()[1] - feet_y);

        for y in down {
            for x in across.clone() {
                let offset = Vector::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let column = offset.cross(up) / determinant - corner.x;
                let row = corner.y - right.cross(offset) / determinant;
                if (0.0..width as f64).contains(&column) && (0.0..height as f64).contains(&row) {
                    let (colour, opacity) = self.pixel(left + column as usize, top + row as usize);
                    canvas.dot(
                        [feet_x + x, feet_y + y],
                        blend(colour, tint, strength),
                        opacity,
                    );
                }
            }
        }
    }

    /// The colour and the opacity at a place in the sheet.
    fn pixel(&self, column: usize, row: usize) -> (Colour, f64) {
        let [red, green, blue, alpha] = self.sprite.pixels()[row * self.sprite.size()[0] + column];
        let opacity = self.opacity * f64::from(alpha) / 255.0;
        let Some(hue) = self.hue else {
            return ([red, green, blue], opacity);
        };
        // From black, through the hue, to white.
        let lightness = (f64::from(red) + f64::from(green) + f64::from(blue)) / (3.0 * 255.0);
        let shade = blend([0; 3], hue, lightness * 1.8);
        (blend(shade, [255; 3], lightness * 2.0 - 1.1), opacity)
    }
}

/// The middle of the side of the box that stands on things, which is its top while it is upside
/// down.
pub(crate) fn feet_of(state: &State) -> Vector {
    let position = Vector::from(state.position());
    if state.up() < 0.0 {
        position + Vector::UP * state.height()
    } else {
        position
    }
}

/// The box whose bottom centre is at `position`.
pub(crate) fn body_box(position: Vector, [width, height]: [f64; 2]) -> Bounds {
    Bounds {
        min: position + Vector::LEFT * (width * 0.5),
        max: position + Vector::new(width * 0.5, height),
    }
}
