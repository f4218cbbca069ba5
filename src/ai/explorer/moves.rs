//! Which inputs are worth trying from a state.

use crate::ai::simulator::{Simulator, TimedState};
use crate::script::Field;
use crate::sim::{Button, Input};

/// The stick's x, in the order of trying.
pub(super) const STICKS: [f64; 3] = [1.0, -1.0, 0.0];

/// The buttons that only scripts read, each with the fields through which they do.
const SCRIPT_BUTTONS: [(Button, [Field; 3]); 4] = [
    (
        Button::Action,
        [
            Field::ActionPressed,
            Field::ActionHeld,
            Field::ActionReleased,
        ],
    ),
    (
        Button::Special,
        [
            Field::SpecialPressed,
            Field::SpecialHeld,
            Field::SpecialReleased,
        ],
    ),
    (
        Button::Attack,
        [
            Field::AttackPressed,
            Field::AttackHeld,
            Field::AttackReleased,
        ],
    ),
    (
        Button::Grab,
        [Field::GrabPressed, Field::GrabHeld, Field::GrabReleased],
    ),
];

/// A bit for each field of `c` that scripts were seen to read.
/// Input that nothing reads needn't be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads(pub u64);

impl Reads {
    fn has(self, field: Field) -> bool {
        self.0 >> field as u32 & 1 == 1
    }

    pub fn buttons(self) -> impl Iterator<Item = Button> {
        let is_read =
            move |(_, fields): &(Button, [Field; 3])| fields.iter().any(|&field| self.has(field));
        SCRIPT_BUTTONS
            .into_iter()
            .filter(is_read)
            .map(|(button, _)| button)
    }

    pub fn has_more_than_jump(self) -> bool {
        self.has_up_and_down() || self.buttons().next().is_some()
    }

    pub fn has_held_jump(self) -> bool {
        self.has(Field::JumpHeld)
    }

    pub fn has_up_and_down(self) -> bool {
        self.has(Field::MoveY)
    }
}

/// One input, held after a brief other one: a release before a new press, or a tap.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Move {
    pub input: Input,
    pub opening: Input,
    pub opening_ticks: u32,
}

impl Move {
    pub fn holding(input: Input) -> Self {
        Self {
            input,
            ..Self::default()
        }
    }

    /// `first` with jump for one tick, and then `input`.
    fn tapping(first: Input, input: Input) -> Self {
        Self {
            input,
            opening: first.jump(true),
            opening_ticks: 1,
        }
    }

    pub fn input_at(self, tick: u32) -> Input {
        if tick < self.opening_ticks {
            self.opening
        } else {
            self.input
        }
    }

    pub fn is_tap(self) -> bool {
        self.opening.buttons & !self.input.buttons != 0
    }

    /// The same with a new press of a button, which is let go first if it is held.
    fn pressing(self, button: Button, at: &TimedState, release_ticks: u32) -> Self {
        let input = self.input.with(button, true);
        if self.opening_ticks > 0 {
            return Self { input, ..self };
        }
        if !at.state.held().holds(button) {
            return Self::holding(input);
        }
        Self {
            input,
            opening: input.with(button, false),
            opening_ticks: release_ticks,
        }
    }

    /// Adds to `moves` this move with each further input that a script read during it.
    pub fn add_variants(self, reads: Reads, at: &TimedState, moves: &mut Vec<Self>) {
        let mut add = |variant: Self| {
            if !moves.contains(&variant) {
                moves.push(variant);
            }
        };
        for button in reads.buttons() {
            if !self.input.holds(button) {
                add(self.pressing(button, at, 1));
            }
        }
        let [x, y] = self.input.axes();
        if reads.has_up_and_down() && y == 0.0 {
            for y in [1.0, -1.0] {
                add(Self {
                    input: self.input.stick(x, y),
                    ..self
                });
            }
        }
    }
}

/// Running, with and without whatever else was held on the way here, such as a run button.
pub(super) fn runs(last: Input) -> Vec<Move> {
    let [_, y] = last.axes();
    let mut moves = Vec::new();
    for x in STICKS {
        let plain = Input::default().stick(x, 0.0);
        let carried = last.jump(false).stick(x, y);
        moves.push(Move::holding(plain));
        if carried != plain {
            moves.push(Move::holding(carried));
        }
    }
    moves
}

/// The runs, and each of them with jump.
/// A held jump is also let go for `release_ticks` and pressed again.
pub(super) fn runs_and_jumps(
    simulator: &Simulator,
    at: &TimedState,
    last: Input,
    release_ticks: u32,
) -> Vec<Move> {
    let runs = runs(last);
    let mut moves = runs.clone();
    let body = &at.state.body;
    let is_held = at.state.held().holds(Button::Jump);
    for run in runs {
        if is_held {
            moves.push(Move::holding(run.input.jump(true)));
        }
        moves.push(run.pressing(Button::Jump, at, release_ticks));
    }
    let is_on_one_way = body
        .ground
        .is_some_and(|face| !body.upside_down && simulator.scene(at.tick).edge(face).one_way);
    if is_on_one_way {
        let down = Input::default().stick(0.0, -1.0);
        moves.push(if is_held {
            Move::holding(down).pressing(Button::Jump, at, 1)
        } else {
            Move::tapping(down, Input::default())
        });
    }
    moves
}

/// Letting go of jump at the top, which a script that hovers or glides would otherwise never see
/// among the first moves.
pub(super) fn let_go(input: Input) -> Move {
    Move::holding(input.jump(false))
}

/// The moves to which scripts' buttons are added, and the shortest hop.
pub(super) fn seeds(at: &TimedState) -> Vec<Move> {
    let is_held = at.state.held().holds(Button::Jump);
    let mut moves = Vec::new();
    for x in STICKS {
        let run = Input::default().stick(x, 0.0);
        moves.push(Move::holding(run.jump(is_held && !at.state.grounded())));
        if at.state.grounded() && !is_held {
            moves.push(Move::tapping(run, run));
        }
    }
    moves
}
