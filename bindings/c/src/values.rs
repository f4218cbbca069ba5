//! The small types that several parts of the API share.

use crate::arguments::finite;
use crate::status::{Failure, Outcome};
use pronk::{Button, Input, Rect, ThingKind};
use std::ffi::c_char;

/// A place or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct PronkVector {
    pub x: f64,
    pub y: f64,
}

impl From<[f64; 2]> for PronkVector {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<PronkVector> for [f64; 2] {
    fn from(vector: PronkVector) -> Self {
        [vector.x, vector.y]
    }
}

/// An upright rectangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct PronkRect {
    pub left: f64,
    pub bottom: f64,
    pub right: f64,
    pub top: f64,
}

impl From<Rect> for PronkRect {
    fn from(rect: Rect) -> Self {
        Self {
            left: rect.left,
            bottom: rect.bottom,
            right: rect.right,
            top: rect.top,
        }
    }
}

impl PronkRect {
    pub(crate) fn checked(self, name: &str) -> Outcome<Rect> {
        let rect = Rect {
            left: finite(name, self.left)?,
            bottom: finite(name, self.bottom)?,
            right: finite(name, self.right)?,
            top: finite(name, self.top)?,
        };
        if rect.right < rect.left || rect.top < rect.bottom {
            let fault = "is inside out. Its edges are left, bottom, right and top, and y is up";
            return Err(Failure::argument(name, fault));
        }
        Ok(rect)
    }
}

/// A character's sprite sheet, or one of a map's images.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkImage {
    /// Red, green, blue and alpha, row by row from the top. Alpha is not premultiplied.
    pub pixels: *const u8,
    pub width: u32,
    pub height: u32,
}

impl PronkImage {
    pub(crate) fn new(pixels: &[[u8; 4]], [width, height]: [usize; 2]) -> Self {
        Self {
            pixels: pixels.as_ptr().cast(),
            width: width as u32,
            height: height as u32,
        }
    }
}

/// Its alpha is not premultiplied.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct PronkColor {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

impl From<[u8; 4]> for PronkColor {
    fn from([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self {
            red,
            green,
            blue,
            alpha,
        }
    }
}

/// A row of points, on loan.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkLine {
    pub points: *const PronkVector,
    pub count: usize,
}

/// Bits, to combine with `|`. Only jump is read by the core. The others are for scripts.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub enum PronkButton {
    Jump = 1,
    Action = 2,
    Special = 4,
    Attack = 8,
    Grab = 16,
}

const BUTTONS: [(u32, Button); 5] = [
    (PronkButton::Jump as u32, Button::Jump),
    (PronkButton::Action as u32, Button::Action),
    (PronkButton::Special as u32, Button::Special),
    (PronkButton::Attack as u32, Button::Attack),
    (PronkButton::Grab as u32, Button::Grab),
];

/// What is held in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PronkInput {
    /// From -1 to 1.
    pub stick: PronkVector,
    /// PronkButton bits.
    pub buttons: u32,
}

impl PronkInput {
    #[inline]
    pub(crate) fn check(&self) -> Outcome {
        finite("x", self.stick.x)?;
        finite("y", self.stick.y)?;
        if self.buttons >> BUTTONS.len() != 0 {
            return Err(Failure::argument("buttons", "has a bit that is no button"));
        }
        Ok(())
    }
}

impl From<PronkInput> for Input {
    #[inline]
    fn from(held: PronkInput) -> Self {
        let mut input = Self::default().stick(held.stick.x, held.stick.y);
        for (bit, button) in BUTTONS {
            input = input.with(button, held.buttons & bit != 0);
        }
        input
    }
}

impl From<Input> for PronkInput {
    fn from(input: Input) -> Self {
        let mut buttons = 0;
        for (bit, button) in BUTTONS {
            if input.holds(button) {
                buttons |= bit;
            }
        }
        Self {
            stick: input.axes().into(),
            buttons,
        }
    }
}

/// What a thing does to a character.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronkThingKind {
    /// A shape that stops it from every side.
    Solid = 0,
    /// A shape that stops it only from above.
    OneWay = 1,
    /// A zone that only scripts and games notice.
    Trigger = 2,
    /// A zone that gives the `goal` event.
    Goal = 3,
    /// A zone that kills.
    Hazard = 4,
}

impl From<ThingKind> for PronkThingKind {
    fn from(kind: ThingKind) -> Self {
        match kind {
            ThingKind::Solid => Self::Solid,
            ThingKind::OneWay => Self::OneWay,
            ThingKind::Goal => Self::Goal,
            ThingKind::Hazard => Self::Hazard,
            _ => Self::Trigger,
        }
    }
}

/// It comes in as a number, because Rust can't be handed an enum that is out of range.
pub(crate) fn thing_kind(number: u32) -> Outcome<ThingKind> {
    use ThingKind::{Goal, Hazard, OneWay, Solid, Trigger};
    [Solid, OneWay, Trigger, Goal, Hazard]
        .into_iter()
        .find(|&kind| PronkThingKind::from(kind) as u32 == number)
        .ok_or_else(|| Failure::argument("kind", "is not a kind of thing"))
}

/// Which field of a PronkValue holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronkValueKind {
    /// Something that this API can't show.
    Other = 0,
    /// `number`, as 0 or 1.
    Boolean = 1,
    /// `number`.
    Number = 2,
    /// `text`.
    Text = 3,
}

/// A thing's prop, or a value of a script's state.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkValue {
    /// The script that keeps it. Null for a prop.
    pub script: *const c_char,
    pub name: *const c_char,
    pub text: *const c_char,
    pub number: f64,
    pub kind: PronkValueKind,
    /// A prop that is a list comes once for each of its entries, in order, with this set.
    pub in_list: bool,
}
