//! Can this level be beaten? It finds any route, searches again along that one with care to make it
//! tidy and easy, and rates its presses. Without a route, it finds what is in the way.

use super::diagnosis::Diagnosis;
use super::explorer::{Atlas, Care, Ending, Explorer, NodeId, Purpose};
use super::facts::Fact;
use super::inquiry::{Inquiry, Progress, Work};
use super::question::Question;
use super::rating::{Proof, Pruning, Rating};
use super::route::{Approach, Miss, Route, RouteStatus};
use super::setting::{Setting, Subject};
use super::spare::Sparing;
use super::strokes::{Stroke, inputs_of};
use super::table::Set;
use super::target::goal_zones;
use crate::error::Error;
use crate::sim::mix;

/// Seconds. Unasked, windows are widened as far as this,
const EASY_WINDOW: f64 = 0.2;
/// with this much patience for one of a single tick, and this many simulated ticks in all and for each of the
/// route's.
const EASING_PATIENCE: u64 = 200_000;
const EASING_BUDGET: u64 = 300_000;
const EASING_PER_TICK: u64 = 100;
/// A careful search only estimates windows, so it may have to be made again.
const MOST_EASINGS: u32 = 3;
/// A hasty search from a failed one's misses has the usual patience divided by this.
const SECOND_LOOK: u64 = 6;
/// How many misses a failed search hands on.
const MOST_LEADS: usize = 4;

pub(crate) fn start_route_search(
    subject: Subject,
    question: &Question,
) -> Result<Inquiry<Route>, Error> {
    Ok(Inquiry::new(Reach::new(subject, question)?))
}

enum Stage {
    /// The earlier route, if there is one.
    Replaying,
    /// With that route, if it still arrives.
    FindingSurfaces(Option<Proof>),
    Searching(Box<Explorer>),
    Diagnosing(Diagnosis),
    /// With whether it is the earlier route, which is rated before it is eased.
    Sparing(Sparing, bool),
    /// With the first route, until one has been rated.
    Easing(Box<Explorer>, Option<Proof>),
    Pruning(Pruning),
    Rating(Rating),
    Done,
}

pub(super) struct Reach {
    setting: Setting,
    question: Question,
    stage: Stage,
    /// The easiest so far, or else the closest approach.
    route: Route,
    /// Whether that one's presses have their windows.
    is_rated: bool,
    /// Between searches.
    atlas: Option<Atlas>,
    easings: u32,
    /// The window that the last careful search believes its route to have.
    promised: u64,
    explored: f64,
}

impl Reach {
    pub fn new(subject: Subject, question: &Question) -> Result<Self, Error> {
        let goals = goal_zones(subject.stage.level, question.goal.as_deref())?;
        let setting = Setting::new(subject, question, goals, false)?;
        let guide = setting.brief(Purpose::Route, &[]).guide;
        let earlier = question.earlier.as_ref();
        let route = Route {
            status: RouteStatus::Budget,
            inputs: Vec::new(),
            jumps: Vec::new(),
            presses: Vec::new(),
            deaths: 0,
            closest: Approach {
                distance: guide.distance(&setting.simulator, &setting.start),
                position: setting.start.state.position(),
            },
            miss: None,
            reached: Vec::new(),
            simulated_ticks: 0,
            ran_out_of_memory: false,
            way: earlier.map(|it| it.way.clone()).unwrap_or_default(),
            leads: Vec::new(),
            miss_inputs: Vec::new(),
            all_presses: question.all_presses,
            tick_rate: setting.simulator.character.tuning.rate,
        };
        Ok(Self {
            setting,
            question: question.clone(),
            stage: Stage::Replaying,
            route,
            is_rated: false,
            atlas: None,
            easings: 0,
            promised: u64::MAX,
            explored: 0.0,
        })
    }

    /// Has it try this way first.
    pub fn suggest(&mut self, way: Vec<Stroke>) {
        self.route.way = way;
    }

