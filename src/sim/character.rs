//! A character: its tuning and its scripts.

use crate::character::Tuning;
use crate::script::Scripts;
use std::sync::Arc;

/// How a character moves, solved for one tile size and tick rate. It never changes, and any number of states can share it.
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

    /// The width and height of its box in px, when it stands upright.
    pub fn size(&self) -> [f64; 2] {
        [self.tuning.width, self.tuning.height]
    }
}
