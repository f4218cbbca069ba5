//! What one character's act does to the others: switching, launching, sending, touching, shoving.

use super::players::{Culprit, Failure, Players};
use super::round::Round;
use crate::error::Error;
use crate::script::Hook;
use crate::sim::events::{Order, TickEvent};
use crate::sim::intervention::Act;
use crate::sim::mailbox::Mailbox;
use crate::sim::random::mix;
use crate::world::tolerance::{NUDGE, TOUCH};
use crate::world::{Bounds, Hull, NOBODY, Scene, SwitchSet, Switches, ThingKind, Vector};

/// What starts or is touched may launch or touch another. After this many in a row, the rest waits
/// for the next tick or is dropped, so that a tick always ends.
const MOST_WAVES: usize = 16;

impl<P: Players> Round<'_, P> {
    /// Takes up the act that the `Vm` has just run for the character in a slot.
    #[inline]
    pub(super) fn take_up(&mut self, slot: usize) {
        let log = self.vm.events().log;
        let has_jumped = log.was_placed;
        if !log.orders.is_empty() || !log.events.is_empty() {
            self.note_orders_and_touches(slot);
        }
        self.follow(slot, has_jumped);
    }

    fn note_orders_and_touches(&mut self, slot: usize) {
        let things = &self.level.geometry.things;
        let surroundings = &mut self.bodies.surroundings;
        let scratch = &mut *self.scratch;
        let log = self.vm.events().log;
        for &order in &log.orders {
            match order {
                Order::Launch {
                    slot,
                    position,
                    velocity,
                } => scratch.launches.push((slot, Some((position, velocity)))),
                Order::Restart { slot } => scratch.launches.push((slot, None)),
                Order::Send {
                    slot,
                    start,
                    end,
                    value,
                } => {
                    let name = log.text_of(start, end);
                    let first = scratch.text.len();
                    scratch.text.push_str(name);
                    scratch
                        .letters
                        .push((slot, first..scratch.text.len(), value));
                    surroundings.place_mut(slot).mail_bytes += Mailbox::size_of(name);
                }
            }
        }
        let own = surroundings.places()[slot].thing;
        for event in &log.events {
            if let TickEvent::Touch(thing) = *event
                && things[thing].actor.is_some()
            {
                scratch.touches.push((own, thing));
            }
        }
    }

    /// Launches what was asked for, and starts and stops things as the switches now have them.
    /// `actor` is the slot of the one that has switched them, which has seen that already.
    #[inline]
    pub(super) fn settle(&mut self, actor: Option<usize>) -> Result<(), Failure> {
        let log = self.vm.events().log;
        // Dying undoes timed changes.
        let has_switched = actor.is_none() || log.has_switched || log.was_placed;
        if (has_switched && self.level.geometry.has_switches) || !self.scratch.launches.is_empty() {
            return self.settle_changes(actor);
        }
        Ok(())
    }

    pub(super) fn settle_changes(&mut self, mut actor: Option<usize>) -> Result<(), Failure> {
        let things = &self.level.geometry.things;
        for _ in 0..MOST_WAVES {
            let flipped = self.players.switches().flipped;
            let changed = flipped.differences(&self.bodies.flipped);
            let launches = self.scratch.launches.len();
            if changed.is_empty() && launches == 0 {
                return Ok(());
            }
            self.bodies.flipped = flipped;
            self.tell_players(&changed, actor);
            for index in 0..launches {
                let (slot, launch) = self.scratch.launches[index];
                let is_on = things[things.characters[slot]].is_switched_on(&flipped);
                match launch.filter(|_| is_on) {
                    Some((position, velocity)) => self.launch(slot, position, velocity)?,
                    None => self.switch_thing(slot, false)?,
                }
            }
            for index in 0..launches {
                let (slot, _) = self.scratch.launches[index];
                self.switch_thing(
                    slot,
                    things[things.characters[slot]].is_switched_on(&flipped),
                )?;
            }
            self.scratch.launches.drain(..launches);
            for switch in changed.iter() {
                let Some(&thing) = things.switchable.get(usize::from(switch)) else {
                    continue;
                };
                let record = &things[thing];
                match record
                    .actor
                    .map(usize::from)
                    .filter(|_| !self.bodies.is_empty())
                {
                    Some(slot) => {
                        let is_on = record.is_switched_on(&flipped);
                        self.switch_thing(slot, is_on)?;
                    }
                    None => self.tell_things(thing, switch, actor),
                }
            }
            actor = None;
        }
        Ok(())
    }

    fn tell_players(&mut self, changed: &SwitchSet, actor: Option<usize>) {
        let first = self.bodies.surroundings.first_player();
        for index in 0..self.bodies.surroundings.players().len() {
            if actor != Some(first + index) {
                self.scratch.journal.save_player(self.players, index);
                let unseen = self.players.player(index).parts.unseen;
                *unseen = unseen.differences(changed);
            }
        }
    }

    /// Only the things that are near need to know that one has come or gone.
    fn tell_things(&mut self, thing: u32, switch: u16, actor: Option<usize>) {
        if self.bodies.is_empty() {
            return;
        }
        let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
        let area = scene
            .thing_bounds(thing, 0.0)
            .union(scene.thing_bounds(thing, 1.0));
        self.stir(area);
        let first = self.find(area, |slot, bodies| slot < bodies && Some(slot) != actor);
        while let Some(slot) = self.next_found(first) {
            self.save_thing(slot);
            let unseen = &mut self.bodies.things[slot].unseen;
            match unseen.binary_search(&switch) {
                Ok(place) => _ = unseen.remove(place),
                Err(place) => unseen.insert(place, switch),
            }
        }
    }

    /// Stacks the slots of the characters near `area` that `counts`, which also gets the number of
    /// things. Returns where they begin.
    pub(super) fn find(&mut self, area: Bounds, counts: impl Fn(usize, usize) -> bool) -> usize {
        let found = &mut self.scratch.found;
        let first = found.len();
        self.bodies.surroundings.near(area, |slot, place| {
            if place.is_character && counts(slot, self.bodies.things.len()) {
                found.push(slot);
            }
        });
        // The grid's own order depends on the past.
        found[first..].sort_unstable_by(|one, other| other.cmp(one));
        first
    }

    pub(super) fn next_found(&mut self, first: usize) -> Option<usize> {
        let found = &mut self.scratch.found;
        (found.len() > first).then(|| found.pop()).flatten()
    }

    pub(super) fn switch_thing(&mut self, slot: usize, on: bool) -> Result<(), Failure> {
        if on == self.bodies.on.has(slot as u16) {
            return Ok(());
        }
        if on {
            let home = Hull::filling(self.bodies.layouts[slot].home).position;
            return self.start(slot, home, None);
        }
        self.save_thing(slot);
        self.bodies.on.set(slot as u16, false);
        let reach = self.bodies.surroundings.places()[slot].reach;
        self.bodies.hide_thing(slot);
        self.stir(reach);
        Ok(())
    }

    /// Starts a thing afresh. Without room, it waits for that at its place in the file.
    /// One that is launched has a velocity.
    fn start(
        &mut self,
        slot: usize,
        position: Vector,
        launch: Option<Vector>,
    ) -> Result<(), Failure> {
        self.save_thing(slot);
        let own = &mut self.bodies.things[slot];
        own.body = Default::default();
        // Things of one character must not all draw the same numbers.
        own.body.random = mix(slot as u64, self.tick);
        own.mail.clear();
        own.unseen.clear();
        self.bodies.on.set(slot as u16, true);
        self.scratch.started.set(slot as u16, true);
        self.wake(slot);
        let velocity = launch.unwrap_or_default();
        self.run_thing(slot, Act::Start { position, velocity })?;
        if launch.is_none() {
            self.wait_if_crowded(slot);
        }
        self.take_up(slot);
        Ok(())
    }

    /// A solid that would start with someone inside it waits until they have left.
    #[cold]
    pub(super) fn wait_if_crowded(&mut self, slot: usize) {
        let moment = self.level.at(self.tick).within(&self.bodies.surroundings);
        let moment = moment.seen_by(self.bodies.layouts[slot].thing);
        let scene = Scene::new(moment, self.rate, &Switches::UNTOUCHED);
        let body = &self.bodies.things[slot].body;
        if scene.would_engulf(body.level_hull(&self.cast.character(slot).tuning), NOBODY) {
            self.bodies.things[slot].body.buried = true;
        }
    }

    fn launch(&mut self, slot: usize, position: Vector, velocity: Vector) -> Result<(), Failure> {
        if !self.bodies.on.has(slot as u16) {
            return self.start(slot, position, Some(velocity));
        }
        self.save_thing(slot);
        self.scratch.started.set(slot as u16, true);
        self.wake(slot);
        self.run_thing(slot, Act::Launch { position, velocity })?;
        self.take_up(slot);
        Ok(())
    }

    /// Runs an act that comes after a character's own tick.
    fn act_again(&mut self, slot: usize, act: Act) -> Result<(), Failure> {
        match slot.checked_sub(self.bodies.surroundings.first_player()) {
            Some(index) => {
                self.run_player(index, act)?;
                let log = self.players.player(index).log;
                log.append_events(self.vm.events().log);
            }
            None => {
                self.save_thing(slot);
                self.wake(slot);
                self.run_thing(slot, act)?;
                if self.vm.events().log.died_at.is_some() {
                    self.wait_if_crowded(slot);
                }
            }
        }
        // One that was switched off by the touch is told of it all the same.
        if slot < self.bodies.things.len() && !self.bodies.on.has(slot as u16) {
            self.note_orders_and_touches(slot);
        } else {
            self.take_up(slot);
        }
        self.settle(Some(slot))
    }

    /// A solid pushes those whose turn is still to come, as any platform does. This pushes the
    /// others that it has moved into, and so on along a row.
    pub(super) fn shove_from(&mut self, slot: usize, depth: usize) -> Result<(), Failure> {
        let place = &self.bodies.surroundings.places()[slot];
        let [start, end] = [0.0, 1.0].map(|clock| place.bounds_at(clock));
        if place.kind != ThingKind::Solid || start == end || depth > self.bodies.things.len() {
            return Ok(());
        }
        let is_of_player = slot >= self.bodies.surroundings.first_player();
        let inside = end.grown(-TOUCH);
        let first = self.find(inside, |other, _| other != slot);
        while let Some(other) = self.next_found(first) {
            let scene = Self::scene(self.level, self.bodies, self.tick, self.rate);
            let place = &scene.surroundings.places()[other];
            let [before, after] = [0.0, 1.0].map(|clock| place.bounds_at(clock));
            let has_had_turn = self.scratch.order.turn_of(scene, other) <= self.scratch.order.now;
            let passes = is_of_player && place.kind.is_zone();
            if !has_had_turn || passes || !after.meets(inside) || !place.is_present {
                continue;
            }
            if let Some(way_out) = way_out(before, after, start, end) {
                self.act_again(other, Act::Shove(way_out))?;
                self.shove_from(other, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Calls the `on_touch` of each thing that was touched, unless it noticed that itself.
    #[inline]
    pub(super) fn deliver_touches(&mut self) -> Result<(), Failure> {
        let things = &self.level.geometry.things;
        let mut told = 0;
        for _ in 0..MOST_WAVES {
            let count = self.scratch.touches.len();
            if told == count {
                break;
            }
            self.scratch.touches[told..].sort_unstable();
            for index in told..count {
                let (toucher, touched) = self.scratch.touches[index];
                let wave = &self.scratch.touches[told..count];
                let is_mutual = wave.binary_search(&(touched, toucher)).is_ok();
                if let Some(slot) = things[touched].actor.map(usize::from)
                    && !is_mutual
                    && !self.bodies.is_empty()
                    && self.cast.character(slot).listens_for(Hook::Touch)
                {
                    self.act_again(slot, Act::Touched(toucher))?;
                }
            }
            told = count;
        }
        Ok(())
    }

    /// Posts what was sent, to be read in the next tick.
    #[inline]
    pub(super) fn post_letters(&mut self) {
        let first = self.bodies.surroundings.first_player();
        for index in 0..self.scratch.letters.len() {
            let (slot, range, value) = self.scratch.letters[index].clone();
            let name = &self.scratch.text[range];
            if let Some(index) = slot.checked_sub(first) {
                let player = self.players.player(index);
                if player.character.listens_for(Hook::Event) {
                    player.parts.mailbox.forward(name, value);
                }
            } else if self.bodies.on.has(slot as u16)
                && self.cast.character(slot).listens_for(Hook::Event)
            {
                let own = &mut self.bodies.things[slot];
                own.lend_lists(&mut self.scratch.mailbox, &mut self.scratch.unseen);
                self.scratch.mailbox.forward(name, value);
                own.take_lists(&mut self.scratch.mailbox, &mut self.scratch.unseen);
                self.wake(slot);
            }
        }
    }

    /// The error for the first thing that is on and has no room.
    pub(super) fn check_fit(&self) -> Result<(), Failure> {
        let Some(state) = self.bodies.iter().find(|state| state.body.buried) else {
            return Ok(());
        };
        let Vector { x, y } = self.bodies.layouts[state.slot].home.min;
        let error = Error::new(format!(
            "the thing at {x}, {y} starts inside a solid or another thing"
        ))
        .help("move it into the open, or give it `switch: off`");
        Err(Failure {
            culprit: Culprit::Thing(state.slot),
            error: match self.cast.blame {
                Some(blame) => blame(self.level, state.thing, error),
                None => error,
            },
        })
    }
}

/// How far a box must go to be out of a solid that has moved into it, by the side on which the two
/// were apart. There is none if they overlapped before.
fn way_out(before: Bounds, after: Bounds, start: Bounds, end: Bounds) -> Option<Vector> {
    let ways = [
        (
            before.min.y - start.max.y,
            Vector::UP * (end.max.y - after.min.y),
        ),
        (
            start.min.y - before.max.y,
            Vector::DOWN * (after.max.y - end.min.y),
        ),
        (
            before.min.x - start.max.x,
            Vector::RIGHT * (end.max.x - after.min.x),
        ),
        (
            start.min.x - before.max.x,
            Vector::LEFT * (after.max.x - end.min.x),
        ),
    ];
    let apart = ways.into_iter().filter(|&(gap, _)| gap >= -NUDGE);
    apart
        .map(|(_, way)| way)
        .min_by(|one, other| one.length().total_cmp(&other.length()))
}