    fn replay(&mut self) -> Result<Stage, Error> {
        if self.setting.starts_at_goal() {
            self.route.status = RouteStatus::Found;
            self.route.closest.distance = 0.0;
            return Ok(Stage::Done);
        }
        let deaths = self
            .question
            .earlier
            .as_ref()
            .map_or(u32::MAX, |it| it.deaths);
        let proof = Proof::of(&mut self.setting, &inputs_of(&self.route.way), deaths)?;
        if let Some(proof) = &proof {
            self.route = self.route_of(proof);
            if self.question.is_hasty && self.question.min_window == 0 {
                return Ok(Stage::Done);
            }
        }
        Ok(Stage::FindingSurfaces(proof))
    }

    /// Along the last way that worked, if there is one.
    fn explorer(&mut self, care: Option<Care>) -> Result<Box<Explorer>, Error> {
        let setting = &mut self.setting;
        let mut atlas = self.atlas.take().unwrap_or_else(|| setting.atlas());
        let leads = self.question.earlier.iter().flat_map(|it| &it.leads);
        for way in leads.filter(|_| care.is_none()).chain([&self.route.way]) {
            atlas.add_route(&setting.simulator, &setting.surfaces, way);
        }
        let mut brief = setting.brief(Purpose::Route, &self.route.way);
        let has_failed = |earlier: &Route| match care {
            None => !earlier.arrives(),
            Some(_) => earlier.status == RouteStatus::Tight,
        };
        let question = &self.question;
        if question.is_hasty
            && (question.is_second_look || question.earlier.as_ref().is_some_and(has_failed))
        {
            brief.is_second_look = true;
            brief.patience /= SECOND_LOOK;
        }
        if care.is_some() && self.question.min_window == 0 {
            let budget = EASING_BUDGET + EASING_PER_TICK * self.route.inputs.len() as u64;
            brief.patience = EASING_PATIENCE / if self.easings > 1 { 2 } else { 1 };
            brief.deadline = brief.deadline.min(setting.simulator.simulated + budget);
        }
        brief.care = care;
        brief.seed = self.easings;
        setting.explorer(brief, atlas)
    }

    fn search_on(&mut self, mut explorer: Box<Explorer>) -> Result<Stage, Error> {
        let ending = self.setting.advance(&mut explorer)?;
        self.explored = self.setting.share_of(explorer.sections_stood_on);
        match ending {
            None => Ok(Stage::Searching(explorer)),
            Some(Ending::Found(node)) => {
                let proof = self.prove(&explorer, node)?;
                self.route = self.route_of(&proof);
                self.atlas = Some(explorer.take_atlas());
                match self.question.is_hasty && self.question.min_window == 0 {
                    true => Ok(Stage::Done),
                    false => Ok(self.spare(proof, false)),
                }
            }
            Some(ending) => {
                self.route = self.approach_of(&explorer);
                self.route.ran_out_of_memory = ending == Ending::OutOfMemory;
                if ending != Ending::Exhausted {
                    return Ok(Stage::Done);
                }
                self.route.status = RouteStatus::Exhausted;
                let misses = explorer.misses(&self.setting.simulator, &self.setting.surfaces);
                let leads = misses
                    .iter()
                    .map(|&(_, node, _)| explorer.tree.strokes(0, node));
                self.route.leads = leads.take(MOST_LEADS).collect();
                Ok(match self.question.is_hasty {
                    true => Stage::Done,
                    false => Stage::Diagnosing(Diagnosis::new(&self.setting, explorer)),
                })
            }
        }
    }

    fn prove(&mut self, explorer: &Explorer, node: NodeId) -> Result<Proof, Error> {
        Proof::of(&mut self.setting, &explorer.tree.inputs(node), u32::MAX)?.ok_or_else(|| {
            Error::new("the route that was found did not replay")
                .help("run `pronk sim --sync-test`, and report this if it passes")
        })
    }

    fn spare(&mut self, proof: Proof, is_earlier: bool) -> Stage {
        let atlas = self.atlas.get_or_insert_with(|| self.setting.atlas());
        Stage::Sparing(
            Sparing::new(&self.setting, &atlas.variables, proof),
            is_earlier,
        )
    }

    /// In ticks.
    fn wanted_window(&self) -> u64 {
        match self.question.min_window {
            0 => self.setting.simulator.ticks(EASY_WINDOW).into(),
            asked => asked,
        }
    }

