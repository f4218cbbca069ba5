//! Working a sweep on several threads, with its progress on stderr.

use crate::Error;
use crate::app::{is_interrupted, note};
use crate::cli::waiting::REPORT_EVERY;
use crate::tools::sweep::Sweep;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// Between two looks at whether Ctrl-C has been pressed.
const PAUSE: Duration = Duration::from_millis(50);

/// Returns when the sweep is done, or on Ctrl-C.
pub(super) fn work(sweep: &mut Sweep, threads: usize) -> Result<(), Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::new(format!("can't start the threads: {error}")))?;
    let bar = ProgressBar::new(0);
    if let Ok(style) = ProgressStyle::with_template("{bar:30} {pos} of {len} values, {elapsed}") {
        bar.set_style(style);
    }
    let (sender, receiver) = mpsc::channel();
    let mut running = 0;
    let mut reported = Instant::now();
    while !sweep.is_done() && !is_interrupted() {
        let ready = std::iter::from_fn(|| sweep.take());
        let ready: Vec<_> = ready.take(threads - running).collect();
        running += ready.len();
        for (ticket, mut probe) in ready {
            // With fewer values than threads, each search has several.
            probe.threads = threads / running;
            let sender = sender.clone();
            pool.spawn(move || {
                let mut slices = std::iter::repeat_with(|| probe.work(u64::MAX));
                _ = sender.send((ticket, slices.find_map(|finding| finding)));
            });
        }
        if let Ok((ticket, Some(finding))) = receiver.recv_timeout(PAUSE) {
            sweep.settle(ticket, finding);
            running -= 1;
        }

        let (tried, all) = sweep.progress();
        bar.set_length(all as u64);
        bar.set_position(tried as u64);
        if !std::io::stderr().is_terminal() && reported.elapsed() > REPORT_EVERY {
            note(format_args!("sweeping: {tried} of {all} values"));
            reported = Instant::now();
        }
    }
    bar.finish_and_clear();
    Ok(())
}
