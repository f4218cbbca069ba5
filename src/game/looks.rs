//! The animation and the events of the things that are characters. They only watch.

use crate::anim::Animator;
use crate::load::LoadedCast;
use crate::sim::{Act, Bodies, Log};

#[derive(Clone, Default)]
pub(super) struct Looks {
    /// By slot. There is none for a thing that has not been watched since it was loaded.
    looks: Vec<Option<Look>>,
    /// Those of the last tick, and of what was done since.
    pub reports: Reports,
}

#[derive(Clone)]
pub(super) struct Look {
    animator: Animator,
    /// The clip that a script chose in its last tick, or empty.
    pub clip: String,
    /// The tick count when it was last watched. It has been asleep since.
    tick: u64,
    /// The tick count when it was last put somewhere.
    pub appeared: Option<u64>,
}

/// What things have done. Its room is kept, so that a tick allocates nothing.
#[derive(Default)]
pub(super) struct Reports {
    /// Each act's slot, whether it was a start, and whether it put the thing somewhere.
    acts: Vec<(usize, bool, bool)>,
    /// The first `count` are of the things that had events or chose a clip, in the order of slots.
    logs: Vec<(usize, Log)>,
    count: usize,
}

impl Clone for Reports {
    fn clone(&self) -> Self {
        Self {
            acts: Vec::new(),
            logs: self.logs[..self.count].to_vec(),
            count: self.count,
        }
    }
}

impl Reports {
    pub fn clear(&mut self) {
        self.acts.clear();
        self.count = 0;
    }

    #[inline]
    pub fn add(&mut self, slot: usize, log: &Log, act: Act) {
        let is_start = matches!(act, Act::Start { .. });
        self.acts.push((slot, is_start, log.was_placed));
        if !log.events.is_empty() || log.clip().is_some() {
            self.add_log(slot, log);
        }
    }

    fn add_log(&mut self, slot: usize, log: &Log) {
        let place = self.place_of(slot).unwrap_or_else(|place| {
            if self.count == self.logs.len() {
                self.logs.push((slot, Log::default()));
            }
            self.logs[place..=self.count].rotate_right(1);
            self.count += 1;
            self.logs[place].0 = slot;
            self.logs[place].1.clear();
            place
        });
        match log.clip() {
            Some(_) => self.logs[place].1.append(log),
            None => self.logs[place].1.append_events(log),
        }
    }

    fn place_of(&self, slot: usize) -> Result<usize, usize> {
        self.logs[..self.count].binary_search_by_key(&slot, |entry| entry.0)
    }

    pub fn log_of(&self, slot: usize) -> &Log {
        match self.place_of(slot) {
            Ok(place) => &self.logs[place].1,
            Err(_) => Log::blank(),
        }
    }
}

impl Look {
    /// As it is at a later tick count, having slept.
    pub fn animator_at(&self, tick: u64, rate: f64) -> Animator {
        let mut animator = self.animator;
        let slept = tick.saturating_sub(self.tick) as f64 / rate;
        animator.wait(slept, !self.clip.is_empty());
        animator
    }
}

impl Looks {
    pub fn get(&self, slot: usize) -> Option<&Look> {
        self.looks.get(slot)?.as_ref()
    }

    /// Follows a round that has worked, after which the tick count is `tick`. With `is_tick` its
    /// reports take the place of the last ones, which it is left with.
    pub fn watch(
        &mut self,
        round: &mut Reports,
        is_tick: bool,
        tick: u64,
        bodies: &Bodies,
        cast: &LoadedCast,
    ) {
        self.looks.resize(cast.cast.len(), None);
        for &(slot, is_start, was_placed) in &round.acts {
            let Some(thing) = bodies.get(slot) else {
                continue;
            };
            let look = self.looks[slot].get_or_insert_with(|| Look {
                animator: Animator::at_spawn(thing.body),
                clip: String::new(),
                tick,
                appeared: None,
            });
            if is_start {
                look.animator = Animator::at_spawn(thing.body);
                look.clip.clear();
                look.tick = tick;
            }
            look.appeared = was_placed.then_some(tick).or(look.appeared);
            if look.tick < tick && is_tick {
                let character = cast.cast.character(slot);
                let log = round.log_of(slot);
                look.animator = look.animator_at(tick - 1, character.tuning.rate);
                look.tick = tick;
                if look.clip != log.clip().unwrap_or_default() {
                    look.clip.replace_range(.., log.clip().unwrap_or_default());
                    look.animator.restart_scripted_clip();
                }
                let sprite = &cast.characters[cast.cast.role(slot)].sprite;
                look.animator.watch(character, sprite, thing.body, log);
            }
        }
        if is_tick {
            std::mem::swap(&mut self.reports, round);
        } else {
            for (slot, log) in &round.logs[..round.count] {
                self.reports.add_log(*slot, log);
            }
        }
    }
}
