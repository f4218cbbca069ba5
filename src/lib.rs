//! x
#![allow(dead_code, unused_imports)]
mod ai;
mod anim;
mod character;
mod error;
mod load;
mod script;
mod sim;
mod trace;
mod units;
mod world;
pub use ai::{Ballistic, Leap};
pub use error::Error;
pub use load::{Project, Watcher};
pub use sim::{Character, Event, Events, Input, State, Vm};
pub use world::{Level, Moment};
