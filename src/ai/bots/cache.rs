//! The costly things that a game's minds work with, none of which need be saved.
//!
//! Work is done in rounds of a fixed number of simulated ticks. A mind only counts its rounds. What
//! they come to is a pure function of that count, so a cache that is behind catches up, and one
//! that is ahead answers as it would have then. That is also why the minds of one character can
//! share a graph.

use super::graph::{Graph, Links};
use super::surface_graph::SurfaceGraph;
use crate::ai::explorer::{Atlas, Brief, Ending, Explorer, Purpose};
use crate::ai::guide::Guide;
use crate::ai::simulator::Simulator;
use crate::ai::surface_finder::SURFACE_RADIUS;
use crate::ai::target::{Rules, Target};
use crate::error::Error;
use crate::sim::{Character, State, World};
use crate::world::{Bounds, Level, Vector};

use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Simulated ticks in a round, times the ticks in a second of play.
const ROUND_PER_SECOND: f64 = 15_000.0;
/// Simulated ticks without a gain after which a mind's search says no.
const ERRAND_PATIENCE: u64 = 60_000;
/// The search before a mind's present one is kept too, since a short rollback often lands in it.
const SEARCHES_KEPT: usize = 2;
/// px. A graph's centre is on a lattice this wide, so that neighbours share one.
const LATTICE: f64 = 2000.0;
/// px by which a character may stand outside its level's bounds.
const OVERHANG: f64 = 500.0;

/// It notices for itself when a mind, a character or the level has changed.
#[derive(Default)]
pub(crate) struct MindCache {
    workspaces: Vec<Workspace>,
}

impl std::fmt::Debug for MindCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("MindCache")
    }
}

/// Whose mind it is.
#[derive(Clone, Copy)]
pub(crate) struct Thinker<'a> {
    pub id: u64,
    pub character: &'a Character,
    pub level: &'a Level,
}

impl MindCache {
    /// As much of an actor's graph as is built, with its platforms where they are at `tick`.
    pub fn graph(&self, id: u64, tick: u64) -> SurfaceGraph<'_> {
        match self.workspace_of(id) {
            Some(workspace) => workspace.graph.shown(&workspace.simulator, tick),
            None => SurfaceGraph::default(),
        }
    }

    /// Forgets what it has for actors that have gone.
    pub fn keep_those_of(&mut self, is_there: impl Fn(u64) -> bool) {
        for workspace in &mut self.workspaces {
            workspace.users.retain(|&id| is_there(id));
            workspace.searches.retain(|search| is_there(search.owner));
        }
        self.workspaces
            .retain(|workspace| !workspace.users.is_empty());
    }

    pub(super) fn workspace_of(&self, id: u64) -> Option<&Workspace> {
        self.workspaces
            .iter()
            .find(|workspace| workspace.users.contains(&id))
    }

    /// Runs `work` in a workspace whose graph is of the region round `origin`.
    pub(super) fn with<T>(
        &mut self,
        thinker: Thinker,
        origin: Vector,
        work: impl FnOnce(&mut Workspace) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let region = region_round(thinker.level, origin);
        let suits = |kept: &Workspace| {
            kept.region == region && kept.simulator.runs(thinker.character, thinker.level)
        };
        let mut workspace = match self.workspaces.iter().position(suits) {
            Some(index) => self.workspaces.swap_remove(index),
            None => Workspace::new(thinker, origin),
        };
        if !workspace.users.contains(&thinker.id) {
            self.keep_those_of(|id| id != thinker.id);
            workspace.users.push(thinker.id);
        }
        workspace.user = thinker.id;
        if workspace.simulator.level.spawn != thinker.level.spawn {
            workspace.simulator.level = thinker.level.clone();
        }
        // An error leaves a round half done, so the workspace is dropped.
        let result = work(&mut workspace)?;
        self.workspaces.push(workspace);
        Ok(result)
    }
}

/// The part of a level that the graph for a mind at `origin` takes in.
pub(super) fn region_round(level: &Level, origin: Vector) -> Bounds {
    let snapped = |value: f64| (value / LATTICE).round() * LATTICE;
    let centre = Vector::new(snapped(origin.x), snapped(origin.y));
    let near = Bounds::around([centre]).grown(SURFACE_RADIUS + LATTICE * 0.5);
    let whole = level.bounds.grown(OVERHANG);
    Bounds::between(whole.nearest(near.min), whole.nearest(near.max))
}

/// For all the minds of one character in one region.
pub(super) struct Workspace {
    pub simulator: Simulator,
    pub graph: Graph,
    /// That of the mind that it was made for.
    pub origin: Vector,
    region: Bounds,
    /// The rounds spent on the graph, which stop when it is complete, and their simulated ticks.
    pub graph_rounds: u32,
    graph_ticks: u64,
    /// Those of them that went on finding its sections.
    section_rounds: u32,
    users: Vec<u64>,
    /// The one that is thinking.
    user: u64,
    /// The latest is last.
    searches: Vec<RunningSearch>,
}

/// All that a mind's search depends on, besides its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quest {
    pub target: Target,
    /// Where its plan ends.
    pub state: State,
    pub tick: u64,
    /// The driven things' offsets.
    pub driven: Vec<Vector>,
    pub links: Links,
}

