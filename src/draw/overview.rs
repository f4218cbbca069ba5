//! Many runs in one picture of the whole level: where they went, died and ended.

use super::canvas::{Canvas, Colour, Font};
use super::figure::feet_of;
use super::survey::{HEADING, whole_level};
use super::{marks, palette};
use crate::world::Vector;
use crate::{Actor, Game};

/// One for each tape, in turn. None is the red of a death.
const COLOURS: [Colour; 6] = [
    palette::GOLD,
    palette::COOL,
    palette::GOOD,
    palette::PLUM[0],
    palette::TEXT,
    palette::WARM,
];
const DEATH: Colour = [255, 70, 96];
/// Pixels: the reach of a mark, and how near two deaths are to be counted together.
const MARK: i32 = 4;
const CLUSTER: i32 = 24;
/// Pixels beside the heading's text.
const INSET: i32 = 8;

#[derive(Default)]
pub(crate) struct Overview {
    runs: Vec<Run>,
    deaths: Vec<Vector>,
}

struct Run {
    tape: usize,
    /// One for each life.
    trails: Vec<Vec<Vector>>,
    has_arrived: bool,
}

impl Overview {
    /// Starts a run of the tape with this number, where the player is.
    pub fn begin_run(&mut self, tape: usize, player: Actor) {
        self.runs.push(Run {
            tape,
            trails: vec![vec![feet_of(player.state())]],
            has_arrived: false,
        });
    }

    /// Follows a tick of the latest run.
    pub fn watch(&mut self, player: Actor) {
        let Some(run) = self.runs.last_mut() else {
            return;
        };
        run.has_arrived |= player.events().contains("goal");
        self.deaths.extend(player.died_at().map(Vector::from));
        let feet = feet_of(player.state());
        match run.trails.last_mut() {
            Some(trail) if !player.appeared() => {
                if trail.last() != Some(&feet) {
                    trail.push(feet);
                }
            }
            _ => run.trails.push(vec![feet]),
        }
    }

    /// As "3 runs, 1 reached the goal, 7 deaths".
    pub fn summary(&self) -> String {
        let counted = |count: usize, word: &str| {
            format!("{count} {word}{}", if count == 1 { "" } else { "s" })
        };
        let arrivals = self.runs.iter().filter(|run| run.has_arrived).count();
        let runs = counted(self.runs.len(), "run");
        let deaths = counted(self.deaths.len(), "death");
        format!("{runs}, {arrivals} reached the goal, {deaths}")
    }

    /// `game` is the level at its start.
    pub fn draw(&self, game: &Game) -> Canvas {
        let (mut canvas, view) = whole_level(game);
        let [width, height] = canvas.size();
        // A fall ends below the picture, so its mark goes on the edge.
        let place = |point: Vector| {
            let [x, y] = view.to_screen(point);
            let margin = 2 * MARK;
            [
                x.min(width - margin).max(margin),
                y.min(height - margin).max(HEADING + margin),
            ]
        };
        // The more runs, the fainter each, so that the common way stands out.
        let opacity = (2.0 / (self.runs.len() as f64).sqrt()).clamp(0.25, 0.9);
        for run in &self.runs {
            let colour = COLOURS[run.tape % COLOURS.len()];
            for trail in &run.trails {
                // Just above the feet, so that a walk isn't lost in the ground's edge.
                let lift = Vector::UP * ((2 + run.tape % COLOURS.len()) as f64 / view.zoom);
                let points = trail.iter().map(|&point| point + lift);
                marks::path(&mut canvas, view, points, colour, opacity);
            }
            if let Some(&end) = run
                .trails
                .iter()
                .flatten()
                .last()
                .filter(|_| !run.has_arrived)
            {
                let [x, y] = place(end);
                canvas.ring([x, y - MARK], f64::from(MARK), colour, 1.0);
            }
        }

        let mut clusters: Vec<([i32; 2], usize)> = Vec::new();
        for [x, y] in self.deaths.iter().map(|&death| place(death)) {
            cross(&mut canvas, [x, y]);
            let is_near = |[left, top]: [i32; 2]| (x - left).abs().max((y - top).abs()) <= CLUSTER;
            match clusters.iter_mut().find(|(first, _)| is_near(*first)) {
                Some((_, count)) => *count += 1,
                None => clusters.push(([x, y], 1)),
            }
        }
        for ([x, y], count) in clusters.into_iter().filter(|&(_, count)| count > 1) {
            marks::label(
                &mut canvas,
                [x, y - 2 * MARK],
                &format!("{count} deaths"),
                palette::ERROR,
            );
        }

        canvas.fill([0, 0], [width, HEADING], palette::PANEL, 1.0);
        let title = format!("{}: {}", game.level_name(), self.summary());
        canvas.text([INSET, INSET], &title, Font::Regular, palette::TEXT);
        let line = HEADING - 2 * INSET;
        cross(&mut canvas, [INSET + MARK, line + MARK]);
        canvas.ring(
            [9 * INSET + MARK, line + MARK],
            f64::from(MARK),
            palette::TEXT,
            1.0,
        );
        canvas.text([3 * INSET, line], "died", Font::Small, palette::FAINT);
        let key = "stopped short of the goal    Each tape has its colour";
        canvas.text([11 * INSET, line], key, Font::Small, palette::FAINT);
        canvas
    }
}

fn cross(canvas: &mut Canvas, [x, y]: [i32; 2]) {
    canvas.disc([x, y], f64::from(MARK + 2), palette::PANEL, 0.6);
    for (x, reach) in [(x, MARK), (x, -MARK), (x + 1, MARK), (x + 1, -MARK)] {
        canvas.line([x - MARK, y - reach], [x + MARK, y + reach], DEATH, 1.0);
    }
}
