//! Inputs that remember where they led, so that they can be played again from a state that is a
//! little different: a walk ends at its place, and a flight at its landing.

use super::simulator::Simulator;
use crate::sim::{Input, World};
use crate::world::Vector;

use std::iter::repeat_n;

/// Seconds of running that a jump may depend on.
pub(super) const RUN_UP: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    /// On ground that stays where it is.
    Ground,
    /// In the air, or riding.
    Adrift,
    /// In the air until its last tick.
    Lands,
}

/// One input, held for some ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub input: Input,
    pub footing: Footing,
    pub ticks: u32,
    start_x: f32,
    end: [f32; 2],
}

impl Stroke {
    /// The tick that has just taken a character from `start` to where `world` has it.
    #[inline]
    pub fn of_tick(
        simulator: &Simulator,
        input: Input,
        start: Vector,
        was_grounded: bool,
        world: &World,
    ) -> Self {
        let state = &world.state;
        let footing = match (was_grounded, state.grounded()) {
            (false, true) => Footing::Lands,
            (true, true) if simulator.platform_under(state).is_none() => Footing::Ground,
            _ => Footing::Adrift,
        };
        Self {
            input,
            footing,
            ticks: 1,
            start_x: start.x as f32,
            end: state.position().map(|part| part as f32),
        }
    }

    pub fn end(&self) -> Vector {
        Vector::new(self.end[0].into(), self.end[1].into())
    }

    /// The side to which it walks, if that is all that it does.
    fn walk(&self) -> Option<f64> {
        let [side, _] = self.input.axes();
        let gain = f64::from(self.end[0] - self.start_x) * side;
        (self.footing == Footing::Ground && self.input.buttons == 0 && gain > 0.0).then_some(side)
    }

    /// Adds it to some strokes, as part of the last if it only goes on with that.
    #[inline]
    pub fn add_to(self, strokes: &mut Vec<Self>) {
        match strokes.last_mut() {
            Some(last)
                if last.input == self.input
                    && last.footing != Footing::Lands
                    && (last.footing == Footing::Ground) == (self.footing == Footing::Ground) =>
            {
                *last = Self {
                    ticks: last.ticks + self.ticks,
                    start_x: last.start_x,
                    ..self
                };
            }
            _ => strokes.push(self),
        }
    }
}

/// One for each tick.
pub(super) fn inputs_of(strokes: &[Stroke]) -> Vec<Input> {
    let runs = strokes
        .iter()
        .map(|stroke| repeat_n(stroke.input, stroke.ticks as usize));
    runs.flatten().collect()
}

/// Plays strokes again, one tick at a time.
pub(super) struct Follower<'a> {
    /// Those that are not over.
    strokes: &'a [Stroke],
    /// Of the first of them.
    played: u32,
    /// The x to walk to before it, and the side on which that is.
    approach: Option<(f64, f64)>,
    last_x: f64,
    /// Ticks for which a walk has got nowhere.
    stalled: u32,
    /// Where the strokes landed and it did not, once it has lost them.
    pub missed: Option<Vector>,
}

impl<'a> Follower<'a> {
    pub fn new(simulator: &Simulator, strokes: &'a [Stroke], world: &World) -> Self {
        let mut follower = Self {
            strokes,
            played: 0,
            approach: None,
            last_x: f64::NAN,
            stalled: 0,
            missed: None,
        };
        follower.begin_stroke(simulator, world, true);
        follower
    }

    /// Goes back for a walk's run-up, or to where the first stroke began.
    fn begin_stroke(&mut self, simulator: &Simulator, world: &World, is_first: bool) {
        self.played = 0;
        let [x, _] = world.state.position();
        let Some(stroke) = self.strokes.first().filter(|_| world.state.grounded()) else {
            return;
        };
        let slack = 2.0 * simulator.pace / simulator.tuning().rate;
        let (start, end) = (f64::from(stroke.start_x), stroke.end().x);
        self.approach = match stroke.walk() {
            Some(side) => {
                let run_up = (end - start).abs().min(RUN_UP * simulator.pace * 0.5);
                let latest = if is_first { end - side * run_up } else { end };
                ((x - latest) * side > slack).then_some((latest, -side))
            }
            None => (is_first && (start - x).abs() > slack).then(|| (start, (start - x).signum())),
        };
    }

    /// The next input, or `None` when the strokes are over or lost.
    pub fn next(&mut self, simulator: &Simulator, world: &World) -> Option<Input> {
        let position = world.position();
        let is_grounded = world.state.grounded();
        let is_still = position.x == std::mem::replace(&mut self.last_x, position.x);
        self.stalled = if is_still { self.stalled + 1 } else { 0 };
        let patience = simulator.ticks(RUN_UP);
        loop {
            let stroke = self.strokes.first()?;
            self.played += 1;
            if let Some((x, side)) = self.approach {
                let is_hopeless = self.stalled > patience || self.played > 8 * patience;
                if (x - position.x) * side > 0.0 && is_grounded && !is_hopeless {
                    return Some(Input::default().stick(side, 0.0));
                }
                self.approach = None;
                self.played = 1;
            }
            let is_overdue = self.played > 2 * stroke.ticks + 4 * patience;
            let goes_on = match (stroke.walk(), stroke.footing) {
                (Some(side), _) => {
                    let stride = (stroke.end().x - f64::from(stroke.start_x)).abs()
                        / f64::from(stroke.ticks);
                    (stroke.end().x - position.x) * side > stride * 0.5
                        && !is_overdue
                        && (self.stalled <= patience || self.played <= stroke.ticks)
                }
                (None, Footing::Lands) => {
                    !is_overdue && (!is_grounded || self.played <= stroke.ticks.div_ceil(2))
                }
                (None, _) => self.played <= stroke.ticks,
            };
            if goes_on {
                return Some(stroke.input);
            }
            let way = stroke.end() - position;
            let is_lost = way.x.abs() > simulator.pace * RUN_UP
                || way.y.abs() > simulator.tuning().height * 0.75;
            if is_lost && stroke.footing != Footing::Adrift {
                self.give_up();
                return None;
            }
            self.strokes = &self.strokes[1..];
            self.begin_stroke(simulator, world, false);
        }
    }

    pub fn give_up(&mut self) {
        let mut strokes = std::mem::take(&mut self.strokes).iter();
        let grounded = strokes.find(|stroke| stroke.footing != Footing::Adrift);
        self.missed = grounded.map(Stroke::end);
    }
}
