//! A mistake in a call gets an error that names it, and changes nothing.

use pronk_c::*;
use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

/// What a call that must work writes to its last argument.
fn answer<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> PronkStatus) -> T {
    let mut room = MaybeUninit::uninit();
    assert_eq!(call(Some(&mut room)), PronkStatus::Ok, "{}", message());
    unsafe { room.assume_init() }
}

fn message() -> String {
    let message = unsafe { CStr::from_ptr(pronk_error_message()) };
    message.to_str().unwrap().to_owned()
}

fn open_game() -> *mut PronkGame {
    let project = answer(|out| unsafe { pronk_project_open(null(), out) });
    let game = answer(|out| unsafe { pronk_game_open(project, c"gym".as_ptr(), 60, out) });
    assert_eq!(pronk_project_close(project), PronkStatus::Ok);
    game
}

fn save(game: *mut PronkGame) -> Vec<u8> {
    let mut length = MaybeUninit::uninit();
    let bytes = answer(|out| pronk_game_save(game, out, Some(&mut length)));
    unsafe { std::slice::from_raw_parts(bytes, length.assume_init()) }.to_vec()
}

#[test]
fn bad_arguments_change_nothing() {
    let game = open_game();
    let frog = c"frog".as_ptr();
    let hero = answer(|out| unsafe { pronk_game_add(game, frog, None, None, out) });
    let saved = save(game);
    let refused = |status, words: &str| {
        assert_eq!(status, PronkStatus::Argument, "{words}");
        assert!(message().contains(words), "{}", message());
        assert_eq!(save(game), saved, "{words}");
    };

    refused(pronk_game_tick(null_mut()), "`game` is null");
    refused(pronk_actor_hold(game, hero, f64::NAN, 0.0, 1), "`x`");
    refused(pronk_actor_hold(game, hero, 1.0, 0.0, 32), "`buttons`");
    refused(pronk_actor_push(game, hero, 0.0, f64::INFINITY), "push");
    refused(pronk_actor_place(game, hero, 80.0, 80.0, None), "`placed`");
    refused(pronk_actor_kill(game, hero + 1), "");
    refused(pronk_game_restore(game, game.cast()), "`snapshot`");
    refused(pronk_level_close(game.cast()), "`level`");
    let count = &mut MaybeUninit::uninit();
    let search = &mut MaybeUninit::uninit();
    let mut states = [PronkState::default(); 2];
    let running = PronkInput {
        stick: [1.0, 0.0].into(),
        buttons: 0,
    };
    unsafe {
        for (question, words) in [
            (c"goal", "not a JSON object"),
            (cr#"{"gaol": "exit"}"#, "`gaol` is not a key"),
            (cr#"{"budget": -1}"#, "`budget` must be a whole number"),
            (cr#"{"without": "dash"}"#, "`without` must be a list"),
        ] {
            refused(
                pronk_actor_start_survey(game, hero, question.as_ptr(), Some(search)),
                words,
            );
        }
        // The first actor and its input are fine, and must not be held.
        let odd = PronkInput {
            buttons: 32,
            ..running
        };
        for (second, input, words) in [(hero + 1, running, "no actor"), (hero, odd, "`buttons`")] {
            let actors = [hero, second];
            let inputs = [running, input];
            refused(
                pronk_game_hold_and_tick(
                    game,
                    actors.as_ptr(),
                    inputs.as_ptr(),
                    2,
                    states.as_mut_ptr(),
                    2,
                ),
                words,
            );
        }
        refused(pronk_game_add(game, frog, None, None, None), "`actor`");
        refused(pronk_actor_send(game, hero, null(), 0.0), "`name` is null");
        refused(pronk_actor_send(game, hero, c"\xff".as_ptr(), 0.0), "UTF-8");
        refused(pronk_game_load(game, null(), 8), "`bytes` is null");
        refused(pronk_game_load(game, saved.as_ptr(), usize::MAX), "length");
        refused(pronk_game_actors(game, null_mut(), 4, Some(count)), "null");
    }

    for place in 0..saved.len() {
        let mut damaged = saved.clone();
        damaged[place] ^= 1;
        for bytes in [&damaged[..], &saved[..place]] {
            let status = unsafe { pronk_game_load(game, bytes.as_ptr(), bytes.len()) };
            assert_eq!(status, PronkStatus::Save, "at byte {place}");
        }
    }
    assert_eq!(save(game), saved);
}

#[test]
fn a_closed_handle_never_names_another_game() {
    let closed = open_game();
    assert_eq!(pronk_game_close(closed), PronkStatus::Ok);
    let open = open_game();
    assert_eq!(pronk_game_tick(closed), PronkStatus::Argument);
    assert_eq!(pronk_game_close(closed), PronkStatus::Argument);
    assert_eq!(answer(|out| pronk_game_info(open, out)).tick_count, 0);
}

#[test]
fn a_list_stops_at_its_capacity_and_counts_it_all() {
    let game = open_game();
    let add = || answer(|out| unsafe { pronk_game_add(game, c"frog".as_ptr(), None, None, out) });
    let ids = [add(), add(), add()];
    let mut room = [u64::MAX; 3];
    let count = answer(|out| unsafe { pronk_game_actors(game, room.as_mut_ptr(), 2, out) });
    assert_eq!((count, room), (3, [ids[0], ids[1], u64::MAX]));
    let count = answer(|out| unsafe { pronk_game_actors(game, null_mut(), 0, out) });
    assert_eq!(count, 3);
}

#[test]
fn threads_can_share_a_game() {
    let game = open_game();
    let number = game.addr();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..500 {
                    pronk_game_tick(std::ptr::without_provenance_mut(number));
                }
            });
        }
    });
    assert_eq!(answer(|out| pronk_game_info(game, out)).tick_count, 2000);
}
