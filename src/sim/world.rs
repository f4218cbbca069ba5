//! All that changes while one player plays a level, as one value.

use super::bodies::{Bodies, Failure, Player, Players, Round, ThingState};
use super::cast::Cast;
use super::character::Character;
use super::events::Log;
use super::input::Input;
use super::state::State;
use super::vm::Vm;
use crate::error::Error;
use crate::world::{Level, Moment, Scene, Switches, Vector, next_word, player_thing};

/// What a `World` is played under. None of it changes.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub level: &'a Level,
    /// The player's.
    pub character: &'a Character,
    /// The things'.
    pub cast: &'a Cast,
}

/// One player, the tick, the things that are characters, and where the host has the driven ones.
///
/// The player counts every player's timed changes as its own. If a tick changes nothing, `pack`
/// gives the same words after it, but for the first, which is the tick.
#[derive(Debug)]
pub(crate) struct World {
    pub tick: u64,
    /// How many of the state's script values the character declares.
    used_slots: usize,
    has_switches: bool,
    /// The character's own.
    width: f64,
    bodies: Bodies,
    /// The player's. Change it only through `edit`.
    pub state: State,
}

/// The one player of a `World`, as a tick of everyone wants it.
struct Alone<'a> {
    stage: Stage<'a>,
    state: &'a mut State,
    input: Input,
    log: &'a mut Log,
}

impl Players for Alone<'_> {
    const IS_ALONE: bool = true;

    #[inline]
    fn player(&mut self, _: usize) -> Player<'_> {
        Player {
            character: self.stage.character,
            level: self.stage.level,
            parts: self.state.parts(),
            input: self.input,
            log: self.log,
        }
    }

    #[inline]
    fn switches(&mut self) -> &mut Switches {
        &mut self.state.switches
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            bodies: self.bodies.clone(),
            ..*self
        }
    }

    /// Between two that have one `spawn` behind them, it copies only what is in use, and allocates
    /// nothing.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        let used_slots = self.used_slots.max(other.used_slots);
        let has_switches = self.has_switches || other.has_switches;
        self.state.copy_from(&other.state, used_slots, has_switches);
        self.bodies.clone_from(&other.bodies);
        self.tick = other.tick;
        self.used_slots = other.used_slots;
        self.has_switches = other.has_switches;
        self.width = other.width;
    }
}

impl World {
    /// At tick 0, with the player at the level's spawn and each driven thing at one of `driven`.
    /// The `Vm`'s events are then the player's.
    pub fn spawn(
        vm: &mut Vm,
        stage: Stage,
        driven: &[Vector],
        velocity: Vector,
    ) -> Result<Self, Error> {
        let bodies = Bodies::new(stage.level, stage.cast);
        let mut world = Self::new(stage, &State::blank(), 0, bodies, player_thing(0));
        world.drive(stage.level, driven);
        if world.bodies.is_empty() {
            world.state = vm.spawn_moving(stage.character, world.moment(stage.level), velocity)?;
            return Ok(world);
        }
        // The things are there first, for the player to start on.
        world.bodies.surroundings.set_players(std::iter::empty());
        world.play(vm, stage, Input::default(), |round| {
            round.start_things(true)
        })?;
        let moment = world.moment(stage.level);
        world.state = vm.spawn_among(stage.character, moment, velocity, &world.state.switches)?;
        let player = (player_thing(0), stage.character.tuning.kind);
        world.bodies.surroundings.set_players([player].into_iter());
        let log = vm.events().log.clone();
        world.play(vm, stage, Input::default(), |round| round.catch_up(Some(0)))?;
        vm.recall_log(&log);
        Ok(world)
    }

    /// The world of the player that is this thing, out of a game that may have others.
    pub fn new(stage: Stage, state: &State, tick: u64, mut bodies: Bodies, thing: u32) -> Self {
        let things = &stage.level.geometry.things;
        let offsets: Vec<_> = bodies.surroundings.driven_offsets().collect();
        let resting = offsets.into_iter().map(|[now, _]| [now; 2]);
        bodies.surroundings.drive(things, resting);
        let player = (thing, stage.character.tuning.kind);
        let players = (!bodies.is_empty()).then_some(player);
        bodies.surroundings.set_players(players.into_iter());
        bodies.wake_all();
        let mut world = Self {
            tick,
            used_slots: stage.character.scripts.initial_state.len(),
            has_switches: stage.level.geometry.has_switches,
            width: stage.character.tuning.width,
            bodies,
            state: *state,
        };
        // It may have stood on another player.
        let moment = world.moment(stage.level);
        let scene = Scene::new(moment, stage.character.tuning.rate, &Switches::UNTOUCHED);
        let scene = scene.turned(state.body.upside_down);
        world.state.body.ground = state.body.ground.filter(|&face| scene.has_edge(face));
        world.show_player();
        world
    }

