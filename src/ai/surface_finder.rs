//! Finding the surfaces among a level's collision edges, an edge at a time so that it can be spread
//! over frames.

use super::simulator::Simulator;
use super::surfaces::{LEAST_WIDTH, Section, Surfaces, point_at};
use crate::sim::Character;
use crate::world::{Bounds, Grid, Scene, Span, Switches, ThingKind, Vector};

/// px. How far from a start or a goal surfaces are looked for.
pub(super) const SURFACE_RADIUS: f64 = 4000.0;
/// More sections than this would cost more than the search that they serve, so they get longer
/// instead.
const MOST_SECTIONS: f64 = 2500.0;
/// Places tried for room in each section's length.
const SAMPLES_PER_SECTION: f64 = 12.0;
/// Places tried along one edge, however long it is.
const MOST_SAMPLES: f64 = 1e5;
/// The shortest that sections are cut, in widths of the character.
const SECTION_WIDTHS: f64 = 4.0;
/// The steepest rise over run that is allowed for between two samples.
const STEEPEST_JOIN: f64 = 2.0;

/// The part of one edge on which the box has room. A ceiling's is in the level's mirror image.
struct Piece {
    left: Vector,
    right: Vector,
    platform: Option<u32>,
    one_way: bool,
    is_ceiling: bool,
}

pub(super) struct SurfaceFinder {
    /// The edges still to look at, each with whether it is one of the mirror image.
    waiting: Vec<(u32, bool)>,
    region: Bounds,
    section_length: f64,
    pieces: Vec<Piece>,
    /// With everything off, since whatever can be switched may be out of the way.
    switches: Switches,
}

/// Whether one of its scripts might write `c.up`. Ceilings are only worth finding then.
fn may_flip(character: &Character) -> bool {
    let names_up = |text: &str| {
        let ends_word =
            |rest: &str| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_');
        text.split(".up").skip(1).any(ends_word) || text.contains("[\"up\"]")
    };
    let scripts = character.scripts.list.iter();
    let mut sources = scripts.flat_map(|it| it.script.sources.all());
    sources.any(|source| names_up(&source.text))
}

impl SurfaceFinder {
    pub fn new(simulator: &Simulator, region: Bounds) -> Self {
        let tuning = simulator.tuning();
        let mut waiting = Vec::new();
        let mut total_width = 0.0;
        for is_ceiling in [false, true] {
            if is_ceiling && !may_flip(&simulator.character) {
                break;
            }
            let geometry = simulator.scene(0).turned(is_ceiling).geometry;
            let area = [region, region.mirrored()][usize::from(is_ceiling)];
            let mut edges = geometry.edge_grid.list(area);
            let things = &geometry.things;
            let roamers = things.characters.iter().chain(&things.driven);
            let mut platforms = geometry.platform_grid.list(area);
            platforms.extend(roamers.filter_map(|&thing| things[thing].platform));
            platforms.sort_unstable();
            for platform in platforms {
                edges.extend(geometry.platforms[platform as usize].edges.clone());
            }
            for index in edges {
                let edge = &geometry.edges[index as usize];
                if edge.normal.y >= tuning.floor_normal {
                    total_width += edge.bounds().size().x.min(region.size().x);
                    waiting.push((index, is_ceiling));
                }
            }
        }
        let things = &simulator.level.geometry.things;
        let mut switches = Switches::UNTOUCHED;
        for (switch, &thing) in (0..).zip(&things.switchable) {
            let starts_on = things[thing].definition.switch == Some(true);
            switches.flipped.set(switch, starts_on);
        }
        Self {
            waiting,
            region,
            section_length: (SECTION_WIDTHS * tuning.width).max(total_width / MOST_SECTIONS),
            pieces: Vec::new(),
            switches,
        }
    }

    fn scene<'a>(&'a self, simulator: &'a Simulator, is_ceiling: bool) -> Scene<'a> {
        let scene = simulator.scene(0).with_switches(&self.switches);
        scene.turned(is_ceiling)
    }

