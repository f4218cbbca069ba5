//! The panel, the verdict and the designer's views, with a pointer and keys but no display.

use super::compositor::Compositor;
use super::controls::Device;
use super::session::Session;
use super::{CANVAS, Outputs, Play, Setup};
use crate::Project;
use crate::draw::Canvas;
use crate::world::Vector;
use std::time::Duration;

const WINDOW: [usize; 2] = [960, 540];
const HERO: &str = "# mine\njump:\n  height: 3 tiles  # tall\n  duration: 0.4 s\n  hold: {mode: cut, min_height: 1 tile}\n";
/// The goal is on a step of 40 px, which a jump of 48 px clears and one of 32 px doesn't.
const STEP: &str = "spawn: [0, 0]
shapes: [{rect: [-40, -16, 200, 16]}, {rect: [60, 0, 100, 40]}]
zones: [{name: goal, kind: goal, rect: [140, 40, 16, 16]}]";
const FLAT: &str = "spawn: [0, 0]\nshapes: [{rect: [-900, -16, 1800, 16]}]";

struct Desk {
    folder: tempfile::TempDir,
    session: Session<Play>,
    compositor: Compositor,
}

impl Desk {
    fn new(hero: &str, level: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("configs/characters")).unwrap();
        std::fs::write(folder.path().join("configs/characters/hero.yaml"), hero).unwrap();
        let setup = Setup {
            project: Project::open(folder.path()).with_file("configs/levels/stage.yaml", level),
            character: "hero".into(),
            level: "stage".into(),
            tick_rate: 60,
            spawn: None,
            velocity: [0.0; 2],
            bots: Vec::new(),
        };
        let session = Play::start(setup, Outputs::default(), false).unwrap();
        Self {
            folder,
            session,
            compositor: Compositor::new(),
        }
    }

    fn path(&self) -> std::path::PathBuf {
        self.folder.path().join("configs/characters/hero.yaml")
    }

    fn file(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    fn draw(&mut self) -> Canvas {
        self.compositor
            .draw(&mut self.session, WINDOW)
            .unwrap()
            .0
            .clone()
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.session.advance(1.0 / 60.0).unwrap();
        }
    }

    fn key(&mut self, name: &str, down: bool) {
        self.session.button(Device::Keyboard, name, down).unwrap();
    }

    fn tap(&mut self, name: &str) {
        self.key(name, true);
        self.key(name, false);
        self.frames(1);
    }

    fn height(&self) -> f64 {
        self.session.live.player().character().jump_height()
    }

    fn position(&self) -> [f64; 2] {
        self.session.live.player().state().position()
    }

    /// Opens the panel, and presses the middle of the chosen row, which is found by its highlight.
    fn grab_chosen_slider(&mut self) -> [f64; 2] {
        self.tap("Tab");
        self.draw();
        let frame = self.draw();
        let is_highlight = |&y: &usize| {
            let row = &frame.pixels[y * WINDOW[0]..][..WINDOW[0]];
            let count = row
                .iter()
                .filter(|pixel| **pixel == super::theme::RAISED.to_array())
                .count();
            // A separator is as wide as the panel, and a button is narrow.
            (300..365).contains(&count)
        };
        let top = (0..WINDOW[1]).find(is_highlight).unwrap();
        let middle = [WINDOW[0] as f64 - 160.0, top as f64 + 10.0];
        self.compositor.move_pointer(middle);
        self.draw();
        assert_eq!(
            self.compositor.press(true),
            None,
            "the click is the panel's"
        );
        self.draw();
        middle
    }

    fn drag_to(&mut self, position: [f64; 2]) {
        self.compositor.move_pointer(position);
        self.draw();
    }

    fn release(&mut self) {
        self.compositor.press(false);
        // The hand moves on before the next frame.
        self.compositor.move_pointer([0.0; 2]);
        self.draw();
    }

    fn until(&mut self, is_so: impl Fn(&Play) -> bool) {
        for _ in 0..60_000 {
            self.session.advance(0.0).unwrap();
            if is_so(&self.session.mode) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    fn headline(&self) -> &'static str {
        self.session.mode.judge.verdict(&self.session.live).headline
    }

    fn verdict(&mut self) -> &'static str {
        self.session.mode.shown.verdict = true;
        self.until(|play| !play.is_judging());
        self.headline()
    }

    fn compared_heights(&self) -> [f64; 2] {
        let comparison = self.session.mode.preview.comparison.as_ref().unwrap();
        [&comparison.before, &comparison.after].map(|trail| trail.jump.unwrap().height())
    }
}

