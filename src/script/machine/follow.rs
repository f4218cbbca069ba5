//! What each of Lua's instructions does with the floats that the tracer follows.
//! Lua itself still runs it. An instruction that is not known here pins them all.

use super::frame::{Frame, Held};
use super::stack::Thread;
use super::tracer::{Operand, SLOTS, Tracer};
use crate::script::request::Operator;
use mlua::ffi;
use std::ffi::c_int;

// The operations, as `lopcodes.h` numbers them. A range has those of one form.
const MOVE: u8 = 0;
const LOAD_INTEGER: u8 = 1;
const LOAD_TRUE: u8 = 7;
const LOAD_NIL: u8 = 8;
const GET_UPVALUE: u8 = 9;
const GET_GLOBAL: u8 = 11;
const GET_BY_KEY: u8 = 12;
const GET_FIELD: u8 = 14;
const SET_BY_KEY: u8 = 16;
const SET_FIELD: u8 = 18;
const NEW_TABLE: u8 = 19;
const GET_METHOD: u8 = 20;
const ADD_INTEGER: u8 = 21;
const ADD_CONSTANT: u8 = 22;
const XOR_CONSTANT: u8 = 31;
const ADD: u8 = 34;
const SHIFT_RIGHT: u8 = 45;
const TRY_METAMETHOD: u8 = 46;
const TRY_METAMETHOD_CONSTANT: u8 = 48;
const NEGATE: u8 = 49;
const NOT: u8 = 51;
const LENGTH: u8 = 52;
const CLOSE: u8 = 54;
const TO_BE_CLOSED: u8 = 55;
const JUMP: u8 = 56;
const EQUAL: u8 = 57;
const LESS_OR_EQUAL: u8 = 59;
const EQUAL_CONSTANT: u8 = 60;
const EQUAL_INTEGER: u8 = 61;
const LESS_OR_EQUAL_INTEGER: u8 = 63;
const GREATER_INTEGER: u8 = 64;
const GREATER_OR_EQUAL_INTEGER: u8 = 65;
const TEST: u8 = 66;
const TEST_AND_SET: u8 = 67;
const CALL: u8 = 68;
const TAIL_CALL: u8 = 69;
const RETURN: u8 = 70;
const RETURN_NOTHING: u8 = 71;
const RETURN_ONE: u8 = 72;
const FOR_LOOP: u8 = 73;
const FOR_START: u8 = 74;
const FOR_IN_START: u8 = 75;
const FOR_IN_CALL: u8 = 76;
const CLOSURE: u8 = 79;

/// In the order of their instructions.
const COMPARISONS: [Operator; 3] = [Operator::Equal, Operator::Less, Operator::LessOrEqual];
/// A small signed operand is stored with this added.
const BIAS: i64 = 127;
/// No function has more.
const MOST_REGISTERS: usize = 256;
/// Up to here, an integer compares with a float as its own float does.
const EXACT: u64 = 1 << 53;

/// A C function through which a float can be followed.
#[derive(Clone, Copy)]
pub(super) enum Builtin {
    /// Any call on `c`.
    Method,
    Min,
    Max,
    Unary(Operator),
}

pub(super) const MATH_BUILTINS: [(&str, Builtin); 6] = [
    ("min", Builtin::Min),
    ("max", Builtin::Max),
    ("abs", Builtin::Unary(Operator::Absolute)),
    ("sqrt", Builtin::Unary(Operator::SquareRoot)),
    ("floor", Builtin::Unary(Operator::Floor)),
    ("ceil", Builtin::Unary(Operator::Ceiling)),
];

/// An instruction's operand.
#[derive(Clone, Copy)]
enum Source {
    Slot(usize),
    Constant(Held),
}

/// One instruction of a traced call, before Lua runs it.
pub(super) struct Follower<'a> {
    pub tracer: &'a mut Tracer,
    /// By their addresses.
    pub builtins: &'a [(usize, Builtin)],
    pub thread: Thread,
    pub frame: Frame,
}

