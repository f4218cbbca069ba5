//! The costly things that a mind works with, none of which need be saved.
//!
//! Work is done in rounds of a fixed number of simulated ticks, one round for each tick of play. A mind only counts its
//! rounds. What they come to is a pure function of that count, so a cache that is behind catches up, and one that is
//! ahead answers as it would have then.

use super::graph::Graph;
use super::moves::Caution;
use super::plan::{Mark, Plan};
use super::search::{Ending, Search};
use super::simulator::{Simulator, TimedState, position_of};
use super::surface_graph::SurfaceGraph;
use super::target::Target;
use crate::error::Error;
use crate::sim::{Character, State};
use crate::world::{Bounds, Level};

/// Simulated ticks of thought in a second of play: about a tenth of a core with scripts.
const THOUGHT_PER_SECOND: f64 = 240_000.0;
/// The search before the present one is kept too, since a short rollback often lands in it.
const SEARCHES_KEPT: usize = 2;

/// Goes with one [`Mind`](super::Mind). It notices for itself when the mind, the character or the level has changed.
#[derive(Default)]
pub(crate) struct MindCache(Option<Box<Workspace>>);

impl std::fmt::Debug for MindCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("MindCache")
    }
}

impl MindCache {
    /// As much of the graph as is built, with its platforms where they are at `tick`.
    pub fn graph(&self, tick: u64) -> SurfaceGraph<'_> {
        match &self.0 {
            Some(workspace) => workspace.graph.shown(&workspace.simulator, tick),
            None => SurfaceGraph::default(),
        }
    }

    pub(super) fn workspace(&self) -> Option<&Workspace> {
        self.0.as_deref()
    }

    /// Runs `work` in a workspace whose graph starts from `origin`.
    pub(super) fn with<T>(
        &mut self,
        character: &Character,
        level: &Level,
        origin: &State,
        work: impl FnOnce(&mut Workspace) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut workspace = match self.0.take() {
            Some(kept) if kept.simulator.runs(character, level) && kept.origin == *origin => kept,
            _ => Box::new(Workspace::new(character, level, origin)),
        };
        // An error leaves a round half done, so the workspace is dropped.
        let result = work(&mut workspace)?;
        self.0 = Some(workspace);
        Ok(result)
    }
}

pub(super) struct Workspace {
    pub simulator: Simulator,
    pub graph: Graph,
    pub origin: State,
    /// The rounds spent on the graph. It stops counting when the graph is complete.
    pub graph_rounds: u32,
    /// The latest is last.
    searches: Vec<RunningSearch>,
}

/// A search from the end of a plan.
pub(super) struct RunningSearch {
    pub search: Search,
    pub root: TimedState,
    /// The estimate at the root.
    pub baseline: f64,
    /// How it ended, in the last of its `rounds`.
    pub ending: Option<Ending>,
    rounds: u32,
    /// Stands for the root.
    mark: Mark,
}

/// Which search a mind is running, and how far it has got.
pub(super) struct SearchRequest<'a> {
    pub here: &'a TimedState,
    pub plan: &'a Plan,
    pub target: &'a Target,
    pub pass: u32,
    pub rounds: u32,
}

impl Workspace {
    fn new(character: &Character, level: &Level, origin: &State) -> Self {
        let simulator = Simulator::new(character, level);
        let graph = Graph::new(&simulator, origin, Bounds::around([position_of(origin)]));
        Self {
            simulator,
            graph,
            origin: *origin,
            graph_rounds: 0,
            searches: Vec::new(),
        }
    }

    /// Simulated ticks in a round.
    fn round(&self) -> u64 {
        (THOUGHT_PER_SECOND / self.simulator.character.tuning.rate) as u64
    }

    /// Whether the graph is complete after this many rounds.
    pub fn build_graph(&mut self, rounds: u32) -> Result<bool, Error> {
        let round = self.round();
        while self.graph_rounds < rounds && !self.graph.is_complete() {
            self.graph.work(&mut self.simulator, round)?;
            self.graph_rounds += 1;
        }
        Ok(self.graph.is_complete() && self.graph_rounds <= rounds)
    }

    /// Runs a search up to the rounds asked for. Returns it, with the simulator, if it is time to act on it: when it has
    /// found the target, or the plan has run out.
    pub fn search(
        &mut self,
        request: &SearchRequest,
    ) -> Result<Option<(&RunningSearch, &mut Simulator)>, Error> {
        let round = self.round();
        let mut running = match self.take_search(request) {
            Some(running) => running,
            None => self.begin_search(request)?,
        };
        while running.rounds < request.rounds && running.ending.is_none() {
            let deadline = self.simulator.simulated + round;
            running.ending = running
                .search
                .work(&mut self.simulator, &self.graph, deadline)?;
            running.rounds += 1;
        }
        let has_found =
            matches!(running.ending, Some(Ending::Found(_))) && running.rounds <= request.rounds;
        if self.searches.len() == SEARCHES_KEPT {
            self.searches.remove(0);
        }
        self.searches.push(running);
        if !has_found && !request.plan.is_empty() {
            return Ok(None);
        }
        Ok(self
            .searches
            .last()
            .map(|running| (running, &mut self.simulator)))
    }

    fn take_search(&mut self, request: &SearchRequest) -> Option<RunningSearch> {
        let index = self.searches.iter().position(|running| {
            running.mark == request.plan.end_mark()
                && running.search.rules.guide.target == *request.target
                && running.search.rules.resolution.pass == request.pass
        })?;
        let running = self.searches.remove(index);
        // A search that is ahead can say that it had found nothing yet, but not what its best was then.
        let knows_too_much = request.plan.is_empty() && running.rounds > request.rounds;
        (!knows_too_much).then_some(running)
    }

    fn begin_search(&mut self, request: &SearchRequest) -> Result<RunningSearch, Error> {
        let root = request.plan.end(&mut self.simulator, request.here)?;
        let target = request.target.clone();
        let search = Search::new(
            &self.simulator,
            &self.graph,
            target,
            &root,
            request.pass,
            Caution::default(),
        );
        Ok(RunningSearch {
            baseline: search.resting_place.estimate,
            search,
            root,
            ending: None,
            rounds: 0,
            mark: request.plan.end_mark(),
        })
    }
}