#[test]
fn a_drag_acts_in_its_frame_and_is_saved_on_release() {
    let mut desk = Desk::new(HERO, FLAT);
    let [x, y] = desk.grab_chosen_slider();
    desk.drag_to([x + 30.0, y]);
    let dragged = desk.height();
    assert!(dragged > 60.0, "{dragged}");
    assert_eq!(desk.file(), HERO);

    // The game's keys go on working.
    desk.key("Right", true);
    desk.frames(30);
    desk.key("Right", false);
    assert_eq!(desk.position()[0].round(), 60.0);
    desk.draw();
    assert_eq!(desk.height(), dragged);

    desk.release();
    let saved = format!("{} tiles  # tall", dragged / 16.0);
    assert_eq!(desk.file(), HERO.replace("3 tiles  # tall", &saved));
    desk.tap("Backspace");
    assert_eq!(desk.file(), HERO);
    assert_eq!(desk.height(), 48.0);
}

#[test]
fn a_value_with_no_solution_is_refused_in_place() {
    let mut desk = Desk::new(HERO, FLAT);
    let [_, y] = desk.grab_chosen_slider();
    desk.drag_to([0.0, y]);
    assert_eq!(desk.height(), 16.0, "it stops at `min_height`");
    let (value, _) = desk.session.mode.workbench.refusal.as_ref().unwrap();
    assert_eq!(value.key, "jump.height");
    let is_red = |pixel: &&[u8; 4]| pixel[0] > 200 && pixel[1] < 135 && pixel[2] > 100;
    let frame = desk.draw();
    let under = &frame.pixels[(y as usize + 10) * WINDOW[0]..][..20 * WINDOW[0]];
    let in_panel = under.chunks(WINDOW[0]).flat_map(|row| &row[600..]);
    assert!(in_panel.filter(is_red).count() > 10);
}

#[test]
fn keys_choose_and_nudge_and_the_old_arc_outlasts_the_reload() {
    let mut desk = Desk::new(HERO, FLAT);
    desk.tap("Equal");
    assert_eq!(desk.file(), HERO, "the panel is closed");
    desk.tap("Tab");
    desk.tap("Equal");
    assert_eq!(desk.file(), HERO.replace("3 tiles", "3.1 tiles"));
    desk.until(|play| play.row_notices.contains(&"reload"));
    let [old, new] = desk.compared_heights();
    assert!(
        (old - 48.0).abs() < 0.01 && (new - 49.6).abs() < 0.01,
        "{old}, {new}"
    );

    desk.tap("PageDown");
    desk.tap("Minus");
    assert!(desk.file().contains("duration: 0.39 s"), "{}", desk.file());
    desk.tap("PageDown");
    desk.tap("PageDown");
    desk.tap("Minus");
    assert!(
        desk.file().contains("hold: {mode: none}"),
        "{}",
        desk.file()
    );
}

#[test]
fn a_failed_write_is_shown_and_the_game_goes_back_to_the_file() {
    let mut desk = Desk::new(HERO, FLAT);
    desk.tap("Tab");
    desk.key("Equal", true);
    let edited = HERO.replace("3 tiles", "2 tiles");
    std::fs::write(desk.path(), &edited).unwrap();
    desk.key("Equal", false);
    desk.frames(1);
    assert!(matches!(desk.session.mode.workbench.outcome, Some(Err(_))));
    assert_eq!(desk.file(), edited);
    assert_eq!(desk.height(), 32.0);
}

