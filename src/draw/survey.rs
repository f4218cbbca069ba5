//! A level coloured by its survey.

use super::appearance::FrameTime;
use super::canvas::{Canvas, Colour, Font};
use super::cast::Cast;
use super::figure::Figure;
use super::painter::Painter;
use super::view::View;
use super::{marks, palette};
use crate::world::{Bounds, Vector};
use crate::{ActorId, Error, Game, Stretch, Survey, SurveyStatus, ThingKind};

/// Pixels. A larger level is zoomed out to fit, and a smaller one is doubled.
const LONGEST_SIDE: f64 = 4096.0;
const SMALL_SIDE: i32 = 1000;
/// Pixels. The least width, which the heading needs, and the heading's height.
const LEAST_WIDTH: f64 = 560.0;
pub(super) const HEADING: i32 = 48;
/// px of sky round the level.
const MARGIN: f64 = 40.0;
/// Pixels: the thickness of a stretch's line, and of the glow beside it.
const LINE: i32 = 2;
const GLOW: i32 = 8;
/// How much the level is dimmed, for the findings to stand out.
const DIMMING: f64 = 0.3;

pub(crate) const REACHED: Colour = palette::GOOD;
pub(crate) const UNREACHED: Colour = palette::WARM;
pub(crate) const GAINED: Colour = palette::COOL;
pub(crate) const LOST: Colour = [255, 110, 245];
pub(crate) const TRAPPED: Colour = [255, 70, 96];

/// The whole level, under a heading with the verdict and a key.
pub(crate) fn survey_picture(
    game: &Game,
    id: ActorId,
    survey: &Survey,
    title: &str,
) -> Result<Canvas, Error> {
    let actor = game.actor(id)?;
    let (mut canvas, view) = whole_level(game);
    findings(&mut canvas, view, game, survey);
    Figure::new(
        actor.sprite(),
        actor.pose(),
        actor.state().position().into(),
        &[],
    )
    .draw(&mut canvas, view);
    heading(&mut canvas, survey, title);
    Ok(if canvas.size().iter().all(|&side| side <= SMALL_SIDE) {
        canvas.enlarged(2)
    } else {
        canvas
    })
}

/// The level, dimmed, with room for a heading above it.
pub(super) fn whole_level(game: &Game) -> (Canvas, View) {
    let area = Bounds::from(game.level().bounds()).grown(MARGIN);
    let extent = area.size();
    let zoom = (LONGEST_SIDE / extent.x.max(extent.y)).min(1.0);
    let width = (extent.x * zoom).max(LEAST_WIDTH).ceil() as i32;
    let height = (extent.y * zoom).ceil() as i32 + HEADING;
    let centre = area.centre() + Vector::UP * (f64::from(HEADING) * 0.5 / zoom);
    let view = View::centred(centre, zoom, [width, height]);

    let mut canvas = Canvas::new(width as usize, height as usize);
    let things = game.things_in(Painter::area(view));
    let things = things.filter(|thing| Cast::is_scenery(game, thing));
    let time = FrameTime::of(game);
    Painter::default().level(
        &mut canvas,
        view,
        game.level().art(),
        things,
        time,
        std::iter::empty(),
    );
    Cast::default().draw(&mut canvas, view, game, time);
    canvas.fill([0, 0], [width, height], palette::PANEL, DIMMING);
    (canvas, view)
}

