//! What an import took for what: the report of `pronk check`, and the doubts that only the whole
//! map shows.

use super::labels::{Label, Role, Source};
use super::verdict::{Basis, Doubt, Form, Verdict};
use super::words::Topic;
use std::collections::{BTreeMap, BTreeSet};

/// A kind of part of a map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    /// As the report calls it.
    pub description: String,
    pub layer: String,
    pub is_tiles: bool,
}

impl Part {
    pub fn new(description: String, layer: &str, form: Form) -> Self {
        Self {
            description,
            layer: layer.to_owned(),
            is_tiles: matches!(form, Form::Cell | Form::ShapedTile),
        }
    }
}

#[derive(Default)]
pub(super) struct Account {
    /// How many of each part had each verdict.
    counts: BTreeMap<(Verdict, Part), usize>,
}

impl Account {
    pub fn note(&mut self, verdict: &Verdict, part: Part, count: usize) {
        *self.counts.entry((verdict.clone(), part)).or_default() += count;
    }

    /// For what has no role to guess, such as a picture.
    pub fn skip(&mut self, description: String) {
        let part = Part::new(description, "", Form::Point);
        self.note(&Verdict::ignored(), part, 1);
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Verdict, &Part, usize)> + Clone {
        let counts = self.counts.iter();
        counts.map(|((verdict, part), &count)| (verdict, part, count))
    }

    pub fn has(&self, role: &Role) -> bool {
        self.entries().any(|(verdict, ..)| {
            verdict.role == *role || (*role == Role::Solid && verdict.role.is_ground())
        })
    }

    /// The roles that nothing has, but that something could have as a last resort.
    pub fn lacking(&self) -> Vec<Role> {
        let reserves = self
            .entries()
            .filter_map(|(verdict, ..)| verdict.reserve.clone());
        let reserves: BTreeSet<Role> = reserves.collect();
        reserves
            .into_iter()
            .filter(|role| !self.has(role))
            .collect()
    }

    fn revise(&mut self, change: impl Fn(Verdict, &Part) -> Verdict) {
        for ((verdict, part), count) in std::mem::take(&mut self.counts) {
            self.note(&change(verdict, &part), part, count);
        }
    }

    /// Drops a doubt that something else has settled.
    pub fn dismiss(&mut self, is_settled: impl Fn(&Verdict) -> bool) {
        self.revise(|mut verdict, _| {
            if is_settled(&verdict) {
                verdict.doubt = None;
            }
            verdict
        });
    }

    /// Only the spawns with the best reason are in the running.
    pub fn weigh_spawns(&mut self) {
        let spawns = self
            .entries()
            .filter(|(verdict, ..)| verdict.role == Role::Spawn);
        let Some(best) = spawns.clone().map(|(verdict, ..)| verdict.basis).max() else {
            return;
        };
        let rivals = spawns.filter(|(verdict, ..)| verdict.basis == best);
        let has_rivals = rivals.map(|(.., count)| count).sum::<usize>() > 1;
        self.revise(|verdict, _| {
            if verdict.role != Role::Spawn {
                verdict
            } else if verdict.basis < best {
                Verdict::ignored()
            } else if has_rivals && best != Basis::LevelFile && verdict.doubt.is_none() {
                let name = verdict.name.clone();
                verdict.doubting(Doubt::SeveralSpawns, &name)
            } else {
                verdict
            }
        });
    }

