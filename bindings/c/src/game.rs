//! Opening and reloading a game.

use crate::arguments::{List, required, text};
use crate::handles;
use crate::hosted::{PronkGame, host, lending, on_game, with_game};
use crate::level::{PronkLevel, level_of};
use crate::project::{PronkProject, project_of};
use crate::status::{PronkStatus, guarded};
use crate::values::{PronkColor, PronkRect, PronkVector};
use pronk::{Art, Game};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A game's clock and level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkInfo {
    /// How many ticks have run.
    pub tick_count: u64,
    /// The size of a tile in px.
    pub tile: f64,
    /// Round the spawn and everywhere that a thing gets to.
    pub bounds: PronkRect,
    /// Where characters start, or 0, 0 if the level doesn't say.
    pub spawn: PronkVector,
    /// Of its file, without the folder and the extension.
    pub level_name: *const c_char,
    /// The character that the level says it is made for, or null.
    pub intended_character: *const c_char,
    /// The ticks in a second.
    pub tick_rate: u32,
    /// What a map from Tiled or LDtk puts behind everything.
    pub background: PronkColor,
    /// Whether there is a `background`.
    pub has_background: bool,
}

/// The library's release, such as "0.1.0". Saves and hashes are comparable only within one.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A game at tick 0 with nobody in it.
/// `level` is a name or a path, and `tick_rate` is from 10 to 1000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_open(
    project: *mut PronkProject,
    level: *const c_char,
    tick_rate: u32,
    game: Option<&mut MaybeUninit<*mut PronkGame>>,
) -> PronkStatus {
    guarded(|| {
        let game = required("game", game)?;
        let level = unsafe { text("level", level) }?;
        game.write(host(Game::open(project_of(project)?, level, tick_rate)?)?);
        Ok(())
    })
}

/// As pronk_game_open, in a level of the host's own shapes.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_open_with_level(
    project: *mut PronkProject,
    level: *mut PronkLevel,
    tick_rate: u32,
    game: Option<&mut MaybeUninit<*mut PronkGame>>,
) -> PronkStatus {
    guarded(|| {
        let game = required("game", game)?;
        let opened = Game::with_level(project_of(project)?, level_of(level)?, tick_rate)?;
        game.write(host(opened)?);
        Ok(())
    })
}

/// Frees it, with all that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_close(game: *mut PronkGame) -> PronkStatus {
    guarded(|| handles::close(game))
}

/// Goes back to tick 0, with every actor as if it had just been added.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_restart(game: *mut PronkGame) -> PronkStatus {
    on_game(game, |game| Ok(game.restart()?))
}

/// Reads the clock and the level.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_info(
    game: *mut PronkGame,
    info: Option<&mut MaybeUninit<PronkInfo>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let info = required("info", info)?;
        let loan = loans.info.renew();
        let level = game.level();
        let background = level.art().and_then(Art::background);
        let [red, green, blue] = background.unwrap_or_default();
        info.write(PronkInfo {
            tick_count: game.tick_count(),
            tile: level.tile(),
            bounds: level.bounds().into(),
            spawn: level.spawn().unwrap_or_default().into(),
            level_name: loan.text(game.level_name()),
            intended_character: loan.optional_text(game.intended_character()),
            tick_rate: game.tick_rate(),
            background: [red, green, blue, u8::MAX].into(),
            has_background: background.is_some(),
        });
        Ok(())
    })
}

/// Takes up any files that have been saved, and says whether there were some. Call it every frame:
/// a save counts once its files have been quiet for 30 ms, so the first call after one never takes
/// it up. It fails once for each save that leaves something broken, and the last good files go on
/// running.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_reload(
    game: *mut PronkGame,
    reloaded: Option<&mut MaybeUninit<bool>>,
) -> PronkStatus {
    on_game(game, |game| {
        required("reloaded", reloaded)?.write(game.reload()?);
        Ok(())
    })
}

/// Loads everything again from another project, as a reload does.
/// This is how to change a file given as a string.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_set_project(
    game: *mut PronkGame,
    project: *mut PronkProject,
) -> PronkStatus {
    guarded(|| {
        let project = project_of(project)?;
        with_game(game, |game| Ok(game.set_project(project)?))
    })
}

/// Swaps the level under the actors, who stay where they are if there is room.
/// To go on to another level's file, open another game.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_set_level(
    game: *mut PronkGame,
    level: *mut PronkLevel,
) -> PronkStatus {
    guarded(|| {
        let level = level_of(level)?;
        with_game(game, |game| Ok(game.set_level(level)?))
    })
}

/// Moves the level's spawn, for all actors without one of their own.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_set_spawn(game: *mut PronkGame, x: f64, y: f64) -> PronkStatus {
    on_game(game, |game| Ok(game.set_spawn([x, y])?))
}

/// With true, a script that fails is switched off until it is edited, and the call goes on without
/// it.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_game_tolerate_script_errors(
    game: *mut PronkGame,
    tolerate: bool,
) -> PronkStatus {
    on_game(game, |game| {
        game.tolerate_script_errors(tolerate);
        Ok(())
    })
}

/// The error of each script that is switched off, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_script_errors(
    game: *mut PronkGame,
    messages: *mut *const c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(messages, capacity, count) }?;
        let loan = loans.script_errors.renew();
        list.fill(game.script_errors(), |error| loan.text(&error.to_string()));
        Ok(())
    })
}

/// What looks wrong in the files, though it didn't stop them from loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_game_warnings(
    game: *mut PronkGame,
    messages: *mut *const c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PronkStatus {
    lending(game, |game, loans| {
        let list = unsafe { List::new(messages, capacity, count) }?;
        let loan = loans.warnings.renew();
        list.fill(game.warnings(), |warning| loan.text(&warning.to_string()));
        Ok(())
    })
}
