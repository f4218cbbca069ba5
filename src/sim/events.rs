//! What happened in a tick.

use crate::world::{Bounds, Passing, Vector};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Something that happened, for the step that calls hooks and for whoever watches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum TickEvent {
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
    /// The box has begun to touch this thing. It is noted only for a character with an `on_touch`.
    Touch(u32),
    Crush,
    Die,
    /// A script's event. Its name is this range of the log's text.
    Emitted {
        start: u32,
        end: u32,
        value: Option<f64>,
    },
}

/// What a script has asked to be done to the character in a slot.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Launch {
        slot: usize,
        position: Vector,
        velocity: Vector,
    },
    /// It has been switched off and on again, which the switches alone don't show.
    Restart { slot: usize },
    /// The event's name is this range of the log's text.
    Send {
        slot: usize,
        start: u32,
        end: u32,
        value: Option<f64>,
    },
}

/// What a box can touch. A thing comes first, so that its `on_touch` runs even if it kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Thing(u32),
    /// All the zones of one name.
    Zone(u32),
}

/// Something that the box has touched in this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub subject: Subject,
    /// The box was touching it already, so this is no beginning.
    pub was_there: bool,
    /// It has been touched while on, since it was last reported.
    pub is_live: bool,
    /// The share of its move at which it began.
    pub share: f64,
    /// The box's velocity then.
    pub velocity: Vector,
    /// How many events came before the first move that touched it, and before the last.
    pub first_place: usize,
    pub last_place: usize,
}

/// One tick's record. Its buffers are reused, so a tick allocates nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    pub events: Vec<TickEvent>,
    pub(super) text: String,
    /// The clip that a script chose, or empty.
    pub(super) clip: String,
    /// In the order in which they were first touched.
    #[serde(skip)]
    pub(super) touched: Vec<Touch>,
    /// With each `Touch`: its thing, and the box's velocity as it began.
    #[serde(skip)]
    pub(super) touch_velocities: Vec<(u32, Vector)>,
    #[serde(skip)]
    pub(super) passing: Passing,
    /// With `Die`: where the feet were.
    pub died_at: Option<Vector>,
    /// With `Apex`: the y of the untucked box there, and the seconds into the tick.
    /// No row shows an apex between two ticks.
    pub apex: Option<(f64, f64)>,
    /// A bit for each field of `c` that a script read.
    /// Input that nothing reads needn't be tried by a search.
    pub reads: u64,
    /// A sustain or boost acted.
    pub pushed: bool,
    /// A script dropped a pending jump press.
    pub vetoed: bool,
    /// A jump press began a jump, a crouch or a drop.
    pub press_taken: bool,
    /// The move was made the long way. Tests ask, to know that they have compared the two.
    #[serde(skip)]
    pub travelled: bool,
    #[serde(skip)]
    pub(super) orders: Vec<Order>,
    /// The box was put somewhere, without passing what lies between.
    #[serde(skip)]
    pub was_placed: bool,
    /// A script has tried to switch something.
    #[serde(skip)]
    pub(super) has_switched: bool,
    /// For a thing: round all that its scripts asked the level about.
    #[serde(skip, default = "nowhere")]
    pub(super) watched: Bounds,
}

fn nowhere() -> Bounds {
    Bounds::EMPTY
}

impl Default for Log {
    fn default() -> Self {
        let text = String::with_capacity(256);
        let clip = String::with_capacity(64);
        Self {
            events: Vec::with_capacity(32),
            text,
            clip,
            touched: Vec::with_capacity(16),
            touch_velocities: Vec::with_capacity(16),
            passing: Passing::default(),
            died_at: None,
            apex: None,
            reads: 0,
            pushed: false,
            vetoed: false,
            press_taken: false,
            travelled: false,
            orders: Vec::with_capacity(4),
            was_placed: false,
            has_switched: false,
            watched: Bounds::EMPTY,
        }
    }
}

