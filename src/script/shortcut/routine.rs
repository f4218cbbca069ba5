//! Running a simple hook without entering Lua, where each read of `c` or `s` costs a call through a
//! metamethod.
//!
//! A routine has no loops, tables or closures, and uses the same bindings as Lua does. Whatever it
//! might not do just as Lua does, it declines before it starts. So it stops half way only at a
//! mistake in the script.

use crate::script::api::{Field, Host, Method};
use crate::script::arguments::Arguments;
use crate::script::bindings::{self, MOST_RESULTS};
use crate::script::value::Value;
use std::cmp::Ordering;

pub(super) const REGISTERS: usize = 16;
/// `c`, `s` and `p` take the first registers, and a hook's own arguments follow.
pub(super) const HOOK_ARGUMENTS: u8 = 3;
/// A jump to here ends the routine.
pub(super) const END: usize = usize::MAX;

/// Below `REGISTERS`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Register(pub u8);

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Register(Register),
    Constant(Value<'static>),
    Text(Box<str>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Comparison {
    Equal,
    Less,
    LessOrEqual,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Callee {
    Method(Method),
    Min,
    Max,
    Abs,
    Sqrt,
}

/// A step with a result names its register first.
/// A jump's `to` is always further on, so a routine always ends.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Step {
    Load(Register, Operand),
    ReadField(Register, Field),
    ReadState(Register, usize),
    WriteField(Field, Operand),
    WriteState(usize, Operand),
    Calculate(Register, Operator, Register, Operand),
    Negate(Register, Register),
    Not(Register, Register),
    /// The arguments are `first..end`, and the results go from the first register on.
    Call {
        results: Register,
        count: u8,
        callee: Callee,
        first: u8,
        end: u8,
    },
    Jump {
        to: usize,
    },
    JumpIfTruth {
        value: Register,
        is: bool,
        to: usize,
    },
    JumpIfComparison {
        comparison: Comparison,
        left: Operand,
        right: Operand,
        is: bool,
        to: usize,
    },
}

#[derive(Clone, Debug)]
pub(in crate::script) struct Routine(pub(super) Vec<Step>);

struct Registers<'a>([Value<'a>; REGISTERS]);

impl<'a> Registers<'a> {
    #[inline(always)]
    fn at(&mut self, Register(index): Register) -> &mut Value<'a> {
        // The remainder changes nothing, and saves a bounds check.
        &mut self.0[usize::from(index) % REGISTERS]
    }

    #[inline(always)]
    fn read(&mut self, operand: &'a Operand) -> Value<'a> {
        match operand {
            Operand::Register(register) => *self.at(*register),
            Operand::Constant(value) => *value,
            Operand::Text(text) => Value::Text(text),
        }
    }
}

/// Whether a routine can work with this value. Text that might be read as a number is left to Lua.
#[inline]
pub(in crate::script) fn understands(value: Value) -> bool {
    match value {
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) | Value::Thing(_) => {
            true
        }
        Value::Text(text) => {
            let first = text.bytes().find(|byte| byte.is_ascii_alphanumeric());
            !first.is_some_and(|byte| byte.is_ascii_digit())
        }
        Value::Other => false,
    }
}

impl Routine {
    /// `extra` are the arguments after `c`, `s` and `p`, which it must understand.
    /// `None` where Lua would raise an error.
    #[inline]
    pub fn run<'h>(&self, extra: &[Value], host: &mut impl Host<'h>) -> Option<()> {
        let mut registers = Registers([Value::Nil; REGISTERS]);
        let mut next = 0;
        let mut sweeps = 0;
        let own_arguments = &mut registers.0[usize::from(HOOK_ARGUMENTS)..];
        for (register, value) in own_arguments.iter_mut().zip(extra) {
            *register = *value;
        }
        while let Some(step) = self.0.get(next) {
            next += 1;
            match *step {
                Step::Load(result, ref operand) => *registers.at(result) = registers.read(operand),
                Step::ReadField(result, field) => *registers.at(result) = host.get(field),
                Step::ReadState(result, slot) => *registers.at(result) = host.read_state(slot),
                Step::WriteField(field, ref operand) => {
                    bindings::write_field(host, field, registers.read(operand)).ok()?
                }
                Step::WriteState(slot, ref operand) => host
                    .write_state(slot, registers.read(operand))
                    .then_some(())?,
                Step::Calculate(result, operator, left, ref right) => {
                    *registers.at(result) =
                        calculate(operator, *registers.at(left), registers.read(right))?;
                }
                Step::Negate(result, value) => {
                    *registers.at(result) = negate(*registers.at(value))?
                }
                Step::Not(result, value) => {
                    *registers.at(result) = Value::Boolean(!is_true(*registers.at(value)))
                }
                Step::Call {
                    results,
                    count,
                    callee,
                    first,
                    end,
                } => {
                    let arguments = registers.0.get(usize::from(first)..usize::from(end))?;
                    let values = call(callee, arguments, count.into(), host, &mut sweeps)?;
                    for (index, value) in (results.0..).zip(values).take(count.into()) {
                        *registers.at(Register(index)) = value;
                    }
                }
                Step::Jump { to } => next = to,
                Step::JumpIfTruth { value, is, to } => {
                    if is_true(*registers.at(value)) == is {
                        next = to;
                    }
                }
                Step::JumpIfComparison {
                    comparison,
                    ref left,
                    ref right,
                    is,
                    to,
                } => {
                    if compare(comparison, registers.read(left), registers.read(right))? == is {
                        next = to;
                    }
                }
            }
        }
        Some(())
    }
}

