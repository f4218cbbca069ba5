//! Things that are made for a script that isn't running, such as a ladder without `ladder`.

use super::names::names_in;
use super::props::{reads_by, reads_in};
use crate::error::{Error, shorten};
use crate::load::{Loader, ThingWarning};
use crate::sim::Character;
use crate::world::{Definition, ThingKind};
use std::collections::{BTreeMap, BTreeSet};

/// For each name or prop, the scripts that would act on it.
type Users<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// Things with a name or a prop that no running script knows, and another in the project does.
pub(super) fn things_without_a_script<'a>(
    loader: &Loader,
    everyone: &[&Character],
    things: &[&'a Definition],
) -> Vec<ThingWarning<'a>> {
    let mut idle = loader.script_sources();
    idle.retain(|(name, _)| everyone.iter().all(|it| it.scripts.find(name).is_none()));
    let mut by_name = Users::new();
    let mut by_prop = Users::new();
    let mut prop_readers = Users::new();
    for (script, source) in &idle {
        for name in names_in(source) {
            by_name.entry(name).or_default().insert(script);
        }
        for read in reads_in(source) {
            prop_readers.entry(read.key).or_default().insert(script);
            if !read.is_of_named_thing {
                by_prop.entry(read.key).or_default().insert(script);
            }
        }
    }
    // A prop that several scripts read, such as `speed`, is a common word and no sign of any.
    by_prop.retain(|key, _| prop_readers[key].len() == 1);
    for character in everyone {
        for (_, read) in reads_by(character) {
            by_prop.remove(read.key);
        }
        for text in character
            .scripts
            .list
            .iter()
            .flat_map(|attached| &attached.strings)
        {
            by_name.remove(text.as_str());
        }
    }

    let mut warnings = Vec::new();
    for &thing in things {
        // Goals and hazards work by themselves, whatever they are called.
        let needs_script = !matches!(thing.kind, ThingKind::Goal | ThingKind::Hazard);
        let name = thing.name.as_deref().filter(|_| needs_script);
        let for_name = name.and_then(|name| by_name.remove_entry(name));
        let for_name = for_name.map(|(name, users)| (format!("`{}`", shorten(name)), users));
        let found = for_name.or_else(|| {
            let mut keys = thing.props.keys();
            let (key, users) = keys.find_map(|key| by_prop.remove_entry(key.as_str()))?;
            Some((format!("the prop `{}`", shorten(key)), users))
        });
        let Some((subject, users)) = found else {
            continue;
        };
        let users = Vec::from_iter(users).join("` or `");
        let help = format!(
            "add `{users}` to the `scripts` of the level or the character, or name the level's \
             `character`"
        );
        warnings.push(ThingWarning {
            thing,
            prop: None,
            warning: Error::new(format!(
                "{subject} does nothing without the script `{users}`"
            ))
            .help(help),
        });
    }
    warnings
}
