//! A part of a map as its role is decided: its names, and its form.

use super::table::{Clue, Source, look_up};
use super::verdict::Role;
use super::words::{Topic, topics};
use crate::error::plain_name;
use std::rc::Rc;

/// What a name is on, from the nearest to the part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    /// One of a tile's collision shapes.
    Shape,
    /// An object, an entity or an IntGrid value.
    Itself,
    /// An entity's tags, or an IntGrid value's group.
    Tags,
    /// The tile in its tileset, wherever it is used.
    Tile,
    /// 0 is the part's own layer, and the groups round it count on from there.
    Layer(u32),
}

impl Owner {
    pub fn is_layer(self) -> bool {
        matches!(self, Self::Layer(_))
    }

    pub fn is_in_tileset(self) -> bool {
        matches!(self, Self::Shape | Self::Tile)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub owner: Owner,
    pub source: Source,
    pub text: Rc<str>,
    pub key: Rc<str>,
    topics: Rc<[Topic]>,
    /// What it would suggest if it were said of its owner.
    pub meaning: Option<Clue>,
}

/// What names are compared by. One that is all punctuation, such as `?`, stays as it is.
pub(super) fn key_of(name: &str) -> String {
    let plain = plain_name(name);
    if plain.is_empty() {
        name.trim().to_owned()
    } else {
        plain
    }
}

impl Label {
    pub fn new(owner: Owner, source: Source, text: &str) -> Self {
        let (key, topics) = (key_of(text), topics(text));
        Self {
            owner,
            source,
            text: text.into(),
            meaning: look_up(source, &key, &topics),
            key: key.into(),
            topics: topics.into(),
        }
    }

    /// Whether it tells of its owner, as a property that is false does not.
    fn is_said(&self) -> bool {
        matches!(self.source, Source::Layer | Source::Name) || self.is_property()
    }

    pub fn is_property(&self) -> bool {
        matches!(self.source, Source::Flag | Source::Property)
    }

    /// Whether a level file can give a part a role by it.
    pub fn can_be_named(&self) -> bool {
        !matches!(self.source, Source::Denied | Source::Zero) && !self.key.is_empty()
    }

    pub fn clue(&self) -> Option<Clue> {
        self.meaning.filter(|_| self.is_said())
    }

    pub fn says(&self, topic: Topic) -> bool {
        self.is_said() && self.has(topic)
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.topics.contains(&topic)
    }

    /// Whether it has no words but those on this topic, and padding.
    pub fn has_only(&self, topic: Topic) -> bool {
        self.topics
            .iter()
            .all(|&own| own == topic || own.is_padding())
    }

    /// Whether it is a name for something that we know nothing of.
    pub fn is_strange(&self) -> bool {
        self.source == Source::Name && self.meaning.is_none() && !self.has_only(Topic::Material)
    }

    /// The role that its owner is said not to have, as by `solid: false` or `no collision`.
    pub fn denial(&self) -> Option<&'static Role> {
        let role = self
            .meaning
            .filter(|clue| clue.is_sure)
            .map(|clue| clue.role);
        let is_sensor = matches!(self.source, Source::Flag | Source::Name)
            && self.has(Topic::Sensor)
            && self.has_only(Topic::Sensor);
        match self.source {
            Source::Denied => role.filter(|role| **role != Role::Spawn),
            Source::Zero => role.filter(|role| role.is_ground()),
            _ if is_sensor || self.says(Topic::Not) && self.has(Topic::Collision) => {
                Some(&Role::Solid)
            }
            _ => None,
        }
    }
}

/// What is known of a part besides its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A tile or an IntGrid cell that fills its square.
    Cell,
    /// A tile with collision shapes.
    ShapedTile,
    /// A tile that an auto layer's rules have laid.
    AutoTile,
    /// The same, on an IntGrid, whose cells are the true ground.
    Dressing,
    /// An object or entity that is a rectangle, or shows a tile.
    Box,
    /// An object that is a polygon or a round shape, or shows a tile with collision shapes.
    Outline,
    /// An object that is a line, or as thin as one.
    Line,
    Point,
}

/// A layer, as it bears on all that is on it.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    /// Its own, from its name on, and then its groups'.
    pub labels: Vec<Label>,
    pub has_parallax: bool,
    pub is_hidden: bool,
}

impl Place {
    pub fn name(&self) -> &str {
        self.labels.first().map_or("", |label| &label.text)
    }

    pub fn is_foreground(&self) -> bool {
        self.labels
            .first()
            .is_some_and(|name| name.says(Topic::Foreground))
    }

    /// Whether it is only there to be looked at, behind the action.
    pub fn is_backdrop(&self) -> bool {
        let mut names = self
            .labels
            .iter()
            .filter(|label| label.source == Source::Layer);
        self.has_parallax || names.any(|name| name.has(Topic::Background))
    }
}

/// A tile, object, entity or IntGrid value, on one layer.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// All but its layers'.
    pub own: Vec<Label>,
    pub place: Rc<Place>,
    pub form: Form,
}

impl Part {
    pub fn new(own: Vec<Label>, place: &Rc<Place>, form: Form) -> Self {
        let place = place.clone();
        Self { own, place, form }
    }

    /// From the nearest on.
    pub fn labels(&self) -> impl DoubleEndedIterator<Item = &Label> + Clone {
        // An IntGrid's name is for its cells, and not for the tiles on them.
        let count = if self.form == Form::Dressing {
            0
        } else {
            self.place.labels.len()
        };
        self.own.iter().chain(&self.place.labels[..count])
    }

    /// Its class, or else its name or what a property says of its kind.
    pub fn name(&self) -> Option<&Label> {
        // `bodyType: static` is no name.
        let is_padding = |label: &Label| !label.topics.is_empty() && label.has_only(Topic::Filler);
        let mut names = self.own.iter().filter(|label| label.source == Source::Name);
        names.find(|name| name.can_be_named() && !is_padding(name))
    }

    pub fn is_object(&self) -> bool {
        matches!(
            self.form,
            Form::Box | Form::Outline | Form::Line | Form::Point
        )
    }

    pub fn is_laid_by_rules(&self) -> bool {
        matches!(self.form, Form::AutoTile | Form::Dressing)
    }
}
