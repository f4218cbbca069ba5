//! Reading an actor: how it is, and what has just happened to it.

use crate::arguments::{List, required};
use crate::hosted::{PronkGame, lending, on_game};
use crate::status::PronkStatus;
use crate::values::{PronkInput, PronkValue, PronkVector};
use pronk::{Actor, Destination};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// How an actor is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PronkState {
    /// The bottom centre of its box.
    pub position: PronkVector,
    /// In px/s. On the ground it is relative to the ground.
    pub velocity: PronkVector,
    /// Of its box, which a tuck or a crouch makes lower.
    pub size: PronkVector,
    /// Straight out of the ground underfoot, or 0, 0 in the air.
    pub ground_normal: PronkVector,
    /// -1 for left and 1 for right.
    pub facing: i32,
    /// 1, or -1 while a script has turned gravity over.
    pub up: i32,
    /// The side of the wall that it has run into and still touches: -1, 1 or 0.
    pub wall: i32,
    /// Whether it stands on something or rides it.
    pub grounded: bool,
    /// Whether it has just spawned, died or been placed, and so must not be drawn sliding to where
    /// it is.
    pub appeared: bool,
}

impl From<Actor<'_>> for PronkState {
    // Otherwise it is built on the stack and then copied, which costs as much again.
    #[inline(always)]
    fn from(actor: Actor) -> Self {
        let now = actor.state();
        Self {
            position: now.position().into(),
            velocity: now.velocity().into(),
            size: [now.width(actor.character()), now.height()].into(),
            ground_normal: now.ground_normal().unwrap_or_default().into(),
            facing: now.facing() as i32,
            up: now.up() as i32,
            wall: now.wall() as i32,
            grounded: now.grounded(),
            appeared: actor.appeared(),
        }
    }
}

/// Who an actor is, and more about its last tick.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkReport {
    /// The input, whether the game held it or the AI chose it.
    pub input: PronkInput,
    /// With `died`: where its feet were. It is already back at its spawn.
    pub died_at: PronkVector,
    /// With `has_destination` and no `destination_zone`: the point that it was sent to, and then
    /// the place to stand that this turns out to mean. On the way to any goal it is 0, 0.
    pub destination: PronkVector,
    /// The zone that it was sent to, or null.
    pub destination_zone: *const c_char,
    /// Of its file, without the folder and the extension.
    pub name: *const c_char,
    /// With a `goal` event, the zone's name. Otherwise null.
    pub goal: *const c_char,
    /// Why a press of jump came to nothing, or null.
    pub ignored_press: *const c_char,
    /// With `has_ground`: the id of the thing that it stands on.
    pub ground: u32,
    /// Whether it stands on something.
    pub has_ground: bool,
    /// Whether there was a `die` event.
    pub died: bool,
    /// Whether a behaviour tree plays it.
    pub is_bot: bool,
    /// Whether it has been sent somewhere, and has neither arrived nor given up.
    pub has_destination: bool,
}

/// Something that happened in a tick.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkEvent {
    /// `jump`, `apex`, `land`, `fall`, `wall`, `ceiling`, `goal`, `crush`, `die`, or what a script
    /// emitted.
    pub name: *const c_char,
    /// The speed of impact for `land`, `wall` and `ceiling`, or the number that a script emitted.
    pub value: f64,
    /// Whether there is a `value`.
    pub has_value: bool,
}

/// Reads how it is now.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_state(
    game: *mut PronkGame,
    actor: u64,
    state: Option<&mut MaybeUninit<PronkState>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("state", state)?.write(PronkState::from(game.actor(actor.into())?));
        Ok(())
    })
}

/// A digest of its whole state. `pronk sim` prints it as 16 hexadecimal digits.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_hash(
    game: *mut PronkGame,
    actor: u64,
    hash: Option<&mut MaybeUninit<u64>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("hash", hash)?.write(game.actor(actor.into())?.state().hash());
        Ok(())
    })
}

/// Reads who it is, and more about its last tick.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_report(
    game: *mut PronkGame,
    actor: u64,
    report: Option<&mut MaybeUninit<PronkReport>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let report = required("report", report)?;
        let actor = game.actor(actor.into())?;
        let loan = loans.report.renew();
        let ignored_press = actor.ignored_press().map(|press| press.to_string());
        let (destination, destination_zone) = match actor.destination() {
            Some(Destination::Zone(name)) => (None, Some(name.as_str())),
            Some(&Destination::Point(point)) => {
                (game.destination_spot(actor.id()).or(Some(point)), None)
            }
            _ => (None, None),
        };
        report.write(PronkReport {
            destination: destination.unwrap_or_default().into(),
            destination_zone: loan.optional_text(destination_zone),
            has_destination: actor.destination().is_some(),
            input: actor.input().into(),
            died_at: actor.died_at().unwrap_or_default().into(),
            name: loan.text(actor.name()),
            goal: loan.optional_text(actor.goal()),
            ignored_press: loan.optional_text(ignored_press.as_deref()),
            ground: actor.ground().unwrap_or_default(),
            has_ground: actor.ground().is_some(),
            died: actor.died_at().is_some(),
            is_bot: actor.is_bot(),
        });
        Ok(())
    })
}

/// What happened in the last tick, in order, after what placing, pushing or killing it caused just
/// before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_events(
    game: *mut PronkGame,
    actor: u64,
    events: *mut PronkEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(events, capacity, count) }?;
        let actor = game.actor(actor.into())?;
        let loan = loans.events.renew();
        list.fill(actor.events().iter(), |event| PronkEvent {
            name: loan.text(event.name),
            value: event.value.unwrap_or_default(),
            has_value: event.value.is_some(),
        });
        Ok(())
    })
}

/// The zones that it entered along with those events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_zones_entered(
    game: *mut PronkGame,
    actor: u64,
    names: *mut *const c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(names, capacity, count) }?;
        let actor = game.actor(actor.into())?;
        let loan = loans.zones_entered.renew();
        list.fill(actor.zones_entered(), |name| loan.text(name));
        Ok(())
    })
}

/// The zones that it left along with those events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_zones_left(
    game: *mut PronkGame,
    actor: u64,
    names: *mut *const c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(names, capacity, count) }?;
        let actor = game.actor(actor.into())?;
        let loan = loans.zones_left.renew();
        list.fill(actor.zones_left(), |name| loan.text(name));
        Ok(())
    })
}

/// Every value of every script's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_script_values(
    game: *mut PronkGame,
    actor: u64,
    values: *mut PronkValue,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(values, capacity, count) }?;
        let actor = game.actor(actor.into())?;
        let loan = loans.script_values.renew();
        let values = actor.state().script_values(actor.character());
        list.fill(values, |(script, name, value)| PronkValue {
            script: loan.text(script),
            ..loan.value(name, Some(value))
        });
        Ok(())
    })
}
