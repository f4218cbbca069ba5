//! The animation graph and sprite sheets.
//! The graph only watches: it is outside the hash and the planner.

mod animator;
mod phase;
mod pose;
mod sprite;

pub(crate) use animator::Animator;
pub(crate) use phase::Phase;
pub use pose::Pose;
pub use sprite::Sprite;
pub(crate) use sprite::{Clip, Frame, Image};
