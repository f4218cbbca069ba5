//! Reads a dumped Lua 5.4 function: its code, and its assignments to outer locals. The layout is that of Lua's `ldump.c`.

use super::routine::Operand;
use crate::script::api::Value;

/// The header, and the count of upvalues that follows it.
const HEADER_BYTES: usize = 32;
/// How the header begins: Lua 5.4, in the official format.
const SIGNATURE: &[u8] = b"\x1bLua\x54\0";
const OP_SETUPVAL: u32 = 10;
const OP_SETFIELD: u32 = 18;
/// In the table of line steps, this sends the reader to the table of absolute lines.
const ABSOLUTE_LINE: i8 = -0x80;

/// An assignment to one of a function's upvalues, by it or by a function inside it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::script) struct Assignment {
    pub line: usize,
    pub name: String,
    upvalue: usize,
}

pub(in crate::script) struct Function {
    pub parameters: u8,
    pub registers: u8,
    pub code: Vec<u32>,
    pub constants: Vec<Operand>,
    pub upvalue_names: Vec<String>,
    /// A line on which it, or a function inside it, writes a field named `__mode`.
    pub weak_table_line: Option<usize>,
    /// For each upvalue: whether it is a local of the enclosing function, or else which of that function's upvalues.
    upvalues: Vec<(bool, usize)>,
    assignments: Vec<Assignment>,
}

impl Function {
    /// `None` unless the whole dump is understood.
    pub fn read(dump: &[u8]) -> Option<Self> {
        let mut reader = Reader(dump.get(HEADER_BYTES..)?);
        if !dump.starts_with(SIGNATURE) {
            return None;
        }
        let function = reader.function()?;
        reader.0.is_empty().then_some(function)
    }

    /// The first assignment that would outlive a call of this function. Its own locals die with the call.
    pub fn first_outer_assignment(&self) -> Option<&Assignment> {
        self.assignments.iter().min()
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn size(&mut self) -> Option<usize> {
        let mut size = 0;
        loop {
            let byte = self.bytes(1)?[0];
            size = size << 7 | usize::from(byte & 0x7f);
            if byte & 0x80 != 0 {
                return Some(size);
            }
        }
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let size = self.size()?;
        self.bytes(size.saturating_sub(1))
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.size()?).map(|_| item(self)).collect()
    }

    fn constant(&mut self) -> Option<Operand> {
        Some(Operand::Constant(match self.bytes(1)?[0] {
            tag @ (0x01 | 0x11) => Value::Boolean(tag == 0x11),
            0x03 => Value::Integer(i64::from_ne_bytes(self.bytes(8)?.try_into().ok()?)),
            0x13 => Value::Number(f64::from_ne_bytes(self.bytes(8)?.try_into().ok()?)),
            0x04 | 0x14 => {
                return Some(
                    str::from_utf8(self.string()?)
                        .map_or(Operand::Constant(Value::Other), |text| {
                            Operand::Text(text.into())
                        }),
                );
            }
            0x00 => Value::Nil,
            _ => return None,
        }))
    }

    fn function(&mut self) -> Option<Function> {
        let _source = self.string()?;
        let mut line = self.size()?;
        let _last_line = self.size()?;
        let shape = self.bytes(3)?;
        let code =
            self.list(|reader| Some(u32::from_ne_bytes(reader.bytes(4)?.try_into().ok()?)))?;
        let constants = self.list(Self::constant)?;
        let upvalues = self.list(|reader| {
            reader
                .bytes(3)
                .map(|entry| (entry[0] != 0, usize::from(entry[1])))
        })?;
        let inner = self.list(Self::function)?;
        let steps = self.list(|reader| Some(reader.bytes(1)?[0] as i8))?;
        let mut absolute = self
            .list(|reader| Some((reader.size()?, reader.size()?)))?
            .into_iter();
        let _locals =
            self.list(|reader| Some((reader.string()?, reader.size()?, reader.size()?)))?;
        let upvalue_names =
            self.list(|reader| Some(String::from_utf8_lossy(reader.string()?).into_owned()))?;

        if steps.len() != code.len() {
            return None;
        }

        let mut assignments = Vec::new();
        let mut weak_table_line = None;
        for (instruction, step) in code.iter().zip(steps) {
            line = if step == ABSOLUTE_LINE {
                absolute.next()?.1
            } else {
                line.saturating_add_signed(step.into())
            };
            let operation = instruction & 0x7f;
            let target = (instruction >> 16 & 0xff) as usize;
            if operation == OP_SETUPVAL {
                assignments.push(Assignment {
                    line,
                    name: upvalue_names.get(target)?.clone(),
                    upvalue: target,
                });
            } else if operation == OP_SETFIELD
                && matches!(constants.get(target)?, Operand::Text(name) if &**name == "__mode")
            {
                weak_table_line = weak_table_line.or(Some(line));
            }
        }
        for function in inner {
            weak_table_line = weak_table_line.or(function.weak_table_line);
            for assignment in function.assignments {
                if let (false, upvalue) = *function.upvalues.get(assignment.upvalue)? {
                    assignments.push(Assignment {
                        upvalue,
                        ..assignment
                    });
                }
            }
        }
        Some(Function {
            parameters: shape[0],
            registers: shape[2],
            code,
            constants,
            upvalue_names,
            weak_table_line,
            upvalues,
            assignments,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_that_is_not_understood_is_not_read() {
        let lua = mlua::Lua::new();
        let function: mlua::Function = lua
            .load("local count = 0\nreturn function() count = 1 end")
            .eval()
            .unwrap();
        let dump = function.dump(false);
        assert_eq!(
            Function::read(&dump)
                .unwrap()
                .first_outer_assignment()
                .unwrap()
                .line,
            2
        );
        for length in 0..dump.len() {
            assert!(
                Function::read(&dump[..length]).is_none(),
                "cut to {length} bytes"
            );
        }
        assert!(
            Function::read(&function.dump(true)).is_none(),
            "without lines"
        );
        assert!(
            Function::read(&[&dump[..], &[0]].concat()).is_none(),
            "with more at the end"
        );
        assert!(
            Function::read(&[b"\x1bLua\x55", &dump[5..]].concat()).is_none(),
            "from another version"
        );
    }
}
