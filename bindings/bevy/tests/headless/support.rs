//! An app without a window or a clock, and the files that it plays.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_pronk::pronk::{Game, Input, Project, State};
use bevy_pronk::{Pronk, PronkActor, PronkInput, PronkPlugin};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use std::time::Duration;
use tempfile::TempDir;

/// At this rate a tick is a whole number of milliseconds, and it is not Bevy's own.
pub const RATE: u32 = 50;
pub const TICK: Duration = Duration::from_millis(20);

pub const WALKER_FILE: &str = "configs/characters/walker.yaml";
pub const WALKER: &str = "
body: {width: 12, height: 16}
run: {speed: 100}
jump: {height: 48, duration: 0.4}
scripts: [double_jump]
";

pub const YARD_FILE: &str = "configs/levels/yard.yaml";
pub const YARD: &str = "
spawn: [0, 0]
shapes:
  - {rect: [-400, -16, 1200, 16]}
  - {name: door, rect: [200, 0, 16, 200], switch: on}
  - {name: lift, rect: [-200, 40, 48, 8], driven: true}
zones:
  - {name: mat, rect: [40, 0, 16, 200]}
  - {name: exit, kind: goal, rect: [300, 0, 16, 200]}
";

pub fn right() -> Input {
    Input::default().stick(1.0, 0.0)
}

pub struct Host {
    pub app: App,
    pub folder: TempDir,
}

impl Host {
    pub fn new() -> Self {
        let mut host = Self {
            app: App::new(),
            folder: TempDir::new().unwrap(),
        };
        host.save(WALKER_FILE, WALKER);
        host.save(YARD_FILE, YARD);
        host.app.add_plugins((TimePlugin, PronkPlugin));
        host.app.insert_resource(Pronk::new(host.open()));
        // Bevy's first frame only starts its clock.
        host.frame(Duration::ZERO);
        host
    }

    pub fn open(&self) -> Game {
        Game::open(Project::open(self.folder.path()), "yard", RATE).unwrap()
    }

    pub fn save(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn frame(&mut self, length: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(length));
        self.app.update();
    }

    pub fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.frame(TICK);
        }
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn game(&mut self) -> &mut Game {
        self.world().resource_mut::<Pronk>().into_inner().game()
    }

    pub fn hold(&mut self, entity: Entity, input: Input) {
        self.world()
            .get_mut::<PronkInput>(entity)
            .unwrap()
            .hold(input);
    }

    pub fn actor(&self, entity: Entity) -> &PronkActor {
        self.app.world().get(entity).unwrap()
    }

    pub fn state(&mut self, entity: Entity) -> State {
        let id = self.actor(entity).id();
        *self.game().actor(id).unwrap().state()
    }

    pub fn transform(&self, entity: Entity) -> Transform {
        *self.app.world().get(entity).unwrap()
    }

    /// The names of the game's actors. Each must have an entity, and there must be no other.
    pub fn roster(&mut self) -> Vec<String> {
        let mut actors = self.world().query::<&PronkActor>();
        let mut ids: Vec<_> = actors.iter(self.world()).map(PronkActor::id).collect();
        ids.sort();
        assert!(self.game().actors().map(|actor| actor.id()).eq(ids));
        self.game()
            .actors()
            .map(|actor| actor.name().to_owned())
            .collect()
    }

    /// Bevy drops a message after two ticks, so call this after each.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        self.world().resource_mut::<Messages<M>>().drain().collect()
    }

    pub fn collect<M: Message>(&mut self, ticks: u32) -> Vec<M> {
        let mut messages = self.take();
        for _ in 0..ticks {
            self.ticks(1);
            messages.extend(self.take());
        }
        messages
    }
}