impl Quest {
    /// Once the simulator has been driven as it says.
    pub fn start(&self, simulator: &Simulator) -> World {
        simulator.world(&self.state, self.tick)
    }
}

pub(super) struct RunningSearch {
    pub explorer: Explorer,
    /// The estimate at the start.
    pub baseline: f64,
    /// How it ended, in the last of its `rounds`.
    pub ending: Option<Ending>,
    rounds: u32,
    owner: u64,
    quest: Arc<Quest>,
}

impl Workspace {
    fn new(thinker: Thinker, origin: Vector) -> Self {
        let simulator = Simulator::for_bot(thinker.character, thinker.level);
        let region = region_round(thinker.level, origin);
        Self {
            graph: Graph::new(&simulator, region),
            simulator,
            origin,
            region,
            graph_rounds: 0,
            graph_ticks: 0,
            section_rounds: 0,
            users: Vec::new(),
            user: thinker.id,
            searches: Vec::new(),
        }
    }

    /// Simulated ticks in this many rounds.
    fn ticks_in(&self, rounds: u32) -> u64 {
        (f64::from(rounds) * ROUND_PER_SECOND / self.simulator.tuning().rate) as u64
    }

    /// Which of the graph's links are known after this many rounds, if any.
    /// It has the driven things where their file puts them.
    pub fn build_graph(&mut self, rounds: u32) -> Result<Option<Links>, Error> {
        while self.graph_rounds < rounds && !self.graph.is_complete() {
            self.simulator.drive(&[]);
            self.graph_rounds += 1;
            self.section_rounds += u32::from(!self.graph.has_sections());
            while self.graph_ticks < self.ticks_in(self.graph_rounds) && !self.graph.is_complete() {
                self.graph_ticks += self.graph.advance(&mut self.simulator)?;
            }
        }
        if self.graph.is_complete() && self.graph_rounds <= rounds {
            return Ok(Some(Links::All));
        }
        Ok((self.graph.has_sections() && self.section_rounds <= rounds).then_some(Links::Walks))
    }

    /// Runs a search up to the rounds asked for. Returns it, with the simulator, if it is time to
    /// act on it: when it has found the target, or when it `is_due`.
    pub fn search(
        &mut self,
        quest: &Arc<Quest>,
        rounds: u32,
        is_due: bool,
    ) -> Result<Option<(&RunningSearch, &mut Simulator)>, Error> {
        self.simulator.drive(&quest.driven);
        let mut running = match self.take_search(quest) {
            // A search that is ahead can say that it had found nothing yet, but not what its best
            // was then.
            Some(running) if !is_due || running.rounds <= rounds => running,
            _ => self.begin_search(quest)?,
        };
        while running.rounds < rounds && running.ending.is_none() {
            running.rounds += 1;
            while running.ending.is_none() && running.explorer.spent < self.ticks_in(running.rounds)
            {
                running.ending = running.explorer.advance(&mut self.simulator)?;
            }
        }
        let has_found =
            matches!(running.ending, Some(Ending::Found(_))) && running.rounds <= rounds;

        let is_own = |search: &RunningSearch| search.owner == self.user;
        if self.searches.iter().filter(|search| is_own(search)).count() == SEARCHES_KEPT
            && let Some(oldest) = self.searches.iter().position(is_own)
        {
            self.searches.remove(oldest);
        }
        self.searches.push(running);
        let latest = self.searches.last().filter(|_| has_found || is_due);
        Ok(latest.map(|running| (running, &mut self.simulator)))
    }

    fn take_search(&mut self, quest: &Arc<Quest>) -> Option<RunningSearch> {
        let is_it = |running: &RunningSearch| {
            running.owner == self.user
                && (Arc::ptr_eq(&running.quest, quest) || running.quest == *quest)
        };
        let index = self.searches.iter().position(is_it)?;
        Some(self.searches.remove(index))
    }

    fn begin_search(&mut self, quest: &Arc<Quest>) -> Result<RunningSearch, Error> {
        let start = quest.start(&self.simulator);
        let surfaces = &self.graph.surfaces;
        let graph = (&self.graph, quest.links);
        let guide = Guide::by_graph(&self.simulator, graph, &quest.target, start.tick);
        let section = surfaces.under(&self.simulator, &start);
        let baseline =
            section.and_then(|section| guide.on_ground(&self.simulator, surfaces, section, &start));
        let (target, avoided) = (quest.target.clone(), Vec::new());
        let mut brief = Brief::new(Purpose::Errand, Rules { target, avoided }, guide);
        brief.patience = ERRAND_PATIENCE;
        let atlas = Atlas::new(&self.simulator, &start);
        let mut explorer = Explorer::new(&mut self.simulator, surfaces, &start, brief, atlas)?;
        // Working out the guide costs about half a tick for each section.
        explorer.spent += surfaces.sections.len() as u64 / 2;
        Ok(RunningSearch {
            explorer,
            baseline: baseline.unwrap_or(f64::INFINITY),
            ending: None,
            rounds: 0,
            owner: self.user,
            quest: quest.clone(),
        })
    }
}
