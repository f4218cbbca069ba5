//! The one search behind routes, surveys and bots. "How it searches" in `docs/ai.md` states it.
//!
//! | Part | Files |
//! |---|---|
//! | A **rollout** plays one job from one node, and changes nothing | `rollout`, with `moves`, `repeat`, `aim` and `ease`. It reads a `view`, and returns an `outcome` |
//! | The **archive** says whether a state is novel, and the tree keeps those that were | `archive`, `keys`, `tree`, `wants` |
//! | The **queue** says which jobs are next | `queue`, `schedule` |
//! | The **atlas** is what one search hands on to the next | `atlas`, `chart` |
//!
//! Start at `Explorer::advance` in `search`, which rolls out a batch of jobs, and `merge`, which
//! takes in their results in order.

mod aim;
mod archive;
mod atlas;
mod brief;
mod chart;
mod ease;
mod keys;
mod merge;
mod moves;
mod outcome;
mod queue;
mod repeat;
mod rollout;
mod schedule;
mod search;
mod state;
mod tree;
mod view;
mod wants;

pub(super) use archive::Novelty;
pub(super) use atlas::Atlas;
pub(super) use brief::{Brief, Care, Purpose};
pub(super) use chart::Chart;
pub(super) use search::Ending;
pub(super) use state::Explorer;
pub(super) use tree::NodeId;
