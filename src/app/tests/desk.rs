//! A project on disk and a window's contents, with a pointer and keys but no display.

use super::*;
use crate::app::compositor::Compositor;
use std::time::Duration;

pub const WINDOW: [usize; 2] = [960, 540];
pub const MINE: &str = "# mine\njump:\n  height: 3 tiles  # tall\n  duration: 0.4 s\n  hold: {mode: cut, min_height: 1 tile}\n";
/// The goal is on a step of 40 px, which a jump of 48 px clears and one of 32 px doesn't.
pub const STEP: &str = "spawn: [0, 0]
shapes: [{rect: [-40, -16, 200, 16]}, {rect: [60, 0, 100, 40]}]
zones: [{name: goal, kind: goal, rect: [140, 40, 16, 16]}]";

pub struct Desk {
    folder: tempfile::TempDir,
    pub session: Session<Play>,
    pub compositor: Compositor,
}

impl Desk {
    pub fn new(hero: &str, level: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("configs/characters")).unwrap();
        std::fs::write(folder.path().join(HERO), hero).unwrap();
        let project = Project::open(folder.path()).with_file(LEVEL, level);
        let session = start(project, "playground", &[]);
        Self {
            folder,
            session,
            compositor: Compositor::new(),
        }
    }

    pub fn path(&self) -> std::path::PathBuf {
        self.folder.path().join(HERO)
    }

    pub fn file(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    pub fn draw(&mut self) -> Canvas {
        self.compositor
            .draw(&mut self.session, WINDOW)
            .unwrap()
            .0
            .clone()
    }

    pub fn tap(&mut self, name: &str) {
        self.session.tap(name);
        self.session.frames(1);
    }

    pub fn height(&self) -> f64 {
        self.session.live.player().character().jump_height()
    }

    /// Opens the panel, and presses the middle of the chosen row, which is found by its highlight.
    pub fn grab_chosen_slider(&mut self) -> [f64; 2] {
        self.tap("Tab");
        self.draw();
        let frame = self.draw();
        let is_highlight = |&y: &usize| {
            let row = &frame.pixels[y * WINDOW[0]..][..WINDOW[0]];
            let count = row
                .iter()
                .filter(|pixel| **pixel == crate::app::theme::RAISED.to_array())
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

    pub fn drag_to(&mut self, position: [f64; 2]) {
        self.compositor.move_pointer(position);
        self.draw();
    }

    pub fn release(&mut self) {
        self.compositor.press(false);
        // The hand moves on before the next frame.
        self.compositor.move_pointer([0.0; 2]);
        self.draw();
    }

    pub fn until(&mut self, is_so: impl Fn(&Play) -> bool) {
        for _ in 0..60_000 {
            self.session.advance(0.0).unwrap();
            if is_so(&self.session.mode) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    pub fn headline(&self) -> &'static str {
        self.session.mode.judge.verdict(&self.session.live).headline
    }

    pub fn verdict(&mut self) -> &'static str {
        self.session.mode.shown.verdict = true;
        self.until(|play| !play.is_judging());
        self.headline()
    }

    pub fn compared_heights(&self) -> [f64; 2] {
        let comparison = self.session.mode.preview.comparison.as_ref().unwrap();
        [&comparison.before, &comparison.after].map(|trail| trail.jump.unwrap().height())
    }
}
