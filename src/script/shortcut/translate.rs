//! From a hook's bytecode to a [`Routine`], or else to the first thing in it that only Lua can run.

use super::bytecode::Function;
use super::instruction::{self as op, Instruction};
use super::routine::{
    Callee, Comparison, END, HOOK_ARGUMENTS, Operand, Operator, REGISTERS, Register, Routine, Step,
    understands,
};
use crate::script::api::{Field, Method};
use crate::script::bindings::MOST_RESULTS;
use crate::script::list::Attached;
use crate::script::parameter::Parameter;
use crate::script::value::Value;

/// Instructions. This is far below the budget, so a routine needs no counting.
const LONGEST: usize = 1000;

/// The registers of `c`, `s` and `p`.
const CHARACTER: u8 = 0;
const STATE: u8 = 1;
const PARAMS: u8 = 2;

const UNREADABLE: &str = "bytecode that can't be read";
const NUMERIC_TEXT: &str = "a string that could be read as a number, or is not UTF-8";
const CHOSEN_FUNCTION: &str = "a function that is stored, passed on or chosen as it runs";

/// What a hook's names stand for.
pub(in crate::script) struct Scope<'a> {
    pub attached: &'a Attached,
    pub tile: f64,
    /// Whether the character has a string such as "10", which `s` or `c` could hand to a sum.
    pub has_numeric_text: bool,
    /// Whether the hook sees Lua's own value under this name in `math`.
    pub has_usual_math: &'a dyn Fn(&str) -> bool,
}

/// What keeps a hook in Lua.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only `pronk check` reads it")
)]
pub(in crate::script) struct Obstacle {
    /// It completes "the hook has".
    pub construct: String,
    pub line: usize,
}

/// The error is an obstacle's `construct`.
type Translated<T> = Result<T, String>;

struct Translator<'a> {
    function: &'a Function,
    scope: &'a Scope<'a>,
    /// The index of the next instruction.
    next: usize,
    /// The instruction whose line an obstacle is given.
    blamed: usize,
    /// Until the end, a jump's `to` is an instruction's index.
    steps: Vec<Step>,
    /// The instructions that the jumps so far lead to.
    targets: Vec<usize>,
    /// For each register, the function that is waiting there for its arguments.
    waiting: [Option<Callee>; REGISTERS],
    /// The end of the last call's results, for a call that takes them all.
    top: u8,
}

/// Translates a dumped function, which begins on `line`.
pub(in crate::script) fn translate(
    dump: &[u8],
    line: usize,
    scope: &Scope,
) -> Result<Routine, Obstacle> {
    let refuse = |construct: String| Err(Obstacle { construct, line });
    let Some(function) = Function::read(dump) else {
        return refuse(UNREADABLE.into());
    };
    if function.code.len() > LONGEST {
        return refuse(format!("more than {LONGEST} instructions"));
    }
    if usize::from(function.registers) > REGISTERS {
        return refuse(format!(
            "more than {REGISTERS} locals and partial results at once"
        ));
    }
    let mut translator = Translator {
        function: &function,
        scope,
        next: 0,
        blamed: 0,
        steps: Vec::new(),
        targets: Vec::new(),
        waiting: [None; REGISTERS],
        top: 0,
    };
    match translator.translate_all() {
        Ok(()) => Ok(Routine(translator.steps)),
        Err(construct) => Err(Obstacle {
            construct,
            line: function.lines[translator.blamed],
        }),
    }
}

impl<'a> Translator<'a> {
    fn translate_all(&mut self) -> Translated<()> {
        // For each instruction, the first step that it became.
        let mut first_steps = Vec::new();
        while self.next < self.function.code.len() {
            self.blamed = self.next;
            let instruction = self.fetch()?;
            first_steps.resize(self.next, self.steps.len());
            self.translate(instruction)?;
        }
        for step in &mut self.steps {
            if let Step::Jump { to }
            | Step::JumpIfTruth { to, .. }
            | Step::JumpIfComparison { to, .. } = step
            {
                *to = first_steps.get(*to).copied().unwrap_or(END);
            }
        }
        Ok(())
    }

    fn fetch(&mut self) -> Translated<Instruction> {
        let instruction = *self.function.code.get(self.next).ok_or(UNREADABLE)?;
        self.next += 1;
        Ok(instruction)
    }

