//! What a script does to other characters: `c:launch` and `c:send`.
//!
//! Both are answered at once and noted in the log. Whoever ticks everyone carries them out.

use super::events::Order;
use super::mailbox::{Mailbox, ROOM_FOR_OTHERS};
use super::tick::Tick;
use crate::character::SPEED_LIMIT;
use crate::error::{Error, shorten};
use crate::script::Subject;
use crate::world::tolerance::{TOUCH, WORLD_LIMIT};
use crate::world::{Bounds, Hull, Scene, SwitchTarget, ThingKind, Vector, is_player};

/// A bound on a tick's log, which is room to launch and tell every thing of a level.
const MOST_ORDERS: usize = 4096;

impl Tick<'_> {
    /// `None` if no such thing is free, or it has no room there.
    pub fn launch_thing(
        &mut self,
        subject: Subject,
        position: Vector,
        velocity: Vector,
    ) -> Result<Option<u32>, Error> {
        self.watch_everything();
        let Some((thing, slot)) = self.thing_to_launch(subject)? else {
            return Ok(None);
        };
        let is_in_world = position.x.abs().max(position.y.abs()) <= WORLD_LIMIT;
        if !(is_in_world && self.mover.moment.moves_things() && self.has_room_for(slot, position)) {
            return Ok(None);
        }
        let [x, y] = [velocity.x, velocity.y].map(|part| part.clamp(-SPEED_LIMIT, SPEED_LIMIT));
        self.note_restarts(&[thing])?;
        self.order(Order::Launch {
            slot,
            position,
            velocity: Vector::new(x, y),
        })?;
        let record = &self.things()[thing];
        if let Some(switch) = record.switch
            && !record.is_switched_on(&self.mover.switches.flipped)
        {
            let whole_name = false;
            self.mover
                .switch(SwitchTarget { switch, whole_name }, true, 0, 0);
        }
        Ok(Some(thing))
    }

    /// Before these things are switched on: one that this tick has switched off starts afresh.
    pub fn note_restarts(&mut self, things: &[u32]) -> Result<(), Error> {
        for &thing in things {
            let record = &self.things()[thing];
            if let Some(slot) = record.actor.map(usize::from)
                && !record.is_switched_on(&self.mover.switches.flipped)
                && self.mover.moment.surroundings.places()[slot].is_present
            {
                self.order(Order::Restart { slot })?;
            }
        }
        Ok(())
    }

    fn thing_to_launch(&self, subject: Subject) -> Result<Option<(u32, usize)>, Error> {
        let things = self.things();
        let is_off = |&thing: &u32| !things[thing].is_switched_on(&self.mover.switches.flipped);
        let thing = match subject {
            Subject::One(thing) => Some(thing).filter(|&thing| self.has_thing(thing)),
            Subject::AllCalled(name) => {
                let named = things.named(name).iter().copied();
                let mut characters = named.clone().filter(|&thing| things[thing].actor.is_some());
                // If none is a character, any of them gives the error.
                match characters.clone().next() {
                    Some(_) => characters.find(is_off),
                    None => { named }.next(),
                }
            }
        };
        let Some(thing) = thing else { return Ok(None) };
        match things[thing].actor {
            Some(slot) => Ok(Some((thing, slot.into()))),
            None if is_player(thing) => Err(Error::new("a player can't be launched")
                .help("tell it with `c:send`, and let its own script move it")),
            None => Err(self.has_no_character(thing, "be launched")),
        }
    }

    fn has_no_character(&self, thing: u32, to: &str) -> Error {
        let what = match &self.things()[thing].definition.name {
            Some(name) => format!("the thing called `{}`", shorten(name)),
            None => "this thing".to_owned(),
        };
        Error::new(format!("{what} has no `character`, so it can't {to}"))
            .help("give it one in the level, as `character: shot`")
    }

    /// The box of the thing in a slot, with its bottom centre here.
    fn box_at(&self, slot: usize, position: Vector) -> Hull {
        let bounds = self.mover.moment.surroundings.places()[slot].bounds;
        Hull {
            position,
            ..Hull::filling(bounds)
        }
    }

    fn has_room_for(&self, slot: usize, position: Vector) -> bool {
        let mover = &self.mover;
        let places = mover.moment.surroundings.places();
        let place = &places[slot];
        let hull = self.box_at(slot, position);
        let scene = Scene::new(
            mover.moment.seen_by(place.thing),
            mover.tuning.rate,
            mover.switches,
        );
        let meets = |other: Hull| other.bounds().meets(hull.bounds().grown(-TOUCH));
        let is_solid = |slot: usize| places[slot].kind == ThingKind::Solid;
        // The launcher's own place is where its tick began.
        let engulfs_launcher = is_solid(slot)
            && place.thing != mover.moment.viewer
            && !mover.log.passing.covers(self.things(), place.thing)
            && meets(mover.level_hull());
        let meets_earlier = mover.log.orders.iter().any(|order| match *order {
            Order::Launch {
                slot: other,
                position,
                ..
            } => {
                other != slot
                    && (is_solid(slot) || is_solid(other))
                    && meets(self.box_at(other, position))
            }
            _ => false,
        });
        scene.has_room(hull, 1.0)
            && !(engulfs_launcher || meets_earlier || scene.would_engulf(hull, mover.moment.viewer))
    }

    /// Where a thing is, if this tick has launched it, and its velocity.
    pub fn launched(&self, thing: u32) -> Option<(Bounds, Vector)> {
        let wanted = usize::from(self.things()[thing].actor?);
        self.mover
            .log
            .orders
            .iter()
            .rev()
            .find_map(|order| match *order {
                Order::Launch {
                    slot,
                    position,
                    velocity,
                } if slot == wanted => Some((self.box_at(slot, position).bounds(), velocity)),
                _ => None,
            })
    }

    /// False if the thing is off or gone, or has been sent all that it can read in one tick.
    pub fn send_to(&mut self, thing: u32, name: &str, value: Option<f64>) -> Result<bool, Error> {
        self.watch_everything();
        Mailbox::check_name(name)?;
        if !self.has_thing(thing) {
            return Ok(false);
        }
        let record = &self.things()[thing];
        if !record.definition.is_character() {
            return Err(self.has_no_character(thing, "get events"));
        }
        let moment = self.mover.moment;
        let slot = moment.surroundings.slot_of(self.things(), thing);
        let is_there = moment.moves_things() && record.is_switched_on(&self.mover.switches.flipped);
        let Some(slot) = slot.filter(|_| is_there) else {
            return Ok(false);
        };
        let log = &mut *self.mover.log;
        let sizes = log.orders.iter().map(|order| match *order {
            Order::Send {
                slot: other,
                start,
                end,
                ..
            } if other == slot => Mailbox::size_of(log.text_of(start, end)),
            _ => 0,
        });
        let taken = moment.surroundings.places()[slot].mail_bytes + sizes.sum::<u16>();
        if taken + Mailbox::size_of(name) > ROOM_FOR_OTHERS {
            return Ok(false);
        }
        let (start, end) = log.add_text(name);
        self.order(Order::Send {
            slot,
            start,
            end,
            value,
        })?;
        Ok(true)
    }

    fn order(&mut self, order: Order) -> Result<(), Error> {
        let orders = &mut self.mover.log.orders;
        if orders.len() == MOST_ORDERS {
            let message =
                format!("more than {MOST_ORDERS} calls of `c:launch` and `c:send` in one tick");
            return Err(Error::new(message).help("look for a loop that never ends"));
        }
        orders.push(order);
        Ok(())
    }
}
