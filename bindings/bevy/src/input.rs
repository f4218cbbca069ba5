//! Carrying input from frames to ticks.

use bevy_ecs::prelude::*;
use pronk::{Button, Input};

const BUTTONS: [Button; 5] = [
    Button::Jump,
    Button::Action,
    Button::Special,
    Button::Attack,
    Button::Grab,
];

/// What a character holds. A `PronkCharacter` comes with one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PronkInput {
    held: Input,
    last_tick: Input,
    next_tick: Input,
}

impl PronkInput {
    /// Sets what is held from now on. Call it once in a frame, or once in a tick.
    ///
    /// Frames can be shorter than ticks, so a press or a release that is over before the next tick
    /// still lasts for that tick.
    pub fn hold(&mut self, input: Input) {
        self.held = input;
        let mut next_tick = input;
        if input != self.next_tick {
            for button in BUTTONS {
                let waiting = self.next_tick.holds(button);
                if waiting != self.last_tick.holds(button) {
                    next_tick = next_tick.with(button, waiting);
                }
            }
        }
        self.next_tick = next_tick;
    }

    /// What was last given to [`hold`](Self::hold).
    pub fn held(&self) -> Input {
        self.held
    }

    pub(crate) fn take_for_tick(&mut self) -> Input {
        self.last_tick = self.next_tick;
        self.next_tick = self.held;
        self.last_tick
    }
}
