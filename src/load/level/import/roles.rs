//! What a tile, object or entity is for: what the level file says, or else a guess.

use super::guess::{Guesser, doubt_safety, weigh_movement, weigh_slope};
use super::labels::{Form, Label, Part, key_of};
use super::table::Source;
use super::verdict::{Basis, Doubt, Role, Verdict};
use super::words::Topic;
use std::collections::BTreeMap;

/// Of one name. Any of them may be the one in `Layer/name`, as names have slashes of their own.
const MOST_SLASHES: usize = 8;

/// A name that the level file gives a role.
struct Entry {
    /// The only layer or group on which it counts.
    layer: Option<String>,
    role: Role,
    /// Its number among all that were added.
    order: usize,
}

#[derive(Default)]
pub(super) struct Roles {
    pub guesser: Guesser,
    /// By key.
    entries: BTreeMap<String, Vec<Entry>>,
    count: usize,
}

/// The ways to read a name, each as the keys of a layer and a label.
pub(super) fn readings(name: &str) -> impl Iterator<Item = (Option<String>, String)> {
    let slashes = name.match_indices('/').take(MOST_SLASHES);
    let narrowed = slashes.map(|(at, _)| (Some(key_of(&name[..at])), key_of(&name[at + 1..])));
    narrowed.chain([(None, key_of(name))])
}

impl Roles {
    pub fn add(&mut self, name: &str, role: &Role) {
        for (layer, key) in readings(name) {
            let (role, order) = (role.clone(), self.count);
            self.entries
                .entry(key)
                .or_default()
                .push(Entry { layer, role, order });
        }
        self.count += 1;
    }

    /// Takes back the name that was added last.
    #[cfg(feature = "workbench")]
    pub fn take_back(&mut self, name: &str) {
        self.count -= 1;
        for (_, key) in readings(name) {
            self.entries.entry(key).or_default().pop();
        }
    }

    pub fn judge(&self, part: &Part) -> Verdict {
        let named = self.named(part);
        let by_file =
            |role: &Role, label: &Label| Verdict::new(role.clone(), &label.text, Basis::LevelFile);
        // What the level file says of an owner is not doubted, but a nearer name may know better.
        let nearer = part
            .labels()
            .filter(|other| named.is_none_or(|(_, label, _)| other.owner < label.owner));
        let (guess, clue) = self.guesser.guess(part);
        let mut verdict = match named {
            None => guess,
            Some((role @ Role::Ignored, label, _)) => return by_file(role, label),
            Some((role, label, _)) => {
                // A spike among solid tiles is still a spike.
                let stands_out = match guess.role {
                    Role::Solid | Role::Ignored => false,
                    Role::Spawn => true,
                    _ => role.is_ground() || *role == Role::Spawn,
                };
                let is_denied = nearer
                    .clone()
                    .any(|other| other.denial() == Some(&Role::Solid));
                if stands_out
                    && guess.doubt.is_none()
                    && clue.is_some_and(|clue| clue.owner < label.owner)
                {
                    guess
                } else if role.is_ground() && is_denied {
                    by_file(&Role::Ignored, label)
                } else {
                    by_file(role, label)
                }
            }
        };

        let is_guess = verdict.basis != Basis::LevelFile;
        let has_no_area = match part.form {
            Form::Point | Form::Dressing => true,
            form => form == Form::AutoTile && is_guess,
        };
        if verdict.role.is_ground() && has_no_area {
            let is_platform =
                clue.is_some_and(|clue| clue.has(Topic::Platform) || clue.has(Topic::Lift));
            verdict = verdict.becoming(Role::Ignored);
            verdict.doubt =
                (is_guess && is_platform && part.is_object()).then_some(Doubt::Sizeless);
        }
        verdict = weigh_slope(verdict, part.form, nearer.clone());
        if is_guess {
            verdict = weigh_movement(verdict, part);
        }
        match named {
            _ if part.place.is_backdrop() || part.is_laid_by_rules() => verdict,
            Some((Role::Thing(_), ..)) => verdict,
            Some((role, label, _)) if is_mark(role, label) => doubt_safety(verdict, part.labels()),
            _ => doubt_safety(verdict, nearer),
        }
    }

    /// The role that the level file gives a part, the label that it does so by, and the number of
    /// that name among all that were added.
    pub fn named<'a>(&'a self, part: &'a Part) -> Option<(&'a Role, &'a Label, usize)> {
        let is_on = |layer: &String| {
            let mut names = part
                .place
                .labels
                .iter()
                .filter(|label| label.source != Source::Mention && !label.is_property());
            names.any(|label| *label.key == **layer && label.can_be_named())
        };
        let mut found = Vec::new();
        for label in part.labels().filter(|label| label.can_be_named()) {
            let entries = self.entries.get(&*label.key).into_iter().flatten();
            found.extend(
                entries
                    .filter(|entry| entry.layer.as_ref().is_none_or(is_on))
                    .map(|entry| (entry, label)),
            );
        }
        let things = found
            .iter()
            .filter(|(entry, _)| matches!(entry.role, Role::Thing(_)));
        let thing_owner = things.map(|(_, label)| label.owner).min();
        let (entry, label) = found.into_iter().min_by_key(|(entry, label)| {
            // `ignore` wins wherever it is, except over a thing that is named as nearly.
            let is_ignored =
                entry.role == Role::Ignored && thing_owner.is_none_or(|owner| label.owner < owner);
            let is_thing = matches!(entry.role, Role::Thing(_));
            let is_wide = entry.layer.is_none();
            (
                !is_ignored,
                is_mark(&entry.role, label),
                label.owner,
                !is_thing,
                is_wide,
                precedence(&entry.role),
                entry.order,
            )
        })?;
        Some((&entry.role, label, entry.order))
    }
}

/// Whether it is a tileset's mark for solid, such as `collides`, which a layer outranks.
fn is_mark(role: &Role, label: &Label) -> bool {
    *role == Role::Solid && label.owner.is_in_tileset() && label.is_property()
}

/// Which wins, if the level file gives two roles to the names of one owner.
fn precedence(role: &Role) -> usize {
    let order = [
        "spawn",
        "hazard",
        "goal",
        "",
        "slope_up",
        "slope_down",
        "one_way",
        "solid",
    ];
    let place = |key| order.iter().position(|other| *other == key);
    place(role.key()).or(place("")).unwrap_or_default()
}
