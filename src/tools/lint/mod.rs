//! What is wrong between a level and a character's scripts, which neither file shows by itself.
//!
//! Nothing here knows a script by its name, so a user's scripts are served as the shipped ones are.
//! `names` and `props` read the scripts' text, and `trial` runs them.

mod names;
mod props;
mod spelling;
mod tokens;
mod trial;
mod unused;

use crate::error::Error;
use crate::load::{Loader, Project};
use crate::sim::Character;
use crate::world::{Definition, Level};
use std::collections::BTreeSet;

/// Only this many different things are looked at, since it is done at every reload.
const MOST_THINGS: usize = 1000;
const MOST_WARNINGS: usize = 12;

/// The warnings for a character in the level that `level_name` loads.
pub(crate) fn lint(
    project: &Project,
    level_name: &str,
    level: &Level,
    character: &Character,
) -> Vec<Error> {
    // What is read here is not what a game runs on, so it must not count for a reload or a page.
    let project = project.with_own_reads().with_own_journal();
    let mut loader = Loader::new(&project);
    let things = different_things(level);
    let mut found = props::misspelt_props(character, &things);
    found.extend(props::missing_switches(character, &things));
    // Such a map has no `scripts` to add to, and its own warning says so.
    if !loader.is_bare_map(level_name) {
        // A thing's own scripts may be what takes a key.
        let cast = loader.cast(level, character.tuning.rate as u32).ok();
        let others = cast.iter().flat_map(|loaded| &loaded.cast.characters);
        let everyone: Vec<&Character> = others.chain([character]).collect();
        found.extend(unused::things_without_a_script(&loader, &everyone, &things));
    }
    found.extend(trial::failures(character, level, &things));
    found.truncate(MOST_WARNINGS);

    let mut warnings = names::near_misses(character, level, &loader.level_label(level_name));
    warnings.extend(loader.locate_things(level_name, level.tile(), found));
    warnings
}

/// One of each group of things that scripts can tell apart only by their places.
fn different_things(level: &Level) -> Vec<&Definition> {
    let mut seen = BTreeSet::new();
    let records = level.geometry.things.records.iter();
    records
        .map(|record| &record.definition)
        .filter(|thing| thing.can_be_touched())
        .filter(|thing| {
            let props = format!("{:?}", thing.props);
            seen.insert((
                thing.kind.name(),
                &thing.name,
                thing.switch.is_some(),
                props,
            ))
        })
        .take(MOST_THINGS)
        .collect()
}
