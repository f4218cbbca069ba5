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
    let [layer, was, its, it_is] = match names {
        [_] => ["the layer", "was", "its", "it is"],
        _ => ["the layers", "were", "their", "they are"],
    };
    let taken = format!("{listed} {was} taken for {}", describe(role));
    let with = |role: &Role| line.with_names(role, names);
    let confirm = ("if that is right", with(role));
    let ignore = ("to leave it out", with(&Role::Ignored));
    let solid = ("to make it solid", with(&Role::Solid));
    let hazard = ("if it kills", with(&Role::zone("hazard")));
    let goal = ("if it is the goal", with(&Role::zone("goal")));
    let (message, answers) = match doubt {
        Doubt::Harmless => (
            format!("{listed} {was} not taken for a hazard, though {its} name sounds deadly"),
            vec![hazard, solid, ignore],
        ),
        Doubt::Sizeless => (
            format!(
                "{listed} {was} left out, as a point has no size: add a platform there as a shape"
            ),
            vec![ignore],
        ),
        Doubt::ShapelessSlope => (
            format!(
                "a slope was left out, as it has no shape that says how it slopes: {}",
                list(&slope_names(account))
            ),
            vec![
                ("for `/`", with(&Role::SlopeUp)),
                ("for `\\`", with(&Role::SlopeDown)),
            ],
        ),
        Doubt::MayBeGround => {
            let mut answers = vec![solid, hazard, ignore];
            if !account.has(&Role::zone("goal")) {
                answers.insert(2, goal);
            }
            let message =
                format!("{listed} {was} left out, as {its} name doesn't say what {it_is}");
            (message, answers)
        }
        Doubt::VagueName => (
            format!("{taken}, which {its} name only suggests"),
            vec![confirm, ignore],
        ),
        Doubt::StrangeName => (
            format!("{taken}, only because of {its} layer"),
            vec![confirm, hazard, ignore],
        ),
        Doubt::InScenery => (
            format!("{taken}, though {its} layer looks like scenery"),
            vec![confirm, ignore],
        ),
        Doubt::LeftAsScenery => (
            format!("{layer} {listed} {was} left out as scenery, though {its} tiles are solid"),
            vec![solid, ignore],
        ),
        Doubt::OnlyGround => (
            format!("{layer} {listed} {was} taken for the ground, since nothing else is"),
            vec![confirm, ignore],
        ),
        Doubt::Unmarked => {
            let marked = marks_only(names, account, line);
            (
                format!(
                    "all of {layer} {listed} was taken as solid, though only some of {its} tiles are marked so"
                ),
                vec![confirm, ("for only the marked tiles", marked)],
            )
        }
        Doubt::Doubled => (
            format!(
                "{layer} {listed} {was} taken as solid, though the map has a layer for collisions too"
            ),
            vec![confirm, ("if it is only a picture", ignore.1)],
        ),
        Doubt::MayBeOneWay => (
            format!(
                "{layer} {listed} {was} taken as solid, but beside other ground may be one-way"
            ),
            vec![
                ("if it is one-way", with(&Role::OneWay)),
                ("if it is solid", solid.1),
            ],
        ),
        Doubt::Track => (
            format!(
                "{listed} {was} left out, as the track of something that moves: add that as a shape or zone with a `path`"
            ),
            vec![ignore, ("if it is itself ground", solid.1)],
        ),
        Doubt::StandsStill => (
            format!(
                "{taken} that stands still, though {it_is} likely to move: to move it, add it with a `path`"
            ),
            vec![confirm, ignore],
        ),
        Doubt::MayBeGoal => (
            format!(
                "the map has no goal, unless it is {}",
                listed.replace("`, `", "` or `")
            ),
            vec![goal, ignore],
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
    if names.len() > 1 && help.len() > 1 {
        help.push("if they differ, keep in a line only the names that it is true of".to_owned());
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
