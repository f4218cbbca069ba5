//! The parts into which standing, running and a jump are cut. Each has a clip.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Idle,
    Run,
    Anticipation,
    Launch,
    Peak,
    FallStart,
    FallLoop,
    Land,
}

impl Phase {
    pub const ALL: [Self; 8] = [
        Self::Idle,
        Self::Run,
        Self::Anticipation,
        Self::Launch,
        Self::Peak,
        Self::FallStart,
        Self::FallLoop,
        Self::Land,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Run => "run",
            Self::Anticipation => "anticipation",
            Self::Launch => "launch",
            Self::Peak => "peak",
            Self::FallStart => "fall_start",
            Self::FallLoop => "fall_loop",
            Self::Land => "land",
        }
    }

    /// The tags to try, best first, when a sheet lacks this clip.
    pub(super) fn stand_ins(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &[],
            Self::Run => &["running", "walk", "walk right", "move"],
            Self::Anticipation => &["crouch", "squat", "land"],
            Self::Launch => &[
                "jump start",
                "jump",
                "rise",
                "peak",
                "fall_start",
                "fall_loop",
                "fall",
            ],
            Self::Peak => &[
                "jump loop",
                "apex",
                "launch",
                "jump",
                "fall_start",
                "fall_loop",
                "fall",
            ],
            Self::FallStart => &["fall", "fall_loop", "peak", "jump", "launch"],
            Self::FallLoop => &["fall", "falling", "fall_start", "peak", "jump", "launch"],
            Self::Land => &["landing", "anticipation", "crouch"],
        }
    }
}
