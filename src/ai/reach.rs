//! Can this level be beaten? It finds a route, tidies it, rates its presses, and looks for an
//! easier one.

use super::draft::Draft;
use super::explorer::{Ban, Ending, Explorer, Purpose};
use super::guide::Guide;
use super::inquiry::{Inquiry, Progress, Work};
use super::loosening::Loosening;
use super::polish::Polish;
use super::question::Question;
use super::route::{Approach, Route, RouteStatus};
use super::setting::{Setting, Subject};
use super::target::goal_zones;
use super::windows::Rating;
use crate::error::Error;
use crate::sim::Input;

/// The first route found is often tighter than it need be.
/// Unasked, a window of this many seconds is looked for,
const COMFORTABLE_WINDOW: f64 = 0.1;
/// for this many simulated ticks.
const COMFORT_BUDGET: u64 = 250_000;
/// Seconds of travel to each side of a tight press that are banned at first.
/// What is tight is seldom only that one spot.
const WIDE_BAN: f64 = 0.2;
/// Seconds. The longest that a search for an easier route lets go of jump between presses.
const LONGEST_RELEASE: f64 = 0.25;
/// Searching again with the same bans would only find the same route.
const MOST_RELAPSES: u32 = 4;

pub(crate) fn start_route_search(
    subject: Subject,
    question: &Question,
) -> Result<Inquiry<Route>, Error> {
    Ok(Inquiry::new(Reach::new(subject, question)?))
}

enum ReachStep {
    /// The earlier route, if there is one.
    Replaying,
    /// With that route, if it still arrives.
    FindingSurfaces(Option<Draft>),
    Searching(Box<Explorer>),
    Polishing(Draft, Polish),
    Rating(Draft, Rating),
    Loosening(Loosening),
    Done,
}

pub(super) struct Reach {
    setting: Setting,
    question: Question,
    step: ReachStep,
    /// The easiest so far, or else the closest approach.
    route: Route,
    /// Whether that one's presses have their windows.
    is_rated: bool,
    /// What to do with it once the searching is over, if it is tighter than is wanted.
    loosening: Option<Loosening>,
    has_loosened: bool,
    /// Any route will do, as it is.
    pub is_hasty: bool,
    bans: Vec<Ban>,
    /// Wide bans have led nowhere. They may have covered the one good place for a press.
    bans_are_narrow: bool,
    /// How many routes had no tight press but those already banned, which tidying had put back.
    relapses: u32,
    /// The next search for an easier route starts afresh, and heads straight for the goal.
    /// Mending alone would never leave a way that is hard as a whole, so the two take turns.
    starts_afresh: bool,
    /// The simulator's count at which searching stops.
    deadline: u64,
    explored: f64,
}

impl Reach {
    pub fn new(subject: Subject, question: &Question) -> Result<Self, Error> {
        let goals = goal_zones(subject.moment.level, question.goal.as_deref())?;
        let setting = Setting::new(subject, question, goals, false)?;
        let route = Route {
            status: RouteStatus::Budget,
            inputs: Vec::new(),
            jumps: Vec::new(),
            presses: Vec::new(),
            deaths: 0,
            closest: Approach {
                distance: Guide::new(&setting.simulator, setting.target())
                    .distance(&setting.simulator, &setting.start),
                position: setting.start.state.position(),
            },
            reached: Vec::new(),
            simulated_ticks: 0,
            trail: Vec::new(),
            all_presses: question.all_presses,
            tick_rate: setting.simulator.character.tuning.rate,
        };
        Ok(Self {
            setting,
            question: question.clone(),
            step: ReachStep::Replaying,
            route,
            is_rated: false,
            loosening: None,
            has_loosened: false,
            is_hasty: false,
            bans: Vec::new(),
            bans_are_narrow: false,
            relapses: 0,
            starts_afresh: false,
            deadline: question.budget,
            explored: 0.0,
        })
    }

    /// Has it try these inputs first.
    pub fn suggest(&mut self, inputs: Vec<Input>) {
        self.question.earlier = Some(Route {
            status: RouteStatus::Found,
            inputs,
            deaths: u32::MAX,
            ..self.route.clone()
        });
    }

    fn replay(&mut self) -> Result<ReachStep, Error> {
        if self.setting.starts_at_goal() {
            self.route.status = RouteStatus::Found;
            self.route.closest.distance = 0.0;
            return Ok(ReachStep::Done);
        }
        let draft = match &self.question.earlier {
            Some(earlier) => Draft::replayed(&mut self.setting, &earlier.inputs, earlier.deaths)?,
            None => None,
        };
        if let Some(draft) = &draft {
            self.route = self.route_of(draft);
        }
        Ok(if draft.is_some() && self.is_hasty {
            ReachStep::Done
        } else {
            ReachStep::FindingSurfaces(draft)
        })
    }

