//! The short way through steps 3 to 6, for the nine ticks in ten in which nothing happens.
//! It gives the same bits as the long way, and a test holds it to that.

use super::{Jumper, Mover, is_within_range};
use crate::character::SPEED_LIMIT;
use crate::sim::body::HoldPhase;
use crate::sim::body::{LEFT_WALL, RIGHT_WALL};
use crate::world::tolerance::{NUDGE, SEAM};
use crate::world::{Bounds, Face, Vector};

impl Mover<'_> {
    /// Finishes the tick if it is one free move, perhaps along a wall.
    /// Otherwise it returns false, having done nothing that the long way wouldn't.
    #[inline(always)]
    pub fn cruise(&mut self) -> bool {
        let body = &*self.body;
        let progress = &self.body.flight;
        let is_busy = body.buffer | body.crouch | progress.hold_ticks != 0
            || self.jumper != Jumper::Nobody
            || progress.hold == HoldPhase::Fresh;
        if is_busy
            || body.at_ceiling
            || self.dies_at_end
            || self.tuning.momentum.is_some()
            || body.tuck != 0.0
            || body.height != self.overrides.height
            || self.width() != self.overrides.width
        {
            return false;
        }
        match body.ground {
            Some(face) => self.cruise_on_flat_ground(face),
            None => {
                self.notice_release();
                self.cruise_in_air()
            }
        }
    }

    #[inline(always)]
    fn cruise_on_flat_ground(&mut self, face: Face) -> bool {
        let edge = self.scene().edge(face);
        let body = &*self.body;
        let speed = if self.overrides.steered {
            body.speed
        } else {
            self.overrides
                .run
                .steer(body.speed, self.input.stick.x, 1.0, self.dt)
        };
        let Some(is_stopped) = self.is_stopped_by_wall(speed, 0.0) else {
            return false;
        };
        let speed = if is_stopped { 0.0 } else { speed };
        let motion = Vector::new(speed * self.dt, 0.0);
        // The ledge push acts once the centre is past the end.
        let overhang = if self.tuning.assists.ledge_push > 0.0 {
            0.0
        } else {
            self.width() * 0.5 - NUDGE
        };
        let is_over = |x: f64| edge.start.x - overhang < x && x < edge.end.x + overhang;
        let stays_on =
            edge.normal.y == 1.0 && is_over(body.position.x) && is_over(body.position.x + motion.x);
        let cruises = stays_on
            && edge.platform.is_none()
            && !body.wedged
            && self.overrides.gravity_scale >= 0.0
            && self.move_if_free(motion);
        if cruises {
            self.set_ground_speed(face, speed);
        }
        cruises
    }

    #[inline(always)]
    fn cruise_in_air(&mut self) -> bool {
        let body = &*self.body;
        let (vx, drift) = if self.overrides.steered {
            (body.velocity.x, body.drift.x)
        } else {
            self.steered_in_air()
        };
        let stretch = self.forces(false).advance(body.velocity.y, self.dt);
        let Some(is_stopped) = self.is_stopped_by_wall(vx, stretch.rise) else {
            return false;
        };
        let (vx, drift) = if is_stopped { (0.0, 0.0) } else { (vx, drift) };
        let rising = body.flight.rising || body.velocity.y > 0.0;
        let goes_up = stretch.end_speed > 0.0;
        let is_whole =
            stretch.time == self.dt && (goes_up || !rising) && stretch.end_speed <= SPEED_LIMIT;
        let tucks = goes_up && self.tuning.assists.tuck > 0.0;
        let cruises =
            is_whole && !tucks && self.move_if_free(Vector::new(vx * self.dt, stretch.rise));
        if cruises {
            self.body.velocity = Vector::new(vx, stretch.end_speed);
            self.body.drift.x = drift;
            self.body.flight.rising = rising;
        }
        cruises
    }

    /// `None` if the box touches a wall that it might leave, clear or step onto in this tick.
    #[inline(always)]
    fn is_stopped_by_wall(&self, speed: f64, rise: f64) -> Option<bool> {
        let body = &*self.body;
        let side = match body.wall {
            0 => return Some(false),
            LEFT_WALL => -1.0,
            RIGHT_WALL => 1.0,
            _ => return None,
        };
        let edge = self.scene().geometry.edges.get(body.wall_edge.0 as usize)?;
        let is_upright = edge.normal == Vector::new(-side, 0.0) && edge.platform.is_none();
        let is_flush = body.position.x == edge.start.x - side * self.width() * 0.5;
        let Bounds { min, max } = edge.bounds();
        let margin = self.tuning.assists.step_height + 2.0 * SEAM;
        let covers = |y: f64| min.y + margin < y + body.height && y + margin < max.y;
        let stays = covers(body.position.y)
            && covers(body.position.y + rise)
            && (speed == 0.0 || speed * side * self.dt > NUDGE);
        (is_upright && is_flush && stays).then_some(speed != 0.0)
    }

    #[inline(always)]
    fn move_if_free(&mut self, motion: Vector) -> bool {
        let end = self.body.position + motion;
        // Asking after driven things is left to the long way: a call here would empty the registers.
        let is_free = self.is_above_abyss(end)
            && is_within_range(end)
            && self.scene().is_clear(self.hull(), motion);
        if is_free {
            self.body.position = end;
            self.count_down();
        }
        is_free
    }
}
