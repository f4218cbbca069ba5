//! Playing inputs on from a node, and stopping to ask the archive whether the state is novel.
//! A rollout only reads the search, so any number can run at once.

use super::archive::{Novelty, Situation};
use super::atlas::PROBES;
use super::brief::{Brief, Care, Pass, Purpose};
use super::keys::Keys;
use super::outcome::{Fate, Outcome, Sequel, Stop, Visit, WON};
use super::queue::Job;
use super::state::Explorer;
use super::tree::{Lineage, Node, NodeId};
use super::wants::Want;
use crate::ai::facts::{Fact, roughly};
use crate::ai::simulator::Simulator;
use crate::ai::strokes::Stroke;
use crate::ai::table::digest;
use crate::ai::target::{Target, Turn};
use crate::ai::variation::Dice;
use crate::ai::windows::SETTLING;
use crate::error::Error;
use crate::sim::{Input, TickEvent, World, mix};
use crate::world::Vector;

use std::sync::Arc;

/// Seconds between stops, unless something happens sooner.
pub(super) const STEP: f64 = 0.1;

pub(super) struct Rollout<'a> {
    pub search: &'a Explorer,
    pub simulator: &'a mut Simulator,
    pub world: Box<World>,
    /// `STEP` in ticks.
    pub step: u32,
    pub outcome: Outcome,
    pub lineage: Lineage,
    pub situation: Arc<Situation>,
    pub fate: Fate,
    /// The last tick had a landing, an apex, a wall, a touch or a brink.
    pub is_eventful: bool,
    pub has_fallen: bool,
    /// It has got to where its search will end.
    pub is_safe: bool,
    /// Where and when it was last novel.
    pub novel_at: (Vector, u32),
    /// It is on a known route.
    pub is_following: bool,
    /// Since the last stop that was kept.
    strokes: Vec<Stroke>,
    areas: Vec<u32>,
    reads: u64,
    /// The keys of its own stops, which the archive doesn't have yet.
    seen: Vec<u64>,
    /// An outline that it has entered in this flight.
    touched: Option<u32>,
    last_stop: u32,
    facts: Vec<Fact>,
}

