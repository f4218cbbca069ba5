//! The places to stand, and the links between them that the real tick has shown.
//! It tells which places lead to a goal.

use super::table::{Set, Table, digest};
use crate::world::Vector;

/// A place is a body's width of ground, in one context, or else the start of a search that is in
/// the air.
pub(in crate::ai) type PlaceId = u32;

/// Stands for every goal.
pub(super) const GOAL: PlaceId = 0;

/// What a state carries that its place doesn't tell, and that may keep it from taking a link.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::ai) struct Burden {
    /// The switches of the things that it has used up, sorted.
    pub spent: Vec<u16>,
    pub checkpoint: Option<Vector>,
    /// How many of the coins or keys that it took it no longer has.
    pub loss: u32,
}

#[derive(Clone, Default)]
pub(super) struct Link {
    pub from: PlaceId,
    /// The switches of the things that it uses up.
    pub uses: Vec<u16>,
    /// The switches of the used-up things that were in its way, such as a door that was unlocked.
    pub needs_gone: Vec<u16>,
    /// For a link by dying, where it starts again.
    pub respawn: Option<Option<Vector>>,
}

impl Link {
    fn is_open_to(&self, burden: &Burden) -> bool {
        let is_spent = |switch: &u16| burden.spent.binary_search(switch).is_ok();
        self.respawn
            .is_none_or(|checkpoint| checkpoint == burden.checkpoint)
            && !self.uses.iter().any(is_spent)
            && self.needs_gone.iter().all(is_spent)
    }
}

/// A state that shows that a place can be got into.
#[derive(Clone)]
pub(in crate::ai) struct Witness {
    pub node: u32,
    pub context: u64,
    /// The place and the section that it stands on, if any.
    pub footing: Option<(PlaceId, u32)>,
    pub burden: Burden,
}

#[derive(Default)]
struct Place {
    arrivals: Vec<Link>,
    /// Indexes of `Chart::witnesses`.
    witnesses: Vec<usize>,
    is_safe: bool,
}

pub(in crate::ai) struct Chart {
    ids: Table<PlaceId>,
    places: Vec<Place>,
    links: Set,
    aloft: Set,
    pub witnesses: Vec<Witness>,
    /// That for which the places are marked safe.
    burden: Burden,
}

impl Default for Chart {
    fn default() -> Self {
        let goal = Place {
            is_safe: true,
            ..Place::default()
        };
        Self {
            ids: Table::default(),
            places: vec![goal],
            links: Set::default(),
            aloft: Set::default(),
            witnesses: Vec::new(),
            burden: Burden::default(),
        }
    }
}

impl Chart {
    pub(super) fn place(&mut self, key: u64) -> PlaceId {
        *self.ids.entry(key).or_insert_with(|| {
            self.places.push(Place::default());
            self.places.len() as PlaceId - 1
        })
    }

    pub(super) fn link(&mut self, link: Link, to: PlaceId) {
        let mut key = digest([link.from.into(), to.into()]);
        for &switch in &link.uses {
            key = digest([key, switch.into()]);
        }
        for &switch in &link.needs_gone {
            key = digest([key, (!switch).into()]);
        }
        if let Some(checkpoint) = link.respawn {
            key = digest([key, checkpoint_digest(checkpoint)]);
        }
        if link.from == to || !self.links.insert(key) {
            return;
        }
        if self.places[to as usize].is_safe && link.is_open_to(&self.burden) {
            self.spread_safety(link.from);
        }
        self.places[to as usize].arrivals.push(link);
    }

    /// Where a state with this burden would go among the witnesses, if it is worth keeping.
    /// A place keeps its first state, and for each checkpoint and loss the one that has used up
    /// most.
    pub(super) fn room_for(&self, place: PlaceId, burden: &Burden) -> Option<usize> {
        let kept = &self.places[place as usize].witnesses;
        for (order, &index) in kept.iter().enumerate().rev() {
            let other = &self.witnesses[index].burden;
            if other.checkpoint != burden.checkpoint || other.loss != burden.loss {
                continue;
            }
            if other.spent.len() >= burden.spent.len() {
                return None;
            }
            if order > 0 {
                return Some(index);
            }
        }
        Some(self.witnesses.len())
    }

    /// Likewise for a state that stands nowhere. One is kept for each `kind`.
    pub(super) fn room_aloft(&mut self, kind: u64) -> Option<usize> {
        self.aloft.insert(kind).then_some(self.witnesses.len())
    }

    pub(super) fn keep(&mut self, index: usize, witness: Witness) {
        if index < self.witnesses.len() {
            self.witnesses[index] = witness;
            return;
        }
        if let Some((place, _)) = witness.footing {
            self.places[place as usize].witnesses.push(index);
        }
        self.witnesses.push(witness);
    }

    /// Marks the places from which links lead to a goal under a burden.
    /// Returns how many places that looked at.
    pub fn assume(&mut self, burden: &Burden) -> usize {
        if *burden == self.burden {
            return 0;
        }
        self.burden = burden.clone();
        for place in &mut self.places {
            place.is_safe = false;
        }
        self.spread_safety(GOAL);
        self.places.len()
    }

    pub fn is_safe(&self, place: PlaceId) -> bool {
        self.places[place as usize].is_safe
    }

    /// Marks a place as safe under the present burden, and all that lead to it.
    pub(super) fn spread_safety(&mut self, start: PlaceId) {
        let mut waiting = vec![start];
        while let Some(index) = waiting.pop() {
            let place = &mut self.places[index as usize];
            if place.is_safe {
                continue;
            }
            place.is_safe = true;
            for link in &place.arrivals {
                if link.is_open_to(&self.burden) {
                    waiting.push(link.from);
                }
            }
        }
    }
}

pub(super) fn checkpoint_digest(checkpoint: Option<Vector>) -> u64 {
    checkpoint.map_or(0, |at| digest([at.x.to_bits(), at.y.to_bits()]))
}
