//! A straight move that slides along what it hits, in motion relative to the platforms.

use super::contacts::CEILING_NORMAL;
use super::{Mover, Stride};
use crate::sim::events::TickEvent;
use crate::world::tolerance::{ARRIVAL, NUDGE, TOUCH};
use crate::world::{Face, Hit, Span, ThingKind, Vector};

/// A move into a corner takes three passes, and a rounded ceiling one for each chord.
const MOST_PASSES: usize = 12;
/// Faces closer to parallel than this sine squeeze, where wider ones push the box out sideways.
const SQUEEZE: f64 = 0.35;

/// Less than this share of a move is only rounding.
const NOTHING_LEFT: f64 = 1e-12;

/// The velocities over one stretch of flight.
pub(super) struct Passage {
    pub before: Vector,
    pub after: Vector,
    pub exact: bool,
    pub mean_rise: f64,
}

impl Passage {
    /// The velocity after a share of the distance.
    /// Its square is linear in height, which keeps the energy.
    pub fn velocity_at(&self, share: f64) -> Vector {
        let before = self.before.y * self.before.y;
        let after = self.after.y * self.after.y;
        let vertical = if self.exact {
            (before + (after - before) * share)
                .max(0.0)
                .sqrt()
                .copysign(self.mean_rise)
        } else {
            self.mean_rise
        };
        Vector::new(self.before.towards(self.after, share).x, vertical)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub face: Face,
    pub wedged: bool,
    /// How much of the move was made.
    pub share: f64,
}

impl Mover<'_> {
    /// Moves by `wish` over `span`. In flight it stops at a landing.
    /// Without a `passage` the box is only carried and pushed.
    #[inline]
    pub(super) fn slide(
        &mut self,
        wish: Vector,
        span: Span,
        passage: Option<&Passage>,
    ) -> Option<Landing> {
        match self.sweep_during(self.hull(), wish, span) {
            Some(hit) => {
                let landing = self.slide_from(hit, wish, span, passage);
                self.overrun = None;
                landing
            }
            None => {
                match passage {
                    Some(passage) => self.stride_to(wish, None, || {
                        Stride([0.0, 1.0].map(|share| passage.velocity_at(share)))
                    }),
                    None => self.advance(wish),
                }
                self.clock = span.to;
                None
            }
        }
    }

    fn slide_from(
        &mut self,
        first: Hit,
        wish: Vector,
        span: Span,
        passage: Option<&Passage>,
    ) -> Option<Landing> {
        // `pace` is the motion that the whole span would make at the present rate.
        let mut pace = wish;
        let mut left = 1.0;
        let mut next = Some(first);
        let mut touching = None::<Face>;
        for _ in 0..MOST_PASSES {
            let motion = pace * left;
            let begun = 1.0 - left;
            left *= next.map_or(0.0, |hit| 1.0 - hit.fraction);
            self.clock = span.at(1.0 - left);
            match passage {
                Some(passage) => self.stride_to(motion, next, || {
                    // What the box slides along has taken a part of the velocity.
                    let kept = |pace: f64, wish: f64| if wish == 0.0 { 1.0 } else { pace / wish };
                    Stride([begun, 1.0 - left].map(|share| {
                        let Vector { x, y } = passage.velocity_at(share);
                        Vector::new(x * kept(pace.x, wish.x), y * kept(pace.y, wish.y))
                    }))
                }),
                None => self.advance_to(motion, next),
            }
            let Hit { face, fraction } = next?;
            let share = 1.0 - left;
            let velocity = passage.map_or(Vector::ZERO, |passage| passage.velocity_at(share));
            if passage.is_some() && self.can_land(face, velocity) {
                return Some(Landing {
                    face,
                    wedged: false,
                    share,
                });
            }
            let clips_corner = face.normal.y <= CEILING_NORMAL && velocity.y > 0.0;
            let is_at_apex = passage.is_some_and(|passage| passage.before.y == 0.0)
                && share < TOUCH
                && face.normal.y == 0.0;
            if let Some(way) = clips_corner.then(|| self.round_corner(face)).flatten() {
                // Steering back at the corner would hit its underside again.
                let travel = self.scene().travel(face, span).x;
                touching = None;
                pace.x = if (pace.x - travel) * way < 0.0 {
                    travel
                } else {
                    pace.x
                };
            } else if is_at_apex && pace.x * face.normal.x < 0.0 && self.slip_onto_ledge(pace.x) {
                touching = None;
            } else {
                self.bump(face, velocity, passage.is_some());
                if left < NOTHING_LEFT {
                    break;
                }
                // What can't be walked up can't be carried up either.
                let is_wall = passage.is_none() && face.normal.y > 0.0 && !self.is_floor(face);
                pace = deflect(wish, face.normal, self.scene().travel(face, span), is_wall);
                // The face before this one still counts if the box has not moved since.
                let has_stalled = motion.length() * fraction <= ARRIVAL;
                if let Some(other) = touching.replace(face)
                    && has_stalled
                    && (pace - self.scene().travel(other, span)).dot(other.normal) < -ARRIVAL
                {
                    let is_falling = passage.is_some() && wish.y < 0.0;
                    if is_falling && let Some(face) = self.wedge(face, other) {
                        return Some(Landing {
                            face,
                            wedged: true,
                            share,
                        });
                    }
                    pace = self.between(face, other, span)?;
                }
            }
            next = self.sweep_during(
                self.hull(),
                pace * left,
                Span {
                    from: self.clock,
                    to: span.to,
                },
            );
        }
        // Out of passes, the box stays where it is, unless a platform needs the room.
        let rest = Span {
            from: self.clock,
            to: span.to,
        };
        if left >= NOTHING_LEFT
            && self
                .sweep_during(self.hull(), Vector::ZERO, rest)
                .is_some_and(|hit| hit.fraction < 1.0)
        {
            self.crush();
        }
        self.clock = span.to;
        None
    }