impl Log {
    pub fn blank() -> &'static Self {
        static BLANK: LazyLock<Log> = LazyLock::new(Log::default);
        &BLANK
    }

    #[inline]
    pub fn clear(&mut self) {
        self.died_at = None;
        self.events.clear();
        self.text.clear();
        self.clip.clear();
        self.touched.clear();
        self.touch_velocities.clear();
        self.passing.clear();
        self.reads = 0;
        self.apex = None;
        self.pushed = false;
        self.vetoed = false;
        self.press_taken = false;
        self.travelled = false;
        self.orders.clear();
        self.was_placed = false;
        self.has_switched = false;
    }

    /// Becomes a copy, and keeps its own room.
    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        self.append(other);
        self.orders.clone_from(&other.orders);
        self.was_placed = other.was_placed;
        self.has_switched = other.has_switched;
    }

    /// Adds text, and returns where it starts and ends.
    pub(super) fn add_text(&mut self, text: &str) -> (u32, u32) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        (start, self.text.len() as u32)
    }

    pub(super) fn text_of(&self, start: u32, end: u32) -> &str {
        &self.text[start as usize..end as usize]
    }

    /// Adds the events of what happened later.
    pub fn append_events(&mut self, later: &Self) {
        let shift = self.text.len() as u32;
        self.text.push_str(&later.text);
        self.events
            .extend(later.events.iter().map(|&event| match event {
                TickEvent::Emitted { start, end, value } => TickEvent::Emitted {
                    start: start.saturating_add(shift),
                    end: end.saturating_add(shift),
                    value,
                },
                other => other,
            }));
        self.died_at = later.died_at.or(self.died_at);
    }

    /// Adds what happened later. Its clip and its notes on the jump take the place of these.
    pub fn append(&mut self, later: &Self) {
        self.append_events(later);
        self.clip.clone_from(&later.clip);
        self.apex = later.apex;
        self.reads = later.reads;
        self.pushed = later.pushed;
        self.vetoed = later.vetoed;
        self.press_taken = later.press_taken;
    }

    /// Puts an event where it belongs among those of the move.
    pub(super) fn insert(&mut self, place: usize, event: TickEvent) {
        self.events.insert(place, event);
        self.move_places(|other| other + usize::from(other >= place));
    }

    pub(super) fn move_places(&mut self, moved: impl Fn(usize) -> usize) {
        for touch in &mut self.touched {
            touch.first_place = moved(touch.first_place);
            touch.last_place = moved(touch.last_place);
        }
    }

    /// What a move met beyond a hazard never happened. What scripts emitted did.
    pub(super) fn forget_moves_from(&mut self, place: usize) {
        let is_physical = |event: &mut TickEvent| !matches!(event, TickEvent::Emitted { .. });
        self.events.extract_if(place.., is_physical).for_each(drop);
    }

    /// Takes back the last `Fall`, and the `LeftGround` that follows it.
    pub(super) fn forget_fall(&mut self) {
        let Some(place) = self
            .events
            .windows(2)
            .rposition(|pair| pair == [TickEvent::Fall, TickEvent::LeftGround])
        else {
            return;
        };
        self.events.drain(place..place + 2);
        self.move_places(|other| other.min(place).max(other.saturating_sub(2)));
    }

    /// Takes back the last `Land`, and the fall that followed it.
    pub(super) fn forget_graze(&mut self) {
        self.forget_fall();
        let mut events = self.events.iter();
        if let Some(place) = events.rposition(|event| matches!(event, TickEvent::Land(_))) {
            self.events.remove(place);
            self.move_places(|other| other - usize::from(other > place));
        }
    }

    #[inline]
    pub fn clip(&self) -> Option<&str> {
        (!self.clip.is_empty()).then_some(&self.clip)
    }

    #[inline]
    pub(super) fn is_uneventful(&self) -> bool {
        self.events.is_empty() && self.touched.is_empty() && self.passing.is_empty()
    }

    #[inline]
    pub fn has(&self, event: TickEvent) -> bool {
        self.events.contains(&event)
    }

    /// The speed of impact, if the character landed.
    #[inline]
    pub fn landing(&self) -> Option<f64> {
        self.events.iter().find_map(|event| {
            if let TickEvent::Land(speed) = event {
                Some(*speed)
            } else {
                None
            }
        })
    }
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// `jump`, `apex`, `land`, `fall`, `wall`, `ceiling`, `goal`, `crush`, `die`, or what a script
    /// emitted.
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
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        let log = self.log;
        log.events.iter().filter_map(|event| {
            let (name, value) = match *event {
                TickEvent::Jump => ("jump", None),
                TickEvent::Fall => ("fall", None),
                TickEvent::Apex => ("apex", None),
                TickEvent::Land(speed) => ("land", Some(speed)),
                TickEvent::Wall(speed) => ("wall", Some(speed)),
                TickEvent::Ceiling(speed) => ("ceiling", Some(speed)),
                TickEvent::Goal(_) => ("goal", None),
                TickEvent::Crush => ("crush", None),
                TickEvent::Die => ("die", None),
                TickEvent::Emitted { start, end, value } => {
                    (log.text.get(start as usize..end as usize)?, value)
                }
                TickEvent::LeftGround
                | TickEvent::Touch(_)
                | TickEvent::Enter(_)
                | TickEvent::Exit(_) => return None,
            };
            Some(Event { name, value })
        })
    }

    /// Whether an event with this name happened.
    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|event| event.name == name)
    }

    /// With the `apex` event: the y of the untucked feet at the very top, which may lie between two
    /// ticks.
    pub fn apex(&self) -> Option<f64> {
        self.log.apex.map(|(height, _)| height)
    }

    /// The clip that a script chose with `c:animate`, if one did.
    #[inline]
    pub fn clip(&self) -> Option<&'a str> {
        self.log.clip()
    }
}
