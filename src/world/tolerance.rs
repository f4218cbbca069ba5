//! Every tolerance and limit of the geometry, with its unit and reason.

/// px. No coordinate of a level lies further out, so rounding stays near 2e-9 px.
pub const WORLD_LIMIT: f64 = 1e7;

/// The sides of all of a level's shapes and zones. A level this detailed takes about 300 MB.
pub const MOST_EDGES: usize = 1_000_000;

/// px. A sideways overlap this shallow is a touch. It is well above the rounding at `WORLD_LIMIT`.
pub const SLACK_X: f64 = 4e-8;

/// px. The same, vertically. It is larger so that a box which meets a corner exactly takes the
/// floor and not the wall, which is how a 3 tile jump gets onto a 3 tile ledge.
pub const SLACK_Y: f64 = 8e-7;

/// px. A move that ends this near a face has arrived at it.
pub const ARRIVAL: f64 = 1e-9;

/// px. Moving along with a platform leaves this much relative motion, which is only rounding.
pub const IN_STEP: f64 = 1e-8;

/// px. A box this near a face rests on it.
pub const TOUCH: f64 = 4e-6;

/// px. A move long enough to get past every slack above, and too short to see.
pub const NUDGE: f64 = 1.0 / 1024.0;

/// px. Shapes typed with rounded numbers miss each other by a little. A lip this low is no step.
pub const SEAM: f64 = 1.0 / 32.0;

/// px. How far a chord may stray from the rounded corner that it stands for.
pub const CHORD_ERROR: f64 = 0.1;

/// px. A character this far below everything in the level has fallen out of it.
pub const ABYSS: f64 = 512.0;

/// The things of a level that can be switched. A `State` has room for a timer on each.
pub const MOST_SWITCHES: usize = 1024;

/// The things of a level that are characters. Sets of them are kept as sets of switches are.
pub const MOST_CHARACTERS: usize = MOST_SWITCHES;

/// The players and bots of one game. Bots share one budget of thought, so far fewer are of any use.
pub const MOST_ACTORS: usize = 1024;

/// px. Following a curved or moving wall opens gaps this small, which don't end the contact.
pub const LOOSE_CONTACT: f64 = 1.0;
