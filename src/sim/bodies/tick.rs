//! One tick of everyone, top to bottom.

use super::order::{Phase, Turn};
use super::players::{Failure, Players};
use super::round::Round;
use crate::script::Field;
use crate::sim::intervention::Act;
use crate::world::tolerance::{LOOSE_CONTACT, SEAM};
use crate::world::{Bounds, ThingKind, Timer, Vector};

/// Tiles. A thing that looks further than this beyond its box never sleeps, since everyone who
/// moves must look as far for sleepers.
const FARTHEST_WATCH: f64 = 8.0;

impl<P: Players> Round<'_, P> {
    /// Moves everyone on by a tick. If a script fails, nobody has moved.
    pub fn tick(&mut self) -> Result<(), Failure> {
        self.begin(1.0);
        let outcome = self.run_tick();
        self.end(outcome)
    }

    fn run_tick(&mut self) -> Result<(), Failure> {
        let first_player = self.bodies.surroundings.first_player();
        let end = self.bodies.surroundings.places().len();

        // 1. Set the driven things moving, show the players' sticks, and let timed switches act.
        self.drive();
        for slot in first_player..end {
            let [move_x, _] = self.players.player(slot - first_player).input.axes();
            self.bodies.surroundings.place_mut(slot).stance.move_x = move_x;
        }
        let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
        let awake = self.bodies.awake.iter().map(usize::from);
        for slot in awake.chain(first_player..end) {
            if !scene.surroundings.places()[slot].kind.is_zone() {
                self.scratch.order.enqueue(scene, slot);
            }
        }
        self.count_down_switches()?;

        // 2. Move the shapes, the zones, the players that can be stood on, and the other players.
        while let Some(slot) = self.scratch.order.next_shape(Phase::Shapes) {
            self.move_shape(slot)?;
        }
        let mut next = 0;
        while let Some(slot) = self.bodies.awake.first_from(next).map(usize::from) {
            next = slot + 1;
            if self.bodies.surroundings.places()[slot].kind.is_zone() {
                self.scratch.order.now = Turn::by_slot(Phase::Zones, slot);
                self.move_thing(slot)?;
            }
        }
        while let Some(slot) = self.scratch.order.next_shape(Phase::Bearers) {
            self.move_shape(slot)?;
        }
        for slot in first_player..end {
            if self.bodies.surroundings.places()[slot].kind.is_zone() {
                self.scratch.order.now = Turn::by_slot(Phase::Players, slot);
                self.move_player(slot)?;
            }
        }

        // 3. Tell things what has touched them, and post what was sent.
        self.finish()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.scratch.order.now = Turn::by_slot(Phase::Players, usize::from(u16::MAX));
        self.deliver_touches()?;
        self.post_letters();
        Ok(())
    }

    /// Starts the things that are on but have no state, as at the start of a game.
    /// With `must_fit`, one that has no room is an error.
    pub fn start_things(&mut self, must_fit: bool) -> Result<(), Failure> {
        self.begin(0.0);
        let outcome = self.run_starts(must_fit);
        self.end(outcome)
    }

    fn run_starts(&mut self, must_fit: bool) -> Result<(), Failure> {
        let things = &self.level.geometry.things;
        let flipped = self.players.switches().flipped;
        self.bodies.flipped = flipped;
        let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
        let is_on = |slot: &usize| things[things.characters[*slot]].is_switched_on(&flipped);
        let (mut slots, off): (Vec<_>, Vec<_>) = (0..self.bodies.things.len()).partition(is_on);
        // From the bottom up, so that each finds what it is written to stand on.
        let rank = |&slot: &usize| {
            let place = &scene.surroundings.places()[slot];
            (place.kind.is_zone(), place.bounds.min.y)
        };
        slots.sort_by(|one, other| {
            let [one, other] = [one, other].map(rank);
            one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
        });
        for slot in off {
            self.switch_thing(slot, false)?;
        }
        for slot in slots {
            self.switch_thing(slot, true)?;
        }
        if must_fit {
            self.check_fit()?;
        }
        self.settle(None)?;
        self.finish()
    }

    /// Takes up what has been done between two ticks. `actor` is the index of a player whose act
    /// the `Vm` has just run. The `Vm`'s events are then no longer that player's.
    pub fn catch_up(&mut self, actor: Option<usize>) -> Result<(), Failure> {
        self.begin(0.0);
        let first = self.bodies.surroundings.first_player();
        let actor = actor.map(|index| first + index);
        if let Some(slot) = actor {
            self.take_up(slot);
        }
        for slot in first..self.bodies.surroundings.places().len() {
            self.follow(slot, true);
        }
        let outcome = self.settle_changes(actor).and_then(|()| self.finish());
        self.end(outcome)
    }

    fn drive(&mut self) {
        for slot in self.bodies.surroundings.driven(&self.level.geometry.things) {
            if self.bodies.surroundings.set_off(slot) {
                self.scratch.moved.push(slot);
                self.stir(self.bodies.surroundings.places()[slot].reach);
            }
        }
    }

    /// Things may be off or asleep, so their timed changes count here and not in their ticks.
    fn count_down_switches(&mut self) -> Result<(), Failure> {
        let switches = self.players.switches();
        if self.bodies.is_empty() || !self.level.geometry.has_switches || switches.is_settled() {
            return Ok(());
        }
        let things = &self.level.geometry.things;
        let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
        switches.count_down(things, Timer::is_of_a_thing);
        switches.end_waiting(things, |thing| !scene.has_bystander_in(thing));
        self.settle(None)
    }

    /// Those that rest on a shape don't hold it down. They are carried in their own turns.
    fn move_shape(&mut self, slot: usize) -> Result<(), Failure> {
        let bounds = self.bodies.surroundings.places()[slot].bounds_at(0.0);
        let first = self.find(bounds.grown(SEAM), |other, _| other != slot);
        let own = self.bodies.surroundings.places()[slot];
        for &other in &self.scratch.found[first..] {
            let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
            let order = &mut self.scratch.order;
            // Only a solid can shove one whose turn has passed.
            let will_move = own.kind == ThingKind::Solid || order.turn_of(scene, other) > order.now;
            let place = self.bodies.surroundings.place_mut(other);
            place.is_rider = will_move && place.rests_on(&own) && !own.rests_on(place);
        }
        match slot < self.bodies.things.len() {
            true => self.move_thing(slot)?,
            false => self.move_player(slot)?,
        }
        while let Some(other) = self.next_found(first) {
            self.bodies.surroundings.place_mut(other).is_rider = false;
        }
        self.shove_from(slot, 0)
    }

    #[inline]
    fn move_player(&mut self, slot: usize) -> Result<(), Failure> {
        let index = slot - self.bodies.surroundings.first_player();
        self.run_player(index, Act::Tick)?;
        self.take_up(slot);
        self.vm.swap_log(self.players.player(index).log);
        if self.level.geometry.has_switches || !self.scratch.launches.is_empty() {
            self.settle_changes(Some(slot))?;
        }
        Ok(())
    }

    #[inline]
    fn move_thing(&mut self, slot: usize) -> Result<(), Failure> {
        let bit = slot as u16;
        if !self.bodies.on.has(bit) {
            self.bodies.awake.set(bit, false);
            return Ok(());
        }
        if self.scratch.started.has(bit) {
            return Ok(());
        }
        let is_untouched = self.save_thing(slot);
        let (position, air_ticks) = {
            let body = &self.bodies.things[slot].body;
            (body.position, body.air_ticks)
        };
        self.run_thing(slot, Act::Tick)?;
        if self.vm.events().log.died_at.is_some() {
            self.wait_if_crowded(slot);
        }
        self.take_up(slot);
        let body = &mut self.bodies.things[slot].body;
        if body.position == position {
            // A thing that hangs still is at rest, unless a script is timing that.
            let is_timed = self.vm.events().log.reads >> Field::AirTime as u32 & 1 == 1;
            if body.velocity == Vector::ZERO && body.air_ticks == air_ticks + 1 && !is_timed {
                body.air_ticks = air_ticks;
            }
            if is_untouched {
                self.sleep_if_idle(slot);
            }
        }
        self.settle(Some(slot))
    }

    /// A tick that has changed nothing will do the same until something changes where it looked.
    fn sleep_if_idle(&mut self, slot: usize) {
        let log = self.vm.events().log;
        let journal = &self.scratch.journal;
        let (before, own) = (&journal.things[slot], &self.bodies.things[slot]);
        let values = self.bodies.layouts[slot].values.clone();
        let is_idle = log.events.is_empty()
            && log.orders.is_empty()
            && !(log.has_switched || log.was_placed || own.body.buried)
            && before.is_bare()
            && own.is_bare()
            && before.body == own.body
            && journal.values[values.clone()] == self.bodies.values[values];
        if !is_idle || !self.cast.may_sleep(slot) {
            return;
        }
        let assists = &self.cast.character(slot).tuning.assists;
        let feelers = LOOSE_CONTACT + assists.step_height + assists.corner_correction;
        let bounds = self.bodies.surroundings.places()[slot].reach;
        let watch = bounds.grown(feelers).union(log.watched);
        let beyond = Bounds::between(bounds.min - watch.min, watch.max - bounds.max).max;
        let distance = beyond.x.max(beyond.y);
        let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
        if distance <= FARTHEST_WATCH * self.level.tile() && scene.is_still_within(watch) {
            self.bodies.things[slot].watch = watch;
            self.bodies.farthest_watch = self.bodies.farthest_watch.max(distance);
            self.bodies.awake.set(slot as u16, false);
        }
    }
}
