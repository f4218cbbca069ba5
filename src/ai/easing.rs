//! Making a route tidy and easy, by searching again along it with care, and rating its presses.

use super::explorer::{Atlas, Care, Ending, Pass, Purpose};
use super::facts::Fact;
use super::inquiry::Shared;
use super::needs::{Rest, ignore_spare};
use super::proof::Proof;
use super::route::{Route, RouteJump, RoutePress, RouteStatus};
use super::setting::Setting;
use super::simulator::Simulator;
use super::table::{Set, Table};
use super::windows::Trial;
use crate::error::Error;

/// Seconds. Unasked, windows are widened as far as this, and half of it will do. Once a question is
/// no longer cheap, it is two thirds and a third.
const EASY_WINDOW: f64 = 0.2;
/// About half a second's work, in simulated ticks times two more than the character's scripts.
const CHEAP: u64 = 1_500_000;
/// Simulated ticks: in a rough pass for each window of a single tick, and in a later one for all the
/// tight presses together.
const PATIENCE: u64 = 100_000;
/// A pass ends after three times that, and this many for each tick of the route.
const BUDGET_PER_TICK: u64 = 200;
/// A rough pass can overrate a window, and easing one press can tighten the next.
/// A question that is not cheap gets half as many.
const MOST_PASSES: u32 = 8;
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
    let thirds = if is_cheap(simulator) { 3 } else { 2 };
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
        let (setting, way) = (&easing.setting, route.lock().way.clone());
        (easing.atlas).add_route(&setting.simulator, &setting.surfaces, &way);
        let rough = Pass::Rough(easing.landmarks()?);
        let window = if asked > 0 { asked } else { easy };
        proof = easing.search(rough, window, 0).await?.unwrap_or(proof);
        proof = proof.pruned(easing.setting).await?;
    } else if let (Some(earlier), 0) = (&easing.setting.question.earlier, asked) {
        // A route that is asked for again is not to change for little or no reason.
        easing.enough = easing.enough.min(easing.windows(earlier)[0] / 3 * 2);
    }
    let rated = easing.rated(&proof).await?;
    easing.take_up(rated);
    easing.repair().await
}

fn is_cheap(simulator: &Simulator) -> bool {
    simulator.simulated < CHEAP / (2 + simulator.character.scripts.list.len() as u64)
}

impl Easing<'_> {
    /// Searches again where the route is tight, until that will do.
    async fn repair(&mut self) -> Result<(), Error> {
        for pass in 1..MOST_PASSES {
            let (simulator, windows) = (&self.setting.simulator, self.windows(&self.route.lock()));
            let is_fair = windows[0] >= simulator.ticks(EASY_WINDOW / 3.0).into() && !self.is_asked;
            let is_spent = !is_cheap(simulator) && (is_fair || pass >= MOST_PASSES / 2);
            if windows[0] >= self.enough || is_spent {
                break;
            }
            let exact = Pass::Exact(self.easy_presses());
            // Each estimate that proved too high asks for a little more the next time.
            let window = self.enough + u64::from(pass.min(3)) - 1;
            let mut route = None;
            if let Some(proof) = self.search(exact, window, pass).await? {
                route = Some(self.rated(&proof).await?);
            }
            match route.filter(|route| self.windows(route) > windows) {
                Some(easier) => self.take_up(easier),
                // It has looked everywhere.
                None if self.is_asked => break,
                // The same moves would lead to the same states, which would crowd out any other.
                None => self.atlas.forget_links(),
            }
        }
        Ok(())
    }

    fn take_up(&mut self, route: Route) {
        let setting = &self.setting;
        (self.atlas).add_route(&setting.simulator, &setting.surfaces, &route.way);
        *self.route.lock() = route;
    }

    /// Those that are being widened, the least first, and then an endless one.
    fn windows(&self, route: &Route) -> Vec<u64> {
        let presses = if self.is_asked {
            &route.timed()
        } else {
            &route.presses
        };
        let mut windows: Vec<_> = presses.iter().map(|it| it.window).collect();
        windows.sort_unstable();
        windows.push(u64::MAX);
        windows
    }

    async fn search(&mut self, pass: Pass, window: u64, seed: u32) -> Result<Option<Proof>, Error> {
        let (setting, route) = (&mut *self.setting, self.route.lock().clone());
        let tight = route.presses.iter().filter(|it| it.window < window).count();
        // A window that was asked for is worth looking everywhere.
        let is_thorough = self.is_asked && matches!(pass, Pass::Exact(_));
        let mut brief = setting.brief(Purpose::Route, &route.way);
        brief.seed = 1 + seed;
        brief.care = Some(Care {
            window: window.clamp(1, u16::MAX.into()) as u32,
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
