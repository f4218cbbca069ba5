//! Whether a state is news where it is.
//!
//! There are far too many states to go on from each. So one counts only if it is the first in its
//! region, or the first there to be doing what it does, or has more of something than those were.
//! This is width-based search, with records in place of most of its features.

use super::context::Contexts;
use super::resolution::{Resolution, is_crouching};
use super::rules::Step;
use super::table::{Set, Table, digest};
use super::tree::Lineage;
use crate::ai::simulator::Simulator;
use crate::script::Value;
use crate::sim::mix;
use crate::world::Vector;

/// By how much a record must be beaten: in shares of the run speed,
const FASTER_ON_GROUND: f64 = 0.04;
const FASTER_IN_AIR: f64 = 0.25;
/// in cells of the height that it could rise to,
const HIGHER: f64 = 0.75;
/// and as a factor, for the scripts' supplies, the time since take-off and the ground used up.
const MORE: f64 = 1.4;
const MORE_ON_GROUND: f64 = 1.1;
/// How often the records of one mode in one place can be beaten.
/// A script's clock would do so for ever.
const MOST_RECORDS: u8 = 12;
/// How many patterns of used-up things are told apart in one region.
const MOST_PATTERNS: u32 = 6;
/// A flight is told apart by where it is against a moving thing within this many regions.
const MEETING_REGIONS: f64 = 1.5;
/// Whole numbers are told apart up to this size. They count jumps and dashes.
const LARGEST_COUNT: i64 = 8;

/// The most comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum News {
    /// Nothing has been here, or only by using up more of the ground on the way.
    Place,
    /// Nothing has been here in this mode, or with so much.
    Way,
    /// Only its key is new.
    Detail,
    None,
}

/// The kinds of digest in `Novelty::seen`.
#[derive(Clone, Copy)]
enum Feature {
    Key,
    Place,
    Phase,
    Meeting,
    Gaps,
}

struct Records {
    speed: f64,
    height: f64,
    supplies: f64,
    air_ticks: f64,
    /// Timed changes under way. With fewer, more of a crumbling bridge is left.
    timers: f64,
    beaten: u8,
}

#[derive(Default)]
pub(super) struct Novelty {
    seen: Set,
    records: Table<Records>,
    /// How many patterns of gaps each region has had.
    patterns: Table<u32>,
    /// For each place, the fewest shapes that were used up for good on the way there.
    least_spent: Table<u32>,
}

/// A state to judge, and what is known about it.
#[derive(Clone, Copy)]
pub(super) struct Sighting<'a> {
    pub simulator: &'a Simulator,
    pub resolution: &'a Resolution,
    pub contexts: &'a Contexts,
    pub step: &'a Step,
    pub lineage: &'a Lineage,
}

impl Novelty {
    /// Judges a state, and remembers it.
    pub fn judge(&mut self, sighting: Sighting) -> News {
        let Sighting {
            simulator,
            resolution,
            contexts,
            step,
            lineage,
        } = sighting;
        let body = &step.at.state.body;
        let has_switches = simulator.level.geometry.has_switches;
        let gaps = if has_switches {
            contexts.gaps_near(simulator, resolution, &step.at)
        } else {
            0
        };
        let spent = if has_switches {
            contexts.spent_shapes(simulator, &step.at.state.switches)
        } else {
            0
        };
        let is_new_key = self.is_new(Feature::Key, digest([lineage.context.era, step.key, gaps]));
        let is_known = !is_new_key && !step.has_waited;
        if is_known && self.least_spent.is_empty() {
            return News::None;
        }

        let (platform, position) = simulator.footing(&step.at);
        let is_grounded = body.ground.is_some();
        let stance = u64::from(is_grounded)
            | u64::from(body.upside_down) << 1
            | u64::from(step.is_brink) << 2;
        let frame = digest([
            lineage.context.era,
            stance,
            platform.map_or(u64::MAX, u64::from),
        ]);
        let region = mix(frame, resolution.region_of(position));
        let place = if is_grounded {
            // A ride takes it somewhere new, although it stands still.
            let ridden = platform.map_or(0, |_| resolution.region_of(step.at.position()));
            // Two floors can be in one region.
            let section = lineage.section.map_or(u64::MAX, u64::from);
            digest([
                region,
                body.facing as u64,
                body.wall.into(),
                ridden,
                section,
            ])
        } else {
            digest([region, (body.velocity.y > 0.0).into(), body.wall.into()])
        };
        let is_first = !is_known && self.is_new(Feature::Place, place);
        let is_new_place = self.is_thriftiest(place, spent, is_first) || is_first;
        if is_known && !is_new_place {
            return News::None;
        }

        let spot = if is_grounded {
            mix(frame, resolution.cell_of(position))
        } else {
            region
        };
        let mut is_new_way = self.beats_a_record(spot, sighting) || step.has_waited;
        is_new_way |= self.is_new_timing(region, sighting);
        is_new_way |= has_switches && self.is_new_pattern(region, gaps);
        match (is_new_place, is_new_way) {
            (true, _) => News::Place,
            (false, true) => News::Way,
            (false, false) => News::Detail,
        }
    }

    fn is_new(&mut self, feature: Feature, value: u64) -> bool {
        self.seen.insert(mix(value, feature as u64))
    }

