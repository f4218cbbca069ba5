//! Over random polygons, platforms, switches, belts, flips, assists and inputs, the box is never
//! inside a solid that is on and never passes through one, and a moving zone knows who is in it.
//!
//! Overlap is judged by clipping each polygon to the box, which shares nothing with the sweep.
//! Passing through is judged by walls: a thin ring that must never be left, and a thin piston right
//! across it whose side must never change.
//! `PRONK_COLLISION_TICKS=10000000 cargo test --release collision` is the long run.

use crate::support::{Dice, Game, effort};
use pronk::Project;
use std::f64::consts::TAU;

type Point = [f64; 2];

/// px. An overlap this shallow is a touch. On a curve, the chords' documented error is allowed too.
const TOUCH: f64 = 1e-5;
const CHORD: f64 = 0.11;

/// Kicks, moves, resizes, switches and flips at random, so that every way of moving is tried.
const GREMLIN: &str = "return { params = { power = 1, flips = 0 }, state = { inside = false },
on_tick = function(c, s, p)
  local function any(size) return (c:random() * 2 - 1) * size end
  local function thing() return 'thing' .. math.floor(c:random() * 25) end
  local roll = c:random()
  if roll < 0.02 then c.vx, c.vy = any(p.power), any(p.power)
  elseif roll < 0.03 then c.vx = any(p.power)
  elseif roll < 0.035 then c:move(any(300), any(300))
  elseif roll < 0.04 then c:drop()
  elseif roll < 0.14 then c:switch(thing(), c:random() < 0.6)
  elseif roll < 0.2 then c:switch(thing(), c:random() < 0.5, c:random(), c:random())
  elseif roll < 0.21 then c:switch('mist', c:random() < 0.7)
  elseif roll > 1 - p.flips then c.up = -c.up end
  if c.action_held then c.height = c.height * 0.4 elseif c.special_held then c.height = c.height * 2 end
end,
on_touch = function(c, s, p, thing) if thing.brittle then c:switch(thing, false, 0, 0.2) end end,
on_enter = function(c, s) assert(not s.inside); s.inside = true end,
on_exit = function(c, s) assert(s.inside); s.inside = false end }";

struct Solid {
    outline: Vec<Point>,
    /// Where its path ends, and its speed.
    path: Option<(Point, f64)>,
    slack: f64,
    /// Its name and whether it starts on, if it has a switch.
    switch: Option<(String, bool)>,
}

impl Solid {
    fn is_on(&self, switched: &[&str]) -> bool {
        self.switch
            .as_ref()
            .is_none_or(|(name, starts_on)| *starts_on != switched.contains(&name.as_str()))
    }
    fn offset(&self, seconds: f64) -> Point {
        self.path.map_or([0.0; 2], |(end, speed)| {
            let share = 1.0 - ((seconds * speed / libm::hypot(end[0], end[1])) % 2.0 - 1.0).abs();
            end.map(|part| part * share)
        })
    }

    /// Sutherland-Hodgman clipping against the box's four sides, and then the area that is left.
    fn overlap(&self, seconds: f64, [x, y]: Point, [width, height]: Point) -> f64 {
        let offset = self.offset(seconds);
        let slack = self.slack;
        let mut points: Vec<Point> = self
            .outline
            .iter()
            .map(|point| [point[0] + offset[0] - x, point[1] + offset[1] - y])
            .collect();
        for (axis, sign, limit) in [
            (0, 1.0, width / 2.0 - slack),
            (0, -1.0, width / 2.0 - slack),
            (1, 1.0, height - slack),
            (1, -1.0, -slack),
        ] {
            let mut kept = Vec::new();
            for (from, to) in sides(&points) {
                let [before, after] = [from, to].map(|point| limit - sign * point[axis]);
                kept.extend((before >= 0.0).then_some(from));
                kept.extend((before * after < 0.0).then(|| {
                    [0, 1].map(|axis| {
                        from[axis] + (to[axis] - from[axis]) * before / (before - after)
                    })
                }));
            }
            points = kept;
        }
        sides(&points)
            .map(|(from, to)| from[0] * to[1] - from[1] * to[0])
            .sum::<f64>()
            .abs()
            / 2.0
    }
}

