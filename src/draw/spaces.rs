//! Which parts of a canvas hold text, so that no box or label covers another.

/// The top left corner, and the one past the bottom right.
type Area = [[i32; 2]; 2];

/// Pixels that are left between two boxes, and at the canvas's edge.
const GAP: i32 = 1;

#[derive(Clone, Default)]
pub(crate) struct Spaces {
    taken: Vec<Area>,
}

impl Spaces {
    pub fn clear(&mut self) {
        self.taken.clear();
    }

    /// Keeps boxes off an area.
    pub fn reserve(&mut self, area: Area) {
        self.taken.push(area);
    }

    /// Takes the free place for a box that is nearest to `wanted`, within `reach` of it, and gives
    /// its corner.
    pub fn claim(
        &mut self,
        canvas: [i32; 2],
        size: [i32; 2],
        wanted: [i32; 2],
        reach: i32,
    ) -> Option<[i32; 2]> {
        let furthest = [0, 1].map(|axis| (canvas[axis] - size[axis] - GAP).max(GAP));
        let wanted = [0, 1].map(|axis| wanted[axis].clamp(GAP, furthest[axis]));
        let area_at = |[x, y]: [i32; 2]| [[x, y], [x + size[0], y + size[1]]];
        let around = [
            wanted.map(|side| side - reach),
            area_at(wanted)[1].map(|side| side + reach),
        ];
        let mut near = self.taken.clone();
        near.retain(|&area| overlap(area, around));

        // The best place is either the wanted one or against the side of another box, on each axis.
        let [xs, ys] = [0, 1].map(|axis| {
            let mut stops = vec![wanted[axis]];
            for [start, end] in &near {
                stops.extend([start[axis] - size[axis] - GAP, end[axis] + GAP]);
            }
            stops.retain(|&stop| {
                (GAP..=furthest[axis]).contains(&stop) && (stop - wanted[axis]).abs() <= reach
            });
            stops
        });
        let mut best = None;
        let mut least_distance = i32::MAX;
        for &x in &xs {
            for &y in &ys {
                let distance = (x - wanted[0]).abs() + (y - wanted[1]).abs();
                let is_free = || !near.iter().any(|&area| overlap(area, area_at([x, y])));
                if distance < least_distance && is_free() {
                    least_distance = distance;
                    best = Some([x, y]);
                }
            }
        }
        self.taken.extend(best.map(area_at));
        best
    }

    #[cfg(test)]
    pub fn taken(&self) -> &[Area] {
        &self.taken
    }
}

fn overlap([start, end]: Area, [other_start, other_end]: Area) -> bool {
    (0..2).all(|axis| start[axis] < other_end[axis] && other_start[axis] < end[axis])
}