impl<'a> Rollout<'a> {
    /// Returns what came of some moves.
    pub fn run(
        search: &'a Explorer,
        simulator: &'a mut Simulator,
        moves: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Outcome, Error> {
        let mut rollout = Self {
            world: simulator.borrow_world(&search.tree.packer.start),
            step: simulator.ticks(STEP),
            search,
            simulator,
            outcome: Outcome::default(),
            lineage: Lineage::default(),
            situation: Arc::default(),
            fate: Fate::Alive,
            is_eventful: false,
            has_fallen: false,
            is_safe: false,
            novel_at: (Vector::ZERO, 0),
            is_following: false,
            strokes: Vec::new(),
            areas: Vec::new(),
            reads: 0,
            seen: Vec::new(),
            touched: None,
            last_stop: 0,
            facts: Vec::new(),
        };
        moves(&mut rollout)?;
        rollout.simulator.spare_worlds.push(rollout.world);
        Ok(rollout.outcome)
    }

    /// Begins another path.
    pub fn start_at(&mut self, id: NodeId) {
        let tree = &self.search.tree;
        let node = &tree[id];
        tree.packer.unpack(&node.packed, &mut self.world);
        self.lineage = node.lineage;
        self.situation = node.situation.clone();
        self.fate = Fate::Alive;
        self.novel_at = (node.position, node.lineage.ticks);
        self.last_stop = node.lineage.ticks;
        self.is_following = false;
        self.touched = None;
        self.strokes.clear();
        self.areas.clear();
        self.outcome.paths.push((id, Vec::new()));
    }

    /// Makes a world a node of its own, with no way there.
    pub fn begin_with(&mut self, world: &World) -> Result<(), Error> {
        self.world.as_mut().clone_from(world);
        self.outcome.paths.push((0, Vec::new()));
        self.lineage.estimate = f32::MAX;
        self.stop(false, Some(Sequel::Planted))
    }

    pub fn dice(&self, job: Job) -> Dice {
        Dice::new([job.node, job.round, self.search.brief.seed])
    }

    pub fn position(&self) -> Vector {
        self.world.position()
    }

    /// Seconds since it was last novel.
    pub fn idleness(&self) -> f64 {
        f64::from(self.lineage.ticks - self.novel_at.1) / self.simulator.tuning().rate
    }

    /// Plays one tick, and returns whether there can be another.
    pub fn tick(&mut self, input: Input) -> Result<bool, Error> {
        if self.fate != Fate::Alive || self.is_safe {
            return Ok(false);
        }
        let has_landed = self.play(input)?;
        let Self { lineage, world, .. } = self;
        if has_landed && lineage.unrated.is_none() && lineage.last_press >= lineage.rated {
            // Those were known to be easy.
            lineage.accept_presses();
        }
        let body = &world.state.body;
        let is_brink = body.coyote == 1 && body.ground.is_none();
        let settled = || lineage.last_press + self.simulator.ticks(SETTLING);
        let is_idle = input.buttons == 0 && body.ground.is_some();
        let ends_presses = match self.fate {
            _ if lineage.unrated.is_none() => false,
            Fate::Alive => has_landed || (is_idle && lineage.ticks >= settled()),
            fate => fate != Fate::Over,
        };
        self.is_eventful |= is_brink;
        let is_below = world.state.position()[1] < self.search.floor;
        if self.fate == Fate::Over || is_below {
            // There is nothing to keep.
        } else if ends_presses {
            self.stop(false, Some(Sequel::Unrated))?;
            self.fate = Fate::Over;
        } else if self.is_eventful
            || self.fate != Fate::Alive
            || lineage.ticks >= self.last_stop + self.step
        {
            self.stop(is_brink, None)?;
        }
        Ok(self.fate == Fate::Alive)
    }

    /// Plays inputs without stopping.
    pub fn play_quietly(&mut self, inputs: Vec<Input>) -> Result<(), Error> {
        for input in inputs {
            if self.fate == Fate::Alive && !self.is_safe {
                self.play(input)?;
            }
        }
        Ok(())
    }

    /// Returns whether it landed.
    fn play(&mut self, input: Input) -> Result<bool, Error> {
        let brief = &self.search.brief;
        let state = &self.world.state;
        let (from, was_grounded) = (self.position(), state.grounded());
        let lineage = &mut self.lineage;
        if input.buttons & !state.body.buttons != 0 {
            lineage.presses += 1;
            lineage.last_press = lineage.ticks;
            let press = Care::press(self.simulator, from, input.buttons & !state.body.buttons);
            let needs_easing = |care: &Care| match &care.pass {
                Pass::Exact(easy) if self.is_following => !easy.contains(&press),
                _ => true,
            };
            if brief.care.as_ref().is_some_and(needs_easing) {
                lineage.unrated.get_or_insert(lineage.ticks);
            }
        }
        if was_grounded {
            lineage.take_off = lineage.ticks;
        }
        lineage.ticks += 1;
        let log = self.simulator.tick(&mut self.world, input)?;
        self.reads |= log.reads;
        self.outcome.reads |= log.reads;
        self.is_eventful = false;
        self.has_fallen = false;
        let mut has_touched = false;
        for &event in &log.events {
            match event {
                TickEvent::Enter(zone) => {
                    has_touched = true;
                    self.outcome.zones.push(zone);
                }
                TickEvent::Touch(_) => has_touched = true,
                TickEvent::Fall => self.has_fallen = true,
                TickEvent::Land(_) | TickEvent::Wall(_) | TickEvent::Apex => {
                    self.is_eventful = true;
                }
                _ => {}
            }
        }
        self.is_eventful |= has_touched;
        let to = log.died_at.unwrap_or(self.world.position());
        self.fate = match brief.rules.turn(log) {
            Turn::Trespasses => Fate::Over,
            Turn::Dies if brief.purpose == Purpose::Errand => Fate::Over,
            Turn::Dies => Fate::Died,
            Turn::Arrives => Fate::Arrived,
            Turn::GoesOn if !self.search.limits.holds(to) => Fate::Over,
            Turn::GoesOn if self.is_on_the_spot()? => Fate::Arrived,
            Turn::GoesOn => Fate::Alive,
        };
        self.is_safe |=
            self.fate == Fate::Arrived && brief.purpose != Purpose::Survey && brief.care.is_none();
        if has_touched && self.fate != Fate::Over {
            self.note_areas(from, to);
        }
        Stroke::of_tick(self.simulator, input, from, was_grounded, &self.world)
            .add_to(&mut self.strokes);
        Ok(!was_grounded && self.world.state.grounded())
    }

    fn is_on_the_spot(&mut self) -> Result<bool, Error> {
        let Brief { guide, rules, .. } = &self.search.brief;
        Ok(matches!(rules.target, Target::Spot { .. })
            && self.world.state.grounded()
            && guide.distance(self.simulator, &self.world) == 0.0
            && self.simulator.is_safe(&self.world)?)
    }

    fn note_areas(&mut self, from: Vector, to: Vector) {
        let simulator = &*self.simulator;
        let hull = (simulator.hull(&self.world.state)).shifted(from - self.position());
        let swept = hull.bounds().union(hull.bounds().shifted(to - from));
        simulator.areas_near(&self.world, swept, |area| {
            let outline = &simulator.level.geometry.zones.areas[area as usize];
            let hull = hull.shifted(-simulator.thing_offset(outline.thing, &self.world));
            if outline.entry(hull, to - from).is_some() && !self.areas.contains(&area) {
                self.areas.push(area);
                self.touched = Some(area).filter(|_| from != to).or(self.touched);
            }
        });
    }

    /// Looks at the state, and keeps it if it is novel or has a sequel.
    pub fn stop(&mut self, is_brink: bool, sequel: Option<Sequel>) -> Result<(), Error> {
        let search = self.search;
        let atlas = &search.atlas;
        let exact = (atlas.variables).read(self.simulator, &self.world, &mut self.facts);
        self.situation = atlas.situations.find(&self.facts, &self.situation);
        let lineage = &mut self.lineage;
        let elapsed = lineage.ticks - std::mem::replace(&mut self.last_stop, lineage.ticks);
        let gauges = atlas.variables.gauges(&self.world);
        if (exact, gauges) != (lineage.exact, lineage.gauges) {
            lineage.age += elapsed;
        } else if elapsed > 0 && self.world.state.grounded() {
            lineage.age = 0;
        }
        (lineage.exact, lineage.gauges) = (exact, gauges);

        let keys = Keys::of(self.simulator, &self.world, is_brink, &atlas.variables);
        let section = self.search.surfaces.under(self.simulator, &self.world);
        self.cross(keys, sequel);
        let link = self.arrive_on(section);
        let position = self.position();
        self.note_areas(position, position);
        let unprobed = self.unprobed();
        let (own, age) = (&self.situation, self.lineage.age);
        let is_novel = search.novelty(keys, section, own, age) != [Novelty::None; 3]
            || search.is_untouched(&self.areas);
        let mark = mix(keys.cell ^ keys.manner, own.key);
        let is_novel = is_novel && !self.seen.contains(&mark);
        if is_novel {
            self.seen.push(mark);
            self.novel_at = (position, self.lineage.ticks);
        }
        let has_arrived = self.fate == Fate::Arrived && search.arrival.is_none();
        let has_news = is_novel || has_arrived;
        let is_useful = match sequel {
            Some(Sequel::Unrated) => false,
            _ => sequel.is_some() || link.is_some() || unprobed.0 != 0,
        };
        if has_news || is_useful {
            let visit = Visit {
                keys,
                is_brink,
                is_under_way: false,
                is_upside_down: self.world.state.body.upside_down,
                section,
                areas: std::mem::take(&mut self.areas),
                fate: self.fate,
                link,
                is_resting_place: section.is_some() && self.is_resting_place()?,
                period: self.simulator.period_near(&self.world),
            };
            let stop = Stop {
                node: self.node(),
                visit,
                sequel,
                unprobed,
            };
            if let Some((_, stops)) = self.outcome.paths.last_mut() {
                stops.push(stop);
            }
        }
        self.areas.clear();
        Ok(())
    }

    /// Notes a step for the chart.
    fn cross(&mut self, keys: Keys, sequel: Option<Sequel>) {
        let Some(chart) = &self.search.atlas.chart else {
            return;
        };
        let is_station = self.world.state.grounded()
            || self.fate == Fate::Died
            || matches!(sequel, Some(Sequel::Suspect | Sequel::Planted));
        let station = match self.fate {
            Fate::Arrived => WON,
            _ if is_station && !self.lineage.has_won => keys.station ^ self.situation.key,
            _ => return,
        };
        let last = std::mem::replace(&mut self.lineage.station, station);
        if last != station && !chart.is_safe(last) {
            self.outcome.crossings.push((last, station));
        }
        let is_escaping = self.search.brief.purpose == Purpose::Escape;
        self.is_safe |= is_escaping && chart.is_safe(station);
    }

    /// Returns the link that it has just made, if that is new.
    fn arrive_on(&mut self, section: Option<u32>) -> Option<(u32, Want)> {
        let (search, lineage) = (self.search, &mut self.lineage);
        let section = section?;
        let guide = &search.brief.guide;
        if let Some(estimate) =
            guide.on_ground(self.simulator, &search.surfaces, section, &self.world)
        {
            lineage.estimate = estimate as f32;
        }
        let from = lineage.section.replace(section)?;
        let touched = self.touched.take().map(Want::Area);
        let has_flown = lineage.take_off + 1 < lineage.ticks && self.fate == Fate::Alive;
        let is_new = |&want: &Want| {
            let group = search.group(want);
            let is_a_walk = group == search.group(Want::Section(from));
            (!is_a_walk || !search.archive.has(want.key())) && !search.atlas.has_link(from, group)
        };
        let mut wants = std::iter::once(Want::Section(section)).chain(touched);
        let want = wants.find(is_new).filter(|_| has_flown)?;
        Some((from, want))
    }

    fn unprobed(&mut self) -> (u64, Vec<u64>) {
        let atlas = &self.search.atlas;
        let state = &self.world.state;
        let mut unprobed = (0, Vec::new());
        let values = state.slots.iter().zip(&atlas.variables.initial);
        for (index, (&value, &initial)) in values.enumerate() {
            if value == initial || atlas.variables.lasting >> index & 1 == 1 {
                continue;
            }
            let size = roughly(value, initial);
            let is_still = state.body.velocity == Vector::ZERO;
            let key = digest([size, index as u64, state.grounded().into(), is_still.into()]);
            if atlas.probed.get(&key).is_none_or(|&it| it < PROBES) && !self.seen.contains(&key) {
                self.seen.push(key);
                unprobed.0 |= 1 << index;
                unprobed.1.push(key);
            }
        }
        unprobed
    }

    fn is_resting_place(&mut self) -> Result<bool, Error> {
        let search = self.search;
        Ok(search.brief.purpose == Purpose::Errand
            && f64::from(self.lineage.estimate) < search.resting_place.0
            && self.simulator.is_safe(&self.world)?)
    }

    fn node(&mut self) -> Node {
        let (search, world) = (self.search, &self.world);
        Node {
            parent: 0,
            strokes: self.strokes.drain(..).collect(),
            packed: search.tree.packer.pack(world),
            situation: self.situation.clone(),
            lineage: self.lineage,
            position: world.position(),
            distance: search.brief.guide.distance(self.simulator, world),
            is_grounded: world.state.grounded(),
            near: search.wants_near(self.simulator, world, &self.situation),
            novelty: Novelty::None,
            reads: std::mem::take(&mut self.reads),
        }
    }
}
