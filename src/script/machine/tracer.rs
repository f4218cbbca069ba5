//! Following floats through a call in Lua, so that the memo's path holds for other values of them.
//!
//! A float that the tick answers with goes into a register of the memo, and the tracer notes which
//! slots of Lua's stack hold it. Arithmetic and comparisons on it become requests too. Any other use
//! pins it: the path then holds only for that very value.

use super::stack::{Thread, script_line};
use crate::error::Error;
use crate::script::arguments::MOST_ARGUMENTS;
use crate::script::request::{Answers, Links, Operator, Register, Request, STEADY_FIELDS};
use crate::script::slot::Slot;
use crate::script::value::Value;
use std::ptr::NonNull;

/// The slots of Lua's stack that are followed. Tracing stops in a deeper call.
pub(super) const SLOTS: usize = 768;
/// Marks the slot of a function that a call instruction has entered, and so will take results from.
/// A metamethod has no such mark.
const CALLED: Register = Register::MAX;

/// One side of an operation.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Followed(Register),
    Constant(f64),
}

/// All that a hook asks goes through here, whether it is being traced or not.
pub(super) struct Tracer {
    /// Set only during `Machine::call`.
    pub answers: Option<NonNull<dyn Answers>>,
    pub is_on: bool,
    /// For each slot, the register that has its value, or 0.
    shadow: [Register; SLOTS],
    last_register: Register,
    /// The steady fields that this call has read. Reading one again needs no request.
    known: [Option<f64>; STEADY_FIELDS.len()],
    /// The slot of the function that ran the last instruction.
    last_function: usize,
    /// For the next request: where its arguments come from, and the slot that its answer goes to.
    pub sources: [Register; MOST_ARGUMENTS],
    pub destination: Option<usize>,
    /// The slot after the last result of the last call, if that is known.
    pub results_end: Option<usize>,
    thread: Thread,
}

impl Tracer {
    pub fn new() -> Self {
        Self {
            answers: None,
            is_on: false,
            shadow: [0; SLOTS],
            last_register: 0,
            known: [None; _],
            last_function: 0,
            sources: [0; MOST_ARGUMENTS],
            destination: None,
            results_end: None,
            thread: std::ptr::null_mut(),
        }
    }

    /// For a hook whose function is in this slot.
    pub fn start(&mut self, thread: Thread, function: usize) {
        *self = Self {
            answers: self.answers,
            is_on: true,
            thread,
            ..Self::new()
        };
        self.mark_called(function);
    }

    /// Gives up following. What has been traced so far still holds.
    pub fn stop(&mut self) {
        if self.is_on {
            self.pin_from(0);
            self.is_on = false;
            self.forget_links();
        }
    }

    pub fn end(&mut self) {
        self.known = [None; _];
        self.is_on = false;
        self.forget_links();
    }

    pub fn forget_links(&mut self) {
        self.sources = [0; MOST_ARGUMENTS];
        self.destination = None;
    }

    /// Whether there are registers for what one more instruction may need.
    pub fn has_registers(&self) -> bool {
        self.last_register < CALLED - 4
    }

    #[inline]
    fn answers<'a>(&mut self) -> &'a mut dyn Answers {
        // SAFETY: `Machine::call` holds the only borrow of it while it is set, and no text that it
        // gives is kept past the next request.
        unsafe { self.answers.expect("a hook is running").as_mut() }
    }

    pub fn stored(&mut self, slot: usize, value: Value) -> Option<Slot> {
        self.answers().stored(slot, value)
    }

