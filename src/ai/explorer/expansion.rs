//! Growing the tree from one node: by trying moves, or along given inputs.

use super::agenda::{Job, Repertoire};
use super::growth::Growth;
use super::moves::{self, Move};
use super::novelty::News;
use super::rules::{Awaited, Fate, Step};
use super::table::digest;
use super::tree::{Branch, NodeId};
use crate::ai::simulator::{Simulator, TimedState};
use crate::ai::surfaces::Surfaces;
use crate::error::Error;
use crate::sim::{Body, Button, Input, mix};

/// A move is held on for this many steps that bring no news.
const GRACE: u32 = 2;
/// Seconds for which one move is followed before the others get a turn.
const LONGEST_FOLLOW: f64 = 2.0;

/// What a move did, leaving out the buttons themselves.
/// A button that changes nothing is not worth following.
#[derive(PartialEq)]
struct Effect {
    body: Body,
    /// Of the tick, the scripts' state and the switches.
    digest: u64,
}

impl Effect {
    fn of(simulator: &Simulator, at: &TimedState) -> Self {
        let mut digest = at.tick;
        for slot in simulator.slots(&at.state) {
            digest = mix(digest, slot.0);
        }
        if simulator.level.geometry.has_switches {
            digest = at.state.switches.words().fold(digest, mix);
        }
        Self {
            body: Body {
                buttons: 0,
                buffer: 0,
                ..at.state.body
            },
            digest,
        }
    }
}

impl Growth {
    pub fn moves(
        &self,
        simulator: &Simulator,
        at: &TimedState,
        node: NodeId,
        repertoire: Repertoire,
    ) -> Vec<Move> {
        let last = self.tree[node].branch.made.input;
        match repertoire {
            Repertoire::Plain => {
                moves::runs_and_jumps(simulator, at, last, self.rules.release_ticks())
            }
            Repertoire::Scripted if at.state.grounded() || self.reads.has_more_than_jump() => {
                moves::seeds(at)
            }
            Repertoire::Scripted => Vec::new(),
        }
    }

    /// Tries each of some moves from a job's node, which is at `start`.
    pub fn expand(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        job: Job,
        start: &TimedState,
        mut moves: Vec<Move>,
        step_ticks: u32,
    ) -> Result<(), Error> {
        let Job {
            node, repertoire, ..
        } = job;
        let start = *start;
        let last = self.tree[node].branch.made.input;
        let key = self.tree[node].key;
        let mut effects = Vec::new();
        let mut tried = 0;
        while let Some(&made) = moves.get(tried) {
            tried += 1;
            let mut step = Step::new(start, key);
            self.rules
                .play(simulator, &start, &mut step, made, step_ticks)?;
            self.reads.0 |= step.reads.0;
            if repertoire == Repertoire::Scripted && !made.is_tap() {
                made.add_variants(step.reads, &start, &mut moves);
            }
            // Holding jump on may do nothing yet, while a script waits for it.
            let may_matter_later = made.input.holds(Button::Jump)
                && made == Move::holding(made.input)
                && last.holds(Button::Jump)
                && !start.state.grounded()
                && repertoire == Repertoire::Plain
                && simulator.has_scripts();
            let effect = Effect::of(simulator, &step.at);
            if effects.contains(&effect) && !may_matter_later {
                continue;
            }
            effects.push(effect);
            if let Some(awaited) = self.worth_waiting_for(simulator, node, &start, &step, made)
                && let Some(wait) = self.rules.wait(simulator, &start, made, awaited)?
            {
                self.follow(
                    simulator,
                    surfaces,
                    self.tree.branch(node, made),
                    start,
                    wait,
                )?;
            }
            self.follow(
                simulator,
                surfaces,
                self.tree.branch(node, made),
                start,
                step,
            )?;
        }
        Ok(())
    }

