//! Asking the planner, all at once or a little in each frame.

use crate::arguments::required;
use crate::handles::{self, Handle};
use crate::hosted::{PronkGame, with_game};
use crate::loan::Loan;
use crate::question::question_of;
use crate::route::PronkRoute;
use crate::status::{Failure, Outcome, PronkStatus, guarded};
use crate::survey::PronkSurvey;
use pronk::{Inquiry, Route, Survey};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A search for a route, or a survey. It has its own copy of the character and the level, so its
/// game can go on or close, and another thread can work on it. The answer is the same however the
/// work is cut up.
pub struct PronkSearch;

enum Work {
    Route(Inquiry<Route>),
    Survey(Inquiry<Survey>),
}

pub(crate) struct Search {
    work: Work,
    answer: Loan,
}

impl Handle for PronkSearch {
    type Value = Search;
    const NAME: &'static str = "search";
}

impl Search {
    fn open(work: Work) -> Outcome<*mut PronkSearch> {
        handles::open(Self {
            work,
            answer: Loan::default(),
        })
    }

    fn route(&self) -> Outcome<Route> {
        match &self.work {
            Work::Route(inquiry) => Ok(inquiry.answer()),
            Work::Survey(_) => Err(Failure::argument("search", "is a survey, and has no route")),
        }
    }
}

/// How far a search has got.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkProgress {
    /// So far. Most answers come long before the budget is spent.
    pub simulated_ticks: u64,
    /// The nearest that it has come to the goal.
    /// It is infinite before the search begins, or without a goal.
    pub distance: f64,
    /// The share of the level's ground that it has stood on, from 0 to 1.
    pub explored: f64,
    /// Whether the answer is final.
    pub done: bool,
}

fn advance<Answer>(inquiry: &mut Inquiry<Answer>, ticks: u64) -> Outcome<PronkProgress> {
    let done = inquiry.work(ticks)?;
    let progress = inquiry.progress();
    Ok(PronkProgress {
        simulated_ticks: progress.simulated_ticks,
        distance: progress.distance,
        explored: progress.explored,
        done,
    })
}

/// Starts a search for inputs that take it to a goal.
/// `question` is null, or JSON with any of these keys:
///
/// - "goal": a zone's name, in place of any goal.
/// - "budget": the most ticks to simulate.
/// - "min_window": the fewest ticks that a jump's window may have.
///   With "all_presses": true, any press's.
/// - "without": a list of scripts to switch off.
/// - "avoid": a list of zones never to touch.
/// - "at_spawn": true to start as it was added, and not from where it is.
///
/// `earlier` may be null.
/// Otherwise that search's route is tried first, and mended if it no longer arrives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_start_route_search(
    game: *mut PronkGame,
    actor: u64,
    question: *const c_char,
    earlier: *mut PronkSearch,
    search: Option<&mut MaybeUninit<*mut PronkSearch>>,
) -> PronkStatus {
    guarded(|| {
        let search = required("search", search)?;
        let mut question = unsafe { question_of(question) }?;
        if !earlier.is_null() {
            question = question.mending(&handles::with(earlier, |earlier| earlier.route())?);
        }
        let inquiry = with_game(game, |game| {
            Ok(game.start_route_search(actor.into(), &question)?)
        })?;
        search.write(Search::open(Work::Route(inquiry))?);
        Ok(())
    })
}

/// Starts to explore all that it can get to, and to look for traps. `question` is as for a route,
/// and with "gates": true it also asks which of the character's scripts the level needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pronk_actor_start_survey(
    game: *mut PronkGame,
    actor: u64,
    question: *const c_char,
    search: Option<&mut MaybeUninit<*mut PronkSearch>>,
) -> PronkStatus {
    guarded(|| {
        let search = required("search", search)?;
        let question = unsafe { question_of(question) }?;
        let inquiry = with_game(game, |game| Ok(game.start_survey(actor.into(), &question)?))?;
        search.write(Search::open(Work::Survey(inquiry))?);
        Ok(())
    })
}

/// Works for about this many simulated ticks, of about a microsecond each. UINT64_MAX finishes,
/// which may take seconds. After a script fails, every later call gives the same error.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_search_work(
    search: *mut PronkSearch,
    ticks: u64,
    progress: Option<&mut MaybeUninit<PronkProgress>>,
) -> PronkStatus {
    guarded(|| {
        let progress = required("progress", progress)?;
        progress.write(handles::with(search, |search| match &mut search.work {
            Work::Route(inquiry) => advance(inquiry, ticks),
            Work::Survey(inquiry) => advance(inquiry, ticks),
        })?);
        Ok(())
    })
}

/// A route search's answer as it stands.
/// Until that is final, its status may be BUDGET, and it may lack its windows.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_search_route(
    search: *mut PronkSearch,
    route: Option<&mut MaybeUninit<PronkRoute>>,
) -> PronkStatus {
    guarded(|| {
        let route = required("route", route)?;
        handles::with(search, |search| {
            let found = search.route()?;
            route.write(PronkRoute::lent(search.answer.renew(), &found));
            Ok(())
        })
    })
}

/// A survey's answer as it stands.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_search_survey(
    search: *mut PronkSearch,
    survey: Option<&mut MaybeUninit<PronkSurvey>>,
) -> PronkStatus {
    guarded(|| {
        let survey = required("survey", survey)?;
        handles::with(search, |search| {
            let Work::Survey(inquiry) = &search.work else {
                return Err(Failure::argument(
                    "search",
                    "is for a route, and has no survey",
                ));
            };
            survey.write(PronkSurvey::lent(search.answer.renew(), &inquiry.answer()));
            Ok(())
        })
    })
}

/// Frees it, with its answer.
#[unsafe(no_mangle)]
pub extern "C" fn pronk_search_close(search: *mut PronkSearch) -> PronkStatus {
    guarded(|| handles::close(search))
}
