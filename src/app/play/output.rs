//! What play writes as it goes: the trace and the recording.

use crate::sim::Tape;
use crate::tools::save::{check_writable, existing_text, open_live, regular_file, save};
use crate::tools::{Row, write_row};
use crate::{Actor, Error};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// No file is touched until the first flush, so a start that fails destroys nothing.
#[derive(Default)]
pub(crate) struct Outputs {
    trace: Option<Trace>,
    recording: Option<Recording>,
    /// Whoever was reading the trace has gone.
    pub closed: bool,
}

impl Outputs {
    /// `tape` is the file that is being played, if any.
    pub fn new(
        trace: Option<&Path>,
        recording: Option<&Path>,
        tape: Option<&Path>,
    ) -> Result<Self, Error> {
        for (flag, other) in [("--record", recording), ("--tape", tape)] {
            if are_one_file(trace, other) {
                let error = Error::new(format!("`--trace` and `{flag}` name the same file"));
                return Err(error.help("give the trace a file of its own"));
            }
        }
        let continues_tape = are_one_file(recording, tape);
        Ok(Self {
            trace: trace.map(Trace::new).transpose()?,
            recording: recording
                .map(|path| Recording::new(path, continues_tape))
                .transpose()?,
            closed: false,
        })
    }

    /// `notices` are the runtime's own events.
    pub(super) fn row(&mut self, tick: u64, actor: Actor, notices: &[&str]) -> Result<(), Error> {
        let Some(trace) = &mut self.trace else {
            return Ok(());
        };
        let row = Row {
            tick,
            character: actor.character(),
            level: actor.level(),
            state: actor.state(),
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
    pub(super) fn keep_run(&mut self, heading: &str, tape: &Tape) {
        if let Some(recording) = &mut self.recording
            && tape.ticks() > 0
        {
            recording.earlier_runs += &format!("\n# An earlier run, with {heading}\n# {tape}\n");
        }
    }

    /// Saves the recording so far, in case the process is killed.
    /// A pipe can't take text back, so it waits for the end.
    pub(super) fn checkpoint(&mut self, heading: &str, tape: &Tape) -> Result<(), Error> {
        match &mut self.recording {
            Some(recording) if regular_file(&recording.path).is_some() => {
                recording.save(heading, tape)
            }
            _ => Ok(()),
        }
    }

    /// Completes both files. A failure of one doesn't cost the other.
    pub(super) fn finish(&mut self, heading: &str, tape: &Tape) -> Result<(), Error> {
        let recorded = self
            .recording
            .take()
            .map_or(Ok(()), |mut recording| recording.save(heading, tape));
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
    fn new(path: &Path) -> Result<Self, Error> {
        check_writable(path)?;
        Ok(Self {
            path: path.to_owned(),
            waiting: Vec::new(),
            out: None,
        })
    }
}

struct Recording {
    path: PathBuf,
    /// What the file held, if it is also the tape being played.
    original: Option<Original>,
    /// Runs that a restart ended. A tape can only hold one, so these are kept as comments.
    earlier_runs: String,
    /// The file is from before this session, and nothing has been saved over it yet.
    holds_older_run: bool,
}

struct Original {
    text: String,
    tape: Tape,
}

impl Recording {
    fn new(path: &Path, continues_tape: bool) -> Result<Self, Error> {
        check_writable(path)?;
        let mut original = None;
        if continues_tape {
            let text = existing_text(path)?;
            let tape = Tape::parse(&path.display().to_string(), &text)?;
            original = Some(Original { text, tape });
        }
        let holds_older_run = regular_file(path).is_some_and(|file| file.exists());
        Ok(Self {
            path: path.to_owned(),
            original,
            earlier_runs: String::new(),
            holds_older_run,
        })
    }

    /// Writes the whole recording again. A rewind may have changed any of it.
    fn save(&mut self, heading: &str, played: &Tape) -> Result<(), Error> {
        if self.holds_older_run && played.ticks() == 0 && self.earlier_runs.is_empty() {
            return Ok(());
        }
        self.holds_older_run = false;
        let text = self.current_run(heading, played) + &self.earlier_runs;
        save(&self.path, text.as_bytes())
    }

    fn current_run(&self, heading: &str, played: &Tape) -> String {
        let fresh = format!("# Recorded with {heading}\n{played:#}\n");
        let Some(Original { text, tape }) = &self.original else {
            return fresh;
        };
        if begins_with(tape, played) {
            text.clone()
        } else if begins_with(played, tape) {
            let added: Tape = played.inputs().skip(tape.ticks() as usize).collect();
            format!(
                "{}\n# Continued with {heading}\n{added:#}\n",
                text.trim_end()
            )
        } else {
            let commented: String = text.lines().map(|line| format!("# {line}\n")).collect();
            format!("{fresh}\n# The tape that this run departed from\n{commented}")
        }
    }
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
