//! One name on a part of a map, and the role that it suggests by itself.

use super::words::{Topic, topics};
use crate::error::plain_name;
use crate::world::ThingKind;
use std::rc::Rc;

/// These make a thing one-way wherever they are in its name.
const ONE_WAY_PARTS: [&str; 4] = ["oneway", "jumpthr", "semisolid", "passthrough"];

/// What physics engines call a shape that stops nothing.
const SENSORS: [&str; 4] = ["sensor", "issensor", "trigger", "istrigger"];

/// In the order in which they win, if a name has several.
const ZONES: [(Topic, &str); 6] = [
    (Topic::Hazard, "hazard"),
    (Topic::Checkpoint, "checkpoint"),
    (Topic::Spring, "spring"),
    (Topic::Ladder, "ladder"),
    (Topic::Water, "water"),
    (Topic::Goal, "goal"),
];
const GROUNDS: [Topic; 5] = [
    Topic::Ground,
    Topic::Collision,
    Topic::Platform,
    Topic::Slope,
    Topic::Lift,
];
/// Words that change nothing about what a thing is.
const PADDING: [Topic; 4] = [Topic::Filler, Topic::Side, Topic::Up, Topic::Down];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Solid,
    /// `/`
    SlopeUp,
    SlopeDown,
    OneWay,
    Spawn,
    Zone(Rc<str>),
    Ignored,
}

impl Role {
    pub fn zone(name: &str) -> Self {
        Self::Zone(name.into())
    }

    pub fn is_zone(&self, wanted: &str) -> bool {
        matches!(self, Self::Zone(name) if **name == *wanted)
    }

    pub fn is_slope(&self) -> bool {
        matches!(self, Self::SlopeUp | Self::SlopeDown)
    }

    pub fn is_ground(&self) -> bool {
        matches!(self, Self::Solid | Self::OneWay) || self.is_slope()
    }

    pub fn kind(&self) -> ThingKind {
        match self {
            Self::OneWay => ThingKind::OneWay,
            _ if self.is_ground() => ThingKind::Solid,
            _ if self.is_zone("hazard") => ThingKind::Hazard,
            _ if self.is_zone("goal") => ThingKind::Goal,
            _ => ThingKind::Trigger,
        }
    }
}

/// Where a name was found, which changes how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A layer's name or class.
    Layer,
    /// The name or class of a tile, object, entity or IntGrid value, or what its `type` property
    /// says.
    Name,
    /// A property that is true.
    Flag,
    /// A property with any other value.
    Property,
    /// A property that is false.
    Denied,
    /// A property that is 0, which may be a number like any other.
    Zero,
    /// A property's value, an empty property, or the name of a picture or a tileset.
    /// It gives no role, but can raise a doubt.
    Mention,
    /// It counts only if the level file names it.
    Quiet,
    /// The same, as `Layer/name`, which tells an object from its namesakes on other layers.
    Qualified,
}

/// The role that a name suggests. `Ignored` is for what is known to be no part of the terrain.
#[derive(Clone, Debug)]
pub(super) struct Hint {
    pub role: Role,
    pub is_sure: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub source: Source,
    pub text: String,
    /// Without case, spaces and punctuation.
    pub plain: String,
    topics: Vec<Topic>,
}

impl Label {
    pub fn new(source: Source, text: &str) -> Self {
        Self {
            source,
            text: text.to_owned(),
            plain: plain_name(text),
            topics: topics(text),
        }
    }

    /// Whether it is said of its owner, and has a word on this topic.
    pub fn says(&self, topic: Topic) -> bool {
        let is_said = matches!(
            self.source,
            Source::Layer | Source::Name | Source::Flag | Source::Property
        );
        is_said && self.has(topic)
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.topics.contains(&topic)
    }

    pub fn has_any(&self, topics: &[Topic]) -> bool {
        topics.iter().any(|&topic| self.has(topic))
    }

    /// Whether it has no words but these, and padding.
    pub fn has_only(&self, topics: &[Topic]) -> bool {
        let is_allowed = |topic| topics.contains(topic) || PADDING.contains(topic);
        self.topics.iter().all(is_allowed)
    }

    /// The word that says what a thing is, as `spike` does in `floor spike left`.
    fn head(&self) -> Option<Topic> {
        let mut topics = self.topics.iter().copied();
        topics.rfind(|topic| !PADDING.contains(topic))
    }

    /// Whether it is a name for something that we know nothing of.
    pub fn is_strange(&self) -> bool {
        self.source == Source::Name && self.hint().is_none() && !self.has_only(&[Topic::Material])
    }

    /// Whether it is a mention of something other than ground, as the picture `ladder.png` is.
    pub fn mentions_no_ground(&self) -> bool {
        let is_no_ground = |hint: Hint| hint.is_sure && !hint.role.is_ground();
        self.source == Source::Mention && self.hint_of_name().is_some_and(is_no_ground)
    }

    pub fn hint(&self) -> Option<Hint> {
        match self.source {
            Source::Layer | Source::Name => self.hint_of_name(),
            Source::Flag | Source::Property => self.hint_of_property(),
            _ => None,
        }
    }

