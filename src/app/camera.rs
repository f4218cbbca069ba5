//! A camera that follows the character.

use crate::draw::View;
use crate::world::{Bounds, Vector};

/// Seconds of travel that the camera looks ahead, and in which it closes most of a gap.
const LOOK_AHEAD: f64 = 0.35;
const LAG: f64 = 0.25;
/// px. A taller body is zoomed out, so that levels drawn at a larger scale fit.
const TALLEST_BODY: f64 = 40.0;
/// Keeps the last bit of a position from changing the zoom.
const ROUNDING: f64 = 1e-6;

/// As shares of half the frame: how far above the subject it looks, and how far the subject may
/// stray.
const HEADROOM: f64 = 0.15;
const LEEWAY: f64 = 0.6;

/// Each step doubles the zoom.
const ZOOM_STEPS: std::ops::RangeInclusive<i32> = -3..=2;
/// Pixels that are left round the whole level, clear of the bars.
const WHOLE_MARGIN: Vector = Vector::new(4.0, 16.0);

#[derive(Default)]
pub(super) struct Camera {
    centre: Option<Vector>,
    /// Seconds since the last frame.
    pub elapsed: f64,
    pub view: Option<View>,
    zoom_steps: i32,
    pub shows_whole_level: bool,
    /// Pixels at the bottom of the frame that a bar hides.
    pub hidden_below: i32,
}

impl Camera {
    /// Keeps `subject` in frame, and the frame within `limits` where they are large enough.
    /// It shows more over the subject's head, on the side that `up` gives as 1 or -1.
    pub fn follow(
        &mut self,
        subject: Bounds,
        up: f64,
        velocity: Vector,
        limits: Option<Bounds>,
        size: [i32; 2],
    ) -> View {
        if self.shows_whole_level
            && let Some(limits) = limits
        {
            return *self.view.insert(view_of_all(limits.union(subject), size));
        }
        let body_height = subject.size().y;
        let usual_zoom = 1.0 / (body_height / TALLEST_BODY - ROUNDING).ceil().max(1.0);
        let zoom = libm::ldexp(usual_zoom, self.zoom_steps);
        let half = Vector::new(f64::from(size[0]), f64::from(size[1])) * (0.5 / zoom);
        let wanted =
            subject.centre() + Vector::new(velocity.x * LOOK_AHEAD, half.y * HEADROOM * up);
        let closed = 1.0 - libm::exp(-self.elapsed / LAG);
        self.elapsed = 0.0;
        let eased = self.centre.unwrap_or(wanted).towards(wanted, closed);
        let allowed = Bounds {
            min: subject.centre() - half * LEEWAY,
            max: subject.centre() + half * LEEWAY,
        };
        let mut centre = allowed.nearest(eased);
        if let Some(limits) = limits {
            let limits = limits.union(subject.grown(2.0 * body_height.min(8.0)));
            let left = limits.min.x + half.x;
            let right = limits.max.x - half.x;
            centre.x = if left < right {
                centre.x.clamp(left, right)
            } else {
                limits.centre().x
            };
            centre.y = centre
                .y
                .max(limits.min.y + half.y - f64::from(self.hidden_below) / zoom);
        }
        self.centre = Some(centre);
        *self.view.insert(View::centred(centre, zoom, size))
    }

    /// In by so many steps, or out.
    pub fn zoom(&mut self, steps: i32) {
        self.zoom_steps = (self.zoom_steps + steps).clamp(*ZOOM_STEPS.start(), *ZOOM_STEPS.end());
        self.shows_whole_level = false;
        self.cut();
    }

    /// Whether text in the level would hide too much of it.
    pub fn is_far_out(&self) -> bool {
        self.shows_whole_level || self.zoom_steps < -1
    }

    /// Cuts to the subject in the next frame.
    pub fn cut(&mut self) {
        self.centre = None;
    }
}

fn view_of_all(area: Bounds, size: [i32; 2]) -> View {
    let room = Vector::new(f64::from(size[0]), f64::from(size[1])) - WHOLE_MARGIN * 2.0;
    let across = room.x.max(1.0) / area.size().x;
    let down = room.y.max(1.0) / area.size().y;
    let zoom = across.min(down).min(1.0);
    // Spare height goes to the sky.
    let centre = Vector::new(area.centre().x, area.min.y + room.y * 0.5 / zoom);
    View::centred(centre, zoom, size)
}