    fn translate(&mut self, instruction: Instruction) -> Translated<()> {
        let Instruction {
            code, a, b, c, k, ..
        } = instruction;
        let step = match code {
            op::MOVE => Step::Load(self.register(a)?, self.variable(b)?),
            op::LOAD_INTEGER => self.load(a, Value::Integer(instruction.signed_wide()))?,
            op::LOAD_FLOAT => self.load(a, Value::Number(instruction.signed_wide() as f64))?,
            op::LOAD_CONSTANT => Step::Load(
                self.register(a)?,
                self.constant(instruction.wide())?.clone(),
            ),
            op::LOAD_FALSE => self.load(a, Value::Boolean(false))?,
            op::LOAD_TRUE => self.load(a, Value::Boolean(true))?,
            op::LOAD_FALSE_AND_SKIP => {
                self.steps.push(self.load(a, Value::Boolean(false))?);
                Step::Jump { to: self.next + 1 }
            }
            op::LOAD_NIL => {
                for register in a..=a + b {
                    self.steps.push(self.load(register, Value::Nil)?);
                }
                return Ok(());
            }
            op::GET_UPVALUE => return Err(outer_local(self.upvalue(b)?)),
            op::GET_UPVALUE_FIELD => return self.global(instruction),
            op::GET_FIELD => self.read(self.register(a)?, b, self.name(c)?)?,
            op::SET_FIELD if self.is_argument(a, CHARACTER) => {
                Step::WriteField(field(self.name(b)?)?, self.operand(c, k)?)
            }
            op::SET_FIELD if self.is_argument(a, STATE) => {
                Step::WriteState(self.slot(self.name(b)?)?, self.operand(c, k)?)
            }
            op::GET_METHOD if self.is_argument(b, CHARACTER) && k => {
                let name = self.name(c)?;
                let method =
                    Method::named(name).ok_or_else(|| format!("the unknown call `c:{name}`"))?;
                if method == Method::Peek {
                    self.refuse_numeric_text()?;
                }
                return self.await_arguments(a, Callee::Method(method));
            }
            op::ADD_INTEGER => Step::Calculate(
                self.register(a)?,
                Operator::Add,
                self.register(b)?,
                small_integer(c),
            ),
            op::ADD | op::ADD_CONSTANT => self.calculate(instruction, Operator::Add)?,
            op::SUBTRACT | op::SUBTRACT_CONSTANT => {
                self.calculate(instruction, Operator::Subtract)?
            }
            op::MULTIPLY | op::MULTIPLY_CONSTANT => {
                self.calculate(instruction, Operator::Multiply)?
            }
            op::DIVIDE | op::DIVIDE_CONSTANT => self.calculate(instruction, Operator::Divide)?,
            op::FIRST_METAMETHOD..op::NEGATE => return Ok(()),
            op::NEGATE => Step::Negate(self.register(a)?, self.register(b)?),
            op::NOT => Step::Not(self.register(a)?, self.register(b)?),
            op::JUMP => Step::Jump {
                to: self.target(instruction)?,
            },
            op::EQUAL..=op::TEST_AND_SET => self.branch(instruction)?,
            op::CALL => self.call(instruction)?,
            op::RETURN_NOTHING | op::RETURN_ONE => Step::Jump { to: END },
            _ => return Err(instruction.construct().into()),
        };
        self.steps.push(step);
        Ok(())
    }

    /// A hook that names fewer arguments has locals in their registers.
    fn is_argument(&self, register: u8, which: u8) -> bool {
        register == which && which < self.function.parameters
    }

    /// A register for plain values.
    /// `c`, `s`, `p` and functions may not be passed around or replaced.
    fn register(&self, index: u8) -> Translated<Register> {
        if index < self.function.parameters.min(HOOK_ARGUMENTS) {
            return Err("`c`, `s` or `p` as a plain value".into());
        }
        match self.waiting.get(usize::from(index)) {
            Some(None) => Ok(Register(index)),
            Some(Some(_)) => Err(CHOSEN_FUNCTION.into()),
            None => Err(UNREADABLE.into()),
        }
    }

    fn variable(&self, index: u8) -> Translated<Operand> {
        self.register(index).map(Operand::Register)
    }

