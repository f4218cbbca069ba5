//! Calling scripts: events in step 1, `on_jump` after a take-off, and step 6.

use super::events::{TickEvent, Touch};
use super::jump::Jumper;
use super::tick::{Lua, Tick};
use crate::error::Error;
use crate::script::{Hook, Value};
use crate::world::{Hull, Vector, ZoneKind};

/// A hook may move the box into a zone whose hook moves it again. After this many rounds, that stops.
const MOST_ROUNDS: usize = 4;

impl Tick<'_> {
    /// A bit for each running script that defines `hook`.
    #[inline]
    pub fn listeners(&self, hook: Hook) -> u64 {
        self.character.scripts.listeners[hook as usize] & self.character.running
    }

    #[inline]
    pub fn call(&mut self, lua: &mut Lua, hook: Hook, extra: &[Value]) -> Result<(), Error> {
        if lua.is_none() || self.listeners(hook) == 0 {
            Ok(())
        } else {
            self.call_some(lua, self.listeners(hook), hook, extra)
        }
    }

    /// Calls the hook of each script in `waiting`, in the order of the list.
    pub fn call_some(
        &mut self,
        lua: &mut Lua,
        mut waiting: u64,
        hook: Hook,
        extra: &[Value],
    ) -> Result<(), Error> {
        let Some(program) = lua else { return Ok(()) };
        // Once a press is taken or dropped, later scripts are not asked.
        while waiting != 0 && (hook != Hook::AirJump || self.body.buffer > 0) {
            let script = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            self.caller = (hook, script);
            program.call(script, hook, extra, self)?;
        }
        self.announce_jump(lua)
    }

    #[inline]
    pub fn announce_jump(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let by = match self.jumper {
            Jumper::Nobody | Jumper::Announced => return Ok(()),
            Jumper::Ground => "ground",
            Jumper::Script(index) => &self.character.scripts.list[index].script.name,
        };
        self.jumper = Jumper::Announced;
        self.call(lua, Hook::Jump, &[Value::Text(by)])
    }

    #[inline]
    pub fn deliver_events(&mut self, lua: &mut Lua) -> Result<(), Error> {
        if self.mailbox.is_empty() {
            Ok(())
        } else {
            self.empty_mailbox(lua)
        }
    }

    /// After an error, the caller is `on_event`, and the mailbox is as it was but for the event that failed.
    fn empty_mailbox(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let mail = *self.mailbox;
        self.mailbox.clear();
        for (place, (name, value)) in mail.entries().enumerate() {
            let arguments = [Value::Text(name), value.map_or(Value::Nil, Value::Number)];
            if let Err(error) = self.call(lua, Hook::Event, &arguments) {
                *self.mailbox = mail.without(place);
                self.caller.0 = Hook::Event;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Notes the zones along a move that is about to be made.
    #[inline]
    pub fn touch_zones(&mut self, motion: Vector) {
        if !self.scene.geometry.zones.is_empty() {
            self.list_zones(motion);
        }
    }

    fn list_zones(&mut self, motion: Vector) {
        let hull = self.hull();
        let place = self.log.events.len();
        let touched = &mut self.log.touched;
        let earlier = touched.len();
        self.scene
            .geometry
            .zones
            .crossed(hull, motion, |zone, share| {
                match touched.iter().position(|touch| touch.zone == zone) {
                    Some(index) if index >= earlier => {
                        touched[index].share = touched[index].share.min(share)
                    }
                    Some(index) => touched[index].places[1] = place,
                    None => touched.push(Touch {
                        zone,
                        share,
                        places: [place; 2],
                    }),
                }
            });
        touched[earlier..]
            .sort_unstable_by(|a, b| a.share.total_cmp(&b.share).then(a.zone.cmp(&b.zone)));
    }

    /// Step 6. `start` is where the box was, or `None` for one that has just appeared.
    #[inline]
    pub fn report(&mut self, lua: &mut Lua, start: Option<Hull>) -> Result<(), Error> {
        if self.log.touched.is_empty() && (lua.is_none() || self.log.events.is_empty()) {
            Ok(())
        } else {
            self.report_from(0, lua, start)
        }
    }

    /// The same, for the events from index `next` on.
    pub fn report_from(
        &mut self,
        mut next: usize,
        lua: &mut Lua,
        mut start: Option<Hull>,
    ) -> Result<(), Error> {
        let zones = &self.scene.geometry.zones.named;
        for _ in 0..MOST_ROUNDS {
            self.cross_zones(start, next);
            start = Some(self.hull());
            while let Some(&event) = self.log.events.get(next) {
                next += 1;
                match event {
                    TickEvent::LeftGround => self.call(lua, Hook::LeaveGround, &[]),
                    TickEvent::Apex => self.call(lua, Hook::Apex, &[]),
                    TickEvent::Land(speed) => self.call(lua, Hook::Land, &[Value::Number(speed)]),
                    TickEvent::Wall(speed) => self.call(lua, Hook::Wall, &[Value::Number(speed)]),
                    TickEvent::Ceiling(speed) => {
                        self.call(lua, Hook::Ceiling, &[Value::Number(speed)])
                    }
                    TickEvent::Enter(zone) => {
                        self.call(lua, Hook::Enter, &[Value::Text(&zones[zone as usize].name)])
                    }
                    TickEvent::Exit(zone) => {
                        self.call(lua, Hook::Exit, &[Value::Text(&zones[zone as usize].name)])
                    }
                    _ => Ok(()),
                }?;
            }
            if self.log.touched.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Zones never move, so what the box was in follows from where it was, and no state has to remember it.
    /// The first `reported` events have had their hooks, so nothing goes before them.
    fn cross_zones(&mut self, start: Option<Hull>, reported: usize) {
        let zones = &self.scene.geometry.zones;
        let end = self.hull();
        self.log
            .touched
            .iter_mut()
            .for_each(|touch| touch.places = touch.places.map(|place| place.max(reported)));
        for index in 0..self.log.touched.len() {
            let zone = self.log.touched[index].zone;
            let kind = zones.named[zone as usize].kind;
            if self.dead {
                break;
            }
            if !start.is_some_and(|start| zones.holds(zone, start)) {
                self.log
                    .insert(self.log.touched[index].places[0], TickEvent::Enter(zone));
                if kind == ZoneKind::Goal {
                    self.log
                        .insert(self.log.touched[index].places[0], TickEvent::Goal(zone));
                }
            }
            if kind == ZoneKind::Hazard && start.is_some() {
                // What the move met beyond the hazard never happened.
                let beyond = self.log.touched[index].places[0]..;
                self.log
                    .events
                    .extract_if(beyond, |event| !matches!(event, TickEvent::Emitted { .. }))
                    .for_each(drop);
                self.die();
            } else if !zones.holds(zone, end) {
                self.log
                    .insert(self.log.touched[index].places[1], TickEvent::Exit(zone));
            }
        }
        self.log.touched.clear();
    }
}
