//! The panel's bands and mends.

use super::desk::{Desk, MINE, STEP, WINDOW};
use super::*;
use crate::draw::sweep::status_colour;
use crate::tools::sweep::{Band, Status};

fn band<'a>(desk: &'a Desk, key: &str) -> Option<&'a Band> {
    let play = &desk.session.mode;
    let values = &play.tuner().unwrap().tunables().values;
    let value = values.iter().find(|value| value.key == key).unwrap();
    play.band_of(&desk.session.live, value)
}

/// Waits for the bands of the first few values.
fn sweep(desk: &mut Desk, count: usize) {
    desk.session.mode.shown.verdict = true;
    desk.until(|play| {
        let values = &play.tuner().unwrap().tunables().values;
        values[..count]
            .iter()
            .all(|it| play.judge.bands.is_whole(it))
    });
}

#[test]
fn a_band_is_drawn_and_outlasts_only_changes_of_its_own_value() {
    let mut desk = Desk::new(MINE, STEP);
    desk.tap("Tab");
    sweep(&mut desk, 2);
    let ranges = &band(&desk, "jump.height").unwrap().ranges;
    let first = |is_so: fn(Status) -> bool| ranges.iter().find(|it| is_so(it.status())).unwrap();
    // Below `min_height` there is no character, and the step takes 40 px. A slider's step is 1.6 px.
    assert_eq!(first(|status| status != Status::Invalid).from, 16.0);
    assert!((40.0..=41.6).contains(&first(Status::arrives).from));

    desk.draw();
    let frame = desk.draw();
    for status in [Status::Found, Status::Exhausted] {
        let is_band = |pixel: &&[u8; 4]| pixel[..3] == status_colour(status);
        // A swatch of the legend is narrower.
        let mut rows = frame.pixels.chunks(WINDOW[0]);
        assert!(rows.any(|row| row[600..].iter().filter(is_band).count() > 20));
    }

    desk.session.key("Equal", true);
    assert!(band(&desk, "jump.height").is_some());
    assert!(band(&desk, "jump.duration").is_none());
    desk.session.key("Equal", false);
    desk.session.frames(1);
    desk.until(|play| play.row_notices.contains(&"reload"));
    assert!(band(&desk, "jump.height").is_some());
    desk.session
        .write(LEVEL, &STEP.replace("100, 40", "100, 30"));
    assert!(band(&desk, "jump.height").is_none());
}

#[test]
fn a_click_on_a_mend_saves_a_value_that_wins() {
    let mut desk = Desk::new(&MINE.replace("3 tiles", "2 tiles"), STEP);
    desk.tap("Tab");
    sweep(&mut desk, 1);
    assert_eq!(desk.verdict(), "No route found");
    let mends = desk.session.mode.mends(&desk.session.live).unwrap();
    assert_eq!(mends[0].0.key, "jump.height");
    let text = mends[0].1.clone();

    // The first mend is the highest button in the panel.
    desk.draw();
    let is_button = |pixel: &[u8; 4]| *pixel == crate::app::theme::RAIL.to_array();
    let place = desk.draw().pixels.iter().position(is_button).unwrap();
    let [x, y] = [place % WINDOW[0], place / WINDOW[0]];
    desk.drag_to([x as f64 + 10.0, y as f64 + 8.0]);
    desk.compositor.press(true);
    desk.draw();
    desk.compositor.press(false);
    desk.draw();
    assert_eq!(desk.file(), MINE.replace("3 tiles", &text));
    assert!((40.0..48.0).contains(&desk.height()));
    assert_eq!(desk.verdict(), "Beatable");
}

#[test]
fn without_threads_the_same_is_found_and_only_in_the_time_given() {
    use crate::app::play::Pace;
    use std::time::{Duration, Instant};
    let first_win = |desk: &Desk| {
        let ranges = &band(desk, "jump.height").unwrap().ranges;
        ranges.iter().find(|it| it.status().arrives()).unwrap().from
    };
    let [mut threaded, mut sliced] = [(); 2].map(|()| Desk::new(MINE, STEP));
    threaded.tap("Tab");
    sweep(&mut threaded, 1);

    sliced.session.mode.judge.pace = Pace::Until(Instant::now());
    sliced.session.mode.shown.verdict = true;
    sliced.tap("Tab");
    sliced.session.frames(100);
    assert_eq!(sliced.headline(), "Checking...");
    sliced.session.mode.judge.pace = Pace::Until(Instant::now() + Duration::from_secs(3600));
    sweep(&mut sliced, 1);
    assert_eq!(sliced.headline(), threaded.headline());
    assert_eq!(first_win(&sliced), first_win(&threaded));
}

#[test]
fn a_panel_that_is_painted_in_parts_looks_as_one_painted_whole() {
    let mut desk = Desk::new(MINE, STEP);
    desk.tap("Tab");
    for key in ["PageDown", "Equal", "PageDown", "PageDown", "Minus", "U"] {
        desk.draw();
        desk.tap(key);
    }
    // egui takes some frames to settle on the sizes of things.
    for _ in 0..4 {
        desk.draw();
    }
    let in_parts = desk.draw();
    let wider = [WINDOW[0] + 2, WINDOW[1]];
    desk.compositor.draw(&mut desk.session, wider).unwrap();
    let whole = desk.draw();
    let rows = in_parts
        .pixels
        .chunks(WINDOW[0])
        .zip(whole.pixels.chunks(WINDOW[0]));
    assert_eq!(
        rows.filter(|(one, other)| one[600..] != other[600..])
            .count(),
        0
    );
}
