//! The endless runner as a game: the AI or the player runs, and the coming jump is drawn.

use super::Game;
use super::actors::Faults;
use super::camera::Camera;
use super::controls::Controls;
use super::output::note;
use super::timeline::Pose;
use crate::ai::{Runner, Stride};
use crate::draw::panels::{self, BAR_HEIGHT};
use crate::draw::{Canvas, DUST_SECONDS, Figure, Painter, Puff, marks, palette};
use crate::error::Error;
use crate::load::LoadedCharacter;
use crate::load::{Command, Loader, Project, Watcher};
use crate::sim::{Button, Input, Vm};
use crate::tools::Actor;
use crate::world::{Scene, Vector};
use std::collections::VecDeque;

/// px. Past this the run is moved back to the origin, well inside the world's range.
const RECENTRE_AT: f64 = 5e6;
/// The player's keys change the speed and the strength by this share of their range in a second.
const ADJUSTMENT: f64 = 0.7;

pub(crate) struct Rooftops {
    project: Project,
    /// Its name or path.
    character: String,
    watcher: Watcher,
    broken: Option<Error>,
    pub cast: LoadedCharacter,
    vm: Vm,
    faults: Faults,
    pub runner: Runner,
    /// The last two ticks.
    poses: [Pose; 2],
    puffs: VecDeque<(u64, Puff)>,
    plan: VecDeque<Input>,
    stride: Stride,
    /// The player's speed and strength, as shares of the most.
    settings: Option<[f64; 2]>,
    /// For how many more ticks the player's jump is held, and whether the key was down.
    jump: (u32, bool),
    pub tick: u64,
    pub falls: u64,
    spare: f64,
    controls: Controls,
    camera: Camera,
    painter: Painter,
    paused: bool,
    over: bool,
}

impl Rooftops {
    pub fn new(
        project: Project,
        character: &str,
        tick_rate: u32,
        seed: u64,
        strict: bool,
    ) -> Result<Self, Error> {
        let mut loader = Loader::new(&project);
        let mut vm = Vm::new();
        let mut controls = Controls::default();
        let cast = loader.character(character, 16.0, tick_rate)?;
        controls.bindings = loader.bindings()?;
        let runner = Runner::new(&cast.character, seed);
        let pose = Pose::new(Actor::spawn(
            &mut vm,
            &cast,
            runner.level().at(0),
            Vector::ZERO,
        )?);
        Ok(Self {
            watcher: Watcher::new(&project),
            project,
            character: character.to_owned(),
            broken: None,
            cast,
            vm,
            faults: Faults {
                fatal: strict,
                ..Faults::default()
            },
            stride: Stride {
                speed: 1.0,
                hold: runner.longest_hold(),
            },
            runner,
            poses: [pose.clone(), pose],
            puffs: VecDeque::new(),
            plan: VecDeque::new(),
            settings: None,
            jump: (0, false),
            tick: 0,
            falls: 0,
            spare: 0.0,
            controls,
            camera: Camera::default(),
            painter: Painter::default(),
            paused: false,
            over: false,
        })
    }

    /// The number of the roof last stood on, from 0.
    pub fn roof(&self) -> u64 {
        self.runner
            .level()
            .spawn
            .map_or(0, |spawn| self.runner.roof_at(spawn))
    }

    /// Runs a tick, and returns its input.
    pub fn step(&mut self) -> Result<Input, Error> {
        let input = if self.settings.is_some() {
            self.players_input()
        } else {
            self.planned_input()?
        };
        let next = self.poses[1].stepped(
            &mut self.vm,
            &mut self.faults,
            &mut self.cast,
            self.runner.level(),
            0,
            input,
        )?;
        self.tick += 1;
        if next.appeared {
            self.falls += 1;
            self.plan.clear();
        }
        self.puffs.extend(
            Puff::of(
                &self.poses[1].actor.state,
                &next.actor.state,
                self.vm.events().log,
                self.tick,
            )
            .map(|puff| (self.tick, puff)),
        );
        self.puffs.retain(|(tick, _)| {
            ((self.tick - tick) as f64) < DUST_SECONDS * self.cast.character.tuning.rate
        });
        self.poses = [self.poses[1].clone(), next];
        self.runner.keep_up(&mut self.poses[1].actor.state)?;
        Ok(input)
    }

    /// Moves the run back to the origin if it has gone far. An export must not, since its level is all in one piece.
    pub fn recentre(&mut self) -> Result<(), Error> {
        let state = &mut self.poses[1].actor.state;
        if state.body.position.x > RECENTRE_AT && self.plan.is_empty() && state.grounded() {
            let shift = self.runner.recentre(state)?;
            self.poses[0].actor.state.body.position += shift;
            self.camera.cut();
        }
        Ok(())
    }

    fn planned_input(&mut self) -> Result<Input, Error> {
        let state = &self.poses[1].actor.state;
        if self.plan.is_empty() && state.grounded() {
            // With no stride that works, it runs on and takes the fall.
            let (stride, inputs) = self.runner.plan(state)?.unwrap_or((
                self.stride,
                vec![Input::default().stick(1.0, 0.0); self.cast.character.tuning.rate as usize],
            ));
            self.stride = stride;
            self.plan = inputs.into();
        }
        Ok(self
            .plan
            .pop_front()
            .unwrap_or(Input::default().stick(self.stride.speed, 0.0)))
    }

