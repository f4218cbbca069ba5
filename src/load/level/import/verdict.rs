//! What a part of a map was taken for, why, and what is doubtful about that.

use super::labels::Role;

/// A way in which a guess may be wrong. Each is one warning, however many names it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// It sounds deadly, but was taken for something else.
    Harmless,
    ShapelessSlope,
    /// It may be ground or a hazard, but no name says so.
    MayBeGround,
    /// A point where the game puts a platform.
    Sizeless,
    /// Its name only half says what it is.
    VagueName,
    /// Its name says nothing, so it has its layer's role.
    StrangeName,
    /// It has a role, though its layer seems to be scenery.
    InScenery,
    /// It would be ground, if its layer did not seem to be scenery.
    LeftAsScenery,
    /// It is ground only since nothing else is.
    OnlyGround,
    /// Its layer is solid, but its tileset marks only other tiles as solid.
    Unmarked,
    /// A picture of the ground, perhaps, beside a layer of collision shapes.
    Doubled,
    MayBeOneWay,
    Track,
    StandsStill,
    MayBeGoal,
    SeveralSpawns,
}

/// Why a part has its role, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// It has the role only if nothing else in the map does.
    LastResort,
    UsualName,
    /// The name leaves no room for another, as `Player` beside `Spawn`, or `Collision` beside
    /// `Ground`.
    PlainName,
    LevelFile,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Verdict {
    pub role: Role,
    /// The name that gave it the role.
    pub name: String,
    pub basis: Basis,
    /// The property by which the tileset marks it as solid, if it does.
    pub mark: Option<String>,
    /// With the name that a level file can settle it by.
    pub doubt: Option<(Doubt, String)>,
    /// The role that it would have as a last resort.
    pub reserve: Option<Role>,
}

impl Verdict {
    pub fn new(role: Role, name: &str, basis: Basis) -> Self {
        Self {
            role,
            name: name.to_owned(),
            basis,
            mark: None,
            doubt: None,
            reserve: None,
        }
    }

    pub fn ignored() -> Self {
        Self::new(Role::Ignored, "", Basis::UsualName)
    }

    pub fn doubting(self, doubt: Doubt, name: &str) -> Self {
        Self {
            doubt: Some((doubt, name.to_owned())),
            ..self
        }
    }

    pub fn has_doubt(&self, wanted: Doubt) -> bool {
        matches!(self.doubt, Some((doubt, _)) if doubt == wanted)
    }
}

/// What is known of a part besides its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A tile or an IntGrid cell that fills its square.
    Cell,
    /// A tile with collision shapes.
    ShapedTile,
    /// A tile that rules have laid over an IntGrid, whose cells are the true ground.
    AutoTile,
    /// An object or entity that is a rectangle, or shows a tile.
    Box,
    /// An object that shows a tile with collision shapes.
    ShapedObject,
    /// An object that is a polygon or a round shape.
    Outline,
    /// An object that is a line, or as thin as one.
    Line,
    Point,
}

impl Form {
    pub fn is_object(self) -> bool {
        !matches!(self, Self::Cell | Self::ShapedTile | Self::AutoTile)
    }
}
