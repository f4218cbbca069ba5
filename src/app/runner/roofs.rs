//! Endless rooftops, each within the character's reach of the last.

use crate::sim::next_random;
use crate::world::{Bounds, Vector};
use crate::{Ballistic, Character, Error, Level, LevelBuilder, NewThing, ThingKind};
use std::collections::VecDeque;

/// px.
pub(super) const TILE: f64 = 16.0;
/// px. Every building stands on this.
pub(super) const STREET: f64 = -320.0;
/// Roofs kept behind and ahead of the runner. Nothing else is remembered.
const BEHIND: u64 = 2;
const AHEAD: u64 = 5;
/// Seconds that it takes to run along the first roof.
const RUN_UP: f64 = 1.5;

/// Each of a roof's sizes is the least, and a random share of the spread.
struct Spread {
    least: f64,
    spread: f64,
}

/// In jump heights.
const RISE: Spread = Spread {
    least: -0.75,
    spread: 1.4,
};
/// As a share of the furthest jump.
const GAP: Spread = Spread {
    least: 0.25,
    spread: 0.5,
};
/// In seconds of running.
const LENGTH: Spread = Spread {
    least: 0.55,
    spread: 0.8,
};

#[derive(Clone)]
pub(crate) struct Roofs {
    seed: u64,
    pub kept: VecDeque<Bounds>,
    /// How many roofs have been dropped from the front.
    passed: u64,
    /// The number of the roof last stood on, from 0.
    pub current: u64,
}

/// px/s. The run speed, or a stand-in for a character that has none or no cap.
pub(super) fn top_speed(character: &Character) -> f64 {
    let speed = character.run_speed();
    if speed.is_finite() && speed > 0.0 {
        speed
    } else {
        character.jump_impulse().max(character.size()[0])
    }
}

impl Roofs {
    pub fn new(character: &Character, seed: u64) -> Self {
        let first = Bounds {
            min: Vector::new(0.0, STREET),
            max: Vector::new((top_speed(character) * RUN_UP).round(), 0.0),
        };
        let mut roofs = Self {
            seed,
            kept: [first].into(),
            passed: 0,
            current: 0,
        };
        roofs.stand_on(0, character);
        roofs
    }

    /// The roof with this number, if it is still or already there.
    pub fn get(&self, number: u64) -> Option<Bounds> {
        let index = number.checked_sub(self.passed)?;
        self.kept.get(index as usize).copied()
    }

    /// The number of the roof under a body at `x`, or of the last one before it.
    pub fn number_at(&self, x: f64, character: &Character) -> u64 {
        let half_width = character.size()[0] * 0.5;
        let index = self
            .kept
            .iter()
            .rposition(|roof| roof.min.x - half_width <= x);
        self.passed + index.unwrap_or(0) as u64
    }

    /// Forgets old roofs and makes new ones. Those that are already built stay as they are.
    pub fn stand_on(&mut self, number: u64, character: &Character) {
        self.current = number;
        while self.passed + BEHIND < number {
            self.kept.pop_front();
            self.passed += 1;
        }
        while self.get(number + AHEAD).is_none() {
            let next = self.roof_after(self.kept[self.kept.len() - 1], character);
            self.kept.push_back(next);
        }
    }

    /// The roofs, with a spawn at the start of the current one.
    pub fn level(&self, character: &Character) -> Result<Level, Error> {
        let current = self.kept[(self.current - self.passed) as usize];
        let spawn = [current.min.x + character.size()[0], current.max.y];
        let mut builder = LevelBuilder::new(TILE).spawn(spawn);
        for &roof in &self.kept {
            builder = builder.thing(NewThing::rect(ThingKind::Solid, roof.into()));
        }
        builder.build()
    }

    /// A roof that the solver says is comfortably within this character's reach.
    fn roof_after(&mut self, last: Bounds, character: &Character) -> Bounds {
        let [rise, gap, length] =
            [RISE, GAP, LENGTH].map(|size| size.least + size.spread * next_random(&mut self.seed));
        let speed = top_speed(character);
        let jump_height = character.jump_height();
        let two_bodies = 2.0 * character.size()[0];
        let highest = (1.5 * jump_height).min(-STREET * 0.5);
        let top = (last.max.y + rise * jump_height)
            .clamp(-highest, highest)
            .round();
        let flight = Ballistic::of(character).time_to(top - last.max.y);
        let furthest = flight.unwrap_or(0.0) * speed;
        let left = (last.max.x + (furthest * gap).max(two_bodies)).round();
        let right = (left + speed * length + two_bodies).round();
        Bounds {
            min: Vector::new(left, STREET),
            max: Vector::new(right, top),
        }
    }
}
