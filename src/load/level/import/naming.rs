//! Choosing names for a level file that give every part of a map the role that it was guessed.
//!
//! A name is tried on the same code that will read the file, so the two can't disagree.

use super::account::Account;
use super::labels::{Label, Part};
use super::roles::{Roles, readings};
use super::table::Source;
use super::verdict::{Basis, Doubt, Role, Verdict};
use std::collections::{BTreeMap, BTreeSet};

/// A name for the level file, and all that it decides.
pub(super) struct Line {
    pub name: String,
    pub role: Role,
    pub tiles: usize,
    pub objects: usize,
    pub doubt: Option<Doubt>,
    /// What the parts are called, if the name is only a number.
    pub alias: Option<String>,
}

struct Namer<'a> {
    parts: Vec<(&'a Verdict, &'a Part, usize)>,
    /// For each label's key, the parts that have it.
    bearers: BTreeMap<&'a str, Vec<usize>>,
    roles: Roles,
    lines: Vec<Line>,
    /// The names that were of no use in this pass.
    refused: BTreeSet<(String, Role)>,
}

/// Returns the lines, and the names of the parts that no name tells from others of another role.
pub(super) fn choose_names(account: &Account) -> (Vec<Line>, BTreeSet<&str>) {
    let mut namer = Namer::new(account);
    // A layer can be named once the odd ones on it have been, and those may need their numbers.
    let passes: [fn(&Role) -> bool; 5] = [
        |_| false,
        |_| false,
        |role| *role != Role::Solid,
        |_| false,
        |_| true,
    ];
    for may_have_number in passes {
        namer.refused.clear();
        for index in 0..namer.parts.len() {
            namer.name(index, may_have_number(&namer.parts[index].0.role));
        }
    }

    let mut unnamed = BTreeSet::new();
    for (index, &(verdict, part, count)) in namer.parts.iter().enumerate() {
        if !namer.is_settled(index) {
            unnamed.insert(verdict.name.as_str());
        } else if let Some((.., order)) = namer.roles.named(part) {
            let line = &mut namer.lines[order];
            line.doubt = line.doubt.into_iter().chain(verdict.doubt).min();
            match part.is_object() {
                true => line.objects += count,
                false => line.tiles += count,
            }
        }
    }
    namer.lines.retain(|line| line.tiles + line.objects > 0);
    (namer.lines, unnamed)
}

impl<'a> Namer<'a> {
    fn new(account: &'a Account) -> Self {
        let entries = account.entries();
        let mut parts =
            Vec::from_iter(entries.map(|(verdict, record)| (verdict, &record.part, record.count)));
        // Those with a name of their own come first, so that their layer's doesn't speak for them.
        parts.sort_by_key(|(verdict, part, _)| {
            !part.own.iter().any(|label| *label.text == verdict.name)
        });
        let mut bearers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, (_, part, _)) in parts.iter().enumerate() {
            for label in part.labels() {
                bearers.entry(&label.key).or_default().push(index);
            }
        }
        let mut roles = Roles::default();
        let given: BTreeSet<&Role> = parts.iter().map(|(verdict, ..)| &verdict.role).collect();
        roles.guesser.replaced = given
            .into_iter()
            .filter(|role| **role != Role::Ignored)
            .cloned()
            .collect();
        Self {
            parts,
            bearers,
            roles,
            lines: Vec::new(),
            refused: BTreeSet::new(),
        }
    }

    /// Whether the names so far give a part its role, without a doubt. One that is left out needs
    /// no name.
    fn is_settled(&self, index: usize) -> bool {
        let (wanted, part, _) = self.parts[index];
        let found = self.roles.judge(part);
        let is_firm = found.basis == Basis::LevelFile
            || found.role == Role::Ignored && found.reserve.is_none();
        found.role == wanted.role && found.doubt.is_none() && is_firm
    }

    fn name(&mut self, index: usize, may_have_number: bool) {
        let (verdict, part, _) = self.parts[index];
        let is_settled = self.is_settled(index);
        if is_settled && self.roles.named(part).is_some() {
            return;
        }
        let needs_number = may_have_number && !is_settled;
        // Tiles of one class may lean either way, so each needs a line of its own.
        let is_slope = verdict.doubt == Some(Doubt::ShapelessSlope);
        let rank = |label: &Label| match label.source {
            Source::Number if is_slope && !label.owner.is_layer() => Some(0),
            Source::Number => needs_number.then_some(if label.owner.is_layer() { 4 } else { 5 }),
            _ if *label.text == verdict.name => Some(1),
            _ if label.clue().is_some_and(|clue| *clue.role == verdict.role) => Some(2),
            Source::Name | Source::Layer => Some(3),
            _ => None,
        };
        let labels = part.labels().filter(|label| label.can_be_named());
        let mut ranked = Vec::from_iter(labels.filter_map(|label| Some((rank(label)?, label))));
        ranked.sort_by_key(|(rank, _)| *rank);
        for (_, label) in ranked {
            let layers = part.place.labels.iter().filter(|layer| {
                let is_fit =
                    layer.source == Source::Layer || layer.source == Source::Number && needs_number;
                is_fit && layer.can_be_named() && !label.owner.is_layer()
            });
            let narrowed = layers.map(|layer| format!("{}/{}", layer.text, label.text));
            let alias = (label.source == Source::Number).then_some(&verdict.name);
            let mut names = std::iter::once(label.text.to_string()).chain(narrowed);
            if names.any(|name| self.try_name(name, index, alias)) {
                return;
            }
        }
    }

    /// Keeps a name if it settles this part, and gives no other the wrong role.
    fn try_name(&mut self, name: String, index: usize, alias: Option<&String>) -> bool {
        let role = self.parts[index].0.role.clone();
        if !self.refused.insert((name.clone(), role.clone())) {
            return false;
        }
        self.roles.add(&name, &role);
        let mut others = readings(&name)
            .filter_map(|(_, key)| self.bearers.get(key.as_str()))
            .flatten();
        let is_good = self.is_settled(index)
            && others.all(|&other| {
                let (wanted, part, _) = self.parts[other];
                let is_by_it = self
                    .roles
                    .named(part)
                    .is_some_and(|(.., order)| order == self.lines.len());
                !is_by_it || self.roles.judge(part).role == wanted.role
            });
        drop(others);
        if is_good {
            self.lines.push(Line {
                name,
                role,
                tiles: 0,
                objects: 0,
                doubt: None,
                alias: alias.cloned(),
            });
        } else {
            self.roles.take_back(&name);
        }
        is_good
    }
}
