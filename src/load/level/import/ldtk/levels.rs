//! Choosing an LDtk project's levels, and laying them out.

use super::files::{Definitions, Level, Project, World};
use super::layers::Walker;
use crate::error::{Error, shorten};
use crate::load::disk::LARGEST_FILE;
use crate::load::level::import::collector::{Collector, Job};
use crate::load::level::import::labels::{Label, Owner};
use crate::load::level::import::sketch::{Cutting, LayerStyle};
use crate::load::level::import::table::Source;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::units::parse_color;
use crate::world::{Bounds, Vector};

struct PlacedLevel {
    level: Level,
    /// The place of its world among the project's.
    world: usize,
    /// Within its world.
    area: Bounds,
}

impl PlacedLevel {
    fn depth(&self) -> i64 {
        self.level.world_depth.or(0)
    }
}

impl Loader<'_> {
    pub(in crate::load::level::import) fn import_ldtk(
        &self,
        collector: &mut Collector,
    ) -> Loaded<()> {
        let Job {
            origin, text, file, ..
        } = collector.job;
        let project: Project = read_json(&origin.label(), text, "an LDtk project")?;
        let mut worlds = vec![World {
            levels: project.levels,
            world_layout: project.world_layout,
        }];
        worlds.extend(project.worlds);
        let levels = lay_out(worlds);
        let Some(first) = levels.first() else {
            return Err(Error::new("the project has no levels")
                .help("add one in LDtk")
                .into());
        };
        collector.levels =
            Vec::from_iter(levels.iter().map(|placed| placed.level.identifier.clone()));
        // What these levels happen not to use may still be named in the level file.
        let tags = project
            .defs
            .tilesets
            .0
            .iter()
            .flatten()
            .flat_map(|tileset| &tileset.enum_tags);
        let entities = project
            .defs
            .entities
            .0
            .iter()
            .flatten()
            .map(|entity| &entity.identifier);
        for name in tags.map(|tag| &tag.enum_value_id).chain(entities) {
            collector.meet(&[Label::new(Owner::Itself, Source::Quiet, name)]);
        }
        let single = file
            .level
            .as_ref()
            .map_or(Ok(Some(0)), |name| collector.find_level(name))?;
        let world = Vec::from_iter(levels.iter().filter(|placed| placed.world == first.world));
        let mut depth = first.depth();
        if single.is_none() {
            collector
                .warnings
                .extend(levels.get(world.len()).map(other_world));
            depth = self.depth_of_spawn(&world, &project.defs, collector)?;
        }
        for (index, placed) in levels.iter().enumerate() {
            let offset = match single {
                Some(chosen) if chosen == index => Vector::ZERO,
                None if placed.world == first.world && placed.depth() == depth => placed.area.min,
                _ => {
                    collector
                        .account
                        .skipped
                        .push(format!("level `{}`", placed.level.identifier));
                    continue;
                }
            };
            self.add_level(&placed.level, offset, &project.defs, collector)?;
        }
        Ok(())
    }

    /// The depth of the level that has the spawn, or else of the first.
    fn depth_of_spawn(
        &self,
        world: &[&PlacedLevel],
        definitions: &Definitions,
        collector: &mut Collector,
    ) -> Result<i64, Error> {
        let mut depth = world[0].depth();
        if world.iter().all(|placed| placed.depth() == depth) {
            return Ok(depth);
        }
        let mut trial = Collector::new(collector.job, &[]);
        for placed in world {
            let best = trial.terrain.spawn_basis;
            self.add_level(&placed.level, Vector::ZERO, definitions, &mut trial)?;
            if trial.terrain.spawn_basis != best {
                depth = placed.depth();
            }
        }
        // The level file may name what only the other depths have.
        collector.met.append(&mut trial.met);
        Ok(depth)
    }

    fn add_level(
        &self,
        level: &Level,
        offset: Vector,
        definitions: &Definitions,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        let origin = collector.job.origin;
        let mut external = None;
        if level.layer_instances.is_none()
            && let Some(path) = &level.external_rel_path
        {
            let file = self.project.find_path(path, Some(origin))?;
            external = Some(read_json::<Level>(
                &file.label(),
                &self.text(&file, LARGEST_FILE)?,
                "an LDtk level",
            )?);
        }
        let level = external.as_ref().unwrap_or(level);
        sketch_background(level, offset, origin, collector);
        let first_layer = collector.sketch.layers.len();
        let mut walker = Walker {
            definitions,
            origin,
            offset,
            centre: offset + size_of(level) * 0.5,
            collector,
        };
        for layer in level.layer_instances.iter().flatten() {
            walker.add_layer(layer)?;
        }
        // LDtk lists the front layer first.
        collector.sketch.layers[first_layer..].reverse();
        Ok(())
    }
}

fn size_of(level: &Level) -> Vector {
    Vector::new(level.width.or(0.0), level.height.or(0.0))
}

/// A linear world gives its levels no position, so each follows the last.
fn lay_out(worlds: Vec<World>) -> Vec<PlacedLevel> {
    let mut placed = Vec::new();
    for (number, world) in worlds.into_iter().enumerate() {
        let mut next = Vector::ZERO;
        for level in world.levels {
            let size = size_of(&level);
            let mut corner = next;
            match world.world_layout.0.as_deref() {
                Some("LinearHorizontal") => next.x += size.x,
                Some("LinearVertical") => next.y += size.y,
                _ => corner = Vector::new(level.world_x.or(0.0), level.world_y.or(0.0)),
            }
            placed.push(PlacedLevel {
                level,
                world: number,
                area: Bounds::between(corner, corner + size),
            });
        }
    }
    placed
}

fn other_world(placed: &PlacedLevel) -> Error {
    let name = shorten(&placed.level.identifier);
    Error::new(format!(
        "`level: all` takes only the first world, so `{name}` is left out"
    ))
    .help(format!(
        "to play that level by itself, write `level: {name}`"
    ))
}

fn sketch_background(level: &Level, offset: Vector, origin: &Origin, collector: &mut Collector) {
    let sketch = &mut collector.sketch;
    if let Some([red, green, blue, _]) = level.background_color.0.as_deref().and_then(parse_color) {
        sketch.background.get_or_insert([red, green, blue]);
    }
    if let Some(path) = &level.background_image.0
        && let Some(place) = &level.background_place.0
    {
        let style = LayerStyle {
            is_backdrop: true,
            ..LayerStyle::PLAIN
        };
        let cutting = Cutting {
            image: sketch.image(path, origin, None),
            area: place.crop_rect,
        };
        let corner = offset + Vector::from(place.top_left_px);
        let [scale_x, scale_y] = place.scale;
        sketch.begin_layer(style);
        if level.background_mode.0.as_deref() == Some("Repeat") {
            let tiles = sketch.repeated(
                cutting,
                style,
                Bounds::between(offset, offset + size_of(level)),
                corner,
            );
            sketch.add(tiles);
        } else {
            let tile = sketch.tile(cutting, style, |point| {
                corner + Vector::new(point.x * scale_x, point.y * scale_y)
            });
            sketch.add(tile);
        }
    }
}
