//! An LDtk level's layers: IntGrid cells, and tiles.

use super::entities::EntityLayer;
use super::files::{Definitions, Layer, LayerDefinition, Tile, Tileset};
use crate::error::Error;
use crate::load::level::import::account::Part;
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Label, Owner, Source, Tier};
use crate::load::level::import::shape::Lattice;
use crate::load::level::import::sketch::{Cutting, LayerStyle};
use crate::load::level::import::verdict::{Form, Verdict};
use crate::load::project::Origin;
use crate::world::Vector;
use std::collections::BTreeMap;

const FLIP_X: u8 = 1;
const FLIP_Y: u8 = 2;

pub(super) struct Walker<'a, 'b> {
    pub definitions: &'a Definitions,
    /// The project's file, which every path is relative to.
    pub origin: &'a Origin,
    /// The level's top left corner, and its middle.
    pub offset: Vector,
    pub centre: Vector,
    pub collector: &'a mut Collector<'b>,
}

/// One layer, with what it gives to all that is on it.
#[derive(Clone, Copy)]
struct Context<'a> {
    layer: &'a Layer,
    definition: &'a LayerDefinition,
    lattice: Lattice,
    tier: Tier<'a>,
    style: LayerStyle,
}

/// An IntGrid value or a tile, and how often a layer has it.
struct Tally {
    verdict: Verdict,
    description: String,
    uses: usize,
}

impl Walker<'_, '_> {
    pub fn add_layer(&mut self, layer: &Layer) -> Result<(), Error> {
        let blank = LayerDefinition::default();
        let definition = self.definitions.layer(layer).unwrap_or(&blank);
        let mut style = LayerStyle::PLAIN.faded(layer.opacity.or(1.0));
        style.is_visible = layer.visible.or(true);
        style.anchor = self.centre;
        style.pace.x -= definition.parallax_factor_x.or(0.0);
        style.pace.y -= definition.parallax_factor_y.or(0.0);
        let labels = [Label::new(Source::Layer, &layer.name)];
        self.collector.roles.meet(&labels);
        let owner = if style.has_parallax() {
            Owner::ParallaxLayer
        } else {
            Owner::Layer
        };
        let tier = Tier::new(owner, &labels);
        style.is_backdrop = tier.is_backdrop();
        self.collector.sketch.begin_layer(style);

        let side = f64::from(layer.cell.max(1));
        let lattice = Lattice {
            origin: self.offset + Vector::new(layer.offset_x, layer.offset_y),
            cell: Vector::new(side, side),
        };
        let context = Context {
            layer,
            definition,
            lattice,
            tier,
            style,
        };
        if layer.kind == "Entities" {
            let entities = EntityLayer {
                name: &layer.name,
                definitions: self.definitions,
                origin: self.origin,
                offset: lattice.origin,
                tier,
                style,
            };
            for entity in &layer.entity_instances {
                entities.add(entity, self.collector)?;
            }
            return Ok(());
        }
        if layer.kind == "IntGrid" {
            self.collector.cell.get_or_insert(side);
            self.add_int_grid(context)?;
        }
        self.add_tiles(context)
    }

    fn add_int_grid(&mut self, context: Context) -> Result<(), Error> {
        let layer = context.layer;
        let Some(grid) = &layer.int_grid_csv else {
            let message = format!(
                "the layer `{}` is in a format from before LDtk 0.8",
                layer.name
            );
            return Err(Error::new(message).help("save the project with a newer LDtk"));
        };
        let mut tallies = BTreeMap::new();
        // A value that this level happens not to use may still be named in the level file.
        for (named, place) in context.definition.int_grid_values.iter().zip(1..) {
            let value = named.value.unwrap_or(place);
            let mut groups = context.definition.int_grid_values_groups.iter();
            let group = groups.find(|group| group.uid == named.group_uid);
            let group_name = group.and_then(|group| group.identifier.as_deref());
            let tally = self.judge_value(value, named.identifier.as_deref(), group_name, context);
            tallies.insert(value, tally);
        }
        let columns = layer.columns.max(1);
        for (index, &value) in grid.iter().enumerate().filter(|(_, value)| **value != 0) {
            let tally = tallies
                .entry(value)
                .or_insert_with(|| self.judge_value(value, None, None, context));
            tally.uses += 1;
            let column = (index % columns) as i32;
            let row = (index / columns) as i32;
            self.collector
                .terrain
                .add_cell(&tally.verdict, context.lattice, column, row)?;
        }
        self.note(tallies.into_values(), layer);
        Ok(())
    }

    fn judge_value(
        &mut self,
        value: i32,
        name: Option<&str>,
        group: Option<&str>,
        context: Context,
    ) -> Tally {
        let mut labels = vec![Label::new(Source::Quiet, &value.to_string())];
        match name {
            Some(name) => labels.push(Label::new(Source::Name, name)),
            // The first value is the layer's own. Any other without a name is anyone's guess.
            None if value != 1 && group.is_none() => {
                labels.push(Label::new(Source::Name, &format!("value {value}")));
            }
            None => {}
        }
        let group_labels = Vec::from_iter(group.map(|group| Label::new(Source::Name, group)));
        let tiers = [
            Tier::new(Owner::Itself, &labels),
            Tier::new(Owner::Itself, &group_labels),
            context.tier,
        ];
        let name = name.map_or(String::new(), |name| format!(" `{name}`"));
        Tally {
            verdict: self.collector.roles.judge(&tiers, Form::Cell),
            description: format!("value {value}{name} of layer `{}`", context.layer.name),
            uses: 0,
        }
    }

