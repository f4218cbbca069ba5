//! Drawing play's level, characters and arcs.

use super::Play;
use super::preview::{Arcs, Comparison};
use crate::Actor;
use crate::app::live::Live;
use crate::draw::{Canvas, View, art, marks, palette};
use crate::world::{Bounds, Vector};

/// Pixels. The label of a tap stands this far ahead, clear of the character.
const TAP_LABEL_LEAD: i32 = 40;
/// Pixels. The labels of a comparison stay below this, clear of the top bar.
const HIGHEST_LABEL: i32 = 28;
/// Pixels. The label of an upturned jump goes this far down, to be outside its arc.
const LABEL_HEIGHT: i32 = 14;

impl Play {
    pub(super) fn draw_scenery(&mut self, live: &mut Live, canvas: &mut Canvas) {
        let velocity = live.player().state().velocity().into();
        let limits = live.game.level().bounds().into();
        let view = live.draw_level(canvas, velocity, Some(limits));
        if self.shown.overlay
            && let Some(level_art) = live.game.level().art()
        {
            let things = live.game.things_in(view.bounds(0.0).into());
            art::outlines(canvas, view, level_art, things);
        }
        let player = live.player();
        let position = live.shown_position(player);
        let bots = live.game.actors().filter(Actor::is_bot);

        if self.shown.graph
            && let Ok(graph) = live.game.surface_graph(live.player)
        {
            marks::graph(canvas, view, &graph, position);
            marks::waypoints(canvas, view, &live.game);
        }
        if self.shown.graph || self.shown.overlay {
            for bot in bots.clone() {
                marks::path(canvas, view, bot.path(), palette::BOT, 1.0);
            }
        }
        draw_autopilot(canvas, view, live);
        if let Some(comparison) = &self.preview.comparison {
            draw_comparison(canvas, view, comparison);
        }
        if self.shown.arcs {
            draw_arcs(canvas, view, live, &self.preview.arcs(live));
        }

        live.draw_dust(canvas, view);
        for bot in bots {
            self.draw_bot(canvas, view, live, bot);
        }
        live.figure(player).draw(canvas, view);
        if self.shown.overlay {
            marks::body(canvas, view, player, position);
        }
    }

    fn draw_bot(&self, canvas: &mut Canvas, view: View, live: &Live, bot: Actor) {
        let mut figure = live.figure(bot);
        figure.hue = Some(palette::BOT);
        figure.draw(canvas, view);
        let [_, height] = bot.character().size();
        let [x, y] = view.to_screen(live.shown_position(bot) + Vector::UP * (height * 1.5));
        if self.shown.overlay && (0..canvas.size()[0]).contains(&x) {
            let text = format!("{}: {}", bot.name(), bot.activity());
            marks::label(canvas, [x, y], &text, palette::COOL);
        }
    }
}

/// The AI's plan for the player, and the place that was clicked.
fn draw_autopilot(canvas: &mut Canvas, view: View, live: &Live) {
    marks::path(canvas, view, live.player().path(), palette::GOOD, 0.9);
    if let Some(spot) = live.game.destination_spot(live.player) {
        let square = Bounds::around([Vector::from(spot) + Vector::UP * 4.0]).grown(4.0);
        let [top_left, bottom_right] = view.corners(square);
        canvas.outline(top_left, bottom_right, palette::GOOD, 1.0);
    }
}

fn draw_arcs(canvas: &mut Canvas, view: View, live: &Live, arcs: &Arcs) {
    let ahead = TAP_LABEL_LEAD * live.player().state().facing() as i32;
    let every = (live.rate() / marks::DOTS_A_SECOND) as usize;
    for (trail, name, colour, aside) in [
        (&arcs.hold, "hold", palette::GOLD, 0),
        (&arcs.tap, "tap", palette::COOL, ahead),
    ] {
        marks::dotted(canvas, view, &trail.points, every, colour);
        if let Some(jump) = trail.jump {
            let [x, y] = view.to_screen(jump.apex);
            let text = format!("{name} {:.1}", jump.height());
            let y = if jump.up < 0.0 {
                y + LABEL_HEIGHT
            } else {
                y - 2
            };
            marks::label(canvas, [x + aside, y], &text, colour);
        }
    }
}

fn draw_comparison(canvas: &mut Canvas, view: View, Comparison { before, after }: &Comparison) {
    let apexes = [before.jump, after.jump]
        .into_iter()
        .flatten()
        .map(|jump| jump.apex);
    let highest = apexes.max_by(|one, other| one.y.total_cmp(&other.y));
    let [x, y] = view.to_screen(highest.unwrap_or_default());
    let top = (y - 14).max(HIGHEST_LABEL);
    for (trail, name, colour, y) in [
        (before, "before", palette::WARM, top),
        (after, "after ", palette::GOOD, top + 10),
    ] {
        marks::path(canvas, view, trail.points.iter().copied(), colour, 1.0);
        if let Some(jump) = trail.jump {
            canvas.disc(view.to_screen(jump.apex), 1.6, colour, 1.0);
            let text = format!(
                "{name} {:.1} high, {:.1} far",
                jump.height(),
                jump.distance()
            );
            marks::label(canvas, [x, y], &text, colour);
        }
    }
}
