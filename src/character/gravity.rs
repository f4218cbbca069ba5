//! Vertical motion through one tick. The tick and the jump solver both use this, and nothing else.

/// px/s. Rounding leaves this much at an apex that falls exactly on a tick.
const AT_REST: f64 = 1e-9;
/// A tick passes each speed at which the acceleration changes at most once.
const MOST_PARTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Integrator {
    Exact,
    MoveFirst,
    GravityFirst,
}

impl Integrator {
    #[cfg(feature = "workbench")]
    pub fn name(self) -> &'static str {
        ["exact", "move_first", "gravity_first"][self as usize]
    }
}

/// What acts on the vertical speed during one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gravity {
    pub integrator: Integrator,
    pub rising: f64,
    pub falling: f64,
    /// Below this speed, gravity is multiplied by `hang_scale`.
    pub hang_speed: f64,
    pub hang_scale: f64,
    /// An upward acceleration from a held jump.
    pub boost: f64,
    pub max_fall: f64,
}

/// A stretch of motion in one vertical direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub time: f64,
    pub rise: f64,
    pub end_speed: f64,
}

impl Gravity {
    /// Moves on by `time`.
    /// Under `Exact` it stops early at the apex, so that the full height is swept.
    #[inline(always)]
    pub fn advance(&self, speed: f64, time: f64) -> Stretch {
        let speed = if speed < -self.max_fall {
            -self.max_fall
        } else {
            speed
        };
        let acceleration = self.acceleration(speed);
        let end_speed = speed + acceleration * time;
        let capped = settled(if end_speed < -self.max_fall {
            -self.max_fall
        } else {
            end_speed
        });
        match self.integrator {
            Integrator::MoveFirst => Stretch {
                time,
                rise: speed * time,
                end_speed: capped,
            },
            Integrator::GravityFirst => Stretch {
                time,
                rise: capped * time,
                end_speed: capped,
            },
            Integrator::Exact
                if self.hang_speed == 0.0 && speed * capped > 0.0 && capped == end_speed =>
            {
                Stretch {
                    time,
                    rise: (speed + end_speed) * 0.5 * time,
                    end_speed,
                }
            }
            Integrator::Exact if speed == capped && end_speed < speed && speed < 0.0 => Stretch {
                time,
                rise: speed * time,
                end_speed: speed,
            },
            Integrator::Exact => self.advance_in_parts(speed, time),
        }
    }

    #[inline]
    pub fn acceleration(&self, speed: f64) -> f64 {
        let gravity = if speed > 0.0 {
            self.rising
        } else {
            self.falling
        };
        self.boost
            - if speed.abs() < self.hang_speed {
                gravity * self.hang_scale
            } else {
                gravity
            }
    }

    /// Integrates exactly between the speeds at which the acceleration changes.
    fn advance_in_parts(self, mut speed: f64, time: f64) -> Stretch {
        let mut left = time;
        let mut rise = 0.0;
        for _ in 0..MOST_PARTS {
            // On a threshold, the side that the speed is heading for decides.
            let below = self.acceleration(speed - AT_REST);
            let above = self.acceleration(speed + AT_REST);
            let (acceleration, threshold) = if below < 0.0 && speed > -self.max_fall {
                let lower = [self.hang_speed, 0.0, -self.hang_speed]
                    .into_iter()
                    .find(|&next| next < speed);
                (
                    below,
                    lower.unwrap_or(f64::NEG_INFINITY).max(-self.max_fall),
                )
            } else if above > 0.0 {
                (
                    above,
                    [-self.hang_speed, 0.0, self.hang_speed]
                        .into_iter()
                        .find(|&next| next > speed)
                        .unwrap_or(f64::INFINITY),
                )
            } else {
                break;
            };
            let needed = (threshold - speed) / acceleration;
            let (part, end_speed) = if needed < left {
                (needed, threshold)
            } else {
                (left, settled(speed + acceleration * left))
            };
            rise += (speed + end_speed) * 0.5 * part;
            left -= part;
            if left <= time * 1e-9 {
                return Stretch {
                    time,
                    rise,
                    end_speed,
                };
            }
            if speed > 0.0 && end_speed == 0.0 {
                return Stretch {
                    time: time - left,
                    rise,
                    end_speed,
                };
            }
            speed = end_speed;
        }
        Stretch {
            time,
            rise: rise + speed * left,
            end_speed: speed,
        }
    }
}

fn settled(speed: f64) -> f64 {
    if speed.abs() < AT_REST { 0.0 } else { speed }
}
