//! What play writes as it goes: the trace and the recording.

use crate::app::note::note;
use crate::sim::Tape;
use crate::tools::save::{existing_text, open_live, regular_file, save};
use crate::tools::{EARLIER_RUN, Recording, Replay, Row, Trail, write_row};
use crate::{Actor, Error, Input};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// No file is touched until the first flush, so a start that fails destroys nothing.
#[derive(Default)]
pub(crate) struct Outputs {
    trace: Option<Trace>,
    recorder: Option<Recorder>,
    replay: Replay,
    /// Whoever was reading the trace has gone.
    pub closed: bool,
}

impl Outputs {
    /// `played` is the tape that is being played, if any. The caller has both paths guarded.
    pub fn new(
        trace: Option<&Path>,
        record: Option<&Path>,
        played: Option<&Recording>,
    ) -> Result<Self, Error> {
        let tape = played.and_then(|played| played.path.as_deref());
        if are_one_file(trace, tape) {
            let error = Error::new("`--trace` and `--tape` name the same file");
            return Err(error.help("give the trace a file of its own"));
        }
        let continues_tape = are_one_file(record, tape);
        Ok(Self {
            trace: trace.map(Trace::new),
            recorder: record
                .map(|path| Recorder::new(path, continues_tape))
                .transpose()?,
            replay: played.map(|it| it.replay.clone()).unwrap_or_default(),
            closed: false,
        })
    }

    /// A recording that goes to no file, for [`recording`](Self::recording) to give.
    #[cfg(feature = "panel")]
    pub fn in_memory() -> Self {
        Self {
            recorder: Some(Recorder::default()),
            ..Self::default()
        }
    }

    /// The tape of all runs so far. Its own run is the latest in which anything was pressed.
    #[cfg(feature = "panel")]
    pub(super) fn recording(&self, heading: &str, tape: &Tape, hash: u64) -> String {
        let Some(recorder) = &self.recorder else {
            return String::new();
        };
        let present = recorder.run(heading, tape, hash);
        let all = recorder.earlier_runs.iter().chain([&present]);
        let mut runs: Vec<&Run> = all.filter(|run| !run.is_idle).collect();
        let own = runs.pop().unwrap_or(&present);
        own.text.clone() + &as_comments(runs)
    }

    /// `notices` are the runtime's own events.
    pub(super) fn row(&mut self, tick: u64, actor: Actor, notices: &[&str]) -> Result<(), Error> {
        let position = actor.state().position();
        if let Some(warning) = self.replay.watch(tick, position) {
            note(format_args!("warning: {warning}"));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.trail.end_at(tick, position);
        }
        let Some(trace) = &mut self.trace else {
            return Ok(());
        };
        let row = Row {
            tick,
            character: actor.character(),
            level: actor.level(),
            state: actor.state(),
            bodies: actor.bodies(),
            clip: actor.clip(),
            notices,
            events: actor.events(),
        };
        write_row(&mut trace.waiting, row).map_err(cannot_trace)
    }

    /// Hands the trace's reader the rows so far.
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let Some(trace) = &mut self.trace else {
            return Ok(());
        };
        let out = match &mut trace.out {
            Some(out) => out,
            None => trace.out.insert(open_live(&trace.path)?),
        };
        let rows = std::mem::take(&mut trace.waiting);
        match out.write_all(&rows).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.trace = None;
                self.closed = true;
                Ok(())
            }
            written => written.map_err(cannot_trace),
        }
    }

    /// Keeps a run that a restart is ending.
    pub(super) fn keep_run(&mut self, heading: &str, tape: &Tape, hash: u64) {
        if let Some(recorder) = &mut self.recorder
            && tape.ticks() > 0
        {
            let run = recorder.run(heading, tape, hash);
            recorder.earlier_runs.push(run);
        }
    }

    /// Saves the recording so far, in case the process is killed.
    /// A pipe can't take text back, so it waits for the end.
    pub(super) fn checkpoint(&mut self, heading: &str, tape: &Tape) -> Result<(), Error> {
        match &mut self.recorder {
            Some(recorder) if recorder.path.as_deref().and_then(regular_file).is_some() => {
                recorder.save(heading, tape)
            }
            _ => Ok(()),
        }
    }

    /// Completes both files. A failure of one doesn't cost the other.
    pub(super) fn finish(&mut self, heading: &str, tape: &Tape) -> Result<(), Error> {
        let recorded = self
            .recorder
            .take()
            .map_or(Ok(()), |mut recorder| recorder.save(heading, tape));
        let flushed = self.flush();
        recorded.and(flushed)
    }
}

