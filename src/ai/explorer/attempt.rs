//! Working on one near miss, as a player would: try it a little differently, and keep what gets
//! nearer.

use super::coverage::Want;
use super::growth::Growth;
use super::misses::{Mark, Miss, near_distance};
use super::moves::{Reads, STICKS};
use super::rules::{Fate, Step};
use super::tree::NodeId;
use crate::ai::draft::shift_change;
use crate::ai::simulator::Simulator;
use crate::ai::surfaces::Surfaces;
use crate::error::Error;
use crate::sim::{Button, Input, next_random};

/// Seconds of the run-up that can be changed too.
const RUN_UP: f64 = 0.4;
/// Seconds. Of a longer flight, only the end is changed.
const LONGEST_FLIGHT: f64 = 4.0;
/// Seconds for which a try goes on after its inputs, or after its nearest point.
const OVERRUN: f64 = 1.0;
/// Seconds. The most by which a change moves an input, and the longest that it holds a new one.
const LONGEST_SHIFT: f64 = 0.2;
const LONGEST_HOLD: f64 = 0.6;
/// Tries without getting nearer, after which it gives up: for a hair's breadth, and for the widest
/// miss.
const MOST_FAILURES: f64 = 240.0;
const FEWEST_FAILURES: f64 = 40.0;
/// Getting nearer means by this share of the miss.
const NEARER: f64 = 0.02;

pub(super) struct Attempt {
    mark: Mark,
    /// Where every try starts.
    pub root: NodeId,
    /// The best so far, up to its nearest point, and its miss.
    pub inputs: Vec<Input>,
    miss: f64,
    failures: u32,
    random: u64,
}

/// What came of one try.
struct Tried {
    inputs: Vec<Input>,
    miss: f64,
    /// It got to something new, whether or not that is the mark.
    has_gained: bool,
}

impl Attempt {
    pub fn new(simulator: &Simulator, growth: &Growth, miss: Miss) -> Self {
        let tree = &growth.tree;
        let end = &tree[miss.node];
        let take_off = &tree[end.branch.lineage.take_off];
        let mut root = miss.node;
        while root != 0 {
            let node = &tree[root];
            let parent = &tree[node.branch.parent];
            let is_too_long = end.tick - parent.tick > simulator.ticks(LONGEST_FLIGHT).into();
            let has_run_up = node.tick + u64::from(simulator.ticks(RUN_UP)) <= take_off.tick;
            let is_landing = node.body.ground.is_some() && parent.body.ground.is_none();
            if has_run_up || (is_too_long && root != miss.node) || (is_landing && root != miss.node)
            {
                break;
            }
            root = node.branch.parent;
        }
        let mut inputs = tree.inputs(root, end.branch);
        if inputs.is_empty() {
            inputs.push(Input::default());
        }
        Self {
            mark: miss.mark,
            root,
            inputs,
            miss: miss.distance,
            failures: 0,
            random: u64::from(miss.node),
        }
    }

    /// Makes one try, and returns whether the attempt is over.
    pub fn try_once(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        growth: &Growth,
    ) -> Result<bool, Error> {
        let reads = growth.reads;
        let mut inputs = self.inputs.clone();
        self.change(simulator, &mut inputs, reads);
        while self.chance() < 0.4 {
            self.change(simulator, &mut inputs, reads);
        }
        let flight = self.fly(simulator, surfaces, growth, &inputs)?;
        self.failures += 1;
        if flight.miss < self.miss * (1.0 - NEARER) {
            self.failures = 0;
        }
        // One that is only as good is taken too, since it may be a step towards a better one.
        if flight.miss <= self.miss || flight.has_gained {
            self.miss = flight.miss;
            self.inputs = flight.inputs;
        }
        let hope = (1.0 - self.miss / near_distance(simulator)).max(0.0);
        let patience = FEWEST_FAILURES + (MOST_FAILURES - FEWEST_FAILURES) * hope * hope;
        Ok(flight.has_gained || f64::from(self.failures) > patience)
    }