    fn constant(&self, index: u32) -> Translated<&'a Operand> {
        let constant = self
            .function
            .constants
            .get(index as usize)
            .ok_or(UNREADABLE)?;
        match constant {
            Operand::Text(text) if understands(Value::Text(text)) => Ok(constant),
            Operand::Constant(value) if understands(*value) => Ok(constant),
            _ => Err(NUMERIC_TEXT.into()),
        }
    }

    fn operand(&self, index: u8, is_constant: bool) -> Translated<Operand> {
        if is_constant {
            self.constant(index.into()).cloned()
        } else {
            self.variable(index)
        }
    }

    fn name(&self, constant: u8) -> Translated<&'a str> {
        match self.constant(constant.into())? {
            Operand::Text(name) => Ok(name),
            _ => Err(UNREADABLE.into()),
        }
    }

    fn upvalue(&self, index: u8) -> Translated<&'a str> {
        let names = &self.function.upvalue_names;
        Ok(names.get(usize::from(index)).ok_or(UNREADABLE)?)
    }

    fn slot(&self, name: &str) -> Translated<usize> {
        let mut slots = self.scope.attached.slots();
        match slots.find(|(other, _)| *other == name) {
            Some((_, slot)) => Ok(slot),
            None => Err(format!("the undeclared state `s.{name}`")),
        }
    }

    /// Parameters never change, so each becomes a constant.
    fn parameter(&self, name: &str) -> Translated<Operand> {
        let params = &self.scope.attached.params;
        let Some((_, parameter)) = params.iter().find(|(other, _)| other == name) else {
            return Err(format!("the undeclared parameter `p.{name}`"));
        };
        Ok(match parameter {
            Parameter::Integer(whole) => Operand::Constant(Value::Integer(*whole)),
            Parameter::Quantity(quantity) => {
                Operand::Constant(Value::Number(quantity.resolve(self.scope.tile)))
            }
            Parameter::Boolean(flag) => Operand::Constant(Value::Boolean(*flag)),
            Parameter::Text(text) if understands(Value::Text(text)) => {
                Operand::Text(text.as_str().into())
            }
            Parameter::Text(_) => {
                return Err(format!(
                    "the string `p.{name}`, which could be read as a number"
                ));
            }
            Parameter::List(_) => return Err(format!("the list `p.{name}`")),
        })
    }

    fn load(&self, register: u8, value: Value<'static>) -> Translated<Step> {
        Ok(Step::Load(
            self.register(register)?,
            Operand::Constant(value),
        ))
    }

    fn calculate(&self, instruction: Instruction, operator: Operator) -> Translated<Step> {
        let result = self.register(instruction.a)?;
        let left = self.register(instruction.b)?;
        let right = self.operand(instruction.c, instruction.code < op::ADD)?;
        Ok(Step::Calculate(result, operator, left, right))
    }

    fn read(&self, result: Register, table: u8, name: &str) -> Translated<Step> {
        if self.is_argument(table, CHARACTER) {
            let field = field(name)?;
            if field == Field::ClaimedBy {
                self.refuse_numeric_text()?;
            }
            Ok(Step::ReadField(result, field))
        } else if self.is_argument(table, STATE) {
            self.refuse_numeric_text()?;
            Ok(Step::ReadState(result, self.slot(name)?))
        } else if self.is_argument(table, PARAMS) {
            Ok(Step::Load(result, self.parameter(name)?))
        } else {
            Err(format!(
                "`.{name}` on something other than `c`, `s` and `p`"
            ))
        }
    }

    /// For a read whose value may be any of the character's strings.
    fn refuse_numeric_text(&self) -> Translated<()> {
        if self.scope.has_numeric_text {
            return Err("a value that may be a string such as \"10\"".into());
        }
        Ok(())
    }

    /// The only globals that a routine knows are a few in `math`.
    fn global(&mut self, global: Instruction) -> Translated<()> {
        let table = self.upvalue(global.b)?;
        if table != "_ENV" {
            return Err(outer_local(table));
        }
        let name = self.name(global.c)?;
        if name != "math" {
            return Err(format!("the global `{name}`"));
        }
        // In `(x or math).min`, the table isn't known here.
        let is_chosen = self.targets.contains(&self.next);
        let member = self.fetch()?;
        if is_chosen || member.code != op::GET_FIELD || member.b != global.a {
            return Err("`math` as a plain value".into());
        }
        let name = self.name(member.c)?;
        let callee = match name {
            "min" => Some(Callee::Min),
            "max" => Some(Callee::Max),
            "abs" => Some(Callee::Abs),
            "sqrt" => Some(Callee::Sqrt),
            "huge" => None,
            _ => return Err(format!("`math.{name}`")),
        };
        if !(self.scope.has_usual_math)(name) {
            return Err(format!("a `math.{name}` that the script has replaced"));
        }
        let Some(callee) = callee else {
            self.steps
                .push(self.load(member.a, Value::Number(f64::INFINITY))?);
            return Ok(());
        };
        // Nor is the function in `(x or math.min)(a, b)`.
        if member.a != global.a || self.targets.contains(&self.next) {
            return Err(CHOSEN_FUNCTION.into());
        }
        self.await_arguments(member.a, callee)
    }

    fn await_arguments(&mut self, register: u8, callee: Callee) -> Translated<()> {
        let Register(index) = self.register(register)?;
        self.waiting[usize::from(index)] = Some(callee);
        Ok(())
    }

    /// The function is in register `a`.
    /// `b` and `c` count its arguments and results, plus one, or are 0 for "all".
    fn call(&mut self, Instruction { a, b, c, .. }: Instruction) -> Translated<Step> {
        let waiting = self.waiting.get_mut(usize::from(a)).ok_or(UNREADABLE)?;
        let callee = waiting.take().ok_or(CHOSEN_FUNCTION)?;
        // A method's first argument is `c`, which the bindings don't count.
        let first = if matches!(callee, Callee::Method(_)) {
            a + 2
        } else {
            a + 1
        };
        let end = if b == 0 { self.top } else { a + b };
        let count = match (c, callee) {
            (0, Callee::Method(method @ (Method::Probe | Method::Ray))) => {
                let name = method.name();
                return Err(format!(
                    "`c:{name}` as a last argument, where its results vary in number"
                ));
            }
            (0, _) => 1,
            _ => c - 1,
        };
        match callee {
            Callee::Min | Callee::Max if end != first + 2 => {
                return Err("`math.min` or `math.max` of other than two numbers".into());
            }
            Callee::Abs | Callee::Sqrt if end != first + 1 => {
                return Err("`math.abs` or `math.sqrt` of other than one number".into());
            }
            _ => {}
        }
        if usize::from(count) > MOST_RESULTS {
            return Err(format!("more than {MOST_RESULTS} results from one call"));
        }
        for argument in first..end {
            self.register(argument)?;
        }
        self.top = a + 1;
        Ok(Step::Call {
            results: Register(a),
            count,
            callee,
            first,
            end,
        })
    }

    /// Where a jump that has just been fetched leads.
    fn target(&mut self, jump: Instruction) -> Translated<usize> {
        if jump.code != op::JUMP {
            return Err(UNREADABLE.into());
        }
        let target = self.next.saturating_add_signed(jump.jump_offset());
        if target < self.next {
            // The loop's first line is easier to recognise than its last.
            self.blamed = target;
            return Err("a loop".into());
        }
        self.targets.push(target);
        Ok(target)
    }

    /// A test, together with the jump that always follows it.
    fn branch(&mut self, test: Instruction) -> Translated<Step> {
        let Instruction {
            code, a, b, k: is, ..
        } = test;
        let jump = self.fetch()?;
        let to = self.target(jump)?;
        let own = self.variable(a)?;
        let (comparison, left, right) = match code {
            op::TEST => {
                let value = self.register(a)?;
                return Ok(Step::JumpIfTruth { value, is, to });
            }
            op::TEST_AND_SET => {
                self.steps.push(Step::JumpIfTruth {
                    value: self.register(b)?,
                    is: !is,
                    to: self.next,
                });
                self.steps
                    .push(Step::Load(self.register(a)?, self.variable(b)?));
                return Ok(Step::Jump { to });
            }
            op::EQUAL => (Comparison::Equal, own, self.variable(b)?),
            op::EQUAL_CONSTANT => (Comparison::Equal, own, self.operand(b, true)?),
            op::LESS => (Comparison::Less, own, self.variable(b)?),
            op::LESS_OR_EQUAL => (Comparison::LessOrEqual, own, self.variable(b)?),
            op::EQUAL_INTEGER => (Comparison::Equal, own, small_integer(b)),
            op::LESS_INTEGER => (Comparison::Less, own, small_integer(b)),
            op::LESS_OR_EQUAL_INTEGER => (Comparison::LessOrEqual, own, small_integer(b)),
            op::GREATER_INTEGER => (Comparison::Less, small_integer(b), own),
            op::GREATER_OR_EQUAL_INTEGER => (Comparison::LessOrEqual, small_integer(b), own),
            _ => return Err(UNREADABLE.into()),
        };
        Ok(Step::JumpIfComparison {
            comparison,
            left,
            right,
            is,
            to,
        })
    }
}

fn field(name: &str) -> Translated<Field> {
    Field::named(name).ok_or_else(|| format!("the unknown field `c.{name}`"))
}

fn outer_local(name: &str) -> String {
    format!("the outer local `{name}`")
}

fn small_integer(operand: u8) -> Operand {
    Operand::Constant(Value::Integer(i64::from(operand) - op::SMALL_BIAS))
}