#[test]
fn the_verdict_turns_and_is_never_stale() {
    let mut desk = Desk::new(HERO, STEP);
    desk.tap("Tab");
    desk.tap("U");
    assert_eq!(desk.verdict(), "Beatable");

    // Held, the key repeats. Ten steps make 2 tiles.
    desk.key("Minus", true);
    assert_eq!(desk.headline(), "Checking...");
    while desk.height() > 32.0 {
        desk.frames(1);
    }
    desk.key("Minus", false);
    assert_eq!(desk.verdict(), "No route found");
    let judge = &desk.session.mode.judge;
    assert!(judge.gained.is_empty() && !judge.lost.is_empty());
    let mut lost = judge.lost.iter().flat_map(|stretch| &stretch.points);
    assert!(lost.all(|[_, y]| *y == 40.0), "only the step is lost");

    desk.key("Backspace", true);
    assert_eq!(desk.headline(), "Checking...");
    assert_eq!(desk.verdict(), "Beatable");

    desk.tap("B");
    desk.until(|play| !play.is_judging());
    desk.frames(300);
    assert!(desk.session.live.timeline.now().stopwatch.stopped.is_some());
}

#[test]
fn a_move_without_a_jump_has_a_before_and_an_after() {
    let hero = |speed: u32| format!("{HERO}scripts: [dash: {{speed: {speed}, time: 0.2 s}}]");
    let mut desk = Desk::new(&hero(200), FLAT);
    desk.frames(5);
    desk.tap("X");
    desk.frames(60);
    std::fs::write(desk.path(), hero(400)).unwrap();
    desk.until(|play| play.preview.comparison.is_some());
    let comparison = desk.session.mode.preview.comparison.as_ref().unwrap();
    // 200 px/s more, for 0.2 s.
    let gain = comparison.after.end().x - comparison.before.end().x;
    assert!((gain - 40.0).abs() < 4.0, "{gain}");
}

#[test]
fn a_modified_click_places_the_character_at_any_zoom() {
    let mut desk = Desk::new(HERO, FLAT);
    for (key, target) in [("BracketRight", [30.0, 40.0]), ("0", [800.0, 60.0])] {
        desk.tap(key);
        desk.draw();
        let view = desk.session.live.camera.view.unwrap();
        let pixel = view.to_screen(target).map(|side| f64::from(side) * 2.0);
        desk.compositor.move_pointer(pixel);
        let on_canvas = desk.compositor.press(true).unwrap();
        desk.session.click(on_canvas, true);
        let miss = Vector::from(desk.position()) - target.into();
        assert!(miss.length() <= 1.0 / view.zoom, "{key}: {miss:?}");
        assert_eq!(view.shows([-900.0, 0.0]), key == "0");
    }
}

#[test]
fn no_box_or_label_covers_another() {
    let mut desk = Desk::new(HERO, STEP);
    for key in ["T", "O", "H", "U", "N", "Tab", "Equal", "Tab"] {
        desk.tap(key);
    }
    desk.verdict();
    desk.session.live.broken = Some(crate::Error::new("a mistake"));
    let mut canvas = Canvas::new(CANVAS[0], CANVAS[1]);
    desk.session.draw(&mut canvas).unwrap();
    // Two bars, the error, the help, the overlay, the verdict, the legend, the body, and at least three labels.
    const BODY: usize = 7;
    let taken = canvas.spaces.taken();
    assert!(taken.len() >= 11, "{taken:?}");
    let mut covered = std::collections::BTreeSet::new();
    for (index, [[left, top], [right, bottom]]) in taken.iter().copied().enumerate() {
        let is_body = index >= BODY && right - left == 12 + 2 * 5;
        for pixel in (left..right).flat_map(|x| (top..bottom).map(move |y| [x, y])) {
            assert!(is_body || covered.insert(pixel), "{taken:?}");
        }
    }
}

#[test]
fn the_panel_draws_in_a_window_of_any_size_and_density() {
    let mut desk = Desk::new(&format!("{HERO}momentum: on\nscripts: [dash]"), FLAT);
    desk.tap("Tab");
    for (window, density) in [
        ([1, 1], 1.0),
        ([3, 2], 1.0),
        ([40, 700], 1.5),
        ([700, 30], 2.0),
        ([1001, 563], 1.25),
    ] {
        desk.compositor.density = density;
        let (frame, _) = desk.compositor.draw(&mut desk.session, window).unwrap();
        assert_eq!([frame.width, frame.height], window);
    }
}