    /// The player's.
    #[inline]
    #[cfg(feature = "workbench")]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Changes the player's state or the switches by hand. A thing that is a character doesn't
    /// follow its switch until another is changed.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state);
        self.show_player();
        self.bodies.wake_all();
        result
    }

    /// The things that are characters and are on, in the order of the level's file.
    #[inline]
    pub fn things(&self) -> impl Iterator<Item = ThingState<'_>> {
        self.bodies.iter()
    }

    #[cfg(feature = "workbench")]
    pub fn bodies(&self) -> &Bodies {
        &self.bodies
    }

    /// The level as the player has it now, for a `Scene`.
    #[inline]
    pub fn moment<'a>(&'a self, level: &'a Level) -> Moment<'a> {
        let surroundings = &self.bodies.surroundings;
        let moment = level.at(self.tick).within(surroundings);
        match surroundings.players() {
            [player] => moment.seen_by(player.thing),
            _ => moment,
        }
    }

    /// Puts the driven things at rest at these offsets. They are no part of `pack`.
    pub fn drive(&mut self, level: &Level, offsets: &[Vector]) {
        let offsets = offsets.iter().map(|&offset| [offset; 2]);
        self.bodies
            .surroundings
            .drive(&level.geometry.things, offsets);
        self.bodies.wake_all();
    }

    /// Puts every roamer at rest at these offsets, in a world whose cast is empty.
    pub fn pin(&mut self, offsets: &[Vector]) {
        let surroundings = &mut self.bodies.surroundings;
        for (slot, &offset) in offsets.iter().enumerate().take(surroundings.first_player()) {
            surroundings.set(slot, surroundings.places()[slot].bounds, [offset; 2]);
        }
    }

    /// The bottom centre of the player's box.
    #[inline]
    pub fn position(&self) -> Vector {
        self.state.body.level_position()
    }

    /// Moves everyone on by a tick, and returns the player's log, which the `Vm` keeps as well.
    /// If a script fails, nobody has moved.
    #[inline]
    pub fn tick<'v>(
        &mut self,
        vm: &'v mut Vm,
        stage: Stage,
        input: Input,
    ) -> Result<&'v Log, Error> {
        if self.bodies.is_empty() {
            let moment = stage.level.at(self.tick).within(&self.bodies.surroundings);
            vm.tick(stage.character, moment, &mut self.state, input)?;
        } else {
            self.play(vm, stage, input, |round| round.tick())?;
        }
        self.tick = self.tick.wrapping_add(1);
        Ok(vm.events().log)
    }

    #[inline(never)]
    fn play(
        &mut self,
        vm: &mut Vm,
        stage: Stage,
        input: Input,
        work: impl FnOnce(&mut Round<Alone>) -> Result<(), Failure>,
    ) -> Result<(), Error> {
        let mut room = vm.take_room();
        let (scratch, log) = &mut *room;
        let outcome = work(&mut Round {
            vm,
            scratch,
            level: stage.level,
            cast: stage.cast,
            bodies: &mut self.bodies,
            players: &mut Alone {
                stage,
                state: &mut self.state,
                input,
                log,
            },
            tick: self.tick,
            rate: stage.character.tuning.rate,
        });
        vm.swap_log(log);
        vm.keep_room(room);
        outcome.map_err(|failure| failure.error)
    }

    /// Adds an exact form of what is in use. Its first word is the tick.
    pub fn pack(&self, words: &mut Vec<u64>) {
        words.push(self.tick);
        self.state.pack(self.used_slots, words);
        if !self.bodies.is_empty() {
            self.bodies.pack(words);
        }
    }

    /// Becomes the world that `pack` made these words of, which must be of the same `Stage`.
    pub fn unpack(&mut self, mut words: &[u64]) {
        self.tick = next_word(&mut words);
        self.state.unpack(self.used_slots, &mut words);
        if !self.bodies.is_empty() {
            self.bodies.unpack(&mut words, &self.state.switches.flipped);
            self.show_player();
        }
    }

    fn show_player(&mut self) {
        if !self.bodies.is_empty() {
            self.bodies
                .show_player(0, &self.state.body, self.width, None);
        }
    }
}
