//! A level file as it is typed. These comments become the editor's help, through the JSON Schema.

use crate::load::values::{Length, Names, Ratio, Speed};
use crate::load::yaml::At;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

/// For the schema of what is read from the tree by hand.
#[cfg(feature = "workbench")]
type AnyMap = Option<BTreeMap<String, serde_json::Value>>;
#[cfg(feature = "workbench")]
type AnyList = Option<Vec<serde_json::Value>>;

/// Declares kinds of entry that make a thing, each with the keys that any thing has after its own.
macro_rules! thing_type {
    ($($(#[$about:meta])* struct $name:ident { $($own:tt)* })*) => {
        file_type! {$(
            $(#[$about])*
            struct $name {
                $($own)*
                /// For scripts and games. Things may share one.
                name: Option<String>,
                /// For drawing, in quotes: "#c84" or "#cc8844", with an alpha or without.
                #[cfg_attr(feature = "workbench", schemars(with = "Option<String>"))]
                color: Option<IgnoredAny>,
                /// Values for scripts: quantities, numbers, booleans, strings, or lists of those.
                #[cfg_attr(feature = "workbench", schemars(with = "AnyMap"))]
                props: Option<BTreeMap<String, IgnoredAny>>,
                /// `on` or `off` at the start. Scripts and games can then switch it.
                #[cfg_attr(feature = "workbench", schemars(schema_with = "switch_schema"), serde(default))]
                switch: Option<bool>,
                /// Offsets that it moves through and back.
                path: Option<At<Vec<[Length; 2]>>>,
                /// Along the path.
                speed: Option<Speed>,
                /// The path goes from its last point on to its first, instead of back.
                #[serde(rename = "loop")]
                loops: Option<At<bool>>,
                /// The character whose tick moves it: a name, a path, or one written in place.
                #[cfg_attr(feature = "workbench", schemars(with = "Option<serde_json::Value>"))]
                character: Option<IgnoredAny>,
                /// With a `character` and `switch: off`: that many of it, for `c:launch`.
                count: Option<At<u64>>,
                /// The host game moves it, by its name.
                driven: Option<bool>,
                /// For a shape: its surface carries whoever stands on it to the right at this
                /// speed.
                belt: Option<Speed>,
            }
        )*}
        $(impl $name {
            pub(super) fn common(&self) -> CommonKeys<'_> {
                let Self { name, switch, path, speed, loops, count, driven, belt, .. } = self;
                CommonKeys { name, switch: *switch, path, speed, loops, count, driven: *driven, belt }
            }
        })*
    };
}

/// The keys that any thing has.
pub(super) struct CommonKeys<'a> {
    pub name: &'a Option<String>,
    pub switch: Option<bool>,
    pub path: &'a Option<At<Vec<[Length; 2]>>>,
    pub speed: &'a Option<Speed>,
    pub loops: &'a Option<At<bool>>,
    pub count: &'a Option<At<u64>>,
    pub driven: Option<bool>,
    pub belt: &'a Option<Speed>,
}

/// Editors read `on` and `off` as strings.
#[cfg(feature = "workbench")]
fn switch_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "enum": ["on", "off", true, false] })
}

thing_type! {
    /// A solid: one of `rect` and `polygon`.
    struct ShapeFile {
        /// x, y, width and height, from the bottom left.
        rect: Option<[Length; 4]>,
        /// Points as [x, y], or [x, y, radius] to round that corner.
        polygon: Option<Vec<At<Vec<Length>>>>,
        /// Only its top stops a character, and only from above.
        one_way: Option<bool>,
    }

    /// An area: one of `rect` and `polygon`. Zones that share a name are entered and left as one.
    struct ZoneFile {
        kind: Option<ZoneKindFile>,
        /// x, y, width and height, from the bottom left.
        rect: Option<[Length; 4]>,
        /// Points as [x, y], or [x, y, radius] to round that corner.
        polygon: Option<Vec<At<Vec<Length>>>>,
    }

    /// What a letter of the map stands for. Each group of touching cells is one thing.
    struct LetterFile {
        kind: Option<LetterKindFile>,
        /// Each cell is a thing of its own.
        separate: Option<bool>,
    }
}

