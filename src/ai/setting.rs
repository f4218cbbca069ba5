//! What every question begins with: its names looked up, its start, and the level's surfaces.

use super::explorer::{Atlas, Brief, Ending, Explorer, Purpose};
use super::guide::Guide;
use super::inquiry::{Meter, Progress, Shared};
use super::question::Question;
use super::simulator::Simulator;
use super::strokes::Stroke;
use super::surface_finder::{SURFACE_RADIUS, SurfaceFinder};
use super::surfaces::Surfaces;
use super::target::{Rules, Target, goal_zones};
use crate::error::{Error, ErrorKind, shorten, suggest};
use crate::sim::{Character, Stage, World};
use crate::world::{Bounds, Vector};

use std::sync::Arc;

/// Each this many simulated ticks of budget above the default add the usual patience again.
const TICKS_PER_EFFORT: u64 = 2_000_000;

/// Whom a question is about.
pub(crate) struct Subject<'a> {
    pub stage: Stage<'a>,
    /// As it is now.
    pub world: Box<World>,
    /// At the spawn.
    pub velocity: Vector,
}

pub(super) struct Setting {
    pub question: Question,
    pub simulator: Simulator,
    pub rules: Rules,
    /// There are none until `find_surfaces`.
    pub surfaces: Arc<Surfaces>,
    pub meter: Shared<Meter>,
    /// The cost in simulated ticks of the work that simulates nothing.
    overhead: u64,
}

impl Setting {
    pub fn new(subject: Subject, question: &Question, goals: Vec<u32>) -> Result<Self, Error> {
        let character = &subject.stage.character.without_scripts(&question.without)?;
        let stage = Stage {
            character,
            ..subject.stage
        };
        let mut simulator = Simulator::new(stage, subject.world);
        if question.at_spawn {
            simulator.respawn(subject.velocity)?;
        }
        let mut avoided = Vec::new();
        for name in &question.avoid {
            let zone = goal_zones(stage.level, Some(name))?[0];
            if goals == [zone] {
                let message = format!("`{name}` is the goal, so it can't be avoided");
                return Err(refusal(message, "name another zone"));
            }
            if simulator.zones_at(&simulator.start).contains(&zone) {
                let message = format!("the character starts in `{name}`, which it is to avoid");
                return Err(refusal(message, "start it somewhere else"));
            }
            avoided.push(zone);
        }
        simulator.use_threads(question.threads);
        let progress = Progress {
            simulated_ticks: 0,
            distance: f64::INFINITY,
            explored: 0.0,
        };
        let target = Target::Zones(goals);
        Ok(Self {
            question: question.clone(),
            simulator,
            rules: Rules { target, avoided },
            surfaces: Arc::default(),
            meter: Shared::new(Meter {
                progress,
                spent: 0,
                deadline: 0,
            }),
            overhead: 0,
        })
    }

    /// Counts the work so far, with `overhead` more, and waits if that ends the slice.
    pub async fn pause(&mut self, overhead: u64) {
        self.overhead += overhead;
        self.meter.lock().progress.simulated_ticks = self.simulator.simulated;
        self.meter.lock().spent = self.simulator.simulated + self.overhead;
        self.meter.pause().await;
    }

    /// Those near the start, the goals, and `more`.
    pub async fn find_surfaces(&mut self, more: Bounds) {
        let simulator = &self.simulator;
        let mut region = more.union(Bounds::around([simulator.start.position()]));
        for patch in self.rules.target.patches(simulator) {
            region = region.union(patch.at(simulator.scene_of(&simulator.start)));
        }
        let mut finder = SurfaceFinder::new(simulator, region.grown(SURFACE_RADIUS));
        while let Some(places) = finder.next_edge(&self.simulator) {
            self.pause(places).await;
        }
        self.surfaces = Arc::new(finder.finish(&self.simulator));
        self.pause(self.surfaces.sections.len() as u64).await;
    }

    pub fn starts_at_goal(&self) -> bool {
        let Self { simulator, .. } = self;
        self.rules.target.holds(simulator, &simulator.start)
    }

    /// Guided by a route, unless that is empty.
    pub fn brief(&self, purpose: Purpose, route: &[Stroke]) -> Brief {
        let guide = Guide::by_route(&self.simulator, &self.surfaces, &self.rules.target, route);
        let mut brief = Brief::new(purpose, self.rules.clone(), guide);
        let extra = (self.question.budget).saturating_sub(Question::DEFAULT_BUDGET);
        brief.patience *= 1 + extra / TICKS_PER_EFFORT;
        brief.deadline = self.question.budget;
        brief
    }

    /// A search from the start.
    pub fn explorer(&mut self, brief: Brief, atlas: Atlas) -> Result<Explorer, Error> {
        let start = self.simulator.start.clone();
        Explorer::new(&mut self.simulator, &self.surfaces, &start, brief, atlas)
    }

    /// Runs a search to its end.
    pub async fn run(&mut self, explorer: &mut Explorer) -> Result<Ending, Error> {
        loop {
            if let Some(ending) = self.advance(explorer).await? {
                return Ok(ending);
            }
        }
    }

    /// Likewise for the search whose progress is the question's. It has the answer drafted each
    /// time that the work has grown by a quarter, which costs little however long it goes on.
    pub async fn watch(
        &mut self,
        explorer: &mut Explorer,
        draft: impl Fn(&Self, &Explorer),
    ) -> Result<Ending, Error> {
        let sections = self.surfaces.sections.iter();
        // Most ceilings are not meant to be walked on.
        let floors = sections.filter(|section| !section.is_ceiling).count();
        let mut due = 0;
        loop {
            if self.simulator.simulated >= due {
                due = (self.simulator.simulated + 1_000) / 4 * 5;
                draft(self, explorer);
            }
            let stood_on = explorer.sections_stood_on;
            let explored = stood_on as f64 / floors.max(stood_on).max(1) as f64;
            self.meter.lock().progress.explored = explored;
            // It is 0 only once there is an answer that shows the goal to be reached.
            self.meter.lock().progress.distance = match explorer.brief.purpose {
                Purpose::Survey => explorer.closest.0,
                _ => explorer.closest.0.max(f64::MIN_POSITIVE),
            };
            if let Some(ending) = self.advance(explorer).await? {
                return Ok(ending);
            }
        }
    }

    async fn advance(&mut self, explorer: &mut Explorer) -> Result<Option<Ending>, Error> {
        let before = (explorer.spent, self.simulator.simulated);
        let ending = explorer.advance(&mut self.simulator)?;
        let simulated = self.simulator.simulated - before.1;
        self.pause(explorer.spent - before.0 - simulated).await;
        Ok(ending)
    }
}

fn refusal(message: String, help: impl Into<String>) -> Error {
    Error::new(message).help(help).of_kind(ErrorKind::Argument)
}

impl Character {
    /// The same character with some scripts switched off.
    pub(crate) fn without_scripts(&self, names: &[String]) -> Result<Self, Error> {
        let mut character = self.clone();
        for name in names {
            let Some(index) = self.scripts.position(name) else {
                let known = self.scripts.list.iter().map(|it| it.script.name.as_str());
                let message = format!("the character has no script called `{}`", shorten(name));
                return Err(refusal(message, suggest(name, known)));
            };
            character.running &= !(1 << index);
        }
        Ok(character)
    }
}
