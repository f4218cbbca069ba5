//! Reading the things that are characters.

use crate::actor::PronkEvent;
use crate::arguments::{List, required};
use crate::hosted::{PronkGame, lending};
use crate::picture::{PronkDrawing, PronkPose};
use crate::status::{Failure, PronkStatus};
use crate::values::{PronkImage, PronkVector};
use pronk::{Game, MovingThing};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A thing with a `character` that is on. Its name, kind and box are its PronkThing's.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkMovingThing {
    /// The bottom centre of its box.
    pub position: PronkVector,
    /// In px/s. On the ground it is relative to the ground.
    pub velocity: PronkVector,
    /// The name of its character's file, without the folder and the extension.
    pub character: *const c_char,
    /// That of its PronkThing.
    pub id: u32,
    /// -1 for left and 1 for right.
    pub facing: i32,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether it has just started, died or been launched, and so must not be drawn sliding to
    /// where it is.
    pub appeared: bool,
    /// Whether its character names a sheet. If not, draw it as any other thing.
    pub has_sprite: bool,
}

fn moving(game: &Game, thing: u32) -> Result<MovingThing<'_>, Failure> {
    game.moving_thing(thing)
        .ok_or_else(|| Failure::argument("thing", "is off, or has no `character`"))
}

/// The things with a `character` that are on, in the order of the level's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_moving_things(
    game: *mut PronkGame,
    things: *mut PronkMovingThing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(things, capacity, count) }?;
        let loan = loans.moving_things.renew();
        list.fill(game.moving_things(), |thing| PronkMovingThing {
            position: thing.position().into(),
            velocity: thing.velocity().into(),
            character: loan.text(thing.character_name()),
            id: thing.id(),
            facing: thing.facing() as i32,
            grounded: thing.grounded(),
            appeared: thing.appeared(),
            has_sprite: thing.has_sprite(),
        });
        Ok(())
    })
}

/// As `pronk_actor_pose`, for the moving thing with this id.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_thing_pose(
    game: *mut PronkGame,
    thing: u32,
    pose: Option<&mut MaybeUninit<PronkPose>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let pose = required("pose", pose)?;
        let thing = moving(game, thing)?;
        let loan = loans.thing_pose.renew();
        pose.write(PronkPose::lent(loan, thing.pose(), thing.clip()));
        Ok(())
    })
}

/// As `pronk_actor_sprite`, for the moving thing with this id.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_thing_sprite(
    game: *mut PronkGame,
    thing: u32,
    sprite: Option<&mut MaybeUninit<PronkImage>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let sprite = required("sprite", sprite)?;
        let sheet = moving(game, thing)?.sprite();
        sprite.write(
            loans
                .thing_sprite
                .renew()
                .image(sheet.pixels(), sheet.size()),
        );
        Ok(())
    })
}

/// As `pronk_actor_drawings`, for the moving thing with this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_thing_drawings(
    game: *mut PronkGame,
    thing: u32,
    drawings: *mut PronkDrawing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(drawings, capacity, count) }?;
        moving(game, thing)?;
        let drawn = game.thing_drawings(thing)?;
        let loan = loans.thing_drawings.renew();
        let known = drawn
            .iter()
            .filter_map(|drawing| PronkDrawing::lent(loan, drawing));
        list.fill(known, |drawing| drawing);
        Ok(())
    })
}

/// As `pronk_actor_events`, for the moving thing with this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_thing_events(
    game: *mut PronkGame,
    thing: u32,
    events: *mut PronkEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(events, capacity, count) }?;
        let thing = moving(game, thing)?;
        let loan = loans.thing_events.renew();
        list.fill(thing.events().iter(), |event| PronkEvent {
            name: loan.text(event.name),
            value: event.value.unwrap_or_default(),
            has_value: event.value.is_some(),
        });
        Ok(())
    })
}
