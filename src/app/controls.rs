//! From keys and gamepad buttons to commands, and to one input for each tick.

use crate::load::{Bindings, Command, Loader};
use crate::{Error, Input, Project};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const PLAYED: [Command; 9] = [
    Command::Left,
    Command::Right,
    Command::Up,
    Command::Down,
    Command::Jump,
    Command::Action,
    Command::Special,
    Command::Attack,
    Command::Grab,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(dead_code, reason = "which are made depends on the features")]
pub(crate) enum Device {
    Keyboard,
    Gamepad,
    /// A page's own buttons, each of which is named after its command.
    Screen,
}

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub bindings: Bindings,
    /// Tells the commands that no key sets off, as a page has no use for some.
    pub withholds: Option<fn(Command) -> bool>,
    /// What the keyboard's layout has on a key, by that key's name.
    legends: BTreeMap<String, String>,
    down: BTreeSet<(Device, String)>,
    stick: [f64; 2],
    played: [Played; PLAYED.len()],
}

/// One of the commands that make up an input. A tick takes one change, so a tap that is shorter
/// than a tick is still exactly one press.
#[derive(Clone, Copy, Debug, Default)]
struct Played {
    /// As the last tick saw it.
    held: bool,
    changes_waiting: u32,
}

pub(super) fn load_bindings(project: &Project) -> Result<Bindings, Error> {
    Loader::new(project).bindings()
}

impl Controls {
    pub fn offers(&self, command: Command) -> bool {
        !self.withholds.is_some_and(|withholds| withholds(command))
    }

    /// What a key or a button does.
    pub fn commands(&self, device: Device, name: &str) -> Vec<Command> {
        let bound = |bound: &BTreeMap<Command, Vec<String>>| {
            let has_it = |command: &Command| bound[command].iter().any(|other| other == name);
            bound.keys().copied().filter(has_it).collect()
        };
        let mut commands: Vec<Command> = match device {
            Device::Keyboard => bound(&self.bindings.keyboard),
            Device::Gamepad => bound(&self.bindings.gamepad),
            Device::Screen => Vec::from_iter(Command::deserialize(
                StrDeserializer::<value::Error>::new(name),
            )),
        };
        commands.retain(|&command| self.offers(command));
        commands
    }

    /// A key or button has changed. Returns the commands that it sets off.
    pub fn change(&mut self, device: Device, name: &str, down: bool) -> Vec<Command> {
        let key = (device, name.to_owned());
        let mut commands = Vec::new();
        if !down {
            self.down.remove(&key);
        } else if self.down.insert(key) {
            commands = self.commands(device, name);
        }
        self.note_changes();
        commands
    }

    /// The left stick's axis (0 or 1) has moved.
    /// Travel past the dead zone is stretched to the whole range.
    #[cfg(any(feature = "panel", test))]
    pub fn move_stick(&mut self, axis: usize, value: f64) {
        let dead_zone = self.bindings.dead_zone;
        let travel = (value.abs() - dead_zone) / (1.0 - dead_zone);
        self.stick[axis] = travel.clamp(0.0, 1.0).copysign(value);
    }

    /// For a lost focus or an unplugged pad, whose releases will never come.
    #[cfg(any(feature = "panel", test))]
    pub fn release_all(&mut self) {
        self.down.clear();
        self.stick = [0.0; 2];
        self.note_changes();
    }

    pub fn holds(&self, command: Command) -> bool {
        let mut down = self.down.iter();
        down.any(|(device, name)| self.commands(*device, name).contains(&command))
    }

    fn note_changes(&mut self) {
        for (index, command) in PLAYED.into_iter().enumerate() {
            let Played {
                held,
                changes_waiting,
            } = self.played[index];
            let will_be_held = held != (changes_waiting % 2 == 1);
            if self.holds(command) != will_be_held {
                self.played[index].changes_waiting += 1;
            }
        }
    }

    /// Forgets taps made while no ticks ran, which would otherwise all play out afterwards.
    pub fn forget_taps(&mut self) {
        for played in &mut self.played {
            played.changes_waiting %= 2;
        }
    }

    /// The input for the next tick.
    pub fn sample(&mut self) -> Input {
        for played in &mut self.played {
            if played.changes_waiting > 0 {
                played.held = !played.held;
                played.changes_waiting -= 1;
            }
        }
        let [left, right, up, down, jump, action, special, attack, grab] =
            self.played.map(|played| played.held);
        let x = f64::from(right) - f64::from(left) + self.stick[0];
        let y = f64::from(up) - f64::from(down) + self.stick[1];
        Input::default()
            .stick(x, y)
            .jump(jump)
            .action(action)
            .special(special)
            .attack(attack)
            .grab(grab)
    }

    /// Notes what a key types without modifiers. A digit, and a letter of another alphabet, leave the
    /// key its US name, which such keyboards print on it too.
    #[cfg(any(feature = "panel", test))]
    pub fn set_legend(&mut self, name: &str, typed: char) {
        let is_latin = matches!(typed, '!'..='~' | '\u{a1}'..='\u{ff}');
        if is_latin && name.parse::<u8>().is_err() {
            let legend = typed.to_ascii_uppercase().to_string();
            self.legends.insert(name.to_owned(), legend);
        } else {
            self.legends.remove(name);
        }
    }

    /// The first key for a command, as the help shows it.
    pub fn key(&self, command: Command) -> &str {
        let names = self.bindings.keyboard.get(&command);
        let Some(name) = names.and_then(|names| names.first()) else {
            return "(none)";
        };
        if let Some(legend) = self.legends.get(name) {
            return legend;
        }
        match name.as_str() {
            "Comma" => ",",
            "Period" => ".",
            "Minus" => "-",
            "Equal" => "=",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "PageUp" => "PgUp",
            "PageDown" => "PgDn",
            "Escape" => "Esc",
            name => name,
        }
    }
}

/// From a key's code, as winit and browsers both have it. `KeyA` is `A`, `Digit1` is `1` and
/// `ArrowLeft` is `Left`.
#[cfg(feature = "panel")]
pub(super) fn key_name(code: &str) -> &str {
    let mut prefixes = ["Key", "Digit", "Arrow"].iter();
    prefixes
        .find_map(|prefix| code.strip_prefix(prefix))
        .unwrap_or(code)
}

/// Whether it is the Z of Ctrl+Z. That goes by the letter, wherever the layout puts it, and by the
/// place in a layout of another alphabet.
#[cfg(feature = "panel")]
pub(super) fn is_z(name: &str, typed: Option<char>) -> bool {
    match typed {
        Some(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case(&'z'),
        _ => name == "Z",
    }
}

#[cfg(all(test, feature = "panel"))]
mod tests {
    use super::is_z;

    #[test]
    fn undo_is_on_the_z_of_any_layout() {
        assert!(is_z("Z", Some('Z')), "Caps Lock");
        assert!(is_z("Z", Some('\u{44f}')), "Russian");
        assert!(is_z("Y", Some('z')), "German");
        assert!(!is_z("Z", Some('y')), "German");
        assert!(!is_z("X", Some('\u{447}')), "Russian");
    }
}
