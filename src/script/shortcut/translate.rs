//! From a hook's Lua 5.4 bytecode to a [`Routine`], if it is simple enough. Instructions are as in Lua's `lopcodes.h`.

use super::bytecode::Function;
use super::routine::{
    Callee, Comparison, Operand, Operator, REGISTERS, Register, Routine, Step, understands,
};
use crate::script::api::{Field, Method, Value};
use crate::script::definition::{Attached, Parameter};

/// Instructions. This is far below the budget, so a routine needs no counting.
const LONGEST: usize = 1000;

/// What a hook's names stand for.
pub(in crate::script) struct Scope<'a> {
    pub attached: &'a Attached,
    pub tile: f64,
    /// Whether the hook sees Lua's own value under this name in `math`.
    pub has_usual_math: &'a dyn Fn(&str) -> bool,
}

/// An instruction's parts.
#[derive(Clone, Copy)]
struct Instruction {
    code: u32,
    a: u8,
    b: u8,
    c: u8,
    k: bool,
    wide: u32,
}

struct Translator<'a> {
    function: &'a Function,
    scope: &'a Scope<'a>,
    /// The index of the next instruction.
    next: usize,
    /// Until the end, a jump's `to` is an instruction's index.
    steps: Vec<Step>,
    targets: Vec<usize>,
    /// For each register, the function that is waiting there for its arguments.
    waiting: [Option<Callee>; REGISTERS],
    /// The end of the last call's results, for a call that takes them all.
    top: u8,
}

pub(in crate::script) fn translate(function: &Function, scope: &Scope) -> Option<Routine> {
    let is_understood = |constant: &Operand| match constant {
        Operand::Constant(value) => understands(*value),
        Operand::Text(text) => understands(Value::Text(text)),
        Operand::Register(_) => true,
    };
    let is_small = function.code.len() <= LONGEST && usize::from(function.registers) <= REGISTERS;
    if !is_small || !function.constants.iter().all(is_understood) {
        return None;
    }
    let mut translator = Translator {
        function,
        scope,
        next: 0,
        steps: Vec::new(),
        targets: Vec::new(),
        waiting: [None; REGISTERS],
        top: 0,
    };
    let mut first_steps = Vec::new();
    while let Some(instruction) = translator.fetch() {
        first_steps.resize(translator.next, translator.steps.len());
        translator.translate(instruction)?;
    }
    for step in &mut translator.steps {
        if let Step::Jump { to }
        | Step::JumpIfTruth { to, .. }
        | Step::JumpIfComparison { to, .. } = step
        {
            *to = first_steps.get(*to).copied().unwrap_or(usize::MAX);
        }
    }
    Some(Routine(translator.steps))
}

// Lua's operation codes.
const MOVE: u32 = 0;
const LOAD_INTEGER: u32 = 1;
const LOAD_FLOAT: u32 = 2;
const LOAD_CONSTANT: u32 = 3;
const LOAD_FALSE: u32 = 5;
const LOAD_FALSE_AND_SKIP: u32 = 6;
const LOAD_TRUE: u32 = 7;
const LOAD_NIL: u32 = 8;
const GET_GLOBAL: u32 = 11;
const GET_FIELD: u32 = 14;
const SET_FIELD: u32 = 18;
const GET_METHOD: u32 = 20;
const ADD_INTEGER: u32 = 21;
/// Arithmetic with a constant, and with a register. Each begins a run in the order of `OPERATORS`.
const WITH_CONSTANT: u32 = 22;
const WITH_REGISTER: u32 = 34;
const OPERATORS: [Option<Operator>; 6] = [
    Some(Operator::Add),
    Some(Operator::Subtract),
    Some(Operator::Multiply),
    None,
    None,
    Some(Operator::Divide),
];
/// Three that follow arithmetic, and are skipped when it works.
const FIRST_METAMETHOD: u32 = 46;
const NEGATE: u32 = 49;
const NOT: u32 = 51;
const JUMP: u32 = 56;
const EQUAL: u32 = 57;
const LESS: u32 = 58;
const LESS_OR_EQUAL: u32 = 59;
const EQUAL_CONSTANT: u32 = 60;
const EQUAL_INTEGER: u32 = 61;
const LESS_INTEGER: u32 = 62;
const LESS_OR_EQUAL_INTEGER: u32 = 63;
const GREATER_INTEGER: u32 = 64;
const GREATER_OR_EQUAL_INTEGER: u32 = 65;
const TEST: u32 = 66;
const TEST_AND_SET: u32 = 67;
const CALL: u32 = 68;
const RETURN_NOTHING: u32 = 71;
const RETURN_ONE: u32 = 72;

impl<'a> Translator<'a> {
    fn fetch(&mut self) -> Option<Instruction> {
        let bits = *self.function.code.get(self.next)?;
        self.next += 1;
        Some(Instruction {
            code: bits & 0x7f,
            a: (bits >> 7) as u8,
            k: bits >> 15 & 1 == 1,
            b: (bits >> 16) as u8,
            c: (bits >> 24) as u8,
            wide: bits >> 7,
        })
    }

