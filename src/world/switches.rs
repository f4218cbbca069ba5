//! Which things are on, and the timed changes to come. It is a plain value, and part of a state.

use super::switch_set::{SwitchSet, next_word};
use super::thing::{ThingKind, Things};
use super::timer::{OF_A_THING, SwitchTarget, Timer};
use super::tolerance::MOST_SWITCHES;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// It has room for a timer on every switch, which is 16 kB. So copy it with `copy_from`, which
/// costs only what is in use, as does everything else here.
#[derive(Clone, Copy)]
// What a tick reads comes before the unused room.
#[repr(C)]
pub(crate) struct Switches {
    timer_count: usize,
    /// Those that differ from the level's file.
    pub flipped: SwitchSet,
    /// Solids that are to come on as soon as no character is in their way.
    pub waiting: SwitchSet,
    /// Those that the timed change of their name leaves alone: it found them as it wanted them,
    /// or they have since been switched for good.
    spared: SwitchSet,
    /// In the order of their targets' first switches. No switch is in two of them.
    timers: [Timer; MOST_SWITCHES],
}

const NO_TIMER: Timer = Timer {
    target: SwitchTarget {
        switch: 0,
        whole_name: false,
    },
    on: false,
    wait: 0,
    lasting: 0,
    owner: 0,
};

impl Switches {
    /// Every thing as its file has it.
    pub const UNTOUCHED: Self = Self {
        timer_count: 0,
        flipped: SwitchSet::EMPTY,
        waiting: SwitchSet::EMPTY,
        spared: SwitchSet::EMPTY,
        timers: [NO_TIMER; MOST_SWITCHES],
    };

    #[inline]
    pub fn timers(&self) -> &[Timer] {
        &self.timers[..self.timer_count]
    }

