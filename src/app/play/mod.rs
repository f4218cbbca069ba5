//! `pronk play`: a level, with the tools for tuning a character in it.

mod bands;
mod course;
mod hud;
mod job;
mod judge;
mod output;
#[cfg(feature = "panel")]
mod panel;
#[cfg(feature = "panel")]
mod panel_bands;
mod preview;
mod scenery;
mod scrubbing;
mod sweeping;
mod switching;
mod tuning;
mod verdict;

pub(crate) use output::Outputs;
#[cfg(feature = "panel")]
pub(super) use {hud::buttons, job::Pace};

use super::live::Live;
use super::note::note;
use super::session::{Mode, Session};
use super::setup::Setup;
use crate::draw::{Canvas, Colour, palette};
use crate::load::Command;
use crate::sim::Tape;
use crate::{Activity, Destination, Error, Input, Snapshot};
use judge::{Finding, Judge};
use preview::Preview;

/// Seconds that can be rewound.
const REMEMBERED: f64 = 90.0;
const SLOW_MOTION: f64 = 0.25;
/// Seconds for which a notice shows.
const NOTICE_SECONDS: f64 = 2.5;
const WARNING_SECONDS: f64 = 8.0;

/// What is drawn over the level.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shown {
    pub arcs: bool,
    pub overlay: bool,
    pub graph: bool,
    pub help: bool,
    pub grid: bool,
    /// An imported map shows what its parts were taken for, until this is set.
    pub hides_guesses: bool,
    pub survey: bool,
    /// Whether the level can be beaten. It is worked out only where there is someone to see it.
    pub verdict: bool,
    /// The bars and the notices, which a GIF leaves out.
    pub bars: bool,
    /// Fingers do the playing, so the keys are not named.
    pub hides_keys: bool,
}

struct Notice {
    text: String,
    colour: Colour,
    seconds_left: f64,
}

impl Notice {
    fn new(text: impl Into<String>, colour: Colour) -> Self {
        Self {
            text: text.into(),
            colour,
            seconds_left: NOTICE_SECONDS,
        }
    }

    fn warning(text: impl Into<String>) -> Self {
        Self {
            seconds_left: WARNING_SECONDS,
            ..Self::new(text, palette::WARM)
        }
    }

    fn age(notice: &mut Option<Self>, seconds: f64) {
        if let Some(showing) = notice {
            showing.seconds_left -= seconds;
            if showing.seconds_left <= 0.0 {
                *notice = None;
            }
        }
    }
}

pub(crate) struct Play {
    /// It plays in place of the keyboard for as long as it lasts.
    pub tape: Tape,
    pub ticks_left: u64,
    pub shown: Shown,
    pub(super) setup: Setup,
    pub(super) course: course::Course,
    pub(super) preview: Preview,
    pub(super) workbench: tuning::Workbench,
    pub(super) judge: Judge,
    /// The planner's route, while it is being played.
    route: Option<Tape>,
    /// It is to be played as soon as it is known.
    wants_route: bool,
    /// The runtime's own events, for the next row of the trace.
    pub(super) row_notices: Vec<&'static str>,
    has_assists: bool,
    notice: Option<Notice>,
    no_jump_reason: Option<Notice>,
    /// Seconds for which step or rewind has been held.
    scrubbed: f64,
    /// Every input since tick 0, with any future that a rewind has left.
    inputs: Tape,
    outputs: Outputs,
    /// What a tape needs to replay this run, and any remarks on why it won't.
    heading: String,
}

impl Play {
    /// Hides all that is meant for the designer.
    #[cfg(feature = "panel")]
    pub(super) fn begin_playtest(&mut self) {
        self.course.is_playtest = true;
        self.shown.hides_guesses = true;
        self.notice = None;
    }

