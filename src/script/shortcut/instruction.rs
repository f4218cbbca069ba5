//! Lua 5.4's instructions, as in its `lopcodes.h`.

pub(super) const MOVE: u8 = 0;
pub(super) const LOAD_INTEGER: u8 = 1;
pub(super) const LOAD_FLOAT: u8 = 2;
pub(super) const LOAD_CONSTANT: u8 = 3;
pub(super) const LOAD_FALSE: u8 = 5;
pub(super) const LOAD_FALSE_AND_SKIP: u8 = 6;
pub(super) const LOAD_TRUE: u8 = 7;
pub(super) const LOAD_NIL: u8 = 8;
pub(super) const GET_UPVALUE: u8 = 9;
pub(super) const SET_UPVALUE: u8 = 10;
/// A global is a field of the upvalue `_ENV`.
pub(super) const GET_UPVALUE_FIELD: u8 = 11;
const GET_BY_KEY: u8 = 12;
const GET_BY_INDEX: u8 = 13;
pub(super) const GET_FIELD: u8 = 14;
const SET_UPVALUE_FIELD: u8 = 15;
const SET_BY_KEY: u8 = 16;
const SET_BY_INDEX: u8 = 17;
pub(super) const SET_FIELD: u8 = 18;
const NEW_TABLE: u8 = 19;
pub(super) const GET_METHOD: u8 = 20;
pub(super) const ADD_INTEGER: u8 = 21;
pub(super) const ADD_CONSTANT: u8 = 22;
pub(super) const SUBTRACT_CONSTANT: u8 = 23;
pub(super) const MULTIPLY_CONSTANT: u8 = 24;
const MODULO_CONSTANT: u8 = 25;
const POWER_CONSTANT: u8 = 26;
pub(super) const DIVIDE_CONSTANT: u8 = 27;
const FLOOR_DIVIDE_CONSTANT: u8 = 28;
const FIRST_BITWISE_CONSTANT: u8 = 29;
pub(super) const ADD: u8 = 34;
pub(super) const SUBTRACT: u8 = 35;
pub(super) const MULTIPLY: u8 = 36;
const MODULO: u8 = 37;
const POWER: u8 = 38;
pub(super) const DIVIDE: u8 = 39;
const FLOOR_DIVIDE: u8 = 40;
const FIRST_BITWISE: u8 = 41;
/// Three that follow arithmetic, and are skipped when it works.
pub(super) const FIRST_METAMETHOD: u8 = 46;
pub(super) const NEGATE: u8 = 49;
const BITWISE_NOT: u8 = 50;
pub(super) const NOT: u8 = 51;
const LENGTH: u8 = 52;
const CONCATENATE: u8 = 53;
const CLOSE: u8 = 54;
const TO_BE_CLOSED: u8 = 55;
pub(super) const JUMP: u8 = 56;
pub(super) const EQUAL: u8 = 57;
pub(super) const LESS: u8 = 58;
pub(super) const LESS_OR_EQUAL: u8 = 59;
pub(super) const EQUAL_CONSTANT: u8 = 60;
pub(super) const EQUAL_INTEGER: u8 = 61;
pub(super) const LESS_INTEGER: u8 = 62;
pub(super) const LESS_OR_EQUAL_INTEGER: u8 = 63;
pub(super) const GREATER_INTEGER: u8 = 64;
pub(super) const GREATER_OR_EQUAL_INTEGER: u8 = 65;
pub(super) const TEST: u8 = 66;
pub(super) const TEST_AND_SET: u8 = 67;
pub(super) const CALL: u8 = 68;
const TAIL_CALL: u8 = 69;
const RETURN_SEVERAL: u8 = 70;
pub(super) const RETURN_NOTHING: u8 = 71;
pub(super) const RETURN_ONE: u8 = 72;
const FIRST_FOR: u8 = 73;
const LAST_FOR: u8 = 77;
const CLOSURE: u8 = 79;
const VARARG: u8 = 80;
const PREPARE_VARARG: u8 = 81;

/// A signed operand is stored with half of its range added. These are for 8, 17 and 25 bits.
pub(super) const SMALL_BIAS: i64 = (1 << 7) - 1;
const WIDE_BIAS: i64 = (1 << 16) - 1;
const JUMP_BIAS: isize = (1 << 24) - 1;

/// An instruction's parts, by Lua's names for them.
#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub code: u8,
    pub a: u8,
    pub k: bool,
    pub b: u8,
    pub c: u8,
    bits: u32,
}

impl Instruction {
    /// From the lowest bit up, the parts take 7, 8, 1, 8 and 8 bits.
    pub fn decode(bits: u32) -> Self {
        Self {
            code: (bits & 0x7f) as u8,
            a: (bits >> 7) as u8,
            k: bits >> 15 & 1 == 1,
            b: (bits >> 16) as u8,
            c: (bits >> 24) as u8,
            bits,
        }
    }

    /// `k`, `b` and `c` as one operand.
    pub fn wide(self) -> u32 {
        self.bits >> 15
    }

    pub fn signed_wide(self) -> i64 {
        i64::from(self.wide()) - WIDE_BIAS
    }

    /// How far a jump leads, from the instruction after it.
    pub fn jump_offset(self) -> isize {
        (self.bits >> 7) as isize - JUMP_BIAS
    }

    /// What a script's author wrote to get an instruction that routines lack.
    pub fn construct(self) -> &'static str {
        match self.code {
            GET_BY_KEY | GET_BY_INDEX | SET_BY_KEY | SET_BY_INDEX => "an index in `[ ]`",
            SET_UPVALUE | SET_UPVALUE_FIELD => "an assignment to something outside it",
            SET_FIELD => "an assignment to a field of something other than `c` and `s`",
            GET_METHOD => "a `:` call on something other than `c`",
            NEW_TABLE => "a table",
            MODULO | MODULO_CONSTANT => "the operator `%`",
            POWER | POWER_CONSTANT => "the operator `^`",
            FLOOR_DIVIDE | FLOOR_DIVIDE_CONSTANT => "the operator `//`",
            FIRST_BITWISE_CONSTANT..ADD | FIRST_BITWISE..FIRST_METAMETHOD | BITWISE_NOT => {
                "a bitwise operator"
            }
            LENGTH => "the operator `#`",
            CONCATENATE => "the operator `..`",
            CLOSE | TO_BE_CLOSED => "a local that must be closed",
            TAIL_CALL => "a call in a `return`",
            RETURN_SEVERAL => "a `return` of several values",
            FIRST_FOR..=LAST_FOR => "a `for` loop",
            CLOSURE => "an inner function",
            VARARG | PREPARE_VARARG => "`...`",
            _ => "an instruction that only Lua knows",
        }
    }
}
