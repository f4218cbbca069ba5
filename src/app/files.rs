//! The set of files in use, which is loaded all or nothing.

use super::output::note;
use crate::error::Error;
use crate::load::LoadedCharacter;
use crate::load::{Bindings, BotPlan, LoadedLevel, Loader, Project};
use crate::world::Vector;

/// What to load, and how to start.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub project: Project,
    pub character: String,
    pub level: String,
    pub tick_rate: u32,
    pub spawn: Option<[f64; 2]>,
    pub velocity: Vector,
    pub bots: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Files {
    pub stage: LoadedLevel,
    pub cast: LoadedCharacter,
    pub bots: Vec<BotPlan>,
    pub bindings: Bindings,
    pub warnings: Vec<Error>,
}

impl Setup {
    /// The command line that gives this setup.
    pub fn flags(&self) -> String {
        let Self {
            character,
            level,
            tick_rate,
            spawn,
            velocity,
            ..
        } = self;
        let spawn = spawn.map_or(String::new(), |[x, y]| format!(" --spawn {x},{y}"));
        let velocity = if *velocity == Vector::ZERO {
            String::new()
        } else {
            format!(" --velocity {},{}", velocity.x, velocity.y)
        };
        format!("-c {character} -l {level} --tick-rate {tick_rate}{spawn}{velocity}")
    }

    /// The level and the character. Warnings go to stderr.
    pub fn load(&self) -> Result<Files, Error> {
        self.load_with(false)
    }

    /// With the bots and the key bindings too.
    pub fn load_for_play(&self) -> Result<Files, Error> {
        self.load_with(true)
    }

    fn load_with(&self, for_play: bool) -> Result<Files, Error> {
        let mut loader = Loader::new(&self.project);
        let mut stage = loader.level(&self.level)?;
        if let Some(spawn) = self.spawn {
            stage.level = stage.level.with_spawn(spawn);
        }
        let cast = loader.character(&self.character, stage.level.tile(), self.tick_rate)?;
        let (bots, bindings) = if for_play {
            (
                loader.bots(&stage, &self.bots, self.tick_rate)?,
                loader.bindings()?,
            )
        } else {
            Default::default()
        };
        loader.warnings.extend(stage.curve_warning(&cast.character));
        loader
            .warnings
            .iter()
            .for_each(|warning| note(format_args!("warning: {warning}")));
        Ok(Files {
            stage,
            cast,
            bots,
            bindings,
            warnings: loader.warnings,
        })
    }
}
