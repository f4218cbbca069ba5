//! From the jump that was typed to the numbers that give it, by running the real integrator.

use super::SPEED_LIMIT;
use super::gravity::{Gravity, Integrator};

/// Seconds. No jump rises for longer, which bounds the solver's work.
pub(crate) const LONGEST_RISE: f64 = 60.0;
/// A solution's error, as a share of the value wanted.
const PRECISION: f64 = 1e-12;
/// Bounds on the two stages of a search for a root.
const MOST_DOUBLINGS: usize = 40;
const MOST_REFINEMENTS: usize = 60;

/// All that shapes the rise of a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ascent {
    pub integrator: Integrator,
    pub dt: f64,
    pub impulse: f64,
    pub gravity: f64,
    /// For how many ticks a held jump sustains or boosts.
    pub hold_ticks: u32,
    /// The share of the impulse that comes during the hold. `None` sustains: gravity is off.
    pub boost_share: Option<f64>,
    /// A release caps the upward speed at this.
    pub release_speed: f64,
    /// After a release, the rest of the rise is under gravity x this.
    pub release_scale: f64,
    pub hang_speed: f64,
    pub hang_scale: f64,
}

/// Two of these fix a jump.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted {
    pub height: Option<f64>,
    pub duration: Option<f64>,
    pub impulse: Option<f64>,
    pub gravity: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Apex {
    pub height: f64,
    /// When the vertical speed passes zero, which may be between two ticks.
    pub time: f64,
}

impl Ascent {
    /// A bare parabola, still to be solved.
    pub fn plain(integrator: Integrator, dt: f64) -> Self {
        Self {
            integrator,
            dt,
            impulse: 1.0,
            gravity: 1.0,
            hold_ticks: 0,
            boost_share: None,
            release_speed: f64::INFINITY,
            release_scale: 1.0,
            hang_speed: 0.0,
            hang_scale: 1.0,
        }
    }

    /// Splits an impulse into the speed given at once, and the acceleration during the hold.
    pub fn split(&self, impulse: f64) -> (f64, f64) {
        match self.boost_share {
            Some(share) if self.hold_ticks > 0 => (
                impulse * (1.0 - share),
                impulse * share / (f64::from(self.hold_ticks) * self.dt),
            ),
            _ => (impulse, 0.0),
        }
    }

    /// The forces in a tick in which the hold is `pushing` or not, jump is `held` or not, and the
    /// rise was `released` or not.
    #[inline]
    pub fn forces(&self, pushing: bool, held: bool, released: bool) -> Gravity {
        let gravity = if pushing && self.boost_share.is_none() {
            0.0
        } else {
            self.gravity
        };
        Gravity {
            integrator: self.integrator,
            rising: if released {
                gravity * self.release_scale
            } else {
                gravity
            },
            falling: gravity,
            hang_speed: if held { self.hang_speed } else { 0.0 },
            hang_scale: self.hang_scale,
            boost: 0.0,
            max_fall: f64::INFINITY,
        }
    }

    /// The top of a jump from flat ground with the button held for this many ticks.
    pub fn apex(&self, held_ticks: u32) -> Apex {
        let (mut speed, boost) = self.split(self.impulse);
        let mut height = 0.0;
        for tick in 0..(2.0 * LONGEST_RISE / self.dt) as u32 {
            let held = tick < held_ticks;
            let pushing = held && tick < self.hold_ticks;
            if tick == held_ticks {
                speed = speed.min(self.release_speed);
            }
            let forces = Gravity {
                boost: if pushing { boost } else { 0.0 },
                ..self.forces(pushing, held, !held)
            };
            let stretch = forces.advance(speed, self.dt);
            height += stretch.rise.max(0.0);
            if stretch.end_speed <= 0.0 {
                let share = if speed > 0.0 {
                    speed / (speed - stretch.end_speed)
                } else {
                    0.0
                };
                return Apex {
                    height,
                    time: f64::from(tick) * self.dt + stretch.time * share,
                };
            }
            speed = stretch.end_speed;
        }
        Apex {
            height,
            time: 2.0 * LONGEST_RISE,
        }
    }

    pub fn full(&self) -> Apex {
        self.apex(u32::MAX)
    }

    pub fn tap(&self) -> f64 {
        self.apex(1).height
    }

    /// The impulse that rises `height` under this gravity: fully held, or else with no hold at all.
    pub fn impulse_for(&self, height: f64, held: bool) -> f64 {
        let arc = if held {
            *self
        } else {
            Self {
                hold_ticks: 0,
                hang_speed: 0.0,
                ..*self
            }
        };
        let parabola = (2.0 * self.gravity * height).sqrt();
        if arc.integrator == Integrator::Exact && arc.hold_ticks == 0 && arc.hang_speed == 0.0
            || parabola > self.gravity * LONGEST_RISE
        {
            return parabola.min(SPEED_LIMIT);
        }
        root(height, parabola, |impulse| {
            Self { impulse, ..arc }.full().height
        })
    }

    /// The impulse that gains as much height from a start that is `rising` as `impulse` gains from
    /// rest.
    pub fn even_impulse(&self, impulse: f64, rising: f64) -> f64 {
        // Equal heights give u^2 + 2 u lead = wanted.
        // Without a hold, u = sqrt(rising^2 + impulse^2) - rising.
        let slowing = self.gravity * f64::from(self.hold_ticks) * self.dt;
        let (lead, wanted) = match self.boost_share {
            Some(share) => (
                rising - share * slowing * 0.5,
                impulse * (impulse - share * slowing),
            ),
            None => (
                rising + slowing,
                impulse * impulse + 2.0 * slowing * (impulse - rising),
            ),
        };
        ((lead * lead + wanted).max(0.0).sqrt() - lead).clamp(0.0, impulse)
    }

