//! Drawing a session's level, characters and arcs.

use super::preview::{Trail, predict};
use super::session::Session;
use super::timeline::{Pose, Record};
use crate::ai::Target;
use crate::draw::{Canvas, DUST_SECONDS, Figure, View, marks, palette};
use crate::world::{Bounds, Scene, Vector};

impl Session {
    pub(super) fn draw_scenery(&mut self, canvas: &mut Canvas) {
        let rate = self.rate();
        let level = &self.files.stage.level;
        let cast = &self.files.cast;
        // The picture is up to a tick behind, between the last two states.
        let now = self.timeline.now();
        let before = self.timeline.past().nth(1).unwrap_or(now);
        let share = if self.switches.paused {
            1.0
        } else {
            (self.spare * rate).clamp(0.0, 1.0)
        };
        let between = |before: &Pose, now: &Pose| {
            before.actor.state.body.position.towards(
                now.actor.state.body.position,
                if now.appeared { 1.0 } else { share },
            )
        };
        let position = between(&before.player, &now.player);
        let state = &now.player.actor.state;
        let tuning = &cast.character.tuning;
        let subject = tuning.hull(position, tuning.height).bounds();
        let view = self.camera.follow(
            subject,
            state.body.velocity,
            Some(level.bounds),
            tuning.height,
            canvas.size(),
        );
        let scene = Scene::new(level.at(before.tick), rate);
        self.painter.level(
            canvas,
            view,
            scene,
            if now.tick == before.tick { 0.0 } else { share },
            &self.files.stage.signs,
        );

        if let Some(pilot) = self.pilot.as_ref().filter(|_| self.switches.graph) {
            marks::graph(canvas, view, pilot.graph(), scene, position);
            self.draw_waypoints(canvas, view);
        }
        self.draw_plans(canvas, view, scene);
        if let Some([old, new]) = &self.comparison {
            draw_comparison(canvas, view, old, new);
        }
        if self.switches.arcs {
            let arcs = predict(
                &mut self.preview_vm,
                &cast.character,
                level,
                now.tick,
                state,
                now.input,
            );
            for (trail, name, colour) in [
                (&arcs[1], "hold", palette::GOLD),
                (&arcs[0], "tap", palette::COOL),
            ] {
                marks::dotted(canvas, view, &trail.points, (rate / 30.0) as usize, colour);
                if let Some(jump) = trail.jump {
                    let [x, y] = view.to_screen(jump.apex);
                    let aside = if name == "tap" {
                        40 * i32::from(state.body.facing)
                    } else {
                        0
                    };
                    marks::label(
                        canvas,
                        [x + aside, y - 2],
                        &format!("{name} {:.1}", jump.apex.y - jump.take_off.y),
                        colour,
                    );
                }
            }
        }

        for (age, record) in self
            .timeline
            .past()
            .take((DUST_SECONDS * rate) as usize)
            .enumerate()
        {
            let puffs = std::iter::once(&record.player)
                .chain(&record.bots)
                .filter_map(|pose| pose.puff);
            puffs
                .for_each(|puff| puff.draw(canvas, view, (age as f64 + share) / rate, record.tick));
        }
        for (((bot, brain), before), now) in self
            .files
            .bots
            .iter()
            .zip(&self.brains)
            .zip(&before.bots)
            .zip(&now.bots)
        {
            let mut figure = Figure::new(
                &bot.cast,
                &now.actor,
                now.clip.as_deref(),
                between(before, now),
            );
            figure.tint = Some(palette::BOT);
            figure.draw(canvas, view);
            let [x, y] =
                view.to_screen(figure.feet + Vector::UP * (bot.cast.character.tuning.height * 1.5));
            if self.switches.overlay && (0..canvas.size()[0]).contains(&x) {
                marks::label(
                    canvas,
                    [x, y],
                    &format!("{}: {}", bot.name, brain.doing),
                    palette::COOL,
                );
            }
        }
        let Record {
            player: Pose { actor, clip, .. },
            ..
        } = now;
        Figure::new(cast, actor, clip.as_deref(), position).draw(canvas, view);
        if self.switches.overlay {
            marks::body(canvas, view, &cast.character, state, position);
        }
    }

    fn draw_plans(&self, canvas: &mut Canvas, view: View, scene: Scene) {
        for brain in self
            .brains
            .iter()
            .filter(|_| self.switches.graph || self.switches.overlay)
        {
            marks::path(canvas, view, brain.pilot.path(), palette::BOT, 1.0);
        }
        if let Some((pilot, target)) = self.pilot.as_ref().zip(self.destination.as_ref()) {
            marks::path(canvas, view, pilot.path(), palette::GOOD, 0.9);
            if let Target::Spot {
                point, platform, ..
            } = *target
            {
                let [top_left, bottom_right] = view.corners(
                    Bounds::around([point + scene.offset(platform, 1.0) + Vector::UP * 4.0])
                        .grown(4.0),
                );
                canvas.outline(top_left, bottom_right, palette::GOOD, 1.0);
            }
        }
    }

    fn draw_waypoints(&self, canvas: &mut Canvas, view: View) {
        let waypoints = &self.files.stage.waypoints;
        let above = |index: usize| waypoints.points[index].1 + Vector::UP * 8.0;
        for &(from, to) in &waypoints.links {
            // Each direction draws its own half brightly, so a one-way link fades towards its end.
            marks::path(
                canvas,
                view,
                [above(from), above(from).towards(above(to), 0.5)],
                palette::GOOD,
                0.7,
            );
            marks::path(
                canvas,
                view,
                [above(from).towards(above(to), 0.5), above(to)],
                palette::GOOD,
                0.2,
            );
        }
        for (index, (name, point)) in waypoints.points.iter().enumerate() {
            if view.bounds(0.0).nearest(*point) == *point {
                marks::label(canvas, view.to_screen(above(index)), name, palette::GOOD);
            }
        }
    }
}

fn draw_comparison(canvas: &mut Canvas, view: View, old: &Trail, new: &Trail) {
    let higher = [old, new]
        .iter()
        .filter_map(|trail| trail.jump)
        .map(|jump| jump.apex)
        .max_by(|a, b| a.y.total_cmp(&b.y));
    for (row, (trail, name, colour)) in (0..).zip([
        (old, "before", palette::WARM),
        (new, "after ", palette::GOOD),
    ]) {
        marks::path(canvas, view, trail.points.iter().copied(), colour, 1.0);
        if let Some((jump, [x, y])) = trail.jump.zip(higher.map(|apex| view.to_screen(apex))) {
            canvas.disc(view.to_screen(jump.apex), 1.6, colour, 1.0);
            marks::label(
                canvas,
                [x, (y - 14).max(28) + 10 * row],
                &format!("{name} {}", jump.describe()),
                colour,
            );
        }
    }
}
