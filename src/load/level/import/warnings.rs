//! Each doubt in words, with the `import` line for either answer.

use super::account::Account;
use super::labels::Role;
use super::line::ImportLine;
use super::verdict::{Basis, Doubt};
use crate::error::{Error, shorten};
use std::collections::{BTreeMap, BTreeSet};

/// A warning is about this many names at most. The rest come up once those are settled.
const MOST_NAMES: usize = 24;

pub(super) fn warnings(account: &Account, line: &ImportLine) -> Vec<Error> {
    let mut groups: BTreeMap<(Doubt, &Role), BTreeSet<&String>> = BTreeMap::new();
    for (verdict, ..) in account.entries() {
        if let Some((doubt, name)) = &verdict.doubt {
            // These are about the name alone, whatever was made of it.
            let role = match doubt {
                Doubt::Harmless => &Role::Ignored,
                Doubt::OnlyGround => &Role::Solid,
                _ => &verdict.role,
            };
            groups.entry((*doubt, role)).or_default().insert(name);
        }
    }
    let mut warnings = Vec::new();
    for ((doubt, role), names) in groups {
        let names: Vec<String> = names.into_iter().take(MOST_NAMES).cloned().collect();
        warnings.push(warning(doubt, role, &names, account, line));
    }
    warnings
}

fn warning(
    doubt: Doubt,
    role: &Role,
    names: &[String],
    account: &Account,
    line: &ImportLine,
) -> Error {
    let listed = list(names);
    let taken = describe(role);
    let with = |role: &Role| line.with_names(role, names);
    let confirm = ("if that is right", with(role));
    let ignore = ("to leave it out", with(&Role::Ignored));
    let solid = ("to make it solid", with(&Role::Solid));
    let (message, answers) = match doubt {
        Doubt::Harmless => (
            format!("{listed} sounds deadly, but was not taken for a hazard"),
            vec![("if it kills", with(&Role::zone("hazard"))), solid, ignore],
        ),
        Doubt::ShapelessSlope => (
            format!(
                "{} has no shape that says how it slopes, so it was left out",
                list(&slope_names(account))
            ),
            vec![
                ("for `/`", with(&Role::SlopeUp)),
                ("for `\\`", with(&Role::SlopeDown)),
            ],
        ),
        Doubt::MayBeGround => (
            format!("{listed} was left out, as its name doesn't say whether it is ground"),
            vec![solid, ignore],
        ),
        Doubt::VagueName => (
            format!("{listed} was taken for {taken}, which its name only suggests"),
            vec![confirm, ignore],
        ),
        Doubt::StrangeName => (
            format!("{listed} was taken for {taken}, only because of its layer"),
            vec![confirm, ignore],
        ),
        Doubt::InScenery => (
            format!("{listed} was taken for {taken}, though its layer looks like scenery"),
            vec![confirm, ignore],
        ),
        Doubt::LeftAsScenery => (
            format!("the layer {listed} was left out as scenery, though it has solid tiles"),
            vec![solid, ignore],
        ),
        Doubt::OnlyGround => (
            format!("the layer {listed} was taken for the ground, since nothing else is"),
            vec![confirm, ignore],
        ),
        Doubt::Unmarked => (
            format!(
                "all of the layer {listed} was taken as solid, though only some of its tiles are marked so"
            ),
            vec![
                confirm,
                (
                    "for only the marked tiles",
                    marks_only(names, account, line),
                ),
            ],
        ),
        Doubt::Doubled => (
            format!(
                "the layer {listed} was taken as solid, though the map has a layer for collisions too"
            ),
            vec![confirm, ("if it is only a picture", ignore.1)],
        ),
        Doubt::MayBeOneWay => (
            format!(
                "the layer {listed} was taken as solid, but beside other ground it may be one-way"
            ),
            vec![
                ("if it is one-way", with(&Role::OneWay)),
                ("if it is solid", solid.1),
            ],
        ),
        Doubt::Track => (
            format!(
                "{listed} looks like the track of something that moves, and was left out: add what moves as a shape or zone with a `path`"
            ),
            vec![ignore, ("if it is itself ground", solid.1)],
        ),
        Doubt::StandsStill => (
            format!(
                "{listed} seems to move, but was taken for {taken} that stands still: to move it, add it with a `path`"
            ),
            vec![confirm, ignore],
        ),
        Doubt::MayBeGoal => (
            format!("the map has no goal, unless {listed} is one"),
            vec![("if it is", with(&Role::zone("goal"))), ignore],
        ),
        Doubt::SeveralSpawns => (
            format!("the map has several spawns, called {listed}, and the first was taken"),
            vec![(
                "to choose one by its name (or by `spawn: [x, y]` in the level)",
                line.with_only(&Role::Spawn, names[..1].to_vec()),
            )],
        ),
    };
    let mut help = Vec::new();
    for (condition, line) in answers {
        help.push(format!("{condition}: {line}"));
    }
    Error::new(message).help(help.join("\n       "))
}

fn list(names: &[String]) -> String {
    let quoted: Vec<String> = names
        .iter()
        .map(|name| format!("`{}`", shorten(name)))
        .collect();
    quoted.join(", ")
}

fn describe(role: &Role) -> String {
    match role {
        Role::Solid | Role::SlopeUp | Role::SlopeDown => "a solid".to_owned(),
        Role::OneWay => "a one-way platform".to_owned(),
        Role::Spawn => "the spawn".to_owned(),
        Role::Zone(name) => format!("a {name} zone"),
        Role::Ignored => "scenery".to_owned(),
    }
}

fn slope_names(account: &Account) -> Vec<String> {
    let mut names = BTreeSet::new();
    for (verdict, ..) in account.entries() {
        if verdict.has_doubt(Doubt::ShapelessSlope) {
            names.insert(verdict.name.clone());
        }
    }
    names.into_iter().take(MOST_NAMES).collect()
}

/// With the tileset's marks as the solid names, in place of these layers.
fn marks_only(layers: &[String], account: &Account, line: &ImportLine) -> ImportLine {
    let mut names = BTreeSet::new();
    for (verdict, ..) in account.entries() {
        if verdict.role == Role::Solid && verdict.basis != Basis::LevelFile {
            names.insert(verdict.mark.clone().unwrap_or(verdict.name.clone()));
        }
    }
    names.retain(|name| !layers.contains(name));
    line.with_only(&Role::Solid, Vec::from_iter(names))
}
