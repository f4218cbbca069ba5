//! A level's own waypoints and links.

use crate::world::Vector;

#[derive(Clone, Debug, Default)]
pub(crate) struct Waypoints {
    pub points: Vec<(String, Vector)>,
    /// From and to. A two-way link is here twice.
    pub links: Vec<(usize, usize)>,
}

impl Waypoints {
    pub fn find(&self, name: &str) -> Option<usize> {
        // The points are sorted by name.
        self.points
            .binary_search_by(|(other, _)| other.as_str().cmp(name))
            .ok()
    }

    /// The points to pass on the way to a waypoint: along the links from the nearest one, or else
    /// straight there.
    pub(super) fn way_to(&self, position: Vector, to: usize) -> Vec<Vector> {
        let route = self.nearest(position).and_then(|from| self.route(from, to));
        let route = route.unwrap_or_else(|| vec![to]);
        route
            .into_iter()
            .map(|index| self.position(index))
            .collect()
    }

    fn nearest(&self, position: Vector) -> Option<usize> {
        let distance = |index: &usize| (self.position(*index) - position).length();
        (0..self.points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The shortest way along the links, both ends included.
    fn route(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        // The Bellman-Ford algorithm, outwards from `to`.
        let mut distance_left = vec![f64::INFINITY; self.points.len()];
        let mut next = vec![to; self.points.len()];
        distance_left[to] = 0.0;
        let mut changed = true;
        while changed {
            changed = false;
            for &(start, end) in &self.links {
                let distance =
                    distance_left[end] + (self.position(start) - self.position(end)).length();
                if distance < distance_left[start] {
                    distance_left[start] = distance;
                    next[start] = end;
                    changed = true;
                }
            }
        }
        if distance_left[from].is_infinite() {
            return None;
        }
        let mut route = vec![from];
        let mut at = from;
        while at != to {
            at = next[at];
            route.push(at);
        }
        Some(route)
    }

    fn position(&self, index: usize) -> Vector {
        let (_, position) = self.points[index];
        position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_one_way_link_sends_the_way_back_round() {
        let points = ["a", "b", "c"]
            .into_iter()
            .zip(0..)
            .map(|(name, x)| (name.to_owned(), Vector::new(f64::from(x), 0.0)))
            .collect();
        let waypoints = Waypoints {
            points,
            links: vec![(0, 1), (1, 2), (2, 0)],
        };
        assert_eq!(waypoints.route(0, 1), Some(vec![0, 1]));
        assert_eq!(waypoints.route(1, 0), Some(vec![1, 2, 0]));
        assert_eq!(
            Waypoints {
                links: vec![(0, 1)],
                ..waypoints
            }
            .route(1, 0),
            None
        );
    }
}
