//! A session of `play`: time, commands and ticks.

use super::Game;
use super::actors::{Faults, brain_of, level_of};
use super::camera::Camera;
use super::controls::Controls;
use super::files::{Files, Setup};
use super::output::Outputs;
use super::preview::{Take, Trail};
use super::timeline::{Pose, Record, Timeline};
use crate::ai::{Brain, Pilot, Senses, Target};
use crate::character::Tuning;
use crate::draw::{Canvas, Colour, Painter, palette};
use crate::error::Error;
use crate::load::{Command, Folder, Watcher};
use crate::sim::Tape;
use crate::sim::{Input, TickEvent, Vm};
use crate::tools::Actor;
use crate::tools::PressWatcher;
use crate::world::Vector;

const SLOW_MOTION: f64 = 0.25;
/// Seconds. A step or rewind key repeats after the first, and doubles its speed after the second.
const SCRUB: (f64, f64) = (0.25, 1.5);
/// Seconds for which a notice shows.
const NOTICE: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switches {
    pub paused: bool,
    pub slow: bool,
    pub no_assists: bool,
    pub arcs: bool,
    pub overlay: bool,
    pub graph: bool,
    pub help: bool,
    /// No bars or notices, for a GIF.
    pub bare: bool,
}

pub(crate) struct Session {
    pub(super) setup: Setup,
    pub(super) files: Files,
    /// The player's tuning as it was typed, while the assists are off.
    pub(super) typed: Tuning,
    pub(super) watcher: Watcher,
    pub(super) vm: Vm,
    pub(super) preview_vm: Vm,
    pub(super) timeline: Timeline,
    pub(super) faults: Faults,
    /// Why the files on disk are not the ones that are running.
    pub(super) broken: Option<Error>,
    /// The runtime's events for the next row.
    pub(super) events: Vec<&'static str>,
    pub(super) brains: Vec<Brain>,
    /// For the player's own character. It is made when first needed.
    pub(super) pilot: Option<Pilot>,
    pub(super) destination: Option<Target>,
    /// The last stretch of play, kept in case a long spell in the editor pushes it out of the timeline.
    pub(super) take: Option<Take>,
    /// That stretch before and after the last reload.
    pub(super) comparison: Option<[Trail; 2]>,
    /// Each with the seconds that it has left.
    pub(super) notice: Option<(String, Colour, f64)>,
    pub(super) no_jump_reason: Option<(String, f64)>,
    pub(super) controls: Controls,
    pub(super) camera: Camera,
    pub(super) painter: Painter,
    /// Seconds of play that have not yet made a tick.
    pub(super) spare: f64,
    /// Seconds for which step or rewind has been held.
    scrubbed: f64,
    outputs: Outputs,
    /// The flags that replay this run, and any remarks on why they won't.
    heading: String,
    /// It plays in place of the keyboard for as long as it lasts.
    pub tape: Tape,
    pub ticks_left: u64,
    pub switches: Switches,
}

impl Session {
    /// With `strict`, a script's fault ends the session.
    pub fn new(setup: Setup, mut outputs: Outputs, strict: bool) -> Result<Self, Error> {
        let mut files = setup.load_for_play()?;
        let mut vm = Vm::new();
        let mut faults = Faults {
            fatal: strict,
            ..Faults::default()
        };
        let mut controls = Controls::default();
        controls.bindings = files.bindings.clone();
        let first = first_record(&setup, &mut files, &mut vm, &mut faults)?;
        outputs.row(
            0,
            &files.cast.character,
            &first.player.actor,
            vm.events(),
            &vec!["script_error"; faults.list.len()],
        )?;
        let mut session = Self {
            heading: setup.flags(),
            typed: files.cast.character.tuning,
            watcher: Watcher::new(&setup.project),
            timeline: Timeline::new(first, f64::from(setup.tick_rate)),
            setup,
            files,
            vm,
            preview_vm: Vm::quiet(),
            faults,
            broken: None,
            events: Vec::new(),
            brains: Vec::new(),
            pilot: None,
            destination: None,
            take: None,
            comparison: None,
            notice: None,
            no_jump_reason: None,
            controls,
            camera: Camera::default(),
            painter: Painter::default(),
            spare: 0.0,
            scrubbed: 0.0,
            outputs,
            tape: Tape::default(),
            ticks_left: u64::MAX,
            switches: Switches::default(),
        };
        session.reset_minds();
        Ok(session)
    }

    pub(super) fn rate(&self) -> f64 {
        f64::from(self.setup.tick_rate)
    }

    /// A tape holds only inputs, so the recording says where something else changed.
    pub(super) fn remark(&mut self, change: &str) {
        self.heading += &format!(
            "\n# After tick {}, {change}. This tape can't replay that.",
            self.timeline.now().tick
        );
    }

    pub(super) fn announce(&mut self, text: impl Into<String>, colour: Colour) {
        self.notice = Some((text.into(), colour, NOTICE));
    }

