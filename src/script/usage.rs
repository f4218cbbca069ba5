//! How often a hook has needed Lua, and why, for `pronk check --hooks`.

use super::request::Request;
#[cfg(feature = "workbench")]
use super::source::{SourceLine, Sources};

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub calls: u64,
    calls_in_lua: u64,
    /// The request whose new answers sent most of them there, if any one did. This is Boyer and
    /// Moore's majority vote.
    cause: Option<Request>,
    votes: u64,
}

impl Usage {
    pub fn note_lua(&mut self, cause: Option<Request>) {
        self.calls_in_lua += 1;
        if self.votes == 0 {
            self.cause = cause;
        }
        if self.cause == cause {
            self.votes += 1;
        } else {
            self.votes -= 1;
        }
    }
}

#[cfg(feature = "workbench")]
impl Usage {
    /// As "900 calls, 700 in Lua, often for a new `s.age`". `names` are those of the slots.
    pub fn describe(&self, sources: &Sources, names: &[&str]) -> String {
        /// Every hook needs Lua for its first few paths, so this many have no cause worth naming.
        const FEW: u64 = 200;
        let counts = format!("{} calls, {} in Lua", self.calls, self.calls_in_lua);
        let new = match self.cause {
            _ if self.calls_in_lua <= FEW => return counts,
            None => return format!("{counts}, as it prints or is too long to keep"),
            Some(Request::Argument(_)) => "argument".into(),
            Some(Request::Get(field)) => format!("`c.{}`", field.name()),
            Some(Request::Read(slot)) => {
                format!("`s.{}`", names[usize::from(slot)])
            }
            Some(Request::Thing(_, field)) => format!("`{}` of a thing", field.name()),
            Some(Request::Prop { .. }) => "prop".into(),
            Some(Request::Call(method)) => format!("result of `c:{}`", method.name()),
            Some(Request::Pin { chunk, line, .. }) => {
                let (chunk, line) = (chunk.into(), line as usize);
                format!(
                    "number at {}:{line}",
                    sources.at(SourceLine { chunk, line }).file
                )
            }
            Some(Request::NormalX | Request::NormalY | Request::Sighted) => {
                "result of `c:probe` or `c:ray`".into()
            }
            Some(_) => "way through it".into(),
        };
        format!("{counts}, often for a new {new}")
    }
}
