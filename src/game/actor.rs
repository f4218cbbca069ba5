//! What a game reads of a character or a bot.

use super::ignored_press::IgnoredPress;
use super::member::{ActorId, Member};
use super::shared::Shared;
use crate::ai::{Activity, Destination, Mind};
use crate::anim::{Pose, Sprite};
use crate::sim::{Bodies, Character, Events, Input, State, TickEvent};
use crate::world::{Face, Level, Moment, Scene};

/// A character or a bot of a [`Game`](super::Game), or of a [`Snapshot`](super::Snapshot), to read.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    member: &'a Member,
    tick: u64,
    shared: &'a Shared,
}

impl std::fmt::Debug for Actor<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Actor")
            .field("id", &self.id())
            .field("name", &self.name())
            .field("position", &self.state().position())
            .finish_non_exhaustive()
    }
}

impl<'a> Actor<'a> {
    pub(super) fn new(member: &'a Member, tick: u64, shared: &'a Shared) -> Self {
        Self {
            member,
            tick,
            shared,
        }
    }

    /// What the game's methods know it by.
    pub fn id(&self) -> ActorId {
        self.member.id
    }

    /// The name of its character's file or its bot's, without the folder and the extension.
    pub fn name(&self) -> &'a str {
        &self.member.role.definition.name
    }

    /// Whether a behaviour tree plays it.
    pub fn is_bot(&self) -> bool {
        self.member.role.is_bot()
    }

    /// Its position, velocity, ground, wall, script state and hash.
    pub fn state(&self) -> &'a State {
        &self.member.progress.state
    }

    /// The [`id`](crate::Thing::id) of the thing that it stands on.
    pub fn ground(&self) -> Option<u32> {
        let state = self.state();
        let rate = self.character().tuning.rate;
        let scene =
            Scene::new(self.moment(0), rate, &state.switches).turned(state.body.upside_down);
        let is_known = |face: &Face| scene.geometry.edge(face.edge).is_some();
        Some(scene.thing_at(state.body.ground.filter(is_known)?, state.body.position))
    }

    /// How it moves now: without its assists if they are off, and without any script that is.
    pub fn character(&self) -> &'a Character {
        &self.member.role.character
    }

    /// The level, with this actor's spawn.
    pub fn level(&self) -> &'a Level {
        &self.member.role.level
    }

    /// The level `ticks_ahead` ticks from now. With it, a [`Vm::quiet`](crate::Vm::quiet) can tick
    /// a copy of the state, to show what would happen. Driven things and other characters stand
    /// where they are now.
    pub fn moment(&self, ticks_ahead: u64) -> Moment<'a> {
        let tick = self.tick.wrapping_add(ticks_ahead);
        self.shared.moment(self.level(), tick, self.id())
    }

    /// The trace's `hash`: a digest of its state, and of the things that are characters.
    pub fn hash(&self) -> u64 {
        self.bodies().hash(self.state().hash())
    }

    pub(crate) fn bodies(&self) -> &'a Bodies {
        &self.shared.bodies
    }

    /// The input of the last tick, whether the game held it or the AI chose it.
    pub fn input(&self) -> Input {
        self.member.progress.input
    }

    /// What happened in the last tick, after what placing, pushing or killing it caused just
    /// before. Until its first tick, these are the events of its spawning.
    pub fn events(&self) -> Events<'a> {
        Events {
            log: &self.member.progress.log,
        }
    }

    /// The names of the zones that it entered along with those events, in order.
    pub fn zones_entered(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.zones(|event| match event {
            TickEvent::Enter(zone) => Some(zone),
            _ => None,
        })
    }

    /// The names of the zones that it left along with those events, in order.
    pub fn zones_left(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.zones(|event| match event {
            TickEvent::Exit(zone) => Some(zone),
            _ => None,
        })
    }

    /// With a `goal` event: the name of the zone.
    pub fn goal(&self) -> Option<&'a str> {
        let mut goals = self.zones(|event| match event {
            TickEvent::Goal(zone) => Some(zone),
            _ => None,
        });
        goals.next()
    }

    fn zones(&self, pick: fn(TickEvent) -> Option<u32>) -> impl Iterator<Item = &'a str> + use<'a> {
        let zones = &self.level().geometry.zones.named;
        let events = &self.member.progress.log.events;
        events.iter().filter_map(move |&event| {
            let zone = zones.get(pick(event)? as usize)?;
            Some(zone.name.as_str())
        })
    }

    /// With a `die` event: where its feet were. Its state is already back at the spawn.
    pub fn died_at(&self) -> Option<[f64; 2]> {
        self.member.progress.log.died_at.map(Into::into)
    }

    /// Whether it has just spawned, died or been placed, and so must not be drawn sliding to where
    /// it is.
    pub fn appeared(&self) -> bool {
        self.member.progress.appeared || self.member.progress.placed
    }

    /// The clip that is playing: a script's choice, or else `idle`, `run`, `anticipation`,
    /// `launch`, `peak`, `fall_start`, `fall_loop` or `land`.
    pub fn clip(&self) -> &'a str {
        let progress = &self.member.progress;
        progress
            .log
            .clip()
            .unwrap_or(progress.animator.phase.name())
    }

    /// Its sprite sheet, which a reload may change.
    pub fn sprite(&self) -> &'a Sprite {
        &self.member.role.definition.loaded.sprite
    }

    /// Which frame of the sheet to draw, and where.
    pub fn pose(&self) -> Pose {
        let progress = &self.member.progress;
        progress.animator.pose(
            self.character(),
            self.sprite(),
            &self.state().body,
            progress.log.clip(),
        )
    }

    /// What the AI is doing with it, or how its last trip to a destination ended.
    pub fn activity(&self) -> Activity {
        self.mind().map_or(Activity::Idle, Mind::activity)
    }

    /// Where it has been sent, until it arrives or gives up.
    pub fn destination(&self) -> Option<&'a Destination> {
        self.mind()?.destination()
    }

    /// The positions that the AI plans to take it through, one for each tick.
    pub fn path(&self) -> impl Iterator<Item = [f64; 2]> + use<'a> {
        let mind = self.mind().filter(|_| self.member.is_played_by_ai());
        mind.into_iter().flat_map(Mind::path)
    }

    fn mind(&self) -> Option<&'a Mind> {
        self.member.progress.mind.as_deref()
    }

    /// A press of jump that the last tick showed to have come to nothing.
    pub fn ignored_press(&self) -> Option<IgnoredPress> {
        self.member.progress.ignored_press
    }

    /// A press of jump that is still being followed, and would count as ignored if play ended here.
    pub fn unanswered_press(&self) -> Option<IgnoredPress> {
        self.member
            .progress
            .presses
            .finish(self.character(), self.state())
    }
}
