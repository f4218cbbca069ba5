//! A scenario file as it is typed.
//! These comments become the editor's help, through the JSON Schema.

use crate::load::values::{Length, Speed};
use crate::load::yaml::At;
use serde::de::IgnoredAny;

/// A name, a path, or the file's contents written in place. The loader reads these from the tree.
type Loose = Option<serde_json::Value>;

file_type! {
    /// Pronk scenarios, for `pronk test`.
    struct ScenarioFile {
        /// The file format: 1.
        format: Option<u64>,
        /// For the tests that name none: a name, a path, or a character written in place.
        #[schemars(with = "Loose")]
        character: Option<IgnoredAny>,
        /// The same, for the level.
        #[schemars(with = "Loose")]
        level: Option<IgnoredAny>,
        tests: Vec<TestFile>,
    }

    /// Either `input` or `tape` with `expect`, or else `reach` or `survey`.
    struct TestFile {
        name: String,
        /// A name, a path, or a character written in place.
        #[schemars(with = "Loose")]
        character: Option<IgnoredAny>,
        /// A name, a path, or a level written in place.
        #[schemars(with = "Loose")]
        level: Option<IgnoredAny>,
        /// Keys of the character to override, as `{jump.height: 4 tiles, scripts.hover.time: 2 s}`.
        #[schemars(with = "Loose")]
        set: Option<IgnoredAny>,
        /// The command's `--tick-rate` by default.
        tick_rate: Option<At<u64>>,
        spawn: Option<[Length; 2]>,
        velocity: Option<[Speed; 2]>,
        /// A tape written in place.
        input: Option<At<String>>,
        /// A tape file.
        tape: Option<At<String>>,
        expect: Option<ExpectFile>,
        reach: Option<ReachFile>,
        survey: Option<SurveyFile>,
        /// Scripts to go without.
        without: Option<Vec<At<String>>>,
        /// Zones that `reach` or `survey` must never touch.
        avoid: Option<Vec<At<String>>>,
        /// Whether the `min_window` of `reach` holds for every press of any button.
        all_presses: Option<At<bool>>,
    }

    /// Of the last row, unless it says otherwise.
    /// A number is a value, `{min, max}` or `{about, within}`.
    struct ExpectFile {
        #[schemars(with = "Loose")]
        x: Option<IgnoredAny>,
        #[schemars(with = "Loose")]
        y: Option<IgnoredAny>,
        #[schemars(with = "Loose")]
        vx: Option<IgnoredAny>,
        #[schemars(with = "Loose")]
        vy: Option<IgnoredAny>,
        /// Of the box.
        #[schemars(with = "Loose")]
        width: Option<IgnoredAny>,
        /// Of the box.
        #[schemars(with = "Loose")]
        height: Option<IgnoredAny>,
        /// The greatest y of the whole run, not counting a tuck.
        #[schemars(with = "Loose")]
        peak: Option<IgnoredAny>,
        grounded: Option<bool>,
        anim: Option<String>,
        /// How often each event happens in the whole run, as `{jump: 2, die: 0}`.
        #[schemars(with = "Loose")]
        events: Option<std::collections::BTreeMap<String, IgnoredAny>>,
        /// Things that are characters, by name, as `{crate: {x: 112}, shot: {count: 0}}`. A list is
        /// of those of that name that are on, in order.
        #[schemars(with = "Loose")]
        things: Option<std::collections::BTreeMap<String, IgnoredAny>>,
        /// Script state, as `{hover.spent: 0}`.
        #[schemars(with = "Loose")]
        state: Option<std::collections::BTreeMap<String, IgnoredAny>>,
    }

    struct ReachFile {
        /// A zone's name. Any goal by default.
        goal: Option<String>,
        /// False if the character must not be able to get there.
        possible: Option<bool>,
        /// No jump of the route may have a smaller window, in ticks.
        min_window: Option<u64>,
        /// Whether `min_window` holds for every press of any button.
        all_presses: Option<bool>,
        /// Scripts to go without.
        without: Option<Vec<At<String>>>,
        /// Zones never to touch.
        avoid: Option<Vec<At<String>>>,
        /// Simulated ticks.
        budget: Option<u64>,
    }

    /// The level must also be beatable, unless `never` names a goal.
    struct SurveyFile {
        /// How many traps there must be. None by default.
        traps: Option<u64>,
        /// Zones that must be touched.
        reaches: Option<Vec<At<String>>>,
        /// Zones that must not be.
        never: Option<Vec<At<String>>>,
        /// Scripts to go without.
        without: Option<Vec<At<String>>>,
        /// Zones to keep out of.
        avoid: Option<Vec<At<String>>>,
        /// Simulated ticks.
        budget: Option<u64>,
    }
}