    fn ease(&mut self, first: Option<Proof>) -> Result<Stage, Error> {
        // Each estimate that proved too high asks for a little more the next time.
        let is_retry = self.question.min_window == 0 && self.easings > 0;
        let window = self.wanted_window() / if is_retry { 2 } else { 1 } + u64::from(self.easings);
        self.easings += 1;
        // A second try, or one that was asked for, may go another way.
        let keeps_to_route = self.question.min_window == 0 && self.easings == 1;
        let route = keeps_to_route.then(|| self.landmarks()).transpose()?;
        let care = Care {
            route,
            is_quick: self.easings == 1,
            window: window.min(u16::MAX.into()) as u32,
            all_presses: self.question.all_presses || self.question.min_window == 0,
        };
        Ok(Stage::Easing(self.explorer(Some(care))?, first))
    }

    /// See `Care::route`.
    fn landmarks(&mut self) -> Result<Set, Error> {
        let setting = &mut self.setting;
        let atlas = self.atlas.get_or_insert_with(|| setting.atlas());
        let mut world = setting.start.clone();
        let (mut landmarks, mut facts) = (Set::default(), Vec::new());
        for &input in &self.route.inputs {
            setting.simulator.tick(&mut world, input)?;
            if let Some(section) = setting.surfaces.under(&setting.simulator, &world) {
                atlas.variables.read(&setting.simulator, &world, &mut facts);
                landmarks.insert(mix(Fact::key_of(&facts), Care::key(section, None)));
                let facts = facts.iter().copied().map(Some).chain([None]);
                landmarks.extend(facts.map(|fact| Care::key(section, fact)));
            }
        }
        Ok(landmarks)
    }

    fn ease_on(
        &mut self,
        mut explorer: Box<Explorer>,
        first: Option<Proof>,
    ) -> Result<Stage, Error> {
        let window = explorer.brief.care.as_ref().map_or(0, |care| care.window);
        let eased = match self.setting.advance(&mut explorer)? {
            None => return Ok(Stage::Easing(explorer, first)),
            Some(Ending::Found(node)) => Some(self.prove(&explorer, node)?),
            Some(Ending::OutOfBudget) if window > 1 && first.is_some() => {
                explorer.hurry(&self.setting.simulator, &self.setting.surfaces);
                explorer.brief.deadline = self.setting.simulator.simulated + EASING_BUDGET;
                return Ok(Stage::Easing(explorer, first));
            }
            Some(_) => None,
        };
        let eased = eased.filter(|proof| proof.deaths <= self.route.deaths);
        self.promised = if eased.is_some() { window.into() } else { 0 };
        self.atlas = Some(explorer.take_atlas());
        Ok(eased
            .or(first)
            .map_or(Stage::Done, |proof| Stage::Pruning(Pruning::new(proof))))
    }

    fn rate(&self, proof: Proof) -> Stage {
        let ignored = self.atlas.as_ref().map(|it| it.variables.ignored.clone());
        Stage::Rating(Rating::new(proof, ignored.unwrap_or_default()))
    }

    /// Keeps the easier route, and eases again if that promises more.
    fn weigh(&mut self, rating: Rating) -> Result<Stage, Error> {
        let latest = Route {
            jumps: rating.jumps,
            presses: rating.presses,
            ..self.route_of(&rating.proof)
        };
        let is_unasked = self.question.min_window == 0;
        let ease = |route: &Route| match is_unasked {
            true => route
                .presses
                .iter()
                .map(|it| it.window)
                .min()
                .unwrap_or(u64::MAX),
            false => route.ease(),
        };
        if !self.is_rated || ease(&latest) > ease(&self.route) {
            self.route = latest;
            self.is_rated = true;
        }
        if self.route.ease() < self.question.min_window {
            self.route.status = RouteStatus::Tight;
        }
        let hoped = match is_unasked {
            true => {
                // A route that is asked for again is not to change for little or no reason.
                let earlier = self.question.earlier.as_ref().filter(|it| it.arrives());
                let is_cheap = self.setting.simulator.simulated < 2 * EASING_BUDGET;
                let fair = self.wanted_window() / if is_cheap { 2 } else { 3 };
                fair.min(earlier.map_or(u64::MAX, |it| ease(it) / 3 * 2))
            }
            false => self.wanted_window().min(self.promised),
        };
        let has_budget = self.setting.simulator.simulated < self.question.budget;
        match ease(&self.route) < hoped && self.easings < MOST_EASINGS && has_budget {
            true => self.ease(None),
            false => Ok(Stage::Done),
        }
    }

