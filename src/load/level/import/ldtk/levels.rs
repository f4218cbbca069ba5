//! Choosing an LDtk project's levels, and laying them out.

use super::files::{Definitions, Level, Project, World};
use super::layers::Walker;
use crate::error::Error;
use crate::load::disk::LARGEST_FILE;
use crate::load::level::import::collector::{Collector, find_level};
use crate::load::level::import::labels::{Label, Source};
use crate::load::level::import::sketch::{Cutting, LayerStyle};
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::load::yaml::At;
use crate::units::parse_color;
use crate::world::{Bounds, Vector};

struct PlacedLevel {
    level: Level,
    /// The place of its world among the project's.
    world: usize,
    /// Within its world.
    area: Bounds,
}

impl Loader<'_> {
    pub(in crate::load::level::import) fn import_ldtk(
        &self,
        origin: &Origin,
        text: &str,
        wanted: Option<&At<String>>,
        collector: &mut Collector,
    ) -> Loaded<()> {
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
        let single = match wanted {
            Some(name) => {
                let names = levels.iter().map(|placed| placed.level.identifier.as_str());
                find_level(names, name, origin)?
            }
            None => {
                let other = levels[1..]
                    .iter()
                    .find(|other| may_have_ground(&other.level));
                collector.other_level = other.map(|other| other.level.identifier.clone());
                Some(0)
            }
        };
        // A tag that these levels happen not to use may still be named in the level file.
        for tileset in project.defs.tilesets.0.iter().flatten() {
            for tag in &tileset.enum_tags {
                collector
                    .roles
                    .meet(&[Label::new(Source::Name, &tag.enum_value_id)]);
            }
        }
        let first_world = first.world;
        if single.is_none() {
            collector.warnings.extend(world_warning(&levels, collector));
        }
        for (index, placed) in levels.into_iter().enumerate() {
            let offset = match single {
                Some(chosen) if chosen == index => Vector::ZERO,
                None if placed.world == first_world => placed.area.min,
                _ => {
                    collector
                        .account
                        .skip(format!("level `{}`", placed.level.identifier));
                    continue;
                }
            };
            self.add_level(placed.level, offset, &project.defs, origin, collector)?;
        }
        Ok(())
    }

    fn add_level(
        &self,
        mut level: Level,
        offset: Vector,
        definitions: &Definitions,
        origin: &Origin,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        if level.layer_instances.is_none()
            && let Some(path) = &level.external_rel_path
        {
            let file = self.project.find_path(path, Some(origin))?;
            level = read_json(
                &file.label(),
                &self.text(&file, LARGEST_FILE)?,
                "an LDtk level",
            )?;
        }
        sketch_background(&level, offset, origin, collector);
        let first_layer = collector.sketch.layers.len();
        let mut walker = Walker {
            definitions,
            origin,
            offset,
            centre: offset + size_of(&level) * 0.5,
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

fn may_have_ground(level: &Level) -> bool {
    let Some(layers) = &level.layer_instances else {
        return true;
    };
    layers.iter().any(|layer| {
        let mut cells = layer.int_grid_csv.iter().flatten();
        !layer.grid_tiles.is_empty() || cells.any(|&value| value != 0)
    })
}

/// For `level: all`, if the levels don't make one flat world.
fn world_warning(levels: &[PlacedLevel], collector: &Collector) -> Option<Error> {
    let first = &levels[0];
    let alone = |placed: &PlacedLevel| {
        let line = collector.line.with("level", &placed.level.identifier);
        format!("to play that level by itself: {line}")
    };
    if let Some(other) = levels.iter().find(|other| other.world != first.world) {
        let name = &other.level.identifier;
        let message = format!("`level: all` takes only the first world, so `{name}` is left out");
        return Some(Error::new(message).help(alone(other)));
    }
    let depth = |placed: &PlacedLevel| placed.level.world_depth.or(0);
    for other in levels.iter().filter(|other| depth(other) != depth(first)) {
        let inside = other.area.grown(-1.0);
        if levels
            .iter()
            .any(|level| depth(level) != depth(other) && level.area.meets(inside))
        {
            let name = &other.level.identifier;
            let message =
                format!("the level `{name}` is at another depth, and lies across other levels");
            return Some(Error::new(message).help(alone(other)));
        }
    }
    None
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
        sketch.add(cutting, style, |point| {
            corner + Vector::new(point.x * scale_x, point.y * scale_y)
        });
    }
}
