//! From keys and gamepad buttons to commands, and to one input for each tick.

use crate::load::{Bindings, Command};
use crate::sim::Input;
use std::collections::BTreeSet;

const PLAYED: [Command; 7] = [
    Command::Left,
    Command::Right,
    Command::Up,
    Command::Down,
    Command::Jump,
    Command::Action,
    Command::Special,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Device {
    Keyboard,
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    Gamepad,
}

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub bindings: Bindings,
    down: BTreeSet<(Device, String)>,
    stick: [f64; 2],
    /// For each played command: what the last tick saw, and how many changes are still to be shown.
    /// A tick takes one change, so a tap that is shorter than a tick is still exactly one press.
    seen: [(bool, u32); PLAYED.len()],
}

impl Controls {
    /// A key or button has changed. Returns the commands that it sets off.
    pub fn change(&mut self, device: Device, name: &str, down: bool) -> Vec<Command> {
        let bound = if device == Device::Keyboard {
            &self.bindings.keyboard
        } else {
            &self.bindings.gamepad
        };
        let commands = bound
            .iter()
            .filter(|(_, names)| names.iter().any(|other| other == name))
            .map(|(command, _)| *command)
            .collect();
        let changed = if down {
            self.down.insert((device, name.to_owned()))
        } else {
            self.down.remove(&(device, name.to_owned()))
        };
        self.note_changes();
        if changed && down {
            commands
        } else {
            Vec::new()
        }
    }

    /// The left stick's axis (0 or 1) has moved. Travel past the dead zone is stretched to the whole range.
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    pub fn move_stick(&mut self, axis: usize, value: f64) {
        let dead_zone = self.bindings.dead_zone;
        self.stick[axis] = ((value.abs() - dead_zone) / (1.0 - dead_zone))
            .clamp(0.0, 1.0)
            .copysign(value);
    }

    /// For a lost focus or an unplugged pad, whose releases will never come.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.stick = [0.0; 2];
        self.note_changes();
    }

    pub fn holds(&self, command: Command) -> bool {
        self.down.iter().any(|(device, name)| {
            let bound = if *device == Device::Keyboard {
                &self.bindings.keyboard
            } else {
                &self.bindings.gamepad
            };
            bound
                .get(&command)
                .is_some_and(|names| names.contains(name))
        })
    }

    fn note_changes(&mut self) {
        for (index, command) in PLAYED.into_iter().enumerate() {
            let (seen, changes) = self.seen[index];
            self.seen[index].1 += u32::from(self.holds(command) != (seen != (changes % 2 == 1)));
        }
    }

    /// Forgets taps made while no ticks ran, which would otherwise all play out afterwards.
    pub fn forget_taps(&mut self) {
        self.seen.iter_mut().for_each(|(_, changes)| *changes %= 2);
    }

    /// The input for the next tick.
    pub fn sample(&mut self) -> Input {
        for (seen, changes) in self.seen.iter_mut().filter(|(_, changes)| *changes > 0) {
            *seen = !*seen;
            *changes -= 1;
        }
        let [left, right, up, down, jump, action, special] = self.seen.map(|(seen, _)| seen);
        let axis =
            |low: bool, high: bool, stick: f64| f64::from(i8::from(high) - i8::from(low)) + stick;
        Input::default()
            .stick(
                axis(left, right, self.stick[0]),
                axis(down, up, self.stick[1]),
            )
            .jump(jump)
            .action(action)
            .special(special)
    }

    /// The first key for a command, as the help shows it.
    pub fn key(&self, command: Command) -> &str {
        match self
            .bindings
            .keyboard
            .get(&command)
            .and_then(|names| names.first())
            .map_or("(none)", String::as_str)
        {
            "Comma" => ",",
            "Period" => ".",
            name => name,
        }
    }
}