    /// The impulse and gravity that give the wanted pair, if any do.
    pub fn solved(self, wanted: Wanted) -> Option<Self> {
        let with = |impulse: f64, gravity: f64| Self {
            impulse,
            gravity,
            ..self
        };
        let impulse_lasting = |duration: f64, gravity: f64, guess: f64| {
            root(duration, guess, |impulse| {
                with(impulse, gravity).full().time
            })
        };
        // A jump shrinks as gravity grows, so those searches run over its inverse.
        let gravity_giving = |target: f64, impulse: f64, guess: f64, measure: fn(Apex) -> f64| {
            guess
                / root(target, 1.0, |weakening| {
                    measure(with(impulse, guess / weakening).full())
                })
        };
        let arc = match (
            wanted.height,
            wanted.duration,
            wanted.impulse,
            wanted.gravity,
        ) {
            (_, _, Some(impulse), Some(gravity)) => with(impulse, gravity),
            (Some(height), _, _, Some(gravity)) => {
                with(with(1.0, gravity).impulse_for(height, true), gravity)
            }
            (_, Some(duration), _, Some(gravity)) => with(
                impulse_lasting(duration, gravity, gravity * duration),
                gravity,
            ),
            (Some(height), _, Some(impulse), _) => with(
                impulse,
                gravity_giving(
                    height,
                    impulse,
                    impulse * impulse / (2.0 * height),
                    |apex| apex.height,
                ),
            ),
            (_, Some(duration), Some(impulse), _) => with(
                impulse,
                gravity_giving(duration, impulse, impulse / duration, |apex| apex.time),
            ),
            (Some(height), Some(duration), _, _) => {
                let impulse = 2.0 * height / duration;
                let lasting = |factor: f64| {
                    let gravity = impulse / duration * factor;
                    with(
                        impulse_lasting(duration, gravity, impulse * factor),
                        gravity,
                    )
                };
                let arc = lasting(root(height, 1.0, |factor| lasting(factor).full().height));
                // A stepped integrator starts the apex hang on a whole tick, which can leave a gap.
                // The height wins.
                with(
                    root(height, arc.impulse, |impulse| {
                        with(impulse, arc.gravity).full().height
                    }),
                    arc.gravity,
                )
            }
            _ => return None,
        };
        let apex = arc.full();
        let high_enough = wanted
            .height
            .is_none_or(|height| (apex.height - height).abs() < 1e-6 * height.max(1.0));
        let long_enough = wanted
            .duration
            .is_none_or(|duration| (apex.time - duration).abs() <= self.dt / self.hang_scale);
        (high_enough
            && long_enough
            && apex.height > 0.0
            && apex.time <= LONGEST_RISE * 1.001
            && arc.impulse <= SPEED_LIMIT)
            .then_some(arc)
    }

    /// With a release that caps the speed so that a tap rises `height`, or as little as it can.
    pub fn cut_to(self, height: f64) -> Self {
        let with = |release_speed| Self {
            release_speed,
            ..self
        };
        if with(0.0).tap() >= height {
            with(0.0)
        } else {
            with(root(height, self.impulse, |speed| with(speed).tap()))
        }
    }

    /// With a release gravity under which a tap rises `height`.
    pub fn weighted_to(self, height: f64) -> Self {
        let with = |weakening: f64| Self {
            release_scale: 1.0 / weakening,
            ..self
        };
        // `move_first` always rises for one more tick, however strong gravity gets.
        if with(1e-6).tap() >= height {
            self.cut_to(height)
        } else {
            with(root(height, 1.0, |weakening| with(weakening).tap()))
        }
    }

    /// The impulse with which a tap rises `height`.
    pub fn tap_impulse(self, height: f64) -> f64 {
        root(height, self.impulse, |impulse| {
            Self { impulse, ..self }.tap()
        })
    }
}

/// The positive input at which a growing function reaches `target`, or the nearest that was found.
/// A `guess` that is right comes back untouched, so a plain jump gets the textbook numbers.
fn root(target: f64, guess: f64, function: impl Fn(f64) -> f64) -> f64 {
    let attempt = |input: f64| Attempt {
        input,
        error: function(input) - target,
    };
    let is_exact = |attempt: Attempt| attempt.error.abs() <= target * PRECISION;
    let mut near = attempt(guess);
    let mut far = near;
    // Double or halve until the target lies between two attempts.
    for _ in 0..MOST_DOUBLINGS {
        if is_exact(near) || near.error * far.error < 0.0 {
            break;
        }
        far = near;
        near = attempt(near.input * if near.error < 0.0 { 2.0 } else { 0.5 });
    }
    // False position, with the Illinois rule to keep both ends moving.
    for _ in 0..MOST_REFINEMENTS {
        if is_exact(near) || near.error * far.error >= 0.0 {
            break;
        }
        let next =
            attempt(near.input - near.error * (near.input - far.input) / (near.error - far.error));
        if next.error * near.error < 0.0 {
            far = near;
        } else {
            far.error /= 2.0;
        }
        near = next;
    }
    near.input
}

#[derive(Clone, Copy)]
struct Attempt {
    input: f64,
    error: f64,
}
