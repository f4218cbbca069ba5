//! What every question begins with: its names looked up, its start, and the level's surfaces.

use super::explorer::{Atlas, Brief, Ending, Explorer, Purpose};
use super::guide::Guide;
use super::question::Question;
use super::simulator::Simulator;
use super::strokes::Stroke;
use super::surface_finder::{SURFACE_RADIUS, SurfaceFinder};
use super::surfaces::Surfaces;
use super::target::{Target, goal_zones};
use super::windows::Rules;
use crate::error::{Error, ErrorKind, shorten, suggest};
use crate::sim::World;
use crate::sim::{Character, Stage};
use crate::world::{Bounds, Level, Vector};

/// Each this many simulated ticks of budget above the default add the usual patience again.
const TICKS_PER_EFFORT: u64 = 2_000_000;
const MOST_EFFORT: u64 = 10_000;

/// Whom a question is about.
pub(crate) struct Subject<'a> {
    pub stage: Stage<'a>,
    /// As it is now.
    pub world: Box<World>,
    /// At the spawn.
    pub velocity: Vector,
}

pub(super) struct Setting {
    pub simulator: Simulator,
    pub start: Box<World>,
    /// Zones.
    pub goals: Vec<u32>,
    target: Target,
    pub avoided: Vec<u32>,
    pub surfaces: Surfaces,
    /// The cost in simulated ticks of the work that simulates nothing.
    pub overhead: u64,
    /// Until the surfaces are known.
    finder: Option<SurfaceFinder>,
    /// How many of their sections are not ceilings.
    floors: usize,
    effort: u64,
    budget: u64,
}

impl Setting {
    /// The surfaces are those near the start and the goals, unless it `is_whole`.
    pub fn new(
        subject: Subject,
        question: &Question,
        goals: Vec<u32>,
        is_whole: bool,
    ) -> Result<Self, Error> {
        let level = subject.stage.level;
        let character = subject.stage.character.without_scripts(&question.without)?;
        let mut avoided = Vec::new();
        for name in &question.avoid {
            avoided.push(avoided_zone(level, name, &goals)?);
        }
        let stage = Stage {
            character: &character,
            ..subject.stage
        };
        let mut simulator = Simulator::new(stage, subject.world);
        if question.at_spawn {
            simulator.respawn(subject.velocity)?;
        }
        simulator.use_threads(question.threads);
        let start = simulator.start.clone();
        if let Some(&zone) = simulator
            .zones_at(&start)
            .iter()
            .find(|zone| avoided.contains(zone))
        {
            let name = &level.geometry.zones.named[zone as usize].name;
            let error = Error::new(format!(
                "the character starts in `{name}`, which it is to avoid"
            ));
            return Err(error
                .help("start it somewhere else")
                .of_kind(ErrorKind::Argument));
        }

        let mut interest = Bounds::around([start.position()]);
        for patch in Target::Zones(goals.clone()).patches(&simulator) {
            interest = interest.union(patch.at(simulator.scene_of(&start)));
        }
        if is_whole {
            interest = interest.union(level.bounds);
        }
        let extra = question.budget.saturating_sub(Question::DEFAULT_BUDGET) / TICKS_PER_EFFORT;
        Ok(Self {
            finder: Some(SurfaceFinder::new(
                &simulator,
                interest.grown(SURFACE_RADIUS),
            )),
            simulator,
            start,
            target: Target::Zones(goals.clone()),
            goals,
            avoided,
            surfaces: Surfaces::default(),
            overhead: 0,
            floors: 0,
            effort: 1 + extra.min(MOST_EFFORT),
            budget: question.budget,
        })
    }

    /// Looks a little further for the surfaces, and returns whether they are known.
    pub fn find_surfaces(&mut self) -> bool {
        let Some(finder) = &mut self.finder else {
            return true;
        };
        match finder.next_edge(&self.simulator) {
            Some(places) => self.overhead += places,
            None => {
                self.surfaces = finder.finish(&self.simulator);
                self.overhead += self.surfaces.sections.len() as u64;
                self.floors = self
                    .surfaces
                    .sections
                    .iter()
                    .filter(|section| !section.is_ceiling)
                    .count();
                self.finder = None;
            }
        }
        false
    }

    pub fn parts(&mut self) -> (&mut Simulator, Rules<'_>, &Surfaces) {
        let rules = Rules {
            target: &self.target,
            avoided: &self.avoided,
        };
        (&mut self.simulator, rules, &self.surfaces)
    }

    pub fn starts_at_goal(&self) -> bool {
        self.target.holds(&self.simulator, &self.start)
    }

    /// Guided by a route, unless that is empty.
    pub fn brief(&self, purpose: Purpose, route: &[Stroke]) -> Brief {
        let guide = Guide::by_route(&self.simulator, &self.surfaces, self.target.clone(), route);
        let mut brief = Brief::new(purpose, guide);
        brief.avoided.clone_from(&self.avoided);
        brief.patience *= self.effort;
        brief.deadline = self.budget;
        brief
    }

    /// A search from the start.
    pub fn explorer(&mut self, brief: Brief, atlas: Atlas) -> Result<Box<Explorer>, Error> {
        Explorer::new(
            &mut self.simulator,
            &self.surfaces,
            &self.start,
            brief,
            atlas,
        )
        .map(Box::new)
    }

    pub fn atlas(&self) -> Atlas {
        Atlas::new(&self.simulator, &self.start)
    }

    /// Has an explorer do one small piece of work, and counts its cost.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Result<Option<Ending>, Error> {
        let spent = self.spent();
        let explorer_spent = explorer.spent;
        let ending = explorer.advance(&mut self.simulator, &self.surfaces)?;
        self.overhead += (explorer.spent - explorer_spent).saturating_sub(self.spent() - spent);
        Ok(ending)
    }

    pub fn spent(&self) -> u64 {
        self.simulator.simulated + self.overhead
    }

    /// The share of the ground that this many sections are.
    /// Most ceilings are not meant to be walked on.
    pub fn share_of(&self, sections: usize) -> f64 {
        sections as f64 / self.floors.max(sections).max(1) as f64
    }
}

fn avoided_zone(level: &Level, name: &str, goals: &[u32]) -> Result<u32, Error> {
    let zone = goal_zones(level, Some(name))?[0];
    if goals == [zone] {
        let error = Error::new(format!("`{name}` is the goal, so it can't be avoided"));
        return Err(error.help("name another zone").of_kind(ErrorKind::Argument));
    }
    Ok(zone)
}

impl Character {
    /// The same character with some scripts switched off.
    pub(crate) fn without_scripts(&self, names: &[String]) -> Result<Self, Error> {
        let mut character = self.clone();
        for name in names {
            let Some(index) = self.scripts.position(name) else {
                let known = self
                    .scripts
                    .list
                    .iter()
                    .map(|attached| attached.script.name.as_str());
                let error = Error::new(format!(
                    "the character has no script called `{}`",
                    shorten(name)
                ));
                return Err(error
                    .help(suggest(name, known))
                    .of_kind(ErrorKind::Argument));
            };
            character.running &= !(1 << index);
        }
        Ok(character)
    }
}