    /// Nothing will change by itself.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.timer_count == 0 && self.waiting.is_empty()
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.timer_count = other.timer_count;
        self.flipped = other.flipped;
        self.waiting = other.waiting;
        self.spared = other.spared;
        self.timers[..other.timer_count].copy_from_slice(other.timers());
    }

    /// Where the timer whose target begins with this switch is, or else where it would go.
    fn place_of(&self, switch: u16) -> Result<usize, usize> {
        self.timers()
            .binary_search_by_key(&switch, |timer| timer.target.switch)
    }

    /// The timed change of this switch, or of its whole name.
    fn timer_of(&self, things: &Things, switch: u16) -> Option<&Timer> {
        if self.timer_count == 0 {
            return None;
        }
        if let Ok(place) = self.place_of(switch) {
            return Some(&self.timers[place]);
        }
        let name = SwitchTarget {
            switch,
            whole_name: true,
        };
        let timer = &self.timers[self.place_of(name.switches(things).next()?).ok()?];
        timer.target.whole_name.then_some(timer)
    }

    fn insert(&mut self, timer: Timer) {
        // Each switch has one place, so there is always room.
        if let Err(place) = self.place_of(timer.target.switch) {
            self.timers.copy_within(place..self.timer_count, place + 1);
            self.timers[place] = timer;
            self.timer_count += 1;
        }
    }

    /// Makes a change for good, which ends the timed changes of the same things.
    pub fn set(&mut self, things: &Things, target: SwitchTarget, on: bool) {
        // From the back, so that the timers to go are not moved first.
        for &thing in target.things(things).iter().rev() {
            if let Some(Ok(place)) = things[thing].switch.map(|switch| self.place_of(switch))
                && (target.whole_name || !self.timers[place].target.whole_name)
            {
                self.timers.copy_within(place + 1..self.timer_count, place);
                self.timer_count -= 1;
            }
        }
        let is_part_of_timed_name = self.timer_of(things, target.switch).is_some();
        for switch in target.switches(things) {
            self.turn(things, switch, on);
            self.spared.set(switch, is_part_of_timed_name);
        }
    }

    /// False if one of its things already has a timed change.
    pub fn start(&mut self, things: &Things, mut timer: Timer) -> bool {
        timer.target = timer.target.simplified(things);
        let mut switches = timer.target.switches(things);
        if switches.any(|switch| self.timer_of(things, switch).is_some()) {
            return false;
        }
        if timer.wait > 0 || self.begin(things, &timer) {
            self.insert(timer);
        } else {
            self.end(things, &timer);
        }
        true
    }

    /// Lets a tick pass for the timers that `count`.
    pub fn count_down(&mut self, things: &Things, counts: impl Fn(&Timer) -> bool) {
        self.retain_timers(things, |switches, timer| {
            if !counts(timer) {
                return true;
            }
            if timer.wait > 0 {
                timer.wait -= 1;
                return timer.wait > 0 || switches.begin(things, timer);
            }
            timer.lasting = timer.lasting.saturating_sub(1);
            if timer.lasting == 0 {
                switches.undo(things, timer);
            }
            timer.lasting > 0
        });
    }

    /// Drops one owner's changes that wait, and takes back those that last.
    pub fn undo_timers(&mut self, things: &Things, is_own: impl Fn(&Timer) -> bool) {
        self.retain_timers(things, |switches, timer| {
            let is_own = is_own(timer);
            if is_own && timer.wait == 0 {
                switches.undo(things, timer);
            }
            !is_own
        });
    }

    /// Turns on each waiting solid for which `is_free` says so.
    pub fn end_waiting(&mut self, things: &Things, is_free: impl Fn(u32) -> bool) {
        for switch in self.waiting.iter() {
            match things.switchable.get(usize::from(switch)) {
                Some(&thing) if !is_free(thing) => continue,
                Some(&thing) => self
                    .flipped
                    .set(switch, things[thing].definition.switch == Some(false)),
                None => {}
            }
            self.waiting.set(switch, false);
        }
    }

    /// Turns a solid that is on into one that waits to come on.
    pub fn suspend(&mut self, things: &Things, switch: u16) {
        if self.turn(things, switch, false) {
            self.turn(things, switch, true);
        }
    }

    /// The ticks until a timed change next turns this thing on or off.
    pub fn ticks_until_change(&self, things: &Things, thing: u32) -> Option<u32> {
        let switch = things[thing].switch?;
        if self.spared.has(switch) {
            return None;
        }
        let timer = self.timer_of(things, switch)?;
        Some(if timer.wait > 0 {
            timer.wait
        } else {
            timer.lasting
        })
    }

    /// Puts each timer under the first of its switches, as `start` does, after reading them from a
    /// save that may have named another.
    pub fn simplify_timers(&mut self, things: &Things) {
        let timers = self.timers().to_vec();
        self.timer_count = 0;
        for timer in timers {
            let target = timer.target.simplified(things);
            self.insert(Timer { target, ..timer });
        }
    }

    /// The same switches for an edited level. One whose `switch` was edited starts as it now says.
    pub fn carried(&self, old_things: &Things, things: &Things) -> Self {
        if std::ptr::eq(old_things, things) {
            return *self;
        }
        let successor = |switch: u16| {
            let old = *old_things.switchable.get(usize::from(switch))?;
            let new = &things[things.successor(old_things, old)?];
            new.switch
                .filter(|_| new.definition.switch == old_things[old].definition.switch)
        };
        let mut carried = Self::UNTOUCHED;
        for switch in self.flipped.iter().filter_map(successor) {
            carried.flipped.set(switch, true);
        }
        for switch in self.waiting.iter().filter_map(successor) {
            carried.waiting.set(switch, true);
        }
        for timer in self.timers() {
            let mut kept = SwitchSet::EMPTY;
            for old in timer.target.switches(old_things) {
                if let Some(switch) = successor(old).filter(|_| !self.spared.has(old)) {
                    kept.set(switch, true);
                }
            }
            let Some(switch) = kept.iter().next() else {
                continue;
            };
            let target = SwitchTarget {
                switch,
                ..timer.target
            }
            .simplified(things);
            // A namesake that is new or edited has no part in a change that began without it.
            for switch in target.switches(things) {
                carried.spared.set(switch, !kept.has(switch));
            }
            let owner = match timer.is_of_a_thing() {
                true => {
                    things
                        .successor(old_things, timer.owner & !OF_A_THING)
                        .unwrap_or(0)
                        | OF_A_THING
                }
                false => timer.owner,
            };
            carried.insert(Timer {
                target,
                owner,
                ..*timer
            });
        }
        carried
    }

    /// The words of a digest. There are none while everything is as its file has it.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let Self {
            timer_count: _,
            flipped,
            waiting,
            spared,
            timers: _,
        } = self;
        let bits = (0..).zip(flipped.0.iter().chain(&waiting.0).chain(&spared.0));
        let bits = bits
            .filter(|&(_, &word)| word != 0)
            .flat_map(|(index, &word)| [index, word]);
        // The owner is left out, so that a game's only character has the hash that it has alone.
        bits.chain(self.timers().iter().flat_map(|timer| {
            let Timer {
                target,
                on,
                wait,
                lasting,
                owner: _,
            } = *timer;
            let what =
                u64::from(target.switch) << 2 | u64::from(target.whole_name) << 1 | u64::from(on);
            [what, u64::from(wait) << 32 | u64::from(lasting)]
        }))
    }

    /// Adds an exact form of what is in use, which is one word if nothing is.
    pub fn pack(&self, words: &mut Vec<u64>) {
        let start = words.len();
        words.push(0);
        let mut header = self.timer_count as u64;
        for set in [&self.flipped, &self.waiting, &self.spared] {
            header = header << 16 | u64::from(set.pack(words));
        }
        words[start] = header;
        for timer in self.timers() {
            let what = u64::from(timer.owner) << 32
                | u64::from(timer.target.switch) << 2
                | u64::from(timer.target.whole_name) << 1
                | u64::from(timer.on);
            words.extend([what, u64::from(timer.wait) << 32 | u64::from(timer.lasting)]);
        }
    }

    /// Takes what `pack` added off the front of `words`.
    pub fn unpack(&mut self, words: &mut &[u64]) {
        let header = next_word(words);
        self.timer_count = (header >> 48) as usize;
        self.flipped = SwitchSet::unpack((header >> 32) as u16, words);
        self.waiting = SwitchSet::unpack((header >> 16) as u16, words);
        self.spared = SwitchSet::unpack(header as u16, words);
        for timer in &mut self.timers[..self.timer_count] {
            let [what, ticks] = [next_word(words), next_word(words)];
            *timer = Timer {
                target: SwitchTarget {
                    switch: (what >> 2) as u16,
                    whole_name: what & 2 != 0,
                },
                on: what & 1 != 0,
                wait: (ticks >> 32) as u32,
                lasting: ticks as u32,
                owner: (what >> 32) as u32,
            };
        }
    }

    /// Makes a timer's change.
    /// True if it is to be undone later, which one that changed nothing is not.
    fn begin(&mut self, things: &Things, timer: &Timer) -> bool {
        let mut has_changed = false;
        for switch in timer.target.switches(things) {
            if !self.spared.has(switch) && self.turn(things, switch, timer.on) {
                has_changed = true;
            } else {
                self.spared.set(switch, true);
            }
        }
        has_changed && timer.lasting > 0
    }

    /// Takes back what a timer changed, and no more.
    fn undo(&mut self, things: &Things, timer: &Timer) {
        for switch in timer.target.switches(things) {
            if !self.spared.has(switch) {
                self.turn(things, switch, !timer.on);
            }
        }
    }

    /// Forgets what a timer spared. No thing is ever in two timers.
    fn end(&mut self, things: &Things, timer: &Timer) {
        for switch in timer.target.switches(things) {
            self.spared.set(switch, false);
        }
    }

    /// True if it changed. A solid only begins to wait: see `end_waiting`.
    fn turn(&mut self, things: &Things, switch: u16, on: bool) -> bool {
        let definition = &things[things.switchable[usize::from(switch)]].definition;
        let starts_on = definition.switch == Some(true);
        let is_on = starts_on != self.flipped.has(switch);
        let has_changed = on != (is_on || self.waiting.has(switch));
        // A character finds room for itself as it starts.
        let must_wait =
            on && !is_on && definition.kind == ThingKind::Solid && !definition.is_character();
        self.waiting.set(switch, must_wait);
        if !must_wait {
            self.flipped.set(switch, on != starts_on);
        }
        has_changed
    }

    fn retain_timers(
        &mut self,
        things: &Things,
        mut keep: impl FnMut(&mut Self, &mut Timer) -> bool,
    ) {
        let mut kept = 0;
        for index in 0..self.timer_count {
            let mut timer = self.timers[index];
            if keep(self, &mut timer) {
                self.timers[kept] = timer;
                kept += 1;
            } else {
                self.end(things, &timer);
            }
        }
        self.timer_count = kept;
    }
}

