//! The same workload on rapier2d's `KinematicCharacterController`, set up to be at its best: tiles
//! merged into rectangles, one unit to a tile, no ground snap, and characters kept out of the
//! world.

use crate::workload::{JUMP_EVERY, TICKS, TILE, Work, Workload};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;
use std::time::Instant;

const PIXEL: f32 = 1.0 / TILE as f32;
const DT: f32 = 1.0 / 60.0;

pub fn run(workload: &Workload) -> Work {
    let mut world = PhysicsWorld::new();
    for [left, right, bottom, top] in rectangles(&workload.solid)
        .into_iter()
        .map(|sides| sides.map(|side| side as f32))
    {
        let centre = Vector::new(left + right, bottom + top) * 0.5;
        world.insert_collider(
            ColliderBuilder::cuboid((right - left) * 0.5, (top - bottom) * 0.5).translation(centre),
            None,
        );
    }
    world.step();
    let controller = KinematicCharacterController {
        snap_to_ground: None,
        normal_nudge_factor: 0.01 * PIXEL,
        ..KinematicCharacterController::default()
    };
    let shape = Cuboid::new(Vector::new(6.0, 8.0) * PIXEL);
    let queries = world.query_pipeline();
    let spawn = |&[x, y, direction]: &[f64; 3]| {
        (
            Vector::new(x as f32, y as f32 + 8.0) * PIXEL,
            direction as f32,
            0.0f32,
            false,
        )
    };
    let mut members: Vec<_> = workload.spawns.iter().map(spawn).collect();

    let mut work = Work::default();
    let start = Instant::now();
    for tick in 0..TICKS {
        for ((position, direction, rise, grounded), number) in members.iter_mut().zip(0..) {
            if *grounded && (tick + number) % JUMP_EVERY == 0 {
                *rise = 300.0;
                work.jumps += 1;
            }
            // Pressing into the floor makes rapier stall on it, which is slower and covers less
            // ground.
            let next_rise = if *grounded && *rise == 0.0 {
                0.0
            } else {
                (*rise - 900.0 * DT).max(-400.0)
            };
            let wish = Vector::new(*direction * 120.0, (*rise + next_rise) * 0.5) * (DT * PIXEL);
            let mut at_wall = false;
            let moved = controller.move_shape(
                DT,
                &queries,
                &shape,
                &Pose::from_translation(*position),
                wish,
                |collision| {
                    at_wall |= collision.hit.normal1.x * *direction < -0.7;
                },
            );
            let is_stopped = (moved.grounded && wish.y < 0.0)
                || (wish.y > 0.0 && moved.translation.y < wish.y * 0.5);
            *position += moved.translation;
            *grounded = moved.grounded;
            *rise = if is_stopped { 0.0 } else { next_rise };
            work.distance += f64::from(moved.translation.x.abs() / PIXEL);
            if at_wall {
                *direction = -*direction;
            }
        }
    }
    Work {
        seconds: start.elapsed().as_secs_f64(),
        ..work
    }
}

/// Left, right, bottom and top of each run of solid tiles, joined to an equal run below it.
fn rectangles(solid: &[Vec<bool>]) -> Vec<[usize; 4]> {
    let mut blocks: Vec<[usize; 4]> = Vec::new();
    for (row, cells) in solid.iter().enumerate() {
        let mut right = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            right += run.len();
            match blocks
                .iter_mut()
                .find(|block| (block[0], block[1], block[3]) == (right - run.len(), right, row))
            {
                Some(block) if run[0] => block[3] += 1,
                _ if run[0] => blocks.push([right - run.len(), right, row, row + 1]),
                _ => {}
            }
        }
    }
    blocks
}