file_type! {
    /// A Pronk level. x points right and y points up.
    struct LevelFile {
        /// The file format: 1.
        format: Option<u64>,
        /// The size of a tile (16 px).
        tile: Option<Length>,
        /// Rows of `#` solid, `=` one-way, `/` and `\` slopes, `^` hazard, `P` spawn, `G` goal and
        /// `.` empty.
        map: Option<At<String>>,
        /// More letters for the map.
        legend: Option<BTreeMap<String, At<LetterFile>>>,
        /// Where the character's feet start, instead of `P`.
        spawn: Option<At<[Length; 2]>>,
        shapes: Option<Vec<At<ShapeFile>>>,
        zones: Option<Vec<At<ZoneFile>>>,
        import: Option<At<ImportFile>>,
        /// Scripts that run for every character, after its own.
        #[cfg_attr(feature = "workbench", schemars(with = "AnyList"))]
        scripts: Option<IgnoredAny>,
        /// The character that the level is made for. It plays unless another is named.
        character: Option<At<String>>,
        /// Text drawn in the level.
        signs: Option<Vec<SignFile>>,
        /// Named places for bots, as `name: [x, y]`.
        waypoints: Option<BTreeMap<String, [Length; 2]>>,
        /// The ways between waypoints that bots should take.
        links: Option<Vec<LinkFile>>,
        /// Bots that play in this level.
        bots: Option<Vec<PlacedBotFile>>,
    }

    /// A map made in Tiled or LDtk.
    struct ImportFile {
        /// A .tmx, .tmj, .json, .world or .ldtk file.
        file: At<String>,
        /// One of an LDtk project's levels or a Tiled world's maps, or `all`.
        /// By default, a project's first and all of a world's.
        level: Option<At<String>>,
        /// Multiplies the editor's coordinates (1).
        scale: Option<Ratio>,
        /// Layers, classes, properties, IntGrid values or entities. `Layer/name` is on one layer only.
        /// Without it, the usual names are recognised.
        solid: Option<At<Names>>,
        /// The same, for one-way platforms.
        one_way: Option<At<Names>>,
        /// The same, for the spawn.
        spawn: Option<At<Names>>,
        /// The same, for goals.
        goal: Option<At<Names>>,
        /// The same, for what kills.
        hazard: Option<At<Names>>,
        /// The same, for slopes like `/`.
        slope_up: Option<At<Names>>,
        /// The same, for slopes like `\`.
        slope_down: Option<At<Names>>,
        /// The same, for other zones, by the name that they get: `{ladder: [Vines]}`.
        zones: Option<BTreeMap<String, At<Names>>>,
        /// Objects, entities or tiles by name, each with the keys of a legend's letter.
        things: Option<BTreeMap<String, At<LetterFile>>>,
        /// What has no role, whatever else names it. Its art is still drawn.
        ignore: Option<At<Names>>,
        /// `off` draws the collision shapes in place of the tile art.
        #[cfg_attr(feature = "workbench", schemars(schema_with = "switch_schema"), serde(default))]
        art: Option<bool>,
    }

    struct SignFile {
        /// The bottom centre of the text.
        at: [Length; 2],
        text: String,
    }

    struct LinkFile {
        from: At<String>,
        to: At<String>,
        /// Bots take it only from `from` to `to`.
        one_way: Option<bool>,
    }

    struct PlacedBotFile {
        /// A file in `configs/bots`.
        bot: At<String>,
        /// The level's own spawn by default.
        spawn: Option<[Length; 2]>,
    }
}

choice_type! {
    enum ZoneKindFile {
        /// Gives the `goal` event.
        Goal,
        /// Kills.
        Hazard,
        /// Only scripts notice it. This is the default.
        Trigger,
    }

    enum LetterKindFile {
        Solid,
        /// Only the top of each tile stops a character, and only from above.
        OneWay,
        /// A zone that only scripts notice. This is the default.
        Trigger,
        /// A zone that gives the `goal` event.
        Goal,
        /// A zone that kills.
        Hazard,
    }
}