    fn translate(
        &mut self,
        instruction @ Instruction {
            code,
            a,
            b,
            c,
            k,
            wide,
        }: Instruction,
    ) -> Option<()> {
        let constant = Operand::Constant;
        let step = match code {
            MOVE => Step::Load(self.register(a)?, self.operand(b, false)?),
            LOAD_INTEGER => Step::Load(
                self.register(a)?,
                constant(Value::Integer(i64::from(wide >> 8) - 0xffff)),
            ),
            LOAD_FLOAT => Step::Load(
                self.register(a)?,
                constant(Value::Number(f64::from(wide >> 8) - 65535.0)),
            ),
            LOAD_CONSTANT => Step::Load(
                self.register(a)?,
                self.function.constants.get((wide >> 8) as usize)?.clone(),
            ),
            LOAD_FALSE | LOAD_TRUE => Step::Load(
                self.register(a)?,
                constant(Value::Boolean(code == LOAD_TRUE)),
            ),
            LOAD_FALSE_AND_SKIP => {
                self.steps.push(Step::Load(
                    self.register(a)?,
                    constant(Value::Boolean(false)),
                ));
                Step::Jump { to: self.next + 1 }
            }
            LOAD_NIL => {
                let loads = (a..=a + b)
                    .map(|index| Some(Step::Load(self.register(index)?, constant(Value::Nil))));
                self.steps.extend(loads.collect::<Option<Vec<_>>>()?);
                return Some(());
            }
            GET_GLOBAL => return self.math(instruction),
            GET_FIELD => self.read(self.register(a)?, b, self.name(c)?)?,
            SET_FIELD if self.is_argument(a, 0) => {
                Step::WriteField(field(self.name(b)?)?, self.operand(c, k)?)
            }
            SET_FIELD if self.is_argument(a, 1) => {
                Step::WriteState(self.slot(self.name(b)?)?, self.operand(c, k)?)
            }
            GET_METHOD if self.is_argument(b, 0) && k => {
                let name = self.name(c)?;
                return self.await_arguments(
                    a,
                    Callee::Method(*Method::ALL.iter().find(|method| method.name() == name)?),
                );
            }
            ADD_INTEGER => Step::Calculate(
                self.register(a)?,
                Operator::Add,
                self.register(b)?,
                small_integer(c),
            ),
            WITH_CONSTANT..FIRST_METAMETHOD => {
                let operator = (*OPERATORS.get(
                    (code
                        - if code < WITH_REGISTER {
                            WITH_CONSTANT
                        } else {
                            WITH_REGISTER
                        }) as usize,
                )?)?;
                Step::Calculate(
                    self.register(a)?,
                    operator,
                    self.register(b)?,
                    self.operand(c, code < WITH_REGISTER)?,
                )
            }
            FIRST_METAMETHOD..NEGATE => return Some(()),
            NEGATE => Step::Negate(self.register(a)?, self.register(b)?),
            NOT => Step::Not(self.register(a)?, self.register(b)?),
            JUMP => Step::Jump {
                to: self.target(instruction)?,
            },
            EQUAL..=TEST_AND_SET => self.branch(instruction)?,
            CALL => self.call(instruction)?,
            RETURN_NOTHING | RETURN_ONE => Step::Jump { to: usize::MAX },
            _ => return None,
        };
        self.steps.push(step);
        Some(())
    }

    /// Whether a register is `c` (0), `s` (1) or `p` (2).
    fn is_argument(&self, register: u8, which: u8) -> bool {
        register == which && which < self.function.parameters
    }

    /// A register for plain values. `c`, `s`, `p` and functions may not be passed around or replaced.
    fn register(&self, index: u8) -> Option<Register> {
        (index >= self.function.parameters.min(3)
            && self.waiting.get(usize::from(index))?.is_none())
        .then_some(Register(index))
    }

    fn operand(&self, index: u8, is_constant: bool) -> Option<Operand> {
        if is_constant {
            self.function.constants.get(usize::from(index)).cloned()
        } else {
            self.register(index).map(Operand::Register)
        }
    }

