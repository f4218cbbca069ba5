//! What happened in a tick.

/// Something that happened, for the step that calls hooks and for whoever watches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    Jump,
    /// Left the ground, after `Jump` or `Fall`.
    LeftGround,
    Fall,
    Apex,
    /// These three carry the speed of impact.
    Land(f64),
    Wall(f64),
    Ceiling(f64),
    /// These three carry a zone's index.
    Enter(u32),
    Exit(u32),
    Goal(u32),
    Crush,
    Die,
    /// A script's event. Its name is this range of the log's text.
    Emitted {
        start: u32,
        end: u32,
        value: Option<f64>,
    },
}

/// A zone that the box overlapped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub zone: u32,
    /// The share of its move at which it began.
    pub share: f64,
    /// How many happenings came before the first move that touched it, and before the last.
    pub places: [usize; 2],
}

/// One tick's record. Its buffers are reused, so a tick allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub happenings: Vec<Happening>,
    pub(super) text: String,
    /// The clip that a script chose, or empty.
    pub(super) clip: String,
    /// The zones overlapped since they were last reported, in order.
    pub(super) touched: Vec<Touch>,
    /// With `Apex`: the height of the untucked feet there, and the seconds into the tick. No row shows an apex between two ticks.
    pub apex: Option<(f64, f64)>,
    /// A bit for each field of `c` that a script read. Input that nothing reads needn't be tried by a search.
    pub reads: u64,
    /// A sustain or boost acted.
    pub pushed: bool,
    /// A script dropped a pending jump press.
    pub vetoed: bool,
    /// A jump press began a jump, a crouch or a drop.
    pub press_taken: bool,
}

impl Default for Log {
    fn default() -> Self {
        let (text, clip) = (String::with_capacity(256), String::with_capacity(64));
        Self {
            happenings: Vec::with_capacity(32),
            text,
            clip,
            touched: Vec::with_capacity(16),
            apex: None,
            reads: 0,
            pushed: false,
            vetoed: false,
            press_taken: false,
        }
    }
}

impl Log {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.happenings.clear();
        self.text.clear();
        self.clip.clear();
        self.touched.clear();
        self.reads = 0;
        (self.apex, self.pushed, self.vetoed, self.press_taken) = (None, false, false, false);
    }

    /// Puts a happening where it belongs among those of the move.
    pub(super) fn insert(&mut self, place: usize, happening: Happening) {
        self.happenings.insert(place, happening);
        self.touched
            .iter_mut()
            .flat_map(|touch| &mut touch.places)
            .filter(|other| **other >= place)
            .for_each(|other| *other += 1);
    }

    /// Takes back the last `Fall`, and the `LeftGround` that follows it.
    pub(super) fn forget_fall(&mut self) {
        let Some(place) = self.happenings.windows(2).rposition(|pair| pair == [Happening::Fall, Happening::LeftGround]) else {
            return;
        };
        self.happenings.drain(place..place + 2);
        for other in self.touched.iter_mut().flat_map(|touch| &mut touch.places).filter(|other| **other > place) {
            *other = other.saturating_sub(2).max(place);
        }
    }

    pub fn clip(&self) -> Option<&str> {
        (!self.clip.is_empty()).then_some(&self.clip)
    }

    pub fn has(&self, happening: Happening) -> bool {
        self.happenings.contains(&happening)
    }

    /// The speed of impact, if the character landed.
    pub fn landing(&self) -> Option<f64> {
        self.happenings.iter().find_map(|happening| if let Happening::Land(speed) = happening { Some(*speed) } else { None })
    }
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// `jump`, `apex`, `land`, `fall`, `wall`, `ceiling`, `goal`, `crush`, `die`, or what a script emitted.
    pub name: &'a str,
    /// The speed of impact for `land`, `wall` and `ceiling`, or the number that a script emitted.
    pub value: Option<f64>,
}

/// A tick's events. They borrow the [`Vm`](super::Vm) until its next call.
#[derive(Clone, Copy, Debug)]
pub struct Events<'a> {
    pub(crate) log: &'a Log,
}

impl<'a> Events<'a> {
    /// The events, in the order in which they happened.
    pub fn iter(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        let log = self.log;
        log.happenings.iter().filter_map(|happening| {
            let (name, value) = match *happening {
                Happening::Jump => ("jump", None),
                Happening::Fall => ("fall", None),
                Happening::Apex => ("apex", None),
                Happening::Land(speed) => ("land", Some(speed)),
                Happening::Wall(speed) => ("wall", Some(speed)),
                Happening::Ceiling(speed) => ("ceiling", Some(speed)),
                Happening::Goal(_) => ("goal", None),
                Happening::Crush => ("crush", None),
                Happening::Die => ("die", None),
                Happening::Emitted { start, end, value } => (&log.text[start as usize..end as usize], value),
                Happening::LeftGround | Happening::Enter(_) | Happening::Exit(_) => return None,
            };
            Some(Event { name, value })
        })
    }

    /// Whether an event with this name happened.
    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|event| event.name == name)
    }

    /// The clip that a script chose with `c:animate`, if one did.
    pub fn clip(&self) -> Option<&'a str> {
        self.log.clip()
    }
}
