//! Moving along the ground: being carried, following faces, and momentum.

use super::{Mover, Stride};
use crate::character::SPEED_LIMIT;
use crate::world::tolerance::{ARRIVAL, SEAM, TOUCH};
use crate::world::{Face, Span, Vector};

/// A bound on the joints passed in one tick. A full loop of the finest chords has 512.
const MOST_PIECES: usize = 1024;
/// After this many joints without progress, the character is at rest in a corner.
const MOST_STALLS: usize = 6;
/// The cosine of 12 degrees. A joint that turns less is smooth, whoever drew it.
const SMOOTH: f64 = 0.978;
/// The cosine of 60 degrees.
/// Where the box swaps corners in a tight curve, it seems to turn this much.
const SMOOTH_ON_CURVE: f64 = 0.5;
/// The cosine of 75 degrees.
/// Momentum never follows a sharper joint onto a steep face or over a crest.
const SHARPEST: f64 = 0.25;
/// Seconds. Over a sharp crest, a hop shorter than this would only make `grounded` flicker.
pub(super) const SHORTEST_HOP: f64 = 0.1;

/// A carried box that is pushed sideways follows ground no steeper than this rise over run.
pub(super) const STEEPEST_FOLLOWED: f64 = 4.0;

/// What a walk comes to at the end of one piece of ground.
enum Onward {
    Face(Face),
    Wall(Face),
    Air,
}

