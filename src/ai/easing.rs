//! Making a route tidy and easy, by searching again along it with care, and rating its presses.

use super::explorer::{Atlas, Care, Ending, Purpose};
use super::facts::Fact;
use super::inquiry::Shared;
use super::needs::{Rest, ignore_spare};
use super::proof::Proof;
use super::route::{Route, RouteJump, RoutePress, RouteStatus};
use super::setting::Setting;
use super::table::{Set, Table};
use super::windows::Trial;
use crate::error::Error;
use crate::sim::mix;

/// Seconds. Unasked, windows are widened as far as this,
const EASY_WINDOW: f64 = 0.2;
/// with this much patience for one of a single tick, and this many simulated ticks in all and for
/// each of the route's.
const PATIENCE: u64 = 200_000;
const BUDGET: u64 = 300_000;
const BUDGET_PER_TICK: u64 = 100;
/// A careful search only estimates windows, so it may have to be made again.
const MOST_SEARCHES: u32 = 3;
/// Presses that are rated at once.
const BATCH: usize = 16;

pub(super) struct Easing<'a> {
    setting: &'a mut Setting,
    /// The easiest so far.
    route: &'a Shared<Route>,
    atlas: Atlas,
    searches: u32,
    /// The window that the last search believes its route to have.
    promised: u64,
}

impl<'a> Easing<'a> {
    pub fn new(setting: &'a mut Setting, route: &'a Shared<Route>, atlas: Atlas) -> Self {
        Self {
            setting,
            route,
            atlas,
            searches: 0,
            promised: u64::MAX,
        }
    }

    /// A route that `is_earlier` has been eased before, so it may do as it is.
    pub async fn ease(&mut self, mut proof: Proof, is_earlier: bool) -> Result<(), Error> {
        ignore_spare(self.setting, &proof, &mut self.atlas.variables).await?;
        if !is_earlier {
            proof = self.search(true).await?.unwrap_or(proof);
            proof = proof.pruned(self.setting).await?;
        }
        *self.route.lock() = self.rated(&proof).await?;
        while !self.will_do()
            && let Some(proof) = self.search(false).await?
        {
            let proof = proof.pruned(self.setting).await?;
            let route = self.rated(&proof).await?;
            if self.ease_of(&route) > self.ease_of(&self.route.lock()) {
                *self.route.lock() = route;
            }
        }
        Ok(())
    }

    fn is_asked(&self) -> bool {
        self.setting.question.min_window > 0
    }

    /// In ticks.
    fn wanted_window(&self) -> u64 {
        match self.setting.question.min_window {
            0 => self.setting.simulator.ticks(EASY_WINDOW).into(),
            asked => asked,
        }
    }

    /// The least window of those that are being widened.
    fn ease_of(&self, route: &Route) -> u64 {
        let least = route.presses.iter().map(|press| press.window).min();
        match self.is_asked() {
            true => route.ease(),
            false => least.unwrap_or(u64::MAX),
        }
    }

    /// Whether another search is not worth making.
    fn will_do(&self) -> bool {
        let (question, simulated) = (&self.setting.question, self.setting.simulator.simulated);
        let mut hoped = self.wanted_window().min(self.promised);
        if !self.is_asked() {
            hoped = self.wanted_window() / if simulated < 2 * BUDGET { 2 } else { 3 };
            // A route that is asked for again is not to change for little or no reason.
            if let Some(earlier) = question.earlier.as_ref().filter(|it| it.arrives()) {
                hoped = hoped.min(self.ease_of(earlier) / 3 * 2);
            }
        }
        let is_spent = self.searches == MOST_SEARCHES || simulated >= question.budget;
        is_spent || self.ease_of(&self.route.lock()) >= hoped
    }