    /// The role that its owner is said not to have, as by `solid: false` or `no collision`.
    pub fn denial(&self) -> Option<Role> {
        match self.source {
            Source::Denied | Source::Zero => {
                let hint = self.hint_of_property().filter(|hint| hint.is_sure)?;
                let is_zone = matches!(hint.role, Role::Zone(_));
                let counts = hint.role.is_ground() || (is_zone && self.source == Source::Denied);
                counts.then_some(hint.role)
            }
            Source::Flag | Source::Name if SENSORS.contains(&&*self.plain) => Some(Role::Solid),
            _ => (self.says(Topic::Not) && self.has(Topic::Collision)).then_some(Role::Solid),
        }
    }

    /// A layer may be called `Stone walls`, but a property called `wall_jump` says nothing about
    /// walls.
    fn hint_of_property(&self) -> Option<Hint> {
        let mut telling = self.topics.iter().filter(|&&topic| topic != Topic::Filler);
        let first = *telling.next()?;
        let is_one_idea = telling.all(|&topic| {
            topic == first
                || (GROUNDS.contains(&topic) && GROUNDS.contains(&first))
                || (first == Topic::OneWay && GROUNDS.contains(&topic))
                || (first == Topic::Player && topic == Topic::Spawn)
        });
        // `end: 3`, `coins: 5` and `respawn: true` are facts about something, and not what it is.
        let is_vague = matches!(first, Topic::MaybeGoal | Topic::Ornament)
            || self.plain.contains("respawn")
            || (matches!(first, Topic::Item | Topic::Background) && self.source != Source::Flag);
        if is_vague || !(is_one_idea || self.is_one_way()) {
            return None;
        }
        self.hint_of_name()
    }

    fn is_one_way(&self) -> bool {
        self.has(Topic::OneWay) || ONE_WAY_PARTS.iter().any(|part| self.plain.contains(part))
    }

    fn hint_of_name(&self) -> Option<Hint> {
        let hint = |role, is_sure| Some(Hint { role, is_sure });
        let is_layer = self.source == Source::Layer;
        let has_ground = self.has_any(&GROUNDS);
        if self.has(Topic::Not) {
            return None;
        }
        if self.head() == Some(Topic::Ornament) || (!is_layer && self.has(Topic::Background)) {
            return hint(Role::Ignored, !has_ground || self.has(Topic::Background));
        }
        if self.is_one_way() || (!is_layer && self.plain == "platform") {
            return hint(Role::OneWay, true);
        }
        if let Some(zone) = self.zone_hint() {
            return Some(zone);
        }
        if has_ground {
            let is_all_ground = self.has_only(&[&GROUNDS[..], &[Topic::Material]].concat());
            if is_layer || is_all_ground {
                return hint(Role::Solid, !self.has(Topic::Item));
            }
            if self.head().is_some_and(|head| GROUNDS.contains(&head)) {
                return hint(Role::Solid, false);
            }
        }
        if self.has(Topic::Item) && !self.has(Topic::Material) {
            return hint(Role::Ignored, true);
        }
        if self.has_any(&[Topic::Player, Topic::Spawn]) {
            return hint(Role::Spawn, self.has_only(&[Topic::Player, Topic::Spawn]));
        }
        match self.head()? {
            Topic::MaybeHazard => hint(Role::zone("hazard"), false),
            Topic::MaybeGoal => hint(Role::zone("goal"), false),
            _ => None,
        }
    }

    fn zone_hint(&self) -> Option<Hint> {
        let mut named = ZONES.iter().filter(|(topic, _)| self.has(*topic));
        let (topic, name) = named.next()?;
        let is_only_zone = named.next().is_none();
        // `exit door` is surely an exit, but `lava rock` and `water bottle` are anyone's guess.
        let fits = matches!(
            self.head(),
            Some(Topic::MaybeGoal | Topic::MaybeHazard | Topic::Door | Topic::Player)
        );
        let is_mixed_layer = self.source == Source::Layer && self.has_any(&GROUNDS);
        let is_head = self.head() == Some(*topic) || fits;
        Some(Hint {
            role: Role::zone(name),
            is_sure: is_only_zone && is_head && !is_mixed_layer,
        })
    }
}

/// What a part is called in the report: its class, or else its name or what a property says of its
/// kind.
pub(super) fn name_in(tiers: &[Tier]) -> Option<String> {
    let mut labels = tiers.iter().flat_map(|tier| tier.labels);
    let name = labels.find(|label| label.source == Source::Name)?;
    Some(name.text.clone())
}

/// What a group of labels is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    /// An object, an entity or an IntGrid value.
    Itself,
    /// The tile in its tileset, wherever it is used.
    Tile,
    Layer,
    /// A layer that scrolls at its own pace.
    ParallaxLayer,
}

/// The labels on one owner.
/// A part of a map has several tiers, from itself out to its layer's groups.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tier<'a> {
    pub owner: Owner,
    pub labels: &'a [Label],
}

impl<'a> Tier<'a> {
    pub fn new(owner: Owner, labels: &'a [Label]) -> Self {
        Self { owner, labels }
    }

    pub fn saying(self, topic: Topic) -> Option<&'a Label> {
        self.labels.iter().find(|label| label.says(topic))
    }

    /// The name of a layer, if it has a word on this topic.
    pub fn layer_called(self, topic: Topic) -> Option<&'a Label> {
        let is_called = |label: &&Label| label.source == Source::Layer && label.has(topic);
        self.labels.iter().find(is_called)
    }

    /// Whether it is a layer that is only there to be looked at, behind the action.
    pub fn is_backdrop(self) -> bool {
        self.owner == Owner::ParallaxLayer || self.layer_called(Topic::Background).is_some()
    }
}
