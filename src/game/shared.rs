//! The part of a level that changes, and that a game's actors share: switches and driven things.

use super::kept::Kept;
use super::member::{ActorId, Member};
use crate::error::{Error, shorten, suggest};

use crate::world::{Level, Scene, Surroundings, SwitchTarget, Switches, Things, Vector};

/// Between two ticks, every actor's state has a copy of these switches.
#[derive(Clone)]
pub(super) struct Shared {
    pub switches: Kept<Switches>,
    /// With the driven things on their way to where the host has sent them.
    pub moving: Surroundings,
    /// With them standing where they are, as previews and the AI take them to.
    pub resting: Surroundings,
}

impl Shared {
    /// As the level's file has it.
    pub fn new(level: &Level) -> Self {
        let count = level.geometry.things.driven.len();
        Self::with(Switches::UNTOUCHED.into(), vec![[Vector::ZERO; 2]; count])
    }

    /// `driven` has each driven thing's offset now, and at the end of the next tick.
    pub fn with(switches: Kept<Switches>, driven: Vec<[Vector; 2]>) -> Self {
        let resting = driven.iter().map(|&[now, _]| [now; 2]).collect();
        Self {
            switches,
            moving: Surroundings {
                driven,
                ..Surroundings::default()
            },
            resting: Surroundings {
                driven: resting,
                ..Surroundings::default()
            },
        }
    }

    /// The same for an edited level, by name and order.
    pub fn carried(&self, old_level: &Level, level: &Level) -> Self {
        let old_things = &old_level.geometry.things;
        let things = &level.geometry.things;
        let mut driven = vec![[Vector::ZERO; 2]; things.driven.len()];
        for (&old, &offsets) in old_things.driven.iter().zip(&self.moving.driven) {
            if let Some(driver) = things
                .successor(old_things, old)
                .and_then(|thing| things[thing].driver)
            {
                driven[driver as usize] = offsets;
            }
        }
        Self::with(self.switches.carried(old_things, things).into(), driven)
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
        for driver in places(things, name, "`driven: true`", |thing| things[thing].driver)? {
            let [_, next] = &mut self.moving.driven[driver as usize];
            *next = offset;
        }
        Ok(())
    }

    /// The driven things have got to where they were sent.
    #[inline]
    pub fn end_tick(&mut self) {
        for (moving, resting) in self.moving.driven.iter_mut().zip(&mut self.resting.driven) {
            let [_, next] = *moving;
            *moving = [next; 2];
            *resting = [next; 2];
        }
    }

    /// Notes where everyone is, so that no solid comes on in anyone.
    pub fn note_boxes(&mut self, members: &[Member]) {
        self.moving.boxes.clear();
        self.moving.boxes.extend(
            members
                .iter()
                .map(|member| (owner(member.id), member.hull())),
        );
    }

    /// For what one actor does between two ticks.
    pub fn surroundings_of(&self, id: ActorId) -> Surroundings {
        Surroundings {
            driven: self.resting.driven.clone(),
            boxes: self.moving.boxes.clone(),
            owner: Some(owner(id)),
        }
    }

    /// Turns on the solids that nobody is in any more, and gives every actor the switches.
    pub fn settle(&mut self, level: &Level, tick: u64, rate: u32, members: &mut [Member]) {
        self.note_boxes(members);
        self.moving.owner = None;
        let moment = level.at(tick).within(&self.moving);
        let scene = Scene::new(moment, rate.into(), &Switches::UNTOUCHED);
        self.switches.end_waiting(&level.geometry.things, |thing| {
            !scene.has_bystander_in(thing)
        });
        self.hand_out(members);
    }

    pub fn hand_out(&self, members: &mut [Member]) {
        for member in members {
            member.progress.state.borrow_switches(&self.switches);
        }
    }
}

/// The number by which timed changes know an actor.
pub(super) fn owner(id: ActorId) -> u32 {
    u64::from(id) as u32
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