    /// Starts a search, from as far as the best route so far gets without breaking a ban.
    fn search(&mut self) -> Result<ReachStep, Error> {
        let setting = &mut self.setting;
        let earlier = if self.route.arrives() {
            Some(&self.route)
        } else {
            self.question.earlier.as_ref()
        };
        let earlier = earlier.filter(|_| !self.starts_afresh);
        let mut brief = setting.brief(Purpose::Route);
        brief.guide.is_trusted = self.starts_afresh;
        if let Some(earlier) = earlier {
            brief.guide = Guide::by_trail(
                &setting.simulator,
                &setting.surfaces,
                setting.target(),
                &earlier.trail,
            );
        }
        if !self.bans.is_empty() {
            let longest = setting.simulator.ticks(LONGEST_RELEASE);
            brief.caution.release_ticks =
                wanted_window(setting, &self.question).min(longest.into()) as u32;
            brief.caution.bans = self.bans.clone();
            if self.bans_are_narrow {
                for ban in &mut brief.caution.bans {
                    ban.radius = 0.0;
                }
            }
        }
        let mut explorer = Explorer::new(
            &mut setting.simulator,
            &setting.surfaces,
            &setting.start,
            brief,
        )?;
        if let Some(earlier) = earlier {
            explorer.graft(&mut setting.simulator, &setting.surfaces, &earlier.inputs)?;
        }
        Ok(ReachStep::Searching(Box::new(explorer)))
    }

    fn search_on(&mut self, mut explorer: Box<Explorer>) -> Result<ReachStep, Error> {
        let ending = self.setting.advance(&mut explorer)?;
        self.explored = self
            .explored
            .max(self.setting.share_of(explorer.sections_stood_on()));
        match ending {
            None if self.setting.simulator.simulated < self.deadline => {
                Ok(ReachStep::Searching(explorer))
            }
            Some(Ending::Found(node)) => {
                let draft = self.prove(&explorer.inputs(node))?;
                if !self.route.arrives() {
                    self.route = self.route_of(&draft);
                }
                let polish = Polish::new(&draft);
                Ok(if self.is_hasty {
                    ReachStep::Done
                } else {
                    ReachStep::Polishing(draft, polish)
                })
            }
            Some(_) if self.route.arrives() && !self.bans_are_narrow => self.narrow_the_bans(),
            // A search that is exhausted one way may not be the other.
            Some(_) if self.route.arrives() && self.relapses < MOST_RELAPSES => {
                self.relapses += MOST_RELAPSES;
                self.starts_afresh = !self.starts_afresh;
                self.search()
            }
            _ if self.route.arrives() => Ok(self.loosen()),
            _ => {
                self.route = self.approach_of(&explorer);
                if ending == Some(Ending::Exhausted) {
                    self.route.status = RouteStatus::Exhausted;
                }
                Ok(ReachStep::Done)
            }
        }
    }

    fn prove(&mut self, inputs: &[Input]) -> Result<Draft, Error> {
        Draft::replayed(&mut self.setting, inputs, u32::MAX)?.ok_or_else(|| {
            Error::new("the route that was found did not replay")
                .help("run `pronk sim --sync-test`, and report this if it passes")
        })
    }

    fn rate(&self, draft: Draft) -> ReachStep {
        let rating = Rating::new(&draft, self.question.all_presses);
        ReachStep::Rating(draft, rating)
    }

    /// Keeps the easier route, and searches again with this one's tight presses banned.
    fn weigh(&mut self, draft: Draft, rating: Rating) -> Result<ReachStep, Error> {
        let latest = Route {
            jumps: rating.jumps,
            presses: rating.presses,
            ..self.route_of(&draft)
        };
        let wanted = wanted_window(&self.setting, &self.question);
        let known_bans = self.bans.len();
        for press in latest.timed().iter().filter(|press| press.window < wanted) {
            let index = press.tick.wrapping_sub(self.setting.start.tick) as usize;
            let stride =
                draft.position(index.saturating_sub(2)) - draft.position(index.saturating_sub(3));
            let ban = Ban {
                button: press.button,
                position: press.position.into(),
                radius: stride.length() * f64::from(self.setting.simulator.ticks(WIDE_BAN)),
            };
            if !self.bans.contains(&ban) {
                self.bans.push(ban);
            }
        }
        self.relapses += u32::from(self.bans.len() == known_bans);
        let simulated = self.setting.simulator.simulated;
        // Starting afresh comes first only where it is cheap.
        self.starts_afresh = if self.is_rated {
            !self.starts_afresh
        } else {
            simulated < COMFORT_BUDGET
        };
        // A route that is asked for again is not to change for no reason.
        let earlier = self
            .question
            .earlier
            .as_ref()
            .filter(|_| self.question.min_window == 0);
        let is_as_it_was = earlier.is_some_and(|earlier| earlier.inputs == latest.inputs);
        if !self.is_rated && self.question.min_window == 0 {
            let budget = if is_as_it_was { 0 } else { COMFORT_BUDGET };
            self.deadline = self.deadline.min(simulated + budget);
        }
        if !self.is_rated
            || (latest.ease() > self.route.ease() && latest.deaths <= self.route.deaths)
        {
            if !is_as_it_was && !self.has_loosened {
                self.loosening = Some(Loosening::new(
                    draft,
                    rating.windows,
                    wanted,
                    self.question.all_presses,
                ));
            }
            self.route = latest;
            self.is_rated = true;
        }
        if self.route.ease() < self.question.min_window {
            self.route.status = RouteStatus::Tight;
        }
        let may_search = self.route.ease() < wanted && simulated < self.deadline;
        if may_search && self.relapses < MOST_RELAPSES {
            self.search()
        } else if may_search && !self.bans_are_narrow {
            self.narrow_the_bans()
        } else {
            Ok(self.loosen())
        }
    }

