//! A script's failure, and how it becomes an error with a file, a line and advice.

use super::source::{SourceLine, Sources};
use crate::error::Error;

/// Why a call stopped, and on which line of the script.
pub(super) struct Fault {
    pub error: Error,
    pub place: Option<SourceLine>,
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self {
            error: Error::new(error.to_string()),
            place: None,
        }
    }
}

impl Fault {
    /// The error with its file and line. Lua's own `script0:3:` prefix gives them if it is there.
    pub fn located(self, sources: &Sources, fallback: SourceLine) -> Error {
        let mut error = self.error.clone();
        let mut place = self.place.unwrap_or(fallback);
        let mut message = self.error.message();
        if let Some((prefix, rest)) = message.split_once(": ")
            && let Some((chunk, line)) = prefix.split_once(':')
            && let Ok(line) = line.parse()
        {
            // A line of the sandbox would mean nothing to the script's author.
            let in_sandbox = (chunk == "sandbox").then_some(place);
            if let Some(named) = SourceLine::new(chunk, line).or(in_sandbox) {
                place = named;
                message = rest;
                error = Error::new(rest).help(advice(rest));
            }
        }
        // The sandbox puts its own advice after a line break.
        if let Some((message, help)) = message.split_once('\n') {
            error = Error::new(message).help(help);
        }
        let source = sources.at(place);
        error.at(&source.file, &source.text, place.line)
    }
}

/// A suggestion for one of Lua's own messages.
fn advice(message: &str) -> &'static str {
    let says = |words| message.contains(words);
    if says("stack overflow") {
        "look for a function that calls itself without end"
    } else if says("near '!'") {
        "Lua writes `~=` for not equal, and `not` for negation"
    } else if says("near '+'") || says("near '-'") {
        "Lua has no `+=` or `-=`: write `a = a + 1`"
    } else if says(" near ") {
        "check this line and the one before for a missing `end`, `then`, comma or bracket"
    } else if says("(global 'unpack')") {
        "in Lua 5.4 it is `table.unpack`"
    } else if says("(field 'atan2')") || says("(field 'pow')") {
        "Lua 5.4 has `math.atan(y, x)` and `x ^ y` in place of `math.atan2` and `math.pow`"
    } else if says("nil value (method 'switch')") {
        "a thing has no calls: write `c:switch(thing, on)`"
    } else if says("nil value (field 'props')") {
        "a thing's props are its fields: write `thing.grip`, not `thing.props.grip`"
    } else if says("nil value") || says("got nil") || says("with nil") {
        "look for a missing value or a misspelt name"
    } else if says("userdata") {
        "`c`, `s` and things are not numbers: use a field, or look at the hook's arguments, whose own come after all three, as in `function(c, s, p, speed)`"
    } else if says("boolean") {
        "`c.ground` in the air and a call that finds nothing give false, and a flag is not a number: test it with `if`"
    } else {
        "check the values that this line uses: `print` writes to stderr"
    }
}
