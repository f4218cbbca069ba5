//! Making a route tidy and easy, by searching again along it with care, and rating its presses.

use super::explorer::{Atlas, Care, Ending, Pass, Purpose};
use super::facts::Fact;
use super::inquiry::Shared;
use super::needs::{Rest, ignore_spare};
use super::proof::Proof;
use super::route::{Route, RouteJump, RoutePress, RouteStatus};
use super::setting::Setting;
use super::table::{Set, Table};
use super::windows::Trial;
use crate::error::Error;

/// Seconds. Unasked, windows are widened as far as this, or two thirds of it in a level whose
/// route took over so many simulated ticks to find. Half of that will do.
const EASY_WINDOW: f64 = 0.2;
const CHEAP: u64 = 300_000;
/// Seconds. Once the question has cost that much, this will do.
const FAIR_WINDOW: f64 = 0.07;
/// Simulated ticks: in a rough pass for each window of a single tick, and in a later one for all the
/// tight presses together.
const PATIENCE: u64 = 100_000;
/// A pass ends after three times that, and this many for each tick of the route.
const BUDGET_PER_TICK: u64 = 200;
/// A rough pass can overrate a window, and easing one press can tighten the next.
const MOST_PASSES: u32 = 4;
/// Presses that are rated at once.
const BATCH: usize = 16;

struct Easing<'a> {
    setting: &'a mut Setting,
    /// The easiest so far.
    route: &'a Shared<Route>,
    atlas: Atlas,
    is_asked: bool,
    /// The window that will do, in ticks.
    enough: u64,
}

/// A route that `is_earlier` has been eased before, so it may do as it is.
pub(super) async fn ease(
    setting: &mut Setting,
    route: &Shared<Route>,
    mut atlas: Atlas,
    (mut proof, is_earlier): (Proof, bool),
) -> Result<(), Error> {
    let (simulator, asked) = (&setting.simulator, setting.question.min_window);
    let thirds = if simulator.simulated < CHEAP { 3 } else { 2 };
    let easy = u64::from(simulator.ticks(EASY_WINDOW)) * thirds / 3;
    ignore_spare(setting, &proof, &mut atlas.variables).await?;
    let mut easing = Easing {
        setting,
        route,
        atlas,
        is_asked: asked > 0,
        enough: if asked > 0 { asked } else { easy / 2 },
    };
    if !is_earlier {
        let rough = Pass::Rough(easing.landmarks()?);
        let window = if asked > 0 { asked } else { easy };
        proof = easing.search(rough, window, 0).await?.unwrap_or(proof);
        proof = proof.pruned(easing.setting).await?;
    } else if let (Some(earlier), 0) = (&easing.setting.question.earlier, asked) {
        // A route that is asked for again is not to change for little or no reason.
        easing.enough = easing.enough.min(easing.ease_of(earlier) / 3 * 2);
    }
    let rated = easing.rated(&proof).await?;
    *route.lock() = rated;
    easing.repair().await
}

impl Easing<'_> {
    /// Searches again where the route is tight, until that will do or doesn't help.
    async fn repair(&mut self) -> Result<(), Error> {
        for pass in 1..MOST_PASSES {
            let least = self.ease_of(&self.route.lock());
            let is_cheap = self.setting.simulator.simulated < CHEAP;
            let fair = self.setting.simulator.ticks(FAIR_WINDOW).into();
            if least >= self.enough || (!self.is_asked && !is_cheap && least >= fair) {
                break;
            }
            let exact = Pass::Exact(self.easy_presses());
            let window = self.enough + u64::from(pass) - 1;
            let Some(proof) = self.search(exact, window, pass).await? else {
                break;
            };
            let route = self.rated(&proof).await?;
            if self.ease_of(&route) > least {
                *self.route.lock() = route;
            } else if self.is_asked || !is_cheap {
                break;
            }
        }
        Ok(())
    }

    /// The least window of those that are being widened.
    fn ease_of(&self, route: &Route) -> u64 {
        let least = route.presses.iter().map(|press| press.window).min();
        match self.is_asked {
            true => route.ease(),
            false => least.unwrap_or(u64::MAX),
        }
    }

    async fn search(&mut self, pass: Pass, window: u64, seed: u32) -> Result<Option<Proof>, Error> {
        let (setting, route) = (&mut *self.setting, self.route.lock().clone());
        let tight = route.presses.iter().filter(|it| it.window < window).count();
        // A window that was asked for is worth looking everywhere.
        let is_thorough = self.is_asked && matches!(pass, Pass::Exact(_));
        let mut brief = setting.brief(Purpose::Route, &route.way);
        brief.seed = 1 + seed;
        brief.care = Some(Care {
            window: window.min(u16::MAX.into()) as u32,
            all_presses: setting.question.all_presses || !self.is_asked,
            patience: (!is_thorough).then_some(PATIENCE / tight.max(1) as u64),
            pass,
        });
        if !is_thorough {
            let budget = 3 * PATIENCE + BUDGET_PER_TICK * route.inputs.len() as u64;
            brief.deadline = brief.deadline.min(setting.simulator.simulated + budget);
        }
        if (setting.question).is_second_look(|earlier| earlier.status == RouteStatus::Tight) {
            brief.take_second_look();
        }
        (self.atlas).add_route(&setting.simulator, &setting.surfaces, &route.way);
        let mut explorer = setting.explorer(brief, std::mem::take(&mut self.atlas))?;
        let ending = setting.run(&mut explorer).await?;
        self.atlas = explorer.take_atlas();
        let Ending::Found(node) = ending else {
            return Ok(None);
        };
        let proof = Proof::of_node(setting, &explorer, node)?;
        Ok((proof.deaths <= route.deaths).then_some(proof))
    }

    /// See `Pass::Rough`.
    fn landmarks(&mut self) -> Result<Set, Error> {
        let (simulator, surfaces) = (&mut self.setting.simulator, &self.setting.surfaces);
        let mut world = simulator.start.clone();
        let (mut landmarks, mut facts) = (Set::default(), Vec::new());
        for &input in &self.route.lock().inputs {
            simulator.tick(&mut world, input)?;
            if let Some(section) = surfaces.under(simulator, &world) {
                self.atlas.variables.read(simulator, &world, &mut facts);
                let keys = facts
                    .iter()
                    .map(|it| it.key())
                    .chain([0, Fact::key_of(&facts)]);
                landmarks.extend(keys.map(|key| Care::landmark(section, key)));
            }
        }
        Ok(landmarks)
    }

    /// See `Pass::Exact`. A press may be tight because the next follows it too soon.
    fn easy_presses(&self) -> Set {
        let presses = &self.route.lock().presses;
        let is_easy = |&index: &usize| {
            let pair = &presses[index.saturating_sub(1)..=index];
            pair.iter().all(|it| it.window >= self.enough)
        };
        let easy = (0..presses.len()).filter(is_easy).map(|it| presses[it]);
        let simulator = &self.setting.simulator;
        easy.map(|it| Care::press(simulator, it.position.into(), it.button.bit()))
            .collect()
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
                enough: u32::MAX,
                is_quick: false,
            };
            let rated = simulator.share(&left[..left.len().min(BATCH)], |simulator, press| {
                let mut rest = Rest {
                    proof,
                    rules: trial.rules,
                    ignored: &self.atlas.variables.ignored,
                    known: Table::default(),
                };
                trial.window(simulator, press, |simulator, was, is| {
                    rest.does_with(simulator, was, is)
                })
            })?;
            for (press, (window, jump)) in left.iter().zip(rated) {
                let (before, window) = (proof.world(press.held.start), window.into());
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