fn sides(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points
        .iter()
        .copied()
        .zip(points.iter().copied().cycle().skip(1))
}

fn star(dice: &mut Dice, centre: Point, radii: Point, corners: usize, grid: f64) -> Vec<Point> {
    let point = |corner: usize| {
        let angle = (corner as f64 + dice.between(0.0, 0.6)) * TAU / corners as f64;
        let radius = dice.between(radii[0], radii[1]);
        [
            centre[0] + radius * libm::cos(angle),
            centre[1] + radius * libm::sin(angle),
        ]
        .map(|part| (part / grid).round() * grid)
    };
    (0..corners).map(point).collect()
}

/// The true arcs, in many short pieces.
fn rounded(points: &[Point], radius: f64) -> Vec<Point> {
    let mut outline = Vec::new();
    for (index, &corner) in points.iter().enumerate() {
        let angle_to = |other: Point| libm::atan2(other[1] - corner[1], other[0] - corner[0]);
        let back = angle_to(points[(index + points.len() - 1) % points.len()]);
        let opening = libm::remainder(angle_to(points[(index + 1) % points.len()]) - back, TAU);
        let bisector = back + opening / 2.0;
        let sweep = (TAU / 2.0 - opening.abs()).copysign(opening);
        let distance = radius / libm::sin(opening.abs() / 2.0);
        let centre = [
            corner[0] + distance * libm::cos(bisector),
            corner[1] + distance * libm::sin(bisector),
        ];
        let angles =
            (0..=40).map(|step| bisector + TAU / 2.0 + sweep * (0.5 - f64::from(step) / 40.0));
        outline.extend(angles.map(|angle| {
            [
                centre[0] + radius * libm::cos(angle),
                centre[1] + radius * libm::sin(angle),
            ]
        }));
    }
    outline
}

struct Arena {
    yaml: String,
    solids: Vec<Solid>,
    ring: Solid,
    /// The index of the piston, and the axis along which it moves.
    piston: Option<(usize, usize)>,
    /// A zone that moves and is switched.
    mist: Option<Solid>,
    /// Whether the shapes added from now on may be switches and belts.
    has_things: bool,
}

impl Arena {
    fn new(dice: &mut Dice) -> Self {
        let centre = dice.pick(&[[0.0, 0.0], [0.0, 0.0], [9e6, -9e6]]);
        let grid = dice.pick(&[1e-6, 1.0, 8.0]);
        let ring = Solid {
            outline: star(dice, centre, [200.0, 330.0], 9, grid),
            path: None,
            slack: 0.0,
            switch: None,
        };
        let mut arena = Self {
            yaml: format!("spawn: {centre:?}\nshapes:\n"),
            solids: Vec::new(),
            piston: None,
            mist: None,
            has_things: false,
            ring,
        };
        for (from, to) in sides(&arena.ring.outline.clone()) {
            let outwards = |point: Point| {
                [0, 1].map(|axis| point[axis] + (point[axis] - centre[axis]) * 0.001)
            };
            arena.add(
                dice,
                vec![from, to, outwards(to), outwards(from)],
                0.0,
                None,
                false,
            );
        }
        arena.has_things = dice.chance(0.6);
        for _ in 0..dice.below(14) {
            let place =
                centre.map(|part| part + (dice.between(-260.0, 260.0) / grid).round() * grid);
            let corners = 3 + dice.below(5);
            let [width, height] = [(); 2].map(|()| dice.pick(&[1.0, 8.0, 16.0, 64.0, 120.0]));
            let rectangle = vec![
                place,
                [place[0] + width, place[1]],
                [place[0] + width, place[1] + height],
                [place[0], place[1] + height],
            ];
            let points = if dice.chance(0.4) {
                rectangle
            } else {
                star(dice, place, [10.0, 130.0], corners, grid)
            };
            let path = dice.chance(0.3).then(|| {
                (
                    [
                        dice.pick(&[0.0, 90.0, -150.0]),
                        dice.pick(&[1e-3, 77.0, -120.0]),
                    ],
                    dice.pick(&[20.0, 90.0, 700.0, 20000.0]),
                )
            });
            let radius = dice.pick(&[0.0, 0.0, 3.0, 12.0, 30.0]);
            let one_way = dice.chance(0.2);
            arena.add(dice, points, radius, path, one_way);
        }
        if dice.chance(0.3) {
            let axis = dice.below(2);
            let turned = |[along, across]: Point| {
                if axis == 0 {
                    [along, across]
                } else {
                    [across, along]
                }
            };
            let points = [
                [-170.0, -400.0],
                [-169.5, -400.0],
                [-169.5, 400.0],
                [-170.0, 400.0],
            ]
            .map(turned);
            arena.piston = Some((arena.solids.len(), axis));
            let path = Some((
                turned([dice.between(50.0, 300.0), 0.0]),
                dice.pick(&[40.0, 300.0, 9000.0]),
            ));
            arena.add(
                dice,
                points
                    .map(|point| [point[0] + centre[0], point[1] + centre[1]])
                    .to_vec(),
                0.0,
                path,
                false,
            );
        }
        if arena.has_things {
            let outline = star(dice, centre, [80.0, 250.0], 7, 1e-6);
            let end = [dice.between(50.0, 200.0), dice.between(-200.0, 200.0)];
            let speed = dice.pick(&[30.0, 400.0, 9000.0]);
            arena.yaml += &format!(
                "zones: [{{name: mist, polygon: {outline:?}, path: [[0, 0], {end:?}], speed: {speed}, switch: on}}]\n"
            );
            arena.mist = Some(Solid {
                outline,
                path: Some((end, speed)),
                slack: 0.0,
                switch: Some(("mist".into(), true)),
            });
        }
        arena
    }

