//! Running the real tick on behalf of a search, and counting what that costs.

use crate::error::Error;
use crate::sim::{Character, Input, Log, State, TickEvent, Vm};
use crate::world::{Face, Level, Path, Scene, Switches, Vector};
use std::sync::Arc;

/// Seconds for which a character must stay standing, with nothing held, for its place to count as safe.
const SAFE_WAIT: f64 = 0.5;

/// A character in a level, with the budget's meter.
pub(super) struct Simulator {
    pub character: Character,
    pub level: Level,
    /// The ticks run so far.
    pub simulated: u64,
    vm: Vm,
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

/// Where a character is in the level.
#[inline]
pub(super) fn position_of(state: &State) -> Vector {
    let [x, y] = state.position();
    Vector::new(x, y)
}

impl Simulator {
    pub fn new(character: &Character, level: &Level) -> Self {
        Self {
            character: character.clone(),
            level: level.clone(),
            simulated: 0,
            vm: Vm::quiet(),
        }
    }

    /// Whether it was made for this very character and level.
    pub fn runs(&self, character: &Character, level: &Level) -> bool {
        Arc::ptr_eq(&self.level.geometry, &level.geometry)
            && self.level.spawn == level.spawn
            && Arc::ptr_eq(&self.character.scripts, &character.scripts)
            && self.character.running == character.running
            && self.character.tuning == character.tuning
    }

    #[inline]
    pub fn tick(&mut self, at: &mut TimedState, input: Input) -> Result<&Log, Error> {
        let moment = self.level.at(at.tick);
        self.simulated += 1;
        at.tick = at.tick.wrapping_add(1);
        let events = self
            .vm
            .tick(&self.character, moment, &mut at.state, input)?;
        Ok(events.log)
    }

    /// `template`, standing at a position with a speed along the ground. `None` if there is no footing near there.
    pub fn stand(
        &mut self,
        template: &State,
        position: Vector,
        speed: f64,
        tick: u64,
    ) -> Option<TimedState> {
        let mut state = *template;
        state.body.position = position;
        state.body.upside_down = false;
        state.body.speed = speed;
        state.body.buttons = 0;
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
            if at.state.body.speed == 0.0 && !self.has_moving_platforms() {
                break;
            }
        }
        Ok(true)
    }

    pub fn scene(&self, tick: u64) -> Scene<'_> {
        Scene::new(
            self.level.at(tick),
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

/// All that the planner knows of how platforms move.
impl Simulator {
    pub fn has_moving_platforms(&self) -> bool {
        !self.level.geometry.platforms.is_empty()
    }

    /// The platform that a state stands on.
    pub fn platform_under(&self, state: &State) -> Option<u32> {
        let ground = state.body.ground?;
        let geometry = self.scene(0).turned(state.body.upside_down).geometry;
        geometry.edges.get(ground.edge as usize)?.platform
    }

    /// How far a platform has moved by a tick. A place on a platform is kept without this, in the platform's frame.
    pub fn offset(&self, platform: Option<u32>, tick: u64) -> Vector {
        self.scene(tick).offset(platform, 0.0)
    }

    /// Seconds for a platform's round trip.
    pub fn period(&self, platform: u32) -> f64 {
        self.path(platform).map_or(0.0, Path::period)
    }

    fn path(&self, platform: u32) -> Option<&Path> {
        let geometry = &self.level.geometry;
        geometry.things[geometry.platforms[platform as usize].thing].path()
    }

    /// How far a platform is into its round trip, in px.
    pub fn travelled(&self, platform: u32, tick: u64) -> f64 {
        let rate = self.character.tuning.rate;
        self.path(platform)
            .map_or(0.0, |path| path.travelled(tick, rate))
    }
}
