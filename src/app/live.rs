//! A game on show, with all that play and the runner have in common.

use super::camera::Camera;
use super::controls::{Controls, load_bindings};
use super::note::{note, note_warnings};
use super::timeline::{Record, Timeline};
use crate::draw::{
    Canvas, Cast, DUST_SECONDS, Figure, FrameTime, Painter, Puff, View, body_box, feet_of,
    panels::TextBox,
};
use crate::world::{Bounds, Vector};
use crate::{Actor, ActorId, Drawing, Error, Game, Input, Snapshot};
use std::collections::BTreeMap;

pub(crate) struct Live {
    pub game: Game,
    pub player: ActorId,
    pub(super) timeline: Timeline,
    pub(super) controls: Controls,
    pub(super) camera: Camera,
    /// Why the files on disk are not the ones that are running.
    pub(super) broken: Option<Error>,
    pub(super) paused: bool,
    /// Seconds of play in a real second.
    pub(super) pace: f64,
    /// Seconds of play that have not yet made a tick.
    pub(super) spare: f64,
    /// The present came from the record before it by a plain tick, so a picture may lie between
    /// them.
    has_just_ticked: bool,
    /// The errors of the scripts that are off, as far as they have been printed.
    noted_errors: Vec<Error>,
    painter: Painter,
    /// What each actor's scripts draw in this frame.
    drawings: BTreeMap<ActorId, Vec<Drawing>>,
    cast: Cast,
}

impl Live {
    /// It remembers `seconds` of the past. Warnings go to stderr.
    pub fn new(game: Game, player: ActorId, seconds: f64) -> Result<Self, Error> {
        let mut controls = Controls::default();
        controls.bindings = load_bindings(game.project())?;
        note_warnings(&game);
        let ticks = (seconds * f64::from(game.tick_rate())).ceil() as usize;
        Ok(Self {
            timeline: Timeline::new(game.snapshot(), ticks),
            game,
            player,
            controls,
            camera: Camera::default(),
            broken: None,
            paused: false,
            pace: 1.0,
            spare: 0.0,
            has_just_ticked: false,
            noted_errors: Vec::new(),
            painter: Painter::default(),
            drawings: BTreeMap::new(),
            cast: Cast::default(),
        })
    }

    pub fn rate(&self) -> f64 {
        f64::from(self.game.tick_rate())
    }

