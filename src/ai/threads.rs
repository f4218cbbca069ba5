//! Sharing pure work among threads, each with a simulator of its own.

use super::simulator::Simulator;
use crate::error::Error;

use rayon_core::ThreadPoolBuilder;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A batch has no more jobs than this.
const MOST_THREADS: usize = 32;

impl Simulator {
    /// Has `share` use this many threads, the caller's included, or else only the caller's if the
    /// system has none to give.
    pub fn use_threads(&mut self, count: usize) {
        let others = count.clamp(1, MOST_THREADS) - 1;
        let pool = (others > 0).then(|| ThreadPoolBuilder::new().num_threads(others).build());
        let helpers = (0..others).map(|_| Self::new(self.stage(), self.start.clone()));
        self.helpers = pool.and_then(Result::ok).zip(Some(helpers.collect()));
    }

    /// Does the work for the first of some items, or with more threads than one for all of them,
    /// and returns the results in order.
    pub fn share<Item: Sync, Made: Send>(
        &mut self,
        items: &[Item],
        work: impl Fn(&mut Self, &Item) -> Result<Made, Error> + Sync,
    ) -> Result<Vec<Made>, Error> {
        let Some((pool, mut helpers)) = self.helpers.take_if(|_| items.len() > 1) else {
            return items.iter().take(1).map(|item| work(self, item)).collect();
        };
        let next = AtomicUsize::new(0);
        let take_turns = |simulator: &mut Self| {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let own = indexes.map_while(|index| Some((index, work(simulator, items.get(index)?))));
            own.collect::<Vec<_>>()
        };
        let mut shares: Vec<_> = items.iter().skip(1).map(|_| Vec::new()).collect();
        let mut made = pool.in_place_scope(|scope| {
            for (helper, share) in helpers.iter_mut().zip(&mut shares) {
                scope.spawn(|_| *share = take_turns(helper));
            }
            take_turns(self)
        });
        for helper in &mut helpers {
            self.simulated += std::mem::take(&mut helper.simulated);
        }
        self.helpers = Some((pool, helpers));
        made.extend(shares.into_iter().flatten());
        made.sort_unstable_by_key(|&(index, _)| index);
        made.into_iter().map(|(_, result)| result).collect()
    }
}
