//! Where the roamers are: the things that are characters, the driven things and the players.
//!
//! Their places are no function of the tick, so a level's own indexes leave them out.

use super::edge::{Edge, Face};
use super::moving_grid::MovingGrid;
use super::thing::{ThingKind, Things, is_player};
use super::tolerance::{SEAM, TOUCH};
use super::vector::{Bounds, Vector};
use std::sync::Arc;

/// The normals of a box's sides, in the order of a player's edges.
const SIDES: [Vector; 4] = [Vector::UP, Vector::RIGHT, Vector::DOWN, Vector::LEFT];

/// One roamer during one tick, in the level's own frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub thing: u32,
    pub kind: ThingKind,
    /// A character is one box, whose size may change.
    pub is_character: bool,
    /// False for a character that is off, or that waits for room.
    pub is_present: bool,
    /// It rests on the one whose turn it is, which therefore moves as if it weren't there.
    pub is_rider: bool,
    /// Round it at no offset.
    pub bounds: Bounds,
    /// At the start of the tick and at its end. They are equal until it has had its turn.
    pub offsets: [Vector; 2],
    /// All that it covers in this tick.
    pub reach: Bounds,
    /// Where it was, if it has appeared here in this tick instead of moving.
    pub left: Option<Bounds>,
    /// Where a driven thing is to be at the end of the next tick.
    pub target: Vector,
    pub stance: Stance,
    /// How many bytes of events it has been sent in this tick.
    pub mail_bytes: u16,
}

/// What others can tell of a character, besides its box.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    /// Relative to its ground.
    pub velocity: Vector,
    /// In its own frame.
    pub ground: Option<Face>,
    pub upside_down: bool,
    pub facing: i8,
    pub move_x: f64,
}

/// What a game adds to a level. A roamer's slot is its index in `places`.
#[derive(Clone, Debug)]
pub(crate) struct Surroundings {
    /// The things that are characters, then the driven ones, and then the players.
    places: Vec<Place>,
    /// For each player, the sides of its box, which are yet to be fitted to it.
    player_edges: Arc<[[Edge; 4]]>,
    grid: MovingGrid,
    /// Round all that can stop or touch a character, and perhaps where that was before.
    extent: Bounds,
    /// Whether `extent` has anything in it. Each move asks.
    has_obstacles: bool,
    /// Some thing has an `on_touch`, so everyone must note what they touch.
    pub notes_touches: bool,
}

impl Place {
    fn new(thing: u32, kind: ThingKind, bounds: Bounds, is_character: bool) -> Self {
        Self {
            thing,
            kind,
            is_character,
            is_present: true,
            is_rider: false,
            bounds,
            offsets: [Vector::ZERO; 2],
            reach: bounds,
            left: None,
            target: Vector::ZERO,
            stance: Stance::default(),
            mail_bytes: 0,
        }
    }

    /// Its bounds, `clock` of the way through the tick.
    #[inline]
    pub fn bounds_at(&self, clock: f64) -> Bounds {
        self.bounds
            .shifted(self.offsets[0].towards(self.offsets[1], clock))
    }

    /// Whether its feet are on the other's box as the tick starts.
    pub fn rests_on(&self, other: &Self) -> bool {
        let [own, below] = [self, other].map(|place| match self.stance.upside_down {
            true => place.bounds_at(0.0).mirrored(),
            false => place.bounds_at(0.0),
        });
        self.stance.ground.is_some()
            && (own.min.y - below.max.y).abs() <= SEAM
            && own.min.x.max(below.min.x) <= own.max.x.min(below.max.x) + TOUCH
    }

    /// Players pass through each other unless they have a kind.
    #[inline]
    pub fn is_obstacle(&self) -> bool {
        !(self.kind.is_zone() && is_player(self.thing))
    }
}

