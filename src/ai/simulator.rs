//! Running the real tick on behalf of a search, and counting what that costs.

use crate::error::Error;
use crate::script::Slot;
use crate::sim::{Character, Input, Log, State, TickEvent, Vm};
use crate::world::{
    Bounds, Face, Grid, Hull, Level, Moment, Path, Scene, Span, Surroundings, Switches, Vector,
};
use std::sync::Arc;

/// Seconds for which a character must stay standing, with nothing held, for its place to count as
/// safe.
pub(super) const SAFE_WAIT: f64 = 0.5;
/// Only this many of the nearest moving things count, since each multiplies the states.
const MOST_MOVERS: usize = 2;

/// A character in a level, with the budget's meter.
pub(super) struct Simulator {
    pub character: Character,
    pub level: Level,
    /// The ticks run so far.
    pub simulated: u64,
    vm: Vm,
    /// Only the driven things, at rest.
    /// Other characters are left out, and all timed changes count as its own.
    surroundings: Surroundings,
    /// Each thing with a path, and everywhere that it gets to.
    movers: Vec<(u32, Bounds)>,
    mover_grid: Grid,
}

/// A state and the tick that it is at.
#[derive(Clone, Copy)]
pub(super) struct TimedState {
    pub state: State,
    pub tick: u64,
}

impl TimedState {
    pub fn position(&self) -> Vector {
        position_of(&self.state)
    }
}

/// Where each driven thing is.
pub(super) fn driven_offsets(moment: Moment) -> Vec<Vector> {
    let offsets = moment.surroundings.driven_offsets();
    offsets.map(|[now, _]| now).collect()
}

/// Where a character is in the level.
#[inline]
pub(super) fn position_of(state: &State) -> Vector {
    let [x, y] = state.position();
    Vector::new(x, y)
}

impl Simulator {
    pub fn new(character: &Character, moment: Moment) -> Self {
        let mut movers = Vec::new();
        for (thing, record) in (0..).zip(&moment.level.geometry.things.records) {
            if record.path().is_some() {
                movers.push((thing, record.territory(record.bounds)));
            }
        }
        let territories: Vec<Bounds> = movers.iter().map(|&(_, territory)| territory).collect();
        let mut simulator = Self {
            character: character.clone(),
            level: moment.level.clone(),
            simulated: 0,
            vm: Vm::quiet(),
            surroundings: moment.level.geometry.surroundings.clone(),
            mover_grid: Grid::new(&territories),
            movers,
        };
        simulator.drive(&driven_offsets(moment));
        simulator
    }

    /// Puts the driven things at these offsets.
    pub fn drive(&mut self, offsets: &[Vector]) {
        let offsets = offsets.iter().map(|&offset| [offset; 2]);
        self.surroundings
            .drive(&self.level.geometry.things, offsets);
    }

