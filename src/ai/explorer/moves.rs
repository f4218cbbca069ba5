//! The inputs that are tried from a node: walks, known links, plain jumps, and random moves.

use super::archive::Novelty;
use super::brief::Purpose;
use super::outcome::{Fate, Sequel};
use super::queue::Job;
use super::rollout::{Rollout, STEP};
use super::tree::NodeId;
use super::wants::Want;
use crate::ai::simulator::LONGEST_FALL;
use crate::ai::strokes::{Follower, Stroke};
use crate::ai::variation::{Controls, Dice};
use crate::error::Error;
use crate::script::Field;
use crate::sim::{Button, Input};

/// Seconds for which one input is held, or a route followed with nothing novel, before other jobs
/// get a turn.
const LONGEST_HOLD: f64 = 2.0;
/// Seconds with nothing novel after which a move is given up, and as many cells. One that hardly
/// gets anywhere, as when pushing or setting off, has `SLOW_PATIENCE`.
const PATIENCE: f64 = 2.0 * STEP;
const PATIENCE_IN_CELLS: f64 = 1.5;
const SLOW_PATIENCE: f64 = 0.8;
/// Seconds. Most improvised inputs last up to the first, and those that charge up to the second.
const USUAL_STROKE: f64 = 0.5;
const LONGEST_CHARGE: f64 = 4.0;
/// How many moves one job improvises.
const IMPROVISATIONS: u32 = 2;