struct Trace {
    path: PathBuf,
    /// The rows since the last flush.
    waiting: Vec<u8>,
    out: Option<Box<dyn Write>>,
}

impl Trace {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            waiting: Vec::new(),
            out: None,
        }
    }
}

#[derive(Default)]
struct Recorder {
    path: Option<PathBuf>,
    /// What the file held, if it is also the tape being played.
    original: Option<Original>,
    trail: Trail,
    /// Runs that a restart ended. A tape can only hold one, so these are kept as comments.
    earlier_runs: Vec<Run>,
    /// The file is from before this session, and nothing has been saved over it yet.
    holds_older_run: bool,
}

struct Run {
    text: String,
    #[cfg_attr(not(feature = "panel"), allow(dead_code, reason = "only a page asks"))]
    is_idle: bool,
}

struct Original {
    text: String,
    tape: Tape,
}

impl Recorder {
    fn new(path: &Path, continues_tape: bool) -> Result<Self, Error> {
        let mut original = None;
        if continues_tape {
            let text = existing_text(path)?;
            let tape = Tape::parse(&path.display().to_string(), &text)?;
            original = Some(Original { text, tape });
        }
        let holds_older_run = regular_file(path).is_some_and(|file| file.exists());
        Ok(Self {
            path: Some(path.to_owned()),
            original,
            trail: Trail::default(),
            earlier_runs: Vec::new(),
            holds_older_run,
        })
    }

    /// Writes the whole recording again. A rewind may have changed any of it.
    fn save(&mut self, heading: &str, played: &Tape) -> Result<(), Error> {
        if self.holds_older_run && played.ticks() == 0 && self.earlier_runs.is_empty() {
            return Ok(());
        }
        self.holds_older_run = false;
        let text = self.current_run(heading, played) + &as_comments(&self.earlier_runs);
        let path = self.path.as_ref();
        path.map_or(Ok(()), |path| save(path, text.as_bytes()))
    }

    /// `hash` is the trace's, after the last tick.
    fn run(&self, heading: &str, tape: &Tape, hash: u64) -> Run {
        let trail = self.trail.lines(tape.ticks());
        Run {
            text: format!("{heading}\n{tape:#}\n{trail}# It ends with the hash {hash:016x}.\n"),
            is_idle: tape.inputs().all(|input| input == Input::default()),
        }
    }

    fn current_run(&self, heading: &str, played: &Tape) -> String {
        let trail = self.trail.lines(played.ticks());
        let fresh = format!("{heading}\n{played:#}\n{trail}");
        let Some(Original { text, tape }) = &self.original else {
            return fresh;
        };
        if begins_with(tape, played) {
            text.clone()
        } else if begins_with(played, tape) {
            let added: Tape = played.inputs().skip(tape.ticks() as usize).collect();
            // This run's conditions and trail cover the whole tape, and take the place of the old.
            let kept = text
                .trim_end()
                .lines()
                .filter(|line| !Recording::is_entry(line));
            let kept: String = kept.map(|line| format!("{line}\n")).collect();
            format!("{heading}\n{kept}# Continued\n{added:#}\n{trail}")
        } else {
            let old = commented(text);
            format!("{fresh}\n# The tape that this run departed from\n{old}")
        }
    }
}

fn as_comments<'a>(runs: impl IntoIterator<Item = &'a Run>) -> String {
    let comment = |run: &Run| format!("\n# {EARLIER_RUN}\n{}", commented(&run.text));
    runs.into_iter().map(comment).collect()
}

fn commented(text: &str) -> String {
    text.lines().map(|line| format!("# {line}\n")).collect()
}

fn begins_with(tape: &Tape, start: &Tape) -> bool {
    let mut cut = tape.clone();
    cut.resize(start.ticks().min(tape.ticks()));
    cut == *start
}

fn are_one_file(one: Option<&Path>, other: Option<&Path>) -> bool {
    let file = one.and_then(regular_file);
    file.is_some() && file == other.and_then(regular_file)
}

fn cannot_trace(error: io::Error) -> Error {
    Error::new(format!("can't write the trace: {error}"))
}
