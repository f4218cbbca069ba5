//! Moving a thing clear of the ground. Editors let an enemy overlap a wall, and most maps have one
//! that does.

use crate::world::{Bounds, Grid, Outline, Vector};

/// Each way along each axis, over the thing's size.
const STEPS: i32 = 32;
/// px. Touching is no overlap.
const TOUCH: f64 = 1e-9;

pub(super) struct Obstacles {
    outlines: Vec<Outline>,
    grid: Grid,
    /// Those that came after the grid was made.
    later: Vec<Outline>,
}

impl Obstacles {
    pub fn new(outlines: Vec<Outline>) -> Self {
        Self {
            grid: Grid::new(&Vec::from_iter(outlines.iter().map(Outline::bounds))),
            outlines,
            later: Vec::new(),
        }
    }

    pub fn add(&mut self, outline: Outline) {
        self.later.push(outline);
    }

    /// The shortest move that frees a box, of up to its own size. Without one, it stays.
    pub fn way_out(&self, body: Bounds) -> Vector {
        let size = body.size();
        let reach = body.grown(size.x.max(size.y));
        let listed = self
            .grid
            .list(reach)
            .into_iter()
            .map(|index| &self.outlines[index as usize]);
        let near = Vec::from_iter(
            listed
                .chain(&self.later)
                .filter(|outline| outline.bounds().meets(reach)),
        );
        let is_free = |shift: &Vector| {
            let inside = body.shifted(*shift).grown(-TOUCH);
            !near.iter().any(|outline| overlaps(&outline.points, inside))
        };
        if is_free(&Vector::ZERO) {
            return Vector::ZERO;
        }
        let steps =
            |side: f64| (-STEPS..=STEPS).map(move |step| side * f64::from(step) / f64::from(STEPS));
        let mut shifts = Vec::from_iter(
            steps(size.y)
                .rev()
                .flat_map(|y| steps(size.x).map(move |x| Vector::new(x, y))),
        );
        shifts.sort_by(|one, other| one.length().total_cmp(&other.length()));
        shifts.into_iter().find(is_free).unwrap_or(Vector::ZERO)
    }
}

fn overlaps(polygon: &[Vector], area: Bounds) -> bool {
    let centre = area.centre();
    let mut is_inside = false;
    for (&start, &end) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let is_left = |point: Vector| (end - start).cross(point - start) > 0.0;
        let sides = area.corners().map(is_left);
        if Bounds::between(start, end).meets(area)
            && sides.contains(&true)
            && sides.contains(&false)
        {
            return true;
        }
        // Whether it crosses a ray from the centre to the right.
        is_inside ^=
            (start.y > centre.y) != (end.y > centre.y) && is_left(centre) == (end.y > start.y);
    }
    is_inside
}