impl Mover<'_> {
    #[inline]
    pub fn set_ground_speed(&mut self, face: Face, speed: f64) {
        self.body.speed = speed;
        self.body.velocity = face.normal.tangent() * speed;
    }

    #[inline]
    pub fn steer_on_ground(&mut self, face: Face, stick: f64) {
        let speed =
            self.overrides
                .run
                .steer(self.body.speed, stick, self.grip(face, stick), self.dt);
        let speed = if self.tuning.assists.ledge_push > 0.0 {
            self.pushed_off_ledge(face, speed)
        } else {
            speed
        };
        self.set_ground_speed(face, self.dragged(speed));
    }

    /// Past `max_slope` there are no brakes, and the drive fades out towards the vertical.
    #[inline]
    fn grip(&self, face: Face, stick: f64) -> f64 {
        match self.is_floor(face) {
            true => 1.0,
            false if stick == 0.0 || self.body.speed.abs() > self.overrides.run.speed => 0.0,
            false => face.normal.y / self.tuning.floor_normal,
        }
    }

    /// The speed after a tick of drag, integrated exactly.
    #[inline]
    pub fn dragged(&self, speed: f64) -> f64 {
        self.tuning.momentum.map_or(speed, |momentum| {
            speed / (1.0 + momentum.drag * speed.abs() * self.dt)
        })
    }

    /// Stays on the ground for `time`, and returns what is left of it after leaving.
    #[inline]
    pub fn ride(&mut self, time: f64) -> f64 {
        if self.overrides.gravity_scale < 0.0 && self.tuning.momentum.is_none() {
            self.fall();
            return time;
        }
        self.be_carried();
        if self.body.wedged && !self.dead {
            self.stay_wedged();
        }
        match self.body.ground {
            _ if self.dead => 0.0,
            None => time,
            Some(face) if self.body.wedged => {
                self.set_ground_speed(face, 0.0);
                0.0
            }
            Some(face) => self.walk(face, time),
        }
    }

    /// Lets the platforms finish their tick, carrying and pushing the box.
    /// Walking then sees them at rest.
    #[inline]
    pub fn be_carried(&mut self) {
        if self.clock < 1.0
            && (!self.geometry.platforms.is_empty() || self.moment.surroundings.has_obstacles())
            && self.scene().has_platforms_near(self.hull().bounds())
        {
            self.be_carried_by_platforms();
        }
        self.clock = 1.0;
    }

    fn be_carried_by_platforms(&mut self) {
        let span = Span {
            from: self.clock,
            to: 1.0,
        };
        let start = self.body.position;
        let travel = self
            .body
            .ground
            .map_or(Vector::ZERO, |face| self.scene().travel(face, span));
        self.slide(travel, span, None);
        let Some(face) = self.body.ground.filter(|_| !self.dead && !self.body.wedged) else {
            return;
        };
        let pushed = self.body.position - (start + travel);
        if pushed != Vector::ZERO {
            self.keep_footing(pushed.x.abs() * self.tuning.steepest_grade().min(STEEPEST_FOLLOWED));
        } else {
            self.body.position = self.scene().flush(face, self.hull(), 1.0);
        }
    }

    /// After something else has moved the box: finds the ground again, at most `drop` below, or
    /// falls.
    pub fn keep_footing(&mut self, drop: f64) {
        let mut found = self.footing(self.body.ground.map_or(Vector::UP, |face| face.normal));
        if found.is_none() && drop > 0.0 {
            found = self.step_down(Vector::ZERO, drop + SEAM);
        }
        match found {
            Some(face) => {
                self.body.position = self.scene().flush(face, self.hull(), self.clock);
                self.stand_on(face, self.body.speed);
            }
            None => self.fall(),
        }
    }

    /// The face that the box stands on here.
    /// It prefers the one that is rising fastest, then the one most like `normal`.
    pub fn footing(&self, normal: Vector) -> Option<Face> {
        self.scene().best_face(self.hull(), self.clock, |face, _| {
            let ridden = self.tuning.momentum.is_some()
                && self.scene().edge(face).rideable
                && (face.normal.y > 0.0 || face.normal == normal);
            (self.is_floor(face) || ridden)
                .then(|| self.scene().velocity(face).y + face.normal.dot(normal) * 1e-3)
        })
    }

    /// Follows the ground joint by joint, integrating each piece exactly.
    #[inline]
    fn walk(&mut self, mut face: Face, mut time: f64) -> f64 {
        // `speed` is the character's own and the belt's together.
        let mut belt = self.own().belt(face);
        let mut speed = self.body.speed + belt;
        let mut stalls = 0;
        for _ in 0..MOST_PIECES {
            let mut pull = 0.0;
            if self.tuning.momentum.is_some() {
                if self.curvature(face) >= 0.0 && !self.holds_on(face, speed) {
                    return self.fly_off(face.normal, speed - belt, time);
                }
                pull = self.slope_pull(face, speed - belt);
                // A drive too weak to get away from a wall would leave it and hit it by turns.
                if speed * (speed + pull * time) < 0.0 && self.rests_against_wall(pull) {
                    speed = 0.0;
                }
            }
            if speed == 0.0 && pull == 0.0 {
                break;
            }
            let way = 1f64.copysign(if speed == 0.0 { pull } else { speed });
            let pace = speed * way;
            let gain = pull * way;
            let along = face.normal.tangent() * way;
            let stops = pace + gain * time < 0.0;
            let part = if stops { -pace / gain } else { time };
            let length = (pace + 0.5 * gain * part) * part;
            let end = self.scene().face_end(face, self.hull(), along, 1.0);
            let room = (end - self.body.position).dot(along);
            // Even a step of one last bit would hit what stands at the joint, and none would pass
            // it.
            let room = if room > ARRIVAL { room } else { 0.0 };
            let step = if length < room { length } else { room };
            let hit = self.sweep(self.hull(), along * step);
            self.stride_to(along * step, hit, || {
                let travelled = step * hit.map_or(1.0, |hit| hit.fraction);
                let arrival = (pace * pace + 2.0 * gain * travelled).max(0.0).sqrt();
                Stride([pace, arrival].map(|pace| along * (pace - belt * way)))
            });
            if face.normal.x != 0.0 && hit.is_none() {
                self.body.position = self.scene().flush(face, self.hull(), 1.0);
            }
            if hit.is_none() && length <= room + ARRIVAL {
                speed = if stops { 0.0 } else { speed + pull * part };
                time -= part;
                if stops {
                    continue;
                }
                break;
            }

            let travelled = step * hit.map_or(1.0, |hit| hit.fraction);
            let arrival = if gain == 0.0 {
                pace
            } else {
                (pace * pace + 2.0 * gain * travelled).max(0.0).sqrt()
            };
            if travelled > 0.0 {
                time = (time - 2.0 * travelled / (pace + arrival)).max(0.0);
            }
            speed = arrival * way;
            stalls = if travelled > ARRIVAL { 0 } else { stalls + 1 };
            let onward = match hit {
                Some(hit) => self.meet(face, hit.face, speed, way, &mut time),
                None => self.pass_end(face, end, speed, way),
            };
            let next = match onward {
                Onward::Face(next) if stalls <= MOST_STALLS => next,
                Onward::Face(_) => {
                    speed = belt;
                    break;
                }
                Onward::Wall(wall) => {
                    speed = self.stop_at(wall, face, speed - belt) + belt;
                    break;
                }
                Onward::Air => {
                    return self.fly_off(self.true_normal(face, way), speed - belt, time);
                }
            };
            let own_speed = self.speed_onto(face, next, speed - belt);
            belt = self.own().belt(next);
            speed = own_speed + belt;
            face = next;
            self.touch_face(face, face.normal.tangent() * own_speed);
            self.body.ground = Some(face);
        }
        self.set_ground_speed(face, (speed - belt).clamp(-SPEED_LIMIT, SPEED_LIMIT));
        0.0
    }

    /// The thing underfoot.
    pub fn ground_thing(&self) -> Option<u32> {
        Some(self.scene().thing_at(self.body.ground?, self.body.position))
    }

    /// A box keeps its face until it has left it altogether. But ice or a belt should count from
    /// when the centre is over it, so the box changes over then.
    #[inline(always)]
    pub(super) fn stand_on_thing_under_centre(&mut self) {
        if self.own().geometry.things.has_marked_shapes
            && let Some(face) = self.body.ground
            && face.normal == Vector::UP
            && !self.body.wedged
            && let Some(next) = self.neighbour_under_centre(face)
        {
            let speed = self.speed_onto(face, next, self.body.speed);
            self.body.ground = Some(next);
            self.set_ground_speed(next, speed);
        }
    }

    fn neighbour_under_centre(&self, face: Face) -> Option<Face> {
        let scene = self.scene();
        let is_marked = |face: Face| {
            scene.geometry.things[scene.edge(face).thing]
                .definition
                .is_marked()
        };
        let is_under_centre = |face: Face| {
            let edge = scene.edge(face);
            edge.normal == Vector::UP && (edge.start.x..=edge.end.x).contains(&self.body.position.x)
        };
        if scene.moves(face) || is_under_centre(face) {
            return None;
        }
        scene.best_face(self.hull(), self.clock, |next, _| {
            let matters = is_marked(face) || is_marked(next);
            (matters && !scene.moves(next) && is_under_centre(next)).then_some(0.0)
        })
    }

    fn fly_off(&mut self, normal: Vector, speed: f64, time: f64) -> f64 {
        self.body.velocity = normal.tangent() * speed;
        self.fall();
        if std::mem::take(&mut self.may_be_graze) {
            self.log.forget_graze();
            self.fell_from = None;
        }
        time
    }

    /// The way on after running into `obstacle`: up it, or over it as a step.
    fn meet(&mut self, face: Face, obstacle: Face, speed: f64, way: f64, time: &mut f64) -> Onward {
        if self.can_take(face, obstacle) {
            return Onward::Face(obstacle);
        }
        let start = self.body.position.x;
        if self.is_floor(face)
            && let Some(top) = self.step_up(obstacle, way)
        {
            *time = (*time - ((self.body.position.x - start) / speed).abs()).max(0.0);
            return Onward::Face(top);
        }
        Onward::Wall(obstacle)
    }

    /// The way on from `end`, the last position on `face`.
    fn pass_end(&mut self, face: Face, end: Vector, speed: f64, way: f64) -> Onward {
        if (end - self.body.position).length() <= TOUCH {
            self.body.position = end;
        }
        if let Some(next) = self.face_beyond(face, speed, way) {
            return Onward::Face(next);
        }
        match self.wall_at(way) {
            // A wall that leaves no room to drop off a lip stops the walk on it.
            Some(wall) if self.is_over_wedge() => Onward::Wall(wall),
            _ => Onward::Air,
        }
    }

    /// The face that the ground goes on with at the end of `face`, if the character stays on it.
    fn face_beyond(&mut self, face: Face, speed: f64, way: f64) -> Option<Face> {
        // Of several, the one that turns furthest up is the outside of the ground.
        let joined = self.scene().best_face(self.hull(), 1.0, |next, room| {
            let goes_on =
                room[usize::from(way > 0.0)] > TOUCH && next.normal.dot(face.normal) > 0.0;
            (goes_on && self.can_take(face, next)).then(|| way * face.normal.cross(next.normal))
        });
        let next = joined.or_else(|| {
            self.is_floor(face)
                .then(|| self.step_off_end(way))
                .flatten()
        })?;
        let is_crest = way * face.normal.cross(next.normal) <= 0.0;
        (self.tuning.momentum.is_none()
            || !is_crest
            || self.holds_over_crest(face, next, speed, way))
        .then_some(next)
    }

    fn can_take(&self, face: Face, next: Face) -> bool {
        let turn = face.normal.dot(next.normal);
        let rideable = (self.scene().edge(next).rideable && turn > SHARPEST)
            || (!self.is_floor(face) && turn > SMOOTH);
        self.is_floor(next) || (self.tuning.momentum.is_some() && rideable)
    }

    /// A smooth joint turns the velocity and keeps its size.
    /// With momentum, a sharp dip takes what went into it.
    fn speed_onto(&self, face: Face, next: Face, speed: f64) -> f64 {
        if self.tuning.momentum.is_none() {
            return speed;
        }
        let turn = face.normal.dot(next.normal);
        let [one, other] = [face, next].map(|face| self.scene().edge(face));
        let on_curve = one.rideable && other.rideable && one.bend.or(other.bend).is_some();
        let is_dip = speed * face.normal.cross(next.normal) > 0.0;
        let smooth = if on_curve { SMOOTH_ON_CURVE } else { SMOOTH };
        let kept = if is_dip && turn < smooth {
            turn.max(0.0)
        } else {
            1.0
        };
        speed * kept
            + (self.scene().velocity(face) - self.scene().velocity(next)).dot(next.normal.tangent())
    }

    fn curvature(&self, face: Face) -> f64 {
        self.scene().bend(face).map_or(0.0, |bend| bend.curvature)
    }

    /// The authored normal at one end of a face.
    fn true_normal(&self, face: Face, way: f64) -> Vector {
        self.scene()
            .bend(face)
            .map_or(face.normal, |bend| bend.normals[usize::from(way > 0.0)])
    }

    /// The acceleration into a surface with this normal.
    pub(super) fn press(&self, normal: Vector) -> f64 {
        self.tuning.jump.arc.gravity * self.overrides.gravity_scale * normal.y
            + self.tuning.momentum.map_or(0.0, |momentum| momentum.stick)
    }

    /// Whether gravity, `stick` and the curve keep a rider on a face at this speed.
    pub fn holds_on(&self, face: Face, speed: f64) -> bool {
        speed * speed * self.curvature(face) + self.press(face.normal) >= 0.0
    }

    fn holds_over_crest(&self, face: Face, next: Face, speed: f64, way: f64) -> bool {
        let leaving = self.true_normal(face, way);
        let joining = self.true_normal(next, -way);
        let rounded = (self.curvature(face) < 0.0 || self.curvature(next) < 0.0)
            && face.normal.dot(next.normal) > SMOOTH;
        if rounded || leaving.dot(joining) > 1.0 - 1e-9 {
            return self.holds_on(next, speed);
        }
        leaving.dot(joining) > SHARPEST
            && 2.0 * (speed * leaving.cross(joining)).abs() <= SHORTEST_HOP * self.press(joining)
    }

    /// Gravity along the ground. At rest, brakes that are strong enough cancel it.
    fn slope_pull(&self, face: Face, speed: f64) -> f64 {
        let share = self
            .tuning
            .momentum
            .map_or(0.0, |momentum| momentum.slope_gravity);
        let pull =
            self.tuning.jump.arc.gravity * self.overrides.gravity_scale * share * face.normal.x;
        let braked = speed == 0.0
            && self.input.stick.x == 0.0
            && self.is_floor(face)
            && self.overrides.run.deceleration >= pull.abs();
        if braked { 0.0 } else { pull }
    }
}
