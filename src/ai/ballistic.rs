//! The jump of a point from one place to another.

use crate::character::{Ascent, Gravity, Integrator};
use crate::sim::Character;

/// A fall is followed for this many ticks, and then taken to go on at the speed that it has.
const LONGEST_FALL: u32 = 100_000;
/// Rounding must not put the very apex, or the very top speed, out of reach.
const MARGIN: f64 = 1e-9;

/// The least impulse is looked for up to this many doublings of the jump's own, and then narrowed
/// down by halving.
const MOST_DOUBLINGS: u32 = 24;
const HALVINGS: u32 = 60;

/// A way of jumping, to solve for the time and speed that reach a point on the way down.
///
/// ```
/// let leap = pronk::Ballistic::new(600.0, 240.0, 120.0).solve([0.0, 0.0], [60.0, 0.0]);
/// assert!(leap.reachable && (leap.speed.unwrap() - 75.0).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ballistic {
    arc: Ascent,
    fall_gravity_scale: f64,
    max_fall: f64,
    top_speed: f64,
}

/// The answer of [`Ballistic::solve`], in px and seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Leap {
    /// Whether both shortfalls are zero.
    pub reachable: bool,
    /// The time in the air. `None` above the apex.
    pub time: Option<f64>,
    /// The horizontal speed needed at the jump point, whichever the direction.
    /// `None` above the apex.
    pub speed: Option<f64>,
    /// The least impulse with which the point is in reach at top speed.
    /// `None` if no impulse will do.
    pub min_impulse: Option<f64>,
    /// How far the point is above the apex.
    pub height_short: f64,
    /// How far the speed needed is above the top speed.
    pub speed_short: f64,
}

impl Ballistic {
    /// A plain parabola. Gravity and impulse are positive, and `top_speed` may be infinite.
    pub fn new(gravity: f64, impulse: f64, top_speed: f64) -> Self {
        // The exact integrator gives the same curve for any step, and this one takes the rise in a
        // few.
        let dt = (impulse / gravity / 4.0).clamp(1e-3, 1.0);
        let arc = Ascent {
            gravity,
            impulse,
            ..Ascent::plain(Integrator::Exact, if dt.is_nan() { 1.0 } else { dt })
        };
        Self {
            arc,
            fall_gravity_scale: 1.0,
            max_fall: f64::INFINITY,
            top_speed,
        }
    }

    /// A character's fully held jump, with its integrator, hold, apex hang and fall.
    /// Scripts play no part.
    pub fn of(character: &Character) -> Self {
        let tuning = &character.tuning;
        Self {
            arc: tuning.jump.arc,
            fall_gravity_scale: tuning.fall_gravity_scale,
            max_fall: tuning.max_fall,
            top_speed: tuning.run.speed,
        }
    }

    /// Solves the jump from one point to another.
    pub fn solve(&self, from: [f64; 2], to: [f64; 2]) -> Leap {
        let across = (to[0] - from[0]).abs();
        let up = to[1] - from[1];
        let time = self.time_to(up);
        let speed = time.map(|time| if across == 0.0 { 0.0 } else { across / time });
        let height_short = if time.is_some() {
            0.0
        } else {
            up - self.arc.full().height
        };
        let speed_short = speed
            .filter(|&speed| speed > self.top_speed * (1.0 + MARGIN))
            .map_or(0.0, |speed| speed - self.top_speed);
        Leap {
            reachable: time.is_some() && speed_short == 0.0,
            time,
            speed,
            min_impulse: self.least_impulse(across, up),
            height_short,
            speed_short,
        }
    }

    /// The same jump, made only hard enough to rise `height`.
    #[must_use]
    pub fn rising(&self, height: f64) -> Self {
        self.with_impulse(self.arc.impulse_for(height, true))
    }

    fn with_impulse(&self, impulse: f64) -> Self {
        Self {
            arc: Ascent {
                impulse,
                ..self.arc
            },
            ..*self
        }
    }

    /// The seconds after which the way down passes this height. `None` above the apex.
    pub fn time_to(&self, up: f64) -> Option<f64> {
        let apex = self.arc.full();
        if up.is_nan() || up > apex.height + MARGIN {
            return None;
        }
        let held = self.arc.forces(false, true, false);
        let forces = Gravity {
            falling: held.falling * self.fall_gravity_scale,
            max_fall: self.max_fall,
            ..held
        };
        let mut drop = apex.height - up;
        let mut time = apex.time;
        let mut speed = 0.0f64;
        for _ in 0..LONGEST_FALL {
            let stretch = forces.advance(speed, self.arc.dt);
            if drop <= MARGIN {
                return Some(time);
            } else if -stretch.rise >= drop {
                let share = drop / -stretch.rise;
                if self.arc.integrator != Integrator::Exact {
                    return Some(time + share * stretch.time);
                }
                // Under a steady force, the square of the speed grows in step with the distance.
                let gain = stretch.end_speed * stretch.end_speed - speed * speed;
                let arrival_speed = (speed * speed + gain * share).sqrt();
                return Some(time + 2.0 * drop / (arrival_speed - speed));
            }
            drop += stretch.rise;
            time += stretch.time;
            speed = stretch.end_speed;
        }
        (speed < 0.0).then(|| time - drop / speed)
    }

    fn least_impulse(&self, across: f64, up: f64) -> Option<f64> {
        let enough = |impulse: f64| {
            self.with_impulse(impulse)
                .time_to(up)
                .is_some_and(|time| across == 0.0 || across <= time * self.top_speed)
        };
        let mut low = if up > 0.0 {
            self.arc.impulse_for(up, true)
        } else {
            0.0
        };
        if enough(low) {
            return Some(low);
        }
        let mut high = (0..MOST_DOUBLINGS)
            .map(|doublings| low.max(self.arc.impulse) * f64::from(1 << doublings))
            .find(|&impulse| enough(impulse))?;
        for _ in 0..HALVINGS {
            let middle = (low + high) * 0.5;
            if enough(middle) {
                high = middle;
            } else {
                low = middle;
            }
        }
        Some(high)
    }
}
