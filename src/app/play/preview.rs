//! Ticks that never happened: the jump that a press would make, and the last one again under new
//! files.

use crate::app::live::Live;
use crate::draw::feet_of;
use crate::world::Vector;
use crate::{Actor, Button, Input, Snapshot, State, Vm};

/// Seconds of input that are run again, and for which a flight is followed.
const SPAN: f64 = 3.0;

/// px/s. Anything slower along the ground has stopped.
const AT_REST: f64 = 1.0;
/// px. Two places or two jumps that differ by less than this are the same.
pub(super) const ALIKE: f64 = 0.05;

/// A path, and the last jump on it.
pub(crate) struct Trail {
    pub points: Vec<Vector>,
    pub jump: Option<Jump>,
}

impl Trail {
    pub fn end(&self) -> Vector {
        self.points[self.points.len() - 1]
    }

    /// Where its jump last comes down to this height above the take-off.
    pub fn comes_down_to(&self, rise: f64) -> Option<Vector> {
        let jump = self.jump?;
        let above = |point: Vector| jump.rise_to(point) - rise;
        if above(jump.landing).abs() <= ALIKE {
            return Some(jump.landing);
        }
        let flight = &self.points[jump.first_point..=jump.last_point];
        let mut steps = flight.array_windows().rev();
        let &[from, to] = steps.find(|&&[from, to]| above(from) >= 0.0 && above(to) < 0.0)?;
        Some(from.towards(to, above(from) / (above(from) - above(to))))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Jump {
    pub take_off: Vector,
    pub apex: Vector,
    pub landing: Vector,
    /// 1, or -1 for a jump from a ceiling.
    pub up: f64,
    /// The places of the take-off and the landing among the trail's points.
    first_point: usize,
    last_point: usize,
}

impl Jump {
    pub fn height(&self) -> f64 {
        self.rise_to(self.apex)
    }

    fn rise_to(&self, point: Vector) -> f64 {
        (point.y - self.take_off.y) * self.up
    }

    pub fn distance(&self) -> f64 {
        (self.landing.x - self.take_off.x).abs()
    }
}

/// One stretch of play, under the files before and after the last reload.
pub(crate) struct Comparison {
    pub before: Trail,
    pub after: Trail,
}

impl Comparison {
    /// The height above the take-off at which the two jumps' distances can be compared, since a
    /// longer fall alone goes further. It is that of the higher landing, if both get up to it.
    pub fn common_rise(&self) -> Option<f64> {
        let jumps = || [self.before.jump, self.after.jump].into_iter().flatten();
        let landings = jumps().map(|jump| jump.rise_to(jump.landing));
        let rise = landings.reduce(f64::max)?;
        jumps().all(|jump| jump.height() >= rise).then_some(rise)
    }

    pub fn differs(&self) -> bool {
        let mut pairs = self.before.points.iter().zip(&self.after.points);
        self.before.points.len() != self.after.points.len()
            || pairs.any(|(&old, &new)| (new - old).length() > ALIKE)
    }
}

/// The arcs of a tap and of a full hold.
/// In mid-jump, they are those of letting go and of holding on.
pub(crate) struct Arcs {
    pub tap: Trail,
    pub hold: Trail,
}

/// A stretch of play.
struct Stretch {
    start: Snapshot,
    inputs: Vec<Input>,
}

pub(crate) struct Preview {
    pub comparison: Option<Comparison>,
    /// It is kept in case a long spell in the editor pushes it out of the timeline.
    last_stretch: Option<Stretch>,
    /// Play up to this tick is forgotten.
    first_tick: u64,
    vm: Vm,
}

impl Preview {
    pub fn new() -> Self {
        Self {
            comparison: None,
            last_stretch: None,
            first_tick: 0,
            vm: Vm::quiet(),
        }
    }

    pub fn forget(&mut self, live: &Live) {
        self.first_tick = live.game.tick_count();
        self.comparison = None;
        self.last_stretch = None;
    }

    pub fn keep_last_stretch(&mut self, live: &Live) {
        if let Some(stretch) = Stretch::latest(live, self.first_tick.min(live.game.tick_count())) {
            self.last_stretch = Some(stretch);
        }
    }

    /// Runs the last stretch of play under the files of `before`, and under those of the present.
    pub fn compare(&mut self, live: &Live, before: &Snapshot) {
        self.keep_last_stretch(live);
        self.comparison = self.replay_both(live, before);
    }

    /// If what was played doesn't show the change, the first stand-in that does takes its place.
    fn replay_both(&mut self, live: &Live, before: &Snapshot) -> Option<Comparison> {
        let old = before.actor(live.player).ok()?;
        let mut first = None;
        for stretch in self
            .last_stretch
            .iter()
            .chain(&Stretch::stand_ins(live, old))
        {
            let comparison = Comparison {
                before: stretch.replay(&mut self.vm, old)?,
                after: stretch.replay(&mut self.vm, live.player())?,
            };
            if comparison.differs() {
                return Some(comparison);
            }
            first.get_or_insert(comparison);
        }
        first
    }

    pub fn arcs(&mut self, live: &Live) -> Arcs {
        let player = live.player();
        let state = player.state();
        let [x, y] = player.input().axes();
        let steering = Input::default().stick(x, y);
        let is_holding = state.held().holds(Button::Jump);
        let may_jump =
            (state.grounded() || state.coyote_ticks() > 0) && state.anticipation_ticks() == 0;
        // A button that is down must come up before it can be pressed.
        let mut press = Vec::new();
        if may_jump && is_holding {
            press.push(steering);
        }
        let holding = steering.jump(may_jump || is_holding);
        let tap = [&press[..], &[steering.jump(may_jump), steering]].concat();
        let hold = [&press[..], &[holding]].concat();
        let start = Start {
            actor: player,
            state: *state,
            first_tick: live.game.tick_count(),
            runs_out: false,
        };
        Arcs {
            tap: start.follow(&mut self.vm, &tap, steering),
            hold: start.follow(&mut self.vm, &hold, holding),
        }
    }
}

impl Stretch {
    /// From where the character is, each after a short run: a full jump, the same with each button
    /// pressed at the apex, a tap, and a long hold.
    fn stand_ins(live: &Live, old: Actor) -> Vec<Self> {
        const RUN_UP: f64 = 0.2;
        const HOLD: f64 = 0.6;
        let run = Input::default().stick(live.player().state().facing(), 0.0);
        let rise_of = |actor: Actor| {
            let character = actor.character();
            character.anticipation_ticks() as usize + character.jump_heights().len()
        };
        // The button is held for long enough to give both their full height.
        let rise = rise_of(old).max(rise_of(live.player()));
        let hold = (HOLD * live.rate()) as usize;
        let stand_in = |parts: &[(Input, usize)]| {
            let mut inputs = vec![run; (RUN_UP * live.rate()) as usize];
            for &(input, ticks) in parts {
                inputs.extend(std::iter::repeat_n(input, ticks));
            }
            Self {
                start: live.game.snapshot(),
                inputs,
            }
        };
        let jump = (run.jump(true), rise);
        let mut all = vec![stand_in(&[jump, (run, rise.min(hold))])];
        for button in Button::ALL {
            all.push(stand_in(&[jump, (run, 1), (run.with(button, true), hold)]));
        }
        all.push(stand_in(&[(run.jump(true), 1), (run, rise.min(hold))]));

        all.push(stand_in(&[(run.jump(true), (SPAN * live.rate()) as usize)]));
        all
    }

    /// The last few seconds in which anything was held. Time spent in the editor doesn't count.
    fn latest(live: &Live, first_tick: u64) -> Option<Self> {
        let span = (SPAN * live.rate()) as usize;
        let mut inputs = Vec::new();
        let mut start = None;
        for record in live
            .timeline
            .past()
            .take_while(|record| record.tick() >= first_tick)
        {
            let player = record.snapshot.actor(live.player).ok()?;
            if inputs.is_empty() && player.input() == Input::default() {
                continue;
            }
            // It starts on the ground, so that a jump is never cut in two, and after the last
            // death.
            let is_long_enough = inputs.len() >= span && player.state().grounded();
            let may_start = !inputs.is_empty() && (player.appeared() || is_long_enough);
            start = Some(&record.snapshot);
            inputs.push(player.input());
            if may_start || inputs.len() == 2 * span {
                break;
            }
        }
        // The earliest input is the one that led to the start.
        inputs.pop();
        inputs.reverse();
        if inputs.is_empty() {
            return None;
        }
        Some(Self {
            start: start?.clone(),
            inputs,
        })
    }

    /// Runs the inputs with the character and the level of `actor`, and then lets it come down.
    fn replay(&self, vm: &mut Vm, actor: Actor) -> Option<Trail> {
        let tick = self.start.tick_count();
        let then = self.start.actor(actor.id()).ok()?;
        let from = (then.character(), then.level());
        let state = vm
            .adopt(
                then.state(),
                from,
                actor.character(),
                actor.level().at(tick),
            )
            .ok()?;
        let start = Start {
            actor,
            state,
            first_tick: tick,
            runs_out: true,
        };
        Some(start.follow(vm, &self.inputs, Input::default()))
    }
}

/// A state at a tick, under the character and the level of an actor.
struct Start<'a> {
    actor: Actor<'a>,
    state: State,
    first_tick: u64,
    /// The trail goes on along the ground until it stops, as after the press of a dash.
    runs_out: bool,
}

impl Start<'_> {
    /// Runs `inputs`, and then `afterwards` until the character is down.
    /// A script's fault ends the trail early.
    fn follow(&self, vm: &mut Vm, inputs: &[Input], afterwards: Input) -> Trail {
        let character = self.actor.character();
        let mut state = self.state;
        let mut trail = Trail {
            points: vec![untucked_feet(&state)],
            jump: None,
        };
        let mut in_flight = false;
        let most_ticks = inputs.len() + (SPAN * f64::from(character.tick_rate())) as usize;
        for index in 0..most_ticks {
            let input = inputs.get(index).copied().unwrap_or(afterwards);
            let moment = self.actor.level().at(self.first_tick + index as u64);
            let before = untucked_feet(&state);
            let Ok(events) = vm.tick(character, moment, &mut state, input) else {
                break;
            };
            if events.contains("die") {
                break;
            }
            let feet = untucked_feet(&state);
            trail.points.push(feet);
            if !in_flight && events.contains("jump") {
                in_flight = true;
                trail.jump = Some(Jump {
                    take_off: before,
                    apex: before,
                    landing: before,
                    up: state.up(),
                    first_point: index,
                    last_point: index,
                });
            }
            if in_flight && let Some(jump) = &mut trail.jump {
                let top = match events.apex() {
                    Some(lower_edge) if state.up() < 0.0 => {
                        lower_edge + state.height() + state.tuck()
                    }
                    Some(lower_edge) => lower_edge,
                    None => feet.y,
                };
                // Once gravity has turned over, going on that way is a fall.
                if state.up() == jump.up && (top - jump.apex.y) * jump.up > 0.0 {
                    jump.apex = Vector::new(feet.x, top);
                }
                jump.landing = feet;
                jump.last_point = index + 1;
            }
            in_flight &= !state.grounded();

            // A script may jump only after a long hold, or on the release.
            let may_yet_jump = afterwards != Input::default()
                && trail.jump.is_none()
                && self.state.grounded()
                && state.up() == self.state.up();
            let is_sliding = self.runs_out && state.velocity()[0].abs() >= AT_REST;
            let is_down = state.grounded() && state.anticipation_ticks() == 0;
            if index + 1 >= inputs.len() && is_down && !may_yet_jump && !is_sliding {
                break;
            }
        }
        trail
    }
}

/// With these, the height shown is the height typed.
fn untucked_feet(state: &State) -> Vector {
    feet_of(state) - Vector::UP * (state.tuck() * state.up())
}