    /// The player sets the speed and the strength, and picks the moment. The strength holds the button for them.
    fn players_input(&mut self) -> Input {
        let played = self.controls.sample();
        let tuning = &self.cast.character.tuning;
        if let Some(settings) = &mut self.settings {
            *settings = [0, 1].map(|axis| {
                (settings[axis] + played.axes()[axis] * ADJUSTMENT / tuning.rate)
                    .clamp([0.3, 0.0][axis], 1.0)
            });
            self.stride = Stride {
                speed: settings[0],
                hold: ((settings[1] * f64::from(self.runner.longest_hold())).round() as u32).max(1),
            };
        }
        let (left, was_down) = self.jump;
        let down = played.holds(Button::Jump);
        let left = if down && !was_down && left == 0 {
            self.stride.hold + tuning.jump.anticipation_ticks
        } else {
            left
        };
        self.jump = (left.saturating_sub(1), down);
        Input::default()
            .stick(self.stride.speed, 0.0)
            .jump(left > 0)
    }

    fn reload(&mut self) -> Result<(), Error> {
        self.project.forget_reads();
        let mut loader = Loader::new(&self.project);
        let cast = loader.character(
            &self.character,
            16.0,
            self.cast.character.tuning.rate as u32,
        )?;
        let bindings = loader.bindings()?;
        let level = self.runner.level();
        self.poses[1].actor.state = self.vm.adopt(
            &self.poses[1].actor.state,
            (&self.cast.character, level),
            &cast.character,
            level.at(0),
        )?;
        self.runner.recast(&cast.character);
        self.cast = cast;
        self.controls.bindings = bindings;
        self.faults.list = Vec::new();
        self.plan.clear();
        Ok(())
    }

    /// The AI's plan, or the jump that the player would make now.
    fn trajectory(&mut self) -> Result<Vec<Vector>, Error> {
        let state = &self.poses[1].actor.state;
        let stick = Input::default().stick(self.stride.speed, 0.0);
        match self.settings {
            Some(_) if state.grounded() => Ok(self.runner.rehearse(state, self.stride, true)?.1),
            Some(_) => self
                .runner
                .follow(state, (0..).map(|tick| stick.jump(tick < self.jump.0))),
            None => self.runner.follow(state, self.plan.iter().copied()),
        }
    }
}

impl Game for Rooftops {
    fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    fn command(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Autopilot => {
                let settings = [
                    self.stride.speed,
                    f64::from(self.stride.hold) / f64::from(self.runner.longest_hold()),
                ];
                self.settings = self.settings.xor(Some(settings));
                self.plan.clear();
                self.controls.forget_taps();
            }
            Command::Pause => self.paused ^= true,
            Command::Quit => self.over = true,
            _ => {}
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        if self.watcher.changed() {
            self.broken = self
                .reload()
                .inspect_err(|error| note(format_args!("error: {error}")))
                .err();
        }
        self.camera.elapsed += seconds;
        self.spare += if self.paused {
            0.0
        } else {
            seconds * self.cast.character.tuning.rate
        };
        while self.spare >= 1.0 {
            self.spare -= 1.0;
            self.step().map(drop).or_else(|error| {
                self.faults.switch_off(&mut self.cast.character, error)?;
                self.runner.recast(&self.cast.character);
                Ok::<(), Error>(())
            })?;
            self.recentre()?;
        }
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let trajectory = self.trajectory().unwrap_or_default();
        let [before, now] = &self.poses;
        let tuning = &self.cast.character.tuning;
        let position = before.actor.state.body.position.towards(
            now.actor.state.body.position,
            if now.appeared { 1.0 } else { self.spare },
        );
        let subject = tuning.hull(position, tuning.height).bounds();
        // Looking far ahead shows the next gap.
        let view = self.camera.follow(
            subject,
            Vector::RIGHT * canvas.width as f64 * 2.0,
            None,
            tuning.height,
            canvas.size(),
        );
        self.painter.level(
            canvas,
            view,
            Scene::new(self.runner.level().at(0), tuning.rate),
            0.0,
            &[],
        );
        let colour = if self.settings.is_some() {
            palette::GOLD
        } else {
            palette::GOOD
        };
        // The dots stay where they are as the runner passes them.
        let every = (tuning.rate / 30.0).ceil() as usize;
        marks::dotted(
            canvas,
            view,
            &trajectory[(every - self.tick as usize % every).min(trajectory.len())..],
            every,
            colour,
        );
        for (tick, puff) in &self.puffs {
            puff.draw(
                canvas,
                view,
                ((self.tick - tick) as f64 + self.spare) / tuning.rate,
                *tick,
            );
        }
        Figure::new(&self.cast, &now.actor, now.clip.as_deref(), position).draw(canvas, view);

        let stride = format!(
            "speed {:.0} px/s   jump {:.0} px",
            self.stride.speed * self.runner.top_speed(),
            self.runner.height_of(self.stride)
        );
        let who = if self.settings.is_some() { "YOU" } else { "AI" };
        panels::bar(
            canvas,
            0,
            (&format!("{who}   {stride}"), colour),
            (
                &format!("roof {}   falls {}", self.roof(), self.falls),
                palette::TEXT,
            ),
        );
        let [toggle, jump, left, right, up, down] = [
            Command::Autopilot,
            Command::Jump,
            Command::Left,
            Command::Right,
            Command::Up,
            Command::Down,
        ]
        .map(|command| self.controls.key(command));
        let help = if self.settings.is_some() {
            format!(
                "{jump} jump   {left}/{right} speed   {up}/{down} strength   {toggle} hand back"
            )
        } else {
            format!("{toggle} take over")
        };
        panels::bar(
            canvas,
            canvas.size()[1] - BAR_HEIGHT,
            (&help, palette::FAINT),
            ("", palette::FAINT),
        );
        if let Some(error) =
            self.broken
                .as_ref()
                .or(self.faults.list.last().map(|(_, error)| error))
        {
            panels::error(canvas, BAR_HEIGHT + 3, error, "The run goes on without it.");
        }
    }

    fn is_over(&self) -> bool {
        self.over
    }
}
