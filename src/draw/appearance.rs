//! How one thing shows in one frame: its look and colours, and what its switch does to them.

use super::looks::Look;
use super::palette::Shades;
use super::view::View;
use crate::world::{Bounds, Vector};
use crate::{Game, Snapshot, Thing};

/// Seconds before a timed change in which a thing shakes hard, or fades in.
const WARNING: f64 = 0.6;
/// Shakes in a second, before the warning and during it.
const SLOW_SHAKE: f64 = 6.0;
const FAST_SHAKE: f64 = 24.0;
/// Pixels to the right, for each shake in turn.
const SHAKES: [f64; 4] = [1.0, 0.0, -1.0, 0.0];
/// The opacity of what is off, and of what is on the point of coming back.
const GHOST: f64 = 0.16;
const NEARLY_BACK: f64 = 0.75;

/// The top left and the bottom right, on the canvas.
pub(super) type Corners = [[i32; 2]; 2];

/// When a frame is. Everything that moves in it follows from this, and so rewinds with the game.
#[derive(Clone, Copy)]
pub(crate) struct FrameTime<'a> {
    pub tick_count: u64,
    /// The share of the next tick that has passed.
    pub share: f64,
    pub tick_rate: f64,
    /// For a frame between two ticks: the game before that next tick, and after it.
    pub between: Option<(&'a Snapshot, &'a Game)>,
}

impl FrameTime<'_> {
    /// The very end of a game's last tick.
    pub fn of(game: &Game) -> Self {
        Self {
            tick_count: game.tick_count(),
            share: 0.0,
            tick_rate: game.tick_rate().into(),
            between: None,
        }
    }

    /// How far a thing that is a character moves in that next tick. Its velocity can't tell, as it
    /// may land or turn.
    pub(super) fn step_of(&self, thing: u32) -> Vector {
        if let Some((before, after)) = self.between
            && let Some(from) = before.moving_thing(thing)
            && let Some(to) = after.moving_thing(thing)
            && !to.appeared()
        {
            return Vector::from(to.position()) - from.position().into();
        }
        Vector::ZERO
    }
}

#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub look: Look,
    pub shades: Shades,
    pub opacity: f64,
    pub is_ghost: bool,
    /// From where the last tick left it to where it is drawn.
    pub shift: Vector,
    /// Seconds since tick 0.
    pub seconds: f64,
}

impl Appearance {
    pub fn of(thing: Thing, view: View, time: FrameTime) -> Self {
        let look = Look::of(thing);
        let seconds = (time.tick_count as f64 + time.share) / time.tick_rate;
        let mut shift = if thing.is_character() {
            time.step_of(thing.id()) * time.share
        } else {
            Vector::from(thing.velocity()) * (time.share / time.tick_rate)
        };
        let mut opacity = match thing.color() {
            Some([.., alpha]) => f64::from(alpha) / 255.0,
            None => 1.0,
        };
        let seconds_left = match thing.ticks_until_switch() {
            Some(ticks) => f64::from(ticks) / time.tick_rate,
            None => f64::INFINITY,
        };
        if !thing.is_on() {
            let nearness = (1.0 - seconds_left / WARNING).max(0.0);
            opacity *= GHOST + (NEARLY_BACK - GHOST) * nearness;
        } else if seconds_left.is_finite() {
            let pace = if seconds_left > WARNING {
                SLOW_SHAKE
            } else {
                FAST_SHAKE
            };
            shift.x += SHAKES[(seconds * pace) as usize % SHAKES.len()] / view.zoom;
        }
        Self {
            look,
            shades: look.shades(thing),
            opacity,
            is_ghost: !thing.is_on(),
            shift,
            seconds,
        }
    }

    /// Round all of `pieces`.
    pub fn corners(&self, view: View, pieces: &[Thing]) -> Corners {
        let mut bounds = Bounds::EMPTY;
        for piece in pieces {
            bounds = bounds.union(piece.bounds().into());
        }
        view.corners(bounds.shifted(self.shift))
    }
}
