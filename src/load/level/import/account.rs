//! What an import took for what, and the doubts that only the whole map raises or settles.

use super::labels::{Form, Part};
use super::verdict::{Basis, Doubt, Reserve, Role, Verdict};
use super::words::Topic;
use std::collections::{BTreeMap, BTreeSet};

/// What was decided of a part, with its places in the account.
#[derive(Clone)]
pub(super) struct Decision {
    pub role: Role,
    pub basis: Basis,
    pub verdict: usize,
    pub record: usize,
    /// Whether it is a guess that is worth showing over the level.
    pub is_shown: bool,
}

pub(super) struct Record {
    pub part: Part,
    verdict: usize,
    /// How often the map has it.
    pub count: usize,
}

#[derive(Default)]
pub(super) struct Account {
    /// Each different one.
    pub verdicts: Vec<Verdict>,
    places: BTreeMap<Verdict, usize>,
    records: Vec<Record>,
    /// What has no role to guess, such as a picture.
    pub skipped: Vec<String>,
}

impl Account {
    /// `shows_all` shows the objects that are plainly no part of the terrain too.
    pub fn note(&mut self, part: Part, verdict: Verdict, shows_all: bool) -> Decision {
        let is_worth_showing = verdict.role != Role::Ignored
            || verdict.doubt.is_some()
            || shows_all && part.is_object() && !part.place.is_backdrop();
        let decision = Decision {
            role: verdict.role.clone(),
            basis: verdict.basis,
            is_shown: is_worth_showing && verdict.basis != Basis::LevelFile,
            record: self.records.len(),
            verdict: *self.places.entry(verdict).or_insert_with_key(|verdict| {
                self.verdicts.push(verdict.clone());
                self.verdicts.len() - 1
            }),
        };
        let (verdict, count) = (decision.verdict, 0);
        self.records.push(Record {
            part,
            verdict,
            count,
        });
        decision
    }

    pub fn count(&mut self, decision: &Decision) {
        self.records[decision.record].count += 1;
    }

    /// The parts that the map has, each with its verdict.
    pub fn entries(&self) -> impl Iterator<Item = (&Verdict, &Record)> + Clone {
        let used = self.records.iter().filter(|record| record.count > 0);
        used.map(|record| (&self.verdicts[record.verdict], record))
    }

    fn any(&self, test: impl Fn(&Verdict) -> bool) -> bool {
        self.entries().any(|(verdict, _)| test(verdict))
    }

    pub fn has(&self, role: &Role) -> bool {
        self.any(|verdict| verdict.role == *role)
    }

    /// The reserves that the map has, for roles that it lacks.
    pub fn reserves_needed(&self) -> Vec<Reserve> {
        let lacks = [
            (Reserve::Platform, !self.has(&Role::Solid)),
            (
                Reserve::Scenery,
                !self.any(|verdict| verdict.role.is_ground()),
            ),
            (Reserve::Flag, !self.has(&Role::GOAL)),
        ];
        let needed = lacks.into_iter().filter(|&(reserve, is_lacking)| {
            is_lacking && self.any(|verdict| verdict.reserve == Some(reserve))
        });
        needed.map(|(reserve, _)| reserve).collect()
    }

