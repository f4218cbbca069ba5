//! Saves and snapshots.

use crate::arguments::{array, required};
use crate::handles::{self, Handle};
use crate::hosted::{PronkGame, lending, on_game, with_game};
use crate::status::{PronkStatus, guarded};
use pronk::Snapshot;
use std::mem::MaybeUninit;
use std::sync::Arc;

/// A copy of all that changes in one game, cheap enough to keep for every tick.
pub struct PronkSnapshot;

impl Handle for PronkSnapshot {
    type Value = Arc<Snapshot>;
    const NAME: &'static str = "snapshot";
}

/// All of the game's state, as bytes for a file or a peer.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_save(
    game: *mut PronkGame,
    bytes: Option<&mut MaybeUninit<*const u8>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let bytes = required("bytes", bytes)?;
        let length = required("length", length)?;
        let saved = game.save();
        bytes.write(loans.save.renew().bytes(&saved));
        length.write(saved.len());
        Ok(())
    })
}

/// Goes on from a save of the same release, level and tick rate, with its actors under their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_load(
    game: *mut PronkGame,
    bytes: *const u8,
    length: usize,
) -> PronkStatus {
    on_game(game, |game| {
        let bytes = unsafe { array("bytes", bytes, length) }?;
        Ok(game.load(bytes)?)
    })
}

/// Takes a snapshot, for rollback. At most 65,535 handles of all types can be open at once.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_snapshot(
    game: *mut PronkGame,
    snapshot: Option<&mut MaybeUninit<*mut PronkSnapshot>>,
) -> PronkStatus {
    guarded(|| {
        let snapshot = required("snapshot", snapshot)?;
        let taken = with_game(game, |game| Ok(game.snapshot()))?;
        snapshot.write(handles::open(Arc::new(taken))?);
        Ok(())
    })
}

/// Goes back, or on, to a snapshot of this game. One from before a reload is carried over.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_restore(
    game: *mut PronkGame,
    snapshot: *mut PronkSnapshot,
) -> PronkStatus {
    guarded(|| {
        let snapshot = handles::with(snapshot, |snapshot| Ok(Arc::clone(snapshot)))?;
        with_game(game, |game| Ok(game.restore(&snapshot)?))
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_snapshot_close(snapshot: *mut PronkSnapshot) -> PronkStatus {
    guarded(|| handles::close(snapshot))
}
