//! Playing in real time: planning a little in each frame, from where the present plan will have got to.

use super::graph::Graph;
use super::guide::{Target, cheapest};
use super::search::{Ending, Search};
use super::step::{Simulator, TimedState};
use crate::error::Error;
use crate::sim::{Character, Input, State};
use crate::world::{Bounds, Level, Vector};
use std::collections::VecDeque;

/// Simulated ticks of thought in a second of play: about a tenth of a core with scripts.
const THOUGHT: f64 = 240_000.0;
/// Seconds between starting a search and acting on it. After a search that got nowhere, the next has twice as long.
const LEAD: (f64, f64) = (0.1, 3.2);
/// A search may be refined this many times before the target counts as out of reach.
const FINEST_PASS: u32 = 1;

struct Thinking {
    search: Search,
    root: TimedState,
    ending: Option<Ending>,
    /// The estimate at the root.
    baseline: f64,
}

pub(crate) struct Pilot {
    simulator: Simulator,
    pub graph: Graph,
    /// Each input, with the hash and position of the state that it is meant for.
    plan: VecDeque<(Input, u64, Vector)>,
    /// The state after the whole plan.
    end: TimedState,
    thinking: Option<Thinking>,
    /// The target that the plan arrives at, or that is known to be out of reach.
    settled: Option<(Target, bool)>,
    lead: f64,
    pass: u32,
}

impl Pilot {
    pub fn new(character: &Character, level: &Level, state: &State) -> Self {
        let simulator = Simulator::new(character, level);
        let graph = Graph::new(&simulator, state, Bounds::around([state.body.position]));
        Self {
            simulator,
            graph,
            plan: VecDeque::new(),
            end: TimedState {
                state: *state,
                tick: u64::MAX,
            },
            thinking: None,
            settled: None,
            lead: LEAD.0,
            pass: 0,
        }
    }

    /// Builds the graph for one tick's worth of thought.
    pub fn survey(&mut self) -> Result<(), Error> {
        let budget = self.budget();
        self.graph.work(&mut self.simulator, budget)
    }

    fn budget(&self) -> u64 {
        (THOUGHT / self.simulator.character.tuning.rate) as u64
    }

    /// The input for a state at `tick`. Without a target it finishes any jump and stands.
    pub fn steer(
        &mut self,
        state: &State,
        tick: u64,
        target: Option<&Target>,
    ) -> Result<Input, Error> {
        let here = TimedState {
            state: *state,
            tick,
        };
        let expected = self
            .plan
            .front()
            .map_or_else(|| self.end.state.hash(), |step| step.1);
        if self.end.tick != tick + self.plan.len() as u64 || expected != state.hash() {
            self.end = here;
            self.thinking = None;
            self.settled = None;
            self.plan.clear();
        }
        self.survey()?;
        match target {
            Some(target) if self.graph.is_complete() => self.think(&here, target)?,
            _ => {
                self.thinking = None;
                self.settled = None;
                self.shorten_plan(&here, 0)?;
            }
        }
        if self.plan.is_empty() {
            self.extend_plan([Input::default()])?;
        }
        Ok(self
            .plan
            .pop_front()
            .map_or_else(Input::default, |step| step.0))
    }

    fn think(&mut self, here: &TimedState, target: &Target) -> Result<(), Error> {
        let is_settled = self.settled.as_ref().is_some_and(|(settled, arrives)| {
            self.is_near(settled, target)
                && (!arrives
                    || self.plan.len() > 1
                    || self.has_arrived(&here.state, here.tick, target))
        });
        let is_stale = self.thinking.as_ref().is_some_and(|thinking| {
            self.lead > LEAD.0 * 4.0 && !self.is_near(&thinking.search.guide.target, target)
        });
        if is_stale {
            self.thinking = None;
            self.lead = LEAD.0;
            self.pass = 0;
        }
        if self.thinking.is_none() && !is_settled {
            self.settled = None;
            let lead = self.simulator.ticks(self.lead) as usize;
            self.shorten_plan(here, lead)?;
            self.extend_plan(vec![Input::default(); lead.saturating_sub(self.plan.len())])?;
            let search = Search::new(
                &self.simulator,
                &self.graph,
                target.clone(),
                &self.end,
                self.pass,
            );
            self.thinking = Some(Thinking {
                baseline: search.resting_place.0,
                search,
                root: self.end,
                ending: None,
            });
        }
        let deadline = self.simulator.simulated + self.budget();
        let Some(thinking) = &mut self.thinking else {
            return Ok(());
        };
        if thinking.ending.is_none() {
            thinking.ending = thinking
                .search
                .work(&mut self.simulator, &self.graph, deadline)?;
        }
        let is_due =
            matches!(thinking.ending, Some(Ending::Found(_))) || thinking.root.tick == here.tick;
        self.thinking
            .take_if(|_| is_due)
            .map_or(Ok(()), |thinking| self.act_on(thinking))
    }

