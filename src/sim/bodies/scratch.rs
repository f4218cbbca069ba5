//! Room for a round's work, which is kept so that a tick allocates nothing.

use super::journal::Journal;
use super::order::Order;
use super::state::SlotSet;
use crate::sim::mailbox::Mailbox;
use crate::world::{SwitchSet, Vector};

#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) journal: Journal,
    pub(super) order: Order,
    /// Where the platforms are for what is done to a character outside its own tick: at the end of
    /// the tick in progress, or at the start of the next.
    pub(super) clock: f64,
    /// The things that have started in this round, and so don't tick in it.
    pub(super) started: SlotSet,
    /// The slots whose places must be brought to rest.
    pub(super) moved: Vec<usize>,
    /// Who has begun to touch which character, by their things' ids.
    pub(super) touches: Vec<(u32, u32)>,
    /// The events that have been sent: to which slot, the name's range in `text`, and the value.
    pub(super) letters: Vec<(usize, std::ops::Range<usize>, Option<f64>)>,
    pub(super) text: String,
    /// The things to launch, each with its position and velocity, or without those to restart.
    pub(super) launches: Vec<(usize, Option<(Vector, Vector)>)>,
    /// A stack of slots that a query has found.
    pub(super) found: Vec<usize>,
    /// What a thing's lists are lent in.
    pub(super) mailbox: Mailbox,
    pub(super) unseen: SwitchSet,
    /// The mail of a character whose `on_event` has failed.
    pub(super) unread: Option<Mailbox>,
}