    /// With `strict`, a script's fault ends the session.
    pub fn start(setup: Setup, mut outputs: Outputs, strict: bool) -> Result<Session<Self>, Error> {
        let mut game = setup.open_level()?;
        game.tolerate_script_errors(!strict);
        let player = setup.add_everyone(&mut game)?;
        let mut live = Live::new(game, player, REMEMBERED)?;
        let notices = vec!["script_error"; live.note_script_errors()];
        outputs.row(0, live.player(), &notices)?;
        let warning = setup.note_things(&live.game, player);
        let mut play = Self {
            tape: Tape::default(),
            ticks_left: u64::MAX,
            shown: Shown {
                bars: true,
                ..Shown::default()
            },
            heading: setup.tape_heading(),
            setup,
            course: Default::default(),
            preview: Preview::new(),
            workbench: Default::default(),
            judge: Judge::default(),
            route: None,
            wants_route: false,
            row_notices: Vec::new(),
            has_assists: true,
            notice: warning.map(|warning| Notice::warning(warning.message())),
            no_jump_reason: None,
            scrubbed: 0.0,
            inputs: Tape::default(),
            outputs,
        };
        play.read_values(&live);
        Ok(Session::new(live, play))
    }

    /// The inputs that lead to the present.
    pub(super) fn played(&self, live: &Live) -> Tape {
        let mut tape = self.inputs.clone();
        tape.resize(live.timeline.now().tick());
        tape
    }

    /// Every run so far, as a tape.
    #[cfg(feature = "panel")]
    pub(super) fn recording(&self, live: &Live) -> String {
        let hash = live.timeline.now().hash();
        self.outputs
            .recording(&self.heading, &self.played(live), hash)
    }

    /// Takes in what the planner has found, and puts the next question.
    pub(super) fn attend(&mut self, live: &Live) {
        if self.shown.verdict {
            // With the panel open the survey is kept up, so that a change has one to be compared
            // with. Only the chosen value's band comes before that.
            let keeps_survey = self.workbench.is_open && !self.awaits_chosen_band();
            self.judge.attend(live, self.shown.survey || keeps_survey);
            self.attend_bands(live);
        }
    }

    /// A tape holds only inputs, so the recording says where something else changed.
    fn remark(&mut self, live: &Live, change: &str) {
        let tick = live.game.tick_count();
        self.heading += &format!("\n# After tick {tick}, {change}. This tape can't replay that.");
    }

    fn announce(&mut self, text: impl Into<String>, colour: Colour) {
        self.notice = Some(Notice::new(text, colour));
    }

    /// Reports something that could not be done, and plays on.
    fn refuse(&mut self, error: &Error) {
        note(format_args!("error: {error}"));
        let text = error.to_string();
        self.announce(text.lines().next().unwrap_or_default(), palette::ERROR);
    }

    fn note_script_errors(&mut self, live: &mut Live) {
        if live.note_script_errors() > 0 {
            self.row_notices.push("script_error");
            self.judge.begin_change();
        }
    }

    fn write_row(&mut self, live: &mut Live) -> Result<(), Error> {
        self.note_script_errors(live);
        let notices = std::mem::take(&mut self.row_notices);
        self.outputs
            .row(live.game.tick_count(), live.player(), &notices)
    }

    /// Whether the verdict, or the survey on show, is still to come.
    pub(super) fn is_judging(&self) -> bool {
        self.judge.route().is_awaited()
            || self.judge.is_easing()
            || (self.shown.survey && self.judge.survey().is_awaited())
    }

    /// Starts the run again, with the route at the controls.
    /// Without one, it plays the nearest miss.
    fn play_route(&mut self, live: &mut Live) -> Result<(), Error> {
        let Finding::Known(route) = self.judge.route() else {
            self.announce("There is no route to play", palette::WARM);
            return Ok(());
        };
        let tape = route.shown_inputs().iter().copied().collect();
        let what = if route.arrives() {
            "the route"
        } else {
            "the nearest miss"
        };
        self.start_again(live)?;
        if live.game.tick_count() == 0 {
            self.route = Some(tape);
            live.paused = false;
            self.announce(format!("Playing {what}"), palette::TEXT);
        }
        Ok(())
    }

