//! Where a character can stand, taken from the level's collision edges and split into sections.

use super::simulator::Simulator;
use crate::world::{Bounds, Grid, Span, Vector};

/// More sections than this would make the graph dearer than the search that it guides, so they get longer instead.
const MOST_SECTIONS: f64 = 2500.0;
/// Places tried for room in each section's length.
const SAMPLES_PER_SECTION: f64 = 12.0;

/// Places tried along one edge, however long it is.
const MOST_SAMPLES: f64 = 1e5;
/// The shortest that sections are cut, in widths of the character.
const SECTION_WIDTHS: f64 = 4.0;
/// The steepest rise over run that is allowed for between two samples.
const STEEPEST_JOIN: f64 = 2.0;
/// px. Stands in for a width of zero in a division.
const LEAST_WIDTH: f64 = 1e-9;

/// A stretch of one surface. Its points are positions of the character, from left to right, in its platform's frame.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub points: Vec<Vector>,
    pub platform: Option<u32>,
    /// Sections of one surface are consecutive, and can be walked between.
    pub surface: u32,
    pub one_way: bool,
}

impl Section {
    pub fn left(&self) -> Vector {
        self.points[0]
    }

    pub fn right(&self) -> Vector {
        self.points[self.points.len() - 1]
    }

    pub fn centre(&self) -> Vector {
        self.at((self.left().x + self.right().x) * 0.5)
    }

    /// Its point at this x, or its nearer end.
    pub fn at(&self, x: f64) -> Vector {
        let last_pair = &self.points[self.points.len() - 2..];
        let pair = self
            .points
            .windows(2)
            .find(|pair| pair[1].x >= x)
            .unwrap_or(last_pair);
        point_at(pair[0], pair[1], x)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }
}

/// The point of a line at this x, or its nearer end.
fn point_at(left: Vector, right: Vector, x: f64) -> Vector {
    let share = (x - left.x) / (right.x - left.x).max(LEAST_WIDTH);
    left.towards(right, share.clamp(0.0, 1.0))
}

/// The part of one edge on which the box has room.
struct Piece {
    left: Vector,
    right: Vector,
    platform: Option<u32>,
    one_way: bool,
}

/// Finds the surfaces in `region` one edge at a time, so that the work can be spread over frames.
pub(super) struct Survey {
    /// The floor edges still to look at.
    waiting: Vec<u32>,
    region: Bounds,
    section_length: f64,
    pieces: Vec<Piece>,
}

impl Survey {
    pub fn new(simulator: &Simulator, region: Bounds) -> Self {
        let geometry = &simulator.level.geometry;
        let tuning = &simulator.character.tuning;
        let mut waiting = geometry.edge_grid.list(region);
        for platform in geometry.platform_grid.list(region) {
            waiting.extend(geometry.platforms[platform as usize].edges.clone());
        }
        waiting.retain(|&edge| geometry.edges[edge as usize].normal.y >= tuning.floor_normal);
        let mut total_width = 0.0;
        for &edge in &waiting {
            let width = geometry.edges[edge as usize].bounds().size().x;
            total_width += width.min(region.size().x);
        }
        Self {
            waiting,
            region,
            section_length: (SECTION_WIDTHS * tuning.width).max(total_width / MOST_SECTIONS),
            pieces: Vec::new(),
        }
    }

    /// Surveys one more edge, and returns how many places it tried. `None` when there are no more.
    pub fn next_edge(&mut self, simulator: &Simulator) -> Option<u64> {
        let index = self.waiting.pop()?;
        let scene = simulator.scene(0);
        let tuning = &simulator.character.tuning;
        let edge = &scene.geometry.edges[index as usize];
        let hull = |position| tuning.hull(position, tuning.height);
        let end =
            |way: f64| edge.face_end(hull(Vector::ZERO), edge.normal, edge.normal.tangent() * way);
        let left = end(-1.0);
        let right = end(1.0);

        // The shares of the edge between which it is in the region. A platform may bring any part of itself there.
        let share = |x: f64| ((x - left.x) / (right.x - left.x)).clamp(0.0, 1.0);
        let is_platform = edge.platform.is_some();
        let from = if is_platform {
            0.0
        } else {
            share(self.region.min.x)
        };
        let to = if is_platform {
            1.0
        } else {
            share(self.region.max.x)
        };
        let length = (right - left).length() * (to - from);
        let samples = (length / self.spacing()).ceil().clamp(1.0, MOST_SAMPLES) as u64;

        let mut had_room = false;
        for sample in 0..=samples {
            let point = left.towards(right, from + (to - from) * sample as f64 / samples as f64);
            // A platform has room somewhere on its way, even if it starts in a wall.
            let has_room = is_platform
                || scene
                    .way_out(hull(point), Vector::UP, f64::MIN_POSITIVE, 0.0)
                    .is_some();
            if has_room && !had_room {
                self.pieces.push(Piece {
                    left: point,
                    right: point,
                    platform: edge.platform,
                    one_way: edge.one_way,
                });
            } else if has_room && let Some(piece) = self.pieces.last_mut() {
                piece.right = point;
            }
            had_room = has_room;
        }
        Some(samples)
    }

