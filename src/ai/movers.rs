//! All that the planner knows of how things move. A driven thing is taken to stay where it is.

use super::simulator::Simulator;
use crate::sim::{Body, State, World};
use crate::world::{Bounds, Path, Vector};

/// Seconds. A thing that moves by itself is taken to come round again in this time.
const PATROL: f64 = 8.0;
/// Only this many of the nearest moving things count, since each multiplies the states.
const MOST_MOVERS: usize = 2;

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
    pub fn footing(&self, at: &World) -> (Option<u32>, Vector) {
        match self.platform_under(&at.state) {
            None => (None, at.position()),
            platform => (platform, at.position() - self.platform_offset(platform, at)),
        }
    }

    /// How far a platform has moved by a tick.
    /// A place on a platform is kept without this, in the platform's frame.
    pub fn offset(&self, platform: Option<u32>, tick: u64) -> Vector {
        self.scene(tick).offset(platform, 0.0)
    }

    /// The shapes and zones whose paths come nearest to a position, if they come within `horizon`.
    pub fn nearest_movers(&self, at: Vector, horizon: f64) -> impl Iterator<Item = u32> + use<> {
        // Distances and things, nearest first. The last place is for the newcomer.
        let mut nearest = [(f64::INFINITY, None); MOST_MOVERS + 1];
        let around = Bounds::around([at]).grown(horizon);
        self.mover_grid.near(around, |index| {
            let (thing, territory) = self.movers[index as usize];
            // The grid may name one more than once.
            if nearest[..MOST_MOVERS].iter().all(|it| it.1 != Some(thing)) {
                nearest[MOST_MOVERS] = ((territory.nearest(at) - at).length(), Some(thing));
                nearest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            }
        });
        nearest.into_iter().take(MOST_MOVERS).filter_map(|it| it.1)
    }

    /// How far a thing is from its place in the file.
    pub fn thing_offset(&self, thing: u32, world: &World) -> Vector {
        self.scene_of(world).thing_offset(thing, 0.0)
    }

    pub fn platform_offset(&self, platform: Option<u32>, world: &World) -> Vector {
        let things = &self.level.geometry.things;
        platform.map_or(Vector::ZERO, |it| {
            self.thing_offset(things.platforms[it as usize], world)
        })
    }

    /// px. What moves further off than this has no bearing on a state.
    fn horizon(&self) -> f64 {
        0.6 * self.pace + self.character.tuning.jump.height
    }

    /// Calls `visit` with each thing that moves near the character, its place and its velocity.
    pub fn neighbours(&self, world: &World, mut visit: impl FnMut(u32, Vector, Vector)) {
        let (at, horizon) = (world.position(), self.horizon());
        for thing in self.nearest_movers(at, horizon) {
            let velocity = self.scene_of(world).thing_velocity(thing);
            visit(thing, self.thing_offset(thing, world), velocity);
        }
        for it in world.things() {
            if (it.body.level_position() - at).length() <= horizon {
                visit(it.thing, it.body.level_position(), it.body.velocity);
            }
        }
    }

    /// The ticks in which everything that moves nearby comes round again.
    pub fn period_near(&self, world: &World) -> u32 {
        let (at, horizon) = (world.position(), self.horizon());
        let on_paths = self.nearest_movers(at, horizon).map(|it| self.period(it));
        let is_near = |body: &Body| (body.level_position() - at).length() <= 2.0 * horizon;
        let moving =
            (world.things()).filter(|it| it.body.velocity != Vector::ZERO && is_near(it.body));
        let longest = on_paths.chain(moving.map(|_| PATROL)).reduce(f64::max);
        longest.map_or(0, |seconds| self.ticks(seconds))
    }

    /// Seconds for a thing's round trip, or 0 without a path.
    pub fn period(&self, thing: u32) -> f64 {
        self.level.geometry.things[thing]
            .path()
            .map_or(0.0, Path::period)
    }
}
