//! A session in real time, without a window.

use super::interrupt;
use super::session::{LONGEST_CATCH_UP, Mode, Session};
use crate::Error;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(2);

pub(crate) fn run_headless(session: &mut Session<dyn Mode>) -> Result<(), Error> {
    let mut last_frame = Instant::now();
    let mut played = Ok(());
    while played.is_ok() && !session.is_over() && !interrupt::is_requested() {
        std::thread::sleep(FRAME);
        let elapsed = last_frame.elapsed();
        last_frame += elapsed;
        played = session.advance(elapsed.as_secs_f64().min(LONGEST_CATCH_UP));
    }
    let finished = session.finish();
    played.and(finished)
}