impl Follower<'_> {
    pub fn follow(&mut self) {
        // From the lowest bit up, the parts take 7, 8, 1, 8 and 8 bits.
        let bits = self.frame.instruction;
        let (code, flag) = (bits as u8 & 0x7f, bits >> 15 & 1 == 1);
        let [a, b, c] = [7, 16, 24].map(|shift| usize::from((bits >> shift) as u8));
        let [slot_a, slot_b, slot_c] = [a, b, c].map(|index| self.frame.function + 1 + index);
        let [in_a, in_b, in_c] = [slot_a, slot_b, slot_c].map(Source::Slot);
        let small = |operand: usize| Source::Constant(Held::Integer(operand as i64 - BIAS));
        self.tracer.forget_links();
        if self.frame.function + 2 * MOST_REGISTERS > SLOTS || !self.tracer.has_registers() {
            return self.tracer.stop();
        }
        self.tracer.enter(self.frame.function);
        match code {
            MOVE => self.copy(slot_b, slot_a),
            LOAD_INTEGER..=LOAD_TRUE | GET_UPVALUE | GET_GLOBAL | NEW_TABLE | NOT | LENGTH => {
                self.tracer.set(slot_a, 0);
            }
            LOAD_NIL => (slot_a..=slot_a + b).for_each(|slot| self.tracer.set(slot, 0)),
            GET_METHOD => (slot_a..=slot_a + 1).for_each(|slot| self.tracer.set(slot, 0)),
            GET_BY_KEY..=GET_FIELD => {
                if code == GET_BY_KEY {
                    self.tracer.pin(slot_c);
                }
                self.tracer.destination = (self.held(in_b) == Held::Proxy).then_some(slot_a);
                self.tracer.set(slot_a, 0);
            }
            SET_BY_KEY..=SET_FIELD => {
                if code == SET_BY_KEY {
                    self.tracer.pin(slot_b);
                }
                match self.held(in_a) {
                    _ if flag => {}
                    Held::Proxy => self.tracer.sources[0] = self.tracer.register(slot_c),
                    _ => self.tracer.pin(slot_c),
                }
            }
            ADD_INTEGER => self.calculate(0, [in_b, small(c)], slot_a),
            ADD_CONSTANT..=XOR_CONSTANT => {
                self.calculate(code - ADD_CONSTANT, [in_b, self.constant(c)], slot_a);
            }
            ADD..=SHIFT_RIGHT => self.calculate(code - ADD, [in_b, in_c], slot_a),
            NEGATE => self.apply(Some(Operator::Negate), [in_b; 2], slot_a),
            EQUAL..=LESS_OR_EQUAL => _ = self.compare(code - EQUAL, [in_a, in_b]),
            EQUAL_CONSTANT => _ = self.compare(0, [in_a, self.constant(b)]),
            EQUAL_INTEGER..=LESS_OR_EQUAL_INTEGER => {
                self.compare(code - EQUAL_INTEGER, [in_a, small(b)]);
            }
            GREATER_INTEGER | GREATER_OR_EQUAL_INTEGER => {
                self.compare(code - GREATER_INTEGER + 1, [small(b), in_a]);
            }
            // Every float is true. A metamethod is tried only after its operands have been pinned.
            TEST | JUMP | CLOSE | TRY_METAMETHOD..=TRY_METAMETHOD_CONSTANT => {}
            TEST_AND_SET if (self.held(in_b) == Held::Untrue) == flag => {}
            TEST_AND_SET => self.copy(slot_b, slot_a),
            CALL | TAIL_CALL => self.call(slot_a, b, code == TAIL_CALL),
            RETURN => self.leave(slot_a, b.checked_sub(1)),
            RETURN_NOTHING | RETURN_ONE => self.leave(slot_a, Some((code - RETURN_NOTHING).into())),
            FOR_LOOP | FOR_START | FOR_IN_START | FOR_IN_CALL => {
                (slot_a..slot_a + 3).for_each(|slot| self.tracer.pin(slot));
                self.tracer.clear_from(slot_a + 3);
            }
            // Either lets a local be read by other ways than its slot.
            CLOSURE | TO_BE_CLOSED => self.tracer.stop(),
            _ => {
                self.tracer.pin_from(self.frame.function + 1);
                self.tracer.results_end = None;
            }
        }
    }

    fn held(&self, source: Source) -> Held {
        match source {
            // SAFETY: only the instruction's operands are asked about.
            Source::Slot(slot) => unsafe { self.frame.held(slot) },
            Source::Constant(held) => held,
        }
    }

    fn constant(&self, index: usize) -> Source {
        // SAFETY: only the instruction's operands are asked about.
        Source::Constant(unsafe { self.frame.constant(index) })
    }

    fn register(&self, source: Source) -> u8 {
        match source {
            Source::Slot(slot) => self.tracer.register(slot),
            Source::Constant(_) => 0,
        }
    }

    fn copy(&mut self, from: usize, to: usize) {
        self.tracer.set(to, self.tracer.register(from));
    }

    fn pin(&mut self, sources: [Source; 2]) {
        for source in sources {
            self.tracer.pin_register(self.register(source));
        }
    }

    /// `None` unless one is followed, and the other is a number that acts as a float does.
    fn operands(&self, sources: [Source; 2]) -> Option<[Operand; 2]> {
        let [left, right] =
            sources.map(|source| match (self.register(source), self.held(source)) {
                (0, Held::Float(number)) if !number.is_nan() => Some(Operand::Constant(number)),
                (0, Held::Integer(whole)) if whole.unsigned_abs() <= EXACT => {
                    Some(Operand::Constant(whole as f64))
                }
                (0, _) => None,
                (register, _) => Some(Operand::Followed(register)),
            });
        let is_followed = sources.iter().any(|&source| self.register(source) != 0);
        Some([left?, right?]).filter(|_| is_followed)
    }

    /// `place` is the operation's among `+`, `-`, `*`, `%`, `^`, `/` and the rest.
    fn calculate(&mut self, place: u8, [left, right]: [Source; 2], result: usize) {
        let is_two = || {
            self.register(right) == 0
                && matches!(self.held(right), Held::Integer(2) | Held::Float(2.0))
        };
        let (operator, right) = match place {
            0 => (Some(Operator::Add), right),
            1 => (Some(Operator::Subtract), right),
            2 => (Some(Operator::Multiply), right),
            4 if is_two() => (Some(Operator::Multiply), left),
            5 => (Some(Operator::Divide), right),
            _ => (None, right),
        };
        self.apply(operator, [left, right], result);
    }

    fn apply(&mut self, operator: Option<Operator>, sources: [Source; 2], result: usize) {
        let mut register = 0;
        match operator.zip(self.operands(sources)) {
            Some((operator, operands)) => (register, _) = self.tracer.compute(operator, operands),
            None => self.pin(sources),
        }
        self.tracer.set(result, register);
    }

    /// `place` is in `COMPARISONS`. Gives the outcome, unless neither side is followed afterwards.
    fn compare(&mut self, place: u8, sources: [Source; 2]) -> Option<bool> {
        let operator = COMPARISONS[usize::from(place)];
        if let Some(operands) = self.operands(sources) {
            return Some(self.tracer.compute(operator, operands).1);
        }
        let is_number = |source| matches!(self.held(source), Held::Integer(_) | Held::Float(_));
        // No float equals what is not a number.
        if operator != Operator::Equal || sources.into_iter().all(is_number) {
            self.pin(sources);
        }
        None
    }

    /// `size` counts the function and its arguments, or is 0 if they end with the last call's results.
    fn call(&mut self, function: usize, size: usize, is_tail: bool) {
        let end = self.tracer.results_end.take().filter(|_| size == 0);
        let end = end.or((size > 0).then_some(function + size));
        if let Some(end) = end {
            self.tracer.clear_from(end);
        }
        let result = if is_tail {
            self.frame.function
        } else {
            function
        };
        let first = function + 1;
        if is_tail && !self.tracer.is_called(result) {
            self.tracer.pin_from(first);
            return self.tracer.clear_from(result);
        }
        if self.held(Source::Slot(function)) == Held::PlainFunction {
            self.tracer.move_down(function, result);
            return self.tracer.mark_called(result);
        }
        let arguments = [first, first + 1].map(Source::Slot);
        let mut register = 0;
        match self.builtin(function) {
            Some(Builtin::Method) => {
                self.tracer.sources =
                    std::array::from_fn(|index| self.tracer.register(first + 1 + index));
                self.tracer.destination = Some(result);
            }
            Some(builtin @ (Builtin::Min | Builtin::Max)) if end == Some(first + 2) => {
                // As in `lmathlib.c`, the first is the result unless the second beats it.
                let [one, other] = arguments;
                let is_min = matches!(builtin, Builtin::Min);
                let beats = self.compare(1, if is_min { [other, one] } else { [one, other] });
                register = beats.map_or(0, |beats| self.register(arguments[usize::from(beats)]));
                self.tracer.results_end = Some(result + 1);
            }
            Some(Builtin::Unary(operator)) => {
                if let source @ 1.. = self.tracer.register(first) {
                    (register, _) = self
                        .tracer
                        .compute(operator, [Operand::Followed(source); 2]);
                }
                // These give an integer.
                if matches!(operator, Operator::Floor | Operator::Ceiling) {
                    self.tracer.pin_register(std::mem::take(&mut register));
                }
                self.tracer.results_end = Some(result + 1);
            }
            _ => self.tracer.pin_from(first),
        }
        self.tracer.clear_from(result);
        self.tracer.set(result, register);
    }

    fn builtin(&self, slot: usize) -> Option<Builtin> {
        // SAFETY: in a hook, Lua's indexes count the running function's registers.
        let function =
            unsafe { ffi::lua_tocfunction(self.thread, (slot - self.frame.function) as c_int) };
        let address = function? as usize;
        let found = self.builtins.iter().find(|(known, _)| *known == address);
        found.map(|&(_, builtin)| builtin)
    }

    /// Without a `count`, the results end with those of the last call.
    fn leave(&mut self, first: usize, count: Option<usize>) {
        let function = self.frame.function;
        let end = count.map(|count| first + count).or(self.tracer.results_end);
        if let Some(end) = end {
            self.tracer.clear_from(end);
        }
        if self.tracer.is_called(function) {
            self.tracer.move_down(first, function);
            self.tracer.results_end = end.map(|end| end - first + function);
        } else {
            self.tracer.pin_from(first);
            self.tracer.clear_from(function);
            self.tracer.results_end = None;
        }
    }
}
