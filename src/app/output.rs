//! What a session writes as it goes: messages, the trace and the recording.

use crate::error::Error;
use crate::sim::{Character, Events};
use crate::trace::{Actor, Tape, write_row};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

/// Writes a line to stderr, even a closed one, without panicking.
pub(crate) fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

#[derive(Default)]
pub(crate) struct Outputs {
    pub trace: Option<Box<dyn Write>>,
    pub recording: Option<PathBuf>,
    /// Runs that a restart ended. A tape can only hold one, so these are kept as comments.
    earlier_runs: String,
    /// Whoever was reading the trace has gone.
    pub closed: bool,
}

impl Outputs {
    pub fn new(trace: Option<Box<dyn Write>>, recording: Option<PathBuf>) -> Self {
        Self { trace, recording, ..Self::default() }
    }

    pub(super) fn row(
        &mut self,
        tick: u64,
        character: &Character,
        actor: &Actor,
        events: Events,
        notices: &[&str],
    ) -> Result<(), Error> {
        let written = self.trace.as_mut().map_or(Ok(()), |out| write_row(out, tick, character, actor, events, notices));
        self.check(written)
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let flushed = self.trace.as_mut().map_or(Ok(()), Write::flush);
        self.check(flushed)
    }

    fn check(&mut self, outcome: io::Result<()>) -> Result<(), Error> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => (self.trace, self.closed) = (None, true),
            Err(error) => return Err(Error::new(format!("can't write the trace: {error}"))),
            Ok(()) => {}
        }
        Ok(())
    }

    pub(super) fn keep_run(&mut self, heading: &str, tape: &Tape) {
        if self.recording.is_some() && tape.ticks() > 0 {
            self.earlier_runs += &format!("\n# An earlier run, with {heading}\n# {tape}\n");
        }
    }

    /// Writes the whole recording again. A rewind may have changed any of it.
    pub(super) fn record(&self, heading: &str, tape: &Tape) -> Result<(), Error> {
        let Some(path) = &self.recording else { return Ok(()) };
        let text = format!("# Recorded with {heading}\n{tape:#}\n{}", self.earlier_runs);
        std::fs::write(path, text)
            .map_err(|error| Error::new(format!("can't write the recording: {error}")).in_file(&path.display().to_string()))
    }
}