    fn act_on(
        &mut self,
        Thinking {
            search,
            ending,
            baseline,
            ..
        }: Thinking,
    ) -> Result<(), Error> {
        let (estimate, resting_place) = search.resting_place;
        let gains = estimate < baseline - self.simulator.character.tuning.rate * 0.2;
        match ending {
            Some(Ending::Found(node)) => {
                self.settled = Some((search.guide.target.clone(), true));
                self.lead = LEAD.0;
                self.pass = 0;
                return self.extend_plan(search.inputs(node));
            }
            _ if gains => return self.extend_plan(search.inputs(resting_place)),
            Some(Ending::Exhausted) if self.pass < FINEST_PASS => self.pass += 1,
            None if self.lead < LEAD.1 => self.lead *= 2.0,
            // With platforms about, the same search may do better a little later.
            _ if !self.simulator.level.geometry.platforms.is_empty() && ending.is_none() => {
                self.pass = 0
            }
            _ => {
                (self.settled, self.lead, self.pass) =
                    (Some((search.guide.target, false)), LEAD.0, 0)
            }
        }
        Ok(())
    }

    fn extend_plan(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<(), Error> {
        inputs.into_iter().try_for_each(|input| {
            self.plan
                .push_back((input, self.end.state.hash(), self.end.state.body.position));
            self.simulator.tick(&mut self.end, input).map(drop)
        })
    }

    /// Ends the plan at the first safe place at least `keep` ticks ahead.
    fn shorten_plan(&mut self, here: &TimedState, keep: usize) -> Result<(), Error> {
        let mut at = *here;
        for index in 0..self.plan.len() {
            if index >= keep && at.state.grounded() && self.simulator.is_safe(at)? {
                self.plan.truncate(index);
                self.end = at;
                break;
            }
            self.simulator.tick(&mut at, self.plan[index].0)?;
        }
        Ok(())
    }

    /// Whether a plan for one target will do for the other.
    fn is_near(&self, one: &Target, other: &Target) -> bool {
        match (one, other) {
            (
                Target::Spot {
                    point, platform, ..
                },
                Target::Spot {
                    point: other,
                    platform: same,
                    ..
                },
            ) => {
                platform == same
                    && (*point - *other).length() <= self.simulator.character.tuning.width
            }
            _ => one == other,
        }
    }

    pub fn has_arrived(&self, state: &State, tick: u64, target: &Target) -> bool {
        target.holds(&self.simulator, state, tick)
    }

    pub fn has_given_up(&self, target: &Target) -> bool {
        self.settled
            .as_ref()
            .is_some_and(|(settled, arrives)| !arrives && self.is_near(settled, target))
    }

    /// Where the plan leads, for drawing.
    pub fn path(&self) -> impl Iterator<Item = Vector> {
        self.plan.iter().map(|step| step.2)
    }

    /// The place to stand that is nearest a point, preferring one below it.
    pub fn spot_near(&self, point: Vector, tick: u64) -> Target {
        let scene = self.simulator.scene(tick);
        let radius = self.simulator.character.tuning.width * 0.25;
        let places = self.graph.sections.iter().map(|section| {
            let relative = point - scene.offset(section.platform, 0.0);
            let nearest = section.at(relative.x);
            let way = nearest - relative;
            (
                way.x.abs() + if way.y > 0.0 { way.y } else { -way.y * 0.3 },
                nearest,
                section.platform,
            )
        });
        let (_, point, platform) = places
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or((0.0, point, None));
        Target::Spot {
            point,
            platform,
            radius,
        }
    }

    /// The place, within a few seconds' travel, that is best for getting away from `threat`.
    pub fn refuge(&self, state: &State, tick: u64, threat: Vector) -> Option<Target> {
        let graph = &self.graph;
        let tuning = &self.simulator.character.tuning;
        let start = graph.under(
            &self.simulator,
            &TimedState {
                state: *state,
                tick,
            },
        )?;
        let costs = cheapest(
            graph,
            (0..graph.sections.len())
                .map(|index| if index == start { 0.0 } else { f64::INFINITY })
                .collect(),
            false,
        );
        let scores = graph
            .sections
            .iter()
            .zip(costs)
            .filter(|(section, ticks)| section.platform.is_none() && *ticks <= 4.0 * tuning.rate)
            .map(|(section, ticks)| {
                let past_threat =
                    (section.centre().x - threat.x) * (state.body.position.x - threat.x) < 0.0;
                (
                    (section.centre() - threat).length() * if past_threat { 0.4 } else { 1.0 }
                        - ticks / tuning.rate * self.simulator.pace() * 0.3,
                    section.centre(),
                )
            });
        scores
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, point)| Target::Spot {
                point,
                platform: None,
                radius: tuning.width,
            })
    }

    pub(super) fn simulator(&self) -> &Simulator {
        &self.simulator
    }
}
