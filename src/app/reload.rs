//! Changing the files under a running session: saves, the next character or level, and the assists switch.

use super::actors::level_of;
use super::files::Files;
use super::output::note;
use super::preview::Take;
use super::session::Session;
use super::timeline::{Pose, Record};
use crate::ai::Target;
use crate::draw::palette;
use crate::error::Error;
use crate::load::{Folder, Loader};
use crate::sim::Vm;
use crate::tools::Actor;
use crate::world::Vector;

impl Session {
    pub(super) fn reload(&mut self) {
        self.setup.project.forget_reads();
        match self
            .setup
            .load_for_play()
            .and_then(|files| self.adopt(files))
        {
            Ok(()) => {
                self.events.push("reload");
                note("reloaded");
                self.remark("the files changed");
                match self.files.warnings.first() {
                    Some(warning) => self.announce(
                        format!("Reloaded, but {}", warning.message()),
                        palette::WARM,
                    ),
                    None => self.announce("Reloaded", palette::GOOD),
                }
            }
            Err(error) => {
                self.events.push("reload_error");
                note(format_args!(
                    "error: {error}\n note: the last good files are still running"
                ));
                self.broken = Some(error);
                self.notice = None;
            }
        }
    }

    /// Takes the typed tuning from new files, and applies the assists switch and the faults to them.
    fn prepare(&mut self, files: &mut Files) {
        self.typed = files.cast.character.tuning;
        if self.switches.no_assists {
            files.cast.character.tuning = self.typed.without_assists();
        }
        self.faults.carry_over(
            std::iter::once(&mut files.cast)
                .chain(files.bots.iter_mut().map(|bot| &mut bot.cast))
                .map(|cast| &mut cast.character),
        );
    }

    /// Carries the present, the past and the last stretch of play over to new files.
    fn adopt(&mut self, mut files: Files) -> Result<(), Error> {
        let typed = self.typed;
        let faults = self.faults.clone();
        self.prepare(&mut files);
        let faults_before = self.faults.list.len();
        let present = loop {
            let error = match carry(&mut self.vm, self.timeline.now(), &self.files, &files) {
                Ok(present) => break present,
                Err(error) => error,
            };
            let mut casts = std::iter::once(&mut files.cast)
                .chain(files.bots.iter_mut().map(|bot| &mut bot.cast));
            let is_to_blame = |cast: &&mut crate::load::LoadedCharacter| {
                let running = error
                    .script()
                    .filter(|index| cast.character.running >> index & 1 == 1);
                running
                    .and_then(|index| cast.character.scripts.list.get(index))
                    .is_some_and(|attached| error.file() == Some(&attached.script.file))
            };
            if let Err(error) = casts.find(is_to_blame).map_or(Err(error.clone()), |cast| {
                self.faults.switch_off(&mut cast.character, error)
            }) {
                self.typed = typed;
                self.faults = faults;
                return Err(error);
            }
        };
        self.events
            .extend((self.faults.list.len() > faults_before).then_some("script_error"));
        self.compare(&files);
        for record in &mut self.timeline.records {
            // A moment that can't be carried over shows the present instead.
            let carried = (record.tick != present.tick)
                .then(|| carry(&mut self.preview_vm, record, &self.files, &files).ok())
                .flatten();
            *record = carried.unwrap_or_else(|| Record {
                tick: record.tick,
                input: record.input,
                clock: record.clock,
                presses: record.presses,
                ..present.clone()
            });
        }
        // Zones and platforms are known by their places in the old level.
        self.destination = self
            .destination
            .take()
            .filter(|target| matches!(target, Target::Spot { platform: None, .. }));
        self.controls.bindings = files.bindings.clone();
        self.files = files;
        self.broken = None;
        self.reset_minds();
        Ok(())
    }

