//! How tight each press of a route is: over how many ticks it could be moved and still lead to the
//! same place.

use super::draft::{Draft, Turn, coasting};
use super::route::{RouteJump, RoutePress};
use super::setting::Setting;
use crate::error::Error;
use crate::sim::{Button, TickEvent};

use std::ops::Range;

/// Seconds. A press is moved no further than this either way.
const FURTHEST_MOVE: f64 = 2.0;
/// Seconds for which a flight is followed past the end of the route.
const OVERRUN: f64 = 5.0;
/// Seconds that a press which makes no jump has to take effect.
/// Where the character next stands is what it leads to.
const SETTLING: f64 = 0.5;

/// What a press leads to.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Surface(u32),
    /// Ground that is no surface, by its edge.
    Edge(u32),
    Goal,
    /// As the route may mean to.
    Death,
    Nowhere,
}

/// What came of a press.
#[derive(Clone, Copy)]
struct Outcome {
    /// The tick and the take-off, if it made a jump.
    jump: Option<(u64, [f64; 2])>,
    arrival: Arrival,
    /// The index of the input that got there.
    end: usize,
}

/// One press that is being rated.
struct Press {
    button: Button,
    held: Range<usize>,
    /// A press that ran into a neighbour would no longer be a press.
    /// This is the first index that it can be moved to,
    earliest: usize,
    /// and this is where the next press starts.
    next_press: usize,
    /// What it does where it is, once that is known.
    original: Option<Outcome>,
    /// The starts that are known to work.
    window: Range<usize>,
    can_be_earlier: bool,
}

pub(super) struct Rating {
    /// Last first.
    waiting: Vec<Press>,
    pub jumps: Vec<RouteJump>,
    pub presses: Vec<RoutePress>,
    /// One for each press. It is `u64::MAX` for one that the question sets no least window for.
    pub windows: Vec<u64>,
    all_presses: bool,
    /// A window is not measured beyond this.
    enough: u64,
}

impl Rating {
    pub fn new(draft: &Draft, all_presses: bool) -> Self {
        let presses = draft.presses();
        let mut waiting = Vec::new();
        for (index, (button, held)) in presses.iter().enumerate().rev() {
            let is_same_button = |(other, _): &&(Button, Range<usize>)| other == button;
            let previous = presses[..index].iter().rfind(is_same_button);
            let next = presses[index + 1..].iter().find(is_same_button);
            waiting.push(Press {
                button: *button,
                held: held.clone(),
                earliest: previous.map_or(0, |(_, previous)| previous.end + 1),
                next_press: next.map_or(usize::MAX, |(_, next)| next.start),
                original: None,
                window: held.start..held.start + 1,
                can_be_earlier: true,
            });
        }
        Self {
            waiting,
            jumps: Vec::new(),
            presses: Vec::new(),
            windows: Vec::new(),
            all_presses,
            enough: u64::MAX,
        }
    }

    /// Has it rate only these presses, counted from the first, and only as far as `enough`.
    pub fn only(mut self, presses: Range<usize>, enough: u64) -> Self {
        let count = self.waiting.len();
        self.waiting.truncate(count - presses.start);
        self.waiting.drain(..count - presses.end);
        self.enough = enough;
        self
    }

    /// Tries one press at one more tick, and returns whether all are rated.
    pub fn advance(&mut self, setting: &mut Setting, draft: &Draft) -> Result<bool, Error> {
        let Some(press) = self.waiting.last_mut() else {
            return Ok(true);
        };
        let window = press.window.len() as u64;
        if window < self.enough && press.widen(setting, draft)? {
            return Ok(false);
        }
        let before = draft.before(&mut setting.simulator, press.held.start)?;
        // A button that was held from before the start is no press.
        if !before.state.held().holds(press.button) {
            self.presses.push(RoutePress {
                button: press.button,
                tick: before.tick + 1,
                window,
                position: before.state.position(),
            });
        }
        let jump = press.original.and_then(|original| original.jump);
        self.windows.push(if self.all_presses || jump.is_some() {
            window
        } else {
            u64::MAX
        });
        if let Some((tick, position)) = jump {
            self.jumps.push(RouteJump {
                tick,
                window,
                position,
            });
        }
        self.waiting.pop();
        Ok(false)
    }
}

