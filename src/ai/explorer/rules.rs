//! Playing a move, and judging where it leads.

use super::moves::{Move, Reads};
use super::resolution::Resolution;
use crate::ai::guide::Guide;
use crate::ai::simulator::{Simulator, TimedState};
use crate::ai::target::Target;
use crate::error::Error;
use crate::sim::{Button, Input, TickEvent};
use crate::world::{Bounds, Vector};

/// What a tick in the air costs, against 1 on the ground.
/// It matches the search's greed, so a hop never beats a walk.
pub(super) const AIR_COST: f64 = 2.0;
/// Seconds that a press costs.
const PRESS_COST: f64 = 0.1;
/// A move that changes too little to tell is held for up to this many steps.
const MOST_STEPS: u32 = 24;
/// Seconds before dying in the air at which a move stops, to try something at the last moment.
const LAST_MOMENT: f64 = 2.0 / 60.0;
/// Seconds for which a fall out of the level is followed.
const LONGEST_FALL: f64 = 15.0;
/// Seconds. The longest that it stands waiting for the level, and for a script that charges up.
const LONGEST_WAIT: f64 = 60.0;
const LONGEST_CHARGE: f64 = 4.0;
/// An open floor is clear for this many horizons to each side, and this many up and down.
const OPEN_SIGHT: Vector = Vector::new(2.0, 8.0);
/// The room above the level, in margins. Scripts can fly, and what goes up comes down again.
const HEADROOM: f64 = 8.0;

/// What a search must keep away from.
#[derive(Clone, Default)]
pub(in crate::ai) struct Caution {
    /// Zones.
    pub avoided: Vec<u32>,
    /// The tight presses of earlier routes.
    pub bans: Vec<Ban>,
    /// The least ticks for which jump is let go before it is pressed again.
    pub release_ticks: u32,
}

/// A button may not be pressed within half a cell of here at least, nor may a jump take off there
/// if it is jump.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ai) struct Ban {
    pub button: Button,
    pub position: Vector,
    /// px.
    pub radius: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Alive,
    Arrived,
    /// And started again.
    Died,
    /// It is too far out to come back to the level.
    Left,
    /// It went against the caution.
    Forbidden,
}

/// What standing still may bring.
#[derive(Clone, Copy)]
pub(super) enum Awaited {
    /// The timed changes are over, and no script is charging up.
    Calm,
    /// The next phase of this moving thing.
    Phase(u32),
}

/// A state, and what happened in the move that led to it.
pub(super) struct Step {
    pub at: TimedState,
    pub ticks: u32,
    pub air_ticks: u32,
    pub cost: f64,
    pub reads: Reads,
    pub fate: Fate,
    /// This is the last moment at which to jump, or to get out of dying.
    pub is_brink: bool,
    /// It began to touch a zone or a thing.
    pub has_touched: bool,
    /// It stood until what it waited for had come.
    pub has_waited: bool,
    /// The zones that it entered, and where.
    pub entered: Vec<(u32, Vector)>,
    pub key: u64,
}

impl Step {
    pub fn new(at: TimedState, key: u64) -> Self {
        Self {
            at,
            ticks: 0,
            air_ticks: 0,
            cost: 0.0,
            reads: Reads::default(),
            fate: Fate::Alive,
            is_brink: false,
            has_touched: false,
            has_waited: false,
            entered: Vec::new(),
            key,
        }
    }

    /// Makes it the start of another move.
    pub fn restart(&mut self) {
        self.ticks = 0;
        self.air_ticks = 0;
        self.cost = 0.0;
        self.fate = Fate::Alive;
        self.is_brink = false;
        self.has_touched = false;
        self.has_waited = false;
        self.entered.clear();
    }
}

/// What a tick had in it.
#[derive(Default)]
pub(super) struct Happenings {
    pub fell: bool,
    pub landed: bool,
    /// Something that is worth deciding about.
    is_eventful: bool,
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
    pub fn new(simulator: &Simulator, guide: Guide, start: Vector, caution: Caution) -> Self {
        let tuning = &simulator.character.tuning;
        let margin = 2.0 * (tuning.jump.height + tuning.height);
        let level = simulator.extent().union(Bounds::around([start]));
        let mut limits = level.grown(margin.max(simulator.pace()));
        limits.max.y += HEADROOM * margin;
        Self {
            guide,
            resolution: Resolution::new(simulator),
            caution,
            limits,
        }
    }

