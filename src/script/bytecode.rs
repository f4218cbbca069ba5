//! Reads a dumped Lua 5.4 function: its strings, and its assignments to outer locals.
//! The layout is that of Lua's `ldump.c`.

/// The header, and the count of upvalues that follows it.
const HEADER_BYTES: usize = 32;
/// How the header begins: Lua 5.4, in the official format.
const SIGNATURE: &[u8] = b"\x1bLua\x54\0";

/// In the table of line steps, this sends the reader to the table of absolute lines.
const ABSOLUTE_LINE: i8 = -0x80;

// Instructions, as in `lopcodes.h`.
const SET_UPVALUE: u8 = 10;
const SET_FIELD: u8 = 18;

// The tags of constants.
const NIL: u8 = 0x00;
const FALSE: u8 = 0x01;
const TRUE: u8 = 0x11;
const INTEGER: u8 = 0x03;
const FLOAT: u8 = 0x13;
const SHORT_STRING: u8 = 0x04;
const LONG_STRING: u8 = 0x14;

/// Where a function's upvalue comes from.
#[derive(Clone, Copy)]
enum Upvalue {
    /// A local of the enclosing function.
    Local,
    /// This upvalue of the enclosing function.
    Outer(usize),
}

/// An assignment to one of a function's upvalues, by it or by a function inside it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Assignment {
    pub line: usize,
    pub name: String,
    upvalue: usize,
}

pub(super) struct Function {
    /// A line on which it, or a function inside it, writes a field named `__mode`.
    pub weak_table_line: Option<usize>,
    /// Its own string constants, and those of the functions inside it.
    pub strings: Vec<String>,
    upvalues: Vec<Upvalue>,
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

    /// The first assignment that would outlive a call of this function.
    /// Its own locals die with the call.
    pub fn first_outer_assignment(&self) -> Option<&Assignment> {
        self.assignments.iter().min()
    }

    /// Notes what its own code writes to. Each instruction comes with its line.
    fn find_writes(
        &mut self,
        code: impl Iterator<Item = (u32, usize)>,
        constants: &[Option<&str>],
        upvalue_names: &[String],
    ) -> Option<()> {
        for (instruction, line) in code {
            // The operation is the lowest 7 bits, and the operand `B` is the third byte.
            let [operation, _, target, _] = instruction.to_le_bytes();
            let target = usize::from(target);
            match operation & 0x7f {
                SET_UPVALUE => self.assignments.push(Assignment {
                    line,
                    name: upvalue_names.get(target)?.clone(),
                    upvalue: target,
                }),
                SET_FIELD if *constants.get(target)? == Some("__mode") => {
                    self.weak_table_line.get_or_insert(line);
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Takes on the strings and writes of a function inside it, apart from writes to its own
    /// locals.
    fn inherit(&mut self, inner: Self) -> Option<()> {
        self.weak_table_line = self.weak_table_line.or(inner.weak_table_line);
        self.strings.extend(inner.strings);
        for assignment in inner.assignments {
            if let Upvalue::Outer(upvalue) = *inner.upvalues.get(assignment.upvalue)? {
                self.assignments.push(Assignment {
                    upvalue,
                    ..assignment
                });
            }
        }
        Some(())
    }
}

/// What is left of a dump.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.0.split_off(..COUNT)?.try_into().ok()
    }

    /// Seven bits to a byte, highest first. The top bit marks the last byte.
    fn size(&mut self) -> Option<usize> {
        let mut size = 0;
        loop {
            let [byte] = self.array()?;
            size = size << 7 | usize::from(byte & 0x7f);
            if byte & 0x80 != 0 {
                return Some(size);
            }
        }
    }

    /// Its size is one more than its length, and 0 for no string at all.
    fn string(&mut self) -> Option<&'a [u8]> {
        let size = self.size()?;
        self.0.split_off(..size.saturating_sub(1))
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.size()?).map(|_| item(self)).collect()
    }

    /// Its text, if it is a string.
    fn constant(&mut self) -> Option<Option<&'a str>> {
        match self.array()? {
            [NIL | FALSE | TRUE] => Some(None),
            [INTEGER | FLOAT] => self.array::<8>().map(|_| None),
            [SHORT_STRING | LONG_STRING] => Some(str::from_utf8(self.string()?).ok()),
            _ => None,
        }
    }

    fn upvalue(&mut self) -> Option<Upvalue> {
        let [is_local, index, _kind] = self.array()?;
        Some(if is_local == 0 {
            Upvalue::Outer(index.into())
        } else {
            Upvalue::Local
        })
    }

    /// The line of each instruction. Most are stored as a step from the one before.
    fn lines(&mut self, first_line: usize) -> Option<Vec<usize>> {
        let steps = self.list(|reader| reader.array().map(i8::from_ne_bytes))?;
        let absolute_lines = self.list(|reader| {
            let _instruction = reader.size()?;
            reader.size()
        })?;
        let mut absolute_lines = absolute_lines.into_iter();
        let mut line = first_line;
        let mut lines = Vec::new();
        for step in steps {
            line = match step {
                ABSOLUTE_LINE => absolute_lines.next()?,
                _ => line.saturating_add_signed(step.into()),
            };
            lines.push(line);
        }
        Some(lines)
    }

    fn skip_local(&mut self) -> Option<()> {
        let _name = self.string()?;
        let _first_instruction = self.size()?;
        let _last_instruction = self.size()?;
        Some(())
    }

    fn name(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(self.string()?).into_owned())
    }

    fn function(&mut self) -> Option<Function> {
        let _source = self.string()?;
        let first_line = self.size()?;
        let _last_line = self.size()?;
        let [_parameters, _is_vararg, _registers] = self.array()?;
        let code = self.list(|reader| reader.array().map(u32::from_ne_bytes))?;
        let constants = self.list(Self::constant)?;
        let upvalues = self.list(Self::upvalue)?;
        let inner_functions = self.list(Self::function)?;
        let lines = self.lines(first_line)?;
        self.list(Self::skip_local)?;
        let upvalue_names = self.list(Self::name)?;
        if lines.len() != code.len() {
            return None;
        }
        let mut function = Function {
            strings: constants
                .iter()
                .flatten()
                .map(|&text| text.into())
                .collect(),
            weak_table_line: None,
            upvalues,
            assignments: Vec::new(),
        };
        function.find_writes(code.into_iter().zip(lines), &constants, &upvalue_names)?;
        for inner in inner_functions {
            function.inherit(inner)?;
        }
        Some(function)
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
