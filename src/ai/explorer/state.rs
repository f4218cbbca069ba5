//! All that a search holds.

use super::archive::{Archive, Novelty};
use super::atlas::Atlas;
use super::brief::Brief;
use super::outcome::{Outcome, Visit};
use super::queue::{Job, Queue};
use super::tree::{NodeId, Tree};
use super::wants::Want;
use crate::ai::surfaces::Surfaces;
use crate::ai::table::{Set, Table};
use crate::world::Bounds;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What is put off until nothing else is left, the least bad first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Resort {
    /// With its least window.
    Tight(Reverse<u32>),
    Death,
    /// Where a survey gets only by touching a goal.
    AfterWinning,
}

pub(in crate::ai) struct Explorer {
    pub brief: Brief,
    pub surfaces: Arc<Surfaces>,
    pub tree: Tree,
    pub atlas: Atlas,
    pub(super) archive: Archive,
    pub(super) queue: Queue,
    pub(super) resorts: BTreeMap<Resort, Vec<(NodeId, Visit)>>,
    /// The keys of the resorts, and the least miss of each flight that has been aimed at.
    pub(super) put_off: Set,
    pub(super) aimed: Table<f32>,
    /// The jobs that are being rolled out, and what has come of them so far.
    pub(super) batch: Vec<Job>,
    pub(super) outcomes: Vec<Outcome>,

    /// Nothing outside this can come back to the level.
    pub(super) limits: Bounds,
    /// Below this y it only falls, until it dies.
    pub(super) floor: f64,
    /// px. A miss by more than this is not worth aiming at.
    pub(super) range: f64,
    /// `RUN_UP` in ticks.
    pub(super) run_up: u32,

    /// The first node that got to the target.
    pub arrival: Option<NodeId>,
    /// px to the target, and from where.
    pub closest: (f64, NodeId),
    /// For a bot: the least estimate of anywhere that it could stay.
    pub resting_place: (f64, NodeId),
    /// For each group of wants, the least miss in px.
    pub(super) misses: BTreeMap<u64, (f64, NodeId, Want)>,
    /// The nodes that were the first in their cells.
    pub pioneers: Vec<NodeId>,
    /// Those that were the first on their sections in their situations, or that have nowhere to
    /// stand.
    pub footholds: Vec<(NodeId, Novelty)>,
    /// Those in which a count or a clock has gone as far as it does.
    pub extremes: Vec<NodeId>,
    pub zones: Vec<bool>,
    pub sections_stood_on: usize,
    pub has_flipped: bool,
    /// Simulated ticks, and the like of them in other work.
    pub spent: u64,
}