    /// A shape that Pronk refuses, as when its radius doesn't fit, is left out.
    fn add(
        &mut self,
        dice: &mut Dice,
        points: Vec<Point>,
        radius: f64,
        path: Option<(Point, f64)>,
        one_way: bool,
    ) {
        let corners: Vec<[f64; 3]> = points.iter().map(|&[x, y]| [x, y, radius]).collect();
        let motion = path.map_or(String::new(), |(end, speed)| {
            format!(", path: [[0, 0], {end:?}], speed: {speed}")
        });
        let name = format!("thing{}", self.yaml.lines().count() - 2);
        let switch = (self.has_things && dice.chance(0.5)).then(|| (name, dice.chance(0.7)));
        let mut keys = switch.as_ref().map_or(String::new(), |(name, on)| {
            format!(
                ", name: {name}, switch: {on}, props: {{brittle: {}}}",
                dice.chance(0.2)
            )
        });
        if self.has_things && dice.chance(0.4) {
            keys += &format!(", belt: {}", dice.pick(&[-60, 200, 5000]));
        }
        let line = format!("  - {{polygon: {corners:?}, one_way: {one_way}{motion}{keys}}}\n");
        let repeats = sides(&points).any(|(from, to)| from == to);
        if !repeats
            && Project::embedded()
                .with_file("one.yaml", format!("shapes:\n{line}"))
                .level("one.yaml")
                .is_ok()
        {
            self.yaml += &line;
            let (outline, slack) = if radius > 0.0 {
                (rounded(&points, radius), CHORD)
            } else {
                (points, TOUCH)
            };
            self.solids.extend((!one_way).then_some(Solid {
                outline,
                path,
                slack,
                switch,
            }));
        }
    }
}

fn character(dice: &mut Dice) -> String {
    let mut amount = |most: f64| {
        if dice.chance(0.5) {
            dice.between(0.0, most)
        } else {
            0.0
        }
    };
    let assists = format!(
        "coyote_time: 0.1, tuck: {}, corner_correction: {}, step_height: {}, ledge_push: {}",
        amount(5.0),
        amount(8.0),
        amount(10.0),
        amount(60.0)
    );
    let momentum = if dice.chance(0.5) {
        format!("{{stick: {}}}", dice.pick(&[0, 0, 2000]))
    } else {
        "off".into()
    };
    format!(
        "body: {{width: {}, height: {}}}\nintegrator: {}\njump: {{height: 60, duration: 0.4}}\nassists: {{{assists}}}\nmomentum: {momentum}\n\
         run: {{speed: {}, acceleration: {}, air_control: {}, max_slope: {}}}\nscripts: [{{gremlin.lua: {{power: {}, flips: {}}}}}]\n",
        dice.pick(&[3.0, 12.0, 16.0, 23.7]),
        dice.pick(&[8.0, 16.0, 31.3]),
        dice.pick(&["exact", "move_first", "gravity_first"]),
        dice.pick(&[120, 120, 900, 100_000]),
        dice.pick(&["instant", "400"]),
        dice.pick(&[0, 1]),
        dice.pick(&[0, 30, 50, 50, 85]),
        dice.pick(&[0, 400, 3000, 70_000]),
        dice.pick(&[0.0, 0.01]),
    )
}