    fn fly(
        &self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        growth: &Growth,
        inputs: &[Input],
    ) -> Result<Tried, Error> {
        let rules = &growth.rules;
        let mut step = Step::new(growth.tree.state(self.root), 0);
        let last = inputs.last().copied().unwrap_or_default();
        let overrun = simulator.ticks(OVERRUN) as usize;
        let longest = 2 * simulator.ticks(LONGEST_FLIGHT) as usize;
        let hopeless = self.miss + near_distance(simulator) * 0.5;
        let mut flight = Tried {
            inputs: Vec::new(),
            miss: f64::INFINITY,
            has_gained: false,
        };
        let mut nearest = 0;
        let mut last_miss = f64::INFINITY;
        for input in inputs
            .iter()
            .copied()
            .chain(std::iter::repeat(last))
            .take(longest)
        {
            let happenings = rules.tick(simulator, &mut step, input)?;
            flight.inputs.push(input);
            let has_arrived = step.fate == Fate::Arrived && growth.arrival.is_none();
            if step.fate != Fate::Alive && !has_arrived {
                break;
            }
            let at = &step.at;
            let miss = self
                .mark
                .miss(simulator, surfaces, &rules.guide, at.position(), at.tick);
            let is_close = miss < rules.resolution.cell.x;
            let is_on_new_ground = (happenings.landed || is_close)
                && surfaces.under(simulator, at).is_some_and(|section| {
                    !growth
                        .coverage
                        .has(self.mark.context, Want::Section(section))
                });
            let has_entered =
                matches!(self.mark.want, Want::Area(_)) && is_close && !step.entered.is_empty();
            step.entered.clear();
            if has_arrived || is_on_new_ground || has_entered {
                flight.has_gained = true;
                return Ok(flight);
            }
            if miss < flight.miss {
                flight.miss = miss;
                nearest = flight.inputs.len();
            }
            let played = flight.inputs.len();
            let is_over = (miss >= last_miss && (at.state.grounded() || miss > hopeless))
                || played > nearest + overrun;
            if played >= inputs.len() && is_over {
                break;
            }
            last_miss = miss;
        }
        // A little is kept after the nearest point, for a change to act on.
        flight
            .inputs
            .truncate(nearest + rules.resolution.step_ticks as usize);
        Ok(flight)
    }

    fn change(&mut self, simulator: &Simulator, inputs: &mut Vec<Input>, reads: Reads) {
        let changes: Vec<usize> = (1..inputs.len())
            .filter(|&index| inputs[index] != inputs[index - 1])
            .collect();
        if !changes.is_empty() && self.chance() < 0.55 {
            let index = changes[self.below(changes.len())];
            let ticks = self.duration(simulator, LONGEST_SHIFT);
            return shift_change(inputs, index, ticks, &mut self.random);
        }
        let start = self.below(inputs.len());
        let end = if self.chance() < 0.3 {
            inputs.len()
        } else {
            inputs
                .len()
                .min(start + self.duration(simulator, LONGEST_HOLD))
        };
        let mut controls = vec![
            Control::Across,
            Control::Across,
            Control::Press(Button::Jump),
            Control::Release(Button::Jump),
        ];
        for button in reads.buttons() {
            controls.extend([Control::Press(button), Control::Release(button)]);
        }
        if reads.has_up_and_down() {
            controls.push(Control::UpAndDown);
        }
        let control = controls[self.below(controls.len())];
        let lean = STICKS[self.below(STICKS.len())];
        for input in &mut inputs[start..end] {
            let [x, y] = input.axes();
            *input = match control {
                Control::Across => input.stick(lean, y),
                Control::UpAndDown => input.stick(x, lean),
                Control::Press(button) => input.with(button, true),
                Control::Release(button) => input.with(button, false),
            };
        }
        if let Control::Press(button) = control
            && start > 0
        {
            inputs[start - 1] = inputs[start - 1].with(button, false);
        }
    }

    /// Ticks: at least one, and more often few than many.
    fn duration(&mut self, simulator: &Simulator, longest: f64) -> usize {
        let share = self.chance();
        1 + (share * share * f64::from(simulator.ticks(longest))) as usize
    }

    fn chance(&mut self) -> f64 {
        next_random(&mut self.random)
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.chance() * limit as f64) as usize
    }
}

/// What a change does to a span of ticks.
#[derive(Clone, Copy)]
enum Control {
    Across,
    UpAndDown,
    Press(Button),
    Release(Button),
}
