//! A whole run in one picture: the level, the trail, and the sprite along it.

use super::appearance::FrameTime;
use super::canvas::Canvas;
use super::cast::Cast;
use super::figure::{Figure, feet_of};
use super::painter::Painter;
use super::view::View;
use super::{guesses, marks, palette};
use crate::world::{Bounds, Vector};
use crate::{ActorId, Drawing, Error, Game, Input, Pose, Route, ThingKind};

/// Pixels. A larger area is zoomed out to fit.
const LONGEST_SIDE: f64 = 4096.0;
const SMALLEST: Vector = Vector::new(480.0, 270.0);
/// The most sprites drawn along a trail, and the least distance between two, in bodies.
const MOST_FIGURES: usize = 4000;
const FIGURE_SPACING: f64 = 1.4;
/// px of the level that show round a goal.
const GOAL_MARGIN: f64 = 32.0;
/// Ticks. A jump with no more of a window than this is marked as hard.
const HARD_WINDOW: u64 = 3;

/// Plays the inputs, and draws the run.
pub(crate) fn run_picture(
    game: &mut Game,
    id: ActorId,
    inputs: impl Iterator<Item = Input>,
) -> Result<Canvas, Error> {
    let run = Run::play(game, id, inputs)?;
    let (canvas, _) = run.draw(game, id, Bounds::EMPTY, game.signs())?;
    Ok(canvas)
}

/// Plays a route, and draws it with the window of each jump, or else with the area that was
/// reached.
pub(crate) fn route_picture(game: &mut Game, id: ActorId, route: &Route) -> Result<Canvas, Error> {
    let run = Run::play(game, id, route.shown_inputs().iter().copied())?;
    let reached = if route.arrives() {
        &[][..]
    } else {
        &route.reached
    };
    let mut including = Bounds::around(reached.iter().map(|&point| point.into()));
    for goal in game
        .things()
        .filter(|thing| thing.kind() == ThingKind::Goal)
    {
        including = including.union(Bounds::from(goal.bounds()).grown(GOAL_MARGIN));
    }
    let (mut canvas, view) = run.draw(game, id, including, std::iter::empty())?;

    for &point in reached {
        canvas.disc(view.to_screen(point), 2.3, palette::COOL, 0.8);
    }
    for jump in &route.jumps {
        let [x, y] = view.to_screen(jump.position);
        let colour = if jump.window <= HARD_WINDOW {
            palette::ERROR
        } else {
            palette::GOOD
        };
        marks::label(
            &mut canvas,
            [x, y + 18],
            &format!("{} ticks", jump.window),
            colour,
        );
    }
    if let Some(miss) = route.miss {
        let [_, height] = game.actor(id)?.character().size();
        let overhead = Vector::from(miss.position) + Vector::UP * (2.0 * height);
        let text = format!("{:.0} px short", miss.short.ceil());
        marks::label(&mut canvas, view.to_screen(overhead), &text, palette::ERROR);
    }
    Ok(canvas)
}

struct Run {
    /// One for each life.
    trails: Vec<Vec<Vector>>,
    figures: Vec<Likeness>,
    /// As the run leaves them.
    cast: Cast,
}

/// The character at one place on its trail.
struct Likeness {
    position: Vector,
    pose: Pose,
    drawings: Vec<Drawing>,
}

impl Likeness {
    fn take(game: &mut Game, id: ActorId) -> Result<Self, Error> {
        let drawings = game.drawings(id)?;
        let actor = game.actor(id)?;
        Ok(Self {
            position: actor.state().position().into(),
            pose: actor.pose(),
            drawings,
        })
    }
}

impl Run {
    fn play(
        game: &mut Game,
        id: ActorId,
        inputs: impl Iterator<Item = Input>,
    ) -> Result<Self, Error> {
        let actor = game.actor(id)?;
        let [width, height] = actor.character().size();
        let spacing = FIGURE_SPACING * width.max(height);
        let mut last_figure = Vector::from(actor.state().position());
        let mut trail = vec![feet_of(actor.state())];
        let mut figures = vec![Likeness::take(game, id)?];
        let mut trails = Vec::new();
        let mut inputs = inputs.peekable();
        while let Some(input) = inputs.next() {
            game.hold(id, input)?;
            game.tick()?;
            let actor = game.actor(id)?;
            let position = Vector::from(actor.state().position());
            if actor.appeared() {
                trails.push(std::mem::take(&mut trail));
            }
            let feet = feet_of(actor.state());
            if trail.last() != Some(&feet) {
                trail.push(feet);
            }
            let has_room =
                (position - last_figure).length() >= spacing && figures.len() < MOST_FIGURES;
            if has_room || inputs.peek().is_none() {
                figures.push(Likeness::take(game, id)?);
                last_figure = position;
            }
        }
        trails.push(trail);
        Ok(Self {
            trails,
            figures,
            cast: Cast::gather(game)?,
        })
    }

    /// `including` is what must be in the picture besides the trail.
    fn draw<'a>(
        &self,
        game: &'a Game,
        id: ActorId,
        including: Bounds,
        signs: impl Iterator<Item = (&'a str, [f64; 2])>,
    ) -> Result<(Canvas, View), Error> {
        let actor = game.actor(id)?;
        let [_, height] = actor.character().size();
        let travelled = Bounds::around(self.trails.iter().flatten().copied());
        let view = fitting(travelled.grown(3.0 * height).union(including));
        let mut canvas = Canvas::new(view.size[0] as usize, view.size[1] as usize);
        let things = game.things_in(Painter::area(view));
        let things = things.filter(|thing| Cast::is_scenery(game, thing));
        let time = FrameTime::of(game);
        Painter::default().level(&mut canvas, view, game.level().art(), things, time, signs);
        self.cast.draw(&mut canvas, view, game, time);
        guesses::draw(&mut canvas, view, game.level());
        for trail in &self.trails {
            marks::path(&mut canvas, view, trail.iter().copied(), palette::GOLD, 0.9);
        }
        for (index, likeness) in self.figures.iter().enumerate() {
            let mut figure = Figure::new(
                actor.sprite(),
                likeness.pose,
                likeness.position,
                &likeness.drawings,
            );
            if index + 1 < self.figures.len() {
                figure.opacity = 0.8;
            }
            figure.draw(&mut canvas, view);
        }
        Ok((canvas, view))
    }
}

/// A view of all of an area. Spare height goes to the sky.
fn fitting(area: Bounds) -> View {
    let extent = area.size();
    let zoom = (LONGEST_SIDE / extent.x.max(extent.y)).min(1.0);
    let width = (extent.x * zoom).max(SMALLEST.x).ceil();
    let height = (extent.y * zoom).max(SMALLEST.y).ceil();
    let centre = Vector::new(area.centre().x, area.min.y + height * 0.5 / zoom);
    View::centred(centre, zoom, [width as i32, height as i32])
}
