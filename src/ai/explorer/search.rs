//! The explorer's round of work.

use super::agenda::{Agenda, Job, Repertoire};
use super::attempt::Attempt;
use super::chart::Chart;
use super::context::Contexts;
use super::coverage::{Coverage, Want};
use super::growth::{Closest, Growth, Purpose, RestingPlace};
use super::hauls::Hauls;
use super::misses::{Misses, is_near_a_want, near_distance};
use super::moves::{self, Reads};
use super::novelty::{News, Novelty};
use super::rules::{Caution, Rules, Step};
use super::table::{Set, Table};
use super::tree::{Branch, NodeId, Tree};
use crate::ai::guide::Guide;
use crate::ai::route::Approach;
use crate::ai::simulator::{Simulator, TimedState};
use crate::ai::surfaces::Surfaces;

use crate::error::Error;
use crate::sim::Input;
use crate::world::{Bounds, Vector};

/// About 500 MB.
const MOST_NODES: NodeId = 1_000_000;
/// Horizons.
/// Further than this from anything unreached, only the first state in a place is gone on from.
const USEFUL_RANGE: f64 = 0.75;
/// Seconds by which each tier waits for the one before it, when there is a guide to trust.
/// Without one it waits for good.
const GUIDED_TIER_DELAY: f64 = 1.0;
const BLIND_TIER_DELAY: f64 = 1e6;
/// How many spare nodes a region keeps, at the usual effort.
const MOST_SPARE: u32 = 32;
/// Simulated ticks without a gain after which aiming stops, and likewise widening, at the usual
/// effort.
const PATIENCE: u64 = 250_000;
const ERRAND_PATIENCE: u64 = 30_000;
/// Further ways of being in known places get this many times as long, and so do further hauls.
/// With many moves or coins, there is no end to them.
const SPREADING_PATIENCE: u64 = 6;
/// Nodes looked at for near misses in one go. Each counts as a simulated tick.
const SCAN_BATCH: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ai) enum Ending {
    Found(NodeId),
    Exhausted,
    OutOfMemory,
}

/// What an explorer is to do.
pub(in crate::ai) struct Brief {
    pub purpose: Purpose,
    pub guide: Guide,
    pub caution: Caution,
    /// How many times the usual patience it has.
    pub effort: u32,
    /// What an earlier search has learnt and charted.
    pub contexts: Option<Contexts>,
    pub chart: Option<Chart>,
}

impl Brief {
    pub fn new(purpose: Purpose, guide: Guide) -> Self {
        Self {
            purpose,
            guide,
            caution: Caution::default(),
            effort: 1,
            contexts: None,
            chart: None,
        }
    }
}

/// The work since the last gain.
#[derive(Default)]
struct Drought {
    /// The coverage's, when it began.
    gains: u64,
    /// From states that were not the first in their places.
    spreading: u64,
    aiming: u64,
    widening: u64,
    /// From states that come of a haul's turn.
    hauling: u64,
}

pub(in crate::ai) struct Explorer {
    growth: Growth,
    misses: Misses,
    attempt: Option<Attempt>,
    drought: Drought,
    /// The spreading that there is now came of widening, and counts as that.
    is_widening: bool,
    effort: u32,
    /// Simulated ticks, and the like of them in other work.
    pub spent: u64,
}

impl Explorer {
    pub fn new(
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        start: &TimedState,
        brief: Brief,
    ) -> Result<Self, Error> {
        let delay = if brief.guide.is_trusted {
            GUIDED_TIER_DELAY
        } else {
            BLIND_TIER_DELAY
        };
        let mut growth = Growth {
            purpose: brief.purpose,
            rules: Rules::new(simulator, brief.guide, start.position(), brief.caution),
            tree: Tree::default(),
            agenda: Agenda::new(delay * simulator.character.tuning.rate),
            contexts: brief
                .contexts
                .unwrap_or_else(|| Contexts::new(simulator, &start.state)),
            coverage: Coverage::default(),
            chart: brief.chart,
            novelty: Novelty::default(),
            hauls: Hauls::default(),
            most_spare: MOST_SPARE.saturating_mul(brief.effort),
            spare: Table::default(),
            endings: Set::default(),
            reached: Vec::new(),
            regions: Set::default(),
            closest: Closest {
                distance: f64::INFINITY,
                node: 0,
            },
            resting_place: RestingPlace::NONE,
            arrival: None,
            reads: Reads::default(),
        };
        growth.contexts.forget_records();
        let mut step = Step::new(*start, growth.rules.resolution.key(simulator, start, false));
        for zone in simulator.zones_at(start) {
            step.entered.push((zone, start.position()));
        }
        growth.take_in(
            simulator,
            surfaces,
            &mut Branch::default(),
            start,
            &mut step,
            true,
        )?;
        Ok(Self {
            growth,
            misses: Misses::default(),
            attempt: None,
            drought: Drought::default(),
            is_widening: false,
            effort: brief.effort,
            spent: 0,
        })
    }

