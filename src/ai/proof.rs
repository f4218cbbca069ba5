//! A whole route that has been played afresh, and seen to arrive.

use super::explorer::{Explorer, NodeId};
use super::packing::Packer;
use super::route::{Approach, Route, RouteStatus};
use super::setting::Setting;
use super::simulator::Simulator;
use super::strokes::Stroke;
use super::target::{Rules, Turn};
use super::windows::Replay;
use crate::error::Error;
use crate::sim::{Input, World};

/// Ticks between looks at whether a changed route has strayed.
const LOOK_EVERY: usize = 16;

pub(super) struct Proof {
    pub replay: Replay,
    way: Vec<Stroke>,
    pub deaths: u32,
    pub packer: Packer,
    end: [f64; 2],
}

impl Proof {
    /// `None` if the inputs don't arrive, or die more than `most_deaths` times.
    pub fn of(
        setting: &mut Setting,
        inputs: &[Input],
        most_deaths: u32,
    ) -> Result<Option<Self>, Error> {
        let mut world = setting.simulator.start.clone();
        let mut proof = Self {
            replay: Replay::default(),
            way: Vec::new(),
            deaths: 0,
            packer: Packer::new(&world),
            end: [0.0; 2],
        };
        for &input in inputs {
            let (from, was_grounded) = (world.position(), world.state.grounded());
            let (replay, simulator) = (&mut proof.replay, &mut setting.simulator);
            let log = replay.tick(simulator, &proof.packer, &mut world, input)?;
            let turn = setting.rules.turn(log);
            Stroke::of_tick(simulator, input, from, was_grounded, &world).add_to(&mut proof.way);
            proof.end = world.state.position();
            match turn {
                Turn::GoesOn => {}
                Turn::Dies if proof.deaths < most_deaths => proof.deaths += 1,
                Turn::Dies | Turn::Trespasses => break,
                Turn::Arrives => return Ok(Some(proof)),
            }
        }
        Ok(None)
    }

    /// Of a search's way to a node that has arrived.
    pub fn of_node(setting: &mut Setting, search: &Explorer, node: NodeId) -> Result<Self, Error> {
        Self::of(setting, &search.tree.inputs(node), u32::MAX)?.ok_or_else(|| {
            Error::new("the route that was found did not replay")
                .help("run `pronk sim --sync-test`, and report this if it passes")
        })
    }

    /// All but the windows.
    pub fn fill_in(&self, route: &mut Route) {
        route.status = RouteStatus::Found;
        route.inputs.clone_from(&self.replay.inputs);
        route.way.clone_from(&self.way);
        route.deaths = self.deaths;
        route.reached.clear();
        route.closest = Approach {
            distance: 0.0,
            position: self.end,
        };
    }

    /// The world before the input at this index.
    pub fn world(&self, index: usize) -> Box<World> {
        self.packer.unpacked(&self.replay.worlds[index])
    }

    /// Whether a world arrives by `inputs` from `index` on, without straying from the route.
    pub fn arrives(
        &self,
        simulator: &mut Simulator,
        rules: &Rules,
        world: &mut World,
        (inputs, index): (&[Input], usize),
    ) -> Result<bool, Error> {
        let astray = simulator.pace * 0.5 + simulator.tuning().jump.height;
        let mut planned = self.packer.start.clone();
        for (index, &input) in inputs.iter().enumerate().skip(index) {
            if index % LOOK_EVERY == 0 {
                self.packer.unpack(&self.replay.worlds[index], &mut planned);
                if (world.position() - planned.position()).length() > astray {
                    break;
                }
            }
            match rules.turn(simulator.tick(world, input)?) {
                Turn::GoesOn => {}
                Turn::Dies if self.deaths > 0 => {}
                turn => return Ok(turn == Turn::Arrives),
            }
        }
        Ok(false)
    }

    /// Without its needless presses. They go last first, so that the worlds before each stay true.
    pub async fn pruned(self, setting: &mut Setting) -> Result<Self, Error> {
        let mut inputs = self.replay.inputs.clone();
        for press in self.replay.presses().into_iter().rev() {
            press.move_in(&mut inputs, None);
            let start = press.held.start;
            let (mut world, rest) = (self.world(start), (&inputs[..], start));
            if !self.arrives(&mut setting.simulator, &setting.rules, &mut world, rest)? {
                press.move_in(&mut inputs, Some(start));
            }
            setting.pause(0).await;
        }
        if inputs == self.replay.inputs {
            return Ok(self);
        }
        Ok(Self::of(setting, &inputs, self.deaths)?.unwrap_or(self))
    }
}