    pub fn moment(&self, tick: u64) -> Moment<'_> {
        self.level.at(tick).within(&self.surroundings)
    }

    /// A new state at the level's spawn, at tick 0.
    pub fn spawn(&mut self, velocity: Vector) -> Result<TimedState, Error> {
        let moment = self.level.at(0).within(&self.surroundings);
        let state = self.vm.spawn_moving(&self.character, moment, velocity)?;
        Ok(TimedState { state, tick: 0 })
    }

    /// Whether it was made for this very character and level, whatever the spawn.
    pub fn runs(&self, character: &Character, level: &Level) -> bool {
        Arc::ptr_eq(&self.level.geometry, &level.geometry)
            && self.level.bounds == level.bounds
            && Arc::ptr_eq(&self.character.scripts, &character.scripts)
            && self.character.running == character.running
            && self.character.tuning == character.tuning
    }

    #[inline]
    pub fn tick(&mut self, at: &mut TimedState, input: Input) -> Result<&Log, Error> {
        let moment = self.level.at(at.tick).within(&self.surroundings);
        self.simulated += 1;
        at.tick = at.tick.wrapping_add(1);
        let events = self
            .vm
            .tick(&self.character, moment, &mut at.state, input)?;
        Ok(events.log)
    }

    /// A new state, standing at a position with a speed along the ground.
    /// `None` if there is no footing near there.
    pub fn stand(
        &mut self,
        position: Vector,
        upside_down: bool,
        speed: f64,
        tick: u64,
    ) -> Option<TimedState> {
        let height = self.character.tuning.height;
        let initial_slots = &self.character.scripts.initial_state;
        let mut state = State::blank();
        state.slots[..initial_slots.len()].copy_from_slice(initial_slots);
        state.body.height = height;
        state.body.facing = if speed < 0.0 { -1 } else { 1 };
        state.body.upside_down = upside_down;
        state.body.position = position;
        // Turning a position over is its own inverse.
        state.body.position = state.body.level_position();
        state.body.speed = speed;
        // Ground that starts off is there when it matters.
        let things = &self.level.geometry.things;
        let underfoot = self
            .character
            .tuning
            .hull(position, height)
            .bounds()
            .grown(1.0);
        self.level
            .geometry
            .platform_grid
            .near(underfoot, |platform| {
                let record = &things[things.platforms[platform as usize]];
                let is_level = if upside_down {
                    record.bounds.min.y >= position.y
                } else {
                    record.bounds.max.y <= position.y
                };
                if let Some(switch) = record.switch
                    && record.definition.switch == Some(false)
                    && is_level
                {
                    state.switches.flipped.set(switch, true);
                }
            });
        // Any face will do: it tells `adopt` to look for the ground, as it does after a reload.
        state.body.ground = Some(Face {
            edge: 0,
            normal: Vector::UP,
        });
        let from = (&self.character, &self.level);
        let state = self
            .vm
            .adopt(&state, from, &self.character, self.level.at(tick))
            .ok()?;
        let is_near = (position_of(&state) - position).length() < self.character.tuning.height;
        (state.grounded() && is_near).then_some(TimedState { state, tick })
    }

    /// Whether letting go of everything here leaves the character standing.
    pub fn is_safe(&mut self, mut at: TimedState) -> Result<bool, Error> {
        for _ in 0..self.ticks(SAFE_WAIT) {
            let log = self.tick(&mut at, Input::default())?;
            if log.has(TickEvent::Die) || !at.state.grounded() {
                return Ok(false);
            }
            if at.state.body.speed == 0.0
                && !self.has_movers()
                && at.state.switches.timers().is_empty()
            {
                break;
            }
        }
        Ok(true)
    }

    pub fn scene(&self, tick: u64) -> Scene<'_> {
        Scene::new(
            self.moment(tick),
            self.character.tuning.rate,
            &Switches::UNTOUCHED,
        )
    }

    pub fn has_scripts(&self) -> bool {
        !self.character.scripts.list.is_empty()
    }

    /// At least one.
    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * self.character.tuning.rate).round().max(1.0) as u32
    }

    /// The ticks that running this far takes.
    pub fn ticks_to_run(&self, distance: f64) -> f64 {
        distance / self.pace() * self.character.tuning.rate
    }

    /// px/s. The run speed, or a stand-in for a character that has none or no cap.
    pub fn pace(&self) -> f64 {
        let tuning = &self.character.tuning;
        if tuning.run.speed.is_finite() && tuning.run.speed > 0.0 {
            tuning.run.speed
        } else {
            tuning.jump.arc.impulse.max(tuning.width)
        }
    }
}

