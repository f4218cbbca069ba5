//! What a game reads of a thing that is a character.

use super::looks::{Look, Looks};
use crate::anim::{Animator, Pose, Sprite};
use crate::load::LoadedCast;
use crate::sim::{Character, Events, State, ThingState};

/// A thing with a `character` that is on, in a [`Game`](super::Game) or a
/// [`Snapshot`](super::Snapshot), to read. Its name, kind and props are its [`Thing`](crate::Thing)'s.
#[derive(Clone, Copy)]
pub struct MovingThing<'a> {
    pub(super) state: ThingState<'a>,
    pub(super) cast: &'a LoadedCast,
    pub(super) looks: &'a Looks,
    pub(super) tick: u64,
    pub(super) is_zone: bool,
}

impl std::fmt::Debug for MovingThing<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("MovingThing")
            .field("id", &self.id())
            .field("character", &self.character_name())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}

impl<'a> MovingThing<'a> {
    /// Its [`Thing::id`](crate::Thing::id).
    pub fn id(&self) -> u32 {
        self.state.thing
    }

    /// The name of its character's file, without the folder and the extension. One that is written
    /// in place has the name of the first thing with those keys, or else `thing`.
    pub fn character_name(&self) -> &'a str {
        &self.cast.characters[self.role()].name
    }

    /// How it moves now, with this thing's size.
    pub fn character(&self) -> &'a Character {
        self.cast.cast.character(self.state.slot)
    }

    /// Its character's sprite sheet, which a reload may change.
    pub fn sprite(&self) -> &'a Sprite {
        &self.cast.characters[self.role()].sprite
    }

    /// Whether its character names a sheet. If not, draw it as any other thing, since
    /// [`sprite`](Self::sprite) is then only the built-in player's.
    pub fn has_sprite(&self) -> bool {
        !self.sprite().is_stand_in
    }

    /// -1 for left and 1 for right.
    pub fn facing(&self) -> f64 {
        f64::from(self.state.body.facing)
    }

    /// The bottom centre of its box, in px.
    pub fn position(&self) -> [f64; 2] {
        self.state.body.level_position().into()
    }

    /// In px/s. On the ground it is relative to the ground.
    pub fn velocity(&self) -> [f64; 2] {
        self.state.body.turned(self.state.body.velocity).into()
    }

    /// Whether it stands on something.
    pub fn grounded(&self) -> bool {
        self.state.body.ground.is_some()
    }

    /// A copy of its state, for all else, such as its scripts' values. It has no switches.
    pub fn state(&self) -> State {
        self.state.state()
    }

    /// What happened to it in the last tick, and since.
    pub fn events(&self) -> Events<'a> {
        Events {
            log: self.looks.reports.log_of(self.state.slot),
        }
    }

    /// Whether it has just started, died, or been launched or placed, and so must not be drawn
    /// sliding to where it is.
    pub fn appeared(&self) -> bool {
        self.look()
            .is_some_and(|look| look.appeared == Some(self.tick))
    }

    /// As [`Actor::clip`](super::Actor::clip).
    pub fn clip(&self) -> &'a str {
        self.scripted_clip().unwrap_or(self.animator().phase.name())
    }

    /// Which frame of the sheet to draw, and where. A shape neither leans nor squashes, since others
    /// stand on it.
    pub fn pose(&self) -> Pose {
        let (body, clip) = (self.state.body, self.scripted_clip());
        let pose = if self.is_zone {
            Animator::pose
        } else {
            Animator::rigid_pose
        };
        pose(
            &self.animator(),
            self.character(),
            self.sprite(),
            body,
            clip,
        )
    }

    fn role(&self) -> usize {
        self.cast.cast.role(self.state.slot)
    }

    fn look(&self) -> Option<&'a Look> {
        self.looks.get(self.state.slot)
    }

    fn scripted_clip(&self) -> Option<&'a str> {
        Some(self.look()?.clip.as_str()).filter(|clip| !clip.is_empty())
    }

    fn animator(&self) -> Animator {
        match self.look() {
            Some(look) => look.animator_at(self.tick, self.character().tuning.rate),
            None => Animator::at_spawn(self.state.body),
        }
    }
}
