//! How often a hook has needed Lua, and why, for `pronk check --hooks`.

use super::request::Request;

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

#[cfg(feature = "cli")]
impl Usage {
    /// As "900 calls, 700 in Lua, often for a new `c.x`". `state_name` names a slot.
    pub fn describe<'a>(&self, state_name: impl Fn(usize) -> &'a str) -> String {
        /// Every hook needs Lua for its first few paths, so this many have no cause worth naming.
        const FEW: u64 = 50;
        let counts = format!("{} calls, {} in Lua", self.calls, self.calls_in_lua);
        let new = match self.cause {
            _ if self.calls_in_lua <= FEW => return counts,
            None => return format!("{counts}, as it prints or is too long to keep"),
            Some(Request::Argument(_)) => "argument".into(),
            Some(Request::Get(field) | Request::Set(field, _)) => format!("`c.{}`", field.name()),
            Some(Request::Read(slot) | Request::Write(slot, _)) => {
                format!("`s.{}`", state_name(slot.into()))
            }
            Some(Request::Thing(_, field)) => format!("`{}` of a thing", field.name()),
            Some(Request::Prop { .. }) => "prop".into(),
            Some(Request::Call(method)) => format!("result of `c:{}`", method.name()),
            Some(Request::NormalX | Request::NormalY | Request::Sighted) => {
                "result of `c:probe` or `c:ray`".into()
            }
        };
        format!("{counts}, often for a new {new}")
    }
}