    /// `has_spawn` and `has_goal` are whether the level file settles those.
    pub fn settle(&mut self, has_spawn: bool, has_goal: bool) {
        let spawns = self
            .entries()
            .filter(|(verdict, _)| verdict.role == Role::Spawn);
        let best = spawns.clone().map(|(verdict, _)| verdict.basis).max();
        let rivals = spawns.filter(|(verdict, _)| Some(verdict.basis) == best);
        let has_rivals = rivals.map(|(_, record)| record.count).sum::<usize>() > 1;
        let has_goal = has_goal || self.has(&Role::GOAL);
        let beside_marks = self.beside_marks();
        let has_other_ground = self.any(|verdict| {
            let is_platform = matches!(
                verdict.doubt,
                Some(Doubt::PlatformLayer | Doubt::StandsStill)
            );
            verdict.role == Role::Solid && !is_platform
        });
        for (index, verdict) in self.verdicts.iter_mut().enumerate() {
            if verdict.role == Role::Spawn {
                if has_spawn {
                    verdict.doubt = None;
                } else if has_rivals
                    && Some(verdict.basis) == best
                    && verdict.basis != Basis::LevelFile
                {
                    verdict.doubt.get_or_insert(Doubt::SeveralSpawns);
                }
                if Some(verdict.basis) < best {
                    verdict.role = Role::Ignored;
                }
            }
            verdict.doubt.take_if(|doubt| match doubt {
                Doubt::MayBeGoal => has_goal,
                Doubt::UnknownLayer => beside_marks.contains(&index),
                Doubt::Unmarked => !beside_marks.contains(&index),
                Doubt::PlatformLayer => !has_other_ground,
                _ => false,
            });
        }
    }

    /// The verdicts on layers whose collisions the map marks: by a layer for them, or on some of
    /// their own tiles. The other tiles there are probably only pictures.
    fn beside_marks(&self) -> BTreeSet<usize> {
        let marks = self.entries().filter(|(verdict, _)| {
            verdict.role == Role::Solid && verdict.basis == Basis::PlainName
        });
        let mut places = marks.map(|(_, record)| &record.part.place);
        let layers = BTreeSet::from_iter(places.clone().map(|place| place.name()));
        let has_own_layer = places.any(|place| {
            place
                .labels
                .iter()
                .any(|label| label.says(Topic::Collision))
        });
        let is_beside =
            |record: &&Record| has_own_layer || layers.contains(record.part.place.name());
        self.records
            .iter()
            .filter(is_beside)
            .map(|record| record.verdict)
            .collect()
    }

    /// Each once, from the gravest doubt.
    pub fn unsure_names(&self) -> Vec<&str> {
        let doubts = self
            .entries()
            .filter_map(|(verdict, _)| Some((verdict.doubt?, &*verdict.name)));
        let mut seen = BTreeSet::new();
        let names = BTreeSet::from_iter(doubts)
            .into_iter()
            .map(|(_, name)| name);
        names.filter(|name| seen.insert(*name)).collect()
    }

    /// A line for each part that was taken or ignored.
    pub fn report(&self) -> Vec<String> {
        let mut totals: BTreeMap<(&Role, String), usize> = BTreeMap::new();
        for (verdict, Record { part, count, .. }) in self.entries() {
            let what = match (part.name(), part.is_object()) {
                _ if part.form == Form::Dressing && verdict.role == Role::Ignored => continue,
                (Some(name), true) => format!("object `{}`", name.text),
                (Some(name), false) => format!("`{}` tiles", name.text),
                (None, true) => "objects".to_owned(),
                (None, false) => "tiles".to_owned(),
            };
            let description = format!("{what} of layer `{}`", part.place.name());
            *totals.entry((&verdict.role, description)).or_default() += count;
        }
        for description in &self.skipped {
            *totals
                .entry((&Role::Ignored, description.clone()))
                .or_default() += 1;
        }
        let mut lines = Vec::new();
        for ((role, description), count) in totals {
            let role = match role {
                Role::OneWay => "one-way".to_owned(),
                Role::Zone(name) => format!("zone `{name}`"),
                Role::Thing(_) => "thing".to_owned(),
                Role::Ignored => "ignored".to_owned(),
                _ => role.key().replace('_', " "),
            };
            lines.push(match count {
                1 => format!("{role}: {description}"),
                _ => format!("{role}: {description} ({count})"),
            });
        }
        for role in [Role::Spawn, Role::GOAL]
            .iter()
            .filter(|role| !self.has(role))
        {
            lines.push(format!("{}: none in the imported file", role.key()));
        }
        lines
    }
}
