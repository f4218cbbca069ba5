//! Letting the AI play.

use crate::arguments::{List, optional_text, required};
use crate::hosted::{PronkGame, lending, on_game};
use crate::status::PronkStatus;
use crate::values::{PronkLine, PronkVector};
use pronk::{Activity, Destination};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// What the AI is doing with an actor, or how its last trip ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum PronkActivity {
    Idle = 0,
    GoingTo = 1,
    Chasing = 2,
    Fleeing = 3,
    Patrolling = 4,
    Waiting = 5,
    Arrived = 6,
    GaveUp = 7,
}

/// Lets the AI play it until it gets to the zone of this name, or gives up.
/// With a null `zone`, to any goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_send_to_zone(
    game: *mut PronkGame,
    actor: u64,
    zone: *const c_char,
) -> PronkStatus {
    on_game(game, |game| {
        let destination = match unsafe { optional_text("zone", zone) }? {
            Some(name) => Destination::Zone(name.to_owned()),
            None => Destination::Goal,
        };
        Ok(game.send_to(actor.into(), destination)?)
    })
}

/// Likewise, to the place to stand that is nearest this point.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_send_to_point(
    game: *mut PronkGame,
    actor: u64,
    x: f64,
    y: f64,
) -> PronkStatus {
    on_game(game, |game| {
        Ok(game.send_to(actor.into(), Destination::Point([x, y]))?)
    })
}

/// A character goes back to what is held, and a bot to its tree.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_clear_destination(game: *mut PronkGame, actor: u64) -> PronkStatus {
    on_game(game, |game| Ok(game.clear_destination(actor.into())?))
}

/// Reads what the AI is doing with it.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_activity(
    game: *mut PronkGame,
    actor: u64,
    activity: Option<&mut MaybeUninit<PronkActivity>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("activity", activity)?.write(match game.actor(actor.into())?.activity() {
            Activity::GoingTo => PronkActivity::GoingTo,
            Activity::Chasing => PronkActivity::Chasing,
            Activity::Fleeing => PronkActivity::Fleeing,
            Activity::Patrolling => PronkActivity::Patrolling,
            Activity::Waiting => PronkActivity::Waiting,
            Activity::Arrived => PronkActivity::Arrived,
            Activity::GaveUp => PronkActivity::GaveUp,
            _ => PronkActivity::Idle,
        });
        Ok(())
    })
}

/// The positions that the AI plans to take it through, one for each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_path(
    game: *mut PronkGame,
    actor: u64,
    points: *mut PronkVector,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    on_game(game, |game| {
        let list = unsafe { List::new(points, capacity, count) }?;
        list.fill(game.actor(actor.into())?.path(), PronkVector::from);
        Ok(())
    })
}

/// For a debug view: builds a tick's worth more of its surface graph, and says whether that is
/// complete.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_actor_build_surface_graph(
    game: *mut PronkGame,
    actor: u64,
    complete: Option<&mut MaybeUninit<bool>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("complete", complete)?.write(game.build_surface_graph(actor.into())?);
        Ok(())
    })
}

/// For a debug view: the stretches where it can stand, and then its flights between them, as far as
/// they are built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_surface_graph(
    game: *mut PronkGame,
    actor: u64,
    lines: *mut PronkLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(lines, capacity, count) }?;
        let graph = game.surface_graph(actor.into())?;
        let loan = loans.surface_graph.renew();
        let paths = graph.links.iter().map(|link| &link.path);
        let flights = paths.filter(|path| !path.is_empty());
        list.fill(graph.sections.iter().chain(flights), |points| {
            loan.line(points.iter().copied())
        });
        Ok(())
    })
}