/// Over a level: the ground that was reached and not, the zones that were never touched, and the
/// traps.
pub(crate) fn findings(canvas: &mut Canvas, view: View, game: &Game, survey: &Survey) {
    for stretch in &survey.surfaces {
        ground(
            canvas,
            view,
            stretch,
            if stretch.reached { REACHED } else { UNREACHED },
        );
    }
    for thing in game.things_in(Painter::area(view)) {
        let is_wanted = matches!(thing.kind(), ThingKind::Trigger | ThingKind::Goal);
        let is_untouched = thing
            .name()
            .is_some_and(|name| survey.zones.get(name) == Some(&false));
        if is_wanted && is_untouched {
            let [top_left, bottom_right] =
                view.corners(Bounds::from(thing.bounds()).grown(2.0 / view.zoom));
            canvas.fill(top_left, bottom_right, UNREACHED, 0.3);
            canvas.outline(top_left, bottom_right, UNREACHED, 1.0);
        }
    }
    for trap in &survey.traps {
        for stretch in &trap.ground {
            ground(canvas, view, stretch, TRAPPED);
        }
    }
    for (number, trap) in (1..).zip(&survey.traps) {
        if !view.shows(trap.position) {
            continue;
        }
        let [x, y] = view.to_screen(trap.position);
        let mut switched = trap.switched.clone();
        switched.dedup();
        let mut text = format!("trap {number}");
        if !switched.is_empty() {
            text += &format!(": {} switched", switched.join(", "));
        }
        canvas.line([x, y], [x, y - 2 * GLOW], TRAPPED, 1.0);
        canvas.disc([x, y - 1], 3.0, TRAPPED, 1.0);
        marks::label(canvas, [x, y - 2 * GLOW], &text, palette::ERROR);
    }
}

/// A line along a stretch, with a glow on the side where the character is.
pub(crate) fn ground(canvas: &mut Canvas, view: View, stretch: &Stretch, colour: Colour) {
    let outwards = if stretch.is_ceiling { 1 } else { -1 };
    // Most ceilings are not meant to be walked on, so those that weren't are only hinted at.
    let is_hint = stretch.is_ceiling && !stretch.reached;
    let thickness = if is_hint { 1 } else { GLOW };
    let opacity = if is_hint { 0.4 } else { 1.0 };
    let mut drawn = -1;
    for pair in stretch.points.windows(2) {
        let [left, left_y] = view.to_screen(pair[0]);
        let [right, right_y] = view.to_screen(pair[1]);
        for x in left.max(drawn + 1)..=right.min(canvas.size()[0]) {
            let share = f64::from(x - left) / f64::from((right - left).max(1));
            let y = left_y + (f64::from(right_y - left_y) * share).round() as i32;
            for step in 0..thickness {
                let fading = 0.45 * f64::from(GLOW - step) / f64::from(GLOW);
                canvas.dot(
                    [x, y + outwards * step],
                    colour,
                    if step < LINE { opacity } else { fading },
                );
            }
            drawn = x;
        }
    }
}

fn heading(canvas: &mut Canvas, survey: &Survey, title: &str) {
    const LEFT: i32 = 8;
    const ROW: i32 = 14;
    let font = Font::Small;
    canvas.fill([0, 0], [canvas.size()[0], HEADING], palette::PANEL, 0.92);
    let (verdict, colour) = match (survey.status, survey.traps.len()) {
        (SurveyStatus::Sound, _) => ("SOUND".to_owned(), REACHED),
        (SurveyStatus::Unbeatable, _) => ("UNBEATABLE".to_owned(), TRAPPED),
        (SurveyStatus::Traps, 1) => ("1 TRAP".to_owned(), TRAPPED),
        (SurveyStatus::Traps, count) => (format!("{count} TRAPS"), TRAPPED),
        (SurveyStatus::Budget, _) => ("UNFINISHED".to_owned(), UNREACHED),
    };
    canvas.text([LEFT, 4], &verdict, font, colour);
    canvas.text(
        [2 * LEFT + font.measure(&verdict)[0], 4],
        &title.replace('`', ""),
        font,
        palette::TEXT,
    );

    let mut left = LEFT;
    for (text, colour) in [
        ("reached", REACHED),
        ("not reached", UNREACHED),
        ("no way on", TRAPPED),
    ] {
        canvas.fill([left, ROW + 7], [left + 2 * LEFT, ROW + 11], colour, 1.0);
        canvas.text([left + 2 * LEFT + 4, ROW + 4], text, font, palette::TEXT);
        left += 4 * LEFT + font.measure(text)[0];
    }
    let note = match &survey.gates {
        Some(gates) if gates.needs.is_empty() => {
            "It needs no one script. This is a search, not a proof.".to_owned()
        }
        Some(gates) => format!(
            "It needs {}. This is a search, not a proof.",
            gates.needs.join(", ")
        ),
        None => "This is a search, not a proof.".to_owned(),
    };
    canvas.text([LEFT, 2 * ROW + 4], &note, font, palette::FAINT);
}