    /// Plans and graphs belong to the files that they were made under.
    pub(super) fn reset_minds(&mut self) {
        let bots = self.files.bots.iter().zip(&self.timeline.now().bots);
        self.brains = bots
            .map(|(bot, pose)| brain_of(bot, &self.files.stage.level, &pose.actor.state))
            .collect();
        self.pilot = None;
    }

    /// Starts the run again from tick 0 under these files.
    pub(super) fn restart(&mut self, setup: Setup, mut files: Files) -> Result<(), Error> {
        let first = first_record(&setup, &mut files, &mut self.vm, &mut self.faults)?;
        self.outputs.keep_run(&self.heading, &self.timeline.tape());
        self.outputs.row(
            0,
            &files.cast.character,
            &first.player.actor,
            self.vm.events(),
            &std::mem::take(&mut self.events),
        )?;
        self.controls.bindings = files.bindings.clone();
        (self.setup, self.files, self.timeline) = (setup, files, Timeline::new(first, self.rate()));
        self.take = None;
        self.comparison = None;
        self.destination = None;
        self.no_jump_reason = None;
        self.heading = self.setup.flags();
        if self.switches.no_assists {
            self.remark("the assists were off");
        }
        self.reset_minds();
        self.camera.cut();
        Ok(())
    }

    pub(super) fn pilot(&mut self) -> &mut Pilot {
        let files = &self.files;
        let state = &self.timeline.now().player.actor.state;
        self.pilot
            .get_or_insert_with(|| Pilot::new(&files.cast.character, &files.stage.level, state))
    }

    /// The tape, or else the AI if it has been asked, or else the player. Touching the controls takes over from the AI.
    fn choose_input(&mut self) -> Result<Input, Error> {
        let tick = self.timeline.now().tick;
        let state = self.timeline.now().player.actor.state;
        let played = self.controls.sample();
        if played != Input::default() {
            self.destination = None;
        }
        let Some(target) = self.destination.clone() else {
            return Ok(self.tape.get(tick).unwrap_or(played));
        };
        let arrived = self.pilot().has_arrived(&state, tick, &target);
        let lost = self.pilot().has_given_up(&target);
        if arrived || lost {
            self.announce(
                if arrived {
                    "The AI has arrived"
                } else {
                    "The AI found no way there"
                },
                if arrived {
                    palette::GOOD
                } else {
                    palette::WARM
                },
            );
            self.destination = None;
        }
        self.pilot()
            .steer(&state, tick, Some(&target))
            .or_else(|error| {
                self.pilot = None;
                self.faults
                    .switch_off(&mut self.files.cast.character, error)
                    .map(|()| played)
            })
    }

    fn tick(&mut self) -> Result<(), Error> {
        let faults_before = self.faults.list.len();
        let input = self.choose_input()?;
        let mut record = self.timeline.now().clone();
        let Files {
            stage, cast, bots, ..
        } = &mut self.files;
        for ((bot, brain), pose) in bots.iter_mut().zip(&mut self.brains).zip(&mut record.bots) {
            let senses = Senses {
                tick: record.tick,
                own: &pose.actor.state,
                player: &record.player.actor.state,
                waypoints: &stage.waypoints,
            };
            let running = bot.cast.character.running;
            let input = brain.decide(&senses).or_else(|error| {
                self.faults
                    .switch_off(&mut bot.cast.character, error)
                    .map(|()| Input::default())
            })?;
            let level = level_of(bot, &stage.level);
            *pose = pose.stepped(
                &mut self.vm,
                &mut self.faults,
                &mut bot.cast,
                &level,
                record.tick,
                input,
            )?;
            if bot.cast.character.running != running {
                *brain = brain_of(bot, &stage.level, &pose.actor.state);
            }
        }
        record.player = record.player.stepped(
            &mut self.vm,
            &mut self.faults,
            cast,
            &stage.level,
            record.tick,
            input,
        )?;
        record.tick += 1;
        record.input = input;

        let events = self.vm.events();
        self.comparison.take_if(|_| events.log.has(TickEvent::Jump));
        if events.log.has(TickEvent::Die) {
            record.clock = (record.tick, None);
        } else if events.contains("goal") {
            record.clock.1.get_or_insert(record.tick);
        } else if record.clock == (record.tick - 1, None) && input == Input::default() {
            // The clock waits for the first move.
            record.clock.0 = record.tick;
        }
        let ignored = record.presses.watch(
            record.tick,
            &cast.character,
            input,
            &record.player.actor.state,
            events.log,
        );
        if let Some(ignored) = ignored.filter(|_| self.destination.is_none()) {
            self.no_jump_reason = Some((format!("No jump: {}", ignored.reason), NOTICE));
        }
        if self.faults.list.len() > faults_before {
            self.events.push("script_error");
            self.pilot = None;
        }
        self.outputs.row(
            record.tick,
            &cast.character,
            &record.player.actor,
            events,
            &std::mem::take(&mut self.events),
        )?;
        let ends_second = record.tick.is_multiple_of(u64::from(self.setup.tick_rate));
        let goes_idle = input == Input::default() && self.timeline.now().input != input;
        self.timeline.push(record);
        self.ticks_left -= 1;
        if goes_idle {
            self.take = Take::latest(&self.timeline, self.rate());
        }
        // A session that is killed loses at most a second of its recording.
        if ends_second {
            self.outputs
                .checkpoint(&self.heading, &self.timeline.tape())
        } else {
            Ok(())
        }
    }

