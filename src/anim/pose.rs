//! How to draw a character: its frame, with squash, stretch and lean. None of it touches the box.

use super::animator::Animator;
use super::phase::Phase;
use super::sprite::Sprite;
use crate::sim::{Body, Character};
use crate::world::Vector;

/// The most that a sprite is stretched on the way up, and squashed by a landing.
const STRETCH: f64 = 0.18;
const SQUASH: f64 = 0.3;
/// A landing at the jump's own speed squashes by this share of the most.
const SQUASH_OF_A_JUMP: f64 = 0.6;
/// A fall stretches by this share of the most, from this share of the jump's speed on.
const FALL_STRETCH: f64 = 0.5;
const FALL_STRETCH_FROM: f64 = 0.5;
/// A sprite that is still turning to the ground reaches no further for it than at this cosine.
const LEAST_UPRIGHT: f64 = 0.7;

/// Which frame of a [`Sprite`] to draw, and where.
///
/// The frame's pixel at `column` and `row` goes to
/// `position + feet + right * (corner[0] + column) + up * (corner[1] - row)`, with y up.
/// A plain renderer can ignore `feet`, `right` and `up`, and only flip the frame by
/// [`State::facing`](crate::State::facing) and by `upside_down`, unless the sheet has a `fit` slice, which scales them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The frame's number in the sheet, from 0.
    pub frame: usize,
    /// The frame's left, top, width and height in the sprite's image.
    pub area: [usize; 4],
    /// The frame's top left corner, from the middle of the sprite's feet. This undoes any trimming.
    pub corner: [f64; 2],
    /// The middle of the sprite's feet, from the character's position. They reach down to a slope.
    pub feet: [f64; 2],
    /// Where one pixel to the frame's right goes. It holds the facing, the lean and the squash.
    pub right: [f64; 2],
    /// Where one pixel up the frame goes.
    pub up: [f64; 2],
    /// Whether its feet are at the top of its box and its head points down.
    /// `feet`, `right` and `up` hold this already.
    pub upside_down: bool,
}

impl Animator {
    /// `scripted` is the clip that a script chose.
    pub fn pose(
        &self,
        character: &Character,
        sprite: &Sprite,
        body: &Body,
        scripted: Option<&str>,
    ) -> Pose {
        let tallness = match scripted {
            Some(_) => 1.0,
            None => 1.0 + self.stretch(character, body),
        };
        self.stretched_pose(character, sprite, body, scripted, tallness)
    }

    fn stretched_pose(
        &self,
        character: &Character,
        sprite: &Sprite,
        body: &Body,
        scripted: Option<&str>,
        tallness: f64,
    ) -> Pose {
        let mut frame = self.frame(sprite, scripted);
        let mut scale = Vector::new(1.0, 1.0);
        if let Some(fit) = sprite.fit {
            let [width, height] = character.size();
            scale = Vector::new(width / fit.size().x, height / fit.size().y);
            frame.corner = frame.corner - Vector::new(fit.centre().x, fit.min.y);
        }
        // The animator works in the character's own frame, and a pose is in the level's.
        let mut feet = body.turned(self.feet(character, body));
        if body.upside_down {
            feet.y += body.height;
        }
        Pose {
            frame: frame.number,
            area: frame.area,
            corner: frame.corner.into(),
            feet: feet.into(),
            right: body
                .turned(self.up.tangent() * (f64::from(body.facing) * scale.x / tallness))
                .into(),
            up: body.turned(self.up * (scale.y * tallness)).into(),
            upside_down: body.upside_down,
        }
    }

    /// As `pose`, without squash, stretch or lean, so that the picture stays on the box.
    pub fn rigid_pose(
        &self,
        character: &Character,
        sprite: &Sprite,
        body: &Body,
        scripted: Option<&str>,
    ) -> Pose {
        let mut upright = *self;
        upright.up = Vector::UP;
        let mut pose = upright.stretched_pose(character, sprite, body, scripted, 1.0);
        pose.feet = [0.0, if body.upside_down { body.height } else { 0.0 }];
        pose
    }

    /// The share by which the sprite is taller than drawn. A squash is negative.
    fn stretch(&self, character: &Character, body: &Body) -> f64 {
        let impulse = character.tuning.jump.arc.impulse;
        let rise = body.velocity.y / impulse;
        match self.phase {
            Phase::Launch | Phase::Peak => STRETCH * rise.clamp(0.0, 1.0) * rise.min(1.0),
            Phase::FallLoop => STRETCH * FALL_STRETCH * (-rise - FALL_STRETCH_FROM).clamp(0.0, 1.0),
            Phase::Land => {
                let hardness = (self.impact / impulse * SQUASH_OF_A_JUMP).clamp(0.0, 1.0);
                let left = (1.0 - self.elapsed / self.length).max(0.0);
                -SQUASH * hardness * left.min(1.0)
            }
            _ => 0.0,
        }
    }

    /// The box never turns, and rides a slope on its corner. The sprite turns about the box's
    /// centre and reaches for the ground.
    fn feet(&self, character: &Character, body: &Body) -> Vector {
        let half_width = body.hull(&character.tuning).half_width;
        let half_height = (body.height + body.tuck) * 0.5;
        let to_ground = body.ground.map_or(half_height, |face| {
            let depth = face.normal.x.abs() * half_width + face.normal.y.abs() * half_height;
            depth / face.normal.dot(self.up).max(LEAST_UPRIGHT)
        });
        Vector::UP * (half_height - body.tuck) - self.up * to_ground
    }
}