#[test]
fn the_box_is_never_inside_a_solid_and_never_passes_through_one() {
    let wanted = effort("PRONK_COLLISION_TICKS", 150_000);
    let mut ticks = 0;
    let mut grounded = 0;
    let mut refusals = 0;
    for seed in effort("PRONK_COLLISION_SEED", 0).. {
        let mut dice = Dice(seed << 32);
        let arena = Arena::new(&mut dice);
        let yaml = character(&mut dice);
        let rate = dice.pick(&[10, 60, 60, 240]);
        let mut game = match Game::load(
            Project::embedded().with_file("gremlin.lua", GREMLIN),
            &yaml,
            &arena.yaml,
            rate,
        ) {
            Ok(game) => game,
            Err(error) => {
                // Only a spawn inside a solid is refused, and most spawns are free.
                refusals += 1;
                assert!(
                    error.to_string().contains("spawn") && refusals < 50,
                    "seed {seed}: {error}"
                );
                continue;
            }
        };
        refusals = 0;
        let mut input = dice.input();
        let mut side = None;
        for _ in 0..1000 {
            input = if dice.chance(0.06) {
                dice.input()
            } else {
                input
            };
            let before = game.state;
            let events = game.step(input).unwrap();
            let seconds = game.tick as f64 / f64::from(rate);
            let position = game.state.position();
            let size = [game.character.size()[0], game.state.height()];
            let case = || {
                format!(
                    "seed {seed}, tick {} at {rate} Hz, {events:?}\n{before:?}\n{:?}\n{yaml}{}",
                    game.tick, game.state, arena.yaml
                )
            };
            ticks += 1;
            grounded += u64::from(game.state.grounded());
            if events.contains(&"die".into()) {
                assert!(
                    events.contains(&"crush".into()),
                    "fell out of the ring: {}",
                    case()
                );
                assert!(
                    arena.solids.iter().any(|solid| solid.path.is_some())
                        || arena.yaml.contains("one_way: true, path"),
                    "crushed by nothing: {}",
                    case()
                );
                // A platform may be over the spawn now.
                break;
            }
            assert!(
                arena.ring.overlap(0.0, position, size) > 0.99 * size[0] * size[1],
                "left the ring: {}",
                case()
            );
            let switched = game.state.switched(&game.level);
            if let Some(mist) = &arena.mist {
                let share = mist.overlap(seconds, position, size) / (size[0] * size[1]);
                let is_inside = game
                    .state
                    .script_value(&game.character, "gremlin", "inside")
                    == Some(1.0);
                let is_only_touching = share > 0.0 && share < 1e-5;
                assert!(
                    is_only_touching || is_inside == (share > 0.0 && mist.is_on(&switched)),
                    "{share} in the mist: {}",
                    case()
                );
            }
            for (index, solid) in arena.solids.iter().enumerate() {
                assert!(
                    !solid.is_on(&switched) || solid.overlap(seconds, position, size) < 1e-11,
                    "inside solid {index}: {}",
                    case()
                );
            }
            if arena
                .piston
                .is_some_and(|(index, _)| !arena.solids[index].is_on(&switched))
            {
                side = None;
            } else if let Some((index, axis)) = arena.piston {
                let is_past = position[axis] + 0.1
                    > arena.solids[index].outline[0][axis]
                        + arena.solids[index].offset(seconds)[axis];
                assert_eq!(
                    *side.get_or_insert(is_past),
                    is_past,
                    "passed through the piston: {}",
                    case()
                );
            }
        }
        if ticks >= wanted {
            break;
        }
    }
    assert!(
        grounded > ticks / 5 && grounded < ticks * 4 / 5,
        "{grounded} of {ticks} ticks on the ground leaves one side hardly tested"
    );
}