    /// Goes back or on by some ticks, through what was played if there is any.
    fn scrub(&mut self, ticks: isize) -> Result<(), Error> {
        self.switches.paused = true;
        let unplayed = ticks - self.timeline.behind() as isize;
        self.timeline.seek(ticks);
        (0..unplayed).try_for_each(|_| if self.is_over() { Ok(()) } else { self.tick() })
    }

    fn keep_scrubbing(&mut self, seconds: f64) -> Result<(), Error> {
        let way = isize::from(self.controls.holds(Command::Step))
            - isize::from(self.controls.holds(Command::Rewind));
        let ticks_after = |held: f64| {
            (((held - SCRUB.0).max(0.0) + (held - SCRUB.1).max(0.0) * 2.0) * self.rate()) as isize
        };
        let ticks = ticks_after(self.scrubbed + seconds) - ticks_after(self.scrubbed);
        self.scrubbed = if way == 0 {
            0.0
        } else {
            self.scrubbed + seconds
        };
        if way == 0 {
            Ok(())
        } else {
            self.scrub(way * ticks)
        }
    }

    fn hand_over(&mut self) {
        let goals = self.files.stage.level.geometry.zones.goals();
        match self.destination.take() {
            Some(_) => self.announce("You have the controls", palette::TEXT),
            None if goals.is_empty() => self.announce(
                "This level has no goal: click where the AI should go",
                palette::WARM,
            ),
            None => self.destination = Some(Target::Zones(goals)),
        }
    }
}

impl Game for Session {
    fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    fn command(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Respawn => {
                return self
                    .restart(self.setup.clone(), self.files.clone())
                    .or_else(|error| self.refuse(error));
            }
            Command::NextCharacter => return self.cycle(Folder::Characters),
            Command::NextLevel => return self.cycle(Folder::Levels),
            Command::Assists => self.toggle_assists(),
            Command::Step => return self.scrub(1),
            Command::Rewind => return self.scrub(-1),
            Command::Pause => self.switches.paused ^= true,
            Command::SlowMotion => self.switches.slow ^= true,
            Command::Arcs => self.switches.arcs ^= true,
            Command::Overlay => self.switches.overlay ^= true,
            Command::Graph => self.switches.graph ^= true,
            Command::Help => self.switches.help ^= true,
            Command::Autopilot => self.hand_over(),
            Command::Quit => self.ticks_left = 0,
            Command::Left
            | Command::Right
            | Command::Up
            | Command::Down
            | Command::Jump
            | Command::Action
            | Command::Special => {}
        }
        Ok(())
    }

    fn click(&mut self, position: [f64; 2]) {
        let tick = self.timeline.now().tick;
        self.destination = self
            .camera
            .view
            .map(|view| self.pilot().spot_near(view.to_world(position), tick));
    }

    fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        if self.watcher.changed() {
            self.reload();
        }
        self.camera.elapsed += seconds;
        self.keep_scrubbing(seconds)?;
        if self.switches.graph && self.pilot().survey().is_err() {
            self.switches.graph = false;
        }
        if self.switches.paused {
            self.controls.forget_taps();
        } else {
            self.spare += seconds * if self.switches.slow { SLOW_MOTION } else { 1.0 };
            self.no_jump_reason.take_if(|(_, left)| {
                *left -= seconds;
                *left <= 0.0
            });
        }
        self.notice.take_if(|(.., left)| {
            *left -= seconds;
            *left <= 0.0
        });
        while !self.switches.paused && self.spare * self.rate() >= 1.0 - 1e-9 && !self.is_over() {
            self.spare -= 1.0 / self.rate();
            self.tick()?;
        }
        self.outputs.flush()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.draw_scenery(canvas);
        self.draw_hud(canvas);
    }

    fn is_over(&self) -> bool {
        self.ticks_left == 0 || self.outputs.closed
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.outputs.finish(&self.heading, &self.timeline.tape())
    }
}

/// The player is spawned last, which leaves its events in `vm` for row 0.
fn first_record(
    setup: &Setup,
    files: &mut Files,
    vm: &mut Vm,
    faults: &mut Faults,
) -> Result<Record, Error> {
    let level = &files.stage.level;
    let mut bots = Vec::new();
    for bot in &mut files.bots {
        let level = level_of(bot, level);
        bots.push(Pose::new(faults.shield(&mut bot.cast, |cast| {
            Actor::spawn(vm, cast, level.at(0), Vector::ZERO)
        })?));
    }
    let player = Pose::new(faults.shield(&mut files.cast, |cast| {
        Actor::spawn(vm, cast, level.at(0), setup.velocity)
    })?);
    Ok(Record {
        tick: 0,
        input: Input::default(),
        player,
        bots,
        presses: PressWatcher::default(),
        clock: (0, None),
    })
}
