//! Starting again, the next character or level, and the assists.

use super::Play;
use crate::app::controls::load_bindings;
use crate::app::live::Live;
use crate::app::note::note_warnings;
use crate::app::setup::Setup;
use crate::draw::palette;
use crate::sim::Tape;
use crate::tools::for_another_level;
use crate::tools::{DEFAULT_CHARACTER, playable};
use crate::{Error, Game, Thing};

impl Play {
    pub(super) fn start_again(&mut self, live: &mut Live) -> Result<(), Error> {
        match live.game.restart() {
            Ok(()) => self.begin_run(live)?,
            Err(error) => self.refuse(&error),
        }
        Ok(())
    }

    /// The game is at tick 0 again, and the timeline still holds the run that has ended.
    fn begin_run(&mut self, live: &mut Live) -> Result<(), Error> {
        let played = self.played(live);
        let hash = live.timeline.now().hash();
        self.outputs.keep_run(&self.heading, &played, hash);
        self.course.ticks_since_goal = None;
        live.game_restarted();
        self.inputs = Tape::default();
        self.preview.forget(live);
        self.route = None;
        self.no_jump_reason = None;
        self.heading = self.setup.tape_heading();
        if !self.has_assists {
            self.remark(live, "the assists were off");
        }
        self.write_row(live)
    }

    pub(super) fn toggle_assists(&mut self, live: &mut Live) -> Result<(), Error> {
        self.has_assists = !self.has_assists;
        live.game.set_assists(live.player, self.has_assists)?;
        live.game_changed();
        self.remark(live, "the assists were switched");
        self.judge.begin_change();
        self.route = None;
        let text = if self.has_assists {
            "Assists on"
        } else {
            "Assists off"
        };
        self.announce(text, palette::TEXT);
        Ok(())
    }

    /// Goes to the next character, in place.
    pub(super) fn next_character(&mut self, live: &mut Live) {
        self.keep_value(live);
        let mut names = self.setup.project.character_names();
        let current = self.setup.character.clone();
        names.retain(|name| *name == current || is_playable(&live.game, name));
        self.cycle(live, names, &current, Self::switch_character);
    }

    /// Starts the next level, with the character that it is made for.
    pub(super) fn next_level(&mut self, live: &mut Live) -> Result<(), Error> {
        self.keep_value(live);
        let mut names = self.course.level_names();
        if names.is_empty() {
            names = self.setup.project.level_names();
        }
        let current = self.setup.level.clone();
        if self.cycle(live, names, &current, Self::switch_level) {
            self.begin_run(live)?;
        }
        Ok(())
    }

    /// Tries each name after `current` until one works, and says whether one did.
    fn cycle(
        &mut self,
        live: &mut Live,
        mut names: Vec<String>,
        current: &str,
        switch: fn(&mut Self, &mut Live, String) -> Result<(), Error>,
    ) -> bool {
        if let Some(index) = names.iter().position(|name| name == current) {
            names.rotate_left(index + 1);
        }
        let mut errors = Vec::new();
        let mut has_switched = false;
        for name in names {
            match switch(self, live, name) {
                Ok(()) => {
                    has_switched = true;
                    break;
                }
                Err(error) => errors.push(error),
            }
        }
        note_warnings(&live.game);
        match (
            errors.first(),
            self.setup.note_things(&live.game, live.player),
        ) {
            (Some(error), _) => self.refuse(error),
            (None, Some(warning)) if !self.course.is_playtest => {
                let text = format!("{}, but {}", self.title(live), warning.message());
                self.announce(text, palette::WARM);
            }
            (None, _) => self.announce(self.title(live), palette::TEXT),
        }
        has_switched
    }

    fn switch_character(&mut self, live: &mut Live, name: String) -> Result<(), Error> {
        live.game.set_character(live.player, &name)?;
        self.remark(live, &format!("the character became {name}"));
        self.setup.character = name;
        self.setup.without.clear();
        // What was broken may have been the character that is now gone.
        if live.broken.is_some()
            && let Ok(bindings) = load_bindings(live.game.project())
            && live.game.set_project(self.setup.project.clone()).is_ok()
        {
            // Reading them through the game's new project has them watched again.
            live.controls.bindings = load_bindings(live.game.project()).unwrap_or(bindings);
            live.broken = None;
        }
        let before = live.game_changed();
        self.preview.compare(live, &before);
        self.judge.begin_change();
        self.route = None;
        self.begin_tuning(live);
        Ok(())
    }

    fn switch_level(&mut self, live: &mut Live, name: String) -> Result<(), Error> {
        let project = for_another_level(&self.setup.project);
        let stage = self.course.position(&name);
        let mut setup = match stage {
            Some(index) => Setup::new(project, self.course.levels[index].clone())?,
            None => Setup {
                project,
                level: name,
                spawn: None,
                velocity: [0.0; 2],
                without: Vec::new(),
                ..self.setup.clone()
            },
        };
        let mut game = setup.open_level()?;
        if let Some(intended) = game.intended_character().filter(|_| stage.is_none()) {
            setup.character = intended.to_owned();
        }
        game.tolerate_script_errors(true);
        let player = setup.add_everyone(&mut game)?;
        game.set_assists(player, self.has_assists)?;
        live.controls.bindings = load_bindings(game.project())?;
        live.game = game;
        live.player = player;
        live.broken = None;
        self.setup = setup;
        self.judge.begin_level();
        self.begin_tuning(live);
        Ok(())
    }
}

fn is_playable(game: &Game, name: &str) -> bool {
    playable(game.project(), name).unwrap_or_else(|| {
        let is_it = |thing: Thing| game.character_of(thing.id()) == Some(name);
        name == game.intended_character().unwrap_or(DEFAULT_CHARACTER) || !game.things().any(is_it)
    })
}
