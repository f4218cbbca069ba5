//! Which values of one axis to try, and which routes to start each from.
//!
//! It walks outwards from the present value over evenly spaced samples, as more of a value is not
//! always better, and bisects wherever two neighbours differ. Values are tried in waves, each chosen
//! once the last is all in, so the order in which they finish changes nothing.

use super::axis::Axis;
use super::finding::{Band, Finding, Lead, Range, Routes, Status};
use std::sync::Arc;

/// How many samples a wave adds on each side. More would keep more cores busy, but start further from
/// what is known.
const STRIDE: usize = 2;

struct Point {
    value: f64,
    /// What its latest search started from.
    lead: Routes,
    finding: Option<Arc<Finding>>,
}

pub(super) struct Scan {
    pub axis: Axis,
    /// For a row of a grid: the other axis, and its value.
    pub crossing: Option<(Axis, f64)>,
    /// What the first value starts from.
    pub seed: Routes,
    samples: Vec<f64>,
    /// Those that have been asked for, in order.
    points: Vec<Point>,
    /// How many of the last wave are still out.
    awaited: usize,
}

impl Scan {
    pub fn new(axis: Axis, crossing: Option<(Axis, f64)>) -> Self {
        Self {
            samples: axis.samples(),
            axis,
            crossing,
            seed: Routes::default(),
            points: Vec::new(),
            awaited: 0,
        }
    }

    /// The overrides that give it a value.
    pub fn changes_to(&self, value: f64) -> Vec<(String, String)> {
        match &self.crossing {
            None => self.axis.value.changes_to(value),
            Some((other, at)) => self.axis.value.changes_with(value, &other.value, *at),
        }
    }

    /// The values to try next, each with the routes to start from. There are none while any is out,
    /// or when it is done.
    pub fn next_wave(&mut self) -> Vec<(f64, Lead)> {
        if self.awaited > 0 {
            return Vec::new();
        }
        let mut wave = self.outer_samples();
        let tried: Vec<_> = self.tried().collect();
        for pair in tried.windows(2) {
            let [(low, below), (high, above)] = [pair[0], pair[1]];
            if below.is_like(above) {
                continue;
            }
            if let Some(middle) = self.axis.between(low.value, high.value) {
                let lead = Lead {
                    routes: below.routes.or(&above.routes),
                    is_second_look: below.status != Status::Invalid
                        && above.status != Status::Invalid,
                };
                wave.push((middle, lead));
                continue;
            }
            // A no may only be for want of a route that was found later, right beside it.
            for (point, own, other) in [(low, below, above), (high, above, below)] {
                let known = own.routes.or(&point.lead);
                let is_asked = wave.iter().any(|(value, _)| *value == point.value);
                if own.status != Status::Invalid && other.routes.improves_on(&known) && !is_asked {
                    wave.push((point.value, known.or(&other.routes).into()));
                }
            }
        }
        for (value, Lead { routes: lead, .. }) in wave.iter().cloned() {
            match self.index_of(value) {
                Ok(index) => self.points[index].lead = lead,
                Err(index) => {
                    let finding = None;
                    self.points.insert(
                        index,
                        Point {
                            value,
                            lead,
                            finding,
                        },
                    );
                }
            }
        }
        self.awaited = wave.len();
        wave
    }

    fn outer_samples(&self) -> Vec<(f64, Lead)> {
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else {
            return vec![(self.axis.start(), self.seed.clone().into())];
        };
        let below = self.samples.iter().rev().filter(|&&it| it < first.value);
        let above = self.samples.iter().filter(|&&it| it > last.value);
        let next = below.take(STRIDE).chain(above.take(STRIDE));
        next.map(|&value| (value, self.routes_near(value).into()))
            .collect()
    }

    /// Those of the nearest value that has any.
    pub fn routes_near(&self, value: f64) -> Routes {
        let distance = |point: &Point| (point.value - value).abs();
        let valid = self.tried().filter(|(_, it)| it.status != Status::Invalid);
        let nearest = valid.min_by(|one, other| distance(one.0).total_cmp(&distance(other.0)));
        nearest.map_or(&self.seed, |(_, it)| &it.routes).clone()
    }

    fn index_of(&self, value: f64) -> Result<usize, usize> {
        self.points
            .binary_search_by(|point| point.value.total_cmp(&value))
    }

    fn tried(&self) -> impl Iterator<Item = (&Point, &Arc<Finding>)> {
        let points = self.points.iter();
        points.filter_map(|point| Some((point, point.finding.as_ref()?)))
    }

    pub fn record(&mut self, value: f64, finding: Finding) {
        if let Ok(index) = self.index_of(value) {
            self.points[index].finding = Some(Arc::new(finding));
            self.awaited -= 1;
        }
    }

    pub fn sample_count(&self) -> usize {
        self.samples.len()
    }

    pub fn samples_tried(&self) -> usize {
        let is_sample = |(point, _): &(&Point, _)| self.samples.contains(&point.value);
        self.tried().filter(is_sample).count()
    }

    pub fn band(&self) -> Band {
        let unknown = |from, to| Range {
            from,
            to,
            at: from,
            finding: Arc::new(Finding::new(Status::Unknown)),
        };
        let distance = |value: f64| (value - self.axis.start()).abs();
        let mut ranges: Vec<Range> = Vec::new();
        for (&Point { value, .. }, finding) in self.tried() {
            let mut from = value;
            match ranges.last_mut() {
                None if value > self.samples[0] => ranges.push(unknown(self.axis.low, value)),
                None => from = self.axis.low,
                Some(last) => {
                    let reached = last.to;
                    let skips = self.samples.iter().any(|&it| reached < it && it < value);
                    if finding.is_like(&last.finding) && !skips {
                        last.to = value;
                        if distance(value) < distance(last.at) {
                            (last.at, last.finding) = (value, finding.clone());
                        }
                        continue;
                    } else if skips || self.axis.between(reached, value).is_some() {
                        ranges.push(unknown(reached, value));
                    } else if finding.is_better_than(&last.finding) {
                        last.to = value;
                    } else {
                        from = reached;
                    }
                }
            }
            ranges.push(Range {
                from,
                to: value,
                at: value,
                finding: finding.clone(),
            });
        }
        match ranges.last_mut() {
            Some(last) if Some(&last.to) == self.samples.last() => last.to = self.axis.high,
            last => {
                let reached = last.map_or(self.axis.low, |last| last.to);
                ranges.push(unknown(reached, self.axis.high));
            }
        }
        Band {
            axis: self.axis.clone(),
            ranges,
            is_whole: self.awaited == 0 && !self.points.is_empty(),
        }
    }
}
