//! One value of script state, in eight plain bytes.

use super::value::Value;

/// How many state values a character's scripts may declare between them.
pub(crate) const MOST_SLOTS: usize = 64;

/// A finite number, an integer, a boolean, a thing, or the index of one of its script's strings.
/// State is never NaN, so NaN patterns are free to tag all but the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub u64);

/// The top bits say what the rest are.
const TAG_BITS: u32 = 16;
const PAYLOAD_BITS: u32 = u64::BITS - TAG_BITS;
const TAG: u64 = u64::MAX << PAYLOAD_BITS;
const BOOLEAN: u64 = 0x7ff9 << PAYLOAD_BITS;
const INTEGER: u64 = 0x7ffa << PAYLOAD_BITS;
const TEXT: u64 = 0x7ffb << PAYLOAD_BITS;
const THING: u64 = 0x7ffc << PAYLOAD_BITS;

/// The signed integer in the bits below the tag.
#[inline]
fn payload(bits: i64) -> i64 {
    bits << TAG_BITS >> TAG_BITS
}

impl Slot {
    /// `None` for anything but a finite number or a boolean. `Scripts::store` takes the rest.
    #[inline]
    pub fn new(value: Value) -> Option<Self> {
        match value {
            Value::Boolean(flag) => Some(Self::for_boolean(flag)),
            Value::Integer(whole) => {
                Self::for_integer(whole).or(Some(Self((whole as f64).to_bits())))
            }
            // Adding zero turns -0 into 0, so that equal states hash alike.
            Value::Number(number) if number.is_finite() => Some(Self((number + 0.0).to_bits())),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn for_boolean(flag: bool) -> Self {
        Self(BOOLEAN | u64::from(flag))
    }

    /// `None` if it is too large for the bits below the tag.
    #[inline(always)]
    pub(super) fn for_integer(whole: i64) -> Option<Self> {
        (payload(whole) == whole).then_some(Self(INTEGER | (whole as u64 & !TAG)))
    }

    pub(super) fn for_thing(thing: u32) -> Self {
        Self(THING | u64::from(thing))
    }

    pub(super) fn for_text(index: usize) -> Self {
        Self(TEXT | index as u64)
    }

    /// Which of its script's strings it holds, if it holds one.
    pub fn text_index(self) -> Option<usize> {
        (self.0 & TAG == TEXT).then_some(self.0 as u32 as usize)
    }

    /// Whether storing some value gives just these bits.
    pub fn is_well_formed(self) -> bool {
        match self.0 & TAG {
            TEXT | THING => self.0 & !TAG <= u64::from(u32::MAX),
            _ => Self::new(self.value()) == Some(self),
        }
    }

    /// A string is `Other` here, as only its script knows the text: see `Scripts::read`.
    #[inline]
    pub fn value(self) -> Value<'static> {
        match self.0 & TAG {
            BOOLEAN => Value::Boolean(self.0 & 1 == 1),
            INTEGER => Value::Integer(payload(self.0 as i64)),
            TEXT => Value::Other,
            THING => Value::Thing(self.0 as u32),
            _ => Value::Number(f64::from_bits(self.0)),
        }
    }

    #[inline(always)]
    pub(super) fn is_float(self) -> bool {
        !f64::from_bits(self.0).is_nan()
    }

    pub fn is_boolean(self) -> bool {
        self.0 & TAG == BOOLEAN
    }

    /// A boolean counts as 0 or 1, and a string or a thing as one more than its index.
    pub fn number(self) -> f64 {
        match self.value() {
            Value::Boolean(flag) => f64::from(u8::from(flag)),
            Value::Other | Value::Thing(_) => f64::from(self.0 as u32) + 1.0,
            other => other.number().unwrap_or(0.0),
        }
    }
}
