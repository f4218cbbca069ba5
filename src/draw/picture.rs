//! A whole run in one picture: the level, the trail, and the sprite along it.

use super::canvas::Canvas;
use super::figure::Figure;
use super::view::View;
use super::{Painter, marks, palette};
use crate::error::Error;
use crate::load::LoadedCharacter;
use crate::sim::Tape;
use crate::sim::{TickEvent, Vm};
use crate::tools::Actor;
use crate::world::{Bounds, Level, Scene, Vector};

/// Pixels. A larger area is zoomed out to fit.
const LONGEST_SIDE: f64 = 4096.0;
const SMALLEST: Vector = Vector::new(480.0, 270.0);
/// The most sprites drawn along a trail.
const MOST_FIGURES: usize = 4000;

pub(crate) struct Still<'a> {
    pub cast: &'a LoadedCharacter,
    pub level: &'a Level,
    pub signs: &'a [(Vector, String)],
    pub tape: &'a Tape,
    pub velocity: Vector,
    /// What must be in the picture besides the trail.
    pub including: Bounds,
}

/// Returns the view too, for drawing more on top.
pub(crate) fn still(
    Still {
        cast,
        level,
        signs,
        tape,
        velocity,
        including,
    }: Still,
) -> Result<(Canvas, View), Error> {
    let mut vm = Vm::quiet();
    let [width, height] = cast.character.size();
    let mut actor = Actor::spawn(&mut vm, cast, level.at(0), velocity)?;
    let mut trails = vec![vec![actor.state.body.position]];
    let mut poses = vec![(actor, None)];
    for (tick, input) in (0..).zip(tape.inputs()) {
        actor.step(&mut vm, cast, level.at(tick), input)?;
        let position = actor.state.body.position;
        let events = vm.events();
        if events.log.has(TickEvent::Die) {
            trails.push(Vec::new());
        }
        if let Some(trail) = trails
            .last_mut()
            .filter(|trail| trail.last() != Some(&position))
        {
            trail.push(position);
        }
        let is_clear = poses.last().is_some_and(|(last, _): &(Actor, _)| {
            (last.state.body.position - position).length() >= 1.4 * width.max(height)
        });
        if (is_clear && poses.len() < MOST_FIGURES) || tick + 1 == tape.ticks() {
            poses.push((actor, events.clip().map(str::to_owned)));
        }
    }

    let area = Bounds::around(trails.iter().flatten().copied())
        .grown(3.0 * height)
        .union(including);
    let zoom = (LONGEST_SIDE / area.size().x.max(area.size().y)).min(1.0);
    let size = [
        (area.size().x * zoom).max(SMALLEST.x),
        (area.size().y * zoom).max(SMALLEST.y),
    ]
    .map(|side| side.ceil() as i32);
    // Spare height goes to the sky.
    let centre = Vector::new(
        area.centre().x,
        area.min.y + f64::from(size[1]) * 0.5 / zoom,
    );
    let mut canvas = Canvas::new(size[0] as usize, size[1] as usize);
    let view = View::centred(centre, zoom, size);
    Painter::default().level(
        &mut canvas,
        view,
        Scene::new(level.at(tape.ticks()), cast.character.tuning.rate),
        0.0,
        signs,
    );
    trails
        .into_iter()
        .for_each(|trail| marks::path(&mut canvas, view, trail, palette::GOLD, 0.9));
    for (index, (pose, clip)) in poses.iter().enumerate() {
        let mut figure = Figure::new(cast, pose, clip.as_deref(), pose.state.body.position);
        figure.opacity = if index + 1 == poses.len() { 1.0 } else { 0.8 };
        figure.draw(&mut canvas, view);
    }
    Ok((canvas, view))
}
