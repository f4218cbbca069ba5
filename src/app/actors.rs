//! Moving an actor on by a tick without letting a faulty script stop the game, for the player and the bots alike.

use super::output::note;
use super::timeline::Pose;
use crate::ai::{Brain, Pilot};
use crate::draw::Puff;
use crate::error::Error;
use crate::load::BotPlan;
use crate::load::LoadedCharacter;
use crate::script::Attached;
use crate::sim::{Character, Input, State, TickEvent, Vm};
use crate::world::Level;

/// The scripts that are switched off, each until it or its parameters change.
#[derive(Clone, Default)]
pub(super) struct Faults {
    pub list: Vec<(Attached, Error)>,
    /// A fault is an error instead, as it is for every command but `play`.
    pub fatal: bool,
}

impl Faults {
    /// Tries `work` again and again, each time without the script that failed.
    pub fn shield<T>(
        &mut self,
        cast: &mut LoadedCharacter,
        mut work: impl FnMut(&LoadedCharacter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            match work(cast) {
                Err(error) => self.switch_off(&mut cast.character, error)?,
                done => return done,
            }
        }
    }

    /// Gives the error back if it is no running script's fault.
    pub fn switch_off(&mut self, character: &mut Character, error: Error) -> Result<(), Error> {
        let Some(index) = error
            .script()
            .filter(|index| !self.fatal && character.running >> index & 1 == 1)
        else {
            return Err(error);
        };
        character.running &= !(1 << index);
        note(format_args!(
            "error: {error}\n note: the script is switched off until it is saved again"
        ));
        self.list
            .push((character.scripts.list[index].clone(), error));
        Ok(())
    }

    /// After a reload: what is unchanged stays off, and the rest gets another chance.
    pub fn carry_over<'a>(&mut self, characters: impl Iterator<Item = &'a mut Character>) {
        let mut still_there = vec![false; self.list.len()];
        for character in characters {
            for (index, attached) in character.scripts.list.iter().enumerate() {
                if let Some(fault) = self.list.iter().position(|(faulty, _)| {
                    faulty.script == attached.script && faulty.params == attached.params
                }) {
                    character.running &= !(1 << index);
                    still_there[fault] = true;
                }
            }
        }
        self.list.retain(|_| still_there.remove(0));
    }
}

impl Pose {
    /// The tick's events are left in `vm`.
    pub fn stepped(
        &self,
        vm: &mut Vm,
        faults: &mut Faults,
        cast: &mut LoadedCharacter,
        level: &Level,
        tick: u64,
        input: Input,
    ) -> Result<Self, Error> {
        let mut actor = self.actor;
        faults.shield(cast, |cast| actor.step(vm, cast, level.at(tick), input))?;
        let log = vm.events().log;
        Ok(Self {
            actor,
            clip: log.clip().map(Into::into),
            puff: Puff::of(&self.actor.state, &actor.state, log, tick),
            appeared: log.has(TickEvent::Die),
        })
    }
}

/// A bot's level is the player's with the bot's own spawn.
pub(super) fn level_of(bot: &BotPlan, level: &Level) -> Level {
    bot.spawn.map_or_else(
        || level.clone(),
        |spawn| level.with_spawn([spawn.x, spawn.y]),
    )
}

pub(super) fn brain_of(bot: &BotPlan, level: &Level, state: &State) -> Brain {
    Brain::new(
        bot.behaviour.clone(),
        Pilot::new(&bot.cast.character, &level_of(bot, level), state),
    )
}