    /// Looks at one more edge, and returns how many places it tried. `None` when there are no more.
    pub fn next_edge(&mut self, simulator: &Simulator) -> Option<u64> {
        let (index, is_ceiling) = self.waiting.pop()?;
        let tuning = simulator.tuning();
        let edge = &simulator.scene(0).turned(is_ceiling).geometry.edges[index as usize];
        let platform = simulator.moving_platform(edge.thing);
        let hull = tuning.hull(Vector::ZERO, tuning.height);
        let left = edge.face_end(hull, edge.normal, -edge.normal.tangent());
        let right = edge.face_end(hull, edge.normal, edge.normal.tangent());

        // The shares of the edge between which it is in the region.
        // A platform may bring any part of itself there.
        let share = |x: f64| ((x - left.x) / (right.x - left.x)).clamp(0.0, 1.0);
        let (from, to) = match platform {
            Some(_) => (0.0, 1.0),
            None => (share(self.region.min.x), share(self.region.max.x)),
        };
        let length = (right - left).length() * (to - from);
        let samples = (length / self.spacing()).ceil().clamp(1.0, MOST_SAMPLES) as u64;

        let mut had_room = false;
        for sample in 0..=samples {
            let point = left.towards(right, from + (to - from) * sample as f64 / samples as f64);
            // A platform has room somewhere on its way, even if it starts in a wall.
            let has_room = platform.is_some() || self.has_room(simulator, point, is_ceiling);
            if has_room && !had_room {
                self.pieces.push(Piece {
                    left: point,
                    right: point,
                    platform,
                    one_way: edge.one_way,
                    is_ceiling,
                });
            } else if has_room && let Some(piece) = self.pieces.last_mut() {
                piece.right = point;
            }
            had_room = has_room;
        }
        Some(samples)
    }

    /// Whether the box is clear of the solids, and of the hazards that stay where they are.
    fn has_room(&self, simulator: &Simulator, point: Vector, is_ceiling: bool) -> bool {
        let tuning = simulator.tuning();
        let solids = self.scene(simulator, is_ceiling);
        if !solids.has_room(tuning.hull(point, tuning.height), 0.0) {
            return false;
        }
        let things = &simulator.level.geometry.things;
        let hull = tuning.hull(in_level(simulator, point, is_ceiling), tuning.height);
        let hazard = self.scene(simulator, false).zone_at(hull, 0.0, |area| {
            let definition = &things[area.thing].definition;
            definition.kind == ThingKind::Hazard && !definition.moves()
        });
        hazard.is_none()
    }

    /// px between samples.
    fn spacing(&self) -> f64 {
        self.section_length / SAMPLES_PER_SECTION
    }

    /// The most by which the end of one piece and the start of the next may be apart, across and
    /// up.
    fn widest_gap(&self, simulator: &Simulator) -> Vector {
        let tuning = simulator.tuning();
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
            && from.is_ceiling == to.is_ceiling
            && gap.y.abs() <= widest.y
            && gap.x <= widest.x
            && to.right.x > from.right.x;
        if !is_next {
            return false;
        }
        let tuning = simulator.tuning();
        let above = Vector::new(from.right.x, from.right.y.max(to.left.y));
        let hull = tuning.hull(above, tuning.height);
        let scene = self.scene(simulator, from.is_ceiling);
        let hit = scene.sweep(hull, Vector::RIGHT * gap.x, Span::instant(0.0));
        hit.is_none_or(|hit| hit.fraction >= 1.0 || hit.face.normal.y >= tuning.floor_normal)
    }

    /// Chains the pieces into surfaces, and cuts those into sections.
    pub fn finish(&mut self, simulator: &Simulator) -> Surfaces {
        let order = |a: Vector, b: Vector| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
        self.pieces.sort_by(|a, b| order(a.left, b.left));
        let pieces = &self.pieces;
        let starts = pieces.iter().map(|piece| Bounds::around([piece.left]));
        let starts = Grid::new(&starts.collect::<Vec<_>>());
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
        for section in &mut sections {
            for point in &mut section.points {
                *point = in_level(simulator, *point, section.is_ceiling);
            }
        }
        Surfaces::new(simulator, sections)
    }
}

/// A position in the level's own frame.
fn in_level(simulator: &Simulator, point: Vector, is_mirrored: bool) -> Vector {
    if is_mirrored {
        Vector::new(point.x, 0.0 - (point.y + simulator.tuning().height))
    } else {
        point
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
        ends: [left, left + width],
        one_way: false,
        is_ceiling: chain[0].is_ceiling,
    };
    let mut sections = vec![empty; count as usize];
    for piece in chain {
        let covered = section_at(piece.left.x)..=section_at(piece.right.x);
        for index in covered {
            let section = &mut sections[index];
            let point = |index| point_at(piece.left, piece.right, border(index));
            section.points.extend([index, index + 1].map(point));
            section.one_way |= piece.one_way;
        }
    }
    sections.retain(|section| !section.points.is_empty());
    sections
}