    fn toggle_autopilot(&mut self, live: &mut Live) -> Result<(), Error> {
        if live.player().destination().is_some() {
            live.game.clear_destination(live.player)?;
            self.announce("You have the controls", palette::TEXT);
        } else if live.game.send_to(live.player, Destination::Goal).is_err() {
            self.announce(
                "This level has no goal: click where the AI should go",
                palette::WARM,
            );
        }
        Ok(())
    }
}

impl Mode for Play {
    /// The AI plays if it has been asked, or else the tape, or else the player.
    fn tick(&mut self, live: &mut Live) -> Result<(), Error> {
        let tick = live.game.tick_count();
        let held = live.controls.sample();
        if held != Input::default() {
            // Touching the controls takes over from the AI.
            live.game.clear_destination(live.player)?;
            self.route = None;
        }
        self.route.take_if(|route| tick >= route.ticks());
        let ai_plays = live.player().destination().is_some();
        let last_input = live.player().input();
        live.tick(
            self.route
                .as_ref()
                .unwrap_or(&self.tape)
                .get(tick)
                .unwrap_or(held),
        )?;
        self.ticks_left -= 1;

        let player = live.player();
        self.inputs.resize(tick);
        self.inputs.push(player.input(), 1);
        if player.events().contains("jump") && self.workbench.attempt.is_none() {
            self.preview.comparison = None;
        }
        if player.input() == Input::default() && last_input != Input::default() {
            self.preview.keep_last_stretch(live);
        }
        if ai_plays {
            match player.activity() {
                Activity::Arrived => self.announce("The AI has arrived", palette::GOOD),
                Activity::GaveUp => self.announce("The AI found no way there", palette::WARM),
                _ => {}
            }
        } else if let Some(reason) = player.ignored_press()
            && self.route.is_none()
            && !self.course.is_playtest
        {
            self.no_jump_reason = Some(Notice::new(format!("No jump: {reason}"), palette::WARM));
        }

        self.course.watch(player);
        self.write_row(live)?;
        // A session that is killed loses at most a second of its recording.
        if (tick + 1).is_multiple_of(u64::from(self.setup.tick_rate)) {
            self.outputs.checkpoint(&self.heading, &self.inputs)?;
        }
        Ok(())
    }

    fn command(&mut self, live: &mut Live, command: Command) -> Result<(), Error> {
        match command {
            Command::Respawn => self.start_again(live)?,
            Command::NextCharacter => self.next_character(live),
            Command::NextLevel => self.next_level(live)?,
            Command::Assists => self.toggle_assists(live)?,
            Command::Step => self.scrub(live, 1)?,
            Command::Rewind => self.scrub(live, -1)?,
            Command::Autopilot => self.toggle_autopilot(live)?,
            Command::SlowMotion => live.pace = if live.pace == 1.0 { SLOW_MOTION } else { 1.0 },
            Command::Arcs => self.shown.arcs = !self.shown.arcs,
            Command::Overlay => self.shown.overlay = !self.shown.overlay,
            Command::Graph => self.shown.graph = !self.shown.graph,
            Command::Help => self.shown.help = !self.shown.help,
            Command::Guesses => self.shown.hides_guesses = !self.shown.hides_guesses,
            Command::Grid => self.shown.grid = !self.shown.grid,
            Command::Survey => self.shown.survey = !self.shown.survey,
            Command::Route => self.wants_route = true,
            Command::ZoomOut => live.camera.zoom(-1),
            Command::ZoomIn => live.camera.zoom(1),
            Command::WholeLevel => live.camera.shows_whole_level = !live.camera.shows_whole_level,
            Command::Panel => self.toggle_panel(live),
            Command::PreviousValue
            | Command::NextValue
            | Command::Decrease
            | Command::Increase
            | Command::Undo => self.tuning_key(live, command),
            _ => {}
        }
        Ok(())
    }

