//! The things that one character goes through during one tick.

use super::thing::Things;

/// One thing, or every thing of that one's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passed {
    pub thing: u32,
    pub whole_name: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Passing {
    list: Vec<Passed>,
    /// Whether a fixed shape may be among them. Welding has dropped the faces that such a shape
    /// hides, so the scene then uses the geometry's `Parts`.
    pub opens_fixed: bool,
}

pub(super) static NOTHING: Passing = Passing {
    list: Vec::new(),
    opens_fixed: false,
};

impl Passing {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.opens_fixed = false;
    }

    pub fn add(&mut self, things: &Things, passed: Passed) {
        if self.list.contains(&passed) {
            return;
        }
        self.list.push(passed);
        let members = match &things[passed.thing].definition.name {
            Some(name) if passed.whole_name => things.named(name),
            _ => std::slice::from_ref(&passed.thing),
        };
        self.opens_fixed |= members.iter().any(|&thing| {
            things[thing].platform.is_none() && !things[thing].definition.kind.is_zone()
        });
    }

    /// Takes the zones off the list again.
    pub fn keep_shapes(&mut self, things: &Things) {
        self.list
            .retain(|passed| !things[passed.thing].definition.kind.is_zone());
    }

    #[inline]
    pub fn covers(&self, things: &Things, thing: u32) -> bool {
        !self.list.is_empty() && self.lists(things, thing)
    }

    #[inline(never)]
    fn lists(&self, things: &Things, thing: u32) -> bool {
        let name = |thing: u32| &things[thing].definition.name;
        self.list.iter().any(|passed| {
            passed.thing == thing || (passed.whole_name && name(passed.thing) == name(thing))
        })
    }
}