impl Surroundings {
    /// With every thing where its file puts it, and no players.
    pub(super) fn new(things: &Things, tile: f64) -> Self {
        let roamers = things.characters.iter().chain(&things.driven);
        let place = |&thing: &u32| {
            let record = &things[thing];
            let is_character = record.actor.is_some();
            Place::new(thing, record.definition.kind, record.bounds, is_character)
        };
        let places: Vec<Place> = roamers.map(place).collect();
        let all = things.records.iter().map(|record| record.bounds);
        let mut surroundings = Self {
            grid: MovingGrid::new(tile, all.fold(Bounds::EMPTY, Bounds::union), places.len()),
            places,
            player_edges: Arc::default(),
            extent: Bounds::EMPTY,
            has_obstacles: false,
            notes_touches: false,
        };
        (0..surroundings.places.len()).for_each(|slot| surroundings.index(slot));
        surroundings
    }

    /// Becomes a copy of another of the same level, of whose first `count` places only those in
    /// `slots` differ. It allocates nothing, unless the other has more players.
    #[inline]
    pub fn copy_from(&mut self, other: &Self, count: usize, slots: impl Iterator<Item = usize>) {
        if self.places.is_empty() && other.places.is_empty() {
            return;
        }
        self.places.truncate(count);
        self.places.extend_from_slice(&other.places[count..]);
        slots.for_each(|slot| self.places[slot] = other.places[slot]);
        if !Arc::ptr_eq(&self.player_edges, &other.player_edges) {
            self.player_edges = other.player_edges.clone();
        }
        self.grid.clone_from(&other.grid);
        self.extent = other.extent;
        self.has_obstacles = other.has_obstacles;
    }

    #[inline]
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// For what doesn't change where it is.
    #[inline]
    pub fn place_mut(&mut self, slot: usize) -> &mut Place {
        &mut self.places[slot]
    }

    #[inline]
    pub fn first_player(&self) -> usize {
        self.places.len() - self.player_edges.len()
    }

    #[inline]
    pub fn players(&self) -> &[Place] {
        &self.places[self.first_player()..]
    }

    #[inline]
    pub fn slot_of(&self, things: &Things, thing: u32) -> Option<usize> {
        if is_player(thing) {
            let index = self.players().iter().position(|one| one.thing == thing)?;
            return Some(self.first_player() + index);
        }
        let record = things.records.get(thing as usize)?;
        let driver = || Some(things.characters.len() + record.driver? as usize);
        record.actor.map(usize::from).or_else(driver)
    }

    #[inline]
    pub fn place_of(&self, things: &Things, thing: u32) -> Option<&Place> {
        self.places.get(self.slot_of(things, thing)?)
    }

    /// A player's edges are numbered from four times its thing's id.
    #[cold]
    pub(super) fn player_edge(&self, index: u32) -> Option<&Edge> {
        let mut players = self.player_edges.iter();
        let edges = players.find(|edges| edges[0].thing == index / 4)?;
        Some(&edges[index as usize % 4])
    }

    /// Lists these players, by their things' ids, in place of any others. They are not yet present.
    pub fn set_players(&mut self, players: impl Iterator<Item = (u32, ThingKind)>) {
        for slot in self.first_player()..self.places.len() {
            self.grid.remove(slot);
        }
        self.places.truncate(self.first_player());
        let mut edges = Vec::new();
        for (thing, kind) in players {
            self.places.push(Place {
                is_present: false,
                ..Place::new(thing, kind, Bounds::around([Vector::ZERO]), true)
            });
            edges.push(SIDES.map(|normal| Edge {
                thing,
                platform: Some(thing),
                one_way: kind == ThingKind::OneWay,
                ..Edge::new(Vector::ZERO, normal.tangent())
            }));
        }
        self.player_edges = edges.into();
    }

    /// Has a roamer of these bounds go from one offset to another in this tick.
    #[inline]
    pub fn set(&mut self, slot: usize, bounds: Bounds, offsets: [Vector; 2]) {
        let place = &mut self.places[slot];
        place.is_present = true;
        place.bounds = bounds;
        place.offsets = offsets;
        place.reach = bounds.shifted(offsets[0]).union(bounds.shifted(offsets[1]));
        self.index(slot);
    }

