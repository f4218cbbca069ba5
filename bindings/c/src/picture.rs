//! What to draw for an actor.

use crate::arguments::{List, required};
use crate::hosted::{PronkGame, lending};
use crate::loan::Loan;
use crate::status::PronkStatus;
use crate::values::{PronkColor, PronkImage, PronkVector};
use pronk::{Drawing, Pose};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Which frame of a sprite to draw, and where. The frame's pixel at `column` and `row` goes to
/// `position + feet + right * (corner.x + column) + up * (corner.y - row)`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkPose {
    /// The frame's top left corner, from the middle of the sprite's feet.
    pub corner: PronkVector,
    /// The middle of the sprite's feet, from the character's position.
    pub feet: PronkVector,
    /// Where one pixel to the frame's right goes. It holds the facing, the lean and the squash.
    pub right: PronkVector,
    /// Where one pixel up the frame goes.
    pub up: PronkVector,
    /// The clip that is playing, such as `run`.
    pub clip: *const c_char,
    /// The frame's number in the sheet, from 0.
    pub frame: u32,
    /// With `top`, `width` and `height`: the frame's area in the sprite's image.
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl PronkPose {
    pub(crate) fn lent(loan: &mut Loan, pose: Pose, clip: &str) -> Self {
        let [left, top, width, height] = pose.area.map(|pixels| pixels as u32);
        Self {
            corner: pose.corner.into(),
            feet: pose.feet.into(),
            right: pose.right.into(),
            up: pose.up.into(),
            clip: loan.text(clip),
            frame: pose.frame as u32,
            left,
            top,
            width,
            height,
        }
    }
}

/// Which call of a script's `on_draw` a PronkDrawing is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronkDrawingKind {
    /// From `at` to `to`.
    Line = 0,
    /// An outline round `at`, whose radius is `amount`.
    Circle = 1,
    /// `text`, with its bottom centre `at`.
    Text = 2,
    /// A small gauge with its bottom centre `at`. `amount` is how full it is, from 0 to 1.
    Bar = 3,
    /// `color` laid over the sprite, as strongly as its alpha says. The last one counts.
    Tint = 4,
}

/// Something that a script draws, in the level's px.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkDrawing {
    pub at: PronkVector,
    pub to: PronkVector,
    pub amount: f64,
    pub text: *const c_char,
    pub kind: PronkDrawingKind,
    pub color: PronkColor,
    /// Without one, the host chooses.
    pub has_color: bool,
}

impl PronkDrawing {
    fn new(kind: PronkDrawingKind, at: [f64; 2], color: Option<[u8; 4]>) -> Self {
        Self {
            at: at.into(),
            to: at.into(),
            amount: 0.0,
            text: std::ptr::null(),
            kind,
            color: color.unwrap_or_default().into(),
            has_color: color.is_some(),
        }
    }

    /// `None` for a kind that this API lacks.
    pub(crate) fn lent(loan: &mut Loan, drawing: &Drawing) -> Option<Self> {
        Some(match *drawing {
            Drawing::Line { from, to, color } => Self {
                to: to.into(),
                ..Self::new(PronkDrawingKind::Line, from, color)
            },
            Drawing::Circle { at, radius, color } => Self {
                amount: radius,
                ..Self::new(PronkDrawingKind::Circle, at, color)
            },
            Drawing::Text {
                at,
                ref text,
                color,
            } => Self {
                text: loan.text(text),
                ..Self::new(PronkDrawingKind::Text, at, color)
            },
            Drawing::Bar { at, share, color } => Self {
                amount: share,
                ..Self::new(PronkDrawingKind::Bar, at, color)
            },
            Drawing::Tint { color } => Self::new(PronkDrawingKind::Tint, [0.0; 2], Some(color)),
            _ => return None,
        })
    }
}

/// Reads which frame to draw, and where.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_pose(
    game: *mut PronkGame,
    actor: u64,
    pose: Option<&mut MaybeUninit<PronkPose>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let actor = game.actor(actor.into())?;
        let pose = required("pose", pose)?;
        pose.write(PronkPose::lent(
            loans.pose.renew(),
            actor.pose(),
            actor.clip(),
        ));
        Ok(())
    })
}

/// Copies out its sprite sheet, to upload once, and again after a reload.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_sprite(
    game: *mut PronkGame,
    actor: u64,
    sprite: Option<&mut MaybeUninit<PronkImage>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let sprite = required("sprite", sprite)?;
        let sheet = game.actor(actor.into())?.sprite();
        sprite.write(loans.sprite.renew().image(sheet.pixels(), sheet.size()));
        Ok(())
    })
}

/// Runs its scripts' `on_draw` hooks, which change nothing, and lists what they draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_drawings(
    game: *mut PronkGame,
    actor: u64,
    drawings: *mut PronkDrawing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(drawings, capacity, count) }?;
        let drawn = game.drawings(actor.into())?;
        let loan = loans.drawings.renew();
        let known = drawn
            .iter()
            .filter_map(|drawing| PronkDrawing::lent(loan, drawing));
        list.fill(known, |drawing| drawing);
        Ok(())
    })
}