    /// For how long jump is let go before it is pressed again.
    pub fn release_ticks(&self) -> u32 {
        (self.resolution.step_ticks / 2)
            .max(self.caution.release_ticks)
            .max(1)
    }

    /// Whether a state stands far from any corner, zone, platform or target.
    /// Jumping about there would take most of a search.
    pub fn is_on_open_floor(&self, simulator: &Simulator, at: &TimedState) -> bool {
        let body = &at.state.body;
        let Some(ground) = body.ground.filter(|_| !body.upside_down) else {
            return false;
        };
        let geometry = &simulator.level.geometry;
        let position = at.position();
        let sight = OPEN_SIGHT * self.resolution.horizon;
        let ends_near = |edge: u32| {
            let edge = geometry.edge(edge).expect("an edge of this level");
            (edge.start.x - position.x).abs() < sight.x || (edge.end.x - position.x).abs() < sight.x
        };
        if ends_near(ground.edge) || geometry.edge(ground.edge).is_some_and(|edge| edge.one_way) {
            return false;
        }
        if self
            .guide
            .way(simulator, position, at.tick)
            .is_some_and(|way| way.x.abs() < sight.x)
        {
            return false;
        }
        let area = Bounds::between(position - sight, position + sight);
        !geometry.edge_grid.list(area).into_iter().any(ends_near)
            && !geometry.surroundings.has_obstacles()
            && geometry.platform_grid.list(area).is_empty()
            && geometry.zones.grid.list(area).is_empty()
    }

    /// Takes `step`, which is at `start`, on by a move: in steps of `step_ticks`, until the key is
    /// a new one.
    pub fn play(
        &self,
        simulator: &mut Simulator,
        start: &TimedState,
        step: &mut Step,
        made: Move,
        step_ticks: u32,
    ) -> Result<(), Error> {
        let start_key = step.key;
        for _ in 0..MOST_STEPS {
            let body_before = step.at.state.body;
            self.hold(simulator, start, step, made, step_ticks)?;
            step.key = self.resolution.key(simulator, &step.at, step.is_brink);
            if step.key != start_key || step.fate != Fate::Alive || step.has_touched {
                break;
            }
            let state = &step.at.state;
            let is_frozen = state.body == body_before
                && simulator.slots(state) == simulator.slots(&start.state)
                && state.switches.timers().is_empty()
                && self.resolution.phases(simulator, &step.at) == 0;
            if is_frozen {
                break;
            }
        }
        Ok(())
    }

    /// Holds a move for one step, or until something happens that is worth deciding about.
    fn hold(
        &self,
        simulator: &mut Simulator,
        start: &TimedState,
        step: &mut Step,
        made: Move,
        step_ticks: u32,
    ) -> Result<(), Error> {
        for _ in 0..step_ticks + made.opening_ticks.saturating_sub(step.ticks) {
            let was_grounded = step.at.state.grounded();
            let happenings = self.tick(simulator, step, made.input_at(step.ticks))?;
            // A move may go over a brink only at its very start.
            // Later, it is taken back there to decide again.
            let ticks_too_many = match step.fate {
                Fate::Died if !was_grounded => simulator.ticks(LAST_MOMENT),
                Fate::Alive if happenings.fell && was_grounded => 1,
                _ => u32::MAX,
            };
            if step.ticks > ticks_too_many {
                let ticks = step.ticks - ticks_too_many;
                step.at = *start;
                step.restart();
                while step.ticks < ticks {
                    self.tick(simulator, step, made.input_at(step.ticks))?;
                }
                step.is_brink = true;
                break;
            }
            step.is_brink = step.at.state.body.coyote == 1;
            let has_opened = step.ticks > made.opening_ticks;
            if step.fate != Fate::Alive || step.is_brink || (happenings.is_eventful && has_opened) {
                break;
            }
        }
        Ok(())
    }