    /// What to wait for, if a step stands while a timer runs, a script counts or a slow thing
    /// moves, and is the first to do so there. The states on the way to the end of that are no
    /// news, so they would never get there by themselves.
    fn worth_waiting_for(
        &mut self,
        simulator: &Simulator,
        node: NodeId,
        start: &TimedState,
        step: &Step,
        made: Move,
    ) -> Option<Awaited> {
        let state = &step.at.state;
        if made.input.axes()[0] != 0.0 || step.air_ticks > 0 {
            return None;
        }
        let resolution = &self.rules.resolution;
        let has_timers = !state.switches.timers().is_empty();
        let is_idle = made.input == Input::default();
        let is_charging = !is_idle && simulator.slots(state) != simulator.slots(&start.state);
        let (awaited, occasion) = if has_timers || is_charging {
            (Awaited::Calm, has_timers.into())
        } else {
            let thing = resolution
                .slow_mover(simulator, start)
                .filter(|_| is_idle)?;
            let phase = resolution.phase(simulator, thing, start.tick);
            (Awaited::Phase(thing), phase)
        };
        let is_first = self.endings.insert(digest([
            self.tree[node].branch.lineage.context.era,
            resolution.cell_of(step.at.position()),
            made.input.buttons.into(),
            made.input.axes()[1].to_bits(),
            occasion,
        ]));
        is_first.then_some(awaited)
    }

    /// Takes in a move's first step, and holds the move on while that brings news.
    /// So a whole jump is one job.
    fn follow(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        mut branch: Branch,
        mut before: TimedState,
        mut step: Step,
    ) -> Result<(), Error> {
        let step_ticks = self.rules.resolution.step_ticks;
        let last_tick = before
            .tick
            .saturating_add(simulator.ticks(LONGEST_FOLLOW).into());
        // A leap at something that moves has to cross air that is no news.
        let is_leap = before.state.grounded() || before.state.body.coyote > 0;
        let is_timed = is_leap && self.rules.resolution.phases(simulator, &before) != 0;
        let mut grace = GRACE;
        while let Some(news) =
            self.take_in(simulator, surfaces, &mut branch, &before, &mut step, false)?
        {
            let is_grounded = step.at.state.grounded();
            let is_late = step.at.tick > last_tick;
            match news {
                News::Place | News::Way if is_late => break,
                News::Place | News::Way => grace = GRACE,
                News::Detail if is_timed && !is_grounded && !is_late => {}

                News::Detail if grace > 0 => grace -= 1,
                News::Detail | News::None => break,
            }
            // A script may hover or glide on a held jump.
            // The plain jump is the one that is let go at the top.
            let is_at_top = before.state.body.flight.rising
                && !step.at.state.body.flight.rising
                && !is_grounded;
            let forks = is_leap
                && is_at_top
                && branch.ticks == 0
                && branch.made.input.holds(Button::Jump)
                && step.reads.has_held_jump();
            if forks {
                let made = moves::let_go(branch.made.input);
                let mut other = Step::new(step.at, step.key);
                self.rules
                    .play(simulator, &step.at, &mut other, made, step_ticks)?;
                self.follow(
                    simulator,
                    surfaces,
                    Branch { made, ..branch },
                    step.at,
                    other,
                )?;
            }
            let has_landed = is_grounded && step.air_ticks > 0;
            if (has_landed || (is_grounded && step.is_brink)) && news < News::Detail {
                break;
            }
            before = step.at;
            step.restart();
            // A branch that is still in its opening can't be held on as one input.
            if branch.ticks > 0 && branch.ticks < branch.made.opening_ticks {
                break;
            }
            self.rules.play(
                simulator,
                &before,
                &mut step,
                Move::holding(branch.made.input),
                step_ticks,
            )?;
        }
        Ok(())
    }

    /// Adds the states along some inputs from a node, as far as they stay alive and within the
    /// rules.
    pub fn graft(
        &mut self,
        simulator: &mut Simulator,
        surfaces: &Surfaces,
        mut node: NodeId,
        inputs: &[Input],
    ) -> Result<(), Error> {
        let resolution = self.rules.resolution;
        let mut step = Step::new(self.tree.state(node), 0);
        let mut inputs = inputs.iter().copied().peekable();
        while let Some(input) = inputs.next() {
            let before = step.at;
            step.restart();
            let mut happenings = self.rules.tick(simulator, &mut step, input)?;
            while step.ticks < resolution.step_ticks
                && step.fate == Fate::Alive
                && !happenings.landed
                && inputs.next_if_eq(&input).is_some()
            {
                happenings = self.rules.tick(simulator, &mut step, input)?;
            }
            step.key = resolution.key(simulator, &step.at, false);
            let mut branch = self.tree.branch(node, Move::holding(input));
            let news = self.take_in(simulator, surfaces, &mut branch, &before, &mut step, true)?;
            if news.is_none() || step.fate == Fate::Died {
                break;
            }
            node = branch.parent;
        }
        Ok(())
    }
}
