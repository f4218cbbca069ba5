//! Which of a failed search's misses stands in the way. The character is put where each would have
//! got it, the nearest first, to see whether the search then gets on.

use super::explorer::{Ending, Explorer, NodeId};
use super::setting::Setting;
use crate::error::Error;
use crate::world::Vector;

const MOST_TRIALS: usize = 6;
/// Simulated ticks for each, and without a gain. It need only get on, and not to the goal.
const BUDGET: u64 = 60_000;
const PATIENCE: u64 = 8_000;

/// Of `Explorer::misses`, the px and the node of the one that is in the way.
pub(super) async fn find_miss(
    setting: &mut Setting,
    explorer: &mut Explorer,
    misses: Vec<(f64, NodeId, Option<Vector>)>,
) -> Result<(f64, NodeId), Error> {
    let mut culprit = explorer.closest;
    // Whether it led nearer to the goal, and how many sections it opened. A ledge alone is no way on.
    let mut best_gain = (false, 2);
    let mut trials = 0;
    for (short, node, place) in misses {
        let Some(place) = place.filter(|_| trials < MOST_TRIALS) else {
            break;
        };
        let mut world = explorer.tree.world(node);
        if !setting.simulator.place(&mut world, place)? {
            continue;
        }
        trials += 1;
        let (distance, sections) = (explorer.closest.0, explorer.sections_stood_on);
        explorer.brief.patience = PATIENCE;
        explorer.brief.deadline = setting.simulator.simulated + BUDGET;
        explorer.start_from(&mut setting.simulator, &world)?;
        if let Ending::Found(_) = setting.run(explorer).await? {
            return Ok((short, node));
        }
        let is_nearer = explorer.closest.0 < distance - short;
        let gain = (is_nearer, explorer.sections_stood_on - sections);
        if !best_gain.0 && gain > best_gain {
            (best_gain, culprit) = (gain, (short, node));
        }
    }
    Ok(culprit)
}