    fn narrow_the_bans(&mut self) -> Result<ReachStep, Error> {
        self.bans_are_narrow = true;
        self.relapses = 0;
        self.search()
    }

    /// Ends the searching.
    fn loosen(&mut self) -> ReachStep {
        self.has_loosened = true;
        self.deadline = 0;
        self.loosening
            .take()
            .map_or(ReachStep::Done, ReachStep::Loosening)
    }

    fn route_of(&self, draft: &Draft) -> Route {
        Route {
            status: RouteStatus::Found,
            inputs: draft.inputs.clone(),
            jumps: Vec::new(),
            presses: Vec::new(),
            deaths: draft.deaths,
            closest: Approach {
                distance: 0.0,
                position: draft.position(usize::MAX).into(),
            },
            reached: Vec::new(),
            trail: draft.trail(),
            ..self.route
        }
    }

    fn approach_of(&self, explorer: &Explorer) -> Route {
        let (closest, node) = explorer.closest();
        Route {
            closest,
            inputs: explorer.inputs(node),
            reached: explorer
                .reached()
                .iter()
                .map(|&point| point.into())
                .collect(),
            // The way that once led to the goal is still the best guess, for when it is mended
            // again.
            trail: self
                .question
                .earlier
                .as_ref()
                .map(|earlier| earlier.trail.clone())
                .unwrap_or_default(),
            ..self.route.clone()
        }
    }
}

/// In ticks.
fn wanted_window(setting: &Setting, question: &Question) -> u64 {
    match question.min_window {
        0 => setting.simulator.ticks(COMFORTABLE_WINDOW).into(),
        asked => asked,
    }
}

impl Work<Route> for Reach {
    fn advance(&mut self) -> Result<bool, Error> {
        self.step = match std::mem::replace(&mut self.step, ReachStep::Done) {
            ReachStep::Replaying => self.replay()?,
            ReachStep::FindingSurfaces(draft) if !self.setting.find_surfaces() => {
                ReachStep::FindingSurfaces(draft)
            }
            ReachStep::FindingSurfaces(None) => self.search()?,
            ReachStep::FindingSurfaces(Some(draft)) => self.rate(draft),
            ReachStep::Searching(explorer) => self.search_on(explorer)?,
            ReachStep::Polishing(mut draft, mut polish) => {
                if polish.advance(&mut self.setting.simulator, &mut draft)? {
                    let draft = self.prove(&draft.inputs)?;
                    self.rate(draft)
                } else {
                    ReachStep::Polishing(draft, polish)
                }
            }
            ReachStep::Rating(draft, mut rating) => {
                if rating.advance(&mut self.setting, &draft)? {
                    self.weigh(draft, rating)?
                } else {
                    ReachStep::Rating(draft, rating)
                }
            }
            ReachStep::Loosening(mut loosening) => {
                if !loosening.advance(&mut self.setting)? {
                    ReachStep::Loosening(loosening)
                } else if loosening.has_gained {
                    let polish = Polish::of_presses(&loosening.draft);
                    ReachStep::Polishing(loosening.draft, polish)
                } else {
                    ReachStep::Done
                }
            }
            ReachStep::Done => ReachStep::Done,
        };
        Ok(matches!(self.step, ReachStep::Done))
    }

    fn spent(&self) -> u64 {
        self.setting.spent()
    }

    fn progress(&self) -> Progress {
        let distance = match &self.step {
            ReachStep::Searching(explorer) if !self.route.arrives() => {
                explorer.closest().0.distance
            }
            _ => self.route.closest.distance,
        };
        Progress {
            simulated_ticks: self.setting.simulator.simulated,
            distance,
            explored: self.explored,
        }
    }

    fn answer(&self) -> Route {
        let route = match &self.step {
            ReachStep::Searching(explorer) if !self.route.arrives() => self.approach_of(explorer),
            _ => self.route.clone(),
        };
        Route {
            simulated_ticks: self.setting.simulator.simulated,
            ..route
        }
    }
}
