//! A search's moves: which are worth trying from a state, and where each one leads.

use super::guide::Guide;
use super::key::{Key, Resolution};
use super::simulator::{Simulator, TimedState};
use super::target::Target;
use crate::error::Error;
use crate::script::Field;
use crate::sim::{Button, Input, TickEvent};
use crate::world::{Bounds, Vector};

/// What a tick in the air costs, against 1 on the ground. It matches the search's greed, so a hop never beats a walk.
pub(super) const AIR_COST: f64 = 2.0;
/// Seconds that a press costs.
const PRESS_COST: f64 = 0.1;
/// A step that changes too little to tell is repeated, up to this many times.
const MOST_REPEATS: u32 = 24;
/// An open floor is clear for this many times as far up and down as to each side.
const OPEN_HEIGHT: f64 = 4.0;
/// The buttons that only scripts read, each with the fields through which they do.
const SCRIPT_BUTTONS: [(Button, [Field; 3]); 4] = [
    (
        Button::Action,
        [
            Field::ActionPressed,
            Field::ActionHeld,
            Field::ActionReleased,
        ],
    ),
    (
        Button::Special,
        [
            Field::SpecialPressed,
            Field::SpecialHeld,
            Field::SpecialReleased,
        ],
    ),
    (
        Button::Attack,
        [
            Field::AttackPressed,
            Field::AttackHeld,
            Field::AttackReleased,
        ],
    ),
    (
        Button::Grab,
        [Field::GrabPressed, Field::GrabHeld, Field::GrabReleased],
    ),
];

/// Some ticks of one input.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Move {
    pub input: Input,
    /// Jump is let go for this many ticks first, to press it again.
    pub release_ticks: u32,
}

impl Move {
    pub fn holding(input: Input) -> Self {
        Self {
            input,
            release_ticks: 0,
        }
    }

    pub fn input_at(self, tick: u32) -> Input {
        if tick < self.release_ticks {
            self.input.jump(false)
        } else {
            self.input
        }
    }

    /// Adds to `moves` this move with each further input that a script read during it. `reads` has a bit for each field.
    pub fn add_variants(self, reads: u64, moves: &mut Vec<Self>) {
        let was_read = |field: Field| reads >> field as u32 & 1 == 1;
        let mut add = |input: Input| {
            let variant = Self { input, ..self };
            if !moves.contains(&variant) {
                moves.push(variant);
            }
        };
        for (button, fields) in SCRIPT_BUTTONS {
            if fields.into_iter().any(was_read) {
                add(self.input.with(button, true));
            }
        }
        let [x, y] = self.input.axes();
        if was_read(Field::MoveY) && y == 0.0 {
            add(self.input.stick(x, 1.0));
            add(self.input.stick(x, -1.0));
        }
    }
}

/// Where a move led.
pub(super) struct Outcome {
    pub at: TimedState,
    pub key: Key,
    /// From the start of the search.
    pub cost: f64,
    /// How long the move was held.
    pub ticks: u32,
    /// A bit for each field that a script read.
    pub reads: u64,
    pub arrived: bool,
    /// It died, left the level or made a banned jump.
    pub lost: bool,
}

impl Outcome {
    /// Before any move.
    pub fn starting(at: TimedState, key: Key, cost: f64) -> Self {
        Self {
            at,
            key,
            cost,
            ticks: 0,
            reads: 0,
            arrived: false,
            lost: false,
        }
    }
}

/// What keeps a search from the tight jumps of an earlier route.
#[derive(Clone, Default)]
pub(super) struct Caution {
    /// The least ticks for which jump is let go before it is pressed again.
    pub release_ticks: u32,
    /// No jump may take off within half a cell of these.
    pub banned: Vec<Vector>,
}

/// Why a step ended.
#[derive(PartialEq)]
enum Pause {
    /// It ran its ticks, or something happened that is worth deciding about.
    Ordinary,
    /// This is the last tick from which a ground jump can be made.
    Brink,
}

/// What one search goes by. None of it changes while the search runs.
pub(super) struct Rules {
    pub guide: Guide,
    pub resolution: Resolution,
    caution: Caution,
    /// Nothing outside this can come back to the level.
    limits: Bounds,
}

impl Rules {
    pub fn new(
        simulator: &Simulator,
        guide: Guide,
        start: Vector,
        pass: u32,
        caution: Caution,
    ) -> Self {
        /// The room above the level, in margins. Scripts can fly, and what goes up comes down again.
        const HEADROOM: f64 = 8.0;
        let tuning = &simulator.character.tuning;
        let margin = 2.0 * (tuning.jump.height + tuning.height);
        let level = simulator.level.bounds.union(Bounds::around([start]));
        let mut limits = level.grown(margin.max(simulator.pace()));
        limits.max.y += HEADROOM * margin;
        Self {
            guide,
            resolution: Resolution::new(simulator, pass),
            caution,
            limits,
        }
    }

    /// The moves with jump that are worth trying, with the stick at `x`. The first is simply to hold it.
    pub fn add_jumps(&self, simulator: &Simulator, at: &TimedState, x: f64, moves: &mut Vec<Move>) {
        let body = &at.state.body;
        let jump = Input::default().stick(x, 0.0).jump(true);
        moves.push(Move::holding(jump));
        let is_held = holds_jump(at);
        if is_held {
            let half_step = self.resolution.step_ticks / 2;
            moves.push(Move {
                input: jump,
                release_ticks: half_step.max(self.caution.release_ticks).max(1),
            });
        }
        let is_on_one_way = body
            .ground
            .is_some_and(|face| !body.upside_down && simulator.scene(at.tick).edge(face).one_way);
        if is_on_one_way && x == 0.0 {
            moves.push(Move {
                input: jump.stick(0.0, -1.0),
                release_ticks: u32::from(is_held),
            });
        }
    }

