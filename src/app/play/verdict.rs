//! What the judge has found, in words.

use super::judge::{Finding, Judge};
use crate::app::live::Live;
use crate::draw::palette::{ERROR, FAINT, GOLD, GOOD};
use crate::draw::survey::{GAINED, LOST, REACHED, TRAPPED, UNREACHED};
use crate::draw::{Colour, marks};
use crate::{Route, RoutePress, RouteStatus, SurveyStatus};

/// Seconds. A press with no longer a window than this is hard to hit.
pub(super) const HARD_WINDOW: f64 = 0.05;

pub(crate) struct Verdict {
    /// A word or two.
    pub headline: &'static str,
    pub detail: String,
    pub colour: Colour,
}

/// The press with the smallest window.
pub(super) fn tightest_press(route: &Route) -> Option<&RoutePress> {
    route.presses.iter().min_by_key(|press| press.window)
}

pub(super) fn ticks(count: u64) -> String {
    format!("{count} {}", if count == 1 { "tick" } else { "ticks" })
}

impl Judge {
    pub fn verdict(&self, live: &Live) -> Verdict {
        let (headline, detail, colour) = match self.route() {
            // What is known is about the last good files, and not about those that were saved.
            _ if live.broken.is_some() => ("No verdict", "a file is broken".into(), ERROR),
            Finding::Unasked => ("Checking...", String::new(), FAINT),
            Finding::Pending { explored } => {
                let detail = format!("{:.0}% of the ground reached", explored * 100.0);
                ("Checking...", detail, FAINT)
            }
            Finding::Failed(_) if self.lacks_goal => ("No goal", "nothing to beat".into(), FAINT),
            Finding::Failed(error) => ("No verdict", error.message().to_owned(), ERROR),
            Finding::Known(_) if self.is_easing() => {
                ("Beatable", "timing its presses...".into(), GOOD)
            }
            Finding::Known(route) if route.arrives() => return beatable(route, live.rate()),
            Finding::Known(route) if route.ran_out_of_memory => {
                ("No verdict", "the search ran out of memory".into(), GOLD)
            }
            Finding::Known(route) if route.status == RouteStatus::Budget => {
                ("No verdict", "the search ran out of time".into(), GOLD)
            }
            Finding::Known(route) => {
                let short = route.miss.map_or(route.closest.distance, |miss| miss.short);
                let short = marks::length(short.ceil(), live.game.level().tile());
                (
                    "No route found",
                    format!("{short} short, at the mark"),
                    ERROR,
                )
            }
        };
        Verdict {
            headline,
            detail,
            colour,
        }
    }

    /// What the survey's colours mean, or how far it has got.
    pub(super) fn legend(&self) -> Vec<(String, Colour)> {
        let survey = match self.survey() {
            Finding::Unasked => return vec![("Surveying...".into(), FAINT)],
            Finding::Pending { explored } => {
                return vec![(format!("Surveying... {:.0}%", explored * 100.0), FAINT)];
            }
            Finding::Failed(error) => return vec![(error.message().to_owned(), ERROR)],
            Finding::Known(survey) => survey,
        };
        let mut lines = vec![("reached".to_owned(), REACHED)];
        let unreached = match survey.status {
            SurveyStatus::Budget => "not reached (unfinished)",
            _ => "out of reach",
        };
        for (is_there, text, colour) in [
            (
                survey.surfaces.iter().any(|it| !it.reached),
                unreached,
                UNREACHED,
            ),
            (!survey.traps.is_empty(), "trap", TRAPPED),
            (!self.gained.is_empty(), "gained by this change", GAINED),
            (!self.lost.is_empty(), "lost by this change", LOST),
        ] {
            if is_there {
                lines.push((text.to_owned(), colour));
            }
        }
        lines
    }
}

fn beatable(route: &Route, rate: f64) -> Verdict {
    let mut verdict = Verdict {
        headline: "Beatable",
        detail: "without a press".to_owned(),
        colour: GOOD,
    };
    if let Some(press) = tightest_press(route) {
        let seconds = press.window as f64 / rate;
        let window = ticks(press.window);
        verdict.detail = format!("tightest press {window} ({:.0} ms)", seconds * 1e3);
        if seconds <= HARD_WINDOW {
            verdict.headline = "Barely beatable";
            verdict.colour = GOLD;
        }
    }
    if route.deaths > 0 {
        verdict.detail += ", by dying";
    }
    verdict
}
