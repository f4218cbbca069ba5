//! Design how a character jumps:
//! YAML characters and Lua moves on an exact, deterministic physics core.
//!
//! A [`Game`] runs characters and bots in a level, from the files of a [`Project`]. It reloads
//! them, animates, and saves and restores its whole state. Your game holds an [`Input`], ticks, and
//! reads each [`Actor`] and [`Thing`] to draw it.
//!
//! ```
//! use pronk::{Game, Input, Project};
//!
//! let mut game = Game::open(Project::embedded(), "playground", 60)?;
//! let hero = game.add("hero")?;
//!
//! game.hold(hero, Input::default().jump(true))?;
//! game.tick()?;
//! let actor = game.actor(hero)?;
//! assert!(actor.events().contains("jump") && !actor.state().grounded());
//! # Ok::<(), pronk::Error>(())
//! ```
//!
//! Underneath, a [`Level`] and a [`Character`] never change, and a [`Vm`] moves a [`State`] on by
//! one tick. A state is a plain `Copy` value, so a game that wants to own it can use those four
//! alone.
//!
//! The default features add the `pronk` command and its window.
//! A game needs neither, and `watch` alone makes reloading cheap.

#![cfg_attr(
    all(feature = "workbench", not(feature = "cli")),
    allow(
        dead_code,
        unused_imports,
        reason = "the page uses a part of the workbench, and the linker drops the rest"
    )
)]

mod ai;
mod anim;
#[cfg(feature = "workbench")]
mod app;
mod character;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "workbench")]
mod draw;
mod error;
mod game;
mod load;
mod script;
mod sim;
#[cfg(feature = "workbench")]
mod tools;
mod units;
mod world;

pub use ai::{
    Activity, Approach, Ballistic, Destination, Gates, Inquiry, Leap, Link, LinkKind, Miss,
    Progress, Question, Route, RouteJump, RoutePress, RouteStatus, Stretch, SurfaceGraph, Survey,
    SurveyStatus, Trap,
};
pub use anim::{Pose, Sprite};
pub use error::{Error, ErrorKind};
pub use game::{Actor, ActorId, Game, IgnoredPress, MovingThing, Snapshot};
pub use load::Project;
#[cfg(feature = "watch")]
pub use load::Watcher;
pub use script::Drawing;
pub use sim::{Button, Character, Event, Events, Input, ScriptValue, State, Vm};
pub use world::{
    Art, ArtImage, ArtTile, Guess, Level, LevelBuilder, Moment, NewThing, Prop, Rect, Thing,
    ThingKind,
};

/// For this package's own binary, page and benchmark. It is not part of the API.
#[doc(hidden)]
pub mod unstable {
    #[cfg(feature = "panel")]
    pub use crate::app::Page;
    #[cfg(feature = "cli")]
    pub use crate::app::busiest_frame;
    #[cfg(feature = "cli")]
    pub use crate::cli::main;

    /// Whether the last tick had to sweep its move, as the short way didn't apply.
    pub fn took_long_way(vm: &crate::Vm) -> bool {
        vm.events().log.travelled
    }

    /// Sends every call of a hook through Lua. It must come before the `Vm`'s first use.
    pub fn forgo_memo(vm: &mut crate::Vm) {
        vm.manner.uses_memo = false;
    }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;
