//! A level file as it is typed. These comments become the editor's help, through the JSON Schema.

use crate::load::values::{Length, Names, Ratio, Speed};
use crate::load::yaml::At;
use std::collections::BTreeMap;

file_type! {
    /// A Pronk level. x points right and y points up.
    struct LevelFile {
        /// The file format: 1.
        format: Option<u64>,
        /// The size of a tile (16 px).
        tile: Option<Length>,
        /// Rows of `#` solid, `=` one-way, `/` and `\` slopes, `^` hazard, `P` spawn, `G` goal and `.` empty.
        map: Option<At<String>>,
        /// Where the character's feet start, instead of `P`.
        spawn: Option<At<[Length; 2]>>,
        shapes: Option<Vec<At<ShapeFile>>>,
        zones: Option<Vec<At<ZoneFile>>>,
        import: Option<At<ImportFile>>,
        /// The character that the level is made for. The window switches to it when it cycles to this level.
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

    /// A solid: one of `rect` and `polygon`.
    struct ShapeFile {
        /// x, y, width and height, from the bottom left.
        rect: Option<[Length; 4]>,
        /// Points as [x, y], or [x, y, radius] to round that corner.
        polygon: Option<Vec<At<Vec<Length>>>>,
        /// Only its top stops a character, and only from above.
        one_way: Option<bool>,
        /// Offsets that it moves through and back.
        path: Option<At<Vec<[Length; 2]>>>,
        /// Along the path.
        speed: Option<Speed>,
    }

    /// An area. Zones that share a name act as one.
    struct ZoneFile {
        name: Option<String>,
        kind: Option<ZoneKindFile>,
        /// x, y, width and height, from the bottom left.
        rect: Option<[Length; 4]>,
    }

    /// A map made in Tiled or LDtk.
    struct ImportFile {
        /// A .tmx, .tmj, .json or .ldtk file.
        file: At<String>,
        /// Which of an LDtk project's levels. The first by default.
        level: Option<At<String>>,
        /// Multiplies the editor's coordinates (1).
        scale: Option<Ratio>,
        /// Layers, classes, properties, IntGrid values or entities. Without it, the usual names are recognised.
        solid: Option<At<Names>>,
        /// The same, for one-way platforms.
        one_way: Option<At<Names>>,
        /// The same, for the spawn.
        spawn: Option<At<Names>>,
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
}