    /// Does one small piece of work. `None` if there is more to do.
    pub fn advance(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
    ) -> Result<Option<Ending>, Error> {
        let growth = &mut self.growth;
        if let Some(node) = growth.arrival
            && matches!(growth.purpose, Purpose::Route | Purpose::Errand)
        {
            return Ok(Some(Ending::Found(node)));
        }
        if growth.tree.len() > MOST_NODES {
            return Ok(Some(Ending::OutOfMemory));
        }
        if growth.coverage.gains != self.drought.gains {
            self.drought = Drought {
                gains: growth.coverage.gains,
                ..Drought::default()
            };
            self.is_widening = false;
        }

        let usual = if growth.purpose == Purpose::Errand {
            ERRAND_PATIENCE
        } else {
            PATIENCE
        };
        let patience = usual.saturating_mul(self.effort.into());
        let long_patience = patience.saturating_mul(SPREADING_PATIENCE);
        let begun = simulator.simulated;
        let may_widen = self.drought.widening < patience;
        if (may_widen || !self.is_widening)
            && let Some(job) = growth.agenda.next()
        {
            let is_hauling = growth.tree[job.node].branch.lineage.context.turn > 0;
            let has_patience = self.drought.spreading < long_patience;
            self.spread(simulator, surfaces, job, has_patience)?;
            if is_hauling {
                self.drought.hauling += simulator.simulated - begun;
            }
            if job.news == News::Way {
                self.drought.spreading += simulator.simulated - begun;
            }
            if self.is_widening {
                self.drought.widening += simulator.simulated - begun;
            }
        } else if (self.drought.aiming < patience || self.attempt.is_some())
            && self.aim(simulator, surfaces)?
        {
            self.drought.aiming += simulator.simulated - begun;
        } else if may_widen && self.widen(simulator, surfaces)? {
            self.drought.widening += simulator.simulated - begun;
        } else if !self.take_last_resorts(simulator) {
            let may_haul = self.drought.hauling < long_patience;
            if !(may_haul && self.growth.give_a_haul_its_turn(simulator)) {
                return Ok(Some(Ending::Exhausted));
            }
        }
        self.spent += (simulator.simulated - begun).max(1);
        Ok(None)
    }

    /// Does a job, unless it is better left for the widening.
    fn spread(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        job: Job,
        has_patience: bool,
    ) -> Result<(), Error> {
        let growth = &mut self.growth;
        let resolution = growth.rules.resolution;
        let is_grounded = growth.tree[job.node].body.ground.is_some();
        let start = growth.tree.state(job.node);
        // Another way of being in a place matters only near something that is still to be reached.
        let is_idle = job.news == News::Way
            && !(has_patience
                && is_near_a_want(
                    simulator,
                    surfaces,
                    growth,
                    job.node,
                    resolution.horizon * USEFUL_RANGE,
                ));
        let is_left =
            !self.is_widening && (is_idle || growth.rules.is_on_open_floor(simulator, &start));
        let moves = match job.repertoire {
            _ if !is_left => growth.moves(simulator, &start, job.node, job.repertoire),
            // It may be taking a run-up.
            Repertoire::Plain if is_grounded => {
                moves::runs(growth.tree[job.node].branch.made.input)
            }
            Repertoire::Plain => return Ok(()),
            Repertoire::Scripted => {
                growth.pass_over(job.node);
                return Ok(());
            }
        };
        self.growth.expand(
            simulator,
            surfaces,
            job,
            &start,
            moves,
            resolution.step_ticks,
        )
    }

    /// Works on the nearest miss. False if there is none.
    fn aim(&mut self, simulator: &mut Simulator, surfaces: &Surfaces) -> Result<bool, Error> {
        if let Some(attempt) = &mut self.attempt {
            let is_over = attempt.try_once(simulator, surfaces, &self.growth)?;
            if let Some(attempt) = self.attempt.take_if(|_| is_over) {
                self.growth
                    .graft(simulator, surfaces, attempt.root, &attempt.inputs)?;
            }
            return Ok(true);
        }
        let scanned = self
            .misses
            .scan(simulator, surfaces, &self.growth, SCAN_BATCH);
        self.spent += u64::from(scanned);
        if scanned == SCAN_BATCH {
            return Ok(true);
        }
        let miss = self
            .misses
            .next(simulator, surfaces, &self.growth, self.effort);
        self.attempt = miss.map(|miss| Attempt::new(simulator, &self.growth, miss));
        Ok(self.attempt.is_some())
    }

