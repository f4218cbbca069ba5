//! An LDtk level's layers: IntGrid cells, and tiles.

use super::entities::EntityLayer;
use super::files::{Definitions, Layer, LayerDefinition, Tile, Tileset};
use crate::error::Error;
use crate::load::level::import::account::Decision;
use crate::load::level::import::collector::Collector;
use crate::load::level::import::labels::{Form, Label, Owner, Part, Place};
use crate::load::level::import::properties::Properties;
use crate::load::level::import::shape::Lattice;
use crate::load::level::import::sketch::{Cutting, LayerStyle};
use crate::load::level::import::table::Source;
use crate::load::level::import::verdict::Role;
use crate::load::level::import::words::Topic;
use crate::load::project::Origin;
use crate::world::Vector;
use std::collections::BTreeMap;
use std::rc::Rc;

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
    place: &'a Rc<Place>,
    style: LayerStyle,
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
        // Rules lay an auto layer's tiles, so its name counts only if the level file gives it.
        let source = if layer.kind == "AutoLayer"
            && !Label::new(Owner::Layer(0), Source::Layer, &layer.name).has(Topic::Background)
        {
            Source::Quiet
        } else {
            Source::Layer
        };
        let place = Rc::new(Place {
            labels: vec![Label::new(Owner::Layer(0), source, &layer.name)],
            has_parallax: style.has_parallax(),
            is_hidden: !style.is_visible,
        });
        self.collector.meet(&place.labels);
        style.is_backdrop = place.is_backdrop();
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
            place: &place,
            style,
        };
        if layer.kind == "Entities" {
            let entities = EntityLayer {
                definitions: self.definitions,
                origin: self.origin,
                offset: lattice.origin,
                place: &place,
                style,
            };
            for entity in &layer.entity_instances {
                entities.add(entity, self.collector)?;
            }
            return Ok(());
        }
        let mut values = BTreeMap::new();
        if layer.kind == "IntGrid" {
            self.collector.cell.get_or_insert(side);
            values = self.add_int_grid(context)?;
        }
        self.add_tiles(context, &values)
    }

    /// Returns what was decided of each value.
    fn add_int_grid(&mut self, context: Context) -> Result<BTreeMap<i32, Decision>, Error> {
        let layer = context.layer;
        let Some(grid) = &layer.int_grid_csv else {
            let message = format!(
                "the layer `{}` is in a format from before LDtk 0.8",
                layer.name
            );
            return Err(Error::new(message).help("save the project with a newer LDtk"));
        };
        let mut values = BTreeMap::new();
        // A value that this level happens not to use may still be named in the level file.
        for (named, place) in context.definition.int_grid_values.iter().zip(1..) {
            let value = named.value.unwrap_or(place);
            let mut groups = context.definition.int_grid_values_groups.iter();
            let group = groups.find(|group| group.uid == named.group_uid);
            let group_name = group.and_then(|group| group.identifier.as_deref());
            let decision =
                self.judge_value(value, named.identifier.as_deref(), group_name, context);
            values.insert(value, decision);
        }
        let columns = layer.columns.max(1);
        for (index, &value) in grid.iter().enumerate().filter(|(_, value)| **value != 0) {
            let decision = values
                .entry(value)
                .or_insert_with(|| self.judge_value(value, None, None, context));
            self.collector.account.count(decision);
            let cell = [index % columns, index / columns].map(|place| place as i32);
            self.collector.add_cell(
                decision,
                context.lattice,
                cell,
                &Properties::default(),
                None,
            )?;
        }
        Ok(values)
    }

    fn judge_value(
        &mut self,
        value: i32,
        name: Option<&str>,
        group: Option<&str>,
        context: Context,
    ) -> Decision {
        // The first value is the layer's own. Any other without a name is anyone's guess.
        let stand_in = (value != 1 && group.is_none()).then(|| format!("value {value}"));
        let mut labels = vec![Label::new(
            Owner::Itself,
            Source::Number,
            &value.to_string(),
        )];
        labels.extend(
            name.or(stand_in.as_deref())
                .map(|name| Label::new(Owner::Itself, Source::Name, name)),
        );
        labels.extend(group.map(|group| Label::new(Owner::Tags, Source::Name, group)));
        self.collector
            .judge(Part::new(labels, context.place, Form::Cell))
    }

    /// `values` are those of the layer's IntGrid, if it is one.
    fn add_tiles(
        &mut self,
        context: Context,
        values: &BTreeMap<i32, Decision>,
    ) -> Result<(), Error> {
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
        let mut decisions = BTreeMap::new();
        let none = Properties::default();
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let inset = mirrored(pivot, 1.0, tile) * (lattice.cell.x - side);
            let within = Vector::from(tile.px.map(f64::from)) + inset;
            let picture = image.and_then(|image| {
                let area = [tile.src[0], tile.src[1], side, side];
                let style = context.style.faded(tile.opacity.unwrap_or(1.0));
                let place = |point| lattice.origin + within + mirrored(point, side, tile);
                self.collector
                    .sketch
                    .tile(Cutting { image, area }, style, place)
            });
            // A value that is a thing takes the tiles on its cells with it.
            let under =
                [within.x, within.y].map(|at| (at + side * 0.5).div_euclid(lattice.cell.x) as i32);
            if let Some(decision) = value_at(layer, under).and_then(|value| values.get(value))
                && let Role::Thing(_) = decision.role
            {
                self.collector
                    .add_cell(decision, lattice, under, &none, picture)?;
                continue;
            }
            let decision = decisions
                .entry(tile.id)
                .or_insert_with(|| self.judge_tile(tile.id, tileset, context));
            self.collector.account.count(decision);
            // A tile may be of another size than the layer's grid, or lie off it.
            let remainder = Vector::new(within.x.rem_euclid(side), within.y.rem_euclid(side));
            let own_lattice = Lattice {
                origin: lattice.origin + remainder,
                cell: Vector::new(side, side),
            };
            let cell = [within.x, within.y].map(|at| at.div_euclid(side) as i32);
            self.collector
                .add_cell(decision, own_lattice, cell, &none, picture)?;
        }
        Ok(())
    }

    fn judge_tile(
        &mut self,
        id: Option<i64>,
        tileset: Option<&Tileset>,
        context: Context,
    ) -> Decision {
        let form = match context.layer.kind.as_str() {
            "Tiles" => Form::Cell,
            "IntGrid" => Form::Dressing,
            _ => Form::AutoTile,
        };
        let mut labels = Vec::new();
        // Rules use any tile for a backdrop, whatever it is tagged.
        if let Some(tileset) = tileset.filter(|_| form == Form::Cell || !context.style.is_backdrop)
        {
            labels.extend(id.into_iter().flat_map(|id| tile_labels(tileset, id)));
            labels.push(Label::new(
                Owner::Tile,
                Source::Mention,
                &tileset.identifier,
            ));
        }
        self.collector.judge(Part::new(labels, context.place, form))
    }
}

fn value_at(layer: &Layer, [column, row]: [i32; 2]) -> Option<&i32> {
    let column = usize::try_from(column)
        .ok()
        .filter(|column| *column < layer.columns)?;
    let start = usize::try_from(row).ok()?.checked_mul(layer.columns)?;
    layer.int_grid_csv.as_ref()?.get(start..)?.get(column)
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
        labels.push(Label::new(Owner::Tile, Source::Name, &tag.enum_value_id));
    }
    for custom in tileset
        .custom_data
        .iter()
        .filter(|custom| custom.tile_id == id)
    {
        labels.push(Label::new(Owner::Tile, Source::Flag, custom.data.trim()));
    }
    labels.push(Label::new(
        Owner::Tile,
        Source::Number,
        &format!("tile id {id}"),
    ));
    labels
}
