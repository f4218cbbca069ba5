//! Which of a failed search's misses stands in the way. The character is put where each would have
//! got it, the nearest first, to see whether the search then gets on.

use super::explorer::{Ending, Explorer, NodeId};
use super::setting::Setting;
use crate::error::Error;
use crate::world::Vector;

const MOST_TRIALS: usize = 6;
/// Simulated ticks for each, and without a gain.
const BUDGET: u64 = 60_000;
const PATIENCE: u64 = 8_000;

/// What getting past a miss led to. More is a better claim to be in the way.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Gain {
    is_nearer: bool,
    sections: usize,
}

pub(super) struct Diagnosis {
    pub explorer: Box<Explorer>,
    /// Last first: the px, the node, and where it would have got to, unless that is the goal.
    waiting: Vec<(f64, NodeId, Option<Vector>)>,
    /// The one on trial, with the least distance to the goal and the sections stood on before it.
    trial: Option<((f64, NodeId), f64, usize)>,
    trials: usize,
    best: Option<Gain>,
    /// The px and the node.
    pub miss: (f64, NodeId),
}

impl Diagnosis {
    pub fn new(setting: &Setting, explorer: Box<Explorer>) -> Self {
        let mut waiting = explorer.misses(&setting.simulator, &setting.surfaces);
        waiting.reverse();
        Self {
            waiting,
            trial: None,
            trials: 0,
            best: None,
            miss: explorer.closest,
            explorer,
        }
    }

    /// Does one small piece of work, and returns whether that was the last.
    pub fn advance(&mut self, setting: &mut Setting) -> Result<bool, Error> {
        let explorer = &mut self.explorer;
        let Some((miss, distance, sections)) = self.trial else {
            let next = self.waiting.pop().filter(|_| self.trials < MOST_TRIALS);
            let Some((short, node, Some(place))) = next else {
                return Ok(true);
            };
            let mut world = explorer.tree.world(node);
            if setting.simulator.place(&mut world, place)? {
                self.trials += 1;
                self.trial = Some((
                    (short, node),
                    explorer.closest.0,
                    explorer.sections_stood_on,
                ));
                explorer.clear_queue();
                explorer.brief.patience = PATIENCE;
                explorer.brief.deadline = setting.simulator.simulated + BUDGET;
                explorer.plant(&mut setting.simulator, &setting.surfaces, &world)?;
            }
            return Ok(false);
        };
        match setting.advance(explorer)? {
            None => {}
            Some(Ending::Found(_)) => {
                self.miss = miss;
                return Ok(true);
            }
            Some(_) => {
                self.trial = None;
                let gain = Gain {
                    is_nearer: explorer.closest.0 < distance - miss.0,
                    sections: explorer.sections_stood_on - sections,
                };
                let is_settled = self.best.is_some_and(|best| best.is_nearer);
                if !is_settled && Some(gain) > self.best && (gain.is_nearer || gain.sections > 2) {
                    self.best = Some(gain);
                    self.miss = miss;
                }
            }
        }
        Ok(false)
    }
}