impl PartialEq for Switches {
    fn eq(&self, other: &Self) -> bool {
        self.flipped == other.flipped
            && self.waiting == other.waiting
            && self.spared == other.spared
            && self.timers() == other.timers()
    }
}

impl std::fmt::Debug for Switches {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Listed::of(self).fmt(out)
    }
}

/// The serialised form, without the unused room. Saved games hold it by these names.
#[derive(Debug, Serialize, Deserialize)]
struct Listed {
    flipped: SwitchSet,
    waiting: SwitchSet,
    spared: SwitchSet,
    timers: Vec<Timer>,
}

impl Listed {
    fn of(switches: &Switches) -> Self {
        Self {
            flipped: switches.flipped,
            waiting: switches.waiting,
            spared: switches.spared,
            timers: switches.timers().to_vec(),
        }
    }
}

impl Serialize for Switches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Listed::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Switches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let listed = Listed::deserialize(deserializer)?;
        let mut switches = Self {
            flipped: listed.flipped,
            waiting: listed.waiting,
            spared: listed.spared,
            ..Self::UNTOUCHED
        };
        for timer in listed.timers {
            if usize::from(timer.target.switch) >= MOST_SWITCHES {
                let message = "this is not a Pronk state: no level has so many switches";
                return Err(de::Error::custom(message));
            }
            switches.insert(timer);
        }
        Ok(switches)
    }
}
