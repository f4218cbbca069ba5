//! Memory that a host may read after a call has returned.

use crate::values::{PronkImage, PronkLine, PronkValue, PronkValueKind, PronkVector};
use pronk::{Level, Prop, ScriptValue};
use std::any::Any;
use std::ffi::c_char;

/// Buffers that are used again, so that reading a game every frame allocates nothing.
/// Each has an allocation of its own, which stays put when more are added.
struct Pool<T> {
    buffers: Vec<Vec<T>>,
    used: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            buffers: Vec::new(),
            used: 0,
        }
    }
}

impl<T> Pool<T> {
    fn keep(&mut self, values: impl IntoIterator<Item = T>) -> &[T] {
        if self.used == self.buffers.len() {
            self.buffers.push(Vec::new());
        }
        let buffer = &mut self.buffers[self.used];
        self.used += 1;
        buffer.clear();
        buffer.extend(values);
        buffer
    }
}

/// An array of the API's structs, which only the host reads.
struct Kept {
    _array: Box<dyn Any>,
}

// Its pointers lead into the same loan, and Rust never follows them.
unsafe impl Send for Kept {}

/// All that one function has handed out.
#[derive(Default)]
pub(crate) struct Loan {
    bytes: Pool<u8>,
    points: Pool<PronkVector>,
    arrays: Vec<Kept>,
}

impl Loan {
    /// Takes back what the function's last call lent.
    pub fn renew(&mut self) -> &mut Self {
        self.bytes.used = 0;
        self.points.used = 0;
        self.arrays.clear();
        self
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> *const u8 {
        self.bytes.keep(bytes.iter().copied()).as_ptr()
    }

    pub fn text(&mut self, text: &str) -> *const c_char {
        self.bytes.keep(text.bytes().chain([0])).as_ptr().cast()
    }

    /// Null for `None`.
    pub fn optional_text(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(std::ptr::null(), |text| self.text(text))
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>) -> PronkLine {
        let points = self.points.keep(points.into_iter().map(PronkVector::from));
        PronkLine {
            points: points.as_ptr(),
            count: points.len(),
        }
    }

    pub fn image(&mut self, pixels: &[[u8; 4]], size: [usize; 2]) -> PronkImage {
        PronkImage {
            pixels: self.bytes(pixels.as_flattened()),
            ..PronkImage::new(pixels, size)
        }
    }

    /// It allocates, and so is not for what is read in every frame.
    pub fn array<S, T: Copy + 'static>(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut convert: impl FnMut(&mut Self, S) -> T,
    ) -> *const T {
        let array: Vec<T> = sources
            .into_iter()
            .map(|source| convert(self, source))
            .collect();
        let start = array.as_ptr();
        self.arrays.push(Kept {
            _array: Box::new(array),
        });
        start
    }

    pub fn value(&mut self, name: &str, value: Option<ScriptValue>) -> PronkValue {
        let (kind, number, text) = match value {
            Some(ScriptValue::Boolean(value)) => (PronkValueKind::Boolean, f64::from(value), None),
            Some(ScriptValue::Number(number)) => (PronkValueKind::Number, number, None),
            Some(ScriptValue::Text(text)) => (PronkValueKind::Text, 0.0, Some(text)),
            _ => (PronkValueKind::Other, 0.0, None),
        };
        PronkValue {
            script: std::ptr::null(),
            name: self.text(name),
            text: self.optional_text(text),
            number,
            kind,
            in_list: false,
        }
    }

    pub fn prop(&mut self, name: &str, prop: &Prop) -> PronkValue {
        let value = match prop {
            Prop::Boolean(value) => Some(ScriptValue::Boolean(*value)),
            Prop::Integer(number) => Some(ScriptValue::Number(*number as f64)),
            Prop::Number(number) => Some(ScriptValue::Number(*number)),
            Prop::Text(text) => Some(ScriptValue::Text(text)),
            _ => None,
        };
        self.value(name, value)
    }
}

/// One for each function that lends, so that a host can call the others while it goes through a
/// list.
#[derive(Default)]
pub(crate) struct Loans {
    pub info: Loan,
    pub warnings: Loan,
    pub script_errors: Loan,
    pub save: Loan,
    pub things: Loan,
    pub moving_things: Loan,
    pub thing_pose: Loan,
    pub thing_sprite: Loan,
    pub thing_drawings: Loan,
    pub thing_events: Loan,
    pub props: Loan,
    pub signs: Loan,
    pub waypoints: Loan,
    pub waypoint_links: Loan,
    pub report: Loan,
    pub events: Loan,
    pub zones_entered: Loan,
    pub zones_left: Loan,
    pub script_values: Loan,
    pub pose: Loan,
    pub sprite: Loan,
    pub drawings: Loan,
    pub surface_graph: Loan,
    /// A map's images are too large to copy, so their level is kept through a reload.
    pub image: Option<Level>,
}
