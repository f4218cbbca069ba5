//! Taking in where a move has led: what it reached, whether it is news, and whether to keep it.

use super::agenda::Agenda;
use super::chart::{Chart, Witness, checkpoint_digest};
use super::context::Contexts;
use super::coverage::{Coverage, Want};
use super::hauls::Hauls;
use super::moves::{Move, Reads};
use super::novelty::{News, Novelty, Sighting};
use super::rules::{AIR_COST, Fate, Rules, Step};
use super::table::{Set, Table, digest};
use super::tree::{Branch, NodeId, Tree};
use crate::ai::simulator::{Simulator, TimedState};
use crate::ai::surfaces::Surfaces;
use crate::error::Error;
use crate::sim::mix;
use crate::world::Vector;

/// The weight of the estimate against the cost so far.
const GREED: f64 = AIR_COST;
/// The estimate for a start that is on no known surface.
const NO_ESTIMATE: f64 = u32::MAX as f64;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ai) enum Purpose {
    /// A way to the target. It dies on the way only if nothing else will do.
    Route,
    /// The same in real time, without dying. It also keeps the best place to stop short.
    Errand,
    /// Everything that can be reached, with a chart.
    Survey,
    /// More links for a survey's chart, from a place that has none to a goal.
    Escape,
}

/// The most promising place to stop, for a bot that is out of time.
#[derive(Clone, Copy)]
pub(in crate::ai) struct RestingPlace {
    pub estimate: f64,
    pub node: NodeId,
}

impl RestingPlace {
    pub(super) const NONE: Self = Self {
        estimate: NO_ESTIMATE,
        node: 0,
    };
}

/// The nearest that a search has come to its target.
#[derive(Clone, Copy)]
pub(super) struct Closest {
    pub distance: f64,
    pub node: NodeId,
}

/// The tree, and all that is noted as it grows.
pub(super) struct Growth {
    pub purpose: Purpose,
    pub rules: Rules,
    pub tree: Tree,
    pub agenda: Agenda,
    pub contexts: Contexts,
    pub coverage: Coverage,
    pub chart: Option<Chart>,
    pub novelty: Novelty,
    pub hauls: Hauls,
    /// How many spare nodes a region may keep, and how many each has.
    pub most_spare: u32,
    pub spare: Table<u32>,
    /// The kinds of death, fall, finish and wait that have been gone on from.
    pub endings: Set,
    /// One position in each region that was reached.
    pub reached: Vec<Vector>,
    pub regions: Set,
    pub closest: Closest,
    pub resting_place: RestingPlace,
    /// The first node that got to the target.
    pub arrival: Option<NodeId>,
    /// All that the scripts have read so far.
    pub reads: Reads,
}

impl Growth {
    /// Takes in a step from `before`, at the end of `branch`.
    /// If the state is kept, `branch` then starts from it. `None` if nothing can follow it.
    pub fn take_in(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        branch: &mut Branch,
        before: &TimedState,
        step: &mut Step,
        must_keep: bool,
    ) -> Result<Option<News>, Error> {
        if step.fate == Fate::Left && self.is_worth_falling(branch, step) {
            self.rules.fall(simulator, step, branch.made.input)?;
        }
        let is_lost = match step.fate {
            Fate::Left | Fate::Forbidden => true,
            Fate::Died => self.purpose == Purpose::Errand,
            Fate::Alive | Fate::Arrived => false,
        };
        if is_lost {
            return Ok(None);
        }
        self.inherit(simulator, surfaces, branch, before, step);
        let witness = self.chart_step(simulator, branch, step)?;
        let lineage = branch.lineage;
        if step.fate == Fate::Arrived && !lineage.has_finished {
            self.arrive(simulator, branch, step);
            return Ok(None);
        }
        if step.fate == Fate::Died && self.purpose == Purpose::Route {
            let checkpoint = checkpoint_digest(step.at.state.body.checkpoint);
            self.keep_for_last(
                simulator,
                branch,
                step,
                mix(lineage.context.era, checkpoint),
            );
            return Ok(None);
        }

        let news = self.novelty.judge(Sighting {
            simulator,
            resolution: &self.rules.resolution,
            contexts: &self.contexts,
            step,
            lineage: &lineage,
        });
        let distance = self.rules.guide.distance(simulator, &step.at);
        let is_closest = distance < self.closest.distance;
        let region = self.rules.resolution.region_of(step.at.position());
        let needs_hauls = self.arrival.is_none() && self.purpose != Purpose::Errand;
        let haul = (needs_hauls && lineage.context.is_shared && step.has_touched)
            .then(|| self.contexts.haul(&step.at.state))
            .filter(|haul| self.hauls.is_new(haul));
        let mut visits = 0;
        if news >= News::Detail {
            let is_needed = must_keep || is_closest || witness.is_some() || haul.is_some();
            if news == News::None && !is_needed {
                return Ok(Some(news));
            }
            let count = self
                .spare
                .entry(mix(lineage.context.id, region))
                .or_default();
            if *count >= self.most_spare && !is_needed {
                return Ok(Some(news));
            }
            *count += 1;
            visits = *count;
        }

        let node = self.tree.add(simulator, *branch, &step.at, step.key);
        *branch = self.tree.branch(node, Move::holding(branch.made.input));
        if let (Some(chart), Some((index, witness))) = (&mut self.chart, witness) {
            chart.keep(index, Witness { node, ..witness });
        }
        if let Some(haul) = haul {
            self.hauls.add(haul, node);
        }
        if is_closest {
            self.closest = Closest { distance, node };
        }
        if news >= News::Detail {
            self.agenda.add_spare(node, visits);
        } else {
            self.schedule(simulator, node, news, step.is_brink);
        }
        if news == News::Place && self.regions.insert(region) {
            self.reached.push(step.at.position());
        }
        if self.purpose == Purpose::Errand && news < News::Detail && lineage.section.is_some() {
            let estimate = lineage.detour + self.rules.guide.straight(simulator, &step.at);
            if estimate < self.resting_place.estimate && simulator.is_safe(step.at)? {
                self.resting_place = RestingPlace { estimate, node };
            }
        }
        Ok(Some(news))
    }