    pub fn player(&self) -> Actor<'_> {
        self.game
            .actor(self.player)
            .expect("the player is never removed")
    }

    /// Runs a tick in which the player holds `input`, and remembers it.
    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.game.hold(self.player, input)?;
        // Reading a state unpacks it, so the timeline's own snapshot is left unread.
        let before = self.game.snapshot();
        self.game.tick()?;
        let tick = self.game.tick_count();
        let last = self.timeline.now();
        let mut puffs = Vec::new();
        for actor in self.game.actors() {
            puffs.extend(Puff::of(before.actor(actor.id())?.state(), actor, tick));
        }
        let mut stopwatch = last.stopwatch;
        stopwatch.watch(self.player(), tick);
        self.timeline.push(Record {
            snapshot: self.game.snapshot(),
            puffs,
            stopwatch,
        });
        self.has_just_ticked = true;
        Ok(())
    }

    /// Goes back, or on, through what was played.
    /// The player is then `character`, with or without its assists, whatever it was at the time.
    /// A moment that today's files can't take is an error.
    pub fn seek(&mut self, ticks: isize, character: &str, assists: bool) -> Result<(), Error> {
        let behind = self.timeline.behind();
        self.timeline.seek(ticks);
        let moved = behind as isize - self.timeline.behind() as isize;
        if moved == 0 {
            return Ok(());
        }
        let outcome = self
            .game
            .restore(&self.timeline.now().snapshot)
            .and_then(|()| self.game.set_character(self.player, character))
            .and_then(|()| self.game.set_assists(self.player, assists));
        if let Err(error) = outcome {
            self.timeline.seek(-moved);
            self.game.restore(&self.timeline.now().snapshot)?;
            return Err(error);
        }
        self.game_changed();
        Ok(())
    }

    /// Call it after changing the game between two ticks. Returns the game as it was.
    pub fn game_changed(&mut self) -> Snapshot {
        self.has_just_ticked = false;
        self.timeline.replace_now(self.game.snapshot())
    }

    /// Call it when the game has gone back to tick 0, or is another game.
    pub fn game_restarted(&mut self) {
        self.has_just_ticked = false;
        self.timeline.restart(self.game.snapshot());
        self.camera.cut();
    }

    /// Prints the error of each script that has been switched off since the last call, and counts
    /// them.
    pub fn note_script_errors(&mut self) -> usize {
        if self.game.script_errors().eq(&self.noted_errors) {
            return 0;
        }
        let mut count = 0;
        for error in self.game.script_errors() {
            if !self.noted_errors.contains(error) {
                note(format_args!(
                    "error: {error}\n note: the script is switched off until it is saved again"
                ));
                count += 1;
            }
        }
        self.noted_errors = self.game.script_errors().cloned().collect();
        count
    }

    /// The picture is up to a tick behind, between the last two states. This gives the earlier of
    /// them, and the share of the way from it.
    fn between(&self) -> Option<(&Snapshot, f64)> {
        if self.paused || !self.has_just_ticked {
            return None;
        }
        let before = self.timeline.past().nth(1)?;
        Some((&before.snapshot, (self.spare * self.rate()).clamp(0.0, 1.0)))
    }

    /// Where an actor is in the picture.
    pub fn shown_position(&self, actor: Actor) -> Vector {
        let position = Vector::from(actor.state().position());
        if let Some((before, share)) = self.between()
            && let Ok(earlier) = before.actor(actor.id())
            && !actor.appeared()
        {
            // The feet stay put when a box changes its height, and its lower edge does when it
            // turns over.
            let step = if earlier.state().up() == actor.state().up() {
                feet_of(actor.state()) - feet_of(earlier.state())
            } else {
                position - earlier.state().position().into()
            };
            return position - step * (1.0 - share);
        }
        position
    }

    /// Runs everyone's `on_draw`, for the frame that is about to be drawn.
    pub fn gather_drawings(&mut self) -> Result<(), Error> {
        self.cast = Cast::gather(&mut self.game)?;
        self.drawings.clear();
        let ids: Vec<ActorId> = self.game.actors().map(|actor| actor.id()).collect();
        for id in ids {
            self.drawings.insert(id, self.game.drawings(id)?);
        }
        Ok(())
    }

    pub fn figure<'a>(&'a self, actor: Actor<'a>) -> Figure<'a> {
        let position = Vector::from(actor.state().position());
        let drawings = self
            .drawings
            .get(&actor.id())
            .map_or(&[][..], Vec::as_slice);
        let mut figure = Figure::new(actor.sprite(), actor.pose(), position, drawings);
        figure.lag = self.shown_position(actor) - position;
        figure
    }

    /// Aims the camera at the player, looking ahead as if it had `velocity`, and draws the level.
    pub fn draw_level(
        &mut self,
        canvas: &mut Canvas,
        velocity: Vector,
        limits: Option<Bounds>,
    ) -> View {
        let player = self.player();
        let up = player.state().up();
        // The box at its full height, so that a tuck or a crouch doesn't jog the camera.
        let size = player.character().size();
        let mut position = self.shown_position(player);
        if up < 0.0 {
            position.y -= size[1] - player.state().height();
        }
        let subject = body_box(position, size);
        let view = self
            .camera
            .follow(subject, up, velocity, limits, canvas.size());
        let mut painter = std::mem::take(&mut self.painter);
        let (snapshot, share) = self
            .between()
            .unwrap_or((&self.timeline.now().snapshot, 0.0));
        let things = snapshot.things_in(Painter::area(view));
        let things = things.filter(|thing| Cast::is_scenery(&self.game, thing));
        let time = FrameTime {
            tick_count: snapshot.tick_count(),
            share,
            tick_rate: self.rate(),
            between: self.between().map(|(before, _)| (before, &self.game)),
        };
        painter.level(
            canvas,
            view,
            self.game.level().art(),
            things,
            time,
            self.game.signs().filter(|_| !self.camera.is_far_out()),
        );
        self.cast.draw(canvas, view, &self.game, time);
        self.painter = painter;
        view
    }

    pub fn draw_dust(&self, canvas: &mut Canvas, view: View) {
        let share = self.between().map_or(1.0, |(_, share)| share);
        let recent = self
            .timeline
            .past()
            .take((DUST_SECONDS * self.rate()) as usize);
        for (ticks_ago, record) in recent.enumerate() {
            let age = (ticks_ago as f64 + share) / self.rate();
            for puff in &record.puffs {
                puff.draw(canvas, view, age, record.tick());
            }
        }
    }

    /// A broken file, or else the latest script to fail.
    pub fn error_box(&self, canvas: &mut Canvas) -> Option<TextBox> {
        if let Some(error) = &self.broken {
            return TextBox::of_error(canvas, error, "The last good files are still running.");
        }
        let error = self.game.script_errors().last()?;
        TextBox::of_error(canvas, error, "This script is off until it is saved again.")
    }
}
