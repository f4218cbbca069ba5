//! Noticing saves however they are made, and carrying a state across them.

use crate::support::{FLAT, Folder, Game, PLAIN, assert_near};
use pronk::{Input, Project, Watcher};
use std::fs;
use std::time::{Duration, Instant};

const HERO: &str = "configs/characters/hero.yaml";

fn tall(height: u32) -> String {
    format!("{PLAIN}body: {{height: {height}}}\n")
}

struct Watched {
    folder: Folder,
    project: Project,
    watcher: Watcher,
}

impl Watched {
    fn new(folder: Folder) -> Self {
        let project = Project::open(folder.path(""));
        let mut watched = Self {
            watcher: Watcher::new(&project),
            folder,
            project,
        };
        watched.height();
        assert!(!watched.changes_within(Duration::from_millis(100)));
        watched
    }

    fn height(&self) -> f64 {
        self.project
            .character("hero", &self.project.level("playground").unwrap(), 60)
            .unwrap()
            .size()[1]
    }

    fn changes_within(&mut self, patience: Duration) -> bool {
        let start = Instant::now();
        std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(2)))
            .take_while(|()| start.elapsed() < patience)
            .any(|()| self.watcher.changed())
    }

    #[track_caller]
    fn expect(&mut self, height: u32) {
        assert!(
            self.changes_within(Duration::from_secs(20)),
            "the save was missed"
        );
        assert_eq!(self.height(), f64::from(height));
    }
}

#[test]
fn every_kind_of_save_is_seen_again_and_again() {
    let folder = Folder::empty();
    folder.write("scripts/mine.lua", "return {}");
    let mut watched = Watched::new(folder);
    for base in [20, 30] {
        // The first time, this makes the file and its folders, which hide the embedded hero.
        watched.folder.write(HERO, tall(base));
        watched.expect(base);

        watched.folder.write(HERO, "");
        assert!(!watched.watcher.changed());
        watched.folder.write(HERO, tall(base + 1));
        watched.expect(base + 1);

        watched
            .folder
            .write("configs/characters/.hero.yaml.swp", tall(base + 2));
        fs::rename(
            watched.folder.path("configs/characters/.hero.yaml.swp"),
            watched.folder.path(HERO),
        )
        .unwrap();
        watched.expect(base + 2);

        watched
            .folder
            .write("branch/characters/hero.yaml", tall(base + 3));
        fs::remove_dir_all(watched.folder.path("configs")).unwrap();
        fs::rename(
            watched.folder.path("branch"),
            watched.folder.path("configs"),
        )
        .unwrap();
        watched.expect(base + 3);
    }
}

#[cfg(unix)]
#[test]
fn a_save_behind_a_symlink_is_seen() {
    let folder = Folder::empty();
    folder.write("elsewhere/real.yaml", tall(20));
    fs::create_dir_all(folder.path("configs/characters")).unwrap();
    std::os::unix::fs::symlink("../../elsewhere/real.yaml", folder.path(HERO)).unwrap();
    let mut watched = Watched::new(folder);
    watched.folder.write("elsewhere/real.yaml", tall(21));
    watched.expect(21);
}

/// A write through a hard link is an event only in the link's own folder, which nothing watches.
#[test]
fn a_save_that_gives_no_event_is_seen_in_small_and_large_files() {
    for padding in [0, 100_000] {
        let padded = |height| {
            format!(
                "{}#{}\n",
                tall(height),
                "-".repeat(padding + height as usize)
            )
        };
        let folder = Folder::empty();
        folder.write(HERO, padded(20));
        fs::create_dir(folder.path("elsewhere")).unwrap();
        fs::hard_link(folder.path(HERO), folder.path("elsewhere/link.yaml")).unwrap();
        let mut watched = Watched::new(folder);
        for height in [21, 20] {
            watched.folder.write("elsewhere/link.yaml", padded(height));
            watched.expect(height);
        }
    }
}

#[test]
fn reads_temporary_files_and_saves_that_change_nothing_do_nothing() {
    let folder = Folder::empty();
    folder.write(HERO, tall(20));
    let mut watched = Watched::new(folder);
    watched.folder.write(HERO, watched.folder.read(HERO));
    watched
        .folder
        .write("configs/characters/hero.yaml~", "junk");
    assert!(!watched.changes_within(Duration::from_millis(400)));
}

fn adopted(old: &mut Game, character: &str, level: &str) -> Game {
    let mut new = Game::new(character, level, 60).unwrap();
    new.state = old
        .vm
        .adopt(
            &old.state,
            (&old.character, &old.level),
            &new.character,
            new.level.at(old.tick),
        )
        .unwrap();
    Game {
        tick: old.tick,
        ..new
    }
}

#[test]
fn motion_and_script_state_carry_over_by_name() {
    let mut old = Game::new(&format!("{PLAIN}scripts: [double_jump]"), FLAT, 60).unwrap();
    [true, false, true].into_iter().for_each(|held| {
        drop(
            old.step(Input::default().stick(1.0, 0.0).jump(held))
                .unwrap(),
        )
    });
    let new = adopted(
        &mut old,
        "jump: {height: 9, duration: 1}\nscripts: [hover, double_jump]",
        FLAT,
    );
    assert_eq!(
        (new.state.position(), new.state.velocity()),
        (old.state.position(), old.state.velocity())
    );
    assert_eq!(
        [("double_jump", "used"), ("hover", "fuel")].map(|(script, name)| new.state.script_value(
            &new.character,
            script,
            name
        )),
        [Some(1.0); 2]
    );
}

#[test]
fn a_body_made_taller_grows_only_where_there_is_room() {
    let tunnel = format!("{FLAT}  - {{rect: [30, 20, 40, 50]}}");
    let mut old = Game::new(PLAIN, &tunnel, 60).unwrap();
    let right = Input::default().stick(1.0, 0.0);
    (0..25).for_each(|_| drop(old.step(right).unwrap()));
    let mut new = adopted(&mut old, &tall(30), &tunnel);
    new.step(right).unwrap();
    assert_eq!(
        (new.state.position(), new.state.height()),
        ([52.0, 0.0], 20.0)
    );
    (0..20).for_each(|_| drop(new.step(right).unwrap()));
    assert_eq!(new.state.height(), 30.0);
}

#[test]
fn a_buried_character_is_lifted_out_or_respawns() {
    let mut old = Game::new(PLAIN, FLAT, 60).unwrap();
    (0..50).for_each(|_| drop(old.step(Input::default().stick(1.0, 0.0)).unwrap()));
    for (depth, wanted) in [(10, [100.0, 10.0]), (90, [0.0, 0.0])] {
        assert_eq!(
            adopted(
                &mut old,
                PLAIN,
                &format!("{FLAT}  - {{rect: [50, 0, 100, {depth}]}}")
            )
            .state
            .position(),
            wanted
        );
    }
}

#[test]
fn a_rider_stays_on_a_platform_whose_speed_changes() {
    let ferry = |speed: u32| {
        format!(
            "spawn: [0, 0]\nshapes: [{{rect: [-10, -8, 20, 8], path: [[0, 0], [900, 0]], speed: {speed}}}]"
        )
    };
    let mut old = Game::new(PLAIN, &ferry(30), 60).unwrap();
    (0..60).for_each(|_| drop(old.step(Input::default()).unwrap()));
    let new = adopted(&mut old, PLAIN, &ferry(200));
    assert!(new.state.grounded());
    assert_near(new.state.position()[0], 200.0, 1e-6);
}
