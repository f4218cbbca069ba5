//! Running the real tick on behalf of a search, and counting what that costs.

use super::table::{bucket, digest};
use crate::character::Tuning;
use crate::error::Error;
use crate::script::Slot;
use crate::sim::{Cast, Character, Input, Intervention, Log, Stage, State, TickEvent, Vm, World};
use crate::world::{Bounds, Grid, Hull, Level, Scene, Span, Switches, Vector};

use rayon_core::ThreadPool;

/// Seconds for which a character must stay standing, with nothing held, for its place to count as
/// safe.
const SAFE_WAIT: f64 = 0.5;
/// Seconds for which a flight is followed, to see where it lands or dies.
pub(super) const LONGEST_FALL: f64 = 4.0;
/// A cell is as wide as the character, or as this many seconds of its run if that is more.
const CELL_TIME: f64 = 0.08;

/// A character in a level, with the budget's meter.
pub(super) struct Simulator {
    pub character: Character,
    pub level: Level,
    /// px/s. The run speed, or a stand-in for a character that has none or no cap.
    pub pace: f64,
    /// px. Positions in one of these are the same to a search.
    pub cell: Vector,
    /// The ticks run so far.
    pub simulated: u64,
    pub vm: Vm,
    cast: Cast,
    /// Where a question starts. What has no path is taken to be where this has it, unless another
    /// world is at hand. Other players are left out, and all timed changes count as its own.
    pub start: Box<World>,
    /// Each thing with a path, and everywhere that it gets to.
    pub movers: Vec<(u32, Bounds)>,
    pub mover_grid: Grid,
    /// One for each further thread.
    pub helpers: Option<(ThreadPool, Vec<Simulator>)>,
    /// For `borrow_world`.
    #[allow(clippy::vec_box, reason = "they are lent without being moved")]
    pub spare_worlds: Vec<Box<World>>,
}

impl Simulator {
    pub fn new(stage: Stage, start: Box<World>) -> Self {
        let mut movers = Vec::new();
        for (thing, record) in (0..).zip(&stage.level.geometry.things.records) {
            if record.path().is_some() {
                movers.push((thing, record.territory(record.bounds)));
            }
        }
        let territories: Vec<Bounds> = movers.iter().map(|&(_, territory)| territory).collect();
        let tuning = &stage.character.tuning;
        let pace = match tuning.run.speed {
            speed if speed.is_finite() && speed > 0.0 => speed,
            _ => tuning.jump.arc.impulse.max(tuning.width),
        };
        let across = (pace * CELL_TIME).clamp(tuning.width, 2.0 * tuning.width);
        let up = (tuning.jump.height / 3.0).clamp(0.25 * tuning.height, tuning.height);
        Self {
            pace,
            cell: Vector::new(across, up),
            character: stage.character.clone(),
            level: stage.level.clone(),
            simulated: 0,
            vm: Vm::quiet(),
            cast: stage.cast.clone(),
            start,
            mover_grid: Grid::new(&territories),
            movers,
            helpers: None,
            spare_worlds: Vec::new(),
        }
    }

    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.character.tuning
    }

    /// A copy, to be put back in `spare_worlds`. Most of a world is unused room, which a new one
    /// would have to copy too.
    pub fn borrow_world(&mut self, world: &World) -> Box<World> {
        let spare = self.spare_worlds.pop();
        let mut copy = spare.unwrap_or_else(|| Box::new(world.clone()));
        copy.as_mut().clone_from(world);
        copy
    }

    pub fn stage(&self) -> Stage<'_> {
        Stage {
            level: &self.level,
            character: &self.character,
            cast: &self.cast,
        }
    }

    /// Makes the start the level's spawn, at tick 0, with the driven things where they are.
    pub fn respawn(&mut self, velocity: Vector) -> Result<(), Error> {
        let driven = self.start.moment(&self.level).surroundings.driven_offsets();
        let driven: Vec<Vector> = driven.map(|[now, _]| now).collect();
        let stage = Stage {
            level: &self.level,
            character: &self.character,
            cast: &self.cast,
        };
        *self.start = World::spawn(&mut self.vm, stage, &driven, velocity)?;
        Ok(())
    }

    #[inline]
    pub fn tick(&mut self, at: &mut World, input: Input) -> Result<&Log, Error> {
        let stage = Stage {
            level: &self.level,
            character: &self.character,
            cast: &self.cast,
        };
        self.simulated += 1;
        at.tick(&mut self.vm, stage, input)
    }

    /// Teleports the character, and stops it. False if there is no room.
    pub fn place(&mut self, world: &mut World, position: Vector) -> Result<bool, Error> {
        let mut state = Box::new(world.state);
        state.body.velocity = Vector::ZERO;
        let place = Intervention::Place(position);
        let (character, moment) = (&self.character, world.moment(&self.level));
        let took = self.vm.intervene(character, moment, &mut state, place)?;
        world.edit(|own| own.clone_from(&state));
        Ok(took)
    }

    /// Whether letting go of everything here leaves the character standing.
    pub fn is_safe(&mut self, at: &World) -> Result<bool, Error> {
        let mut at = at.clone();
        for _ in 0..self.ticks(SAFE_WAIT) {
            let log = self.tick(&mut at, Input::default())?;
            if log.has(TickEvent::Die) || !at.state.grounded() {
                return Ok(false);
            }
            let is_still = at.state.body.speed == 0.0 && !self.has_movers();
            if is_still && at.state.switches.timers().is_empty() {
                break;
            }
        }
        Ok(true)
    }

    /// With every switch as the level's file has it.
    pub fn scene(&self, tick: u64) -> Scene<'_> {
        let surroundings = self.start.moment(&self.level).surroundings;
        let moment = self.level.at(tick).within(surroundings);
        Scene::new(moment, self.character.tuning.rate, &Switches::UNTOUCHED)
    }

    #[inline]
    pub fn scene_of<'a>(&'a self, world: &'a World) -> Scene<'a> {
        let moment = world.moment(&self.level);
        Scene::new(moment, self.tuning().rate, &world.state.switches)
    }

    /// At least one.
    pub fn ticks(&self, seconds: f64) -> u32 {
        ((seconds * self.tuning().rate + 0.5) as u32).max(1)
    }

    /// The ticks that running this far takes.
    pub fn ticks_to_run(&self, distance: f64) -> f64 {
        distance / self.pace * self.character.tuning.rate
    }
}

