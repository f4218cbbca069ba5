//! The part of a level that changes, and that a game's actors share: the switches, the driven things
//! and the things that are characters.

use super::kept::Kept;
use super::looks::Looks;
use super::member::{ActorId, Member};
use crate::error::{Error, shorten, suggest};
use crate::sim::{Bodies, Cast};
use crate::world::{Level, Moment, Scene, SwitchTarget, Switches, Things, Vector, player_thing};

/// Between two ticks, every actor's state has a copy of these switches.
#[derive(Clone)]
pub(super) struct Shared {
    pub switches: Kept<Switches>,
    pub bodies: Bodies,
    pub looks: Looks,
}

impl Shared {
    /// As the level's file has it, with no thing started yet.
    pub fn new(level: &Level, cast: &Cast) -> Self {
        Self {
            switches: Switches::UNTOUCHED.into(),
            bodies: Bodies::new(level, cast),
            looks: Looks::default(),
        }
    }

    /// The switches and the driven things for an edited level, by name and order.
    pub fn carried(&self, old_level: &Level, level: &Level, cast: &Cast) -> Self {
        let old_things = &old_level.geometry.things;
        let things = &level.geometry.things;
        let mut driven = vec![[Vector::ZERO; 2]; things.driven.len()];
        let old_offsets = self.bodies.surroundings.driven_offsets();
        for (&old, offsets) in old_things.driven.iter().zip(old_offsets) {
            if let Some(driver) = things
                .successor(old_things, old)
                .and_then(|thing| things[thing].driver)
            {
                driven[driver as usize] = offsets;
            }
        }
        let switches = self.switches.carried(old_things, things);
        let mut bodies = Bodies::new(level, cast);
        bodies.surroundings.drive(things, driven);
        bodies.take_switches_as_seen(&switches.flipped);
        Self {
            switches: switches.into(),
            bodies,
            looks: Looks::default(),
        }
    }

    /// The level as one actor has it.
    #[inline]
    pub fn moment<'a>(&'a self, level: &'a Level, tick: u64, id: ActorId) -> Moment<'a> {
        let moment = level.at(tick).within(&self.bodies.surroundings);
        moment.seen_by(thing_of(id))
    }

    pub fn switch(&mut self, things: &Things, name: &str, on: bool) -> Result<(), Error> {
        let mut switches = places(things, name, "`switch`", |thing| things[thing].switch)?;
        if let Some(switch) = switches.next() {
            let target = SwitchTarget {
                switch,
                whole_name: true,
            };
            self.switches.set(things, target, on);
        }
        Ok(())
    }

    pub fn switch_thing(&mut self, things: &Things, thing: u32, on: bool) -> Result<(), Error> {
        let record = things.records.get(thing as usize);
        let Some(switch) = record.and_then(|record| record.switch) else {
            let message = format!("the level has no thing {thing} with a `switch`");
            return Err(Error::new(message).help("an id lasts only until the level is reloaded"));
        };
        let target = SwitchTarget {
            switch,
            whole_name: false,
        };
        self.switches.set(things, target, on);
        Ok(())
    }

    pub fn drive(&mut self, things: &Things, name: &str, offset: Vector) -> Result<(), Error> {
        let surroundings = &mut self.bodies.surroundings;
        let first = surroundings.driven(things).start;
        for driver in places(things, name, "`driven: true`", |thing| things[thing].driver)? {
            surroundings.place_mut(first + driver as usize).target = offset;
        }
        Ok(())
    }

    /// Notes who the players are, and where.
    pub fn list_players(&mut self, members: &[Member]) {
        let kind = |member: &Member| (thing_of(member.id), member.role.character.tuning.kind);
        self.bodies
            .surroundings
            .set_players(members.iter().map(kind));
        for (index, member) in members.iter().enumerate() {
            let width = member.role.character.tuning.width;
            self.bodies
                .show_player(index, &member.progress.state.body, width, None);
        }
        self.bodies.wake_all();
    }

    /// Turns on the solids that nobody is in any more.
    pub fn end_waiting(&mut self, level: &Level, tick: u64, rate: u32) {
        let moment = level.at(tick).within(&self.bodies.surroundings);
        let scene = Scene::new(moment, rate.into(), &Switches::UNTOUCHED);
        self.switches.end_waiting(&level.geometry.things, |thing| {
            !scene.has_bystander_in(thing)
        });
    }

    #[inline]
    pub fn hand_out(&self, members: &mut [Member]) {
        for member in members {
            member.progress.state.switches.copy_from(&self.switches);
        }
    }
}

/// The thing that an actor is to scripts.
#[inline]
pub(super) fn thing_of(id: ActorId) -> u32 {
    player_thing(u64::from(id) as u32)
}

/// The place that each thing of a name has in some list. It is an error if one has none.
fn places<T>(
    things: &Things,
    name: &str,
    key: &str,
    place: impl Fn(u32) -> Option<T>,
) -> Result<impl Iterator<Item = T>, Error> {
    let named = things.named(name);
    if named.is_empty() {
        let known = things.by_name.keys().map(String::as_str);
        let message = format!("the level has nothing called `{}`", shorten(name));
        return Err(Error::new(message).help(suggest(name, known)));
    }
    if named.iter().any(|&thing| place(thing).is_none()) {
        let message = format!("a thing called `{}` has no {key}", shorten(name));
        return Err(Error::new(message).help(format!("give each thing of that name {key}")));
    }
    Ok(named.iter().filter_map(move |&thing| place(thing)))
}