    /// If it `must_tidy`, it goes on past its budget with no more care for windows.
    async fn search(&mut self, must_tidy: bool) -> Result<Option<Proof>, Error> {
        let Route {
            way,
            inputs,
            deaths,
            ..
        } = self.route.lock().clone();
        let (is_asked, is_first) = (self.is_asked(), self.searches == 0);
        // Each estimate that proved too high asks for a little more the next time.
        let window = self.wanted_window() / if is_asked || is_first { 1 } else { 2 };
        let window = (window + u64::from(self.searches)).min(u16::MAX.into()) as u32;
        self.searches += 1;
        // A second try, or one that was asked for, may go another way.
        let landmarks = (is_first && !is_asked).then(|| self.landmarks());
        let landmarks = landmarks.transpose()?;

        let setting = &mut *self.setting;
        let mut brief = setting.brief(Purpose::Route, &way);
        brief.seed = self.searches;
        brief.care = Some(Care {
            landmarks,
            is_quick: is_first,
            window,
            all_presses: setting.question.all_presses || !is_asked,
        });
        if (setting.question).is_second_look(|earlier| earlier.status == RouteStatus::Tight) {
            brief.take_second_look();
        }
        if !is_asked {
            let budget = BUDGET + BUDGET_PER_TICK * inputs.len() as u64;
            brief.patience = PATIENCE / if is_first { 1 } else { 2 };
            brief.deadline = brief.deadline.min(setting.simulator.simulated + budget);
        }
        (self.atlas).add_route(&setting.simulator, &setting.surfaces, &way);
        let mut explorer = setting.explorer(brief, std::mem::take(&mut self.atlas))?;
        let mut ending = setting.run(&mut explorer).await?;
        if ending == Ending::OutOfBudget && must_tidy && explorer.window() > 1 {
            explorer.hurry();
            explorer.brief.deadline = setting.simulator.simulated + BUDGET;
            ending = setting.run(&mut explorer).await?;
        }
        self.atlas = explorer.take_atlas();
        self.promised = 0;
        let Ending::Found(node) = ending else {
            return Ok(None);
        };
        let proof = Proof::of_node(setting, &explorer, node)?;
        let proof = Some(proof).filter(|proof| proof.deaths <= deaths);
        self.promised = proof.as_ref().map_or(0, |_| explorer.window().into());
        Ok(proof)
    }

    /// See `Care::landmarks`.
    fn landmarks(&mut self) -> Result<Set, Error> {
        let (simulator, surfaces) = (&mut self.setting.simulator, &self.setting.surfaces);
        let mut world = simulator.start.clone();
        let (mut landmarks, mut facts) = (Set::default(), Vec::new());
        for &input in &self.route.lock().inputs {
            simulator.tick(&mut world, input)?;
            if let Some(section) = surfaces.under(simulator, &world) {
                self.atlas.variables.read(simulator, &world, &mut facts);
                landmarks.insert(mix(Fact::key_of(&facts), Care::key(section, None)));
                let facts = facts.iter().copied().map(Some).chain([None]);
                landmarks.extend(facts.map(|fact| Care::key(section, fact)));
            }
        }
        Ok(landmarks)
    }

    /// With each window measured in full.
    async fn rated(&mut self, proof: &Proof) -> Result<Route, Error> {
        let mut route = self.route.lock().clone();
        proof.fill_in(&mut route);
        (route.jumps, route.presses) = (Vec::new(), Vec::new());
        let presses = proof.replay.presses();
        while route.presses.len() < presses.len() {
            let left = &presses[route.presses.len()..];
            let Setting {
                simulator,
                rules,
                surfaces,
                ..
            } = self.setting;
            let trial = Trial {
                rules,
                surfaces,
                packer: &proof.packer,
                replay: &proof.replay,
            };
            let rated = simulator.share(&left[..left.len().min(BATCH)], |simulator, press| {
                let mut rest = Rest {
                    proof,
                    rules: trial.rules,
                    ignored: &self.atlas.variables.ignored,
                    known: Table::default(),
                };
                trial.window(simulator, press, None, false, |simulator, was, is| {
                    rest.does_with(simulator, was, is)
                })
            })?;
            for (press, (window, jump)) in left.iter().zip(rated) {
                let (before, window) = (proof.world(press.held.start), window as u64);
                route.presses.push(RoutePress {
                    button: press.button,
                    tick: before.tick + 1,
                    window,
                    position: before.state.position(),
                });
                route.jumps.extend(jump.map(|(tick, position)| RouteJump {
                    tick,
                    window,
                    position,
                }));
            }
            self.setting.pause(0).await;
        }
        if route.ease() < self.setting.question.min_window {
            route.status = RouteStatus::Tight;
        }
        Ok(route)
    }
}
