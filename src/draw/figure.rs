//! The character's sprite, with squash, stretch and lean. None of it touches the box.

use super::canvas::{Canvas, Colour, blend};
use super::view::View;
use crate::anim::{Frame, Phase, Sprite};
use crate::load::LoadedCharacter;
use crate::tools::Actor;
use crate::world::Vector;

/// The most that a sprite is stretched on the way up, and squashed by a landing.
const STRETCH: f64 = 0.18;
const SQUASH: f64 = 0.3;

pub(crate) struct Figure<'a> {
    sprite: &'a Sprite,
    frame: Frame,
    /// The middle of the sprite's feet.
    pub feet: Vector,
    /// Where the sprite's own right and up point. A figure that faces left has its right reversed.
    axes: [Vector; 2],
    pub tint: Option<Colour>,
    pub opacity: f64,
}

impl<'a> Figure<'a> {
    /// `position` may lie between two ticks. `clip` is a script's choice.
    pub fn new(
        cast: &'a LoadedCharacter,
        actor: &Actor,
        clip: Option<&str>,
        position: Vector,
    ) -> Self {
        let tuning = &cast.character.tuning;
        let body = &actor.state.body;
        let animator = &actor.animator;
        let speed = body.velocity.y / tuning.jump.arc.impulse;
        let tallness = match animator.phase {
            _ if clip.is_some() => 0.0,
            Phase::Launch | Phase::Peak => STRETCH * speed.clamp(0.0, 1.0) * speed.min(1.0),
            Phase::FallLoop => STRETCH * 0.5 * (-speed - 0.5).clamp(0.0, 1.0),
            Phase::Land => {
                -SQUASH
                    * (animator.impact / tuning.jump.arc.impulse * 0.6).min(1.0)
                    * (1.0 - animator.elapsed / animator.length).max(0.0)
            }
            _ => 0.0,
        };
        // The box never turns, and rides a slope on its corner. The sprite turns about the box's centre and reaches for the ground.
        let up = animator.up;
        let half_width = tuning.width * 0.5;
        let half_height = (body.height + body.tuck) * 0.5;
        let to_ground = body.ground.map_or(half_height, |face| {
            (face.normal.x.abs() * half_width + face.normal.y.abs() * half_height)
                / face.normal.dot(up).max(0.7)
        });
        let feet = position + Vector::UP * (half_height - body.tuck) - up * to_ground;
        let axes = [
            up.tangent() * (f64::from(body.facing) / (1.0 + tallness)),
            up * (1.0 + tallness),
        ];
        Self {
            sprite: &cast.sprite,
            frame: animator.frame(&cast.sprite, clip),
            feet,
            axes,
            tint: None,
            opacity: 1.0,
        }
    }

    /// Finds each canvas pixel's place in the frame, so that turning and scaling leave no holes.
    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        let Frame {
            area: [left, top, width, height],
            corner,
            ..
        } = self.frame;
        let [right, up] = self
            .axes
            .map(|axis| Vector::new(axis.x, -axis.y) * view.zoom);
        let feet = view.to_screen(self.feet);
        let corners = [(0, 0), (width, 0), (0, height), (width, height)]
            .map(|(x, y)| right * (corner.x + x as f64) + up * (corner.y - y as f64));
        let bounds = crate::world::Bounds::around(corners).grown(1.0);
        let image = &self.sprite.image;
        let size = canvas.size();
        let determinant = right.cross(up);
        for y in (bounds.min.y as i32).max(-feet[1])..(bounds.max.y as i32).min(size[1] - feet[1]) {
            for x in
                (bounds.min.x as i32).max(-feet[0])..(bounds.max.x as i32).min(size[0] - feet[0])
            {
                let offset = Vector::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let column = offset.cross(up) / determinant - corner.x;
                let row = corner.y - right.cross(offset) / determinant;
                if column >= 0.0 && row >= 0.0 && column < width as f64 && row < height as f64 {
                    let [red, green, blue, alpha] =
                        image.pixels[(top + row as usize) * image.width + left + column as usize];
                    let lightness = (f64::from(red) + f64::from(green) + f64::from(blue)) / 765.0;
                    let colour = self.tint.map_or([red, green, blue], |tint| {
                        blend(
                            blend([0; 3], tint, lightness * 1.8),
                            [255; 3],
                            lightness * 2.0 - 1.1,
                        )
                    });
                    canvas.dot(
                        [feet[0] + x, feet[1] + y],
                        colour,
                        self.opacity * f64::from(alpha) / 255.0,
                    );
                }
            }
        }
    }
}
