//! What a part of a map was taken for, why, and what is doubtful about that.

use crate::world::ThingKind;
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Solid,
    /// `/`
    SlopeUp,
    SlopeDown,
    OneWay,
    Spawn,
    Zone(Cow<'static, str>),
    /// With its place among the level file's `things`.
    Thing(usize),
    Ignored,
}

impl Role {
    pub const HAZARD: Self = Self::zone("hazard");
    pub const GOAL: Self = Self::zone("goal");

    pub const fn zone(name: &'static str) -> Self {
        Self::Zone(Cow::Borrowed(name))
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
            _ if *self == Self::HAZARD => ThingKind::Hazard,
            _ if *self == Self::GOAL => ThingKind::Goal,
            _ => ThingKind::Trigger,
        }
    }

    /// The key of `import`, or of its `zones`, that gives it.
    pub fn key(&self) -> &str {
        match self {
            Self::Solid => "solid",
            Self::SlopeUp => "slope_up",
            Self::SlopeDown => "slope_down",
            Self::OneWay => "one_way",
            Self::Spawn => "spawn",
            Self::Zone(name) => name,
            Self::Thing(_) => "things",
            Self::Ignored => "ignore",
        }
    }
}

/// A way in which a guess may be wrong, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    SoundsDeadly,
    ShapelessSlope,
    UnknownLayer,
    UnknownName,
    VagueName,
    ByLayerOnly,
    InScenery,
    OnlyGround,
    Unmarked,
    MayBeOneWay,
    /// As `MayBeOneWay`, unless the map has no other ground.
    PlatformLayer,
    Sizeless,
    Track,
    StandsStill,
    MayBeGoal,
    SeveralSpawns,
}

/// Why a part has its role, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    VagueName,
    UsualName,
    /// The name leaves no room for another, as `Player` beside `Spawn`, or `Collision` beside
    /// `Ground`.
    PlainName,
    LevelFile,
}

/// What stands in for a role that nothing else in the map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reserve {
    /// What is called `platform`, for a solid.
    Platform,
    /// Tiles that would be ground on another layer, for any ground.
    Scenery,
    /// A flag or a trophy, for the goal.
    Flag,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Verdict {
    pub role: Role,
    /// What the user is shown it by, and can best give it another role by.
    pub name: String,
    pub basis: Basis,
    pub doubt: Option<Doubt>,
    pub reserve: Option<Reserve>,
}

impl Verdict {
    pub fn new(role: Role, name: &str, basis: Basis) -> Self {
        Self {
            role,
            name: name.to_owned(),
            basis,
            doubt: None,
            reserve: None,
        }
    }

    /// With another role, and no doubt.
    pub fn becoming(self, role: Role) -> Self {
        Self::new(role, &self.name, self.basis)
    }

    pub fn doubting(mut self, doubt: Doubt) -> Self {
        self.doubt = Some(doubt);
        self
    }

    pub fn called(mut self, name: &str) -> Self {
        name.clone_into(&mut self.name);
        self
    }
}
