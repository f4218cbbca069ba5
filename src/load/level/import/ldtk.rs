//! LDtk projects: IntGrid layers, tile layers and entities.

use super::collector::{Collector, EditorShape, Lattice};
use super::roles::{Label, Role, Source};
use crate::error::{Error, plain_name, suggest};
use crate::load::disk::LARGEST_FILE;
use crate::load::loader::{Loaded, Loader};
use crate::load::project::Origin;
use crate::load::text::read_json;
use crate::load::yaml::At;
use crate::world::Vector;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    identifier: String,
    int_grid_values: Vec<Named>,
    int_grid_values_groups: Vec<Named>,
}

/// An IntGrid value, or a group of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Named {
    value: Option<i32>,
    uid: i64,
    identifier: Option<String>,
    group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Level {
    identifier: String,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__gridSize")]
    cell: u16,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    layer_def_uid: Option<i64>,
    int_grid_csv: Option<Vec<i32>>,
    grid_tiles: Vec<Tile>,
    auto_layer_tiles: Vec<Tile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: [i32; 2],
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    #[serde(rename = "__tags")]
    tags: Vec<String>,
    px: [f64; 2],
    width: f64,
    height: f64,
}

impl Loader<'_> {
    pub(super) fn import_ldtk(
        &self,
        origin: &Origin,
        text: &str,
        wanted: Option<&At<String>>,
        collector: &mut Collector,
    ) -> Loaded<()> {
        let project: Project = read_json(&origin.label(), text, "an LDtk project")?;
        let mut levels: Vec<Level> = project
            .levels
            .into_iter()
            .chain(project.worlds.into_iter().flat_map(|world| world.levels))
            .collect();
        let index = match wanted {
            None if levels.is_empty() => {
                return Err(Error::new("the project has no levels")
                    .help("add one in LDtk")
                    .into());
            }
            None => 0,
            Some(name) => levels
                .iter()
                .position(|level| plain_name(&level.identifier) == plain_name(&name.value))
                .ok_or_else(|| {
                    let help = suggest(
                        &name.value,
                        levels.iter().map(|level| level.identifier.as_str()),
                    );
                    name.location.mistake(
                        format!("{} has no level called `{}`", origin.label(), name.value),
                        help,
                    )
                })?,
        };
        let mut level = levels.remove(index);
        for other in &levels {
            collector.note(Role::Ignored, format!("level `{}`", other.identifier), 1);
        }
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
        for layer in level.layer_instances.iter().flatten() {
            let defines = |definition: &&LayerDefinition| {
                layer
                    .layer_def_uid
                    .map_or(definition.identifier == layer.name, |uid| {
                        uid == definition.uid
                    })
            };
            add_layer(
                layer,
                project
                    .defs
                    .layers
                    .iter()
                    .find(defines)
                    .unwrap_or(&LayerDefinition::default()),
                collector,
            )?;
        }
        Ok(())
    }
}

fn add_layer(
    layer: &Layer,
    definition: &LayerDefinition,
    collector: &mut Collector,
) -> Result<(), Error> {
    // An auto layer only dresses up an IntGrid.
    let source = match layer.kind.as_str() {
        "AutoLayer" => Source::Quiet,
        _ => Source::Layer,
    };
    let labels = [(source, layer.name.clone())];
    collector.roles.meet(&labels);
    let size = f64::from(layer.cell.max(1));
    let lattice = Lattice {
        origin: Vector::new(layer.offset_x, layer.offset_y),
        cell: Vector::new(size, size),
    };
    match layer.kind.as_str() {
        "IntGrid" => add_int_grid(layer, definition, &labels, lattice, collector),
        "Entities" => {
            for entity in &layer.entity_instances {
                add_entity(entity, &labels, lattice.origin, collector)?;
            }
            Ok(())
        }
        _ => {
            let role = collector.roles.of(&[&labels]);
            collector.note(role, format!("layer `{}`", layer.name), 1);
            for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
                let [column, row] = tile.px.map(|pixel| pixel.div_euclid(size as i32));
                collector.add_cell(role, lattice, column, row)?;
            }
            Ok(())
        }
    }
}

fn add_entity(
    entity: &Entity,
    layer_labels: &[Label],
    layer_origin: Vector,
    collector: &mut Collector,
) -> Result<(), Error> {
    let name = [(Source::Thing, entity.name.clone())];
    let tags: Vec<Label> = entity
        .tags
        .iter()
        .map(|tag| (Source::Property, tag.clone()))
        .collect();
    let role = collector.roles.of(&[&name, &tags, layer_labels]);
    collector.note(role, format!("entity `{}`", entity.name), 1);
    let [x, y] = entity.px;
    let [pivot_x, pivot_y] = entity.pivot;
    let size = Vector::new(entity.width, entity.height);
    let corner = Vector::new(x - pivot_x * size.x, y - pivot_y * size.y);
    collector.add_figure(role, &EditorShape::rectangle(layer_origin + corner, size))
}

fn add_int_grid(
    layer: &Layer,
    definition: &LayerDefinition,
    labels: &[Label],
    lattice: Lattice,
    collector: &mut Collector,
) -> Result<(), Error> {
    let too_old = || {
        Error::new(format!(
            "the layer `{}` is in a format from before LDtk 0.8",
            layer.name
        ))
        .help("save the project with a newer LDtk")
    };
    let grid = layer.int_grid_csv.as_ref().ok_or_else(too_old)?;
    let columns = layer.columns.max(1);
    let thing = |named: Option<&Named>| {
        named
            .and_then(|named| named.identifier.clone())
            .map(|name| (Source::Thing, name))
    };
    let values = definition
        .int_grid_values
        .iter()
        .zip(1..)
        .map(|(named, position)| (named.value.unwrap_or(position), named));
    let values: BTreeMap<i32, &Named> = values.collect();
    let mut counts: BTreeMap<i32, (Role, usize)> = BTreeMap::new();
    let role_of = |value: i32, collector: &mut Collector| {
        let named = values.get(&value).copied();
        let group = definition
            .int_grid_values_groups
            .iter()
            .find(|group| named.is_some_and(|named| named.group_uid == group.uid));
        let own: Vec<Label> = thing(named)
            .into_iter()
            .chain([(Source::Quiet, value.to_string())])
            .collect();
        collector.roles.of(&[&own, thing(group).as_slice(), labels])
    };
    // A value that this level happens not to use may still be named in the YAML.
    counts.extend(
        values
            .keys()
            .map(|&value| (value, (role_of(value, collector), 0))),
    );
    for (index, &value) in grid.iter().enumerate().filter(|(_, value)| **value != 0) {
        let (role, count) = counts
            .entry(value)
            .or_insert_with(|| (role_of(value, collector), 0));
        *count += 1;
        collector.add_cell(
            *role,
            lattice,
            (index % columns) as i32,
            (index / columns) as i32,
        )?;
    }
    for (value, (role, count)) in counts.into_iter().filter(|(_, (_, count))| *count > 0) {
        let name = thing(values.get(&value).copied())
            .map_or(String::new(), |(_, name)| format!(" `{name}`"));
        collector.note(
            role,
            format!("value {value}{name} of layer `{}`", layer.name),
            count,
        );
    }
    Ok(())
}
