//! The part of a character's state that the mover changes.

use super::random::mix;
use crate::character::Tuning;
use crate::world::{Face, Hull, Vector};
use serde::{Deserialize, Serialize};

/// The bits of [`Body::wall`].
pub(super) const LEFT_WALL: u8 = 1;
pub(super) const RIGHT_WALL: u8 = 2;

/// The part of the state that the native core uses. Saved games hold it by these names, and an
/// older save gives a new field its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Body {
    pub position: Vector,
    /// On the ground it is relative to the ground, and follows from `speed`.
    pub velocity: Vector,
    /// Along the ground, positive to the right.
    pub speed: f64,
    pub ground: Option<Face>,
    /// Held up between two faces too steep to walk on: grounded, with nowhere to go but up.
    pub wedged: bool,
    /// It has respawned inside a platform, and is crushed again until there is room.
    pub buried: bool,
    pub height: f64,
    /// While a script has made it other than the character's own.
    pub width: Option<f64>,
    /// How far the bottom of the box is lifted.
    pub tuck: f64,
    /// The velocity of the platform last left, which air steering leaves alone.
    pub drift: Vector,
    pub facing: i8,
    /// Those held in the previous tick.
    pub buttons: u8,
    pub air_ticks: u32,
    /// For these three, 0 is off and the rest count down.
    pub coyote: u32,
    pub buffer: u32,
    pub crouch: u32,
    pub short_hop: bool,
    pub flight: JumpProgress,
    /// A bit for each side on which the contact with a wall lasts.
    pub wall: u8,
    /// The edge of the last wall found.
    #[serde(skip)]
    pub wall_edge: Hint,
    pub at_ceiling: bool,
    pub random: u64,
    /// The place in the character's list of the script that is in charge. Appearing clears it.
    pub claim: Option<u8>,
    /// Every position, velocity and face above is then one in the level's mirror image.
    pub upside_down: bool,
    /// Where it starts again after dying, if not at the level's spawn.
    pub checkpoint: Option<Vector>,
    /// The moving thing whose offset is added to `checkpoint`.
    pub checkpoint_carrier: Option<u32>,
    /// How much shorter than standing the box starts at the checkpoint, which may be in a crawlway.
    pub checkpoint_stoop: f64,
    pub inside: Inside,
}

/// What the box is in, of the things that it was passing through in the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inside {
    /// Any solid. Which ones follows from where the box is.
    pub shape: bool,
    /// The first few zones, and then 0, which is no zone's index.
    pub zones: [u32; 4],
}

impl Inside {
    #[inline(always)]
    pub fn is_any(&self) -> bool {
        self.shape | (self.zones[0] != 0)
    }
}

/// An index that only saves a search, and is checked before use.
/// It is no part of a state's value, so all are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint(pub u32);

impl PartialEq for Hint {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The jump in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct JumpProgress {
    pub hold: HoldPhase,
    /// How many more ticks the hold sustains or boosts.
    pub hold_ticks: u32,
    pub boost: Vector,
    /// The upward speed that the character had from a lift or a ramp, which a release doesn't cut.
    pub base_speed: f64,
    /// The jump's own speed at take-off, or 0 without a jump.
    pub launch_speed: f64,
    /// An apex is still to come.
    pub rising: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum HoldPhase {
    #[default]
    Over,
    /// The take-off tick, which always counts as held.
    Fresh,
    Held,
    Released,
}

impl Body {
    /// The bottom centre of the box, in the level's own frame.
    #[inline]
    pub fn level_position(&self) -> Vector {
        if self.upside_down {
            Vector::new(self.position.x, 0.0 - (self.position.y + self.height))
        } else {
            self.position
        }
    }

    /// The box in the character's frame.
    #[inline(always)]
    pub fn hull(&self, tuning: &Tuning) -> Hull {
        Hull {
            position: self.position,
            half_width: self.width.unwrap_or(tuning.width) * 0.5,
            height: self.height,
        }
    }

    #[inline]
    pub fn level_hull(&self, tuning: &Tuning) -> Hull {
        Hull {
            position: self.level_position(),
            ..self.hull(tuning)
        }
    }

    /// Turns a direction from the character's frame into the level's, or back.
    #[inline]
    pub fn turned(&self, direction: Vector) -> Vector {
        if self.upside_down {
            direction.mirrored()
        } else {
            direction
        }
    }
    pub(super) fn digest(&self) -> u64 {
        // Naming every field makes the compiler point here when one is added.
        let Self {
            position,
            velocity,
            speed,
            ground,
            wedged,
            buried,
            height,
            width,
            tuck,
            drift,
            facing,
            buttons,
            air_ticks,
            coyote,
            buffer,
            crouch,
            short_hop,
            flight,
            wall,
            wall_edge: _,
            at_ceiling,
            random,
            claim,
            upside_down,
            checkpoint,
            inside,
            checkpoint_carrier,
            checkpoint_stoop,
        } = *self;
        let JumpProgress {
            hold,
            hold_ticks,
            boost,
            base_speed,
            launch_speed,
            rising,
        } = flight;
        let edge = ground.map_or(u32::MAX, |face| face.edge);
        let normal = ground.map_or(Vector::ZERO, |face| face.normal);
        let vectors = [position, velocity, drift, boost, normal];
        let numbers = vectors
            .into_iter()
            .flat_map(|vector| [vector.x, vector.y])
            .chain([speed, height, tuck, base_speed, launch_speed]);
        let counts = [
            edge,
            buried.into(),
            air_ticks,
            coyote,
            buffer,
            crouch,
            hold_ticks,
        ];
        let flags = [
            wedged.into(),
            facing as u8,
            buttons,
            short_hop.into(),
            hold as u8,
            rising.into(),
            wall,
            at_ceiling.into(),
        ];
        numbers
            // Adding zero turns -0 into 0.
            .map(|number| (number + 0.0).to_bits())
            .chain(counts.map(u64::from))
            .chain([u64::from_le_bytes(flags), random])
            .chain(claim.map(u64::from))
            .chain(width.map(f64::to_bits))
            .chain(inside.shape.then_some(u64::MAX - 1))
            .chain(
                inside
                    .zones
                    .into_iter()
                    .filter(|&zone| zone != 0)
                    .map(|zone| u64::from(zone) << 32),
            )
            .chain(upside_down.then_some(u64::MAX))
            .chain(
                checkpoint
                    .into_iter()
                    .flat_map(|at| [at.x, at.y].map(|part| (part + 0.0).to_bits())),
            )
            .chain(checkpoint_carrier.map(u64::from))
            .chain((checkpoint_stoop > 0.0).then_some(checkpoint_stoop.to_bits()))
            .fold(0, mix)
    }
}