    /// Takes a character out, and leaves it with these bounds and no offset.
    pub fn remove(&mut self, slot: usize, bounds: Bounds) {
        let Place { thing, kind, .. } = self.places[slot];
        self.places[slot] = Place {
            is_present: false,
            ..Place::new(thing, kind, bounds, true)
        };
        self.grid.remove(slot);
    }

    /// Ends a roamer's tick.
    #[inline]
    pub fn rest(&mut self, slot: usize) {
        let place = &mut self.places[slot];
        place.offsets[0] = place.offsets[1];
        // It is within its old reach, by which the grid still finds it.
        place.reach = place.bounds.shifted(place.offsets[1]);
        place.left = None;
    }

    /// The slots of the driven things.
    pub fn driven(&self, things: &Things) -> std::ops::Range<usize> {
        things.characters.len()..self.first_player()
    }

    /// Where each driven thing is, and where it is to be at the end of the next tick.
    pub fn driven_offsets(&self) -> impl Iterator<Item = [Vector; 2]> {
        let driven = self.places.iter().filter(|place| !place.is_character);
        driven.map(|place| [place.offsets[0], place.target])
    }

    /// The other way round from `driven_offsets`.
    pub fn drive(&mut self, things: &Things, offsets: impl IntoIterator<Item = [Vector; 2]>) {
        for (slot, [now, next]) in self.driven(things).zip(offsets) {
            self.set(slot, self.places[slot].bounds, [now; 2]);
            self.places[slot].target = next;
        }
    }

    /// Sends a driven thing on its way to its target. False if it is there already.
    #[inline]
    pub fn set_off(&mut self, slot: usize) -> bool {
        let place = &self.places[slot];
        let moves = place.target != place.offsets[0];
        if moves {
            self.set(slot, place.bounds, [place.offsets[0], place.target]);
        }
        moves
    }

    /// Takes the driven things back to where they were before they set off.
    pub fn recall(&mut self, things: &Things) {
        for slot in self.driven(things) {
            let Place {
                bounds, offsets, ..
            } = self.places[slot];
            self.set(slot, bounds, [offsets[0]; 2]);
        }
    }

    #[inline]
    fn index(&mut self, slot: usize) {
        let place = &self.places[slot];
        self.grid.set(slot, place.reach);
        if place.is_obstacle() {
            self.extent = self.extent.union(place.reach);
            self.has_obstacles = true;
        }
    }

    #[inline(always)]
    pub fn has_obstacles(&self) -> bool {
        self.has_obstacles
    }

    /// Whether anything within `area` but the viewer itself can stop or touch a character.
    #[inline(always)]
    pub(super) fn obstructs(&self, area: Bounds, viewer: u32) -> bool {
        self.may_obstruct(area) && self.has_obstacle_in(area, viewer)
    }

    // Out of line and cold, so that a tick with nothing near keeps its numbers in registers.
    #[cold]
    fn has_obstacle_in(&self, area: Bounds, viewer: u32) -> bool {
        let mut any = false;
        self.near(area, |_, place| {
            any |= place.thing != viewer && place.is_obstacle()
        });
        any
    }

    /// False if nothing within `area` can stop or touch a character.
    #[inline(always)]
    pub(super) fn may_obstruct(&self, area: Bounds) -> bool {
        self.has_obstacles && self.extent.meets(area)
    }

    /// Calls `visit` with the slot of each roamer that is present, and gets to `area` in this tick.
    #[inline]
    pub fn near<'a>(&'a self, area: Bounds, mut visit: impl FnMut(usize, &'a Place)) {
        self.grid.near(area, |slot| {
            let place = &self.places[slot];
            if place.reach.meets(area) && place.is_present {
                visit(slot, place);
            }
        });
    }
}