    /// The motion that stays on two faces at once. `None` if they crush the character.
    fn between(&mut self, one: Face, other: Face, span: Span) -> Option<Vector> {
        let [first, second] = [one, other].map(|face| self.scene().travel(face, span));
        let push = first.dot(one.normal);
        let other_push = second.dot(other.normal);
        let sine = one.normal.cross(other.normal);
        if first == second || (sine.abs() < SQUEEZE && one.normal.dot(other.normal) > 0.0) {
            return Some(if push >= other_push { first } else { second });
        }
        if sine.abs() >= SQUEEZE {
            return Some(
                (other.normal.tangent() * push - one.normal.tangent() * other_push) * (1.0 / sine),
            );
        }
        if (first - second).dot(one.normal) <= 0.0 {
            return Some(first);
        }
        // A fixed one-way platform is no solid: a press from above pushes the character through it.
        let scene = self.own();
        let gives_way = |face: Face| scene.edge(face).one_way && !scene.moves(face);
        if (gives_way(one) || gives_way(other)) && self.sweep_solids(Vector::DOWN * NUDGE).is_none()
        {
            self.advance(Vector::DOWN * NUDGE);
            return Some(if gives_way(one) { second } else { first });
        }
        // A solid that is pushed into another character pushes that one on in its turn.
        let (pushed, pace) = if push >= other_push {
            (other, first)
        } else {
            (one, second)
        };
        let is_solid = scene
            .place_of(self.moment.viewer)
            .is_some_and(|own| own.kind == ThingKind::Solid);
        if is_solid && scene.is_of_character(pushed) && self.overrun.is_none() {
            self.overrun = Some(pushed.normal);
            return Some(pace);
        }
        self.crush();
        None
    }

    pub fn crush(&mut self) {
        self.log.events.push(TickEvent::Crush);
        self.die();
    }
}

/// What is left of `wish` along a face that itself moves by `travel`. A wall keeps the vertical
/// part, so that pressing on a steep slope neither climbs it nor spoils a jump. A floor or ceiling
/// keeps the horizontal part.
fn deflect(wish: Vector, normal: Vector, travel: Vector, is_wall: bool) -> Vector {
    let relative = wish - travel;
    if relative.dot(normal) >= 0.0 {
        return wish;
    }
    if normal.y.abs() >= -CEILING_NORMAL
        && !is_wall
        && (normal.y < 0.0 || relative.y >= 0.0 || normal.x == 0.0 || travel != Vector::ZERO)
    {
        return Vector::new(wish.x, travel.y - relative.x * normal.x / normal.y);
    }
    // A fall onto a slope too gentle to be a wall, yet too steep to stand on, must not shoot off
    // sideways.
    let sideways = -relative.y * normal.y / normal.x;
    let share = if sideways.abs() > 2.0 * relative.y.abs() {
        2.0 * (relative.y / sideways).abs()
    } else {
        1.0
    };
    travel + Vector::new(sideways, relative.y) * share
}
