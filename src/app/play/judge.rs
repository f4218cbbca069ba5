//! Asking the planner about the files that are running, on another thread.
//!
//! An answer comes only down the channel of the question that is open, and any change closes that.
//! So what is known here is always about the present.

use super::bands::Bands;
use crate::app::live::Live;
use crate::tools::cores;
use crate::{Error, Inquiry, Question, Route, Stretch, Survey, ThingKind};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

/// Simulated ticks between two looks at whether the answer is still wanted: a few milliseconds.
const SLICE: u64 = 3_000;
/// px. Ground is compared at points this far apart, and this near is the same place.
const GRAIN: f64 = 4.0;
const MOST_SAMPLES: f64 = 4096.0;

enum News<Answer> {
    /// The share of the ground that has been reached.
    Explored(f64),
    /// A goal has been reached, and the work goes on.
    Draft(Answer),
    Answer(Result<Answer, Error>),
}

/// The state of one question.
#[derive(Default)]
pub(crate) enum Finding<Answer> {
    #[default]
    Unasked,
    Pending {
        explored: f64,
    },
    Known(Answer),
    Failed(Error),
}

impl<Answer> Finding<Answer> {
    pub fn is_awaited(&self) -> bool {
        matches!(self, Self::Unasked | Self::Pending { .. })
    }
}

/// One question at a time, and the thread that works on it.
struct Worker<Answer> {
    finding: Finding<Answer>,
    /// Dropping it stops the thread.
    news: Option<Receiver<News<Answer>>>,
    thread: Option<JoinHandle<()>>,
}

impl<Answer> Default for Worker<Answer> {
    fn default() -> Self {
        Self {
            finding: Finding::Unasked,
            news: None,
            thread: None,
        }
    }
}

impl<Answer: Send + 'static> Worker<Answer> {
    fn forget(&mut self) {
        self.finding = Finding::Unasked;
        self.news = None;
    }

    /// The last thread must be gone first, so that a drag can't pile them up.
    fn is_ready(&self) -> bool {
        let is_idle = self.thread.as_ref().is_none_or(JoinHandle::is_finished);
        is_idle && matches!(self.finding, Finding::Unasked)
    }

    fn start(&mut self, inquiry: Result<Inquiry<Answer>, Error>, wants_draft: bool) {
        match inquiry {
            Ok(inquiry) => {
                let (sender, receiver) = mpsc::channel();
                self.thread = thread::Builder::new()
                    .spawn(move || work(inquiry, &sender, wants_draft))
                    .ok();
                self.news = Some(receiver);
                self.finding = Finding::Pending { explored: 0.0 };
            }
            Err(error) => self.finding = Finding::Failed(error),
        }
    }

    /// Takes in what the thread has found, and says whether that was an answer.
    fn listen(&mut self) -> bool {
        let Some(news) = &self.news else { return false };
        self.finding = loop {
            match news.try_recv() {
                Ok(News::Explored(_)) if !self.finding.is_awaited() => {}
                Ok(News::Explored(explored)) => self.finding = Finding::Pending { explored },
                Ok(News::Draft(answer)) => {
                    self.finding = Finding::Known(answer);
                    return true;
                }
                Ok(News::Answer(Ok(answer))) => break Finding::Known(answer),
                Ok(News::Answer(Err(error))) => break Finding::Failed(error),
                Err(TryRecvError::Empty) => return false,
                Err(TryRecvError::Disconnected) => {
                    break Finding::Failed(Error::new("the search stopped without an answer"));
                }
            }
        };
        self.news = None;
        true
    }
}

fn work<Answer>(
    mut inquiry: Inquiry<Answer>,
    sender: &Sender<News<Answer>>,
    mut wants_draft: bool,
) {
    let answer = loop {
        match inquiry.work(SLICE) {
            Ok(true) => break Ok(inquiry.answer()),
            Err(error) => break Err(error),
            Ok(false) => {}
        }
        let progress = inquiry.progress();
        let news = match progress.distance == 0.0 && std::mem::take(&mut wants_draft) {
            true => News::Draft(inquiry.answer()),
            false => News::Explored(progress.explored),
        };
        if sender.send(news).is_err() {
            return;
        }
    };
    _ = sender.send(News::Answer(answer));
}

#[derive(Default)]
pub(crate) struct Judge {
    route: Worker<Route>,
    survey: Worker<Survey>,
    cores: Option<usize>,
    /// The latest route that arrived, to try first.
    last_route: Option<Route>,
    /// The latest survey from before the present change.
    earlier_survey: Option<Survey>,
    /// Ground that can be reached now and couldn't then, and the reverse.
    pub gained: Vec<Stretch>,
    pub lost: Vec<Stretch>,
    /// Known once the route has been asked for.
    pub lacks_goal: bool,
    pub bands: Bands,
}