impl Press {
    /// False once the window is known.
    fn widen(&mut self, setting: &mut Setting, draft: &Draft) -> Result<bool, Error> {
        let Some(original) = self.original else {
            let as_jump =
                self.attempt(setting, draft, self.held.start, self.button == Button::Jump)?;
            self.original = Some(match as_jump.jump {
                None if self.button == Button::Jump => {
                    self.attempt(setting, draft, self.held.start, false)?
                }
                _ => as_jump,
            });
            return Ok(true);
        };
        let furthest = setting.simulator.ticks(FURTHEST_MOVE) as usize;
        if self.can_be_earlier {
            let first = self.earliest.max(self.held.start.saturating_sub(furthest));
            self.can_be_earlier = self.window.start > first
                && self.works(setting, draft, self.window.start - 1, original)?;
            self.window.start -= usize::from(self.can_be_earlier);
            return Ok(true);
        }
        let mut end = (self.held.start + furthest).min(self.next_press - 1);
        if original.jump.is_none() {
            end = end.min(original.end);
        }
        let can_be_later =
            self.window.end < end && self.works(setting, draft, self.window.end, original)?;
        self.window.end += usize::from(can_be_later);
        Ok(can_be_later)
    }

    /// Whether it gets to the same place, or to the goal, from this start.
    fn works(
        &self,
        setting: &mut Setting,
        draft: &Draft,
        start: usize,
        original: Outcome,
    ) -> Result<bool, Error> {
        let outcome = self.attempt(setting, draft, start, original.jump.is_some())?;
        let is_the_same = outcome.arrival == original.arrival || outcome.arrival == Arrival::Goal;
        Ok(is_the_same && outcome.jump.is_some() == original.jump.is_some())
    }

    /// Plays the route with this press moved to `start`: up to the landing after its jump, or else
    /// until it has settled.
    fn attempt(
        &self,
        setting: &mut Setting,
        draft: &Draft,
        start: usize,
        must_jump: bool,
    ) -> Result<Outcome, Error> {
        let simulator = &mut setting.simulator;
        let inputs = &draft.inputs;
        let end = (start + self.held.len()).min(self.next_press.saturating_sub(1));
        let moved = start..end.max(start + 1);
        let tuning = &simulator.character.tuning;
        let longest_delay = (tuning.assists.buffer_ticks + tuning.jump.anticipation_ticks) as usize;
        let last_chance = (moved.end + longest_delay + 1).min(self.next_press);
        let settled = match self.original {
            Some(original) => original.end,
            None => self
                .held
                .end
                .max(start + simulator.ticks(SETTLING) as usize),
        };

        let first = self.held.start.min(start);
        let mut at = draft.before(simulator, first)?;
        let mut outcome = Outcome {
            jump: None,
            arrival: Arrival::Nowhere,
            end: first,
        };
        for index in first..inputs.len() + simulator.ticks(OVERRUN) as usize {
            let input = inputs
                .get(index)
                .copied()
                .unwrap_or_else(|| coasting(inputs));
            let is_another_press = input.holds(self.button) && !self.held.contains(&index);
            let take_off = at.state.position();
            let log = simulator.tick(
                &mut at,
                input.with(self.button, is_another_press || moved.contains(&index)),
            )?;
            let turn = draft.turn(log);
            outcome.end = index;
            if must_jump && outcome.jump.is_none() && index >= start && log.has(TickEvent::Jump) {
                outcome.jump = Some((at.tick, take_off));
            }
            let has_acted = if must_jump {
                outcome.jump.is_some()
            } else {
                index >= settled
            };
            outcome.arrival = match (turn, at.state.body.ground) {
                (Turn::Arrives, _) => Arrival::Goal,
                (Turn::Dies, _) => Arrival::Death,
                (Turn::Trespasses, _) => Arrival::Nowhere,
                (Turn::GoesOn, Some(ground)) if has_acted => {
                    match setting.surfaces.under(simulator, &at) {
                        Some(section) => Arrival::Surface(setting.surfaces[section].surface),
                        None => Arrival::Edge(ground.edge),
                    }
                }
                _ if must_jump && !has_acted && index + 1 >= last_chance => Arrival::Nowhere,
                _ => continue,
            };
            break;
        }
        Ok(outcome)
    }
}
