//! The one search behind routes, surveys and bots. "How it searches" in `docs/ai.md` states it.
//!
//! | Part | Files |
//! |---|---|
//! | A **rollout** plays one job from one node, changes nothing, and returns an `outcome` | `rollout` |
//! | The **archive** says whether a state is novel, and the tree keeps those that were | `archive`, `keys`, `tree`, `wants`, `misses` |
//! | The **queue** says which jobs are next | `queue`, `schedule` |
//! | Each kind of **job** says when it is earned and what it plays | `moves`, `aim`, `repeat`, and `ease` with `care` and `leg` |
//! | The **atlas** is what one search hands on to the next | `atlas`, `chart` |
//!
//! Start at `Explorer::advance` in `search`, which rolls out a batch of jobs, and `merge`, which
//! takes in their results in order.

mod aim;
mod archive;
mod atlas;
mod brief;
mod care;
mod chart;
mod ease;
mod keys;
mod leg;
mod merge;
mod misses;
mod moves;
mod outcome;
mod queue;
mod repeat;
mod rollout;
mod schedule;
mod search;
mod state;
mod tree;
mod wants;

pub(super) use archive::Novelty;
pub(super) use atlas::Atlas;
pub(super) use brief::{Brief, Care, Pass, Purpose};
pub(super) use chart::Chart;
pub(super) use search::Ending;
pub(super) use state::Explorer;
pub(super) use tree::{Node, NodeId};
