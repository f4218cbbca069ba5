//! What is found at one value, and over the ranges of a span.

use super::axis::Axis;
use crate::ai::{Route, RouteStatus};
use crate::error::Error;
use std::collections::BTreeSet;
use std::sync::Arc;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Found,
    Passed,
    Tight,
    Budget,
    Exhausted,
    Failed,
    /// No character or level can be made, or a script fails.
    Invalid,
    /// The sweep has not got there.
    Unknown,
}

impl Status {
    pub fn of(route: &Route) -> Self {
        match route.status {
            RouteStatus::Found => Self::Found,
            RouteStatus::Tight => Self::Tight,
            RouteStatus::Exhausted => Self::Exhausted,
            RouteStatus::Budget => Self::Budget,
        }
    }

    /// Whether it is all that was asked for.
    pub fn is_yes(self) -> bool {
        matches!(self, Self::Found | Self::Passed)
    }

    /// Whether the goal is reached, however tight the way.
    pub fn arrives(self) -> bool {
        self <= Self::Tight
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Found => "beatable",
            Self::Passed => "passes",
            Self::Tight => "tight",
            Self::Budget => "no answer",
            Self::Exhausted => "no route",
            Self::Failed => "fails",
            Self::Invalid => "invalid",
            Self::Unknown => "not tried",
        }
    }
}

/// The planner's answer to each question that is asked at one value, in the order of asking.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes(pub Vec<Option<Arc<Route>>>);

impl Routes {
    pub fn of(route: Route) -> Self {
        Self(vec![Some(Arc::new(route))])
    }

    pub fn get(&self, index: usize) -> Option<&Route> {
        self.0.get(index)?.as_deref()
    }

    /// How good a start the answer to one question is. No answer is the worst.
    fn rank(&self, index: usize) -> Status {
        let rank = |route: &Route| match Status::of(route) {
            Status::Budget => Status::Exhausted,
            status => status,
        };
        self.get(index).map_or(Status::Unknown, rank)
    }

    pub fn any_arrives(&self) -> bool {
        self.improves_on(&Self::default())
    }

    /// Whether it has a way to a goal where `other` has none, or only a tight one.
    pub fn improves_on(&self, other: &Self) -> bool {
        let is_better = |index| self.rank(index).arrives() && self.rank(index) < other.rank(index);
        (0..self.0.len()).any(is_better)
    }

    /// The better answer to each question, which is this one's if they are as good.
    pub fn or(&self, other: &Self) -> Self {
        let better = |index| match other.rank(index) < self.rank(index) {
            true => other.0[index].clone(),
            false => self.0.get(index).cloned().flatten(),
        };
        Self((0..self.0.len().max(other.0.len())).map(better).collect())
    }
}

/// What the searches at one value start from.
#[derive(Clone, Default)]
pub(super) struct Lead {
    pub routes: Routes,
    /// They need only see whether those routes mend. After a no, that is so anyway.
    pub is_second_look: bool,
}

impl From<Routes> for Lead {
    fn from(routes: Routes) -> Self {
        Self {
            routes,
            is_second_look: false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Finding {
    pub status: Status,
    pub routes: Routes,
    /// The names of the scenarios that fail.
    pub failing: Vec<String>,
    /// Why it is invalid.
    pub error: Option<Error>,
}

impl Finding {
    pub(super) fn new(status: Status) -> Self {
        Self {
            status,
            routes: Routes::default(),
            failing: Vec::new(),
            error: None,
        }
    }

    /// Whether both belong in one range.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.status == other.status && self.failing == other.failing
    }

    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        (self.status, self.failing.len()) < (other.status, other.failing.len())
    }
}

/// Where two ranges meet is a value that was tried, and belongs to the better of them.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub from: f64,
    pub to: f64,
    /// Of the values in it that were tried, the nearest to the present one.
    pub at: f64,
    /// What was found there.
    pub finding: Arc<Finding>,
}

impl Range {
    pub fn status(&self) -> Status {
        self.finding.status
    }
}

/// An axis, with ranges that cover its span in order.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub axis: Axis,
    pub ranges: Vec<Range>,
    /// Nothing is left to try.
    pub is_whole: bool,
}

impl Band {
    /// In this order, a range of a single value is not painted over.
    pub fn ranges_from_worst(&self) -> Vec<&Range> {
        let mut ranges = Vec::from_iter(&self.ranges);
        ranges.sort_by_key(|range| std::cmp::Reverse(range.status()));
        ranges
    }

    /// How far a value is from the present one, as a share of the span.
    fn distance_to(&self, value: f64) -> f64 {
        (self.axis.share(value) - self.axis.share(self.axis.start())).abs()
    }

    /// How far away the answer first changes, if it does anywhere that a character can be made.
    pub fn nearest_edge(&self) -> Option<f64> {
        let valid = self
            .ranges
            .iter()
            .filter(|it| it.status() < Status::Invalid);
        let valid: Vec<&Range> = valid.collect();
        let edges = valid
            .windows(2)
            .filter(|pair| !pair[0].finding.is_like(&pair[1].finding));
        edges
            .map(|pair| self.distance_to(pair[1].from))
            .reduce(f64::min)
    }
}

/// The nearest win of each band that has one: the easy before the tight, and the smallest change first.
pub(crate) fn nearest_wins<'a>(
    bands: impl IntoIterator<Item = &'a Band>,
) -> Vec<(&'a Band, &'a Range)> {
    let mut wins = Vec::new();
    for band in bands {
        let arriving = band.ranges.iter().filter(|it| it.status().arrives());
        wins.extend(arriving.map(|range| (band, range)));
    }
    let distance = |(band, range): &(&Band, &Range)| band.distance_to(range.at);
    wins.sort_by(|one, other| {
        let by_status = one.1.status().cmp(&other.1.status());
        by_status.then(distance(one).total_cmp(&distance(other)))
    });
    let mut seen = BTreeSet::new();
    wins.retain(|(band, _)| seen.insert(band.axis.value.label()));
    wins
}
