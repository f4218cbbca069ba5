//! A character: its tuning and its scripts.

use super::input::Button;
use crate::character::Tuning;
use crate::script::{Hook, Scripts};
use std::sync::Arc;

/// How a character moves, solved for one tile size and tick rate.
/// It never changes, and any number of states can share it.
#[derive(Clone, Debug)]
pub struct Character {
    pub(crate) tuning: Tuning,
    pub(crate) scripts: Arc<Scripts>,
    /// A bit for each script that runs.
    pub(crate) running: u64,
}

impl Character {
    pub(crate) fn new(tuning: Tuning, scripts: Scripts) -> Self {
        Self {
            tuning,
            scripts: Arc::new(scripts),
            running: u64::MAX,
        }
    }

    /// Whether a script that runs has this hook.
    #[inline]
    pub(crate) fn listens_for(&self, hook: Hook) -> bool {
        self.scripts.listeners[hook as usize] & self.running != 0
    }

    /// The width and height of its box in px, when it stands upright.
    pub fn size(&self) -> [f64; 2] {
        [self.tuning.width, self.tuning.height]
    }

    /// The ticks a second that it was solved for.
    pub fn tick_rate(&self) -> u32 {
        self.tuning.rate as u32
    }

    /// The height of its fully held jump in px, before any script has a say.
    pub fn jump_height(&self) -> f64 {
        self.tuning.jump.height
    }

    /// The height in px of a jump that is held for 1, 2, 3 and more ticks, up to a full one.
    pub fn jump_heights(&self) -> Vec<f64> {
        // This bounds the work for a jump that rises for minutes.
        const MOST_TICKS: f64 = 2000.0;
        let arc = &self.tuning.jump.arc;
        let ticks = (arc.full().time / arc.dt).ceil().clamp(1.0, MOST_TICKS);
        (1..=ticks as u32)
            .map(|held| arc.apex(held).height)
            .collect()
    }

    /// The impulse of its jump in px/s, whether it was typed or solved for.
    pub fn jump_impulse(&self) -> f64 {
        self.tuning.jump.arc.impulse
    }

    /// Its jump's `anticipation`, in ticks.
    pub fn anticipation_ticks(&self) -> u32 {
        self.tuning.jump.anticipation_ticks
    }

    /// Its top speed along the ground in px/s, which is infinite without a cap.
    pub fn run_speed(&self) -> f64 {
        self.tuning.run.speed
    }

    /// Its `coyote_time`, in ticks.
    pub fn coyote_ticks(&self) -> u32 {
        self.tuning.assists.coyote_ticks
    }

    /// Its `jump_buffer`, in ticks.
    pub fn buffer_ticks(&self) -> u32 {
        self.tuning.assists.buffer_ticks
    }

    /// The names of its scripts that mention a button, for a game that shows only the controls
    /// which do something.
    pub fn scripts_using(&self, button: Button) -> impl Iterator<Item = &str> {
        let scripts = self.scripts.list.iter();
        let using = scripts.filter(move |attached| {
            let has = |text: &str| attached.strings.iter().any(|other| other == text);
            let name = button.name();
            // A script may put the field's name together, as in `c[p.button .. "_held"]`.
            ["_pressed", "_held", "_released"]
                .iter()
                .any(|ending| has(&format!("{name}{ending}")) || (has(name) && has(ending)))
        });
        using.map(|attached| attached.script.name.as_str())
    }

    /// The same character with every assist off, and a jump that is still as high.
    /// A state may pass between the two as it is.
    #[must_use]
    pub fn without_assists(&self) -> Self {
        Self {
            tuning: self.tuning.without_assists(),
            ..self.clone()
        }
    }
}
