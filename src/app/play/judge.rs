//! Asking the planner about the files that are running, while play goes on.
//!
//! An answer comes only from the question that is open, and any change closes that.
//! So what is known here is always about the present.

use super::bands::Bands;
use super::job::{Job, Pace, SLICE};
use crate::app::live::Live;
use crate::tools::cores;
use crate::{Error, Inquiry, Question, Route, Stretch, Survey, ThingKind};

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

/// One question at a time, and the work on it.
struct Worker<Answer> {
    finding: Finding<Answer>,
    job: Job<News<Answer>>,
}

impl<Answer> Default for Worker<Answer> {
    fn default() -> Self {
        Self {
            finding: Finding::Unasked,
            job: Job::default(),
        }
    }
}

impl<Answer: Send + 'static> Worker<Answer> {
    fn forget(&mut self) {
        self.finding = Finding::Unasked;
        self.job.stop();
    }

    fn is_ready(&self) -> bool {
        self.job.can_start() && matches!(self.finding, Finding::Unasked)
    }

    fn start(&mut self, pace: Pace, inquiry: Result<Inquiry<Answer>, Error>, wants_draft: bool) {
        self.finding = match inquiry {
            Ok(inquiry) => {
                self.job.start(pace, slices(inquiry, wants_draft));
                Finding::Pending { explored: 0.0 }
            }
            Err(error) => Finding::Failed(error),
        };
    }

    /// Takes in what has been found, and says whether that was an answer.
    fn listen(&mut self, pace: Pace) -> bool {
        while let Some(news) = self.job.news(pace) {
            match news {
                News::Explored(_) if !self.finding.is_awaited() => {}
                News::Explored(explored) => self.finding = Finding::Pending { explored },
                News::Draft(answer) => {
                    self.finding = Finding::Known(answer);
                    return true;
                }
                News::Answer(answer) => {
                    self.finding = answer.map_or_else(Finding::Failed, Finding::Known);
                    self.job.stop();
                    return true;
                }
            }
        }
        if !self.job.is_open() && matches!(self.finding, Finding::Pending { .. }) {
            self.finding = Finding::Failed(Error::new("the search stopped without an answer"));
        }
        false
    }
}

/// The last of them gives the answer.
fn slices<Answer>(
    inquiry: Inquiry<Answer>,
    mut wants_draft: bool,
) -> impl Iterator<Item = News<Answer>> {
    let mut unanswered = Some(inquiry);
    std::iter::from_fn(move || {
        let inquiry = unanswered.as_mut()?;
        let news = match inquiry.work(SLICE) {
            Ok(true) => News::Answer(Ok(inquiry.answer())),
            Err(error) => News::Answer(Err(error)),
            Ok(false) if inquiry.progress().distance == 0.0 && std::mem::take(&mut wants_draft) => {
                News::Draft(inquiry.answer())
            }
            Ok(false) => News::Explored(inquiry.progress().explored),
        };
        unanswered.take_if(|_| matches!(news, News::Answer(_)));
        Some(news)
    })
}

#[derive(Default)]
pub(crate) struct Judge {
    pub pace: Pace,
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
        self.way().is_some() && self.route.job.is_open()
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

    /// Call it once a frame. It never waits for a thread.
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
            self.route.start(self.pace, inquiry, true);
        }
        if self.route.listen(self.pace)
            && let Some(way) = self.way()
        {
            self.last_route = Some(way.clone());
        }

        // The verdict comes first.
        let is_settled = !self.route().is_awaited() && !self.is_easing();
        if wants_survey && is_settled && self.survey.is_ready() {
            self.survey.start(
                self.pace,
                live.game.start_survey(live.player, &question),
                false,
            );
        }
        if self.survey.listen(self.pace)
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