    pub fn schedule(&mut self, simulator: &Simulator, node: NodeId, news: News, is_brink: bool) {
        let kept = &self.tree[node];
        let lineage = &kept.branch.lineage;
        let straight =
            self.rules
                .guide
                .ticks_from(simulator, kept.body.level_position(), kept.tick);
        let estimate = (lineage.detour + straight).max(0.0);
        let can_jump = kept.body.ground.is_some() || (is_brink && kept.body.coyote > 0);
        let promise = lineage.cost + GREED * estimate;
        // With no guide, whatever is in the way is most likely at the far end of what has been
        // found.
        let depth = self.tree[lineage.take_off].branch.lineage.cost;
        let harder_promise = if self.rules.guide.is_trusted {
            promise
        } else {
            promise - 2.0 * depth
        };
        self.agenda
            .add(node, news, can_jump, promise, harder_promise);
    }

    /// Sends the state with the next haul over the level. False if there is none, or no need.
    pub fn give_a_haul_its_turn(&mut self, simulator: &Simulator) -> bool {
        let Some((node, turn)) = self.hauls.next().filter(|_| self.arrival.is_none()) else {
            return false;
        };
        let state = self.tree.state(node).state;
        let context = self.contexts.for_turn(simulator, &state, turn);
        self.tree.set_context(node, context);
        self.schedule(simulator, node, News::Place, false);
        true
    }

    /// Leaves a node for the widening, ahead of those that were no news.
    pub fn pass_over(&mut self, node: NodeId) {
        self.agenda.add_spare(node, 1);
    }

    /// Brings a branch's lineage up to date, and notes what it has reached.
    fn inherit(
        &mut self,
        simulator: &Simulator,
        surfaces: &Surfaces,
        branch: &mut Branch,
        before: &TimedState,
        step: &Step,
    ) {
        let at = &step.at;
        let lineage = &mut branch.lineage;
        branch.ticks += step.ticks;
        lineage.cost += step.cost;
        lineage.has_died |= step.fate == Fate::Died;
        let changed = self
            .contexts
            .learn(simulator, &self.rules.resolution, before, step);
        let has_just_left = before.state.grounded();
        lineage.active = match (at.state.grounded(), has_just_left) {
            (true, false) => 0,
            (_, true) => changed,
            (false, false) => lineage.active | changed,
        };
        let earlier_context = lineage.context.id;
        lineage.context = self.contexts.of(simulator, &at.state, lineage.context);
        let context = lineage.context.id;
        for &(zone, position) in &step.entered {
            self.coverage
                .add_zone(simulator, earlier_context, zone, position, at.tick);
        }

        let earlier_section = lineage.section;
        lineage.section = surfaces.under(simulator, at);
        let Some(section) = lineage.section else {
            return;
        };
        // A fast run passes over whole sections.
        let has_run = step.air_ticks == 0 && step.fate != Fate::Died && context == earlier_context;
        let first = earlier_section
            .filter(|&earlier| has_run && surfaces[earlier].surface == surfaces[section].surface)
            .unwrap_or(section);
        for passed in first.min(section)..=first.max(section) {
            self.coverage.add(context, Want::Section(passed));
        }
        let guide = &self.rules.guide;
        if let Some(estimate) = guide.on_ground(simulator, surfaces, section, at) {
            lineage.detour = estimate - guide.straight(simulator, at);
        }
    }

    /// The way down is long, so it is followed only where dying might lead somewhere new.
    fn is_worth_falling(&mut self, branch: &Branch, step: &Step) -> bool {
        let lineage = &branch.lineage;
        let checkpoint = checkpoint_digest(step.at.state.body.checkpoint);
        let place = lineage.place.map_or(u64::MAX, u64::from);
        self.purpose != Purpose::Errand
            && self
                .endings
                .insert(digest([lineage.context.era, checkpoint, place]))
    }

    fn arrive(&mut self, simulator: &Simulator, branch: &mut Branch, step: &Step) {
        branch.lineage.has_finished = true;
        if self.arrival.is_none() {
            let node = self.tree.add(simulator, *branch, &step.at, step.key);
            self.arrival = Some(node);
            self.closest = Closest {
                distance: 0.0,
                node,
            };
        }
        if self.purpose == Purpose::Survey {
            // What lies beyond a goal can be reached too.
            let cell = self.rules.resolution.cell_of(step.at.position());
            self.keep_for_last(
                simulator,
                branch,
                step,
                digest([branch.lineage.context.id, cell]),
            );
        }
    }

    fn keep_for_last(&mut self, simulator: &Simulator, branch: &Branch, step: &Step, kind: u64) {
        if self.endings.insert(kind) {
            let node = self.tree.add(simulator, *branch, &step.at, step.key);
            self.agenda.last_resorts.push(node);
        }
    }
}
