//! Design how a character jumps: YAML characters and Lua moves on an exact, deterministic physics core.
//!
//! A [`Project`] loads a [`Level`] and a [`Character`], which never change. A [`Vm`] moves a [`State`] on by one tick for
//! each [`Input`]. A state is a plain `Copy` value, so a snapshot is a copy and a rollback is an assignment.
//!
//! ```
//! use pronk::{Input, Project, Vm};
//!
//! let project = Project::embedded();
//! let level = project.level("playground")?;
//! let hero = project.character("hero", &level, 60)?;
//!
//! let mut vm = Vm::new();
//! let mut state = vm.spawn(&hero, level.at(0))?;
//! let events = vm.tick(&hero, level.at(0), &mut state, Input::default().jump(true))?;
//! assert!(events.contains("jump") && !state.grounded());
//! # Ok::<(), pronk::Error>(())
//! ```
//!
//! The default features add the `pronk` command and its window. A game needs neither, and `watch` alone adds `Watcher`.

// Much of the crate is there for the command, which a library build leaves out.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod ai;
mod anim;
#[cfg(feature = "cli")]
mod app;
mod character;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod draw;
mod error;
mod game;
mod load;
mod script;
mod sim;
mod tools;
mod units;
mod world;

pub use ai::{
    Activity, Approach, Ballistic, Destination, Leap, Link, LinkKind, Question, Route, RouteJump,
    RouteStatus, SurfaceGraph,
};
pub use anim::{Pose, Sprite};
pub use error::{Error, ErrorKind};
pub use game::{Actor, ActorId, Game, IgnoredPress, Snapshot};
pub use load::Project;
#[cfg(feature = "watch")]
pub use load::Watcher;
pub use sim::{Button, Character, Event, Events, Input, ScriptValue, State, Vm};
pub use world::{Level, LevelBuilder, Moment, NewThing, Rect, Thing, ThingKind};

/// For this package's own binary and benchmark. It is not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod unstable {
    pub use crate::app::busiest_frame;
    pub use crate::cli::main;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;