    /// px between samples.
    fn spacing(&self) -> f64 {
        self.section_length / SAMPLES_PER_SECTION
    }

    /// The most by which the end of one piece and the start of the next may be apart, across and up.
    fn widest_gap(&self, simulator: &Simulator) -> Vector {
        let tuning = &simulator.character.tuning;
        let grade = tuning.steepest_grade().min(STEEPEST_JOIN);
        Vector::new(
            tuning.width + self.spacing(),
            tuning.assists.step_height + self.spacing() * grade,
        )
    }

    /// Whether the character can walk rightwards from one piece onto another.
    fn joins(&self, simulator: &Simulator, from: &Piece, to: &Piece) -> bool {
        let gap = to.left - from.right;
        let widest = self.widest_gap(simulator);
        let is_next = from.platform == to.platform
            && gap.y.abs() <= widest.y
            && gap.x <= widest.x
            && to.right.x > from.right.x;
        if !is_next {
            return false;
        }
        let tuning = &simulator.character.tuning;
        let above = Vector::new(from.right.x, from.right.y.max(to.left.y));
        let hull = tuning.hull(above, tuning.height);
        let hit = simulator
            .scene(0)
            .sweep(hull, Vector::RIGHT * gap.x, Span::instant(0.0));
        hit.is_none_or(|hit| hit.fraction >= 1.0 || hit.face.normal.y >= tuning.floor_normal)
    }

    /// Chains the pieces into surfaces, and cuts those into sections.
    pub fn finish(&mut self, simulator: &Simulator) -> Vec<Section> {
        self.pieces.sort_by(|a, b| {
            a.left
                .x
                .total_cmp(&b.left.x)
                .then(a.left.y.total_cmp(&b.left.y))
        });
        let pieces = &self.pieces;
        let starts: Vec<Bounds> = pieces
            .iter()
            .map(|piece| Bounds::around([piece.left]))
            .collect();
        let starts = Grid::new(&starts);
        let widest = self.widest_gap(simulator);

        let mut used = vec![false; pieces.len()];
        let mut sections = Vec::new();
        let mut surface = 0;
        for first in 0..pieces.len() {
            if used[first] {
                continue;
            }
            let mut chain = Vec::new();
            let mut next = Some(first);
            while let Some(index) = next {
                let piece = &pieces[index];
                used[index] = true;
                chain.push(piece);
                let near = starts.list(Bounds::around([piece.right]).grown(widest.x + widest.y));
                let mut near = near.into_iter().map(|other| other as usize);
                next = near
                    .find(|&other| !used[other] && self.joins(simulator, piece, &pieces[other]));
            }
            sections.extend(cut(&chain, surface, self.section_length));
            surface += 1;
        }
        sections
    }
}

/// Cuts a surface into sections of equal width, none wider than `widest`.
fn cut(chain: &[&Piece], surface: u32, widest: f64) -> Vec<Section> {
    let left = chain[0].left.x;
    let width = chain[chain.len() - 1].right.x - left;
    let count = (width / widest).ceil().max(1.0);
    let section_at =
        |x: f64| ((x - left) / width.max(LEAST_WIDTH) * count).clamp(0.0, count - 1.0) as usize;
    let border = |index: usize| left + width * index as f64 / count;
    let empty = Section {
        points: Vec::new(),
        platform: chain[0].platform,
        surface,
        one_way: false,
    };
    let mut sections = vec![empty; count as usize];
    for piece in chain {
        let covered = section_at(piece.left.x)..=section_at(piece.right.x);
        for index in covered {
            let section = &mut sections[index];
            section
                .points
                .push(point_at(piece.left, piece.right, border(index)));
            section
                .points
                .push(point_at(piece.left, piece.right, border(index + 1)));
            section.one_way |= piece.one_way;
        }
    }
    sections.retain(|section| !section.points.is_empty());
    sections
}
