//! Calling scripts: events in step 1, `on_jump` after a take-off, and step 6.

use super::events::TickEvent;
use super::mover::Jumper;
use super::tick::{Caller, Lua, Tick};
use crate::error::Error;
use crate::script::{Drawing, Hook, Program, Value};

/// A hook may move the box into a zone whose hook moves it again.
/// After this many rounds, that stops.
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
            return Ok(());
        }
        self.call_some(lua, self.listeners(hook), hook, extra)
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
        while waiting != 0 && (hook != Hook::AirJump || self.mover.body.buffer > 0) {
            let script = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            self.caller = Caller { hook, script };
            program.call(script, hook, extra, self)?;
            self.tell_interrupted(program)?;
        }
        self.announce_jump(lua)
    }

    /// Calls each `on_draw`, between two ticks.
    pub fn draw(&mut self, program: &mut Program) -> Result<Vec<Drawing>, Error> {
        let mut drawings = Vec::new();
        // No script has asked for a size, so `c.height` and `c.width` show the one that the box has.
        self.mover.overrides.width = self.mover.width();
        self.mover.overrides.height = self.mover.body.height;
        if self.mover.body.inside.shape {
            self.mover.open_shapes_around();
        }
        for script in 0..self.character.scripts.list.len() {
            if self.character.runs(script) {
                program.draw(script, self, &mut drawings)?;
            }
        }
        Ok(drawings)
    }

    #[inline]
    pub fn announce_jump(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let by = match self.mover.jumper {
            Jumper::Nobody | Jumper::Announced => return Ok(()),
            Jumper::Ground => "ground",
            Jumper::Script(index) => &self.character.scripts.list[index].script.name,
        };
        self.mover.jumper = Jumper::Announced;
        self.call(lua, Hook::Jump, &[Value::Text(by)])
    }

    #[inline]
    pub fn deliver_events(&mut self, lua: &mut Lua) -> Result<(), Error> {
        if self.mailbox.is_empty() {
            return Ok(());
        }
        self.empty_mailbox(lua)
    }

    /// After an error the caller is `on_event`, and the mailbox is as it was, except that the
    /// script that failed won't get that event again.
    fn empty_mailbox(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let mail = *self.mailbox;
        self.mailbox.clear();
        for (place, letter) in mail.letters().enumerate() {
            let value = letter.value.map_or(Value::Nil, Value::Number);
            let listeners = self.listeners(Hook::Event) & !letter.failed;
            let arguments = [Value::Text(letter.name), value];
            if let Err(error) = self.call_some(lua, listeners, Hook::Event, &arguments) {
                // A hook that the event set off may have failed, and would again.
                let culprit = 1 << self.caller.script & listeners;
                let readers = if culprit == 0 { 0 } else { listeners ^ culprit };
                *self.mailbox = mail.narrowed(place, listeners, readers);
                self.caller.hook = Hook::Event;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Step 6.
    #[inline]
    pub fn report(&mut self, lua: &mut Lua) -> Result<(), Error> {
        let log = &self.mover.log;
        if log.touched.is_empty() && (lua.is_none() || log.events.is_empty()) {
            return Ok(());
        }
        self.report_from(0, lua, false)
    }

    /// The same, for the events from index `next` on.
    pub fn report_from(
        &mut self,
        mut next: usize,
        lua: &mut Lua,
        has_just_appeared: bool,
    ) -> Result<(), Error> {
        for round in 0..MOST_ROUNDS {
            self.mover
                .report_touches(next, has_just_appeared && round == 0);
            while let Some(&event) = self.mover.log.events.get(next) {
                next += 1;
                self.call_hook_for(lua, event)?;
            }
            if !self.mover.has_news {
                break;
            }
        }
        Ok(())
    }

    fn call_hook_for(&mut self, lua: &mut Lua, event: TickEvent) -> Result<(), Error> {
        let zones = &self.mover.moment.level.geometry.zones.named;
        let name = |zone: u32| [Value::Text(&zones[zone as usize].name)];
        match event {
            TickEvent::LeftGround => self.call(lua, Hook::LeaveGround, &[]),
            TickEvent::Apex => self.call(lua, Hook::Apex, &[]),
            TickEvent::Land(speed) => self.call(lua, Hook::Land, &[Value::Number(speed)]),
            TickEvent::Wall(speed) => self.call(lua, Hook::Wall, &[Value::Number(speed)]),
            TickEvent::Ceiling(speed) => self.call(lua, Hook::Ceiling, &[Value::Number(speed)]),
            TickEvent::Enter(zone) => self.call(lua, Hook::Enter, &name(zone)),
            TickEvent::Touch(thing) => {
                let mut velocities = self.mover.log.touch_velocities.iter();
                let noted = velocities.rfind(|(other, _)| *other == thing);
                let velocity = noted.map_or(self.mover.body.velocity, |&(_, velocity)| velocity);
                // Adding zero turns -0 into 0.
                let [vx, vy] = [velocity.x, velocity.y].map(|part| Value::Number(part + 0.0));
                self.call(lua, Hook::Touch, &[Value::Thing(thing), vx, vy])
            }
            TickEvent::Exit(zone) => self.call(lua, Hook::Exit, &name(zone)),
            _ => Ok(()),
        }
    }
}