impl Rollout<'_> {
    pub fn travel(&mut self, job: Job) -> Result<(), Error> {
        let search = self.search;
        let node = &search.tree[job.node];
        let links = search.atlas.links(node.lineage.section);
        let (routes, links): (Vec<_>, Vec<_>) =
            links.iter().partition(|it| it.want == Want::Target);
        // A first tidying walks first, so as not to jump where it needn't.
        let is_careful = search.landmarks().is_some();
        for route in routes.iter().filter(|_| !is_careful) {
            self.start_at(job.node);
            self.follow(route.strokes(), route.want)?;
            if self.is_safe {
                return Ok(());
            }
        }
        for side in [1.0, -1.0] {
            self.walk(job.node, side)?;
        }
        for link in routes.iter().filter(|_| is_careful).chain(&links) {
            self.start_at(job.node);
            let is_there = search
                .miss(self.simulator, link.want, &self.world)
                .is_finite();
            if is_there && search.worth(link.want, &node.situation) != Novelty::None {
                self.follow(link.strokes(), link.want)?;
            }
        }
        Ok(())
    }

    fn walk(&mut self, node: NodeId, side: f64) -> Result<(), Error> {
        self.start_at(node);
        let input = Input::default().stick(side, 0.0);
        let has_coyote_time = self.simulator.tuning().assists.coyote_ticks > 0;
        let mut brink = None;
        // Ticks in which it has gained speed. A long run-up leads through what is known.
        let mut gains = 0;
        for ticks in 0..self.simulator.ticks(LONGEST_HOLD) {
            let (before, speed) = (self.position(), self.world.state.body.speed);
            if !self.tick(input)? {
                break;
            }
            gains += u32::from(self.world.state.body.speed * side > (speed * side).max(0.0));
            if gains > self.search.run_up && self.position() != before {
                self.novel_at = (self.position(), self.lineage.ticks);
            }
            if self.has_fallen && ticks > 0 && !has_coyote_time {
                brink.get_or_insert(ticks);
            }
            let is_stuck = self.position() == before && self.idleness() > PATIENCE;
            if self.world.state.grounded() && (is_stuck || self.is_stale()) {
                self.fate = Fate::Over;
                break;
            }
        }
        if self.fate == Fate::Alive {
            self.fly(input, false)?;
        }
        if self.fate == Fate::Alive && self.world.state.grounded() && !self.is_stale() {
            self.stop(false, Some(Sequel::UnderWay))?;
        }
        // Without coyote time, the last moment at which to jump is known only once it has passed.
        if let Some(ticks) = brink {
            self.start_at(node);
            self.play_quietly(vec![input; ticks as usize])?;
            self.stop(true, None)?;
        }
        Ok(())
    }

    /// Whether it has gone far enough, or for long enough, through what is known.
    fn is_stale(&self) -> bool {
        let distance = (self.position() - self.novel_at.0).length();
        let has_moved = distance > PATIENCE_IN_CELLS * self.simulator.cell.x;
        self.idleness() > if has_moved { PATIENCE } else { SLOW_PATIENCE }
    }

    /// Holds an input until it lands, or if it `may_tire` until it is stale.
    pub fn fly(&mut self, input: Input, may_tire: bool) -> Result<(), Error> {
        for _ in 0..self.simulator.ticks(LONGEST_FALL) {
            let body = &self.world.state.body;
            let has_landed = body.ground.is_some() && body.crouch == 0;
            if has_landed || (may_tire && self.is_stale()) || !self.tick(input)? {
                break;
            }
        }
        Ok(())
    }

    /// One tick of a new press, after letting go of the button if it is held.
    fn press(&mut self, input: Input, button: Button) -> Result<bool, Error> {
        if self.world.state.held().holds(button) {
            self.tick(input.with(button, false))?;
        }
        self.tick(input.with(button, true))
    }

    /// Where strokes that once worked now fail, it has missed what they got to.
    fn follow(&mut self, strokes: &[Stroke], want: Want) -> Result<(), Error> {
        self.is_following = want == Want::Target;
        let mut follower = Follower::new(self.simulator, strokes, &self.world);
        while let Some(input) = follower.next(self.simulator, &self.world) {
            if !self.tick(input)? {
                if self.fate != Fate::Arrived && !self.is_safe {
                    follower.give_up();
                }
                break;
            }
            let is_walking = input.stick[0] != 0 && self.world.state.grounded();
            if input == Input::default() {
                // What the route waited for is not novel until it comes.
                self.novel_at.1 = self.lineage.ticks;
            }
            if want == Want::Target && is_walking && self.idleness() > LONGEST_HOLD {
                return Ok(());
            }
        }
        let surfaces = &self.search.surfaces;
        let landing = follower
            .missed
            .and_then(|at| surfaces.at(self.simulator, at));
        let surface = |section: u32| surfaces[section].surface;
        let is_there =
            landing.map(surface) == surfaces.under(self.simulator, &self.world).map(surface);
        match landing.map(Want::Section) {
            Some(_) if is_there && self.lineage.unrated.is_some() => Ok(()),
            Some(want) if self.search.worth(want, &self.situation) != Novelty::None => {
                self.stop(false, Some(Sequel::Missed(want, 0.0)))
            }
            Some(_) => Ok(()),
            None => {
                let last = strokes.last().map(|stroke| stroke.input);
                self.fly(last.unwrap_or_default(), false)
            }
        }
    }

    pub fn explore(&mut self, job: Job) -> Result<(), Error> {
        let search = self.search;
        let node = &search.tree[job.node];
        let mut dice = self.dice(job);
        let controls = Controls::read_by_scripts(search.atlas.reads);
        let mut improvisations = IMPROVISATIONS;
        self.start_at(job.node);
        let body = self.world.state.body;
        if job.round == 0 && (node.is_grounded || body.coyote > 0) {
            self.jump(body.facing.into(), dice.chance(0.5))?;
            if let Some(want) = job.want {
                self.start_at(job.node);
                let input = self.towards(want, Input::default());
                self.press(input, Button::Jump)?;
                self.home_in(want, input.jump(true))?;
            }
            for button in Controls::read_by_scripts(node.reads).buttons() {
                self.start_at(job.node);
                self.press(Input::default(), button)?;
                self.hold(Input::default(), self.step, false)?;
                self.fly(Input::default(), true)?;
            }
            for lean in Controls::read_by_scripts(node.reads).leans() {
                self.start_at(job.node);
                self.hold(Input::default().stick(0.0, lean), self.search.run_up, false)?;
            }
            let is_one_way = |face| self.simulator.scene_of(&self.world).edge(face).one_way;
            if !body.upside_down && body.ground.is_some_and(is_one_way) {
                self.start_at(job.node);
                self.press(Input::default().stick(0.0, -1.0), Button::Jump)?;
                self.fly(Input::default(), false)?;
            }
            improvisations -= 1;
        } else if job.round == 0
            && node.novelty == Novelty::First
            && search.brief.purpose == Purpose::Survey
        {
            self.fly(Input::default(), false)?;
            if self.fate == Fate::Alive && !self.world.state.grounded() {
                self.stop(false, Some(Sequel::Suspect))?;
            }
        }
        for _ in 0..improvisations {
            self.start_at(job.node);
            // What scripts were reading just now is the likeliest to do something.
            let local = Controls::read_by_scripts(
                node.reads | search.atlas.reads & 1 << Field::MoveY as u32,
            );
            let controls = if dice.chance(0.75) { local } else { controls };
            self.improvise(job, controls, &mut dice)?;
        }
        self.outcome.again = true;
        Ok(())
    }

    /// A whole running jump. A script may hover on a held button, so it can let go at the top.
    fn jump(&mut self, side: f64, lets_go: bool) -> Result<(), Error> {
        let run = Input::default().stick(side, 0.0);
        let mut is_alive = self.press(run, Button::Jump)?;
        // A jump may take a moment to begin, and a script may keep it for the release.
        for _ in 0..self.simulator.ticks(LONGEST_HOLD) {
            let body = &self.world.state.body;
            if !is_alive || !(body.flight.rising || body.crouch > 0) {
                break;
            }
            is_alive = self.tick(run.jump(true))?;
        }
        self.fly(run.jump(!lets_go), false)
    }

    /// An input that steers to a want, allowing for the speed that it has.
    fn towards(&self, want: Want, input: Input) -> Input {
        let mut x = self.search.nearest(self.simulator, want, &self.world).x;
        let margin = self.simulator.tuning().width * 0.25;
        if let Want::Section(section) = want {
            // Its very end is easily missed.
            let section = &self.search.surfaces[section];
            let centre = section.centre()
                + self
                    .simulator
                    .platform_offset(section.platform, &self.world);
            x += (centre.x - x).clamp(-3.0 * margin, 3.0 * margin);
        }
        let way = x - self.position().x - self.world.state.velocity()[0] * STEP;
        let side = if way.abs() > margin {
            way.signum()
        } else {
            0.0
        };
        input.stick(side, input.axes()[1])
    }

    /// Steers to a want until it lands, or has passed it by.
    fn home_in(&mut self, want: Want, input: Input) -> Result<(), Error> {
        for _ in 0..(LONGEST_FALL / STEP) as u32 {
            let miss = self.search.miss(self.simulator, want, &self.world);
            self.hold(self.towards(want, input), self.step, true)?;
            let body = &self.world.state.body;
            let has_landed = body.ground.is_some() && body.crouch == 0;
            let has_passed =
                !body.flight.rising && self.search.miss(self.simulator, want, &self.world) >= miss;
            if self.fate != Fate::Alive || has_landed || (has_passed && self.is_stale()) {
                break;
            }
        }
        Ok(())
    }

    /// Changes one control at a time, a few times, and holds the last.
    fn improvise(&mut self, job: Job, controls: Controls, dice: &mut Dice) -> Result<(), Error> {
        let node = &self.search.tree[job.node];
        let last = node.strokes.last().map(|stroke| stroke.input);
        let mut input = last.unwrap_or_default();
        if let Some(want) = job.want.filter(|_| dice.chance(0.4)) {
            input = self.towards(want, input);
        }
        loop {
            let (changed, pressed) = controls.change(input, dice);
            input = changed;
            if let Some(button) = pressed {
                self.press(input, button)?;
            }
            let is_charging = input.buttons != 0 && dice.chance(0.1);
            let ticks = match is_charging {
                true => 1 + dice.below(self.simulator.ticks(LONGEST_CHARGE) as usize) as u32,
                false => dice.duration(self.simulator.ticks(USUAL_STROKE)),
            };
            let is_last = !is_charging && dice.chance(0.45);
            if is_last && !self.world.state.grounded() {
                self.novel_at = (self.position(), self.lineage.ticks);
                return match job.want.filter(|_| dice.chance(0.25)) {
                    Some(want) => self.home_in(want, input),
                    None => self.fly(input, true),
                };
            }
            self.hold(input, ticks, dice.chance(0.5))?;
            if is_charging {
                input.buttons = 0;
                self.hold(input, self.step, false)?;
            }
            if self.fate != Fate::Alive || self.is_safe || is_last {
                return self.fly(input, true);
            }
        }
    }

    /// Past a usual stroke, it holds on only while that changes a script's values.
    fn hold(&mut self, input: Input, ticks: u32, ends_at_event: bool) -> Result<(), Error> {
        let usual = self.simulator.ticks(USUAL_STROKE);
        for tick in 0..ticks {
            let before = (tick >= usual).then(|| self.simulator.slots(&self.world.state).to_vec());
            if !self.tick(input)? || (ends_at_event && self.is_eventful) {
                break;
            }
            if before.as_deref() == Some(self.simulator.slots(&self.world.state)) {
                break;
            }
        }
        Ok(())
    }
}
