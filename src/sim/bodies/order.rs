//! Whose turn it is. The order follows from the states at the start of the tick, and not from who
//! is asleep, so that sleeping changes no result.

use crate::world::{Scene, ThingKind, is_player};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Whatever carries or pushes goes before whatever it may meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    /// Nobody has moved yet.
    #[default]
    Before,
    Shapes,
    Zones,
    /// Players that can be stood on, and the shapes that rest on them.
    Bearers,
    Players,
}

/// Turns are taken in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    pub phase: Phase,
    /// How often gravity turns over in the stack that it rests on. Heights then don't compare.
    flips: u16,
    /// The lowest first, which puts supports before their riders, and what is about to land on them.
    height: i64,
    /// The foremost first, so that a row on a lift doesn't run into itself.
    rank: i64,
    pub slot: u16,
}

#[derive(Clone, Copy, Default)]
struct Memo {
    /// The round that it was worked out in.
    round: u64,
    turn: Turn,
    /// How fast it is going to the right, with all that carries it.
    pace: f64,
}

#[derive(Default)]
pub(super) struct Order {
    round: u64,
    memos: Vec<Memo>,
    /// The shapes that are yet to move. The others go by their slots.
    queue: BinaryHeap<Reverse<Turn>>,
    pub now: Turn,
}

impl Turn {
    pub fn by_slot(phase: Phase, slot: usize) -> Self {
        Self {
            phase,
            slot: slot as u16,
            ..Self::default()
        }
    }
}

impl Order {
    #[inline]
    pub fn begin(&mut self, slots: usize) {
        self.round += 1;
        if self.memos.len() < slots {
            self.memos.resize(slots, Memo::default());
            self.queue.reserve(slots);
        }
        self.queue.clear();
        self.now = Turn::default();
    }

    /// It must be asked before the character first acts in a round.
    #[inline]
    pub fn turn_of(&mut self, scene: Scene, slot: usize) -> Turn {
        let place = &scene.surroundings.places()[slot];
        match place.kind {
            ThingKind::Solid | ThingKind::OneWay => self.memo_of(scene, slot).turn,
            _ if is_player(place.thing) => Turn::by_slot(Phase::Players, slot),
            _ => Turn::by_slot(Phase::Zones, slot),
        }
    }

    /// Gives a shape a turn, unless that has passed.
    pub fn enqueue(&mut self, scene: Scene, slot: usize) {
        let turn = self.turn_of(scene, slot);
        if turn > self.now {
            self.queue.push(Reverse(turn));
        }
    }

    /// Moves on to the next shape of this phase.
    #[inline]
    pub fn next_shape(&mut self, phase: Phase) -> Option<usize> {
        self.queue.peek().filter(|next| next.0.phase == phase)?;
        self.now = self.queue.pop()?.0;
        Some(self.now.slot.into())
    }

    fn memo_of(&mut self, scene: Scene, slot: usize) -> Memo {
        if self.memos[slot].round == self.round {
            return self.memos[slot];
        }
        let places = scene.surroundings.places();
        let place = &places[slot];
        let phase = match is_player(place.thing) {
            true => Phase::Bearers,
            false => Phase::Shapes,
        };
        let mut memo = Memo {
            round: self.round,
            turn: Turn::by_slot(phase, slot),
            pace: place.stance.velocity.x,
        };
        // This ends any ring of supports.
        self.memos[slot] = memo;
        let own = scene.turned(place.stance.upside_down);
        if let Some(face) = place.stance.ground.filter(|&face| own.has_edge(face)) {
            let things = &scene.geometry.things;
            let support = scene.surroundings.slot_of(things, own.edge(face).thing);
            match support.filter(|&support| places[support].is_character) {
                None => memo.pace += own.velocity(face).x,
                // One upside down, and each on the other.
                Some(support) if stands_on(scene, support, place.thing) => {}
                Some(support) => {
                    let below = self.memo_of(scene, support);
                    memo.turn.phase = phase.max(below.turn.phase);
                    let flips = places[support].stance.upside_down != place.stance.upside_down;
                    memo.turn.flips = below.turn.flips + u16::from(flips);
                    memo.pace += below.pace + own.belt(face);
                }
            }
        }
        let bounds = own.oriented(place.bounds_at(0.0));
        memo.turn.height = ordered(bounds.min.y);
        if memo.pace != 0.0 {
            memo.turn.rank = ordered(-bounds.min.x * memo.pace.signum());
        }
        self.memos[slot] = memo;
        memo
    }
}

fn stands_on(scene: Scene, slot: usize, thing: u32) -> bool {
    let stance = &scene.surroundings.places()[slot].stance;
    let scene = scene.turned(stance.upside_down);
    let ground = stance.ground.filter(|&face| scene.has_edge(face));
    ground.is_some_and(|face| scene.edge(face).thing == thing)
}

/// In sixteenths of a px, so that rounding doesn't put one of two level boxes lower.
fn ordered(length: f64) -> i64 {
    (length * 16.0 + 0.5) as i64
}
