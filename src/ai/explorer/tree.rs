//! The states that a search has kept, and how it got to each.

use super::chart::PlaceId;
use super::context::Context;
use super::moves::Move;
use crate::ai::simulator::{Simulator, TimedState};
use crate::script::Slot;
use crate::sim::{Body, Input, Mailbox, State};
use crate::world::{SwitchSet, Switches};

/// A node's number, in the order of finding. The start is 0.
pub(in crate::ai) type NodeId = u32;

/// What a state inherits from those before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    pub context: Context,
    /// From the start, in ticks on the ground.
    pub cost: f64,
    /// The estimate, less the straight line. A state in the air has that of its take-off.
    pub detour: f64,
    /// A bit for each script value that has changed since it left the ground.
    pub active: u64,
    /// The last node on the ground.
    pub take_off: NodeId,
    /// The section that it stands on.
    pub section: Option<u32>,
    /// The last place that it stood in, if there is a chart.
    pub place: Option<PlaceId>,
    /// It has died since then.
    pub has_died: bool,
    /// It has been to a goal, so nothing can trap it.
    pub has_finished: bool,
}

/// The way from a node to a later state.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub parent: NodeId,
    pub made: Move,
    pub ticks: u32,
    /// The later state's.
    pub lineage: Lineage,
}

pub(super) struct Node {
    pub branch: Branch,
    pub key: u64,
    pub tick: u64,
    pub body: Body,
    slots: Box<[Slot]>,
    /// The rest of the state, packed. It is empty if that is all as it starts.
    rest: Box<[u8]>,
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }
}

impl Tree {
    pub fn len(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    pub fn add(
        &mut self,
        simulator: &Simulator,
        mut branch: Branch,
        at: &TimedState,
        key: u64,
    ) -> NodeId {
        let node = self.len();
        // Naming every field makes the compiler point here when one is added.
        let State {
            body,
            slots: _,
            mailbox,
            switches,
            unseen,
        } = &at.state;
        let is_bare = mailbox.is_empty()
            && switches.is_settled()
            && switches.flipped.is_empty()
            && unseen.is_empty();
        let rest = if is_bare {
            Vec::new()
        } else {
            postcard::to_allocvec(&(mailbox.bytes(), switches, unseen))
                .expect("plain values can be packed")
        };
        if body.ground.is_some() {
            branch.lineage.take_off = node;
        }
        self.nodes.push(Node {
            branch,
            key,
            tick: at.tick,
            body: *body,
            slots: simulator.slots(&at.state).into(),
            rest: rest.into(),
        });
        node
    }

    pub fn set_context(&mut self, node: NodeId, context: Context) {
        self.nodes[node as usize].branch.lineage.context = context;
    }

    pub fn state(&self, node: NodeId) -> TimedState {
        let node = &self[node];
        let mut state = State::blank();
        state.body = node.body;
        state.slots[..node.slots.len()].copy_from_slice(&node.slots);
        if let Ok((mail, switches, unseen)) =
            postcard::from_bytes::<(&[u8], Switches, SwitchSet)>(&node.rest)
        {
            state.mailbox = Mailbox::from_bytes(mail).expect("these bytes were a mailbox");
            state.switches = switches;
            state.unseen = unseen;
        }
        TimedState {
            state,
            tick: node.tick,
        }
    }

    /// A branch from a node that has gone nowhere yet.
    pub fn branch(&self, parent: NodeId, made: Move) -> Branch {
        Branch {
            parent,
            made,
            ticks: 0,
            lineage: self[parent].branch.lineage,
        }
    }

    /// The inputs from `ancestor` to the end of a branch.
    pub fn inputs(&self, ancestor: NodeId, mut branch: Branch) -> Vec<Input> {
        let mut inputs = Vec::new();
        loop {
            inputs.extend(
                (0..branch.ticks)
                    .rev()
                    .map(|tick| branch.made.input_at(tick)),
            );
            if branch.parent <= ancestor {
                break;
            }
            branch = self[branch.parent].branch;
        }
        inputs.reverse();
        inputs
    }
}