/// Where a character is, among the level's things.
impl Simulator {
    /// The script values that are in use.
    #[inline]
    pub fn slots<'a>(&self, state: &'a State) -> &'a [Slot] {
        &state.slots[..self.character.scripts.initial_state.len()]
    }

    pub fn hull(&self, at: &TimedState) -> Hull {
        self.character.tuning.hull(at.position(), at.state.height())
    }

    /// The positions at which the box touches an area.
    pub fn touching(&self, area: Bounds) -> Bounds {
        let tuning = &self.character.tuning;
        Bounds {
            min: area.min - Vector::new(tuning.width * 0.5, tuning.height),
            max: area.max + Vector::new(tuning.width * 0.5, 0.0),
        }
    }

    pub fn is_in_any_zone(&self, at: &TimedState) -> bool {
        let scene = self.scene(at.tick).with_switches(&at.state.switches);
        scene.zone_at(self.hull(at), 0.0, |_| true).is_some()
    }

    pub fn zones_at(&self, at: &TimedState) -> Vec<u32> {
        let scene = self.scene(at.tick).with_switches(&at.state.switches);
        let mut zones = Vec::new();
        scene.areas_crossed(
            self.hull(at),
            Vector::ZERO,
            Span::instant(0.0),
            |area, _| {
                if scene.is_on(area.thing) && !zones.contains(&area.zone) {
                    zones.push(area.zone);
                }
            },
        );
        zones
    }

    fn thing_under(&self, state: &State) -> Option<u32> {
        let ground = state.body.ground?;
        let geometry = self.scene(0).turned(state.body.upside_down).geometry;
        Some(geometry.edge(ground.edge)?.thing)
    }

    pub fn switch_under(&self, state: &State) -> Option<u16> {
        self.level.geometry.things[self.thing_under(state)?].switch
    }

    /// Of the level, with the driven things where they are.
    pub fn extent(&self) -> Bounds {
        let mut extent = self.level.bounds;
        for &thing in &self.level.geometry.things.driven {
            extent = extent.union(self.scene(0).thing_bounds(thing, 0.0));
        }
        extent
    }
}

/// All that the planner knows of how things move. A driven thing is taken to stay where it is.
impl Simulator {
    pub fn has_movers(&self) -> bool {
        !self.movers.is_empty()
    }

    /// A thing's platform, if it is one that can move.
    /// One that can only be switched is plain ground.
    pub fn moving_platform(&self, thing: u32) -> Option<u32> {
        let record = &self.level.geometry.things[thing];
        record.platform.filter(|_| record.definition.moves())
    }

    /// The moving platform that a state stands on.
    pub fn platform_under(&self, state: &State) -> Option<u32> {
        self.moving_platform(self.thing_under(state)?)
    }

    /// That platform, and the state's position in its frame.
    pub fn footing(&self, at: &TimedState) -> (Option<u32>, Vector) {
        match self.platform_under(&at.state) {
            None => (None, at.position()),
            platform => (platform, at.position() - self.offset(platform, at.tick)),
        }
    }

    /// How far a platform has moved by a tick.
    /// A place on a platform is kept without this, in the platform's frame.
    pub fn offset(&self, platform: Option<u32>, tick: u64) -> Vector {
        self.scene(tick).offset(platform, 0.0)
    }

    /// The shapes and zones whose paths come nearest to a position, if they come within `horizon`.
    pub fn nearest_movers(
        &self,
        position: Vector,
        horizon: f64,
    ) -> impl Iterator<Item = u32> + use<> {
        // Distances and things, nearest first. The last place is for the newcomer.
        let mut nearest = [(f64::INFINITY, None); MOST_MOVERS + 1];
        if self.has_movers() {
            self.mover_grid
                .near(Bounds::around([position]).grown(horizon), |index| {
                    let (thing, territory) = self.movers[index as usize];
                    // The grid may name one more than once.
                    if nearest[..MOST_MOVERS]
                        .iter()
                        .all(|&(_, known)| known != Some(thing))
                    {
                        nearest[MOST_MOVERS] = (
                            (territory.nearest(position) - position).length(),
                            Some(thing),
                        );
                        nearest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
                    }
                });
        }
        nearest
            .into_iter()
            .take(MOST_MOVERS)
            .filter_map(|(_, thing)| thing)
    }

    /// Seconds for a thing's round trip, or 0 without a path.
    pub fn period(&self, thing: u32) -> f64 {
        self.level.geometry.things[thing]
            .path()
            .map_or(0.0, Path::period)
    }

    /// How far a thing is into its round trip, in px.
    pub fn travelled(&self, thing: u32, tick: u64) -> f64 {
        let path = self.level.geometry.things[thing].path();
        path.map_or(0.0, |path| path.travelled(tick, self.character.tuning.rate))
    }
}