    pub fn ask(&mut self, request: Request, arguments: &[Value]) -> Result<Value<'_>, Error> {
        let sources = std::mem::take(&mut self.sources);
        let destination = self.destination.take().filter(|_| !request.is_steady());
        if let Request::Get(field) | Request::Set(field, _) = request
            && let Some(index) = STEADY_FIELDS.iter().position(|&steady| steady == field)
        {
            if request == Request::Get(field) {
                return self.read_once(request, index);
            }
            self.known[index] = None;
        }
        let keep = destination.map_or(0, |_| self.new_register());
        let request = match (request, sources[0]) {
            (Request::Set(field, _), source @ 1..) => Request::SetFrom(field, source),
            (Request::Write(slot, _), source @ 1..) => Request::WriteFrom(slot, source),
            _ => request,
        };
        let answer = self
            .answers()
            .ask(request, arguments, Links { sources, keep })?;
        if let (Some(slot), Value::Number(_)) = (destination, answer) {
            self.shadow[slot] = keep;
        }
        Ok(answer)
    }

    fn read_once(&mut self, request: Request, index: usize) -> Result<Value<'_>, Error> {
        if self.known[index].is_none() {
            self.known[index] = self.answers().ask(request, &[], Links::NONE)?.number();
        }
        Ok(self.known[index].map_or(Value::Nil, Value::Number))
    }

    fn new_register(&mut self) -> Register {
        self.last_register += 1;
        self.last_register
    }

    /// A result that is a float is then followed in the register that this returns.
    pub fn compute(&mut self, operator: Operator, operands: [Operand; 2]) -> (Register, bool) {
        let mut constant = 0.0;
        let [left, right] = operands.map(|operand| match operand {
            Operand::Followed(register) => register,
            Operand::Constant(value) => {
                constant = value;
                0
            }
        });
        let keep = if operator.compares() {
            0
        } else {
            self.new_register()
        };
        let request = Request::Compute {
            operator,
            left,
            right,
            constant,
        };
        let answer = self.answers().ask(
            request,
            &[],
            Links {
                keep,
                ..Links::NONE
            },
        );
        (keep, answer == Ok(Value::Boolean(true)))
    }

    pub fn register(&self, slot: usize) -> Register {
        Some(self.shadow[slot])
            .filter(|&held| held != CALLED)
            .unwrap_or(0)
    }

    /// With 0, the slot's value is no longer followed.
    pub fn set(&mut self, slot: usize, register: Register) {
        self.shadow[slot] = register;
    }

    pub fn clear_from(&mut self, slot: usize) {
        self.shadow[slot..].fill(0);
    }

    /// Moves all that is noted from one slot upwards down to another.
    pub fn move_down(&mut self, from: usize, to: usize) {
        self.shadow.copy_within(from.., to);
        self.clear_from(SLOTS - (from - to));
    }

    /// A function that no call instruction has entered, such as a metamethod, starts with nothing
    /// followed, whatever results were left in its slots.
    pub fn enter(&mut self, function: usize) {
        if function > self.last_function && !self.is_called(function) {
            self.clear_from(function);
        }
        self.last_function = function;
    }

    pub fn mark_called(&mut self, function: usize) {
        self.shadow[function] = CALLED;
    }

    pub fn is_called(&self, function: usize) -> bool {
        self.shadow[function] == CALLED
    }

    pub fn pin(&mut self, slot: usize) {
        self.pin_register(self.register(slot));
    }

    pub fn pin_from(&mut self, slot: usize) {
        (slot..SLOTS).for_each(|slot| self.pin(slot));
    }

    /// For a call that works out its result from its arguments by itself.
    pub fn pin_sources(&mut self) {
        for register in std::mem::take(&mut self.sources) {
            self.pin_register(register);
        }
    }

    pub fn pin_register(&mut self, register: Register) {
        if register == 0 {
            return;
        }
        // SAFETY: a register is in use only while the thread is running a traced hook.
        let place = unsafe { script_line(self.thread) };
        let (chunk, line) = place.map_or((0, 0), |place| (place.chunk as u8, place.line as u32));
        let request = Request::Pin {
            register,
            chunk,
            line,
        };
        _ = self.answers().ask(request, &[], Links::NONE);
        for held in self.shadow.iter_mut().filter(|held| **held == register) {
            *held = 0;
        }
    }
}