    /// Whether a state has left more of a crumbling bridge than any in its place, which may decide
    /// the way back.
    fn is_thriftiest(&mut self, place: u64, spent: u32, is_first: bool) -> bool {
        if is_first && spent > 0 {
            self.least_spent.insert(place, spent);
        }
        match self.least_spent.get_mut(&place) {
            Some(least) if f64::from(spent) * MORE < f64::from(*least) => {
                *least = spent;
                true
            }
            _ => false,
        }
    }

    fn beats_a_record(&mut self, spot: u64, sighting: Sighting) -> bool {
        let Sighting {
            simulator,
            resolution,
            step,
            ..
        } = sighting;
        let body = &step.at.state.body;
        let is_grounded = body.ground.is_some();
        let (mode, supplies) = mode_of(sighting);
        let rise = body.velocity.y * body.velocity.y.abs()
            / (2.0 * simulator.character.tuning.jump.arc.gravity);
        let own = Records {
            speed: if is_grounded {
                body.speed.abs()
            } else {
                body.velocity.x.abs()
            },
            height: if is_grounded {
                0.0
            } else {
                body.position.y + rise
            },
            supplies,
            air_ticks: body.air_ticks.into(),
            timers: step.at.state.switches.timers().len() as f64,
            beaten: 0,
        };
        let Some(best) = self.records.get_mut(&mix(spot, mode)) else {
            self.records.insert(mix(spot, mode), own);
            return true;
        };
        let faster = simulator.pace()
            * if is_grounded {
                FASTER_ON_GROUND
            } else {
                FASTER_IN_AIR
            };
        let more = if is_grounded { MORE_ON_GROUND } else { MORE };
        let is_better = own.speed > best.speed + faster
            || own.height > best.height + HIGHER * resolution.cell.y
            || own.supplies > best.supplies * more
            || (own.timers + 1.0) * MORE < best.timers
            || (own.air_ticks + f64::from(resolution.step_ticks)) * MORE < best.air_ticks;
        if !is_better || best.beaten == MOST_RECORDS {
            return false;
        }
        *best = Records {
            speed: best.speed.max(own.speed),
            height: best.height.max(own.height),
            supplies: best.supplies.max(own.supplies),
            air_ticks: best.air_ticks.min(own.air_ticks),
            timers: best.timers.min(own.timers),
            beaten: best.beaten + 1,
        };
        true
    }

    /// On the ground, a state can wait for its moment.
    /// In the air, all that matters is what it is about to meet.
    fn is_new_timing(&mut self, region: u64, sighting: Sighting) -> bool {
        let Sighting {
            simulator,
            resolution,
            contexts,
            step,
            lineage,
        } = sighting;
        let at = &step.at;
        let position = at.position();
        let mut is_new = false;
        let can_jump = at.state.grounded() || at.state.body.coyote > 0;
        for thing in simulator.nearest_movers(position, resolution.horizon) {
            if can_jump {
                is_new |= self.is_new(
                    Feature::Phase,
                    mix(region, resolution.phase(simulator, thing, at.tick)),
                );
                continue;
            }
            let bounds = simulator.scene(at.tick).thing_bounds(thing, 0.0);
            if (bounds.nearest(position) - position).length() < MEETING_REGIONS * resolution.region
            {
                let relative: Vector = position - bounds.min;
                let meeting = digest([
                    lineage.context.era,
                    thing.into(),
                    resolution.region_of(relative),
                ]);
                is_new |= self.is_new(Feature::Meeting, meeting);
            }
        }
        if can_jump {
            let timers =
                resolution.timers(&at.state.switches, |switch| !contexts.is_usable(switch));
            is_new |= timers != 0 && self.is_new(Feature::Phase, mix(region, timers));
        }
        is_new
    }

    fn is_new_pattern(&mut self, region: u64, gaps: u64) -> bool {
        if !self.is_new(Feature::Gaps, mix(region, gaps)) {
            return false;
        }
        let count = self.patterns.entry(region).or_default();
        *count += 1;
        *count <= MOST_PATTERNS || gaps == 0
    }
}

/// A digest of what a state is doing, and the sum of the scripts' amounts that are in use.
///
/// A number that hasn't changed since the take-off is left over from an earlier move, and makes no
/// difference.
fn mode_of(sighting: Sighting) -> (u64, f64) {
    let Sighting {
        simulator,
        resolution,
        contexts,
        step,
        lineage,
    } = sighting;
    let body = &step.at.state.body;
    let heading = match body.velocity.x {
        speed if speed.abs() < resolution.speeds.x => 0,
        speed if speed > 0.0 => 1,
        _ => 2,
    };
    let mut mode = u64::from_le_bytes([
        heading,
        body.claim.unwrap_or(u8::MAX),
        is_crouching(simulator, &step.at).into(),
        (body.crouch > 0).into(),
        (body.coyote > 0).into(),
        0,
        0,
        0,
    ]);
    let mut supplies = 0.0;
    for (index, slot) in simulator.slots(&step.at.state).iter().enumerate() {
        let is_active = lineage.active >> index & 1 == 1;
        let class = match slot.value() {
            _ if !contexts.is_passing(index) => continue,
            Value::Integer(_) | Value::Number(_) if !is_active || slot.number() == 0.0 => continue,
            Value::Integer(count) => count.clamp(-LARGEST_COUNT, LARGEST_COUNT) as u64,
            Value::Number(amount) => {
                supplies += amount.abs();
                continue;
            }
            Value::Boolean(false) => continue,
            _ => slot.0,
        };
        mode = digest([mode, index as u64, class]);
    }
    (mode, supplies)
}
