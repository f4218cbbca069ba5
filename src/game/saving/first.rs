//! Reads the first form of a save, and gives the JSON of format 2.
//!
//! That form was the first release's own types in postcard's format, which goes by the order of
//! fields and variants. These are copies of them. They must never change, or use a live type.

use super::seal::{checksum, mix};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// It was the release's number.
pub(super) const VERSION: &str = "0.1.0";
/// A `Layout` for each script that was built into that release.
const BUILT_IN_LAYOUTS: &str = include_str!("first_layouts.json");
/// How many mixes of built-in and present scripts are tried.
const MOST_MIXES: u64 = 4096;

type SwitchSet = [u64; 16];

#[derive(Deserialize)]
struct Saved {
    level_digest: u64,
    tick_rate: u32,
    tick: u64,
    level_bots: Option<u64>,
    switches: Switches,
    driven: Vec<[Vector; 2]>,
    members: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    id: u64,
    request: Request,
    layout_digest: u64,
    state: State,
    held: Input,
    input: Input,
    log: Log,
    unreported: Log,
    appeared: bool,
    placed: bool,
    animator: Animator,
    presses: Presses,
    ignored_press: Option<IgnoredPress>,
    mind: Option<Mind>,
}

#[derive(Deserialize)]
struct State {
    body: Body,
    slots: Vec<u64>,
    mailbox: Vec<u8>,
    _switches: Switches,
    unseen: SwitchSet,
}

#[derive(Deserialize)]
struct Switches {
    flipped: SwitchSet,
    waiting: SwitchSet,
    spared: SwitchSet,
    timers: Vec<Timer>,
}

/// Declares types that format 2 has under the same names.
macro_rules! unchanged {
    ($($item:item)*) => { $(#[derive(Serialize, Deserialize)] $item)* };
}

unchanged! {
    struct Vector { x: f64, y: f64 }
    struct Timer { target: SwitchTarget, on: bool, wait: u32, lasting: u32, owner: u32 }
    struct SwitchTarget { switch: u16, whole_name: bool }
    struct Request { source: Source, spawn: Option<[f64; 2]>, velocity: [f64; 2], assists: bool }
    enum Source { Character(String), Bot(String), LevelBot(u64) }
    struct Input { stick: [i8; 2], buttons: u8 }
    struct Body {
        position: Vector, velocity: Vector, speed: f64, ground: Option<Face>, wedged: bool,
        buried: bool, height: f64, tuck: f64, drift: Vector, facing: i8, buttons: u8,
        air_ticks: u32, coyote: u32, buffer: u32, crouch: u32, short_hop: bool, flight: Flight,
        wall: u8, at_ceiling: bool, random: u64, claim: Option<u8>, upside_down: bool,
        checkpoint: Option<Vector>,
    }
    struct Face { edge: u32, normal: Vector }
    struct Flight {
        hold: Hold, hold_ticks: u32, boost: Vector, base_speed: f64, launch_speed: f64,
        rising: bool,
    }
    enum Hold { Over, Fresh, Held, Released }
    struct Log {
        events: Vec<Event>, text: String, clip: String, died_at: Option<Vector>,
        apex: Option<(f64, f64)>, reads: u64, pushed: bool, vetoed: bool, press_taken: bool,
    }
    enum Event {
        Jump, LeftGround, Fall, Apex, Land(f64), Wall(f64), Ceiling(f64), Enter(u32), Exit(u32),
        Goal(u32), Touch(u32), Crush, Die, Emitted { start: u32, end: u32, value: Option<f64> },
    }
    struct Animator {
        phase: Phase, elapsed: f64, length: f64, scripted: f64, held_launch: bool, impact: f64,
        up: Vector,
    }
    enum Phase { Idle, Run, Anticipation, Launch, Peak, FallStart, FallLoop, Land }
    struct Presses {
        held: bool, waiting: Option<Press>, fell: Option<u64>, script_state: Option<u64>,
    }
    struct Press { tick: u64, last_held: u64, kept_by_script: bool }
    struct IgnoredPress { tick: u64, reason: Reason }
    enum Reason {
        Cleared, Crouching, InTheAir, Early(u64), EarlyWithoutBuffer(u64), Late(u64),
        LateWithoutCoyote(u64),
    }
    enum Destination { Goal, Zone(String), Point([f64; 2]) }
}

/// Only its destination is kept, but the rest must be read to find its end. An enum without data
/// is read as the number of its variant.
#[derive(Deserialize)]
struct Mind {
    _origin_and_rounds: (Option<Vector>, u32),
    errand: Option<(Destination, u64, Option<Target>)>,
    _tree_memory: (u64, Vec<(u32, u64, Vec<Target>)>),
    _plan: ((u64, u64), Vec<PlannedStep>),
    _search: Search,
    _doublings_and_activity: (u32, u32),
}

type PlannedStep = (Input, u64, [f64; 2]);

#[derive(Deserialize)]
#[expect(dead_code, reason = "it is only read past")]
enum Target {
    Zones(Vec<u32>),
    Spot(Vector, Option<u32>, f64),
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "it is only read past")]
enum Search {
    Undecided,
    Searching(Target, Box<State>, u64, Vec<Vector>, u32, u32),
    Planned(Target),
    OutOfReach(Target, u64),
}

/// What gives one script's values their meaning.
#[derive(Deserialize, PartialEq)]
pub(super) struct Layout {
    pub script: String,
    /// Those that a value's index may stand for.
    pub strings: Vec<String>,
    /// The name of each, and whether it starts as a boolean.
    pub values: Vec<(String, bool)>,
}

/// An actor's script values. This form has no names for them, only a digest of their layouts.
pub(super) struct Values {
    layout_digest: u64,
    slots: Vec<u64>,
}

/// The JSON has no size or scripts for its members: [`Values::named`] finds those.
pub(super) fn upgrade(bytes: &[u8]) -> Option<(Value, Vec<Values>)> {
    let Ok((saved, [])) = postcard::take_from_bytes::<Saved>(bytes) else {
        return None;
    };
    let mut members = Vec::new();
    let mut values = Vec::new();
    for mut member in saved.members {
        // Nothing reads these once their tick is over.
        for log in [&mut member.log, &mut member.unreported] {
            log.events.retain(|event| !matches!(event, Event::Touch(_)));
        }
        let errand = member.mind.and_then(|mind| mind.errand);
        members.push(json!({
            "id": member.id,
            "request": member.request,
            "state": {
                "size": [0, 0],
                "body": member.state.body,
                "scripts": [],
                "mail": mail(&member.state.mailbox)?,
                "unseen": listed(member.state.unseen),
            },
            "held": member.held,
            "input": member.input,
            "log": member.log,
            "unreported": member.unreported,
            "appeared": member.appeared,
            "placed": member.placed,
            "animator": member.animator,
            "presses": member.presses,
            "ignored_press": member.ignored_press,
            "destination": errand.map(|(destination, ..)| destination),
        }));
        values.push(Values {
            layout_digest: member.layout_digest,
            slots: member.state.slots,
        });
    }
    let json = json!({
        "level_digest": saved.level_digest,
        "tick_rate": saved.tick_rate,
        "tick": saved.tick,
        "level_bots": saved.level_bots,
        "switches": {
            "flipped": listed(saved.switches.flipped),
            "waiting": listed(saved.switches.waiting),
            "spared": listed(saved.switches.spared),
            "timers": saved.switches.timers,
        },
        "driven": saved.driven,
        "members": members,
    });
    Some((json, values))
}

fn listed(set: SwitchSet) -> Vec<usize> {
    let has = |switch: &usize| set[switch / 64] >> (switch % 64) & 1 == 1;
    (0..64 * set.len()).filter(has).collect()
}

/// Each event was its name's length, its name, and its value, with NaN for none.
fn mail(mut bytes: &[u8]) -> Option<Vec<Value>> {
    let mut letters = Vec::new();
    while let Some(&length) = bytes.split_off_first() {
        let name = str::from_utf8(bytes.split_off(..usize::from(length))?).ok()?;
        let value = f64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?);
        letters.push(json!({ "name": name, "value": value }));
    }
    Some(letters)
}

