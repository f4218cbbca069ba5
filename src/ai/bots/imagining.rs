//! The worlds that a bot plans in. Things that are characters stand still there, as driven ones do:
//! it plans only a moment ahead, and they answer to other players too.

use crate::ai::simulator::Simulator;
use crate::sim::{Bodies, Cast, Character, Stage, State, World};
use crate::world::{Face, Level, Moment, Vector, player_thing};

use std::sync::Arc;

/// Where each driven thing, and each that is a character, is.
pub(super) fn roamers_offsets(moment: Moment) -> Vec<Vector> {
    let places = &moment.surroundings.places()[..moment.surroundings.first_player()];
    places.iter().map(|place| place.offsets[0]).collect()
}

impl Simulator {
    pub(super) fn for_bot(character: &Character, level: &Level) -> Self {
        let cast = &Cast::default();
        let stage = Stage {
            level,
            character,
            cast,
        };
        let bodies = Bodies::new(level, cast);
        let world = World::new(stage, &State::blank(), 0, bodies, player_thing(0));
        Self::new(stage, Box::new(world))
    }

    /// Whether it was made for this very character and level, whatever the spawn.
    pub(super) fn runs(&self, character: &Character, level: &Level) -> bool {
        Arc::ptr_eq(&self.level.geometry, &level.geometry)
            && self.level.bounds == level.bounds
            && Arc::ptr_eq(&self.character.scripts, &character.scripts)
            && self.character.running == character.running
            && self.character.tuning == character.tuning
    }

    /// Puts the roamers at these offsets, and any that have none at their places in the file.
    pub(super) fn drive(&mut self, offsets: &[Vector]) {
        let count = self.level.geometry.surroundings.first_player();
        let mut offsets = offsets.to_vec();
        offsets.resize(count, Vector::ZERO);
        self.start.pin(&offsets);
    }

    /// With the roamers where `drive` has put them.
    pub(super) fn world(&self, state: &State, tick: u64) -> World {
        let mut world = World::clone(&self.start);
        world.edit(|own| own.clone_from(state));
        world.tick = tick;
        world
    }

    /// A new state, standing at a position with a speed along the ground.
    /// `None` if there is no footing near there.
    pub(super) fn stand(
        &mut self,
        at: Vector,
        flips: bool,
        speed: f64,
        tick: u64,
    ) -> Option<World> {
        let (character, geometry) = (&self.character, &self.level.geometry);
        let (height, initial) = (character.tuning.height, &character.scripts.initial_state);
        let mut state = State::blank();
        state.slots[..initial.len()].copy_from_slice(initial);
        let body = &mut state.body;
        (body.height, body.speed, body.upside_down, body.position) = (height, speed, flips, at);
        body.facing = if speed < 0.0 { -1 } else { 1 };
        // Turning a position over is its own inverse.
        body.position = body.level_position();
        // Any face will do: it tells `adopt` to look for the ground, as it does after a reload.
        body.ground = Some(Face {
            edge: 0,
            normal: Vector::UP,
        });
        // Ground that starts off is there when it matters.
        let underfoot = character.tuning.hull(at, height).bounds().grown(1.0);
        geometry.platform_grid.near(underfoot, |platform| {
            let record = &geometry.things[geometry.things.platforms[platform as usize]];
            let is_ground = match flips {
                true => record.bounds.min.y >= at.y,
                false => record.bounds.max.y <= at.y,
            };
            if let (Some(switch), Some(false), true) =
                (record.switch, record.definition.switch, is_ground)
            {
                state.switches.flipped.set(switch, true);
            }
        });
        let (from, moment) = ((character, &self.level), self.level.at(tick));
        let state = self.vm.adopt(&state, from, character, moment).ok()?;
        let is_near = (state.body.level_position() - at).length() < height;
        (state.grounded() && is_near).then(|| self.world(&state, tick))
    }
}
