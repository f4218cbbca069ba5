//! The animation graph and sprite sheets. The graph only watches: it is outside the hash and the planner.

mod graph;
mod sprite;

pub(crate) use graph::{Animator, Phase};
pub(crate) use sprite::{Clip, Frame, Image, Sprite};