impl Values {
    /// The `scripts` of format 2, for a character of this size and these layouts. A built-in script
    /// may have changed with the release, so each is also tried as it was.
    pub fn named(&self, size: [f64; 2], present: &[Layout]) -> Option<Value> {
        let built_in: Vec<Layout> = serde_json::from_str(BUILT_IN_LAYOUTS).ok()?;
        let earlier = |now: &Layout| {
            let mut layouts = built_in.iter();
            layouts.find(|then| then.script == now.script && *then != now)
        };
        let earlier: Vec<Option<&Layout>> = present.iter().map(earlier).collect();
        let count = 1 << earlier.iter().flatten().count();
        let layouts = (0..MOST_MIXES.min(count)).chain([u64::MAX]).map(|bits| {
            let mut bits = (0..u64::BITS).map(|bit| bits >> bit & 1 == 1);
            let pairs = present.iter().zip(&earlier);
            pairs
                .map(|(now, then)| then.filter(|_| bits.next() == Some(true)).unwrap_or(now))
                .collect::<Vec<_>>()
        });
        let layouts = { layouts }.find(|layouts| digest(size, layouts) == self.layout_digest)?;
        // Zeros at the end were left out.
        let mut slots = self.slots.iter().copied().chain(std::iter::repeat(0));
        let scripts = layouts.iter().map(|layout| {
            let pairs = layout.values.iter().zip(&mut slots);
            let values = pairs.map(|((name, _), bits)| json!([name, value(bits, &layout.strings)]));
            json!({ "name": layout.script, "values": values.collect::<Value>() })
        });
        Some(scripts.collect())
    }
}

fn digest(size: [f64; 2], layouts: &[&Layout]) -> u64 {
    let mut words = size.map(f64::to_bits).to_vec();
    for layout in layouts {
        words.push(checksum(layout.script.as_bytes()));
        words.extend(layout.strings.iter().map(|text| checksum(text.as_bytes())));
        for (name, is_boolean) in &layout.values {
            words.extend([checksum(name.as_bytes()), u64::from(*is_boolean)]);
        }
    }
    words.into_iter().fold(0, mix)
}

/// A value was a float, or a NaN whose top 16 bits said what the rest were.
fn value(bits: u64, strings: &[String]) -> Value {
    match bits >> 48 {
        0x7ff9 => json!({ "Boolean": bits & 1 == 1 }),
        0x7ffa => json!({ "Integer": (bits as i64) << 16 >> 16 }),
        0x7ffb => json!({ "Text": strings.get(bits as u32 as usize) }),
        0x7ffc => json!({ "Thing": bits as u32 }),
        _ => json!({ "Number": f64::from_bits(bits) }),
    }
}
