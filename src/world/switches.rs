//! Which things are on, and the timed changes to come. It is a plain value, and part of a state.

use super::thing::{ThingKind, Things};
use super::tolerance::{MOST_SWITCHES, MOST_TIMERS};
use serde::{Deserialize, Serialize};

const WORDS: usize = MOST_SWITCHES / 64;

/// A bit for each of a level's switches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SwitchSet(pub [u64; WORDS]);

impl SwitchSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn has(&self, switch: u16) -> bool {
        self.0[usize::from(switch) / 64] >> (switch % 64) & 1 == 1
    }

    pub fn set(&mut self, switch: u16, present: bool) {
        let word = &mut self.0[usize::from(switch) / 64];
        *word &= !(1 << (switch % 64));
        *word |= u64::from(present) << (switch % 64);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The switches that are in just one of the two.
    pub fn differences(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ other.0[index]))
    }

    pub fn iter(self) -> impl Iterator<Item = u16> {
        (0..)
            .zip(self.0)
            .filter(|&(_, word)| word != 0)
            .flat_map(|(index, word)| {
                (0..64)
                    .filter(move |bit| word >> bit & 1 == 1)
                    .map(move |bit| index * 64 + bit)
            })
    }
}

/// What one change acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SwitchTarget {
    pub switch: u16,
    /// Every thing of that one's name, and not it alone.
    pub whole_name: bool,
}

/// A change that waits, or that lasts and will then be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub target: SwitchTarget,
    pub on: bool,
    /// Ticks until the change, or 0 once it is made.
    pub wait: u32,
    /// Ticks from the change to its undoing, or 0 if it is for good.
    pub lasting: u32,
    /// Of the characters that share the switches, the one whose ticks count and whose death undoes
    /// it.
    pub owner: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "PackedSwitches", try_from = "PackedSwitches")]
pub(crate) struct Switches {
    timer_count: usize,
    /// Those that differ from the level's file.
    pub flipped: SwitchSet,
    /// Solids that are to come on as soon as no character is in their way.
    pub waiting: SwitchSet,
    /// Those that the timed change of their name leaves alone: it found them as it wanted them,
    /// or they have since been switched for good.
    spared: SwitchSet,
    /// The unused ones are all `NO_TIMER`, so that equal switches compare equal.
    timers: [Timer; MOST_TIMERS],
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

impl SwitchTarget {
    /// A state from another level may name a switch that this one lacks, which is then nothing.
    fn things(self, things: &Things) -> &[u32] {
        let Some(thing) = things.switchable.get(usize::from(self.switch)) else {
            return &[];
        };
        match &things[*thing].definition.name {
            Some(name) if self.whole_name => things.named(name),
            _ => std::slice::from_ref(thing),
        }
    }

    fn switches(self, things: &Things) -> impl Iterator<Item = u16> {
        let own = self.things(things).iter();
        own.filter_map(|&thing| things[thing].switch)
    }

    fn covers(self, things: &Things, other: Self) -> bool {
        let own = self.things(things);
        other
            .things(things)
            .iter()
            .all(|thing| own.binary_search(thing).is_ok())
    }
}

impl Switches {
    /// Every thing as its file has it.
    pub const UNTOUCHED: Self = Self {
        timer_count: 0,
        flipped: SwitchSet::EMPTY,
        waiting: SwitchSet::EMPTY,
        spared: SwitchSet::EMPTY,
        timers: [NO_TIMER; MOST_TIMERS],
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

    /// Makes a change for good, which ends the timed changes of the same things.
    pub fn set(&mut self, things: &Things, target: SwitchTarget, on: bool) {
        self.retain_timers(things, |_, timer| !target.covers(things, timer.target));
        let mut timers = self.timers().iter();
        let is_part_of_timed_name = timers.any(|timer| timer.target.covers(things, target));
        for switch in target.switches(things) {
            self.turn(things, switch, on);
            self.spared.set(switch, is_part_of_timed_name);
        }
    }

    /// False if there is no room for it, or one of its things already has a timed change.
    pub fn start(&mut self, things: &Things, timer: Timer) -> bool {
        let overlaps = |other: &Timer| {
            other.target.covers(things, timer.target) || timer.target.covers(things, other.target)
        };
        if self.timer_count == MOST_TIMERS || self.timers().iter().any(overlaps) {
            return false;
        }
        if timer.wait > 0 || self.begin(things, &timer) {
            self.timers[self.timer_count] = timer;
            self.timer_count += 1;
        } else {
            self.end(things, &timer);
        }
        true
    }

    /// Lets a tick pass for one owner's timers, or for all.
    pub fn count_down(&mut self, things: &Things, owner: Option<u32>) {
        self.retain_timers(things, |switches, timer| {
            if owner.is_some_and(|owner| owner != timer.owner) {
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
    pub fn undo_timers(&mut self, things: &Things, owner: Option<u32>) {
        self.retain_timers(things, |switches, timer| {
            let is_own = owner.is_none_or(|owner| owner == timer.owner);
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
        if self.spared.has(things[thing].switch?) {
            return None;
        }
        let mut timers = self.timers().iter();
        let timer =
            timers.find(|timer| timer.target.things(things).binary_search(&thing).is_ok())?;
        Some(if timer.wait > 0 {
            timer.wait
        } else {
            timer.lasting
        })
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
            };
            // A namesake that is new or edited has no part in a change that began without it.
            for switch in target.switches(things) {
                carried.spared.set(switch, !kept.has(switch));
            }
            carried.timers[carried.timer_count] = Timer { target, ..*timer };
            carried.timer_count += 1;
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
        let must_wait = on && !is_on && definition.kind == ThingKind::Solid;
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
            let mut timer = std::mem::replace(&mut self.timers[index], NO_TIMER);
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

/// The serialised form, without the unused room.
#[derive(Serialize, Deserialize)]
struct PackedSwitches {
    flipped: SwitchSet,
    waiting: SwitchSet,
    spared: SwitchSet,
    timers: Vec<Timer>,
}

impl From<Switches> for PackedSwitches {
    fn from(switches: Switches) -> Self {
        Self {
            flipped: switches.flipped,
            waiting: switches.waiting,
            spared: switches.spared,
            timers: switches.timers().to_vec(),
        }
    }
}

impl TryFrom<PackedSwitches> for Switches {
    type Error = &'static str;

    fn try_from(
        PackedSwitches {
            flipped,
            waiting,
            spared,
            timers,
        }: PackedSwitches,
    ) -> Result<Self, Self::Error> {
        let mut switches = Self {
            timer_count: timers.len(),
            flipped,
            waiting,
            spared,
            ..Self::UNTOUCHED
        };
        let room = switches.timers.get_mut(..timers.len());
        room.ok_or("this is not a Pronk state: it has too many timed changes")?
            .copy_from_slice(&timers);
        Ok(switches)
    }
}
