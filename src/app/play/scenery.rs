//! Drawing play's level, characters and arcs.

use super::Play;
use super::judge::Finding;
use super::preview::{ALIKE, Arcs, Comparison};
use super::verdict::{ticks, tightest_press};
use crate::Actor;
use crate::app::live::Live;
use crate::draw::{Canvas, View, art, body_box, guesses, marks, palette, panels, survey};
use crate::load::Command;
use crate::world::{Bounds, Vector};

/// Pixels: the height of the post at the end of a trail.
const POST: i32 = 22;

/// px. Labels keep this far from the player's box, since its sprite sticks out.
const SPRITE_MARGIN: f64 = 5.0;
/// How much the level is dimmed under the survey.
const DIMMING: f64 = 0.25;
/// Pixels. The label of an upturned jump goes this far down, to be outside its arc.
const LABEL_HEIGHT: i32 = 14;

impl Play {
    pub(super) fn draw_scenery(&mut self, live: &mut Live, canvas: &mut Canvas) {
        let velocity = live.player().state().velocity().into();
        let limits = live.game.level().bounds().into();
        live.camera.hidden_below =
            panels::BAR_HEIGHT * i32::from(self.shown.bars && !self.shown.hides_keys);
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

        let size = [
            player.state().width(player.character()),
            player.state().height(),
        ];
        canvas
            .spaces
            .reserve(view.corners(body_box(position, size).grown(SPRITE_MARGIN)));

        if !self.shown.hides_guesses
            && guesses::draw(canvas, view, live.game.level())
            && self.shown.bars
        {
            let key = live.controls.key(Command::Guesses);
            let text =
                format!("Roles are guessed: `pronk import` settles them, and {key} hides this");
            let [width, height] = canvas.size();
            marks::label(
                canvas,
                [width / 2, height - panels::BAR_HEIGHT],
                &text,
                palette::FAINT,
            );
        }
        if self.shown.grid {
            marks::grid(canvas, view, live.game.level().tile());
        }
        if self.shown.survey {
            self.draw_survey(canvas, view, live);
        }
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
            draw_comparison(canvas, view, live, comparison);
        }
        if self.shown.arcs {
            draw_arcs(canvas, view, live, &self.preview.arcs(live));
        }

