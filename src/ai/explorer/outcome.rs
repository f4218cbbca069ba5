//! What a rollout hands back.

use super::keys::Keys;
use super::tree::{Node, NodeId};
use super::wants::Want;
use crate::ai::facts::Variable;

/// The chart's key for having won.
pub(super) const WON: u64 = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Alive,
    Arrived,
    /// And started again.
    Died,
    /// It has left the level, entered a zone that is to be avoided, or made a tight press.
    Over,
}

/// What the archive needs to know of a node.
pub(super) struct Visit {
    pub keys: Keys,
    pub is_brink: bool,
    pub is_upside_down: bool,
    /// It is to travel on even from known ground, as after a long walk or a rated flight.
    pub is_under_way: bool,
    pub section: Option<u32>,
    /// The outlines of zones that it has overlapped since the last stop that was kept.
    pub areas: Vec<u32>,
    pub fate: Fate,
    /// The section that it has come from, if the atlas has no such link, and what that led to.
    pub link: Option<(u32, Want)>,
    /// A bot could stay here.
    pub is_resting_place: bool,
    /// The longest round trip of what moves nearby, in ticks.
    pub period: u32,
}

/// Why a stop is kept even if it is not novel.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    /// A walk, or else a repeat, goes on from there.
    UnderWay,
    Continue,
    /// It missed this want by so many px, which is nearer than before.
    Missed(Want, f64),
    /// It ends presses that have yet to be rated.
    Unrated,
    /// It ends presses that have this least window.
    Rated(u32),
    /// A search starts there.
    Planted,
    /// It is where letting go leads, which may be a trap.
    Suspect,
    /// It is where a count or a clock ends up, which its rough value may not show.
    Extreme,
}

pub(super) struct Stop {
    /// Its parent is the stop before.
    pub node: Node,
    pub visit: Visit,
    pub sequel: Option<Sequel>,
    /// A bit for each script value that is yet to be probed at this size, and their keys.
    pub unprobed: (u64, Vec<u64>),
}

/// All that comes of one job.
#[derive(Default)]
pub(super) struct Outcome {
    /// Each rollout's node and stops.
    pub paths: Vec<(NodeId, Vec<Stop>)>,
    /// From one station to another.
    pub crossings: Vec<(u64, u64)>,
    pub zones: Vec<u32>,
    pub reads: u64,
    /// A bit for each script value that was found to last.
    pub lasting: u64,
    pub restless: Vec<Variable>,
    /// It is worth another round from the same node.
    pub again: bool,
}