    fn route_of(&self, proof: &Proof) -> Route {
        Route {
            status: RouteStatus::Found,
            inputs: proof.replay.inputs.clone(),
            jumps: Vec::new(),
            presses: Vec::new(),
            deaths: proof.deaths,
            closest: Approach {
                distance: 0.0,
                position: proof.end.into(),
            },
            way: proof.replay.strokes.clone(),
            ..self.route.clone()
        }
    }

    fn approach_of(&self, explorer: &Explorer) -> Route {
        let (distance, node) = explorer.closest;
        let position = |&node: &NodeId| explorer.tree[node].position.into();
        Route {
            closest: Approach {
                distance,
                position: position(&node),
            },
            inputs: explorer.tree.inputs(node),
            reached: explorer.pioneers.iter().map(position).collect(),
            ..self.route.clone()
        }
    }
}

impl Work<Route> for Reach {
    fn advance(&mut self) -> Result<bool, Error> {
        let setting = &mut self.setting;
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Replaying => self.replay()?,
            Stage::FindingSurfaces(proof) if !setting.find_surfaces() => {
                Stage::FindingSurfaces(proof)
            }
            Stage::FindingSurfaces(None) => Stage::Searching(self.explorer(None)?),
            Stage::FindingSurfaces(Some(proof)) => self.spare(proof, true),
            Stage::Sparing(mut sparing, is_earlier) => match sparing.advance(setting)? {
                false => Stage::Sparing(sparing, is_earlier),
                true => {
                    let atlas = self.atlas.get_or_insert_with(|| setting.atlas());
                    atlas.variables.ignored.extend(sparing.spare);
                    match is_earlier {
                        true => self.rate(sparing.proof),
                        false => self.ease(Some(sparing.proof))?,
                    }
                }
            },
            Stage::Searching(explorer) => self.search_on(explorer)?,
            Stage::Diagnosing(mut diagnosis) => match diagnosis.advance(setting)? {
                false => Stage::Diagnosing(diagnosis),
                true => {
                    let (tree, (short, node)) = (&diagnosis.explorer.tree, diagnosis.miss);
                    let position = tree[node].position.into();
                    self.route.miss = Some(Miss { position, short });
                    self.route.miss_inputs = tree.inputs(node);
                    Stage::Done
                }
            },
            Stage::Easing(explorer, first) => self.ease_on(explorer, first)?,
            Stage::Pruning(mut pruning) => match pruning.advance(setting)? {
                false => Stage::Pruning(pruning),
                true => {
                    let proof = pruning.finish(setting)?;
                    self.rate(proof)
                }
            },
            Stage::Rating(mut rating) => match rating.advance(setting)? {
                false => Stage::Rating(rating),
                true => self.weigh(rating)?,
            },
            Stage::Done => Stage::Done,
        };
        Ok(matches!(self.stage, Stage::Done))
    }

    fn spent(&self) -> u64 {
        self.setting.spent()
    }

    fn progress(&self) -> Progress {
        Progress {
            simulated_ticks: self.setting.simulator.simulated,
            distance: match &self.stage {
                // It is 0 only once there is a route to show.
                Stage::Searching(explorer) => explorer.closest.0.max(f64::MIN_POSITIVE),
                _ => self.route.closest.distance,
            },
            explored: self.explored,
        }
    }

    fn answer(&self) -> Route {
        let route = match &self.stage {
            Stage::Searching(explorer) => self.approach_of(explorer),
            _ => self.route.clone(),
        };
        Route {
            simulated_ticks: self.setting.simulator.simulated,
            ..route
        }
    }
}
