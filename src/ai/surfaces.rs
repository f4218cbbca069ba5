//! Where a character can stand, taken from the level's collision edges and split into sections.

use super::simulator::Simulator;
use crate::world::{Bounds, Face, Grid, Vector};

/// More sections than this would make the graph dearer than the search that it guides, so they get longer instead.
const MOST_SECTIONS: f64 = 2500.0;
/// Places tried for room in each section's length.
const SAMPLES_PER_SECTION: f64 = 12.0;

/// A stretch of one surface. Its points are positions of the character, from left to right, in its platform's frame.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub points: Vec<Vector>,
    pub platform: Option<u32>,
    /// Sections of one surface are consecutive, and can be walked between.
    pub surface: u32,
    pub one_way: bool,
}

impl Section {
    pub fn centre(&self) -> Vector {
        self.at((self.points[0].x + self.points[self.points.len() - 1].x) * 0.5)
    }

    /// Its point at this x, or its nearer end.
    pub fn at(&self, x: f64) -> Vector {
        let pair = self
            .points
            .windows(2)
            .find(|pair| pair[1].x >= x)
            .unwrap_or(&self.points[self.points.len() - 2..]);
        pair[0].towards(
            pair[1],
            ((x - pair[0].x) / (pair[1].x - pair[0].x).max(1e-9)).clamp(0.0, 1.0),
        )
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }
}

/// The part of one edge on which the box has room.
struct Piece {
    ends: [Vector; 2],
    platform: Option<u32>,
    one_way: bool,
}

/// Finds the surfaces in `region` one edge at a time, so that the work can be spread over frames.
pub(super) struct Survey {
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
        waiting.extend(
            geometry
                .platform_grid
                .list(region)
                .into_iter()
                .flat_map(|platform| geometry.platforms[platform as usize].edges.clone()),
        );
        waiting.retain(|&edge| geometry.edges[edge as usize].normal.y >= tuning.floor_normal);
        let total: f64 = waiting
            .iter()
            .map(|&edge| {
                geometry.edges[edge as usize]
                    .bounds()
                    .size()
                    .x
                    .min(region.size().x)
            })
            .sum();
        Self {
            waiting,
            region,
            section_length: (4.0 * tuning.width).max(total / MOST_SECTIONS),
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
        let [left, right] = [-1.0, 1.0]
            .map(|way| edge.face_end(hull(Vector::ZERO), edge.normal, edge.normal.tangent() * way));
        let share = |x: f64| ((x - left.x) / (right.x - left.x)).clamp(0.0, 1.0);
        let (from, to) = if edge.platform.is_some() {
            (0.0, 1.0)
        } else {
            (share(self.region.min.x), share(self.region.max.x))
        };
        let count = ((right - left).length() * (to - from) / self.spacing())
            .ceil()
            .clamp(1.0, 1e5) as u64;
        let offset = scene.offset(edge.platform, 0.0);
        let mut open = false;
        for step in 0..=count {
            let point = left.towards(right, from + (to - from) * step as f64 / count as f64);
            // A platform has room somewhere on its way, even if it starts in a wall.
            let free = edge.platform.is_some()
                || scene
                    .way_out(hull(point + offset), Vector::UP, f64::MIN_POSITIVE, 0.0)
                    .is_some();
            match self.pieces.last_mut() {
                Some(piece) if free && open => piece.ends[1] = point,
                _ if free => self.pieces.push(Piece {
                    ends: [point; 2],
                    platform: edge.platform,
                    one_way: edge.one_way,
                }),
                _ => {}
            }
            open = free;
        }
        Some(count)
    }

    fn spacing(&self) -> f64 {
        self.section_length / SAMPLES_PER_SECTION
    }

    /// Chains the pieces into surfaces, and cuts those into sections.
    pub fn finish(&mut self, simulator: &Simulator) -> Vec<Section> {
        let scene = simulator.scene(0);
        let tuning = &simulator.character.tuning;
        let spacing = self.spacing();
        self.pieces.sort_by(|a, b| {
            a.ends[0]
                .x
                .total_cmp(&b.ends[0].x)
                .then(a.ends[0].y.total_cmp(&b.ends[0].y))
        });
        let pieces = &self.pieces;
        let starts = Grid::new(
            &pieces
                .iter()
                .map(|piece| Bounds::around([piece.ends[0]]))
                .collect::<Vec<_>>(),
        );
        let climb = tuning.assists.step_height + spacing * tuning.steepest_grade().min(2.0);
        let joins = |from: &Piece, to: &Piece| {
            let gap = to.ends[0] - from.ends[1];
            let above = Vector::new(from.ends[1].x, from.ends[1].y.max(to.ends[0].y));
            let hull = tuning.hull(above, tuning.height);
            let blocks = |face: Face| face.normal.y < tuning.floor_normal;
            let clear = || {
                scene
                    .sweep(
                        hull,
                        Vector::RIGHT * gap.x,
                        crate::world::Span::instant(0.0),
                    )
                    .is_none_or(|hit| hit.fraction >= 1.0 || !blocks(hit.face))
            };
            from.platform == to.platform
                && gap.y.abs() <= climb
                && gap.x <= tuning.width + spacing
                && to.ends[1].x > from.ends[1].x
                && clear()
        };
        let mut used = vec![false; pieces.len()];
        let mut sections = Vec::new();
        let mut surface = 0;
        for first in 0..pieces.len() {
            let mut chain: Vec<&Piece> = Vec::new();
            let mut next = Some(first).filter(|&first| !used[first]);
            while let Some(index) = next {
                used[index] = true;
                chain.push(&pieces[index]);
                let near = starts.list(
                    Bounds::around([pieces[index].ends[1]]).grown(tuning.width + spacing + climb),
                );
                next = near
                    .into_iter()
                    .map(|other| other as usize)
                    .find(|&other| !used[other] && joins(&pieces[index], &pieces[other]));
            }
            if !chain.is_empty() {
                cut(&chain, surface, self.section_length, &mut sections);
                surface += 1;
            }
        }
        sections
    }
}

fn cut(chain: &[&Piece], surface: u32, longest: f64, sections: &mut Vec<Section>) {
    let left = chain[0].ends[0].x;
    let right = chain[chain.len() - 1].ends[1].x;
    let count = ((right - left) / longest).ceil().max(1.0);
    let slot =
        |x: f64| ((x - left) / (right - left).max(1e-9) * count).clamp(0.0, count - 1.0) as usize;
    let mut parts = vec![
        Section {
            points: Vec::new(),
            platform: chain[0].platform,
            surface,
            one_way: false
        };
        count as usize
    ];
    for piece in chain {
        let [start, end] = piece.ends;
        let at = |x: f64| {
            start.towards(
                end,
                ((x - start.x) / (end.x - start.x).max(1e-9)).clamp(0.0, 1.0),
            )
        };
        for (index, part) in parts
            .iter_mut()
            .enumerate()
            .take(slot(end.x) + 1)
            .skip(slot(start.x))
        {
            part.points.extend(
                [index, index + 1].map(|border| at(left + (right - left) * border as f64 / count)),
            );
            part.one_way |= piece.one_way;
        }
    }
    sections.extend(parts.into_iter().filter(|part| !part.points.is_empty()));
}
