//! What a level's file says of each thing, besides its outline. A thing is known by its index.

use super::path::Path;
use super::switch_set::SwitchSet;
use super::tolerance::{MOST_CHARACTERS, MOST_SWITCHES, WORLD_LIMIT};
use super::vector::{Bounds, Vector};
use crate::error::Error;
use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// The plain tiles of a map are one thing, and its plain one-way tiles another.
pub(crate) const PLAIN_TILES: u32 = 0;
pub(crate) const PLAIN_ONE_WAY_TILES: u32 = 1;

/// The name that players and bots have as things.
pub(crate) const PLAYER: &str = "player";
/// Their ids, which are beyond any level's own, and leave room for the ids of their four edges.
const PLAYERS: Range<u32> = 1 << 28..1 << 29;
/// The id of no thing.
pub(crate) const NOBODY: u32 = u32::MAX;

/// The id of the player with this number.
#[inline]
pub(crate) fn player_thing(number: u32) -> u32 {
    PLAYERS.start + number % PLAYERS.start
}

#[inline]
pub(crate) fn is_player(thing: u32) -> bool {
    PLAYERS.contains(&thing)
}

/// What scripts can read of any thing, and so no prop may be called.
pub(crate) const OWN_FIELDS: [&str; 11] = [
    "name", "kind", "on", "x", "y", "left", "right", "bottom", "top", "vx", "vy",
];

/// What a thing does to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThingKind {
    /// A shape that stops it from every side.
    Solid,
    /// A shape that stops it only from above.
    OneWay,
    /// A zone that only scripts and games notice.
    Trigger,
    /// A zone that gives the `goal` event.
    Goal,
    /// A zone that kills.
    Hazard,
}

impl ThingKind {
    /// As files and scripts spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::OneWay => "one_way",
            Self::Trigger => "trigger",
            Self::Goal => "goal",
            Self::Hazard => "hazard",
        }
    }

    /// Whether a character passes through it.
    pub fn is_zone(self) -> bool {
        !matches!(self, Self::Solid | Self::OneWay)
    }
}

