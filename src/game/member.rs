//! What a game keeps for each actor: who it is, and how far it has got.

use super::faults::Faults;
use super::files::{Definition, Files, Source};
use super::ignored_press::{IgnoredPress, PressWatcher};
use super::kept::{Kept, KeptLog};
use crate::ai::Mind;
use crate::anim::Animator;
use crate::error::Error;
use crate::sim::{Character, Input, Log, State, Vm};
use crate::world::Level;

use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Names one character or bot of a [`Game`](super::Game).
/// It converts to and from a number, for other languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(u64);

impl From<u64> for ActorId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<ActorId> for u64 {
    fn from(id: ActorId) -> Self {
        id.0
    }
}

/// What the host asked for when it added an actor. It outlasts any reload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub source: Source,
    /// In place of the level's.
    pub spawn: Option<[f64; 2]>,
    /// At the start only, and not after dying.
    pub velocity: [f64; 2],
    pub assists: bool,
}

impl Request {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            spawn: None,
            velocity: [0.0; 2],
            assists: true,
        }
    }
}

/// A request under one version of the files. Ticks don't change it, so snapshots share it.
#[derive(Clone)]
pub(super) struct Role {
    pub request: Request,
    pub definition: Arc<Definition>,
    /// As it runs: perhaps without its assists, or a script that failed.
    pub character: Character,
    /// With this actor's spawn.
    pub level: Level,
    pub version: u64,
}

impl Role {
    pub fn new(request: Request, files: &mut Files, faults: &Faults) -> Result<Arc<Self>, Error> {
        let definition = files.definition(&request.source)?;
        let mut character = match request.assists {
            true => definition.loaded.character.clone(),
            false => definition.loaded.character.without_assists(),
        };
        faults.apply(&mut character);
        let level = match request.spawn.or(definition.spawn) {
            Some(spawn) => files.level.level.with_spawn(spawn),
            None => files.level.level.clone(),
        };
        Ok(Arc::new(Self {
            request,
            definition,
            character,
            level,
            version: files.version,
        }))
    }

    pub fn is_bot(&self) -> bool {
        self.definition.behaviour.is_some()
    }

    /// Whether a state made under one is a state of the other as it stands.
    pub fn shares_states_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.definition, &other.definition)
            && Arc::ptr_eq(&self.level.geometry, &other.level.geometry)
    }

    /// Whether what the AI has worked out under one holds for the other.
    pub fn shares_plans_with(&self, other: &Self) -> bool {
        self.version == other.version
            && self.request == other.request
            && self.character.running == other.character.running
    }

    /// Tries `work` again and again, each time without the script that failed, if faults are
    /// tolerated.
    pub fn attempt<T>(
        self: &mut Arc<Self>,
        faults: &mut Faults,
        mut work: impl FnMut(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            match work(self) {
                Ok(done) => return Ok(done),
                Err(error) => self.switch_off(faults, error)?,
            }
        }
    }

    /// Goes on without the script that `error` blames, or else gives the error back.
    pub fn switch_off(
        self: &mut Arc<Self>,
        faults: &mut Faults,
        error: Error,
    ) -> Result<(), Error> {
        let mut character = self.character.clone();
        faults.switch_off(&mut character, error)?;
        Arc::make_mut(self).character = character;
        Ok(())
    }
}

/// All that ticks change in an actor.
#[derive(Clone)]
pub(super) struct Progress {
    pub state: Kept<State>,
    /// What the host holds.
    pub held: Input,
    /// What the last tick got, from the host or the AI.
    pub input: Input,
    /// The last tick's.
    pub log: KeptLog,
    /// What the host's calls have caused since, which the next tick reports.
    pub unreported: KeptLog,
    /// It was put somewhere in the last tick or just before it.
    pub appeared: bool,
    /// It has been put somewhere since.
    pub placed: bool,
    pub animator: Animator,
    pub presses: PressWatcher,
    pub ignored_press: Option<IgnoredPress>,
    /// There is none until the AI first plays it.
    pub mind: Option<Box<Mind>>,
}

impl Progress {
    /// The character or the level has changed under the AI, which keeps only its destination.
    pub fn restart_mind(&mut self) {
        if let Some(mind) = &mut self.mind {
            mind.restart();
        }
    }
}

#[derive(Clone)]
pub(super) struct Member {
    pub id: ActorId,
    pub role: Arc<Role>,
    pub progress: Progress,
}

impl Member {
    pub fn spawn(
        id: ActorId,
        mut role: Arc<Role>,
        vm: &mut Vm,
        faults: &mut Faults,
        spawn: impl Fn(&mut Vm, &Role) -> Result<State, Error>,
    ) -> Result<Self, Error> {
        let state = role.attempt(faults, |role| spawn(vm, role))?;
        let mut log = Log::default();
        vm.swap_log(&mut log);
        let progress = Progress {
            state: state.into(),
            held: Input::default(),
            input: Input::default(),
            log: log.into(),
            unreported: KeptLog::default(),
            appeared: true,
            placed: false,
            animator: Animator::at_spawn(&state.body),
            presses: PressWatcher::default(),
            ignored_press: None,
            mind: None,
        };
        Ok(Self { id, role, progress })
    }

    #[inline]
    pub fn is_played_by_ai(&self) -> bool {
        let mind = self.progress.mind.as_ref();
        self.role.is_bot() || mind.is_some_and(|mind| mind.destination().is_some())
    }
}
