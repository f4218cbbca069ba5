//! The planner's answer to whether there is a way.

use crate::loan::Loan;
use crate::values::{PronkInput, PronkLine, PronkVector};
use pronk::{Button, Input, Route, RouteStatus};
use std::ffi::c_char;

/// How a search for a route ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronkRouteStatus {
    /// The inputs arrive.
    Found = 0,
    /// So do these, but a press is tighter than was asked for.
    Tight = 1,
    /// None was found, which is not a proof that there is none.
    Exhausted = 2,
    /// The budget ran out, so the answer is unknown.
    Budget = 3,
}

/// One press of a button on a route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PronkPress {
    /// Where the character is.
    pub position: PronkVector,
    /// The tick count once its tick has run.
    pub tick: u64,
    /// The consecutive ticks to which it alone could be moved and still reach the same surface.
    pub window: u64,
    /// A PronkButton.
    pub button: u32,
}

impl PronkPress {
    fn new(button: Button, tick: u64, window: u64, position: [f64; 2]) -> Self {
        Self {
            position: position.into(),
            tick,
            window,
            button: PronkInput::from(Input::default().with(button, true)).buttons,
        }
    }
}

/// A way to a goal, or how near a search came.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PronkRoute {
    /// One for each tick: to the goal, or else to the closest approach.
    pub inputs: *const PronkInput,
    pub input_count: usize,
    /// Each has the tick and the place of its take-off.
    pub jumps: *const PronkPress,
    pub jump_count: usize,
    /// Of every button, jump included.
    pub presses: *const PronkPress,
    pub press_count: usize,
    /// Without a route: positions spread over all the area that the search got to.
    pub reached: PronkLine,
    /// Where it came nearest to the goal, and the `distance` that was left.
    pub closest: PronkVector,
    pub distance: f64,
    pub simulated_ticks: u64,
    /// A sentence or two.
    pub summary: *const c_char,
    /// How often it dies on the way, which it does only if no other route was found.
    pub deaths: u32,
    pub status: PronkRouteStatus,
}

impl PronkRoute {
    pub(crate) fn lent(loan: &mut Loan, route: &Route) -> Self {
        Self {
            inputs: loan.array(&route.inputs, |_, &input| input.into()),
            input_count: route.inputs.len(),
            jumps: loan.array(&route.jumps, |_, jump| {
                PronkPress::new(Button::Jump, jump.tick, jump.window, jump.position)
            }),
            jump_count: route.jumps.len(),
            presses: loan.array(&route.presses, |_, press| {
                PronkPress::new(press.button, press.tick, press.window, press.position)
            }),
            press_count: route.presses.len(),
            reached: loan.line(route.reached.iter().copied()),
            closest: route.closest.position.into(),
            distance: route.closest.distance,
            simulated_ticks: route.simulated_ticks,
            summary: loan.text(&route.to_string()),
            deaths: route.deaths,
            status: match route.status {
                RouteStatus::Found => PronkRouteStatus::Found,
                RouteStatus::Tight => PronkRouteStatus::Tight,
                RouteStatus::Exhausted => PronkRouteStatus::Exhausted,
                _ => PronkRouteStatus::Budget,
            },
        }
    }
}
