//! Trial flights: fixed patterns of buttons, flown with the real tick to see where they land.

use super::surface_graph::LinkKind;
use crate::ai::simulator::{LONGEST_FALL, Simulator};
use crate::error::Error;
use crate::sim::{Input, TickEvent, World};

/// Seconds, beyond the jump's anticipation, after which a trial that is still on the ground has
/// failed.
const LONGEST_TAKE_OFF: f64 = 0.2;
/// Seconds between the points of a flight that are kept for drawing.
const PATH_INTERVAL: f64 = 0.06;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trial {
    WalkOff,
    DropThrough,
    FullJump,
    TappedJump,
    /// Steering only before the apex.
    SteerEarly,
    /// Steering only after it.
    SteerLate,
    /// Jumping again at each apex or wall, with and without a run-up.
    RunningRejump,
    StandingRejump,
    /// Holding another button from the apex on.
    Action,
    Special,
}

/// The world at a landing, and points on the way there.
type Landing = (World, Vec<[f64; 2]>);

impl Trial {
    pub const ALL: [Self; 10] = [
        Self::WalkOff,
        Self::DropThrough,
        Self::FullJump,
        Self::TappedJump,
        Self::SteerEarly,
        Self::SteerLate,
        Self::RunningRejump,
        Self::StandingRejump,
        Self::Action,
        Self::Special,
    ];

    /// Whether only a script can make anything of it.
    pub fn needs_script(self) -> bool {
        self as u8 >= Self::RunningRejump as u8
    }

    /// Whether it starts at full speed, or else from a standstill.
    pub fn has_run_up(self) -> bool {
        !matches!(
            self,
            Self::DropThrough | Self::SteerEarly | Self::SteerLate | Self::StandingRejump
        )
    }

    /// Flies from `at` towards one side, which is -1 or 1.
    pub fn fly(
        self,
        simulator: &mut Simulator,
        mut at: World,
        side: f64,
    ) -> Result<Option<Landing>, Error> {
        let last_take_off =
            simulator.tuning().jump.anticipation_ticks + simulator.ticks(LONGEST_TAKE_OFF);
        let mut path = vec![at.state.position()];
        let mut past_apex = false;
        let mut just_turned = false;
        for tick in 0..simulator.ticks(LONGEST_FALL) {
            let input = self.input(side, tick == 0, past_apex, just_turned);
            let log = simulator.tick(&mut at, input)?;
            if log.has(TickEvent::Die) {
                break;
            }
            if log.landing().is_some() {
                path.push(at.state.position());
                return Ok(Some((at, path)));
            }
            past_apex |= log.has(TickEvent::Apex);
            let is_turn = |event: &TickEvent| matches!(event, TickEvent::Apex | TickEvent::Wall(_));
            just_turned = log.events.iter().any(is_turn);
            if at.state.grounded() && tick > last_take_off {
                break;
            }
            if tick % simulator.ticks(PATH_INTERVAL) == 0 {
                path.push(at.state.position());
            }
        }
        Ok(None)
    }

    fn input(self, side: f64, is_first: bool, past_apex: bool, just_turned: bool) -> Input {
        let jump = Input::default().jump(true);
        let leap = jump.stick(side, 0.0);
        match self {
            Self::WalkOff => leap.jump(false),
            Self::DropThrough if is_first => jump.stick(0.0, -1.0),
            Self::DropThrough => jump,
            Self::TappedJump => leap.jump(is_first),
            Self::SteerEarly if past_apex => jump,
            Self::SteerLate if !past_apex => jump,
            Self::FullJump | Self::SteerEarly | Self::SteerLate => leap,
            // Letting go for one tick makes the next a new press.
            Self::RunningRejump | Self::StandingRejump => leap.jump(!just_turned),
            Self::Action => leap.action(past_apex),
            Self::Special => leap.special(past_apex),
        }
    }

    pub fn kind(self) -> LinkKind {
        match self {
            Self::WalkOff | Self::DropThrough => LinkKind::Drop,
            _ => LinkKind::Jump,
        }
    }
}