    /// Goes on from a node that was passed over. False if there is none.
    fn widen(&mut self, simulator: &mut Simulator, surfaces: &Surfaces) -> Result<bool, Error> {
        let Some(spare) = self.growth.agenda.next_spare() else {
            return Ok(false);
        };
        let node = spare.node;
        if !spare.was_put_off
            && !is_near_a_want(
                simulator,
                surfaces,
                &self.growth,
                node,
                near_distance(simulator),
            )
        {
            self.growth.agenda.put_off(spare);
            return Ok(true);
        }
        self.is_widening = true;
        let start = self.growth.tree.state(node);
        // Steps of every length get between the ticks at which the spreading decides.
        let step_ticks = 1 + node % self.growth.rules.resolution.step_ticks;
        for repertoire in [Repertoire::Plain, Repertoire::Scripted] {
            let moves = self.growth.moves(simulator, &start, node, repertoire);
            let job = Job {
                node,
                repertoire,
                news: News::Detail,
            };
            self.growth
                .expand(simulator, surfaces, job, &start, moves, step_ticks)?;
        }
        Ok(true)
    }

    fn take_last_resorts(&mut self, simulator: &Simulator) -> bool {
        let nodes = std::mem::take(&mut self.growth.agenda.last_resorts);
        for &node in &nodes {
            self.growth.schedule(simulator, node, News::Place, false);
        }
        self.is_widening = false;
        !nodes.is_empty()
    }

    /// Adds the states along some inputs from the start, as far as they stay alive and within the
    /// rules.
    pub fn graft(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        inputs: &[Input],
    ) -> Result<(), Error> {
        self.growth.graft(simulator, surfaces, 0, inputs)
    }
}

/// What it has found.
impl Explorer {
    /// The inputs from the start to a node.
    pub fn inputs(&self, node: NodeId) -> Vec<Input> {
        self.growth.tree.inputs(0, self.growth.tree[node].branch)
    }

    pub fn state(&self, node: NodeId) -> TimedState {
        self.growth.tree.state(node)
    }

    /// The first node that got to the target.
    pub fn arrival(&self) -> Option<NodeId> {
        self.growth.arrival
    }

    pub fn closest(&self) -> (Approach, NodeId) {
        let Closest { distance, node } = self.growth.closest;
        let position = self.growth.tree[node].body.level_position().into();
        (Approach { distance, position }, node)
    }

    pub fn resting_place(&self) -> RestingPlace {
        self.growth.resting_place
    }

    /// One position in each region that it has reached.
    pub fn reached(&self) -> &[Vector] {
        &self.growth.reached
    }

    /// Of every position that it has kept.
    pub fn extent(&self) -> Bounds {
        let tree = &self.growth.tree;
        Bounds::around((0..tree.len()).map(|node| tree[node].body.level_position()))
    }

    pub fn has_stood_on(&self, section: u32) -> bool {
        self.growth.coverage.has_ever(Want::Section(section))
    }

    pub fn sections_stood_on(&self) -> usize {
        self.growth.coverage.distinct_sections
    }

    /// Each section that it has stood on, after each context in which it did.
    pub fn footholds(&self) -> &[(u64, u32)] {
        &self.growth.coverage.sections
    }

    pub fn has_entered(&self, zone: u32) -> bool {
        self.growth.coverage.zones.contains(&zone)
    }

    pub fn contexts(&self) -> &Contexts {
        &self.growth.contexts
    }

    /// If it has got to a goal, the chart has its start as safe.
    pub fn take_chart(&mut self) -> Option<Chart> {
        let mut chart = self.growth.chart.take()?;
        if self.growth.arrival.is_some()
            && let Some(start) = self.growth.tree[0].branch.lineage.place
        {
            chart.spread_safety(start);
        }
        Some(chart)
    }

    /// A digest of the region that a position is in.
    pub fn region_of(&self, position: Vector) -> u64 {
        self.growth.rules.resolution.region_of(position)
    }

    /// Whether it has got to a goal, or its chart has links to one from the start.
    pub fn is_safe(&self) -> bool {
        let place = self.growth.tree[0].branch.lineage.place;
        let has_links = self
            .growth
            .chart
            .as_ref()
            .zip(place)
            .is_some_and(|(chart, place)| chart.is_safe(place));
        has_links || self.growth.arrival.is_some()
    }
}