/// One of a thing's `props`, in px, seconds and degrees.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prop {
    /// `true` or `false`.
    Boolean(bool),
    /// A whole number that was written without a unit.
    Integer(i64),
    /// Any other number or quantity.
    Number(f64),
    /// A string.
    Text(String),
    /// A list of those.
    List(Vec<Prop>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Movement {
    Still,
    Path(Path),
    /// The host game moves it.
    Driven,
    /// A tick of this character moves it.
    Character(Written),
}

/// A part of a file that the loader keeps with a level for later. Nothing here looks into it.
#[derive(Clone)]
pub(crate) struct Written(Arc<dyn Any + Send + Sync + RefUnwindSafe>);

impl Written {
    pub fn new(value: impl Any + Send + Sync + RefUnwindSafe) -> Self {
        Self(Arc::new(value))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Written {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Written")
    }
}

/// A thing as it is written.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub kind: ThingKind,
    pub name: Option<String>,
    /// Red, green, blue and alpha.
    pub color: Option<[u8; 4]>,
    pub props: BTreeMap<String, Prop>,
    /// Whether it starts on, if it can be switched.
    pub switch: Option<bool>,
    /// px/s, to the right.
    pub belt: f64,
    pub movement: Movement,
}

/// A thing, with where the level keeps its parts.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub definition: Definition,
    /// Of all its outlines, at no offset.
    pub bounds: Bounds,
    /// Its place among the level's switches, characters, driven things and platforms, if it is one.
    pub switch: Option<u16>,
    pub actor: Option<u16>,
    pub driver: Option<u32>,
    pub platform: Option<u32>,
    /// A zone's indexes in the level's areas.
    pub areas: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Things {
    pub records: Vec<Record>,
    /// What any player is.
    player: Record,
    /// Each of these lists things in the order in which they were written.
    pub switchable: Vec<u32>,
    pub characters: Vec<u32>,
    pub driven: Vec<u32>,
    pub platforms: Vec<u32>,
    pub by_name: BTreeMap<String, Vec<u32>>,
    pub has_marked_shapes: bool,
    pub has_moving_zones: bool,
}

impl Definition {
    pub fn plain(kind: ThingKind) -> Self {
        Self {
            kind,
            name: None,
            color: None,
            props: BTreeMap::new(),
            switch: None,
            belt: 0.0,
            movement: Movement::Still,
        }
    }

    /// Whether `on_touch` tells of it.
    pub fn can_be_touched(&self) -> bool {
        self.name.is_some() || !self.props.is_empty() || self.is_character()
    }

    /// Whether it matters that a character is on this shape and not on its neighbour.
    pub fn is_marked(&self) -> bool {
        self.can_be_touched() || self.belt != 0.0 || self.switch.is_some()
    }

    #[inline]
    pub fn is_character(&self) -> bool {
        matches!(self.movement, Movement::Character(_))
    }

    /// Whether its place is in the `Surroundings`, and no function of the tick.
    #[inline]
    pub fn roams(&self) -> bool {
        matches!(self.movement, Movement::Driven | Movement::Character(_))
    }

    pub fn moves(&self) -> bool {
        !matches!(self.movement, Movement::Still)
    }

    /// Gives a goal or a hazard its usual name, and refuses keys that make no sense together.
    pub fn checked(mut self) -> Result<Self, Error> {
        if self.name.is_none() && matches!(self.kind, ThingKind::Goal | ThingKind::Hazard) {
            self.name = Some(self.kind.name().to_owned());
        }
        if self.name.as_ref().is_some_and(String::is_empty) && !self.kind.is_zone() {
            return Err(Error::new("a thing's `name` is empty").help("write one, or leave it out"));
        }
        if self.name.is_none() && self.kind == ThingKind::Trigger && !self.is_character() {
            return Err(Error::new("a trigger zone needs a `name`")
                .help("add one, as `name: mud`, or give it another `kind`"));
        }
        if self.name.is_none() && self.movement == Movement::Driven {
            return Err(Error::new("a `driven` thing needs a `name`")
                .help("the game moves it by that name"));
        }
        if self.belt != 0.0 && self.kind.is_zone() {
            return Err(Error::new("a zone can't be a `belt`")
                .help("list it under `shapes`, or in a legend give it `kind: solid`"));
        }
        if self.belt.is_nan() || self.belt.abs() > WORLD_LIMIT {
            return Err(Error::new("a `belt` must be finite and within 10^7 px/s"));
        }
        self.props.keys().try_for_each(|key| check_prop_name(key))?;
        Ok(self)
    }
}

pub(crate) fn check_prop_name(key: &str) -> Result<(), Error> {
    if !OWN_FIELDS.contains(&key) {
        return Ok(());
    }
    Err(Error::new(format!(
        "a prop can't be called `{key}`: every thing has a field of that name"
    ))
    .help(format!(
        "choose a name other than {}",
        OWN_FIELDS.join(", ")
    )))
}

impl Record {
    /// Its bounds, and all along any path.
    pub(super) fn reach(&self) -> Bounds {
        self.path()
            .map_or(self.bounds, |path| path.territory(self.bounds))
    }

    /// Everywhere that a part of it with these bounds may get to.
    pub fn territory(&self, part: Bounds) -> Bounds {
        match &self.definition.movement {
            Movement::Still => part,
            Movement::Path(path) => path.territory(part),
            Movement::Driven | Movement::Character(_) => {
                Bounds::around([Vector::ZERO]).grown(2.0 * WORLD_LIMIT)
            }
        }
    }

    /// What the level's own indexes list for that part. A roamer is in none of them.
    pub(super) fn listed(&self, part: Bounds) -> Bounds {
        match self.definition.roams() {
            true => Bounds::EMPTY,
            false => self.territory(part),
        }
    }

    #[inline]
    pub fn is_switched_on(&self, flipped: &SwitchSet) -> bool {
        let starts_on = self.definition.switch;
        self.switch
            .is_none_or(|switch| starts_on != Some(flipped.has(switch)))
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.definition.movement {
            Movement::Path(path) => Some(path),
            _ => None,
        }
    }
}

impl Default for Things {
    fn default() -> Self {
        let plain = |kind| Record {
            definition: Definition::plain(kind),
            bounds: Bounds::EMPTY,
            switch: None,
            actor: None,
            driver: None,
            platform: None,
            areas: 0..0,
        };
        let mut player = plain(ThingKind::Trigger);
        player.definition.name = Some(PLAYER.to_owned());
        player.definition.movement = Movement::Character(Written::new(()));
        Self {
            records: vec![plain(ThingKind::Solid), plain(ThingKind::OneWay)],
            player,
            switchable: Vec::new(),
            characters: Vec::new(),
            driven: Vec::new(),
            platforms: Vec::new(),
            by_name: BTreeMap::new(),
            has_marked_shapes: false,
            has_moving_zones: false,
        }
    }
}

impl std::ops::Index<u32> for Things {
    type Output = Record;

    #[inline]
    fn index(&self, thing: u32) -> &Record {
        self.records.get(thing as usize).unwrap_or(&self.player)
    }
}

impl Things {
    pub(super) fn reach(&self) -> Bounds {
        let reaches = self.records.iter().map(Record::reach);
        reaches.fold(Bounds::EMPTY, Bounds::union)
    }

    pub(super) fn add(&mut self, definition: Definition) -> Result<u32, Error> {
        let definition = definition.checked()?;
        if definition.switch.is_some() && self.switchable.len() == MOST_SWITCHES {
            return Err(Error::new(format!("a level has at most {MOST_SWITCHES} switches"))
                .help("take `switch` off things that never change, or `separate` off a legend's letter"));
        }
        if definition.is_character() && self.characters.len() == MOST_CHARACTERS {
            let message =
                format!("a level has at most {MOST_CHARACTERS} things with a `character`");
            return Err(Error::new(message).help("split the level, or lower a `count`"));
        }
        let thing = self.records.len() as u32;
        let enlist = |list: &mut Vec<u32>, belongs: bool| {
            belongs.then(|| {
                list.push(thing);
                list.len() as u32 - 1
            })
        };
        let is_shape = !definition.kind.is_zone();
        // A shape that can go is a platform that stands still, so that no fixed face is welded to
        // it.
        let is_platform = is_shape && (definition.moves() || definition.switch.is_some());
        self.has_marked_shapes |= is_shape && definition.is_marked();
        self.has_moving_zones |= !is_shape && definition.moves();
        if let Some(name) = &definition.name {
            self.by_name.entry(name.clone()).or_default().push(thing);
        }
        self.records.push(Record {
            bounds: Bounds::EMPTY,
            switch: enlist(&mut self.switchable, definition.switch.is_some())
                .map(|place| place as u16),
            actor: enlist(&mut self.characters, definition.is_character()).map(|slot| slot as u16),
            areas: 0..0,
            driver: enlist(&mut self.driven, definition.movement == Movement::Driven),
            platform: enlist(&mut self.platforms, is_platform),
            definition,
        });
        Ok(thing)
    }

    pub fn named(&self, name: &str) -> &[u32] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// What a thing of an earlier version of the level has become: the one with the same name and
    /// place among those of that name. Those with a switch are counted apart from the others, and so
    /// are characters.
    pub fn successor(&self, old_things: &Self, old: u32) -> Option<u32> {
        if is_player(old) {
            return Some(old);
        }
        let record = old_things.records.get(old as usize)?;
        let rank = old_things
            .namesakes(record)
            .position(|thing| thing == old)?;
        self.namesakes(record).nth(rank)
    }

    fn namesakes(&self, record: &Record) -> impl Iterator<Item = u32> {
        let name = &record.definition.name;
        let (listed, unlisted) = match name {
            _ if record.switch.is_some() => (&self.switchable[..], 0),
            _ if record.actor.is_some() => (&self.characters[..], 0),
            Some(name) => (self.named(name), 0),
            None => (&[][..], self.records.len() as u32),
        };
        listed
            .iter()
            .copied()
            .chain(0..unlisted)
            .filter(move |&thing| {
                self[thing].definition.name == *name
                    && self[thing].switch.is_some() == record.switch.is_some()
                    && self[thing].actor.is_some() == record.actor.is_some()
            })
    }
}
