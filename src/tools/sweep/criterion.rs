//! What is asked at each value, and the work of answering it for one.

use super::finding::{Finding, Lead, Routes, Status};
use crate::ai::{Inquiry, Question, Route, start_route_search};
use crate::error::Error;
use crate::load::{Defaults, Loader, Override, Project, Scenario, check_shared_overrides};
use crate::sim::Stage;
use crate::tools::scenario::{complaints_and_route, subject_at_spawn};
use crate::tools::tuner::Changes;
use crate::world::Level;
use std::sync::Arc;

/// A character in a level.
#[derive(Clone)]
pub(crate) struct Matchup {
    /// With the overrides that hold throughout.
    pub project: Project,
    /// The name or path that loads it.
    pub character: String,
    pub level: Level,
    pub tick_rate: u32,
    /// At the spawn.
    pub velocity: [f64; 2],
    pub has_assists: bool,
}

/// Scenario files, and what `pronk test` would be told about them.
pub(crate) struct Suite {
    pub project: Project,
    pub files: Vec<String>,
    pub character: Option<String>,
    pub level: String,
    pub tick_rate: u32,
    pub overrides: Vec<Override>,
}

pub(crate) enum Criterion {
    /// Is there a route?
    Reach(Box<Matchup>, Box<Question>),
    /// Do all the scenarios pass?
    Tests(Box<Suite>),
}

impl Matchup {
    /// A project that reads nothing on a running game's account, and has these changes too.
    pub fn project_with(&self, changes: &Changes) -> Project {
        let overrides = laid_over(&self.project.overrides_around(&self.character), changes);
        let project = self.project.with_own_reads();
        project.overridden(&self.character, overrides)
    }

    fn start(&self, changes: &Changes, question: &Question) -> Result<Inquiry<Route>, Error> {
        let project = self.project_with(changes);
        let mut loader = Loader::new(&project);
        let mut level = self.level.clone();
        if project.thing_overrides() != self.project.thing_overrides() {
            level = loader.overridden_level(&level)?;
        }
        let loaded = loader.character(&self.character, Some(&level), self.tick_rate)?;
        let character = match self.has_assists {
            true => loaded.character,
            false => loaded.character.without_assists(),
        };
        let cast = loader.cast(&level, self.tick_rate)?;
        let stage = Stage {
            level: &level,
            character: &character,
            cast: &cast.cast,
        };
        start_route_search(subject_at_spawn(stage, self.velocity.into())?, question)
    }
}

impl Suite {
    fn load(&self, changes: &Changes) -> Result<Vec<Scenario>, Error> {
        let overrides = laid_over(&self.overrides, changes);
        let defaults = Defaults {
            character: self.character.as_deref(),
            level: &self.level,
            tick_rate: self.tick_rate,
            overrides: &overrides,
        };
        let mut scenarios = Vec::new();
        for file in &self.files {
            scenarios.extend(Loader::new(&self.project).scenarios(file, defaults)?);
        }
        check_shared_overrides(&overrides, &scenarios)?;
        Ok(scenarios)
    }
}

/// A change with no value only takes an override away.
fn laid_over(earlier: &[Override], changes: &Changes) -> Vec<Override> {
    let mut all = earlier.to_vec();
    for (key, value) in changes {
        all.retain(|old| old.key != *key);
        if !value.is_empty() {
            all.push(Override {
                label: "sweep",
                ..Override::new(key, value)
            });
        }
    }
    all
}

impl Criterion {
    /// Whether the files load with these changes, and the question can be put.
    pub fn check(&self, changes: &Changes) -> Result<(), Error> {
        match self {
            Self::Reach(matchup, question) => matchup.start(changes, question).map(drop),
            Self::Tests(suite) => suite.load(changes).map(drop),
        }
    }
}

/// The question at one value.
pub(crate) struct Probe {
    criterion: Arc<Criterion>,
    changes: Changes,
    /// The neighbours' answers.
    lead: Lead,
    /// How many the planner may use.
    pub threads: usize,
    progress: Progress,
}

enum Progress {
    Unstarted,
    Searching(Inquiry<Route>),
    /// With what those that have been run have come to.
    Testing(Vec<Scenario>, Finding),
}

impl Probe {
    pub(super) fn new(criterion: Arc<Criterion>, changes: Changes, lead: Lead) -> Self {
        Self {
            criterion,
            changes,
            lead,
            threads: 1,
            progress: Progress::Unstarted,
        }
    }

    /// Loads the files, or searches for about this many simulated ticks, or runs one scenario.
    pub fn work(&mut self, ticks: u64) -> Option<Finding> {
        self.advance(ticks).unwrap_or_else(|error| {
            Some(Finding {
                error: Some(error),
                ..Finding::new(Status::Invalid)
            })
        })
    }

    fn question(&self, asked: &Question, index: usize) -> Question {
        let question = asked.clone().hasty().threads(self.threads);
        match self.lead.routes.get(index) {
            Some(route) if self.lead.is_second_look => question.mending(route).second_look(),
            Some(route) => question.mending(route),
            None => question,
        }
    }

    fn advance(&mut self, ticks: u64) -> Result<Option<Finding>, Error> {
        self.progress = match std::mem::replace(&mut self.progress, Progress::Unstarted) {
            Progress::Unstarted => match &*self.criterion {
                Criterion::Reach(matchup, question) => {
                    Progress::Searching(matchup.start(&self.changes, &self.question(question, 0))?)
                }
                Criterion::Tests(suite) => {
                    Progress::Testing(suite.load(&self.changes)?, Finding::new(Status::Passed))
                }
            },
            Progress::Searching(mut inquiry) => {
                if inquiry.work(ticks)? {
                    let route = inquiry.answer();
                    let mut finding = Finding::new(Status::of(&route));
                    finding.routes = Routes::of(route);
                    return Ok(Some(finding));
                }
                Progress::Searching(inquiry)
            }
            Progress::Testing(scenarios, mut finding) => {
                let index = finding.routes.0.len();
                let Some(scenario) = scenarios.get(index) else {
                    return Ok(Some(finding));
                };
                let (complaints, route) =
                    complaints_and_route(scenario, |asked| self.question(asked, index))?;
                finding.routes.0.push(route.map(Arc::new));
                if !complaints.is_empty() {
                    finding.status = Status::Failed;
                    finding.failing.push(scenario.name.clone());
                }
                Progress::Testing(scenarios, finding)
            }
        };
        Ok(None)
    }
}
