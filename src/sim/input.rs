//! What the player holds during one tick.

use crate::world::Vector;
use serde::{Deserialize, Serialize};

/// A button of an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The only one that the core reads. The others are for scripts.
    Jump,
    /// `c.action_held`.
    Action,
    /// `c.special_held`.
    Special,
    /// `c.attack_held`.
    Attack,
    /// `c.grab_held`.
    Grab,
}

impl Button {
    pub(crate) const ALL: [Self; 5] = [
        Self::Jump,
        Self::Action,
        Self::Special,
        Self::Attack,
        Self::Grab,
    ];

    /// As tapes and scripts spell it.
    pub fn name(self) -> &'static str {
        ["jump", "action", "special", "attack", "grab"][self as usize]
    }

    #[inline]
    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Each byte of hundredths as a number from -1 to 1, which saves a tick two divisions.
static AXIS: [f64; 256] = {
    let mut table = [0.0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as i8 as f64 / 100.0).clamp(-1.0, 1.0);
        byte += 1;
    }
    table
};

/// The stick and buttons for one tick. The default holds nothing.
/// Presses and releases follow from the previous tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// In hundredths.
    pub(crate) stick: [i8; 2],
    pub(crate) buttons: u8,
}

impl Input {
    /// With the stick at `x` (right) and `y` (up), each from -1 to 1 and rounded to 0.01.
    #[must_use]
    #[inline]
    pub fn stick(self, x: f64, y: f64) -> Self {
        // `round` is a library call on some processors.
        Self {
            stick: [x, y].map(|axis| (axis.clamp(-1.0, 1.0) * 100.0 + 0.5f64.copysign(axis)) as i8),
            ..self
        }
    }

    /// With jump held or not.
    #[must_use]
    #[inline]
    pub fn jump(self, held: bool) -> Self {
        self.with(Button::Jump, held)
    }

    /// With action held or not. Only scripts read it.
    #[must_use]
    #[inline]
    pub fn action(self, held: bool) -> Self {
        self.with(Button::Action, held)
    }

    /// With special held or not. Only scripts read it.
    #[must_use]
    #[inline]
    pub fn special(self, held: bool) -> Self {
        self.with(Button::Special, held)
    }

    /// With attack held or not. Only scripts read it.
    #[must_use]
    #[inline]
    pub fn attack(self, held: bool) -> Self {
        self.with(Button::Attack, held)
    }

    /// With grab held or not. Only scripts read it.
    #[must_use]
    #[inline]
    pub fn grab(self, held: bool) -> Self {
        self.with(Button::Grab, held)
    }

    /// With any button held or not.
    #[must_use]
    #[inline]
    pub fn with(self, button: Button, held: bool) -> Self {
        Self {
            buttons: if held {
                self.buttons | button.bit()
            } else {
                self.buttons & !button.bit()
            },
            ..self
        }
    }

    /// Whether a button is held.
    #[inline]
    pub fn holds(self, button: Button) -> bool {
        self.buttons & button.bit() != 0
    }

    /// The stick's x and y.
    #[inline]
    pub fn axes(self) -> [f64; 2] {
        self.stick.map(|axis| AXIS[usize::from(axis as u8)])
    }
}

/// The input as this tick's steps see it, which scripts may change.
#[derive(Clone, Copy, Debug)]
pub(super) struct TickInput {
    pub stick: Vector,
    /// A bit for each button that is pressed, for each that is held, and for each that is released.
    pub flags: [u8; 3],
    /// The buttons before any script changed them, which is what the next tick compares with.
    pub true_buttons: u8,
}

/// Indexes of [`TickInput::flags`].
const PRESSED: usize = 0;
const HELD: usize = 1;

impl TickInput {
    #[inline]
    pub fn new(input: Input, previous: u8) -> Self {
        Self {
            stick: input.axes().into(),
            true_buttons: input.buttons,
            flags: [
                input.buttons & !previous,
                input.buttons,
                previous & !input.buttons,
            ],
        }
    }

    #[inline]
    pub fn jump_pressed(&self) -> bool {
        self.flags[PRESSED] & Button::Jump.bit() != 0
    }

    #[inline]
    pub fn jump_held(&self) -> bool {
        self.flags[HELD] & Button::Jump.bit() != 0
    }
}