impl Judge {
    pub fn route(&self) -> &Finding<Route> {
        &self.route.finding
    }

    /// Whether there is a route, and an easier one may yet take its place.
    pub fn is_easing(&self) -> bool {
        self.way().is_some() && self.route.news.is_some()
    }

    /// The route, if it arrives.
    fn way(&self) -> Option<&Route> {
        match self.route() {
            Finding::Known(route) if route.arrives() => Some(route),
            _ => None,
        }
    }

    pub fn survey(&self) -> &Finding<Survey> {
        &self.survey.finding
    }

    /// The character or the level has changed, and what is gained or lost counts from here.
    pub fn begin_change(&mut self) {
        if let Finding::Known(survey) = std::mem::take(&mut self.survey.finding) {
            self.earlier_survey = Some(survey);
        }
        self.bands.hold(None);
        self.continue_change();
    }

    /// It has changed again, as part of the same change.
    pub fn continue_change(&mut self) {
        self.route.forget();
        self.survey.forget();
        self.bands.forget();
        self.gained.clear();
        self.lost.clear();
        self.lacks_goal = false;
    }

    pub fn begin_level(&mut self) {
        self.begin_change();
        self.last_route = None;
        self.earlier_survey = None;
    }

    /// Call it once a frame. It never waits.
    pub fn attend(&mut self, live: &Live, wants_survey: bool) {
        // The game keeps a core.
        let question = Question::default()
            .at_spawn(true)
            .threads(self.cores.get_or_insert_with(cores).saturating_sub(1));
        if self.route.is_ready() {
            let question = match &self.last_route {
                Some(route) => question.clone().mending(route),
                None => question.clone(),
            };
            let inquiry = live.game.start_route_search(live.player, &question);
            let is_goal = |thing: crate::Thing| thing.kind() == ThingKind::Goal;
            self.lacks_goal = inquiry.is_err() && !live.game.things().any(is_goal);
            self.route.start(inquiry, true);
        }
        if self.route.listen()
            && let Some(way) = self.way()
        {
            self.last_route = Some(way.clone());
        }

        // The verdict comes first.
        let is_settled = !self.route().is_awaited() && !self.is_easing();
        if wants_survey && is_settled && self.survey.is_ready() {
            self.survey
                .start(live.game.start_survey(live.player, &question), false);
        }
        if self.survey.listen()
            && let (Finding::Known(now), Some(then)) = (&self.survey.finding, &self.earlier_survey)
            && [now, then]
                .iter()
                .all(|it| it.status != crate::SurveyStatus::Budget)
        {
            self.gained = reached_only_in(now, then);
            self.lost = reached_only_in(then, now);
        }
    }
}

/// The ground that `one` reached, and that `other` has too and didn't.
fn reached_only_in(one: &Survey, other: &Survey) -> Vec<Stretch> {
    let cell = |[x, y]: [f64; 2]| [(x / GRAIN).round() as i64, (y / GRAIN).round() as i64];
    let mut missed = std::collections::BTreeSet::new();
    for stretch in other.surfaces.iter().filter(|stretch| !stretch.reached) {
        missed.extend(samples(stretch).into_iter().map(cell));
    }
    let mut found = Vec::new();
    for stretch in one.surfaces.iter().filter(|stretch| stretch.reached) {
        let points = samples(stretch);
        let is_missed = |point: &[f64; 2]| missed.contains(&cell(*point));
        for run in points.chunk_by(|point, next| is_missed(point) == is_missed(next)) {
            // Two stretches that only meet share a point or two.
            if is_missed(&run[0]) && (run.len() > 2 || run.len() == points.len()) {
                let mut part = stretch.clone();
                part.points = run.to_vec();
                found.push(part);
            }
        }
    }
    found
}

/// Points along a stretch: its own, and those at multiples of `GRAIN` between them.
fn samples(stretch: &Stretch) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    for pair in stretch.points.windows(2) {
        let [[left, left_y], [right, right_y]] = [pair[0], pair[1]];
        points.push(pair[0]);
        let step = GRAIN * ((right - left) / GRAIN / MOST_SAMPLES).ceil().max(1.0);
        let mut x = ((left / step).floor() + 1.0) * step;
        while x < right {
            points.push([x, left_y + (right_y - left_y) * (x - left) / (right - left)]);
            x += step;
        }
    }
    points.extend(stretch.points.last());
    points
}
