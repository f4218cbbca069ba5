//! Sharing pure work among threads, each with a simulator of its own.

use super::simulator::Simulator;
use crate::error::Error;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// A batch has no more jobs than this.
const MOST_THREADS: usize = 32;

impl Simulator {
    /// Has `share` use this many threads.
    pub fn use_threads(&mut self, count: usize) {
        let helper = || Self::new(self.stage(), self.start.clone());
        self.helpers = std::iter::repeat_with(helper)
            .take(count.clamp(1, MOST_THREADS) - 1)
            .collect();
    }

    /// Does the work for the first of some items, or with more threads than one for all of them,
    /// and returns the results in order.
    pub fn share<Item: Sync, Made: Send>(
        &mut self,
        items: &[Item],
        work: impl Fn(&mut Self, &Item) -> Result<Made, Error> + Sync,
    ) -> Result<Vec<Made>, Error> {
        if self.helpers.is_empty() || items.len() < 2 {
            return items.iter().take(1).map(|item| work(self, item)).collect();
        }
        let next = AtomicUsize::new(0);
        let take_turns = |simulator: &mut Self| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let own = indexes.map_while(|index| Some((index, work(simulator, items.get(index)?))));
            own.collect::<Vec<_>>()
        };
        let mut helpers = std::mem::take(&mut self.helpers);
        let mut made = thread::scope(|scope| {
            // If the system has no thread to give, the others do its share.
            let start = |helper| {
                thread::Builder::new()
                    .spawn_scoped(scope, || take_turns(helper))
                    .ok()
            };
            let threads: Vec<_> = helpers
                .iter_mut()
                .take(items.len() - 1)
                .filter_map(start)
                .collect();
            let mut made = take_turns(self);
            for thread in threads {
                made.extend(
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            made
        });
        for helper in &mut helpers {
            self.simulated += std::mem::take(&mut helper.simulated);
        }
        self.helpers = helpers;
        made.sort_unstable_by_key(|&(index, _)| index);
        made.into_iter().map(|(_, result)| result).collect()
    }
}