#[inline(always)]
fn is_true(value: Value) -> bool {
    !matches!(value, Value::Nil | Value::Boolean(false))
}

/// As in Lua, integers wrap round, and division always gives a float.
#[inline(always)]
fn calculate(operator: Operator, left: Value, right: Value) -> Option<Value<'static>> {
    Some(match (operator, left, right) {
        (Operator::Add, Value::Integer(left), Value::Integer(right)) => {
            Value::Integer(left.wrapping_add(right))
        }
        (Operator::Subtract, Value::Integer(left), Value::Integer(right)) => {
            Value::Integer(left.wrapping_sub(right))
        }
        (Operator::Multiply, Value::Integer(left), Value::Integer(right)) => {
            Value::Integer(left.wrapping_mul(right))
        }
        (Operator::Add, ..) => Value::Number(left.number()? + right.number()?),
        (Operator::Subtract, ..) => Value::Number(left.number()? - right.number()?),
        (Operator::Multiply, ..) => Value::Number(left.number()? * right.number()?),
        (Operator::Divide, ..) => Value::Number(left.number()? / right.number()?),
    })
}

fn negate(value: Value) -> Option<Value<'static>> {
    if let Value::Integer(whole) = value {
        Some(Value::Integer(whole.wrapping_neg()))
    } else {
        Some(Value::Number(-value.number()?))
    }
}

#[inline(always)]
fn compare(comparison: Comparison, left: Value, right: Value) -> Option<bool> {
    if let (Value::Number(one), Value::Number(other)) = (left, right) {
        return Some(match comparison {
            Comparison::Equal => one == other,
            Comparison::Less => one < other,
            Comparison::LessOrEqual => one <= other,
        });
    }
    let order = match (left, right) {
        (Value::Integer(one), Value::Integer(other)) => Some(one.cmp(&other)),
        (Value::Integer(whole), Value::Number(number)) => order_exactly(whole, number),
        (Value::Number(number), Value::Integer(whole)) => {
            order_exactly(whole, number).map(Ordering::reverse)
        }
        _ if matches!(comparison, Comparison::Equal) => return Some(left == right),
        (Value::Text(one), Value::Text(other)) => Some(one.cmp(other)),
        _ => return None,
    };
    Some(match comparison {
        Comparison::Equal => order == Some(Ordering::Equal),
        Comparison::Less => order == Some(Ordering::Less),
        Comparison::LessOrEqual => matches!(order, Some(Ordering::Less | Ordering::Equal)),
    })
}

/// Past 2^53 an integer can round to a float that it doesn't equal, and Lua tells them apart.
#[inline(always)]
fn order_exactly(whole: i64, number: f64) -> Option<Ordering> {
    const EXACT: u64 = 1 << 53;
    if whole.unsigned_abs() > EXACT && whole as f64 == number {
        return Some(order_large(whole, number));
    }
    (whole as f64).partial_cmp(&number)
}

#[cold]
fn order_large(whole: i64, number: f64) -> Ordering {
    i128::from(whole).cmp(&(number as i128))
}

#[inline(always)]
fn call<'a, 'h: 'a>(
    callee: Callee,
    arguments: &[Value<'a>],
    wanted: usize,
    host: &mut impl Host<'h>,
    sweeps: &mut u32,
) -> Option<[Value<'a>; MOST_RESULTS]> {
    let result = match (callee, arguments) {
        (Callee::Method(method), _) => {
            let arguments = Arguments {
                method,
                count: arguments.len(),
                at: |index: usize| arguments.get(index).copied().unwrap_or(Value::Nil),
            };
            return Some(
                bindings::call(host, &arguments, wanted, sweeps)
                    .ok()?
                    .values,
            );
        }
        (Callee::Min, &[one, other]) if compare(Comparison::Less, other, one)? => other,
        (Callee::Max, &[one, other]) if compare(Comparison::Less, one, other)? => other,
        (Callee::Min | Callee::Max, &[one, _]) => one,
        (Callee::Abs, &[Value::Integer(whole)]) => Value::Integer(whole.wrapping_abs()),
        (Callee::Abs, &[value]) => Value::Number(value.number()?.abs()),
        (Callee::Sqrt, &[value]) => Value::Number(value.number()?.sqrt()),
        _ => return None,
    };
    Some([result, Value::Nil, Value::Nil, Value::Nil])
}
