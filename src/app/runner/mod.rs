//! `pronk runner`: the AI or the player runs across endless rooftops, and the coming jump is drawn.

mod crossing;
mod roofs;
mod stride;

pub(crate) use crossing::cross;

use super::live::Live;
use super::session::{Mode, Session};
use crate::draw::panels::{self, BAR_HEIGHT};
use crate::draw::{Canvas, Colour, DUST_SECONDS, marks, palette};
use crate::load::Command;
use crate::world::Vector;
use crate::{Button, Error, Game, Input, LevelBuilder, Project, Snapshot};
use roofs::{Roofs, TILE, top_speed};
use std::collections::VecDeque;
use stride::{Planner, Stride};

/// px. Past this the run is moved back to the origin, well inside the world's range.
const RECENTRE_AT: f64 = 5e6;
/// The player's keys change the speed and the strength by this share of their range in a second.
const ADJUSTMENT: f64 = 0.7;
/// The slowest that the player can run, as a share of top speed.
const SLOWEST: f64 = 0.3;

/// The player sets the speed and the strength, and picks the moment.
/// The strength holds the button for them.
struct Manual {
    /// As a share of the most.
    strength: f64,
    /// For how many more ticks the button is held.
    press_ticks_left: u32,
    was_key_down: bool,
}

pub(crate) struct Runner {
    pub(super) roofs: Roofs,
    pub(super) falls: u64,
    planner: Planner,
    plan: VecDeque<Input>,
    stride: Stride,
    /// Without it, the AI runs.
    manual: Option<Manual>,
    /// An export must not, since its level is all in one piece.
    may_recentre: bool,
}

impl Runner {
    /// With `strict`, a script's fault ends the session.
    pub fn start(
        project: Project,
        character: &str,
        tick_rate: u32,
        seed: u64,
        strict: bool,
    ) -> Result<Session<Self>, Error> {
        // The roofs are made to fit the character, so it is loaded once before there are any.
        let measured =
            project.character(character, &LevelBuilder::new(TILE).build()?, tick_rate)?;
        let roofs = Roofs::new(&measured, seed);
        let planner = Planner::new(&measured);
        let mut game = Game::with_level(project, roofs.level(&measured)?, tick_rate)?;
        game.tolerate_script_errors(!strict);
        let player = game.add(character)?;
        let runner = Self {
            roofs,
            falls: 0,
            stride: Stride {
                speed: 1.0,
                hold: planner.longest_hold(),
            },
            planner,
            plan: VecDeque::new(),
            manual: None,
            may_recentre: true,
        };
        Ok(Session::new(Live::new(game, player, DUST_SECONDS)?, runner))
    }

    fn planned_input(&mut self, live: &Live) -> Input {
        let runner = live.player();
        if self.plan.is_empty() && runner.state().grounded() {
            if let Some((stride, inputs)) = self.planner.plan(runner, &self.roofs) {
                self.stride = stride;
                self.plan = inputs.into();
            } else {
                // With no stride that works, it runs on for a second, and takes the fall.
                self.plan
                    .resize(live.rate() as usize, Input::default().stick(1.0, 0.0));
            }
        }
        self.plan.pop_front().unwrap_or(self.stride.input(false))
    }

    fn next_input(&mut self, live: &mut Live) -> Input {
        let Some(manual) = &mut self.manual else {
            return self.planned_input(live);
        };
        let held = live.controls.sample();
        let [faster, stronger] = held.axes().map(|axis| axis * ADJUSTMENT / live.rate());
        manual.strength = (manual.strength + stronger).clamp(0.0, 1.0);
        let hold = (manual.strength * f64::from(self.planner.longest_hold())).round() as u32;
        self.stride = Stride {
            speed: (self.stride.speed + faster).clamp(SLOWEST, 1.0),
            hold: hold.max(1),
        };

        let is_key_down = held.holds(Button::Jump);
        if is_key_down && !manual.was_key_down && manual.press_ticks_left == 0 {
            manual.press_ticks_left = self.stride.press_ticks(live.player().character());
        }
        manual.was_key_down = is_key_down;
        let input = self.stride.input(manual.press_ticks_left > 0);
        manual.press_ticks_left = manual.press_ticks_left.saturating_sub(1);
        input
    }

    /// Moves the level on to the roof that the runner stands on.
    fn keep_up(&mut self, live: &mut Live) -> Result<(), Error> {
        let runner = live.player();
        let number = self
            .roofs
            .number_at(runner.state().position()[0], runner.character());
        if number != self.roofs.current {
            self.roofs.stand_on(number, runner.character());
            let level = self.roofs.level(runner.character())?;
            live.game.set_level(level)?;
        }
        Ok(())
    }