    fn name(&self, constant: u8) -> Option<&'a str> {
        if let Operand::Text(name) = self.function.constants.get(usize::from(constant))? {
            Some(name)
        } else {
            None
        }
    }

    fn slot(&self, name: &str) -> Option<usize> {
        self.scope
            .attached
            .slots()
            .find(|(other, _)| *other == name)
            .map(|(_, slot)| slot)
    }

    fn read(&self, result: Register, table: u8, name: &str) -> Option<Step> {
        if self.is_argument(table, 0) {
            return Some(Step::ReadField(result, field(name)?));
        } else if self.is_argument(table, 1) {
            return Some(Step::ReadState(result, self.slot(name)?));
        }
        let value = match &self
            .scope
            .attached
            .params
            .iter()
            .find(|(other, _)| other == name && self.is_argument(table, 2))?
            .1
        {
            Parameter::Integer(whole) => Value::Integer(*whole),
            Parameter::Quantity(quantity) => Value::Number(quantity.resolve(self.scope.tile)),
            Parameter::Boolean(flag) => Value::Boolean(*flag),
            Parameter::Text(text) if understands(Value::Text(text)) => {
                return Some(Step::Load(result, Operand::Text(text.as_str().into())));
            }
            Parameter::Text(_) | Parameter::List(_) => return None,
        };
        Some(Step::Load(result, Operand::Constant(value)))
    }

    /// The only globals that a routine knows are a few in `math`.
    fn math(&mut self, global: Instruction) -> Option<()> {
        let is_math = self.name(global.c)? == "math"
            && self.function.upvalue_names == ["_ENV"]
            && !self.targets.contains(&self.next);
        let member = self
            .fetch()
            .filter(|member| is_math && member.code == GET_FIELD && member.b == global.a)?;
        let callee = match self
            .name(member.c)
            .filter(|name| (self.scope.has_usual_math)(name))?
        {
            "min" => Callee::Min,
            "max" => Callee::Max,
            "abs" => Callee::Abs,
            "sqrt" => Callee::Sqrt,
            "huge" => {
                self.steps.push(Step::Load(
                    self.register(member.a)?,
                    Operand::Constant(Value::Number(f64::INFINITY)),
                ));
                return Some(());
            }
            _ => return None,
        };
        // In `(x or math.min)(a, b)`, what is called isn't known here.
        self.await_arguments(member.a, callee)
            .filter(|()| member.a == global.a && !self.targets.contains(&self.next))
    }

    fn await_arguments(&mut self, register: u8, callee: Callee) -> Option<()> {
        self.register(register)
            .map(|Register(index)| self.waiting[usize::from(index)] = Some(callee))
    }

    fn call(&mut self, Instruction { a, b, c, .. }: Instruction) -> Option<Step> {
        let callee = self.waiting.get_mut(usize::from(a))?.take()?;
        let first = a + if matches!(callee, Callee::Method(_)) {
            2
        } else {
            1
        };
        let end = if b == 0 { self.top } else { a + b };
        // 0 asks for all the results, and only a probe has a varying number of them.
        let count = c
            .checked_sub(1)
            .or((!matches!(callee, Callee::Method(Method::Probe))).then_some(1))?;
        let arguments_fit = match callee {
            Callee::Method(_) => true,
            Callee::Min | Callee::Max => end == first + 2,
            Callee::Abs | Callee::Sqrt => end == first + 1,
        };
        self.top = a + 1;
        let are_plain = (first..end).all(|index| self.register(index).is_some());
        (arguments_fit && are_plain && count <= 3).then_some(Step::Call {
            results: Register(a),
            count,
            callee,
            first,
            end,
        })
    }

    /// Where a jump that has just been fetched leads. `None` for a loop.
    fn target(&mut self, jump: Instruction) -> Option<usize> {
        let target = self.next
            + jump
                .wide
                .checked_sub((1 << 24) - 1)
                .filter(|_| jump.code == JUMP)? as usize;
        self.targets.push(target);
        Some(target)
    }

    /// A test, together with the jump that always follows it.
    fn branch(
        &mut self,
        Instruction {
            code, a, b, k: is, ..
        }: Instruction,
    ) -> Option<Step> {
        let to = self.fetch().and_then(|jump| self.target(jump))?;
        let own = self.operand(a, false)?;
        let (comparison, left, right) = match code {
            TEST => {
                return Some(Step::JumpIfTruth {
                    value: self.register(a)?,
                    is,
                    to,
                });
            }
            TEST_AND_SET => {
                self.steps.push(Step::JumpIfTruth {
                    value: self.register(b)?,
                    is: !is,
                    to: self.next,
                });
                self.steps
                    .push(Step::Load(self.register(a)?, self.operand(b, false)?));
                return Some(Step::Jump { to });
            }
            EQUAL | EQUAL_CONSTANT => (
                Comparison::Equal,
                own,
                self.operand(b, code == EQUAL_CONSTANT)?,
            ),
            LESS => (Comparison::Less, own, self.operand(b, false)?),
            LESS_OR_EQUAL => (Comparison::LessOrEqual, own, self.operand(b, false)?),
            EQUAL_INTEGER => (Comparison::Equal, own, small_integer(b)),
            LESS_INTEGER => (Comparison::Less, own, small_integer(b)),
            LESS_OR_EQUAL_INTEGER => (Comparison::LessOrEqual, own, small_integer(b)),
            GREATER_INTEGER => (Comparison::Less, small_integer(b), own),
            GREATER_OR_EQUAL_INTEGER => (Comparison::LessOrEqual, small_integer(b), own),
            _ => return None,
        };
        Some(Step::JumpIfComparison {
            comparison,
            left,
            right,
            is,
            to,
        })
    }
}

fn field(name: &str) -> Option<Field> {
    Field::ALL
        .iter()
        .copied()
        .find(|field| field.name() == name)
}

fn small_integer(operand: u8) -> Operand {
    Operand::Constant(Value::Integer(i64::from(operand) - 127))
}