    fn add_tiles(&mut self, context: Context) -> Result<(), Error> {
        let Context { layer, lattice, .. } = context;
        let tileset = self.definitions.tileset(layer.tileset.0);
        let side = match tileset {
            Some(tileset) if tileset.tile_grid_size > 0 => f64::from(tileset.tile_grid_size),
            _ => lattice.cell.x,
        };
        let pivot = Vector::new(
            context.definition.tile_pivot_x.or(0.0),
            context.definition.tile_pivot_y.or(0.0),
        );
        let path = tileset.and_then(|tileset| tileset.rel_path.as_ref());
        let image = path.map(|path| self.collector.sketch.image(path, self.origin, None));
        let mut tallies = BTreeMap::new();
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let inset = mirrored(pivot, 1.0, tile) * (lattice.cell.x - side);
            let within = Vector::from(tile.px.map(f64::from)) + inset;
            if let Some(image) = image {
                self.sketch_tile(tile, image, lattice.origin + within, side, context.style);
            }
            let tally = tallies
                .entry(tile.id)
                .or_insert_with(|| self.judge_tile(tile.id, tileset, context));
            tally.uses += 1;
            // A tile may be of another size than the layer's grid, or lie off it.
            let remainder = Vector::new(within.x.rem_euclid(side), within.y.rem_euclid(side));
            let own_lattice = Lattice {
                origin: lattice.origin + remainder,
                cell: Vector::new(side, side),
            };
            let column = within.x.div_euclid(side) as i32;
            let row = within.y.div_euclid(side) as i32;
            self.collector
                .terrain
                .add_cell(&tally.verdict, own_lattice, column, row)?;
        }
        if layer.kind == "IntGrid" {
            tallies.retain(|_, tally| tally.verdict != Verdict::ignored());
        }
        self.note(tallies.into_values(), layer);
        Ok(())
    }

    fn judge_tile(
        &mut self,
        id: Option<i64>,
        tileset: Option<&Tileset>,
        context: Context,
    ) -> Tally {
        let layer = context.layer;
        let mut labels = tileset
            .zip(id)
            .map_or(Vec::new(), |(tileset, id)| tile_labels(tileset, id));
        let description = match labels.first() {
            Some(tag) => format!("`{}` tiles of layer `{}`", tag.text, layer.name),
            None => format!("layer `{}`", layer.name),
        };
        labels.extend(tileset.map(|tileset| Label::new(Source::Mention, &tileset.identifier)));
        let own = Tier::new(Owner::Tile, &labels);
        // Rules lay tiles over an IntGrid.
        // Its name is for its cells, and an auto layer's counts only if the level file gives it.
        let quiet_name = [Label::new(Source::Quiet, &layer.name)];
        let roles = &mut self.collector.roles;
        let verdict = match layer.kind.as_str() {
            "Tiles" => roles.judge(&[own, context.tier], Form::Cell),
            _ if context.style.is_backdrop => {
                roles.judge(&[Tier::new(Owner::Layer, &quiet_name)], Form::AutoTile)
            }
            "IntGrid" => roles.judge(&[own], Form::AutoTile),
            _ => roles.judge(&[own, Tier::new(Owner::Layer, &quiet_name)], Form::AutoTile),
        };
        // An IntGrid's ground is its cells, whatever is drawn on them.
        let is_dressing =
            layer.kind == "IntGrid" && (verdict.role.is_ground() || context.style.is_backdrop);
        Tally {
            verdict: if is_dressing {
                Verdict::ignored()
            } else {
                verdict
            },
            description,
            uses: 0,
        }
    }

    fn sketch_tile(
        &mut self,
        tile: &Tile,
        image: u32,
        corner: Vector,
        side: f64,
        style: LayerStyle,
    ) {
        let [left, top] = tile.src;
        let cutting = Cutting {
            image,
            area: [left, top, side, side],
        };
        let place = |point| corner + mirrored(point, side, tile);
        self.collector
            .sketch
            .add(cutting, style.faded(tile.opacity.unwrap_or(1.0)), place);
    }

    fn note(&mut self, tallies: impl Iterator<Item = Tally>, layer: &Layer) {
        for tally in tallies.filter(|tally| tally.uses > 0) {
            let part = Part::new(tally.description, &layer.name, Form::Cell);
            self.collector
                .account
                .note(&tally.verdict, part, tally.uses);
        }
    }
}

/// A point in a square of this side, after the tile's flips.
fn mirrored(mut point: Vector, side: f64, tile: &Tile) -> Vector {
    if tile.flips & FLIP_X != 0 {
        point.x = side - point.x;
    }
    if tile.flips & FLIP_Y != 0 {
        point.y = side - point.y;
    }
    point
}

/// A tile's enum tags, and its custom data.
fn tile_labels(tileset: &Tileset, id: i64) -> Vec<Label> {
    let mut labels = Vec::new();
    for tag in tileset
        .enum_tags
        .iter()
        .filter(|tag| tag.tile_ids.contains(&id))
    {
        labels.push(Label::new(Source::Name, &tag.enum_value_id));
    }
    for custom in tileset
        .custom_data
        .iter()
        .filter(|custom| custom.tile_id == id)
    {
        labels.push(Label::new(Source::Flag, custom.data.trim()));
    }
    labels
}