    /// Puts the character there, at rest.
    fn modified_click(&mut self, live: &mut Live, position: [f64; 2]) {
        match live.game.place(live.player, position) {
            Ok(true) => {
                let [vx, vy] = live.player().state().velocity();
                _ = live.game.push(live.player, [-vx, -vy]);
                _ = live.game.clear_destination(live.player);
                live.game_changed();
                self.route = None;
                self.preview.forget(live);
                self.remark(live, "the character was put somewhere else");
            }
            Ok(false) => self.announce("There is no room there", palette::WARM),
            Err(error) => self.refuse(&error),
        }
    }

    #[cfg(feature = "panel")]
    fn shows_panel(&self) -> bool {
        self.workbench.is_open
    }

    #[cfg(feature = "panel")]
    fn panel(&mut self, live: &mut Live, ui: &mut egui::Ui) {
        self.show_panel(live, ui);
    }

    fn click(&mut self, live: &mut Live, position: [f64; 2]) {
        if self.workbench.is_open && self.choose_thing(live, position) {
            return;
        }
        self.route = None;
        if let Err(error) = live.game.send_to(live.player, Destination::Point(position)) {
            self.refuse(&error);
        }
    }

    fn saved(&mut self, live: &mut Live, before: Option<&Snapshot>) {
        let Some(before) = before else {
            self.row_notices.push("reload_error");
            self.notice = None;
            return;
        };
        self.note_script_errors(live);
        self.row_notices.push("reload");
        let is_own_save = self.follow_reload(live, before);
        if !is_own_save {
            self.remark(live, "the files changed");
        }
        let about_things = self.setup.note_things(&live.game, live.player);
        match live.game.warnings().next().or(about_things.as_ref()) {
            Some(warning) => {
                let text = format!("Reloaded, but {}", warning.message());
                self.notice = Some(Notice::warning(text));
            }
            None if is_own_save => {}
            None => self.announce("Reloaded", palette::GOOD),
        }
    }

    fn end_frame(&mut self, live: &mut Live, seconds: f64) -> Result<(), Error> {
        self.keep_scrubbing(live, seconds)?;
        self.follow_keys(live, seconds);
        self.follow_course(live)?;
        self.attend(live);
        if self.wants_route && !self.judge.route().is_awaited() {
            self.wants_route = false;
            self.play_route(live)?;
        }
        if self.shown.graph && live.game.build_surface_graph(live.player).is_err() {
            self.shown.graph = false;
        }
        Notice::age(&mut self.notice, seconds);
        if !live.paused {
            Notice::age(&mut self.no_jump_reason, seconds);
        }
        self.outputs.flush()
    }

    fn draw(&mut self, live: &mut Live, canvas: &mut Canvas) {
        // An `on_draw` can fail while no ticks run.
        self.note_script_errors(live);
        let boxes = self.place_boxes(live, canvas);
        self.draw_scenery(live, canvas);
        for text_box in boxes {
            text_box.paint(canvas);
        }
        self.draw_bars(live, canvas);
    }

    fn is_over(&self) -> bool {
        self.ticks_left == 0 || self.outputs.closed
    }

    fn finish(&mut self, live: &Live) -> Result<(), Error> {
        let played = self.played(live);
        self.outputs.finish(&self.heading, &played)
    }
}

#[cfg(any(feature = "panel", test))]
impl Session<Play> {
    /// As if these files had been saved, in a project that has them from no disk.
    pub(super) fn write_files<'a>(&mut self, files: impl IntoIterator<Item = (&'a str, &'a str)>) {
        let mut project = self.mode.setup.project.clone();
        for (path, text) in files {
            project = project.with_file(path, text);
        }
        self.mode.setup.project = project.clone();
        let outcome = super::controls::load_bindings(&project)
            .and_then(|bindings| self.live.game.set_project(project).map(|()| bindings));
        self.saved(outcome);
    }
}