    /// Whether a state stands far from any corner, zone, platform or target. Jumping about there would take most of a search.
    pub fn is_on_open_floor(&self, simulator: &Simulator, at: &TimedState) -> bool {
        let body = &at.state.body;
        let Some(ground) = body.ground.filter(|_| !body.upside_down) else {
            return false;
        };
        let geometry = &simulator.level.geometry;
        let position = at.position();
        // Each finer pass looks twice as far.
        let far = self.resolution.horizon * f64::from(2 << self.resolution.pass);
        let ends_near = |edge: u32| {
            let edge = &geometry.edges[edge as usize];
            (edge.start.x - position.x).abs() < far || (edge.end.x - position.x).abs() < far
        };
        if ends_near(ground.edge)
            || geometry.edges[ground.edge as usize].one_way
            || self.guide.way(simulator, position, at.tick).x.abs() < far
        {
            return false;
        }
        let sight = Vector::new(far, OPEN_HEIGHT * far);
        let area = Bounds::between(position - sight, position + sight);
        !geometry.edge_grid.list(area).into_iter().any(ends_near)
            && geometry.platform_grid.list(area).is_empty()
            && geometry.zones.grid.list(area).is_empty()
    }

    /// Holds a move until the search can tell the state from the one that it started in.
    pub fn play(
        &self,
        simulator: &mut Simulator,
        start: &Outcome,
        made: Move,
    ) -> Result<Outcome, Error> {
        let mut outcome = Outcome::starting(start.at, start.key, start.cost);
        let newly_held = made.input.buttons & !start.at.state.body.buttons;
        if newly_held != 0 || made.release_ticks > 0 {
            outcome.cost += PRESS_COST * simulator.character.tuning.rate;
        }
        for _ in 0..MOST_REPEATS {
            let body_before = outcome.at.state.body;
            let is_brink = self.step(simulator, &mut outcome, made)? == Pause::Brink;
            outcome.key = self.resolution.key(simulator, &outcome.at, is_brink);
            if outcome.key.variant != start.key.variant
                || outcome.lost
                || outcome.arrived
                || is_brink
            {
                break;
            }
            let is_frozen = outcome.at.state.body == body_before
                && outcome.at.state.slots == start.at.state.slots
                && self.resolution.phases(simulator, &outcome.at) == 0;
            if is_frozen {
                break;
            }
        }
        Ok(outcome)
    }

    /// Holds a move for one step of the resolution, or until something happens that is worth deciding about.
    fn step(
        &self,
        simulator: &mut Simulator,
        outcome: &mut Outcome,
        made: Move,
    ) -> Result<Pause, Error> {
        for _ in 0..self.resolution.step_ticks + made.release_ticks {
            // A move may walk off an edge only in its first tick. Later, it is taken back to the edge to decide again.
            let may_step_back = outcome.ticks > 0 && outcome.at.state.grounded();
            let last_on_ground = if may_step_back {
                Some(outcome.at)
            } else {
                None
            };
            let take_off = outcome.at.position();
            let log = simulator.tick(&mut outcome.at, made.input_at(outcome.ticks))?;
            outcome.reads |= log.reads;
            if log.has(TickEvent::Fall)
                && let Some(last) = last_on_ground
            {
                outcome.at = last;
                return Ok(Pause::Brink);
            }
            let is_grounded = outcome.at.state.grounded();
            outcome.ticks += 1;
            outcome.cost += if is_grounded { 1.0 } else { AIR_COST };
            let is_eventful = self.judge(&log.events, take_off, outcome);
            if matches!(self.guide.target, Target::Spot { .. }) && is_grounded && !outcome.lost {
                outcome.arrived = self.guide.straight(simulator, &outcome.at) == 0.0
                    && simulator.is_safe(outcome.at)?;
            }
            if outcome.at.state.body.coyote == 1 {
                return Ok(Pause::Brink);
            }
            if outcome.lost || outcome.arrived || is_eventful {
                break;
            }
        }
        Ok(Pause::Ordinary)
    }

    /// Notes whether a tick has lost or arrived, and returns whether anything else in it is worth deciding about.
    fn judge(&self, events: &[TickEvent], take_off: Vector, outcome: &mut Outcome) -> bool {
        let mut is_eventful = false;
        for event in events {
            match (event, &self.guide.target) {
                (TickEvent::Die, _) => outcome.lost = true,
                (TickEvent::Jump, _) => outcome.lost |= self.is_banned(take_off),
                (TickEvent::Enter(zone), Target::Zones(zones)) if zones.contains(zone) => {
                    outcome.arrived = true
                }
                (
                    TickEvent::Land(_) | TickEvent::Wall(_) | TickEvent::Apex | TickEvent::Enter(_),
                    _,
                ) => is_eventful = true,
                _ => {}
            }
        }
        let position = outcome.at.position();
        outcome.lost |= !self.limits.meets(Bounds {
            min: position,
            max: position,
        });
        is_eventful
    }

    fn is_banned(&self, take_off: Vector) -> bool {
        let radius = self.resolution.cell.x * 0.5;
        self.caution
            .banned
            .iter()
            .any(|&spot| (spot - take_off).length() < radius)
    }
}

pub(super) fn holds_jump(at: &TimedState) -> bool {
    at.state.body.buttons & Button::Jump.bit() != 0
}