    /// Runs the last stretch of play under the old files and the new.
    pub(super) fn compare(&mut self, files: &Files) {
        let Some(take) = Take::latest(&self.timeline, self.rate()).or(self.take.take()) else {
            return;
        };
        let vm = &mut self.preview_vm;
        let old = &self.files;
        let new = &files.cast.character;
        let start = vm.adopt(
            &take.start,
            (&old.cast.character, &old.stage.level),
            new,
            files.stage.level.at(take.tick),
        );
        self.take = start.ok().map(|start| Take {
            start,
            ..take.clone()
        });
        self.comparison = self.take.as_ref().map(|again| {
            [
                take.replay(vm, &old.cast.character, &old.stage.level),
                again.replay(vm, new, &files.stage.level),
            ]
        });
    }

    pub(super) fn toggle_assists(&mut self) {
        self.switches.no_assists ^= true;
        self.files.cast.character.tuning = if self.switches.no_assists {
            self.typed.without_assists()
        } else {
            self.typed
        };
        self.pilot = None;
        self.remark("the assists were switched");
        self.announce(
            if self.switches.no_assists {
                "Assists off"
            } else {
                "Assists on"
            },
            palette::TEXT,
        );
    }

    /// Goes to the next character, in place, or starts the next level with the character that it is made for. A broken one is passed over.
    pub(super) fn cycle(&mut self, folder: Folder) -> Result<(), Error> {
        let mut names = self.setup.project.names(folder);
        let current = if folder == Folder::Levels {
            &self.setup.level
        } else {
            &self.setup.character
        };
        let after = names
            .iter()
            .position(|name| name == current)
            .map_or(0, |index| index + 1);
        names.rotate_left(after);
        let mut first_error = None;
        for name in names {
            match self.switch_to(folder, name) {
                Ok(()) => break,
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        self.announce(
            format!("{} in {}", self.files.cast.name, self.files.stage.name),
            palette::TEXT,
        );
        first_error.map_or(Ok(()), |error| self.refuse(error))
    }

    fn switch_to(&mut self, folder: Folder, name: String) -> Result<(), Error> {
        let mut setup = self.setup.clone();
        if folder == Folder::Characters {
            setup.character = name;
            self.adopt(setup.load_for_play()?)?;
            self.remark(&format!("the character became {}", setup.character));
            self.setup = setup;
            return Ok(());
        }
        let stage = Loader::new(&setup.project).level(&name)?;
        setup.character = stage
            .intended_character()
            .map_or(setup.character, str::to_owned);
        setup.level = name;
        setup.spawn = None;
        setup.velocity = Vector::ZERO;
        let mut files = setup.load_for_play()?;
        let typed = self.typed;
        self.prepare(&mut files);
        self.restart(setup, files)
            .inspect_err(|_| self.typed = typed)?;
        self.broken = None;
        Ok(())
    }

    /// Reports something that could not be done, and plays on.
    pub(super) fn refuse(&mut self, error: Error) -> Result<(), Error> {
        note(format_args!("error: {error}"));
        self.announce(
            error.to_string().lines().next().unwrap_or_default(),
            palette::ERROR,
        );
        Ok(())
    }
}

/// A record as it would be under new files. A bot that is new starts at its spawn.
fn carry(vm: &mut Vm, record: &Record, old: &Files, new: &Files) -> Result<Record, Error> {
    let mut record = record.clone();
    let state = &mut record.player.actor.state;
    *state = vm.adopt(
        state,
        (&old.cast.character, &old.stage.level),
        &new.cast.character,
        new.stage.level.at(record.tick),
    )?;
    let mut bots = Vec::new();
    for (index, bot) in new.bots.iter().enumerate() {
        let level = level_of(bot, &new.stage.level);
        bots.push(
            match old
                .bots
                .get(index)
                .zip(record.bots.get(index))
                .filter(|(before, _)| before.name == bot.name)
            {
                Some((before, pose)) => {
                    let state = vm.adopt(
                        &pose.actor.state,
                        (&before.cast.character, &old.stage.level),
                        &bot.cast.character,
                        level.at(record.tick),
                    )?;
                    Pose {
                        actor: Actor {
                            state,
                            ..pose.actor
                        },
                        ..pose.clone()
                    }
                }
                None => Pose::new(Actor::spawn(
                    vm,
                    &bot.cast,
                    level.at(record.tick),
                    Vector::ZERO,
                )?),
            },
        );
    }
    Ok(Record { bots, ..record })
}