    /// Stands with a move held until what is awaited has come, or the ground has gone.
    /// `None` if it doesn't stay standing till then, or is over in a step.
    pub fn wait(
        &self,
        simulator: &mut Simulator,
        start: &TimedState,
        made: Move,
        awaited: Awaited,
    ) -> Result<Option<Step>, Error> {
        let mut step = Step::new(*start, 0);
        while step.ticks < simulator.ticks(LONGEST_WAIT) {
            let before = step.at.state;
            let input = made.input_at(step.ticks);
            self.tick(simulator, &mut step, input)?;
            let state = &step.at.state;
            let has_given_way = simulator.switch_under(&before).is_some_and(|switch| {
                state.switches.flipped.has(switch) != before.switches.flipped.has(switch)
            });
            if has_given_way && step.fate == Fate::Alive {
                break;
            }
            if step.fate != Fate::Alive || !state.grounded() {
                return Ok(None);
            }
            let has_come = match awaited {
                Awaited::Calm => {
                    let is_charging = simulator.slots(state) != simulator.slots(&before)
                        && step.ticks < simulator.ticks(LONGEST_CHARGE);
                    !is_charging && state.switches.timers().is_empty()
                }
                Awaited::Phase(thing) => {
                    let phase = |tick| self.resolution.phase(simulator, thing, tick);
                    phase(step.at.tick) != phase(start.tick)
                }
            };
            if step.ticks > made.opening_ticks && has_come {
                break;
            }
        }
        step.key = self.resolution.key(simulator, &step.at, false);
        step.has_waited = true;
        Ok((step.ticks > self.resolution.step_ticks).then_some(step))
    }

    /// Follows a step that has left the level, until it dies.
    pub fn fall(
        &self,
        simulator: &mut Simulator,
        step: &mut Step,
        input: Input,
    ) -> Result<(), Error> {
        for _ in 0..simulator.ticks(LONGEST_FALL) {
            self.tick(simulator, step, input)?;
            if step.fate != Fate::Left {
                step.key = self.resolution.key(simulator, &step.at, false);
                break;
            }
        }
        Ok(())
    }

    pub fn tick(
        &self,
        simulator: &mut Simulator,
        step: &mut Step,
        input: Input,
    ) -> Result<Happenings, Error> {
        let from = step.at.position();
        let pressed = input.buttons & !step.at.state.body.buttons;
        if pressed != 0 {
            step.cost += PRESS_COST * simulator.character.tuning.rate;
        }
        let log = simulator.tick(&mut step.at, input)?;
        let position = step.at.position();
        let is_grounded = step.at.state.grounded();
        step.reads.0 |= log.reads;
        step.ticks += 1;
        step.air_ticks += u32::from(!is_grounded);
        step.cost += if is_grounded { 1.0 } else { AIR_COST };

        let mut happenings = Happenings::default();
        let mut acted = pressed;
        let mut has_arrived = false;
        let mut is_forbidden = false;
        for &event in &log.events {
            match event {
                TickEvent::Jump => acted |= Button::Jump.bit(),
                TickEvent::Fall => happenings.fell = true,
                TickEvent::Land(_) => happenings.landed = true,
                TickEvent::Wall(_) | TickEvent::Apex => happenings.is_eventful = true,
                TickEvent::Touch(_) => step.has_touched = true,
                TickEvent::Enter(zone) => {
                    happenings.is_eventful = true;
                    step.has_touched = true;
                    step.entered.push((zone, log.died_at.unwrap_or(position)));
                    has_arrived |= self.guide.target.has_zone(zone);
                    is_forbidden |= self.caution.avoided.contains(&zone);
                }
                _ => {}
            }
        }
        happenings.is_eventful |= happenings.landed;
        let has_died = log.died_at.is_some();
        if is_grounded && !has_died && matches!(self.guide.target, Target::Spot { .. }) {
            has_arrived =
                self.guide.distance(simulator, &step.at) == 0.0 && simulator.is_safe(step.at)?;
        }
        step.fate = if is_forbidden || (acted != 0 && self.is_banned(acted, from)) {
            Fate::Forbidden
        } else if has_died {
            Fate::Died
        } else if has_arrived {
            Fate::Arrived
        } else if !self.limits.meets(Bounds {
            min: position,
            max: position,
        }) {
            Fate::Left
        } else {
            Fate::Alive
        };
        Ok(happenings)
    }

    fn is_banned(&self, buttons: u8, position: Vector) -> bool {
        let radius = self.resolution.cell.x * 0.5;
        let applies = |ban: &Ban| {
            buttons & ban.button.bit() != 0
                && (ban.position - position).length() < radius.max(ban.radius)
        };
        self.caution.bans.iter().any(applies)
    }
}