/// Where a character is, among the level's things.
impl Simulator {
    /// The script values that are in use.
    #[inline]
    pub fn slots<'a>(&self, state: &'a State) -> &'a [Slot] {
        &state.slots[..self.character.scripts.initial_state.len()]
    }

    pub fn hull(&self, state: &State) -> Hull {
        (self.tuning()).hull(state.body.level_position(), state.height())
    }

    /// A digest of the cell that a position is in.
    pub fn cell_of(&self, at: Vector) -> u64 {
        digest([bucket(at.x, self.cell.x), bucket(at.y, self.cell.y)])
    }

    /// Calls `visit` with the index of each outline of a zone that may be within some bounds.
    pub fn areas_near(&self, world: &World, bounds: Bounds, mut visit: impl FnMut(u32)) {
        let geometry = &self.level.geometry;
        geometry.zones.grid.near(bounds, &mut visit);
        let surroundings = world.moment(&self.level).surroundings;
        surroundings.near(bounds, |_, place| {
            if let Some(record) = geometry.things.records.get(place.thing as usize) {
                record.areas.clone().for_each(|area| visit(area as u32));
            }
        });
    }

    /// The positions at which the box touches an area.
    pub fn touching(&self, area: Bounds) -> Bounds {
        let tuning = &self.character.tuning;
        Bounds {
            min: area.min - Vector::new(tuning.width * 0.5, tuning.height),
            max: area.max + Vector::new(tuning.width * 0.5, 0.0),
        }
    }

    pub fn zones_at(&self, at: &World) -> Vec<u32> {
        let scene = self.scene_of(at);
        let mut zones = Vec::new();
        let (hull, now) = (self.hull(&at.state), Span::instant(0.0));
        scene.areas_crossed(hull, Vector::ZERO, now, |area, _| {
            if scene.is_on(area.thing) && !zones.contains(&area.zone) {
                zones.push(area.zone);
            }
        });
        zones
    }

    pub fn thing_under(&self, state: &State) -> Option<u32> {
        let ground = state.body.ground?;
        let geometry = self.scene(0).turned(state.body.upside_down).geometry;
        Some(geometry.edge(ground.edge)?.thing)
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