    /// Whether a layer is ground depends on how the rest of the map marks its ground.
    pub fn weigh_layers(&mut self) {
        let is_platforms = |layer: &str| Label::new(Source::Layer, layer).has(Topic::Platform);
        let mut has_other_ground = false;
        let mut marked_layers = BTreeSet::new();
        let mut has_collision_layer = false;
        let mut ground_names = BTreeSet::new();
        for (verdict, part, _) in self.entries() {
            if verdict.role.is_ground() {
                ground_names.insert(verdict.name.clone());
            }
            if verdict.role != Role::Solid {
                continue;
            }
            has_other_ground |= !is_platforms(&part.layer);
            if verdict.mark.is_some() && part.is_tiles {
                marked_layers.insert(part.layer.clone());
            }
            has_collision_layer |= verdict.basis == Basis::PlainName && verdict.name == part.layer;
        }
        self.revise(|mut verdict, part| {
            let layer = &part.layer;
            let is_marked_layer = marked_layers.contains(layer);
            let is_whole_layer = verdict.doubt == Some((Doubt::MayBeGround, layer.clone()));
            if is_whole_layer && (is_marked_layer || (has_collision_layer && part.is_tiles)) {
                verdict.doubt = None;
            }
            // A point among platforms that have a size is a stray click.
            if matches!(&verdict.doubt, Some((Doubt::Sizeless, name)) if ground_names.contains(name)) {
                verdict.doubt = None;
            }
            let is_by_layer = verdict.basis == Basis::UsualName && verdict.name == *layer;
            if verdict.role != Role::Solid || !is_by_layer || verdict.doubt.is_some() {
                return verdict;
            }

            if part.is_tiles && verdict.mark.is_none() && has_collision_layer {
                verdict.doubting(Doubt::Doubled, layer)
            } else if part.is_tiles && verdict.mark.is_none() && is_marked_layer {
                verdict.doubting(Doubt::Unmarked, layer)
            } else if has_other_ground && is_platforms(layer) {
                verdict.doubting(Doubt::MayBeOneWay, layer)
            } else {
                verdict
            }
        });
    }

    /// For each role, the names that gave it by guess.
    pub fn guessed_names(&self) -> BTreeMap<Role, Vec<String>> {
        let mut guessed: BTreeMap<Role, BTreeSet<String>> = BTreeMap::new();
        let others = self
            .entries()
            .filter(|(verdict, ..)| verdict.role != Role::Solid);
        let mixed_layers: BTreeSet<&String> = others.map(|(_, part, _)| &part.layer).collect();
        for (verdict, part, _) in self.entries() {
            if verdict.basis != Basis::LevelFile && verdict.role != Role::Ignored {
                // Naming a tileset's mark would make its tiles solid on every layer.
                let is_by_mark = verdict.mark.as_ref() == Some(&verdict.name);
                let names_layer =
                    is_by_mark && !mixed_layers.contains(&part.layer) && !part.layer.is_empty();
                let name = if names_layer {
                    &part.layer
                } else {
                    &verdict.name
                };
                guessed
                    .entry(verdict.role.clone())
                    .or_default()
                    .insert(name.clone());
            }
        }
        let lists = guessed.into_iter();
        lists
            .map(|(role, names)| (role, Vec::from_iter(names)))
            .collect()
    }

    /// A line for each part that was taken or ignored.
    pub fn report(&self) -> Vec<String> {
        let mut totals: BTreeMap<(&Role, &str), usize> = BTreeMap::new();
        for (verdict, part, count) in self.entries() {
            *totals
                .entry((&verdict.role, &part.description))
                .or_default() += count;
        }
        let mut lines = Vec::new();
        for ((role, description), count) in totals {
            let role = match role {
                Role::Solid => "solid".to_owned(),
                Role::SlopeUp => "slope up".to_owned(),
                Role::SlopeDown => "slope down".to_owned(),
                Role::OneWay => "one-way".to_owned(),
                Role::Spawn => "spawn".to_owned(),
                Role::Zone(name) => format!("zone `{name}`"),
                Role::Ignored => "ignored".to_owned(),
            };
            lines.push(if count > 1 {
                format!("{role}: {description} ({count})")
            } else {
                format!("{role}: {description}")
            });
        }
        if !self.has(&Role::Spawn) {
            lines.push("spawn: none in the imported file".to_owned());
        }
        if !self.has(&Role::zone("goal")) {
            lines.push("goal: none in the imported file".to_owned());
        }
        lines
    }
}
