//! Finds loops, and assignments to outer locals, in a dumped Lua 5.4 function. The layout is that of Lua's `ldump.c`.

/// The header, and the count of upvalues that follows it.
const HEADER_BYTES: usize = 32;
const OP_SETUPVAL: u32 = 10;
const OP_JMP: u32 = 56;
/// The five instructions of `for` loops.
const OP_FOR: std::ops::RangeInclusive<u32> = 73..=77;
/// A jump's operand when it goes nowhere. Less is backwards.
const JUMP_BIAS: u32 = (1 << 24) - 1;
/// Instructions in a function that is too short to be worth counting.
const SHORT: usize = 256;
/// In the table of line steps, this sends the reader to the table of absolute lines.
const ABSOLUTE_LINE: i8 = -0x80;

/// An assignment to one of a function's upvalues, by it or by a function inside it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Assignment {
    pub line: usize,
    pub name: String,
    upvalue: usize,
}

/// The first assignment that would outlive a call of this function. Its own locals die with the call.
pub(super) fn first_outer_assignment(dump: &[u8]) -> Option<Assignment> {
    Reader(dump.get(HEADER_BYTES..)?).function()?.assignments.into_iter().min()
}

/// Whether a function surely ends soon: it is short, has no loop, and can name no function but its arguments' and strings' methods.
pub(super) fn is_straight(dump: &[u8]) -> bool {
    dump.get(HEADER_BYTES..).and_then(|rest| Reader(rest).function()).is_some_and(|function| function.is_straight)
}

struct Function {
    is_straight: bool,
    /// For each upvalue: whether it is a local of the enclosing function, or else which of that function's upvalues.
    upvalues: Vec<(bool, usize)>,
    assignments: Vec<Assignment>,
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

    fn constant(&mut self) -> Option<&'a [u8]> {
        match self.bytes(1)?[0] & 0x0f {
            3 => self.bytes(8),
            4 => self.string(),
            _ => Some(&[]),
        }
    }

    fn function(&mut self) -> Option<Function> {
        let (_source, mut line, _last_line, _stack_shape) = (self.string()?, self.size()?, self.size()?, self.bytes(3)?);
        let code = self.list(|reader| Some(u32::from_ne_bytes(reader.bytes(4)?.try_into().ok()?)))?;
        self.list(Self::constant)?;
        let upvalues = self.list(|reader| reader.bytes(3).map(|entry| (entry[0] != 0, usize::from(entry[1]))))?;
        let inner = self.list(Self::function)?;
        let steps = self.list(|reader| Some(reader.bytes(1)?[0] as i8))?;
        let mut absolute = self.list(|reader| Some((reader.size()?, reader.size()?)))?.into_iter();
        let _locals = self.list(|reader| Some((reader.string()?, reader.size()?, reader.size()?)))?;
        let names = self.list(Self::string)?;

        let loops = |instruction: &u32| {
            OP_FOR.contains(&(instruction & 0x7f)) || (instruction & 0x7f == OP_JMP && instruction >> 7 < JUMP_BIAS)
        };
        let is_straight = code.len() <= SHORT && upvalues.is_empty() && inner.is_empty() && !code.iter().any(loops);

        let mut assignments = Vec::new();
        for (instruction, step) in code.into_iter().zip(steps) {
            line = if step == ABSOLUTE_LINE { absolute.next()?.1 } else { line.saturating_add_signed(step.into()) };
            if instruction & 0x7f == OP_SETUPVAL {
                let upvalue = (instruction >> 16 & 0xff) as usize;
                assignments.push(Assignment { line, name: String::from_utf8_lossy(names.get(upvalue)?).into_owned(), upvalue });
            }
        }
        for function in inner {
            for assignment in function.assignments {
                if let (false, upvalue) = *function.upvalues.get(assignment.upvalue)? {
                    assignments.push(Assignment { upvalue, ..assignment });
                }
            }
        }
        Some(Function { is_straight, upvalues, assignments })
    }
}