        if self.shown.survey || self.workbench.is_open || self.route.is_some() {
            self.draw_hardest_place(canvas, view);
        }
        if let Some(name) = self.chosen_thing() {
            let things = live.game.things_in(view.bounds(0.0).into());
            for thing in things.filter(|thing| thing.name() == Some(name)) {
                let [corner, opposite] = view.corners(Bounds::from(thing.bounds()).grown(1.0));
                canvas.outline(corner, opposite, palette::GOLD, 1.0);
            }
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

    fn draw_survey(&self, canvas: &mut Canvas, view: View, live: &Live) {
        canvas.fill([0, 0], canvas.size(), palette::PANEL, DIMMING);
        let Finding::Known(found) = self.judge.survey() else {
            return;
        };
        survey::findings(canvas, view, &live.game, found);
        for (stretches, colour) in [
            (&self.judge.gained, survey::GAINED),
            (&self.judge.lost, survey::LOST),
        ] {
            for stretch in stretches {
                survey::ground(canvas, view, stretch, colour);
            }
        }
    }

    /// Where the route's tightest press is, or else where the nearest miss ends.
    fn draw_hardest_place(&self, canvas: &mut Canvas, view: View) {
        let Finding::Known(route) = self.judge.route() else {
            return;
        };
        let (position, text, colour) = match tightest_press(route) {
            _ if !route.arrives() => (
                route
                    .miss
                    .map_or(route.closest.position, |miss| miss.position),
                "the jump that fails".into(),
                palette::ERROR,
            ),
            Some(press) => (
                press.position,
                format!("tightest press: {}", ticks(press.window)),
                palette::GOLD,
            ),
            None => return,
        };
        if view.shows(position) {
            let [x, y] = view.to_screen(position);
            canvas.ring([x, y], 3.0, colour, 1.0);
            marks::label(canvas, [x, y + LABEL_HEIGHT + 4], &text, colour);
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
    let tile = live.game.level().tile();
    let every = (live.rate() / marks::DOTS_A_SECOND) as usize;
    for (trail, name, colour) in [
        (&arcs.hold, "hold", palette::GOLD),
        (&arcs.tap, "tap", palette::COOL),
    ] {
        marks::dotted(canvas, view, &trail.points, every, colour);
        if let Some(jump) = trail.jump {
            let [x, y] = view.to_screen(jump.apex);
            let text = format!("{name} {}", marks::length(jump.height(), tile));
            let y = if jump.up < 0.0 {
                y + LABEL_HEIGHT
            } else {
                y - 2
            };
            marks::label(canvas, [x, y], &text, colour);
        }
    }
}

fn draw_comparison(canvas: &mut Canvas, view: View, live: &Live, comparison: &Comparison) {
    let Comparison { before, after } = comparison;
    let trails = if comparison.differs() {
        vec![
            (before, "before", palette::WARM),
            (after, "after ", palette::GOOD),
        ]
    } else {
        vec![(after, "unchanged", palette::GOOD)]
    };
    // Along the ground one path would hide the other, and the grass both.
    for (&(trail, _, colour), lift) in trails.iter().zip([3.0, 1.0]) {
        let lift = Vector::UP * (lift / view.zoom);
        let is_on_ground = trail.jump.is_none();
        let lifted = |&point: &Vector| if is_on_ground { point + lift } else { point };
        marks::path(canvas, view, trail.points.iter().map(lifted), colour, 1.0);
    }

    if live.camera.is_far_out() {
        return;
    }
    let tile = live.game.level().tile();
    let jumps_differ = match (before.jump, after.jump) {
        (Some(old), Some(new)) => {
            let [old, new] = [old, new].map(|jump| Vector::new(jump.distance(), jump.height()));
            (new - old).length() > ALIKE
        }
        (old, new) => old.is_some() || new.is_some(),
    };
    let ends_differ = (after.end() - before.end()).length() > ALIKE;
    if jumps_differ || (after.jump.is_some() && !ends_differ) {
        let apexes = [before.jump, after.jump]
            .into_iter()
            .flatten()
            .map(|jump| jump.apex);
        let highest = apexes.max_by(|one, other| one.y.total_cmp(&other.y));
        let [x, y] = view.to_screen(highest.unwrap_or_default());
        let rise = comparison.common_rise();
        let mut lines = Vec::new();
        for (trail, name, colour) in trails {
            let Some(jump) = trail.jump else { continue };
            canvas.disc(view.to_screen(jump.apex), 1.6, colour, 1.0);
            let high = jump.height();
            let mut text = format!("{name} {:.2} tiles high", high / tile);
            text += &match rise.and_then(|rise| trail.comes_down_to(rise)) {
                Some(end) => {
                    canvas.ring(view.to_screen(end), 2.0, colour, 1.0);
                    let far = (end.x - jump.take_off.x).abs();
                    format!(", {:.1} far ({high:.0}, {far:.0} px)", far / tile)
                }
                None => format!(" ({high:.0} px)"),
            };
            lines.push((text, colour));
        }
        panels::label(canvas, [x, y - 2], lines);
        return;
    }
    // The change shows in where the move ends.
    for (trail, name, colour) in trails {
        let [x, y] = view.to_screen(trail.end());
        canvas.line([x, y], [x, y - POST], colour, 1.0);
        let far = marks::length((trail.end() - trail.points[0]).length(), tile);
        marks::label(
            canvas,
            [x, y - POST],
            &format!("{} {far}", name.trim_end()),
            colour,
        );
    }
}