    /// Moves everything back to the origin, so that a run can go on for longer than the world is
    /// wide.
    pub(super) fn recentre(&mut self, live: &mut Live) -> Result<(), Error> {
        let character = live.player().character().clone();
        let shift = Vector::LEFT * self.roofs.kept[0].min.x;
        let position = Vector::from(live.player().state().position()) + shift;
        // For a moment there are roofs in both places, so that the runner never leaves the ground.
        let mut both = self.roofs.clone();
        for roof in &mut self.roofs.kept {
            *roof = roof.shifted(shift);
        }
        both.kept.extend(&self.roofs.kept);
        live.game.set_level(both.level(&character)?)?;
        live.game.place(live.player, position.into())?;
        live.game.set_level(self.roofs.level(&character)?)?;
        live.game_changed();
        live.camera.cut();
        Ok(())
    }

    /// The AI's plan, or the jump that the player would make now.
    fn trajectory(&mut self, live: &Live) -> Vec<Vector> {
        let runner = live.player();
        let stride = self.stride;
        let rehearsal = match &self.manual {
            None => {
                let mut inputs = self.plan.iter().copied();
                self.planner.follow(runner, |_| inputs.next())
            }
            Some(_) if runner.state().grounded() => {
                self.planner.rehearse(runner, stride, f64::NEG_INFINITY)
            }
            Some(manual) => {
                let mut inputs = (0..).map(|tick| stride.input(tick < manual.press_ticks_left));
                self.planner.follow(runner, |_| inputs.next())
            }
        };
        rehearsal.path
    }

    fn draw_bars(&self, live: &Live, canvas: &mut Canvas, colour: Colour) {
        let key = |command| live.controls.key(command);
        let who = if self.manual.is_some() { "YOU" } else { "AI" };
        let speed = self.stride.speed * top_speed(live.player().character());
        let height = self.planner.height_of(self.stride);
        let stride = format!("{who}   speed {speed:.0} px/s   jump {height:.0} px");
        let score = format!("roof {}   falls {}", self.roofs.current, self.falls);
        panels::bar(canvas, 0, (&stride, colour), (&score, palette::TEXT));

        let toggle = key(Command::Autopilot);
        let keys = match self.manual {
            Some(_) => format!(
                "{} jump   {}/{} speed   {}/{} strength   {toggle} hand back",
                key(Command::Jump),
                key(Command::Left),
                key(Command::Right),
                key(Command::Up),
                key(Command::Down)
            ),
            None => format!("{toggle} take over"),
        };
        let top = canvas.size()[1] - BAR_HEIGHT;
        panels::bar(canvas, top, (&keys, palette::FAINT), ("", palette::FAINT));
    }
}

impl Mode for Runner {
    fn tick(&mut self, live: &mut Live) -> Result<(), Error> {
        let input = self.next_input(live);
        live.tick(input)?;
        live.note_script_errors();
        if live.player().events().contains("die") {
            self.falls += 1;
            self.plan.clear();
        }
        if !live.player().state().grounded() {
            return Ok(());
        }
        self.keep_up(live)?;
        let is_far = live.player().state().position()[0] > RECENTRE_AT;
        if is_far && self.may_recentre && self.plan.is_empty() {
            self.recentre(live)?;
        }
        Ok(())
    }

    fn command(&mut self, live: &mut Live, command: Command) -> Result<(), Error> {
        if command == Command::Autopilot {
            self.manual = match self.manual {
                Some(_) => None,
                None => Some(Manual {
                    strength: f64::from(self.stride.hold) / f64::from(self.planner.longest_hold()),
                    press_ticks_left: 0,
                    was_key_down: false,
                }),
            };
            self.plan.clear();
            live.controls.forget_taps();
        }
        Ok(())
    }

    fn saved(&mut self, live: &mut Live, before: Option<&Snapshot>) {
        if before.is_some() {
            live.note_script_errors();
            self.planner = Planner::new(live.player().character());
            self.plan.clear();
        }
    }

    fn draw(&mut self, live: &mut Live, canvas: &mut Canvas) {
        // Looking far ahead shows the next gap.
        let look_ahead = Vector::RIGHT * (canvas.width as f64 * 2.0);
        let view = live.draw_level(canvas, look_ahead, None);
        let colour = if self.manual.is_some() {
            palette::GOLD
        } else {
            palette::GOOD
        };

        // The dots stay where they are as the runner passes them.
        let trajectory = self.trajectory(live);
        let every = (live.rate() / marks::DOTS_A_SECOND).ceil() as usize;
        let first = every - live.game.tick_count() as usize % every;
        let dotted = trajectory.get(first..).unwrap_or_default();
        marks::dotted(canvas, view, dotted, every, colour);

        live.draw_dust(canvas, view);
        live.figure(live.player()).draw(canvas, view);
        self.draw_bars(live, canvas, colour);
        if let Some(error) = live.error_box(canvas) {
            error.paint(canvas);
        }
    }
}
